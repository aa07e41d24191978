//! Every related pair of a typology.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Behaviours;
use crate::certificate::paradigms::{Embedding, Paradigms};
use crate::typology::SystemTypology;

/// Which languages embed in which, by outputs or by overt forms.
#[derive(Clone, Debug)]
pub struct Embeddings {
    /// The tables.
    pub paradigms: Paradigms,
    /// Each one's behaviours.
    pub behaviours: Vec<Behaviours>,
    /// For each language, the others that it embeds in, in order. An embedding keeps the roots if any can.
    pub into: Vec<Vec<(usize, Embedding)>>,
}

impl Embeddings {
    /// Finds them all. `progress` is called once for each language.
    pub fn new(paradigms: Paradigms, progress: &(dyn Fn() + Sync)) -> Self {
        let behaviours: Vec<_> =
            paradigms.tables.par_iter().map(|table| Behaviours::new(table, paradigms.suffixes)).collect();
        let outputs = behaviours
            .iter()
            .map(|table| table.cells.iter().copied().sorted().dedup().collect_vec())
            .collect_vec();
        let mut having = FxHashMap::<u32, Vec<usize>>::default();
        for (language, outputs) in outputs.iter().enumerate() {
            outputs.iter().for_each(|&output| having.entry(output).or_default().push(language));
        }
        let into = |inner: usize| {
            // Only a language with all the same outputs and as many behaviours is worth a search.
            let (rarest, size) = (
                outputs[inner].iter().map(|output| &having[output]).min_by_key(|languages| languages.len()),
                behaviours[inner].size(),
            );
            let roomy = |&outer: &usize| {
                outer != inner
                    && behaviours[outer].size().0 >= size.0
                    && behaviours[outer].size().1 >= size.1
                    && outputs[inner].iter().all(|output| outputs[outer].binary_search(output).is_ok())
            };
            let embedding = |outer| {
                paradigms
                    .keeping_roots(inner, outer)
                    .or_else(|| behaviours[inner].embedding(&behaviours[outer], |a, b| a == b))
            };
            progress();
            rarest
                .into_iter()
                .flatten()
                .copied()
                .filter(roomy)
                .filter_map(|outer| Some((outer, embedding(outer)?)))
                .collect()
        };
        Self { into: (0..behaviours.len()).into_par_iter().map(into).collect(), paradigms, behaviours }
    }

    /// How one language embeds in another, if it does.
    pub fn get(&self, inner: usize, outer: usize) -> Option<&Embedding> {
        let into = &self.into[inner];
        into.binary_search_by_key(&outer, |(outer, _)| *outer).ok().map(|i| &into[i].1)
    }

    /// Whether two different languages embed in each other.
    pub fn mutual(&self, first: usize, second: usize) -> bool {
        self.get(first, second).is_some() && self.get(second, first).is_some()
    }

    /// The pairs that embed in each other, or those in which only the first embeds in the second.
    fn pairs(&self, mutual: bool) -> impl Iterator<Item = Related> {
        let all = self
            .into
            .iter()
            .enumerate()
            .flat_map(|(first, into)| into.iter().map(move |(second, there)| (first, *second, there)));
        all.filter_map(move |(first, second, there)| {
            let back = self.get(second, first);
            let keeps_underlying_forms = there.keeps_roots() && back.is_none_or(Embedding::keeps_roots);
            (back.is_some() == mutual && (!mutual || first < second)).then_some(Related {
                first,
                second,
                keeps_underlying_forms,
            })
        })
    }
}

/// Two related languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Related {
    /// The subset, or the earlier of two that embed in each other.
    pub first: usize,
    /// The other.
    pub second: usize,
    /// Whether the relation holds with every root mapped to itself.
    pub keeps_underlying_forms: bool,
}

/// The relations among a typology's languages.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The embeddings of the tables of outputs.
    pub(crate) outputs: Embeddings,
    /// The embeddings of the tables of overt forms.
    pub(crate) overt: Embeddings,
    /// Pairs that embed in each other.
    pub equals: Vec<Related>,
    /// Pairs in which only the first embeds in the second.
    pub subsets: Vec<Related>,
    /// Pairs that are not equals, but whose overt forms embed in each other.
    pub ambiguous: Vec<Related>,
}

impl Audit {
    /// Audits a typology. `progress` is called twice for each language.
    pub fn new(typology: &SystemTypology, progress: &(dyn Fn() + Sync)) -> Self {
        let [outputs, overt] = [typology.output_numbers(), typology.overt_numbers()]
            .map(|numbers| Embeddings::new(typology.paradigms(&numbers), progress));
        let ambiguous = overt.pairs(true).filter(|pair| !outputs.mutual(pair.first, pair.second)).collect();
        Self {
            equals: outputs.pairs(true).collect(),
            subsets: outputs.pairs(false).collect(),
            ambiguous,
            outputs,
            overt,
        }
    }

    /// The pairs in which a language is the subset.
    pub fn supersets(&self, language: usize) -> &[Related] {
        let start = self.subsets.partition_point(|pair| pair.first < language);
        &self.subsets[start..self.subsets.partition_point(|pair| pair.first <= language)]
    }

    /// The subset pairs with no language between them.
    pub fn covers(&self) -> Vec<Related> {
        let of_language = |pairs: &[Related]| {
            let above: rustc_hash::FxHashSet<usize> =
                pairs.iter().flat_map(|pair| self.supersets(pair.second)).map(|pair| pair.second).collect();
            pairs.iter().copied().filter(|pair| !above.contains(&pair.second)).collect_vec()
        };
        self.subsets.par_chunk_by(|a, b| a.first == b.first).flat_map_iter(of_language).collect()
    }

    /// For each language, a longest chain of ever larger supersets that starts with it.
    pub fn chains(&self) -> Vec<Vec<usize>> {
        let mut chains = vec![Vec::new(); self.outputs.into.len()];
        // A superset has fewer supersets, so its chain is ready first.
        for language in (0..chains.len()).sorted_by_key(|&language| self.supersets(language).len()) {
            let longest = self
                .supersets(language)
                .iter()
                .rev()
                .map(|pair| &chains[pair.second])
                .max_by_key(|chain| chain.len());
            chains[language] =
                std::iter::once(language).chain(longest.into_iter().flatten().copied()).collect();
        }
        chains
    }
}
