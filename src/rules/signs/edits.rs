//! Changes that were made without a deploy: to a Deployment, or to a ConfigMap that a pod reads.

use crate::model::{
    Condition, ConditionType, Container, Detail, Edit, Label, Meta, PodSpec, Revision, Status, Time,
};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Setting;
use crate::rules::finding::{Evidence, Help, Problem};
use crate::rules::scope::RevisionScope;

/// The most edited ConfigMaps that a finding names.
const MOST_CONFIG_MAPS: usize = 3;
/// The kubectl commands that do not change the spec of a Deployment's pods, by their field manager.
const HARMLESS_MANAGERS: [&str; 3] = ["kubectl-rollout", "kubectl-annotate", "kubectl-label"];

/// Adds the evidence and the help for a paused Deployment. None if it is not paused.
pub fn with_pause(scope: &RevisionScope<'_>, finding: Problem) -> Option<Problem> {
    let meta = &scope.tree.own_deployment().filter(|deployment| deployment.spec.paused)?.metadata;
    let resume = scope.kubectl().command("rollout resume deployment/{}", &[&meta.name]);
    let evidence = Evidence::field(meta, "spec.paused", "it is paused");
    Some(finding.evidence([evidence]).help_with("resume the Deployment", resume))
}

/// A setting in which a Deployment differs from the Revision that it was made of.
pub struct Difference<'a> {
    pub setting: Setting,
    /// The difference in words, such as `its image is …`.
    words: String,
    deployment: &'a Meta,
}

impl Difference<'_> {
    fn evidence(&self) -> Evidence {
        let value = format!("it differs from its Revision: {}", self.words);
        Evidence::field(self.deployment, "spec.template", value)
    }
}

pub fn difference<'a>(scope: &RevisionScope<'a>) -> Option<Difference<'a>> {
    let (revision, deployment) = (scope.tree.revision?, scope.tree.own_deployment()?);
    if !revision.metadata.shows(Detail::EveryField)
        || !deployment.metadata.shows(Detail::EveryField)
    {
        return None;
    }
    let actual = &deployment.spec.template.spec;
    let of_container = revision
        .spec
        .all_containers()
        .find_map(|wanted| container_difference(revision, wanted, actual.container(&wanted.name)?));
    let (setting, words) = of_container.or_else(|| pod_difference(&revision.spec, actual))?;
    Some(Difference { setting, words, deployment: &deployment.metadata })
}

fn pod_difference(wanted: &PodSpec, actual: &PodSpec) -> Option<(Setting, String)> {
    let (account, selector) = (&actual.service_account_name, &actual.node_selector);
    if !account.is_empty() && *account != wanted.service_account_name {
        Some((Setting::Account, format!("its service account is `{account}`")))
    } else if !selector.0.is_empty() && *selector != wanted.node_selector {
        Some((Setting::Placement, format!("its node selector is {selector}")))
    } else {
        None
    }
}

fn container_difference(
    revision: &Revision,
    wanted: &Container,
    actual: &Container,
) -> Option<(Setting, String)> {
    let mut resolved =
        revision.status.container_statuses.iter().chain(&revision.status.init_container_statuses);
    let digest = resolved
        .find(|status| status.name == wanted.name)
        .and_then(|status| status.image_digest.filled());
    if digest.is_some_and(|digest| actual.image != digest && actual.image != wanted.image) {
        let words =
            format!("its image is {}, and the Revision's is {}", actual.image, wanted.image);
        Some((Setting::Image, words))
    } else if actual.resources.limits != wanted.resources.limits {
        let words = format!(
            "its limits are {{{}}}, and the Revision's are {{{}}}",
            actual.resources.limits, wanted.resources.limits
        );
        Some((Setting::Resources, words))
    } else if actual.resources.requests != wanted.resources.requests {
        let words = format!(
            "its requests are {{{}}}, and the Revision's are {{{}}}",
            actual.resources.requests, wanted.resources.requests
        );
        Some((Setting::Resources, words))
    } else if actual.env_from != wanted.env_from {
        Some((Setting::Variables, "its `envFrom` is not the Revision's".into()))
    } else {
        None
    }
}

/// Names the changes without a deploy that can have brought a pod's fault about.
pub fn with_edits(scope: &RevisionScope<'_>, finding: Problem) -> Problem {
    let settings = finding.code.rule().follows_from;
    if settings.is_empty() || finding.link == Link::NextPod {
        return finding;
    }
    if let Some(difference) =
        difference(scope).filter(|difference| settings.contains(&difference.setting))
    {
        return with_difference(scope, finding, &difference);
    }
    let finding = with_editor(scope, finding);
    if settings.contains(&Setting::Variables) { with_config_maps(scope, finding) } else { finding }
}

/// Reports a Deployment that differs from its Revision. The Service is fine, so any help that says
/// to correct it is dropped.
fn with_difference(
    scope: &RevisionScope<'_>,
    finding: Problem,
    difference: &Difference<'_>,
) -> Problem {
    let deployment = difference.deployment;
    let headline = format!("its Deployment was changed, and {}", finding.headline);
    let mut finding = finding.with_headline(headline).only_help(vec![restore(scope, deployment)]);
    finding.evidence.insert(0, difference.evidence());
    finding.notes(edit_by_kubectl(deployment))
}

/// Reports a Deployment that kubectl has changed in a field which kdiag does not keep.
fn with_editor(scope: &RevisionScope<'_>, mut finding: Problem) -> Problem {
    let Some(deployment) = scope.tree.own_deployment() else { return finding };
    match edit_by_kubectl(&deployment.metadata) {
        Some(note) if scope.service.is_knative() => {
            let text = "the Service may need no change; first have Knative undo the edit of the \
                        Deployment";
            let help = Help { text: text.into(), ..restore(scope, &deployment.metadata) };
            finding.help.insert(0, help);
            finding.note(note)
        }
        _ => finding,
    }
}

/// The finding for an idle revision whose Deployment was edited after its last pod. Its `Ready`
/// then says nothing of its next pod.
pub fn since_last_pod(scope: &RevisionScope<'_>) -> Option<Problem> {
    let deployment = &scope.tree.own_deployment()?.metadata;
    let idle_since = scope.conditions()?.with(ConditionType::Active, Status::False)?.since()?;
    let edited_at = deployment.last_edit()?.time.time()?;
    let edit = edit_by_kubectl(deployment)?;
    if edited_at <= idle_since {
        return None;
    }
    let evidence = match difference(scope) {
        Some(difference) => difference.evidence(),
        None => Evidence::field(deployment, "metadata.managedFields", &edit),
    };
    let summary = format!("no pod of {} has run since {edit}", scope.subject());
    let finding = Problem::new(Code::NotReconciled, "its Deployment was edited by hand", summary);
    Some(
        Problem { link: Link::NextPod, ..finding }
            .only_help(vec![restore(scope, deployment)])
            .evidence([evidence])
            .likely(),
    )
}

fn edit_by_kubectl(deployment: &Meta) -> Option<String> {
    let Edit { manager, time, .. } = deployment.last_edit()?;
    let is_by_hand =
        manager.starts_with("kubectl") && !HARMLESS_MANAGERS.contains(&manager.as_str());
    let time = time.time()?;
    is_by_hand.then(|| format!("its Deployment was edited by hand, with {manager} at {time}"))
}

/// Knative writes a Deployment again only if the hash in its label is not the one that it expects.
fn restore(scope: &RevisionScope<'_>, deployment: &Meta) -> Help {
    let command = if deployment.labels.has(Label::DeploymentHash) {
        let words = format!("label deployment {{}} {}-", Label::DeploymentHash.key());
        scope.kubectl().command(&words, &[&deployment.name])
    } else {
        scope.redeploy()
    };
    Help {
        text: "the Service needs no change; have Knative undo the edit of the Deployment".into(),
        command,
    }
}

fn with_config_maps(scope: &RevisionScope<'_>, mut finding: Problem) -> Problem {
    let Some(worked) = last_good_start(scope) else { return finding };
    let read = scope.tree.needs().filter_map(|need| scope.cluster.config_map(&need));
    let mut edited: Vec<_> = read
        .map(|config_map| &config_map.metadata)
        .filter(|meta| meta.changed() > Some(worked))
        .collect();
    edited.sort_by_key(|meta| (std::cmp::Reverse(meta.changed()), &meta.name));
    edited.dedup_by_key(|meta| &meta.name);
    edited.truncate(MOST_CONFIG_MAPS);
    for meta in &edited {
        let time = meta.changed().unwrap_or(worked);
        finding = finding.note(format!(
            "the ConfigMap `{}` was edited at {time}, after the revision had started well",
            meta.name
        ));
    }
    if let Some(newest) = edited.first() {
        let text =
            format!("no deploy took place, so check the edit of the ConfigMap `{}`", newest.name);
        let command = scope.kubectl().command("edit configmap {}", &[&newest.name]);
        finding.help.insert(0, Help { text, command });
    }
    finding
}

/// The latest time at which a pod of the revision is known to have started well.
fn last_good_start(scope: &RevisionScope<'_>) -> Option<Time> {
    let scaled = scope.tree.autoscaler.and_then(|autoscaler| {
        autoscaler.status.conditions.with(ConditionType::ScaleTargetInitialized, Status::True)
    });
    let ready = scope.reported().filter(|ready| ready.status == Status::True);
    let ready_pods = scope.tree.pods.iter().filter(|pod| pod.is_ready());
    let starts = ready_pods.filter_map(|pod| pod.metadata.created());
    scaled.or(ready).and_then(Condition::since).max(starts.max())
}
