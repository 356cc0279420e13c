//! The errors of programs in containers that have a known cure.

use super::signature::Audience::ModelServer;
use super::signature::{Table, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Error {
    /// Nothing has downloaded a model server's model.
    NoModelFolder,
    PortTaken,
    Other,
}

/// These are matched on the lines of a log that name an error.
pub static ERRORS: Table<Error> = Table(&[
    row(Error::NoModelFolder, &["no such file or directory: '/mnt/models'"])
        .examples(&["FileNotFoundError: [Errno 2] No such file or directory: '/mnt/models'"]),
    row(Error::PortTaken, &["address already in use"])
        .help(
            "give each container of the pod a port of its own; queue-proxy has 8012, 8013, 8022, \
             8112, 9090 and 9091",
        )
        .examples(&["listen tcp :8012: bind: address already in use"]),
    row(Error::Other, &["cuda out of memory", "kv cache", "cache blocks"])
        .help("the GPU's memory is too small: use a larger GPU, or a smaller model")
        .help_for(ModelServer, "or lower `--max-model-len` in {container.args}")
        .examples(&[
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB",
            "ValueError: The model's max seq len (32768) is larger than the maximum number of \
             tokens that can be stored in KV cache (9584).",
            "ValueError: No available memory for the cache blocks.",
        ]),
    row(Error::Other, &["unsatisfied condition: cuda"])
        .help_for(
            ModelServer,
            "choose an older {container.runtimeVersion}, unless the driver can be updated",
        )
        .examples(&["requirement error: unsatisfied condition: cuda>=12.4"]),
    row(Error::Other, &["libcuda.so"])
        .help(
            "it has no GPU: check `nvidia.com/gpu` in {container.resources.limits}, and \
             {pod.runtimeClassName}",
        )
        .examples(&["ImportError: libcuda.so.1: cannot open shared object file: No such file or \
                     directory"]),
    row(Error::Other, &["gatedrepoerror", "you must have access to it"])
        .help(
            "the server fetches its model itself: give it an `HF_TOKEN` that has access, from a \
             Secret, in {container.env}",
        )
        .examples(&["huggingface_hub.errors.GatedRepoError: Access to model a/b is restricted. \
                     You must have access to it and be authenticated to access it."]),
]);
