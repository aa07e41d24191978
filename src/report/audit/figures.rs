//! The papers' figures beside the computed ones.

use serde_json::{Value, json};

use crate::papers::Figure;
use crate::prose::yes_or_no;
use crate::report::{Align, Block, Detail, Document, Report, Table};

/// The report of `cbl audit --claims`.
pub struct Figures<'a>(pub &'a [Figure]);

impl Report for Figures<'_> {
    fn document(&self, _: Detail) -> Document {
        let mut document = Document::new("Published figures, recomputed");
        document.blocks.extend(self.table().map(Block::Table));
        let same = self.0.iter().filter_map(Figure::agrees).collect::<Vec<_>>();
        let (same, all) = (same.iter().filter(|same| **same).count(), same.len());
        document.text(format!("{same} of {all} are the same. Figures for Akers's learner are with --as-published unless they say otherwise."));
        document
    }

    fn json(&self) -> Value {
        let figure = |figure: &Figure| json!({"source": figure.source, "what": figure.what, "published": figure.published, "computed": figure.computed, "agrees": figure.agrees()});
        json!({"constraints": [], "figures": self.0.iter().map(figure).collect::<Value>()})
    }

    fn table(&self) -> Option<Table> {
        let mut table = Table::default()
            .columns(Align::Left, ["source", "figure"])
            .columns(Align::Right, ["published", "computed"])
            .columns(Align::Left, ["same"]);
        for figure in self.0 {
            table.row([
                figure.source,
                figure.what,
                figure.published,
                &figure.computed,
                &figure.agrees().map(yes_or_no).unwrap_or_default(),
            ]);
        }
        Some(table)
    }
}
