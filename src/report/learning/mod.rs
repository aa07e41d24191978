//! Reports on learning runs.

mod browsing;
mod json;
mod narration;
mod summary;
mod trace;
mod tree;
mod verified;

use itertools::Itertools;
use serde_json::Value;

pub use verified::Verified;

use self::narration::Narrator;
use super::{Block, Detail, Document, Report, Table};
use crate::Result;
use crate::erc;
use crate::learn::{Clash, Status, Study};
use crate::prose::{count, listed};
use crate::verify::Verification;

/// The runs of `cbl learn`.
pub struct Learned<'a> {
    studies: &'a [Study<'a>],
    /// Per run and outcome, the clashes that rejected it. Empty for a summary, which shows none.
    causes: Vec<Vec<Vec<Clash<'a>>>>,
    traces: Vec<Vec<Block>>,
    names: Vec<String>,
    /// A warning about the system that belongs beside the result.
    caveat: Option<String>,
}

impl<'a> Learned<'a> {
    /// A report on one run in full, or on several in a table. `trace` tells each step by step.
    pub fn new(studies: &'a [Study<'a>], trace: bool, caveat: Option<String>) -> Result<Self> {
        let names =
            studies.first().map_or(Vec::new(), |study| erc::names(study.learning.system.constraints()));
        let causes = |study: &'a Study| {
            study.learning.outcomes.iter().map(|outcome| study.learning.causes(outcome.node)).try_collect()
        };
        let explained = |study: &'a Study| {
            if studies.len() == 1 || study.survivors().next().is_none() {
                causes(study)
            } else {
                Ok(Vec::new())
            }
        };
        let traces = studies
            .iter()
            .filter(|_| trace)
            .map(|study| trace::blocks(&Narrator { study, names: &names }))
            .try_collect()?;
        Ok(Self { studies, causes: studies.iter().map(explained).try_collect()?, traces, names, caveat })
    }

    fn narrator(&self, study: usize) -> Narrator<'_> {
        Narrator { study: &self.studies[study], names: &self.names }
    }

    /// One run in full: the tree, then each hypothesis that lives.
    fn run_blocks(&self, i: usize) -> Vec<Block> {
        let (narrator, study) = (self.narrator(i), &self.studies[i]);
        let mut blocks = vec![Block::Section(Document {
            title: "Hypothesis tree".into(),
            blocks: vec![tree::text(&narrator, &self.causes[i])],
        })];
        for (outcome, assessment) in
            study.hypotheses().filter(|(outcome, _)| outcome.status != Status::Rejected)
        {
            let title =
                format!("{}: {}", study.learning.label(outcome.node), narrator.fate(outcome, assessment));
            blocks.push(Block::Section(Document { title, blocks: narrator.hypothesis(outcome, assessment) }));
        }
        if study.survivors().next().is_none() {
            blocks.extend(self.deaths(i));
        }
        blocks
    }

    /// One run with all its evidence, or the tree and the survivors of each of several.
    fn browsed(&self, verification: Option<&Verification>) -> Result<Vec<Block>> {
        match self.studies {
            [_] => browsing::run(&self.narrator(0), &self.causes[0], verification),
            all => browsing::runs((0..all.len()).map(|i| self.narrator(i))).map(|runs| vec![runs]),
        }
    }

    /// Why each dead branch died, with its clashing pairs.
    fn deaths(&self, i: usize) -> Option<Block> {
        const SHOWN: usize = 8;
        let (narrator, learning) = (self.narrator(i), &self.studies[i].learning);
        let dead = learning
            .outcomes
            .iter()
            .zip(&self.causes[i])
            .filter(|(outcome, _)| outcome.status == Status::Rejected)
            .collect_vec();
        let mut blocks = Vec::new();
        for (outcome, causes) in dead.iter().take(SHOWN) {
            let choice = Some(narrator.choice(outcome.node))
                .filter(|choice| !choice.is_empty())
                .map(|choice| format!(" ({choice})"));
            blocks.push(Block::Text(format!(
                "{}{}: {}",
                learning.label(outcome.node),
                choice.unwrap_or_default(),
                narrator.cause(outcome.node, causes)
            )));
            let rows = causes
                .iter()
                .filter(|clash| causes.len() > 1 || clash.ercs().count() > 1)
                .flat_map(|clash| narrator.clash(clash));
            blocks.push(Block::List(rows.unique().collect()));
        }
        if dead.len() > SHOWN {
            blocks.push(Block::Text(format!(
                "and {} more; `cbl learn --trace` tells them all",
                dead.len() - SHOWN
            )));
        }
        (!dead.is_empty()).then(|| {
            Block::Section(Document { title: format!("{} died", count(dead.len(), "branch")), blocks })
        })
    }

    fn outcome(&self) -> Block {
        let failed = self.studies.iter().filter(|study| study.survivors().next().is_none()).collect_vec();
        let text = match (self.studies, &failed[..]) {
            ([_], [study]) => {
                return Block::Outcome {
                    good: false,
                    text: Narrator { study, names: &self.names }.failure(&self.causes[0]),
                };
            }
            ([study], []) => format!("Learned {}.", count(study.survivors().count(), "complete hypothesis")),
            (all, []) => format!("Each of {} has a complete hypothesis.", count(all.len(), "data set")),
            (_, failed) => format!(
                "No complete hypothesis for {}.",
                listed(failed.iter().map(|study| &study.learning.data.name))
            ),
        };
        Block::Outcome { good: failed.is_empty(), text }
    }

    fn title(&self) -> String {
        match self.studies {
            [study] => {
                let data = study.learning.data;
                format!(
                    "{}: {}, {}, {}",
                    data.name,
                    count(data.words.len(), "word"),
                    count(data.morphemes.len(), "morpheme"),
                    count(self.names.len(), "constraint")
                )
            }
            all => format!("{}, {}", count(all.len(), "data set"), count(self.names.len(), "constraint")),
        }
    }
}

impl Report for Learned<'_> {
    fn document(&self, _: Detail) -> Document {
        let mut document = Document::new(self.title());
        for (study, trace) in self.studies.iter().zip(&self.traces) {
            document.section(format!("{}, step by step", study.learning.data.name), trace.clone());
        }
        document.blocks.extend(if self.studies.len() == 1 {
            self.run_blocks(0)
        } else {
            summary::blocks(self.studies, true)
        });
        document.blocks.extend(self.caveat.clone().map(Block::Text));
        document.push(self.outcome());
        document
    }

    fn in_full(&self) -> Result<Document> {
        let mut document = Document::new(self.title());
        document.push(self.outcome());
        document.blocks.extend(self.caveat.clone().map(Block::Text));
        if self.studies.len() > 1 {
            document.section("Summary", summary::blocks(self.studies, true));
        }
        document.blocks.extend(self.browsed(None)?);
        for (study, trace) in self.studies.iter().zip(&self.traces) {
            let title = format!("{}, step by step", study.learning.data.name);
            document.push(Block::Details(Document { title, blocks: trace.clone() }));
        }
        Ok(document)
    }

    fn pictured(&self) -> Result<Document> {
        let tree = tree::graph(&self.narrator(0), &self.causes[0], usize::MAX, &|_| false);
        Ok(Document { title: self.title(), blocks: vec![tree] })
    }

    fn json(&self) -> Value {
        json::of(self)
    }

    fn table(&self) -> Option<Table> {
        Some(summary::table(self.studies))
    }
}
