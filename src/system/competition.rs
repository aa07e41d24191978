//! One input's candidates, and what each would need in order to win.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Form;
use crate::certificate;
use crate::erc::{Erc, Hierarchy};
use crate::ranking::{contenders, optima};
use crate::tableau::Violations;

/// The candidates in writing. Strings are made only when asked for.
pub trait Labels: Send + Sync {
    /// A candidate with all its structure.
    fn output(&self, candidate: usize) -> String;

    /// What can be heard of a candidate.
    fn overt(&self, candidate: usize) -> String;
}

/// An input with its candidates.
pub struct Competition {
    /// The input.
    pub input: Form,
    /// Each candidate's violations, in GEN order.
    pub violations: Violations,
    /// The contenders, each as its co-optima.
    pub contenders: Vec<Vec<usize>>,
    /// The candidates in writing.
    pub labels: Arc<dyn Labels>,
    firsts: Vec<usize>,
    conditions: Mutex<FxHashMap<usize, Arc<[Erc]>>>,
}

impl Competition {
    /// Finds the contenders among some candidates.
    pub fn new(input: Form, violations: Violations, labels: Arc<dyn Labels>) -> Self {
        let contenders = contenders(&violations);
        let firsts = contenders.iter().map(|co_optima| co_optima[0]).collect();
        Self { input, violations, contenders, labels, firsts, conditions: Mutex::default() }
    }

    /// The optima of a hierarchy, each as the first of its co-optima.
    pub(crate) fn optima(&self, hierarchy: &Hierarchy) -> impl ExactSizeIterator<Item = usize> + use<> {
        optima(&self.violations, &self.firsts, hierarchy).into_iter()
    }

    /// The position in `contenders` of the only optimum, unless the hierarchy leaves a conflict open.
    pub(crate) fn sole_optimum(&self, hierarchy: &Hierarchy) -> Option<usize> {
        let mut optima = self.optima(hierarchy);
        self.firsts.binary_search(&optima.next().filter(|_| optima.len() == 0)?).ok()
    }

    /// ERCs of a candidate over its rivals that hold exactly when it is optimal.
    pub fn conditions(&self, winner: usize) -> Arc<[Erc]> {
        let mut known = self.conditions.lock().unwrap_or_else(PoisonError::into_inner);
        known
            .entry(winner)
            .or_insert_with(|| crate::ranking::conditions(&self.violations, winner, &self.firsts).into())
            .clone()
    }

    /// The whole table, as a certificate holds it.
    pub(crate) fn certified(&self, input: String) -> certificate::Tableau {
        let candidates = 0..self.violations.candidates();
        certificate::Tableau {
            input,
            form: self.input.iter().map(|&value| value.into()).collect(),
            outputs: candidates.clone().map(|candidate| self.labels.output(candidate)).collect(),
            overt: candidates.map(|candidate| self.labels.overt(candidate)).collect(),
            violations: self.violations.clone(),
        }
    }
}
