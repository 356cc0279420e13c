//! What other programs say: one file of signatures for each speaker, and one matcher.
//! This layer knows no object and no verdict.

pub mod addresses;
pub mod admission;
pub mod answers;
pub mod colours;
pub mod envoy;
mod events;
pub mod kn;
pub mod knative;
pub mod kserve;
pub mod kubectl;
pub mod kubelet;
pub mod log_line;
mod log_rank;
pub mod log_tail;
pub mod mesh;
pub mod model_store;
pub mod platform_log;
pub mod program;
pub mod quotes;
pub mod registry;
pub mod runtime;
pub mod scheduler;
mod signature;
pub mod validation;
pub mod words;
pub mod wrapping;

pub use signature::{Audience, HelpCommand, Signature};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_is_won_by_its_own_row_and_each_phrase_has_one() {
        let flaws = [
            admission::REFUSALS.flaws(&["object", "webhook", "quota", "account", "namespace"]),
            knative::CONTROLLER_ERRORS.flaws(&[]),
            knative::MESSAGES.flaws(&[]),
            answers::ANSWERS.flaws(&["host", "timeout"]),
            kubectl::ERRORS.flaws(&[]),
            platform_log::LINES.flaws(&["timeout", "status"]),
            platform_log::ROUTINE.flaws(&[]),
            mesh::SYMPTOMS.flaws(&[]),
            validation::REFUSALS.flaws(&["fields", "webhook", "certificate", "version"]),
            kserve::ERRORS.flaws(&["part", "fields", "name"]),
            kubelet::CONFIGURATION.flaws(&["kind", "resource", "name", "key", "user"]),
            kubelet::EVENTS.flaws(&[]),
            kubelet::EVICTIONS.flaws(&[]),
            kubelet::MOUNTS.flaws(&["kind", "resource", "name", "volume"]),
            kubelet::SANDBOXES.flaws(&["runtime"]),
            model_store::DOWNLOADS.flaws(&["uri", "store", "storage", "keys"]),
            model_store::SPEAKERS.flaws(&[]),
            program::ERRORS.flaws(&[]),
            registry::ERRORS.flaws(&["host", "account", "skip", "absent"]),
            runtime::OBSTACLES.flaws(&["node"]),
            runtime::START_FAILURES.flaws(&[]),
            scheduler::CLAUSES.flaws(&["short", "selector", "gates"]),
        ];
        assert!(flaws.iter().all(Vec::is_empty), "{}", flaws.concat().join("\n"));
    }

    #[test]
    fn neither_a_name_nor_a_part_of_a_word_is_a_phrase() {
        assert!(
            registry::ERRORS.find("Back-off pulling image \"r/denied@sha256:401404\"").is_none()
        );
        assert!(model_store::DOWNLOADS.find("Copying s3://access-denied/not-found").is_none());
        assert!(model_store::DOWNLOADS.find("ModuleNotFoundError: boto3").is_none());
    }
}
