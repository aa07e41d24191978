//! A system whose inputs and candidates are simply listed, as in a file of tableaux.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Competition, Dataset, Entry, Form, Labels, System, Value, Word};
use crate::erc::Constraint;
use crate::tableau::{Grammar, Scale, Table, Tableau};
use crate::{Error, Result};

/// Tableaux as a system. An input is the number of its tableau, and is always known.
pub struct ListedSystem {
    /// Whether all stored violations are the counts themselves, and so can be added up.
    pub(crate) counts: bool,
    /// The ranking values of a Praat file.
    pub(crate) grammar: Option<Grammar>,
    name: String,
    constraints: Vec<Constraint>,
    tableaux: Vec<Arc<Tableau>>,
    competitions: Vec<OnceLock<Arc<Competition>>>,
    /// The tableaux by the letters of their inputs.
    by_input: FxHashMap<String, Vec<usize>>,
    /// Per tableau, the parses of each overt form, by its letters.
    by_overt: Vec<OnceLock<FxHashMap<String, Vec<usize>>>>,
}

/// A tableau's labels, made distinct: some files label each parse by its overt form alone.
struct Numbered {
    tableau: Arc<Tableau>,
    /// For each candidate, how many up to it have its label.
    numbers: Vec<u32>,
}

impl Numbered {
    fn new(tableau: Arc<Tableau>) -> Self {
        let mut seen = FxHashMap::<&str, u32>::default();
        let numbers =
            tableau.outputs.iter().map(|label| *seen.entry(label).and_modify(|n| *n += 1).or_insert(1));
        Self { numbers: numbers.collect(), tableau }
    }
}

impl Labels for Numbered {
    fn output(&self, candidate: usize) -> String {
        match (&self.tableau.outputs[candidate], self.numbers[candidate]) {
            (label, 1) => label.clone(),
            (label, number) => format!("{label} #{number}"),
        }
    }

    fn overt(&self, candidate: usize) -> String {
        self.tableau.overt_form(candidate).into()
    }
}

impl ListedSystem {
    /// The system of a table of tableaux.
    pub fn new(name: &str, table: Table) -> Result<Self> {
        if table.is_erc_table() {
            return Err(Error::input(format!(
                "{name} holds ERCs, and a learner needs candidates; try `cbl rank`"
            )));
        }
        if !table.a_priori.is_empty() {
            return Err(Error::input(format!(
                "{name} has a priori rankings, which this learner cannot keep; try `cbl rank`"
            )));
        }
        let mut by_input = FxHashMap::<_, Vec<_>>::default();
        table
            .tableaux
            .iter()
            .enumerate()
            .for_each(|(i, tableau)| by_input.entry(letters(&tableau.input)).or_default().push(i));
        Ok(Self {
            counts: table.scales.iter().all(|scale| *scale == Scale::Counts),
            grammar: table.grammar,
            name: name.into(),
            constraints: table.constraints,
            competitions: vec![OnceLock::new(); table.tableaux.len()],
            by_overt: vec![OnceLock::new(); table.tableaux.len()],
            tableaux: table.tableaux.into_iter().map(Arc::new).collect(),
            by_input,
        })
    }

    /// The overt forms that the table itself marks as heard: all of them, or each input's most frequent.
    pub fn observed(&self, most_frequent: bool) -> Result<Dataset> {
        let mut dataset = Dataset { name: self.name.clone(), ..Dataset::default() };
        for (i, tableau) in self.tableaux.iter().enumerate() {
            let mut heard = tableau.observed(most_frequent);
            heard.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));
            let forms = heard.iter().map(|heard| tableau.overt_form(heard.candidates[0])).unique();
            forms
                .take(if most_frequent { 1 } else { usize::MAX })
                .for_each(|overt| self.add_word(&mut dataset, i, overt));
        }
        match dataset.words.is_empty() {
            true => Err(Error::input(format!(
                "{}: no tableau has a winner; name the overt forms with --winners",
                self.name
            ))),
            false => Ok(dataset),
        }
    }

    /// Reads inputs and their overt forms. Where no label is the same, brackets and separators may differ.
    pub fn dataset(&self, name: &str, entries: &[Entry]) -> Result<Dataset> {
        let mut dataset = Dataset { name: name.into(), ..Dataset::default() };
        for Entry { place, word, form, input } in entries {
            let wrong = |error: Error| Error::input(format!("{place}: {error}"));
            let input = input.as_ref().unwrap_or(word);
            let i =
                find(&format!("input of {}", self.name), input, &self.by_input, |i| &self.tableaux[i].input)
                    .map_err(wrong)?;
            let tableau = &self.tableaux[i];
            let parse = find(&format!("overt form of {}", tableau.input), form, self.parses(i), |parse| {
                tableau.overt_form(parse)
            })
            .map_err(wrong)?;
            self.add_word(&mut dataset, i, tableau.overt_form(parse));
        }
        Ok(dataset)
    }

    /// The tableau that a word of one of its data sets was heard for.
    pub(crate) fn tableau(&self, word: &Word) -> Option<&Tableau> {
        Some(&self.tableaux[self.number(&word.surface)?])
    }

    fn parses(&self, i: usize) -> &FxHashMap<String, Vec<usize>> {
        self.by_overt[i].get_or_init(|| {
            let (tableau, mut parses) = (&self.tableaux[i], FxHashMap::<_, Vec<_>>::default());
            (0..tableau.outputs.len())
                .for_each(|parse| parses.entry(letters(tableau.overt_form(parse))).or_default().push(parse));
            parses
        })
    }

    fn add_word(&self, dataset: &mut Dataset, i: usize, overt: &str) {
        let (tableau, form) = (&self.tableaux[i], Form::from_slice(&(i as u32).to_le_bytes()));
        let name = tableau.word.clone().unwrap_or_else(|| tableau.input.clone());
        let morpheme = dataset.add_morpheme(name.clone(), form.iter().map(|&byte| (256, Some(byte))));
        let interpretations = self.parses(i)[&letters(overt)]
            .iter()
            .copied()
            .filter(|&parse| tableau.overt_form(parse) == overt)
            .collect();
        let commitment = dataset.words.len();
        dataset.words.push(Word {
            name,
            morphemes: vec![morpheme],
            overt: overt.into(),
            surface: form,
            interpretations,
            commitment,
            source: None,
        });
    }

    fn number(&self, input: &[Value]) -> Option<usize> {
        Some(u32::from_le_bytes(input.try_into().ok()?) as usize).filter(|&i| i < self.tableaux.len())
    }
}

/// A label without its outer brackets and its separators, which programs write in different ways.
fn letters(label: &str) -> String {
    label.trim_matches(['[', ']', '|', '/']).replace([' ', '-'], "")
}

fn find<'a>(
    kind: &str,
    wanted: &str,
    index: &FxHashMap<String, Vec<usize>>,
    label: impl Fn(usize) -> &'a str,
) -> Result<usize> {
    let Some(alike) = index.get(&letters(wanted)) else {
        return Err(Error::unknown(
            &format!("{kind} called"),
            wanted,
            index.values().flatten().sorted().map(|&i| label(i)),
        ));
    };
    let only = alike.iter().map(|&i| label(i)).all_equal().then_some(alike[0]);
    let found = alike.iter().copied().find(|&i| label(i) == wanted).or(only);
    found.ok_or_else(|| {
        Error::input(format!(
            "`{wanted}` could be {}",
            alike.iter().map(|&i| format!("`{}`", label(i))).unique().join(" or ")
        ))
    })
}

impl System for ListedSystem {
    fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    fn competition(&self, input: &[Value]) -> Result<Arc<Competition>> {
        let i = self
            .number(input)
            .ok_or_else(|| Error::input(format!("{input:?} is not an input of {}", self.name)))?;
        let tableau = &self.tableaux[i];
        Ok(self.competitions[i]
            .get_or_init(|| {
                let labels = Arc::new(Numbered::new(tableau.clone()));
                Arc::new(Competition::new(input.into(), tableau.violations.clone(), labels))
            })
            .clone())
    }

    fn is_unfaithful(&self, _: usize, _: Value, _: Value) -> bool {
        false
    }

    fn spell(&self, form: &[Option<Value>]) -> String {
        let number = self.number(&form.iter().flatten().copied().collect_vec());
        number.map_or("?".into(), |i| self.tableaux[i].input.trim_matches('/').into())
    }

    fn feature_name(&self, _: usize) -> String {
        "input".into()
    }

    fn value_name(&self, _: usize, value: Value) -> String {
        value.to_string()
    }
}
