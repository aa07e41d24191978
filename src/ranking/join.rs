//! The join of ERC sets, found by the case analysis that also proves it complete.
//!
//! Every ERC is a conjunction of rows "something in w outranks c", and such a row only gets weaker as
//! w grows. So for each c it is enough to decide constraints in or out of w until the join entails the
//! row with what is in, or some set fails to entail it with all that is not out. A case where neither
//! can happen shows a row that the join lacks.

use super::{Entailment, entailment, entails, skeletal_basis};
use crate::certificate::{Case, Completeness};
use crate::erc::{ConstraintSet, Erc};
use crate::{Limit, Result};

/// The skeletal basis of the ERCs that every set entails.
///
/// An inconsistent set entails everything and drops out. If all do, the join is one false row.
pub fn join(width: usize, sets: &[Vec<Erc>], limit: Limit) -> Result<Vec<Erc>> {
    let sets: Vec<_> = consistent_bases(width, sets).collect();
    let implies = |set: &Vec<Erc>, other: &Vec<Erc>| other.iter().all(|row| entails(width, set, row));
    // If all the sets entail one of them, that one outlasts the rest here, and is the join.
    let weaker = |weakest, set| if implies(set, weakest) { weakest } else { set };
    let Some(weakest) = sets.iter().map(|(_, set)| set).reduce(weaker) else {
        return Ok(contradiction(width));
    };
    if sets.iter().all(|(_, set)| implies(set, weakest)) {
        return Ok(weakest.clone());
    }
    let mut analysis = Analysis { width, sets, join: Vec::new(), grows: true, work: 0, limit };
    for c in 0..width {
        analysis.cases(c, drop)?;
        analysis.join =
            skeletal_basis(width, &analysis.join).expect("what a consistent set entails is consistent");
    }
    Ok(analysis.join)
}

/// Evidence that `join` misses nothing, with rows named by their position in `join`.
pub(super) fn completeness(
    width: usize,
    sets: &[Vec<Erc>],
    join: &[Erc],
    limit: Limit,
) -> Result<Completeness> {
    let proof = |row| match entailment(width, join, row) {
        Entailment::Proved(fusion) => Some(fusion),
        Entailment::Refuted(_) => None,
    };
    for (set, rows) in sets.iter().enumerate() {
        if let Some(fusions) = rows.iter().map(proof).collect() {
            return Ok(Completeness::EntailsSet { set, fusions });
        }
    }
    let sets = consistent_bases(width, sets).collect();
    let mut analysis = Analysis { width, sets, join: join.to_vec(), grows: false, work: 0, limit };
    let mut trees = vec![Vec::new(); width];
    for (c, tree) in trees.iter_mut().enumerate() {
        analysis.cases(c, |case| tree.push(case))?;
    }
    Ok(Completeness::Cases { trees })
}

/// The position and basis of each consistent set.
pub(super) fn consistent_bases(width: usize, sets: &[Vec<Erc>]) -> impl Iterator<Item = (usize, Vec<Erc>)> {
    sets.iter().enumerate().filter_map(move |(i, set)| Some((i, skeletal_basis(width, set)?)))
}

pub(super) fn contradiction(width: usize) -> Vec<Erc> {
    vec![Erc::new(ConstraintSet::new(), ConstraintSet::all(width))]
}

struct Analysis {
    width: usize,
    sets: Vec<(usize, Vec<Erc>)>,
    join: Vec<Erc>,
    /// Whether missing rows are added to the join. If not, the evidence stops short there.
    grows: bool,
    work: usize,
    limit: Limit,
}

impl Analysis {
    fn cases(&mut self, c: usize, mut emit: impl FnMut(Case)) -> Result<()> {
        let width = self.width;
        let above_c = |w: &ConstraintSet| Erc::new(w.clone(), ConstraintSet::of(c));
        let mut pending = vec![(ConstraintSet::new(), ConstraintSet::all(width).without(c))];
        while let Some((inside, allowed)) = pending.pop() {
            // A case costs a few RCDs over the join, so long joins count for more.
            self.work += 1 + self.join.len() / 8;
            self.limit.admit(self.work)?;
            if let Entailment::Proved(fusion) = entailment(width, &self.join, &above_c(&inside)) {
                emit(Case::Entailed { fusion });
            } else if let Entailment::Proved(fusion) = entailment(width, &self.join, &above_c(&allowed)) {
                let needed = Erc::fusion(fusion.iter().map(|&row| &self.join[row]));
                let constraint = (needed.w() - &inside).first().expect("what is inside did not suffice");
                emit(Case::Split { constraint });
                pending.push((inside.clone(), allowed.without(constraint)));
                pending.push((&inside | &ConstraintSet::of(constraint), allowed));
            } else if let Some(case) = self.refutation(&above_c(&allowed)) {
                emit(case);
            } else if self.grows {
                let shared =
                    |w: &ConstraintSet| self.sets.iter().all(|(_, set)| entails(width, set, &above_c(w)));
                let fewer = |w: ConstraintSet, other| Some(w.without(other)).filter(shared).unwrap_or(w);
                self.join.push(above_c(&allowed.iter().fold(allowed.clone(), fewer)));
                pending.push((inside, allowed));
            } else {
                break;
            }
        }
        Ok(())
    }

    fn refutation(&self, row: &Erc) -> Option<Case> {
        let (set, rows) = self.sets.iter().find(|(_, rows)| !entails(self.width, rows, row))?;
        match entailment(self.width, rows, row) {
            Entailment::Refuted(ranking) => Some(Case::Refuted { set: *set, ranking }),
            Entailment::Proved(_) => None,
        }
    }
}
