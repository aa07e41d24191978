//! The hypothesis tree, as text and as a graph.

use itertools::Itertools;

use super::narration::Narrator;
use crate::learn::{Clash, End, Status};
use crate::prose::count;
use crate::report::{Block, Branch, Edge, Graph, Node, Shape};

/// A line of descent between two forks.
struct Twig {
    parent: Option<usize>,
    label: String,
    /// What set it apart from its sisters.
    choice: String,
    /// Its place among the outcomes, if it is a leaf that has one.
    outcome: Option<usize>,
    merged: bool,
}

const MERGED: &str = "= its guesses lead to hypotheses shown elsewhere";

/// The twigs in depth-first order.
fn twigs(narrator: &Narrator) -> Vec<Twig> {
    let learning = &narrator.study.learning;
    let (children, mut twigs, mut twig_of) = (learning.children(), Vec::new(), vec![0; learning.nodes.len()]);
    for node in learning.depth_first() {
        // A form with one interpretation is no fork, so its node carries on its parent's line.
        twig_of[node] = match learning.nodes[node].parent {
            Some(parent) if children[parent].len() == 1 => twig_of[parent],
            parent => {
                twigs.push(Twig {
                    parent: parent.map(|parent| twig_of[parent]),
                    label: if parent.is_some() { learning.label(node) } else { learning.data.name.clone() },
                    choice: narrator.choice(node),
                    outcome: None,
                    merged: false,
                });
                twigs.len() - 1
            }
        };
        twigs[twig_of[node]].merged |= matches!(learning.nodes[node].end, End::Merged);
    }
    for (i, outcome) in learning.outcomes.iter().enumerate() {
        twigs[twig_of[outcome.node]].outcome = Some(i);
    }
    twigs
}

/// What became of a hypothesis, after a sign for it.
fn fate(narrator: &Narrator, i: usize, causes: &[Vec<Clash>]) -> String {
    let (outcome, assessment) = (&narrator.study.learning.outcomes[i], &narrator.study.assessments[i]);
    match outcome.status {
        Status::Rejected => format!("✗ rejected: {}", narrator.cause(outcome.node, &causes[i])),
        Status::Complete => format!("✓ {}", narrator.fate(outcome, assessment)),
        Status::Incomplete => format!("… {}", narrator.fate(outcome, assessment)),
    }
}

/// The title of the part of a report that tells of one hypothesis.
pub fn title(narrator: &Narrator, i: usize, causes: &[Vec<Clash>]) -> String {
    let (learning, fate) = (&narrator.study.learning, fate(narrator, i, causes));
    let words = fate.split_once(' ').map_or(&*fate, |(_, words)| words).replacen("rejected: ", "", 1);
    format!("{}: {words}", learning.label(learning.outcomes[i].node))
}

fn status(narrator: &Narrator, twig: &Twig) -> Option<Status> {
    twig.outcome.map(|i| narrator.study.learning.outcomes[i].status)
}

pub fn text(narrator: &Narrator, causes: &[Vec<Clash>]) -> Block {
    let branch = |twig: Twig| {
        let end = twig.outcome.map(|i| fate(narrator, i, causes)).or(twig.merged.then(|| MERGED.into()));
        let note = format!("{}  {}", twig.choice, end.unwrap_or_default()).trim().into();
        Branch {
            dead: status(narrator, &twig) == Some(Status::Rejected),
            parent: twig.parent,
            label: twig.label,
            note,
        }
    };
    Block::Tree(twigs(narrator).into_iter().map(branch).collect())
}

/// The tree, less its dead wood if it has over `room` twigs. A leaf links to its outcome if that is `told`.
pub fn graph(narrator: &Narrator, causes: &[Vec<Clash>], room: usize, told: &dyn Fn(usize) -> bool) -> Block {
    let twigs = twigs(narrator);
    let mut lives = twigs
        .iter()
        .map(|twig| twig.merged || status(narrator, twig).is_some_and(|s| s != Status::Rejected))
        .collect_vec();
    for (i, twig) in twigs.iter().enumerate().rev() {
        twig.parent.into_iter().for_each(|parent| lives[parent] |= lives[i]);
    }
    let (mut graph, mut drawn) = (Graph { sideways: true, ..Graph::default() }, vec![None; twigs.len()]);
    for (i, twig) in twigs.iter().enumerate() {
        let is_wanted = twigs.len() <= room || lives[i] || !lives[0];
        if !is_wanted || graph.nodes.len() == room {
            continue;
        }
        let end = twig.outcome.map(|i| fate(narrator, i, causes)).or(twig.merged.then(|| MERGED.into()));
        let shape = match status(narrator, twig) {
            Some(Status::Complete) => Shape::Good,
            _ if lives[i] => Shape::Plain,
            _ => Shape::Dead,
        };
        // Only a leaf can afford a long line, as nothing stands to its right.
        let name = match (twig.choice.is_empty(), &end) {
            (true, _) => vec![twig.label.clone()],
            (false, Some(_)) => vec![format!("{}: {}", twig.label, twig.choice)],
            (false, None) => vec![twig.label.clone(), twig.choice.clone()],
        };
        let clashes = twig.outcome.iter().flat_map(|&i| causes[i].first());
        let tip = clashes.flat_map(|clash| narrator.clash(clash)).join("; ");
        let link = twig.outcome.filter(|&i| told(i)).map(|i| title(narrator, i, causes));
        let to = *drawn[i].insert(graph.nodes.len());
        graph.nodes.push(Node { lines: name.into_iter().chain(end).collect(), shape, tip, link });
        graph.edges.extend(twig.parent.and_then(|parent| drawn[parent]).map(|from| Edge {
            from,
            to,
            dashed: !lives[i],
        }));
    }
    graph.caption = "Each fork is a choice of interpretation, or a guess. Dead branches are dashed.".into();
    if graph.nodes.len() < twigs.len() {
        let left_out = count(twigs.len() - graph.nodes.len(), "branch");
        graph.caption += &format!(" Left out, the dead first: {left_out}; --format svg draws them all.");
    }
    Block::Graph(graph)
}
