//! The options for reading a file, and what is said about it.

use std::path::{Path, PathBuf};

use crate::cli::{Context, output};
use crate::erc::Constraint;
use crate::formats::{self, DecimalMark, Options, Reading};
use crate::prose::{abridged, count};
use crate::ranking::{Data, Winners};
use crate::typology::SystemTypology;
use crate::{Error, Result};

/// How to read a file of tableaux or ERCs.
#[derive(clap::Args, Debug, Default)]
#[command(next_help_heading = "Reading")]
pub struct FileArgs {
    /// Where a tableau has several winners, take the most frequent
    #[arg(long)]
    pub most_frequent: bool,

    /// Take the winners from a PairDistribution, or a table of inputs and outputs
    #[arg(long, value_name = "FILE")]
    winners: Option<PathBuf>,

    /// Add the rankings of a square table, in which 1 puts the row above the column
    #[arg(long, value_name = "FILE")]
    a_priori: Option<PathBuf>,

    /// The faithfulness constraints [default: those with the prefix F: or a usual name]
    #[arg(long, value_name = "A,B")]
    faithfulness: Option<String>,

    /// The sheet to read, if a workbook has several tables
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,

    /// The decimal mark, if a number such as 1,250 leaves it open
    #[arg(long, value_name = "MARK", value_enum, ignore_case = true)]
    decimal: Option<DecimalMark>,
}

impl FileArgs {
    /// Reads a file, or the grammar of a language such as L75, and says on standard error what was read.
    pub fn read(&self, path: &Path, context: &Context) -> Result<Reading> {
        let (name, options) = (path.to_string_lossy(), self.options(context));
        let grammar = if path.exists() { None } else { context.grammar(&name)? };
        let Some((constraints, ercs)) = grammar else {
            if !path.exists() && SystemTypology::is_name(&name) {
                return Err(Error::input(format!(
                    "`{name}` is a data set, which `cbl learn` and `cbl verify` take; this command needs a file, or a language such as L75"
                )));
            }
            return formats::read(path, &options).map(announce);
        };
        let reading = Reading::of_ercs(&name, constraints, ercs, &options)?;
        output::note(format!("read {name} of the system {}: {}", context.system.system, reading.size()));
        Ok(reading)
    }

    /// The same for a file whose bytes are at hand.
    pub fn parse(&self, path: &Path, bytes: Vec<u8>, context: &Context) -> Result<Reading> {
        formats::parse(&formats::cells::name(path), bytes, &self.options(context)).map(announce)
    }

    /// The same for a command's one file. Freeing a large one takes a tenth of the run, so that is left to the exit.
    pub(super) fn read_for_good(&self, path: &Path, context: &Context) -> Result<&'static Reading> {
        Ok(Box::leak(self.read(path, context)?.into()))
    }

    /// Whether [`read`](Self::read) has something to read under this name.
    pub(super) fn finds(path: &Path, context: &Context) -> Result<bool> {
        Ok(path.exists() || path == Path::new("-") || context.grammar(&path.to_string_lossy())?.is_some())
    }

    /// The same options for a file that states a claim, to which no other file adds anything.
    pub(super) fn alone(&self) -> Self {
        Self { most_frequent: self.most_frequent, decimal: self.decimal, ..Self::default() }
    }

    /// Refuses the options for tableaux, when DATA turns out to be `what`.
    pub fn refuse_for(&self, what: &str) -> Result<()> {
        let given = [
            ("--most-frequent", self.most_frequent),
            ("--winners", self.winners.is_some()),
            ("--a-priori", self.a_priori.is_some()),
            ("--faithfulness", self.faithfulness.is_some()),
        ];
        match given.iter().find(|(_, given)| *given) {
            Some((option, _)) => {
                Err(Error::input(format!("{option} goes with a file of tableaux, and this is {what}")))
            }
            None => Ok(()),
        }
    }

    fn options(&self, context: &Context) -> Options {
        Options {
            sheet: self.sheet.clone(),
            decimal: self.decimal,
            winners: self.winners.clone(),
            a_priori: self.a_priori.clone(),
            faithfulness: self.faithfulness.clone(),
            limits: context.limits,
        }
    }

    /// The winners of a file, with a note on any tableau that is left out or settled by order.
    pub(super) fn winners(&self, reading: &Reading) -> Result<Winners> {
        let named = |error| Error::input(format!("{}: {error}", reading.name));
        let winners = Winners::of(&reading.table, self.most_frequent).map_err(named)?;
        let note = |what: &str, tableaux: &[usize]| {
            let first = abridged(tableaux.iter().map(|&t| reading.table.tableaux[t].input.clone()), ", ");
            if !tableaux.is_empty() {
                output::note(format!("note: {what} {}: {first}", count(tableaux.len(), "input")));
            }
        };
        note("left out for having no winner:", &winners.left_out);
        note("took the first of several equally frequent candidates for", &winners.draws);
        Ok(winners)
    }

    /// What those winners demand of a ranking.
    pub fn data<'a>(&self, reading: &'a Reading) -> Result<Data<'a>> {
        Ok(Data::new(&reading.table, self.winners(reading)?))
    }
}

/// Matches a file's constraints with a list by name, and notes each match that is not letter for letter.
pub(super) fn places(reading: &Reading, list: &mut Vec<Constraint>) -> Result<Vec<usize>> {
    let places =
        reading.table.places_in(list).map_err(|error| Error::input(format!("{}: {error}", reading.name)))?;
    for (own, &place) in
        reading.table.constraints.iter().zip(&places).filter(|(own, p)| own.name != list[**p].name)
    {
        output::note(format!(
            "note: `{}` in {} is taken to be `{}`",
            own.name, reading.name, list[place].name
        ));
    }
    Ok(places)
}

fn announce(reading: Reading) -> Reading {
    output::note(reading.summary());
    reading.notes.iter().for_each(|note| output::note(format!("note: {note}")));
    reading
}
