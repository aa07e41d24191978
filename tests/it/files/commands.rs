//! The commands as scripts see them: exit codes and JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Scratch, assert_has};
use crate::common::{Ran, cbl};

/// Runs a command line in which `@` stands for the folder of fixtures, with any further arguments as they are.
fn run(line: &str, more: &[&str]) -> Ran {
    let line = line.replace('@', "fixtures/files/");
    cbl(&line.split(' ').chain(more.iter().copied()).collect_vec())
}

fn answer(line: &str, more: &[&str], code: i32) -> Value {
    let ran = run(&format!("{line} --format json"), more);
    assert_eq!(ran.code, code, "{line}: {}", ran.err);
    ran.json()
}

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().into()).collect()
}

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
    assert_has(&run("rank --bias bcd", &[&file]).out, "Taken as faithfulness: A, B, C.");
    let swapped = answer("rank --bias low-markedness --faithfulness M", &[&file], 0);
    assert_eq!(swapped["hierarchy"], json["hierarchy"]);
}

#[test]
fn lfcd_prefers_specific_then_autonomous_constraints() {
    let scratch = Scratch::new();
    let strata =
        |text: &str| answer("rank --bias lfcd", &[&scratch.file("t.csv", text)], 0)["hierarchy"].clone();
    let specific =
        "input,output,opt,*Voice,Id,Id-Onset\nba,ba,1,1,0,0\nba,pa,0,0,1,1\nab,ap,1,0,0,0\nab,ab,0,1,1,0\n";
    assert_eq!(strata(specific), json!([["Id-Onset"], ["*Voice"], ["Id"]]));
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
