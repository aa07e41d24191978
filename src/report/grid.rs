//! A tableau as it is printed: its columns, rules, marks and shading.

use std::ops::Range;

use super::{Align, Table, wording};
use crate::erc::{Erc, Hierarchy};

/// A violation tableau or a comparative one.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The heads of the label columns.
    pub heads: Vec<String>,
    /// Each constraint's name, and whether it starts a stratum: a solid line to its left, else a dashed one.
    pub columns: Vec<(String, bool)>,
    /// The candidates or pairs.
    pub rows: Vec<GridRow>,
}

/// A candidate, or a pair of them.
#[derive(Clone, Debug, Default)]
pub struct GridRow {
    /// What stands before the first label.
    pub mark: Option<Mark>,
    /// One for each head.
    pub labels: Vec<String>,
    /// One for each constraint.
    pub cells: Vec<Cell>,
}

/// What points at a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The ranking picks it.
    Hand,
    /// It should win and does not.
    Frown,
}

impl Mark {
    /// Its character.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Hand => "☞",
            Self::Frown => "☹",
        }
    }
}

/// A candidate's or a pair's marks for one constraint.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Such as `**!` or `W`.
    pub text: String,
    /// Whether the matter was settled further left.
    pub shaded: bool,
}

impl Grid {
    /// A tableau with no rows yet, whose columns are the constraints of a hierarchy in order.
    pub fn new(heads: &[&str], hierarchy: &Hierarchy, names: &[String]) -> Self {
        let columns = hierarchy.strata.iter().flat_map(|stratum| stratum.iter().enumerate());
        Self {
            heads: heads.iter().map(|&head| head.into()).collect(),
            columns: columns.map(|(i, c)| (names[c].clone(), i == 0)).collect(),
            rows: Vec::new(),
        }
    }

    /// A comparative tableau. The hierarchy need hold only the constraints that are to be shown.
    pub fn comparative<'a>(
        heads: &[&str],
        rows: impl IntoIterator<Item = (Vec<String>, &'a Erc)>,
        hierarchy: &Hierarchy,
        names: &[String],
    ) -> Self {
        let shown = hierarchy.ranking();
        let row = |(labels, erc): (Vec<String>, &Erc)| {
            let cell = |&c: &usize| Cell { text: wording::mark(erc, c), shaded: false };
            GridRow { mark: None, labels, cells: shown.iter().map(cell).collect() }
        };
        Self { rows: rows.into_iter().map(row).collect(), ..Self::new(heads, hierarchy, names) }
    }

    /// A table whose columns after so many labels are constraints that no ranking orders: all their lines are dashed.
    pub fn unranked(table: Table, labels: usize) -> Self {
        let mut heads = table.columns.into_iter().map(|(head, _)| head);
        let row = |mut row: Vec<String>| {
            let cells = row.drain(labels..).map(|text| Cell { text, shaded: false }).collect();
            GridRow { mark: None, labels: row, cells }
        };
        Self {
            heads: heads.by_ref().take(labels).collect(),
            columns: heads.map(|name| (name, false)).collect(),
            rows: table.rows.into_iter().map(row).collect(),
        }
    }

    /// Whether any row has a mark, for which all then leave room.
    pub(super) fn is_marked(&self) -> bool {
        self.rows.iter().any(|row| row.mark.is_some())
    }

    /// Whether the line to the left of a column is solid. The frame always is.
    pub(super) fn is_solid(&self, column: usize) -> bool {
        column == 0 || self.columns.get(column).is_none_or(|&(_, solid)| solid)
    }

    /// The widest of each label column, head included.
    pub(super) fn label_widths(&self, width: impl Fn(&str) -> usize) -> Vec<usize> {
        let column = |(i, head): (usize, &String)| {
            self.rows.iter().map(|row| width(&row.labels[i])).fold(width(head), usize::max)
        };
        self.heads.iter().enumerate().map(column).collect()
    }

    /// The widest cell under each constraint, head aside.
    pub(super) fn cell_widths(&self, width: impl Fn(&str) -> usize) -> Vec<usize> {
        let column = |c: usize| self.rows.iter().map(|row| width(&row.cells[c].text)).max().unwrap_or(0);
        (0..self.columns.len()).map(column).collect()
    }

    /// The same labels and cells with no rules or shading.
    pub fn table(&self) -> Table {
        let mut table = Table::default()
            .columns(Align::Left, &self.heads)
            .columns(Align::Centre, self.columns.iter().map(|(name, _)| name));
        for row in &self.rows {
            table.row(row.labels.iter().chain(row.cells.iter().map(|cell| &cell.text)));
        }
        table
    }
}

/// Cuts columns of these widths into runs that each fit in `room`, or hold one column.
pub(super) fn panels(widths: &[usize], room: usize) -> Vec<Range<usize>> {
    let (mut panels, mut start, mut used) = (Vec::new(), 0, 0);
    for (i, &width) in widths.iter().enumerate() {
        if i > start && used + width > room {
            panels.push(start..i);
            (start, used) = (i, 0);
        }
        used += width;
    }
    panels.push(start..widths.len());
    panels
}
