//! Gathers candidates into a table, keeping odd violations exact.

use std::cmp::Ordering;

use indexmap::IndexMap;
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::number::{self, Notation, Unreadable};
use crate::erc::Constraint;
use crate::tableau::{Scale, Table, Tableau, Violations};
use crate::{Limit, Result};

pub struct Builder {
    table: Table,
    notation: Notation,
    limit: Limit,
    candidates: usize,
    /// The tableau being read, whose lists keep their room for the next.
    open: Option<Tableau>,
    /// Its violations, row after row.
    counts: Vec<i32>,
    /// The violations of the candidate being read.
    row: Vec<i32>,
    /// Each spelling other than plain digits, with its value, and that as a count if it is one.
    spellings: IndexMap<String, (BigRational, Option<i32>), FxBuildHasher>,
    /// Per constraint and candidate, up to the last that is so: whether its stored number is a position in `spellings`.
    spelled: Vec<Vec<bool>>,
}

impl Builder {
    pub fn new(constraints: Vec<Constraint>, notation: Notation, limit: Limit) -> Self {
        let (row, spelled) = (vec![0; constraints.len()], vec![Vec::new(); constraints.len()]);
        let spellings = IndexMap::default();
        Self {
            table: Table::new(constraints),
            notation,
            limit,
            candidates: 0,
            open: None,
            counts: Vec::new(),
            row,
            spellings,
            spelled,
        }
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.table.constraints
    }

    /// The tableau being read.
    pub fn current(&self) -> Option<&Tableau> {
        self.open.as_ref()
    }

    /// Begins a tableau. Returns the input of the one before if that is dropped for having no candidates.
    pub fn begin(&mut self, input: String, word: Option<String>) -> Option<String> {
        let dropped = self.end();
        let open = self.open.get_or_insert_with(|| Tableau::new(String::new(), 0));
        (open.input, open.word) = (input, word);
        dropped
    }

    /// Ends the last tableau, and returns its input if it is dropped for having no candidates.
    pub fn end(&mut self) -> Option<String> {
        let open = self.open.as_mut()?;
        let input = std::mem::take(&mut open.input);
        if open.outputs.is_empty() {
            return Some(input);
        }
        // Moved into lists of just the right size, since a file may have a million small tableaux.
        self.table.tableaux.push(Tableau {
            input,
            word: open.word.take(),
            outputs: open.outputs.drain(..).collect_vec(),
            overt: open.overt.drain(..).collect_vec(),
            frequencies: open.frequencies.drain(..).collect_vec(),
            violations: Violations::from_rows(self.row.len(), self.counts.chunks_exact(self.row.len())),
        });
        self.counts.clear();
        None
    }

    /// Reads one constraint's violations by the next candidate.
    #[inline]
    pub fn violations(&mut self, constraint: usize, cell: &str) -> std::result::Result<(), Unreadable> {
        // Blanks and digits alternate at random, so one test for both is much quicker than a test for each.
        let digit = cell.as_bytes().first().unwrap_or(&b'0').wrapping_sub(b'0');
        self.row[constraint] = if (cell.len() < 2) & (digit < 10) {
            digit.into()
        } else {
            self.spelled(constraint, cell.trim())?
        };
        Ok(())
    }

    fn spelled(&mut self, constraint: usize, cell: &str) -> std::result::Result<i32, Unreadable> {
        if let Some(count) = number::small(cell) {
            return Ok(count);
        }
        let spelling = match self.spellings.get_index_of(cell) {
            Some(known) => known,
            None => {
                let value = self.notation.violations(cell)?;
                // A count can be negated.
                let count = value.to_i32().filter(|&count| value.is_integer() && count != i32::MIN);
                self.spellings.insert_full(cell.into(), (value, count)).0
            }
        };
        Ok(self.spellings[spelling].1.unwrap_or_else(|| {
            self.spelled[constraint].resize(self.candidates, false);
            self.spelled[constraint].push(true);
            spelling as i32
        }))
    }

    /// Adds a candidate, with the violations read since the last one, to the tableau that was begun.
    pub fn candidate(&mut self, output: String, overt: Option<String>, frequency: f64) -> Result<()> {
        self.candidates += 1;
        self.limit.admit(self.candidates)?;
        let tableau = self.open.as_mut().expect("a tableau was begun");
        tableau.outputs.push(output);
        tableau.overt.extend(overt);
        tableau.frequencies.push(frequency);
        self.counts.extend_from_slice(&self.row);
        self.row.fill(0);
        Ok(())
    }

    pub fn finish(mut self) -> Table {
        self.end();
        if self.spelled.iter().any(|candidates| !candidates.is_empty()) {
            self.rank_values();
        }
        split_arrows(&mut self.table.tableaux);
        self.table
    }

    /// Replaces the numbers in each column that has an odd value with the rank of each value.
    fn rank_values(&mut self) {
        let mut ranks = vec![FxHashMap::<(bool, i32), i32>::default(); self.row.len()];
        self.each_odd_cell(|constraint, spelled, stored| _ = ranks[constraint].insert((spelled, *stored), 0));
        let value = |(spelled, stored): (bool, i32)| match spelled {
            true => self.spellings[stored as usize].0.clone(),
            false => BigRational::from_integer(stored.into()),
        };
        for (ranks, scale) in
            ranks.iter_mut().zip(&mut self.table.scales).filter(|(ranks, _)| !ranks.is_empty())
        {
            let mut values: Vec<BigRational> = Vec::new();
            // Floating point settles most comparisons, which are slow on fractions.
            let cells =
                ranks.iter_mut().map(|(&cell, rank)| (value(cell), rank)).map(|cell| (cell.0.to_f64(), cell));
            for (_, (value, rank)) in
                cells.sorted_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal))
            {
                if values
                    .last()
                    .is_none_or(|last| (last.numer(), last.denom()) != (value.numer(), value.denom()))
                {
                    values.push(value);
                }
                *rank = values.len() as i32 - 1;
            }
            *scale = Scale::Ranks(values);
        }
        self.each_odd_cell(|constraint, spelled, stored| *stored = ranks[constraint][&(spelled, *stored)]);
    }

    /// Visits the columns that have an odd value, and says of each cell whether it is in `spellings`.
    fn each_odd_cell(&mut self, mut visit: impl FnMut(usize, bool, &mut i32)) {
        let odd =
            self.spelled.iter().enumerate().filter(|(_, candidates)| !candidates.is_empty()).collect_vec();
        let mut candidate = 0;
        for violations in self.table.tableaux.iter_mut().map(|tableau| &mut tableau.violations) {
            for row in 0..violations.candidates() {
                let row = violations.row_mut(row);
                for &(constraint, spelled) in &odd {
                    visit(constraint, spelled.get(candidate) == Some(&true), &mut row[constraint]);
                }
                candidate += 1;
            }
        }
    }
}

/// Takes labels apart into overt form and parse, if all of them have both.
fn split_arrows(tableaux: &mut [Tableau]) {
    let has_arrows =
        |t: &Tableau| t.overt.is_empty() && t.outputs.iter().all(|label| label.contains(Tableau::ARROW));
    if !tableaux.iter().all(has_arrows) {
        return;
    }
    for tableau in tableaux {
        let halves = tableau.outputs.iter().filter_map(|label| label.split_once(Tableau::ARROW));
        (tableau.overt, tableau.outputs) = halves.map(|(overt, parse)| (overt.into(), parse.into())).unzip();
    }
}
