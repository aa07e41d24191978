//! What a table demands of a ranking, and the evidence for what follows from that.

use std::cmp::Reverse;

use indexmap::IndexSet;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::basis::reduction;
use super::winners::{Pair, Source, Winners, rivals};
use super::{Entailment, checked_conflict, entailment, is_consistent, minimal_proof};
use crate::certificate::{Winner, evidence};
use crate::erc::{ConstraintSet, Erc};
use crate::tableau::Table;
use crate::{Error, Limit, Result};

/// All that a table demands of a ranking.
#[derive(Clone, Debug)]
pub struct Data<'a> {
    /// The table.
    pub table: &'a Table,
    /// Its winners.
    pub winners: Winners,
    /// The distinct ERCs with an L, in the order of the file, and then the a priori rankings.
    pub ercs: Vec<Erc>,
    /// The first place that each comes from.
    pub sources: Vec<Source>,
    /// For the rivals that lose under every ranking, the distinct sets of constraints that make them lose.
    pub(super) bounding: FxHashSet<ConstraintSet>,
}

/// A minimal set of rows that proves an ERC, or else a total ranking that satisfies the data and not the ERC.
pub type Support = std::result::Result<Vec<Source>, Vec<usize>>;

/// Why no ranking exists.
#[derive(Clone, Debug)]
pub struct Clash {
    /// A minimal conflict, confirmed by the checker.
    pub conflict: Vec<Source>,
    /// For each winner that no ranking picks even in its own tableau, the rivals that bound it:
    /// one alone, or several together.
    pub bounded: Vec<Vec<Pair>>,
}

impl<'a> Data<'a> {
    /// The ERCs of a table's winners, or its own rows, with its a priori rankings.
    pub fn new(table: &'a Table, winners: Winners) -> Self {
        let (mut distinct, mut bounding) = (IndexSet::<Erc, FxBuildHasher>::default(), FxHashSet::default());
        let mut sources = Vec::new();
        let all = winners.pairs(table).map(Source::Pair).chain((0..table.ercs.len()).map(Source::Row));
        all.for_each(|source| {
            let erc = source.erc(table);
            if erc.is_trivial() {
                bounding.insert(erc.w().clone());
            } else if distinct.insert(erc) {
                sources.push(source);
            }
        });
        bounding.remove(&ConstraintSet::new());
        let a_priori = (0..table.a_priori.len()).map(Source::APriori);
        sources.extend(a_priori.clone());
        let mut ercs = Vec::from_iter(distinct);
        ercs.extend(a_priori.map(|source| source.erc(table)));
        Self { table, winners, ercs, sources, bounding }
    }

    /// The number of constraints.
    pub fn width(&self) -> usize {
        self.table.width()
    }

    /// The ERCs of the winners or rows, and those of the a priori rankings.
    pub(crate) fn split_a_priori(&self) -> (&[Erc], &[Erc]) {
        self.ercs.split_at(self.ercs.len() - self.table.a_priori.len())
    }

    /// Why the data, which must be inconsistent, have no ranking.
    pub fn clash(&self) -> Result<Clash> {
        let conflict = checked_conflict(self.width(), &self.ercs)?.into_iter().map(|row| self.sources[row]);
        let bounded =
            self.winners.chosen.par_iter().filter_map(|&winner| self.bounding_rivals(winner).transpose());
        Ok(Clash { conflict: conflict.collect(), bounded: bounded.collect::<Result<_>>()? })
    }

    fn bounding_rivals(&self, winner: Winner) -> Result<Option<Vec<Pair>>> {
        let pairs = rivals(self.table, winner).collect_vec();
        let ercs = pairs.iter().map(|&pair| Source::Pair(pair).erc(self.table)).collect_vec();
        if let Some(alone) = ercs.iter().position(|erc| evidence::is_conflict([erc])) {
            return Ok(Some(vec![pairs[alone]]));
        }
        if is_consistent(self.width(), &ercs) {
            return Ok(None);
        }
        Ok(Some(checked_conflict(self.width(), &ercs)?.into_iter().map(|row| pairs[row]).collect()))
    }

    /// The skeletal or the most informative basis, or `None` if the data are inconsistent.
    ///
    /// The work grows with the square of the basis, so `limit` is held against that.
    pub fn basis(&self, most_informative: bool, limit: Limit) -> Result<Option<Vec<Erc>>> {
        reduction(self.width(), &self.ercs, most_informative, |rows| limit.admit(rows * rows / 8))
    }

    /// The [`support`](Self::support) of each row of a basis of the data.
    pub fn proofs(&self, basis: &[Erc]) -> Result<Vec<Vec<Source>>> {
        let unsupported = |_| Error::Disputed("the data do not entail a row of their basis".into());
        basis.iter().map(|row| self.support(row)?.map_err(unsupported)).collect()
    }

    /// Whether the data entail an ERC, with evidence that the checker has confirmed.
    pub fn support(&self, erc: &Erc) -> Result<Support> {
        let (width, rows) = (self.width(), &self.ercs[..]);
        // The pair that says the least beyond the ERC is the cleanest argument for it.
        let alone = rows.iter().positions(|row| row.implies(erc));
        let found = match alone.min_by_key(|&row| (rows[row].l().len(), Reverse(rows[row].w().len()))) {
            Some(row) => Entailment::Proved(vec![row]),
            None => entailment(width, rows, erc),
        };
        let disputed = || Error::Disputed(format!("the evidence about {} does not hold", erc.marks(width)));
        match found {
            Entailment::Proved(proof) => {
                let proof = minimal_proof(width, rows, erc, proof);
                let holds = evidence::proves(proof.iter().map(|&row| &rows[row]), erc);
                holds
                    .then(|| Ok(proof.into_iter().map(|row| self.sources[row]).collect()))
                    .ok_or_else(disputed)
            }
            Entailment::Refuted(ranking) => {
                let satisfied = |row| evidence::satisfies(&ranking, row);
                let holds = rows.iter().all(satisfied) && !satisfied(erc);
                holds.then_some(Err(ranking)).ok_or_else(disputed)
            }
        }
    }
}
