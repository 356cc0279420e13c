//! Drops whatever a program printed, wherever Kubernetes, Knative or KServe repeat it.

use crate::messages::answers::ANSWERS;
use crate::messages::platform_log::{Heard, LINES};
use crate::model::{Object, Reason, Text, Witness};
use crate::rules::{DROPPED, without_output};

/// What comes before the end of a container's log.
const BEFORE_LOG: &str = "Container failed with: ";
/// What comes before the output of a probe or a hook.
const BEFORE_ANSWER: [&str; 6] = [
    "probe failed: ",
    "probe errored: ",
    "probe warning: ",
    "Exec lifecycle hook ",
    "HTTP lifecycle hook ",
    "' exited with ",
];

pub fn drop_from(object: &mut Object) {
    let drop_log = |text: &mut Text| *text = without_output(text).into();
    match object {
        Object::Pod(pod) => {
            pod.ends_mut().filter(|it| !it.is_made_up()).for_each(|it| drop_log(&mut it.message))
        }
        Object::Log(log) => drop_log(&mut log.tail),
        // queue-proxy's error can quote what the program has sent.
        Object::Remark(remark) if let Some(Heard::Request(_)) = LINES.meaning(&remark.text) => {
            remark.text = LINES.gist(&remark.text).unwrap_or_default().into()
        }
        Object::Remark(remark) if remark.is_unknown_error => drop_log(&mut remark.text),
        // The flags of an access log are the gateway's own.
        Object::Requests(requests) if requests.witness != Witness::Gateway => {
            for request in &mut requests.latest {
                request.said = ANSWERS.gist(&request.said).unwrap_or_default().into();
            }
        }
        Object::InferenceService(it) => {
            let failure = &mut it.status.model_status.last_failure_info;
            if matches!(failure.reason, Reason::ModelLoadFailed | Reason::Other(_))
                && !failure.message.contains(BEFORE_LOG)
            {
                drop_log(&mut failure.message);
            }
        }
        _ => {}
    }
    for condition in object.conditions_mut().into_iter().flat_map(|it| &mut it.0) {
        if condition.reason.exit_code().is_some() && !condition.message.contains(BEFORE_LOG.trim())
        {
            drop_log(&mut condition.message);
        }
    }
    object.visit_free_text(&mut |text| {
        if let Some(rest) = without_quotes(text) {
            *text = rest.into();
        }
    });
}

/// A message of Kubernetes or Knative without the output that it quotes, if it quotes any.
fn without_quotes(message: &str) -> Option<String> {
    let leads = BEFORE_ANSWER.into_iter().chain([BEFORE_LOG]);
    let (at, lead) = leads.filter_map(|lead| Some((message.find(lead)?, lead))).min()?;
    let (head, output) = message.split_at(at + lead.len());
    // Knative ends a message with a full stop when it passes it on.
    let end = if head.contains(" failed with message: ") { "." } else { "" };
    let kept = match lead {
        BEFORE_LOG => without_output(output.strip_suffix(end).unwrap_or(output)),
        _ => DROPPED.into(),
    };
    Some(format!("{head}{kept}{end}"))
}
