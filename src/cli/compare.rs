//! `cbl compare`.

use itertools::Itertools;

use super::data::{Needs, Source, SourceArgs};
use super::files::FileArgs;
use super::learning::LearnerName;
use super::rivals::{RivalArgs, with_corpora};
use super::{Context, Status, output};
use crate::report::rivals::Compared;
use crate::rivals::{Comparison, Entrant};
use crate::{Error, Result};

/// Run several learners on the same data, under one judge
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  cbl compare --all
  cbl compare --all --learner cbl,mlg --seeds 10 -o stress.html
  cbl compare languages.tsv --system metrical --learner idl,rip-cd,random")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// The learners [default: those made for such data]
    #[arg(
        long,
        alias = "learners",
        value_enum,
        ignore_case = true,
        value_name = "NAMES",
        value_delimiter = ','
    )]
    learner: Vec<LearnerName>,

    /// Run each learner with this many seeds, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,

    /// Give the learners the inputs of the system's own data sets, as is done if one of them needs it
    #[arg(long)]
    inputs_known: bool,

    /// Have `cbl` adopt the first guess at an impasse, as the dissertation does
    #[arg(long)]
    as_published: bool,

    #[command(flatten)]
    rivals: RivalArgs,

    #[command(flatten)]
    reading: FileArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    context.output.format()?;
    let chosen =
        LearnerName::entrants(&args.learner.iter().copied().unique().collect_vec(), args.as_published)?;
    let (source, mut needs) = (args.source.source(&args.reading)?, Needs::of(&chosen));
    if args.inputs_known && !matches!(source, Source::Named(_)) {
        return Err(Error::input(
            "--inputs-known is for the system's own data sets; a file gives inputs in its `input` column",
        ));
    }
    needs.inputs |= args.inputs_known;
    source.load(needs, &args.reading, context, |mut data| {
        let (sounds, caveat) = (data.sounds, data.caveat.take());
        with_corpora(data, context, |corpora| {
            let entrants = if chosen.is_empty() { Entrant::suited(corpora) } else { chosen };
            let (settings, first) = (args.rivals.settings(&entrants)?, args.rivals.seed().unwrap_or(1));
            let bar = output::progress("runs", Some(entrants.len() * corpora.len() * args.seeds as usize));
            let seeds = first..=first + args.seeds - 1;
            let comparison = Comparison::new(entrants, corpora, sounds, seeds, settings, &|| bar.inc(1))?;
            drop(bar);
            let caveat = caveat.filter(|_| !comparison.inputs_known);
            context.output.emit(&Compared {
                scores: comparison.scores(),
                comparison: &comparison,
                caveat,
            })?;
            Ok(Status::Yes)
        })
    })
}
