//! Claims as z3 queries, written from the definition of ranking and not from RCD.
//!
//! Each constraint has an integer rank, and a row demands that some W is above every L. Ranks may tie:
//! every comparison that a query asserts is strict, so any way of breaking the ties satisfies it too.

mod deadlock;
pub mod paradigms;
pub mod typology;

use std::cell::OnceCell;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use z3::ast::{Bool, Int};
use z3::{Params, SatResult, Solver};

use self::deadlock::{Deadlocks, blocked};
use super::{Verdict, all};
use crate::certificate::Statement;
use crate::erc::{ConstraintSet, Erc};

/// A query that takes more of z3's steps than this, a few minutes' worth, is undecided. Unlike a
/// timeout, it gives the same verdicts on any machine and needs no timer thread.
const STEPS: u32 = 1_000_000_000;
/// The steps, a fraction of a second's worth, after which a search through ranks gives way to [`Deadlocks`].
const PATIENCE: u32 = 300_000;
/// So does a query that compares more pairs of ranks than this, as merely writing it out takes as long.
const COMPARISONS: usize = 50_000;

/// A solver with the project's settings, in this thread's context.
pub(crate) fn solver() -> Solver {
    limited(Solver::new())
}

/// The same for formulas whose arithmetic only compares two ranks. z3 is quicker when it is told so.
fn rank_solver() -> Solver {
    limited(Solver::new_for_logic("QF_IDL").unwrap_or_default())
}

fn limited(solver: Solver) -> Solver {
    allow_steps(&solver, STEPS);
    let mut params = Params::new();
    // By default z3 catches Ctrl-C and only gives up its query, so the run would go on to report a dispute.
    params.set_bool("ctrl_c", false);
    solver.set_params(&params);
    solver
}

/// Whether the assertions and assumptions can all hold; `None` if z3 gives up.
pub(crate) fn satisfiable(solver: &Solver, assumptions: &[Bool]) -> Option<bool> {
    match solver.check_assumptions(assumptions) {
        SatResult::Sat => Some(true),
        SatResult::Unsat => Some(false),
        SatResult::Unknown => None,
    }
}

fn allow_steps(solver: &Solver, steps: u32) {
    let mut params = Params::new();
    params.set_u32("rlimit", steps);
    solver.set_params(&params);
}

/// An unknown set of constraints.
fn flags(name: &str, width: usize) -> Vec<Bool> {
    (0..width).map(|c| Bool::new_const(format!("{name}_{c}"))).collect()
}

fn any(terms: impl IntoIterator<Item = Bool>) -> Bool {
    joined(terms, false, Bool::or)
}

fn every(terms: impl IntoIterator<Item = Bool>) -> Bool {
    joined(terms, true, Bool::and)
}

/// SMT-LIB's `and` and `or` need two arguments, and other solvers hold exported queries to that.
fn joined(terms: impl IntoIterator<Item = Bool>, empty: bool, join: impl Fn(&[Bool]) -> Bool) -> Bool {
    match &terms.into_iter().collect::<Vec<_>>()[..] {
        [] => Bool::from_bool(empty),
        [only] => only.clone(),
        terms => join(terms),
    }
}

/// An unknown ranking.
struct Ranks(Vec<Int>);

impl Ranks {
    fn new(width: usize) -> Self {
        Self((0..width).map(|c| Int::new_const(format!("rank{c}"))).collect())
    }

    /// Some member of `upper` is above every member of `lower`.
    fn dominates(&self, upper: &ConstraintSet, lower: &ConstraintSet) -> Bool {
        any(upper.iter().map(|a| every(lower.iter().map(|b| self.0[a].gt(&self.0[b])))))
    }

    fn satisfy(&self, erc: &Erc) -> Bool {
        if erc.is_trivial() { Bool::from_bool(true) } else { self.dominates(erc.w(), erc.l()) }
    }

    fn violate(&self, erc: &Erc) -> Bool {
        self.dominates(erc.l(), erc.w())
    }
}

/// The formula for a claim: rows that the ranking satisfies, and one more condition.
struct Query<'a> {
    rows: &'a [usize],
    condition: Option<Bool>,
    /// The claim is true when this is whether the formula is satisfiable.
    expected: bool,
}

/// Judges claims with one solver, in which a literal stands for each distinct ERC.
pub struct Smt<'a> {
    ercs: &'a [Erc],
    ranks: Ranks,
    solver: Solver,
    literals: FxHashMap<usize, Bool>,
    /// Takes over for good once the search through ranks has run out of patience.
    deadlocks: OnceCell<Deadlocks>,
}

impl<'a> Smt<'a> {
    /// A judge for claims about these ERCs.
    pub fn new(width: usize, ercs: &'a [Erc]) -> Self {
        let (solver, mut params) = (rank_solver(), Params::new());
        // Only the answers are wanted.
        params.set_bool("model", false);
        solver.set_params(&params);
        allow_steps(&solver, PATIENCE);
        Self {
            ercs,
            ranks: Ranks::new(width),
            solver,
            literals: FxHashMap::default(),
            deadlocks: OnceCell::new(),
        }
    }

    /// Decides a claim, without a look at its evidence.
    pub fn judge(&mut self, statement: &Statement) -> Verdict {
        if let Statement::JoinComplete { sets, rows, .. } = statement
            && self.complete_for_a_sample(sets, rows)
        {
            return Verdict::Confirmed;
        }
        if self.deadlocks.get().is_none()
            && let Some(holds) = self.by_ranks(statement)
        {
            return Verdict::of(Some(holds));
        }
        let deadlocks = self.deadlocks.get_or_init(|| Deadlocks::new(self.ranks.0.len()));
        Verdict::of(self.by_deadlocks(deadlocks, statement))
    }

    /// A join that entails all that some of the sets share entails all that every set shares. The query
    /// grows faster than its sets, and a few dozen of many usually suffice.
    fn complete_for_a_sample(&self, sets: &[Vec<usize>], rows: &[usize]) -> bool {
        let sizes = std::iter::successors(Some(32), |size| Some(4 * size));
        sizes.take_while(|size| 2 * size <= sets.len()).any(|size| {
            let mut shuffled = sets.to_vec();
            shuffled.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(0));
            self.complete(&shuffled[..size], rows) == Some(true)
        })
    }

    /// Whether a join is complete. That needs a ranking, so it is searched for at length, by a solver of its own.
    fn complete(&self, sets: &[Vec<usize>], rows: &[usize]) -> Option<bool> {
        let solver = rank_solver();
        solver.assert(self.all_satisfied(rows));
        solver.assert(self.violates_shared_row(sets));
        Some(!satisfiable(&solver, &[])?)
    }

    fn by_ranks(&mut self, statement: &Statement) -> Option<bool> {
        let comparisons = |row: usize| self.ercs[row].w().len() * self.ercs[row].l().len();
        if statement.mentions().into_iter().map(comparisons).sum::<usize>() > COMPARISONS {
            return None;
        }
        let query = self.query(statement);
        let assumptions: Vec<Bool> = query.rows.iter().map(|&row| self.literal(row)).collect();
        let answer = match &query.condition {
            None => satisfiable(&self.solver, &assumptions),
            Some(condition) => {
                self.solver.push();
                self.solver.assert(condition);
                let answer = satisfiable(&self.solver, &assumptions);
                self.solver.pop(1);
                answer
            }
        };
        Some(answer? == query.expected)
    }

    fn by_deadlocks(&self, deadlocks: &Deadlocks, statement: &Statement) -> Option<bool> {
        let ercs = |rows: &[usize]| rows.iter().map(|&row| &self.ercs[row]).collect_vec();
        let entail = |rows: &[usize], entailed: &[usize]| deadlocks.entail(&ercs(rows), &ercs(entailed));
        match statement {
            Statement::Consistent { rows, .. } => deadlocks.consistent(&ercs(rows)),
            Statement::Inconsistent { rows, .. } => Some(!deadlocks.consistent(&ercs(rows))?),
            Statement::Entails { rows, ercs, .. } => entail(rows, ercs),
            Statement::NotEntails { rows, erc, .. } => Some(!entail(rows, &[*erc])?),
            Statement::JoinSound { sets, rows, .. } => all(sets.iter().map(|set| entail(set, rows))),
            Statement::JoinComplete { sets, rows, .. } => self.complete(sets, rows),
        }
    }

    /// A claim as an SMT-LIB script whose `:status` is the answer that confirms it.
    pub fn script(&self, statement: &Statement) -> String {
        let query = self.query(statement);
        let scratch = Solver::new();
        scratch.assert(self.all_satisfied(query.rows));
        query.condition.iter().for_each(|condition| scratch.assert(condition));
        let status = if query.expected { "sat" } else { "unsat" };
        format!("(set-logic QF_IDL)\n(set-info :status {status})\n{scratch}(check-sat)\n")
    }

    fn literal(&mut self, row: usize) -> Bool {
        let define = || {
            let literal = Bool::new_const(format!("row{row}"));
            self.solver.assert(literal.implies(self.ranks.satisfy(&self.ercs[row])));
            literal
        };
        self.literals.entry(row).or_insert_with(define).clone()
    }

    fn all_satisfied(&self, rows: &[usize]) -> Bool {
        every(rows.iter().map(|&row| self.ranks.satisfy(&self.ercs[row])))
    }

    fn some_violated(&self, rows: &[usize]) -> Bool {
        any(rows.iter().map(|&row| self.ranks.violate(&self.ercs[row])))
    }

    fn query<'s>(&self, statement: &'s Statement) -> Query<'s> {
        let query = |rows, condition, expected| Query { rows, condition, expected };
        match statement {
            Statement::Consistent { rows, .. } => query(rows, None, true),
            Statement::Inconsistent { rows, .. } => query(rows, None, false),
            Statement::Entails { rows, ercs, .. } => query(rows, Some(self.some_violated(ercs)), false),
            Statement::NotEntails { rows, erc, .. } => query(rows, Some(self.some_violated(&[*erc])), true),
            Statement::JoinSound { sets, rows, .. } => {
                let in_some_set = any(sets.iter().map(|set| self.all_satisfied(set)));
                query(&[], Some(every([in_some_set, self.some_violated(rows)])), false)
            }
            Statement::JoinComplete { sets, rows, .. } => {
                query(rows, Some(self.violates_shared_row(sets)), false)
            }
        }
    }

    /// The ranking violates a row "something in w outranks c" that every set entails.
    ///
    /// A set entails it when c lies in some U whose members are each in w or have an L in a row with all
    /// its W's in U. An inconsistent set, which entails everything, has a nonempty such U for an empty w.
    fn violates_shared_row(&self, sets: &[Vec<usize>]) -> Bool {
        let width = self.ranks.0.len();
        let (is_c, in_w, rank_of_c) = (flags("c", width), flags("w", width), Int::new_const("rank_of_c"));
        let mut parts = vec![any(is_c.iter().cloned())];
        for (c, rank) in self.ranks.0.iter().enumerate() {
            parts.push(is_c[c].implies(rank.ge(&rank_of_c)));
            parts.push(in_w[c].implies(rank.lt(&rank_of_c)));
        }
        for (i, set) in sets.iter().enumerate() {
            let (in_u, inconsistent) =
                (flags(&format!("u{i}"), width), Bool::new_const(format!("inconsistent{i}")));
            parts.push(any(in_u.iter().cloned()));
            for (c, blocked) in blocked(&in_u, set.iter().map(|&row| &self.ercs[row])).into_iter().enumerate()
            {
                parts.push(in_u[c].implies(any([blocked, every([in_w[c].clone(), inconsistent.not()])])));
                parts.push(is_c[c].implies(any([in_u[c].clone(), inconsistent.clone()])));
            }
        }
        every(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::certificate::Completeness;

    #[test]
    fn the_two_encodings_agree_on_each_kind_of_claim() {
        let ercs = ["WLe", "eWL", "WeL", "LWe"].map(|marks| Erc::parse(marks).unwrap());
        let (mut smt, deadlocks) = (Smt::new(3, &ercs), Deadlocks::new(3));
        let mut answers = Vec::new();
        for (rows, erc) in (0..4).powerset().cartesian_product(0..4) {
            let (rows, sets) = (|| rows.clone(), || vec![vec![0, 1], rows.clone()]);
            for statement in [
                Statement::Consistent { rows: rows(), ranking: Vec::new() },
                Statement::Inconsistent { rows: rows(), conflict: Vec::new() },
                Statement::Entails { rows: rows(), ercs: vec![2, erc], fusions: Vec::new() },
                Statement::NotEntails { rows: rows(), erc, ranking: Vec::new() },
                Statement::JoinSound { sets: sets(), rows: vec![erc], fusions: Vec::new() },
                Statement::JoinComplete {
                    sets: sets(),
                    rows: vec![erc],
                    evidence: Completeness::Cases { trees: Vec::new() },
                },
            ] {
                let answer = smt.by_ranks(&statement).unwrap();
                assert_eq!(smt.by_deadlocks(&deadlocks, &statement), Some(answer), "{statement:?}");
                answers.push((statement.kind(), answer));
            }
        }
        assert_eq!(answers.iter().unique().count(), 12, "each kind is both true and false");
    }

    #[test]
    fn a_join_of_many_sets_is_judged_by_all_of_them() {
        let ercs = ["WLe", "eWL", "LWe"].map(|marks| Erc::parse(marks).unwrap());
        let mut smt = Smt::new(3, &ercs);
        let mut judge = |sets: &[Vec<usize>], rows: &[usize]| {
            let evidence = Completeness::Cases { trees: Vec::new() };
            smt.judge(&Statement::JoinComplete { sets: sets.into(), rows: rows.into(), evidence })
        };
        let alike = vec![vec![0, 1]; 64];
        assert_eq!([judge(&alike, &[0, 1]), judge(&alike, &[0])], [Verdict::Confirmed, Verdict::Disagreed]);
        // With one odd set, in the sample or not, nothing is shared.
        for odd in 0..8 {
            let mut sets = alike.clone();
            sets[odd] = vec![2];
            assert_eq!(judge(&sets, &[]), Verdict::Confirmed);
        }
    }
}
