//! The report of `cbl tableau`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::wording::hierarchy_json;
use super::{Block, Cell, Detail, Document, Grid, GridRow, Mark, Report, Table};
use crate::erc::{self, ConstraintSet, Erc, Hierarchy};
use crate::prose::{abridged, count, grouped, listed};
use crate::ranking::Exhibit;
use crate::tableau::{self, Scale};

/// The most violations that are drawn as stars; a column with more has numbers.
const STARS: i32 = 7;
/// With more constraints than this, a tableau leaves out those that tell none of its candidates apart.
const SIDE_BY_SIDE: usize = 12;

/// What the cells of a tableau hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Stars, with `!` after the fatal one.
    #[default]
    Violations,
    /// Counts, with `!` after the fatal one.
    Numbers,
    /// W and L, in a row for each winner and loser.
    Comparative,
    /// Stars, and W or L in each loser's row.
    Combined,
}

/// Tableaux under one hierarchy.
pub struct Tableaux<'a> {
    /// The constraints, and the rows if it is a table of ERCs.
    pub table: &'a tableau::Table,
    /// The order of the columns. With none, nothing is marked as winning or fatal.
    pub hierarchy: Option<&'a Hierarchy>,
    /// The inputs.
    pub exhibits: &'a [Exhibit<'a>],
    /// The constraints to show, if the user chose them.
    pub constraints: Option<&'a ConstraintSet>,
    /// What the cells hold.
    pub style: Style,
}

impl Tableaux<'_> {
    /// The rows of a table of ERCs that some refinement of the hierarchy fails.
    pub fn unsatisfied(&self) -> Vec<usize> {
        let fails = |erc| self.hierarchy.is_some_and(|hierarchy| !hierarchy.satisfies(erc));
        self.table.ercs.iter().positions(|row| fails(&row.erc)).collect()
    }

    /// The strata, cut down to the columns that these inputs get. Some may be empty.
    fn columns(&self, exhibits: &[Exhibit]) -> Hierarchy {
        let width = self.table.width();
        let is_idle =
            |c| width > SIDE_BY_SIDE && !exhibits.is_empty() && !exhibits.iter().any(|e| e.tells_apart(c));
        let shown =
            self.constraints.cloned().unwrap_or_else(|| ConstraintSet::from_fn(width, |c| !is_idle(c)));
        let strata = self.hierarchy.map_or(vec![shown.clone()], |hierarchy| hierarchy.strata.clone());
        Hierarchy { strata: strata.iter().map(|stratum| stratum & &shown).collect() }
    }

    fn is_comparative(&self) -> bool {
        self.style == Style::Comparative || self.table.is_erc_table()
    }

    fn pairs(&self) -> Vec<(Vec<String>, Erc)> {
        let pairs = self.exhibits.iter().flat_map(|Exhibit { tableau, shown, winner, .. }| {
            let pairs = winner.iter().cartesian_product(shown).filter(|(winner, loser)| winner != loser);
            pairs.map(|(&winner, &loser)| {
                let labels = [&tableau.input, &tableau.outputs[winner], &tableau.outputs[loser]];
                (labels.map(String::clone).into(), tableau.violations.erc(winner, loser))
            })
        });
        pairs.chain(self.table.ercs.iter().map(|row| (row.labels.clone(), row.erc.clone()))).collect()
    }

    fn comparative(&self) -> Grid {
        let heads = match self.table.is_erc_table() {
            true => self.table.label_heads.iter().map(String::as_str).collect(),
            false => vec!["input", "winner", "loser"],
        };
        let mut pairs = self.pairs();
        let is_bare = heads.is_empty();
        if is_bare {
            pairs.iter_mut().enumerate().for_each(|(i, pair)| pair.0 = vec![(i + 1).to_string()]);
        }
        let rows = pairs.iter().map(|(labels, erc)| (labels.clone(), erc));
        Grid::comparative(
            if is_bare { &["ERC"] } else { &heads },
            rows,
            &self.columns(self.exhibits),
            &erc::labels(&self.table.constraints),
        )
    }

    fn violations(&self, exhibit: &Exhibit, columns: &Hierarchy, heads: &[String]) -> Grid {
        let Exhibit { tableau, evaluation, shown, wronged, winner } = exhibit;
        let counts = |candidate: usize| tableau.violations.row(candidate);
        let starred = ConstraintSet::from_fn(heads.len(), |c| {
            self.style != Style::Numbers
                && self.table.scales[c] == Scale::Counts
                && shown.iter().all(|&candidate| (0..=STARS).contains(&counts(candidate)[c]))
        });
        let row = |&candidate: &usize| {
            let loss = evaluation.as_ref().map(|evaluation| evaluation.losses[candidate].as_ref());
            let (fatal, settled) =
                (loss.flatten().map_or(&[][..], |loss| &loss.fatal), exhibit.settled(candidate));
            let erc = winner
                .filter(|_| self.style == Style::Combined)
                .map(|w| tableau.violations.erc(w, candidate));
            let cell = |(stratum, c): (usize, usize)| {
                let (stored, afforded) = (counts(candidate)[c], fatal.iter().find(|fatal| fatal.0 == c));
                let mut text = match self.table.scales[c].text(stored) {
                    _ if starred.contains(c) => "*".repeat(stored as usize),
                    number if number == "0" && afforded.is_none() => String::new(),
                    number => number,
                };
                match afforded {
                    Some(&(_, afforded)) if starred.contains(c) => {
                        text.insert((afforded + 1).max(0) as usize, '!')
                    }
                    Some(_) => text.push('!'),
                    None => {}
                }
                if let Some(mark) = erc.as_ref().map(|erc| erc.mark(c)).filter(|&mark| mark != 'e') {
                    text = format!("{text} {mark}").trim_start().into();
                }
                Cell { text, shaded: settled.is_some_and(|settled| stratum > settled) }
            };
            let places = columns
                .strata
                .iter()
                .enumerate()
                .flat_map(|(i, stratum)| stratum.iter().map(move |c| (i, c)));
            let mark = match loss {
                Some(None) => Some(Mark::Hand),
                _ => wronged.contains(&candidate).then_some(Mark::Frown),
            };
            GridRow {
                mark,
                labels: vec![tableau.outputs[candidate].clone()],
                cells: places.map(cell).collect(),
            }
        };
        Grid { rows: shown.iter().map(row).collect(), ..Grid::new(&[&tableau.input], columns, heads) }
    }

    /// What a reader could not tell from the tableau of these inputs, or might take amiss.
    fn remarks(&self, exhibits: &[Exhibit], columns: &Hierarchy) -> Vec<Block> {
        let (mut remarks, shown) = (Vec::new(), columns.ranking().into_iter().collect::<ConstraintSet>());
        for exhibit @ Exhibit { tableau, evaluation, wronged, shown: candidates, .. } in exhibits {
            let Some(evaluation) = evaluation else { continue };
            let outputs = |candidates: &[usize]| listed(candidates.iter().map(|&c| &tableau.outputs[c]));
            let (input, optima) = (&tableau.input, outputs(&evaluation.optima.concat()));
            let fault = match evaluation.optima.len() {
                _ if !wronged.is_empty() => {
                    Some(format!("picks {optima}, where the data have {}", outputs(wronged)))
                }
                1 if exhibit.tied().is_empty() => None,
                1 => Some(format!("also picks {}, with the winner's violations", outputs(&exhibit.tied()))),
                _ => Some(format!("leaves the choice open between {optima}")),
            };
            remarks.extend(fault.map(|fault| Block::Outcome {
                good: false,
                text: format!("For {input}, the ranking {fault}."),
            }));
            let unseen = candidates.iter().filter_map(|&candidate| {
                let fatal = &evaluation.losses[candidate].as_ref()?.fatal;
                let name = self.table.constraints[fatal.first()?.0].label();
                let loss = || format!("{} loses on {name}", tableau.outputs[candidate]);
                fatal.iter().all(|&(c, _)| !shown.contains(c)).then(loss)
            });
            let unseen = abridged(unseen, "; ");
            remarks.extend(
                (!unseen.is_empty()).then(|| Block::Text(format!("Not shown for {input}: {unseen}."))),
            );
        }
        let hidden = exhibits.iter().map(|e| e.tableau.outputs.len() - e.shown.len()).sum::<usize>();
        let idle = if self.constraints.is_none() { self.table.width() - shown.len() } else { 0 };
        let left_out = [
            (hidden > 0).then(|| count(hidden, "other loser")),
            (idle > 0).then(|| format!("{} on which these candidates agree", count(idle, "constraint"))),
        ];
        let left_out = left_out.into_iter().flatten().join(", and ");
        remarks.extend((!left_out.is_empty()).then(|| Block::Text(format!("Left out: {left_out}."))));
        remarks
    }
}

impl Report for Tableaux<'_> {
    fn document(&self, _: Detail) -> Document {
        let (mut document, heads) = (Document::default(), erc::labels(&self.table.constraints));
        if self.is_comparative() {
            document.push(Block::Tableau(self.comparative()));
            document.blocks.extend(self.remarks(self.exhibits, &self.columns(self.exhibits)));
        } else {
            for exhibit in self.exhibits.chunks(1) {
                let columns = self.columns(exhibit);
                document.push(Block::Tableau(self.violations(&exhibit[0], &columns, &heads)));
                document.blocks.extend(self.remarks(exhibit, &columns));
            }
        }
        let unsatisfied = self.unsatisfied();
        if !unsatisfied.is_empty() {
            let rows = abridged(unsatisfied.iter().map(|row| grouped(row + 1)), ", ");
            let text = format!("The ranking does not ensure {}: {rows}.", count(unsatisfied.len(), "row"));
            document.push(Block::Outcome { good: false, text });
        }
        document
    }

    fn json(&self) -> Value {
        let names = erc::names(&self.table.constraints);
        let tableau = |Exhibit { tableau, evaluation, shown, wronged, winner }: &Exhibit| {
            let candidate = |&c: &usize| {
                let loss = evaluation.as_ref().map(|evaluation| &evaluation.losses[c]);
                let violations = self.table.scales.iter().zip(tableau.violations.row(c)).map(
                    |(scale, &stored)| match scale {
                        Scale::Counts => Value::from(stored),
                        scale => scale.text(stored).into(),
                    },
                );
                let fatal = loss.into_iter().flatten().flat_map(|loss| &loss.fatal).map(|&(c, _)| &*names[c]);
                json!({
                    "output": tableau.outputs[c],
                    "violations": violations.collect::<Value>(),
                    "optimal": loss.map(Option::is_none),
                    "should_win": wronged.contains(&c),
                    "fatal": fatal.collect::<Value>(),
                    "erc": winner.map(|winner| tableau.violations.erc(winner, c).marks(names.len())),
                })
            };
            json!({"input": tableau.input, "candidates": shown.iter().map(candidate).collect::<Value>()})
        };
        let row =
            |row: &tableau::LabelledErc| json!({"erc": row.erc.marks(names.len()), "labels": row.labels});
        json!({
            "constraints": names,
            "hierarchy": self.hierarchy.map(|hierarchy| hierarchy_json(hierarchy, &names)),
            "tableaux": self.exhibits.iter().map(tableau).collect::<Value>(),
            "ercs": self.table.ercs.iter().map(row).collect::<Value>(),
        })
    }

    fn table(&self) -> Option<Table> {
        if self.is_comparative() {
            return Some(self.comparative().table());
        }
        let (columns, heads) = (self.columns(self.exhibits), erc::labels(&self.table.constraints));
        let mut all = Grid::new(&["input", "", "candidate"], &columns, &heads);
        for exhibit in self.exhibits {
            for mut row in self.violations(exhibit, &columns, &heads).rows {
                row.labels
                    .splice(0..0, [exhibit.tableau.input.clone(), row.mark.map_or("", Mark::sign).into()]);
                all.rows.push(row);
            }
        }
        Some(all.table())
    }
}
