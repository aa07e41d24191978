//! Which languages could have produced some data, with any lexicon.

use std::sync::OnceLock;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Behaviours;
use crate::certificate::paradigms::Paradigms;
use crate::system::Dataset;
use crate::typology::SystemTypology;

/// A typology's languages as they sound, ready to be held against data.
pub struct Sounds<'a> {
    /// The typology.
    pub typology: &'a SystemTypology<'a>,
    /// Each overt form with the number of features in its root.
    forms: IndexSet<(usize, String), FxBuildHasher>,
    /// The forms that each cell can have: several, where co-optima sound different.
    cells: Vec<Vec<u32>>,
    /// Each language's table of those cells.
    paradigms: Paradigms,
    /// Its behaviours, merged when first asked for.
    tables: Vec<OnceLock<Behaviours>>,
}

/// Data whose words are each a root and a suffix of the rich base's lengths, as a table with gaps.
pub struct Paradigm {
    table: Behaviours<Option<u32>>,
    forms: Vec<u32>,
}

/// What a language has on the rich base that the data do not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Excess {
    /// This word of the rich base has an overt form that was never heard.
    Form(usize),
    /// It has so many root and suffix behaviours, and the data only so many.
    Behaviours((usize, usize), (usize, usize)),
}

impl<'a> Sounds<'a> {
    /// Numbers the overt forms of every language.
    pub fn new(typology: &'a SystemTypology<'a>) -> Self {
        let (base, mut forms, mut cells) =
            (typology.base, IndexSet::default(), IndexSet::<_, FxBuildHasher>::default());
        let mut numbers = Vec::new();
        for (i, word) in base.words.iter().enumerate() {
            let cut = base.roots[base.parts(i).0].len();
            let cell = |co_optima: &Vec<usize>| {
                let heard = co_optima
                    .iter()
                    .map(|&output| forms.insert_full((cut, word.labels.overt(output))).0 as u32);
                cells.insert_full(heard.sorted().dedup().collect_vec()).0 as u32
            };
            numbers.push(word.contenders.iter().map(cell).collect_vec());
        }
        let (paradigms, tables) =
            (typology.paradigms(&numbers), vec![OnceLock::new(); typology.typology.len()]);
        Self { typology, forms, cells: cells.into_iter().collect(), paradigms, tables }
    }

    fn table(&self, language: usize) -> &Behaviours {
        self.tables[language]
            .get_or_init(|| Behaviours::new(&self.paradigms.tables[language], self.paradigms.suffixes))
    }

    /// The data as a table, or `None` if their words are not like those of the rich base.
    pub(crate) fn paradigm(&self, data: &Dataset) -> Option<Paradigm> {
        let base = self.typology.base;
        let (mut roots, mut suffixes) =
            (IndexSet::<_, FxBuildHasher>::default(), IndexSet::<_, FxBuildHasher>::default());
        let (mut heard, length) =
            (FxHashMap::default(), |morpheme: usize| data.morphemes[morpheme].features.len());
        for word in &data.words {
            let (root, suffix) = match word.morphemes[..] {
                [root] => (root, None),
                [root, suffix] => (root, Some(suffix)),
                _ => return None,
            };
            if !base.roots.iter().any(|form| form.len() == length(root))
                || !base.suffixes.iter().any(|form| form.len() == suffix.map_or(0, length))
            {
                return None;
            }
            // A form that no language has gets a number that no cell holds.
            let form = self
                .forms
                .get_index_of(&(length(root), word.overt.to_string()))
                .map_or(u32::MAX, |form| form as u32);
            if heard
                .insert((roots.insert_full(root).0, suffixes.insert_full(suffix).0), form)
                .is_some_and(|before| before != form)
            {
                return None;
            }
        }
        let few_gaps = roots.len() * suffixes.len() <= 64 * data.words.len();
        if data.words.is_empty()
            || !few_gaps
            || suffixes.iter().flatten().any(|suffix| roots.contains(suffix))
        {
            return None;
        }
        let cells = (0..roots.len())
            .cartesian_product(0..suffixes.len())
            .map(|cell| heard.get(&cell).copied())
            .collect_vec();
        Some(Paradigm {
            table: Behaviours::new(&cells, suffixes.len()),
            forms: heard.into_values().sorted().dedup().collect(),
        })
    }

    /// The languages in which some lexicon gives the data.
    pub(crate) fn producers(&self, paradigm: &Paradigm) -> Vec<usize> {
        let fits =
            |form: Option<u32>, cell: u32| form.is_none_or(|form| self.cells[cell as usize].contains(&form));
        let produces = |table: &Behaviours| {
            paradigm.forms.iter().all(|&form| table.cells.iter().any(|&cell| fits(Some(form), cell)))
                && paradigm.table.embedding(table, fits).is_some()
        };
        (0..self.tables.len()).filter(|&language| produces(self.table(language))).collect()
    }

    /// How a language that produces the data overgenerates, if it does. Gaps in the data can hide a
    /// behaviour, so with gaps only unheard forms count.
    pub(crate) fn excess(&self, language: usize, paradigm: &Paradigm) -> Option<Excess> {
        let (table, suffixes) = (self.table(language), self.typology.base.suffixes.len());
        let unheard =
            |&cell: &u32| !self.cells[cell as usize].iter().any(|form| paradigm.forms.contains(form));
        if let Some(cell) = table.cells.iter().position(unheard) {
            let (row, column) = (cell / table.suffixes.len(), cell % table.suffixes.len());
            return Some(Excess::Form(table.roots[row][0] * suffixes + table.suffixes[column][0]));
        }
        let (has, shown) = (table.size(), paradigm.table.size());
        (!paradigm.table.cells.contains(&None) && (has.0 > shown.0 || has.1 > shown.1))
            .then_some(Excess::Behaviours(has, shown))
    }
}
