//! The parts of a run, in words.

use itertools::Itertools;

use crate::audit::Excess;
use crate::erc::Erc;
use crate::learn::{Assessment, Clash, End, Outcome, Pair, Stage, Status, Step, Study};
use crate::prose::{abridged, count, listed};
use crate::report::wording::{self, comparative};
use crate::report::{Align, Block, Table};
use crate::system::Value;
pub use crate::typology::language_name as language;

/// The heads over the labels of a support.
pub const HEADS: &[&str] = &["word", "input", "winner", "loser"];

pub fn languages(languages: &[usize]) -> String {
    languages.iter().copied().map(language).join(" ")
}

pub struct Narrator<'a> {
    pub study: &'a Study<'a>,
    pub names: &'a [String],
}

impl Narrator<'_> {
    /// `complete: L5`, and whether it overgenerates.
    pub fn fate(&self, outcome: &Outcome, assessment: &Assessment) -> String {
        let status = if outcome.status == Status::Complete { "complete" } else { "incomplete" };
        let language = match (assessment.language, self.study.sounds) {
            (Some(number), _) => format!(", {}", language(number)),
            (None, Some(_)) => ", with a conflict left open on the rich base".into(),
            (None, None) => String::new(),
        };
        format!("{status}{language}{}", if assessment.excess.is_some() { ", overgenerates" } else { "" })
    }

    /// What set a node apart from its sisters.
    pub fn choice(&self, node: usize) -> String {
        let learning = &self.study.learning;
        match (learning.nodes[node].commits, learning.nodes[node].steps.first()) {
            (Some((word, _)), _) if learning.data.words[word].interpretations.len() == 1 => String::new(),
            (Some((word, winner)), _) => {
                format!("{} as {}", learning.data.words[word].overt, learning.output(word, winner))
            }
            (None, Some((Stage::ConsistentMismatch, Step::Pair { pair, .. }))) if node > 0 => {
                format!(
                    "guess /{}/ → {}",
                    learning.input(pair.word, pair.input),
                    learning.output(pair.word, pair.winner)
                )
            }
            (None, Some((Stage::FewestSetFeatures, Step::Set { feature, value, .. }))) if node > 0 => {
                format!("guess {}", self.setting(*feature, *value))
            }
            _ => String::new(),
        }
    }

    /// `r2's stress of syllable 1`.
    pub fn feature(&self, feature: usize) -> String {
        let learning = &self.study.learning;
        let place = learning.data.locate(feature);
        format!(
            "{}'s {}",
            learning.data.morphemes[place.morpheme].name,
            learning.system.feature_name(place.position)
        )
    }

    pub fn setting(&self, feature: usize, value: Value) -> String {
        let learning = &self.study.learning;
        format!(
            "{} is {}",
            self.feature(feature),
            learning.system.value_name(learning.data.locate(feature).position, value)
        )
    }

    pub fn words(&self, words: &[usize]) -> String {
        listed(words.iter().map(|&word| &self.study.learning.data.words[word].name))
    }

    /// Why a node was rejected, in a phrase.
    pub fn cause(&self, node: usize, causes: &[Clash]) -> String {
        let learning = &self.study.learning;
        match (&learning.nodes[node].end, causes) {
            (End::NoValue { feature: Some(feature), trial }, _) => {
                format!("no value of {} fits {}", self.feature(*feature), self.words(&trial.words))
            }
            (End::NoValue { feature: None, trial }, _) => {
                format!("no lexicon fits {}", self.words(&trial.words))
            }
            (_, [clash]) => match clash.stored[..] {
                [row] => {
                    let [_, input, winner, loser] = self.labels(row.step);
                    format!("from /{input}/, {loser} harmonically bounds {winner}")
                }
                _ => {
                    format!("{} from {} clash", count(clash.stored.len(), "pair"), self.words(&clash.words()))
                }
            },
            _ => "its support is inconsistent".into(),
        }
    }

    /// Why nothing was learned, naming the words that clash.
    pub fn failure(&self, causes: &[Vec<Clash>]) -> String {
        let learning = &self.study.learning;
        if let Some(words) = &learning.clashing_words {
            let names = words.iter().map(|&word| &learning.data.words[word].name);
            let varies = names.clone().duplicates().next();
            let varies = varies.map(|name| {
                format!(" {name} is heard in more than one way; --learner gla learns from variation.")
            });
            return format!(
                "No grammar fits the data. The words that clash: {}.{}",
                listed(names.unique()),
                varies.unwrap_or_default()
            );
        }
        if learning.outcomes.iter().any(|outcome| outcome.status == Status::Incomplete) {
            return "No complete hypothesis: the learner found no step that would finish those left incomplete.".into();
        }
        let words = causes.iter().flatten().flat_map(Clash::words).sorted().dedup().collect_vec();
        format!(
            "No complete hypothesis: every branch died on {}, some after a guess that may have been wrong.",
            self.words(&words)
        )
    }

    pub fn pair_labels(&self, pair: &Pair) -> [String; 4] {
        let learning = &self.study.learning;
        let output = |candidate| learning.output(pair.word, candidate);
        [
            learning.data.words[pair.word].name.clone(),
            learning.input(pair.word, pair.input),
            output(pair.winner),
            output(pair.loser),
        ]
    }

    /// The word, input, winner and loser of a step that adds rows. A join has only words.
    pub fn labels(&self, step: &Step) -> [String; 4] {
        match step {
            Step::Pair { pair, .. } => self.pair_labels(pair),
            Step::Join { trial, .. } => {
                [self.words(&trial.words), String::new(), String::new(), String::new()]
            }
            Step::Set { .. } => Default::default(),
        }
    }

    /// A row as a sentence: whose it is, and the ranking that it needs.
    pub fn row(&self, [word, input, winner, loser]: [String; 4], erc: &Erc) -> String {
        match (winner.is_empty(), erc.is_false()) {
            (true, _) => format!("every lexicon for {word} needs {}", wording::ranking(erc, self.names)),
            (_, true) => format!("{word} /{input}/: {loser} harmonically bounds {winner}"),
            _ => {
                format!("{word} /{input}/: {winner} over {loser} needs {}", wording::ranking(erc, self.names))
            }
        }
    }

    pub fn clash(&self, clash: &Clash) -> Vec<String> {
        let stored = clash.stored.iter().map(|row| self.row(self.labels(row.step), row.erc));
        stored.chain(clash.tried.iter().map(|pair| self.row(self.pair_labels(pair), &pair.erc))).collect()
    }

    /// Each morpheme with its underlying form.
    pub fn lexicon(&self, outcome: &Outcome) -> Vec<(String, String)> {
        let learning = &self.study.learning;
        let entry = |morpheme: &crate::system::Morpheme| {
            (morpheme.name.clone(), learning.system.spell(&outcome.lexicon[morpheme.features.clone()]))
        };
        learning.data.morphemes.iter().map(entry).collect()
    }

    /// The lexicon on one line, or nothing if it is too long for one or was given.
    pub fn short_lexicon(&self, outcome: &Outcome) -> Option<String> {
        let data = self.study.learning.data;
        (data.morphemes.len() <= 16 && data.given.contains(&None))
            .then(|| self.lexicon(outcome).iter().map(|(name, form)| format!("{name} /{form}/")).join("  "))
    }

    /// Each committed overt form with its interpretation.
    pub fn commitments(&self, node: usize) -> Vec<(String, String)> {
        let learning = &self.study.learning;
        let commitments = learning.path(node).into_iter().filter_map(|node| node.commits);
        let key = |word: usize| match learning.data.given.contains(&None) {
            true => learning.data.words[word].overt.to_string(),
            false => format!(
                "/{}/ {}",
                learning.input(word, learning.first_inputs[word]),
                learning.data.words[word].overt
            ),
        };
        commitments.map(|(word, winner)| (key(word), learning.output(word, winner))).collect()
    }

    pub fn excess(&self, assessment: &Assessment) -> Option<String> {
        let typology = self.study.sounds?.typology;
        Some(match assessment.excess.as_ref()? {
            &Excess::Form(word) => {
                let language = assessment.language?;
                let overt =
                    typology.base.words[word].labels.overt(typology.typology.outputs(language, word)[0]);
                let is_heard = self.study.learning.data.words.iter().any(|word| *word.overt == overt);
                format!(
                    "/{}/ → {}, a form that the data {}",
                    typology.base.input(word),
                    typology.outputs(language, word).join(" or "),
                    if is_heard { "have only with a root of another length" } else { "lack" }
                )
            }
            Excess::Behaviours(has, shown) => format!(
                "{} root and {} suffix behaviours, where the data show {} and {}",
                has.0, has.1, shown.0, shown.1
            ),
        })
    }

    /// What a live hypothesis came to, with its lexicon if that is given on one line.
    pub fn facts(&self, outcome: &Outcome, assessment: &Assessment, lexicon: Option<String>) -> Block {
        let guessed = self.study.learning.history(outcome.node).filter_map(|step| match step {
            Step::Set { feature, value, trial: None } => Some(self.setting(*feature, *value)),
            _ => None,
        });
        let facts = [
            ("hierarchy", Some(wording::hierarchy(&outcome.hierarchy, self.names))),
            ("lexicon", lexicon),
            ("guessed", Some(abridged(guessed, "; "))),
            ("commitments", Some(self.forks(outcome.node))),
            ("r-measure", Some(assessment.r_measure.to_string())),
            ("overgenerates", self.excess(assessment)),
        ];
        let facts = facts
            .into_iter()
            .filter_map(|(label, value)| Some((label.into(), value.filter(|value| !value.is_empty())?)));
        Block::Facts(facts.collect())
    }

    /// The commitments that were a choice.
    pub fn forks(&self, node: usize) -> String {
        let forks = self.commitments(node).into_iter().filter(|(overt, output)| !overt.ends_with(output));
        abridged(forks.map(|(overt, output)| format!("{overt} as {output}")), ", ")
    }

    /// A step's labels as they stand under [`HEADS`].
    pub fn cells(&self, step: &Step) -> Vec<String> {
        let [word, input, winner, loser] = self.labels(step);
        let input = match input.is_empty() {
            true => "(join)".into(),
            false => format!("/{input}/{}", if step.is_guess() { " (guess)" } else { "" }),
        };
        vec![word, input, winner, loser]
    }

    /// The lexicon as a table, if there was one to learn.
    pub fn lexicon_table(&self, outcome: &Outcome) -> Option<Block> {
        let mut table = Table::default().columns(Align::Left, ["morpheme", "underlying form"]);
        self.lexicon(outcome).into_iter().for_each(|(name, form)| table.row([name, format!("/{form}/")]));
        self.study.learning.data.given.contains(&None).then_some(Block::Table(table))
    }

    /// A live hypothesis: its hierarchy, lexicon, commitments and support.
    pub fn hypothesis(&self, outcome: &Outcome, assessment: &Assessment) -> Vec<Block> {
        let mut blocks = vec![self.facts(outcome, assessment, self.short_lexicon(outcome))];
        let support = self.study.learning.support(outcome.node);
        if !support.is_empty() {
            let rows = support.iter().map(|row| (self.cells(row.step), row.erc));
            blocks.push(Block::Table(comparative(HEADS, rows, &outcome.hierarchy.ranking(), self.names)));
        }
        if self.short_lexicon(outcome).is_none() {
            blocks.extend(self.lexicon_table(outcome));
        }
        blocks
    }
}
