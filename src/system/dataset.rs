//! Learning data: words, cut into morphemes, as they were heard.

use std::ops::Range;
use std::sync::Arc;

use super::{Form, System, Value};
use crate::certificate::Feature;

/// The words that a learner gets. Their morphemes' features are numbered end to end.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// Its name.
    pub name: String,
    /// The morphemes.
    pub morphemes: Vec<Morpheme>,
    /// The words, in the order that they are learned from.
    pub words: Vec<Word>,
    /// How many values each feature has.
    pub values: Vec<usize>,
    /// Each feature's underlying value, where the data give it.
    pub given: Vec<Option<Value>>,
}

/// A morpheme.
#[derive(Clone, Debug)]
pub struct Morpheme {
    /// Its name.
    pub name: String,
    /// Its features.
    pub features: Range<usize>,
}

/// A word.
#[derive(Clone, Debug)]
pub struct Word {
    /// Its name.
    pub name: String,
    /// Its morphemes in order.
    pub morphemes: Vec<usize>,
    /// What was heard.
    pub overt: Arc<str>,
    /// The surface value of each of its features.
    pub surface: Form,
    /// The candidates that sound like it, in the order that they are tried.
    pub interpretations: Arc<[usize]>,
    /// Words with the same number here share one interpretation. The numbers are dense from 0.
    pub commitment: usize,
    /// The word of the rich base that it was made from, if it was.
    pub source: Option<usize>,
}

impl Dataset {
    /// Adds a morpheme, with the number of values of each feature and its given value, if any.
    pub fn add_morpheme(
        &mut self,
        name: String,
        features: impl IntoIterator<Item = (usize, Option<Value>)>,
    ) -> usize {
        let start = self.values.len();
        for (values, given) in features {
            self.values.push(values);
            self.given.push(given);
        }
        self.morphemes.push(Morpheme { name, features: start..self.values.len() });
        self.morphemes.len() - 1
    }

    /// A word's features, in the order of its surface values.
    pub fn features(&self, word: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.words[word].morphemes.iter().flat_map(|&morpheme| self.morphemes[morpheme].features.clone())
    }

    /// The morpheme that a feature belongs to, and its position there.
    pub(crate) fn locate(&self, feature: usize) -> Feature {
        let morpheme = self.morphemes.partition_point(|morpheme| morpheme.features.end <= feature);
        Feature { morpheme, position: feature - self.morphemes[morpheme].features.start }
    }

    /// An input of a word in writing, with hyphens between its morphemes.
    pub(crate) fn spell_input(&self, system: &dyn System, word: usize, input: &[Value]) -> String {
        let mut values = input.iter().copied().map(Some);
        let morphemes = self.words[word].morphemes.iter().map(|&morpheme| {
            system.spell(&values.by_ref().take(self.morphemes[morpheme].features.len()).collect::<Vec<_>>())
        });
        morphemes.collect::<Vec<_>>().join("-")
    }
}
