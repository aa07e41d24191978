//! The one form that every file takes in memory.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Grammar, Scale, Violations, find_constraint};
use crate::erc::{Constraint, Erc};
use crate::{Error, Result};

/// Constraints, with either tableaux or ERCs over them, all in the order of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The constraints.
    pub constraints: Vec<Constraint>,
    /// For each constraint, what its stored violations stand for.
    pub scales: Vec<Scale>,
    /// The tableaux. An ERC table has none, and any other table has some.
    pub tableaux: Vec<Tableau>,
    /// The heads of an ERC table's label columns.
    pub label_heads: Vec<String>,
    /// The rows of an ERC table.
    pub ercs: Vec<LabelledErc>,
    /// Rankings given beforehand, as (higher, lower): a priori rankings and Praat's fixed rankings.
    pub a_priori: Vec<(usize, usize)>,
    /// Praat's ranking values.
    pub grammar: Option<Grammar>,
}

/// One input and its candidates, of which there is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Tableau {
    /// The input's label.
    pub input: String,
    /// The word that the input is a form of, such as `r1-s2`.
    pub word: Option<String>,
    /// Each candidate's label: with hidden structure, its full parse.
    pub outputs: Vec<String>,
    /// Each candidate's overt form. Empty if the table has no hidden structure.
    pub overt: Vec<String>,
    /// Each candidate's frequency; above 0 marks a winner. An overt form's frequency repeats on each of its parses.
    pub frequencies: Vec<f64>,
    /// Each candidate's violations, on the table's scales.
    pub violations: Violations,
}

/// A row of an ERC table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledErc {
    /// A label under each of the table's label heads.
    pub labels: Vec<String>,
    /// The row.
    pub erc: Erc,
}

/// How often an input had an output: one entry of a pair distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// The input's label.
    pub input: String,
    /// A candidate's label, or an overt form.
    pub output: String,
    /// How often.
    pub frequency: f64,
}

/// Something that was heard for an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    /// The candidates that it may have been: several only if its structure is hidden.
    pub candidates: Vec<usize>,
    /// How often.
    pub frequency: f64,
}

impl Tableau {
    /// What stands between an overt form and its parse in one label, as Praat writes it.
    pub(crate) const ARROW: &str = " \\-> ";

    /// A tableau for `width` constraints that awaits its candidates.
    pub fn new(input: String, width: usize) -> Self {
        let violations = Violations::new(width);
        Self { input, word: None, outputs: vec![], overt: vec![], frequencies: vec![], violations }
    }

    /// What a candidate sounds like: its overt form, or its label if nothing is hidden.
    pub fn overt_form(&self, candidate: usize) -> &str {
        self.overt.get(candidate).unwrap_or(&self.outputs[candidate])
    }

    /// A candidate's overt form and parse in one label.
    pub(crate) fn full_label(&self, candidate: usize) -> String {
        match self.overt.get(candidate) {
            Some(overt) => format!("{overt}{}{}", Self::ARROW, self.outputs[candidate]),
            None => self.outputs[candidate].clone(),
        }
    }

    /// The candidates with a frequency above 0.
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.outputs.len()).filter(|&candidate| self.frequencies[candidate] > 0.0)
    }

    /// All that was heard or, if only the `most_frequent` counts, whatever ties for that.
    pub fn observed(&self, most_frequent: bool) -> Vec<Observed> {
        match most_frequent {
            true => self.heard().into_iter().max_set_by(|a, b| a.frequency.total_cmp(&b.frequency)),
            false => self.heard(),
        }
    }

    /// A frequency that all parses of an overt form share belongs to that form;
    /// any other belongs to its own candidate.
    fn heard(&self) -> Vec<Observed> {
        let heard =
            |candidates: Vec<usize>| Observed { frequency: self.frequencies[candidates[0]], candidates };
        if self.overt.is_empty() {
            return self.winners().map(|winner| heard(vec![winner])).collect();
        }
        let mut forms: IndexMap<&str, Vec<usize>> = IndexMap::new();
        self.overt.iter().enumerate().for_each(|(parse, form)| forms.entry(form).or_default().push(parse));
        let shared =
            |parses: &[usize]| parses.iter().all(|&p| self.frequencies[p] == self.frequencies[parses[0]]);
        let groups = forms.into_values().flat_map(|parses| match shared(&parses) {
            true => vec![parses],
            false => parses.into_iter().map(|parse| vec![parse]).collect(),
        });
        groups.map(heard).filter(|observed| observed.frequency > 0.0).collect()
    }
}

impl Table {
    /// A table of these constraints with nothing in it yet.
    pub fn new(constraints: Vec<Constraint>) -> Self {
        Self { scales: vec![Scale::Counts; constraints.len()], constraints, ..Self::default() }
    }

    /// The number of constraints.
    pub fn width(&self) -> usize {
        self.constraints.len()
    }

    /// The number of candidates in all tableaux.
    pub fn candidates(&self) -> usize {
        self.tableaux.iter().map(|tableau| tableau.outputs.len()).sum()
    }

    /// Whether the table holds ERCs rather than tableaux.
    pub fn is_erc_table(&self) -> bool {
        self.tableaux.is_empty()
    }

    /// The constraint with this full or short name, or the only one that differs from it in case or spacing.
    pub fn constraint(&self, name: &str) -> Result<usize> {
        let known = self.constraints.iter().flat_map(|constraint| [&constraint.name, constraint.label()]);
        find_constraint(&self.constraints, name)
            .ok_or_else(|| Error::unknown("constraint", name.trim(), known))
    }

    /// Replaces all frequencies with those of a pair distribution, whose outputs may be
    /// candidates' labels or overt forms.
    pub fn observe(&mut self, observations: &[Observation]) -> Result<()> {
        let mut by_input: FxHashMap<&str, Vec<&Observation>> = FxHashMap::default();
        observations.iter().for_each(|seen| by_input.entry(&seen.input).or_default().push(seen));
        let inputs: rustc_hash::FxHashSet<&str> =
            self.tableaux.iter().map(|tableau| &*tableau.input).collect();
        if let Some(seen) = observations.iter().find(|seen| !inputs.contains(&*seen.input)) {
            return Err(Error::unknown(
                "input",
                &seen.input,
                self.tableaux.iter().map(|tableau| &tableau.input),
            ));
        }
        for tableau in &mut self.tableaux {
            tableau.frequencies.fill(0.0);
            let mut named: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for candidate in 0..tableau.outputs.len() {
                let mut labels = vec![tableau.full_label(candidate), tableau.outputs[candidate].clone()];
                labels.push(tableau.overt_form(candidate).into());
                labels.dedup();
                labels.into_iter().for_each(|label| named.entry(label).or_default().push(candidate));
            }
            for seen in
                by_input.get(&*tableau.input).into_iter().flatten().filter(|seen| seen.frequency > 0.0)
            {
                let Some(candidates) = named.get(&seen.output) else {
                    let kind = format!("candidate of `{}` called", tableau.input);
                    return Err(Error::unknown(&kind, &seen.output, &tableau.outputs));
                };
                candidates.iter().for_each(|&candidate| tableau.frequencies[candidate] += seen.frequency);
            }
        }
        Ok(())
    }
}
