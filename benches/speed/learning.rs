//! Learning and verifying, beside z3 and Praat.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};

use crate::timing::{self, cbl, sample, show, show_baseline};

pub fn run() {
    for system in ["stress", "sl", "pas", "multi-stress"] {
        show(&format!("cbl learn --all --system {system}"), cbl(&["learn", "--all", "--system", system]));
        #[cfg(feature = "smt")]
        beside_z3::verdicts(system);
    }
    show("cbl learn --all --roots 3", cbl(&["learn", "--all", "--roots", "3"]));
    show("cbl verify dataset15", cbl(&["verify", "dataset15"]));
    show("cbl verify --all", cbl(&["verify", "--all"]));
    #[cfg(feature = "smt")]
    beside_z3::fresh_solvers();
    for (morphemes, words) in [(100, 1_000), (1_000, 10_000), (10_000, 100_000)] {
        let file = tempfile::NamedTempFile::with_suffix(".tsv").unwrap();
        std::fs::write(&file, lexicon(morphemes, words)).unwrap();
        show(
            &format!("cbl learn, {morphemes} morphemes and {words} words"),
            cbl(&["learn", file.path().to_str().unwrap()]),
        );
    }
    metrical();
}

pub fn audits() {
    show("cbl audit", cbl(&["audit"]));
    show("cbl audit --roots 4", cbl(&["audit", "--roots", "4"]));
    show("cbl audit --system metrical --no-verify", cbl(&["audit", "--system", "metrical", "--no-verify"]));
    show("cbl audit --claims", cbl(&["audit", "--claims"]));
}

/// Random words of a language that stresses the last accent, or else the last syllable.
fn lexicon(morphemes: usize, words: usize) -> String {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut morpheme = |length| (0..length).map(|_| random.random_bool(0.3)).collect::<Vec<bool>>();
    let suffixes: Vec<_> = (0..20).map(|_| morpheme(1)).collect();
    let roots: Vec<_> = (0..morphemes - 20).map(|i| morpheme(1 + i % 3)).collect();
    let mut text = String::from("word\tform\n");
    for i in 0..words {
        let (root, suffix) = (i % roots.len(), (i / roots.len() + 7 * (i % roots.len())) % suffixes.len());
        let accents = [&roots[root][..], &suffixes[suffix]].concat();
        let stress = accents.iter().rposition(|&accent| accent).unwrap_or(accents.len() - 1);
        let form: String = (0..accents.len()).map(|i| if i == stress { 'Y' } else { 's' }).collect();
        writeln!(text, "r{root}-s{suffix}\t{}-{}", &form[..form.len() - 1], &form[form.len() - 1..]).unwrap();
    }
    text
}

/// Praat's Error-Driven Constraint Demotion with Robust Interpretive Parsing, on every fourth language.
fn metrical() {
    const BY_PRAAT: usize = 31;
    let Some(batch) = sample("hgr/tesar_smolensky_124_languages.tsv") else { return };
    let ours = cbl(&["learn", batch.to_str().unwrap(), "--system", "metrical", "--learner", "idl"]);
    show("cbl learn --learner idl, 124 metrical languages", ours);
    let Some(grammar) = sample("praat/metrics.OTGrammar") else { return };
    if std::process::Command::new("praat").arg("--version").output().is_err() {
        return println!("  skipped: no Praat");
    }
    let rows = std::fs::read_to_string(batch).unwrap();
    let (folder, mut script) =
        (tempfile::tempdir().unwrap(), format!("grammar = Read from file: \"{}\"\n", grammar.display()));
    let languages = rows.lines().skip(1).filter_map(|row| row.split('\t').nth(2)).collect::<Vec<_>>();
    for (i, words) in languages.chunks(62).step_by(124 / BY_PRAAT).enumerate() {
        std::fs::write(folder.path().join(format!("{i}.txt")), words.join("\n")).unwrap();
        // One pass over the words is the least that Praat could need, and often not enough.
        script += &format!(
            "selectObject: grammar\nReset all rankings: 100\nRead Strings from raw text file: \"{i}.txt\"\n\
             plusObject: grammar\nLearn from partial outputs: 0.0, \"EDCD\", 1.0, 0.0, \"yes\", 1, 0\n"
        );
    }
    let file = folder.path().join("learn.praat");
    std::fs::write(&file, script).unwrap();
    let theirs = timing::process("praat", &["--run", "--no-pref-files", file.to_str().unwrap()]);
    show("the same, per language", ours / 124);
    show_baseline("Praat's EDCD, one pass, per language", theirs / BY_PRAAT as u32, ours / 124);
}

#[cfg(feature = "smt")]
mod beside_z3 {
    use cbl::certificate::{Certificate, Checker, Statement};
    use cbl::ranking::is_consistent;
    use cbl::verify::{Verdict, judge_by_smt, smtlib_scripts};

    use crate::timing::{cbl, median, show, show_baseline};

    fn certificate(system: &str) -> Certificate {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cbl"));
        assert!(
            command
                .args(["verify", "--all", "--system", system, "--certificate"])
                .arg(file.path())
                .output()
                .unwrap()
                .status
                .success()
        );
        serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
    }

    /// The consistency verdicts of a run, by RCD and by z3 as the verifier uses it, each on one core.
    pub fn verdicts(system: &str) {
        let mut certificate = certificate(system);
        certificate.claims.retain(|claim| {
            matches!(claim.statement, Statement::Consistent { .. } | Statement::Inconsistent { .. })
        });
        let (checker, width) = (Checker::new(&certificate).unwrap(), certificate.constraints.len());
        let verdicts: Vec<_> = certificate.claims.iter().map(|claim| claim.statement.rows()).collect();
        let ours = median(|| {
            verdicts
                .iter()
                .filter(|rows| is_consistent(width, rows.iter().map(|&row| &checker.ercs()[row])))
                .count()
        });
        let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let theirs = median(|| {
            let verdicts = one_core.install(|| judge_by_smt(&checker, &|_| {})).unwrap();
            assert!(verdicts.iter().all(|&verdict| verdict == Verdict::Confirmed));
        });
        show(&format!("  its {} distinct verdicts, by RCD", verdicts.len()), ours);
        show_baseline("z3 with assumptions", theirs, ours);
    }

    pub fn fresh_solvers() {
        const EVERY: usize = 10;
        let mut scripts = Vec::new();
        let keep = |_: &str, script: &str| {
            scripts.push(script.to_owned());
            Ok(())
        };
        smtlib_scripts(&certificate("stress"), keep).unwrap();
        let theirs = median(|| {
            for script in scripts.iter().step_by(EVERY) {
                let solver = z3::Solver::new();
                solver.from_string(script.as_str());
                assert_ne!(solver.check(), z3::SatResult::Unknown);
            }
        });
        show_baseline(
            "a fresh z3 solver per claim, scaled up from every tenth",
            theirs * EVERY as u32,
            cbl(&["verify", "--all"]),
        );
    }
}
