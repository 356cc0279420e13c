//! Finds what `kdiag check` should look at under a path.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use super::file;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FoundFile {
    /// The file was named, or has an expectation, so it must be a dump.
    Dump,
    /// A file in a folder, which may be anything.
    Candidate,
}

/// What lies under `root`, by name. A folder with an expectation beside it is one dump.
pub fn entries(root: &Path) -> Vec<(PathBuf, Result<FoundFile>)> {
    if !root.is_dir() {
        return vec![(file::subject(root).unwrap_or_else(|| root.into()), Ok(FoundFile::Dump))];
    }
    let mut entries = Vec::new();
    let mut walk = WalkDir::new(root).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                entries.push((error.path().unwrap_or(root).into(), Err(anyhow!("{error}"))));
                continue;
            }
        };
        let (path, is_folder) = (entry.path(), entry.depth() == 0 || entry.file_type().is_dir());
        let found = if !is_folder && path.to_string_lossy().ends_with(crate::input::DRAFT_SUFFIX) {
            None
        } else if let Some(dump) = file::subject(path)
            && !is_folder
        {
            (!dump.exists()).then(|| Err(anyhow!("its dump, {}, is gone", dump.display())))
        } else if file::beside(path).exists() {
            if is_folder {
                walk.skip_current_dir();
            }
            Some(Ok(FoundFile::Dump))
        } else if is_folder {
            if entry.depth() > 0 && entry.file_name() == ".git" {
                walk.skip_current_dir();
            }
            None
        } else if path.is_file() {
            Some(Ok(FoundFile::Candidate))
        } else {
            // Reading a pipe could wait for ever, and a link to a folder could be a loop.
            Some(Err(anyhow!("this is neither a file nor a link to one, and is not followed")))
        };
        entries.extend(found.map(|found| (path.into(), found)));
    }
    entries
}
