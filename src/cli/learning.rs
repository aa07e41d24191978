//! The learner of `cbl learn` and `cbl verify`, and the job of one that keeps a support.

use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;

use super::data::{Needs, Source, SourceArgs};
use super::files::FileArgs;
use super::{Context, output};
use crate::audit::Sounds;
use crate::learn::{Learner, Study, learn};
use crate::ranking::Oracle;
use crate::rivals::{Entrant, Rival};
use crate::system::{Dataset, System};
use crate::{Error, Limits, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum LearnerName {
    /// Akers's Commitment-Based Learner
    Cbl,
    /// Tesar's Inconsistency Detection Learner, for data with known inputs
    Idl,
    /// Merchant's learner, with the join of local lexica
    Join,
    /// Merchant's learner without the join
    NoJoin,
    /// Boersma's Gradual Learning Algorithm, for tableaux with frequencies
    Gla,
    /// Robust Interpretive Parsing with Constraint Demotion, for known inputs
    RipCd,
    /// Robust Interpretive Parsing with the GLA, for known inputs
    RipGla,
    /// Jarosz's Naive Pairwise Ranking Learner, for known inputs
    Nprl,
    /// Random search over rankings, and over lexica if inputs are unknown
    Random,
    /// Apoussidou's GLA with lexical constraints
    LexicalGla,
    /// Jarosz's Maximum Likelihood Learning of Lexicons and Grammars
    Mlg,
}

impl LearnerName {
    /// The learners with these names, `cbl` as published if that is asked for.
    pub fn entrants(names: &[Self], as_published: bool) -> Result<Vec<Entrant>> {
        if as_published && !names.contains(&Self::Cbl) {
            return Err(Error::input("--as-published is a mode of the learner `cbl`"));
        }
        let entrant = |name: &Self| match name {
            Self::Cbl if as_published => Entrant::Support(Learner::AsPublished),
            Self::Cbl => Entrant::Support(Learner::Commitment),
            Self::Idl => Entrant::Support(Learner::InconsistencyDetection),
            Self::Join => Entrant::Support(Learner::Join),
            Self::NoJoin => Entrant::Support(Learner::WithoutJoin),
            Self::Gla => Entrant::Rival(Rival::Gla),
            Self::RipCd => Entrant::Rival(Rival::RipCd),
            Self::RipGla => Entrant::Rival(Rival::RipGla),
            Self::Nprl => Entrant::Rival(Rival::Nprl),
            Self::Random => Entrant::Rival(Rival::Random),
            Self::LexicalGla => Entrant::Rival(Rival::LexicalGla),
            Self::Mlg => Entrant::Rival(Rival::Mlg),
        };
        Ok(names.iter().map(entrant).collect())
    }
}

#[derive(clap::Args, Debug)]
pub struct DataArgs {
    #[command(flatten)]
    source: SourceArgs,

    /// The learner [default: cbl]
    #[arg(long, value_enum, ignore_case = true, value_name = "NAME")]
    learner: Option<LearnerName>,

    /// Adopt the first guess at an impasse, as the dissertation does, instead of branching
    #[arg(long)]
    as_published: bool,

    /// Hear the words in a random order, the same for the same seed
    #[arg(long, value_name = "SEED")]
    pub shuffle: Option<u64>,

    #[command(flatten)]
    pub reading: FileArgs,
}

/// Data sets that are ready to be learned.
pub struct Job<'a> {
    pub system: &'a dyn System,
    /// Each with the languages that it was made from.
    datasets: Vec<(Dataset, Vec<usize>)>,
    sounds: Option<&'a Sounds<'a>>,
    learner: Learner,
    limits: &'a Limits,
    pub caveat: Option<String>,
}

impl Job<'_> {
    fn study(&self, dataset: usize, oracle: &mut Oracle) -> Result<Study<'_>> {
        let (data, targets) = &self.datasets[dataset];
        Ok(Study::new(
            learn(self.system, data, self.learner, self.limits, oracle)?,
            self.sounds,
            targets.clone(),
        ))
    }

    /// Learns every data set: on all cores, or in turn if one oracle must record them all.
    pub fn studies(&self, recording: Option<&mut Oracle>) -> Result<Vec<Study<'_>>> {
        let (bar, all) = (output::progress("learning", Some(self.datasets.len())), 0..self.datasets.len());
        let study = |i, oracle: &mut Oracle| self.study(i, oracle).inspect(|_| bar.inc(1));
        match recording {
            Some(oracle) => all.map(|i| study(i, oracle)).collect(),
            None => all
                .into_par_iter()
                .map(|i| study(i, &mut Oracle::new(self.system.constraints().len())))
                .collect(),
        }
    }
}

impl DataArgs {
    pub fn source(&self) -> Result<Source> {
        self.source.source(&self.reading)
    }

    /// Whether some option is about a learner.
    pub fn asks_for_learner(&self) -> bool {
        self.learner.is_some() || self.as_published || self.shuffle.is_some()
    }

    pub fn entrant(&self) -> Result<Entrant> {
        Ok(LearnerName::entrants(&[self.learner.unwrap_or(LearnerName::Cbl)], self.as_published)?[0])
    }

    /// Loads the system and the data for a learner that keeps a support, and hands them to `then`.
    pub fn with_job<T>(
        &self,
        source: Source,
        context: &Context,
        then: impl FnOnce(&Job) -> Result<T>,
    ) -> Result<T> {
        let entrant = self.entrant()?;
        let Entrant::Support(learner) = entrant else {
            return Err(Error::input(format!(
                "the learner `{}` keeps no support and makes no claims of consistency, so there is nothing to verify; `cbl learn` and `cbl compare` test its grammar by generating the data",
                entrant.name()
            )));
        };
        source.load(Needs::of(&[entrant]), &self.reading, context, |data| {
            let mut datasets = data.datasets;
            if datasets.len() != 1 && context.output.format()?.is_picture() {
                return Err(Error::input(
                    "a picture shows the tree of one data set; name one, or use --format html",
                ));
            }
            if let Some(seed) = self.shuffle {
                datasets
                    .iter_mut()
                    .for_each(|(data, _)| data.words.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(seed)));
            }
            let (system, sounds, caveat) = (data.system, data.sounds, data.caveat);
            then(&Job { system, datasets, sounds, learner, limits: &context.limits, caveat })
        })
    }
}
