//! The checker: judges a certificate's claims and pairs, and its ranking conclusions.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{
    Case, Certificate, Claim, Completeness, Conclusion, Pair, RankingVerdict, Statement, Tableau, evidence,
    replay,
};
use crate::erc::{ConstraintSet, Erc};

/// Something wrong with a certificate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{part}: {problem}")]
pub struct Fault {
    /// The claim, pair or conclusion.
    pub part: String,
    /// What is wrong with it.
    pub problem: String,
}

impl Fault {
    /// A fault in one part.
    pub(crate) fn new(part: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { part: part.into(), problem: problem.into() }
    }
}

/// A success, or the problem in words.
pub(super) type Checked<T = ()> = Result<T, String>;
pub(super) type Rows<'a> = FxHashSet<&'a Erc>;

macro_rules! demand {
    ($condition:expr, $($problem:tt)+) => {
        if !$condition {
            return Err(format!($($problem)+));
        }
    };
}
pub(super) use demand;

/// The item that a certificate names by position.
pub(super) fn item<'a, T>(list: &'a [T], position: usize, kind: &str) -> Checked<&'a T> {
    list.get(position).ok_or_else(|| format!("it cites {kind} {position}, which does not exist"))
}

/// A certificate whose tables are well formed, ready to be judged.
pub struct Checker<'a> {
    pub(super) certificate: &'a Certificate,
    pub(super) ercs: Vec<Erc>,
    pub(super) tableau_of_form: FxHashMap<&'a [usize], &'a Tableau>,
}

impl<'a> Checker<'a> {
    /// Checks the shape of the tables, and that each claim is about ERCs that exist.
    pub fn new(certificate: &'a Certificate) -> Result<Self, Fault> {
        let width = certificate.constraints.len();
        let parse = |(i, marks): (usize, &String)| {
            let problem =
                || Fault::new(format!("ERC {i}"), format!("`{marks}` is not {width} marks W, L or e"));
            Erc::parse(marks).filter(|_| marks.len() == width).ok_or_else(problem)
        };
        let ercs = certificate.ercs.iter().enumerate().map(parse).collect::<Result<_, _>>()?;
        let mut checker = Self { certificate, ercs, tableau_of_form: FxHashMap::default() };
        for (i, tableau) in certificate.tableaux.iter().enumerate() {
            checker.add_tableau(tableau).map_err(|problem| Fault::new(format!("tableau {i}"), problem))?;
        }
        for (i, claim) in certificate.claims.iter().enumerate() {
            checker.rows(&claim.statement.mentions()).map_err(|problem| checker.claim_fault(i, problem))?;
        }
        Ok(checker)
    }

    /// Every fault in a certificate; none if it is valid.
    pub fn faults(certificate: &Certificate) -> Vec<Fault> {
        Checker::new(certificate).map_or_else(
            |fault| vec![fault],
            |checker| {
                let claims = (0..certificate.claims.len()).filter_map(|i| checker.claim(i).err());
                claims.chain(checker.faults_beyond_claims()).collect()
            },
        )
    }

    /// The certificate's ERCs.
    pub fn ercs(&self) -> &[Erc] {
        &self.ercs
    }

    /// Judges one claim by its evidence.
    pub fn claim(&self, i: usize) -> Result<(), Fault> {
        self.statement(&self.certificate.claims[i].statement).map_err(|problem| self.claim_fault(i, problem))
    }

    /// The faults in what ties the claims to the violations and to the conclusions.
    pub(crate) fn faults_beyond_claims(&self) -> Vec<Fault> {
        let Certificate { claim_count, claims, pairs, conclusions, .. } = self.certificate;
        let mut faults = Vec::new();
        if *claim_count != claims.len() {
            let problem = format!("{claim_count} were recorded, but {} are here", claims.len());
            faults.push(Fault::new("the claims", problem));
        }
        for (i, pair) in pairs.iter().enumerate() {
            faults.extend(self.pair(pair).err().map(|problem| Fault::new(format!("pair {i}"), problem)));
        }
        for conclusion in conclusions {
            faults.extend(match conclusion {
                Conclusion::Learning(run) => replay::run(self, run).err(),
                Conclusion::Ranking(verdict) => {
                    let part = format!("the ranking of {}", verdict.name);
                    self.ranking_verdict(verdict).err().map(|problem| Fault::new(part, problem))
                }
            });
        }
        faults
    }

    fn claim_fault(&self, i: usize, problem: String) -> Fault {
        let claim = &self.certificate.claims[i];
        Fault::new(format!("claim {i} ({}; {})", claim.statement.kind(), claim.place), problem)
    }

    fn add_tableau(&mut self, tableau: &'a Tableau) -> Checked {
        let Tableau { form, outputs, overt, violations, .. } = tableau;
        demand!(!outputs.is_empty(), "it has no candidates");
        demand!(violations.candidates() == outputs.len(), "it needs one row of violations per output");
        demand!(violations.width() == self.width(), "it needs one count per constraint in each row");
        if !form.is_empty() {
            demand!(overt.len() == outputs.len(), "it needs one overt form per output");
            demand!(
                self.tableau_of_form.insert(form, tableau).is_none(),
                "an earlier tableau has the same form"
            );
        }
        Ok(())
    }

    pub(crate) fn claims(&self) -> &[Claim] {
        &self.certificate.claims
    }

    pub(crate) fn width(&self) -> usize {
        self.certificate.constraints.len()
    }

    pub(super) fn rows(&self, positions: &[usize]) -> Checked<Rows<'_>> {
        positions.iter().map(|&i| item(&self.ercs, i, "ERC")).collect()
    }

    pub(super) fn cited(&self, claim: usize) -> Checked<&'a Statement> {
        Ok(&item(&self.certificate.claims, claim, "claim")?.statement)
    }

    fn statement(&self, statement: &Statement) -> Checked {
        let rows = statement.rows();
        match statement {
            Statement::Consistent { ranking, .. } => self.satisfied(rows, ranking),
            Statement::Inconsistent { conflict, .. } => {
                let conflict = self.among(conflict, &rows.iter().copied().collect())?;
                demand!(evidence::is_conflict(conflict), "its conflict does not fuse to an L and no W");
                Ok(())
            }
            Statement::Entails { ercs, fusions, .. } => self.entailed(rows, ercs, fusions),
            Statement::NotEntails { erc, ranking, .. } => {
                self.satisfied(rows, ranking)?;
                demand!(!evidence::satisfies(ranking, &self.ercs[*erc]), "its ranking satisfies the ERC too");
                Ok(())
            }
            Statement::JoinSound { sets, fusions, .. } => {
                demand!(fusions.len() == sets.len(), "it needs evidence for each set");
                sets.iter().zip(fusions).try_for_each(|(set, fusions)| self.entailed(set, rows, fusions))
            }
            Statement::JoinComplete { sets, evidence: Completeness::EntailsSet { set, fusions }, .. } => {
                self.entailed(rows, item(sets, *set, "set")?, fusions)
            }
            Statement::JoinComplete { sets, evidence: Completeness::Cases { trees }, .. } => {
                demand!(trees.len() == self.width(), "it needs a case analysis for each constraint");
                trees.iter().enumerate().try_for_each(|(c, tree)| self.cases(sets, rows, c, tree))
            }
        }
    }

    fn satisfied(&self, rows: &[usize], ranking: &[usize]) -> Checked {
        demand!(
            evidence::is_ranking(ranking, self.width()),
            "its ranking does not list each constraint once"
        );
        for &row in rows {
            let marks = &self.certificate.ercs[row];
            demand!(evidence::satisfies(ranking, &self.ercs[row]), "its ranking does not satisfy {marks}");
        }
        Ok(())
    }

    fn among(&self, cited: &[usize], rows: &FxHashSet<usize>) -> Checked<Vec<&Erc>> {
        demand!(cited.iter().all(|row| rows.contains(row)), "its evidence cites a row from outside the set");
        Ok(cited.iter().map(|&row| &self.ercs[row]).collect())
    }

    fn entailed(&self, rows: &[usize], ercs: &[usize], fusions: &[Vec<usize>]) -> Checked {
        demand!(fusions.len() == ercs.len(), "it needs a fusion for each ERC that is said to follow");
        let rows = rows.iter().copied().collect();
        for (&erc, fusion) in ercs.iter().zip(fusions) {
            let proved = evidence::proves(self.among(fusion, &rows)?, &self.ercs[erc]);
            demand!(proved, "the rows cited for {} do not entail it", self.certificate.ercs[erc]);
        }
        Ok(())
    }

    /// Confirms that for every w, the join entails "something in w outranks c" or some set does not.
    fn cases(&self, sets: &[Vec<usize>], join: &[usize], c: usize, tree: &[Case]) -> Checked {
        let (join, name) = (join.iter().copied().collect(), &self.certificate.constraints[c]);
        let mut pending = vec![(ConstraintSet::new(), ConstraintSet::new())];
        for case in tree {
            let (inside, outside) =
                pending.pop().ok_or_else(|| format!("the cases for {name} go on too long"))?;
            match case {
                Case::Split { constraint } => {
                    demand!(
                        *constraint < self.width() && *constraint != c,
                        "a case for {name} splits on no other constraint"
                    );
                    let split = ConstraintSet::of(*constraint);
                    pending.push((inside.clone(), &outside | &split));
                    pending.push((&inside | &split, outside));
                }
                Case::Entailed { fusion } => {
                    let erc = Erc::new(inside, ConstraintSet::of(c));
                    let proved = evidence::proves(self.among(fusion, &join)?, &erc);
                    demand!(proved, "the join is not shown to entail {}", erc.marks(self.width()));
                }
                Case::Refuted { set, ranking } => {
                    self.satisfied(item(sets, *set, "set")?, ranking)?;
                    let mut above = ranking.iter().take_while(|&&other| other != c);
                    demand!(
                        above.all(|&other| outside.contains(other)),
                        "a ranking puts too much above {name}"
                    );
                }
            }
        }
        demand!(pending.is_empty(), "the cases for {name} stop short");
        Ok(())
    }

    fn pair(&self, pair: &Pair) -> Checked {
        let tableau = item(&self.certificate.tableaux, pair.tableau, "tableau")?;
        let winner = item(&tableau.outputs, pair.winner, "candidate")?;
        let loser = item(&tableau.outputs, pair.loser, "candidate")?;
        let (stated, derived) =
            (item(&self.ercs, pair.erc, "ERC")?, tableau.violations.erc(pair.winner, pair.loser));
        demand!(
            *stated == derived,
            "for /{}/, {winner} ~ {loser} gives {}, not {}",
            tableau.input,
            derived.marks(self.width()),
            stated.marks(self.width())
        );
        Ok(())
    }

    fn ranking_verdict(&self, verdict: &RankingVerdict) -> Checked {
        let mut data: FxHashSet<Erc> = self.rows(&verdict.given)?.into_iter().cloned().collect();
        for winner in &verdict.winners {
            let tableau = item(&self.certificate.tableaux, winner.tableau, "tableau")?;
            item(&tableau.outputs, winner.candidate, "candidate")?;
            data.extend(
                (0..tableau.outputs.len()).map(|loser| tableau.violations.erc(winner.candidate, loser)),
            );
        }
        let data: Rows = data.iter().filter(|erc| !erc.is_trivial()).collect();
        let (Statement::Consistent { rows, .. } | Statement::Inconsistent { rows, .. }) =
            self.cited(verdict.verdict)?
        else {
            return Err("its verdict is no claim about consistency".into());
        };
        demand!(self.rows(rows)? == data, "its verdict is not about the rows that the winners give");
        if let Some(basis) = verdict.basis {
            let (
                Statement::Entails { rows: premises, ercs: derived, .. },
                Statement::Entails { rows, ercs, .. },
            ) = (self.cited(basis.sound)?, self.cited(basis.complete)?)
            else {
                return Err("its basis needs two entailment claims".into());
            };
            demand!(
                self.rows(premises)? == data && self.rows(ercs)? == data,
                "its basis is tied to other data"
            );
            demand!(self.rows(derived)? == self.rows(rows)?, "its two claims are about different bases");
        }
        Ok(())
    }
}
