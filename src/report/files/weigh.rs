//! Harmonic Grammar weights, or why there are none.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use serde_json::{Value, json};

use super::sources::Labels;
use crate::harmonic::{Refutation, Weighing};
use crate::ranking::Winners;
use crate::report::wording::whole;
use crate::report::{Align, Block, Detail, Document, Estimate, Plot, Report, Table};
use crate::tableau::{self, decimal};

/// The answer of `cbl weigh`.
pub struct Weighed<'a> {
    /// The file's content.
    pub table: &'a tableau::Table,
    /// Its winners.
    pub winners: &'a Winners,
    /// What the search gave.
    pub weighing: &'a Weighing,
}

impl Report for Weighed<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (labels, mut document) = (Labels::of(self.table), Document::default());
        match self.weighing {
            _ if !self.winners.variation.is_empty() => {
                labels.add_variation(&mut document, self.winners, "set of weights", detail)
            }
            Weighing::Weights(weights) => {
                let text = "Weights exist, confirmed in exact arithmetic:".into();
                document.push(Block::Outcome { good: true, text });
                let table = weight_table(&labels.names, weights);
                let dot = |row: &Vec<String>| Estimate {
                    label: row[0].clone(),
                    value: row[1].parse().unwrap_or(f64::NAN),
                    spread: None,
                    note: row[1].clone(),
                };
                let (rows, caption) =
                    (table.rows.iter().map(dot).collect(), "One set of weights that fits.".into());
                let plot = Plot { caption, axis: "weight".into(), logarithmic: false, rows };
                document.blocks.extend([Block::Table(table), Block::Plot(plot)]);
            }
            Weighing::Impossible(Refutation { sources, terms, sum }) => {
                let text = "No weights exist, confirmed in exact arithmetic. These rows clash:".into();
                document.push(Block::Outcome { good: false, text });
                let cell = |value: &BigRational| if value.is_zero() { String::new() } else { decimal(value) };
                let rows = terms.iter().map(|(_, row)| row.iter().map(cell).collect_vec());
                let used = |c: usize| terms.iter().any(|(_, row)| !row[c].is_zero());
                let sum = sum
                    .iter()
                    .enumerate()
                    .map(|(c, value)| if used(c) { decimal(value) } else { String::new() });
                document.blocks.extend(labels.grid(sources, rows.chain([sum.collect()]).collect(), detail));
                let times =
                    terms.iter().enumerate().map(|(i, (times, _))| format!("{times} × row {}", i + 1));
                let why = [
                    "Each row is the loser's violations less the winner's, so it must weigh more than 0."
                        .into(),
                    format!("Then so must their sum, {}.", times.format(" + ")),
                    "But the sum has nothing above 0, and no weight is negative.".into(),
                ];
                document.section("Why", why.map(Block::Text).into());
            }
        }
        labels.add_ties(&mut document, self.winners, detail);
        document
    }

    fn json(&self) -> Value {
        let labels = Labels::of(self.table);
        let own = match self.weighing {
            Weighing::Weights(weights) => {
                json!({"consistent": true, "weights": weights.iter().map(whole).collect::<Value>()})
            }
            Weighing::Impossible(Refutation { sources, terms, .. }) => {
                let rows = sources.iter().zip(terms).map(|(&source, (times, difference))| {
                    let mut json = labels.json(source);
                    json["times"] = whole(times);
                    json["difference"] = difference.iter().map(exact).collect();
                    json
                });
                json!({"consistent": false, "conflict": rows.collect::<Value>()})
            }
        };
        labels.with_winners(self.winners, own)
    }

    fn table(&self) -> Option<Table> {
        let labels = Labels::of(self.table);
        Some(match self.weighing {
            Weighing::Weights(weights) => weight_table(&labels.names, weights),
            Weighing::Impossible(Refutation { sources, terms, .. }) => {
                let mut table = Table::default().columns(Align::Left, labels.heads());
                table = table.columns(Align::Right, ["times"]).columns(Align::Right, &labels.names);
                for (&source, (times, row)) in sources.iter().zip(terms) {
                    table.row(
                        labels
                            .cells(source)
                            .into_iter()
                            .chain([times.to_string()])
                            .chain(row.iter().map(decimal)),
                    );
                }
                table
            }
        })
    }
}

/// The weights, heaviest first.
fn weight_table(names: &[String], weights: &[BigInt]) -> Table {
    let mut table = Table::default().columns(Align::Left, ["constraint"]).columns(Align::Right, ["weight"]);
    for (name, weight) in names.iter().zip(weights).sorted_by(|a, b| b.1.cmp(a.1)) {
        table.row([name.clone(), weight.to_string()]);
    }
    table
}

fn exact(number: &BigRational) -> Value {
    if number.is_integer() { whole(number.numer()) } else { decimal(number).into() }
}
