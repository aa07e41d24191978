//! The learners that keep a support of winner-loser pairs, with one file for each step of learning.
//!
//! ```
//! use cbl::{learn, ranking::Oracle, system::{DefinedSystem, RichBase}, typology::SystemTypology};
//! let limits = cbl::Limits::default();
//! let stress = DefinedSystem::built_in("stress", &limits)?;
//! let base = RichBase::new(&stress, None, None)?;
//! let typology = SystemTypology::new(&base, limits.languages, &|_| {})?;
//! let data = typology.dataset(typology.dataset_named("dataset15")?, false)?;
//! let learning = learn::learn(&stress, &data, learn::Learner::Commitment, &limits, &mut Oracle::new(9))?;
//! assert_eq!(learning.survivors().count(), 3);
//! # Ok::<(), cbl::Error>(())
//! ```

mod branching;
mod clash;
mod contrast_pairs;
mod features;
mod impasse;
mod memory;
mod merchant;
mod misfit;
mod mrcd;
mod run;
mod stages;
mod study;
mod tree;

pub use study::Study;
pub use tree::{Learning, Outcome, Status};

pub(crate) use clash::Clash;
pub(crate) use study::{Assessment, Summary};
pub(crate) use tree::{End, Node, Pair, Refutation, Row, Stage, Step, Trial};

use crate::ranking::Oracle;
use crate::system::{Dataset, System};
use crate::{Error, Limits, Result};

/// A learner that keeps a support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    /// Akers's Commitment-Based Learner, which here branches wherever it must guess.
    Commitment,
    /// The same learner as the dissertation has it: it adopts its first guess.
    AsPublished,
    /// Tesar's Inconsistency Detection Learner, for data with known inputs.
    InconsistencyDetection,
    /// Merchant's learner: local lexica of contrast pairs, and the join of their ERC sets.
    Join,
    /// Merchant's learner without the join, which ranks only from fully specified words.
    WithoutJoin,
}

/// Learns from a data set. Every verdict that the run rests on goes through `oracle`.
pub fn learn<'a>(
    system: &'a dyn System,
    data: &'a Dataset,
    learner: Learner,
    limits: &Limits,
    oracle: &mut Oracle,
) -> Result<Learning<'a>> {
    if learner == Learner::InconsistencyDetection && data.given.contains(&None) {
        return Err(Error::input(format!(
            "{}: the Inconsistency Detection Learner needs each word's input; add an `input` column, or use the default learner",
            data.name
        )));
    }
    let mut learning = run::Run::new(system, data, learner, limits, oracle).learn()?;
    if misfit::is_refuted(&learning) {
        learning.clashing_words = Some(misfit::clashing_words(&learning, learner, limits, oracle)?);
    }
    Ok(learning)
}
