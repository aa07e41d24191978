//! The typology of a system's rich base, with its languages and data sets named.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Contest, Language, Typology};
use crate::certificate::paradigms::Paradigms;
use crate::erc::Hierarchy;
use crate::system::{Dataset, RichBase, System};
use crate::{Error, Limit, Result};

/// The languages `L1`, `L2`, … of a rich base, and the data sets `dataset1`, … that they sound like.
pub struct SystemTypology<'a> {
    /// The inputs.
    pub base: &'a RichBase<'a>,
    /// The languages, in the order of their names.
    pub typology: Typology<'a>,
    /// Each data set's languages.
    pub datasets: Vec<Vec<usize>>,
    /// Each language's data set.
    pub dataset_of: Vec<usize>,
    positions: FxHashMap<Language, usize>,
}

impl<'a> SystemTypology<'a> {
    /// Finds and names the languages. `progress` hears how many have been found.
    pub fn new(base: &'a RichBase<'a>, limit: Limit, progress: &dyn Fn(usize)) -> Result<Self> {
        let inputs = base
            .words
            .iter()
            .map(|word| Contest { violations: &word.violations, contenders: word.contenders.clone() });
        let mut typology =
            Typology::new(base.system.constraints().len(), inputs.collect(), &[], limit, progress)?;
        let overt = numbered(base, |word, co_optima| base.words[word].labels.overt(co_optima[0]));
        let sounds = |language: &Language| {
            overt.iter().zip(language).map(|(word, &winner)| word[winner as usize]).collect_vec()
        };
        let mut datasets: IndexMap<_, Vec<usize>, FxBuildHasher> =
            typology.languages.iter().map(|language| (sounds(language), Vec::new())).collect();
        if !base.naming_order.is_empty() {
            typology.languages.sort_by_cached_key(|language| naming_key(base, language));
        }
        let mut dataset_of = Vec::new();
        for (i, language) in typology.languages.iter().enumerate() {
            let entry = datasets.entry(sounds(language));
            dataset_of.push(entry.index());
            entry.or_default().push(i);
        }
        let positions = typology.languages.iter().cloned().zip(0..).collect();
        Ok(Self { base, typology, datasets: datasets.into_values().collect(), dataset_of, positions })
    }

    /// Per word and contender, a number for its outputs and their cut into morphemes.
    pub(crate) fn output_numbers(&self) -> Vec<Vec<u32>> {
        let labels = |word: usize| &self.base.words[word].labels;
        numbered(self.base, |word, co_optima| {
            co_optima.iter().map(|&output| labels(word).output(output)).collect_vec()
        })
    }

    /// The same for the overt forms of its outputs.
    pub(crate) fn overt_numbers(&self) -> Vec<Vec<u32>> {
        let labels = |word: usize| &self.base.words[word].labels;
        numbered(self.base, |word, co_optima| {
            co_optima.iter().map(|&output| labels(word).overt(output)).sorted().dedup().collect_vec()
        })
    }

    /// The languages as tables, given a number for each contender of each word.
    pub(crate) fn paradigms(&self, numbers: &[Vec<u32>]) -> Paradigms {
        let table = |language: &Language| {
            numbers.iter().zip(language).map(|(word, &winner)| word[winner as usize]).collect()
        };
        Paradigms {
            suffixes: self.base.suffixes.len(),
            tables: self.typology.languages.iter().map(table).collect(),
        }
    }

    /// A data set's name.
    pub fn dataset_name(dataset: usize) -> String {
        format!("dataset{}", dataset + 1)
    }

    /// Whether a name has the shape of a language's.
    pub(crate) fn is_language_name(name: &str) -> bool {
        number("l", name).is_some()
    }

    /// Whether a name has the shape of a language's or a data set's.
    pub(crate) fn is_name(name: &str) -> bool {
        Self::is_language_name(name) || number("dataset", name).is_some()
    }

    /// The language with a name such as `L75`.
    pub fn language(&self, name: &str) -> Result<usize> {
        find("language", "L", name, self.typology.len())
    }

    /// The data set with a name such as `dataset15`, or that of a language.
    pub fn dataset_named(&self, name: &str) -> Result<usize> {
        match Self::is_language_name(name) {
            true => Ok(self.dataset_of[self.language(name)?]),
            false => find("data set", "dataset", name, self.datasets.len()),
        }
    }

    /// The words of a data set. Where co-optima sound different, the first is heard.
    pub fn dataset(&self, dataset: usize, inputs_known: bool) -> Result<Dataset> {
        let outputs =
            (0..self.base.words.len()).map(|word| self.typology.outputs(self.datasets[dataset][0], word)[0]);
        self.base.dataset(Self::dataset_name(dataset), outputs, inputs_known)
    }

    /// The language of a hierarchy, unless it leaves a conflict open.
    pub fn language_of(&self, hierarchy: &Hierarchy) -> Option<usize> {
        let winners =
            self.base.words.iter().map(|word| word.sole_optimum(hierarchy).map(|winner| winner as u32));
        self.positions.get(&winners.collect::<Option<Language>>()?).copied()
    }

    /// The co-optimal outputs of a word in a language, in writing.
    pub fn outputs(&self, language: usize, word: usize) -> Vec<String> {
        self.typology
            .outputs(language, word)
            .iter()
            .map(|&output| self.base.words[word].labels.output(output))
            .collect()
    }
}

/// Numbers each word's contenders so that they agree when their descriptions and root lengths do.
fn numbered<T: std::hash::Hash + Eq>(
    base: &RichBase,
    describe: impl Fn(usize, &[usize]) -> T,
) -> Vec<Vec<u32>> {
    let mut seen = IndexSet::<_, FxBuildHasher>::default();
    let of_word = |word: usize| {
        let cut = base.roots[base.parts(word).0].len();
        let number = |co_optima: &Vec<usize>| seen.insert_full((cut, describe(word, co_optima))).0 as u32;
        base.words[word].contenders.iter().map(number).collect()
    };
    (0..base.words.len()).map(of_word).collect()
}

/// Suffix by suffix, each output's place in the system's naming order.
fn naming_key(base: &RichBase, language: &Language) -> Vec<Option<usize>> {
    let words =
        (0..base.suffixes.len()).flat_map(|suffix| (suffix..base.words.len()).step_by(base.suffixes.len()));
    let place = |word: usize| {
        let output = base.words[word].labels.output(base.words[word].contenders[language[word] as usize][0]);
        base.naming_order.iter().position(|other| *other == output)
    };
    words.map(place).collect()
}

fn number(prefix: &str, name: &str) -> Option<usize> {
    let digits = name.get(prefix.len()..).filter(|_| name[..prefix.len()].eq_ignore_ascii_case(prefix))?;
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(usize::MAX))
}

fn find(kind: &str, prefix: &str, name: &str, count: usize) -> Result<usize> {
    match number(prefix, name).or(number("", name)) {
        Some(number) if (1..=count).contains(&number) => Ok(number - 1),
        Some(_) => Err(Error::input(format!(
            "there is no {kind} `{name}`: this system has {prefix}1 to {prefix}{count}"
        ))),
        None => Err(Error::unknown(kind, name, (1..=count).map(|number| format!("{prefix}{number}")))),
    }
}
