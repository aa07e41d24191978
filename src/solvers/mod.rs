//! The SMT and LP judges. They decide each claim afresh, and share no code with the fast path.

pub mod lp;
#[cfg(feature = "smt")]
pub mod smt;
pub mod weights;

/// What one engine made of one claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It reached the same answer.
    Confirmed,
    /// It reached the opposite answer.
    Disagreed,
    /// It reached no answer that can be relied on.
    Undecided,
    /// It has no encoding for this kind of claim.
    NotApplicable,
}

impl Verdict {
    /// The verdict on a claim that an engine found true, found false or could not decide.
    pub fn of(truth: Option<bool>) -> Self {
        match truth {
            Some(true) => Self::Confirmed,
            Some(false) => Self::Disagreed,
            None => Self::Undecided,
        }
    }
}

/// False if any is false, else undecided if any is.
fn all(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut decided = true;
    for truth in truths {
        match truth {
            Some(false) => return Some(false),
            Some(true) => {}
            None => decided = false,
        }
    }
    decided.then_some(true)
}
