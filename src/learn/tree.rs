//! What a run leaves behind: the tree of hypotheses, and how each came about.

use std::sync::Arc;

use crate::erc::{Erc, Hierarchy};
use crate::system::{Competition, Dataset, System, Value};

/// A finished run.
pub struct Learning<'a> {
    /// The system.
    pub system: &'a dyn System,
    /// The data.
    pub data: &'a Dataset,
    /// Every input that the run looked at. Pairs and refutations name them by position.
    pub(crate) inputs: Vec<Arc<Competition>>,
    /// Each word's matched input before anything was learned.
    pub(crate) first_inputs: Vec<usize>,
    /// The tree: the root first, and each node after its parent.
    pub(crate) nodes: Vec<Node>,
    /// The hypotheses at its leaves, in depth-first order.
    pub outcomes: Vec<Outcome>,
    /// If no grammar fits the data, a few words that already show it, none of which can be spared.
    pub clashing_words: Option<Vec<usize>>,
    /// How often some hypothesis took up a word, alone or in a pair.
    pub(crate) forms_processed: usize,
}

/// A stretch of one hypothesis's life, up to its next branching or its end.
#[derive(Clone, Debug)]
pub struct Node {
    /// A letter and a number for each choice of interpretation, and `.n` for each choice of guess.
    pub label: String,
    /// The node that it branched from.
    pub parent: Option<usize>,
    /// The word and interpretation that it commits to, if its parent branched on a word.
    pub commits: Option<(usize, usize)>,
    /// The stage in which it was made.
    pub stage: Stage,
    /// What it learned, in order.
    pub steps: Vec<(Stage, Step)>,
    /// How the stretch ended.
    pub end: End,
}

/// The part of the learner that took a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Learning from overt forms alone.
    Phonotactic,
    /// Learning from one word at a time.
    SingleForms,
    /// Learning from two words that share a morpheme.
    ContrastPairs,
    /// ERC by Consistent Mismatch.
    ConsistentMismatch,
    /// Fewest Set Features.
    FewestSetFeatures,
    /// Giving each feature that is still unset its first value.
    DefaultValues,
}

/// A winner-loser pair.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The word.
    pub word: usize,
    /// The input, as a position in [`Learning::inputs`].
    pub input: usize,
    /// The word's commitment.
    pub winner: usize,
    /// The rival.
    pub loser: usize,
    /// Their ERC.
    pub erc: Erc,
}

/// One change to a hypothesis. Features are numbered as in [`Dataset`].
#[derive(Clone, Debug)]
pub enum Step {
    /// A pair joins the support.
    Pair {
        /// The pair.
        pair: Pair,
        /// Its input is a mismatched one, which the word may not have.
        guess: bool,
    },
    /// A feature is set.
    Set {
        /// The feature.
        feature: usize,
        /// Its value.
        value: Value,
        /// Why no other value will do; `None` for a guess.
        trial: Option<Trial>,
    },
    /// The join of the consistent lexica's ERC sets enters the support.
    Join {
        /// Its rows.
        rows: Vec<Erc>,
        /// The claim that it is sound, if claims were recorded.
        claim: Option<usize>,
        /// The lexica that were not consistent.
        trial: Trial,
    },
}

/// A trial of the values that some words' unset features could have.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The words.
    pub words: Vec<usize>,
    /// Every unset feature varied, not just those that alternate.
    pub exhaustive: bool,
    /// The assignments that were ruled out.
    pub refuted: Vec<Refutation>,
}

/// Inputs for a trial's words that are inconsistent with the support.
#[derive(Clone, Debug)]
pub struct Refutation {
    /// Each word's input, as a position in [`Learning::inputs`].
    pub inputs: Vec<usize>,
    /// The claim of inconsistency, if claims were recorded.
    pub claim: Option<usize>,
}

/// How a node ends.
#[derive(Clone, Debug)]
pub enum End {
    /// It has a child for each interpretation of this word.
    Branches(usize),
    /// It has a child for each of several guesses.
    Guesses,
    /// Each of its guesses leads to a hypothesis that the tree has elsewhere.
    Merged,
    /// It generates every word, with these winners, when each unset feature has its first value.
    Complete(Vec<usize>),
    /// No step changes it.
    Incomplete,
    /// Its support is inconsistent, as this claim says if claims were recorded.
    Inconsistent(Option<usize>),
    /// No assignment of values is consistent with its support.
    NoValue {
        /// The feature that was to be set, if one was.
        feature: Option<usize>,
        /// The refutations.
        trial: Trial,
    },
}

/// What became of a hypothesis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Its hierarchy and lexicon generate every word.
    Complete,
    /// It is consistent, but the learner could not finish it.
    Incomplete,
    /// It is inconsistent.
    Rejected,
}

/// A hypothesis at the end of its life.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its last node.
    pub node: usize,
    /// What became of it.
    pub status: Status,
    /// BCD of its support; if it was rejected, of the last support that had one.
    pub hierarchy: Hierarchy,
    /// The value of each feature that it set.
    pub lexicon: Vec<Option<Value>>,
}

/// A row of a support.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The ERC.
    pub erc: &'a Erc,
    /// The step that added it.
    pub step: &'a Step,
}

impl Step {
    /// The rows that the step adds to the support.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = match self {
            Self::Pair { pair, .. } => std::slice::from_ref(&pair.erc),
            Self::Join { rows, .. } => rows,
            Self::Set { .. } => &[],
        };
        rows.iter().map(move |erc| Row { erc, step: self })
    }

    /// Whether the step could be wrong.
    pub fn is_guess(&self) -> bool {
        matches!(self, Self::Pair { guess: true, .. } | Self::Set { trial: None, .. })
    }
}

impl Learning<'_> {
    /// The complete hypotheses.
    pub fn survivors(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.outcomes.iter().filter(|outcome| outcome.status == Status::Complete)
    }

    /// A node's label, or `H` if there has been no choice to label.
    pub fn label(&self, node: usize) -> String {
        let label = &self.nodes[node].label;
        if label.starts_with(char::is_alphabetic) { label.clone() } else { format!("H{label}") }
    }

    /// The nodes from the root to this one.
    pub(crate) fn path(&self, node: usize) -> Vec<&Node> {
        let mut path: Vec<_> =
            std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent?])).collect();
        path.reverse();
        path
    }

    /// Every step from the root to the end of a node.
    pub(crate) fn history(&self, node: usize) -> impl Iterator<Item = &Step> {
        self.path(node).into_iter().flat_map(|node| node.steps.iter().map(|(_, step)| step))
    }

    /// The support at the end of a node, in the order that it was stored.
    pub(crate) fn support(&self, node: usize) -> Vec<Row<'_>> {
        self.history(node).flat_map(Step::rows).collect()
    }

    /// The ERCs of that support.
    pub fn ercs(&self, node: usize) -> Vec<Erc> {
        self.support(node).into_iter().map(|row| row.erc.clone()).collect()
    }

    /// Each node's children.
    pub(crate) fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (i, node) in self.nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(i));
        }
        children
    }

    /// The nodes in depth-first order.
    pub(crate) fn depth_first(&self) -> Vec<usize> {
        let (children, mut pending, mut order) = (self.children(), vec![0], Vec::new());
        while let Some(node) = pending.pop() {
            order.push(node);
            pending.extend(children[node].iter().rev());
        }
        order
    }

    /// A candidate of a word in writing.
    pub(crate) fn output(&self, word: usize, candidate: usize) -> String {
        self.inputs[self.first_inputs[word]].labels.output(candidate)
    }

    /// An input of a word in writing.
    pub(crate) fn input(&self, word: usize, input: usize) -> String {
        self.data.spell_input(self.system, word, &self.inputs[input].input)
    }

    /// The pairs stored, summed over the leaves of the tree, rejected ones included.
    pub(crate) fn pairs_stored(&self) -> usize {
        self.outcomes.iter().map(|outcome| self.support(outcome.node).len()).sum()
    }

    /// The features set, summed in the same way.
    pub(crate) fn features_set(&self) -> usize {
        let steps = self.outcomes.iter().flat_map(|outcome| self.history(outcome.node));
        steps.filter(|step| matches!(step, Step::Set { .. })).count()
    }

    /// How often MRCD ranked: once for each pair that any hypothesis added.
    pub(crate) fn rcd_applications(&self) -> usize {
        self.nodes
            .iter()
            .flat_map(|node| &node.steps)
            .filter(|(_, step)| matches!(step, Step::Pair { .. }))
            .count()
    }
}
