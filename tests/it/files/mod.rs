//! Users' files, and the commands that read them.

mod commands;
mod converting;
mod properties;
mod random;
mod ranking;
mod reading;
mod samples;
mod weights;
mod workbooks;

use cbl::formats::{Options, Reading, parse};
use cbl::tableau::Table;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/fixtures/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn reading(bytes: impl Into<Vec<u8>>) -> Reading {
    let bytes = bytes.into();
    let shown = String::from_utf8(bytes.clone()).unwrap_or_default();
    parse("test", bytes, &Options::default()).unwrap_or_else(|error| panic!("{error}\n{shown}"))
}

fn table(bytes: impl Into<Vec<u8>>) -> Table {
    reading(bytes).table
}

/// The message with which some bytes are refused.
fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    parse("test", bytes.into(), &Options::default()).map(|reading| reading.table).unwrap_err().to_string()
}

/// A folder of files that lasts as long as a test.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
