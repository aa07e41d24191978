//! The rich base: every root and suffix of some lengths, and every word made of them.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::notation::Notation;
use super::outputs::Outputs;
use super::transcription::Heard;
use super::{Competition, Dataset, DefinedSystem, Form, System};
use crate::{Error, Limit, Result};

/// Every input of a system, as a table of roots by suffixes. Words are numbered root by root.
pub struct RichBase<'a> {
    /// The system.
    pub system: &'a DefinedSystem,
    /// The roots: shorter first, and the first syllable varying fastest.
    pub roots: Vec<Form>,
    /// The suffixes, or one empty form if words have none.
    pub suffixes: Vec<Form>,
    /// Each word's competition.
    pub words: Vec<Arc<Competition>>,
    /// The order of outputs by which languages are named, if the system gives one for these lengths.
    pub(crate) naming_order: &'a [String],
}

impl<'a> RichBase<'a> {
    /// The rich base with morphemes of these lengths in syllables, or of those in the system's file.
    pub fn new(
        system: &'a DefinedSystem,
        roots: Option<&[usize]>,
        suffixes: Option<&[usize]>,
    ) -> Result<Self> {
        Self::within(system, roots, suffixes, system.limit)
    }

    /// The same, refused before any work if it has more candidates than `limit`.
    pub(crate) fn within(
        system: &'a DefinedSystem,
        roots: Option<&[usize]>,
        suffixes: Option<&[usize]>,
        limit: Limit,
    ) -> Result<Self> {
        let definition = &system.definition;
        let lengths = |lengths: &[usize]| lengths.iter().copied().sorted().dedup().collect_vec();
        let root_lengths = lengths(roots.unwrap_or(&definition.roots));
        let mut suffix_lengths = lengths(suffixes.unwrap_or(&definition.suffixes));
        let as_defined =
            root_lengths == lengths(&definition.roots) && suffix_lengths == lengths(&definition.suffixes);
        if root_lengths.first().is_none_or(|&length| length == 0) {
            return Err(Error::input("roots need at least one syllable"));
        }
        if suffix_lengths.is_empty() {
            suffix_lengths.push(0);
        }
        admit(system, &root_lengths, &suffix_lengths, limit)?;
        let (mut all_roots, suffixes) =
            (morphemes(system, &root_lengths), morphemes(system, &suffix_lengths));
        if roots.is_none() {
            let notation = Notation::underlying(&system.inventory);
            for root in &definition.extra_roots {
                let sounds = notation.read(root).ok_or_else(|| {
                    Error::input(format!("{}: the extra root `{root}` is no form of the system", system.name))
                })?;
                all_roots.push(sounds.into_iter().flat_map(|(values, _)| values).collect());
            }
        }
        let inputs: Vec<Vec<_>> = all_roots
            .iter()
            .cartesian_product(&suffixes)
            .map(|(root, suffix)| [&root[..], suffix].concat())
            .collect();
        let words = inputs.par_iter().map(|input| system.competition(input)).collect::<Result<_>>()?;
        let naming_order = if as_defined { &definition.naming_order[..] } else { &[] };
        Ok(Self { system, roots: all_roots, suffixes, words, naming_order })
    }

    /// The root and suffix of a word.
    pub fn parts(&self, word: usize) -> (usize, usize) {
        (word / self.suffixes.len(), word % self.suffixes.len())
    }

    /// A root's underlying form in writing.
    pub fn root(&self, root: usize) -> String {
        self.spell(&self.roots[root])
    }

    /// A suffix's underlying form in writing.
    pub fn suffix(&self, suffix: usize) -> String {
        self.spell(&self.suffixes[suffix])
    }

    /// A word's input in writing, such as `ss-Y`.
    pub fn input(&self, word: usize) -> String {
        let (root, suffix) = self.parts(word);
        [self.root(root), self.suffix(suffix)].iter().filter(|part| !part.is_empty()).join("-")
    }

    fn spell(&self, form: &Form) -> String {
        self.system.spell(&form.iter().copied().map(Some).collect_vec())
    }

    /// The data that a learner would hear if each word had the given candidate as its output.
    /// With `inputs_known`, each word is one morpheme whose underlying form is given.
    pub fn dataset(
        &self,
        name: String,
        outputs: impl Iterator<Item = usize>,
        inputs_known: bool,
    ) -> Result<Dataset> {
        let features = self.system.inventory.underlying;
        let mut heard = Vec::new();
        for (word, output) in outputs.enumerate() {
            let ((root, suffix), input) = (self.parts(word), &self.words[word].input);
            let parts = [
                (format!("r{}", root + 1), &self.roots[root]),
                (format!("s{}", suffix + 1), &self.suffixes[suffix]),
            ];
            let morphemes = parts
                .into_iter()
                .filter(|(_, form)| !form.is_empty())
                .map(|(name, form)| (name, form.len() / features));
            heard.push(Heard {
                place: self.input(word),
                form: "",
                morphemes: morphemes.collect(),
                sounds: self.system.shape(input)?.outputs.sounds(output).collect(),
                input: inputs_known.then(|| input.clone()),
            });
        }
        // Roots before suffixes, as the dissertation lists its lexica.
        let mut order = heard
            .iter()
            .flat_map(|word| word.morphemes.iter().map(|(name, _)| name.clone()))
            .unique()
            .collect_vec();
        order.sort_by_key(|name| name.starts_with('s'));
        let mut dataset = self.system.assemble(name, &heard, &order)?;
        dataset.words.iter_mut().enumerate().for_each(|(i, word)| word.source = Some(i));
        Ok(dataset)
    }
}

/// Refuses a rich base with too many candidates before any is built.
fn admit(system: &DefinedSystem, roots: &[usize], suffixes: &[usize], limit: Limit) -> Result<()> {
    let syllables = system.inventory.value_counts().fold(1, usize::saturating_mul);
    let mut candidates: usize = 0;
    for (root, suffix) in roots.iter().cartesian_product(suffixes) {
        let length = root.saturating_add(*suffix).min(128);
        let inputs = syllables.saturating_pow(length as u32);
        let mut outputs = Outputs::count(&system.inventory, length);
        if !system.definition.generator.restrictions.is_empty() {
            limit.admit(inputs)?;
            outputs = system.shape(&vec![0; length * system.inventory.underlying])?.outputs.len();
        }
        candidates = candidates.saturating_add(inputs.saturating_mul(outputs));
        limit.admit(candidates)?;
    }
    Ok(())
}

fn morphemes(system: &DefinedSystem, lengths: &[usize]) -> Vec<Form> {
    let syllables = system.inventory.underlying_syllables();
    let of_length = |&length: &usize| std::iter::repeat_n(&syllables, length).multi_cartesian_product();
    lengths
        .iter()
        .flat_map(of_length)
        .map(|form| form.into_iter().rev().flatten().copied().collect())
        .collect()
}
