//! The check of a typology passes a right one, and catches each kind of wrong one.

use cbl::Limits;
use cbl::erc::Erc;
use cbl::system::{DefinedSystem, RichBase};
use cbl::typology::{SystemTypology, Typology};
use cbl::verify::{TypologyCheck, check_typology};

/// The check of the Stress typology after some damage.
fn damaged(damage: impl FnOnce(&mut Typology, &mut Vec<Vec<Erc>>)) -> TypologyCheck {
    let limits = Limits::default();
    let system = DefinedSystem::built_in("stress", &limits).unwrap();
    let base = RichBase::new(&system, None, None).unwrap();
    let mut typology = SystemTypology::new(&base, limits.languages, &|_| {}).unwrap().typology;
    let mut grammars = typology.grammars();
    damage(&mut typology, &mut grammars);
    check_typology(&typology, &grammars, &|_| {})
}

#[track_caller]
fn assert_fault(check: &TypologyCheck, words: &str) {
    assert!(check.faults.iter().any(|fault| fault.contains(words)), "{:#?}", check.faults);
}

#[test]
fn stress_is_confirmed() {
    let check = damaged(|_, _| {});
    assert_eq!(check.faults, [""; 0]);
    assert_eq!((check.languages, check.candidates, check.generated, check.distinct), (97, 192, 97, 97));
    let smt = check.smt.map(|smt| (smt.consistent, smt.exact, smt.complete));
    assert_eq!(smt, cfg!(feature = "smt").then_some((97, 97, true)));
}

#[test]
fn a_repeated_language_is_caught() {
    let check = damaged(|typology, grammars| {
        typology.languages.push(typology.languages[4].clone());
        grammars.push(grammars[4].clone());
    });
    assert_eq!(check.faults, ["L5 and L98 have the same outputs"]);
    assert_eq!((check.confirmed(), check.distinct), (false, 97));
}

#[test]
fn swapped_grammars_are_caught() {
    let check = damaged(|_, grammars| grammars.swap(0, 1));
    assert_eq!(check.generated, 95);
    assert_fault(&check, "a ranking of L2 gives other outputs");
}

#[test]
fn a_false_co_optimum_is_caught() {
    let check = damaged(|typology, _| typology.inputs[2].contenders[0].push(23));
    assert_fault(&check, "gives other outputs for input 3");
}

#[cfg(feature = "smt")]
mod by_z3 {
    use cbl::tableau::Violations;
    use cbl::typology::Contest;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_dropped_language_is_caught() {
        for language in [0, 38, 96] {
            let check = damaged(|typology, grammars| {
                typology.languages.remove(language);
                grammars.remove(language);
            });
            assert_eq!(check.faults.len(), 1);
            assert_fault(&check, "no language has the ranking");
        }
    }

    #[test]
    fn two_merged_languages_are_caught() {
        let check = damaged(|typology, grammars| {
            typology.languages.remove(75);
            let other = grammars.remove(75);
            let joined = grammars[74].iter().flat_map(|a| other.iter().map(|b| a.join(b)));
            grammars[74] = joined.collect();
        });
        assert!(check.smt.unwrap().complete);
        assert_fault(&check, "the grammar of L75 and its outputs part ways");
    }

    #[test]
    fn every_weakened_grammar_is_caught() {
        let check = damaged(|_, grammars| grammars.iter_mut().for_each(|grammar| drop(grammar.pop())));
        assert_eq!(check.smt.map(|smt| (smt.consistent, smt.exact)), Some((97, 0)));
    }

    #[test]
    fn dense_tableaux_that_bog_down_a_search_through_ranks_are_still_decided() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let mut row = || -> Vec<i32> { (0..60).map(|_| rng.random_range(0..3)).collect() };
        let tableaux = [(); 3].map(|()| Violations::from_rows(60, [row(), row(), row(), vec![3; 60]]));
        let inputs = tableaux.iter().map(Contest::new).collect();
        let whole = Typology::new(60, inputs, &[], Limits::default().languages, &|_| {}).unwrap();
        let damaged = |damage: &dyn Fn(&mut Typology, &mut Vec<Vec<Erc>>)| {
            let (mut typology, mut grammars) = (whole.clone(), whole.grammars());
            damage(&mut typology, &mut grammars);
            check_typology(&typology, &grammars, &|_| {})
        };
        assert_eq!(damaged(&|_, _| {}).faults, [""; 0]);
        let weakened = damaged(&|_, grammars| drop(grammars.last_mut().unwrap().pop()));
        assert_fault(&weakened, "part ways under one of the rankings");
        let dropped = damaged(&|typology, grammars| {
            typology.languages.pop();
            grammars.pop();
        });
        assert_fault(&dropped, "no language has");
    }

    #[test]
    fn an_inconsistent_grammar_is_caught() {
        let check =
            damaged(|_, grammars| grammars[9].extend(["WL", "LW"].map(|row| Erc::parse(row).unwrap())));
        assert_fault(&check, "z3 finds the grammar of L10 inconsistent");
        assert_fault(&check, "no language has the ranking");
    }
}
