//! Pairs, rows and tableaux in the author's own labels.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::erc::{self, Erc};
use crate::prose::{abridged, count};
use crate::ranking::{Pair, Source, Winners};
use crate::report::wording::{comparative, mark};
use crate::report::{Align, Block, Detail, Document, Grid, Table};
use crate::tableau;

/// The most constraints that stand side by side in a terminal.
const SIDE_BY_SIDE: usize = 12;

/// Names the parts of one table.
pub struct Labels<'a> {
    pub table: &'a tableau::Table,
    pub names: Vec<String>,
}

impl<'a> Labels<'a> {
    pub fn of(table: &'a tableau::Table) -> Self {
        Self { table, names: erc::names(&table.constraints) }
    }

    pub fn input(&self, tableau: usize) -> &str {
        &self.table.tableaux[tableau].input
    }

    pub fn output(&self, tableau: usize, candidate: usize) -> &str {
        &self.table.tableaux[tableau].outputs[candidate]
    }

    /// The heads over [`cells`](Self::cells).
    pub fn heads(&self) -> &'static [&'static str] {
        if self.table.is_erc_table() { &["ERC"] } else { &["input", "winner", "loser"] }
    }

    pub fn cells(&self, source: Source) -> Vec<String> {
        match source {
            Source::Pair(Pair { tableau, winner, loser }) => {
                [self.input(tableau), self.output(tableau, winner), self.output(tableau, loser)]
                    .map(String::from)
                    .into()
            }
            _ => std::iter::once(self.phrase(source))
                .pad_using(self.heads().len(), |_| String::new())
                .collect(),
        }
    }

    /// A source within a sentence: `pat: pa ≻ pat`.
    pub fn phrase(&self, source: Source) -> String {
        match source {
            Source::Pair(_) => format!("{}: {}", self.cells(source)[0], self.cells(source)[1..].join(" ≻ ")),
            Source::Row(row) => {
                match self.table.ercs[row].labels.iter().filter(|label| !label.is_empty()).join(" ") {
                    label if label.is_empty() => format!("ERC {}", row + 1),
                    label => label,
                }
            }
            Source::APriori(_) => "a priori".into(),
        }
    }

    pub fn json(&self, source: Source) -> Value {
        let erc = source.erc(self.table).marks(self.names.len());
        match source {
            Source::Pair(Pair { tableau, winner, loser }) => json!({
                "erc": erc,
                "tableau": tableau + 1,
                "input": self.input(tableau),
                "winner": self.output(tableau, winner),
                "loser": self.output(tableau, loser),
            }),
            Source::Row(row) => json!({"erc": erc, "row": row + 1, "label": self.phrase(source)}),
            Source::APriori(_) => json!({"erc": erc, "a_priori": true}),
        }
    }

    pub fn all_json(&self, sources: &[Source]) -> Value {
        sources.iter().map(|&source| self.json(source)).collect()
    }

    /// A comparative tableau over every constraint, which can be read back as an ERC table.
    pub fn erc_table(&self, sources: &[Source]) -> Table {
        let ercs = sources.iter().map(|source| source.erc(self.table)).collect_vec();
        let rows = sources.iter().map(|&source| self.cells(source)).zip(&ercs);
        comparative(self.heads(), rows, &(0..self.names.len()).collect_vec(), &self.names)
    }

    /// A comparative tableau with numbered rows, over the constraints that tell its candidates apart.
    pub fn tableau(&self, sources: &[Source], detail: Detail) -> Vec<Block> {
        let ercs = sources.iter().map(|source| source.erc(self.table)).collect_vec();
        let marks = |erc: &Erc| (0..self.names.len()).map(|c| mark(erc, c)).collect();
        self.grid(sources, ercs.iter().map(marks).collect(), detail)
    }

    /// Numbered sources, each with a cell per constraint; an extra last row is their sum. Empty columns are
    /// left out. If too many remain for a terminal, the constraints go down the side, alike ones together.
    pub fn grid(&self, sources: &[Source], cells: Vec<Vec<String>>, detail: Detail) -> Vec<Block> {
        let shown =
            (0..self.names.len()).filter(|&c| cells.iter().any(|row| !row[c].is_empty())).collect_vec();
        let turned = detail == Detail::Screen && shown.len() > SIDE_BY_SIDE.max(sources.len());
        let beside = if turned { &[][..] } else { &shown };
        let number = |i: usize| if i < sources.len() { (i + 1).to_string() } else { "sum".into() };
        let mut table = Table::default().columns(Align::Right, [""]).columns(Align::Left, self.heads());
        table = table.columns(Align::Centre, beside.iter().map(|&c| &self.names[c]));
        for (i, row) in cells.iter().enumerate().take(if turned { sources.len() } else { cells.len() }) {
            let labels =
                sources.get(i).map_or(vec![String::new(); self.heads().len()], |&source| self.cells(source));
            table.row(std::iter::once(number(i)).chain(labels).chain(beside.iter().map(|&c| row[c].clone())));
        }
        if !turned {
            let labels = 1 + self.heads().len();
            return vec![match detail {
                Detail::Screen => Block::Table(table),
                Detail::Full => Block::Tableau(Grid::unranked(table, labels)),
            }];
        }
        let mut side = Table::default().columns(Align::Centre, (0..cells.len()).map(number));
        side = side.columns(Align::Left, ["constraints"]);
        let column = |c: usize| cells.iter().map(|row| row[c].clone()).collect_vec();
        for pattern in shown.iter().map(|&c| column(c)).unique() {
            let alike = shown.iter().filter(|&&c| column(c) == pattern).map(|&c| &self.names[c]).join(", ");
            side.row(pattern.into_iter().chain([alike]));
        }
        vec![Block::Table(table), Block::Table(side)]
    }

    /// Adds the losers that no grammar can tell from their winners, if there are any.
    pub fn add_ties(&self, document: &mut Document, winners: &Winners, detail: Detail) {
        if winners.ties.is_empty() {
            return;
        }
        let text = format!(
            "But {} the same violations as the winner, so nothing makes that winner the only one:",
            count(winners.ties.len(), "loser") + if winners.ties.len() == 1 { " has" } else { " have" }
        );
        document.push(Block::Outcome { good: false, text });
        let tie = |&Pair { tableau, winner, loser }: &Pair| {
            let (input, winner, loser) =
                (self.input(tableau), self.output(tableau, winner), self.output(tableau, loser));
            format!("input {}, {input}: {loser} ties with {winner}", tableau + 1)
        };
        document.push(list(winners.ties.iter().map(tie), detail));
    }

    /// Adds the tableaux whose winners vary, which no single `grammar` gives.
    pub fn add_variation(&self, document: &mut Document, winners: &Winners, grammar: &str, detail: Detail) {
        let inputs = count(winners.variation.len(), "input");
        let text = format!(
            "The file shows variation, which no single {grammar} gives. Winners differ for {inputs}:"
        );
        document.push(Block::Outcome { good: false, text });
        let varied = |&t: &usize| {
            let tableau = &self.table.tableaux[t];
            let winners =
                tableau.winners().map(|c| format!("{} ({})", tableau.outputs[c], tableau.frequencies[c]));
            format!("input {}, {}: {}", t + 1, tableau.input, abridged(winners, ", "))
        };
        document.push(list(winners.variation.iter().map(varied), detail));
        document.text("--most-frequent takes the top candidate of each.");
    }

    /// The keys that every report on a table's winners has, followed by its own.
    pub fn with_winners(&self, winners: &Winners, own: Value) -> Value {
        let tableau = |&t: &usize| json!({"tableau": t + 1, "input": self.input(t)});
        let varied = |&t: &usize| {
            let outputs = self.table.tableaux[t].winners().map(|c| self.output(t, c)).collect_vec();
            json!({"tableau": t + 1, "input": self.input(t), "winners": outputs})
        };
        let mut json = json!({"constraints": self.names});
        own.as_object().into_iter().flatten().for_each(|(key, value)| json[key] = value.clone());
        json["ties"] = winners.ties.iter().map(|&tie| self.json(Source::Pair(tie))).collect();
        json["variation"] = winners.variation.iter().map(varied).collect();
        json["left_out"] = winners.left_out.iter().map(tableau).collect();
        json
    }
}

/// A list, cut short for a terminal.
pub fn list(items: impl ExactSizeIterator<Item = String>, detail: Detail) -> Block {
    match detail {
        Detail::Screen => Block::shortened(items),
        Detail::Full => Block::List(items.collect()),
    }
}
