//! The command line: arguments, progress and exit codes.

mod audit;
mod check;
mod compare;
mod completions;
mod data;
mod files;
mod judging;
mod learn;
mod learning;
mod output;
mod rivals;
mod saving;
mod system;
mod systems;
mod tableau;
mod typology;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::report::Format;
use crate::{Error, Limits, Result};
use output::Output;
use system::SystemArgs;

/// Fast, checked learning, ranking and typology for Optimality Theory
#[derive(Parser, Debug)]
#[command(name = "cbl", version, max_term_width = 100, after_help = "Example:\n  cbl verify dataset15")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    system: SystemArgs,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    Verify(verify::Args),
    Check(check::Args),
    Learn(learn::Args),
    Audit(audit::Args),
    Typology(typology::Args),
    Rank(files::rank::Args),
    Basis(files::basis::Args),
    Entails(files::entails::Args),
    Join(files::join::Args),
    Weigh(files::weigh::Args),
    Convert(files::convert::Args),
    Tableau(tableau::Args),
    Compare(compare::Args),
    Systems(systems::Args),
    Completions(completions::Args),
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// The most constraints
    #[arg(long, global = true, hide_short_help = true, value_name = "N", default_value_t = Limits::default().constraints.max)]
    max_constraints: usize,
    /// The most candidates, in a file or built for a system
    #[arg(long, global = true, hide_short_help = true, value_name = "N", default_value_t = Limits::default().candidates.max)]
    max_candidates: usize,
    /// The most languages in a typology
    #[arg(long, global = true, hide_short_help = true, value_name = "N", default_value_t = Limits::default().languages.max)]
    max_languages: usize,
    /// The most hypotheses for one data set
    #[arg(long, global = true, hide_short_help = true, value_name = "N", default_value_t = Limits::default().hypotheses.max)]
    max_hypotheses: usize,
    /// The most rows to work through for a basis, a join, a gang or a T-order
    #[arg(long, global = true, hide_short_help = true, value_name = "N", default_value_t = Limits::default().rows.max)]
    max_rows: usize,
}

impl LimitArgs {
    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.constraints.max = self.max_constraints;
        limits.candidates.max = self.max_candidates;
        limits.languages.max = self.max_languages;
        limits.hypotheses.max = self.max_hypotheses;
        limits.rows.max = self.max_rows;
        limits
    }
}

/// The options that all commands share.
pub struct Context {
    pub system: SystemArgs,
    pub output: Output,
    pub limits: Limits,
}

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    No = 1,
    Refused = 2,
    Disputed = 3,
}

impl Status {
    pub fn of(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let context = Context { system: cli.system, output: cli.output, limits: cli.limits.limits() };
    let (name, arguments) = matches.subcommand().expect("clap demands a command");
    let run = || {
        cli.command.lacks().map_or(Ok(()), |lacking| context.output.offers(name, lacking))?;
        saving::check_places(arguments)?;
        cli.command.run(&context)
    };
    let status = run().unwrap_or_else(|error| {
        output::note(format!("error: {error}"));
        if matches!(error, Error::Disputed(_)) { Status::Disputed } else { Status::Refused }
    });
    ExitCode::from(status as u8)
}

impl Command {
    /// The formats that none of its results has. `None` if it writes files of its own kinds.
    fn lacks(&self) -> Option<&'static [Format]> {
        use Format::{Csv, Dot, Svg};
        match self {
            Self::Convert(_) | Self::Systems(_) | Self::Completions(_) => None,
            Self::Check(_) => Some(&[Csv, Dot, Svg]),
            Self::Entails(_) => Some(&[Dot, Svg]),
            Self::Tableau(_) | Self::Weigh(_) | Self::Compare(_) => Some(&[Dot]),
            _ => Some(&[]),
        }
    }

    fn run(&self, context: &Context) -> Result<Status> {
        match self {
            Self::Verify(args) => verify::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Learn(args) => learn::run(args, context),
            Self::Audit(args) => audit::run(args, context),
            Self::Typology(args) => typology::run(args, context),
            Self::Rank(args) => files::rank::run(args, context),
            Self::Basis(args) => files::basis::run(args, context),
            Self::Entails(args) => files::entails::run(args, context),
            Self::Join(args) => files::join::run(args, context),
            Self::Weigh(args) => files::weigh::run(args, context),
            Self::Convert(args) => files::convert::run(args, context),
            Self::Tableau(args) => tableau::run(args, context),
            Self::Compare(args) => compare::run(args, context),
            Self::Systems(args) => systems::run(args, context),
            Self::Completions(args) => completions::run(args, context),
        }
    }
}
