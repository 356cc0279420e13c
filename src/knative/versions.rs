//! Which Knative releases may have written a service.

use super::Release;
use super::fingerprint::{Fingerprint, fingerprints};
use super::release::{MINORS, ranges};
use crate::graph::{Cluster, ServiceTree};
use crate::model::{Kind, Label, Meta, Time};

/// 2022-10-18, when 1.8 was released.
const RELEASE_OF_1_8: Time = Time::Dated(1_666_051_200);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Basis {
    Told,
    Label,
    Fingerprints,
}

/// The releases that fit a service.
#[derive(Debug, Clone, Default)]
pub struct Versions {
    /// Ascending, each with a patch.
    pub candidates: Vec<Release>,
    /// Notes for the reader on how certain the releases are.
    pub notes: Vec<String>,
    basis: Option<Basis>,
}

impl Versions {
    /// Uses the release that the user has `told`, else Knative's own version label, else the
    /// fingerprints.
    pub fn infer(cluster: &Cluster, tree: &ServiceTree, told: Option<Release>) -> Self {
        if !tree.is_knative() {
            return Self::default();
        }
        if tree.is_cloud_run() {
            return Self::none("Cloud Run does not run Knative's controllers, so none is replayed");
        }
        match (told, installed(cluster)) {
            (Some(release), _) => Self::given(release, Basis::Told),
            (None, Some(release)) => Self::given(release, Basis::Label),
            (None, None) => Self::guessed(tree),
        }
    }

    /// The minor releases that fit, such as `1.15`.
    pub fn minors(&self) -> Vec<String> {
        let lines = self.candidates.chunk_by(|a, b| a.minor == b.minor);
        lines.filter_map(|line| Some(line.first()?.line().to_string())).collect()
    }

    /// Whether the release is 1.`minor` or later, if all that fit agree.
    pub fn is_at_least(&self, minor: u32) -> Option<bool> {
        let (oldest, newest) = (self.candidates.first()?, self.candidates.last()?);
        (oldest.minor >= minor || newest.minor < minor).then_some(oldest.minor >= minor)
    }

    /// The range and how it is known, if anything narrows it.
    pub fn describe(&self) -> Option<String> {
        let basis = match self.basis? {
            Basis::Told => "as given",
            Basis::Label => "by its version label",
            Basis::Fingerprints => "going by the objects that it made",
        };
        Some(format!("{}, {basis}", ranges(&self.candidates)))
    }

    /// The candidates whose rules are known, or taken to be the newest known.
    pub(super) fn replayable(&self) -> impl Iterator<Item = Release> {
        self.candidates.iter().copied().filter(|release| release.minor >= *MINORS.start())
    }

    fn none(note: &str) -> Self {
        Self { notes: vec![note.into()], ..Self::default() }
    }

    fn given(release: Release, basis: Basis) -> Self {
        let (oldest, newest) = (MINORS.start(), MINORS.end());
        let mut notes = Vec::new();
        if release.minor < *oldest {
            notes
                .push(format!("Knative {release} is older than 1.{oldest}, so it is not replayed"));
        } else if release.minor > *newest {
            notes.push(format!(
                "Knative {release} is newer than kdiag knows, so the rules of 1.{newest} are used"
            ));
        }
        Self { candidates: release.patches().collect(), notes, basis: Some(basis) }
    }

    fn guessed(tree: &ServiceTree) -> Self {
        // Describe text and tables leave out fields, and the absence of a field is a fingerprint.
        if !tree.shows(crate::model::Detail::EveryField) {
            return Self { candidates: Release::known().collect(), ..Self::default() };
        }
        let prints = fingerprints(tree);
        if predates_known_releases(tree, &prints) {
            return Self::none("this is older than Knative 1.8, so it is not replayed");
        }
        let fits = |release, most| {
            prints.iter().filter(|fingerprint| !fingerprint.fits(release)).nth(most).is_none()
        };
        let fitting =
            |most| Release::known().filter(|release| fits(*release, most)).collect::<Vec<_>>();
        let closest = (0..=prints.len()).map(fitting).enumerate().find(|(_, it)| !it.is_empty());
        let (misfits, candidates) = closest.unwrap_or_default();
        let conflict = (misfits > 0).then(|| {
            format!(
                "no Knative release has all of this service's fingerprints, as happens with \
                 vendor builds; the closest is {}, and --knative-version settles it",
                ranges(&candidates)
            )
        });
        let basis = (!prints.is_empty()).then_some(Basis::Fingerprints);
        Self { candidates, notes: conflict.into_iter().collect(), basis }
    }
}

/// The version label of the controller, else of another part that is released with it. The
/// networking layers carry the same labels, with versions of their own.
fn installed(cluster: &Cluster) -> Option<Release> {
    let rank = |meta: &Meta| match (meta.kind, meta.name.as_str()) {
        (Kind::Deployment, "controller") => Some(0),
        (Kind::Deployment, "activator" | "autoscaler" | "webhook") => Some(1),
        (Kind::Definition, _) => Some(2),
        _ => None,
    };
    let labelled = cluster.installation.iter().filter_map(|meta| {
        Some((rank(meta)?, meta.labels.get(Label::AppVersion)?.parse::<Release>().ok()?))
    });
    labelled.min().map(|(_, release)| release)
}

fn predates_known_releases(tree: &ServiceTree, prints: &[Fingerprint]) -> bool {
    let upper = tree.upper().map(|object| &object.status.conditions);
    let lower =
        tree.revisions.iter().filter_map(|revision| Some(&revision.revision?.status.conditions));
    let changes = upper
        .chain(lower)
        .flat_map(|conditions| conditions.iter())
        .filter_map(|condition| condition.since());
    let mut times = tree.metas().filter_map(Meta::created).chain(changes).peekable();
    let fits_1_8 =
        |print: &Fingerprint| [0, 1].into_iter().any(|it| print.fits(Release::new(8, it)));
    times.peek().is_some() && times.all(|time| time < RELEASE_OF_1_8) && prints.iter().all(fits_1_8)
}
