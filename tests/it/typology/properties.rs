//! Random tableaux, against trying every ranking and every choice of winners.

use std::collections::{BTreeMap, BTreeSet};

use cbl::Limits;

use cbl::certificate::Winner;
use cbl::erc::{Constraint, Erc, Hierarchy};
use cbl::harmonic::{Weighing, weigh};
use cbl::ranking::{contenders, is_consistent};

use cbl::tableau::{Scale, Table, Tableau, Violations};
use cbl::typology::{Contest, Mapping, Typology, a_priori_ercs, restricted};
use cbl::verify::check_typology;
use itertools::Itertools;
use num_rational::BigRational;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Per input, the candidates that win.
type Outputs = Vec<Vec<usize>>;

#[derive(Debug)]
struct Case {
    width: usize,
    tableaux: Vec<Violations>,
    rankings: Vec<(usize, usize)>,
    a_priori: Vec<Erc>,
}

impl Case {
    /// A case with up to so many constraints, inputs and candidates. A failure names its seed.
    fn random(seed: u64, [width, inputs, candidates]: [usize; 3], counts: &[i32]) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut up_to = |most: usize| random.random_range(1..=most).max(random.random_range(1..=most));
        let (width, sizes) = (up_to(width), (0..up_to(inputs)).map(|_| up_to(candidates)).collect_vec());
        let mut row = || (0..width).map(|_| counts[random.random_range(0..counts.len())]).collect_vec();
        let tableaux =
            sizes.iter().map(|&size| Violations::from_rows(width, (0..size).map(|_| row()))).collect();
        let rankings = (0..seed % 4).map(|_| (random.random_range(0..width), random.random_range(0..width)));
        let rankings = rankings.filter(|(higher, lower)| higher != lower).collect_vec();
        let a_priori = a_priori_ercs(width, &rankings, &(0..width).collect_vec());
        Self { width, tableaux, rankings, a_priori }
    }

    fn contests(&self) -> Vec<Contest<'_>> {
        self.tableaux.iter().map(Contest::new).collect()
    }

    fn typology(&self) -> Typology<'_> {
        Typology::new(self.width, self.contests(), &self.a_priori, Limits::default().languages, &|_| {})
            .unwrap()
    }

    fn lawful_rankings(&self) -> impl Iterator<Item = Vec<usize>> {
        let place = |ranking: &[usize], c| ranking.iter().position(|&other| other == c);
        let lawful = move |ranking: &Vec<usize>| {
            self.rankings.iter().all(|&(a, b)| place(ranking, a) < place(ranking, b))
        };
        (0..self.width).permutations(self.width).filter(lawful)
    }

    fn winners(&self, ranking: &[usize]) -> Outputs {
        self.tableaux.iter().map(|tableau| optima(tableau, ranking)).collect()
    }
}

fn optima(tableau: &Violations, ranking: &[usize]) -> Vec<usize> {
    (0..tableau.candidates())
        .min_set_by_key(|&candidate| ranking.iter().map(|&c| tableau.row(candidate)[c]).collect_vec())
}

fn outputs(typology: &Typology) -> Vec<Outputs> {
    let of = |language| {
        (0..typology.inputs.len()).map(|input| typology.outputs(language, input).to_vec()).collect()
    };
    (0..typology.len()).map(of).collect()
}

fn small_cases(count: u64) -> impl Iterator<Item = (u64, Case)> {
    (0..count).map(|seed| (seed, Case::random(seed, [5, 5, 7], &[0, 0, 1, 1, 2])))
}

#[test]
fn languages_shares_and_grammars_are_those_of_trying_every_ranking() {
    let (mut rich, mut tied, mut empty) = (0, 0, 0);
    for (seed, case) in small_cases(600) {
        let (typology, mut counts) = (case.typology(), BTreeMap::<Outputs, u32>::new());
        case.lawful_rankings().for_each(|ranking| *counts.entry(case.winners(&ranking)).or_default() += 1);
        let (languages, grammars) = (outputs(&typology), typology.grammars());
        assert_eq!(languages, counts.keys().cloned().collect_vec(), "seed {seed}");
        assert_eq!(
            typology.rankings().unwrap(),
            counts.values().map(|&n| n.into()).collect_vec(),
            "seed {seed}"
        );
        for ranking in (0..case.width).permutations(case.width) {
            let lawful = case.a_priori.iter().all(|erc| Hierarchy::total(&ranking).satisfies(erc));
            let expected = languages.iter().position(|outputs| lawful && *outputs == case.winners(&ranking));
            let found = grammars
                .iter()
                .positions(|grammar| grammar.iter().all(|erc| Hierarchy::total(&ranking).satisfies(erc)));
            assert_eq!(found.collect_vec(), Vec::from_iter(expected), "seed {seed}");
        }
        rich += usize::from(languages.len() > 8);
        tied += usize::from(languages.iter().flatten().any(|outputs| outputs.len() > 1));
        empty += usize::from(languages.is_empty());
    }
    assert!(rich > 30 && tied > 30 && empty > 5, "the cases are too alike: {rich} {tied} {empty}");
}

#[test]
fn the_two_methods_agree() {
    for seed in 0..150 {
        let case = Case::random(seed, [9, 8, 12], &[0, 0, 0, 1, 1, 2, -1]);
        let by_input =
            Typology::by_input(case.width, case.contests(), &case.a_priori, Limits::default().languages);
        assert_eq!(case.typology().languages, by_input.unwrap().languages, "seed {seed}");
    }
}

#[test]
fn right_typologies_pass_their_check() {
    let wide = (0..4).map(|seed| (seed, Case::random(seed, [70, 2, 4], &[0, 0, 0, 0, 1])));
    for (seed, case) in small_cases(40).chain(wide) {
        let typology = case.typology();
        assert_eq!(check_typology(&typology, &typology.grammars(), &|_| {}).faults, [""; 0], "seed {seed}");
    }
}

#[test]
fn contenders_of_long_tableaux_are_those_that_rcd_allows() {
    for seed in 0..24 {
        let counts: &[i32] = if seed % 2 == 0 { &[0, 1, 2, 3] } else { &[i32::MIN, 0, 1, 40, i32::MAX] };
        let case = Case::random(seed, [14, 1, 700], counts);
        let (tableau, all) = (&case.tableaux[0], 0..case.tableaux[0].candidates());
        let can_win = |&winner: &usize| {
            is_consistent(case.width, &all.clone().map(|rival| tableau.erc(winner, rival)).collect_vec())
        };
        let found = contenders(tableau).concat().into_iter().sorted().collect_vec();
        assert_eq!(found, all.clone().filter(can_win).collect_vec(), "seed {seed}");
    }
}

#[test]
fn bounding_rivals_always_win_and_none_can_be_spared() {
    let mut collective = 0;
    for (seed, case) in small_cases(300) {
        let rankings = (0..case.width).permutations(case.width).collect_vec();
        let bounded = case.typology().bounded().unwrap();
        for (input, tableau) in case.tableaux.iter().enumerate() {
            let can_beat = |candidate: usize, rivals: &[usize]| {
                let rows = [candidate].into_iter().chain(rivals.iter().copied()).map(|row| tableau.row(row));
                let part = Violations::from_rows(case.width, rows);
                rankings.iter().any(|ranking| optima(&part, ranking).contains(&0))
            };
            let (all, listed) =
                ((0..tableau.candidates()).collect_vec(), bounded.iter().filter(|b| b.input == input));
            let expected = all.iter().copied().filter(|&candidate| !can_beat(candidate, &all));
            assert!(listed.clone().map(|b| b.candidate).eq(expected), "seed {seed}");
            for b in listed {
                assert!(!can_beat(b.candidate, &b.by), "seed {seed}");
                let mut fewer = b.by.iter().copied().combinations(b.by.len() - 1);
                assert!(fewer.all(|rivals| can_beat(b.candidate, &rivals)), "seed {seed}");
                collective += usize::from(b.by.len() > 1);
            }
        }
    }
    assert!(collective > 20);
}

#[test]
fn implications_are_those_of_the_definition() {
    for (seed, case) in small_cases(200) {
        let typology = case.typology();
        let having = |m: Mapping| -> BTreeSet<usize> {
            typology
                .languages
                .iter()
                .positions(|language| language[m.input] as usize == m.contender)
                .collect()
        };
        let mappings = typology.inputs.iter().enumerate().flat_map(|(input, contest)| {
            (0..contest.contenders.len()).map(move |contender| Mapping { input, contender })
        });
        let telling = mappings.filter(|&m| (1..typology.len()).contains(&having(m).len())).collect_vec();
        let pairs = telling.iter().copied().cartesian_product(telling.iter().copied());
        let expected = pairs.filter(|&(a, b)| a != b && having(a).is_subset(&having(b))).collect_vec();
        assert_eq!(typology.implications(Limits::default().rows).unwrap(), expected, "seed {seed}");
    }
}

#[test]
fn leaving_a_constraint_out_keeps_the_rankings_through_it() {
    for (seed, case) in small_cases(200).filter(|(_, case)| case.width > 1 && !case.typology().is_empty()) {
        let kept = (1..case.width).collect_vec();
        let tableaux = case.tableaux.iter().map(|tableau| restricted(tableau, &kept)).collect();
        let a_priori = a_priori_ercs(case.width, &case.rankings, &kept);
        let smaller = Case { width: kept.len(), tableaux, rankings: Vec::new(), a_priori };
        let without_first = |ranking: Vec<usize>| ranking.into_iter().filter(|&c| c != 0).collect_vec();
        let expected: BTreeSet<_> =
            case.lawful_rankings().map(|ranking| case.winners(&without_first(ranking))).collect();
        assert_eq!(outputs(&smaller.typology()), Vec::from_iter(expected), "seed {seed}");
    }
}

/// The choices of winners for which `weigh` finds weights.
fn weighable(case: &Case, scales: &[Scale]) -> BTreeSet<Outputs> {
    let groups = |tableau: &Violations| {
        (0..tableau.candidates())
            .into_group_map_by(|&candidate| tableau.row(candidate).to_vec())
            .into_values()
            .collect_vec()
    };
    let constraint = Constraint { name: String::new(), short: None, faithfulness: false };
    let tableau = |violations: &Violations| Tableau {
        violations: violations.clone(),
        ..Tableau::new(String::new(), 0)
    };
    let table = Table {
        scales: scales.into(),
        tableaux: case.tableaux.iter().map(tableau).collect(),
        a_priori: case.rankings.clone(),
        ..Table::new(vec![constraint; case.width])
    };
    let has_weights = |outputs: &Outputs| {
        let winners =
            outputs.iter().enumerate().map(|(tableau, alike)| Winner { tableau, candidate: alike[0] });
        matches!(weigh(&table, &winners.collect_vec()).unwrap(), Weighing::Weights(_))
    };
    case.tableaux.iter().map(groups).multi_cartesian_product().filter(has_weights).collect()
}

#[test]
fn weighted_languages_are_those_of_trying_every_choice_of_winners() {
    let fractions =
        [(0, 1), (1, 3), (1, 2), (7, 4)].map(|(a, b)| BigRational::new(a.into(), b.into())).to_vec();
    let mut beyond_ot = 0;
    for seed in 0..240 {
        // The large counts overflow machine words.
        let (counts, scale): (&[i32], _) = match seed / 4 % 3 {
            0 => (&[0, 0, 1, 2, 3], Scale::Counts),
            1 => (&[0, 1, 2, 3], Scale::Ranks(fractions.clone())),
            _ => (&[0, 1, 999_999_937, i32::MAX, -2_000_000_011], Scale::Counts),
        };
        let case = Case::random(seed, [4, 3, 5], counts);
        let (typology, scales) = (case.typology(), vec![scale; case.width]);
        let weighted = typology.weighted(&scales, true, Limits::default().languages, &|_| {}).unwrap();
        let languages = outputs(&weighted.typology);
        assert_eq!(
            languages.iter().cloned().sorted().collect_vec(),
            Vec::from_iter(weighable(&case, &scales)),
            "seed {seed}"
        );
        assert_eq!(languages[..typology.len()], outputs(&typology), "seed {seed}");
        for (language, weights) in languages.iter().zip(&weighted.weights) {
            let penalty = |row: &[i32]| {
                (0..row.len()).map(|c| scales[c].value(row[c]) * &weights[c]).sum::<BigRational>()
            };
            let lightest = |tableau: &Violations| {
                (0..tableau.candidates()).min_set_by_key(|&row| penalty(tableau.row(row)))
            };
            assert_eq!(case.tableaux.iter().map(lightest).collect_vec(), *language, "seed {seed}");
        }
        beyond_ot += usize::from(languages.len() > typology.len());
    }
    assert!(beyond_ot > 30, "{beyond_ot}");
}
