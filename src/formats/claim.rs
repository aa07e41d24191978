//! Reads a ranking as people state it.

use itertools::Itertools;

use super::ercs::mark;
use crate::erc::{ConstraintSet, Erc, Hierarchy};
use crate::tableau::{Table, find_constraint};
use crate::{Error, Result};

/// The ERCs of a claim about a table's constraints: `A >> B`, `A or B >> C and D`, a chain such as
/// `A >> B >> C`, several of those with `;` between them, or a row such as `WLe`.
pub fn parse_claim(claim: &str, table: &Table) -> Result<Vec<Erc>> {
    // A name may hold a semicolon too, as `Align(Ft;R)` does.
    if claim.contains(';') && claim.split(';').all(|each| parts(each).len() > 1) {
        return claim.split(';').map(|each| parse_claim(each, table)).flatten_ok().collect();
    }
    let parts = parts(claim);
    if let [only] = &parts[..] {
        return row(only, table.width()).map(|row| vec![row]);
    }
    let groups: Vec<Group> = parts.iter().map(|group| Group::parse(group, table)).try_collect()?;
    let mut ercs = Vec::new();
    for (upper, lower) in groups.iter().tuple_windows() {
        if lower.joined_by == "or" {
            return Err(Error::input(
                "`or` cannot stand below `>>`, since no ERC says that; ask about each in turn",
            ));
        }
        match upper.joined_by {
            "or" => ercs.push(Erc::new(upper.members.clone(), lower.members.clone())),
            "," => Err(Error::input(
                "a comma above `>>` could mean one of the constraints or all of them; write `or` or `and`",
            ))?,
            _ => ercs
                .extend(upper.members.iter().map(|c| Erc::new(ConstraintSet::of(c), lower.members.clone()))),
        }
    }
    Ok(ercs)
}

/// The strata of a hierarchy as people write it, and as `cbl` prints it: `A >> {B, C} >> D`.
pub fn parse_hierarchy(typed: &str, table: &Table) -> Result<Hierarchy> {
    let (mut strata, mut ranked) = (Vec::new(), ConstraintSet::new());
    for part in parts(typed) {
        let Group { members, joined_by } = Group::parse(&part, table)?;
        if joined_by == "or" {
            return Err(Error::input("a hierarchy has no `or`; a comma puts constraints in one stratum"));
        }
        if let Some(twice) = (&members & &ranked).first() {
            return Err(Error::input(format!("the ranking has `{}` twice", table.constraints[twice].name)));
        }
        ranked |= &members;
        strata.push(members);
    }
    Ok(Hierarchy { strata })
}

/// What stands between the signs of domination.
fn parts(text: &str) -> Vec<String> {
    let text = super::cells::normalized(text).replace(['≫', '»', '⪢'], ">>");
    text.split(if text.contains(">>") { ">>" } else { " > " }).map(String::from).collect()
}

fn row(claim: &str, width: usize) -> Result<Erc> {
    let letters = claim.chars().filter(|c| !c.is_whitespace() && *c != ',');
    let marks: Option<String> = letters.map(|letter| mark(&letter.to_string())).collect();
    match marks.filter(|marks| !marks.is_empty()) {
        Some(marks) if marks.len() != width => {
            Err(Error::input(format!("the row `{claim}` has {} marks, for {width} constraints", marks.len())))
        }
        marks => marks.and_then(|marks| Erc::parse(&marks)).ok_or_else(|| {
            Error::input(format!(
                "`{claim}` is no file, no row such as WLe, and no ranking such as \"A or B >> C and D\" \
                 (which needs its quotes, or the shell takes `>>` for itself)"
            ))
        }),
    }
}

/// The constraints on one side of `>>`.
struct Group {
    members: ConstraintSet,
    joined_by: &'static str,
}

impl Group {
    fn parse(text: &str, table: &Table) -> Result<Self> {
        if let Some(only) = find_constraint(&table.constraints, text) {
            return Ok(Self { members: ConstraintSet::of(only), joined_by: "" });
        }
        let text = text.trim();
        let text = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
        let has = |word: &str| text.split_whitespace().any(|other| other.eq_ignore_ascii_case(word));
        let joined_by = match (has("or"), has("and")) {
            (true, true) => Err(Error::input(format!("`{text}` mixes `or` with `and`; make it two claims")))?,
            (true, false) => "or",
            (false, true) => "and",
            (false, false) => ",",
        };
        let comma = |word| if joined_by.eq_ignore_ascii_case(word) { "," } else { word };
        let members = super::heads::listed(table, &text.split_whitespace().map(comma).join(" "))?;
        if members.is_empty() {
            return Err(Error::input("`>>` needs a constraint on each side"));
        }
        Ok(Self { joined_by: if members.len() > 1 { joined_by } else { "" }, members })
    }
}
