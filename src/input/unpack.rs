//! Walks folders and archives in place, down to the files of text in them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use super::error::ReadError;
use super::limits::{ARCHIVE_HEADER_BYTES, ARCHIVE_NESTING, BUFFERED_BYTES, Limit, Meter};
use super::{DRAFT_SUFFIX, EXPECTATION_SUFFIX, Loader, Sink};
use crate::model::Origin;

/// Enough to hold a tar header.
const HEAD_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    Gzip,
    Tar,
    Zip,
}

/// Reads the first bytes, which show the packing. Those before an error still count.
fn head_of(reader: &mut dyn Read) -> (Vec<u8>, Option<Packing>, io::Result<usize>) {
    let mut head = Vec::new();
    let result = reader.take(HEAD_BYTES).read_to_end(&mut head);
    let is_tar = matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) && head.contains(&0);
    let packing = match head[..] {
        [0x1f, 0x8b, ..] => Some(Packing::Gzip),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Packing::Zip),
        _ => is_tar.then_some(Packing::Tar),
    };
    (head, packing, result)
}

/// A file in a folder or an archive, or one that the user has named.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub name: &'a str,
    /// Whether the user named this very file.
    pub is_named: bool,
    /// How many archives enclose the file. Their readers have counted its bytes already.
    layers: usize,
}

impl<'a> Member<'a> {
    pub(super) fn named(name: &'a str) -> Self {
        Self { name, is_named: true, layers: 0 }
    }

    fn refuse(self) -> impl Fn(Limit) -> ReadError {
        move |limit| ReadError::past(limit, self.name, 0)
    }
}

/// Files that bundles and checkouts hold beside the objects, and that would only be misread.
fn is_irrelevant(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let has_suffix =
        [".html", EXPECTATION_SUFFIX, DRAFT_SUFFIX].iter().any(|it| file.ends_with(it));
    has_suffix || file.starts_with("._") || file == ".git"
}

impl<S: Sink> Loader<S> {
    pub(super) fn folder(&mut self, root: &Path) -> Result<(), ReadError> {
        // Links to folders are not followed, so a loop of them is never entered.
        let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| !is_irrelevant(&it.file_name().to_string_lossy())) {
            let path =
                entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), |it| it.path());
            let name = &path.to_string_lossy();
            match &entry {
                Err(error) => self.broke_off(name, 1, error)?,
                Ok(_) if path.is_file() => match File::open(path) {
                    Ok(file) => self.file(Member { name, is_named: false, layers: 0 }, file)?,
                    Err(error) => self.broke_off(name, 1, &error)?,
                },
                Ok(entry) if entry.path_is_symlink() => {
                    let message = "this link does not lead to a file, and is not followed";
                    self.store.warn(&Origin::new(&**name, 1), message.into(), None)
                }
                Ok(_) => {}
            }
        }
        Ok(())
    }

    /// Reads a regular file, whose size is known and which a zip reader can seek in.
    pub(super) fn file(&mut self, member: Member<'_>, mut file: File) -> Result<(), ReadError> {
        let (head, packing, result) = head_of(&mut file);
        let facts =
            result.and(file.metadata()).map_err(|error| ReadError::io(error, member.name, 0))?;
        match packing {
            Some(Packing::Zip) => return self.zip(member, file),
            Some(Packing::Gzip) => {}
            _ => self.bytes.expect_room(facts.len()).map_err(member.refuse())?,
        }
        self.stream(member, &mut Cursor::new(head).chain(file))
    }

    pub(super) fn stream(
        &mut self,
        member: Member<'_>,
        from: &mut dyn Read,
    ) -> Result<(), ReadError> {
        if member.layers > ARCHIVE_NESTING {
            return Err(member.refuse()(Limit::ArchiveNesting));
        }
        let (head, packing, result) = head_of(from);
        result.map(drop).or_else(|error| self.broke_off(member.name, 1, &error))?;
        let whole = Cursor::new(&head).chain(from);
        let mut whole: Box<dyn Read> = match packing {
            Some(Packing::Tar) | None if member.layers == 0 => Box::new(self.bytes.on(whole)),
            _ => Box::new(whole),
        };
        match packing {
            None => self.text(member, &head, whole),
            Some(Packing::Tar) => self.tar(member, &mut whole),
            Some(Packing::Gzip) => {
                let mut inner = self.bytes.on(flate2::read::MultiGzDecoder::new(whole));
                self.stream(Member { layers: member.layers + 1, ..member }, &mut inner)
            }
            Some(Packing::Zip) => self.zip_in_memory(member, &mut whole),
        }
    }

    /// A zip's index is at its end, so one that is not a file on disk is held whole.
    fn zip_in_memory(&mut self, member: Member<'_>, from: &mut dyn Read) -> Result<(), ReadError> {
        let (mut bytes, room) = (Vec::new(), BUFFERED_BYTES.saturating_sub(self.buffered));
        if let Err(error) = from.take(room as u64).read_to_end(&mut bytes) {
            return self.broke_off(member.name, 1, &error);
        } else if bytes.len() == room {
            return Err(member.refuse()(Limit::Buffered("a zip in a pipe or in another archive")));
        }
        self.buffered += bytes.len();
        let result = self.zip(member, Cursor::new(&bytes));
        self.buffered -= bytes.len();
        result
    }

    /// Counts an entry of `archive`, and reads it if it is a file and not known to be too large.
    fn entry(
        &mut self,
        archive: Member<'_>,
        (name, size): (&str, u64),
        file: Option<&mut dyn Read>,
    ) -> Result<(), ReadError> {
        let member = Member { name, is_named: false, layers: archive.layers + 1 };
        self.entries.spend(1).and(self.bytes.expect_room(size)).map_err(member.refuse())?;
        match file {
            Some(file) if !is_irrelevant(name) => self.stream(member, file),
            _ => Ok(()),
        }
    }

    fn tar(&mut self, member: Member<'_>, from: &mut dyn Read) -> Result<(), ReadError> {
        // The tar reader holds an entry's extended header in memory, however long it claims to be.
        let headers = Meter::new(ARCHIVE_HEADER_BYTES, Limit::ArchiveHeader);
        let mut archive = tar::Archive::new(headers.on(from));
        for entry in archive.entries().map_err(|error| ReadError::io(error, member.name, 0))? {
            headers.expect_room(0).map_err(member.refuse())?;
            let mut entry = match entry {
                Ok(entry) => entry,
                Err(error) => return self.broke_off(member.name, 1, &error),
            };
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let name = format!("{}/{}", member.name, path.trim_start_matches("./"));
            let (size, kind) = (entry.size(), entry.header().entry_type());
            headers.allow(size.saturating_add(ARCHIVE_HEADER_BYTES));
            self.entry(member, (&name, size), kind.is_file().then_some(&mut entry))?;
            if kind.is_gnu_sparse() {
                self.broke_off(&name, 1, &"it is stored as a sparse file")?;
            }
        }
        Ok(())
    }

    fn zip(&mut self, member: Member<'_>, from: impl Read + Seek) -> Result<(), ReadError> {
        let mut archive = match zip::ZipArchive::new(from) {
            Ok(archive) => archive,
            Err(error) => return self.broke_off(member.name, 1, &error),
        };
        self.entries.expect_room(archive.len() as u64).map_err(member.refuse())?;
        for index in 0..archive.len() {
            let path = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            let name = format!("{}/{path}", member.name);
            match archive.by_index(index).map(|it| (it.size(), it.is_file(), self.bytes.on(it))) {
                Ok((size, is_file, mut entry)) => {
                    self.entry(member, (&name, size), is_file.then_some(&mut entry))?
                }
                Err(error) => self.broke_off(&name, 1, &error)?,
            }
        }
        Ok(())
    }
}
