//! A typology as z3 queries, written from the raw violations.
//!
//! The ranking here is total, with a Boolean per pair of constraints, since these queries negate
//! conditions freely. Under a total ranking "some W is above every L" is one [`Demand`] per L.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use z3::ast::{Bool, Int};
use z3::{SatResult, Solver};

use super::deadlock::Deadlocks;
use super::{PATIENCE, STEPS, allow_steps, any, every, solver};
use crate::erc::{ConstraintSet, Erc};
use crate::solvers::all;
use crate::tableau::Violations;

/// Up to this many constraints, transitivity is spelled out for each three; beyond it, integer ranks give it.
const SPELLED_OUT: usize = 24;
/// The steps that z3 takes in about the time of one query of [`Deadlocks`].
const STEPS_PER_CASE: usize = 1000;

/// A constraint, and those of which one must outrank it.
type Demand = (usize, ConstraintSet);

/// What a ranking must do, less each demand that one other makes redundant.
#[derive(Clone, Debug, Default)]
pub struct Demands(Vec<Vec<ConstraintSet>>);

impl Demands {
    /// That a ranking satisfy some ERCs.
    pub fn of<'a>(ercs: impl IntoIterator<Item = &'a Erc>) -> Self {
        let mut demands = Self::default();
        ercs.into_iter().for_each(|erc| demands.add_row(erc));
        demands
    }

    /// That no candidate of a tableau, bounded or not, beat this one.
    pub fn to_win(violations: &Violations, winner: usize) -> Self {
        let mut demands = Self::default();
        (0..violations.candidates()).for_each(|rival| demands.add_row(&violations.erc(winner, rival)));
        demands
    }

    /// Adds other demands.
    pub fn extend(&mut self, others: &Self) {
        others.iter().for_each(|(lower, upper)| self.add(lower, upper));
    }

    fn add_row(&mut self, erc: &Erc) {
        erc.l().iter().for_each(|lower| self.add(lower, erc.w()));
    }

    fn add(&mut self, lower: usize, upper: &ConstraintSet) {
        self.0.resize_with(self.0.len().max(lower + 1), Vec::new);
        let known = &mut self.0[lower];
        if !known.iter().any(|other| other.is_subset(upper)) {
            known.retain(|other| !upper.is_subset(other));
            known.push(upper.clone());
        }
    }

    fn ercs(&self) -> Vec<Erc> {
        let mut below = IndexMap::<_, ConstraintSet>::new();
        self.iter().for_each(|(lower, upper)| *below.entry(upper).or_default() |= &ConstraintSet::of(lower));
        below.into_iter().map(|(upper, lower)| Erc::new(upper.clone(), lower)).collect()
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &ConstraintSet)> {
        self.0.iter().enumerate().flat_map(|(lower, known)| known.iter().map(move |upper| (lower, upper)))
    }
}

/// What z3 says of a search for a ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// There is one. A search through ranks also names it, highest constraint first.
    Ranking(Option<Vec<usize>>),
    /// There is none.
    Nothing,
    /// It gave up.
    Undecided,
}

impl Found {
    /// From the answer to whether there is no such ranking.
    pub fn unless(none: Option<bool>) -> Self {
        none.map_or(Self::Undecided, |none| if none { Self::Nothing } else { Self::Ranking(None) })
    }
}

/// A solver over the total rankings of some constraints.
pub struct Rankings {
    solver: Solver,
    /// Whether the first outranks the second.
    above: Vec<Vec<Bool>>,
    met: FxHashMap<Demand, Bool>,
    /// Takes over for good once the search through ranks has run out of patience.
    deadlocks: Option<Deadlocks>,
}

impl Rankings {
    /// All rankings of `width` constraints.
    pub fn new(width: usize) -> Self {
        let solver = if width <= SPELLED_OUT { solver() } else { super::rank_solver() };
        let ranks = (0..width).map(|c| Int::new_const(format!("rank{c}"))).collect_vec();
        let mut above = vec![vec![Bool::from_bool(false); width]; width];
        for (a, b) in (0..width).flat_map(|b| (0..b).map(move |a| (a, b))) {
            // Of two equal ranks, the earlier constraint is the higher.
            above[a][b] = match width <= SPELLED_OUT {
                true => Bool::new_const(format!("above{a}_{b}")),
                false => ranks[a].ge(&ranks[b]),
            };
            above[b][a] = above[a][b].not();
        }
        if width <= SPELLED_OUT {
            // Pairs make a ranking when no three of them run in a circle.
            for [a, b, c] in (0..width).array_combinations() {
                solver.assert(Bool::or(&[&above[a][b], &above[b][c], &above[c][a]]));
                solver.assert(Bool::or(&[&above[b][a], &above[c][b], &above[a][c]]));
            }
        }
        allow_steps(&solver, PATIENCE);
        Self { solver, above, met: FxHashMap::default(), deadlocks: None }
    }

    /// Whether some ranking meets the demands; `None` if z3 gives up.
    pub fn consistent(&mut self, demands: &Demands) -> Option<bool> {
        if self.deadlocks.is_none() {
            let met = self.meet(demands);
            if let Some(answer) = self.assuming([met], |rankings| super::satisfiable(&rankings.solver, &[])) {
                return Some(answer);
            }
        }
        self.deadlocks().consistent(&demands.ercs().iter().collect_vec())
    }

    /// A ranking that meets one set of demands and not the other.
    pub fn separating(&mut self, first: &Demands, second: &Demands) -> Found {
        if self.deadlocks.is_none() {
            let differ = self.meet(first).xor(self.meet(second));
            let found = self.assuming([differ], Self::find);
            if found != Found::Undecided {
                return found;
            }
        }
        let (deadlocks, sets) = (self.deadlocks(), [first.ercs(), second.ercs()]);
        let [a, b] = sets.each_ref().map(|set| set.iter().collect_vec());
        Found::unless(all([(&a, &b), (&b, &a)].into_iter().map(|(rows, ercs)| deadlocks.entail(rows, ercs))))
    }

    /// Whether no ranking meets any one of these demands, by [`Deadlocks`] alone.
    pub fn rules_out(&mut self, each: impl Iterator<Item = Demands>) -> Option<bool> {
        let deadlocks = self.deadlocks();
        all(each.map(|demands| Some(!deadlocks.consistent(&demands.ercs().iter().collect_vec())?)))
    }

    fn deadlocks(&mut self) -> &Deadlocks {
        self.deadlocks.get_or_insert_with(|| Deadlocks::new(self.above.len()))
    }

    /// A ranking that meets the `given` demands and none of the grammars. The search is patient in
    /// proportion to the `cases` that [`rules_out`](Self::rules_out) would have to try in its place.
    pub fn outside(&mut self, given: &Demands, grammars: &[Demands], cases: usize) -> Found {
        let steps = cases.saturating_mul(STEPS_PER_CASE).clamp(PATIENCE as usize, STEPS as usize);
        allow_steps(&self.solver, steps as u32);
        let mut conditions = grammars.iter().map(|grammar| self.meet(grammar).not()).collect_vec();
        conditions.push(self.meet(given));
        self.assuming(conditions, Self::find)
    }

    /// Tells z3 that one of some constraints is the lowest of them. That is true of any ranking, but z3
    /// may try exponentially many orders to see it.
    pub fn note_a_lowest(&self, set: &ConstraintSet) {
        let is_lowest =
            |lowest: usize| every(set.iter().filter(|&c| c != lowest).map(|c| self.above[c][lowest].clone()));
        if !set.is_empty() {
            self.solver.assert(any(set.iter().map(is_lowest)));
        }
    }

    fn meet(&mut self, demands: &Demands) -> Bool {
        every(demands.iter().map(|(lower, upper)| {
            let met = || any(upper.iter().map(|c| self.above[c][lower].clone()));
            self.met.entry((lower, upper.clone())).or_insert_with(met).clone()
        }))
    }

    fn assuming<T>(&self, conditions: impl IntoIterator<Item = Bool>, ask: impl FnOnce(&Self) -> T) -> T {
        self.solver.push();
        conditions.into_iter().for_each(|condition| self.solver.assert(condition));
        let answer = ask(self);
        self.solver.pop(1);
        answer
    }

    fn find(&self) -> Found {
        let model = match self.solver.check() {
            SatResult::Unsat => return Found::Nothing,
            SatResult::Sat => self.solver.get_model(),
            SatResult::Unknown => None,
        };
        let Some(model) = model else { return Found::Undecided };
        let holds = |above: &&Bool| model.eval(*above, true).and_then(|value| value.as_bool()) == Some(true);
        let below = |&c: &usize| std::cmp::Reverse(self.above[c].iter().filter(holds).count());
        Found::Ranking(Some((0..self.above.len()).sorted_by_cached_key(below).collect()))
    }
}
