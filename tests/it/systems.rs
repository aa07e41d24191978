//! System files, the built-in systems, and the learners on them.

use std::collections::BTreeMap;

use cbl::Limits;
use cbl::erc::{Erc, names};
use cbl::ranking::is_consistent;
use cbl::system::{DefinedSystem, RichBase, SYSTEMS, System};
use itertools::Itertools;
use serde_json::Value;

use crate::common::{Scratch, cbl, fixture, sample};

fn built_in(name: &str) -> DefinedSystem {
    DefinedSystem::built_in(name, &Limits::default()).unwrap()
}

fn json(args: &[&str]) -> Value {
    let ran = cbl(&[args, &["--format", "json"]].concat());
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.json()
}

#[test]
fn footed_gen_has_the_known_number_of_outputs() {
    let stress = built_in("stress");
    let outputs =
        (1..=7).map(|syllables| stress.competition(&vec![0; syllables]).unwrap().violations.candidates());
    assert_eq!(outputs.collect_vec(), [1, 6, 24, 88, 300, 984, 3136]);
    let with_limit = |candidates| {
        let mut limits = Limits::default();
        limits.candidates.max = candidates;
        RichBase::new(&DefinedSystem::built_in("stress", &limits).unwrap(), Some(&[4]), None).is_ok()
    };
    assert!(with_limit(32 * 300) && !with_limit(32 * 300 - 1));
}

#[test]
fn violations_equal_those_of_the_original_programs() {
    let bare = |label: &str| label.trim_matches(['[', ']', '|', '/']).replace('-', "");
    for (name, file) in [
        ("sl", "tesar/sl.tsv"),
        ("pas", "tesar/pas.tsv"),
        ("multi-stress", "tesar/multi_stress.tsv"),
        ("metrical", "praat/metrics.OTGrammar"),
    ] {
        let Some(path) = sample(file) else { return };
        let (system, theirs) =
            (built_in(name), cbl::formats::read(&path, &Default::default()).unwrap().table);
        let base = RichBase::new(&system, None, None).unwrap();
        let mut ours = BTreeMap::new();
        for (i, word) in base.words.iter().enumerate() {
            ours.extend(
                word.violations
                    .rows()
                    .enumerate()
                    .map(|(c, row)| ((bare(&base.input(i)), bare(&word.labels.output(c))), row)),
            );
        }
        let rows = theirs.tableaux.iter().flat_map(|tableau| {
            tableau
                .outputs
                .iter()
                .zip(tableau.violations.rows())
                .map(|(output, row)| ((bare(&tableau.input), bare(output)), row))
        });
        assert!(ours == rows.collect(), "{name}");
        assert_eq!(names(system.constraints()), names(&theirs.constraints));
    }
}

#[test]
fn the_default_learner_completes_every_language_of_each_system() {
    for (args, languages, exact) in [
        (["--system", "sl"], 24, 24),
        (["--system", "pas"], 62, 58),
        (["--system", "multi-stress"], 91, 86),
        (["--roots", "3"], 172, 171),
    ] {
        let summary = &json(&[&["learn", "--all"], &args[..]].concat())["summary"];
        assert_eq!(
            (&summary["targets"], &summary["outputs_missed"]),
            (&languages.into(), &serde_json::json!([]))
        );
        assert_eq!(languages - summary["maps_missed"].as_array().unwrap().len(), exact);
    }
}

#[test]
fn every_learner_is_verified_on_systems_of_every_kind() {
    let three_heights = Scratch::new(
        "toml",
        fixture("learning/devoicing.toml")
            .replace(r#""voiced"]"#, r#""voiced", "nasal"]"#)
            .replace(r#""d"]"#, r#""d", "n"]"#)
            .replace("]]\n\n[[c", "], []]\n\n[[c"),
    );
    for system in ["sl", "accent", "fixtures/learning/opaque.toml", three_heights.path()] {
        for learner in ["cbl", "idl", "join", "no-join"] {
            assert_eq!(
                json(&["verify", "--all", "--system", system, "--learner", learner])["confirmed"],
                true,
                "{system} {learner}"
            );
        }
    }
    assert_eq!(json(&["verify", "dataset15", "--learner", "join"])["confirmed"], true);
    assert_eq!(json(&["verify", "dataset40", "--roots", "4"])["confirmed"], true);
}

#[test]
fn the_idl_learns_tesar_and_smolenskys_languages_from_a_system_or_a_file() {
    let Some(batch) = sample("hgr/tesar_smolensky_124_languages.tsv") else { return };
    let files =
        ["praat/metrics.OTGrammar", "jarosz/TS2000Grammar_secondary.txt"].map(|file| sample(file).unwrap());
    for system in ["metrical", files[0].to_str().unwrap(), files[1].to_str().unwrap()] {
        let ran = cbl(&["learn", batch.to_str().unwrap(), "--system", system, "--learner", "idl"]);
        assert!(
            ran.code == 0 && ran.out.contains("Each of 124 data sets has a complete hypothesis"),
            "{system}: {}",
            ran.err
        );
    }
    let (hgr, distribution) =
        (sample("hgr/staubs_manual-hidden.txt").unwrap(), sample("jarosz/TS1_Dist.txt").unwrap());
    assert_eq!(json(&["verify", hgr.to_str().unwrap(), "--learner", "idl"])["confirmed"], true);
    let learned = json(&[
        "learn",
        files[1].to_str().unwrap(),
        "--winners",
        distribution.to_str().unwrap(),
        "--learner",
        "idl",
    ]);
    assert!(
        learned["datasets"][0]["hypotheses"]
            .as_array()
            .unwrap()
            .iter()
            .any(|hypothesis| hypothesis["status"] == "complete")
    );
}

#[test]
fn the_idl_finds_the_parse_that_a_second_word_demands() {
    let file = Scratch::new(
        "tsv",
        "input\toutput\thidden\tprobability\tIamb\tTrochee\nσσσ\tσσ́σ\t(σσ́)σ\t1\t0\t1\nσσσ\tσσ́σ\tσ(σ́σ)\t1\t1\t0\nσσ\tσ́σ\t(σ́σ)\t1\t1\t0\nσσ\tσσ́\t(σσ́)\t0\t0\t1\n",
    );
    let report = json(&["verify", file.path(), "--learner", "idl"]);
    let hypotheses = report["datasets"][0]["hypotheses"].as_array().unwrap();
    assert_eq!(
        hypotheses.iter().map(|hypothesis| &hypothesis["status"]).collect_vec(),
        ["rejected", "complete"]
    );
    assert_eq!(hypotheses[1]["hierarchy"], serde_json::json!([["Trochee"], ["Iamb"]]));
}

#[test]
fn merchants_worked_example() {
    // Table 7: the rows of ra1-sa1 and ra1-sa2 under each lexicon, in his column order F(A), ML, MR.
    let accent = built_in("accent");
    let rows = |lexicon: &[u8]| {
        let erc = |suffix: u8, winner, loser| {
            accent.competition(&[lexicon[0], suffix]).unwrap().violations.erc(winner, loser)
        };
        vec![erc(lexicon[1], 1, 0), erc(lexicon[2], 0, 1)]
    };
    let lexica = (0..3)
        .map(|_| 0..2)
        .multi_cartesian_product()
        .filter(|lexicon| is_consistent(3, &rows(lexicon)))
        .collect_vec();
    assert_eq!(lexica, [[0, 0, 1], [1, 0, 1]]);
    // Tables 8, 9, 15 and 19.
    let (a, b) = (rows(&lexica[0]), rows(&lexica[1]));
    assert_eq!([&a[0], &a[1], &b[0], &b[1]].map(|row| row.marks(3)), ["eWL", "WLW", "WWL", "eLW"]);
    assert_eq!(a[0].join(&a[1]).join(&b[0]).join(&b[1]).marks(3), "WWW");
    let joins = [a[1].join(&b[1]), a[0].join(&b[0])];
    assert_eq!([&joins[0], &joins[1], &Erc::fusion(&joins)].map(|row| row.marks(3)), ["WLW", "WWL", "WLL"]);
    // Tables 11 and 12.
    let joined = |x, y| Erc::parse(x).unwrap().join(&Erc::parse(y).unwrap()).marks(3);
    assert_eq!([joined("WLe", "LLW"), joined("WLL", "LWL")], ["WLW", "WWL"]);

    let report =
        json(&["verify", "fixtures/learning/merchant.tsv", "--system", "accent", "--learner", "join"]);
    let hypothesis = &report["datasets"][0]["hypotheses"][0];
    assert_eq!(hypothesis["support"][1], serde_json::json!({"join": "ra1-sa2", "erc": "WLL"}));
    assert_eq!((&hypothesis["lexicon"]["sa1"], &hypothesis["lexicon"]["sa2"]), (&"a".into(), &"A".into()));
}

#[test]
fn merchants_learner_gets_all_of_sl_and_needs_the_join_for_pas() {
    let missed = |system, learner| {
        let report =
            cbl(&["learn", "--all", "--system", system, "--learner", learner, "--format", "json"]).json();
        report["summary"]["outputs_missed"].as_array().unwrap().len()
    };
    assert_eq!(
        [missed("sl", "join"), missed("sl", "no-join"), missed("pas", "join"), missed("pas", "no-join")],
        [0, 0, 0, 2]
    );
}

#[test]
fn seven_of_the_sixteen_hebrew_combinations_are_consistent() {
    let stress = built_in("stress");
    let conditions = |input: [u8; 3], output: &str| {
        let competition = stress.competition(&input).unwrap();
        competition
            .conditions((0..24).find(|&candidate| competition.labels.output(candidate) == output).unwrap())
    };
    let combinations =
        itertools::iproduct!([0, 1], [0, 1], ["[(Ys)s]", "[(Y)ss]"], ["[(X)(sY)]", "[(Xs)(Y)]"]);
    let consistent = combinations.zip('a'..).filter(|&((corn, adult, first, second), _)| {
        is_consistent(
            9,
            conditions([corn, 0, 0], first).iter().chain(conditions([0, 0, adult], second).iter()),
        )
    });
    assert_eq!(
        consistent.map(|(_, letter)| letter).collect::<String>(),
        "efikmno",
        "the dissertation's (39)"
    );
}

#[test]
fn a_system_that_is_not_output_driven_says_so() {
    let system = ["--system", "fixtures/learning/opaque.toml"];
    let audit = json(&[&["audit"], &system[..]].concat());
    assert!(audit["languages"].as_array().unwrap().iter().any(|language| language["output_driven"] == false));
    let warning = |learner| {
        cbl(&[&["learn", "--all", "--format", "json", "--learner", learner], &system[..]].concat()).json()["warning"].clone()
    };
    assert!(warning("cbl").as_str().unwrap().contains("this system is not output-driven"));
    assert!(warning("join").is_null());
}

#[test]
fn each_built_in_system_prints_as_a_file_that_gives_the_same_system() {
    for (name, _) in SYSTEMS {
        assert!(cbl(&["systems"]).out.contains(name));
        let copy =
            Scratch::new("toml", format!("\u{feff}{}", cbl(&["systems", name]).out.replace('\n', "\r\n")));
        let learned = |system| cbl(&["learn", "dataset2", "--system", system]);
        assert_eq!((learned(copy.path()).out, learned(name).err), (learned(name).out, String::new()));
    }
}

#[test]
fn patterns_count_each_match() {
    let text = fixture("learning/devoicing.toml");
    for (pattern, expected) in [
        ("[voiced]", 3),
        ("# [voiced]", 1),
        ("[voiced] #", 0),
        ("[voiced] [voiced]", 1),
        ("[voiced] ... [!voiced]", 4),
        ("[voice=voiced][]", 3),
        ("no [voiced]", 0),
        ("no [voiceless] [voiceless]", 1),
    ] {
        let system = DefinedSystem::parse(
            "",
            &text.replacen("\"[voiced]\"", &format!("\"{pattern}\""), 1),
            &Limits::default(),
        )
        .unwrap();
        let competition = system.competition(&[0; 5]).unwrap();
        let output = (0..32).find(|&output| competition.labels.output(output) == "dtddt").unwrap();
        assert_eq!(competition.violations.row(output)[0], expected, "{pattern}");
    }
}

#[test]
fn hidden_features_and_inaudible_stress_add_interpretations() {
    let interpretations = |text: String, form: &str| {
        let system = DefinedSystem::parse("", &text, &Limits::default()).unwrap();
        let entry =
            cbl::system::Entry { place: String::new(), word: "w".into(), form: form.into(), input: None };
        system.dataset("", &[entry]).unwrap().words[0].interpretations.len()
    };
    assert_eq!(interpretations(SYSTEMS[0].1.into(), "ssY"), 2);
    assert_eq!(interpretations(SYSTEMS[0].1.replace("[\"secondary-stress\"]", "[]"), "ssY"), 8);
    let hidden = "\n[[features]]\nname = \"mora\"\nvalues = [\"0\", \"1\"]\nrole = \"hidden\"\n";
    assert_eq!(interpretations(fixture("learning/devoicing.toml") + hidden, "dt"), 4);
}

#[test]
fn a_mistake_in_a_system_file_is_named() {
    for (from, to, message) in [
        (
            "pattern = \"[voiced]\"",
            "pattern = \"[voicd]\"",
            "the constraint `*Voiced`: there is no feature value or property `voicd`; did you mean `voiced`?",
        ),
        ("pattern = \"[voiced]\"", "pattern = \"voiced\"", "`voiced` is not `[properties]`"),
        ("pattern = \"[voiced]\"", "pattern = \"[] # []\"", "`#` can only come first or last"),
        ("pattern = \"[voiced]\"", "standard = \"parse\"", "needs a GEN of kind \"feet\""),
        ("pattern = \"[voiced]\"", "standard = \"laps\"", "did you mean `lapse`?"),
        ("pattern = \"[voiced]\"", "", "exactly one of"),
        ("pattern = \"[voiced]\"", "patern = \"[voiced]\"", "unknown field `patern`"),
        ("faithfulness = \"voice\"", "faithfulness = \"voise\"", "did you mean `voice`?"),
        ("*FinalVoiced", "*Voiced", "two constraints are named `*Voiced`"),
        ("[\"t\", \"d\"]", "[\"t\", \"t\"]", "a different symbol for each value"),
        (
            "kind = \"free\"",
            "kind = \"free\"\nrestrictions = [{ pattern = \"[]\" }]",
            "the restrictions leave no output",
        ),
    ] {
        let file = Scratch::new("toml", fixture("learning/devoicing.toml").replace(from, to));
        let ran = cbl(&["learn", "--all", "--system", file.path()]);
        assert!(ran.code == 2 && ran.err.contains(message), "{to}: {}", ran.err);
    }
    let idle =
        Scratch::new("toml", fixture("learning/devoicing.toml").replace("[voiced] #", "[voiced voiceless]"));
    assert!(
        cbl(&["learn", "--all", "--system", idle.path()])
            .err
            .contains("no candidate violates the constraint `*FinalVoiced`")
    );
}
