//! Hands recorded claims to the three judges and tallies their verdicts.
//!
//! What `cbl verify dataset15` does:
//!
//! ```
//! use cbl::learn::{Learner, Study, learn};
//! use cbl::system::{DefinedSystem, RichBase};
//! use cbl::{typology::SystemTypology, verify::{Certifier, Verification}};
//! let limits = cbl::Limits::default();
//! let stress = DefinedSystem::built_in("stress", &limits)?;
//! let base = RichBase::new(&stress, None, None)?;
//! let data = SystemTypology::new(&base, limits.languages, &|_| {})?.dataset(14, false)?;
//! let mut certifier = Certifier::new(&stress, &limits);
//! let learning = learn(&stress, &data, Learner::Commitment, &limits, &mut certifier.oracle)?;
//! let agreed = certifier.add(&Study::new(learning, None, Vec::new()))?.agreement;
//! assert_eq!(agreed.map(|rows| rows.len()), Some(4));
//! assert!(Verification::of(certifier.finish(), &|_| {}).confirmed(false));
//! # Ok::<(), cbl::Error>(())
//! ```

mod audit;
pub(crate) mod file;
mod judges;
mod learning;
mod scripts;
mod typology;

pub use crate::solvers::Verdict;
pub use audit::{AuditCheck, check_audit};
pub use judges::{ClaimKind, Engine, Tally, Verification, judge_by_smt};
pub use learning::{Certifier, Findings, Target};
pub use scripts::smtlib_scripts;
pub use typology::{SmtCheck, TypologyCheck, check_typology};
