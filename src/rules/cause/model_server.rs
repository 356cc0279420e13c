//! The failures of model servers that have a known cure.

use super::FailedStep;
use crate::graph::Membership;
use crate::rules::prelude::*;

/// Puts that cure before the help that holds for any program.
pub fn with_help(
    step: &FailedStep<'_, '_>,
    mut finding: Finding,
    membership: Membership<'_>,
) -> Finding {
    let log = step.output();
    let says = |phrases: &[&str]| phrases.iter().any(|it| log.contains(it));
    let field = |path| membership.container_field(path);
    let text = if says(&["CUDA out of memory", "KV cache"]) {
        format!(
            "the GPU's memory is too small: lower `--max-model-len` in {}, or use a larger GPU",
            field("args")
        )
    } else if says(&["unsatisfied condition: cuda"]) {
        format!("choose an older {}, unless the driver can be updated", field("runtimeVersion"))
    } else if says(&["libcuda.so"]) {
        format!(
            "it has no GPU: check `nvidia.com/gpu` in {}, and {}",
            field("resources.limits"),
            membership.pod_field("runtimeClassName")
        )
    } else {
        return finding;
    };
    finding.help.insert(0, Help { text, command: None });
    finding
}
