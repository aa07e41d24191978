//! Consistency as a linear program.
//!
//! Weights are at least 1, and each row with an L demands
//! (sum of W weights) − (number of W's + 1) × (sum of L weights) ≥ 1. This is feasible exactly when the
//! rows are consistent, and sorting by weight gives a ranking. Coefficients of ±1 would decide Harmonic
//! Grammar instead. The weights can grow factorially, so floating point never has the last word:
//! "feasible" counts once its ranking checks, and "infeasible" once rows that fuse to a conflict back it.

use good_lp::{Expression, ProblemVariables, ResolutionError, Solution, SolverModel, Variable, variable};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Verdict, all};
use crate::certificate::{Statement, evidence};
use crate::erc::Erc;

/// How many rows the first LP gets, and the fewest that a later one adds.
const BATCH: usize = 24;

/// Judges claims by LP. It remembers which small sets it has refuted, since runs cite them again and again.
pub struct Lp<'a> {
    width: usize,
    ercs: &'a [Erc],
    refuted: FxHashSet<Vec<Erc>>,
}

impl<'a> Lp<'a> {
    /// A judge for claims about these ERCs.
    pub fn new(width: usize, ercs: &'a [Erc]) -> Self {
        Self { width, ercs, refuted: FxHashSet::default() }
    }

    /// Decides a claim. Its evidence only says which rows to try first.
    pub fn judge(&mut self, statement: &Statement) -> Verdict {
        let rows = statement.rows();
        Verdict::of(match statement {
            Statement::Consistent { .. } => self.consistent(rows, &[], &[]),
            Statement::Inconsistent { conflict, .. } => {
                self.consistent(rows, conflict, &[]).map(|holds| !holds)
            }
            Statement::Entails { ercs, fusions, .. } => self.entails(rows, ercs, fusions),
            Statement::NotEntails { erc, .. } => self.entails(rows, &[*erc], &[]).map(|holds| !holds),
            Statement::JoinSound { sets, fusions, .. } => all(sets
                .iter()
                .enumerate()
                .map(|(i, set)| self.entails(set, rows, fusions.get(i).map_or(&[], Vec::as_slice)))),
            Statement::JoinComplete { .. } => return Verdict::NotApplicable,
        })
    }

    /// An ERC with an L follows when the same with its W's and L's swapped contradicts the rows.
    fn entails(&mut self, rows: &[usize], ercs: &[usize], hints: &[Vec<usize>]) -> Option<bool> {
        let table = self.ercs;
        let stated: FxHashSet<usize> = rows.iter().copied().collect();
        let unstated =
            ercs.iter().enumerate().filter(|&(_, erc)| !stated.contains(erc) && !table[*erc].is_trivial());
        all(unstated.map(|(i, &erc)| {
            let denial = Erc::new(table[erc].l().clone(), table[erc].w().clone());
            self.consistent(rows, hints.get(i).map_or(&[], Vec::as_slice), &[denial]).map(|holds| !holds)
        }))
    }

    /// Solves a growing subset of the rows, until it is infeasible or its ranking satisfies them all.
    fn consistent(&mut self, rows: &[usize], hint: &[usize], extra: &[Erc]) -> Option<bool> {
        let table = self.ercs;
        let first = if hint.is_empty() { &rows[..rows.len().min(BATCH)] } else { hint };
        let first = first.iter().filter(|row| rows.contains(row)).map(|&row| &table[row]);
        let mut subset: Vec<Erc> = first.chain(extra).filter(|row| !row.is_trivial()).cloned().collect();
        if self.refuted.contains(&subset) {
            return Some(false);
        }
        loop {
            let Some(ranking) = solve(self.width, &subset)? else {
                return backed(self.width, subset.clone()).then(|| {
                    self.refuted.insert(subset);
                    false
                });
            };
            if !subset.iter().all(|row| evidence::satisfies(&ranking, row)) {
                return None;
            }
            let mut broken: Vec<&Erc> = rows
                .iter()
                .map(|&row| &table[row])
                .filter(|row| !evidence::satisfies(&ranking, row))
                .collect();
            if broken.is_empty() {
                return Some(true);
            }
            broken.sort_by_key(|row| row.w().len());
            subset.extend(broken.into_iter().take(BATCH).cloned());
        }
    }
}

/// Whether rows that the LP calls infeasible hold a conflict. A minimal infeasible set is one.
fn backed(width: usize, mut rows: Vec<Erc>) -> bool {
    for i in (0..rows.len()).rev() {
        if evidence::is_conflict(&rows) {
            return true;
        }
        let row = rows.remove(i);
        if solve(width, &rows) != Some(None) {
            rows.insert(i, row);
        }
    }
    evidence::is_conflict(&rows)
}

/// The ranking by weight, or `Some(None)` if the solver says infeasible, or `None` if it fails.
fn solve(width: usize, rows: &[Erc]) -> Option<Option<Vec<usize>>> {
    let mut variables = ProblemVariables::new();
    let mut weights = FxHashMap::<usize, Variable>::default();
    let mut weight = |c: usize| *weights.entry(c).or_insert_with(|| variables.add(variable().min(1)));
    let mut margins = Vec::with_capacity(rows.len());
    for row in rows {
        let mut margin = Expression::with_capacity(row.w().len() + row.l().len());
        row.w().iter().for_each(|c| margin.add_mul(1, weight(c)));
        row.l().iter().for_each(|c| margin.add_mul(-1.0 - row.w().len() as f64, weight(c)));
        margins.push(margin.geq(1));
    }
    // Small weights keep the arithmetic as exact as it can be. Presolving costs more than it saves on so few rows.
    let total: Expression = weights.values().sum();
    match variables.minimise(total).using(good_lp::microlp).set_presolve(false).with_all(margins).solve() {
        Ok(solution) => {
            let values: Vec<f64> =
                (0..width).map(|c| weights.get(&c).map_or(0.0, |&weight| solution.value(weight))).collect();
            let mut ranking: Vec<usize> = (0..width).collect();
            ranking.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
            Some(Some(ranking))
        }
        Err(ResolutionError::Infeasible) => Some(None),
        Err(_) => None,
    }
}
