//! The languages of Harmonic Grammar: those that some weights above 0 give, with no tie between
//! candidates whose violations differ.

mod profiles;
mod search;
mod vertex;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use rayon::prelude::*;

use crate::certificate::weights::{penalty, rules_out_weights};
use crate::erc::Erc;
use crate::tableau::{Scale, Violations};
use crate::{Error, Limit, Result};
use search::Stop;
use vertex::Demand;

/// Some tableaux whose languages are wanted.
pub struct Problem<'a> {
    /// Each input's violations.
    pub tableaux: Vec<&'a Violations>,
    /// What each constraint's violations stand for.
    pub scales: &'a [Scale],
    /// Rankings with one W and one L, of which the W must weigh more.
    pub a_priori: &'a [Erc],
    /// Whether the checker is to confirm the weights again, and the proof behind each candidate ruled out.
    pub verify: bool,
}

/// The languages of some tableaux.
#[derive(Clone, Debug)]
pub struct Found {
    /// Each input's candidates, grouped by their violations.
    pub co_optima: Vec<Vec<Vec<usize>>>,
    /// Per language, each input's winning group, and whole weights that exact sums have confirmed.
    pub languages: Vec<(Box<[u32]>, Vec<BigInt>)>,
    /// How many proofs that a candidate cannot win the checker confirmed.
    pub refuted: usize,
}

impl Problem<'_> {
    /// Finds the languages. `progress` hears how many have been found.
    pub fn languages(&self, limit: Limit, progress: &(dyn Fn(usize) + Sync)) -> Result<Found> {
        let found = match search::languages::<i64>(self, limit, progress) {
            Err(Stop::Overflow) => search::languages::<BigInt>(self, limit, progress),
            found => found,
        };
        let found = found.map_err(|stop| match stop {
            Stop::Error(error) => error,
            Stop::Overflow => unreachable!("big numbers do not overflow"),
        })?;
        if self.verify && !found.languages.par_iter().all(|language| self.gives(&found.co_optima, language)) {
            return Err(Error::Disputed("the weights of a language do not give its outputs".into()));
        }
        Ok(found)
    }

    fn gives(&self, co_optima: &[Vec<Vec<usize>>], (winners, weights): &(Box<[u32]>, Vec<BigInt>)) -> bool {
        let penalty = penalty(weights, self.scales);
        self.tableaux.iter().zip(co_optima).zip(winners).all(|((tableau, groups), &winner)| {
            let penalties = tableau.rows().map(&penalty).collect_vec();
            (0..penalties.len()).min_set_by_key(|&candidate| &penalties[candidate]) == groups[winner as usize]
        })
    }

    /// Confirms, from the raw violations, that no weights let each input's `winner` win.
    fn check_refutation(
        &self,
        winner: impl Fn(usize) -> usize,
        terms: impl Iterator<Item = (Demand, BigInt)>,
    ) -> Result<()> {
        let mark = |mark: bool| BigRational::from_integer(u8::from(mark).into());
        let entry = |demand: Demand, c: usize| match demand {
            Demand::Weight(own) => mark(c == own),
            Demand::APriori(i) => {
                mark(self.a_priori[i].w().contains(c)) - mark(self.a_priori[i].l().contains(c))
            }
            Demand::Pair { input, loser, .. } => {
                let value = |candidate| self.scales[c].value(self.tableaux[input].row(candidate)[c]);
                value(loser) - value(winner(input))
            }
        };
        let width = self.scales.len();
        let terms = terms
            .map(|(demand, times)| (times, (0..width).map(|c| entry(demand, c)).collect_vec()))
            .collect_vec();
        // A winner set against itself would prove anything.
        let are_demands = terms.iter().all(|(_, row)| row.iter().any(|entry| *entry != mark(false)));
        match are_demands && rules_out_weights(width, &terms) {
            true => Ok(()),
            false => Err(Error::Disputed("the proof that a candidate has no weights does not add up".into())),
        }
    }
}
