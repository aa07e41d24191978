//! The report of `cbl verify` on learning data.

use itertools::Itertools;
use serde_json::{Value, json};

use super::narration::{language, languages};
use super::{Learned, summary};
use crate::Result;
use crate::erc::Erc;
use crate::learn::{Status, Study};
use crate::prose::{abridged, count, grouped};
use crate::report::wording::{self};
use crate::report::{Block, Detail, Document, Report, Table, verification};
use crate::verify::{Findings, Target, Verification};

/// Runs, with what verifying them found.
pub struct Verified<'a> {
    /// The runs.
    pub learned: Learned<'a>,
    /// One for each run.
    pub findings: &'a [Findings],
    /// The engines' verdicts on all of them.
    pub verification: &'a Verification,
}

impl Verified<'_> {
    fn survivors(&self, document: &mut Document) {
        const SHOWN: usize = 12;
        let (narrator, findings, names) = (self.learned.narrator(0), &self.findings[0], &self.learned.names);
        let study = narrator.study;
        let live = study.hypotheses().filter(|(outcome, _)| outcome.status != Status::Rejected).collect_vec();
        let lexica = live.iter().map(|(outcome, _)| narrator.short_lexicon(outcome)).collect_vec();
        let shared_lexicon = lexica.iter().all_equal_value().ok().cloned().flatten();
        let mut facts = Vec::new();
        for ((outcome, assessment), lexicon) in live.iter().zip(lexica).take(SHOWN) {
            let name = assessment.language.map(language).unwrap_or_default();
            facts.push((
                format!("{} {name}", study.learning.label(outcome.node)),
                wording::hierarchy(&outcome.hierarchy, names),
            ));
            let notes = [
                (outcome.status == Status::Incomplete)
                    .then(|| "incomplete: it is consistent, but the learner could not finish it".into()),
                lexicon.filter(|_| shared_lexicon.is_none()),
                narrator.excess(assessment).map(|excess| format!("overgenerates: {excess}")),
                findings.targets.iter().find(|target| target.node == outcome.node).map(target),
            ];
            facts.extend(notes.into_iter().flatten().map(|note| (String::new(), note)));
        }
        facts.extend((live.len() > SHOWN).then(|| {
            (String::new(), format!("and {} more; `cbl learn` shows them all", live.len() - SHOWN))
        }));
        facts.extend(shared_lexicon.map(|lexicon| ("lexicon".into(), lexicon)));
        if !live.is_empty() {
            document
                .section(format!("{} survived", count(live.len(), "hypothesis")), vec![Block::Facts(facts)]);
        }
    }

    /// What one run shows beyond its hypotheses.
    fn conclusions(&self, document: &mut Document, detail: Detail) {
        let (narrator, findings, names) = (self.learned.narrator(0), &self.findings[0], &self.learned.names);
        let study = narrator.study;
        match &findings.agreement {
            Some(rows) if rows.is_empty() => document.text("The survivors agree on no ranking."),
            Some(rows) => {
                let rankings = rows.iter().map(|row| wording::ranking(row, names)).collect();
                let diagram = (detail == Detail::Full).then(|| Block::hasse(rows, names)).flatten();
                let blocks = std::iter::once(Block::List(rankings)).chain(diagram).collect();
                document.section("All survivors agree that", blocks);
            }
            None => document.text(narrator.failure(&self.learned.causes[0])),
        }
        document
            .blocks
            .extend(findings.producers.as_ref().map(|producers| Block::Text(completeness(study, producers))));
    }

    fn many_runs(&self, document: &mut Document) {
        let studies = self.learned.studies;
        document.blocks.extend(summary::blocks(studies, false));
        if let Block::Outcome { text, .. } = self.learned.outcome() {
            document.text(text);
        }
        let targets = self.findings.iter().flat_map(|findings| &findings.targets).collect_vec();
        if !targets.is_empty() {
            let warranted = targets.iter().filter(|target| target.unwarranted.is_empty()).count();
            document.text(format!(
                "{} are true targets; the target's grammar entails the support of {}.",
                count(targets.len(), "hypothesis"),
                grouped(warranted)
            ));
        }
        let possible = studies
            .iter()
            .zip(self.findings)
            .filter_map(|(study, findings)| Some((study, findings.producers.as_ref()?)));
        let (all, found) = possible.fold((0, 0), |(all, found), (study, producers)| {
            (all + producers.len(), found + producers.len() - missed(study, producers).len())
        });
        if all > 0 {
            document.text(format!(
                "Completeness: {} pairs of a data set and a language that could have produced it, supersets included; the learner found {}.",
                grouped(all),
                grouped(found)
            ));
        }
    }
}

fn target(target: &Target) -> String {
    let (rows, entailed) = (target.grammar.len(), target.grammar.len() - target.left_to_bias.len());
    let warranted = match target.unwarranted.len() {
        0 => "its grammar entails the support".into(),
        n => format!("its grammar entails all but {} of the support", count(n, "row")),
    };
    format!("a true target: {warranted}, which entails {entailed} of its {}", count(rows, "ranking"))
}

fn missed(study: &Study, producers: &[usize]) -> Vec<usize> {
    let found = study.languages();
    producers.iter().copied().filter(|producer| !found.contains(producer)).collect()
}

fn completeness(study: &Study, producers: &[usize]) -> String {
    let missed = missed(study, producers);
    let found = producers.iter().copied().filter(|producer| !missed.contains(producer)).collect_vec();
    let lead = format!(
        "Completeness: {} could have produced the data, with some lexicon",
        count(producers.len(), "language")
    );
    let missed_names = abridged(missed.iter().copied().map(language), " ");
    match (found.is_empty(), missed.is_empty()) {
        (true, true) => format!("{lead}."),
        (true, false) => format!("{lead}; the learner found none of them: {missed_names}."),
        (false, true) => format!("{lead}; the learner found all: {}.", languages(&found)),
        (false, false) => format!("{lead}; the learner found {}, and not {missed_names}.", languages(&found)),
    }
}

impl Report for Verified<'_> {
    fn document(&self, _: Detail) -> Document {
        let mut document = Document::new(self.learned.title());
        if self.findings.len() == 1 {
            self.survivors(&mut document);
            document.blocks.extend(self.learned.deaths(0));
            self.conclusions(&mut document, Detail::Screen);
        } else {
            self.many_runs(&mut document)
        }
        document.blocks.extend(self.learned.caveat.clone().map(Block::Text));
        document.blocks.extend(verification::blocks(self.verification));
        document
    }

    fn in_full(&self) -> Result<Document> {
        let mut document = Document::new(self.learned.title());
        let mut checks = verification::blocks(self.verification);
        document.blocks.extend(checks.pop());
        document.blocks.extend(self.learned.caveat.clone().map(Block::Text));
        let mut findings = Document::new("Findings");
        if self.findings.len() == 1 {
            document.push(self.learned.outcome());
            self.survivors(&mut findings);
            self.conclusions(&mut findings, Detail::Full);
        } else {
            self.many_runs(&mut document);
            findings.push(Block::Table(summary::table(self.learned.studies)));
        }
        document.blocks.extend(self.learned.browsed(Some(self.verification))?);
        document.push(Block::Section(findings));
        document.section("Claims checked", checks);
        Ok(document)
    }

    fn pictured(&self) -> Result<Document> {
        self.learned.pictured()
    }

    fn table(&self) -> Option<Table> {
        self.learned.table()
    }

    fn json(&self) -> Value {
        let mut keys = self.learned.json();
        let ercs = |rows: &[Erc]| {
            rows.iter().map(|row| json!({"erc": row.marks(self.learned.names.len())})).collect_vec()
        };
        let names = |languages: &[usize]| languages.iter().copied().map(language).collect_vec();
        for (i, (study, findings)) in self.learned.studies.iter().zip(self.findings).enumerate() {
            let target = |target: &Target| {
                json!({
                    "hypothesis": study.learning.label(target.node),
                    "language": language(target.language),
                    "grammar": ercs(&target.grammar),
                    "support_not_entailed": ercs(&target.unwarranted),
                    "grammar_not_entailed": ercs(&target.left_to_bias),
                })
            };
            let dataset = &mut keys["datasets"][i];
            dataset["agreement"] = findings.agreement.as_deref().map(ercs).into();
            dataset["targets"] = findings.targets.iter().map(target).collect();
            dataset["completeness"] = findings
                .producers
                .as_ref()
                .map(|all| json!({"possible": names(all), "missed": names(&missed(study, all))}))
                .into();
        }
        verification::json(self.verification).into_iter().for_each(|(key, value)| keys[key] = value);
        keys
    }
}
