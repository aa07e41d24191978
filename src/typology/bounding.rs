//! The candidates that no language has, and why.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Contest, Mapping, Typology};
use crate::Result;
use crate::ranking::checked_conflict;

/// A candidate that wins under no ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounded {
    /// Its input.
    pub input: usize,
    /// The candidate.
    pub candidate: usize,
    /// One rival that always beats it, or else several of which one always does and none can be spared.
    pub by: Vec<usize>,
}

impl Typology<'_> {
    /// The harmonically bounded candidates, with what bounds each.
    pub fn bounded(&self) -> Result<Vec<Bounded>> {
        let of_input = |(input, contest): (usize, &Contest)| {
            let (firsts, mut contends) = (contest.firsts(), vec![false; contest.violations.candidates()]);
            contest.contenders.iter().flatten().for_each(|&candidate| contends[candidate] = true);
            let bounded =
                |candidate| Ok(Bounded { input, candidate, by: rivals(contest, &firsts, candidate)? });
            contends.iter().positions(|contends| !contends).map(bounded).collect_vec()
        };
        self.inputs.par_iter().enumerate().flat_map_iter(of_input).collect()
    }

    /// The contenders that no language has, since the a priori rankings rule them out.
    pub fn ruled_out(&self) -> Vec<Mapping> {
        let of_input = |input: usize| {
            let mut wins = vec![false; self.inputs[input].contenders.len()];
            self.languages.iter().for_each(|language| wins[language[input] as usize] = true);
            wins.into_iter().positions(|wins| !wins).map(move |contender| Mapping { input, contender })
        };
        if self.a_priori.is_empty() {
            Vec::new()
        } else {
            (0..self.inputs.len()).flat_map(of_input).collect()
        }
    }
}

fn rivals(contest: &Contest, contenders: &[usize], candidate: usize) -> Result<Vec<usize>> {
    let (violations, own) = (contest.violations, contest.violations.row(candidate));
    let bounds = |&rival: &usize| violations.is_no_worse(rival, candidate) && violations.row(rival) != own;
    if let Some(rival) = contenders.iter().copied().chain(0..violations.candidates()).find(bounds) {
        return Ok(vec![rival]);
    }
    let rows = contenders.iter().map(|&rival| violations.erc(candidate, rival)).collect_vec();
    Ok(checked_conflict(violations.width(), &rows)?.into_iter().map(|row| contenders[row]).collect())
}
