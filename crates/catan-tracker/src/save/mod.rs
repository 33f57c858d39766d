//! The save on disk. It grows by whole lines, each synced, or is replaced whole.

mod disk;
#[cfg(test)]
mod faults;

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use disk::{Disk, RealDisk};

use crate::import::{self, Kind, ReadError};
use crate::limits;
use crate::text::{self, Style};

/// Why a save can't be opened or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum SaveError {
    #[error("it can't be opened for writing: {0}")]
    Open(io::Error),
    #[error("another tracker has it open; quit that one first")]
    InUse,
    #[error("it is not a save, so it was left as it is; give a new name to start a game")]
    NoSave,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("writing failed: {0}")]
    Write(io::Error),
    #[error("no backup could be made, so the game was kept: {0}")]
    Backup(io::Error),
    #[error("another program has changed, moved or deleted the save; start the tracker again")]
    Changed,
    #[error("the save has reached its limit of {} MB; c starts a new game", limits::FILE_BYTES / 1_000_000)]
    Full,
}

pub(crate) struct SaveFile {
    /// With links followed, so that a replacement lands on the file and not on the link.
    path: PathBuf,
    file: File,
    /// The file that was last replaced. It stays locked, since a second tracker may have opened it.
    replaced: Option<File>,
    disk: Box<dyn Disk>,
    /// All that is known to be saved.
    bytes: Vec<u8>,
    /// Whether a crash or a failed write left something after `bytes`, to be cut off.
    has_debris: bool,
    style: Style,
    lacks_line_end: bool,
}

impl SaveFile {
    /// Opens or creates the file, and returns its text too. Nothing is written to it yet.
    pub fn open(path: &Path, disk: Box<dyn Disk>) -> Result<(Self, String), SaveError> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(SaveError::NoSave);
        }
        let file = disk::open_locked(OpenOptions::new().create(true).truncate(false), path)?;
        let mut bytes = import::read_limited(&file).map_err(ReadError::Io)?;
        let decoded = import::decode(&bytes)?;
        if Kind::of(&decoded.text) != Kind::Save {
            return Err(SaveError::NoSave);
        }
        let path = fs::canonicalize(path).map_err(SaveError::Open)?;
        disk::sync_folder_of(&path);
        let has_debris = decoded.length < bytes.len();
        bytes.truncate(decoded.length);
        let lacks_line_end = !decoded.text.is_empty() && !decoded.text.ends_with('\n');
        let style = decoded.style;
        let save =
            Self { path, file, replaced: None, disk, bytes, has_debris, style, lacks_line_end };
        Ok((save, decoded.text))
    }

    /// Adds whole lines and syncs them. If that fails, the file is put back as it was.
    pub fn append(&mut self, lines: &str) -> Result<(), SaveError> {
        self.check_untouched()?;
        let lines = if self.lacks_line_end { format!("\n{lines}") } else { lines.to_owned() };
        let Some(new) = self.style.encode(&lines) else {
            // Windows-1252 can't spell this name, so the whole save moves to UTF-8.
            let text = format!("\u{feff}{}{lines}", text::decode(&self.bytes).text);
            return self.replace(&text, self.style.in_utf8());
        };
        if self.bytes.len() + new.len() > limits::FILE_BYTES {
            return Err(SaveError::Full);
        }
        let written = (self.cut_debris())
            .and_then(|()| self.disk.write(&self.file, self.bytes.len() as u64, &new))
            .and_then(|()| self.disk.sync(&self.file));
        if let Err(error) = written {
            self.has_debris = true;
            // If even this fails, the next entry tries again before it writes.
            let _ = self.cut_debris();
            return Err(SaveError::Write(error));
        }
        self.bytes.extend(new);
        self.lacks_line_end = false;
        Ok(())
    }

    /// Keeps the file in a backup, whose path it returns, and starts it afresh with `text`.
    pub fn restart(&mut self, text: &str) -> Result<PathBuf, SaveError> {
        self.check_untouched()?;
        let (backup, _) =
            self.write_beside("bak", &self.bytes.clone()).map_err(SaveError::Backup)?;
        disk::sync_folder_of(&backup);
        self.replace(text, Style::PLAIN)?;
        Ok(backup)
    }

    fn check_untouched(&self) -> Result<(), SaveError> {
        let saved = self.bytes.len() as u64;
        match disk::length_if_same(&self.path, &self.file) {
            Some(length) if length == saved || self.has_debris && length > saved => Ok(()),
            _ => Err(SaveError::Changed),
        }
    }

    fn cut_debris(&mut self) -> io::Result<()> {
        if self.has_debris {
            self.disk.truncate(&self.file, self.bytes.len() as u64)?;
            self.disk.sync(&self.file)?;
            self.has_debris = false;
        }
        Ok(())
    }

    /// Swaps in a complete new file, so that a crash leaves either the old one or the new.
    fn replace(&mut self, text: &str, style: Style) -> Result<(), SaveError> {
        let bytes = style.encode(text).filter(|bytes| bytes.len() <= limits::FILE_BYTES);
        let bytes = bytes.ok_or(SaveError::Full)?;
        let (draft, file) = self.write_beside("tmp", &bytes).map_err(SaveError::Write)?;
        if let Err(error) = self.disk.rename(&draft, &self.path) {
            let _ = fs::remove_file(draft);
            return Err(SaveError::Write(error));
        }
        disk::sync_folder_of(&self.path);
        self.replaced = Some(std::mem::replace(&mut self.file, file));
        (self.bytes, self.style, self.has_debris, self.lacks_line_end) =
            (bytes, style, false, false);
        Ok(())
    }

    /// Writes a new, locked file such as `game.1.bak`, with the first number that is free.
    fn write_beside(&mut self, ending: &str, bytes: &[u8]) -> io::Result<(PathBuf, File)> {
        let mut names = (1_u64..).map(|n| self.path.with_added_extension(format!("{n}.{ending}")));
        let path =
            names.find(|name| name.symlink_metadata().is_err()).expect("numbers never run out");
        let file = match disk::open_locked(OpenOptions::new().create_new(true), &path) {
            Ok(file) => file,
            Err(SaveError::Open(error)) => return Err(error),
            Err(other) => return Err(io::Error::other(other)),
        };
        // Some file systems have no permissions to copy.
        let _ = self.file.metadata().and_then(|old| file.set_permissions(old.permissions()));
        let written = self.disk.write(&file, 0, bytes).and_then(|()| self.disk.sync(&file));
        if written.is_err() {
            let _ = fs::remove_file(&path);
        }
        written.map(|()| (path, file))
    }
}
