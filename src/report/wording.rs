//! Rankings in the field's words.

use itertools::Itertools;
use serde_json::Value;

use super::{Align, Table};
use crate::erc::{ConstraintSet, Erc, Hierarchy};

/// The names of a set of constraints, joined by a separator.
pub fn members(set: &ConstraintSet, names: &[String], separator: &str) -> String {
    set.iter().map(|c| &names[c]).join(separator)
}

/// An ERC as `A or B ≫ C and D`.
pub fn ranking(erc: &Erc, names: &[String]) -> String {
    match (erc.is_trivial(), erc.is_false()) {
        (true, _) => "true under every ranking".into(),
        (_, true) => "false under every ranking".into(),
        _ => format!("{} ≫ {}", members(erc.w(), names, " or "), members(erc.l(), names, " and ")),
    }
}

/// A hierarchy as `A ≫ {B, C} ≫ D`.
pub fn hierarchy(hierarchy: &Hierarchy, names: &[String]) -> String {
    let stratum = |stratum: &ConstraintSet| match stratum.len() {
        1 => members(stratum, names, ""),
        _ => format!("{{{}}}", members(stratum, names, ", ")),
    };
    hierarchy.strata.iter().map(stratum).join(" ≫ ")
}

/// A hierarchy as JSON: a list of strata, each a list of names.
pub fn hierarchy_json(hierarchy: &Hierarchy, names: &[String]) -> Value {
    hierarchy
        .strata
        .iter()
        .map(|stratum| stratum.iter().map(|c| names[c].as_str()).collect::<Value>())
        .collect()
}

/// A comparative tableau: some label columns, then a column of W's and L's for each of `shown`.
pub fn comparative<'a>(
    heads: &[&str],
    rows: impl IntoIterator<Item = (Vec<String>, &'a Erc)>,
    shown: &[usize],
    names: &[String],
) -> Table {
    let mut table =
        Table::default().columns(Align::Left, heads).columns(Align::Centre, shown.iter().map(|&c| &names[c]));
    for (labels, erc) in rows {
        let marks = shown.iter().map(|&c| mark(erc, c));
        table.row(labels.into_iter().chain(marks));
    }
    table
}

/// A whole number as JSON, or its digits in a string if readers of JSON would round it.
pub fn whole(number: &impl ToString) -> Value {
    let digits = number.to_string();
    digits
        .parse()
        .ok()
        .filter(|number: &i64| number.unsigned_abs() <= 1 << 53)
        .map_or_else(|| digits.into(), Value::from)
}

/// What a comparative tableau shows for one constraint: `W`, `L` or nothing.
pub fn mark(erc: &Erc, constraint: usize) -> String {
    erc.mark(constraint).to_string().replace('e', "")
}
