//! Finds the header of a sheet, and from it the layout.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cells::{HEAD, Row, Sheet, keyword};
use super::heads::{Role, is_label_head, names_ercs};
use super::number::{is_count, is_hand};
use super::{Layout, Options, Reading, ercs, tableaux};
use crate::Result;
use crate::prose::count;

/// Where a sheet's table begins, and what its columns hold.
#[derive(Debug)]
pub struct Plan {
    pub layout: Layout,
    /// How many titles and notes stand above the header.
    above: usize,
    /// The row of constraint names.
    pub header: Row,
    /// The row of short names.
    pub shorts: Option<Row>,
    /// The number of a row of weights that stands in its place.
    weights: Option<usize>,
    /// For tableaux, what each column holds.
    pub roles: Vec<Role>,
}

impl Plan {
    pub fn of(sheet: &Sheet) -> Result<Self> {
        let rows = sheet.rows().take(HEAD).collect_vec();
        let plan = erc_table(&rows)
            .or_else(|| one_header(&rows))
            .or_else(|| mirrored(&rows))
            .or_else(|| otsoft(&rows));
        if let Some(cause) = plan.is_none().then(|| other_kind(&rows)).flatten() {
            return Err(sheet.error(cause));
        }
        plan.map(|plan| plan.without_weights(&rows)).or_else(|| blocks(&rows)).ok_or_else(|| {
            sheet.error(
                "no tableaux or ERCs found: expected a header such as `input, output, frequency` and the \
                 constraint names, with tabs, commas or semicolons between the cells, and counts below it",
            )
        })
    }

    fn new(layout: Layout, rows: &[Row], header: usize, roles: Vec<Role>) -> Self {
        Self { layout, above: header, header: rows[header].clone(), shorts: None, weights: None, roles }
    }

    /// A sheet for Harmonic Grammar has weights beside its header, and columns for the sums that they give.
    fn without_weights(mut self, rows: &[Row]) -> Self {
        const SUMS: [&str; 8] = ["h", "harmony", "score", "sum", "total", "eharmony", "maxent", "p"];
        let is_weights = |row: &&Row| has_counts(row) && row.filled().skip(1).all(|(_, cell)| is_count(cell));
        self.weights = self.shorts.take_if(|row| is_weights(&&*row)).map(|row| row.number);
        let beside =
            rows.iter().filter(|row| Some(row.number) == self.weights).chain(rows[..self.above].last());
        let weighted =
            beside.filter(is_weights).filter_map(|row| row.filled().last()).map(|(column, _)| column).max();
        for (column, role) in self.roles.iter_mut().enumerate() {
            if weighted.is_some_and(|last| column > last)
                && SUMS.contains(&&*keyword(self.header.cell(column)))
            {
                *role = Role::Remark;
            }
        }
        self
    }

    /// Whether this is as likely to be a sheet of notes as a table.
    pub fn is_slight(&self, sheet: &Sheet) -> bool {
        let constraints = self.roles.iter().filter(|&&role| role == Role::Constraint).count();
        self.layout == Layout::Blocks && constraints < 2
            || !sheet.rows().any(|row| row.number > self.last_head_row())
    }

    /// The number of the last row above the data.
    pub fn last_head_row(&self) -> usize {
        self.weights.unwrap_or(self.shorts.as_ref().unwrap_or(&self.header).number)
    }

    pub fn read(&self, sheet: &Sheet, options: &Options) -> Result<Reading> {
        let mut notes = Vec::new();
        if self.above > 0 {
            let rows = count(self.above, "row");
            notes.push(format!("passed over {rows} above the header in row {}", self.header.number));
        }
        notes.extend(self.weights.map(|row| format!("passed over the weights in row {row}")));
        let table = match self.layout {
            Layout::Ercs => ercs::read(sheet, self, options, &mut notes)?,
            _ => tableaux::read(sheet, self, options, &mut notes)?,
        };
        Ok(Reading { name: sheet.name(), layout: self.layout, table, notes })
    }
}

fn has_counts(row: &Row) -> bool {
    row.filled().skip(1).any(|(_, cell)| is_count(cell))
}

fn has_role(row: &Row, role: Role) -> bool {
    row.cells().any(|cell| Role::of(cell) == role)
}

/// Of some rows, the last with the most cells: titles are shorter than the header, and come before it.
fn fullest(rows: &[Row]) -> Option<usize> {
    rows.iter().position_max_by_key(|row| row.filled().filter(|(_, cell)| !is_hand(cell)).count())
}

fn is_mark(cell: &str) -> bool {
    !cell.is_empty() && ercs::mark(cell).is_some()
}

fn erc_table(rows: &[Row]) -> Option<Plan> {
    let words = |row: &Row| row.filled().filter(|(_, cell)| !is_mark(cell) && !is_count(cell)).count();
    let is_named = |row: &Row| row.cells().any(names_ercs) && !has_role(row, Role::Output);
    let prefers = |row: &Row| row.cells().any(|cell| matches!(ercs::mark(cell), Some('W' | 'L')));
    // The header is the wordiest row before the data. It may itself have a constraint called `L`.
    let top = rows.iter().position(|row| row.filled().count() > 1)?;
    let head = 1 + rows[top + 1..].iter().take_while(|row| !prefers(row) && !has_counts(row)).count();
    let header = (top..top + head).min_by_key(|&i| Reverse((words(&rows[i]), is_named(&rows[i]))))?;
    let (names, below) = (&rows[header], &rows[header + 1..]);
    // A candidate may be called `L` or `e`, and an ERC `1`, so only what stands under constraints tells.
    let columns = names.filled().filter(|&(column, head)| column > 0 && !is_label_head(head)).collect_vec();
    let cells = || below.iter().flat_map(|row| columns.iter().map(|&(column, _)| row.cell(column)));
    let (marks, counts) =
        (cells().filter(|cell| is_mark(cell)).count(), cells().filter(|cell| is_count(cell)).count());
    // A table with no rows is known by its header alone.
    let labelled = is_label_head(names.cell(0)) && !names.cell(1).is_empty();
    let bare =
        below.is_empty() && labelled && !has_role(names, Role::Output) && names.column(&["form"]).is_none();
    let unmarked = !columns.is_empty() && (is_named(names) || bare) && !rows[header..].iter().any(has_counts);
    (marks > counts || unmarked).then(|| Plan::new(Layout::Ercs, rows, header, Vec::new()))
}

fn one_header(rows: &[Row]) -> Option<Plan> {
    let header = rows.iter().position(|row| has_role(row, Role::Input) && has_role(row, Role::Output))?;
    let mut roles = rows[header].cells().map(Role::of).collect_vec();
    let (input, output) =
        [Role::Input, Role::Output].map(|role| roles.iter().position(|&r| r == role)).into();
    let (input, output) = (input?, output?);
    for (column, role) in roles.iter_mut().enumerate() {
        match role {
            // `SR` is a surface form in one file and Stress-Right in the next.
            Role::Input | Role::Output if column > input.max(output) => *role = Role::Constraint,
            // R and pandas save row numbers in a first column with no head.
            Role::Unnamed if column == 0 && rows[header + 1..].iter().all(|row| is_count(row.cell(0))) => {
                *role = Role::Remark
            }
            _ => {}
        }
    }
    // OTSoft's frequency column often keeps its blank head when the first two are given theirs.
    if !roles.contains(&Role::Frequency) && roles.get(output + 1) == Some(&Role::Unnamed) {
        roles[output + 1] = Role::Frequency;
    }
    let is_shorts = |row: &&Row| {
        row.filled().all(|(column, _)| matches!(roles.get(column), Some(Role::Constraint | Role::Frequency)))
            || row.cell(input) == rows[header].cell(input) && row.cell(output) == rows[header].cell(output)
    };
    let shorts = rows.get(header + 1).filter(is_shorts).cloned();
    Some(Plan { shorts, ..Plan::new(Layout::OneHeader, rows, header, roles) })
}

fn otsoft(rows: &[Row]) -> Option<Plan> {
    // The column where a row's names begin, if there is room before it for inputs and candidates.
    let names_from = |row: &Row| match row.filled().map(|(column, _)| column).take(2).collect_vec()[..] {
        // A title may stand in the corner.
        [0, second @ (3..)] if !has_counts(row) => Some(second),
        [first @ (2..), ..] => Some(first),
        _ => None,
    };
    let size = |row: &Row| {
        let names = row.filled().filter(|&(column, _)| Some(column) >= names_from(row));
        names.filter(|(_, cell)| !is_count(cell)).count()
    };
    let left = rows.iter().filter(|row| has_counts(row)).filter_map(|row| Some(row.filled().next()?.0)).min();
    let is_head = |row: &Row| names_from(row).is_some_and(|from| from >= left.unwrap_or(0) + 2);
    let top = rows.iter().position(|row| is_head(row) && size(row) > 0)?;
    let heads = &rows[top..][..rows[top..].iter().take_while(|row| is_head(row)).count()];
    // Group names and weights may stand above the names, and are fewer or are numbers.
    let header = heads.iter().position_min_by_key(|row| Reverse(size(row)))?;
    let from = names_from(&heads[header])?;
    // Where candidates stand under the first name, it is the input of a block, after columns for letters and hands.
    let mut data = rows[top + heads.len()..].iter().filter(|row| has_counts(row)).peekable();
    let is_label = |cell: &str| !cell.is_empty() && !is_count(cell);
    if Role::of(heads[header].cell(from)) == Role::Constraint
        && data.peek().is_some()
        && data.all(|row| is_label(row.cell(from)))
    {
        return None;
    }
    let below = rows[top + heads.len()..].iter().find(|row| !row.is_comment());
    let input = below.and_then(|row| row.filled().next()).map_or(0, |(column, _)| column).min(from - 2);
    let input = if from == 3 && below.is_some_and(|row| is_count(row.cell(2))) { 0 } else { input };
    let role = |(column, head): (usize, &str)| match (column.checked_sub(input), Role::of(head)) {
        (Some(0), _) => Role::Input,
        (Some(1), _) => Role::Output,
        (Some(2), Role::Unnamed | Role::Frequency) => Role::Frequency,
        (None, _) => Role::Unnamed,
        (_, role @ (Role::Unnamed | Role::Remark)) => role,
        _ => Role::Constraint,
    };
    let roles = heads[header].cells().enumerate().map(role).collect();
    Some(Plan {
        shorts: heads.get(header + 1).cloned(),
        ..Plan::new(Layout::OtSoft, rows, top + header, roles)
    })
}

/// OTSoft's layout from right to left.
fn mirrored(rows: &[Row]) -> Option<Plan> {
    let width = rows.iter().filter_map(|row| row.filled().last()).map(|(column, _)| column + 1).max()?;
    let mirror = |row: &Row| Row { record: (0..width).rev().map(|c| row.cell(c)).collect(), ..*row };
    let mut plan = otsoft(&rows.iter().map(mirror).collect_vec())?;
    plan.roles.reverse();
    (plan.header, plan.shorts) = (mirror(&plan.header), plan.shorts.as_ref().map(mirror));
    let first = rows.iter().find(|row| row.number > plan.last_head_row())?;
    let fits = |(column, role): (usize, &Role)| match (role, first.cell(column)) {
        (Role::Input | Role::Output, cell) => !cell.is_empty() && !is_count(cell),
        (_, cell) => cell.is_empty() || is_count(cell),
    };
    (plan.header.filled().count() > 1 && plan.roles.iter().enumerate().all(fits)).then_some(plan)
}

fn blocks(rows: &[Row]) -> Option<Plan> {
    let first = rows.iter().skip(1).position(has_counts)? + 1;
    let header = fullest(&rows[..first])?;
    let (from, _) = rows[header].filled().nth(1)?;
    let role = |(column, head): (usize, &str)| match Role::of(head) {
        // Before the names stand a hand, the candidate and a frequency, each where the author likes.
        _ if column < from => Role::Output,
        role @ (Role::Unnamed | Role::Remark | Role::Frequency) => role,
        _ => Role::Constraint,
    };
    Some(Plan::new(Layout::Blocks, rows, header, rows[header].cells().enumerate().map(role).collect()))
}

/// What a sheet is, if it is known to be something other than tableaux or ERCs.
fn other_kind(rows: &[Row]) -> Option<String> {
    if rows.is_empty() {
        return Some("there is nothing in it".into());
    }
    if rows.iter().any(|row| row.column(&["word"]).and(row.column(&["form"])).is_some()) {
        return Some("this is learning data, with no violations; `cbl learn` reads it".into());
    }
    if rows.iter().any(|row| row.cell(0) == "[gen]") {
        return Some("this defines a system; give it with --system".into());
    }
    if rows.iter().any(|row| row.cell(0).starts_with("UR [")) {
        return Some(
            "this lists underlying forms for the Hidden Structure Suite, and has no tableaux".into(),
        );
    }
    let square = |(header, row): (&Row, &Row)| header.cell(0).is_empty() && header.cell(1) == row.cell(0);
    if rows.iter().tuple_windows().any(|pair: (&Row, &Row)| square(pair) && !pair.1.cell(0).is_empty()) {
        return Some(
            "this is a table of a priori rankings; give it with --a-priori beside the tableaux".into(),
        );
    }
    [(Role::Input, "output"), (Role::Output, "input")].iter().find_map(|&(role, missing)| {
        let header = rows.iter().find(|row| row.filled().count() > 1 && has_role(row, role))?;
        Some(format!("the header in row {} has no `{missing}` column", header.number))
    })
}
