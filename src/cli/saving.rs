//! Writing files without losing any.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;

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
    let buffered = |file: &std::fs::File| {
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

        let draft = tempfile::Builder::new()
            .prefix(".cbl-")
            .make_in(folder_of(&target), |draft| std::fs::File::create_new(draft))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        buffered(draft.as_file())?;
        draft.persist(&target).map(drop).map_err(|error| error.error)
    };
    save().map_err(Error::io(path))
}
