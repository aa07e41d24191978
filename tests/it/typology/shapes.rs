//! Shapes that are hard for one method or the other, and the limit.

use cbl::tableau::{Scale, Violations};
use cbl::typology::{Contest, Typology};
use cbl::{Error, Limits, Result};
use itertools::Itertools;

/// Inputs whose candidates each violate a constraint of their own: `choices ^ inputs` languages.
fn independent(inputs: usize, choices: usize) -> Vec<Violations> {
    let width = inputs * choices;
    let row = |own: usize| (0..width).map(|c| i32::from(c == own)).collect_vec();
    (0..inputs)
        .map(|input| Violations::from_rows(width, (input * choices..).take(choices).map(row)))
        .collect()
}

fn typology(tableaux: &[Violations], most: usize) -> Result<Typology<'_>> {
    let mut limit = Limits::default().languages;
    limit.max = most;
    Typology::new(tableaux[0].width(), tableaux.iter().map(Contest::new).collect(), &[], limit, &|_| {})
}

#[test]
fn contenders_that_each_violate_their_own_constraint_are_one_language_each() {
    for count in [60, 130] {
        let tableaux = independent(1, count);
        let typology = typology(&tableaux, count).unwrap();
        assert_eq!(typology.languages.concat(), (0..count as u32).collect_vec());
        assert_eq!(typology.grammar(count - 1).len(), count - 1);
    }
}

#[test]
fn such_contenders_can_be_checked() {
    for tableaux in [independent(1, 60), independent(2, 12)] {
        let typology = typology(&tableaux, 144).unwrap();
        assert_eq!(cbl::verify::check_typology(&typology, &typology.grammars(), &|_| {}).faults, [""; 0]);
    }
}

#[test]
fn more_than_64_contenders_work_constraint_by_constraint() {
    // Each order of five counts wins under just one ranking.
    let tableaux = [Violations::from_rows(5, (0..5).permutations(5))];
    assert_eq!(typology(&tableaux, 120).unwrap().rankings().unwrap(), vec![1u8.into(); 120]);
}

#[test]
fn shares_past_the_budget_are_withheld() {
    assert_eq!(typology(&independent(1, 60), 60).unwrap().rankings(), None);
}

#[test]
fn the_limit_admits_exactly_its_number() {
    let ordered = [Violations::from_rows(4, (0..4).permutations(4))];
    for (tableaux, languages) in [(&independent(12, 2)[..], 4096), (&ordered, 24)] {
        assert_eq!(typology(tableaux, languages).unwrap().len(), languages);
        assert!(matches!(typology(tableaux, languages - 1), Err(Error::Limit { .. })));
    }
}

#[test]
fn a_billion_languages_stop_at_the_limit() {
    let error = typology(&independent(30, 2), Limits::default().languages.max).unwrap_err();
    assert_eq!(error.to_string(), "stopped at the limit of 1000000 languages; --max-languages raises it");
}

#[test]
fn weights_have_the_same_limit() {
    // Rankings see two languages here, and weights one for each threshold.
    let tableaux = (1..10).map(|count| Violations::from_rows(2, [[count, 0], [0, 1]])).collect_vec();
    let (typology, mut limit) = (typology(&tableaux, 2).unwrap(), Limits::default().languages);
    let mut weighted = |most| {
        limit.max = most;
        typology.weighted(&[Scale::Counts, Scale::Counts], false, limit, &|_| {})
    };
    assert_eq!(weighted(10).unwrap().typology.len(), 10);
    assert!(matches!(weighted(9), Err(Error::Limit { .. })));
}

#[test]
fn weights_far_past_the_limit_are_refused_and_those_at_it_are_all_found() {
    // Each pair of constraints has 10 languages with weights, and 2 without.
    let pairs = |pairs: usize| {
        let row = |own: usize, count| (0..2 * pairs).map(|c| if c == own { count } else { 0 }).collect_vec();
        let tableau =
            |(pair, count)| Violations::from_rows(2 * pairs, [row(2 * pair, count), row(2 * pair + 1, 1)]);
        (0..pairs).cartesian_product(1..10).map(tableau).collect_vec()
    };
    let weighted = |tableaux: &[Violations], most, verify| {
        let (typology, mut limit) = (typology(tableaux, most).unwrap(), Limits::default().languages);
        limit.max = most;
        let found = typology.weighted(&vec![Scale::Counts; typology.width], verify, limit, &|_| {})?;
        Ok((found.typology.len(), found.refuted))
    };
    let (languages, refuted) = weighted(&pairs(4), 10_000, true).unwrap();
    assert_eq!((languages, refuted), (10_000, weighted(&pairs(4), usize::MAX, true).unwrap().1));
    assert!(matches!(weighted(&pairs(4), 9_999, false), Err(Error::Limit { .. })));
    let (vast, limit) = (pairs(10), Limits::default().languages);
    let never_many = |found| assert!(found < 10_000, "ten billion languages are being counted");
    let refusal =
        typology(&vast, limit.max).unwrap().weighted(&vec![Scale::Counts; 20], false, limit, &never_many);
    assert!(matches!(refusal, Err(Error::Limit { .. })));
}
