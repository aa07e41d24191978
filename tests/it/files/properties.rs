//! The answers on random tables, held against trying every ranking; and readers on damaged files.

use cbl::Limits;
use cbl::erc::{self, ConstraintSet};
use cbl::formats::{Options, Target, parse, write};
use cbl::ranking::Bias;
use cbl::ranking::{Data, Source, Winners};
use cbl::ranking::{is_consistent, rcd};
use cbl::tableau::Table;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::fixture;
use super::random::{gives_the_winners, satisfies, seeds, tableaux};

fn data(table: &Table) -> Data<'_> {
    Data::new(table, Winners::of(table, false).unwrap())
}

#[test]
fn a_basis_has_exactly_the_rankings_of_its_data() {
    let mut verdicts = [0, 0];
    for (seed, mut rng) in seeds(400) {
        let table = tableaux(&mut rng, 5);
        let data = data(&table);
        for most_informative in [false, true] {
            let basis = data.basis(most_informative, Limits::default().rows).unwrap();
            verdicts[usize::from(basis.is_some())] += 1;
            for ranking in (0..5).permutations(5) {
                let allowed =
                    basis.as_ref().is_some_and(|rows| rows.iter().all(|row| satisfies(&ranking, row)));
                assert_eq!(allowed, gives_the_winners(&table, &ranking), "seed {seed}");
            }
            let basis = basis.unwrap_or_default();
            for (row, support) in basis.iter().zip(data.proofs(&basis).unwrap()) {
                let shown =
                    |ranking: &Vec<usize>| support.iter().all(|pair| satisfies(ranking, &pair.erc(&table)));
                assert!(
                    (0..5).permutations(5).filter(shown).all(|ranking| satisfies(&ranking, row)),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn every_bias_fits_the_data_or_the_clash_is_minimal() {
    for (seed, mut rng) in seeds(600) {
        let mut table = tableaux(&mut rng, 5);
        table.a_priori.extend(rng.random_bool(0.3).then_some((1, 3)));
        let data = data(&table);
        let fits = |ranking: &[usize]| {
            let in_order =
                (0..table.a_priori.len()).all(|i| satisfies(ranking, &Source::APriori(i).erc(&table)));
            in_order && gives_the_winners(&table, ranking)
        };
        let possible = (0..5).permutations(5).any(|ranking| fits(&ranking));
        for bias in [Bias::Rcd, Bias::Bcd, Bias::Lfcd, Bias::LowMarkedness] {
            let hierarchy = bias.rank(&data, Limits::default().rows).unwrap();
            assert_eq!(
                hierarchy.map(|h| h.ranking().len() == 5 && fits(&h.ranking())),
                possible.then_some(true),
                "seed {seed}"
            );
        }
        if !possible {
            let clash = data.clash().unwrap();
            let rows = clash.conflict.iter().map(|source| source.erc(&table)).collect_vec();
            assert!(!is_consistent(5, &rows), "seed {seed}");
            assert!(
                rows.iter().combinations(rows.len() - 1).all(|fewer| is_consistent(5, fewer)),
                "seed {seed}"
            );
            let never_wins = |t: &usize| {
                let alone = Table { tableaux: vec![table.tableaux[*t].clone()], ..table.clone() };
                !(0..5).permutations(5).any(|ranking| gives_the_winners(&alone, &ranking))
            };
            let bounded = clash.bounded.iter().map(|rivals| rivals[0].tableau).collect_vec();
            assert_eq!(bounded, (0..table.tableaux.len()).filter(never_wins).collect_vec(), "seed {seed}");
        }
    }
}

#[test]
fn idle_constraints_are_those_that_can_be_struck_out() {
    for (seed, mut rng) in seeds(500) {
        let table = tableaux(&mut rng, 5);
        let data = data(&table);
        let Some(hierarchy) = Bias::Bcd.rank(&data, Limits::default().rows).unwrap() else { continue };
        let works_without = |gone: &ConstraintSet| {
            let kept = (0..5).filter(|&c| !gone.contains(c)).permutations(5 - gone.len());
            kept.into_iter().any(|ranking| gives_the_winners(&table, &ranking))
        };
        let idle = data.idle(&hierarchy);
        assert_eq!(
            idle.each,
            ConstraintSet::from_fn(5, |c| works_without(&ConstraintSet::of(c))),
            "seed {seed}"
        );
        assert!(works_without(&idle.together), "seed {seed}");
        let more = |c| &idle.together | &ConstraintSet::of(c);
        assert!(!(&idle.each - &idle.together).iter().any(|c| works_without(&more(c))), "seed {seed}");
    }
}

#[test]
fn bcd_places_a_smallest_gang_with_the_longest_cascade() {
    let mut gangs = 0;
    for (seed, mut rng) in seeds(4000) {
        let table = tableaux(&mut rng, 9);
        let (data, low) = (data(&table), erc::faithfulness(&table.constraints));
        let Some(hierarchy) = Bias::Bcd.rank(&data, Limits::default().rows).unwrap() else { continue };
        let placeable = |placed: &ConstraintSet| {
            let open = data.ercs.iter().filter(|row| !row.w().intersects(placed));
            open.fold(&ConstraintSet::all(9) - placed, |free, row| &free - row.l())
        };
        let freed = |placed: ConstraintSet| {
            let all = (0..9).fold(placed.clone(), |placed, _| &placed | &(&placeable(&placed) - &low));
            (all.len() - placed.len()) as i32
        };
        let mut placed = ConstraintSet::new();
        for stratum in &hierarchy.strata {
            let placeable = placeable(&placed);
            let score = |gang: &ConstraintSet| (gang.len(), -freed(&placed | gang));
            if placeable.is_subset(&low) {
                let all = placeable.iter().powerset().map(|gang| score(&gang.into_iter().collect()));
                if let Some(best) = all.filter(|(_, freed)| *freed < 0).min() {
                    assert_eq!(score(stratum), best, "seed {seed}");
                    gangs += usize::from(stratum.len() > 1);
                }
            }
            placed |= stratum;
        }
    }
    assert!(gangs > 20, "{gangs}");
}

#[test]
fn damaged_files_never_panic() {
    let names = [
        "codas.txt",
        "codas.csv",
        "blocks.csv",
        "variation.csv",
        "chain.csv",
        "feet.OTGrammar",
        "a-priori.txt",
    ];
    let mut files = names.map(|name| fixture(name).into_bytes()).to_vec();
    files.push(super::workbooks::workbook(&[("Data", &fixture("codas.csv"))]).save_to_buffer().unwrap());
    let pieces = [
        "\t",
        ",",
        ";",
        "\n",
        "\r",
        "\"",
        "*",
        "!",
        "☞",
        "W",
        "e",
        "0",
        "-",
        "1e400",
        "1/0",
        ".",
        "<",
        "é",
        "\0",
        "F:",
        "input",
        "ERC",
        "99999999999999999999",
        " \\-> ",
        "sep=",
    ];
    let mut read = 0;
    for (seed, mut rng) in seeds(6000) {
        let mut bytes = files.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..5) {
            let start = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(start + *[0, 0, 1, 3, 20, 500].choose(&mut rng).unwrap());
            let piece = match rng.random_range(0..4) {
                0 => vec![],
                1 => vec![rng.random()],
                _ => pieces.choose(&mut rng).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, piece);
        }
        let used = std::panic::catch_unwind(|| {
            let Ok(reading) = parse("test", bytes.clone(), &Options::default()) else { return false };
            let table = &reading.table;
            if let Ok(winners) = Winners::of(table, false) {
                cbl::harmonic::weigh(table, &winners.chosen).unwrap();
                let data = Data::new(table, winners);
                rcd(table.width(), &data.ercs)
                    .map_or_else(|| _ = data.clash().unwrap(), |h| _ = data.idle(&h));
            }
            [Target::Otsoft, Target::Csv, Target::Praat, Target::Ercs]
                .iter()
                .for_each(|&to| _ = write(table, to, false));
            true
        });
        read +=
            usize::from(used.unwrap_or_else(|_| panic!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes))));
    }
    assert!(read > 500, "{read}");
}
