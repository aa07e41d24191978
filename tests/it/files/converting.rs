//! What is written is read back the same, or the loss is named.

use std::process::Command;

use cbl::formats::{Target, write};
use cbl::tableau::Table;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::random::{seeds, tableaux};
use super::{Scratch, assert_has, fixture, table};
use crate::common::cbl;

/// Labels that mean something to a reader, a spreadsheet or Praat.
const AWKWARD: [&str; 22] = [
    "input",
    "Word",
    "opt",
    "ERC",
    "Notes",
    "W",
    "L",
    "e",
    "1",
    "**",
    "=SUM(A1)",
    "-en",
    "@",
    "a,b",
    "a;b",
    "a\tb",
    "two\nlines",
    "\"ta",
    "ˈʃə́",
    "F:x",
    "! <a> \\",
    "# b",
];

fn relabelled(rng: &mut Pcg64, mut table: Table) -> Table {
    let width = table.width();
    for (constraint, name) in table.constraints.iter_mut().zip(AWKWARD.sample(rng, width)) {
        constraint.name = (*name).into();
    }
    let (hidden, inputs) = (rng.random_bool(0.3), AWKWARD.sample(rng, table.tableaux.len()).collect_vec());
    for (tableau, input) in table.tableaux.iter_mut().zip(inputs) {
        tableau.input = (*input).into();
        tableau.outputs = AWKWARD.sample(rng, tableau.outputs.len()).map(|&label| label.into()).collect();
        tableau.overt =
            tableau.outputs.iter().filter(|_| hidden).map(|label| format!("[{}]", label.len())).collect();
    }
    table
}

#[test]
fn write_then_read_gives_the_same_table() {
    for (seed, mut rng) in seeds(1500) {
        let width = rng.random_range(1..6);
        let plain = tableaux(&mut rng, width);
        let mut source = relabelled(&mut rng, plain);
        for tableau in &mut source.tableaux {
            tableau
                .frequencies
                .iter_mut()
                .for_each(|frequency| *frequency *= rng.random_range(0.001..2000.0));
            tableau.violations.row_mut(0)[0] -= rng.random_range(0..2);
        }
        // A sheet with no cell above 0 is read as penalties.
        source.tableaux[0].violations.row_mut(0)[0] += 2;
        let round = |source: &Table, target| {
            let written = write(source, target, false)
                .unwrap_or_else(|error| panic!("seed {seed}, {target:?}: {error}"));
            (table(&*written.text), written.losses, written.text)
        };
        for target in [Target::Otsoft, Target::Csv] {
            let (back, losses, text) = round(&source, target);
            assert_eq!((&back, losses), (&source, vec![]), "seed {seed}\n{text}");
        }
        // A grammar holds no frequencies, so the round trip starts from the winners of its ranking values.
        let (grammar, ..) = round(&source, Target::Praat);
        let (back, losses, text) = round(&grammar, Target::Praat);
        assert_eq!((&back, losses), (&grammar, vec![]), "seed {seed}\n{text}");
        let mut restored = Table { grammar: None, ..grammar };
        restored
            .tableaux
            .iter_mut()
            .zip(&source.tableaux)
            .for_each(|(a, b)| a.frequencies = b.frequencies.clone());
        assert_eq!(restored, source, "seed {seed}");
        let (ercs, ..) = round(&source, Target::Ercs);
        let pairs = source.tableaux.iter().flat_map(|tableau| {
            let winner = tableau.winners().next().unwrap();
            (0..tableau.outputs.len())
                .filter(move |&i| i != winner)
                .map(move |i| tableau.violations.erc(winner, i))
        });
        assert_eq!(ercs.constraints, source.constraints, "seed {seed}");
        assert_eq!(
            ercs.ercs.iter().map(|row| row.erc.clone()).collect_vec(),
            pairs.collect_vec(),
            "seed {seed}"
        );
        if !ercs.ercs.is_empty() {
            assert_eq!(round(&round(&ercs, Target::Csv).0, Target::Ercs).0, ercs, "seed {seed}");
        }
    }
}

#[test]
fn fractions_come_back_exactly() {
    let source = table(fixture("variation.csv") + "paːst,pa,0,1/3,-2,123456789012345678901\n");
    for target in [Target::Otsoft, Target::Csv] {
        assert_eq!(table(write(&source, target, false).unwrap().text), source);
    }
    assert_has(&write(&source, Target::Praat, false).unwrap_err().to_string(), "only whole violations");
}

#[test]
fn losses_are_named() {
    let losses = |text: String, target| write(&table(text), target, false).unwrap().losses.join("\n");
    assert_eq!(losses(fixture("codas.txt"), Target::Otsoft), "");
    assert_eq!(losses(fixture("codas.csv"), Target::Praat), "");
    assert_eq!(losses(fixture("codas.txt"), Target::Csv), "the short names of the constraints");
    assert_has(&losses(fixture("ganging.csv"), Target::Praat), "the winners");
    assert_has(&losses(fixture("codas.csv").replace("lu,1", "lu,7"), Target::Praat), "the frequencies");
    assert_has(&losses(fixture("codas.csv"), Target::Ercs), "the counts of violations");
    assert_has(&losses(fixture("feet.OTGrammar"), Target::Csv), "fixed rankings");
    assert_has(&losses(fixture("feet.OTGrammar"), Target::Csv), "ranking values");
    let words = "word,input,output,A\nr1,ta,x,1\nr2,ta,y,0\n";
    assert_eq!(
        losses(words.into(), Target::Otsoft),
        "the `word` column\nsome labels as they are: `ta` becomes `ta (2)`"
    );
}

#[test]
fn no_cell_starts_a_formula() {
    let text = write(&table("input,output,=A,B\n+in,@out,-1,1\n"), Target::Csv, false).unwrap().text;
    assert_eq!(text, "input,output,frequency, =A,B\n +in, @out,0,-1,1\n");
}

#[test]
fn companion_files_carry_what_a_layout_cannot() {
    let scratch = Scratch::new();
    let source = scratch.file("source.csv", fixture("ganging.csv").replace("butta,1", "butta,0.25"));
    let [grammar, pairs] = ["g.OTGrammar", "p.PairDistribution"].map(|name| scratch.path(name));
    assert_has(&cbl(&["convert", &source, "-o", &grammar]).err, "cannot hold the winners");
    cbl(&["convert", &source, "-o", &pairs]);
    let back = cbl(&["convert", &grammar, "--winners", &pairs, "--to", "csv"]);
    assert_eq!(back.out, std::fs::read_to_string(&source).unwrap());
    let [tableaux, fixed] = ["t.txt", "fixed.txt"].map(|name| scratch.path(name));
    cbl(&["convert", "fixtures/files/feet.OTGrammar", "-o", &tableaux]);
    cbl(&["convert", "fixtures/files/feet.OTGrammar", "--to", "a-priori", "-o", &fixed]);
    assert_has(
        &cbl(&["convert", &tableaux, "--a-priori", &fixed, "--to", "praat"]).out,
        "1 fixed rankings\n   1 2\n",
    );
}

#[test]
fn convert_never_replaces_its_source() {
    let scratch = Scratch::new();
    let source = scratch.file("codas.csv", fixture("codas.txt"));
    assert_eq!(cbl(&["convert", &source, "-o", &source]).code, 2);
    assert_eq!(std::fs::read_to_string(&source).unwrap(), fixture("codas.txt"));
}

#[test]
fn praat_reads_what_is_written_and_picks_the_same_winners() {
    let scratch = Scratch::new();
    cbl(&["convert", "fixtures/files/codas.txt", "-o", &scratch.path("g.OTGrammar")]);
    cbl(&["convert", "fixtures/files/codas.txt", "-o", &scratch.path("p.PairDistribution")]);
    let script = "grammar = Read from file: \"g.OTGrammar\"\nSave as text file: \"saved.OTGrammar\"\n\
                  Read from file: \"p.PairDistribution\"\nplusObject: grammar\n\
                  correct = Get fraction correct: 0, 1000\nwriteInfoLine: correct\n";
    let Ok(run) = Command::new("praat")
        .args(["--run", "--no-pref-files", &scratch.file("check.praat", script)])
        .output()
    else {
        return eprintln!("skipped: no Praat");
    };
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim(), "1", "{}", String::from_utf8_lossy(&run.stderr));
    let [ours, theirs] =
        ["g", "saved"].map(|name| std::fs::read(scratch.path(&format!("{name}.OTGrammar"))).unwrap());
    assert_eq!(table(theirs), table(ours));
}
