//! Cuts whatever a program printed, wherever Kubernetes, Knative or KServe repeat it.

use crate::messages::answers::ANSWERS;
use crate::messages::knative::EXIT_LEAD;
use crate::messages::log_tail::complaint;
use crate::messages::platform_log::{LINES, LogTopic};
use crate::messages::quotes::Quoting;
use crate::model::{Object, Reason, RequestSource, Text};

pub fn cut(object: &mut Object, quoting: Quoting) {
    let cut_output = |text: &mut Text| *text = quoting.of_output(text).into();
    match object {
        Object::Pod(pod) => pod
            .ends_mut()
            .filter(|end| !end.is_made_up())
            .for_each(|end| cut_output(&mut end.message)),
        Object::Log(log) => {
            let has_error = |tail: &str| complaint(tail).is_some_and(|line| line.is_error);
            let had_error = has_error(&log.tail);
            cut_output(&mut log.tail);
            log.hides_error |= had_error && !has_error(&log.tail);
        }
        Object::LogEntry(log_entry)
            if log_entry.is_unknown_error || log_entry.is_program_output =>
        {
            cut_output(&mut log_entry.text)
        }
        Object::InferenceService(service) => {
            let failure = &mut service.status.model_status.last_failure_info;
            if matches!(failure.reason, Reason::ModelLoadFailed | Reason::Other(_))
                && !failure.message.contains(EXIT_LEAD)
            {
                cut_output(&mut failure.message);
            }
        }
        _ if quoting == Quoting::Nothing => drop_answers(object),
        _ => {}
    }
    for condition in object.conditions_mut().into_iter().flat_map(|conditions| &mut conditions.0) {
        if condition.reason.exit_code().is_some() && !condition.message.contains(EXIT_LEAD) {
            cut_output(&mut condition.message);
        }
    }
    object.visit_free_text(&mut |text| {
        if let Some(cut) = quoting.of_message(text) {
            *text = cut.into();
        }
    });
}

/// A response, and queue-proxy's error about one, can quote what the program has sent.
fn drop_answers(object: &mut Object) {
    match object {
        Object::LogEntry(log_entry)
            if let Some(LogTopic::Request(_)) = LINES.meaning(&log_entry.text) =>
        {
            log_entry.text = LINES.gist(&log_entry.text).unwrap_or_default().into();
        }
        // The flags of an access log are the gateway's own.
        Object::Requests(requests) if requests.request_source != RequestSource::Gateway => {
            for request in &mut requests.latest {
                request.said = ANSWERS.gist(&request.said).unwrap_or_default().into();
            }
        }
        _ => {}
    }
}
