//! Languages, their data sets and implications.
//!
//! ```
//! use cbl::{Limits, tableau::Violations, typology::{Contest, Typology}};
//! let tableau = Violations::from_rows(2, [[0, 1], [1, 0], [1, 1]]);
//! let typology = Typology::new(2, vec![Contest::new(&tableau)], &[], Limits::default().languages, &|_| {})?;
//! assert_eq!(typology.len(), 2);
//! # Ok::<(), cbl::Error>(())
//! ```

mod bounding;
mod by_constraint;
mod by_input;
mod implications;
mod of_system;
mod survivors;
mod weighted;
mod without;

use std::cell::{Cell, LazyCell};

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;

pub use bounding::Bounded;
pub use implications::Mapping;
pub use of_system::SystemTypology;
pub use weighted::Weighted;
pub use without::{a_priori_ercs, restricted};

pub(crate) use implications::TOrder;

use crate::erc::Erc;
use crate::ranking::{conditions, contenders, skeletal_basis};
use crate::tableau::Violations;
use crate::{Limit, Result};

/// The most bytes of languages that are kept before their number is known to be within the limit.
const MEMORY: usize = 400 << 20;

/// One input, as a typology sees it.
#[derive(Clone, Debug)]
pub struct Contest<'a> {
    /// Every candidate's violations.
    pub violations: &'a Violations,
    /// The contenders, each as its co-optima.
    pub contenders: Vec<Vec<usize>>,
}

impl<'a> Contest<'a> {
    /// Finds the contenders of a tableau, which must have a candidate.
    pub fn new(violations: &'a Violations) -> Self {
        Self { violations, contenders: contenders(violations) }
    }

    /// The first co-optimum of each contender.
    pub(crate) fn firsts(&self) -> Vec<usize> {
        self.contenders.iter().map(|co_optima| co_optima[0]).collect()
    }

    /// For each contender, ERCs that hold exactly when it wins.
    pub fn conditions(&self) -> Vec<Vec<Erc>> {
        let firsts = self.firsts();
        firsts.iter().map(|&winner| conditions(self.violations, winner, &firsts)).collect()
    }

    /// The number of candidates that win under no ranking.
    pub(crate) fn bounded(&self) -> usize {
        self.violations.candidates() - self.contenders.iter().map(Vec::len).sum::<usize>()
    }
}

/// A language: for each input, the position of its winner among that input's contenders.
pub type Language = Box<[u32]>;

/// The name of the language at a position: `L1`, `L2`, …
pub fn language_name(language: usize) -> String {
    format!("L{}", language + 1)
}

/// All the languages of some inputs.
#[derive(Clone, Debug)]
pub struct Typology<'a> {
    /// The number of constraints.
    pub width: usize,
    /// The inputs.
    pub inputs: Vec<Contest<'a>>,
    /// The rankings that every language must obey.
    pub a_priori: Vec<Erc>,
    /// The languages. [`Typology::new`] sorts them by their outputs.
    pub languages: Vec<Language>,
}

/// The languages that a search has met.
struct Found<'a> {
    languages: Vec<Language>,
    count: usize,
    /// Later languages are only counted, until the count is known to be within the limit.
    room: usize,
    limit: Limit,
    progress: &'a dyn Fn(usize),
}

impl Found<'_> {
    fn add(&mut self, language: &[u32]) -> Result<()> {
        self.count += 1;
        if self.count <= self.room {
            self.languages.push(language.into());
        }
        if self.count.is_multiple_of(64) {
            (self.progress)(self.count);
        }
        self.limit.admit(self.count)
    }

    fn restart(&mut self) {
        (self.languages, self.count) = (Vec::new(), 0);
    }
}

impl<'a> Typology<'a> {
    /// Finds the languages. `progress` hears how many have been found.
    ///
    /// Going constraint by constraint is far quicker on real systems, but can visit 2^k states for k
    /// languages. When it finds too few languages for its work, going input by input takes over, which
    /// is polynomial per language.
    pub fn new(
        width: usize,
        inputs: Vec<Contest<'a>>,
        a_priori: &[Erc],
        limit: Limit,
        progress: &dyn Fn(usize),
    ) -> Result<Self> {
        Self::found_by(width, inputs, a_priori, limit, progress, |typology, found| {
            let (fallback, probed) = (LazyCell::new(|| by_input::Search::new(typology)), Cell::new(false));
            let probe = || if probed.replace(true) { Ok(()) } else { fallback.refuse_if_vast(limit) };
            if by_constraint::languages(typology, found, &probe)? {
                return Ok(());
            }
            found.restart();
            probe()?;
            fallback.languages(found)
        })
    }

    /// The same languages, found input by input whatever the shape of the problem.
    pub fn by_input(width: usize, inputs: Vec<Contest<'a>>, a_priori: &[Erc], limit: Limit) -> Result<Self> {
        Self::found_by(width, inputs, a_priori, limit, &|_| {}, |typology, found| {
            by_input::Search::new(typology).languages(found)
        })
    }

    fn found_by(
        width: usize,
        inputs: Vec<Contest<'a>>,
        a_priori: &[Erc],
        limit: Limit,
        progress: &dyn Fn(usize),
        search: impl Fn(&Self, &mut Found) -> Result<()>,
    ) -> Result<Self> {
        let room = MEMORY / (4 * inputs.len() + 32);
        let mut typology = Self { width, inputs, a_priori: a_priori.to_vec(), languages: Vec::new() };
        let mut found = Found { languages: Vec::new(), count: 0, room, limit, progress };
        search(&typology, &mut found)?;
        if found.count > room {
            found.restart();
            found.room = usize::MAX;
            search(&typology, &mut found)?;
        }
        typology.languages = found.languages;
        typology.languages.par_sort_unstable();
        Ok(typology)
    }

    /// The number of languages.
    pub fn len(&self) -> usize {
        self.languages.len()
    }

    /// Whether there is no language, as when the a priori rankings contradict each other.
    pub fn is_empty(&self) -> bool {
        self.languages.is_empty()
    }

    /// The co-optimal outputs of an input in a language.
    pub fn outputs(&self, language: usize, input: usize) -> &[usize] {
        &self.inputs[input].contenders[self.languages[language][input] as usize]
    }

    /// The languages in which each input has an output among its `heard` candidates, if it has any.
    pub fn languages_with(&self, heard: &[Vec<usize>]) -> Vec<usize> {
        let fits = |language: usize, input: usize| {
            heard[input].is_empty()
                || self.outputs(language, input).iter().any(|output| heard[input].contains(output))
        };
        (0..self.len()).filter(|&language| (0..heard.len()).all(|input| fits(language, input))).collect()
    }

    /// The skeletal basis of one language.
    pub fn grammar(&self, language: usize) -> Vec<Erc> {
        let winners = self.inputs.iter().enumerate().map(|(i, input)| (input, self.outputs(language, i)[0]));
        self.basis(
            winners
                .flat_map(|(input, winner)| conditions(input.violations, winner, &input.firsts()))
                .collect(),
        )
    }

    /// The skeletal basis of each language.
    pub fn grammars(&self) -> Vec<Vec<Erc>> {
        let conditions: Vec<_> = self.inputs.par_iter().map(Contest::conditions).collect();
        let rows = |language: &Language| {
            let rows = conditions.iter().zip(language).flat_map(|(input, &winner)| &input[winner as usize]);
            rows.unique().cloned().collect()
        };
        self.languages.par_iter().map(|language| self.basis(rows(language))).collect()
    }

    fn basis(&self, mut rows: Vec<Erc>) -> Vec<Erc> {
        rows.extend_from_slice(&self.a_priori);
        skeletal_basis(self.width, &rows).expect("a language has a ranking")
    }

    /// How many total rankings give each language, or `None` if counting them is past the budget.
    pub fn rankings(&self) -> Option<Vec<BigUint>> {
        by_constraint::rankings(self)
    }
}
