//! Finds the container of each log that the user gave beside a dump.

use super::{Options, Report, analyze};
use crate::messages::log_tail;
use crate::messages::program::listening_port;
use crate::model::{Dump, Kind, Log, Object, ObjectRef, Role, Warning};
use crate::rules::Finding;

/// Hands the logs that name no pod to the one failing service, and warns of any that is not used.
pub fn place_given_logs(dump: &mut Dump, options: &Options) {
    let given: Vec<_> = dump.logs.extract_if(.., |log| log.pod.is_empty()).collect();
    if given.is_empty() {
        return;
    }
    let before = analyze(dump, options);
    for log in given {
        let origin = log.origin.clone();
        let outcome = placed(log, &before).and_then(|log| {
            dump.logs.push(log);
            dump.logs.sort();
            let after = analyze(dump, options);
            let mut evidence = after
                .services
                .iter()
                .flat_map(|service| &service.findings)
                .flat_map(|finding| &finding.evidence);
            let is_used = evidence.any(|evidence| {
                matches!(evidence.object, ObjectRef::Log(_)) && evidence.file == *origin.file
            });
            is_used.then_some(()).ok_or(
                "the dump has the container's own message, or its fault is not one that a log \
                 explains",
            )
        });
        let mut logged =
            dump.objects.iter().map(Object::meta).filter(|meta| meta.kind.role() == Role::Record);
        let has_known_lines =
            logged.any(|meta| meta.origin.file == origin.file && meta.kind != Kind::Event);
        if let Err(why) = outcome
            && !has_known_lines
        {
            dump.warnings.push(Warning {
                file: origin.file.to_string(),
                line: origin.line,
                message: format!("this log is not used: {why}"),
            });
        }
    }
}

fn placed(log: Log, report: &Report) -> Result<Log, &'static str> {
    let fits = |finding: &Finding| {
        log.container.is_empty()
            || finding.container.as_ref().is_none_or(|name| log.container == **name)
    };
    let mut failing =
        report.shown().filter(|service| service.cause.is_some()).filter_map(|service| {
            let finding = service
                .findings
                .iter()
                .filter(|finding| !finding.code.is_about_status())
                .find(|finding| fits(finding))?;
            Some((service, finding.revision.as_deref()?, finding.container.as_deref()))
        });
    match (failing.next(), failing.next()) {
        (Some((service, revision, container)), None) => Ok(Log {
            namespace: service.namespace.as_str().into(),
            revision: revision.into(),
            container: container.map_or_else(|| log.container.clone(), Into::into),
            tail: shortened(&log.tail),
            ..log
        }),
        (None, _) => Err("no such container is failing"),
        _ => Err("several services fail; say whose it is with --service"),
    }
}

/// The lines around a log's error, after any line that says where the program listens.
fn shortened(log: &str) -> String {
    let excerpt = log_tail::excerpt(log, Log::LINES).unwrap_or_else(|| log.into());
    let banners =
        log.lines().filter(|line| listening_port(line).is_some() && !excerpt.contains(line));
    banners.take(4).chain([&*excerpt]).collect::<Vec<_>>().join("\n")
}
