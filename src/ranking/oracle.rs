//! The one door for verdicts that a result rests on.

use rustc_hash::FxHashSet;

use super::join::completeness;
use super::{Entailment, bcd, conflict, entailment, entails, is_consistent, join, rcd};
use crate::certificate::{Case, Certificate, Claim, Completeness, Halves, Recorder, Statement};
use crate::erc::{ConstraintSet, Erc, Hierarchy};
use crate::{Limit, Result};

/// A verdict, and the claim that records it if the oracle is recording.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The verdict.
    pub holds: bool,
    /// The claim's position in the certificate.
    pub claim: Option<usize>,
}

/// A join, and its two claims if the oracle is recording.
#[derive(Clone, Debug)]
pub struct Joined {
    /// The skeletal basis of the join.
    pub rows: Vec<Erc>,
    /// That it is sound, and that it is complete.
    pub claims: Option<Halves>,
}

/// Answers questions by the fast path and, if asked to, records each as a claim with its evidence.
///
/// Each method takes the place in the run as a closure, which is called only for a new claim.
#[derive(Debug)]
pub struct Oracle {
    width: usize,
    recorder: Option<Recorder>,
    stand_in: Option<fn(usize, &[&Erc]) -> bool>,
}

impl Oracle {
    /// An oracle for `width` constraints that records nothing.
    pub fn new(width: usize) -> Self {
        Self { width, recorder: None, stand_in: None }
    }

    /// An oracle that records every verdict.
    pub fn recording(width: usize) -> Self {
        Self { recorder: Some(Recorder::default()), ..Self::new(width) }
    }

    /// Has another procedure than RCD answer [`consistent`](Self::consistent), to put it to the judges.
    pub fn deciding_by(self, procedure: fn(usize, &[&Erc]) -> bool) -> Self {
        Self { stand_in: Some(procedure), ..self }
    }

    /// The number of constraints.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The recorder, if there is one.
    pub(crate) fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// The certificate of all that was recorded, for constraints with these names.
    pub fn certificate(self, constraints: Vec<String>) -> Certificate {
        self.recorder.unwrap_or_default().finish(constraints)
    }

    /// Whether some ranking satisfies the rows.
    #[inline]
    pub fn consistent<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Erc> + Clone,
        place: impl FnOnce() -> String,
    ) -> Answer {
        let holds = match self.stand_in {
            None => is_consistent(self.width, rows.clone()),
            Some(procedure) => procedure(self.width, &rows.clone().collect::<Vec<_>>()),
        };
        Answer { holds, claim: self.record_consistency(rows, holds, None, place) }
    }

    /// The hierarchy of [`bcd`] or, if the rows are inconsistent, the claim that says so.
    pub(crate) fn bcd<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Erc> + Clone,
        low: &ConstraintSet,
        place: impl FnOnce() -> String,
    ) -> std::result::Result<Hierarchy, Option<usize>> {
        let hierarchy = bcd(self.width, rows.clone(), low);
        let claim = self.record_consistency(rows, hierarchy.is_some(), hierarchy.as_ref(), place);
        hierarchy.ok_or(claim)
    }

    /// Records a verdict on consistency that was reached by some ranking algorithm, with its hierarchy.
    #[inline]
    pub(crate) fn record_consistency<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Erc>,
        holds: bool,
        hierarchy: Option<&Hierarchy>,
        place: impl FnOnce() -> String,
    ) -> Option<usize> {
        let (width, recorder) = (self.width, self.recorder.as_mut()?);
        let set = recorder.set(rows);
        // A wrong verdict gets empty evidence, which the judges then refuse.
        Some(recorder.claim(
            if holds { "consistent" } else { "inconsistent" },
            vec![set],
            |recorder, about| {
                let (rows, ercs) = (about[0].clone(), recorder.rows(&about[0]));
                let statement = if holds {
                    let ranking =
                        hierarchy.cloned().or_else(|| rcd(width, &ercs)).unwrap_or_default().ranking();
                    Statement::Consistent { rows, ranking }
                } else {
                    Statement::Inconsistent {
                        conflict: cited(&conflict(width, &ercs).unwrap_or_default(), &rows),
                        rows,
                    }
                };
                Claim { place: place(), statement }
            },
        ))
    }

    /// Whether the rows entail all of `ercs`. If not, the claim is about the first that does not follow.
    pub fn entails(&mut self, rows: &[Erc], ercs: &[Erc], place: impl FnOnce() -> String) -> Answer {
        let width = self.width;
        let missing = ercs.iter().find(|erc| !entails(width, rows, erc));
        let claim = self.recorder.as_mut().map(|recorder| {
            let about = vec![recorder.set(rows), recorder.set(missing.map_or(ercs, std::slice::from_ref))];
            recorder.claim(
                if missing.is_none() { "entails" } else { "not_entails" },
                about,
                |recorder, about| {
                    let (rows, ercs) = (about[0].clone(), about[1].clone());
                    let statement = match missing.map(|erc| entailment(width, &recorder.rows(&rows), erc)) {
                        None => {
                            Statement::Entails { fusions: fusions(width, recorder, &rows, &ercs), rows, ercs }
                        }
                        Some(Entailment::Refuted(ranking)) => {
                            Statement::NotEntails { rows, erc: ercs[0], ranking }
                        }
                        Some(Entailment::Proved(_)) => {
                            Statement::NotEntails { rows, erc: ercs[0], ranking: Vec::new() }
                        }
                    };
                    Claim { place: place(), statement }
                },
            )
        });
        Answer { holds: missing.is_none(), claim }
    }

    /// Records that a basis and its data entail each other.
    pub fn record_basis(&mut self, data: &[Erc], basis: &[Erc], name: &str) -> Option<Halves> {
        self.recorder.as_ref()?;
        let sound = self.entails(data, basis, || format!("{name}: the data entail the basis")).claim?;
        let complete = self.entails(basis, data, || format!("{name}: the basis entails the data")).claim?;
        Some(Halves { sound, complete })
    }

    /// The [`join()`] of some sets.
    pub fn join(&mut self, sets: &[Vec<Erc>], limit: Limit, place: impl Fn() -> String) -> Result<Joined> {
        let (width, rows) = (self.width, join(self.width, sets, limit)?);
        let Some(recorder) = &mut self.recorder else { return Ok(Joined { rows, claims: None }) };
        let sets: Vec<Vec<usize>> = sets.iter().map(|set| recorder.set(set)).collect();
        let joined = recorder.set(&rows);
        let stored: Vec<Vec<Erc>> = sets.iter().map(|set| recorder.rows(set)).collect();
        let mut evidence = completeness(width, &stored, &recorder.rows(&joined), limit)?;
        let rename = |fusion: &mut Vec<usize>| *fusion = cited(fusion, &joined);
        match &mut evidence {
            Completeness::EntailsSet { fusions, .. } => fusions.iter_mut().for_each(rename),
            Completeness::Cases { trees } => trees.iter_mut().flatten().for_each(|case| {
                if let Case::Entailed { fusion } = case {
                    rename(fusion);
                }
            }),
        }
        let sound = recorder.claim("join_sound", sets.clone(), |recorder, sets| {
            let fusions = sets.iter().map(|set| fusions(width, recorder, set, &joined)).collect();
            Claim {
                place: place(),
                statement: Statement::JoinSound { sets: sets.to_vec(), rows: joined.clone(), fusions },
            }
        });
        let complete = recorder.claim("join_complete", sets, |_, sets| Claim {
            place: place(),
            statement: Statement::JoinComplete { sets: sets.to_vec(), rows: joined, evidence },
        });
        Ok(Joined { rows, claims: Some(Halves { sound, complete }) })
    }
}

/// For each of `ercs`, the rows that prove it, all as the recorder numbers them.
fn fusions(width: usize, recorder: &Recorder, rows: &[usize], ercs: &[usize]) -> Vec<Vec<usize>> {
    let (premises, known): (_, FxHashSet<_>) = (recorder.rows(rows), rows.iter().collect());
    let proof = |(position, erc): (&usize, Erc)| match known.contains(position) {
        true => vec![*position],
        false => match entailment(width, &premises, &erc) {
            Entailment::Proved(fusion) => cited(&fusion, rows),
            Entailment::Refuted(_) => Vec::new(),
        },
    };
    ercs.iter().zip(recorder.rows(ercs)).map(proof).collect()
}

fn cited(positions: &[usize], rows: &[usize]) -> Vec<usize> {
    positions.iter().map(|&position| rows[position]).collect()
}
