//! A second encoding, for the queries on which a search through ranks bogs down.
//!
//! With many W's to a row, z3 may try exponentially many ways to pick one of each. But rows are
//! inconsistent just when some constraints are *deadlocked*: each has an L in a row whose W's all lie
//! among them. Propagation alone settles that. `proofs/Cbl/Theory/SmtDeadlock.lean` proves both queries.

use itertools::Itertools;
use z3::Solver;
use z3::ast::Bool;

use super::{any, every, flags, satisfiable, solver};
use crate::erc::Erc;
use crate::solvers::all;

/// Per constraint, that it has an L in a row whose W's are all `inside`.
pub(super) fn blocked<'a>(inside: &[Bool], rows: impl IntoIterator<Item = &'a Erc>) -> Vec<Bool> {
    let mut ways = vec![Vec::new(); inside.len()];
    for row in rows {
        let open = every(row.w().iter().map(|c| inside[c].clone()));
        row.l().iter().for_each(|c| ways[c].push(open.clone()));
    }
    ways.into_iter().map(any).collect()
}

/// A solver over the sets of constraints in which each member is blocked or excused.
pub struct Deadlocks {
    solver: Solver,
    inside: Vec<Bool>,
    excused: Vec<Bool>,
}

impl Deadlocks {
    /// A solver for rows of `width` constraints.
    pub fn new(width: usize) -> Self {
        Self { solver: solver(), inside: flags("inside", width), excused: flags("excused", width) }
    }

    /// Whether some ranking satisfies the rows; `None` if z3 gives up.
    pub fn consistent(&self, rows: &[&Erc]) -> Option<bool> {
        self.given(rows, || {
            self.solver.assert(any(self.inside.iter().cloned()));
            Some(!satisfiable(&self.solver, &self.excused.iter().map(Bool::not).collect_vec())?)
        })
    }

    /// Whether the rows entail all of `ercs`; `None` if z3 gives up.
    pub fn entail(&self, rows: &[&Erc], ercs: &[&Erc]) -> Option<bool> {
        // The L's are deadlocked for as long as the W's stay unranked.
        let follows = |erc: &&Erc| {
            let unexcused = (0..self.inside.len()).filter(|&c| !erc.w().contains(c));
            let unexcused = unexcused.map(|c| self.excused[c].not());
            let held = erc.l().iter().map(|c| self.inside[c].clone());
            satisfiable(&self.solver, &held.chain(unexcused).collect_vec())
        };
        Some(!self.consistent(rows)? || self.given(rows, || all(ercs.iter().map(follows)))?)
    }

    fn given<T>(&self, rows: &[&Erc], ask: impl FnOnce() -> T) -> T {
        self.solver.push();
        for (c, blocked) in blocked(&self.inside, rows.iter().copied()).into_iter().enumerate() {
            self.solver.assert(self.inside[c].implies(any([blocked, self.excused[c].clone()])));
        }
        let answer = ask();
        self.solver.pop(1);
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::certificate::evidence::satisfies;

    #[test]
    fn every_small_case_agrees_with_the_rankings_themselves() {
        let marks = std::iter::repeat_n("WLe".chars(), 3).multi_cartesian_product();
        let ercs = marks.map(|marks| Erc::parse(&String::from_iter(marks)).unwrap()).collect_vec();
        let deadlocks = Deadlocks::new(3);
        for rows in (0..=2).flat_map(|size| ercs.iter().combinations(size)) {
            let fits = |ranking: &Vec<usize>| rows.iter().all(|row| satisfies(ranking, row));
            let rankings = (0..3).permutations(3).filter(fits).collect_vec();
            assert_eq!(deadlocks.consistent(&rows), Some(!rankings.is_empty()), "{rows:?}");
            for erc in &ercs {
                let entailed = rankings.iter().all(|ranking| satisfies(ranking, erc));
                assert_eq!(deadlocks.entail(&rows, &[erc]), Some(entailed), "{rows:?} {erc:?}");
            }
        }
    }
}
