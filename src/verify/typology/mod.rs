//! Checks a typology against the raw violations of all candidates, bounded ones too.
//!
//! Plain evaluation shows that each language is real and listed once. Only z3 shows that each grammar
//! is exact and that no language is missing.

#[cfg(feature = "smt")]
mod by_z3;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::certificate::evidence;
use crate::erc::Erc;
use crate::ranking::rcd;
use crate::typology::{Typology, language_name};

/// What was checked of a typology, and what was wrong.
#[derive(Clone, Debug, Default)]
pub struct TypologyCheck {
    /// The number of languages.
    pub languages: usize,
    /// The number of candidates that they were checked against.
    pub candidates: usize,
    /// Languages whose outputs, and no others, win under a ranking that their grammar allows.
    pub generated: usize,
    /// Languages whose outputs no earlier language has.
    pub distinct: usize,
    /// What z3 confirmed, or `None` in a build without it.
    pub smt: Option<SmtCheck>,
    /// Everything that was refuted or left undecided, in words.
    pub faults: Vec<String>,
}

/// What z3 confirmed of a typology.
#[derive(Clone, Copy, Debug, Default)]
pub struct SmtCheck {
    /// Grammars that some ranking satisfies.
    pub consistent: usize,
    /// Grammars that hold exactly when their language's outputs win.
    pub exact: usize,
    /// Whether every ranking satisfies some grammar.
    pub complete: bool,
}

impl TypologyCheck {
    /// Whether no check that ran found a fault.
    pub fn confirmed(&self) -> bool {
        self.faults.is_empty()
    }
}

/// Checks a typology, given a grammar for each language. `progress` hears how many more languages are done.
///
/// ```
/// use cbl::{Limits, tableau::Violations, typology::{Contest, Typology}, verify};
/// let tableau = Violations::from_rows(2, [[0, 1], [1, 0]]);
/// let typology = Typology::new(2, vec![Contest::new(&tableau)], &[], Limits::default().languages, &|_| {})?;
/// assert!(verify::check_typology(&typology, &typology.grammars(), &|_| {}).confirmed());
/// # Ok::<(), cbl::Error>(())
/// ```
pub fn check_typology(
    typology: &Typology,
    grammars: &[Vec<Erc>],
    progress: &(dyn Fn(usize) + Sync),
) -> TypologyCheck {
    assert_eq!(grammars.len(), typology.len(), "one grammar per language");
    let languages = typology.len();
    let ((smt, smt_faults), (ungenerated, repeated)) = rayon::join(
        || by_z3::check(typology, grammars, progress),
        || (ungenerated(typology, grammars), repeated(typology)),
    );
    TypologyCheck {
        languages,
        candidates: typology.inputs.iter().map(|input| input.violations.candidates()).sum(),
        generated: languages - ungenerated.len(),
        distinct: languages - repeated.len(),
        smt,
        faults: [ungenerated, repeated, smt_faults].concat(),
    }
}

/// RCD only proposes the ranking; it is judged by the definition of an optimum.
fn ungenerated(typology: &Typology, grammars: &[Vec<Erc>]) -> Vec<String> {
    let fault = |(language, grammar): (usize, &Vec<Erc>)| {
        let name = language_name(language);
        let Some(ranking) = rcd(typology.width, grammar).map(|hierarchy| hierarchy.ranking()) else {
            return Some(format!("no ranking was found for the grammar of {name}"));
        };
        let obeyed = |erc: &Erc| evidence::satisfies(&ranking, erc);
        if !grammar.iter().chain(&typology.a_priori).all(obeyed) {
            return Some(format!("the ranking found for {name} breaks its grammar or an a priori ranking"));
        }
        let wrong = (0..typology.inputs.len()).find(|&input| {
            let violations = typology.inputs[input].violations;
            let mut optima = (0..violations.candidates()).collect_vec();
            for &c in &ranking {
                let best = optima.iter().map(|&candidate| violations.row(candidate)[c]).min();
                optima.retain(|&candidate| Some(violations.row(candidate)[c]) == best);
            }
            optima != typology.outputs(language, input)
        });
        wrong.map(|input| format!("a ranking of {name} gives other outputs for input {}", input + 1))
    };
    grammars.par_iter().enumerate().filter_map(fault).collect()
}

fn repeated(typology: &Typology) -> Vec<String> {
    let mut seen = FxHashMap::default();
    let fault = |language: usize| {
        let outputs = (0..typology.inputs.len()).map(|input| typology.outputs(language, input)[0] as u32);
        let first = *seen.entry(outputs.collect_vec()).or_insert(language);
        (first != language).then(|| {
            format!("{} and {} have the same outputs", language_name(first), language_name(language))
        })
    };
    (0..typology.len()).filter_map(fault).collect()
}

#[cfg(not(feature = "smt"))]
mod by_z3 {
    use super::{Erc, SmtCheck, Typology};

    pub fn check(_: &Typology, _: &[Vec<Erc>], _: &dyn Fn(usize)) -> (Option<SmtCheck>, Vec<String>) {
        (None, Vec::new())
    }
}
