//! `cbl audit`: the relations, the comparison of two languages, and checks that can fail.

use itertools::Itertools;
use serde_json::Value;

use crate::common::{cbl, fixture, tsv};

const RELATIONS: [&str; 3] = ["paradigmatic_equals", "paradigmatic_subsets", "surface_ambiguous"];

fn audit(args: &[&str]) -> Value {
    let ran = cbl(&[&["audit", "--format", "json"], args].concat());
    assert_eq!(ran.code, 0, "{}{}", ran.out, ran.err);
    ran.json()
}

fn list<'a>(report: &'a Value, key: &str) -> &'a [Value] {
    report[key].as_array().unwrap()
}

#[test]
fn the_relations_of_stress_are_the_expected_ones() {
    let report = audit(&[]);
    let name = |pair: &Value, key| pair[key].as_str().unwrap().to_owned();
    let rows = RELATIONS.iter().flat_map(|&key| {
        list(&report, key).iter().map(move |pair| vec![key.into(), name(pair, "first"), name(pair, "second")])
    });
    assert_eq!(
        rows.sorted().collect_vec(),
        tsv(&fixture("stress/stress-relations.tsv")).into_iter().sorted().collect_vec()
    );
    let of_l39 =
        list(&report, "paradigmatic_subsets").iter().filter(|pair| pair["first"] == "L39").collect_vec();
    let mut kept =
        of_l39.iter().filter(|pair| pair["keeps_underlying_forms"] == true).map(|pair| name(pair, "second"));
    assert_eq!((of_l39.len(), kept.join(" ").as_str()), (9, "L37 L38 L40 L41 L42"));
    assert!(list(&report, "languages").iter().all(|language| language["output_driven"] == true));
    let chain = list(&report["languages"][0], "chain");
    let nests = |(a, b): (&Value, &Value)| {
        list(&report, "paradigmatic_subsets").iter().any(|pair| pair["first"] == *a && pair["second"] == *b)
    };
    assert!(chain.len() >= 3 && chain.iter().tuple_windows().all(nests));
    if cfg!(feature = "smt") {
        assert_eq!(
            report["checks"]["mappings"].as_u64().unwrap() + report["checks"]["ruled_out"].as_u64().unwrap(),
            2 * 97 * 96
        );
    }
}

#[test]
fn other_morpheme_lengths_give_the_expected_counts() {
    for (args, expected) in
        [(&["--roots", "3"][..], [172, 34, 847]), (&["--roots", "1", "--suffixes", "2"], [97, 5, 323])]
    {
        let report = audit(args);
        assert_eq!(["languages", RELATIONS[0], RELATIONS[1]].map(|key| list(&report, key).len()), expected);
    }
    assert_eq!(audit(&["--roots", "1,2", "--suffixes", "0,1"])["checks"]["confirmed"], true);
}

#[test]
fn two_equals_are_shown_with_their_mapping_and_their_conflict() {
    let report = audit(&["L75", "L76"]);
    assert_eq!(RELATIONS.map(|key| list(&report, key).len()), [1, 0, 0]);
    assert!(list(&report, "embeddings").iter().all(|embedding| embedding["mapping"].is_object()));
    let languages = tsv(&fixture("stress/stress-languages.tsv"));
    let differing = languages[74][3..].iter().zip(&languages[75][3..]).filter(|(a, b)| a != b).count();
    assert_eq!(list(&report, "differences").len(), differing);
    let conflict = list(&report, "conflict")
        .iter()
        .map(|row| cbl::erc::Erc::parse(row["erc"].as_str().unwrap()).unwrap())
        .collect_vec();
    assert!(cbl::erc::Erc::fusion(&conflict).is_false());
}

#[test]
fn an_unrelated_pair_is_shown_why() {
    let report = audit(&["L1", "L9"]);
    assert_eq!(report["embeddings"][0]["obstacle"], serde_json::json!(["/ss-s/ → [s(sY)]"]));
    // L10 and L4 have the same three outputs, in different patterns.
    let report = audit(&["L10", "L4"]);
    assert_eq!(RELATIONS.map(|key| list(&report, key).len()), [0, 0, 0]);
    assert!(list(&report["embeddings"][0], "obstacle").len() > 1);
}

#[test]
fn the_papers_figures_are_recomputed() {
    let report = audit(&["--claims"]);
    let differing = list(&report, "figures").iter().filter(|figure| figure["agrees"] == false);
    let differing = differing.map(|figure| {
        format!("{} → {}", figure["published"].as_str().unwrap(), figure["computed"].as_str().unwrap())
    });
    assert_eq!(
        differing.collect_vec(),
        [
            "21 → 22",
            "44 → 46",
            "26 → 23",
            "5 → 9",
            "14 → 11",
            "97 → 95",
            "371589102 → 371589120",
            "62 → 50",
            "F(A) ≫ ML ≫ MR → F(A) ≫ MR ≫ ML",
            "WLW → WWL",
            "0 → 1"
        ]
    );
}
