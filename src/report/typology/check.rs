//! What was checked of a typology.

use serde_json::{Value, json};

use crate::prose::{count, grouped};
use crate::report::{Align, Block, Table};
use crate::verify::TypologyCheck;

/// The table of checks, any faults, and last the outcome.
pub fn blocks(check: &TypologyCheck) -> Vec<Block> {
    let cell = |confirmed: Option<usize>, of: usize| match confirmed {
        None => "not run".into(),
        Some(all) if all == of => format!("{} ✓", grouped(all)),
        Some(some) => format!("{} ✓, {} NOT CONFIRMED", grouped(some), grouped(of - some)),
    };
    let (all, smt) = (check.languages, check.smt);
    let mut table =
        Table::default().columns(Align::Left, ["claim", "by"]).columns(Align::Right, ["confirmed"]);
    for (claim, by, confirmed, of) in [
        ("a ranking gives the language's outputs", "evaluation", Some(check.generated), all),
        ("no other language has the same outputs", "comparison", Some(check.distinct), all),
        ("the grammar is consistent", "z3", smt.map(|smt| smt.consistent), all),
        ("the grammar holds exactly when the outputs win", "z3", smt.map(|smt| smt.exact), all),
        ("no ranking falls outside all the languages", "z3", smt.map(|smt| smt.complete.into()), 1),
    ] {
        table.row([claim.into(), by.into(), cell(confirmed, of)]);
    }
    let mut blocks = vec![Block::Table(table)];
    if !check.confirmed() {
        blocks.push(Block::shortened(check.faults.iter().cloned()));
    }
    let scope = format!("{}, against {}", count(all, "language"), count(check.candidates, "candidate"));
    let text = match (check.confirmed(), smt) {
        (false, _) => "NOT CONFIRMED: a check of the typology failed or went undecided.".into(),
        (true, Some(_)) => format!("Confirmed: {scope}."),
        (true, None) => format!(
            "Confirmed in part: {scope}. This cbl was built without z3, so nothing checked that the grammars \
             are exact or that no language is missing."
        ),
    };
    blocks.push(Block::Outcome { good: check.confirmed(), text });
    blocks
}

/// The same for scripts. `smt` is null in a build without z3.
pub fn json(check: &TypologyCheck) -> Value {
    let smt = check
        .smt
        .map(|smt| json!({"consistent": smt.consistent, "exact": smt.exact, "complete": smt.complete}));
    json!({
        "confirmed": check.confirmed(),
        "languages": check.languages,
        "candidates": check.candidates,
        "generated": check.generated,
        "distinct": check.distinct,
        "smt": smt,
        "faults": check.faults,
    })
}
