//! Learning from users' own words.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{Ran, Scratch, cbl, fixture};

fn on(content: &str, args: &[&str]) -> Ran {
    cbl(&[args, &[Scratch::new("tsv", content).path()]].concat())
}

fn hypotheses(content: &str, args: &[&str]) -> Vec<Value> {
    let ran = on(content, &[&["verify", "--format", "json"], args].concat());
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.json()["datasets"][0]["hypotheses"].as_array().unwrap().clone()
}

fn complete(hypotheses: &[Value], key: &str) -> Vec<Value> {
    hypotheses
        .iter()
        .filter(|hypothesis| hypothesis["status"] == "complete")
        .map(|hypothesis| hypothesis[key].clone())
        .collect()
}

const DATASET15: &str = "word\tform\nr1-s1\tss-Y\nr1-s2\tss-Y\nr2-s1\tYs-s\nr2-s2\tss-Y\nr3-s1\tsY-s\nr3-s2\tss-Y\nr4-s1\tsY-s\nr4-s2\tss-Y\n";

#[test]
fn a_file_gives_what_the_built_in_data_set_does() {
    let built_in = cbl(&["learn", "dataset15", "--format", "json"]).json();
    assert_eq!(Value::from(hypotheses(DATASET15, &[])), built_in["datasets"][0]["hypotheses"]);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let clean = hypotheses(DATASET15, &[]);
    for saved in [
        DATASET15.replace('\t', ";").replace('\n', "\r\n"),
        format!(
            "\u{feff}My words\n\n{}",
            DATASET15.replace("word\tform", "Word\tFORM").replace("\nr3", "\n\t\nr3")
        ),
        DATASET15.replace('\n', "\tgloss\n").replace('-', " – "),
        DATASET15.replace('Y', "y").replace("\tss", "\ts.s"),
        DATASET15.replace("ss-Y", "ta.ka-pá").replace("Ys-s", "ˈta.ka-pa").replace("sY-s", "taˈka-pa"),
        DATASET15
            .replace("ss-Y", "ta.ka-pa\u{301}")
            .replace("Ys-s", "[tá.ka-pa]")
            .replace("sY-s", "ta.ká.-pa"),
    ] {
        assert_eq!(hypotheses(&saved, &[]), clean, "{saved}");
    }
}

#[test]
fn hebrew_has_an_accented_root_in_corn() {
    let learned = hypotheses(&fixture("learning/hebrew.tsv"), &[]);
    let lexica = complete(&learned, "lexicon");
    assert!(!lexica.is_empty());
    assert!(lexica.iter().all(|lexicon| lexicon["corn"] != lexicon["dwarf"]));
    assert!(lexica.iter().any(|lexicon| lexicon["corn"].as_str().unwrap().starts_with('Y')));
    assert!(complete(&learned, "commitments").contains(&json!({"Yss": "[(Ys)s]", "XsY": "[(X)(sY)]"})));
}

#[test]
fn words_may_have_prefixes_any_number_of_morphemes_and_gaps() {
    let words = "word\tform\nwheel\tt\nwheel-pl\td-t\nneg-wheel-pl\tt-d-t\nadvice\tt\nadvice-pl\tt-t\nneg-day\tt-dt\nday-pl\tdd-t\nwheel-wheel\td-t\n";
    for learner in ["cbl", "join"] {
        let learned =
            hypotheses(words, &["--system", "fixtures/learning/devoicing.toml", "--learner", learner]);
        assert_eq!(
            complete(&learned, "hierarchy"),
            [json!([["*FinalVoiced"], ["Ident(voice)"], ["*Voiced"]])]
        );
        let lexicon = &complete(&learned, "lexicon")[0];
        assert_eq!(
            ["wheel", "advice", "day", "neg"].map(|morpheme| lexicon[morpheme].as_str().unwrap()),
            ["d", "t", "dd", "t"]
        );
    }
}

#[test]
fn words_that_share_no_morpheme_are_still_learned() {
    use rand::{SeedableRng, seq::IndexedRandom};
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for count in [3, 6, 12, 24] {
        let mut syllable = || ["s.", "s:", "S.", "S:"].choose(&mut random).unwrap();
        let words: String =
            (0..count).map(|i| format!("r{i}-s{i}\t{}{}-{}\n", syllable(), syllable(), syllable())).collect();
        let ran = on(&format!("word\tform\n{words}"), &["learn", "--system", "multi-stress"]);
        assert_eq!(ran.code, 0, "a faithful grammar fits {words}{}", ran.err);
    }
}

#[test]
fn data_that_no_grammar_fits_names_the_clashing_words() {
    let words = "word\tform\na-x\tY-s\nb-x\ts-Y\nb-y\tY-s\na-y\ts-Y\nc-x\tY-s\n";
    let ran = on(words, &["learn"]);
    let said = ran.out.split_whitespace().join(" ");
    let named = said
        .split("No grammar fits the data. The words that clash: ")
        .nth(1)
        .unwrap_or_else(|| panic!("{said}"));
    assert!(
        ran.code == 1 && named.contains("a-x") && named.contains("b-x") && !named.contains("c-x"),
        "{said}"
    );
    assert_eq!(on(words, &["verify"]).code, 0, "the claim that nothing fits is confirmed");
}

#[test]
fn a_large_lexicon_that_needs_a_guess_per_root_has_the_languages_of_the_small_one() {
    let forms = &crate::common::tsv(&fixture("stress/stress-datasets.tsv"))[1][1..];
    let rows = (0..200)
        .cartesian_product(0..2)
        .map(|(root, suffix)| format!("r{root}-s{suffix}\t{}\n", forms[root % 4 * 2 + suffix]));
    let small = cbl(&["learn", "dataset2", "--format", "json"]).json();
    let languages = |hypotheses: &[Value]| {
        complete(hypotheses, "language").iter().map(Value::to_string).sorted().dedup().collect_vec()
    };
    let large = hypotheses(&format!("word\tform\n{}", rows.collect::<String>()), &[]);
    assert_eq!(languages(&large), languages(small["datasets"][0]["hypotheses"].as_array().unwrap()));
}

#[test]
fn a_batch_with_known_inputs_is_learned_language_by_language() {
    let batch = "Language,Input,Overt\ninitial,L L,L1 L\n,L L H,L1 L H\nfinal,L L,L L1\nfinal,L L H,L L H1\n";
    let report =
        on(batch, &["verify", "--system", "metrical", "--learner", "idl", "--format", "json"]).json();
    let datasets = report["datasets"].as_array().unwrap();
    assert_eq!(datasets.iter().map(|dataset| &dataset["name"]).collect_vec(), ["initial", "final"]);
    assert!(
        datasets
            .iter()
            .all(|dataset| !complete(dataset["hypotheses"].as_array().unwrap(), "label").is_empty())
    );
    assert_eq!(report["confirmed"], true);
}

#[test]
fn a_mistake_in_the_words_is_named_with_its_row() {
    for (row, args, message) in [
        ("r5-s1\tsss", &[][..], "row 10: `r5-s1` and `sss` are not cut into the same number"),
        ("r5-s1\tYz-s", &[], "row 10: `Yz` is not in the symbols of the system stress"),
        ("r5-s1\tYs-Y", &[], "exactly one main stress, and this has 2"),
        ("r1-s1\tsss-Y", &[], "row 10: `r1` has 3 syllables here and 2 at"),
        ("r5-s1\t", &[], "row 10, column B: the form is missing"),
        ("r5-s1\tssssssssssssssssssssssssssssss-Y", &[], "--max-candidates"),
        ("", &["--learner", "idl"], "needs each word's input"),
        ("", &["--learner", "join", "--as-published"], "a mode of the learner `cbl`"),
    ] {
        let ran = on(&format!("{DATASET15}{row}\n"), &[&["learn"], args].concat());
        assert!(ran.code == 2 && ran.err.contains(message), "{row}: {}", ran.err);
    }
    let undotted = on("word\tform\ncorn-pl\ttíras-im\n", &["learn"]);
    assert!(undotted.err.contains("row 2: `tíras` has more than one syllable"), "{}", undotted.err);
    assert!(on("word\tform\n", &["learn"]).err.contains("no words under the header"));
    assert!(on("name\tshape\nr1\tY\n", &["learn"]).err.contains("the columns `word` and `form`"));
}

#[test]
fn real_words_are_heard_as_their_author_meant() {
    let devoicing = ["--system", "fixtures/learning/devoicing.toml"];
    let words = "word\tform\nday\tt.ak\nday-pl\tt.ag-ik\nadvice\trat\nadvice-pl\trat-ik\n";
    for typed in [
        words.replace('g', "ɡ"),
        words.replace('-', "+"),
        words.replace("\n", "\t3\n").replacen('3', "frequency", 1),
    ] {
        assert_eq!(hypotheses(&typed, &devoicing), hypotheses(words, &devoicing), "{typed}");
    }
    let ran = on("word\tform\tpage\ndog-sg\tpá.ta-∅\t3\ndog-pl\tpá.ta-n̩\t4\n", &["learn"]);
    assert!(
        ran.err.contains("hears pá.ta-∅ as Ys, pá.ta-n̩ as Yss") && ran.err.contains("column C (`page`)"),
        "{}",
        ran.err
    );
    for (rows, args, cause) in [
        ("dog-pl\tpá.ta-s", &[][..], "`s` has no vowel"),
        ("dog\t'pa.ta", &[], "sounds like `'pa.ta`"),
        ("dog-pl\tpá-ta\nDog\tpá", &[], "`Dog` differs only in letter case from `dog`"),
        ("wheel-pl\tradik", &devoicing, "not cut into the same number"),
        ("day\ttag", &devoicing, "`tag` has `t` and `g`"),
        ("house\thaus", &devoicing, "`haus` has none of the `spellings`"),
    ] {
        let ran = on(&format!("word\tform\n{rows}\n"), &[&["learn"], args].concat());
        assert!(ran.code == 2 && ran.err.contains(cause), "{rows}: {}", ran.err);
    }
    assert!(on("word\tform\ndog\tYs\ndog\tsY\n", &["learn"]).out.contains("clash: dog. dog is heard"));
}
