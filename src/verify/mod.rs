//! Hands recorded claims to the three judges and tallies their verdicts.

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
