//! Two languages side by side.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Audited, name};
use crate::audit::{Comparison, Obstacle, Related};
use crate::certificate::paradigms::Embedding;
use crate::erc::names;
use crate::prose::{abridged, listed};
use crate::report::wording::{self, comparative};
use crate::report::{Align, Block, Detail, Document, Report, Table};
use crate::system::System;

/// What an audit says of two languages.
pub struct AuditedPair<'a> {
    /// The audit.
    pub audited: Audited<'a>,
    /// The two languages.
    pub comparison: &'a Comparison,
}

impl AuditedPair<'_> {
    fn is_about(&self, pair: &Related) -> bool {
        [pair.first, pair.second].iter().all(|language| self.comparison.languages.contains(language))
    }

    fn directions(&self) -> impl Iterator<Item = (usize, usize, &Option<Obstacle>)> {
        let [first, second] = self.comparison.languages;
        [(first, second), (second, first)]
            .into_iter()
            .zip(&self.comparison.obstacles)
            .map(|((inner, outer), obstacle)| (inner, outer, obstacle))
    }

    fn output(&self, language: usize, word: usize) -> String {
        self.audited.typology.outputs(language, word).join(" or ")
    }

    fn verdict(&self) -> String {
        let audit = self.audited.audit;
        let relations = [
            (&audit.equals, "and", " are paradigmatic equals"),
            (&audit.subsets, "is a paradigmatic subset of", ""),
            (&audit.ambiguous, "and", " are surface-ambiguous"),
        ];
        let mut found = relations.into_iter().filter_map(|(pairs, between, after)| {
            let pair = pairs.iter().find(|pair| self.is_about(pair))?;
            let kept = if pair.keeps_underlying_forms {
                "with each root's underlying form kept"
            } else {
                "but only if roots change their underlying forms"
            };
            Some(format!("{} {between} {}{after}, {kept}.", name(pair.first), name(pair.second)))
        });
        Some(found.join(" "))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| format!("{} are unrelated.", listed(self.comparison.languages.map(name))))
    }

    /// The two behaviour tables, each with its merged roots down the side and merged suffixes across.
    fn behaviours(&self) -> Table {
        let base = self.audited.typology.base;
        let tables = self
            .comparison
            .languages
            .map(|language| (language, &self.audited.audit.outputs.behaviours[language]));
        let mut table = Table::default();
        for (language, behaviours) in tables {
            let heads = behaviours
                .suffixes
                .iter()
                .map(|suffixes| suffixes.iter().map(|&suffix| format!("-{}", base.suffix(suffix))).join(" "));
            table = table.columns(Align::Left, std::iter::once(name(language)).chain(heads));
        }
        for row in 0..tables.iter().map(|(_, behaviours)| behaviours.roots.len()).max().unwrap_or(0) {
            table.row(tables.iter().flat_map(|&(language, behaviours)| {
                let Some(roots) = behaviours.roots.get(row) else {
                    return vec![String::new(); 1 + behaviours.suffixes.len()];
                };
                let outputs = behaviours
                    .suffixes
                    .iter()
                    .map(|suffixes| self.output(language, roots[0] * base.suffixes.len() + suffixes[0]));
                std::iter::once(abridged(roots.iter().map(|&root| base.root(root)), " "))
                    .chain(outputs)
                    .collect()
            }));
        }
        table
    }

    /// Each morpheme and its image.
    fn mapping(&self, embedding: &Embedding) -> Vec<(String, String)> {
        let base = self.audited.typology.base;
        let roots =
            embedding.roots.iter().enumerate().map(|(root, &image)| (base.root(root), base.root(image)));
        let suffixes =
            embedding.suffixes.iter().enumerate().filter(|&(suffix, _)| !base.suffixes[suffix].is_empty());
        roots
            .chain(suffixes.map(|(suffix, &image)| {
                (format!("-{}", base.suffix(suffix)), format!("-{}", base.suffix(image)))
            }))
            .collect()
    }

    fn mapped_words(&self, language: usize, obstacle: &Obstacle) -> Vec<String> {
        obstacle
            .0
            .iter()
            .map(|&word| {
                format!("/{}/ → {}", self.audited.typology.base.input(word), self.output(language, word))
            })
            .collect()
    }

    fn direction(&self, inner: usize, outer: usize, obstacle: &Option<Obstacle>) -> (String, String) {
        let told = match (self.audited.audit.outputs.get(inner, outer), obstacle) {
            (Some(embedding), _) => self
                .mapping(embedding)
                .iter()
                .map(|(morpheme, image)| format!("{morpheme} ↦ {image}"))
                .join(", "),
            (None, Some(obstacle)) if obstacle.0.len() == 1 => {
                format!("none: {} has no output {}", name(outer), self.output(inner, obstacle.0[0]))
            }
            (None, Some(obstacle)) => format!(
                "none: no morphemes of {} alternate as in {}",
                name(outer),
                listed(self.mapped_words(inner, obstacle))
            ),
            (None, None) => "none".into(),
        };
        (format!("{} into {}", name(inner), name(outer)), told)
    }
}

impl Report for AuditedPair<'_> {
    fn document(&self, _: Detail) -> Document {
        let (Comparison { languages, differences, conflict, .. }, base) =
            (self.comparison, self.audited.typology.base);
        let (constraints, [first, second]) = (names(base.system.constraints()), languages.map(name));
        let mut document = Document::new(self.verdict());
        document.section("Behaviours", vec![Block::Table(self.behaviours())]);
        let mappings =
            self.directions().map(|(inner, outer, obstacle)| self.direction(inner, outer, obstacle));
        document.section("Mapping of morphemes", vec![Block::Facts(mappings.collect())]);
        let rows = differences.iter().map(|(word, erc)| {
            (
                vec![
                    format!("/{}/", base.input(*word)),
                    self.output(languages[0], *word),
                    self.output(languages[1], *word),
                ],
                erc,
            )
        });
        let table = comparative(
            &["input", &first, &second],
            rows,
            &(0..constraints.len()).collect_vec(),
            &constraints,
        );
        document
            .section(format!("Where they differ (W prefers {first}'s output)"), vec![Block::Table(table)]);
        let needs = [&first, &second]
            .into_iter()
            .zip(conflict)
            .flat_map(|(name, rows)| rows.iter().map(move |row| (name, row)));
        let needs = needs.map(|(name, row)| (format!("{name} needs"), wording::ranking(row, &constraints)));
        document.section("The ranking conflict behind that", vec![Block::Facts(needs.collect())]);
        document.blocks.extend(self.audited.check_blocks());
        document
    }

    fn json(&self) -> Value {
        let (Comparison { languages, differences, conflict, .. }, typology) =
            (self.comparison, self.audited.typology);
        let (mut keys, width) = (self.audited.json_of(|pair| self.is_about(pair)), typology.typology.width);
        let direction = |(inner, outer, obstacle): (usize, usize, &Option<Obstacle>)| {
            let mapping = self
                .audited
                .audit
                .outputs
                .get(inner, outer)
                .map(|embedding| self.mapping(embedding).into_iter().collect::<Value>());
            let obstacle = obstacle.as_ref().map(|obstacle| self.mapped_words(inner, obstacle));
            json!({"from": name(inner), "into": name(outer), "mapping": mapping, "obstacle": obstacle})
        };
        let difference = |(word, erc): &(usize, crate::erc::Erc)| json!({"input": typology.base.input(*word), "outputs": languages.map(|language| typology.outputs(language, *word)), "erc": erc.marks(width)});
        let rows = languages.iter().zip(conflict).flat_map(|(&language, rows)| {
            rows.iter().map(move |row| json!({"language": name(language), "erc": row.marks(width)}))
        });
        keys["embeddings"] = self.directions().map(direction).collect();
        keys["differences"] = differences.iter().map(difference).collect();
        keys["conflict"] = rows.collect();
        keys
    }
}
