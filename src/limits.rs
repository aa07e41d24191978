//! How large a job may grow before it is refused.

use crate::{Error, Result};

/// A ceiling on one kind of thing.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count allowed.
    pub max: usize,
    what: &'static str,
    option: &'static str,
}

impl Limit {
    /// Refuses a count above the ceiling.
    pub(crate) fn admit(self, count: usize) -> Result<()> {
        if count <= self.max { Ok(()) } else { Err(self.refusal()) }
    }

    pub(crate) fn refusal(self) -> Error {
        Error::Limit { what: self.what, limit: self.max, option: self.option }
    }

    /// This limit, lowered to `max` if it is higher.
    pub(crate) fn at_most(self, max: usize) -> Self {
        Self { max: self.max.min(max), ..self }
    }
}

/// The ceilings of a run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Constraints in a file or system.
    pub constraints: Limit,
    /// Candidates in a file, or built for a system.
    pub candidates: Limit,
    /// Languages in a typology.
    pub languages: Limit,
    /// Hypotheses made for one data set.
    pub hypotheses: Limit,
    /// Rows worked through for a basis, a join, a closure, a gang or a T-order.
    pub rows: Limit,
}

impl Default for Limits {
    fn default() -> Self {
        let limit = |max, what, option| Limit { max, what, option };
        Self {
            constraints: limit(1024, "constraints", "--max-constraints"),
            candidates: limit(5_000_000, "candidates", "--max-candidates"),
            languages: limit(1_000_000, "languages", "--max-languages"),
            hypotheses: limit(100_000, "hypotheses", "--max-hypotheses"),
            rows: limit(1_000_000, "rows", "--max-rows"),
        }
    }
}
