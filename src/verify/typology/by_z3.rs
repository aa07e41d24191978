//! z3's part in the check of a typology: each grammar is exact, and no language is missing.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Erc, SmtCheck, Typology, language_name};
use crate::erc::ConstraintSet;
use crate::solvers::smt::typology::{Demands, Found, Rankings};
use crate::typology::Contest;

/// Languages per solver. A fixed number keeps z3's counterexamples the same at any thread count.
const BATCH: usize = 256;
/// z3 is told that a set has a lowest constraint if it has more than `FEW`, for up to `NOTED` sets.
const FEW: usize = 8;
const NOTED: usize = 64;

pub fn check(
    typology: &Typology,
    grammars: &[Vec<Erc>],
    progress: &(dyn Fn(usize) + Sync),
) -> (Option<SmtCheck>, Vec<String>) {
    let to_win = |input: &Contest| {
        input.contenders.iter().map(|co_optima| Demands::to_win(input.violations, co_optima[0])).collect()
    };
    let to_win: Vec<Vec<Demands>> = typology.inputs.par_iter().map(to_win).collect();
    let (a_priori, grammars) =
        (Demands::of(&typology.a_priori), grammars.iter().map(Demands::of).collect_vec());
    let judge = |rankings: &mut Rankings, language: usize| {
        let mut outputs_win = a_priori.clone();
        for (input, &winner) in to_win.iter().zip(&typology.languages[language]) {
            outputs_win.extend(&input[winner as usize]);
        }
        progress(1);
        (rankings.consistent(&grammars[language]), rankings.separating(&grammars[language], &outputs_win))
    };
    let batch = |languages: Vec<usize>| {
        let mut rankings = Rankings::new(typology.width);
        languages.into_iter().map(|language| judge(&mut rankings, language)).collect_vec()
    };
    let (outside, verdicts): (_, Vec<_>) = rayon::join(
        || {
            let mut rankings = Rankings::new(typology.width);
            let sets = typology.inputs.iter().map(deciding).filter(|set| set.len() > FEW).unique();
            sets.take(NOTED).for_each(|set| rankings.note_a_lowest(&set));
            match rankings.outside(&a_priori, &grammars, typology.len() * typology.inputs.len()) {
                Found::Undecided => {
                    let unlisted = bounded(typology, &a_priori).chain(unlisted(typology, &a_priori, &to_win));
                    Found::unless(rankings.rules_out(unlisted))
                }
                found => found,
            }
        },
        || (0..typology.len()).into_par_iter().chunks(BATCH).flat_map_iter(batch).collect(),
    );
    let (mut tally, mut faults) = (SmtCheck::default(), Vec::new());
    for (language, (consistent, separating)) in verdicts.into_iter().enumerate() {
        let grammar = format!("the grammar of {}", language_name(language));
        match consistent {
            Some(true) => tally.consistent += 1,
            Some(false) => faults.push(format!("z3 finds {grammar} inconsistent")),
            None => faults.push(format!("z3 cannot decide whether {grammar} is consistent")),
        }
        match separating {
            Found::Nothing => tally.exact += 1,
            Found::Ranking(ranking) => faults.push(format!(
                "z3 finds that {grammar} and its outputs part ways under {}",
                spelled(&ranking)
            )),
            Found::Undecided => faults.push(format!("z3 cannot decide whether {grammar} is exact")),
        }
    }
    match outside {
        Found::Nothing => tally.complete = true,
        Found::Ranking(ranking) => {
            faults.push(format!("z3 finds that no language has {}", spelled(&ranking)))
        }
        Found::Undecided => faults.push("z3 cannot decide whether a language is missing".into()),
    }
    (Some(tally), faults)
}

/// For each candidate that is listed as no contender, what it would take to win.
fn bounded<'a>(typology: &'a Typology, a_priori: &'a Demands) -> impl Iterator<Item = Demands> {
    typology.inputs.iter().flat_map(move |Contest { violations, contenders, .. }| {
        let rivals = || contenders.iter().map(|co_optima| co_optima[0]);
        let is_listed =
            move |candidate| rivals().any(|rival| violations.row(rival) == violations.row(candidate));
        (0..violations.candidates()).filter(move |&candidate| !is_listed(candidate)).map(move |candidate| {
            let mut demands =
                Demands::of(&rivals().map(|rival| violations.erc(candidate, rival)).collect_vec());
            demands.extend(a_priori);
            demands
        })
    })
}

/// For each choice of winners, input by input, that parts from all the languages, what it would take.
fn unlisted(
    typology: &Typology,
    a_priori: &Demands,
    to_win: &[Vec<Demands>],
) -> impl Iterator<Item = Demands> {
    let mut pending = vec![(0, a_priori.clone(), typology.languages.iter().collect_vec())];
    std::iter::from_fn(move || {
        loop {
            let (input, demands, languages) = pending.pop()?;
            if languages.is_empty() {
                return Some(demands);
            }
            for (winner, more) in to_win.get(input).into_iter().flatten().enumerate() {
                let mut demands = demands.clone();
                demands.extend(more);
                let with_it = languages.iter().copied().filter(|language| language[input] as usize == winner);
                pending.push((input + 1, demands, with_it.collect()));
            }
        }
    })
}

/// The constraints on which an input's contenders differ.
fn deciding(input: &Contest) -> ConstraintSet {
    let counts = |c: usize| input.contenders.iter().map(move |set| input.violations.row(set[0])[c]);
    ConstraintSet::from_fn(input.violations.width(), |c| !counts(c).all_equal())
}

fn spelled(ranking: &Option<Vec<usize>>) -> String {
    let Some(ranking) = ranking else { return "one of the rankings".into() };
    format!("the ranking {} (constraints by position)", ranking.iter().map(|c| c + 1).join(" ≫ "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tableau::Violations;

    #[test]
    fn the_cases_tried_in_place_of_a_search_miss_no_language_and_no_contender() {
        // Each input's last candidate is bounded, and two like inputs must have like winners.
        let tableau = Violations::from_rows(3, [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]);
        let limit = crate::Limits::default().languages;
        let whole = Typology::new(3, vec![Contest::new(&tableau); 2], &[], limit, &|_| {}).unwrap();
        let (none, mut rankings) = (Demands::default(), Rankings::new(3));
        let to_win = vec![(0..3).map(|winner| Demands::to_win(&tableau, winner)).collect_vec(); 2];
        assert_eq!((bounded(&whole, &none).count(), unlisted(&whole, &none, &to_win).count()), (2, 6));
        assert_eq!(
            rankings.rules_out(bounded(&whole, &none).chain(unlisted(&whole, &none, &to_win))),
            Some(true)
        );
        for lost in 0..3 {
            let mut damaged = whole.clone();
            damaged.languages.remove(lost);
            assert_eq!(rankings.rules_out(unlisted(&damaged, &none, &to_win)), Some(false));
            damaged.inputs[1].contenders.remove(lost);
            assert_eq!(rankings.rules_out(bounded(&damaged, &none)), Some(false));
        }
    }
}
