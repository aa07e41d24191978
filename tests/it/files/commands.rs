//! The commands as scripts see them: exit codes and JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Scratch, assert_has};
use crate::common::{Ran, cbl};

/// Runs a command line in which `@` stands for the folder of fixtures, with any further arguments as they are.
pub fn run(line: &str, more: &[&str]) -> Ran {
    let line = line.replace('@', "fixtures/files/");
    cbl(&line.split(' ').chain(more.iter().copied()).collect_vec())
}

pub fn answer(line: &str, more: &[&str], code: i32) -> Value {
    let ran = run(&format!("{line} --format json"), more);
    assert_eq!(ran.code, code, "{line}: {}", ran.err);
    ran.json()
}

pub fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().into()).collect()
}

#[test]
fn a_file_is_verified_around_an_input_with_no_winner() {
    let scratch = Scratch::new();
    let file = scratch.file("t.csv", "input,output,opt,A,B\nx,a,,1,0\nx,b,,0,1\ny,a,1,0,1\ny,b,,1,0\n");
    assert_has(&run("verify", &[&file]).out, "Confirmed");
}

#[test]
fn the_limit_on_a_basis_goes_by_the_square_of_its_size() {
    let marks = |row| (0..9).map(|c| ["W", "L"].get(usize::wrapping_sub(c, row)).unwrap_or(&"")).join(",");
    let rows = (0..8).map(|row| format!("{row},{}\n", marks(row))).join("");
    let scratch = Scratch::new();
    let chain = scratch.file("chain.csv", format!("ERC,A,B,C,D,E,F,G,H,I\n{rows}"));
    assert_eq!(["8", "7"].map(|rows| run("basis --max-rows", &[rows, &chain]).code), [0, 2]);
}

#[test]
fn a_basis_is_supported_and_reads_back() {
    let skeletal = answer("basis @codas.txt", &[], 0);
    let rankings = ["NoCoda ≫ Max-IO", "Dep-IO ≫ Max-IO", "Max-IO ≫ Onset"];
    assert_eq!(each(&skeletal["ercs"], "ranking"), rankings);
    assert_eq!(each(&skeletal["ercs"][1]["support"], "loser"), ["lu.pi"]);
    assert_eq!(
        each(&answer("basis @codas.txt --most-informative", &[], 0)["ercs"], "erc"),
        ["LWLee", "LeLWe", "LeWee"]
    );
    let scratch = Scratch::new();
    run("basis @codas.txt -o", &[&scratch.path("basis.csv")]);
    assert_eq!(each(&answer("basis", &[&scratch.path("basis.csv")], 0)["ercs"], "ranking"), rankings);
}

#[test]
fn entails_takes_every_form_of_claim() {
    for (claim, code) in [
        ("NoCoda >> Onset", 0),
        ("nocoda ≫ Ons", 0),
        ("Dep > Max > Onset", 0),
        ("Id or Dep-IO >> Max-IO and Onset", 0),
        ("NoCoda and Dep >> {Max, Onset}", 0),
        ("LWeee", 0),
        ("NoCoda and Id >> Max", 1),
        ("NoCoda >> Dep", 1),
        ("l e e e w", 1),
        ("fixtures/files/blocks.csv", 0),
    ] {
        assert_eq!(answer("entails @codas.txt --verify", &[claim], code)["entailed"], code == 0, "{claim}");
    }
    for (claim, cause) in [
        ("NoCoda >> Onsett", "did you mean `Onset`?"),
        ("NoCoda, Dep >> Max", "write `or` or `and`"),
        ("NoCoda >> Max or Dep", "no ERC says that"),
        ("NoCoda >>", "a constraint on each side"),
        ("WL", "2 marks, for 5 constraints"),
        ("missing.csv", "is no file"),
        ("fixtures/files/chain.csv", "called `A`"),
    ] {
        let ran = run("entails @codas.txt", &[claim]);
        assert_eq!(ran.code, 2, "{claim}");
        assert_has(&ran.err, cause);
    }
    assert_eq!(
        each(&answer("entails @chain.csv @skip.csv", &[], 0)["ercs"][0]["proof"], "label"),
        ["first", "second"]
    );
    assert_eq!(
        answer("entails @skip.csv", &["A >> B"], 1)["ercs"][0]["counterexample"],
        json!(["B", "A", "C"])
    );
    assert_has(&run("entails @ganging.csv WLe", &[]).out, "only because no ranking fits");
}

#[test]
fn join_matches_constraints_by_name() {
    let json = answer("join @chain.csv @skip.csv --verify", &[], 0);
    assert_eq!(
        (&json["constraints"], each(&json["ercs"], "erc")),
        (&json!(["A", "B", "C"]), vec!["WeL".into()])
    );
    let scratch = Scratch::new();
    let (other, broken) = (scratch.file("o.csv", "ERC,c,D\n1,L,W\n"), scratch.file("b.csv", "ERC,A\n1,L\n"));
    let wider = answer("join @skip.csv --verify", &[&other, &broken], 0);
    assert_eq!(
        (each(&wider["ercs"], "ranking"), &wider["inconsistent_files"]),
        (vec!["A or D ≫ C".into()], &json!([broken]))
    );
    assert_has(&run("join @skip.csv", &[&other]).err, "is taken to be `C`");
    assert_eq!(answer("join --verify", &[&broken, &broken], 1)["consistent"], false);
}

#[test]
fn a_basis_that_would_blow_up_stops() {
    // Any seven of fourteen constraints must have one above Z, and no such row follows from the others.
    let row =
        |chosen: Vec<usize>| (0..14).map(|c| if chosen.contains(&c) { "W" } else { "e" }).join(",") + ",L";
    let text = format!(
        "{},Z\n{}",
        (0..14).map(|c| format!("C{c}")).join(","),
        (0..14).combinations(7).map(row).join("\n")
    );
    let scratch = Scratch::new();
    let file = scratch.file("wide.csv", text);
    for command in ["basis", "join", "verify"] {
        let ran = run(command, &[&file, "--max-rows", "10000"]);
        assert_eq!((ran.code, &*ran.out), (2, ""));
        assert_has(&ran.err, "--max-rows");
    }
    assert_eq!(run("rank", &[&file]).code, 0);
}

#[test]
fn a_join_that_would_blow_up_stops() {
    // File i says that one of two constraints is above Z, so the join has a row for each way to pick one per file.
    let scratch = Scratch::new();
    let file = |i| scratch.file(&format!("{i}.csv"), format!("ERC,Z,A{i},B{i}\n1,L,W,\n2,L,,W\n"));
    let files = (0..24).map(file).collect_vec();
    let ran = run("join --max-rows 20000", &files.iter().map(String::as_str).collect_vec());
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert_has(&ran.err, "--max-rows");
}

#[test]
fn a_saved_answer_is_tied_to_the_violations() {
    let scratch = Scratch::new();
    let path = scratch.path("run.json");
    for (line, code) in [
        ("rank @codas.txt --bias lfcd", 0),
        ("basis @codas.txt --a-priori @a-priori.txt", 0),
        ("rank @ganging.csv", 1),
    ] {
        let json = answer(line, &["--certificate", &path], code);
        assert_eq!((&json["confirmed"], &json["engines"]["lp"]["undecided"]), (&json!(true), &json!(0)));
        assert_eq!(cbl(&["check", &path]).code, 0);
        let mut saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        saved["tableaux"][0]["violations"][0][1] = 7.into();
        saved["tableaux"][0]["violations"][0][0] = 7.into();
        assert_eq!(cbl(&["check", &scratch.file("altered.json", saved.to_string())]).code, 1, "{line}");
    }
}

#[test]
fn weigh_refuses_ercs_and_honours_a_priori_rankings() {
    assert_has(&run("weigh @chain.csv", &[]).err, "weights need tableaux");
    assert_eq!(answer("weigh @codas.txt", &[], 0)["weights"], json!([1, 3, 2, 3, 1]));
    assert_eq!(
        answer("weigh @codas.txt --a-priori @a-priori.txt", &[], 0)["weights"],
        json!([1, 3, 2, 4, 1])
    );
}

#[test]
fn verify_confirms_either_verdict() {
    let yes = answer("verify @codas.txt", &[], 0);
    assert_eq!(yes["claims"], json!({"consistent": 1, "inconsistent": 0, "entailment": 2, "join": 0}));
    assert_eq!(
        (&yes["engines"]["checker"]["checked"], &yes["engines"]["lp"]["checked"]),
        (&json!(3), &json!(3))
    );
    for file in ["ganging.csv", "variation.csv"] {
        let no = answer(&format!("verify @{file}"), &[], 0);
        assert_eq!((&no["consistent"], &no["claims"]["inconsistent"]), (&json!(false), &json!(1)));
    }
}

#[test]
fn a_language_stands_for_its_grammar() {
    let scratch = Scratch::new();
    let shared = scratch.path("shared.csv");
    assert_eq!(run("join L75 L76 --verify -o", &[&shared]).code, 0);
    answer("entails L75", &[&shared], 0);
    answer("entails L76", &[&shared], 0);
    answer("entails L75 L76", &[], 1);
    assert_eq!(answer("rank L75", &[], 0)["constraints"].as_array().unwrap().len(), 9);
}

#[test]
fn no_command_writes_over_a_file_that_it_uses() {
    let (scratch, text) = (Scratch::new(), super::fixture("codas.csv"));
    let (file, same, new) = (scratch.file("a.csv", &text), scratch.path("./a.csv"), scratch.path("new.json"));
    for line in [
        "rank FILE -o SAME",
        "verify FILE --certificate SAME",
        "check FILE --format json -o SAME",
        "join @codas.txt FILE -o SAME",
        "entails @codas.txt FILE -o SAME",
        "rank @codas.txt --winners FILE -o SAME",
        "rank @codas.txt --a-priori FILE -o SAME",
        "-o SAME --system FILE learn dataset1",
        "verify dataset15 --certificate NEW -o NEW",
    ] {
        let ran = run(&line.replace("FILE", &file).replace("SAME", &same).replace("NEW", &new), &[]);
        assert!(ran.code == 2 && ran.err.contains("which this command also uses"), "{line}: {}", ran.err);
    }
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_full_report_keeps_to_the_limit_on_a_basis() {
    assert_eq!(run("rank @codas.txt --max-rows 0", &[]).code, 0);
    assert_has(&run("rank @codas.txt --max-rows 0 --format html", &[]).err, "--max-rows raises it");
}

#[test]
fn a_grammar_as_it_is_printed_is_a_claim() {
    assert_eq!(
        answer("entails @codas.txt", &["NoCoda ≫ Max; Max ≫ Onset"], 0)["ercs"].as_array().unwrap().len(),
        2
    );
    assert_eq!(answer("entails @codas.txt", &["NoCoda ≫ Max; Onset ≫ Max"], 1)["entailed"], false);
}

#[test]
fn a_newcomers_mistake_is_named() {
    for (line, cause) in [
        ("rank dataset15", "`dataset15` is a data set"),
        ("typology fixtures/learning/devoicing.toml", "give it with --system"),
        ("typology --system mine.toml", "mine.toml: No such file"),
        ("entails @ganging.csv Ident>>OCP", "did you mean `Ident(voice)`?"),
        ("learn dataset3 --a-priori @a-priori.txt", "--a-priori goes with a file of tableaux"),
        ("verify fixtures/learning/hebrew.tsv --winners @codas.csv", "and this is a list of words"),
        ("verify fixtures/certificates/version-1.json --most-frequent", "and this is a certificate"),
        ("learn --all --format svg", "the tree of one data set"),
    ] {
        let ran = run(line, &[]);
        assert!(ran.code == 2 && ran.err.contains(cause), "{line}: {}", ran.err);
    }
}
