//! The options, formats and refusals of `cbl typology`.

use std::process::Command;

use serde_json::json;

use super::{list, rows, typology};
use crate::common::{cbl, run};

const CODAS: &str = "fixtures/typology/codas.csv";

/// Runs a job on a file with some text in it.
fn with_file<T>(text: &str, job: impl FnOnce(&str) -> T) -> T {
    let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::fs::write(&file, text).unwrap();
    job(file.path().to_str().unwrap())
}

#[test]
fn a_file_has_its_languages_and_the_one_that_its_winners_fit() {
    let found = typology(&[CODAS, "--bounded"]);
    assert_eq!(rows(&found), [["pad", "bad"], ["pat", "pat"], ["pa", "ba"], ["pa", "pa"]]);
    assert_eq!(found["attested"], json!(["L2"]));
    assert_eq!(found["bounded"], json!([{"input": "bad", "candidate": "bat", "by": ["bad", "pat"]}]));
}

#[test]
fn a_priori_rankings_remove_languages_and_rule_candidates_out() {
    let square =
        "\tNoCoda\t*Voice\tMax\tIdent\nNoCoda\t\t\t\t\n*Voice\t\t\t\t1\nMax\t\t\t\t\nIdent\t\t\t\t\n";
    let found =
        with_file(square, |file| typology(&[CODAS, "--a-priori", file, "--verify", "--hg", "--shares"]));
    assert_eq!(rows(&found), [["pat", "pat"], ["pa", "pa"]]);
    assert_eq!(list(&found["ruled_out"]).len(), 3);
    let rankings = list(&found["languages"]).iter().map(|language| language["rankings"].as_u64().unwrap());
    assert_eq!(rankings.sum::<u64>(), 12);
}

#[test]
fn a_left_out_constraint_may_have_a_comma_and_leaves_co_optima() {
    let text = "input\toutput\tAlign(Wd,L)\tA\tB\tC\nx\tp\t1\t0\t1\t0\n\tq\t0\t1\t1\t0\n\tr\t2\t2\t0\t1\n";
    let found = with_file(text, |file| typology(&[file, "--without", "Align(Wd,L), a"]));
    assert_eq!(found["constraints"], json!(["B", "C"]));
    assert_eq!(rows(&found), [["p~q"], ["r"]]);
}

#[test]
fn csv_is_one_table_of_whatever_was_asked_for() {
    let csv = |args: &[&str]| cbl(&[&["typology", CODAS, "--format", "csv"], args].concat()).out;
    assert!(csv(&[]).starts_with("language,pad,bad\nL1,pad,bad\n"));
    assert!(csv(&["--t-order"]).starts_with("if input,has output,then input,has output\npad,pad,bad,bad\n"));
    let wide = csv(&["--hg", "--grammars"]);
    assert!(wide.starts_with("language,in OT,pad,bad,grammar,NoCoda,*Voice,Max,Ident\n"), "{wide}");
    assert!(wide.lines().all(|line| line.split(',').count() == 9), "{wide}");
}

#[test]
fn the_picture_is_the_t_order() {
    let dot = cbl(&["typology", CODAS, "--t-order", "--format", "dot"]).out;
    assert_eq!(dot.matches(" -> ").count(), 2, "{dot}");
    assert_eq!(cbl(&["typology", CODAS, "--format", "dot"]).out, dot);
    let one = crate::common::Scratch::new("csv", "input,output,A,B\nin,x,1,0\nin,y,0,1\n");
    assert!(cbl(&["typology", one.path(), "--format", "svg"]).err.contains("this one has no implications"));
}

#[test]
fn a_screen_that_shows_part_of_a_table_says_so() {
    let part = cbl(&["typology", "--roots", "6"]).out;
    assert!(part.contains("These are 20 of") && !part.contains("L21 "), "{part}");
    let whole = cbl(&["typology", "--roots", "6", "--all"]).out;
    assert!(!whole.contains("These are") && whole.contains("L312 "));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let refused = |args: &[&str], cause: &str| {
        let ran = cbl(&[&["typology"], args].concat());
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{args:?}: {}", ran.err);
    };
    refused(&[CODAS, "--without", "NoCode"], "did you mean `NoCoda`");
    refused(&[CODAS, "--without", "NoCoda,*Voice", "--without", "Max,Ident"], "leaves no constraint");
    refused(&[CODAS, "--max-languages", "3"], "--max-languages");
    refused(&[CODAS, "--t-order", "--max-rows", "2"], "--max-rows");
    refused(&["--a-priori", CODAS], "<FILE>");
    with_file("A,B\nW,L\n", |file| refused(&[file], "needs tableaux"));
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let with = |threads: &str| {
        let args = ["typology", "--hg", "--t-order", "--bounded", "--shares", "--verify", "--format", "json"];
        run(Command::new(env!("CARGO_BIN_EXE_cbl")).args(args).env("RAYON_NUM_THREADS", threads)).out
    };
    let alone = with("1");
    assert!(alone.contains("\"weights\"") && alone == with("5"));
}
