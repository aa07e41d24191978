//! The Lean checker against the Rust one. These tests need Lean, so only `scripts/prove` runs them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use cbl::Limits;
use cbl::certificate::{Certificate, Conclusion, RankingVerdict};
use cbl::erc::{ConstraintSet, Erc};
use cbl::ranking::{Oracle, skeletal_basis};
use itertools::{Itertools, izip};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{cbl, run};

/// The verdicts of `cbl check`, by exit code, as the Lean checker words them.
const VERDICTS: [&str; 3] = ["accepted", "rejected", "unreadable"];

/// Every `kind` that docs/certificates.md lists.
const KINDS: &str = "consistent inconsistent entails not_entails join_sound join_complete
    entails_set cases split entailed refuted ranking learning
    pair set guess join branches guesses complete incomplete no_value";

fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn save(folder: &TempDir, number: usize, certificate: &impl Serialize) -> PathBuf {
    let path = folder.path().join(format!("{number}.json"));
    std::fs::write(&path, serde_json::to_vec(certificate).unwrap()).unwrap();
    path
}

/// For each file, the verdict of `cbl check` and that of the Lean checker.
fn all_verdicts(paths: &[PathBuf]) -> Vec<[&'static str; 2]> {
    let checker = Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs/.lake/build/bin/cbl-lean-check");
    assert!(checker.exists(), "run these tests with scripts/prove, which builds the Lean checker");
    let lean = run(Command::new(checker).args(paths));
    let both = |path: &PathBuf| {
        let path = path.to_str().unwrap();
        let said = VERDICTS.iter().position(|verdict| lean.out.contains(&format!("{path}: {verdict}: ")));
        [cbl(&["check", path]).code as usize, said.unwrap_or_else(|| panic!("{path}: {}", lean.err))]
    };
    let codes: Vec<_> = paths.iter().map(both).collect();
    assert_eq!(codes.iter().map(|[_, lean]| *lean as i32).max(), Some(lean.code));
    codes.into_iter().map(|codes| codes.map(|code| VERDICTS[code])).collect()
}

fn verdicts(certificate: &impl Serialize) -> [&'static str; 2] {
    all_verdicts(&[save(&scratch(), 0, certificate)])[0]
}

/// The certificate that `cbl verify` saves.
fn verify(args: &[&str]) -> Value {
    let folder = scratch();
    let path = folder.path().join("run.json");
    let ran = cbl(&[&["verify", "--certificate", path.to_str().unwrap()], args].concat());
    assert_eq!(ran.code, 0, "{}", ran.err);
    serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs Lean"]
fn all_61_data_sets_are_accepted() {
    for learner in [&[][..], &["--as-published"], &["--learner", "join"]] {
        let certificate = verify(&[&["--all"], learner].concat());
        let conclusions = certificate["conclusions"].as_array().unwrap();
        assert_eq!(conclusions.iter().filter(|conclusion| conclusion["kind"] == "learning").count(), 61);
        assert_eq!(verdicts(&certificate), ["accepted"; 2], "{learner:?}");
    }
}

fn row(w: impl IntoIterator<Item = usize>, l: impl IntoIterator<Item = usize>) -> Erc {
    Erc::new(ConstraintSet::from_iter(w), ConstraintSet::from_iter(l))
}

/// Each constraint outranks all that follow it.
fn staircase(order: &[usize]) -> Vec<Erc> {
    (1..order.len()).map(|i| row([order[i - 1]], order[i..].iter().copied())).collect()
}

/// Each row has one L and a W on all later constraints, which defeats floating point.
fn chain(order: &[usize]) -> Vec<Erc> {
    (1..order.len()).map(|i| row(order[i - 1..].iter().copied(), [order[i]])).collect()
}

/// Random sparse rows that the order satisfies.
fn planted(order: &[usize]) -> Vec<Erc> {
    let mut rng = Pcg64::seed_from_u64(order.len() as u64);
    let mut one = |top: usize| {
        let mut below = |count| order[top + 1..].sample(&mut rng, count).copied().collect::<Vec<_>>();
        let losers = below(3);
        row(below(1).into_iter().chain([order[top]]), losers)
    };
    (0..2 * order.len()).map(|i| one(i % (order.len() - 1))).collect()
}

/// A certificate with every kind of claim about the rows that `shape` makes from a shuffled order.
fn certify(width: usize, shape: fn(&[usize]) -> Vec<Erc>) -> Certificate {
    let mut order: Vec<usize> = (0..width).collect();
    order.shuffle(&mut Pcg64::seed_from_u64(1));
    let (mut rows, mut oracle) = (shape(&order), Oracle::recording(width));
    let reversed = Erc::new(rows[0].l().clone(), rows[0].w().clone());
    assert!(oracle.consistent(rows.iter(), String::new).holds);
    assert!(!oracle.consistent(rows.iter().chain([&reversed]), String::new).holds);
    assert!(oracle.entails(&rows, &[Erc::fusion(&rows)], String::new).holds);
    assert!(!oracle.entails(&rows, &[reversed], String::new).holds);

    // Bases and joins take far longer to find than to check, so they get fewer rows.
    rows.truncate(130);
    let verdict = oracle.consistent(rows.iter(), String::new);
    let basis = oracle.record_basis(&rows, &skeletal_basis(width, &rows).unwrap(), "the rows");
    // The first join is one of its sets. The second is weaker than both, so it needs the cases.
    let mut join = |sets: &[Vec<Erc>]| oracle.join(sets, Limits::default().rows, String::new).unwrap();
    join(&[rows.clone(), rows[..rows.len() / 2].to_vec()]);
    order.truncate(6);
    let first = staircase(&order);
    order.swap(1, 2);
    join(&[first, staircase(&order)]);

    let mut certificate = oracle.certificate((0..width).map(|c| format!("C{c}")).collect());
    let (name, verdict) = ("the rows".into(), verdict.claim.unwrap());
    let given = certificate.claims[verdict].statement.rows().into();
    certificate.conclusions.push(Conclusion::Ranking(RankingVerdict {
        name,
        winners: Vec::new(),
        given,
        verdict,
        basis,
    }));
    certificate
}

#[test]
#[ignore = "needs Lean"]
fn wide_and_deep_sets_are_accepted() {
    for width in [63, 64, 65, 300, 1024] {
        for (name, shape) in [("staircase", staircase as fn(&_) -> _), ("chain", chain), ("planted", planted)]
        {
            let mut certificate = certify(width, shape);
            assert_eq!(verdicts(&certificate), ["accepted"; 2], "{name} of {width}");
            // No ranking satisfies a row that is all L's.
            certificate.ercs[width / 2] = "L".repeat(width);
            assert_eq!(verdicts(&certificate), ["rejected"; 2], "{name} of {width}");
        }
    }
}

/// Certificates that between them hold every kind of claim, evidence, step and end.
fn originals() -> Vec<Value> {
    let folder = scratch();
    let paradox = folder.path().join("paradox.csv");
    std::fs::write(&paradox, ",,,A,B\n,,,A,B\nx,x1,1,0,1\n,x2,,1,0\ny,y1,1,2,0\n,y2,,0,1\n,y3,,2,1\n")
        .unwrap();
    vec![
        json!(certify(5, planted)),
        json!(certify(70, chain)),
        verify(&[paradox.to_str().unwrap()]),
        verify(&["dataset15"]),
        verify(&["dataset15", "--learner", "idl"]),
        verify(&["dataset2"]),
        verify(&["dataset2", "--learner", "join"]),
    ]
}

/// Collects a JSON pointer to every part, grouped by its role: its path, with kinds for positions.
fn survey(value: &Value, pointer: String, role: String, parts: &mut BTreeMap<String, Vec<String>>) {
    let role = value["kind"].as_str().map_or(role.clone(), |kind| format!("{role}({kind})"));
    for (i, item) in value.as_array().into_iter().flatten().enumerate() {
        survey(item, format!("{pointer}/{i}"), format!("{role}[]"), parts);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        survey(item, format!("{pointer}/{key}"), format!("{role}.{key}"), parts);
    }
    parts.entry(if value.is_null() { role + " null" } else { role }).or_default().push(pointer);
}

/// Makes one small change to a part. `peer` is another part with the same role.
fn corrupt(part: &mut Value, peer: Value, rng: &mut Pcg64) {
    match (rng.random_range(0..10), &mut *part) {
        (0..3, _) => *part = peer,
        (3, _) => {
            *part =
                [json!(null), json!(0), json!(-1), json!(u64::MAX), json!([])].choose(rng).unwrap().clone()
        }
        (_, Value::Number(number)) => {
            *part = json!(number.as_i64().unwrap() + [-1, 1, 2].choose(rng).unwrap())
        }
        (_, Value::Bool(truth)) => *truth = !*truth,
        (_, Value::String(text)) => {
            let mut letters: Vec<char> = text.chars().collect();
            let i = rng.random_range(0..=letters.len());
            letters.splice(i..letters.len().min(i + 1), ['W', 'L', 'e'].choose(rng).copied());
            *text = letters.into_iter().collect();
        }
        (change, Value::Array(items)) if !items.is_empty() => {
            let (i, j) = (rng.random_range(0..items.len()), rng.random_range(0..items.len()));
            match change % 3 {
                0 => drop(items.remove(i)),
                1 => items.insert(j, items[i].clone()),
                _ => items.swap(i, j),
            }
        }
        (_, Value::Object(fields)) => {
            let key = fields.keys().nth(rng.random_range(0..fields.len())).unwrap().clone();
            fields.remove(&key);
        }
        _ => *part = json!(0),
    }
}

/// Roles take turns, so that rare parts are corrupted as often as violation counts are.
/// `CBL_CORRUPTIONS` sets the number of corruptions, for a longer run.
#[test]
#[ignore = "needs Lean"]
fn both_checkers_judge_corruptions_alike() {
    let originals = originals();
    let mut roles = BTreeMap::<String, Vec<(&Value, Vec<String>)>>::new();
    for original in &originals {
        assert_eq!(verdicts(original), ["accepted"; 2]);
        let mut parts = BTreeMap::new();
        survey(original, String::new(), String::new(), &mut parts);
        parts
            .into_iter()
            .for_each(|(role, pointers)| roles.entry(role).or_default().push((original, pointers)));
    }
    let kinds: BTreeSet<_> =
        roles.keys().filter_map(|role| role.strip_suffix(')')?.rsplit('(').next()).collect();
    assert_eq!(kinds, KINDS.split_whitespace().collect());

    let count = std::env::var("CBL_CORRUPTIONS").map_or(1000, |count| count.parse().unwrap());
    let mut tally = BTreeMap::<&str, usize>::new();
    for batch in &roles.values().cycle().take(count).enumerate().chunks(100) {
        let (folder, mut paths, mut changed) = (scratch(), Vec::new(), Vec::new());
        for (seed, places) in batch {
            let rng = &mut Pcg64::seed_from_u64(seed as u64);
            let (original, pointers) = places.choose(rng).unwrap();
            let (pointer, mut corrupted) = (pointers.choose(rng).unwrap(), (*original).clone());
            let peer = original.pointer(pointers.choose(rng).unwrap()).unwrap();
            while corrupted.pointer(pointer) == original.pointer(pointer) {
                corrupt(corrupted.pointer_mut(pointer).unwrap(), peer.clone(), rng);
            }
            paths.push(save(&folder, seed, &corrupted));
            changed.push(pointer);
        }
        for ([rust, lean], path, pointer) in izip!(all_verdicts(&paths), &paths, changed) {
            assert_eq!(rust, lean, "{pointer} of {path:?}, kept in {:?}", folder.keep());
            *tally.entry(rust).or_default() += 1;
        }
    }
    println!("{count} corruptions of {} roles, judged alike: {tally:?}", roles.len());
    assert!(tally["accepted"] > count / 20 && tally["rejected"] > count / 2, "{tally:?}");
}

#[test]
#[ignore = "needs Lean"]
fn an_unknown_kind_of_claim_is_rejected() {
    let mut certificate = json!(certify(5, staircase));
    let claims = certificate["claims"].as_array_mut().unwrap();
    claims.push(claims[0].clone());
    certificate["claim_count"] = json!(claims.len());
    assert_eq!(verdicts(&certificate), ["accepted"; 2]);
    for kind in [json!("plausible"), json!(0)] {
        certificate["claims"].as_array_mut().unwrap().last_mut().unwrap()["kind"] = kind;
        assert_eq!(verdicts(&certificate), ["rejected"; 2]);
    }
}
