//! The few rows that killed a branch or ruled out a value.

use itertools::Itertools;

use super::{End, Learning, Pair, Refutation, Row, Step, Trial};
use crate::Result;
use crate::erc::Erc;
use crate::ranking::checked_conflict;

/// A minimal inconsistent set of rows, confirmed by the checker.
#[derive(Clone, Debug)]
pub struct Clash<'a> {
    /// The rows from the support.
    pub stored: Vec<Row<'a>>,
    /// The pairs from mappings that were on trial.
    pub tried: Vec<Pair>,
    /// The claim that the clash is part of, if claims were recorded.
    pub claim: Option<usize>,
}

impl Clash<'_> {
    /// The ERCs, those from the support first.
    pub fn ercs(&self) -> impl Iterator<Item = &Erc> {
        self.stored.iter().map(|row| row.erc).chain(self.tried.iter().map(|pair| &pair.erc))
    }

    /// The words behind the rows, in data order.
    pub fn words(&self) -> Vec<usize> {
        let stored = self.stored.iter().flat_map(|row| match row.step {
            Step::Pair { pair, .. } => std::slice::from_ref(&pair.word),
            Step::Join { trial, .. } => &trial.words,
            Step::Set { .. } => &[],
        });
        stored.copied().chain(self.tried.iter().map(|pair| pair.word)).sorted().dedup().collect()
    }
}

impl Learning<'_> {
    /// Why a node was rejected: one clash, or one for each assignment of values. None if it was not.
    pub(crate) fn causes(&self, node: usize) -> Result<Vec<Clash<'_>>> {
        match &self.nodes[node].end {
            End::Inconsistent(claim) => Ok(vec![self.clash(self.support(node), Vec::new(), *claim)?]),
            End::NoValue { trial, .. } => self.refutations(node, self.nodes[node].steps.len(), trial),
            _ => Ok(Vec::new()),
        }
    }

    /// The clash behind each refutation of a trial that a node made after so many of its steps.
    pub(crate) fn refutations(&self, node: usize, steps: usize, trial: &Trial) -> Result<Vec<Clash<'_>>> {
        let mut support = self.nodes[node].parent.map_or(Vec::new(), |parent| self.support(parent));
        support.extend(self.nodes[node].steps[..steps].iter().flat_map(|(_, step)| step.rows()));
        let clash = |Refutation { inputs, claim }: &Refutation| {
            let pairs = trial.words.iter().zip(inputs).flat_map(|(&word, &input)| {
                let (competition, winner) =
                    (&self.inputs[input], self.commitment(node, word).expect("words on trial are committed"));
                let pair = move |loser| Pair {
                    word,
                    input,
                    winner,
                    loser,
                    erc: competition.violations.erc(winner, loser),
                };
                competition.contenders.iter().map(move |co_optima| pair(co_optima[0]))
            });
            self.clash(support.clone(), pairs.collect(), *claim)
        };
        trial.refuted.iter().map(clash).collect()
    }

    /// The interpretation of a word that a node has committed to.
    pub(crate) fn commitment(&self, node: usize, word: usize) -> Option<usize> {
        let mut commitments = self.path(node).into_iter().filter_map(|node| node.commits);
        commitments
            .find(|&(other, _)| self.data.words[other].commitment == self.data.words[word].commitment)
            .map(|(_, winner)| winner)
    }

    fn clash<'a>(&self, stored: Vec<Row<'a>>, tried: Vec<Pair>, claim: Option<usize>) -> Result<Clash<'a>> {
        let all = Clash { stored, tried, claim };
        let conflict = checked_conflict(self.system.constraints().len(), &all.ercs().cloned().collect_vec())?;
        let (stored, tried) = conflict.split_at(conflict.partition_point(|&row| row < all.stored.len()));
        Ok(Clash {
            stored: stored.iter().map(|&row| all.stored[row]).collect(),
            tried: tried.iter().map(|&row| all.tried[row - all.stored.len()].clone()).collect(),
            claim,
        })
    }
}
