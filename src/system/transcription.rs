//! From words as people write them to a data set.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::UnicodeNormalization;

use super::definition::Role;
use super::notation::{Notation, read_real};
use super::syllables::{Sound, Stress};
use super::{Dataset, DefinedSystem, Form, Labels, Value, Word};
use crate::{Error, Result};

/// Word processors turn a typed hyphen into one of these.
const HYPHENS: [char; 5] = ['-', '‐', '‑', '–', '−'];

/// A row of learning data.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands, for messages.
    pub place: String,
    /// The morphemes' names, with hyphens between them.
    pub word: String,
    /// What was heard, with the same hyphens: in the system's symbols, or as a real word.
    pub form: String,
    /// The underlying form in the system's symbols, if it is known.
    pub input: Option<String>,
}

impl Entry {
    /// Its word or its form, cut into morphemes. `∅` is one with nothing in it.
    fn cut<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        // A plus may also be a symbol of the system, so it cuts a form only where it cuts the word.
        let plus = self.input.is_none() && self.word.contains('+') && self.form.contains('+');
        text.split(move |c| HYPHENS.contains(&c) || plus && c == '+')
            .map(|part| part.trim().trim_matches('∅'))
    }
}

/// A word, read.
pub(super) struct Heard<'a> {
    pub place: String,
    /// How it was written, for messages.
    pub form: &'a str,
    /// Each morpheme's name and length in syllables.
    pub morphemes: Vec<(String, usize)>,
    pub sounds: Vec<Sound>,
    pub input: Option<Form>,
}

impl DefinedSystem {
    /// Reads learning data. Forms are in the system's symbols if most of them can be read so, and
    /// otherwise real words.
    pub fn dataset(&self, name: &str, entries: &[Entry]) -> Result<Dataset> {
        let (surface, underlying) =
            (Notation::surface(&self.inventory), Notation::underlying(&self.inventory));
        let in_symbols = entries
            .iter()
            .filter(|entry| entry.cut(&entry.form).all(|part| surface.read(part).is_some()))
            .count();
        let read = |part: &str| match 2 * in_symbols >= entries.len() {
            true => surface
                .read(part)
                .ok_or_else(|| format!("`{part}` is not in the symbols of the system {}", self.name)),
            false => read_real(&self.inventory, part),
        };
        let mut heard = Vec::with_capacity(entries.len());
        for entry @ Entry { place, word, form, input } in entries {
            let wrong = |why: String| Error::input(format!("{place}: {why}"));
            let names = entry.cut(word).collect_vec();
            if input.is_none() && (names.len() != entry.cut(form).count() || names.contains(&"")) {
                return Err(wrong(format!(
                    "`{word}` and `{form}` are not cut into the same number of morphemes by hyphens"
                )));
            }
            let parts: Vec<Vec<Sound>> = entry.cut(form).map(read).try_collect().map_err(wrong)?;
            let (mut morphemes, sounds) =
                (vec![(word.clone(), parts.iter().map(Vec::len).sum())], parts.concat());
            let input = input.as_ref().map(|input| {
                let read =
                    underlying.read(&input.replace(HYPHENS, " ")).filter(|read| read.len() == sounds.len());
                let read = read.ok_or_else(|| {
                    wrong(format!("`{input}` is no input of the system {} as long as `{form}`", self.name))
                })?;
                Ok(read.into_iter().flat_map(|(values, _)| values).collect())
            });
            if input.is_none() {
                morphemes =
                    names.iter().zip(&parts).map(|(name, part)| (name.nfc().collect(), part.len())).collect();
            }
            if sounds.is_empty() {
                return Err(wrong(format!("`{word}` has no form")));
            }
            heard.push(Heard { place: place.clone(), form, morphemes, sounds, input: input.transpose()? });
        }
        self.assemble(name.into(), &heard, &[])
    }

    /// Numbers the morphemes, those of `order` first, and finds each word's interpretations.
    pub(super) fn assemble(&self, name: String, heard: &[Heard], order: &[String]) -> Result<Dataset> {
        let mut dataset = Dataset { name, ..Dataset::default() };
        let morphemes = self.morphemes(heard, order)?;
        for (name, (form, _)) in &morphemes {
            let counts = self.inventory.value_counts().cycle();
            dataset.add_morpheme((*name).into(), counts.zip(form.iter().copied()));
        }
        let mut forms = FxHashMap::<&[Sound], (usize, Arc<str>, Arc<[usize]>)>::default();
        for (i, word) in heard.iter().enumerate() {
            let surface: Form = word.sounds.iter().flat_map(|(values, _)| values.iter().copied()).collect();
            if !forms.contains_key(&word.sounds[..]) {
                let outputs = &self.shape(&surface)?.outputs;
                let interpretations = outputs.interpretations(&word.sounds);
                let first = *interpretations.first().ok_or_else(|| self.impossible(word))?;
                forms
                    .insert(&word.sounds, (forms.len(), outputs.overt(first).into(), interpretations.into()));
            }
            let (shared, overt, interpretations) = forms[&word.sounds[..]].clone();
            let name = word.morphemes.iter().map(|(name, _)| name).join("-");
            let (morphemes, commitment) = match &word.input {
                // Two known inputs may give one overt form different structures.
                Some(input) => {
                    let given = self.inventory.value_counts().cycle().zip(input.iter().copied().map(Some));
                    (vec![dataset.add_morpheme(name.clone(), given)], i)
                }
                None => (
                    word.morphemes
                        .iter()
                        .filter_map(|(name, _)| morphemes.get_index_of(name.as_str()))
                        .collect(),
                    shared,
                ),
            };
            dataset.words.push(Word {
                name,
                morphemes,
                overt,
                surface,
                interpretations,
                commitment,
                source: None,
            });
        }
        Ok(dataset)
    }

    /// Each morpheme with the values of its fixed features, and the first word that has it.
    fn morphemes<'a>(&self, heard: &'a [Heard], order: &'a [String]) -> Result<Morphemes<'a>> {
        let mut morphemes = Morphemes::default();
        let fixed = |values: &[Value]| {
            let features =
                values.iter().zip(self.inventory.features[..self.inventory.underlying].iter().cycle());
            features.map(|(&value, feature)| (feature.role == Role::Fixed).then_some(value)).collect_vec()
        };
        for word in heard {
            let surface = word.sounds.iter().flat_map(|(values, _)| values.iter().copied()).collect_vec();
            let wrong = |why: String| Err(Error::input(format!("{}: {why}", word.place)));
            if word.input.is_some() != heard[0].input.is_some() {
                return wrong("inputs must be given for all words or for none".into());
            }
            if let Some(input) = &word.input {
                if fixed(input) != fixed(&surface) {
                    return wrong(
                        "the form differs from the input in a feature that GEN never changes".into(),
                    );
                }
                continue;
            }
            let mut rest = &surface[..];
            for (name, length) in &word.morphemes {
                let form = fixed(rest.split_off(..length * self.inventory.underlying).unwrap_or_default());
                let (first, place) = morphemes.entry(name).or_insert_with(|| (form.clone(), &word.place));
                if first.len() != form.len() {
                    let before = first.len() / self.inventory.underlying;
                    return wrong(format!(
                        "`{name}` has {length} syllables here and {before} at {place}; GEN neither adds nor deletes any"
                    ));
                } else if *first != form {
                    return wrong(format!(
                        "`{name}` differs from its form at {place} in a feature that GEN never changes"
                    ));
                }
            }
        }
        let mut spellings = FxHashMap::default();
        for (name, (_, place)) in &morphemes {
            if let Some((other, first)) = spellings.insert(name.to_lowercase(), (name, place)) {
                return Err(Error::input(format!(
                    "{place}: `{name}` differs only in letter case from `{other}` at {first}; spell them alike if they are one morpheme, or else rename one"
                )));
            }
        }
        let rank: FxHashMap<&str, usize> =
            order.iter().enumerate().map(|(i, name)| (name.as_str(), i)).collect();
        morphemes.sort_by_cached_key(|name, _| rank.get(name).copied());
        Ok(morphemes)
    }

    fn impossible(&self, word: &Heard) -> Error {
        let stresses = word.sounds.iter().filter(|(_, stress)| *stress == Stress::Main).count();
        let why = match self.inventory.footed && stresses != 1 {
            true => format!(
                "a word needs exactly one main stress, and this has {stresses}; an acute accent or ˈ marks it in real words, and --system picks another system"
            ),
            false => "the restrictions on GEN rule it out".into(),
        };
        Error::input(format!(
            "{}: no output of the system {} sounds like `{}`: {why}",
            word.place, self.name, word.form
        ))
    }
}

type Morphemes<'a> = IndexMap<&'a str, (Vec<Option<Value>>, &'a str), FxBuildHasher>;
