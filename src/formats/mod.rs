//! Reading and writing users' files.
//!
//! [`read`] tells the layouts of `docs/formats.md` apart by their content, and makes a [`Table`] of any of them.
//!
//! ```
//! use cbl::formats::{Options, parse};
//! let csv = "input,output,opt,NoCoda,Max\npat,pa,1,,*\n,pat,,*!,\n";
//! let table = parse("coda.csv", csv.into(), &Options::default())?.table;
//! assert_eq!(table.tableaux[0].violations.erc(0, 1).marks(2), "WL");
//! # Ok::<(), cbl::Error>(())
//! ```

mod a_priori;
mod builder;
pub(crate) mod cells;
mod claim;
mod conventions;
mod delimited;
mod distribution;
mod ercs;
mod heads;
mod layout;
mod number;
mod praat;
mod tableaux;
mod tokens;
mod words;
mod workbook;
mod write;

use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use claim::parse_claim;
pub use distribution::read_distribution;
pub use number::DecimalMark;
pub use words::{Words, parse_words};
pub use write::{Target, Written, write};

pub(crate) use claim::parse_hierarchy;
pub(crate) use heads::listed as listed_constraints;

use crate::erc::{Constraint, Erc};
use crate::prose::count;
use crate::tableau::{LabelledErc, Table};
use crate::{Error, Limits, Result};
use cells::{Content, Sheet};
use layout::Plan;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The sheet to read, if a workbook has several tables.
    pub sheet: Option<String>,
    /// How to read a number such as `1,250`.
    pub decimal: Option<DecimalMark>,
    /// A pair distribution that gives the winners.
    pub winners: Option<PathBuf>,
    /// A table of a priori rankings.
    pub a_priori: Option<PathBuf>,
    /// The faithfulness constraints, separated by commas. All others are then markedness.
    pub faithfulness: Option<String>,
    /// How large the file may be.
    pub limits: Limits,
}

/// The layouts that hold tableaux or ERCs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Unnamed columns for input, candidate and frequency, as in OTSoft, OT-Help and SPOT.
    OtSoft,
    /// One header row that names every column, as in OTWorkplace.
    OneHeader,
    /// A header for each tableau.
    Blocks,
    /// Rows of W, L and e.
    Ercs,
    /// A Praat or Hidden Structure Suite grammar.
    Praat,
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// What to call the file.
    pub name: String,
    /// Its layout.
    pub layout: Layout,
    /// Its content.
    pub table: Table,
    /// Whatever was passed over or assumed, for the user to see.
    pub notes: Vec<String>,
}

impl Reading {
    /// ERCs that come from no file, such as a language's grammar, as if they had been read from one.
    pub(crate) fn of_ercs(
        name: &str,
        constraints: Vec<Constraint>,
        ercs: Vec<Erc>,
        options: &Options,
    ) -> Result<Self> {
        let labelled = |(erc, row)| LabelledErc { labels: vec![format!("{name} row {row}")], erc };
        let ercs = ercs.into_iter().zip(1..).map(labelled).collect();
        let table = Table { label_heads: vec!["ERC".into()], ercs, ..Table::new(constraints) };
        completed(Self { name: name.into(), layout: Layout::Ercs, table, notes: Vec::new() }, options)
    }

    /// One line that says what was read.
    pub fn summary(&self) -> String {
        format!("read {}: {}", self.name, self.size())
    }

    pub(crate) fn size(&self) -> String {
        let table = &self.table;
        let mut parts = match table.is_erc_table() {
            true => vec![count(table.ercs.len(), "ERC")],
            false => vec![count(table.tableaux.len(), "input"), count(table.candidates(), "candidate")],
        };
        parts.push(count(table.width(), "constraint"));
        parts.extend((!table.a_priori.is_empty()).then(|| count(table.a_priori.len(), "a priori ranking")));
        parts.join(", ")
    }
}

/// Reads a file of tableaux or ERCs in any layout. The path `-` is standard input.
pub fn read(path: &Path, options: &Options) -> Result<Reading> {
    let (name, bytes) = cells::load(path)?;
    parse(&name, bytes, options)
}

/// Reads the bytes of such a file. Messages call it `name`.
pub fn parse(name: &str, bytes: Vec<u8>, options: &Options) -> Result<Reading> {
    let reading = match Content::of(name, bytes)? {
        Content::Text(text) if tokens::is_praat(&text) => praat::read(name, &text, options)?,
        content => {
            let (sheet, plan) = choose_sheet(name, content.sheets(name), options)?;
            plan.read(&sheet, options)?
        }
    };
    completed(reading, options)
}

/// A reading with what the options add to it.
fn completed(mut reading: Reading, options: &Options) -> Result<Reading> {
    let Reading { name, table, .. } = &mut reading;
    if let Some(path) = &options.winners {
        let observations = read_distribution(path, options)?;
        let mismatch = |error| Error::input(format!("{} does not fit {name}: {error}", path.display()));
        table.observe(&observations).map_err(mismatch)?;
    }
    if let Some(path) = &options.a_priori {
        let rankings = a_priori::read(path, table)?;
        table.a_priori = table.a_priori.iter().copied().chain(rankings).unique().collect();
    }
    if let Some(list) = &options.faithfulness {
        let faithfulness = heads::listed(table, list)?;
        for (c, constraint) in table.constraints.iter_mut().enumerate() {
            constraint.faithfulness = faithfulness.contains(c);
        }
    }
    Ok(reading)
}

/// The sheet that was asked for, or OTWorkplace's `*.vt`, or the only one with a table.
fn choose_sheet(file: &str, mut sheets: Vec<Sheet>, options: &Options) -> Result<(Sheet, Plan)> {
    let title = |sheet: &Sheet| sheet.title.clone().unwrap_or_default();
    let is_vt = |sheet: &Sheet| title(sheet).to_lowercase().ends_with(".vt");
    if let Some(wanted) = options.sheet.as_ref().filter(|_| sheets.iter().any(|sheet| sheet.title.is_some()))
    {
        let unknown = Error::unknown(&format!("sheet of {file} called"), wanted, sheets.iter().map(title));
        sheets.retain(|sheet| title(sheet).to_lowercase() == wanted.to_lowercase());
        sheets.first().ok_or(unknown)?;
    } else if sheets.iter().any(is_vt) {
        sheets.retain(is_vt);
    }
    let (mut tables, mut faults): (Vec<_>, Vec<_>) = sheets
        .into_iter()
        .map(|sheet| match Plan::of(&sheet) {
            Ok(plan) => Ok((sheet, plan)),
            Err(fault) => Err((sheet.rows().count(), fault)),
        })
        .partition_result();
    if tables.len() > 1 && !tables.iter().all(|(sheet, plan)| plan.is_slight(sheet)) {
        tables.retain(|(sheet, plan)| !plan.is_slight(sheet));
    }
    if tables.len() > 1 {
        let titles = tables.iter().map(|(sheet, _)| format!("`{}`", title(sheet))).join(", ");
        return Err(Error::input(format!("{file} has tables on the sheets {titles}; pick one with --sheet")));
    }
    // The fullest sheet is the likeliest to be the one that was meant.
    faults.sort_by_key(|(rows, _)| *rows);
    tables.pop().ok_or_else(|| faults.pop().map_or_else(|| Error::input(format!("{file} is empty")), |f| f.1))
}
