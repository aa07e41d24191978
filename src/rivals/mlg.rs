//! Jarosz's (2006) Maximum Likelihood Learning of Lexicons and Grammars by Expectation-Maximization, after
//! Akers's section 1.4.3: a distribution over all total rankings, and one over each morpheme's forms.
//!
//! EM multiplies the probabilities of all rankings of one language by the same factor. So it is exact to
//! keep one number for each language, starting at its share of the rankings.
//!
//! The source leaves these open. The phonotactic stage, in which the lexicon stays uniform, ends when a round
//! gains next to nothing, or its rounds or half the budget are spent. The answer is the likeliest language,
//! and each morpheme's likeliest form; of equals, the first. Nothing is random, so seeds make no difference.

use std::sync::{Arc, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rand::RngExt;

use super::arena::Input;
use super::training::{Effort, Learner};
use super::{Corpus, Grammar, Rival, Rng, Settings};
use crate::ranking::rcd;
use crate::typology::{Contest, Typology};
use crate::{Error, Result};

/// A stage has converged when a round adds less than this to the mean log-likelihood of a token.
const CONVERGED: f64 = 1e-10;
/// No probability falls below this, where arithmetic would get slow and then divide by zero.
const FLOOR: f64 = 1e-100;

/// The languages of some inputs.
pub struct Languages {
    /// Each one's share of all total rankings.
    shares: Vec<f64>,
    /// A ranking of each.
    rankings: Vec<Vec<usize>>,
    /// Per input and language, the optimum.
    optima: Vec<Vec<u32>>,
}

impl Languages {
    fn new(corpus: &Corpus, inputs: &[&Arc<Input>]) -> Result<Self> {
        // Each round weighs every language's optimum for every input, and those count as candidates.
        let (width, limits) = (corpus.arena.width(), corpus.arena.limits);
        let limit = limits.languages.at_most(limits.candidates.max / inputs.len());
        let too_many = |error| match error {
            Error::Limit { .. } if limit.max < limits.languages.max => Error::Limit {
                what: "optima for `mlg` to weigh, one for each language and input",
                limit: limits.candidates.max,
                option: "--max-candidates",
            },
            error => error,
        };
        let contests = inputs.iter().map(|input| Contest {
            violations: input.violations(),
            contenders: input.competition.contenders.clone(),
        });
        let typology = Typology::new(width, contests.collect(), &[], limit, &|_| {}).map_err(too_many)?;
        let counts = typology.rankings().ok_or_else(|| {
            Error::input(format!("{}: the learner `mlg` must count the rankings of each language, and these are too hard to count", corpus.data.name))
        })?;
        let total: BigUint = counts.iter().sum();
        let share = |count: BigUint| BigRational::new_raw(count.into(), total.clone().into()).to_f64();
        let ranking = |language: usize| {
            let conditions = inputs.iter().enumerate();
            let rows =
                conditions.map(|(i, input)| input.competition.conditions(typology.outputs(language, i)[0]));
            rcd(width, rows.collect_vec().iter().flat_map(|rows| rows.iter()))
                .expect("a language has a ranking")
                .ranking()
        };
        let optima =
            |input| (0..typology.len()).map(|language| typology.outputs(language, input)[0] as u32).collect();
        Ok(Self {
            shares: counts.into_iter().map(|count| share(count).unwrap_or(0.0).max(FLOOR)).collect(),
            rankings: (0..typology.len()).map(ranking).collect(),
            optima: (0..inputs.len()).map(optima).collect(),
        })
    }
}

pub struct Mlg<'a> {
    corpus: &'a Corpus<'a>,
    languages: Arc<Languages>,
    /// Per heard form and input of its meaning, the languages in which that input sounds so.
    producers: Vec<Vec<Vec<u32>>>,
    grammar: Vec<f64>,
    lexicon: Vec<Vec<f64>>,
    phonotactic_rounds: u64,
    rounds_left: u64,
    likelihood: f64,
}

impl<'a> Mlg<'a> {
    pub fn new(corpus: &'a Corpus, settings: &Settings) -> Result<Self> {
        let form = |input: &Arc<Input>| input.competition.input.clone();
        let inputs = corpus.meanings.iter().flat_map(|meaning| &meaning.inputs);
        let inputs =
            inputs.sorted_by_cached_key(|input| form(input)).dedup_by(|a, b| Arc::ptr_eq(a, b)).collect_vec();
        let forms = inputs.iter().copied().map(form).collect_vec();
        // The lock is not held meanwhile: a thread that waits for the typology's tasks may start another run.
        let known = || corpus.arena.languages.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().get(&forms).cloned();
        let languages = found.map_or_else(|| Languages::new(corpus, &inputs).map(Arc::new), Ok)?;
        known().insert(forms.clone(), languages.clone());
        let producers = corpus.heard.iter().map(|heard| {
            let of_input =
                corpus.meanings[heard.meaning].inputs.iter().zip(&heard.winners).map(|(input, winners)| {
                    let optima =
                        &languages.optima[forms.partition_point(|form| *form < input.competition.input)];
                    optima
                        .iter()
                        .positions(|&optimum| winners.contains(&(optimum as usize)))
                        .map(|l| l as u32)
                        .collect()
                });
            of_input.collect()
        });
        let rounds_left = Rival::Mlg.budget(settings) / corpus.heard.len() as u64;
        let phonotactic_rounds = settings.phonotactic_rounds.min(rounds_left / 2);
        Ok(Self {
            corpus,
            producers: producers.collect(),
            grammar: languages.shares.clone(),
            lexicon: corpus.forms.iter().map(|forms| vec![1.0 / forms.len() as f64; forms.len()]).collect(),
            languages,
            phonotactic_rounds: if corpus.inputs_known() { 0 } else { phonotactic_rounds },
            rounds_left,
            likelihood: f64::NEG_INFINITY,
        })
    }

    /// One round of EM over all forms. Says whether the one before it gained anything.
    fn round(&mut self, learn_lexicon: bool, effort: &mut Effort) -> bool {
        if self.rounds_left == 0 {
            return false;
        }
        let mut grammar = vec![0.0; self.grammar.len()];
        let mut lexicon = self.lexicon.iter().map(|forms| vec![0.0; forms.len()]).collect_vec();
        let (mut likelihood, mut tokens) = (0.0, 0.0);
        for (heard, producers) in self.corpus.heard.iter().zip(&self.producers) {
            let meaning = &self.corpus.meanings[heard.meaning];
            let forms = |input: usize| meaning.morphemes.iter().zip(&meaning.choices[input]);
            let of_input = |(input, languages): (usize, &Vec<u32>)| {
                let prior: f64 =
                    forms(input).map(|(&morpheme, &form)| self.lexicon[morpheme][form]).product();
                (prior, prior * languages.iter().map(|&l| self.grammar[l as usize]).sum::<f64>())
            };
            let inputs = producers.iter().enumerate().map(of_input).collect_vec();
            let probability: f64 = inputs.iter().map(|(_, joint)| joint).sum();
            // A form that no language has can teach nothing, and the judge will miss it.
            if probability < f64::MIN_POSITIVE {
                continue;
            }
            for (input, (prior, joint)) in inputs.into_iter().enumerate() {
                let weight = heard.frequency * (prior / probability);
                producers[input]
                    .iter()
                    .for_each(|&l| grammar[l as usize] += weight * self.grammar[l as usize]);
                forms(input).for_each(|(&morpheme, &form)| {
                    lexicon[morpheme][form] += heard.frequency * (joint / probability)
                });
            }
            likelihood += heard.frequency * probability.ln();
            tokens += heard.frequency;
        }
        normalise(&mut self.grammar, &grammar);
        if learn_lexicon {
            self.lexicon.iter_mut().zip(&lexicon).for_each(|(forms, counts)| normalise(forms, counts));
        }
        self.rounds_left -= 1;
        effort.forms += self.corpus.heard.len() as u64;
        effort.updates += 1;
        let before = std::mem::replace(&mut self.likelihood, likelihood / tokens);
        self.likelihood - before > CONVERGED
    }
}

/// Replaces a distribution with that of some expected counts, unless there are none.
fn normalise(distribution: &mut [f64], counts: &[f64]) {
    let total: f64 = counts.iter().sum();
    if total > 0.0 {
        distribution.iter_mut().zip(counts).for_each(|(share, count)| *share = (count / total).max(FLOOR));
    }
}

fn likeliest(distribution: &[f64]) -> usize {
    distribution.iter().position_min_by(|a, b| b.total_cmp(a)).unwrap_or(0)
}

fn pick(distribution: &[f64], rng: &mut Rng) -> usize {
    let mut left: f64 = rng.random();
    let picked = distribution.iter().position(|share| {
        left -= share;
        left < 0.0
    });
    picked.unwrap_or_else(|| likeliest(distribution))
}

impl Learner for Mlg<'_> {
    fn step(&mut self, effort: &mut Effort, _: &mut Rng) -> bool {
        if self.phonotactic_rounds > 0 {
            (0..std::mem::take(&mut self.phonotactic_rounds)).all(|_| self.round(false, effort));
            self.likelihood = f64::NEG_INFINITY;
        }
        self.round(true, effort)
    }

    fn grammar(&self) -> Grammar {
        let lexicon = self.lexicon.iter().map(|forms| likeliest(forms)).collect_vec();
        Grammar::total(&self.languages.rankings[likeliest(&self.grammar)], self.corpus.inputs_of(&lexicon))
    }

    fn draw(&mut self, rng: &mut Rng) -> Option<(Vec<usize>, Vec<usize>)> {
        let lexicon = self.lexicon.iter().map(|forms| pick(forms, rng)).collect_vec();
        Some((self.languages.rankings[pick(&self.grammar, rng)].clone(), self.corpus.inputs_of(&lexicon)))
    }

    fn values(&self) -> Vec<(String, f64)> {
        let mut values = vec![("the likeliest language".into(), self.grammar[likeliest(&self.grammar)])];
        for (i, forms) in self.lexicon.iter().enumerate().filter(|(_, forms)| forms.len() > 1) {
            let (name, form) = (&self.corpus.data.morphemes[i].name, likeliest(forms));
            values.push((format!("/{}/ ‘{name}’", self.corpus.spell(i, form)), forms[form]));
        }
        values
    }
}
