//! Contrast pairs: two words that share a morpheme.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Stage;
use super::memory::Version;
use super::run::{Flow, Hypothesis, Run};
use crate::system::Dataset;

/// Two views, and where each morpheme of the first word stands in the second.
type PairView = (usize, usize, SmallVec<[Option<u8>; 8]>);

/// The groups of words that pairs are drawn from.
pub struct Neighbours {
    /// The words with one morpheme; or, from three morphemes on, with the same in all places but one.
    groups: Vec<Vec<usize>>,
    groups_of_word: Vec<SmallVec<[usize; 4]>>,
    /// The pairs that taught nothing under one version of the support.
    fruitless: (Version, FxHashSet<PairView>),
}

impl Neighbours {
    fn new(data: &Dataset) -> Self {
        let (mut groups, mut groups_of_word) =
            (IndexMap::<_, Vec<usize>, FxBuildHasher>::default(), Vec::new());
        for (i, word) in data.words.iter().enumerate() {
            let singles =
                word.morphemes.iter().map(|&morpheme| SmallVec::<[_; 4]>::from_elem(Some(morpheme), 1));
            let frame = |gap| {
                word.morphemes
                    .iter()
                    .enumerate()
                    .map(|(place, &morpheme)| (place != gap).then_some(morpheme))
                    .collect()
            };
            let frames = (0..word.morphemes.len()).filter(|_| word.morphemes.len() > 2).map(frame);
            let join = |shared| {
                let entry = groups.entry(shared);
                let group = entry.index();
                entry.or_default().push(i);
                group
            };
            groups_of_word.push(singles.chain(frames).map(join).collect());
        }
        Self { groups: groups.into_values().collect(), groups_of_word, fruitless: Default::default() }
    }
}

impl Run<'_, '_> {
    /// Sets features from the first pair that sets one, and says whether there was such a pair.
    pub fn contrast_pairs(&mut self, hypothesis: &mut Hypothesis) -> Flow<bool> {
        hypothesis.stage = Stage::ContrastPairs;
        let mut failing = Vec::new();
        for &word in &hypothesis.known {
            if !self.passes(hypothesis, word)? {
                failing.push(word);
            }
        }
        let alternating = |run: &Self, hypothesis: &Hypothesis, pair: [usize; 2]| {
            run.unset_features(hypothesis, &pair).iter().any(|&(_, alternates)| alternates)
        };

        let set = |run: &mut Self, hypothesis: &mut Hypothesis, pair: [usize; 2]| {
            run.set_features(hypothesis, &pair)
        };
        Ok(self.first_fruitful_pair(hypothesis, &failing, alternating, set)?
            || self.first_fruitful_pair(hypothesis, &failing, Self::contrast, set)?)
    }

    /// Whether two words sound different.
    pub fn contrast(&self, _: &Hypothesis, [a, b]: [usize; 2]) -> bool {
        self.data.words[a].overt != self.data.words[b].overt
    }

    /// Pairs each of `firsts` with each known word that shares a morpheme, and stops when `learn` says
    /// that a `wanted` pair taught something. Of pairs that look alike, only the first is tried.
    pub fn first_fruitful_pair(
        &mut self,
        hypothesis: &mut Hypothesis,
        firsts: &[usize],
        wanted: impl Fn(&Self, &Hypothesis, [usize; 2]) -> bool,
        learn: impl Fn(&mut Self, &mut Hypothesis, [usize; 2]) -> Flow<bool>,
    ) -> Flow<bool> {
        let mut neighbours = self.neighbours.take().unwrap_or_else(|| Neighbours::new(self.data));
        if neighbours.fruitless.0 != hypothesis.version {
            neighbours.fruitless = (hypothesis.version, FxHashSet::default());
        }
        let (mut partners, mut swept) = (FxHashMap::<usize, Vec<usize>>::default(), FxHashSet::default());
        let mut search = || {
            for (&first, &group) in firsts
                .iter()
                .flat_map(|first| neighbours.groups_of_word[*first].iter().map(move |group| (first, group)))
            {
                if !swept.insert((hypothesis.views[first], group)) {
                    continue;
                }
                for &second in &*partners
                    .entry(group)
                    .or_insert_with(|| partners_among(&neighbours.groups[group], hypothesis))
                {
                    let place = |morpheme| {
                        self.data.words[second]
                            .morphemes
                            .iter()
                            .position(|other| other == morpheme)
                            .map(|place| place as u8)
                    };
                    let key = (
                        hypothesis.views[first],
                        hypothesis.views[second],
                        self.data.words[first].morphemes.iter().map(place).collect(),
                    );
                    if first != second
                        && !neighbours.fruitless.1.contains(&key)
                        && wanted(self, hypothesis, [first, second])
                    {
                        self.forms_processed += 2;
                        if learn(self, hypothesis, [first, second])? {
                            return Ok(true);
                        }
                        neighbours.fruitless.1.insert(key);
                    }
                }
            }
            Ok(false)
        };
        let found = search();
        self.neighbours = Some(neighbours);
        found
    }
}

/// The first known word of a group with each view, in the order that they became known.
fn partners_among(group: &[usize], hypothesis: &Hypothesis) -> Vec<usize> {
    let mut partners: Vec<usize> = Vec::new();
    for &word in group.iter().filter(|&&word| hypothesis.known_at[word].is_some()) {
        match partners.iter_mut().find(|other| hypothesis.views[**other] == hypothesis.views[word]) {
            Some(other) if hypothesis.known_at[word] < hypothesis.known_at[*other] => *other = word,
            Some(_) => {}
            None => partners.push(word),
        }
    }
    partners.into_iter().sorted_by_key(|&word| hypothesis.known_at[word]).collect()
}
