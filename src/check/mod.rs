//! What a dump is expected to give, and how a report differs from that.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{Dump, Kind, Object};
use crate::model::{Role, Warning};
use crate::report::{Options, analyze};
use crate::report::{Report, ServiceReport, State};
use crate::rules::Code;
use crate::secrets;

/// The content of an expectation file.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    version: u64,
    /// By `namespace/name`. The dump must hold exactly these, of the kinds that the version knows.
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
    /// Whether it is an entry that the release of version 1 did not report.
    #[serde(skip)]
    is_of_new_kind: bool,
}

/// One field of one service that is not as expected. `None` is a value that is absent.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub service: String,
    pub field: &'static str,
    pub expected: Option<String>,
    pub found: Option<String>,
}

/// The result of holding one dump against its expectation.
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
    /// The newest format. A file gets version 1 as long as that can say it all.
    pub const VERSION: u64 = 2;

    /// The expectation that pins everything in `report`.
    pub fn of(report: &Report) -> Self {
        let mut services = BTreeMap::new();
        // Of two kinds of entry with one name, the Service keeps the name.
        let (old, new): (Vec<_>, Vec<_>) =
            report.services.iter().partition(|it| !it.is_of_new_kind());
        for it in old.iter().chain(&new) {
            let id = if services.contains_key(&it.id()) {
                format!("{} ({})", it.id(), it.kind.name())
            } else {
                it.id()
            };
            services.insert(id, Expected::of(it));
        }
        let is_old = new.is_empty()
            && services.values().filter_map(|it| it.cause).all(|it| it.rule().refines.is_empty());
        Self { version: if is_old { 1 } else { Self::VERSION }, services }
    }

    /// The release of version 1 did not read an InferenceService, and so explained the workloads
    /// beside one that has no ksvc.
    pub fn is_met_without_kserve(&self, dump: &Dump, options: &Options) -> bool {
        let is_kserves = |it: &Object| it.meta().kind == Kind::InferenceService;
        self.version == 1 && dump.objects.iter().any(is_kserves) && {
            let mut dump = dump.clone();
            dump.objects.retain(|it| !is_kserves(it));
            let found = Self::of(&analyze(&dump, options));
            !found.services.is_empty() && self.differences(&found).is_empty()
        }
    }

    pub fn differences(&self, found: &Self) -> Vec<Difference> {
        let ids: BTreeSet<_> = self.services.keys().chain(found.services.keys()).collect();
        let mut differences = Vec::new();
        for id in ids {
            let [expected, found] = [self, found].map(|it| it.services.get(id));
            if self.version == 1 && expected.is_none() && found.is_some_and(|it| it.is_of_new_kind)
            {
                continue;
            }
            let refined = expected
                .zip(found)
                .filter(|_| self.version == 1)
                .and_then(|(old, new)| old.refined_as(new));
            let values = Expected::values(refined.as_ref().or(expected))
                .into_iter()
                .zip(Expected::values(found));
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
            is_of_new_kind: service.is_of_new_kind(),
            state: service.state,
            cause: cause.map(|cause| cause.code),
            revision: cause.and_then(|cause| cause.revision.clone()),
            surface: service.to_surface().map(|condition| condition.message.to_string()),
        }
    }

    /// What it would say in this release, if that has a more exact code for its cause.
    fn refined_as(&self, found: &Self) -> Option<Self> {
        found.cause?.rule().refines.contains(&self.cause?).then(|| Self {
            cause: found.cause,
            surface: None,
            revision: self.revision.clone(),
            ..*self
        })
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

impl ServiceReport {
    fn is_of_new_kind(&self) -> bool {
        self.kind.role() == Role::Parent || (self.kind != Kind::Service && self.part_of.is_some())
    }
}
