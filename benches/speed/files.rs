//! Users' files, beside Praat.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use rand::{RngExt, SeedableRng};

use super::timing::{cbl, process, sample, show, show_baseline};

pub fn run() {
    let folder = tempfile::tempdir().expect("a folder for the inputs");
    let path = |name: &str| folder.path().join(name).display().to_string();
    if let Some(file) = sample("otsoft/metrical_one_language.txt") {
        beside_praat(&file.display().to_string(), folder.path());
    }
    if let Some(file) = sample("otsoft/vesik_sseto_neg.txt") {
        for command in ["rank", "verify", "weigh"] {
            show(&format!("{command} vesik_sseto_neg.txt"), cbl(&[command, &file.display().to_string()]));
        }
    }
    std::fs::write(path("made.txt"), tableaux(100, 60)).expect("room for the input");
    show("verify 100 random candidates, 60 constraints", cbl(&["verify", &path("made.txt")]));
    std::fs::write(path("made.txt"), tableaux(20, 60)).expect("room for the input");
    show(
        "typology --verify 20 random candidates, 60 constraints",
        cbl(&["typology", "--verify", &path("made.txt")]),
    );
    for (candidates, width) in [(10_000, 12), (100_000, 12), (1_000_000, 12), (100_000, 75)] {
        std::fs::write(path("made.txt"), tableaux(candidates, width)).expect("room for the input");
        for command in ["rank", "basis", "weigh"] {
            show(
                &format!("{command} {candidates} random candidates, {width} constraints"),
                cbl(&[command, &path("made.txt")]),
            );
        }
    }
}

/// Each program reads the same tableaux and winners in its own layout, and answers the same question.
fn beside_praat(file: &str, folder: &Path) {
    let path = |name: &str| folder.join(name).display().to_string();
    for name in ["g.OTGrammar", "p.PairDistribution"] {
        let convert =
            Command::new(env!("CARGO_BIN_EXE_cbl")).args(["convert", file, "-o", &path(name)]).output();
        assert!(convert.is_ok_and(|run| run.status.success()));
    }
    let has_praat = Command::new("praat").arg("--version").output().is_ok();
    for (command, baseline, action) in [
        ("basis", "Praat, List obligatory rankings", "List obligatory rankings"),
        ("weigh", "Praat, Find positive weights", "Find positive weights: 1, 1"),
    ] {
        let ours = cbl(&[command, file]);
        show(&format!("{command} metrical_one_language.txt"), ours);
        if !has_praat {
            println!("    skipped: no Praat");
            continue;
        }
        let strategy = if command == "weigh" { "HarmonicGrammar" } else { "OptimalityTheory" };
        let script = format!(
            "grammar = Read from file: \"g.OTGrammar\"\nSet decision strategy: \"{strategy}\"\nReset all rankings: 100\n\
             Read from file: \"p.PairDistribution\"\nplusObject: grammar\n{action}\n"
        );
        std::fs::write(path("job.praat"), script).expect("room for the script");
        show_baseline(baseline, process("praat", &["--run", "--no-pref-files", &path("job.praat")]), ours);
    }
}

/// An OTSoft file of tableaux with ten candidates each, whose winners follow the order of the columns.
pub fn tableaux(candidates: usize, width: usize) -> String {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let mut text = (0..width).fold("\t\t".to_owned(), |text, c| format!("{text}\tC{c}"));
    for input in 0..candidates / 10 {
        let mut row = || (0..width).map(|_| rng.random_range(-2..4).max(0)).collect::<Vec<i32>>();
        let rows: Vec<_> = (0..10).map(|_| row()).collect();
        for (i, row) in rows.iter().enumerate() {
            let _ = write!(text, "\nin{input}\tout{i}\t{}", u8::from(rows.iter().min() == Some(row)));
            row.iter().for_each(|&count| text.extend(["\t", ["", "1", "2", "3"][count as usize]]));
        }
    }
    text
}
