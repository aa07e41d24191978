//! A file's hierarchy.

use serde_json::{Value, json};

use super::sources::Labels;
use crate::certificate::Winner;
use crate::erc::Erc;
use crate::erc::{self, ConstraintSet, Hierarchy};
use crate::prose::yes_or_no;
use crate::ranking::Bias;
use crate::ranking::Exhibit;
use crate::ranking::Source;
use crate::ranking::{Data, Idle};
use crate::report::tableaux::{Style, Tableaux};
use crate::report::wording::{hierarchy_json, members};
use crate::report::{Align, Block, Detail, Document, Report, Table};

/// The most tableaux that are not folded away.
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
    /// What a full report adds.
    pub grounds: Option<Grounds<'a>>,
}

/// Why the hierarchy is as it is.
pub struct Grounds<'a> {
    /// The skeletal basis.
    pub basis: Vec<Erc>,
    /// For each of its rows, the pairs that together prove it.
    pub support: Vec<Vec<Source>>,
    /// The tableaux of the first winners.
    pub exhibits: Vec<Exhibit<'a>>,
}

impl Ranked<'_> {
    fn tableaux(&self, exhibits: &[Exhibit]) -> Vec<Block> {
        let (table, chosen, hierarchy) = (self.data.table, &self.data.winners.chosen, Some(self.hierarchy));
        let block = |(winner, exhibits): (&Winner, &[Exhibit])| {
            let tableau = &table.tableaux[winner.tableau];
            let title =
                format!("{}. {} → {}", winner.tableau + 1, tableau.input, tableau.outputs[winner.candidate]);
            let shown = Tableaux { table, hierarchy, exhibits, constraints: None, style: Style::Violations };
            let part = Document { title, ..shown.document(Detail::Full) };
            if table.tableaux.len() <= UNFOLDED { Block::Section(part) } else { Block::Details(part) }
        };
        let more = (chosen.len() > exhibits.len()).then(|| {
            Block::Text(format!("These are the first {}; `cbl tableau` shows any.", exhibits.len()))
        });
        chosen.iter().zip(exhibits.chunks(1)).map(block).chain(more).collect()
    }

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
        if let Some(grounds) = &self.grounds {
            document.title = "Ranking".into();
            document.blocks.extend(super::basis::in_full(self.data, self.hierarchy, grounds));
            if !grounds.exhibits.is_empty() {
                document.section("Tableaux", self.tableaux(&grounds.exhibits));
            }
        }
        document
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
