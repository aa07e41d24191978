//! The typology input by input: extend each partial language by every winner that RCD allows.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::{Contest, Found, Typology};
use crate::erc::Erc;
use crate::ranking::is_consistent;
use crate::{Limit, Result};

/// Partial languages sampled to guess the size of a typology.
const SAMPLE: usize = 64;
/// Inputs are first chosen if they multiply the languages by the first of these, then by the second, and so on.
const GROWTH: [f64; 6] = [3.0, 1.9, 1.5, 1.25, 1.12, 1.05];
/// Choosing the inputs that look best makes the guess too high, so it aims this many times past its mark.
const MARGIN: f64 = 30.0;
/// The most candidates that the guess may try on each partial language.
const TRIES: usize = 20_000;

pub(super) struct Search<'a> {
    width: usize,
    a_priori: &'a [Erc],
    /// Per input and contender, the rows that make it win.
    conditions: Vec<Vec<Vec<Erc>>>,
}

/// An input and one of its contenders.
type Choice = (u32, u32);

impl<'a> Search<'a> {
    pub fn new(typology: &'a Typology) -> Self {
        let conditions = typology.inputs.par_iter().map(Contest::conditions).collect();
        Self { width: typology.width, a_priori: &typology.a_priori, conditions }
    }

    /// Adds the languages to `found`.
    pub fn languages(&self, found: &mut Found) -> Result<()> {
        self.visit(0..self.conditions.len(), |language| found.add(language))
    }

    /// Refuses a typology far past the limit. A few of its inputs never have more languages than all of
    /// them, and are far quicker to count.
    pub fn refuse_if_vast(&self, limit: Limit) -> Result<()> {
        let Some(inputs) = self.inputs_with(limit.max as f64) else { return Ok(()) };
        let mut count = 0;
        self.visit(inputs.into_iter(), |_| {
            count += 1;
            limit.admit(count)
        })
    }

    fn rows(&self, (input, winner): Choice) -> &[Erc] {
        &self.conditions[input as usize][winner as usize]
    }

    fn choices(&self, input: usize) -> impl Iterator<Item = Choice> + Clone + use<> {
        (0..self.conditions[input].len() as u32).map(move |winner| (input as u32, winner))
    }

    fn allows(&self, grammar: &[&Erc], choice: Choice) -> bool {
        is_consistent(self.width, grammar.iter().copied().chain(self.rows(choice)))
    }

    /// Adds a winner's rows to a grammar, but for those that follow from one that it has.
    fn adopt<'s>(&'s self, grammar: &mut Vec<&'s Erc>, choice: Choice) {
        let before = grammar.len();
        for row in self.rows(choice) {
            if !grammar[..before].iter().any(|old| old.implies(row)) {
                grammar.push(row);
            }
        }
    }

    /// A few inputs that seem to have so many languages, going by how each multiplies a sample.
    /// A wrong guess costs only time.
    fn inputs_with(&self, languages: f64) -> Option<Vec<usize>> {
        if !is_consistent(self.width, self.a_priori) {
            return None;
        }
        let mut random = rand_pcg::Pcg64::seed_from_u64(0);
        // The grammars of a random sample of the partial languages.
        let mut sample = vec![self.a_priori.iter().collect_vec(); SAMPLE];
        let (mut chosen, mut total, mut tries) = (Vec::new(), 1.0, 0);
        // No input is likely to multiply the languages by more than it last did.
        let mut growths = self.conditions.iter().map(|contenders| contenders.len() as f64).collect_vec();
        for (wanted, input) in GROWTH.into_iter().cartesian_product(0..growths.len()) {
            if growths[input] < wanted || tries > TRIES {
                continue;
            }
            tries += self.conditions[input].len();
            let pairs = sample.iter().cartesian_product(self.choices(input));
            let extensions = pairs.filter(|&(grammar, choice)| self.allows(grammar, choice)).collect_vec();
            growths[input] = extensions.len() as f64 / SAMPLE as f64;
            if growths[input] < wanted {
                continue;
            }
            let extend = |&(grammar, choice): &(&Vec<_>, Choice)| {
                let mut grammar = grammar.clone();
                self.adopt(&mut grammar, choice);
                grammar
            };
            sample = extensions.sample(&mut random, SAMPLE).map(extend).collect();
            total *= std::mem::take(&mut growths[input]);
            chosen.push(input);
            if total > MARGIN * languages {
                break;
            }
        }
        (total > languages).then_some(chosen)
    }

    /// Shows `found` each language of some inputs. A contender that cannot win is not tried again further
    /// down, nor is an input with one winner left, since the grammar already entails that winner's rows.
    fn visit(
        &self,
        inputs: impl Iterator<Item = usize>,
        mut found: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        if !is_consistent(self.width, self.a_priori) {
            return Ok(());
        }
        let (mut grammar, mut language) =
            (self.a_priori.iter().collect_vec(), vec![0; self.conditions.len()]);
        // For each partial language on the path, the choices that it leaves open, input by input.
        let mut open = inputs.flat_map(|input| self.choices(input)).collect_vec();
        // Choices not yet taken, each with the length of the grammar before it and the choices open after it.
        let (mut pending, mut rest) = (Vec::new(), 0..open.len());
        loop {
            let mut start = rest.start;
            while start < rest.end {
                let (input, before) = (open[start].0, open.len());
                while start < rest.end && open[start].0 == input {
                    // Some contender must win, so the last needs no test if all others have failed.
                    let only = open.len() == before && (start + 1 == rest.end || open[start + 1].0 != input);
                    if only || self.allows(&grammar, open[start]) {
                        open.push(open[start]);
                    }
                    start += 1;
                }
                if let [(_, winner)] = open[before..] {
                    language[input as usize] = winner;
                    open.pop();
                }
            }
            match open[rest.end..].chunk_by(|a, b| a.0 == b.0).next() {
                None => found(&language)?,
                Some(choices) => {
                    let after = rest.end + choices.len()..open.len();
                    pending.extend(choices.iter().map(|&choice| (choice, grammar.len(), after.clone())));
                }
            }
            let Some((choice, rows, after)) = pending.pop() else { return Ok(()) };
            language[choice.0 as usize] = choice.1;
            open.truncate(after.end);
            grammar.truncate(rows);
            if !after.is_empty() {
                self.adopt(&mut grammar, choice);
            }
            rest = after;
        }
    }
}
