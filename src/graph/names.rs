//! The names that Knative and Kubernetes give to children.

use md5::{Digest, Md5};

const LONGEST_NAME: usize = 63;
const DEPLOYMENT_SUFFIX: &str = "-deployment";
/// Kubernetes cuts a generated name here, and appends five random characters.
const LONGEST_STEM: usize = 58;
const RANDOM_SUFFIX: usize = 5;

fn cut(name: &str, length: usize) -> &str {
    &name[..name.floor_char_boundary(length)]
}

/// The name of a Revision's Deployment. A long name is shortened with a hash.
pub fn deployment_name(revision: &str) -> String {
    if revision.len() + DEPLOYMENT_SUFFIX.len() <= LONGEST_NAME {
        return format!("{revision}{DEPLOYMENT_SUFFIX}");
    }
    let hash: String = Md5::digest(revision).iter().map(|byte| format!("{byte:02x}")).collect();
    let head = cut(revision, LONGEST_NAME - hash.len() - DEPLOYMENT_SUFFIX.len());
    format!("{head}{hash}{DEPLOYMENT_SUFFIX}")
}

/// As much of a Deployment's name as survives in the names of its pods.
pub fn stem(deployment: &str) -> &str {
    cut(deployment, LONGEST_STEM)
}

/// The stems that the name of a pod or ReplicaSet may come from, longest first.
pub fn possible_stems(child: &str) -> impl Iterator<Item = &str> {
    let truncated = (child.len() >= LONGEST_STEM + RANDOM_SUFFIX).then_some(child);
    let shortened = child.rmatch_indices('-').take(2).map(|(at, _)| &child[..at]);
    truncated.into_iter().chain(shortened).map(stem)
}

/// The Configuration that a Revision is named after, if Knative chose the name.
pub fn configuration_in(revision: &str) -> Option<&str> {
    let (head, number) = revision.rsplit_once('-')?;
    (number.len() == 5 && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(head)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_past_63_bytes_is_hashed() {
        assert_eq!(deployment_name(&"a".repeat(52)), "a".repeat(52) + "-deployment");
        assert_eq!(
            deployment_name(&"a".repeat(53)),
            "a".repeat(20) + "e9e7e260dce84ffa6e0e7eb5fd9d37fc-deployment"
        );
    }

    #[test]
    fn a_pod_of_any_name_length_leads_back_to_its_deployment() {
        for length in 1..=63 {
            let deployment = deployment_name(&"r".repeat(length));
            let replica_set = format!("{deployment}-675d6cdb8b");
            let pod = format!("{}k8q8b", stem(&format!("{replica_set}-")));
            for child in [pod, replica_set] {
                assert!(possible_stems(&child).any(|it| it == stem(&deployment)), "{child}");
            }
        }
    }
}
