//! Stochastic OT (Boersma 1997): ranking values, evaluation noise, and the GLA's small steps.
//!
//! As in Praat, every constraint that prefers one side moves by the same step, however many marks it
//! has; the step is the plasticity, spread by a tenth; and a constraint that rises past one that must
//! outrank it is pushed back below.

use itertools::Itertools;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Arena, Initial, Rival, Rng, Settings};
use crate::erc::Erc;
use crate::ranking::rcd;
use crate::{Error, Result};

const SPREAD: f64 = 0.1;
/// The low bits of a sort key, which hold its constraint.
const CONSTRAINT: u64 = (1 << 24) - 1;

pub struct Values<'a> {
    /// The system's constraints, and then any lexical ones.
    pub values: Vec<f64>,
    /// Each system constraint's share of a step, which a Praat file may set.
    shares: Vec<f64>,
    /// A priori rankings, from the top down.
    a_priori: Vec<(usize, usize)>,
    noise: f64,
    plasticities: &'a [f64],
    forms_per_plasticity: u64,
    keys: Vec<u64>,
}

impl<'a> Values<'a> {
    pub fn new(arena: &Arena, lexical: usize, rival: Rival, settings: &'a Settings) -> Result<Self> {
        let mut values = (0..arena.width()).map(|c| settings.initial.value(arena, c)).collect_vec();
        values.resize(arena.width() + lexical, Initial::LEVEL);
        let file = arena.values.filter(|_| settings.initial == Initial::File);
        let shares = (0..arena.width()).map(|c| file.map_or(1.0, |file| file.values[c].plasticity)).collect();
        let plasticities = rival.plasticities(settings);
        let mut values = Self {
            values,
            shares,
            a_priori: top_down(arena)?,
            noise: settings.noise,
            plasticities,
            forms_per_plasticity: rival.budget(settings).div_ceil(plasticities.len() as u64),
            keys: Vec::new(),
        };
        values.keep_a_priori(plasticities[0]);
        Ok(values)
    }

    /// Some constraints by their values, with no noise. Equal values keep their order.
    pub fn central(&self, constraints: impl Iterator<Item = usize>) -> Vec<usize> {
        constraints.sorted_by(|&a, &b| self.values[b].total_cmp(&self.values[a])).collect()
    }

    /// Sorts some constraints by their values with fresh noise.
    #[inline]
    pub fn perturb(&mut self, ranking: &mut [usize], rng: &mut Rng) {
        // Integers sort faster than pairs: the point's bits, turned to run from high to low, and the constraint.
        let key = |&c: &usize| {
            let bits = (self.values[c] + self.noise * rng.sample::<f64, _>(StandardNormal)).to_bits();
            let descending = if bits >> 63 == 0 { !bits ^ 1 << 63 } else { bits };
            descending & !CONSTRAINT | c as u64
        };
        self.keys.clear();
        self.keys.extend(ranking.iter().map(key));
        self.keys.sort_unstable();
        ranking.iter_mut().zip(&self.keys).for_each(|(c, key)| *c = (key & CONSTRAINT) as usize);
    }

    /// Promotes what prefers the winner and demotes what prefers the loser, after so many forms.
    /// Returns the step.
    #[inline]
    pub fn update(&mut self, winner: &[i32], loser: &[i32], forms: u64, rng: &mut Rng) -> f64 {
        let plasticity = self.plasticities[(forms / self.forms_per_plasticity) as usize];
        let step = plasticity * (1.0 + SPREAD * rng.sample::<f64, _>(StandardNormal));
        for ((value, share), (winner, loser)) in
            self.values.iter_mut().zip(&self.shares).zip(winner.iter().zip(loser))
        {
            *value += step * share * f64::from(loser.cmp(winner) as i8);
        }
        self.keep_a_priori(plasticity);
        step
    }

    fn keep_a_priori(&mut self, plasticity: f64) {
        for &(higher, lower) in &self.a_priori {
            if self.values[lower] >= self.values[higher] {
                self.values[lower] = self.values[higher] - plasticity;
            }
        }
    }

    /// The values under their names, highest first.
    pub fn named(&self, names: &[String]) -> Vec<(String, f64)> {
        self.central(0..names.len()).into_iter().map(|c| (names[c].clone(), self.values[c])).collect()
    }
}

/// The a priori rankings in an order in which one pass restores them all.
fn top_down(arena: &Arena) -> Result<Vec<(usize, usize)>> {
    let row = |&(higher, lower): &(usize, usize)| Erc::above(higher, lower);
    let hierarchy = rcd(arena.width(), &arena.a_priori.iter().map(row).collect_vec())
        .ok_or_else(|| Error::input("the a priori rankings contradict each other"))?;
    let stratum =
        |&(higher, _): &(usize, usize)| hierarchy.strata.iter().position(|stratum| stratum.contains(higher));
    Ok(arena.a_priori.iter().copied().sorted_by_cached_key(stratum).collect())
}
