//! What a file's winners imply: ties, variation, bounding and idle constraints.

use std::cmp::Reverse;

use indexmap::IndexSet;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::basis::reduction;
use super::{Demotion, Entailment, checked_conflict, entailment, is_consistent, minimal_proof};
use crate::certificate::{Winner, evidence};
use crate::erc::{ConstraintSet, Erc, Hierarchy};
use crate::tableau::{Observed, Table, Tableau};
use crate::{Error, Limit, Result};

/// A winner and one of its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// The tableau of both.
    pub tableau: usize,
    /// The winner's row.
    pub winner: usize,
    /// The rival's row.
    pub loser: usize,
}

/// Where in a table a demand on the grammar comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// Two candidates.
    Pair(Pair),
    /// A row of an ERC table.
    Row(usize),
    /// One of the a priori rankings.
    APriori(usize),
}

/// The winners of a table, and whatever keeps them from being one for each input.
#[derive(Clone, Debug, Default)]
pub struct Winners {
    /// The candidates that must win, one for each set of co-optima. A tableau that varies has two
    /// here, which is enough to clash.
    pub chosen: Vec<Winner>,
    /// Losers with their winner's violations.
    pub ties: Vec<Pair>,
    /// The tableaux whose winners differ in their violations.
    pub variation: Vec<usize>,
    /// The tableaux with no winner.
    pub left_out: Vec<usize>,
    /// The tableaux in which the most frequent candidate was only the first among equals.
    pub draws: Vec<usize>,
}

impl Winners {
    /// The candidates with a frequency above 0, or only the `most_frequent` of each tableau.
    pub fn of(table: &Table, most_frequent: bool) -> Result<Self> {
        let mut winners = Self::default();
        for (t, tableau) in table.tableaux.iter().enumerate() {
            let mut observed = tableau.observed(most_frequent);
            if most_frequent {
                winners.draws.extend((observed.len() > 1).then_some(t));
                observed.truncate(1);
            }
            winners.add(t, tableau, &observed)?;
        }
        if winners.chosen.is_empty() && !table.is_erc_table() {
            return Err(Error::input(
                "no candidate is marked as a winner; give each winner a frequency above 0, \
                 or use `cbl typology` to see every language that these tableaux allow",
            ));
        }
        Ok(winners)
    }

    fn add(&mut self, t: usize, tableau: &Tableau, observed: &[Observed]) -> Result<()> {
        let row = |candidate: usize| tableau.violations.row(candidate);
        if let Some(hidden) =
            observed.iter().find(|heard| !heard.candidates.iter().map(|&c| row(c)).all_equal())
        {
            return Err(Error::input(format!(
                "the winner `{}` of `{}` has {} parses, and the file does not say which is right; \
                 mark one of them, or let `cbl learn` find it",
                tableau.overt_form(hidden.candidates[0]),
                tableau.input,
                hidden.candidates.len()
            )));
        }
        let marked = || observed.iter().flat_map(|heard| heard.candidates.iter().copied());
        let Some(winner) = marked().next() else {
            self.left_out.push(t);
            return Ok(());
        };
        self.chosen.push(Winner { tableau: t, candidate: winner });
        if let Some(candidate) = marked().find(|&other| row(other) != row(winner)) {
            self.chosen.push(Winner { tableau: t, candidate });
            self.variation.push(t);
        } else {
            let tied =
                (0..tableau.outputs.len()).filter(|&c| row(c) == row(winner) && !marked().contains(&c));
            self.ties.extend(tied.map(|loser| Pair { tableau: t, winner, loser }));
        }
        Ok(())
    }

    /// Each chosen winner against each other candidate of its tableau.
    pub fn pairs<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = Pair> + 'a {
        self.chosen.iter().flat_map(|&winner| rivals(table, winner))
    }
}

fn rivals(table: &Table, Winner { tableau, candidate: winner }: Winner) -> impl Iterator<Item = Pair> {
    let losers = (0..table.tableaux[tableau].outputs.len()).filter(move |&loser| loser != winner);
    losers.map(move |loser| Pair { tableau, winner, loser })
}

impl Source {
    /// The ERC that it gives.
    pub fn erc(self, table: &Table) -> Erc {
        match self {
            Self::Pair(pair) => table.tableaux[pair.tableau].violations.erc(pair.winner, pair.loser),
            Self::Row(row) => table.ercs[row].erc.clone(),
            Self::APriori(ranking) => {
                let (higher, lower) = table.a_priori[ranking];
                Erc::above(higher, lower)
            }
        }
    }
}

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
    bounding: FxHashSet<ConstraintSet>,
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

/// The constraints that the winners do not need.
#[derive(Clone, Debug, Default)]
pub struct Idle {
    /// Without any one of these, some ranking still makes each winner beat every rival that it beat before.
    pub each: ConstraintSet,
    /// Those of them that can all go at once, taken greedily in the order of the file.
    pub together: ConstraintSet,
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
    pub fn split_a_priori(&self) -> (&[Erc], &[Erc]) {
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

    /// The idle constraints of data that fit a hierarchy.
    pub fn idle(&self, hierarchy: &Hierarchy) -> Idle {
        let (mut open, mut each) = (self.split_a_priori().0.iter().collect_vec(), ConstraintSet::new());
        // What the higher strata decide stays decided without a lower constraint, so few rows need trying.
        let mut at_stake = Vec::new();
        for stratum in &hierarchy.strata {
            if each.is_empty() {
                at_stake.clone_from(&open);
            }
            let can_go = |&c: &usize| self.can_do_without(&ConstraintSet::of(c), &open);
            each |= &stratum.iter().filter(can_go).collect();
            open.retain(|row| !row.w().intersects(stratum));
        }
        let can_go = |gone: &ConstraintSet| {
            !self.bounding.iter().any(|w| w.is_subset(gone)) && self.can_do_without(gone, &at_stake)
        };
        if each.len() < 2 || can_go(&each) {
            return Idle { together: each.clone(), each };
        }
        let add = |gone: ConstraintSet, c| Some(&gone | &ConstraintSet::of(c)).filter(can_go).unwrap_or(gone);
        Idle { together: each.iter().fold(ConstraintSet::new(), add), each }
    }

    /// Constraints can go if they can stand at the bottom with nothing left for them to decide.
    fn can_do_without(&self, gone: &ConstraintSet, rows: &[&Erc]) -> bool {
        if self.bounding.contains(gone) || rows.iter().any(|row| row.w().is_subset(gone)) {
            return false;
        }
        let kept = self.split_a_priori().1.iter().filter(|ranking| !ranking.w().intersects(gone));
        let mut demotion = Demotion::new(self.width(), rows.iter().copied().chain(kept));
        demotion.exhaust(gone, drop);
        demotion.open().is_empty()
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
