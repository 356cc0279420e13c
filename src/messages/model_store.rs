//! What KServe's storage initializer, and the clients of the stores in it, say when they fail.

use super::signature::Audience::{Claim, HuggingFace, S3};
use super::signature::{Table, row};
use super::{log_tail, program};
use crate::pattern::pattern;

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

    /// True if KServe always gives a pod a storage initializer for this store.
    pub fn is_downloaded(self) -> bool {
        !matches!(self, Self::Claim | Self::Image | Self::Other)
    }

    pub fn secret_keys(self) -> &'static str {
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Initializer,
    /// The client of a store, which a model server may use too.
    StoreClient,
}

/// Phrases that show which program has written a log.
pub static SPEAKERS: Table<Speaker> = Table(&[
    row(
        Speaker::Initializer,
        &[
            "storage initializer",
            "storage.initializer",
            "initializing, args",
            "storage initialization failed",
            "failed to fetch model",
            "in _download_*",
            "/storage-initializer/",
            "runtimeerror: uri:",
        ],
    )
    .examples(&[
        "1 storage.initializer ERROR [initializer-entrypoint:<module>():28] Storage \
         initialization failed: Failed to fetch model.",
        "INFO:root:Initializing, args: src_uri [gs://models/iris]",
        "File \"storage.py\", line 297, in _download_gcs",
        "the storage initializer failed",
        "RuntimeError: URI: https://example.com/m returned a 404 response code.",
        "File \"/storage-initializer/scripts/initializer-entrypoint\", line 14",
    ]),
    row(
        Speaker::StoreClient,
        &[
            "botocore.",
            "huggingface_hub.",
            "google.auth.",
            "google.api_core.",
            "azure.core.",
            "access to model",
        ],
    )
    .unless(&["/mnt/models"])
    .examples(&[
        "botocore.exceptions.NoCredentialsError",
        "huggingface_hub.errors.GatedRepoError: Access to model a/b is restricted.",
        "google.auth.exceptions.RefreshError",
        "google.api_core.exceptions.NotFound",
        "azure.core.exceptions.ClientAuthenticationError",
    ]),
]);

/// Why a download fails. From KServe 0.17 the last line guesses `not found` for a wrong key too, so
/// the clients' own errors come first.
pub static DOWNLOADS: Table<()> = Table(&[
    row((), &["no model found", "cannot locate source uri", "nosuchbucket", "nosuchkey"])
        .says("there is no model at {uri}")
        .help("correct {storage}, or upload the model there")
        .help_for(Claim, "on a claim, the path starts at the root of the volume")
        .examples(&[
            "Failed to fetch model. No model found in petals.",
            "Cannot locate source uri /mnt/pvc/iris for PVC",
            "An error occurred (NoSuchBucket) when calling the ListObjects operation",
            "An error occurred (NoSuchKey) when calling the GetObject operation",
        ]),
    row((), &["no space left", "disk quota exceeded"])
        .says("there is no room to download {uri}")
        .help(
            "request `ephemeral-storage` for the whole model in {container.resources}, or serve \
             it from a claim",
        )
        .examples(&[
            "OSError: [Errno 28] No space left on device",
            "OSError: [Errno 122] Disk quota exceeded",
        ]),
    row((), &["errno 13", "read-only file system"])
        .says("it cannot write the model to its disk")
        .help(
            "let the initializer's user write to /mnt/models and its cache: check `fsGroup` and \
             `readOnlyRootFilesystem` in {pod.securityContext}, and any volume mounted there",
        )
        .examples(&[
            "[Errno 13] Permission denied: '/mnt/models/model.joblib'",
            "[Errno 30] Read-only file system: '/.cache'",
        ]),
    row((), &["cannot recognize storage type"])
        .says("the storage initializer does not know the scheme of {uri}")
        .help("correct {storage}")
        .examples(&["Cannot recognize storage type for ftp://models/iris"]),
    row(
        (),
        &["invalid hugging face uri", "cannot be empty in uri", "no filename contained in uri"],
    )
    .says("{uri} is not the address of a model")
    .help("correct {storage}")
    .help_for(HuggingFace, "its form is `hf://owner/model`, or `hf://owner/model:revision`")
    .examples(&[
        "Invalid Hugging Face URI format. Expected 'hf://owner/model[:revision]'",
        "Hugging Face model name cannot be empty in URI: hf://larch/",
        "No filename contained in URI: https://example.com/",
    ]),
    row((), &["did not respond with"])
        .says("{uri} is not the model's file")
        .help("let {storage} link the file itself, and not a page about it")
        .examples(&["URI: https://example.com/m did not respond with 'Content-Type': \
                     'application/octet-stream'"]),
    row((), &["failed to unpack", "badzipfile", "not a gzip file"])
        .says("{uri} is no archive that can be unpacked")
        .help("upload the archive again, and check that its ending fits its format")
        .examples(&[
            "Failed to unpack archive file. The file format is not valid.",
            "zipfile.BadZipFile: File is not a zip file",
            "tarfile.ReadError: not a gzip file",
        ]),
    row((), &["certificate_verify_failed", "ssl validation failed", "wrong_version_number"])
        .says("TLS to the store of {uri} fails")
        .help_for(S3, "check the Secret's annotation `serving.kserve.io/s3-usehttps`")
        .help("give the initializer the store's CA certificate, in its ClusterStorageContainer")
        .examples(&[
            "Max retries exceeded (Caused by SSLError: [SSL: CERTIFICATE_VERIFY_FAILED] \
             certificate verify failed)",
            "SSL validation failed for https://store [SSL: WRONG_VERSION_NUMBER] wrong version \
             number",
        ]),
    row((), &["invalid endpoint"])
        .says("the endpoint of its store is not a valid address")
        .help(
            "correct the Secret's annotation `serving.kserve.io/s3-endpoint`: a host and a port, \
             without a scheme",
        )
        .examples(&["S3 error: Invalid endpoint: https://"]),
    row((), &["assumerolewithwebidentity", "assumerole"])
        .says("its role for {uri} is refused")
        .help(
            "let the role's trust policy admit the account in {pod.serviceAccountName}, and \
             check that account's `eks.amazonaws.com/role-arn`",
        )
        .examples(&[
            "An error occurred (AccessDenied) when calling the AssumeRoleWithWebIdentity \
             operation",
            "An error occurred (AccessDenied) when calling the AssumeRole operation",
        ]),
    row((), &["partial credentials"])
        .says("it has only part of the credentials for {uri}")
        .help(
            "add the key that the error names to the Secret: it needs both `AWS_ACCESS_KEY_ID` \
             and `AWS_SECRET_ACCESS_KEY`",
        )
        .examples(&["Partial credentials found in env, missing: AWS_SECRET_ACCESS_KEY"]),
    row(
        (),
        &[
            "unable to locate credentials",
            "invalidaccesskeyid",
            "signaturedoesnotmatch",
            "accessdenied",
            "expiredtoken",
            "invalid aws credentials",
            "access denied",
            "authentication failed",
            "anonymous credentials",
            "anonymous caller",
            "defaultcredentialserror",
            "gatedrepoerror",
            "repositorynotfounderror",
            "is restricted",
            "clientauthenticationerror",
            "authorizationfailure",
            "authorizationpermissionmismatch",
            "returned a 401",
            "returned a 403",
            "occurred (403)",
            "forbidden 403",
            "401 client error",
            "403 client error",
        ],
    )
    .says("it lacks the credentials for {uri}")
    .help(
        "put {keys} in a Secret, and list that under `secrets` of the account in \
         {pod.serviceAccountName}; {container.env} never reaches `storage-initializer`",
    )
    .help_for(HuggingFace, "check {storage} too: Hugging Face answers a wrong name the same way")
    .examples(&[
        "botocore.exceptions.NoCredentialsError: Unable to locate credentials",
        "An error occurred (InvalidAccessKeyId): The key does not exist\nS3 resource 'b' not \
         found.",
        "An error occurred (SignatureDoesNotMatch)",
        "An error occurred (AccessDenied)",
        "An error occurred (ExpiredToken)",
        "An error occurred (403) when calling the HeadObject operation",
        "Invalid AWS credentials.",
        "Access denied to S3 resource",
        "GCS authentication failed.",
        "Anonymous credentials cannot be refreshed.",
        "google.api_core.exceptions.Forbidden: 403 GET: Anonymous caller does not have access",
        "google.auth.exceptions.DefaultCredentialsError",
        "huggingface_hub.errors.GatedRepoError: Access to model a/b is restricted.",
        "huggingface_hub.errors.RepositoryNotFoundError: 401 Client Error.",
        "azure.core.exceptions.ClientAuthenticationError",
        "huggingface_hub.errors.HfHubHTTPError: 403 Client Error: Forbidden for url",
        "ErrorCode:AuthorizationFailure",
        "ErrorCode:AuthorizationPermissionMismatch",
        "URI: https://example.com/m returned a 401 response code.",
        "URI: https://example.com/m returned a 403 response code.",
    ]),
    row(
        (),
        &[
            "returned a 50*",
            "occurred (50*",
            "(internalerror)",
            "(serviceunavailable)",
            "(slowdown)",
            "server error",
            "returned a 429",
            "too many requests",
        ],
    )
    .says("the store of {uri} answers with a server error")
    .shared("the store {store} answers with a server error")
    .help("check the health and the load of the store; the pod tries again by itself")
    .examples(&[
        "URI: https://example.com/m returned a 503 response code.",
        "An error occurred (502) when calling the ListObjects operation",
        "An error occurred (InternalError)",
        "An error occurred (ServiceUnavailable)",
        "An error occurred (SlowDown)",
        "500 Server Error: Internal Server Error for url",
        "URI: https://example.com/m returned a 429 response code.",
        "429 Client Error: Too Many Requests for url",
    ]),
    row((), &["read timeout", "read timed out", "readtimeout*"])
        .says("the store of {uri} does not answer in time")
        .shared("the store {store} does not answer in time")
        .help_for(
            S3,
            "check the Secret's annotations `serving.kserve.io/s3-endpoint` and \
             `serving.kserve.io/s3-usehttps`",
        )
        .help("check the load of the store, and any proxy before it")
        .examples(&[
            "Read timeout on endpoint URL: \"http://store:9000/models\"",
            "requests.exceptions.ReadTimeout: Read timed out.",
        ]),
    row(
        (),
        &[
            "could not connect",
            "failed to connect",
            "connect timeout",
            "connecttimeout*",
            "max retries exceeded",
            "name or service not known",
            "in name resolution",
            "connection refused",
            "connection reset",
            "network is unreachable",
            "servicerequesterror",
            "connection was closed",
            "localentrynotfounderror",
            "check your internet connection",
        ],
    )
    .says("it cannot reach the store of {uri}")
    .shared("the store {store} cannot be reached")
    .help_for(
        S3,
        "check the Secret's annotations `serving.kserve.io/s3-endpoint` and \
         `serving.kserve.io/s3-usehttps`",
    )
    .help("check that pods can reach the host of {uri} (DNS, proxy, egress rules)")
    .help(
        "under Istio an init container may have no network; then set `sidecar.istio.io/inject: \
         \"false\"` in {pod.annotations}",
    )
    .examples(&[
        "Could not connect to the endpoint URL: \"http://store:9000/\"",
        "Failed to connect to S3 endpoint",
        "botocore.exceptions.ConnectTimeoutError: Connect timeout on endpoint URL",
        "Max retries exceeded with url: [Errno -2] Name or service not known",
        "Temporary failure in name resolution",
        "[Errno 111] Connection refused",
        "Connection reset by peer",
        "azure.core.exceptions.ServiceRequestError: [Errno 101] Network is unreachable",
        "Connection was closed before we received a valid response",
        "huggingface_hub.errors.LocalEntryNotFoundError: Please check your internet connection \
         and try again.",
    ]),
    row(
        (),
        &[
            "returned a 404",
            "occurred (404)",
            "notfound",
            "revisionnotfounderror",
            "resourcenotfounderror",
            "not found",
            "does not exist",
        ],
    )
    .says("there is no model at {uri}")
    .help("correct {storage}, or upload the model there")
    .help_for(Claim, "on a claim, the path starts at the root of the volume")
    .examples(&[
        "URI: https://example.com/m returned a 404 response code.",
        "An error occurred (404) when calling the HeadObject operation: Not Found",
        "google.api_core.exceptions.NotFound: 404 GET: The specified bucket does not exist.",
        "huggingface_hub.errors.RevisionNotFoundError",
        "azure.core.exceptions.ResourceNotFoundError",
    ]),
]);

/// The address of the model, in a line with which the initializer starts.
pub fn source_in(line: &str) -> Option<&str> {
    let leads =
        ["Copying contents of ", "src_uri [", "args: (src_uri, dest_path): [('", "Error: URI: "];
    let address =
        leads.iter().find_map(|lead| super::words::word_after(line, lead, &[' ', ']', '\'']));
    address.filter(|it| it.contains("://"))
}

/// Whether a text is the log of a storage initializer or a model server that has found no model.
pub fn is_model_log(text: &str) -> bool {
    pattern!("[sS]torage|/mnt/models|URI: |Failed to fetch model").fits(text)
        && pattern!("Traceback|ERROR|RuntimeError").fits(text)
        && (SPEAKERS.meaning(text) == Some(Speaker::Initializer)
            || program::ERRORS.meaning(&log_tail::errors(text))
                == Some(program::Error::NoModelFolder))
}
