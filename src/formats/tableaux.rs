//! Reads the rows of tableaux under a header.

use itertools::Itertools;

use super::builder::Builder;
use super::cells::{HEAD, Row, Sheet, normalized};
use super::delimited::Delimited;
use super::heads::{self, Role};
use super::layout::Plan;
use super::number::{Notation, is_count, is_hand, without_hand};
use super::{Layout, Options, conventions};
use crate::prose::{count, letters};
use crate::tableau::{Table, find_constraint};
use crate::{Error, Result};

pub fn read(sheet: &Sheet, plan: &Plan, options: &Options, notes: &mut Vec<String>) -> Result<Table> {
    let mut reader = Reader::new(sheet, plan, options, notes)?;
    let (limit, head) = (options.limits.candidates, plan.header.cell(reader.output));
    let too_long = |text: &Delimited| text.has_more_than(limit.max.saturating_add(HEAD), reader.output, head);
    if plan.layout != Layout::Blocks && sheet.delimited().is_some_and(too_long) {
        return Err(limit.refusal());
    }
    let mut options_follow = false;
    sheet.each_row(|row| {
        if row.number <= plan.last_head_row() {
            return Ok(());
        }
        options_follow |= row.cell(reader.input.unwrap_or(0)).eq_ignore_ascii_case("[end of tableaux]");
        if options_follow || row.is_comment() {
            reader.passed_over.push(row.filled().map(|(_, cell)| cell).join(" "));
            return Ok(());
        }
        if plan.layout == Layout::Blocks { reader.block_row(row) } else { reader.row(row) }
    })?;
    reader.passed_over.extend(reader.builder.end());
    if let Some(first) = reader.passed_over.first() {
        let rows = count(reader.passed_over.len(), "row");
        notes.push(format!("passed over {rows} with no candidate, beginning with `{first}`"));
    }
    let mut table = reader.builder.finish();
    conventions::read_penalties(&mut table, notes);
    if plan.layout != Layout::Blocks {
        conventions::gather_inputs(&mut table, notes);
    }
    if table.tableaux.is_empty() {
        return Err(
            sheet.error(format!("there are no candidates below the header in row {}", plan.header.number))
        );
    }
    Ok(table)
}

struct Reader<'a> {
    sheet: &'a Sheet,
    plan: &'a Plan,
    builder: Builder,
    notation: Notation,
    /// The constraint that each column has. A block may put them in its own order.
    constraint_in: Vec<Option<usize>>,
    word: Option<usize>,
    input: Option<usize>,
    output: usize,
    hidden: Option<usize>,
    frequency: Option<usize>,
    passed_over: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(sheet: &'a Sheet, plan: &'a Plan, options: &Options, notes: &mut Vec<String>) -> Result<Self> {
        let columns = |role| plan.roles.iter().positions(move |&other| other == role);
        let only = |role| match columns(role).next_tuple() {
            Some((first, second)) if plan.layout != Layout::Blocks || role != Role::Output => {
                let (head, other) = (plan.header.cell(second), letters(first));
                let message =
                    format!("`{head}` means the same as the head of column {other}; keep one of them");
                Err(sheet.error_at(&plan.header, second, message))
            }
            _ => Ok(columns(role).next()),
        };
        let named = columns(Role::Constraint).collect_vec();
        if let (Some(&first), Some(input)) = (named.first(), columns(Role::Input).next())
            && first < input
            && Some(input) < columns(Role::Output).next()
        {
            let head = plan.header.cell(first);
            let message = format!(
                "`{head}` stands before the inputs; remove it, or if it is a constraint move it right"
            );
            return Err(sheet.error_at(&plan.header, first, message));
        }
        let heads = (&plan.header, plan.shorts.as_ref());
        let constraints = heads::constraints(sheet, heads, &named, &options.limits, notes)?;
        notes.extend(columns(Role::Remark).map(|column| heads::passed_over(&plan.header, column)));
        let notation = Notation::of(sheet, options.decimal);
        let mut reader = Self {
            sheet,
            plan,
            builder: Builder::new(constraints, notation, options.limits.candidates),
            notation,
            constraint_in: (0..plan.roles.len()).map(|column| named.binary_search(&column).ok()).collect(),
            word: only(Role::Word)?,
            input: only(Role::Input)?,
            output: only(Role::Output)?.unwrap_or(0),
            hidden: only(Role::Hidden)?,
            frequency: only(Role::Frequency)?,
            passed_over: Vec::new(),
        };
        if plan.layout == Layout::Blocks {
            reader.block_header(&plan.header)?;
        }
        Ok(reader)
    }

    /// A row of a layout in which inputs have a column.
    fn row(&mut self, row: &Row) -> Result<()> {
        let column = self.input.unwrap_or(0);
        // Some authors repeat the header above each tableau.
        let repeats =
            |head: &Row| row.cell(self.output) == head.cell(self.output) && row.filled().eq(head.filled());
        if repeats(&self.plan.header) || self.plan.shorts.as_ref().is_some_and(repeats) {
            return Ok(());
        }
        let current = self.builder.current();
        // A blank carries on from the row above.
        let changed = |column: Option<usize>, old: Option<&String>| {
            let cell =
                column.map(|column| row.cell(column)).filter(|cell| !cell.is_empty() && !is_hand(cell))?;
            old.is_none_or(|old| old != cell).then(|| normalized(cell)).filter(|new| Some(new) != old)
        };
        let input = changed(self.input, current.map(|tableau| &tableau.input));
        let word = changed(self.word, current.and_then(|tableau| tableau.word.as_ref()));
        if input.is_some() || word.is_some() || current.is_none() {
            let input = input.or_else(|| current.map(|tableau| tableau.input.clone()));
            let input = input.ok_or_else(|| {
                self.sheet.error_at(row, column, "the first row below the header has no input")
            })?;
            let word = word.or_else(|| current.and_then(|tableau| tableau.word.clone()));
            self.passed_over.extend(self.builder.begin(input, word));
        }
        // An input may have a row to itself.
        if row.cell(self.output).is_empty() && row.filled().all(|(c, _)| c == column || Some(c) == self.word)
        {
            return Ok(());
        }
        self.candidate(row, self.output, self.frequency)
    }

    /// A row of a layout in which each tableau has a header.
    fn block_row(&mut self, row: &Row) -> Result<()> {
        let is_name = |(column, cell): (usize, &str)| {
            self.role(column) == Role::Constraint
                && cell.contains(char::is_alphabetic)
                && self.named(cell).is_some()
        };
        if row.filled().any(is_name) {
            return self.block_header(row);
        }
        let leading = row.filled().filter(|&(column, _)| self.role(column) == Role::Output);
        let leading = leading.map(|(column, cell)| (column, without_hand(cell).unwrap_or(cell.into())));
        match leading.filter(|(_, cell)| !cell.is_empty()).collect_vec()[..] {
            [] => self.candidate(row, self.output, None),
            [(label, _)] => self.candidate(row, label, self.frequency),
            // A letter or number may stand before the candidate, as in `a. pat`.
            [(_, ref item), (label, ref text)]
                if !is_count(text) && (is_count(item) || item.ends_with(['.', ')'])) =>
            {
                self.candidate(row, label, self.frequency)
            }
            [(label, _), (frequency, _)] => self.candidate(row, label, Some(frequency)),
            [_, _, (column, ref cell), ..] => Err(self.headless(row, column, cell)),
        }
    }

    fn block_header(&mut self, row: &Row) -> Result<()> {
        let mut seen = vec![false; self.builder.constraints().len()];
        for column in self.plan.roles.iter().positions(|&role| role == Role::Constraint) {
            let constraint =
                self.named(&row.label(column)).filter(|&constraint| !seen[constraint]).ok_or_else(|| {
                    let message = "each tableau must have the constraints of the first, once each";
                    self.sheet.error_at(row, column, format!("found `{}`, but {message}", row.cell(column)))
                })?;
            (seen[constraint], self.constraint_in[column]) = (true, Some(constraint));
        }
        let input = row.filled().next().filter(|&(column, _)| self.role(column) == Role::Output);
        let (column, _) = input.ok_or_else(|| self.sheet.error_at(row, 0, "this tableau has no input"))?;
        self.passed_over.extend(self.builder.begin(row.label(column), None));
        Ok(())
    }

    fn named(&self, head: &str) -> Option<usize> {
        find_constraint(self.builder.constraints(), &heads::constraint(head, "").name)
    }

    fn role(&self, column: usize) -> Role {
        self.plan.roles.get(column).copied().unwrap_or(Role::Unnamed)
    }

    fn candidate(&mut self, row: &Row, output: usize, frequency: Option<usize>) -> Result<()> {
        let bare = without_hand(row.cell(output));
        let label = bare.as_deref().unwrap_or(row.cell(output));
        if label.is_empty() {
            let message = "this row has no candidate; write ∅ for an empty output, or remove the row";
            return Err(self.sheet.error_at(row, output, message));
        }
        let mut pointed_at = bare.is_some();
        for (column, cell) in row.record.iter().enumerate() {
            if let Some(&Some(constraint)) = self.constraint_in.get(column) {
                self.builder.violations(constraint, cell).map_err(|fault| {
                    let name = &self.builder.constraints()[constraint].name;
                    let message = fault.message(cell.trim(), "a number or a run of asterisks");
                    self.sheet.error_at(
                        row,
                        column,
                        format!("{message} (candidate `{label}`, constraint `{name}`)"),
                    )
                })?;
            } else if column == output || cell.is_empty() {
                continue;
            } else if is_hand(cell.trim())
                || self.role(column) == Role::Output && without_hand(cell.trim()).is_some()
            {
                pointed_at = true;
            } else if self.role(column) == Role::Unnamed && !row.cell(column).is_empty() {
                return Err(self.headless(row, column, row.cell(column)));
            }
        }
        let frequency = match frequency.map(|column| (column, row.cell(column))) {
            None | Some((_, "")) => f64::from(pointed_at),
            Some((column, cell)) => {
                let fault =
                    |message| self.sheet.error_at(row, column, format!("{message} (candidate `{label}`)"));
                let expected = "a frequency from 0 up or a winner's mark";
                let frequency =
                    self.notation.frequency(cell).map_err(|why| fault(why.message(cell, expected)))?;
                if pointed_at && frequency == 0.0 {
                    return Err(fault(format!("`{cell}` marks a loser, but a hand marks a winner")));
                }
                frequency
            }
        };
        let label = normalized(label);
        match self.hidden {
            None => self.builder.candidate(label, None, frequency),
            Some(parse) if row.cell(parse).is_empty() => {
                self.builder.candidate(label.clone(), Some(label), frequency)
            }
            Some(parse) => self.builder.candidate(row.label(parse), Some(label), frequency),
        }
    }

    fn headless(&self, row: &Row, column: usize, cell: &str) -> Error {
        let header = self.plan.header.number;
        self.sheet.error_at(
            row,
            column,
            format!("`{cell}` stands in a column that has no name in row {header}"),
        )
    }
}
