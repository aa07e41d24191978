//! The rivals by name, what each needs of the data, and their settings.

use super::{Arena, Corpus};
use crate::tableau::Strategy;
use crate::{Error, Result};

/// A learner that keeps no support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    /// Boersma's Gradual Learning Algorithm, for forms with no hidden structure.
    Gla,
    /// Robust Interpretive Parsing with online Constraint Demotion.
    RipCd,
    /// Robust Interpretive Parsing with the GLA.
    RipGla,
    /// Jarosz's Naive Pairwise Ranking Learner.
    Nprl,
    /// Random search.
    Random,
    /// Apoussidou's GLA with lexical constraints.
    LexicalGla,
    /// Jarosz's Maximum Likelihood Learning of Lexicons and Grammars.
    Mlg,
}

/// Where the GLA's ranking values and RIP/CD's hierarchy start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Initial {
    /// All constraints level
    #[default]
    Equal,
    /// Faithfulness below the rest
    FaithfulnessLow,
    /// Faithfulness above the rest
    FaithfulnessHigh,
    /// The ranking values of the Praat file
    File,
}

/// The settings of the rivals and the judge. Each learner reads those that concern it.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The most forms that a run may process, if not [`Rival::budget`].
    pub forms: Option<u64>,
    /// Whether a run goes on after its grammar first generates the data.
    pub to_the_end: bool,
    /// The standard deviation of the GLA's evaluation noise.
    pub noise: f64,
    /// The GLA's plasticities, each for an equal part of the forms; if none, [`Rival::plasticities`].
    pub plasticities: Vec<f64>,
    /// The starting point.
    pub initial: Initial,
    /// The NPRL's learning rate.
    pub rate: f64,
    /// The most rounds of MLG's phonotactic stage.
    pub phonotactic_rounds: u64,
    /// The share of tokens that a grammar may misplace, where the data vary.
    pub tolerance: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            forms: None,
            to_the_end: false,
            noise: 2.0,
            plasticities: Vec::new(),
            initial: Initial::Equal,
            rate: 0.9,
            phonotactic_rounds: 1000,
            tolerance: 0.05,
        }
    }
}

impl Initial {
    /// Where a lexical constraint starts, and any other that nothing sets apart.
    pub(super) const LEVEL: f64 = 100.0;

    /// A constraint's first ranking value. A bias is five standard deviations of the usual noise.
    pub(super) fn value(self, arena: &Arena, c: usize) -> f64 {
        match (self, arena.values, arena.system.constraints()[c].faithfulness) {
            (Self::File, Some(file), _) => file.values[c].ranking,
            (Self::FaithfulnessLow, _, true) => Self::LEVEL - 10.0,
            (Self::FaithfulnessHigh, _, true) => Self::LEVEL + 10.0,
            _ => Self::LEVEL,
        }
    }
}

impl Rival {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gla => "gla",
            Self::RipCd => "rip-cd",
            Self::RipGla => "rip-gla",
            Self::Nprl => "nprl",
            Self::Random => "random",
            Self::LexicalGla => "lexical-gla",
            Self::Mlg => "mlg",
        }
    }

    /// The most forms that it processes, unless the settings say otherwise.
    pub fn budget(self, settings: &Settings) -> u64 {
        settings.forms.unwrap_or(match self {
            Self::Gla => 400_000,
            Self::RipCd => 10_000,
            _ => 1_000_000,
        })
    }

    /// Its plasticities, unless the settings give others. The plain GLA has Praat's standard ones.
    pub fn plasticities(self, settings: &Settings) -> &[f64] {
        match self {
            _ if !settings.plasticities.is_empty() => &settings.plasticities,
            Self::Gla => &[1.0, 0.1, 0.01, 0.001],
            _ => &[0.1],
        }
    }

    /// Whether it keeps ranking values.
    pub(crate) fn is_gradual(self) -> bool {
        matches!(self, Self::Gla | Self::RipGla | Self::LexicalGla)
    }

    /// Whether it can do without the words' inputs.
    pub fn learns_lexicon(self) -> bool {
        matches!(self, Self::Random | Self::LexicalGla | Self::Mlg)
    }

    /// Refuses data or settings that it cannot work with.
    pub(super) fn admit(self, corpus: &Corpus, settings: &Settings) -> Result<()> {
        let (arena, from_file) = (corpus.arena, settings.initial == Initial::File);
        let why = match self {
            _ if !self.learns_lexicon() && !corpus.inputs_known() => {
                "needs each word's input; add an `input` column, or use lexical-gla, mlg or random"
            }
            Self::Gla if corpus.is_ambiguous() => {
                "needs each form's full structure, and some have several parses; use rip-gla"
            }
            Self::RipCd if !arena.counts => {
                "adds up marks within a stratum, and some violations are not whole counts; use rip-gla"
            }
            _ if !self.is_gradual() && !arena.a_priori.is_empty() => {
                "cannot keep a priori rankings; gla and rip-gla can"
            }
            _ if from_file && arena.values.is_none_or(|file| file.strategy != Strategy::OptimalityTheory) => {
                "finds no ranking values for --initial file; it needs a Praat grammar of Optimality Theory"
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("{}: the learner `{}` {why}", corpus.data.name, self.name())))
    }
}
