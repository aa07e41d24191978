//! The tables of a typology. Each that has a row per language takes how many to show.

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Listing, share};
use crate::erc::Erc;
use crate::prose::{listed, yes_or_no};
use crate::report::wording::ranking;
use crate::report::{Align, Table};
use crate::typology::{Bounded, Mapping, SystemTypology, Typology, language_name};

/// What stands between co-optima in one cell.
const TIE: &str = " ~ ";

impl Listing<'_> {
    pub(super) fn language_table(&self, languages: usize, inputs: usize) -> Table {
        let rankings = self.rankings.flatten();
        let total: BigUint = rankings.into_iter().flatten().sum();
        let mut table = Table::default()
            .columns(Align::Left, ["language"])
            .columns(Align::Left, self.weighted.map(|_| "in OT"))
            .columns(Align::Left, self.subject.datasets.map(|_| "data set"))
            .columns(Align::Right, rankings.iter().flat_map(|_| ["rankings", "share"]))
            .columns(Align::Left, &self.subject.inputs[..inputs]);
        let cells = |contenders: Vec<Vec<String>>| contenders.iter().map(|set| set.join(TIE)).collect_vec();
        let cells = self.outputs(inputs).into_iter().map(cells).collect_vec();
        for (language, winners) in self.listed().languages.iter().enumerate().take(languages) {
            let mut row = Vec::with_capacity(table.columns.len());
            row.push(language_name(language));
            row.extend(self.weighted.map(|_| yes_or_no(language < self.typology.len())));
            row.extend(self.subject.datasets.map(|named| {
                named.dataset_of.get(language).copied().map(SystemTypology::dataset_name).unwrap_or_default()
            }));
            if let Some(rankings) = rankings {
                let count = rankings.get(language).unwrap_or(&BigUint::ZERO).clone();
                row.extend([count.to_string(), percent(share(&count, &total))]);
            }
            row.extend(cells.iter().zip(winners).map(|(cells, &winner)| cells[winner as usize].clone()));
            table.rows.push(row);
        }
        table
    }

    pub(super) fn grammar_table(&self, languages: usize) -> Option<Table> {
        let spelled = |grammar: &[Erc]| match grammar {
            [] => "any ranking".into(),
            _ => grammar.iter().map(|erc| ranking(erc, self.constraints)).join("; "),
        };
        let mut table = Table::default().columns(Align::Left, ["language", "grammar"]);
        for (language, grammar) in self.grammars?.iter().enumerate().take(languages) {
            table.row([language_name(language), spelled(grammar)]);
        }
        Some(table)
    }

    pub(super) fn weight_table(&self, languages: usize) -> Option<Table> {
        let mut table =
            Table::default().columns(Align::Left, ["language"]).columns(Align::Right, self.constraints);
        for (language, weights) in self.weighted?.weights.iter().enumerate().take(languages) {
            table.row([language_name(language)].into_iter().chain(weights.iter().map(ToString::to_string)));
        }
        Some(table)
    }

    pub(super) fn co_optima_table(&self, sets: usize) -> Table {
        let mut table = Table::default().columns(Align::Left, ["input", "win together"]);
        for (input, set) in self.co_optima().take(sets) {
            table.row([self.subject.inputs[input].clone(), self.labels(input, set).join(TIE)]);
        }
        table
    }

    pub(super) fn bounded_table(&self) -> Option<Table> {
        let mut table = Table::default()
            .columns(Align::Left, ["input", "candidate", "bounded by"])
            .columns(Align::Left, self.weighted.map(|_| "wins in HG"));
        for bounded @ &Bounded { input, candidate, ref by } in self.bounded? {
            let together = if by.len() > 1 { " together" } else { "" };
            let cells = [
                self.subject.inputs[input].clone(),
                (self.subject.output)(input, candidate),
                listed(self.labels(input, by)) + together,
            ];
            table.row(cells.into_iter().chain(self.wins_with_weights(bounded).map(yes_or_no)));
        }
        Some(table)
    }

    pub(super) fn wins_with_weights(&self, bounded: &Bounded) -> Option<bool> {
        Some(
            self.weighted?.typology.inputs[bounded.input]
                .contenders
                .iter()
                .flatten()
                .contains(&bounded.candidate),
        )
    }

    pub(super) fn ruled_out_table(&self) -> Table {
        let mut table = Table::default().columns(Align::Left, ["input", "candidate"]);
        self.ruled_out.iter().for_each(|&mapping| table.row(self.cells(self.typology, mapping)));
        table
    }

    pub(super) fn implication_table(&self) -> Option<Table> {
        let mut table =
            Table::default().columns(Align::Left, ["if input", "has output", "then input", "has output"]);
        for &(first, second) in self.implications? {
            table.row([first, second].into_iter().flat_map(|mapping| self.cells(self.listed(), mapping)));
        }
        Some(table)
    }

    pub(super) fn cells(&self, typology: &Typology, Mapping { input, contender }: Mapping) -> [String; 2] {
        [
            self.subject.inputs[input].clone(),
            self.labels(input, &typology.inputs[input].contenders[contender]).join(TIE),
        ]
    }
}

/// A share with at least two digits that count, so that a rare language does not look impossible.
fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent == 0.0 || percent >= 0.1 => format!("{percent:.2}%"),
        percent if percent >= 1e-4 => format!("{percent:.*}%", 1 + (-percent.log10()).ceil() as usize),
        percent => format!("{percent:.1e}%"),
    }
}
