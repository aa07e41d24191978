//! Other people's files, and the answers that other programs gave for them. These skip where the samples are absent.

use std::collections::BTreeSet;

use cbl::formats::{Options, Target, read, read_distribution, write};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{assert_has, table};
use crate::common::{cbl, sample};

fn answer(command: &str, name: &str, more: &[&str]) -> Option<Value> {
    let path = sample(name)?.display().to_string();
    Some(cbl(&[&[command, &path, "--format", "json"], more].concat()).json())
}

fn names(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap().into()).collect()
}

fn text(name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&std::fs::read(sample(name)?).unwrap()).replace('\r', ""))
}

#[test]
fn every_input_is_read_at_its_listed_size_or_refused_with_its_cause() {
    let Some(sources) = text("SOURCES.tsv") else { return };
    let refused = [
        ("jou_ilokano", "the number of constraints is given as 9, but the file lists 11"),
        ("apriori", "--a-priori"),
        ("URDist", "underlying forms"),
        ("124_languages", "`language` stands before the inputs"),
    ];
    for line in sources.lines().skip(1).filter(|line| !line.contains(".ANSWER.")) {
        let (name, _, _, size) = line.split('\t').next_tuple().unwrap();
        let (path, options) = (sample(name).unwrap(), Options::default());
        let size: Vec<usize> = size.split(' ').filter_map(|word| word.parse().ok()).collect();
        if let Some((_, cause)) = refused.iter().find(|(part, _)| name.contains(part)) {
            assert_has(&read(&path, &options).unwrap_err().to_string(), cause);
        } else if name.contains("praat_test") {
            // Praat reads the declared pairs and drops the rest without a word.
            assert_has(
                &read_distribution(&path, &options).unwrap_err().to_string(),
                "given as 117, but the file lists 406",
            );
        } else if name.contains("Dist") {
            let pairs = read_distribution(&path, &options).unwrap().len();
            assert!(pairs > 0 && size.iter().all(|&listed| listed == pairs), "{name}");
        } else {
            let read = read(&path, &options).unwrap().table;
            let counts = if read.is_erc_table() {
                vec![read.ercs.len()]
            } else {
                vec![read.tableaux.len(), read.candidates()]
            };
            assert!(size.is_empty() || size == [counts, vec![read.width()]].concat(), "{name}");
            for target in
                [Target::Otsoft, Target::Csv, Target::Praat].into_iter().filter(|_| !read.is_erc_table())
            {
                let back = table(write(&read, target, false).unwrap().text);
                assert!(
                    back.tableaux
                        .iter()
                        .map(|t| &t.violations)
                        .eq(read.tableaux.iter().map(|t| &t.violations)),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn workbooks_hold_what_their_text_twins_do() {
    for (book, twin) in [
        ("otsoft/hayes_tiny.xls", "otsoft/hayes_tiny.txt"),
        ("otworkplace/spot_kinyambo.xlsx", "spot/spot_kinyambo.txt"),
    ] {
        let Some(both) = [book, twin].map(sample).into_iter().collect::<Option<Vec<_>>>() else { return };
        let tableaux = |path| read(path, &Options::default()).unwrap().table.tableaux;
        assert_eq!(tableaux(&both[0]), tableaux(&both[1]));
    }
}

#[test]
fn distributions_fit_their_grammars() {
    for (grammar, pairs, heard) in [
        ("jarosz/PAKAGrammar.txt", "jarosz/PAKA_Dist4.txt", 4),
        ("jarosz/TS2000Grammar_secondary.txt", "jarosz/TS1_Dist.txt", 62),
        ("praat/place_assimilation.OTGrammar", "praat/place_assimilation.PairDistribution", 3),
    ] {
        let Some(grammar) = sample(grammar) else { return };
        let read = read(&grammar, &Options { winners: sample(pairs), ..Options::default() }).unwrap().table;
        assert_eq!(read.tableaux.iter().map(|tableau| tableau.observed(false).len()).sum::<usize>(), heard);
    }
}

#[test]
fn strata_bases_and_unneeded_constraints_are_otsofts() {
    for (file, run, options) in [
        ("hayes_tiny", "rcd_defaults", ["rcd", "--verify"]),
        ("hayes_ilokano", "rcd_defaults", ["rcd", "--verify"]),
        ("hayes_ilokano", "rcd_mib", ["rcd", "--most-informative"]),
        ("hayes_ilokano", "bcd_defaults", ["bcd", "--verify"]),
        ("hayes_ilokano", "lfcd_defaults", ["lfcd", "--verify"]),
    ] {
        let Some(theirs) = text(&format!("otsoft/{file}.ANSWER.{run}.txt")) else { return };
        let file = format!("otsoft/{file}.txt");
        let table = read(&sample(&file).unwrap(), &Options::default()).unwrap().table;
        let full = |name: &str| table.constraints[table.constraint(name).unwrap()].name.clone();
        let section = |from: &str, to: &str| theirs.split(from).nth(1).unwrap().split(to).next().unwrap();
        let first = |line: &str| full(line.trim().split("  ").next().unwrap());
        let strata = section("1. Result", "2. Tableaux").split("Stratum #").skip(1);
        let strata = strata
            .map(|lines| lines.trim().lines().skip(1).map(first).collect::<BTreeSet<_>>())
            .collect_vec();
        let ours = answer("rank", &file, &["--bias", options[0]]).unwrap();
        assert_eq!(ours["hierarchy"].as_array().unwrap().iter().map(names).collect_vec(), strata, "{run}");
        assert_eq!(
            names(&ours["unneeded"]),
            theirs.lines().filter(|line| line.contains("Not necessary")).map(first).collect()
        );
        assert_eq!(ours["unneeded_together"], ours["unneeded"]);
        let stated = |(upper, lower): (&str, &str)| {
            format!(
                "{} ≫ {}",
                full(upper),
                lower.trim_matches([' ', '{', '}']).split(", ").map(full).join(" and ")
            )
        };
        let basis =
            section("final rankings obtained", "5. Mini").lines().filter_map(|line| line.split_once(">>"));
        let ours = answer("basis", &file, &options[1..]).unwrap();
        let ours = ours["ercs"].as_array().unwrap().iter().map(|row| row["ranking"].clone()).collect();
        assert_eq!(names(&ours), basis.map(stated).collect(), "{run}");
    }
}

#[test]
fn the_other_known_answers_come_out() {
    let Some(nest) = answer("rank", "otsoft/vesik_nest_full.txt", &["--bias", "lfcd"]) else { return };
    assert_eq!(
        nest["hierarchy"].as_array().unwrap().iter().map(|stratum| names(stratum).len()).collect_vec(),
        [37, 1, 3, 32, 1]
    );
    assert_eq!(
        (&nest["hierarchy"][1], &nest["hierarchy"][2]),
        (&json!(["Id(Bk)Syl1"]), &json!(["*F1", "*F3", "*B2"]))
    );
    let ties = &answer("rank", "otsoft/hayes_anttila.txt", &["--most-frequent"]).unwrap()["ties"];
    assert_eq!((ties.as_array().unwrap().len(), &ties[0]["tableau"]), (1, &json!(22)));
    assert_eq!(
        answer("basis", "otsoft/metrical_one_language.txt", &[]).unwrap()["ercs"].as_array().unwrap().len(),
        6
    );
    let a_priori = sample("otsoft/hayes_tiny.apriori.txt").unwrap().display().to_string();
    assert_eq!(
        answer("entails", "otsoft/hayes_tiny.txt", &["*NoOns >> Max", "--a-priori", &a_priori]).unwrap()["entailed"],
        true
    );
}

#[test]
fn seto_has_a_minimal_conflict_and_weights() {
    let file = "otsoft/vesik_sseto_neg.txt";
    let Some(ranked) = answer("rank", file, &["--verify"]) else { return };
    assert_eq!((&ranked["consistent"], &ranked["confirmed"]), (&json!(false), &json!(true)));
    assert_eq!(ranked["engines"]["lp"]["checked"], 1);
    assert_eq!(answer("verify", file, &[]).unwrap()["claims"]["inconsistent"], 1);
    let rows = ranked["conflict"].as_array().unwrap().iter().map(|row| row["erc"].as_str().unwrap());
    let rows = rows.map(|marks| cbl::erc::Erc::parse(marks).unwrap()).collect_vec();
    assert!(cbl::erc::Erc::fusion(&rows).is_false());
    assert!(rows.iter().combinations(rows.len() - 1).all(|fewer| cbl::ranking::is_consistent(75, fewer)));
    assert_eq!(answer("weigh", file, &[]).unwrap()["weights"].as_array().unwrap().len(), 75);
}
