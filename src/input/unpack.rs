//! Walks folders and archives in place, down to the files of text in them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use super::error::{
    ARCHIVE_ENTRIES, ARCHIVE_HEADER_BYTES, ARCHIVE_NESTING, BUFFERED_BYTES, Limit, ReadError,
};
use super::meter::Meter;
use super::{Loader, Sink};
use crate::model::Origin;

/// Enough to hold a tar header.
const HEAD_BYTES: u64 = 512;

/// What data is, by its first bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Packing {
    Gzip,
    Tar,
    Zip,
    None,
}

impl Packing {
    fn of(head: &[u8]) -> Self {
        match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
                && head.contains(&0) =>
            {
                Self::Tar
            }
            _ => Self::None,
        }
    }
}

/// A file on the way down.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member<'a> {
    pub name: &'a str,
    /// Whether the user named this very file.
    pub named: bool,
    layers: usize,
}

impl<'a> Member<'a> {
    pub(super) fn named(name: &'a str) -> Self {
        Self { name, named: true, layers: 0 }
    }

    fn entry(self, name: &str) -> Member<'_> {
        Member { name, named: false, layers: self.layers + 1 }
    }

    fn refuse(self, limit: Limit) -> ReadError {
        limit.at(Origin::new(self.name, 0))
    }
}

/// Files that bundles and checkouts hold beside the objects, and that would only be misread.
fn is_beside_the_point(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    file.starts_with("._")
        || file == ".git"
        || file.ends_with(".html")
        || file.ends_with(super::EXPECTATION_SUFFIX)
        || file.ends_with(super::DRAFT_SUFFIX)
}

/// Reads the first bytes. An error comes back beside them, since what came before it still counts.
fn head_of(reader: &mut dyn Read) -> (Vec<u8>, io::Result<usize>) {
    let mut head = Vec::new();
    let result = reader.take(HEAD_BYTES).read_to_end(&mut head);
    (head, result)
}

impl<S: Sink> Loader<S> {
    pub(super) fn folder(&mut self, root: &Path) -> Result<(), ReadError> {
        // Links to folders are not followed, so a loop of them is never entered.
        let walk = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !is_beside_the_point(&entry.file_name().to_string_lossy())
        }) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.broke_off(&error.path().unwrap_or(root).to_string_lossy(), 1, &error)?;
                    continue;
                }
            };
            let name = entry.path().to_string_lossy();
            if entry.path().is_file() {
                match File::open(entry.path()) {
                    Ok(file) => self.file(Member { name: &name, named: false, layers: 0 }, file)?,
                    Err(error) => self.broke_off(&name, 1, &error)?,
                }
            } else if entry.depth() > 0 && entry.path_is_symlink() {
                self.warn(
                    &name,
                    1,
                    "this link does not lead to a file, and is not followed".into(),
                    None,
                )?;
            }
        }
        Ok(())
    }

    /// Reads a regular file, whose size is known and which a zip reader can seek in.
    pub(super) fn file(&mut self, member: Member<'_>, mut file: File) -> Result<(), ReadError> {
        let io_error = |error| ReadError::io(member.name, error);
        let size = file.metadata().map_err(io_error)?.len();
        let (head, result) = head_of(&mut file);
        result.map_err(io_error)?;
        match Packing::of(&head) {
            Packing::Zip => return self.zip(member, file),
            Packing::Gzip => {}
            Packing::Tar | Packing::None => {
                self.meter.expect_room(size).map_err(|limit| member.refuse(limit))?
            }
        }
        self.stream(member, &mut Cursor::new(head).chain(file), false)
    }

    /// Reads anything. `metered` tells whether its bytes are counted already.
    pub(super) fn stream(
        &mut self,
        member: Member<'_>,
        reader: &mut dyn Read,
        metered: bool,
    ) -> Result<(), ReadError> {
        if member.layers > ARCHIVE_NESTING {
            return Err(member.refuse(Limit::ArchiveNesting));
        }
        let (head, result) = head_of(reader);
        if let Err(error) = result {
            self.broke_off(member.name, 1, &error)?;
        }
        let packing = Packing::of(&head);
        let whole = Cursor::new(&head).chain(reader);
        let mut whole: Box<dyn Read> = match packing {
            Packing::Tar | Packing::None if !metered => Box::new(self.meter.on(whole)),
            _ => Box::new(whole),
        };
        match packing {
            Packing::None => self.text(member, &head, &mut whole),
            Packing::Tar => self.tar(member, &mut whole),
            Packing::Gzip => {
                let mut inner = self.meter.on(flate2::read::MultiGzDecoder::new(whole));
                self.stream(Member { layers: member.layers + 1, ..member }, &mut inner, true)
            }
            Packing::Zip => {
                // A zip's index is at its end, so one that is not a file on disk is held in memory.
                let mut bytes = Vec::new();
                let room = BUFFERED_BYTES.saturating_sub(self.buffered);
                if let Err(error) = whole.take(room as u64).read_to_end(&mut bytes) {
                    return self.broke_off(member.name, 1, &error);
                }
                if bytes.len() == room {
                    return Err(
                        member.refuse(Limit::Buffered("a zip in a pipe or in another archive"))
                    );
                }
                self.buffered += bytes.len();
                let result = self.zip(member, Cursor::new(&bytes));
                self.buffered -= bytes.len();
                result
            }
        }
    }

    /// Counts an entry, and refuses at once one that is known to be too large.
    fn admit(&mut self, member: Member<'_>, size: u64) -> Result<(), ReadError> {
        self.entries += 1;
        if self.entries > ARCHIVE_ENTRIES {
            return Err(member.refuse(Limit::ArchiveEntries));
        }
        self.meter.expect_room(size).map_err(|limit| member.refuse(limit))
    }

    fn tar(&mut self, member: Member<'_>, reader: &mut dyn Read) -> Result<(), ReadError> {
        // The tar reader holds an entry's extended header in memory, however long it claims to be.
        let headers = Meter::new(ARCHIVE_HEADER_BYTES, Limit::ArchiveHeader);
        let mut archive = tar::Archive::new(headers.on(reader));
        let entries = archive.entries().map_err(|error| ReadError::io(member.name, error))?;
        for entry in entries {
            headers.expect_room(0).map_err(|limit| member.refuse(limit))?;
            let mut entry = match entry {
                Ok(entry) => entry,
                Err(error) => return self.broke_off(member.name, 1, &error),
            };
            headers.allow(u64::MAX);
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let name = format!("{}/{}", member.name, path.trim_start_matches("./"));
            let size = entry.size();
            self.admit(member.entry(&name), size)?;
            let start = headers.used();
            let kind = entry.header().entry_type();
            if kind.is_file() && !is_beside_the_point(&name) {
                self.stream(member.entry(&name), &mut entry, true)?;
            } else if kind.is_gnu_sparse() {
                self.broke_off(&name, 1, &"it is stored as a sparse file")?;
            }
            let unread = size.saturating_sub(headers.used() - start);
            headers.allow(unread.saturating_add(ARCHIVE_HEADER_BYTES));
        }
        Ok(())
    }

    fn zip(&mut self, member: Member<'_>, reader: impl Read + Seek) -> Result<(), ReadError> {
        let mut archive = match zip::ZipArchive::new(reader) {
            Ok(archive) => archive,
            Err(error) => return self.broke_off(member.name, 1, &error),
        };
        if archive.len() as u64 > ARCHIVE_ENTRIES {
            return Err(member.refuse(Limit::ArchiveEntries));
        }
        for index in 0..archive.len() {
            let path = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            let name = format!("{}/{path}", member.name);
            match archive.by_index(index) {
                Ok(entry) => {
                    self.admit(member.entry(&name), entry.size())?;
                    if entry.is_file() && !is_beside_the_point(&name) {
                        self.stream(member.entry(&name), &mut self.meter.on(entry), true)?;
                    }
                }
                Err(error) => self.broke_off(&name, 1, &error)?,
            }
        }
        Ok(())
    }
}
