//! The search for the languages of Harmonic Grammar.
//!
//! A region is the weights under which some chosen winners win. It knows which candidates can still win
//! anywhere in it, and splits on an input that has several. Rivals that cannot win in a region need
//! no row there, so deep regions are cheap.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;
use rayon::prelude::*;

use super::vertex::{Demand, Overflow, Rows, Vertex, Whole, dot};
use super::{Found, Problem};
use crate::tableau::{Scale, Violations};
use crate::{Error, Limit};

/// Regions are split until there are this many to share among the threads.
const SHARED_OUT: usize = 64;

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

/// One input's distinct rows of violations, with fractions cleared, each with the candidates that have it.
struct Profiles<T> {
    rows: Vec<Vec<T>>,
    candidates: Vec<Vec<usize>>,
    /// The profiles that no other one bounds alone.
    unbounded: Vec<u32>,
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

struct Search<'a, T> {
    problem: &'a Problem<'a>,
    inputs: Vec<Profiles<T>>,
    /// What the violations were multiplied by to clear their fractions.
    unit: BigInt,
    limit: Limit,
    progress: &'a (dyn Fn(usize) + Sync),
    found: AtomicUsize,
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
    let search = Search::<T> { problem, inputs, unit, limit, progress, found: 0.into(), refuted: 0.into() };
    let (mut regions, mut done) = (VecDeque::new(), Vec::new());
    if let Some(root) = search.root()? {
        regions.extend(search.split(root, &mut done)?);
    }
    while regions.len() < SHARED_OUT {
        let Some(region) = regions.pop_front() else { break };
        regions.extend(search.enter(region, &mut done)?);
    }
    let explore = |region| {
        let (mut pending, mut done) = (vec![region], Vec::new());
        while let Some(region) = pending.pop() {
            pending.extend(search.enter(region, &mut done)?);
        }
        Ok(done)
    };
    done.extend(
        regions.into_par_iter().map(explore).collect::<Result<Vec<_>, Stop>>()?.into_iter().flatten(),
    );
    let languages = done.into_par_iter().map(|(winners, weights)| search.confirmed(winners, &weights));
    let languages = languages.collect::<Result<_, _>>()?;
    let co_optima = search.inputs.into_iter().map(|input| input.candidates).collect();
    Ok(Found { co_optima, languages, refuted: search.refuted.into_inner() })
}

impl<T: Whole> Profiles<T> {
    fn new(violations: &Violations, scales: &[Scale], unit: &BigInt) -> Result<Self, Overflow> {
        let candidates = violations.alike(0..violations.candidates());
        let whole = |(&stored, scale): (&i32, &Scale)| {
            let value = match scale {
                Scale::Counts => unit * stored,
                Scale::Ranks(_) => (scale.value(stored) * unit).to_integer(),
            };
            T::try_from(value).map_err(|_| Overflow)
        };
        let rows =
            candidates.iter().map(|alike| violations.row(alike[0]).iter().zip(scales).map(whole).collect());
        let profile = |first| candidates.partition_point(|alike| alike[0] < first) as u32;
        let unbounded = violations.unbounded().into_iter().map(profile).sorted().collect();
        Ok(Self { rows: rows.collect::<Result<_, _>>()?, candidates, unbounded })
    }

    fn row(&self, profile: u32) -> &[T] {
        &self.rows[profile as usize]
    }

    /// The position of the profile that weighs least, unless two tie for that.
    fn lightest(
        &self,
        profiles: impl Iterator<Item = u32>,
        weights: &[T],
    ) -> Result<Option<usize>, Overflow> {
        let (mut least, mut position) = (None, None);
        for (i, profile) in profiles.enumerate() {
            let penalty = dot(self.row(profile), weights)?;
            match least.as_ref().map(|least| penalty.cmp(least)) {
                None | Some(std::cmp::Ordering::Less) => (least, position) = (Some(penalty), Some(i)),
                Some(std::cmp::Ordering::Equal) => position = None,
                Some(std::cmp::Ordering::Greater) => {}
            }
        }
        Ok(position)
    }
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

    /// Makes a part a region of its own, and splits that.
    fn enter(
        &self,
        (split, winner): Part<T>,
        done: &mut Vec<(Box<[u32]>, Vec<T>)>,
    ) -> Result<Vec<Part<T>>, Stop> {
        self.limit.admit(self.found.load(Relaxed))?;
        let (mut region, input, live) = Arc::unwrap_or_clone(split);
        region.winners[input] = winner;
        self.demand(&mut region.rows, input, winner, live.into_iter())?;
        match region.vertex.meet(&region.rows)? {
            None => self.split(region, done),
            Some(_) => Err(Error::Disputed("a candidate that had weights has none".into()).into()),
        }
    }

    /// The parts of a region. One with no parts is a language, and joins `done`.
    fn split(
        &self,
        mut region: Region<T>,
        done: &mut Vec<(Box<[u32]>, Vec<T>)>,
    ) -> Result<Vec<Part<T>>, Stop> {
        self.narrow(&mut region)?;
        let Some(fewest) = region.open.iter().position_min_by_key(|(_, live)| live.len()) else {
            done.push((region.winners, region.vertex.weights().to_vec()));
            let found = self.found.fetch_add(1, Relaxed) + 1;
            (self.progress)(found);
            self.limit.admit(found)?;
            return Ok(Vec::new());
        };
        let (input, live) = region.open.remove(fewest);
        let split = Arc::new((region, input, live));
        Ok(split.2.iter().map(|&winner| (split.clone(), winner)).collect())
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
    fn confirmed(&self, winners: Box<[u32]>, weights: &[T]) -> Result<(Box<[u32]>, Vec<BigInt>), Stop> {
        let divisor = weights.iter().fold(T::zero(), |divisor, weight| divisor.gcd(weight));
        let weights = weights.iter().map(|weight| weight.clone() / divisor.clone()).collect_vec();
        let mut holds = weights.iter().all(T::is_positive);
        for erc in self.problem.a_priori {
            holds &=
                erc.w().iter().all(|higher| erc.l().iter().all(|lower| weights[higher] > weights[lower]));
        }
        for (input, &winner) in self.inputs.iter().zip(&winners) {
            holds &= input.lightest(0..input.rows.len() as u32, &weights)? == Some(winner as usize);
        }
        match holds {
            true => Ok((winners, weights.into_iter().map(T::into).collect())),
            false => Err(Error::Disputed("the weights of a language do not give its outputs".into()).into()),
        }
    }
}
