//! The typology input by input: extend each partial language by every winner that RCD allows.

use std::cmp::Reverse;

use itertools::Itertools;

use rayon::prelude::*;

use super::{Contest, Found, Typology};
use crate::erc::Erc;
use crate::forecast::admit_leaves;
use crate::ranking::is_consistent;
use crate::{Limit, Result};

/// The most contenders that a forecast tries on each partial language.
const TRIES: usize = 20_000;
/// The partial languages that stand for all those with as many inputs left.
const SAMPLE: usize = 16;

pub(super) struct Search<'a> {
    width: usize,
    a_priori: &'a [Erc],
    /// Per input and contender, the rows that make it win.
    conditions: Vec<Vec<Vec<Erc>>>,
}

/// An input and one of its contenders.
type Choice = (u32, u32);

impl<'a> Search<'a> {
    pub fn new(typology: &'a Typology) -> Self {
        let conditions = typology.inputs.par_iter().map(Contest::conditions).collect();
        Self { width: typology.width, a_priori: &typology.a_priori, conditions }
    }

    /// Refuses a typology far past the limit. Some of its inputs never have more languages than all of them.
    pub fn refuse_if_vast(&self, limit: Limit) -> Result<()> {
        let contenders = |&input: &usize| self.conditions[input].len();
        let (mut inputs, mut tries) =
            ((0..self.conditions.len()).sorted_by_key(|input| Reverse(contenders(input))).collect_vec(), 0);
        inputs.retain(|input| {
            tries += contenders(input);
            contenders(input) > 1 && tries <= TRIES
        });
        // A node is a grammar and the inputs after it. Those that leave no choice make no level of their own.
        let children = |(grammar, start): (Vec<_>, usize)| {
            let allowed = |at: usize| {
                (
                    self.choices(inputs[at]).filter(|&choice| self.allows(&grammar, choice)).collect_vec(),
                    at + 1,
                )
            };
            let (choices, next) =
                (start..inputs.len()).map(allowed).find(|(choices, _)| choices.len() > 1).unwrap_or_default();
            let child = |choice| {
                let mut grammar = grammar.clone();
                self.adopt(&mut grammar, choice);
                (inputs.len() - next, (grammar, next))
            };
            Ok(choices.into_iter().map(child).collect())
        };
        admit_leaves(limit, (self.a_priori.iter().collect(), 0), SAMPLE, children)
    }

    fn rows(&self, (input, winner): Choice) -> &[Erc] {
        &self.conditions[input as usize][winner as usize]
    }

    fn choices(&self, input: usize) -> impl Iterator<Item = Choice> + Clone + use<> {
        (0..self.conditions[input].len() as u32).map(move |winner| (input as u32, winner))
    }

    fn allows(&self, grammar: &[&Erc], choice: Choice) -> bool {
        is_consistent(self.width, grammar.iter().copied().chain(self.rows(choice)))
    }

    /// Adds a winner's rows to a grammar, but for those that follow from one that it has.
    fn adopt<'s>(&'s self, grammar: &mut Vec<&'s Erc>, choice: Choice) {
        let before = grammar.len();
        for row in self.rows(choice) {
            if !grammar[..before].iter().any(|old| old.implies(row)) {
                grammar.push(row);
            }
        }
    }

    /// Adds the languages to `found`. A contender that cannot win is not tried again further down, nor is an
    /// input with one winner left, since the grammar already entails that winner's rows.
    pub fn languages(&self, found: &mut Found) -> Result<()> {
        if !is_consistent(self.width, self.a_priori) {
            return Ok(());
        }
        let (mut grammar, mut language) =
            (self.a_priori.iter().collect_vec(), vec![0; self.conditions.len()]);
        // For each partial language on the path, the choices that it leaves open, input by input.
        let mut open = (0..self.conditions.len()).flat_map(|input| self.choices(input)).collect_vec();
        // Choices not yet taken, each with the length of the grammar before it and the choices open after it.
        let (mut pending, mut rest) = (Vec::new(), 0..open.len());
        loop {
            let mut start = rest.start;
            while start < rest.end {
                let (input, before) = (open[start].0, open.len());
                while start < rest.end && open[start].0 == input {
                    // Some contender must win, so the last needs no test if all others have failed.
                    let only = open.len() == before && (start + 1 == rest.end || open[start + 1].0 != input);
                    if only || self.allows(&grammar, open[start]) {
                        open.push(open[start]);
                    }
                    start += 1;
                }
                if let [(_, winner)] = open[before..] {
                    language[input as usize] = winner;
                    open.pop();
                }
            }
            match open[rest.end..].chunk_by(|a, b| a.0 == b.0).next() {
                None => found.add(&language)?,
                Some(choices) => {
                    let after = rest.end + choices.len()..open.len();
                    pending.extend(choices.iter().map(|&choice| (choice, grammar.len(), after.clone())));
                }
            }
            let Some((choice, rows, after)) = pending.pop() else { return Ok(()) };
            language[choice.0 as usize] = choice.1;
            open.truncate(after.end);
            grammar.truncate(rows);
            if !after.is_empty() {
                self.adopt(&mut grammar, choice);
            }
            rest = after;
        }
    }
}
