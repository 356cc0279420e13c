//! Guesses the kind of a status that was pasted without its object, from its conditions.

use super::ConditionType::{self, *};
use super::{Conditions, Kind, Part, Reason};

/// The condition types that only one kind has. The first row that fits wins.
const DISTINCTIVE: [(Kind, [ConditionType; 2]); 8] = [
    (Kind::Service, [ConfigurationsReady, RoutesReady]),
    (Kind::DomainMapping, [DomainClaimed, ReferenceResolved]),
    (Kind::Revision, [ResourcesAvailable, ContainerHealthy]),
    (Kind::Route, [AllTrafficAssigned, IngressReady]),
    (Kind::Ingress, [LoadBalancerReady, NetworkConfigured]),
    (Kind::PodAutoscaler, [ScaleTargetInitialized, SKSReady]),
    (Kind::Deployment, [Progressing, ReplicaFailure]),
    (Kind::Pod, [PodScheduled, ContainersReady]),
];

impl Conditions {
    pub fn kind_by_types(&self) -> Option<Kind> {
        if self.iter().any(|condition| Part::has_condition(&condition.type_)) {
            return Some(Kind::InferenceService);
        }
        let row = DISTINCTIVE
            .iter()
            .find(|(_, types)| self.iter().any(|condition| types.contains(&condition.type_)));
        // A Broker has an `IngressReady` too.
        if self.get(Addressable).is_some() {
            return None;
        }
        row.map(|(kind, _)| *kind)
    }

    /// Guesses the kind from the reason why the object is not ready.
    pub fn kind_by_reason(&self) -> Option<Kind> {
        use Reason::*;
        match &self.unmet(Ready)?.reason {
            RevisionFailed | RevisionMissing | IngressNotConfigured | Uninitialized => {
                Some(Kind::Service)
            }
            ContainerMissing | ProgressDeadlineExceeded | FailedCreate => Some(Kind::Revision),
            reason => reason.exit_code().map(|_| Kind::Revision),
        }
    }
}
