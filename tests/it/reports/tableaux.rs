//! `cbl tableau`.

use cbl::erc::{ConstraintSet, Hierarchy};
use cbl::ranking::Evaluation;
use cbl::tableau::Violations;
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use unicode_width::UnicodeWidthStr;

use super::{NASALS, narrow};
use crate::common::{Ran, Scratch, cbl, sample};

const SMALL: &str =
    "\t\t\tA\tB\tC\nin\twin\t1\t\t1\t2\n\tearly\t\t1\t\t\n\tlate\t\t\t3\t\n\tlast\t\t\t1\t9\n";

fn on(table: &str, args: &[&str]) -> Ran {
    let file = Scratch::new("txt", table);
    cbl(&[&["tableau", file.path()], args].concat())
}

fn csv(args: &[&str]) -> Vec<String> {
    on(SMALL, &[args, &["--format", "csv"]].concat()).out.lines().map(String::from).collect()
}

#[test]
fn the_fatal_star_is_the_first_that_the_winner_lacks_and_all_after_it_is_shaded() {
    let ran = on(SMALL, &["--ranking", "A >> B >> C"]);
    let lines = ran.out.lines().collect_vec();
    assert_eq!(lines[0], "  in    ║ A  │  B   │ C  │");
    assert_eq!(
        lines[2..],
        [
            "☞ win   ║    │  *   │ 2  │",
            "  early ║ *! │░░░░░░│░░░░│",
            "  late  ║    │ **!* │░░░░│",
            "  last  ║    │  *   │ 9! │"
        ]
    );
    assert_eq!(ran.code, 0);
    assert_eq!(on(SMALL, &["--ranking", "{A, B} ≫ C"]).out.lines().next().unwrap().matches('┊').count(), 1);
}

#[test]
fn each_style_has_its_marks() {
    let ranking = ["--ranking", "A >> B >> C", "--candidate", "late", "--style"];
    let rows = |style| csv(&[&ranking[..], &[style]].concat())[1..].to_vec();
    assert_eq!(rows("numbers"), ["in,☞,win,,1,2", "in,,late,,3!,"]);
    assert_eq!(rows("combined"), ["in,☞,win,,*,**", "in,,late,,**!* W,L"]);
    assert_eq!(rows("comparative"), ["in,win,late,,W,L"]);
}

#[test]
fn a_ranking_that_fails_the_data_or_leaves_a_conflict_says_so() {
    let wrong = on(SMALL, &["--ranking", "C >> B >> A"]);
    assert!(wrong.out.contains("☹ win") && wrong.out.contains("☞ early"), "{}", wrong.out);
    assert!(wrong.code == 1 && wrong.out.contains("picks early, where the data have win"));
    let open = on(SMALL, &["--ranking", "A"]);
    assert!(open.err.contains("omits these, which go last: B, C"), "{}", open.err);
    assert!(open.code == 1 && open.out.contains("open between win and late"), "{}", open.out);
}

#[test]
fn a_loser_with_the_winners_violations_is_a_fault_unless_it_wins_too() {
    let tied = on(&format!("{SMALL}\ttwin\t\t\t1\t2\n"), &[]);
    assert!(
        tied.code == 1 && tied.out.contains("☞ twin") && tied.out.contains("also picks twin"),
        "{}",
        tied.out
    );
    assert_eq!(on(&format!("{SMALL}\ttwin\t1\t\t1\t2\n"), &[]).code, 0);
}

#[test]
fn hiding_a_column_or_a_row_changes_no_verdict() {
    let ran = on(SMALL, &["--ranking", "A >> B >> C", "--constraints", "C,B", "--candidate", "early"]);
    assert!(
        ran.out.contains("☞ win") && ran.out.contains("early loses on A") && !ran.out.contains('!'),
        "{}",
        ran.out
    );
    let outputs = |losers| {
        csv(&["--losers", losers])[1..].iter().map(|row| row.split(',').nth(2).unwrap().to_owned()).join(" ")
    };
    assert_eq!(outputs("contenders"), "win early late");
    assert_eq!(outputs("crucial"), "win early late");
    assert_eq!(outputs("all"), "win early late last");
}

#[test]
fn mistakes_are_named() {
    for (args, message) in [
        (&["--input", "inn"][..], "no input `inn`; did you mean `in`?"),
        (&["--input", "2"], "no input `2`"),
        (&["--candidate", "lete"], "did you mean `late`?"),
        (&["--ranking", "A >> B, A"], "`A` twice"),
        (&["--ranking", "A >> >> B"], "on each side"),
        (&["--constraints", "A,Dep"], "no constraint `Dep`"),
    ] {
        let ran = on(SMALL, args);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(message), "{args:?}: {}", ran.err);
    }
}

#[test]
fn a_file_without_winners_is_shown_unranked() {
    let ran = on(&SMALL.replace("win\t1", "win\t"), &[]);
    assert!(ran.code == 0 && ran.out.contains("***") && !ran.out.contains(['☞', '!', '░']), "{}", ran.out);
}

#[test]
fn a_language_gets_its_own_outputs_under_the_hierarchy_that_rank_gives() {
    let shown = cbl(&["tableau", "L75", "--format", "json"]).json();
    assert_eq!(shown["hierarchy"], cbl(&["rank", "L75", "--format", "json"]).json()["hierarchy"]);
    let languages = cbl(&["typology", "--format", "json"]).json();
    let optima = shown["tableaux"].as_array().unwrap().iter().map(|tableau| {
        let candidates = tableau["candidates"].as_array().unwrap().iter();
        candidates.filter(|candidate| candidate["optimal"] == true).map(|c| c["output"].clone()).collect_vec()
    });
    assert_eq!(serde_json::Value::from(optima.collect_vec()), languages["languages"][74]["outputs"]);
    assert_eq!(
        cbl(&["tableau", "L75", "--input", "r1-s2"]).out,
        cbl(&["tableau", "L75", "--input", "ss-Y"]).out
    );
}

#[test]
fn combining_accents_take_no_column() {
    // Typed with its accents composed, which the file's are not.
    let ran = cbl(&["tableau", NASALS, "--candidate", "ãŋ.t͡ʃə̰"]);
    let letters = |line: &str| line.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).count();
    assert!(ran.out.contains("d͡ʒ"), "{}{}", ran.out, ran.err);
    assert!(ran.out.lines().take(4).map(letters).all_equal(), "{}", ran.out);
}

#[test]
fn a_wide_tableau_is_cut_to_the_terminal_and_loses_no_column() {
    let Some(path) = sample("otsoft/vesik_nest_full.txt") else { return };
    let ran = narrow(80, &["tableau", path.to_str().unwrap(), "--input", "100", "--constraints", "all"]);
    assert!(ran.out.lines().all(|line| line.width() <= 80));
    let winners = ran.out.lines().filter(|line| line.starts_with('☞'));
    assert_eq!(winners.map(|line| line.matches(['┊', '│']).count()).sum::<usize>(), 74);
}

#[test]
fn the_optima_are_those_of_the_total_refinements() {
    let (mut random, mut open) = (rand_pcg::Pcg32::seed_from_u64(1), 0);
    for _ in 0..400 {
        let rows = (0..6).map(|_| [(); 5].map(|()| random.random_range(0..3))).collect_vec();
        let level = [(); 5].map(|()| random.random_range(0..3));
        let strata = (0..3).map(|stratum| ConstraintSet::from_fn(5, |c| level[c] == stratum));
        let hierarchy = Hierarchy { strata: strata.filter(|stratum| !stratum.is_empty()).collect() };
        let refinements = (0..5).permutations(5).filter(|order| order.is_sorted_by_key(|&c| level[c]));
        let winners = refinements
            .flat_map(|order| (0..6).min_set_by_key(|&i| order.iter().map(|&c| rows[i][c]).collect_vec()));
        let evaluation = Evaluation::of(&Violations::from_rows(5, &rows), &hierarchy);
        assert_eq!(
            (0..6).filter(|&i| evaluation.picks(i)).collect_vec(),
            winners.sorted().dedup().collect_vec()
        );
        assert!(evaluation.losses.iter().flatten().all(|loss| !loss.fatal.is_empty()));
        open += usize::from(evaluation.optima.len() > 1);
    }
    assert!((50..350).contains(&open), "{open}");
}

#[test]
fn a_wide_tableau_leaves_out_the_constraints_that_tell_nothing_apart() {
    let (names, alike) = ((0..12).map(|c| format!("Same{c}")).join("\t"), "\t1".repeat(12));
    let out = on(&format!("\t\t\tDecides\t{names}\nin\twin\t1\t0{alike}\n\tlose\t\t1{alike}\n"), &[]).out;
    let header = out.lines().next().unwrap();
    assert!(header.contains("Decides") && !header.contains("Same"), "{out}");
}
