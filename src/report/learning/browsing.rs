//! A run in full, for a report that is browsed: each hypothesis, and the clash behind each thing that it knows.

use itertools::Itertools;

use super::narration::{HEADS, Narrator};
use super::{trace, tree};
use crate::Result;
use crate::erc::{Erc, Hierarchy};
use crate::learn::{Clash, Outcome, Status, Step};
use crate::prose::{count, grouped};
use crate::report::wording::{self};
use crate::report::{Align, Block, Document, Grid, Table, verification};
use crate::verify::Verification;

/// How much a report tells in full. It says what it leaves out.
const HYPOTHESES: usize = 150;
const FEATURES: usize = 1500;
const CLASHES: usize = 16;
const TWIGS: usize = 400;
const RUNS: usize = 200;
/// With more live hypotheses than this, each is folded away.
const UNFOLDED: usize = 6;

struct Browser<'a> {
    narrator: &'a Narrator<'a>,
    verification: Option<&'a Verification>,
}

/// One run: its tree, its data, the hypotheses that live and those that died.
pub fn run(
    narrator: &Narrator,
    causes: &[Vec<Clash>],
    verification: Option<&Verification>,
) -> Result<Vec<Block>> {
    let (browser, learning) = (Browser { narrator, verification }, &narrator.study.learning);
    let (dead, live): (Vec<_>, Vec<_>) =
        (0..learning.outcomes.len()).partition(|&i| learning.outcomes[i].status == Status::Rejected);
    let told = |i: usize| {
        [&dead, &live].iter().any(|all| all.binary_search(&i).is_ok_and(|place| place < HYPOTHESES))
    };
    let untold = |all: &[usize]| {
        let more = all.len().checked_sub(HYPOTHESES).filter(|&more| more > 0)?;
        Some(Block::Text(format!("And {} more; --format json has them all.", grouped(more))))
    };
    let mut document = Document::default();
    document.push(Block::Details(Document { title: "The data".into(), blocks: vec![data(narrator)] }));
    document.section("Hypothesis tree", vec![tree::graph(narrator, causes, TWIGS, &told)]);
    let mut parts = Vec::new();
    for &i in live.iter().take(HYPOTHESES) {
        let blocks = browser.live(i, FEATURES / live.len().min(HYPOTHESES))?;
        parts.push(Document { title: tree::title(narrator, i, causes), blocks });
    }
    if live.len() <= UNFOLDED {
        document.blocks.extend(parts.into_iter().map(Block::Section));
    } else {
        document
            .section("Live hypotheses", parts.into_iter().map(Block::Details).chain(untold(&live)).collect());
    }
    let death = |&i: &usize| {
        let blocks = browser.dead(&learning.outcomes[i], &causes[i]);
        Block::Details(Document { title: tree::title(narrator, i, causes), blocks })
    };
    if !dead.is_empty() {
        document
            .section("Dead branches", dead.iter().take(HYPOTHESES).map(death).chain(untold(&dead)).collect());
    }
    Ok(document.blocks)
}

/// Several runs, each folded away with its tree and what its survivors came to.
pub fn runs<'a>(narrators: impl ExactSizeIterator<Item = Narrator<'a>>) -> Result<Block> {
    let mut document = Document::new("Each data set");
    let which = if narrators.len() > RUNS { format!("These are the first {RUNS}. ") } else { String::new() };
    document.text(which + "A report on one data set alone has its supports, diagrams and clashes too.");
    for narrator in narrators.take(RUNS) {
        let learning = &narrator.study.learning;
        let causes: Vec<_> =
            learning.outcomes.iter().map(|outcome| learning.causes(outcome.node)).try_collect()?;
        let mut part = Document::new(&learning.data.name);
        part.push(tree::graph(&narrator, &causes, TWIGS / 8, &|_| false));
        let live = narrator
            .study
            .hypotheses()
            .enumerate()
            .filter(|(_, (outcome, _))| outcome.status != Status::Rejected);
        for (i, (outcome, assessment)) in live.take(TWIGS / 8) {
            let facts = narrator.facts(outcome, assessment, narrator.short_lexicon(outcome));
            part.section(tree::title(&narrator, i, &causes), vec![facts]);
        }
        document.push(Block::Details(part));
    }
    Ok(Block::Section(document))
}

fn data(narrator: &Narrator) -> Block {
    let mut table = Table::default()
        .columns(Align::Left, ["word", "overt form"])
        .columns(Align::Right, ["interpretations"]);
    for word in &narrator.study.learning.data.words {
        table.row([word.name.clone(), word.overt.to_string(), word.interpretations.len().to_string()]);
    }
    Block::Table(table)
}

impl Browser<'_> {
    /// A live hypothesis, with the grounds for so many of its features.
    fn live(&self, i: usize, features: usize) -> Result<Vec<Block>> {
        let (narrator, study) = (self.narrator, self.narrator.study);
        let outcome = &study.learning.outcomes[i];
        let mut document = Document::default();
        document.push(narrator.facts(outcome, &study.assessments[i], None));
        document.section("Support", vec![self.support(outcome)]);
        let diagram = Block::hasse(&study.learning.ercs(outcome.node), narrator.names);
        document.section("What the support requires", diagram.into_iter().collect());
        if let Some(lexicon) = narrator.lexicon_table(outcome) {
            let mut blocks = vec![lexicon];
            if outcome.lexicon.contains(&None) {
                blocks.push(Block::Text("A ? is a feature that was left unset.".into()));
            }
            blocks.extend(self.settings(outcome, features)?);
            document.section("Lexicon", blocks);
        }
        Ok(document.blocks)
    }

    fn support(&self, outcome: &Outcome) -> Block {
        let support = self.narrator.study.learning.support(outcome.node);
        let rows = support.iter().map(|row| (self.narrator.cells(row.step), row.erc));
        match support.is_empty() {
            true => Block::Text("It needed no winner-loser pair.".into()),
            false => Block::Tableau(Grid::comparative(HEADS, rows, &outcome.hierarchy, self.narrator.names)),
        }
    }

    /// Each feature that a hypothesis set, in order, with what forced it.
    fn settings(&self, outcome: &Outcome, most: usize) -> Result<Vec<Block>> {
        let (narrator, learning) = (self.narrator, &self.narrator.study.learning);
        let path =
            std::iter::successors(Some(outcome.node), |&node| learning.nodes[node].parent).collect_vec();
        let steps = path
            .iter()
            .rev()
            .flat_map(|&node| learning.nodes[node].steps.iter().enumerate().map(move |step| (node, step)));
        let mut settings = steps.filter_map(|(node, (i, (stage, step)))| match step {
            Step::Set { feature, value, trial } => {
                Some((node, i, *stage, narrator.setting(*feature, *value), trial))
            }
            _ => None,
        });
        let mut blocks = Vec::new();
        for (node, step, stage, setting, trial) in settings.by_ref().take(most) {
            let stage = trace::stage_name(stage);
            let Some(trial) = trial else {
                blocks.push(Block::Text(format!("{setting}: a guess ({stage}), which no clash forces.")));
                continue;
            };
            let mut part = Document::new(format!("{setting} ({stage}: {})", narrator.words(&trial.words)));
            part.text("With any other value, no ranking fits.");
            part.blocks.extend(self.clashes(&learning.refutations(node, step, trial)?, &outcome.hierarchy));
            blocks.push(Block::Details(part));
        }
        let more = settings.count();
        blocks.extend((more > 0).then(|| {
            Block::Text(format!("And {}; `cbl learn --trace` tells them all.", count(more, "other feature")))
        }));
        Ok(blocks)
    }

    fn dead(&self, outcome: &Outcome, causes: &[Clash]) -> Vec<Block> {
        let narrator = self.narrator;
        let mut document =
            Document { title: String::new(), blocks: self.clashes(causes, &outcome.hierarchy) };
        let facts = [
            ("commitments", narrator.forks(outcome.node)),
            ("last hierarchy", wording::hierarchy(&outcome.hierarchy, narrator.names)),
            ("lexicon", narrator.short_lexicon(outcome).unwrap_or_default()),
        ];
        let facts = facts
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(label, value)| (label.into(), value));
        document.section(
            "The hypothesis when it died",
            vec![Block::Facts(facts.collect()), self.support(outcome)],
        );
        document.blocks
    }

    /// Each clash as a tableau, with what its rows need and what the engines said.
    fn clashes(&self, clashes: &[Clash], hierarchy: &Hierarchy) -> Vec<Block> {
        let (narrator, mut blocks) = (self.narrator, Vec::new());
        for clash in clashes.iter().take(CLASHES) {
            let stored = clash.stored.iter().map(|row| narrator.cells(row.step));
            let tried = clash.tried.iter().map(|pair| {
                let [word, input, winner, loser] = narrator.pair_labels(pair);
                vec![word, format!("/{input}/ (tried)"), winner, loser]
            });
            let fusion = Erc::fusion(clash.ercs());
            let active = hierarchy.ranking().into_iter().filter(|&c| fusion.mark(c) != 'e').collect_vec();
            let table =
                wording::comparative(HEADS, stored.chain(tried).zip(clash.ercs()), &active, narrator.names);
            let grid = Grid::unranked(table, HEADS.len());
            blocks.extend([Block::Tableau(grid), Block::List(narrator.clash(clash))]);
            blocks.push(Block::Text(match self.verification.zip(clash.claim) {
                Some((all, claim)) => {
                    format!("These rows are inconsistent. {}", verification::verdicts(all, claim))
                }
                None => "These rows are inconsistent, as the checker has confirmed.".into(),
            }));
        }
        if clashes.len() > CLASHES {
            blocks.push(Block::Text(format!(
                "And {}; `cbl learn --trace` tells them all.",
                count(clashes.len() - CLASHES, "other clash")
            )));
        }
        blocks
    }
}
