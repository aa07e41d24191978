//! Writing files without losing any.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once};

use clap::ArgMatches;
use tempfile::TempPath;

use crate::{Error, Result};

/// The arguments that name a file to write.
const WRITTEN: [&str; 2] = ["output", "certificate"];
/// The arguments that may name a file to read. Every command reads only files that they name.
const READ: [&str; 7] = ["file", "files", "data", "claim", "winners", "a_priori", "system"];

/// Refuses, before any work, to write into a missing folder or over a file that the command also uses.
pub fn check_places(arguments: &ArgMatches) -> Result<()> {
    let paths = |id: &str| arguments.try_get_raw(id).ok().flatten().into_iter().flatten().map(Path::new);
    let read = READ.into_iter().flat_map(paths).filter(|path| path.is_file());
    let mut used: Vec<PathBuf> = read.filter_map(|path| path.canonicalize().ok()).collect();
    // A device such as /dev/null can take any number of results.
    for path in WRITTEN.into_iter().flat_map(paths).filter(|path| path.is_file() || !path.exists()) {
        let folder = folder_of(path).canonicalize().map_err(Error::io(folder_of(path)))?;
        let place = path.canonicalize().unwrap_or_else(|_| folder.join(path.file_name().unwrap_or_default()));
        if used.contains(&place) {
            return Err(Error::input(format!(
                "the result would replace {}, which this command also uses; give it another name",
                path.display()
            )));
        }
        used.push(place);
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file whole or not at all: it gets its name only once `write` has succeeded.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let buffered = |file: &File| {
        let mut writer = io::BufWriter::new(file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    let save = || {
        // Renaming would replace a device, a pipe or a link instead of writing to what it leads to.
        let (existing, target) =
            (path.metadata().ok(), path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return buffered(&std::fs::OpenOptions::new().write(true).open(path)?);
        }

        let file = begin_draft(folder_of(&target))?;
        let written = existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()));
        let written = written.and_then(|()| buffered(&file));
        drop(file);
        let mut draft = draft();
        let draft = draft.take().expect("only an interruption, which ends the run, takes the draft");
        written.and_then(|()| Ok(draft.persist(&target)?))
    };
    save().map_err(Error::io(path))
}

/// The file being written, which is deleted when dropped. Files are saved one at a time.
fn draft() -> MutexGuard<'static, Option<TempPath>> {
    static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);
    DRAFT.lock().expect("nothing panics while it holds the draft")
}

fn begin_draft(folder: &Path) -> io::Result<File> {
    static WATCH: Once = Once::new();
    let interrupted = || {
        let mut draft = draft();
        *draft = None;
        std::process::exit(130)
    };
    // This fails where the signals are already spoken for, as under nohup, and they are then left alone.
    WATCH.call_once(|| drop(ctrlc::try_set_handler(interrupted)));

    let mut draft = draft();
    // Unlike a temporary file, a result gets the usual permissions.
    let made = tempfile::Builder::new().prefix(".cbl-").make_in(folder, |path| File::create_new(path))?;
    let (file, path) = made.into_parts();
    *draft = Some(path);
    Ok(file)
}
