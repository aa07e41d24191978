//! What the head of a column means.

use itertools::Itertools;

use super::cells::{Row, Sheet, keyword};
use crate::erc::{Constraint, ConstraintSet};
use crate::prose::letters;
use crate::tableau::{Table, find_constraint, is_usual_faithfulness};
use crate::{Limits, Result};

/// What a column of tableaux holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    Input,
    Output,
    Hidden,
    Frequency,
    /// Something for people only.
    Remark,
    Constraint,
    /// A column with no head, which may hold nothing but pointing hands.
    Unnamed,
}

impl Role {
    pub fn of(head: &str) -> Self {
        match &*keyword(head) {
            "" => Self::Unnamed,
            "word" => Self::Word,
            "input" | "inputs" | "ur" | "underlying" | "underlying form" => Self::Input,
            "output" | "outputs" | "candidate" | "candidates" | "cand" | "sr" | "surface"
            | "surface form" | "overt" => Self::Output,
            "hidden" => Self::Hidden,
            "frequency" | "frequencies" | "freq" | "probability" | "prob" | "count" | "observed" | "opt"
            | "optimal" | "optimum" | "winner" | "winner?" | "winners" | "win" | "wins" | "attested"
            | "☞" => Self::Frequency,
            "remark" | "remarks" | "note" | "notes" | "comment" | "comments" | "gloss" | "cand#" => {
                Self::Remark
            }
            _ => Self::Constraint,
        }
    }
}

/// The note that a column of remarks is not read.
pub fn passed_over(header: &Row, column: usize) -> String {
    format!("passed over column {} (`{}`)", letters(column), header.cell(column))
}

/// Whether a head is one that the label columns of ERC tables have.
pub fn is_label_head(head: &str) -> bool {
    const HEADS: [&str; 8] = ["label", "pair", "row", "#", "no", "support", "statement", "ranking"];
    Role::of(head) != Role::Constraint || names_ercs(head) || HEADS.contains(&&*keyword(head))
}

/// Whether a head is one that only an ERC table has.
pub fn names_ercs(head: &str) -> bool {
    let head = keyword(head);
    head == "loser" || matches!(head.split([' ', '_', '-', '#']).next(), Some("erc" | "ercs"))
}

/// A constraint from its names, either of which may begin with `F:` or `M:` to give its class.
pub fn constraint(name: &str, short: &str) -> Constraint {
    let ((class, name), (short_class, short)) = (classed(name), classed(short));
    Constraint {
        faithfulness: class
            .or(short_class)
            .unwrap_or(is_usual_faithfulness(name) || is_usual_faithfulness(short)),
        short: (!short.is_empty() && short != name).then(|| short.into()),
        name: name.into(),
    }
}

/// A cell without the apostrophe that keeps a spreadsheet from running it as a formula.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

fn classed(name: &str) -> (Option<bool>, &str) {
    let name = unguarded(name);
    match name.split_once(':').map(|(class, rest)| (class, rest.trim())) {
        Some((class @ ("F" | "M" | "f" | "m"), rest)) if !rest.is_empty() => {
            (Some(class.eq_ignore_ascii_case("F")), rest)
        }
        _ => (None, name),
    }
}

/// The constraints that head some columns, with their short names if there is a row of those.
pub fn constraints(
    sheet: &Sheet,
    (names, shorts): (&Row, Option<&Row>),
    columns: &[usize],
    limits: &Limits,
    notes: &mut Vec<String>,
) -> Result<Vec<Constraint>> {
    limits.constraints.admit(columns.len())?;
    if columns.is_empty() {
        return Err(sheet.error(format!("the header in row {} names no constraints", names.number)));
    }
    let short = |column| shorts.map(|row| row.label(column)).unwrap_or_default();
    let mut all =
        columns.iter().map(|&column| constraint(&names.label(column), &short(column))).collect_vec();
    if let Some((first, second)) = repeated_name(&all) {
        let message =
            format!("`{}` also heads column {}; rename one", all[first].name, letters(columns[first]));
        return Err(sheet.error_at(names, columns[second], message));
    }
    let brackets =
        |c: usize| all[c].name.matches(['(', '[']).count().cmp(&all[c].name.matches([')', ']']).count());
    let opens = (0..all.len()).find(|&c| brackets(c).is_gt());
    if let Some((first, last)) =
        opens.and_then(|first| Some((first, (first..all.len()).find(|&c| brackets(c).is_lt())?)))
    {
        let (start, end) = (&all[first].name, &all[last].name);
        let message = format!(
            "`{start}` and `{end}` seem to be one name that a separator has cut; put double quotes around it"
        );
        return Err(sheet.error_at(names, columns[first], message));
    }
    let uses = all.iter().flat_map(|c| c.short.iter().chain([&c.name])).cloned().counts();
    let shared =
        all.iter_mut().filter_map(|c| c.short.take_if(|short| uses[&*short] > 1)).unique().collect_vec();
    if !shared.is_empty() {
        notes.push(format!("short names that fit several constraints are not used: {}", shared.join(", ")));
    }
    Ok(all)
}

/// The first two constraints with one name.
pub fn repeated_name(constraints: &[Constraint]) -> Option<(usize, usize)> {
    let name = constraints.iter().map(|constraint| &constraint.name).duplicates().next()?;
    constraints.iter().positions(|constraint| constraint.name == *name).next_tuple()
}

/// The constraints in a list with commas between them.
pub fn listed(table: &Table, list: &str) -> Result<ConstraintSet> {
    let mut members = ConstraintSet::new();
    let pieces = list.split(',').filter(|piece| !piece.trim().is_empty()).collect_vec();
    let mut rest = &pieces[..];
    while !rest.is_empty() {
        // A name may itself hold commas, as `Ident(back,round)` does.
        let is_name =
            |&length: &usize| find_constraint(&table.constraints, &rest[..length].join(",")).is_some();
        let (name, later) = rest.split_at((1..=rest.len().min(8)).rfind(is_name).unwrap_or(1));
        members.insert(table.constraint(&name.join(","))?);
        rest = later;
    }
    Ok(members)
}
