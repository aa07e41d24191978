//! A data set as the rivals hear it: forms drawn by frequency, each with the inputs that it could have.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use rand::SeedableRng;
use rand_distr::{Distribution, weighted::WeightedAliasIndex};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Rng;
use super::arena::{Arena, Input};
use super::field::Field;
use crate::system::{Dataset, Form, ListedSystem, Word};
use crate::{Error, Result};

/// A data set, ready for any learner and for the judge.
pub struct Corpus<'a> {
    /// The system.
    pub arena: &'a Arena<'a>,
    /// The data.
    pub data: &'a Dataset,
    /// Each morpheme's possible underlying forms: one, if the data give it.
    pub(super) forms: Vec<Vec<Form>>,
    pub(super) meanings: Vec<Meaning>,
    pub(super) heard: Vec<Heard>,
    lottery: WeightedAliasIndex<f64>,
}

/// What a speaker sets out to say: a known input, or a string of morphemes.
pub struct Meaning {
    /// The first word that has it.
    pub word: usize,
    /// Its morphemes, each once.
    pub morphemes: Vec<usize>,
    /// An input for each choice of their underlying forms, the last morpheme's varying fastest.
    pub inputs: Vec<Arc<Input>>,
    /// Each of those choices, as a position among each morpheme's forms.
    pub choices: Vec<SmallVec<[usize; 2]>>,
    /// What was heard for it: more than one thing, if it varies.
    pub heard: Vec<usize>,
}

/// One way that a meaning sounded.
pub struct Heard {
    pub meaning: usize,
    /// The first word that has it.
    pub word: usize,
    pub frequency: f64,
    pub interpretations: Arc<[usize]>,
    /// Per input of the meaning, the contenders that have an interpretation among their co-optima.
    pub winners: Vec<SmallVec<[usize; 2]>>,
    parses: Vec<Field>,
}

impl Heard {
    /// Robust Interpretive Parsing: the most harmonic interpretation, optimal or not.
    #[inline]
    pub fn parse(&self, meaning: &Meaning, input: usize, ranking: &[usize]) -> usize {
        self.parses[input].best(meaning.inputs[input].violations(), ranking)
    }
}

impl<'a> Corpus<'a> {
    /// Without `frequencies`, one for each word, each word counts once.
    pub fn new(arena: &'a Arena<'a>, data: &'a Dataset, frequencies: Option<&[f64]>) -> Result<Self> {
        let mut meanings = IndexMap::<_, IndexMap<_, (usize, f64), FxBuildHasher>, FxBuildHasher>::default();
        for (i, word) in data.words.iter().enumerate() {
            let known: Option<Form> = data.features(i).map(|feature| data.given[feature]).collect();
            let heard = meanings.entry(known.ok_or(&word.morphemes)).or_default();
            heard.entry(&word.interpretations).or_insert((i, 0.0)).1 += frequencies.map_or(1.0, |all| all[i]);
        }
        let weights = meanings.values().flat_map(IndexMap::values).map(|&(_, frequency)| frequency).collect();
        let lottery = WeightedAliasIndex::new(weights).map_err(|error| {
            Error::input(format!("{}: the frequencies cannot be drawn from: {error}", data.name))
        })?;
        let size = |feature: usize| data.given[feature].map_or(data.values[feature], |_| 1);
        let inputs =
            meanings.values().map(|heard| data.features(heard[0].0).map(size).fold(1, usize::saturating_mul));
        arena.limits.candidates.admit(inputs.fold(0, usize::saturating_add))?;
        let forms = data.morphemes.iter().map(|morpheme| underlying_forms(data, morpheme.features.clone()));
        let mut corpus =
            Self { arena, data, forms: forms.collect(), meanings: Vec::new(), heard: Vec::new(), lottery };
        for heard in meanings.values() {
            corpus.add_meaning(heard[0].0)?;
            heard.values().for_each(|&(word, frequency)| corpus.add_heard(word, frequency));
        }
        Ok(corpus)
    }

    fn add_meaning(&mut self, word: usize) -> Result<()> {
        let parts = &self.data.words[word].morphemes;
        let morphemes = parts.iter().copied().unique().collect_vec();
        let choices = morphemes.iter().map(|&morpheme| 0..self.forms[morpheme].len());
        let choices = choices.multi_cartesian_product().map(SmallVec::from_vec).collect_vec();
        let input = |choice: &SmallVec<_>| {
            let chosen = |&part: &usize| {
                let all = morphemes.iter().zip(choice).filter(move |&(&morpheme, _)| morpheme == part);
                all.flat_map(|(&morpheme, &form): (_, &usize)| self.forms[morpheme][form].clone())
                    .collect_vec()
            };
            self.arena.input(parts.iter().flat_map(chosen).collect())
        };
        let inputs = choices.iter().map(input).collect::<Result<_>>()?;
        self.meanings.push(Meaning { word, morphemes, inputs, choices, heard: Vec::new() });
        Ok(())
    }

    fn add_heard(&mut self, word: usize, frequency: f64) {
        let (meaning, interpretations) =
            (self.meanings.len() - 1, self.data.words[word].interpretations.clone());
        let winners = |input: &Arc<Input>| {
            let fits =
                |co_optima: &&Vec<usize>| co_optima.iter().any(|output| interpretations.contains(output));
            input.competition.contenders.iter().filter(fits).map(|co_optima| co_optima[0]).collect()
        };
        let Meaning { inputs, heard, .. } = &mut self.meanings[meaning];
        let parses = inputs.iter().map(|input| Field::new(input.violations(), &interpretations)).collect();
        let winners = inputs.iter().map(winners).collect();
        heard.push(self.heard.len());
        self.heard.push(Heard { meaning, word, frequency, interpretations, winners, parses });
    }

    /// Whether the data give every word's input.
    pub(crate) fn inputs_known(&self) -> bool {
        !self.data.given.contains(&None)
    }

    /// Whether some form has more than one interpretation.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.heard.iter().any(|heard| heard.interpretations.len() > 1)
    }

    /// Whether some word was heard in more than one way.
    pub(crate) fn varies(&self) -> bool {
        self.heard.len() > self.meanings.len()
    }

    /// The next form that a learner hears.
    #[inline]
    pub(super) fn draw(&self, rng: &mut Rng) -> (&Heard, &Meaning) {
        let heard = &self.heard[self.lottery.sample(rng)];
        (heard, &self.meanings[heard.meaning])
    }

    /// The random numbers of a run. They depend on what was heard, so that the data sets of a batch are
    /// independent trials, and each runs the same alone as in the batch.
    pub(super) fn rng(&self, seed: u64) -> Rng {
        let bytes = self.data.words.iter().flat_map(|word| word.overt.bytes());
        Rng::seed_from_u64(
            bytes.fold(seed, |hash, byte| hash.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte)),
        )
    }

    /// The input that a meaning has when each morpheme has the given one of its forms.
    pub(super) fn input_of(&self, meaning: &Meaning, form: impl Fn(usize) -> usize) -> usize {
        meaning
            .morphemes
            .iter()
            .fold(0, |input, &morpheme| input * self.forms[morpheme].len() + form(morpheme))
    }

    /// The same for every meaning.
    pub(super) fn inputs_of(&self, lexicon: &[usize]) -> Vec<usize> {
        self.meanings.iter().map(|meaning| self.input_of(meaning, |morpheme| lexicon[morpheme])).collect()
    }

    /// One of a morpheme's forms in writing.
    pub(super) fn spell(&self, morpheme: usize, form: usize) -> String {
        self.arena.system.spell(&self.forms[morpheme][form].iter().copied().map(Some).collect_vec())
    }
}

fn underlying_forms(data: &Dataset, features: std::ops::Range<usize>) -> Vec<Form> {
    let values = |feature: usize| match data.given[feature] {
        Some(value) => vec![value],
        None => (0..data.values[feature]).map(|value| value as u8).collect(),
    };
    features.map(values).multi_cartesian_product().map(Form::from_vec).collect()
}

/// Each word's frequency in its tableau. A frequency that all parses of an overt form share belongs to that
/// form; otherwise the word is split into one for each parse that has a frequency of its own.
pub fn frequencies(system: &ListedSystem, data: &mut Dataset) -> Vec<f64> {
    let mut frequencies = Vec::new();
    for word in std::mem::take(&mut data.words) {
        let frequency =
            |parse: usize| system.tableau(&word).map_or(1.0, |tableau| tableau.frequencies[parse]);
        let parses = word.interpretations.iter().copied();
        let groups = match parses.clone().map(frequency).all_equal() {
            true => vec![word.interpretations.clone()],
            false => parses.filter(|&parse| frequency(parse) > 0.0).map(|parse| [parse].into()).collect(),
        };
        for interpretations in groups {
            frequencies.push(frequency(interpretations[0]));
            data.words.push(Word { interpretations, commitment: data.words.len(), ..word.clone() });
        }
    }
    frequencies
}
