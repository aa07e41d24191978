//! Tableaux as ERCs, and ERCs as tableaux.

use itertools::Itertools;

use crate::prose::count;
use crate::ranking::{Source, Winners};
use crate::tableau::{LabelledErc, Table, Tableau};
use crate::{Error, Result};

const PAIR_HEADS: [&str; 3] = ["input", "winner", "loser"];

/// A row for each winner and each of its rivals.
pub fn to_ercs(table: &Table, most_frequent: bool, losses: &mut Vec<String>) -> Result<Table> {
    let winners = Winners::of(table, most_frequent)?;
    if let Some(&varies) = winners.variation.first() {
        return Err(Error::input(format!(
            "`{}` has several winners, and an ERC has one; --most-frequent takes the top one",
            table.tableaux[varies].input
        )));
    }
    losses.push("the counts of violations, the frequencies, and all labels but those of each pair".into());
    let paired =
        winners.chosen.iter().filter(|winner| table.tableaux[winner.tableau].outputs.len() > 1).count();
    if paired < table.tableaux.len() {
        losses.push(format!("{} with no winner or no rival", count(table.tableaux.len() - paired, "input")));
    }
    let ercs = winners.pairs(table).map(|pair| {
        let tableau = &table.tableaux[pair.tableau];
        let labels =
            vec![tableau.input.clone(), tableau.full_label(pair.winner), tableau.full_label(pair.loser)];
        LabelledErc { labels, erc: Source::Pair(pair).erc(table) }
    });
    let (label_heads, a_priori) = (PAIR_HEADS.map(String::from).into(), table.a_priori.clone());
    Ok(Table { label_heads, ercs: ercs.collect(), a_priori, ..Table::new(table.constraints.clone()) })
}

/// Tableaux with the fewest violations that give the same ERCs.
pub fn to_tableaux(table: &Table, losses: &mut Vec<String>) -> Result<Table> {
    if table.ercs.is_empty() {
        return Err(Error::input("this table has no ERCs, so it makes no tableaux"));
    }
    let has_pairs = table.label_heads.iter().map(|head| head.to_lowercase()).eq(PAIR_HEADS);
    if !has_pairs {
        losses.push(
            "the heads of the label columns: each row's labels become the input of a made-up pair".into(),
        );
    }
    let same_winner = |a: &LabelledErc, b: &LabelledErc| has_pairs && a.labels[..2] == b.labels[..2];
    let tableau = |(number, rows): (usize, &[LabelledErc])| {
        let labels = &rows[0].labels;
        let input =
            if has_pairs { labels[0].clone() } else { labels.iter().filter(|l| !l.is_empty()).join(" ") };
        let input = if input.is_empty() { format!("row {}", number + 1) } else { input };
        let mut tableau = Tableau::new(input, table.width());
        let label = |row: &LabelledErc, part: usize| {
            if has_pairs { row.labels[part].clone() } else { PAIR_HEADS[part].into() }
        };
        let winner = (0..table.width())
            .map(|c| i32::from(rows.iter().any(|row| row.erc.l().contains(c))))
            .collect_vec();
        tableau.outputs.push(label(&rows[0], 1));
        tableau.frequencies.push(1.0);
        tableau.violations.push(&winner);
        for row in rows {
            let step = |c: usize| i32::from(row.erc.w().contains(c)) - i32::from(row.erc.l().contains(c));
            tableau.outputs.push(label(row, 2));
            tableau.frequencies.push(0.0);
            tableau.violations.push(&(0..table.width()).map(|c| winner[c] + step(c)).collect_vec());
        }
        tableau
    };
    let tableaux = table.ercs.chunk_by(same_winner).enumerate().map(tableau).collect();
    Ok(Table { tableaux, a_priori: table.a_priori.clone(), ..Table::new(table.constraints.clone()) })
}
