//! Writes Praat's text files.

use std::fmt::Write;

use itertools::Itertools;

use super::sheets::head;
use crate::ranking::rcd;
use crate::ranking::{Data, Winners};
use crate::tableau::{Grammar, RankingValue, Scale, Strategy, Table, Tableau};
use crate::{Error, Result};

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn preamble(class: &str) -> String {
    format!("File type = \"ooTextFile\"\nObject class = \"{class}\"\n\n")
}

/// A function that labels candidates. Labels that are overt forms stay so, as in the Hidden Structure Suite.
fn labeller(table: &Table) -> impl Fn(&Tableau, usize) -> String {
    let bare = table.tableaux.iter().all(|tableau| tableau.overt == tableau.outputs)
        && table.tableaux.iter().any(|tableau| !tableau.outputs.iter().all_unique());
    move |tableau, candidate| {
        if bare { tableau.outputs[candidate].clone() } else { tableau.full_label(candidate) }
    }
}

pub fn grammar(table: &Table, most_frequent: bool) -> Result<String> {
    let rows = || table.tableaux.iter().flat_map(|tableau| tableau.violations.rows());
    // Praat reads each count as a 16-bit integer, and would silently cut a fraction off.
    let unfit =
        |&c: &usize| table.scales[c] != Scale::Counts || rows().any(|row| i16::try_from(row[c]).is_err());
    if let Some(c) = (0..table.width()).find(unfit) {
        return Err(Error::input(format!(
            "Praat holds only whole violations from -32768 to 32767, and `{}` has others; scale that column first",
            table.constraints[c].name
        )));
    }
    let Grammar { strategy, leak, values } =
        table.grammar.clone().unwrap_or_else(|| fitted(table, most_frequent));
    let mut text = preamble("OTGrammar 2");
    let _ = writeln!(text, "<{}>\n{leak} ! leak\n{} constraints", strategy.name(), table.width());
    for (c, RankingValue { ranking, disharmony, plasticity }) in values.into_iter().enumerate() {
        let name = quoted(&head(&table.constraints[c], "", |_| false));
        let _ = writeln!(text, "constraint [{}]: {name} {ranking} {disharmony} {plasticity}", c + 1);
    }
    let _ = writeln!(text, "\n{} fixed rankings", table.a_priori.len());
    for (higher, lower) in &table.a_priori {
        let _ = writeln!(text, "   {} {}", higher + 1, lower + 1);
    }
    let _ = writeln!(text, "\n{} tableaus", table.tableaux.len());
    let label = labeller(table);
    for (t, tableau) in table.tableaux.iter().enumerate() {
        let _ = writeln!(text, "input [{}]: {} {}", t + 1, quoted(&tableau.input), tableau.outputs.len());
        for (i, row) in tableau.violations.rows().enumerate() {
            let _ = writeln!(
                text,
                "   candidate [{}]: {} {}",
                i + 1,
                quoted(&label(tableau, i)),
                row.iter().format(" ")
            );
        }
    }
    Ok(text)
}

/// Ranking values that pick the table's winners if any do, since a grammar has no other place for them.
fn fitted(table: &Table, most_frequent: bool) -> Grammar {
    let at = |ranking| RankingValue { ranking, disharmony: ranking, plasticity: 1.0 };
    let mut values = vec![at(100.0); table.width()];
    let hierarchy = Winners::of(table, most_frequent)
        .ok()
        .and_then(|winners| rcd(table.width(), &Data::new(table, winners).ercs));
    // Praat pools the marks of constraints with one value, so each gets its own.
    for (height, c) in hierarchy.unwrap_or_default().ranking().into_iter().rev().enumerate() {
        values[c] = at(100.0 + 10.0 * height as f64);
    }
    Grammar { strategy: Strategy::OptimalityTheory, leak: 0.0, values }
}

pub fn distribution(table: &Table) -> Result<String> {
    let label = labeller(table);
    if let Some(input) = table.tableaux.iter().map(|tableau| &tableau.input).duplicates().next() {
        return Err(Error::input(format!(
            "a PairDistribution cannot tell apart the tableaux that are all called `{input}`; rename them first"
        )));
    }
    let mut pairs = Vec::new();
    for tableau in &table.tableaux {
        pairs.extend(tableau.observed(false).into_iter().map(|heard| {
            let output = match heard.candidates[..] {
                [only] => label(tableau, only),
                _ => tableau.overt_form(heard.candidates[0]).into(),
            };
            format!("{} {} {}\n", quoted(&tableau.input), quoted(&output), heard.frequency)
        }));
    }
    if pairs.is_empty() {
        return Err(Error::input(
            "no candidate has a frequency above 0, so there is no distribution to write",
        ));
    }
    Ok(format!("{}{} pairs\n{}", preamble("PairDistribution"), pairs.len(), pairs.concat()))
}
