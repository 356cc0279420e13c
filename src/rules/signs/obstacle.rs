//! Something that is sure to stop a revision's next pod.

use super::{ReadFrom, Sign, Symptom};
use crate::model::Reason;
use crate::rules::finding::Evidence;

pub struct Obstacle<'a> {
    /// For a sentence, such as ``the Secret `db` is gone``.
    pub what: String,
    pub remedy: String,
    /// The sign that the pod would give.
    pub sign: Sign<'a>,
}

impl<'a> Obstacle<'a> {
    /// Builds the sign. `message` is what Kubernetes will say.
    pub(super) fn sign(
        symptom: Symptom,
        reason: Reason,
        message: String,
        evidence: Evidence,
    ) -> Sign<'a> {
        Sign {
            foreseen: Some(message),
            ..Sign::new(symptom, ReadFrom::Spec, &reason, "", evidence)
        }
    }
}
