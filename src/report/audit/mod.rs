//! Reports on relations between languages.

mod figures;
mod graph;
mod pair;

use itertools::Itertools;
use serde_json::{Value, json};

pub use figures::Figures;
pub use pair::AuditedPair;

use super::{Align, Block, Detail, Document, Report, Table, typology};
use crate::audit::{Audit, Opacity, Related};
use crate::erc::names;
use crate::prose::{abridged, count, grouped};
use crate::system::System;
use crate::typology::{SystemTypology, language_name as name};
use crate::verify::AuditCheck;
use crate::verify::TypologyCheck;

/// The most rows of a table that a terminal gets.
const SCREEN_ROWS: usize = 100;
/// The most edges of a graph that a report gets.
const GRAPH_EDGES: usize = 1000;

/// An audit, with its checks unless they were turned off.
pub struct Audited<'a> {
    /// The languages.
    pub typology: &'a SystemTypology<'a>,
    /// Their relations.
    pub audit: &'a Audit,
    /// For each language, why it is not output-driven, if it is not.
    pub opacities: &'a [Option<Opacity>],
    /// The checks of the typology and of the relations.
    pub checks: Option<&'a (TypologyCheck, AuditCheck)>,
}

/// A language's name, starred if the pair holds with underlying forms kept.
fn starred(pair: &Related) -> String {
    name(pair.second) + if pair.keeps_underlying_forms { "*" } else { "" }
}

impl Audited<'_> {
    fn relations(&self) -> [(&'static str, &[Related]); 3] {
        [
            ("paradigmatic_equals", &self.audit.equals),
            ("paradigmatic_subsets", &self.audit.subsets),
            ("surface_ambiguous", &self.audit.ambiguous),
        ]
    }

    /// A row for each language that is the first of some pair.
    fn by_first(&self, heads: [&str; 2], pairs: &[Related], detail: Detail) -> Vec<Block> {
        let (mut table, groups) = (
            Table::default().columns(Align::Left, heads),
            pairs.chunk_by(|a, b| a.first == b.first).collect_vec(),
        );
        for group in groups.iter().take(if detail == Detail::Screen { SCREEN_ROWS } else { usize::MAX }) {
            let mut others = group.iter().map(starred);
            table.row([
                name(group[0].first),
                if detail == Detail::Screen { abridged(others, " ") } else { others.join(" ") },
            ]);
        }
        let more = (groups.len() > table.rows.len())
            .then(|| Block::Text(format!("and {} more", grouped(groups.len() - table.rows.len()))));
        (!pairs.is_empty()).then_some(Block::Table(table)).into_iter().chain(more).collect()
    }

    fn opacity(&self, language: usize, opacity: Opacity) -> String {
        let mapping = |word| {
            format!(
                "/{}/ → {}",
                self.typology.base.input(word),
                self.typology.outputs(language, word).join(" or ")
            )
        };
        format!("{}, but the closer {}", mapping(opacity.word), mapping(opacity.closer))
    }

    fn output_driven(&self) -> Block {
        let opaque = self
            .opacities
            .iter()
            .enumerate()
            .filter_map(|(language, opacity)| Some((language, (*opacity)?)))
            .collect_vec();
        if opaque.is_empty() {
            return Block::Text("Every language is output-driven.".into());
        }
        let facts = opaque
            .iter()
            .take(SCREEN_ROWS)
            .map(|&(language, opacity)| (name(language), self.opacity(language, opacity)))
            .collect();
        Block::Section(Document {
            title: format!("Not output-driven: {}", count(opaque.len(), "language")),
            blocks: vec![Block::Facts(facts)],
        })
    }

    fn check_blocks(&self) -> Vec<Block> {
        let Some((typology, audit)) = self.checks else {
            return vec![Block::Text("Not checked, as --no-verify asked.".into())];
        };
        let mut blocks = typology::check::blocks(typology);
        blocks.retain(|block| !matches!(block, Block::Outcome { .. }));
        blocks.extend((!audit.faults.is_empty()).then(|| Block::shortened(audit.faults.iter().cloned())));
        let (good, mappings) = (typology.confirmed() && audit.confirmed(), count(audit.mappings, "mapping"));
        let text = match audit.ruled_out {
            _ if !good => "NOT CONFIRMED: an engine objects.".into(),
            Some(0) => format!("Confirmed: the typology, and {mappings} by the checker."),
            Some(others) => format!(
                "Confirmed: the typology, {mappings} by the checker, and by z3 that none of the other {} exists.",
                grouped(others)
            ),
            None => format!(
                "Confirmed by the checker: {mappings}. Whether any is missing went unchecked, as this cbl was built without z3."
            ),
        };
        blocks.push(Block::Outcome { good, text });
        blocks
    }

    /// The constraints, the three lists as far as `wanted`, and the checks.
    fn json_of(&self, wanted: impl Fn(&Related) -> bool) -> Value {
        let mut keys = json!({"constraints": names(self.typology.base.system.constraints())});
        for (key, pairs) in self.relations() {
            let pair = |pair: &Related| json!({"first": name(pair.first), "second": name(pair.second), "keeps_underlying_forms": pair.keeps_underlying_forms});
            keys[key] = pairs.iter().filter(|pair| wanted(pair)).map(pair).collect();
        }
        let checks = |(typology, audit): &(TypologyCheck, AuditCheck)| {
            json!({
                "confirmed": typology.confirmed() && audit.confirmed(),
                "typology": typology::check::json(typology),
                "mappings": audit.mappings,
                "ruled_out": audit.ruled_out,
                "faults": audit.faults,
            })
        };
        keys["checks"] = self.checks.map(checks).into();
        keys
    }
}

impl Report for Audited<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (audit, typology) = (self.audit, self.typology);
        let sizes = [count(typology.typology.len(), "language"), count(typology.datasets.len(), "data set")];
        let mut document = Document::new(format!("{}: {}", typology.base.system.name, sizes.join(", ")));
        if detail == Detail::Full {
            document.section("Subsets and equals", vec![graph::block(audit, GRAPH_EDGES)]);
        }
        document.text("A * marks a pair that holds with each root's underlying form kept.");
        let pairs = |relation: &str, pairs: &[Related]| format!("{relation}: {}", count(pairs.len(), "pair"));
        document.section(
            pairs("Paradigmatic equals", &audit.equals),
            self.by_first(["language", "equals"], &audit.equals, detail),
        );
        let mut subsets = self.by_first(["language", "is a subset of"], &audit.subsets, detail);
        let chains = audit.chains();
        if let Some(longest) =
            chains.iter().rev().max_by_key(|chain| chain.len()).filter(|chain| chain.len() > 1)
        {
            let nested = count(chains.iter().filter(|chain| chain.len() > 2).count(), "language");
            subsets.push(Block::Text(format!(
                "{nested} start a chain of three or more. A longest: {}.",
                longest.iter().copied().map(name).join(" ⊂ ")
            )));
        }
        document.section(pairs("Paradigmatic subsets", &audit.subsets), subsets);
        document.section(
            pairs("Surface ambiguity", &audit.ambiguous),
            self.by_first(["language", "sounds like"], &audit.ambiguous, detail),
        );
        document.push(self.output_driven());
        document.blocks.extend(self.check_blocks());
        document
    }

    fn pictured(&self) -> crate::Result<Document> {
        Ok(Document { title: String::new(), blocks: vec![graph::block(self.audit, usize::MAX)] })
    }

    fn json(&self) -> Value {
        let mut keys = self.json_of(|_| true);
        let language = |(language, (chain, opacity)): (usize, (Vec<usize>, &Option<Opacity>))| {
            let (roots, suffixes) = self.audit.outputs.behaviours[language].size();
            json!({
                "name": name(language),
                "dataset": SystemTypology::dataset_name(self.typology.dataset_of[language]),
                "behaviours": {"roots": roots, "suffixes": suffixes},
                "output_driven": opacity.is_none(),
                "counterexample": opacity.map(|opacity| self.opacity(language, opacity)),
                "chain": chain.into_iter().map(name).collect_vec(),
            })
        };
        keys["languages"] =
            self.audit.chains().into_iter().zip(self.opacities).enumerate().map(language).collect();
        keys
    }

    fn table(&self) -> Option<Table> {
        let mut table =
            Table::default().columns(Align::Left, ["relation", "first", "second", "keeps_underlying_forms"]);
        for (relation, pairs) in self.relations() {
            pairs.iter().for_each(|pair| {
                table.row([
                    relation.into(),
                    name(pair.first),
                    name(pair.second),
                    pair.keeps_underlying_forms.to_string(),
                ])
            });
        }
        Some(table)
    }
}
