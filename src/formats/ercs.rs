//! Reads a table of ERCs.

use itertools::Itertools;

use super::Options;
use super::cells::{Row, Sheet, keyword};
use super::heads::{self, Role, is_label_head};
use super::layout::Plan;
use super::number::is_count;
use crate::Result;
use crate::erc::{ConstraintSet, Erc};
use crate::tableau::{LabelledErc, Table};

/// The mark in a cell: `W`, `L`, or `e`, which a blank also is.
pub fn mark(cell: &str) -> Option<char> {
    match cell {
        "W" | "w" => Some('W'),
        "L" | "l" => Some('L'),
        "" | "e" | "E" => Some('e'),
        _ if cell.len() > 4 => None,
        _ => [("w", 'W'), ("l", 'L'), ("e", 'e')]
            .iter()
            .find(|mark| mark.0 == keyword(cell))
            .map(|mark| mark.1),
    }
}

pub fn read(sheet: &Sheet, plan: &Plan, options: &Options, notes: &mut Vec<String>) -> Result<Table> {
    let header = &plan.header;
    let below = || sheet.rows().filter(|row| row.number > header.number);
    let is_data = |row: &Row| !row.is_comment() && !row.filled().eq(header.filled());
    let (others, columns) = divide_columns(header, below().filter(is_data));
    let (remarks, labels): (Vec<usize>, Vec<usize>) =
        others.iter().partition(|&&column| Role::of(header.cell(column)) == Role::Remark);
    notes.extend(remarks.iter().map(|&column| heads::passed_over(header, column)));
    let mut table = Table::new(heads::constraints(sheet, (header, None), &columns, &options.limits, notes)?);
    table.label_heads = labels.iter().map(|&column| header.label(column)).collect();
    for &column in labels.iter().filter(|&&column| column > 0 && !is_label_head(header.cell(column))) {
        notes.push(format!("the column `{}` is read as labels, not as a constraint", header.cell(column)));
    }
    for row in below() {
        if !is_data(&row) {
            notes.extend(row.is_comment().then(|| format!("passed over the remark in row {}", row.number)));
            continue;
        }
        let (mut w, mut l) = (ConstraintSet::new(), ConstraintSet::new());
        for (column, cell) in row.filled().filter(|(column, _)| !others.contains(column)) {
            let fault = |message| sheet.error_at(&row, column, format!("`{cell}` {message}"));
            let headless = |_| fault(format!("stands in a column that has no name in row {}", header.number));
            let constraint = columns.binary_search(&column).map_err(headless)?;
            match mark(cell) {
                Some('W') => w.insert(constraint),
                Some('L') => l.insert(constraint),
                Some(_) => {}
                None => Err(fault(format!(
                    "is not W, L, e or a blank (constraint `{}`); the other cells make this a table of ERCs",
                    header.cell(column)
                )))?,
            }
        }
        let labels = labels.iter().map(|&column| heads::unguarded(&row.label(column)).into()).collect();
        table.ercs.push(LabelledErc { labels, erc: Erc::new(w, l) });
        options.limits.candidates.admit(table.ercs.len())?;
    }
    Ok(table)
}

/// The columns of labels, which stand at either end, and the columns of constraints.
///
/// A slip in a constraint's column must be reported, so only a column with no sign of marks becomes labels.
fn divide_columns(header: &Row, rows: impl Iterator<Item = Row>) -> (Vec<usize>, Vec<usize>) {
    let width = header.filled().last().map_or(0, |(column, _)| column + 1);
    let (mut marks, mut words, mut others) = (vec![0; width], vec![0; width], vec![0; width]);
    for row in rows {
        for (column, cell) in row.filled().filter(|&(column, _)| column < width) {
            let is_word = || cell.chars().count() > 1 && !is_count(cell) && !cell.starts_with(['W', 'L']);
            match mark(cell) {
                Some(_) => marks[column] += 1,
                None if is_word() => words[column] += 1,
                None => others[column] += 1,
            }
        }
    }
    let is_labels = |&column: &usize| match header.cell(column) {
        "" => column == 0 || marks[column] <= words[column] + others[column],
        head if is_label_head(head) => true,
        _ if column == 0 => words[0] + others[0] > marks[0],
        _ => marks[column] == 0 && words[column] > 0,
    };
    let left = (0..width).take_while(is_labels).count();
    let right = width - (left..width).rev().take_while(is_labels).count();
    let in_use = |&c: &usize| !header.cell(c).is_empty() || marks[c] + words[c] + others[c] > 0;
    let constraints = (left..right).filter(|&column| !header.cell(column).is_empty()).collect_vec();
    ((0..left).chain(right..width).filter(in_use).collect(), constraints)
}
