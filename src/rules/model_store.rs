//! What can go wrong between the storage initializer and a store, and what to change for each.

use crate::graph::Membership;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Store {
    S3,
    Gcs,
    Azure,
    HuggingFace,
    Http,
    Claim,
    Image,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Path,
    Credentials,
    Network,
    Certificate,
    NotAFile,
    Scheme,
    Disk,
}

/// The first row that fits wins. From 0.17 the last line guesses `not found` for a wrong key too,
/// so the libraries' own errors come first. No phrase can be part of a bucket's name.
const TROUBLES: [(Trouble, &[&str]); 8] = [
    (Trouble::Path, &["No model found", "Cannot locate source uri", "NoSuchBucket", "NoSuchKey"]),
    (Trouble::Disk, &["No space left"]),
    (Trouble::Scheme, &["Cannot recognize storage type"]),
    (Trouble::NotAFile, &["did not respond with"]),
    (
        Trouble::Certificate,
        &["CERTIFICATE_VERIFY_FAILED", "SSL validation failed", "WRONG_VERSION_NUMBER"],
    ),
    (
        Trouble::Credentials,
        &[
            "NoCredentialsError",
            "Unable to locate credentials",
            "InvalidAccessKeyId",
            "SignatureDoesNotMatch",
            "AccessDenied",
            "ExpiredToken",
            "Invalid AWS credentials",
            "ccess denied",
            " authentication failed",
            "Anonymous credentials",
            "Anonymous caller",
            "DefaultCredentialsError",
            "GatedRepoError",
            "RepositoryNotFoundError",
            " is restricted",
            "ClientAuthenticationError",
            "AuthorizationFailure",
            "AuthorizationPermissionMismatch",
            "returned a 401",
            "returned a 403",
            "occurred (403)",
            "Forbidden: 403",
        ],
    ),
    (
        Trouble::Network,
        &[
            "Could not connect",
            "Failed to connect",
            "ConnectTimeout",
            "ReadTimeout",
            "Max retries exceeded",
            "Name or service not known",
            "in name resolution",
            "Connection refused",
            "Connection reset",
            "Network is unreachable",
            "ServiceRequestError",
            "Connection was closed",
        ],
    ),
    (
        Trouble::Path,
        &["returned a 404", "occurred (404)", "NotFound", "not found", "does not exist"],
    ),
];

impl Store {
    pub fn of(uri: &str) -> Self {
        let (scheme, rest) = uri.split_once("://").unwrap_or_default();
        match scheme {
            "s3" => Self::S3,
            "gs" => Self::Gcs,
            "hf" => Self::HuggingFace,
            "pvc" => Self::Claim,
            "oci" => Self::Image,
            "https" if rest.contains(".core.windows.net") => Self::Azure,
            "http" | "https" => Self::Http,
            _ => Self::Other,
        }
    }

    /// Whether its pods always get an initializer.
    pub fn is_downloaded(self) -> bool {
        !matches!(self, Self::Claim | Self::Image | Self::Other)
    }

    fn secret_keys(self) -> &'static str {
        match self {
            Self::S3 => {
                "a valid `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY` that the bucket's policy \
                 admits"
            }
            Self::Gcs => "a key file, as `gcloud-application-credentials.json`,",
            Self::Azure => "`AZURE_CLIENT_ID` and its companions, or `AZURE_STORAGE_ACCESS_KEY`,",
            Self::HuggingFace => "an `HF_TOKEN` that has access to the model",
            Self::Http => "the keys `https-host` and `headers`",
            Self::Claim | Self::Image | Self::Other => "the store's credentials",
        }
    }
}

/// Whether a log has an error that only the client of a store gives.
pub fn is_of_a_store(log: &str) -> bool {
    [
        "botocore.",
        "huggingface_hub.",
        "google.auth.",
        "google.api_core.",
        "azure.core.",
        "Access to model ",
    ]
    .iter()
    .any(|it| log.contains(it))
}

impl Trouble {
    pub fn of(log: &str) -> Option<Self> {
        // A client warns of each place where it has looked for credentials in vain.
        let errors: Vec<_> = log.lines().filter(|line| !line.contains("WARNING")).collect();
        let fits = |phrases: &[&str]| {
            phrases.iter().any(|phrase| errors.iter().any(|line| line.contains(phrase)))
        };
        TROUBLES.iter().find(|(_, phrases)| fits(phrases)).map(|(trouble, _)| *trouble)
    }

    pub fn headline(self, uri: &str) -> String {
        match self {
            Self::Path => format!("there is no model at {uri}"),
            Self::Credentials => format!("it lacks the credentials for {uri}"),
            Self::Network => format!("it cannot reach the store of {uri}"),
            Self::Certificate => format!("TLS to the store of {uri} fails"),
            Self::NotAFile => format!("{uri} is not the model's file"),
            Self::Scheme => format!("the storage initializer does not know the scheme of {uri}"),
            Self::Disk => format!("there is no room to download {uri}"),
        }
    }

    pub fn help(self, store: Store, membership: Membership<'_>) -> Vec<String> {
        let (uri, account) =
            (membership.storage_field(), membership.pod_field("serviceAccountName"));
        match (self, store) {
            (Self::Path, Store::Claim) => {
                vec![format!("correct the path in {uri}, or copy the model onto the claim")]
            }
            (Self::Path | Self::Scheme, _) => {
                vec![format!("correct {uri}, or upload the model there")]
            }
            (Self::NotAFile, _) => {
                vec![format!("let {uri} link the file itself, and not a page about it")]
            }
            (Self::Credentials, _) => {
                let secret = format!(
                    "put {} in a Secret, and list that under `secrets` of the account in \
                     {account}; {} never reaches `storage-initializer`",
                    store.secret_keys(),
                    membership.container_field("env")
                );
                let name = (store == Store::HuggingFace).then(|| {
                    format!("check {uri} too: Hugging Face answers a wrong name the same way")
                });
                [secret].into_iter().chain(name).collect()
            }
            (Self::Network, _) => vec![
                match store {
                    Store::S3 => "check the Secret's annotations `serving.kserve.io/s3-endpoint` \
                                  and `serving.kserve.io/s3-usehttps`, and that pods can reach \
                                  that host"
                        .into(),
                    _ => format!(
                        "check the host of {uri}, and that pods can reach it (DNS, proxy, egress \
                         rules)"
                    ),
                },
                format!(
                    "under Istio an init container may have no network; then set \
                     `sidecar.istio.io/inject: \"false\"` in {}",
                    membership.pod_field("annotations")
                ),
            ],
            (Self::Certificate, Store::S3) => vec![
                "check the Secret's annotation `serving.kserve.io/s3-usehttps`, or give the \
                 initializer the store's CA certificate"
                    .into(),
            ],
            (Self::Certificate, _) => vec![
                "give the initializer the store's CA certificate, in its ClusterStorageContainer"
                    .into(),
            ],
            (Self::Disk, _) => vec![format!(
                "request `ephemeral-storage` for the whole model in {}, or serve it from a claim",
                membership.container_field("resources")
            )],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_librarys_error_beats_the_guess_after_it() {
        for (log, trouble) in [
            (
                "ClientError: (InvalidAccessKeyId) The key does not exist\nS3 resource 'b' not \
                 found.",
                Some(Trouble::Credentials),
            ),
            ("WARNING metadata server: Connection refused\nNotFound: 404 GET", Some(Trouble::Path)),
            (
                "URI: https://example.com/m returned a 403 response code.",
                Some(Trouble::Credentials),
            ),
            (
                "Max retries exceeded (SSLError: CERTIFICATE_VERIFY_FAILED)",
                Some(Trouble::Certificate),
            ),
            ("Failed to connect to S3 endpoint", Some(Trouble::Network)),
            ("Copying s3://access-denied/not-found", None),
        ] {
            assert_eq!(Trouble::of(log), trouble, "{log}");
        }
    }
}
