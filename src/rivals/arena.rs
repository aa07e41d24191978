//! What all runs on one system share.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::field::Field;
use super::mlg::Languages;
use crate::system::{Competition, Form, ListedSystem, System};
use crate::tableau::{self, Violations};
use crate::{Limits, Result};

/// A system, with its inputs made ready for evaluation as they are needed.
pub struct Arena<'a> {
    /// The system.
    pub system: &'a dyn System,
    pub(super) limits: &'a Limits,
    /// Rankings given beforehand, as (higher, lower).
    pub(super) a_priori: &'a [(usize, usize)],
    /// The ranking values of a Praat file.
    pub(super) values: Option<&'a tableau::Grammar>,
    /// Whether the stored violations are counts, which can be added up.
    pub(super) counts: bool,
    inputs: Mutex<FxHashMap<Form, Arc<Input>>>,
    /// The languages of each set of inputs that MLG has met.
    pub(super) languages: Mutex<FxHashMap<Vec<Form>, Arc<Languages>>>,
}

/// An input with its candidates.
pub struct Input {
    pub competition: Arc<Competition>,
    field: Field,
    unbounded: OnceLock<Vec<usize>>,
}

impl<'a> Arena<'a> {
    /// The arena of a system that counts its own violations.
    pub fn new(system: &'a dyn System, limits: &'a Limits) -> Self {
        let (inputs, languages) = Default::default();
        Self { system, limits, a_priori: &[], values: None, counts: true, inputs, languages }
    }

    /// The arena of a file of tableaux, with the rankings, as (higher, lower), that the GLA must keep.
    pub fn listed(system: &'a ListedSystem, a_priori: &'a [(usize, usize)], limits: &'a Limits) -> Self {
        Self { a_priori, values: system.grammar.as_ref(), counts: system.counts, ..Self::new(system, limits) }
    }

    pub(super) fn width(&self) -> usize {
        self.system.constraints().len()
    }

    pub(super) fn input(&self, form: Form) -> Result<Arc<Input>> {
        let inputs = || self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(input) = inputs().get(&form) {
            return Ok(input.clone());
        }
        let competition = self.system.competition(&form)?;
        let contenders = competition.contenders.iter().map(|co_optima| co_optima[0]).collect_vec();
        let field = Field::new(&competition.violations, &contenders);
        let input = Input { competition, field, unbounded: OnceLock::new() };
        Ok(inputs().entry(form).or_insert(Arc::new(input)).clone())
    }
}

impl Input {
    #[inline]
    pub fn violations(&self) -> &Violations {
        &self.competition.violations
    }

    /// The optimum of a total ranking, as the first of its co-optima.
    #[inline]
    pub fn optimum(&self, ranking: &[usize]) -> usize {
        self.field.best(self.violations(), ranking)
    }

    pub fn unbounded(&self) -> &[usize] {
        self.unbounded.get_or_init(|| self.violations().unbounded())
    }
}
