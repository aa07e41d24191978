//! `cbl rank`: its biases, its winners, and what it says when they clash.

use itertools::Itertools;
use serde_json::json;

use super::commands::{answer, each, run};
use super::{Scratch, assert_has};

#[test]
fn rank_gives_the_strata_and_the_idle_constraints() {
    let json = answer("rank @codas.txt", &[], 0);
    assert_eq!(json["hierarchy"], json!([["NoCoda", "Dep-IO", "Ident(voice)"], ["Max-IO"], ["Onset"]]));
    assert_eq!(json["unneeded"], json!(["Onset", "Ident(voice)"]));
    assert_eq!((&json["ties"], &json["variation"]), (&json!([]), &json!([])));
    assert_eq!(
        run("rank @codas.txt", &[]).err,
        "read fixtures/files/codas.txt: 3 inputs, 10 candidates, 5 constraints\n"
    );
    let given = answer("rank @codas.txt --a-priori @a-priori.txt", &[], 0);
    assert_eq!(given["hierarchy"], json!([["Dep-IO", "Ident(voice)"], ["NoCoda"], ["Max-IO"], ["Onset"]]));
}

#[test]
fn bcd_places_a_gang_and_lists_the_classes() {
    let scratch = Scratch::new();
    let file = scratch.file("gang.csv", "ERC,F:A,F:B,F:C,M\n1,W,,W,L\n2,,W,,L\n");
    let json = answer("rank --bias bcd", &[&file], 0);
    assert_eq!(
        (&json["hierarchy"], &json["faithfulness"]),
        (&json!([["A", "B"], ["M"], ["C"]]), &json!(["A", "B", "C"]))
    );
    let text = run("rank --bias bcd", &[&file]).out;
    assert_has(&text, "By Biased Constraint Demotion:");
    assert_has(&text, "Taken as faithfulness: A, B, C.");
    let swapped = answer("rank --bias low-markedness --faithfulness M", &[&file], 0);
    assert_eq!(swapped["hierarchy"], json["hierarchy"]);
}

#[test]
fn where_no_gang_frees_markedness_bcd_places_what_is_active() {
    let scratch = Scratch::new();
    let file = scratch.file("t.csv", "ERC,F:A,F:B,F:C\n1,W,L,\n");
    assert_eq!(answer("rank --bias bcd", &[&file], 0)["hierarchy"], json!([["A"], ["B", "C"]]));
}

#[test]
fn a_constraint_is_needed_if_an_a_priori_ranking_holds_its_stand_in_down() {
    let scratch = Scratch::new();
    let file = scratch.file("t.csv", "ERC,A,B,C\n1,W,L,W\n");
    assert_eq!(answer("rank", &[&file], 0)["unneeded"], json!(["A", "B", "C"]));
    let given = answer("rank", &[&file, "--a-priori", &scratch.file("given.csv", ",A,B\nB,1,\n")], 0);
    assert_eq!(given["unneeded"], json!(["A", "B"]));
}

#[test]
fn lfcd_prefers_specific_then_autonomous_constraints() {
    let scratch = Scratch::new();
    let strata =
        |text: &str| answer("rank --bias lfcd", &[&scratch.file("t.csv", text)], 0)["hierarchy"].clone();
    let specific =
        "input,output,opt,*Voice,Id,Id-Onset\nba,ba,1,1,0,0\nba,pa,0,0,1,1\nab,ap,1,0,0,0\nab,ab,0,1,1,0\n";
    assert_eq!(strata(specific), json!([["Id-Onset"], ["*Voice"], ["Id"]]));
    let fractional = specific.replace("ba,pa,0,0,1,1", "ba,pa,0,0,1,0.5");
    assert_eq!(strata(&fractional), strata(specific));
    let autonomous = "ERC,M,N,F:A,F:B\n1,L,L,W,\n2,L,W,,W\n";
    assert_eq!(strata(autonomous), json!([["A"], ["N"], ["M"], ["B"]]));
}

#[test]
fn a_search_for_gangs_that_would_blow_up_stops() {
    let marks = |row| (0..80).map(|c| if c / 2 == row { "W" } else { "" }).join(",");
    let rows = (0..40).map(|row| format!("{row},L,{}\n", marks(row))).join("");
    let scratch = Scratch::new();
    let file =
        scratch.file("wide.csv", format!("ERC,M,{}\n{rows}", (0..80).map(|c| format!("F:{c}x")).join(",")));
    let ran = run("rank --bias bcd --max-rows 10000", &[&file]);
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert_has(&ran.err, "--max-rows");
}

#[test]
fn a_clash_names_its_pairs_and_weights_resolve_it() {
    let json = answer("rank @ganging.csv", &[], 1);
    assert_eq!((&json["consistent"], &json["bounded"]), (&json!(false), &json!([])));
    assert_eq!(each(&json["conflict"], "erc"), ["WLe", "WeL", "LWW"]);
    assert_eq!(each(&json["conflict"], "loser"), ["gapi", "sutta", "budda"]);
    assert_eq!(answer("basis @ganging.csv", &[], 1)["conflict"], json["conflict"]);
    assert_eq!(answer("weigh @ganging.csv", &[], 0)["weights"], json!([3, 2, 2]));
}

#[test]
fn a_bounded_winner_is_named_with_what_bounds_it() {
    let scratch = Scratch::new();
    let file =
        scratch.file("t.csv", "input,output,opt,A,B\nx,w,1,1,1\nx,p,,0,2\nx,q,,2,0\ny,v,1,1,1\ny,r,,1,0\n");
    let bounded = &answer("rank", &[&file], 1)["bounded"];
    assert_eq!((&bounded[0]["by"], &bounded[1]["by"]), (&json!(["p", "q"]), &json!(["r"])));
    assert_has(&run("rank", &[&file]).out, "w is bounded by p and q together");
    let halfway = scratch.file("h.csv", "input,output,opt,A,B\nx,w,1,1,1\nx,p,,0,3\nx,q,,2,-1\n");
    let proof = &answer("weigh", &[&halfway], 1)["conflict"];
    assert_eq!((&proof[0]["difference"], &proof[1]["difference"]), (&json!([-1, 2]), &json!([1, -2])));
}

#[test]
fn ties_variation_and_missing_winners_are_told_apart() {
    let scratch = Scratch::new();
    let file =
        |rows: &str| scratch.file("t.csv", format!("input,output,opt,A,B\nx,w,1,0,1\nx,l,,1,0\n{rows}"));
    for command in ["rank", "basis", "weigh"] {
        let tied = answer(command, &[&file("x,t,,0,1\n")], 1);
        assert_eq!((&tied["consistent"], each(&tied["ties"], "loser")), (&json!(true), vec!["t".into()]));
        assert_eq!(answer(command, &[&file("x,t,1,0,1\n")], 0)["ties"], json!([]));
        assert_eq!(
            each(&answer(command, &["fixtures/files/variation.csv"], 1)["variation"], "input"),
            ["mist"]
        );
        assert_has(&run(command, &["fixtures/files/variation.csv"]).out, "shows variation");
        answer(command, &["fixtures/files/variation.csv", "--most-frequent"], 0);
        assert_has(&run(command, &[&file("y,p,,1,0\n")]).err, "left out for having no winner: 1 input: y");
        let none = run(command, &[&scratch.file("none.csv", "input,output,A\nx,y,1\n")]);
        assert!(none.code == 2 && none.err.contains("cbl typology"), "{}", none.err);
    }
}

#[test]
fn a_draw_for_the_most_frequent_is_noted() {
    let scratch = Scratch::new();
    let file =
        scratch.file("t.csv", "input,output,frequency,A,B\nx,a,5,0,1\nx,b,5,1,0\ny,a,5,0,1\ny,b,4,1,0\n");
    let noted = run("rank --most-frequent", &[&file]).err;
    assert!(noted.ends_with("equally frequent candidates for 1 input: x\n"), "{noted}");
}

#[test]
fn winners_come_from_a_distribution() {
    let hidden = run("rank @feet.OTGrammar --winners @feet.PairDistribution", &[]);
    assert!(hidden.code == 2 && hidden.err.contains("has 2 parses"), "{}", hidden.err);
    let scratch = Scratch::new();
    let with = |pairs: &str| run("rank @feet.OTGrammar --winners", &[&scratch.file("pairs", pairs)]);
    assert_has(&with("input,output\n|ta ta ta|,/(ta tá) ta/\n").out, "a priori");
    assert_has(
        &with("\"ooTextFile\"\nPairDistribution\n1 pairs\n\"x\"\t\"[tá ta ta]\"\t1\t1,3\t|ta ta ta|").out,
        "A ranking exists",
    );
    assert_has(
        &with("input,output\n|ta ta ta|,[tá tá tá]\n").err,
        "no candidate of `|ta ta ta|` called `[tá tá tá]`",
    );
    assert_has(&with("input,output\n|ta ta|,[tá ta]\n").err, "no input `|ta ta|`");
}
