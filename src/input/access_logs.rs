//! What can be settled about access logs only once all input is read: which lines are of one
//! request, and which service a request on a shared host was for.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use foldhash::HashMap;

use crate::model::{
    LineDigest, Meta, Object, Request, RequestSource, Requests, Seconds, Text, Time, split_url,
};

/// Times are kept in whole seconds, so those of one request can differ by this much.
const ROUNDING: Seconds = Seconds(2);

/// The paths of the services' URLs, by their host and their hash.
type UrlPaths = HashMap<(Text, u32), Text>;

pub fn settle(objects: &mut Vec<Object>) {
    let paths = url_paths(objects);
    let mut by_host = BTreeMap::<Text, Vec<&mut Requests>>::new();
    for object in objects.iter_mut() {
        if let Object::Requests(log) = object
            && log.request_source == RequestSource::Gateway
        {
            by_host.entry(log.host.clone()).or_default().push(log);
        }
    }
    let mut of_paths = Vec::new();
    for mut logs in by_host.into_values() {
        drop_repeated_lines(&mut logs);
        if !paths.is_empty() {
            let unsplit = logs.into_iter().filter(|log| log.url_path.is_empty());
            of_paths.extend(unsplit.flat_map(|log| split_by_path(log, &paths)));
        }
    }
    if !of_paths.is_empty() {
        objects.extend(of_paths.into_iter().map(|log| Object::Requests(Box::new(log))));
        objects.sort_by(|one, other| {
            let [one, other] = [one, other].map(Object::meta);
            (one.origin.cluster, one.key()).cmp(&(other.origin.cluster, other.key()))
        });
    }
}

/// A request that passes two gateways is logged by both. Lines are of one request if they have one
/// ID and overlap in time, since a client may also send one ID again and again.
fn drop_repeated_lines(logs: &mut [&mut Requests]) {
    let mut entries = Vec::new();
    for (index, log) in logs.iter_mut().enumerate() {
        entries.extend(log.latest.drain(..).map(|request| (index, request)));
    }
    // The line that is kept is the answer that a retry got, and else that of the inner hop, which
    // is the quicker one and names the revision.
    entries.sort_by_key(|(_, request)| (request.status.is_none(), request.status, request.millis));
    let mut kept = HashMap::<NonZeroU64, (Option<Time>, Option<Time>)>::default();
    let mut remaining = Vec::new();
    for (index, request) in entries {
        let (start, end) = (request.at.time(), request.ended().map(|end| end.plus(ROUNDING)));
        let is_new = |line: &LineDigest| {
            let Some(id) = line.id else { return true };
            match kept.get(&id) {
                Some((other_start, other_end)) => start > *other_end || *other_start > end,
                None => kept.insert(id, (start, end)).is_none(),
            }
        };
        remaining.extend(with_lines(request, is_new).map(|request| (index, request)));
    }
    remaining.sort_by_key(|(_, request)| request.at.time());
    for (index, request) in remaining {
        logs[index].count(request);
    }
}

/// The entry without the lines that are not wanted. None if no request is left.
fn with_lines(mut request: Request, is_wanted: impl FnMut(&LineDigest) -> bool) -> Option<Request> {
    let before = request.digests.len();
    request.digests.retain(is_wanted);
    let dropped = u32::try_from(before - request.digests.len()).ok()?;
    request.repeats = request.repeats.checked_sub(dropped)?;
    Some(request)
}

fn url_paths(objects: &[Object]) -> UrlPaths {
    let urls = objects.iter().filter_map(|object| match object {
        Object::InferenceService(service) => split_url(&service.status.url),
        _ => None,
    });
    urls.filter_map(|(host, path)| {
        Some(((host.into(), LineDigest::hash_of_path(path)?), path.into()))
    })
    .collect()
}

/// Moves the requests for each service's own path out of the log of a shared host.
fn split_by_path(log: &mut Requests, paths: &UrlPaths) -> Vec<Requests> {
    let entries = std::mem::take(&mut log.latest);
    let path_of = |line: &LineDigest| {
        line.prefixes().rev().find_map(|hash| paths.get(&(log.host.clone(), hash)))
    };
    let (mut split, mut rest) = (BTreeMap::<&Text, Requests>::new(), Vec::new());
    for mut entry in entries {
        let lines = std::mem::take(&mut entry.digests);
        for (path, line) in lines.iter().filter_map(|line| Some((path_of(line)?, *line))) {
            let own = split.entry(path).or_insert_with(|| {
                let name = format!("{}{}", log.metadata.name, path.replace('/', ".")).into();
                let metadata = Meta { name, ..log.metadata.clone() };
                Requests { metadata, url_path: path.clone(), ..log.clone() }
            });
            own.count(Request { repeats: 0, digests: vec![line], ..entry.clone() });
        }
        entry.digests = lines;
        rest.extend(with_lines(entry, |line| path_of(line).is_none()));
    }
    log.latest = rest;
    split.into_values().collect()
}
