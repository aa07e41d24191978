//! The search for the languages of Harmonic Grammar.
//!
//! A region is the weights under which some chosen winners win. It knows which candidates can still win
//! anywhere in it, and splits on an input that has several. Rivals that cannot win in a region need
//! no row there, so deep regions are cheap.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::profiles::Profiles;
use super::vertex::{Demand, Overflow, Rows, Vertex, Whole};
use super::{Found, Problem};
use crate::forecast::admit_leaves;
use crate::tableau::Scale;
use crate::{Error, Limit};

/// Regions are split until there are this many to share among the threads.
const SHARED_OUT: usize = 64;
/// A search that passes this many languages is forecast before it goes on.
const FEW: usize = 2_000;
/// The regions that stand for each stratum of that forecast.
const SAMPLE: usize = 4;

/// Why a search stopped early.
pub enum Stop {
    Overflow,
    Error(Error),
}

impl From<Overflow> for Stop {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

#[derive(Clone)]
struct Region<T> {
    rows: Rows<T>,
    vertex: Vertex<T>,
    /// Each input's winner, where that is settled.
    winners: Box<[u32]>,
    /// The other inputs, each with the profiles that may still win.
    open: Vec<(usize, Vec<u32>)>,
}

/// A region with the input that splits it and that input's profiles, and the one that wins in this part.
/// The parts share their region until they are entered, as it can be large.
type Part<T> = (Arc<(Region<T>, usize, Vec<u32>)>, u32);

/// A language before the number of them is known. Its weights give its winners, which can take far more room.
struct Language<T> {
    weights: Vec<T>,
    hash_of_winners: u64,
}

/// What a region comes to.
enum Split<T> {
    Language(Language<T>),
    Parts(Vec<Part<T>>),
}

struct Search<'a, T> {
    problem: &'a Problem<'a>,
    inputs: Vec<Profiles<T>>,
    /// What the violations were multiplied by to clear their fractions.
    unit: BigInt,
    refuted: AtomicUsize,
}

/// The languages with their weights, in no set order.
pub fn languages<T: Whole>(
    problem: &Problem,
    limit: Limit,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Found, Stop> {
    let fractions = problem.scales.iter().flat_map(|scale| match scale {
        Scale::Counts => &[][..],
        Scale::Ranks(values) => values,
    });
    let unit = fractions.fold(BigInt::one(), |unit, value| unit.lcm(value.denom()));
    let inputs = problem.tableaux.par_iter().map(|tableau| Profiles::new(tableau, problem.scales, &unit));
    let inputs = inputs.collect::<Result<_, _>>()?;
    let search = Search::<T> { problem, inputs, unit, refuted: 0.into() };
    let done = match search.root()?.map(|root| search.split(root)).transpose()? {
        None => Vec::new(),
        Some(Split::Language(language)) => limit.admit(1).map(|()| vec![language])?,
        Some(Split::Parts(parts)) => search.within(parts, limit, progress)?,
    };
    let languages = done.into_par_iter().map(|language| search.confirmed(language));
    let languages = languages.collect::<Result<_, _>>()?;
    let co_optima = search.inputs.into_iter().map(|input| input.candidates).collect();
    Ok(Found { co_optima, languages, refuted: search.refuted.into_inner() })
}

impl<T: Whole> Search<'_, T> {
    /// All weights that obey the a priori rankings, if any do.
    fn root(&self) -> Result<Option<Region<T>>, Stop> {
        let width = self.problem.scales.len();
        let (mut rows, mut vertex) = (Rows::new(width), Vertex::new(width));
        for (i, erc) in self.problem.a_priori.iter().enumerate() {
            let [higher, lower] = [erc.w(), erc.l()].map(|set| {
                (0..width).map(|c| if set.contains(c) { T::one() } else { T::zero() }).collect_vec()
            });
            rows.push(Demand::APriori(i), &higher, &lower)?;
        }
        let open = self.inputs.iter().map(|input| input.unbounded.clone()).enumerate().collect();
        let winners = vec![0; self.inputs.len()].into();
        Ok(vertex.meet(&rows)?.is_none().then_some(Region { rows, vertex, winners, open }))
    }

    /// The languages of some parts, unless they are past the limit.
    fn within(
        &self,
        parts: Vec<Part<T>>,
        limit: Limit,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Language<T>>, Stop> {
        let refuted = self.refuted.load(Relaxed);
        match self.explore(parts.clone(), limit.at_most(FEW), progress) {
            Err(Stop::Error(Error::Limit { .. })) if limit.max > FEW => {}
            found => return found,
        }
        // Regions with about as many candidates left have about as many languages.
        let child = |part| {
            Ok(match self.enter(part)? {
                Split::Language(_) => (0, Vec::new()),
                Split::Parts(parts) => {
                    let (region, _, live) = &*parts[0].0;
                    let n = live.len() + region.open.iter().map(|(_, live)| live.len()).sum::<usize>();
                    ((8.0 * (n as f64).ln()) as usize, parts)
                }
            })
        };
        admit_leaves(limit, parts.clone(), SAMPLE, |parts: Vec<_>| {
            parts.into_par_iter().map(child).collect::<Result<_, Stop>>()
        })?;
        self.refuted.store(refuted, Relaxed);
        self.explore(parts, limit, progress)
    }

    fn explore(
        &self,
        parts: Vec<Part<T>>,
        limit: Limit,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Language<T>>, Stop> {
        let found = AtomicUsize::new(0);
        let visit = |part, pending: &mut VecDeque<_>, done: &mut Vec<_>| {
            match self.enter(part)? {
                Split::Parts(parts) => pending.extend(parts),
                Split::Language(language) => {
                    done.push(language);
                    progress(found.fetch_add(1, Relaxed) + 1);
                }
            }
            Ok::<_, Stop>(limit.admit(found.load(Relaxed))?)
        };
        let (mut parts, mut done) = (VecDeque::from(parts), Vec::new());
        while parts.len() < SHARED_OUT
            && let Some(part) = parts.pop_front()
        {
            visit(part, &mut parts, &mut done)?;
        }
        let depth_first = |part| {
            let (mut pending, mut done) = (VecDeque::from([part]), Vec::new());
            while let Some(part) = pending.pop_back() {
                visit(part, &mut pending, &mut done)?;
            }
            Ok(done)
        };
        done.extend(
            parts.into_par_iter().map(depth_first).collect::<Result<Vec<_>, Stop>>()?.into_iter().flatten(),
        );
        Ok(done)
    }

    /// Makes a part a region of its own, and splits that.
    fn enter(&self, (split, winner): Part<T>) -> Result<Split<T>, Stop> {
        let (mut region, input, live) = Arc::unwrap_or_clone(split);
        region.winners[input] = winner;
        self.demand(&mut region.rows, input, winner, live.into_iter())?;
        match region.vertex.meet(&region.rows)? {
            None => self.split(region),
            Some(_) => Err(Error::Disputed("a candidate that had weights has none".into()).into()),
        }
    }

    fn split(&self, mut region: Region<T>) -> Result<Split<T>, Stop> {
        self.narrow(&mut region)?;
        let Some(fewest) = region.open.iter().position_min_by_key(|(_, live)| live.len()) else {
            let (weights, hash_of_winners) =
                (region.vertex.weights().to_vec(), FxBuildHasher.hash_one(&region.winners));
            return Ok(Split::Language(Language { weights, hash_of_winners }));
        };
        let (input, live) = region.open.remove(fewest);
        let split = Arc::new((region, input, live));
        Ok(Split::Parts(split.2.iter().map(|&winner| (split.clone(), winner)).collect()))
    }

    /// Drops the profiles that win nowhere in a region, and settles the inputs that keep only one.
    fn narrow(&self, region: &mut Region<T>) -> Result<(), Stop> {
        let Region { rows, vertex, winners, open } = region;
        // Weights found for one candidate also show a winner for each later input.
        let mut witnesses = vec![vertex.weights().to_vec()];
        let (mut wins, mut trial) = (Vec::new(), vertex.clone());
        for (input, live) in open.iter_mut() {
            wins.clear();
            wins.resize(live.len(), false);
            for weights in
                witnesses.iter().rev().take(4).chain(&witnesses[..usize::from(witnesses.len() > 4)])
            {
                self.inputs[*input]
                    .lightest(live.iter().copied(), weights)?
                    .into_iter()
                    .for_each(|i| wins[i] = true);
            }
            for i in (0..live.len()).rev().filter(|&i| !wins[i]) {
                let before = rows.len();
                self.demand(rows, *input, live[i], live.iter().copied())?;
                trial.clone_from(vertex);
                match trial.meet(rows)? {
                    None => witnesses.push(trial.weights().to_vec()),
                    Some(terms) => self.refute(winners, *input, live.remove(i), terms)?,
                }
                rows.truncate(before);
            }
            winners[*input] = live[0];
        }
        open.retain(|(_, live)| live.len() > 1);
        Ok(())
    }

    fn demand(
        &self,
        rows: &mut Rows<T>,
        input: usize,
        winner: u32,
        rivals: impl Iterator<Item = u32>,
    ) -> Result<(), Overflow> {
        let profiles = &self.inputs[input];
        let first = |profile: u32| profiles.candidates[profile as usize][0];
        rivals.filter(|&loser| loser != winner).try_for_each(|loser| {
            let demand = Demand::Pair { input, winner: first(winner), loser: first(loser) };
            rows.push(demand, profiles.row(loser), profiles.row(winner))
        })
    }

    /// Hands the checker, if asked to, the proof that a profile cannot win beside the settled winners.
    fn refute(
        &self,
        winners: &[u32],
        input: usize,
        profile: u32,
        terms: Vec<(Demand, T)>,
    ) -> Result<(), Error> {
        if !self.problem.verify {
            return Ok(());
        }
        self.refuted.fetch_add(1, Relaxed);
        let winner = |of: usize| {
            self.inputs[of].candidates[if of == input { profile } else { winners[of] } as usize][0]
        };
        let in_raw_violations = |(demand, times): (Demand, T)| match demand {
            Demand::Pair { .. } => (demand, times.into() * &self.unit),
            _ => (demand, times.into()),
        };
        self.problem.check_refutation(winner, terms.into_iter().map(in_raw_violations))
    }

    /// A language with its weights in lowest terms, once they make it win against every candidate.
    fn confirmed(
        &self,
        Language { weights, hash_of_winners }: Language<T>,
    ) -> Result<(Box<[u32]>, Vec<BigInt>), Stop> {
        let divisor = weights.iter().fold(T::zero(), |divisor, weight| divisor.gcd(weight));
        let weights = weights.iter().map(|weight| weight.clone() / divisor.clone()).collect_vec();
        let mut holds = weights.iter().all(T::is_positive);
        for erc in self.problem.a_priori {
            holds &=
                erc.w().iter().all(|higher| erc.l().iter().all(|lower| weights[higher] > weights[lower]));
        }
        let winner =
            |input: &Profiles<T>| Ok(input.lightest(0..input.rows.len() as u32, &weights)?.map(|i| i as u32));
        let winners = self.inputs.iter().map(winner).collect::<Result<Option<Box<[u32]>>, Overflow>>()?;
        match winners.filter(|winners| holds && FxBuildHasher.hash_one(winners) == hash_of_winners) {
            Some(winners) => Ok((winners, weights.into_iter().map(T::into).collect())),
            None => Err(Error::Disputed("the weights of a language do not give its outputs".into()).into()),
        }
    }
}
