//! Claims about ERC sets, each with its evidence.

use serde::{Deserialize, Serialize};

/// A statement and where the run first relied on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The place in the run, for people.
    pub place: String,
    /// What is claimed.
    #[serde(flatten)]
    pub statement: Statement,
}

/// What a claim says. Rows are positions in the certificate's ERC list; a ranking lists every
/// constraint, highest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Statement {
    /// Some ranking satisfies all the rows.
    Consistent {
        /// The set.
        rows: Vec<usize>,
        /// A ranking that satisfies it.
        ranking: Vec<usize>,
    },
    /// No ranking satisfies all the rows.
    Inconsistent {
        /// The set.
        rows: Vec<usize>,
        /// Rows of the set that fuse to an L and no W.
        conflict: Vec<usize>,
    },
    /// Every ranking that satisfies the rows satisfies each of `ercs`.
    Entails {
        /// The premises.
        rows: Vec<usize>,
        /// What follows from them.
        ercs: Vec<usize>,
        /// For each of `ercs`, premises whose fusion entails it.
        fusions: Vec<Vec<usize>>,
    },
    /// Some ranking satisfies the rows and not `erc`.
    NotEntails {
        /// The premises.
        rows: Vec<usize>,
        /// What does not follow.
        erc: usize,
        /// Such a ranking.
        ranking: Vec<usize>,
    },
    /// Each of the sets entails each row of the join.
    JoinSound {
        /// The sets that were joined.
        sets: Vec<Vec<usize>>,
        /// The join.
        rows: Vec<usize>,
        /// For each set and each row of the join, rows of the set whose fusion entails it.
        fusions: Vec<Vec<Vec<usize>>>,
    },
    /// The join entails every ERC that all the sets entail.
    JoinComplete {
        /// The sets that were joined.
        sets: Vec<Vec<usize>>,
        /// The join.
        rows: Vec<usize>,
        /// Why nothing is missing.
        evidence: Completeness,
    },
}

/// Evidence that a join misses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Completeness {
    /// The join entails one of the sets outright.
    EntailsSet {
        /// Which set.
        set: usize,
        /// For each row of that set, rows of the join whose fusion entails it.
        fusions: Vec<Vec<usize>>,
    },
    /// For each constraint c, a case analysis of the ERCs "something in w outranks c" by what w holds.
    Cases {
        /// One decision tree per constraint, in preorder.
        trees: Vec<Vec<Case>>,
    },
}

/// A node of a case analysis. The path to it has put some constraints in w and kept some out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Case {
    /// First the subtree with this constraint in w, then the one with it kept out.
    Split {
        /// The constraint.
        constraint: usize,
    },
    /// The join entails that something already in w outranks c.
    Entailed {
        /// Rows of the join whose fusion says so.
        fusion: Vec<usize>,
    },
    /// One set entails no such ERC, as it allows a ranking with only kept-out constraints above c.
    Refuted {
        /// Which set.
        set: usize,
        /// The ranking.
        ranking: Vec<usize>,
    },
}

impl Statement {
    /// The kind, as the file spells it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Consistent { .. } => "consistent",
            Self::Inconsistent { .. } => "inconsistent",
            Self::Entails { .. } => "entails",
            Self::NotEntails { .. } => "not_entails",
            Self::JoinSound { .. } => "join_sound",
            Self::JoinComplete { .. } => "join_complete",
        }
    }

    /// The set that the claim is about: the premises of an entailment, or the join itself.
    pub fn rows(&self) -> &[usize] {
        let (Self::Consistent { rows, .. }
        | Self::Inconsistent { rows, .. }
        | Self::Entails { rows, .. }
        | Self::NotEntails { rows, .. }
        | Self::JoinSound { rows, .. }
        | Self::JoinComplete { rows, .. }) = self;
        rows
    }

    /// Every ERC that the claim speaks of, leaving its evidence aside.
    pub(crate) fn mentions(&self) -> Vec<usize> {
        let others = match self {
            Self::Consistent { .. } | Self::Inconsistent { .. } => Vec::new(),
            Self::Entails { ercs, .. } => ercs.clone(),
            Self::NotEntails { erc, .. } => vec![*erc],
            Self::JoinSound { sets, .. } | Self::JoinComplete { sets, .. } => sets.concat(),
        };
        [self.rows(), &others].concat()
    }
}
