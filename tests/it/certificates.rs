//! The checks can fail: each kind of damage to a certificate is caught, named, and gives its exit code.

use cbl::certificate::{Certificate, Checker, Conclusion, End, Node, Run, Statement, Step};
use cbl::erc::Erc;
use cbl::learn::{Learner, Study, learn};
use cbl::ranking::{Oracle, is_consistent};
use cbl::system::{DefinedSystem, RichBase};
use cbl::typology::SystemTypology;
use cbl::verify::Certifier;

use crate::common::{Scratch, cbl, fixture};

fn saved(args: &[&str]) -> Certificate {
    let file = Scratch::new("json", "");
    assert_eq!(cbl(&[&["verify", "--certificate", file.path()], args].concat()).code, 0);
    serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap()
}

fn dataset15() -> Certificate {
    static ONCE: std::sync::OnceLock<Certificate> = std::sync::OnceLock::new();
    ONCE.get_or_init(|| saved(&["dataset15"])).clone()
}

/// `cbl check` must reject it and `cbl verify` dispute it, both naming the fault. Returns the latter's report.
#[track_caller]
fn assert_caught(certificate: &Certificate, named: &str) -> serde_json::Value {
    let file = Scratch::new("json", serde_json::to_vec(certificate).unwrap());
    let (checked, verified) =
        (cbl(&["check", file.path(), "--format", "json"]), cbl(&["verify", file.path(), "--format", "json"]));
    assert_eq!((checked.code, verified.code), (1, 3), "{}{}", checked.out, verified.err);
    assert!(checked.out.contains(named) && verified.out.contains(named), "{}", checked.out);
    let replay = verified.err.split("cbl verify ").nth(1).expect("the dispute is saved").trim();
    assert_eq!(cbl(&["check", replay]).code, 1);
    std::fs::remove_file(replay).unwrap();
    verified.json()
}

/// The solvers that refuted something.
fn refuters(report: &serde_json::Value) -> Vec<&'static str> {
    let refutes =
        |engine: &&str| report["engines"][engine]["disagreed"].as_u64().is_some_and(|claims| claims > 0);
    ["lp", "smt"].into_iter().filter(refutes).collect()
}

fn both_solvers() -> &'static [&'static str] {
    if cfg!(feature = "smt") { &["lp", "smt"] } else { &["lp"] }
}

/// Dataset 15's certificate, with the first statement that `damage` accepts damaged.
fn with_claim(mut damage: impl FnMut(&mut Statement) -> bool) -> Certificate {
    let mut certificate = dataset15();
    assert!(certificate.claims.iter_mut().any(|claim| damage(&mut claim.statement)));
    certificate
}

fn run_of(certificate: &mut Certificate) -> &mut Run {
    certificate
        .conclusions
        .iter_mut()
        .find_map(|conclusion| if let Conclusion::Learning(run) = conclusion { Some(run) } else { None })
        .unwrap()
}

#[test]
fn an_untouched_certificate_is_valid() {
    let file = Scratch::new("json", serde_json::to_vec_pretty(&dataset15()).unwrap());
    assert_eq!((cbl(&["check", file.path()]).code, cbl(&["verify", file.path()]).code), (0, 0));
}

#[test]
fn a_stored_certificate_of_version_1_still_opens_whole() {
    let text = fixture("certificates/version-1.json");
    let certificate = Certificate::from_json(text.as_bytes()).unwrap().unwrap();
    assert_eq!(Checker::faults(&certificate), []);
    assert_eq!(
        serde_json::to_value(&certificate).unwrap(),
        serde_json::from_str::<serde_json::Value>(&text).unwrap()
    );
}

#[test]
fn a_flipped_verdict_is_refuted_by_all_three() {
    let to_consistent = with_claim(|statement| {
        let Statement::Inconsistent { rows, .. } = statement.clone() else { return false };
        *statement = Statement::Consistent { rows, ranking: (0..9).collect() };
        true
    });
    assert_eq!(refuters(&assert_caught(&to_consistent, "its ranking does not satisfy")), both_solvers());
    let to_inconsistent = with_claim(|statement| {
        let Statement::Consistent { rows, .. } = statement.clone() else { return false };
        *statement = Statement::Inconsistent { conflict: rows.clone(), rows };
        true
    });
    assert_eq!(refuters(&assert_caught(&to_inconsistent, "does not fuse to an L and no W")), both_solvers());
}

#[test]
fn swapped_strata_are_caught() {
    let evidence = with_claim(|statement| {
        let Statement::Consistent { rows, ranking } = statement else { return false };
        (rows.len() > 4).then(|| ranking.swap(0, 8)).is_some()
    });
    assert!(
        refuters(&assert_caught(&evidence, "its ranking does not satisfy")).is_empty(),
        "the claim itself is still true"
    );
    let mut conclusion = dataset15();
    for node in &mut run_of(&mut conclusion).nodes {
        if let End::Complete { hierarchy, .. } = &mut node.end {
            hierarchy.swap(0, 1);
        }
    }
    assert_caught(&conclusion, "its hierarchy does not satisfy its support");
}

#[test]
fn a_ranking_must_list_each_constraint_once() {
    // With no constraints listed, no row would ever be violated.
    let empty = with_claim(|statement| {
        let Statement::Consistent { ranking, .. } = statement else { return false };
        !std::mem::take(ranking).is_empty()
    });
    assert_caught(&empty, "does not list each constraint once");
}

#[test]
fn a_conflict_with_a_row_dropped_is_caught() {
    let certificate = with_claim(|statement| match statement {
        Statement::Inconsistent { conflict, .. } if conflict.len() > 1 => conflict.pop().is_some(),
        _ => false,
    });
    assert_caught(&certificate, "its conflict does not fuse to an L and no W");
}

#[test]
fn a_join_with_a_row_missing_or_added_is_caught() {
    let changed = |change: &dyn Fn(&mut Vec<usize>, usize)| {
        let mut certificate = dataset15();
        certificate.ercs.push("eeeeeWLee".into());
        for claim in &mut certificate.claims {
            if let Statement::JoinSound { rows, .. } | Statement::JoinComplete { rows, .. } =
                &mut claim.statement
            {
                change(rows, certificate.ercs.len() - 1);
                let length = rows.len();
                if let Statement::JoinSound { fusions, sets, .. } = &mut claim.statement {
                    fusions
                        .iter_mut()
                        .zip(sets)
                        .for_each(|(fusions, set)| fusions.resize(length, set.clone()));
                }
            }
        }
        certificate
    };
    let missing = assert_caught(&changed(&|rows, _| rows.truncate(rows.len() - 1)), "join_complete");
    assert_eq!(refuters(&missing), both_solvers()[1..]);
    let added =
        assert_caught(&changed(&|rows, new| rows.push(new)), "the rows cited for eeeeeWLee do not entail it");
    assert_eq!(refuters(&added), both_solvers());
}

#[test]
fn an_erc_that_its_candidates_do_not_give_is_caught() {
    let mut certificate = dataset15();
    let pair = certificate.pairs[0];
    certificate.tableaux[pair.tableau].violations.row_mut(pair.loser)[0] += 1;
    assert_caught(&certificate, "[s(sY)] ~ [s(Ys)] gives WeeeeLWLW, not eeeeeLWLW");
}

#[test]
fn a_deleted_claim_is_caught_whether_or_not_the_count_is_mended() {
    let whole = dataset15();
    for claim in 0..whole.claims.len() {
        let mut certificate = whole.clone();
        certificate.claims.remove(claim);
        assert!(Checker::faults(&certificate).iter().any(|fault| fault.part == "the claims"));
        certificate.claim_count -= 1;
        assert_ne!(Checker::faults(&certificate), [], "claim {claim}");
    }
    let mut certificate = whole;
    certificate.claims.remove(0);
    assert_caught(&certificate, "were recorded, but");
}

#[test]
fn a_faulty_fast_path_is_caught() {
    let limits = cbl::Limits::default();
    let stress = DefinedSystem::built_in("stress", &limits).unwrap();
    let base = RichBase::new(&stress, None, None).unwrap();
    let data = SystemTypology::new(&base, limits.languages, &|_| {}).unwrap().dataset(14, false).unwrap();
    let forgets_rows: fn(usize, &[&Erc]) -> bool =
        |width, rows| is_consistent(width, rows.iter().skip(4).copied());
    let gives_up_early: fn(usize, &[&Erc]) -> bool = |width, rows| {
        cbl::ranking::rcd(width, rows.iter().copied()).is_some_and(|ranked| ranked.strata.len() < 4)
    };
    for (procedure, named) in
        [(forgets_rows, "(consistent; dataset15 A1B"), (gives_up_early, "(inconsistent; dataset15 A1B")]
    {
        let mut certifier = Certifier::new(&stress, &limits);
        certifier.oracle = Oracle::recording(9).deciding_by(procedure);
        let learning = learn(&stress, &data, Learner::Commitment, &limits, &mut certifier.oracle).unwrap();
        certifier.add(&Study::new(learning, None, Vec::new())).unwrap();
        assert_eq!(refuters(&assert_caught(&certifier.finish(), named)), both_solvers());
    }
}

/// Damages the first node that `damage` accepts, and expects the checker to say `problem`.
#[track_caller]
fn assert_node_fault(mut certificate: Certificate, problem: &str, damage: impl FnMut(&mut Node) -> bool) {
    assert!(run_of(&mut certificate).nodes.iter_mut().any(damage), "nothing to damage");
    let faults = Checker::faults(&certificate);
    assert!(faults.iter().any(|fault| fault.problem.contains(problem)), "{faults:?}");
}

#[track_caller]
fn assert_step_fault(
    certificate: Certificate,
    problem: &str,
    mut damage: impl FnMut(&mut Step) -> Option<()>,
) {
    assert_node_fault(certificate, problem, |node| node.steps.iter_mut().find_map(&mut damage).is_some());
}

#[test]
fn each_step_of_the_tree_needs_its_reason() {
    assert_step_fault(dataset15(), "no conflict rules out", |step| {
        if let Step::Set { test, .. } = step { test.conflicts.pop().map(drop) } else { None }
    });
    assert_step_fault(dataset15(), "no conflict rules out", |step| {
        let Step::Set { value, .. } = step else { return None };
        *value = 1 - *value;
        Some(())
    });
    assert_step_fault(dataset15(), "no unset feature of the words", |step| {
        if let Step::Set { test, .. } = step { test.words.pop().map(drop) } else { None }
    });
    assert_step_fault(saved(&["dataset2"]), "an input that the lexicon does not give", |step| {
        let Step::Pair { guess: guess @ true, .. } = step else { return None };
        *guess = false;
        Some(())
    });
    let joins = saved(&["dataset2", "--system", "sl", "--learner", "join"]);
    assert_step_fault(joins.clone(), "no claim that it is sound", |step| {
        let Step::Join { claim, .. } = step else { return None };
        *claim += 1;
        Some(())
    });
    assert_step_fault(joins, "no conflict rules out", |step| {
        if let Step::Join { test, .. } = step { test.words.pop().map(drop) } else { None }
    });
}

#[test]
fn each_end_of_the_tree_needs_its_reason() {
    let some_conflict =
        dataset15().claims.iter().position(|claim| claim.statement.kind() == "inconsistent").unwrap();
    let when_complete = |problem, damage: &dyn Fn(&mut Node)| {
        assert_node_fault(dataset15(), problem, |node| {
            matches!(node.end, End::Complete { .. }).then(|| damage(node)).is_some()
        });
    };
    when_complete("a conflict outside its support", &|node| {
        node.end = End::Inconsistent { conflict: some_conflict }
    });
    when_complete("is no inconsistency", &|node| node.end = End::Inconsistent { conflict: 0 });
    when_complete("not the interpretations of sYs", &|node| node.commits = Some(23));
    when_complete("not the join of the complete hypotheses", &|node| node.end = End::Incomplete);
    when_complete("its guesses are missing", &|node| node.end = End::Guesses);
    when_complete("branches twice", &|node| node.end = End::Branches { word: 0 });
    type Parts<'a> = (&'a mut Vec<Vec<usize>>, &'a mut Vec<usize>, &'a mut cbl::certificate::Comparison);
    let in_end = |problem, damage: fn(Parts)| {
        when_complete(problem, &|node| {
            if let End::Complete { lexicon, winners, target: Some(target), .. } = &mut node.end {
                damage((lexicon, winners, target));
            }
        });
    };
    in_end("its form for r1 is not what it learned", |(lexicon, ..)| lexicon[0][0] = 1);
    in_end("its winner for r1-s1 is not ssY", |(_, winners, _)| winners[0] = 23);
    in_end("a winner per word", |(_, winners, _)| winners.clear());
    in_end("a row is not compared", |(.., target)| target.of_grammar.clear());
    in_end("compares other rows", |(.., target)| target.grammar += 1);
    let mut own_parent = dataset15();
    run_of(&mut own_parent).nodes[1].parent = Some(1);
    assert!(Checker::faults(&own_parent)[0].problem.contains("node 1 has no parent before it"));
    assert_node_fault(dataset15(), "it has ended, yet has branches", |node| {
        node.end = End::Incomplete;
        true
    });
}

#[test]
fn forms_must_fit_their_features() {
    type Damage = fn(&mut Run);
    let damages: [(Damage, _); 3] = [
        (|run| run.morphemes[0].given[0] = Some(2), "the given form of r1 does not fit"),
        (|run| run.words[0].surface.push(0), "the surface of r1-s1 does not fit"),
        (|run| run.words[0].surface[0] = 2, "the surface of r1-s1 does not fit"),
    ];
    for (damage, problem) in damages {
        let mut certificate = dataset15();
        damage(run_of(&mut certificate));
        assert!(Checker::faults(&certificate)[0].problem.contains(problem), "{problem}");
    }
}

#[test]
fn a_complete_hypothesis_must_beat_even_a_candidate_that_no_pair_cites() {
    let mut certificate = dataset15();
    let tableau = certificate.tableaux.iter_mut().find(|tableau| tableau.input == "sss").unwrap();
    tableau.violations.row_mut(23).fill(0);
    let faults = Checker::faults(&certificate);
    assert!(faults.iter().any(|fault| fault.problem.contains("it does not generate r1-s1")), "{faults:?}");
    assert!(
        faults.iter().any(|fault| fault.problem.contains("its verdict is not about the rows")),
        "{faults:?}"
    );
}

#[test]
fn a_file_that_is_no_whole_certificate_gets_a_clear_message() {
    let text = serde_json::to_string(&dataset15()).unwrap();
    for (content, code, message) in [
        (&text[..text.len() / 2], 2, "cut short"),
        ("", 2, "cut short"),
        ("input\toutput", 2, "not a certificate"),
        ("{\"constraints\": []}", 2, "`cbl verify --certificate` writes one"),
        (
            &text.replace("\"version\":1", "\"version\":7"),
            2,
            "format version 7, and this cbl reads version 1",
        ),
        (&text.replace("\"not_entails\"", "\"obvious\""), 1, "unknown variant `obvious`"),
        (&text.replacen("\"consistent\"", "0", 1), 1, "a `kind` is not a name"),
        (&text.replacen("\"eeeeeLWLW\"", "\"eeeeeLWL\"", 1), 1, "is not 9 marks"),
        (&text.replacen("\"rows\":[0]", "\"rows\":[99999]", 1), 1, "ERC 99999, which does not exist"),
        (&text.replacen("\"rows\":[0]", "\"rows\":[-1]", 1), 1, "invalid value"),
    ] {
        let ran = cbl(&["check", Scratch::new("json", content).path()]);
        let said = (ran.out + &ran.err).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(ran.code == code && said.contains(message), "{message}: {said}");
    }
}

#[test]
#[cfg(feature = "smt")]
fn each_exported_query_gets_the_answer_that_it_states() {
    let folder = tempfile::tempdir().unwrap();
    let mut certificate = dataset15();
    certificate.constraints[0] = "L\n(assert false)".into();
    let file = Scratch::new("json", serde_json::to_vec(&certificate).unwrap());
    assert_eq!(cbl(&["verify", file.path(), "--smtlib", folder.path().to_str().unwrap()]).code, 0);
    let scripts: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    assert_eq!(scripts.len(), certificate.claims.len());
    for script in scripts {
        let solver = z3::Solver::new();
        solver.from_string(script.as_str());
        assert!(!solver.get_assertions().is_empty());
        assert_eq!(
            solver.check() == z3::SatResult::Sat,
            script.contains("(set-info :status sat)"),
            "{script}"
        );
    }
}
