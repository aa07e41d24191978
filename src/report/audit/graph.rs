//! The graph of a system's subset and equality relations.

use itertools::Itertools;

use super::name;
use crate::audit::Audit;
use crate::prose::{count, grouped};
use crate::report::{Block, Edge, Graph, Node};

/// Arrows from subsets to their supersets, with equals in one box, unless that takes more than `room` edges.
pub fn block(audit: &Audit, room: usize) -> Block {
    // Each language goes by the first of its equals.
    let mut first = (0..audit.outputs.behaviours.len()).collect_vec();
    for pair in &audit.equals {
        let later = pair.first.max(pair.second);
        first[later] = first[later].min(pair.first.min(pair.second));
    }
    let covers =
        audit.covers().into_iter().map(|pair| (first[pair.first], first[pair.second])).unique().collect_vec();
    if covers.len() > room {
        return Block::Text(format!(
            "The graph has {} lines, too many to read here; --format dot or svg gives it.",
            grouped(covers.len())
        ));
    }
    let related = audit.equals.iter().chain(&audit.subsets).flat_map(|pair| [pair.first, pair.second]);
    let related = related.map(|language| (first[language], language)).sorted().dedup().collect_vec();
    let boxes = related.chunk_by(|a, b| a.0 == b.0).collect_vec();
    let place = |language: usize| boxes.partition_point(|equals| equals[0].0 < language);
    let node = |equals: &&[(usize, usize)]| {
        let mut supersets = audit.supersets(equals[0].0).iter().map(|pair| name(pair.second)).peekable();
        let tip = if supersets.peek().is_some() {
            format!("a subset of {}", supersets.join(" "))
        } else {
            String::new()
        };
        Node { tip, ..Node::new(equals.iter().map(|&(_, language)| name(language)).join(" = ")) }
    };
    let caption = match first.len() - related.len() {
        _ if related.is_empty() => "No language is a subset or an equal of another.".into(),
        alone => format!(
            "An arrow leads from a paradigmatic subset to its superset, and equals share a box. Left out, as neither: {}.",
            count(alone, "language")
        ),
    };
    let edges = covers.iter().map(|&(subset, superset)| Edge {
        from: place(subset),
        to: place(superset),
        dashed: false,
    });
    Block::Graph(Graph {
        caption,
        nodes: boxes.iter().map(node).collect(),
        edges: edges.collect(),
        sideways: true,
        arrows: true,
    })
}
