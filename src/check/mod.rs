//! What a dump is expected to give, and how a report differs from that.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{Kind, Warning};
use crate::report::{Report, ServiceReport, State};
use crate::rules::Code;
use crate::secrets;

/// The content of an expectation file.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    version: u64,
    /// The answers, by `namespace/name`. The dump must hold exactly these services.
    services: BTreeMap<String, Expected>,
}

/// The answer for one service. A field that is left out is not compared.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    surface: Option<String>,
}

/// One field of one service that is not as expected. `None` is a value that is absent.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub service: String,
    pub field: &'static str,
    pub expected: Option<String>,
    pub found: Option<String>,
}

/// The result of comparing one dump with its expectation.
#[derive(Debug)]
pub struct Checked {
    pub path: String,
    pub outcome: CheckResult,
    /// The parts of the dump that were skipped or repaired.
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
pub enum CheckResult {
    Met,
    /// The expectation was written, over one that differed in these ways.
    Updated(Vec<Difference>),
    Differs(Vec<Difference>),
    NoExpectation,
    /// The dump or its expectation cannot be used, for this reason.
    Trouble(String),
}

impl Expectation {
    /// The format that is written. Version 1 has the same fields.
    pub const VERSION: u64 = 2;

    /// The expectation that pins everything in `report`.
    pub fn of(report: &Report) -> Self {
        let mut services = BTreeMap::new();
        // Of two kinds of entry with one name, the Service keeps the name.
        let (knatives, others): (Vec<_>, Vec<_>) =
            report.services.iter().partition(|service| service.kind == Kind::Service);
        for it in knatives.into_iter().chain(others) {
            let id = if services.contains_key(&it.id()) {
                format!("{} ({})", it.id(), it.kind.name())
            } else {
                it.id()
            };
            services.insert(id, Expected::of(it));
        }
        Self { version: Self::VERSION, services }
    }

    pub fn differences(&self, found: &Self) -> Vec<Difference> {
        let ids: BTreeSet<_> = self.services.keys().chain(found.services.keys()).collect();
        let mut differences = Vec::new();
        for id in ids {
            let [expected, found] = [self, found].map(|it| it.services.get(id));
            let values = Expected::values(expected).into_iter().zip(Expected::values(found));
            for (field, (wanted, value)) in Expected::FIELDS.into_iter().zip(values) {
                if wanted != value && (wanted.is_some() || expected.is_none()) {
                    let service = id.clone();
                    differences.push(Difference { service, field, expected: wanted, found: value });
                }
            }
        }
        differences
    }
}

impl Expected {
    const FIELDS: [&str; 4] = ["state", "cause", "revision", "surface"];

    fn of(service: &ServiceReport) -> Self {
        let cause = service.cause.as_ref();
        Self {
            state: service.state,
            cause: cause.map(|cause| cause.code),
            revision: cause.and_then(|cause| cause.revision.clone()),
            surface: service.to_surface().map(|condition| condition.message.to_string()),
        }
    }

    fn values(service: Option<&Self>) -> [Option<String>; 4] {
        service.map_or_else(Default::default, |Self { state, cause, revision, surface, .. }| {
            let cause = cause.map(|code| code.to_string());
            // A file may have been written before something in it was masked.
            let surface = surface.as_deref().map(secrets::masked);
            [Some(state.to_string()), cause, revision.clone(), surface]
        })
    }
}
