//! What a sheet's author meant, where that shows only in the whole table.

use indexmap::IndexMap;
use itertools::Itertools;
use num_traits::Signed;
use rustc_hash::FxBuildHasher;

use crate::prose::{abridged, count};
use crate::tableau::{Scale, Table};

/// Harmonic Grammar writes each violation as −1. A table with nothing but rewards is no analysis.
pub fn read_penalties(table: &mut Table, notes: &mut Vec<String>) {
    if !has_only_negatives(table) {
        return;
    }
    let mut tops = Vec::new();
    for scale in &mut table.scales {
        tops.push(match scale {
            Scale::Counts => 0,
            Scale::Ranks(values) => {
                *values = values.iter().rev().map(|value| -value).collect();
                values.len() as i32 - 1
            }
        });
    }
    for violations in table.tableaux.iter_mut().map(|tableau| &mut tableau.violations) {
        for candidate in 0..violations.candidates() {
            violations
                .row_mut(candidate)
                .iter_mut()
                .zip(&tops)
                .for_each(|(stored, top)| *stored = top - *stored);
        }
    }
    notes.push("no cell is above 0, so -1 is read as one violation, as in Harmonic Grammar".into());
}

fn has_only_negatives(table: &Table) -> bool {
    let sign = |(&stored, scale): (&i32, &Scale)| match scale {
        Scale::Counts => stored.signum(),
        Scale::Ranks(values) => {
            i32::from(values[stored as usize].is_positive())
                - i32::from(values[stored as usize].is_negative())
        }
    };
    let rows = table.tableaux.iter().flat_map(|tableau| tableau.violations.rows());
    let mut signs = rows.flat_map(|row| row.iter().zip(&table.scales).map(sign)).filter(|&sign| sign != 0);
    signs.next() == Some(-1) && signs.all(|sign| sign < 0)
}

/// Rows that were sorted, or added at the end, belong with the other rows of their input. An input that
/// returns with a candidate that it already had, or with another winner, is a tableau of its own.
pub fn gather_inputs(table: &mut Table, notes: &mut Vec<String>) {
    let mut places = IndexMap::<_, smallvec::SmallVec<[usize; 1]>, FxBuildHasher>::default();
    places.reserve(table.tableaux.len());
    for (t, tableau) in table.tableaux.iter().enumerate() {
        places.entry((&tableau.word, &tableau.input)).or_default().push(t);
    }
    let is_one = |places: &smallvec::SmallVec<_>| {
        let parts = places.iter().map(|&t: &usize| &table.tableaux[t]);
        parts.clone().filter(|part| part.winners().next().is_some()).count() < 2
            && parts.flat_map(|part| part.outputs.iter().unique()).all_unique()
    };
    let (scattered, apart): (Vec<_>, Vec<_>) =
        places.into_values().filter(|places| places.len() > 1).partition(is_one);
    for (inputs, what) in [(&scattered, "gathered the rows of"), (&apart, "kept apart the tableaux of")] {
        if !inputs.is_empty() {
            let names = abridged(inputs.iter().map(|places| table.tableaux[places[0]].input.clone()), ", ");
            notes.push(format!(
                "{what} {} that came back after another: {names}",
                count(inputs.len(), "input")
            ));
        }
    }
    for places in scattered {
        for &t in &places[1..] {
            let [whole, part] = table.tableaux.get_disjoint_mut([places[0], t]).expect("the places differ");
            whole.outputs.append(&mut part.outputs);
            whole.overt.append(&mut part.overt);
            whole.frequencies.append(&mut part.frequencies);
            part.violations.rows().for_each(|row| whole.violations.push(row));
        }
    }
    table.tableaux.retain(|tableau| !tableau.outputs.is_empty());
}
