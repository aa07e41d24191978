//! A file's hierarchy.

use serde_json::{Value, json};

use super::sources::Labels;
use crate::Result;
use crate::erc::{self, ConstraintSet, Hierarchy};
use crate::prose::yes_or_no;
use crate::ranking::analysis::{Data, Idle};
use crate::ranking::biases::Bias;
use crate::ranking::{Exhibit, Losers};
use crate::report::tableaux::{Style, Tableaux};
use crate::report::wording::{hierarchy_json, members};
use crate::report::{Align, Block, Detail, Document, Report, Table};

/// The most tableaux in a full report, and the most that are not folded away.
const TABLEAUX: usize = 100;
const UNFOLDED: usize = 8;

/// The answer of `cbl rank` to consistent data.
pub struct Ranked<'a> {
    /// The data.
    pub data: &'a Data<'a>,
    /// How the hierarchy was chosen.
    pub bias: Bias,
    /// The hierarchy.
    pub hierarchy: &'a Hierarchy,
    /// The constraints that do no work.
    pub idle: &'a Idle,
}

impl Ranked<'_> {
    /// The faithfulness constraints, if the hierarchy depends on them.
    fn faithfulness(&self) -> Option<ConstraintSet> {
        (self.bias != Bias::Rcd).then(|| erc::faithfulness(&self.data.table.constraints))
    }
}

impl Report for Ranked<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (labels, mut document) = (Labels::of(self.data.table), Document::default());
        let names = |set: &ConstraintSet| {
            if set.is_empty() { "none".into() } else { members(set, &labels.names, ", ") }
        };
        let text = format!("A ranking exists. By {}:", self.bias.algorithm());
        document.push(Block::Outcome { good: true, text });
        let mut strata =
            Table::default().columns(Align::Right, ["stratum"]).columns(Align::Left, ["constraints"]);
        for (i, stratum) in self.hierarchy.strata.iter().enumerate() {
            strata.row([(i + 1).to_string(), names(stratum)]);
        }
        document.push(Block::Table(strata));
        if let Some(faithfulness) = self.faithfulness() {
            document
                .text(format!("Taken as faithfulness: {}. The rest are markedness.", names(&faithfulness)));
        }
        if self.bias == Bias::Lfcd && self.data.table.is_erc_table() {
            document.text(
                "ERCs do not show which constraints are more specific, so that preference is not used.",
            );
        }
        let Idle { each, together } = self.idle;
        document.text(match each.len() {
            0 => "Every constraint is needed.".into(),
            1 => format!("Does no work: {}. The analysis stands without it.", names(each)),
            _ if each == together => {
                format!("Do no work: {}. The analysis stands without them all.", names(each))
            }
            _ => format!("Not needed, one at a time: {}.", names(each)),
        });
        if each != together {
            let kept = names(&(each - together));
            document
                .text(format!("Some stand in for each other: the rest of them can go if you keep {kept}."));
        }
        labels.add_ties(&mut document, &self.data.winners, detail);
        document
    }

    fn in_full(&self) -> Result<Document> {
        let mut document = Document { title: "Ranking".into(), ..self.document(Detail::Full) };
        document.blocks.extend(super::basis::in_full(self.data, self.hierarchy)?);
        let table = self.data.table;
        let mut blocks = Vec::new();
        for chosen in self.data.winners.chosen.iter().take(TABLEAUX) {
            let tableau = &table.tableaux[chosen.tableau];
            let exhibit = Exhibit::new(tableau, Some(self.hierarchy), true, Losers::Auto, None);
            let title =
                format!("{}. {} → {}", chosen.tableau + 1, tableau.input, tableau.outputs[chosen.candidate]);
            let (hierarchy, exhibits) = (Some(self.hierarchy), &[exhibit]);
            let shown = Tableaux { table, hierarchy, exhibits, constraints: None, style: Style::Violations };
            let part = Document { title, ..shown.document(Detail::Full) };
            blocks.push(if table.tableaux.len() <= UNFOLDED {
                Block::Section(part)
            } else {
                Block::Details(part)
            });
        }
        if self.data.winners.chosen.len() > TABLEAUX {
            blocks.push(Block::Text(format!("These are the first {TABLEAUX}; `cbl tableau` shows any.")));
        }
        if !blocks.is_empty() {
            document.section("Tableaux", blocks);
        }
        Ok(document)
    }

    fn pictured(&self) -> Result<Document> {
        let diagram = Block::hasse(&self.data.ercs, &erc::names(&self.data.table.constraints));
        Ok(Document { title: String::new(), blocks: diagram.into_iter().collect() })
    }

    fn json(&self) -> Value {
        let labels = Labels::of(self.data.table);
        let names = |set: &ConstraintSet| set.iter().map(|c| &*labels.names[c]).collect::<Value>();
        let own = json!({
            "consistent": true,
            "hierarchy": hierarchy_json(self.hierarchy, &labels.names),
            "faithfulness": self.faithfulness().as_ref().map(names),
            "unneeded": names(&self.idle.each),
            "unneeded_together": names(&self.idle.together),
        });
        labels.with_winners(&self.data.winners, own)
    }

    fn table(&self) -> Option<Table> {
        let mut table = Table::default().columns(Align::Left, ["stratum", "constraint", "needed"]);
        for (i, stratum) in self.hierarchy.strata.iter().enumerate() {
            for c in stratum.iter() {
                let needed = &yes_or_no(!self.idle.each.contains(c));
                table.row([&(i + 1).to_string(), &self.data.table.constraints[c].name, needed]);
            }
        }
        Some(table)
    }
}
