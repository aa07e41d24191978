//! The fast path against the three judges, and the judges against false claims.

use cbl::Limits;
use cbl::certificate::{Certificate, Checker, Completeness, Statement};
use cbl::ranking::{Oracle, skeletal_basis};
use cbl::verify::Verdict;
use cbl::verify::{Engine, Verification};

use super::check;
use super::generators::Case;

/// The most constraints on which the LP must decide.
const LP_DECIDES: usize = 32;

/// Claims of every kind about a case.
fn claims<const MIN: usize, const MAX: usize>(
    Case { width, sets, claim }: &Case<MIN, MAX>,
    with_join: bool,
) -> Certificate {
    let mut oracle = Oracle::recording(*width);
    oracle.consistent(sets[0].iter(), String::new);
    oracle.entails(&sets[0], std::slice::from_ref(claim), String::new);
    if with_join {
        oracle.join(sets, Limits::default().rows, String::new).unwrap();
    }
    let certificate = oracle.certificate((0..*width).map(|c| format!("C{c}")).collect());
    assert_eq!(certificate.claims.len(), if with_join { 4 } else { 2 });
    certificate
}

/// Every engine must give `expected`, except that the LP may be undecided on wide sets.
fn assert_verdicts(certificate: Certificate, expected: Verdict) {
    let verification = Verification::of(certificate, &|_| {});
    let Certificate { claims, constraints, .. } = &verification.certificate;
    assert_eq!(verification.verdicts(Engine::Smt).is_some(), cfg!(feature = "smt"));
    for engine in [Engine::Checker, Engine::Smt, Engine::Lp] {
        for (&verdict, claim) in verification.verdicts(engine).unwrap_or_default().iter().zip(claims) {
            match (engine, &claim.statement) {
                (Engine::Lp, Statement::JoinComplete { .. }) => assert_eq!(verdict, Verdict::NotApplicable),
                (Engine::Lp, _) if constraints.len() > LP_DECIDES && verdict == Verdict::Undecided => {}
                _ => assert_eq!(verdict, expected, "{engine:?} on {:?}", claim.statement),
            }
        }
    }
}

/// The opposite of each claim, with the best evidence at hand. A join loses its first row.
fn falsified(mut certificate: Certificate) -> Certificate {
    let ranking: Vec<usize> = (0..certificate.constraints.len()).collect();
    certificate.claims.retain_mut(|claim| {
        claim.statement = match claim.statement.clone() {
            Statement::Consistent { rows, .. } => Statement::Inconsistent { conflict: rows.clone(), rows },
            Statement::Inconsistent { rows, .. } => Statement::Consistent { rows, ranking: ranking.clone() },
            Statement::Entails { rows, ercs, .. } => {
                Statement::NotEntails { rows, erc: ercs[0], ranking: ranking.clone() }
            }
            Statement::NotEntails { rows, erc, .. } => {
                Statement::Entails { fusions: vec![rows.clone()], rows, ercs: vec![erc] }
            }
            Statement::JoinComplete { sets, rows, evidence } if !rows.is_empty() => {
                Statement::JoinComplete { sets, rows: rows[1..].to_vec(), evidence }
            }
            Statement::JoinSound { .. } | Statement::JoinComplete { .. } => return false,
        };
        true
    });
    certificate.claim_count = certificate.claims.len();
    certificate
}

#[test]
fn all_engines_confirm_the_fast_path_on_few_constraints() {
    check(300, (|case| assert_verdicts(claims(&case, true), Verdict::Confirmed)) as fn(Case<1, 10>));
}

#[test]
fn all_engines_confirm_the_fast_path_up_to_32_constraints() {
    check(
        150,
        (|case| assert_verdicts(claims(&case, case.width <= 16), Verdict::Confirmed)) as fn(Case<11, 32>),
    );
}

/// As in a real run, one solver meets many claims. Each case is fifty sets.
#[test]
fn all_engines_confirm_many_claims_at_once() {
    check(
        20,
        (|cases: [Case<2, 12>; 25]| {
            let mut oracle = Oracle::recording(12);
            for set in cases.iter().flat_map(|case| &case.sets[..case.sets.len().min(2)]) {
                oracle.consistent(set.iter(), String::new);
            }
            assert_verdicts(oracle.certificate(vec![String::new(); 12]), Verdict::Confirmed);
        }) as fn([Case<2, 12>; 25]),
    );
}

#[test]
fn no_engine_contradicts_the_fast_path_on_both_sides_of_64() {
    check(40, (|case| assert_verdicts(claims(&case, false), Verdict::Confirmed)) as fn(Case<60, 70>));
}

#[test]
fn dense_sets_that_bog_down_a_search_through_ranks_are_still_decided() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let mut row = || String::from_iter((0..60).map(|_| ['W', 'L', 'e'][rng.random_range(0..3)]));
    // Each begins with a W, so the set is consistent.
    let mut rows = [(); 40].map(|()| cbl::erc::Erc::parse(&format!("W{}", row())).unwrap()).to_vec();
    let mut oracle = Oracle::recording(61);
    oracle.record_basis(&rows, &skeletal_basis(61, &rows).unwrap(), "").unwrap();
    rows.push(cbl::erc::Erc::parse("LW").unwrap());
    oracle.consistent(rows.iter(), String::new);
    let certificate = oracle.certificate(vec![String::new(); 61]);
    assert_verdicts(certificate.clone(), Verdict::Confirmed);
    assert_verdicts(falsified(certificate), Verdict::Disagreed);
}

#[test]
fn all_engines_refute_false_claims() {
    check(
        200,
        (|case| assert_verdicts(falsified(claims(&case, case.width <= 12)), Verdict::Disagreed))
            as fn(Case<1, 32>),
    );
    check(
        20,
        (|case| assert_verdicts(falsified(claims(&case, false)), Verdict::Disagreed)) as fn(Case<60, 70>),
    );
}

fn assert_checked<const MIN: usize, const MAX: usize>(case: Case<MIN, MAX>) {
    let certificate = claims(&case, case.width <= 12);
    assert_eq!(Checker::faults(&certificate), []);
    let falsified = falsified(certificate);
    assert_eq!(Checker::faults(&falsified).len(), falsified.claims.len());
    if let Some(basis) = skeletal_basis(case.width, &case.sets[0]) {
        let mut oracle = Oracle::recording(case.width);
        assert!(oracle.record_basis(&case.sets[0], &basis, "").is_some());
        let certificate = oracle.certificate(falsified.constraints);
        assert!(certificate.claims.iter().all(|claim| claim.statement.kind() == "entails"));
        assert_eq!(Checker::faults(&certificate), []);
    }
}

#[test]
fn the_checker_accepts_the_fast_paths_evidence_on_narrow_sets() {
    check(5000, assert_checked as fn(Case<1, 16>));
}

#[test]
fn the_checker_accepts_the_fast_paths_evidence_on_wide_sets() {
    check(300, assert_checked as fn(Case<17, 140>));
}

#[test]
fn a_join_is_proved_complete_on_both_sides_of_64() {
    let chain = |width: usize, swapped: usize| {
        let mut order: Vec<usize> = (0..width).collect();
        order.swap(swapped, swapped + 1);
        let set = |c: usize| cbl::erc::ConstraintSet::of(c);
        order.windows(2).map(|pair| cbl::erc::Erc::new(set(pair[0]), set(pair[1]))).collect()
    };
    for width in [63, 64, 66] {
        let case = Case::<0, 0> {
            width,
            sets: vec![chain(width, 3), chain(width, width - 2)],
            claim: Default::default(),
        };
        let certificate = claims(&case, true);
        let by_cases = |statement: &Statement| {
            matches!(statement, Statement::JoinComplete { evidence: Completeness::Cases { .. }, .. })
        };
        assert!(certificate.claims.iter().any(|claim| by_cases(&claim.statement)));
        assert_verdicts(certificate, Verdict::Confirmed);
    }
}

#[test]
fn a_join_stops_at_its_limit_and_not_before() {
    // Each of `pairs` pairs has a member above the last constraint, which takes 2^pairs cases.
    let join = |pairs: usize| {
        let (set, last) = (cbl::erc::ConstraintSet::of, 2 * pairs + 2);
        let shared = (0..pairs).map(|i| cbl::erc::Erc::new(&set(2 * i) | &set(2 * i + 1), set(last)));
        let sets = [[last - 1, last - 2], [last - 2, last - 1]]
            .map(|[w, l]| shared.clone().chain([cbl::erc::Erc::new(set(w), set(l))]).collect());
        let mut limit = Limits::default().rows;
        limit.max = 2000;
        cbl::ranking::join(last + 1, &sets, limit)
    };
    assert_eq!(join(7).unwrap().len(), 7);
    assert!(matches!(join(10), Err(cbl::Error::Limit { .. })));
}
