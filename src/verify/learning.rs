//! The claims and conclusions of learning runs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::certificate::{
    self as saved, Certificate, Comparison, Conclusion, RankingVerdict, Recorder, Winner,
};
use crate::erc::{self, Erc};
use crate::learn::{End, Learning, Outcome, Step, Study, Trial};
use crate::ranking::{Oracle, skeletal_basis};
use crate::system::{Competition, Form, System};
use crate::typology::{SystemTypology, language_name};
use crate::{Error, Limits, Result};

/// What verifying adds to a run.
#[derive(Clone, Debug)]
pub struct Findings {
    /// What all complete hypotheses agree on, unless there are none.
    pub agreement: Option<Vec<Erc>>,
    /// How each hypothesis that is a true target stands to that language's grammar.
    pub targets: Vec<Target>,
    /// The languages that could have produced the data, where that can be told.
    pub producers: Option<Vec<usize>>,
}

/// A support beside the grammar of its language.
#[derive(Clone, Debug)]
pub struct Target {
    /// The hypothesis's last node.
    pub node: usize,
    /// The language.
    pub language: usize,
    /// Its skeletal basis.
    pub grammar: Vec<Erc>,
    /// The rows of the support that the grammar does not entail. Only a guess can add one.
    pub unwarranted: Vec<Erc>,
    /// The rows of the grammar that the support does not entail, and only the ranking bias supplies.
    pub left_to_bias: Vec<Erc>,
}

/// Builds one certificate for any number of runs on one system.
pub struct Certifier<'a> {
    /// The oracle that the runs must use.
    pub oracle: Oracle,
    system: &'a dyn System,
    limits: &'a Limits,
    tableaux: FxHashMap<Form, usize>,
    /// For each language, its ranking conclusion and its basis.
    grammars: FxHashMap<usize, (usize, Vec<Erc>)>,
}

impl<'a> Certifier<'a> {
    /// A certifier with nothing recorded yet.
    pub fn new(system: &'a dyn System, limits: &'a Limits) -> Self {
        let oracle = Oracle::recording(system.constraints().len());
        Self { oracle, system, limits, tableaux: FxHashMap::default(), grammars: FxHashMap::default() }
    }

    /// Adds the entailments and the join of a finished run, and its tree as a conclusion.
    pub fn add(&mut self, study: &Study) -> Result<Findings> {
        let learning = &study.learning;
        let (mut targets, mut comparisons) = (Vec::new(), FxHashMap::default());
        for (outcome, assessment) in study.survivors() {
            if let (Some(sounds), Some(language)) =
                (study.sounds, assessment.language.filter(|language| study.targets.contains(language)))
            {
                let (target, comparison) = self.compare(learning, outcome.node, sounds.typology, language)?;
                targets.push(target);
                comparisons.insert(outcome.node, comparison);
            }
        }
        let supports = learning.survivors().map(|outcome| learning.ercs(outcome.node)).collect_vec();
        let place = || format!("{}, what the survivors agree on", learning.data.name);
        let joined = (!supports.is_empty())
            .then(|| self.oracle.join(&supports, self.limits.rows, place))
            .transpose()?;
        let run = saved::Run {
            agreement: joined.as_ref().and_then(|joined| joined.claims),
            ..self.run(learning, comparisons)?
        };
        self.recorder().conclude(Conclusion::Learning(run));
        Ok(Findings { agreement: joined.map(|joined| joined.rows), targets, producers: study.producers() })
    }

    /// The certificate of all the runs.
    pub fn finish(self) -> Certificate {
        self.oracle.certificate(erc::names(self.system.constraints()))
    }

    fn recorder(&mut self) -> &mut Recorder {
        self.oracle.recorder().expect("a certifier's oracle records")
    }

    fn tableau(&mut self, competition: &Competition) -> usize {
        if let Some(&tableau) = self.tableaux.get(&competition.input) {
            return tableau;
        }
        let input = self.system.spell(&competition.input.iter().copied().map(Some).collect_vec());
        let tableau = self.recorder().tableau(competition.certified(input));
        self.tableaux.insert(competition.input.clone(), tableau);
        tableau
    }

    /// A language's basis, tied to its winners against all candidates.
    fn grammar(&mut self, typology: &SystemTypology, language: usize) -> Result<(usize, Vec<Erc>)> {
        if let Some(known) = self.grammars.get(&language) {
            return Ok(known.clone());
        }
        let (name, mut winners, mut data) = (
            language_name(language),
            Vec::new(),
            indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default(),
        );
        for (word, competition) in typology.base.words.iter().enumerate() {
            let (candidate, violations) =
                (typology.typology.outputs(language, word)[0], &competition.violations);
            winners.push(Winner { tableau: self.tableau(competition), candidate });
            data.extend(
                (0..violations.candidates())
                    .map(|loser| violations.erc(candidate, loser))
                    .filter(|row| !row.is_trivial()),
            );
        }
        let data = data.into_iter().collect_vec();
        let verdict =
            recorded(self.oracle.consistent(data.iter(), || format!("the winners of {name}")).claim)?;
        let grammar = skeletal_basis(self.oracle.width(), &data)
            .ok_or_else(|| Error::Disputed(format!("{name} has no ranking")))?;
        let basis = self.oracle.record_basis(&data, &grammar, &name);
        let conclusion = self.recorder().conclude(Conclusion::Ranking(RankingVerdict {
            name,
            winners,
            given: Vec::new(),
            verdict,
            basis,
        }));
        self.grammars.insert(language, (conclusion, grammar.clone()));
        Ok((conclusion, grammar))
    }

    fn compare(
        &mut self,
        learning: &Learning,
        node: usize,
        typology: &SystemTypology,
        language: usize,
    ) -> Result<(Target, Comparison)> {
        let ((conclusion, grammar), support) = (self.grammar(typology, language)?, learning.ercs(node));
        let (hypothesis, name) =
            (format!("{} {}", learning.data.name, learning.label(node)), language_name(language));
        let (unwarranted, of_support) = self.settle(
            &grammar,
            &support,
            &format!("{hypothesis}, its support given the grammar of {name}"),
        );
        let (left_to_bias, of_grammar) = self.settle(
            &support,
            &grammar,
            &format!("{hypothesis}, the grammar of {name} given its support"),
        );
        Ok((
            Target { node, language, grammar, unwarranted, left_to_bias },
            Comparison { grammar: conclusion, of_support, of_grammar },
        ))
    }

    /// The rows that do not follow, and the claims: one for each of those, and one for all the rest.
    fn settle(&mut self, premises: &[Erc], rows: &[Erc], place: &str) -> (Vec<Erc>, Vec<usize>) {
        let width = self.oracle.width();
        let (entailed, others): (Vec<_>, Vec<_>) =
            rows.iter().cloned().partition(|row| crate::ranking::entails(width, premises, row));
        let groups = others.chunks(1).chain((!entailed.is_empty()).then_some(&entailed[..]));
        let claims =
            groups.filter_map(|group| self.oracle.entails(premises, group, || place.into()).claim).collect();
        (others, claims)
    }

    fn run(
        &mut self,
        learning: &Learning,
        mut comparisons: FxHashMap<usize, Comparison>,
    ) -> Result<saved::Run> {
        let data = learning.data;
        let tableaux = learning.inputs.iter().map(|competition| self.tableau(competition)).collect_vec();
        let outcomes: FxHashMap<usize, &Outcome> =
            learning.outcomes.iter().map(|outcome| (outcome.node, outcome)).collect();
        let mut nodes = Vec::new();
        for (i, node) in learning.nodes.iter().enumerate() {
            let end = match &node.end {
                End::Branches(word) => saved::End::Branches { word: *word },
                End::Guesses => saved::End::Guesses,
                End::Incomplete | End::Merged => saved::End::Incomplete,
                End::Inconsistent(claim) => saved::End::Inconsistent { conflict: recorded(*claim)? },
                End::NoValue { feature, trial } => saved::End::NoValue {
                    feature: feature.map(|feature| data.locate(feature)),
                    test: test(trial)?,
                },
                End::Complete(winners) => {
                    let Outcome { hierarchy, lexicon, .. } = outcomes[&i];
                    let form = |morpheme: &crate::system::Morpheme| {
                        lexicon[morpheme.features.clone()]
                            .iter()
                            .map(|value| value.unwrap_or(0).into())
                            .collect()
                    };
                    saved::End::Complete {
                        hierarchy: hierarchy.strata.iter().map(|stratum| stratum.iter().collect()).collect(),
                        lexicon: data.morphemes.iter().map(form).collect(),
                        winners: winners.clone(),
                        target: comparisons.remove(&i),
                    }
                }
            };
            let steps =
                node.steps.iter().map(|(_, step)| self.step(learning, &tableaux, step)).try_collect()?;
            nodes.push(saved::Node {
                label: learning.label(i),
                parent: node.parent,
                commits: node.commits.map(|(_, winner)| winner),
                steps,
                end,
            });
        }
        let morphemes = data.morphemes.iter().map(|morpheme| saved::Morpheme {
            name: morpheme.name.clone(),
            values: data.values[morpheme.features.clone()].to_vec(),
            given: data.given[morpheme.features.clone()].iter().map(|value| value.map(usize::from)).collect(),
        });
        let words = data.words.iter().map(|word| saved::Word {
            name: word.name.clone(),
            morphemes: word.morphemes.clone(),
            overt: word.overt.to_string(),
            surface: word.surface.iter().map(|&value| value.into()).collect(),
            commitment: word.commitment,
        });
        Ok(saved::Run {
            name: data.name.clone(),
            morphemes: morphemes.collect(),
            words: words.collect(),
            nodes,
            agreement: None,
        })
    }

    fn step(&mut self, learning: &Learning, tableaux: &[usize], step: &Step) -> Result<saved::Step> {
        Ok(match step {
            Step::Pair { pair, guess } => saved::Step::Pair {
                word: pair.word,
                pair: self.recorder().pair(tableaux[pair.input], pair.winner, pair.loser, &pair.erc),
                guess: *guess,
            },
            Step::Set { feature, value, trial } => {
                let (feature, value) = (learning.data.locate(*feature), usize::from(*value));
                match trial {
                    Some(trial) => saved::Step::Set { feature, value, test: test(trial)? },
                    None => saved::Step::Guess { feature, value },
                }
            }
            Step::Join { claim, trial, .. } => {
                saved::Step::Join { claim: recorded(*claim)?, test: test(trial)? }
            }
        })
    }
}

fn test(trial: &Trial) -> Result<saved::Test> {
    let conflicts: Vec<usize> =
        trial.refuted.iter().map(|refutation| recorded(refutation.claim)).try_collect()?;
    Ok(saved::Test {
        words: trial.words.clone(),
        exhaustive: trial.exhaustive,
        conflicts: conflicts.into_iter().unique().collect(),
    })
}

fn recorded(claim: Option<usize>) -> Result<usize> {
    claim.ok_or_else(|| {
        Error::input("the run was not made with this certifier's oracle, so its verdicts were not recorded")
    })
}
