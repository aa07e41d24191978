//! Why a file has no ranking.

use serde_json::{Value, json};

use super::sources::{Labels, list};
use crate::erc::Erc;
use crate::prose::{count, listed};
use crate::ranking::{Clash, Data, Pair, Source};
use crate::report::wording::{members, ranking};
use crate::report::{Block, Detail, Document, Report, Table};

/// The answer of any command to data that no ranking fits.
pub struct NoRanking<'a> {
    /// The data.
    pub data: &'a Data<'a>,
    /// What is wrong with them.
    pub clash: &'a Clash,
}

impl Report for NoRanking<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (labels, mut document) = (Labels::of(self.data.table), Document::default());
        let (winners, Clash { conflict, bounded }) = (&self.data.winners, self.clash);
        if !winners.variation.is_empty() {
            labels.add_variation(&mut document, winners, "ranking", detail);
            return document;
        }
        let are_pairs = conflict.iter().all(|source| matches!(source, Source::Pair(_)));
        let noun = if are_pairs { "pair" } else { "row" };
        let text = match conflict.len() {
            1 => format!("No ranking exists. This {noun} cannot come out right:"),
            n => format!("No ranking exists. These {} clash, and no fewer of them do:", count(n, noun)),
        };
        document.push(Block::Outcome { good: false, text });
        document.blocks.extend(labels.tableau(conflict, detail));
        document.section("Why", why(&labels, conflict));
        if !bounded.is_empty() {
            let lines = bounded.iter().map(|rivals| bounding(&labels, rivals));
            document
                .section("Harmonically bounded winners, which no ranking picks", vec![list(lines, detail)]);
        }
        labels.add_ties(&mut document, winners, detail);
        document
    }

    fn json(&self) -> Value {
        let labels = Labels::of(self.data.table);
        let bounded = |rivals: &Vec<Pair>| {
            let Pair { tableau, winner, .. } = rivals[0];
            let by: Value = rivals.iter().map(|rival| labels.output(tableau, rival.loser)).collect();
            let (input, winner) = (labels.input(tableau), labels.output(tableau, winner));
            json!({"tableau": tableau + 1, "input": input, "winner": winner, "by": by})
        };
        let bounded: Value = self.clash.bounded.iter().map(bounded).collect();
        let own = json!({"consistent": false, "conflict": labels.all_json(&self.clash.conflict), "bounded": bounded});
        labels.with_winners(&self.data.winners, own)
    }

    fn table(&self) -> Option<Table> {
        Some(Labels::of(self.data.table).erc_table(&self.clash.conflict))
    }
}

fn why(labels: &Labels, conflict: &[Source]) -> Vec<Block> {
    let ercs: Vec<Erc> = conflict.iter().map(|source| source.erc(labels.table)).collect();
    if let [only] = &ercs[..] {
        let against = members(only.l(), &labels.names, ", ");
        return vec![Block::Text(format!(
            "No constraint prefers the winner, and the loser is better on {against}."
        ))];
    }
    // Only an L that another row needs on top takes part in the clash.
    let wanted = ercs.iter().flat_map(|erc| erc.w().iter()).collect();
    let need = |(i, erc): (usize, &Erc)| {
        let need = Erc::new(erc.w().clone(), erc.l() & &wanted);
        Block::Text(format!("Row {} needs {}.", i + 1, ranking(&need, &labels.names)))
    };
    let end = "Whichever of these constraints is ranked highest, one of the rows needs another above it.";
    ercs.iter().enumerate().map(need).chain([Block::Text(end.into())]).collect()
}

fn bounding(labels: &Labels, rivals: &[Pair]) -> String {
    let Pair { tableau, winner, .. } = rivals[0];
    let by = listed(rivals.iter().map(|rival| labels.output(tableau, rival.loser)));
    let how = if rivals.len() == 1 { "" } else { " together: under each ranking one of them beats it" };
    format!(
        "input {}, {}: {} is bounded by {by}{how}",
        tableau + 1,
        labels.input(tableau),
        labels.output(tableau, winner)
    )
}
