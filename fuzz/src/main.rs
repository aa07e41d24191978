//! Feeds libFuzzer's bytes to the reader that `CBL_FUZZ` names. Any panic or hang is a fault.

#![no_main]

use std::sync::LazyLock;

use cbl::certificate::{Certificate, Checker};
use cbl::formats::{self, Options, Target, parse_words};
use cbl::learn::{Learner, learn};
use cbl::ranking::Oracle;
use cbl::system::{DefinedSystem, RichBase, System};
use cbl::{Limits, Result};

const CODAS: &[u8] = include_bytes!("../../fixtures/files/codas.txt");

type Reader = fn(&[u8]) -> Result<()>;

static READER: LazyLock<Reader> = LazyLock::new(|| match std::env::var("CBL_FUZZ").as_deref() {
    Ok("tables") => tables,
    Ok("side-files") => side_files,
    Ok("words") => words,
    Ok("systems") => systems,
    Ok("certificates") => certificates,
    _ => panic!("set CBL_FUZZ to tables, side-files, words, systems or certificates"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _refusal = READER(bytes);
});

/// Small limits keep each run short.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.candidates.max, limits.hypotheses.max) = (2_000, 200);
    limits
}

/// Every layout of tableaux and ERCs, from text, Praat files and workbooks, and the writers behind them.
fn tables(bytes: &[u8]) -> Result<()> {
    let table =
        formats::parse("fuzz", bytes.into(), &Options { limits: limits(), ..Options::default() })?.table;
    for target in [Target::Otsoft, Target::Csv, Target::Praat, Target::Ercs] {
        let _refusal = formats::write(&table, target, true);
    }
    Ok(())
}

/// Claims, pair distributions and a priori rankings.
fn side_files(bytes: &[u8]) -> Result<()> {
    static FILE: LazyLock<tempfile::NamedTempFile> =
        LazyLock::new(|| tempfile::NamedTempFile::new().unwrap());
    let (path, read) =
        (Some(FILE.path().to_owned()), |options| formats::parse("codas", CODAS.into(), &options));
    std::fs::write(FILE.path(), bytes).unwrap();
    let _refusal = read(Options { winners: path.clone(), ..Options::default() });
    let _refusal = read(Options { a_priori: path, ..Options::default() });
    formats::parse_claim(&String::from_utf8_lossy(bytes), &read(Options::default())?.table).map(drop)
}

/// Learning data, and the learner on whatever is read.
fn words(bytes: &[u8]) -> Result<()> {
    for words in parse_words("fuzz", bytes.into(), None)?.iter().flat_map(|words| words.languages.values()) {
        for name in ["stress", "sl", "metrical"] {
            let system = DefinedSystem::built_in(name, &limits())?;
            if let Ok(data) = system.dataset("fuzz", words) {
                learn(
                    &system,
                    &data,
                    Learner::Commitment,
                    &limits(),
                    &mut Oracle::new(system.constraints().len()),
                )?;
            }
        }
    }
    Ok(())
}

fn systems(bytes: &[u8]) -> Result<()> {
    let system = DefinedSystem::parse("fuzz", &String::from_utf8_lossy(bytes), &limits())?;
    let base = RichBase::new(&system, None, None)?;
    base.dataset("fuzz".into(), base.words.iter().map(|_| 0), false).map(drop)
}

fn certificates(bytes: &[u8]) -> Result<()> {
    let _faults = Certificate::from_json(bytes)?.map(|certificate| Checker::faults(&certificate));
    Ok(())
}
