//! The crucial rankings of a file.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Grounds;
use super::sources::Labels;
use crate::erc::{self, Erc, Hierarchy};
use crate::prose::count;
use crate::ranking::{Data, Source};
use crate::report::wording::{comparative, ranking};
use crate::report::{Align, Block, Detail, Document, Grid, Report, Table};

/// The answer of `cbl basis` to consistent data.
pub struct Basis<'a> {
    /// The data.
    pub data: &'a Data<'a>,
    /// Whether the rows keep the L's that follow by transitivity.
    pub most_informative: bool,
    /// The basis.
    pub rows: &'a [Erc],
    /// For each row, the pairs that together prove it.
    pub support: &'a [Vec<Source>],
}

impl Report for Basis<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (labels, mut document) = (Labels::of(self.data.table), Document::default());
        let kind = if self.most_informative { "most informative" } else { "skeletal" };
        let text = match self.rows.len() {
            0 => "Every ranking fits, so none is crucial.".into(),
            n => format!("A ranking exists, and its {kind} basis has {}:", count(n, "crucial ranking")),
        };
        document.push(Block::Outcome { good: true, text });
        let mut lines = Vec::new();
        let table = shown_by(&labels, self.rows, self.support);
        for (row, support) in self.rows.iter().zip(self.support) {
            let shown = support.iter().map(|&source| labels.phrase(source));
            lines.extend([Block::Text(ranking(row, &labels.names)), Block::List(shown.collect())]);
        }
        // Long statements would push their pairs off the screen.
        let fits = table.rows.iter().all(|row| row.iter().all(|cell| cell.chars().count() <= 60));
        match fits || detail == Detail::Full {
            true => document.blocks.extend((!self.rows.is_empty()).then_some(Block::Table(table))),
            false => document.section("Each ranking, with the pairs that show it", lines),
        }
        if detail == Detail::Full {
            document.title = "Crucial rankings".into();
            document.blocks.extend(Block::hasse(self.rows, &labels.names));
        }
        labels.add_ties(&mut document, &self.data.winners, detail);
        document
    }

    fn json(&self) -> Value {
        let labels = Labels::of(self.data.table);
        let row = |(row, support): (&Erc, &Vec<Source>)| {
            let mut json = row_json(row, &labels.names);
            json["support"] = labels.all_json(support);
            json
        };
        let ercs: Value = self.rows.iter().zip(self.support).map(row).collect();
        labels.with_winners(&self.data.winners, json!({"consistent": true, "ercs": ercs}))
    }

    fn table(&self) -> Option<Table> {
        let labels = Labels::of(self.data.table);
        let support = self.support.iter().map(|sources| sources.iter().map(|&s| labels.phrase(s)).join("; "));
        let rows =
            self.rows.iter().zip(support).map(|(row, by)| (vec![ranking(row, &labels.names), by], row));
        Some(comparative(&["ERC", "support"], rows, &(0..labels.names.len()).collect_vec(), &labels.names))
    }
}

fn shown_by(labels: &Labels, rows: &[Erc], support: &[Vec<Source>]) -> Table {
    let mut table = Table::default().columns(Align::Left, ["ranking", "shown by"]);
    for (row, support) in rows.iter().zip(support) {
        table.row([
            ranking(row, &labels.names),
            support.iter().map(|&source| labels.phrase(source)).join("; "),
        ]);
    }
    table
}

/// The crucial rankings of consistent data: their diagram, and the pairs that show them under a hierarchy.
pub(super) fn in_full(
    data: &Data,
    hierarchy: &Hierarchy,
    Grounds { basis, support, .. }: &Grounds,
) -> Vec<Block> {
    let (labels, mut document) = (Labels::of(data.table), Document::default());
    document.section("Crucial rankings", Block::hasse(basis, &labels.names).into_iter().collect());
    if !basis.is_empty() {
        let sources = support.iter().flatten().map(|&source| (labels.cells(source), source.erc(data.table)));
        let (cells, ercs): (Vec<_>, Vec<_>) = sources.unique().unzip();
        let fusion = Erc::fusion(&ercs);
        let strata = hierarchy.strata.iter().map(|stratum| stratum & &(fusion.w() | fusion.l())).collect();
        let grid = Grid::comparative(
            labels.heads(),
            cells.into_iter().zip(&ercs),
            &Hierarchy { strata },
            &erc::labels(&data.table.constraints),
        );
        let blocks = vec![Block::Table(shown_by(&labels, basis, support)), Block::Tableau(grid)];
        document.section("The pairs that show them", blocks);
    }
    document.blocks
}

pub(super) fn row_json(row: &Erc, names: &[String]) -> Value {
    json!({"erc": row.marks(names.len()), "ranking": ranking(row, names)})
}
