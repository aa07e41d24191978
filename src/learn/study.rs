//! A run held against the typology: which languages its hypotheses are, and what it missed.

use itertools::Itertools;

use super::{Learning, Outcome, Status};
use crate::audit::{Excess, Sounds};
use crate::erc;

/// What the typology says of one hypothesis.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// Its language, unless it was rejected, its hierarchy leaves a conflict open, or there is no typology.
    pub language: Option<usize>,
    /// How it overgenerates on the rich base, if it is complete and does.
    pub excess: Option<Excess>,
    /// The r-measure of its hierarchy. Higher is more restrictive.
    pub r_measure: usize,
}

/// A run and its assessment.
pub struct Study<'a> {
    /// The run.
    pub learning: Learning<'a>,
    /// The typology, if the data can be held against one.
    pub sounds: Option<&'a Sounds<'a>>,
    /// The languages that the data were made from, if they were.
    pub targets: Vec<usize>,
    /// One for each of the run's outcomes.
    pub(crate) assessments: Vec<Assessment>,
}

impl<'a> Study<'a> {
    /// Assesses each outcome of a run.
    pub fn new(learning: Learning<'a>, sounds: Option<&'a Sounds<'a>>, targets: Vec<usize>) -> Self {
        let faithfulness = erc::faithfulness(learning.system.constraints());
        let paradigm = sounds.and_then(|sounds| sounds.paradigm(learning.data));
        let assess = |outcome: &Outcome| {
            let language = sounds
                .filter(|_| outcome.status != Status::Rejected)
                .and_then(|sounds| sounds.typology.language_of(&outcome.hierarchy));
            let excess = || {
                sounds?.excess(language.filter(|_| outcome.status == Status::Complete)?, paradigm.as_ref()?)
            };
            Assessment { language, excess: excess(), r_measure: outcome.hierarchy.r_measure(&faithfulness) }
        };
        Self { assessments: learning.outcomes.iter().map(assess).collect(), learning, sounds, targets }
    }

    /// Each hypothesis with its assessment.
    pub(crate) fn hypotheses(&self) -> impl Iterator<Item = (&Outcome, &Assessment)> + Clone {
        self.learning.outcomes.iter().zip(&self.assessments)
    }

    /// The complete ones.
    pub(crate) fn survivors(&self) -> impl Iterator<Item = (&Outcome, &Assessment)> + Clone {
        self.hypotheses().filter(|(outcome, _)| outcome.status == Status::Complete)
    }

    /// The languages of the complete hypotheses, in order.
    pub fn languages(&self) -> Vec<usize> {
        self.survivors().filter_map(|(_, assessment)| assessment.language).sorted().dedup().collect()
    }

    /// The targets whose rich-base map no complete hypothesis has.
    pub fn inexact(&self) -> Vec<usize> {
        let learned = self.languages();
        self.targets.iter().copied().filter(|target| !learned.contains(target)).collect()
    }

    /// The targets whose outputs, hidden structure included, no complete hypothesis gives the words.
    pub fn unreproduced(&self) -> Vec<usize> {
        let Some(sounds) = self.sounds else { return Vec::new() };
        let reproduces = |outcome: &Outcome, target: usize| match &self.learning.nodes[outcome.node].end {
            super::End::Complete(winners) => {
                winners.iter().zip(&self.learning.data.words).all(|(winner, word)| {
                    word.source.is_some_and(|source| {
                        sounds.typology.typology.outputs(target, source).contains(winner)
                    })
                })
            }
            _ => false,
        };
        self.targets
            .iter()
            .copied()
            .filter(|&target| !self.learning.survivors().any(|outcome| reproduces(outcome, target)))
            .collect()
    }

    /// The languages that could have produced the data with some lexicon, if the data's inputs are
    /// unknown and their words are like those of the rich base.
    pub fn producers(&self) -> Option<Vec<usize>> {
        let sounds = self.sounds.filter(|_| self.learning.data.given.contains(&None))?;
        Some(sounds.producers(&sounds.paradigm(self.learning.data)?))
    }
}

/// The mean and the largest of a count, over some runs.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The largest.
    pub max: usize,
}

/// Several runs in a few figures.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The languages that the data were made from.
    pub targets: usize,
    /// Those whose outputs were not reproduced.
    pub unreproduced: Vec<usize>,
    /// Those whose rich-base map was not among the results of their own data.
    pub inexact: Vec<usize>,
    /// Leaves of the tree.
    pub branches: Spread,
    /// [`Learning::pairs_stored`].
    pub pairs: Spread,
    /// [`Learning::features_set`].
    pub features: Spread,
    /// [`Learning::rcd_applications`].
    pub rcd_applications: Spread,
}

impl Summary {
    /// Sums up some runs.
    pub fn of(studies: &[Study]) -> Self {
        let spread = |count: &dyn Fn(&Learning) -> usize| {
            let counts = studies.iter().map(|study| count(&study.learning)).collect_vec();
            Spread {
                mean: counts.iter().sum::<usize>() as f64 / counts.len().max(1) as f64,
                max: counts.into_iter().max().unwrap_or(0),
            }
        };
        Self {
            targets: studies.iter().map(|study| study.targets.len()).sum(),
            unreproduced: studies.iter().flat_map(Study::unreproduced).sorted().collect(),
            inexact: studies.iter().flat_map(Study::inexact).sorted().collect(),
            branches: spread(&|learning| learning.outcomes.len()),
            pairs: spread(&|learning| learning.pairs_stored()),
            features: spread(&|learning| learning.features_set()),
            rcd_applications: spread(&|learning| learning.rcd_applications()),
        }
    }
}
