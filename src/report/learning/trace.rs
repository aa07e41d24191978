//! A run told step by step, one hypothesis after another.

use super::narration::Narrator;
use crate::Result;
use crate::learn::{Clash, End, Stage, Step};
use crate::prose::count;
use crate::report::{Block, Document};

pub fn blocks(narrator: &Narrator) -> Result<Vec<Block>> {
    let learning = &narrator.study.learning;
    let mut sections = Vec::<Document>::new();
    for node in learning.depth_first() {
        let commits = learning.nodes[node].commits;
        // A form with one interpretation is no choice, so the story goes on under the same heading.
        if commits.is_none_or(|(word, _)| learning.data.words[word].interpretations.len() > 1) {
            let commits = commits.map(|(word, winner)| {
                format!(
                    " commits to {} for {}",
                    learning.output(word, winner),
                    learning.data.words[word].overt
                )
            });
            let name = if node == 0 { "The first hypothesis".into() } else { learning.label(node) };
            sections.push(Document::new(name + &commits.unwrap_or_default()));
        }
        sections.last_mut().expect("the root has a section").blocks.extend(node_blocks(narrator, node)?);
    }
    Ok(sections.into_iter().map(Block::Section).collect())
}

fn node_blocks(narrator: &Narrator, node: usize) -> Result<Vec<Block>> {
    let learning = &narrator.study.learning;
    let mut blocks = Vec::new();
    let mut tell = |text: String, clashes: &[Clash]| {
        blocks.push(Block::Text(text));
        for (i, clash) in clashes.iter().enumerate() {
            let lead = |row: usize| {
                if clashes.len() == 1 {
                    String::new()
                } else if row == 0 {
                    format!("{}. ", i + 1)
                } else {
                    "   ".into()
                }
            };
            blocks.push(Block::List(
                narrator.clash(clash).into_iter().enumerate().map(|(row, text)| lead(row) + &text).collect(),
            ));
        }
    };
    for (i, (stage, step)) in learning.nodes[node].steps.iter().enumerate() {
        let stage = stage_name(*stage);
        match step {
            Step::Set { feature, value, trial: Some(trial) } => {
                let text = format!(
                    "{stage}: {}, since any other value for {} clashes:",
                    narrator.setting(*feature, *value),
                    narrator.words(&trial.words)
                );
                tell(text, &learning.refutations(node, i, trial)?);
            }
            Step::Set { feature, value, trial: None } => {
                tell(format!("{stage}: guess that {}", narrator.setting(*feature, *value)), &[])
            }
            Step::Pair { .. } | Step::Join { .. } => {
                let guess = if step.is_guess() { "guess that " } else { "" };
                step.rows().for_each(|row| {
                    tell(format!("{stage}: {guess}{}", narrator.row(narrator.labels(step), row.erc)), &[])
                });
            }
        }
    }
    let causes = learning.causes(node)?;
    let end = match &learning.nodes[node].end {
        End::Branches(word) if learning.data.words[*word].interpretations.len() == 1 => return Ok(blocks),
        End::Branches(word) => {
            let word = &learning.data.words[*word];
            format!(
                "{} is heard as {}, which has {}",
                word.name,
                word.overt,
                count(word.interpretations.len(), "interpretation")
            )
        }
        End::Guesses => "impasse: one branch for each guess".into(),
        End::Merged => "impasse: each guess leads to a hypothesis that the tree already has".into(),
        End::Complete(_) => "complete: it generates every word".into(),
        End::Incomplete => "incomplete: no step changes it".into(),
        End::Inconsistent(_) | End::NoValue { .. } => format!("rejected: {}", narrator.cause(node, &causes)),
    };
    tell(end, &causes);
    Ok(blocks)
}

pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Phonotactic => "phonotactics",
        Stage::SingleForms => "single form",
        Stage::ContrastPairs => "contrast pair",
        Stage::ConsistentMismatch => "consistent mismatch",
        Stage::FewestSetFeatures => "fewest set features",
        Stage::DefaultValues => "default value",
    }
}
