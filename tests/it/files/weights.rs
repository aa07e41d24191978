//! Harmonic Grammar weights and refutations, recomputed from the tables.

use cbl::harmonic::{Weighing, weigh};
use cbl::ranking::Winners;

use cbl::tableau::Table;
use itertools::Itertools;

use num_rational::BigRational;
use num_traits::Signed;

use super::random::{seeds, tableaux};
use super::table;

/// Weighs a table, confirms the answer by plain sums, and returns whether there are weights.
fn has_weights(table: &Table) -> bool {
    match weigh(table, &Winners::of(table, false).unwrap().chosen).unwrap() {
        Weighing::Weights(weights) => {
            assert!(weights.iter().all(Signed::is_positive));
            let sum = |row: &[i32]| {
                (0..row.len()).map(|c| table.scales[c].value(row[c]) * &weights[c]).sum::<BigRational>()
            };
            for tableau in &table.tableaux {
                let winner = tableau.violations.row(tableau.winners().next().unwrap());
                assert!(tableau.violations.rows().all(|rival| rival == winner || sum(winner) < sum(rival)));
            }
            true
        }
        Weighing::Impossible(proof) => {
            assert!(proof.terms.iter().all(|(times, _)| times.is_positive()));
            let sum = |c: usize| proof.terms.iter().map(|(times, row)| &row[c] * times).sum::<BigRational>();
            assert!(!proof.terms.is_empty() && !(0..table.width()).any(|c| sum(c).is_positive()));
            false
        }
    }
}

#[test]
fn random_tables_get_weights_or_a_proof() {
    let verdicts = seeds(600).map(|(_, mut rng)| has_weights(&tableaux(&mut rng, 4))).counts();
    assert!(verdicts[&true] > 100 && verdicts[&false] > 50, "{verdicts:?}");
}

#[test]
fn a_deep_chain_gets_its_huge_weights() {
    // Each constraint must outweigh nine violations of the next, so the first weighs more than 9^59.
    let row = |at: usize, count: usize| (0..60).map(|c| if c == at { count } else { 0 }).join(",");
    let rows = (0..59).map(|c| format!("in{c},a,1,{}\nin{c},b,0,{}\n", row(c + 1, 9), row(c, 1))).join("");
    let chain = format!("input,output,opt,{}\n{rows}", (0..60).map(|c| format!("C{c}")).join(","));
    assert!(has_weights(&table(&*chain)));
    assert!(!has_weights(&table(format!("{chain}last,a,1,{}\nlast,b,0,{}\n", row(0, 1), row(59, 1)))));
}

#[test]
fn the_last_decimal_place_decides() {
    let with = |count: &str| {
        table(format!("input,output,opt,A,B\nx,a,1,0,0.1\nx,b,0,0.3,0\ny,a,1,3,0\ny,b,0,0,{count}\n"))
    };
    assert!(has_weights(&with("1.00000000000000000001")));
    assert!(!has_weights(&with("1")));
}
