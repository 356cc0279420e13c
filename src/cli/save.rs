//! Writes a file in one step, so that an interrupted run leaves the old one whole.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::input::DRAFT_SUFFIX;

pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A link is written through, and a device or a pipe is written to: neither is replaced.
    let (old, target) =
        (fs::metadata(path).ok(), path.canonicalize().unwrap_or_else(|_| path.into()));
    if old.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return write(&mut fs::OpenOptions::new().write(true).open(path)?);
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    // The usual permissions of a new file, where a temporary one would be private.
    let draft = tempfile::Builder::new()
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |it| fs::File::create_new(it))?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out).and_then(|()| out.flush())?;
    drop(out);
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
