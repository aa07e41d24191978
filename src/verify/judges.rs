//! Hands each claim of a certificate to the three judges, and tallies their verdicts.

use rayon::prelude::*;
use serde::Serialize;

use crate::certificate::{Certificate, Checker, Claim, Fault, Statement};
use crate::solvers::{Verdict, lp::Lp};

/// Claims per solver. A solver gets slower as ERCs pile up in it, and a new one takes time to start.
const CLAIMS_PER_SOLVER: usize = 256;

/// One of the three judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Engine {
    /// The evidence checker.
    Checker,
    /// z3.
    Smt,
    /// The linear program.
    Lp,
}

/// What one engine made of some claims. The four counts add up to the number of claims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Claims that it confirmed.
    pub checked: usize,
    /// Claims that it refuted.
    pub disagreed: usize,
    /// Claims that it could not decide.
    pub undecided: usize,
    /// Claims of a kind that it has no encoding for.
    pub not_applicable: usize,
}

impl FromIterator<Verdict> for Tally {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            *match verdict {
                Verdict::Confirmed => &mut tally.checked,
                Verdict::Disagreed => &mut tally.disagreed,
                Verdict::Undecided => &mut tally.undecided,
                Verdict::NotApplicable => &mut tally.not_applicable,
            } += 1;
        }
        tally
    }
}

/// The four groups that claims are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    /// A set is consistent.
    Consistent,
    /// A set is inconsistent.
    Inconsistent,
    /// A set does or does not entail something.
    Entailment,
    /// A join is sound, or is complete.
    Join,
}

impl ClaimKind {
    /// All of them, each with its name in reports.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Consistent, "consistent"),
        (Self::Inconsistent, "inconsistent"),
        (Self::Entailment, "entailment"),
        (Self::Join, "join"),
    ];

    /// The group of a statement.
    pub fn of(statement: &Statement) -> Self {
        match statement {
            Statement::Consistent { .. } => Self::Consistent,
            Statement::Inconsistent { .. } => Self::Inconsistent,
            Statement::Entails { .. } | Statement::NotEntails { .. } => Self::Entailment,
            Statement::JoinSound { .. } | Statement::JoinComplete { .. } => Self::Join,
        }
    }
}

/// A certificate, and what each engine made of it.
#[derive(Clone, Debug)]
pub struct Verification {
    /// What was judged.
    pub certificate: Certificate,
    /// What the checker found wrong, in the claims or in what ties them to the data and the conclusions.
    pub faults: Vec<Fault>,
    checker: Vec<Verdict>,
    smt: Option<Vec<Verdict>>,
    lp: Vec<Verdict>,
}

impl Verification {
    /// Has every engine judge every claim. `progress` hears how many more verdicts of a solver are in.
    pub fn of(certificate: Certificate, progress: &(dyn Fn(usize) + Sync)) -> Self {
        let claims = &certificate.claims;
        let checker = match Checker::new(&certificate) {
            Ok(checker) => checker,
            Err(fault) => {
                let undecided = vec![Verdict::Undecided; claims.len()];
                let smt = cfg!(feature = "smt").then(|| undecided.clone());
                return Self {
                    certificate,
                    faults: vec![fault],
                    checker: undecided.clone(),
                    smt,
                    lp: undecided,
                };
            }
        };
        let (by_smt, by_lp) = (|| judge_by_smt(&checker, progress), || judge_by_lp(&checker, progress));
        let by_checker = || {
            ((0..claims.len()).map(|i| checker.claim(i)).collect::<Vec<_>>(), checker.faults_beyond_claims())
        };
        let (smt, (lp, (results, other_faults))) = rayon::join(by_smt, || rayon::join(by_lp, by_checker));
        let checker = results.iter().map(|result| Verdict::of(Some(result.is_ok()))).collect();
        let faults = results.into_iter().filter_map(Result::err).chain(other_faults).collect();
        Self { certificate, faults, checker, smt, lp }
    }

    /// An engine's verdict on each claim, or `None` if it is not built in.
    pub fn verdicts(&self, engine: Engine) -> Option<&[Verdict]> {
        match engine {
            Engine::Checker => Some(&self.checker),
            Engine::Smt => self.smt.as_deref(),
            Engine::Lp => Some(&self.lp),
        }
    }

    /// An engine's verdicts on the claims of one kind, or on all.
    pub fn tally(&self, engine: Engine, kind: Option<ClaimKind>) -> Option<Tally> {
        let verdicts = self.verdicts(engine)?.iter().zip(&self.certificate.claims);
        let of_kind =
            verdicts.filter(|(_, claim)| kind.is_none_or(|kind| ClaimKind::of(&claim.statement) == kind));
        Some(of_kind.map(|(verdict, _)| *verdict).collect())
    }

    /// The number of claims of one kind.
    pub fn claims(&self, kind: ClaimKind) -> usize {
        self.certificate.claims.iter().filter(|claim| ClaimKind::of(&claim.statement) == kind).count()
    }

    /// Each claim that an engine refuted or left undecided, in order.
    pub fn objections(&self) -> Vec<(usize, Engine, Verdict)> {
        let mut objections = Vec::new();
        for claim in 0..self.certificate.claims.len() {
            for engine in [Engine::Checker, Engine::Smt, Engine::Lp] {
                if let Some(verdict @ (Verdict::Disagreed | Verdict::Undecided)) =
                    self.verdicts(engine).map(|all| all[claim])
                {
                    objections.push((claim, engine, verdict));
                }
            }
        }
        objections
    }

    /// Whether the run stands. Unless `strict`, an LP that could not decide, or SMT that is not built
    /// in, does not count against it.
    pub fn confirmed(&self, strict: bool) -> bool {
        let excused = |&(_, engine, verdict): &(usize, Engine, Verdict)| {
            !strict && engine == Engine::Lp && verdict == Verdict::Undecided
        };
        self.faults.is_empty() && self.objections().iter().all(excused) && (!strict || self.smt.is_some())
    }
}

fn in_batches(
    checker: &Checker,
    progress: &(dyn Fn(usize) + Sync),
    judge: impl Fn(&[Claim]) -> Vec<Verdict> + Sync,
) -> Vec<Verdict> {
    let judged = checker.claims().par_chunks(CLAIMS_PER_SOLVER).map(|batch| {
        let verdicts = judge(batch);
        progress(batch.len());
        verdicts
    });
    judged.collect::<Vec<_>>().concat()
}

fn judge_by_lp(checker: &Checker, progress: &(dyn Fn(usize) + Sync)) -> Vec<Verdict> {
    in_batches(checker, progress, |batch| {
        let mut lp = Lp::new(checker.width(), checker.ercs());
        batch.iter().map(|claim| lp.judge(&claim.statement)).collect()
    })
}

/// z3's verdict on each claim of a well-formed certificate, or `None` in a build without z3.
#[cfg_attr(not(feature = "smt"), expect(unused_variables))]
pub fn judge_by_smt(checker: &Checker, progress: &(dyn Fn(usize) + Sync)) -> Option<Vec<Verdict>> {
    #[cfg(feature = "smt")]
    return Some(in_batches(checker, progress, |batch| {
        let mut smt = crate::solvers::smt::Smt::new(checker.width(), checker.ercs());
        batch.iter().map(|claim| smt.judge(&claim.statement)).collect()
    }));
    #[cfg(not(feature = "smt"))]
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::erc::Erc;
    use crate::ranking::Oracle;
    use Verdict::{Confirmed, Disagreed, NotApplicable, Undecided};

    /// A valid certificate of one consistent and two inconsistent sets, whose last got these verdicts.
    fn judged(smt: Option<Verdict>, lp: Verdict) -> Verification {
        let mut oracle = Oracle::recording(2);
        for marks in ["WL", "eL", "Le"] {
            oracle.consistent(Erc::parse(marks).iter(), String::new);
        }
        let certificate = oracle.certificate(vec![String::new(); 2]);
        let last = |verdict| vec![Confirmed, Confirmed, verdict];
        Verification {
            certificate,
            faults: Vec::new(),
            checker: last(Confirmed),
            smt: smt.map(last),
            lp: last(lp),
        }
    }

    #[test]
    fn only_an_undecided_lp_or_an_absent_z3_is_excused_and_never_when_strict() {
        for (smt, lp, leniently, strictly) in [
            (Some(Confirmed), Confirmed, true, true),
            (Some(Confirmed), NotApplicable, true, true),
            (Some(Confirmed), Undecided, true, false),
            (None, Confirmed, true, false),
            (Some(Confirmed), Disagreed, false, false),
            (Some(Undecided), Confirmed, false, false),
            (Some(Disagreed), Confirmed, false, false),
        ] {
            assert_eq!(
                [false, true].map(|strict| judged(smt, lp).confirmed(strict)),
                [leniently, strictly],
                "{smt:?} {lp:?}"
            );
        }
    }

    #[test]
    fn what_was_not_decided_is_never_counted_as_checked() {
        let verification = judged(None, Undecided);
        assert_eq!(ClaimKind::ALL.map(|(kind, _)| verification.claims(kind)), [1, 2, 0, 0]);
        let tally = verification.tally(Engine::Lp, Some(ClaimKind::Inconsistent));
        assert_eq!(tally, Some(Tally { checked: 1, undecided: 1, ..Tally::default() }));
        assert_eq!(verification.tally(Engine::Smt, None), None);
        assert_eq!(verification.objections(), [(2, Engine::Lp, Undecided)]);
    }
}
