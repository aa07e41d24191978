//! The rivals of the Commitment-Based Learner, and a comparison of all learners under one judge.
//!
//! ```
//! use cbl::rivals::{Arena, Corpus, Rival, Settings};
//! use cbl::{system::{DefinedSystem, RichBase}, typology::SystemTypology};
//! let limits = cbl::Limits::default();
//! let stress = DefinedSystem::built_in("stress", &limits)?;
//! let base = RichBase::new(&stress, None, None)?;
//! let data = SystemTypology::new(&base, limits.languages, &|_| {})?.dataset(0, false)?;
//! let arena = Arena::new(&stress, &limits);
//! let trained = Rival::Mlg.train(&Corpus::new(&arena, &data, None)?, &Settings::default(), 1)?;
//! assert!(trained.verdict.success);
//! # Ok::<(), cbl::Error>(())
//! ```

mod arena;
mod compare;
mod corpus;
mod field;
mod gla;
mod judge;
mod lexical_gla;
mod mlg;
mod nprl;
mod random_search;
mod rip_cd;
mod settings;
mod shares;
mod statistics;
mod stochastic;
mod training;

pub use arena::Arena;
pub use corpus::{Corpus, frequencies};
pub use judge::{Grammar, Verdict};
pub use settings::{Initial, Rival, Settings};
pub use shares::{Share, Shares};
pub use training::{Effort, Trained};

pub(crate) use compare::{Comparison, Entrant, Run};
pub(crate) use statistics::{Quartiles, Score};

type Rng = rand_pcg::Pcg64Mcg;
