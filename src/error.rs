//! The one error type of the library.

use std::path::{Path, PathBuf};

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a job was not done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input or the request is wrong; the message says how.
    #[error("{0}")]
    Input(String),
    /// The job is larger than a [`Limits`](crate::Limits) field allows.
    #[error("stopped at the limit of {limit} {what}; {option} raises it")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// The count that was passed.
        limit: usize,
        /// The command-line option that sets the limit.
        option: &'static str,
    },
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The checker refused an answer of the fast path: a fault in this program.
    #[error("the checker rejected an answer, which is a fault in cbl: {0}")]
    Disputed(String),
}

impl Error {
    /// A mistake in the input or the request.
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// Attaches a path to an I/O error, for use with `map_err`.
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    /// A name that is none of the `known` ones, with the nearest of them if one is near.
    pub(crate) fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let hint = suggestion(name, known).map(|near| format!("; did you mean `{near}`?"));
        Self::Input(format!("there is no {kind} `{name}`{}", hint.unwrap_or_default()))
    }
}

/// The known name that `name` is most likely a slip for.
fn suggestion(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let name = name.to_lowercase();
    let allowed = name.chars().count().div_ceil(3);
    // A name may also be typed without its end, as `Ident` for `Ident(voice)`.
    let distance = |other: &str| {
        let other = other.to_lowercase();
        let edits = strsim::damerau_levenshtein(&name, &other);
        if allowed > 0 && other.starts_with(&name) { edits.min(allowed) } else { edits }
    };
    known
        .into_iter()
        .map(|other| (distance(other.as_ref()), other))
        .filter(|(edits, _)| *edits <= allowed)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, other)| other.as_ref().to_owned())
}
