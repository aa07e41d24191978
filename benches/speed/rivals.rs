//! The rival learners, beside Praat.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use cbl::Limits;
use cbl::formats::{self, parse_words};
use cbl::rivals::{Arena, Corpus, Rival, Settings, frequencies};
use cbl::system::ListedSystem;
use itertools::Itertools;

use super::timing::{cbl, median, sample, show, show_baseline};

/// RIP is timed on this many of the 124 languages: some that it learns, and some that it does not.
const LANGUAGES: usize = 8;

pub fn run() {
    for learner in ["cbl", "mlg", "random", "lexical-gla"] {
        let job = ["compare", "--all", "--seeds", "1", "--learner", learner];
        show(&job.join(" "), cbl(&job));
    }
    let files = [
        "praat/metrics.OTGrammar",
        "otsoft/metrical_one_language.txt",
        "hgr/tesar_smolensky_124_languages.tsv",
    ];
    let [Some(grammar), Some(one), Some(languages)] = files.map(sample) else { return };
    let job = ["compare", text(&languages), "--system", "metrical", "--seeds", "1", "--learner"];
    for learner in ["idl", "rip-cd", "random", "nprl"] {
        show(
            &format!("compare the 124 metrical languages: {learner}"),
            cbl(&[&job[..], &[learner]].concat()),
        );
    }
    let folder = tempfile::tempdir().expect("a folder for the inputs");
    gla(&grammar, &one, folder.path()).expect("the GLA runs");
    rip(&grammar, &languages, folder.path()).expect("RIP runs");
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a path in UTF-8")
}

/// Both programs get the same settings. Neither's time includes reading the files.
fn settings(forms: u64) -> Settings {
    Settings { forms: Some(forms), to_the_end: true, plasticities: vec![0.1], ..Settings::default() }
}

fn gla(grammar: &Path, language: &Path, folder: &Path) -> cbl::Result<()> {
    // Converted twice, so that the pairs have the labels of Praat's own file.
    let [first, pairs] = ["first", "language"].map(|name| folder.join(format!("{name}.PairDistribution")));
    for args in [
        &[text(language), "-o", text(&first)][..],
        &[text(grammar), "--winners", text(&first), "-o", text(&pairs)],
    ] {
        let convert = Command::new(env!("CARGO_BIN_EXE_cbl")).arg("convert").args(args).output();
        assert!(convert.is_ok_and(|run| run.status.success()));
    }
    let (limits, options) =
        (Limits::default(), formats::Options { winners: Some(pairs.clone()), ..Default::default() });
    let system = ListedSystem::new("metrics", formats::read(grammar, &options)?.table)?;
    let mut data = system.observed(false)?;
    let (frequencies, arena) = (frequencies(&system, &mut data), Arena::listed(&system, &[], &limits));
    let (corpus, forms) = (Corpus::new(&arena, &data, Some(&frequencies))?, 400_000);
    let ours = median(|| Rival::Gla.train(&corpus, &settings(forms), 1));
    report(Rival::Gla, forms, ours, praat(grammar, &pairs, Rival::Gla, forms));
    Ok(())
}

fn rip(grammar: &Path, languages: &Path, folder: &Path) -> cbl::Result<()> {
    let system = ListedSystem::new("metrics", formats::read(grammar, &Default::default())?.table)?;
    let languages = parse_words("languages", std::fs::read(languages).expect("the sample opens"), None)?
        .expect("the file holds words")
        .languages;
    let (limits, overt) = (Limits::default(), folder.join("overt.txt"));
    let arena = Arena::listed(&system, &[], &limits);
    for (rival, budget) in [(Rival::RipGla, 10_000), (Rival::RipCd, 1000)] {
        let (mut all_forms, mut ours, mut theirs) = (0, Duration::ZERO, Some(Duration::ZERO));
        for (name, words) in languages.iter().take(LANGUAGES) {
            let data = system.dataset(name, words)?;
            let corpus = Corpus::new(&arena, &data, None)?;
            // RIP/CD stops once it is right, and Praat then gets as many forms as it took.
            let forms = rival.train(&corpus, &settings(budget), 1)?.effort.forms;
            std::fs::write(&overt, data.words.iter().map(|word| &word.overt).join("\n"))
                .expect("room for the forms");
            all_forms += forms;
            ours += median(|| rival.train(&corpus, &settings(budget), 1));
            theirs = theirs.zip(praat(grammar, &overt, rival, forms)).map(|(sum, time)| sum + time);
        }
        report(rival, all_forms, ours, theirs);
    }
    Ok(())
}

fn praat(grammar: &Path, data: &Path, rival: Rival, forms: u64) -> Option<Duration> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/rivals/speed.praat");
    let job = [text(&script), text(grammar), text(data), rival.name(), &forms.to_string()];
    let run = Command::new("praat").args(["--run", "--no-pref-files"]).args(job).output().ok()?;
    let seconds: f64 =
        String::from_utf8_lossy(&run.stdout).trim().parse().unwrap_or_else(|_| panic!("{run:?}"));
    Some(Duration::from_secs_f64(seconds.max(0.0)))
}

fn report(rival: Rival, forms: u64, ours: Duration, praat: Option<Duration>) {
    let rate = |time: Duration| format!("{:.0} forms a second", forms as f64 / time.as_secs_f64());
    show(&format!("{} on metrics.OTGrammar, {forms} forms: {}", rival.name(), rate(ours)), ours);
    match praat {
        Some(time) => show_baseline(&format!("Praat: {}", rate(time)), time, ours),
        None => println!("    skipped: no Praat"),
    }
}
