//! What a printed tableau shows: which candidates, and how they fare.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Evaluation, conditions, contenders};
use crate::erc::Hierarchy;
use crate::tableau::Tableau;

/// The most candidates of an input that are all shown unasked.
const READABLE: usize = 40;

/// Which losers a tableau shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Losers {
    /// All of them, or only the contenders if an input has over 40 candidates.
    #[default]
    Auto,
    /// All of them.
    All,
    /// Those that win under some ranking.
    Contenders,
    /// Those whose defeat needs a ranking that no other one's implies.
    Crucial,
}

/// One input's tableau under a hierarchy, or under none.
#[derive(Clone, Debug)]
pub struct Exhibit<'a> {
    /// The input and all its candidates.
    pub tableau: &'a Tableau,
    /// How they fare, all of them and on all constraints, whatever is shown.
    pub evaluation: Option<Evaluation>,
    /// The candidates to show, in the tableau's order. Winners are always among them.
    pub shown: Vec<usize>,
    /// The candidates that the data call winners, and the hierarchy never picks.
    pub wronged: Vec<usize>,
    /// What losers are compared with: a winner of the data, else the first that the hierarchy picks.
    pub winner: Option<usize>,
}

impl<'a> Exhibit<'a> {
    /// Evaluates a tableau, to be shown with the `named` candidates if there are any and else with some `losers`.
    /// With `most_frequent`, only the most frequent output counts as the data's winner.
    pub fn new(
        tableau: &'a Tableau,
        hierarchy: Option<&Hierarchy>,
        most_frequent: bool,
        losers: Losers,
        named: Option<Vec<usize>>,
    ) -> Self {
        let (violations, all) = (&tableau.violations, (0..tableau.outputs.len()).collect_vec());
        let evaluation = hierarchy.map(|hierarchy| Evaluation::of(violations, hierarchy));
        let picks =
            |candidate: &usize| evaluation.as_ref().is_some_and(|evaluation| evaluation.picks(*candidate));
        let mut observed = tableau.observed(most_frequent);
        if most_frequent {
            observed.truncate(1);
        }
        // An overt form comes out right if any of its parses wins.
        let missed =
            observed.iter().filter(|heard| evaluation.is_some() && !heard.candidates.iter().any(picks));
        let wronged = missed.flat_map(|heard| heard.candidates.clone()).collect_vec();
        let heard = observed.iter().flat_map(|heard| heard.candidates.iter().copied());
        let optima = all.iter().copied().filter(picks);
        let winner =
            wronged.first().copied().or(heard.clone().find(picks)).or(heard.chain(optima.clone()).next());
        let rivals = named.unwrap_or_else(|| match (losers, winner) {
            (Losers::All, _) => all.clone(),
            (Losers::Auto, _) if all.len() <= READABLE => all.clone(),
            (Losers::Crucial, Some(winner)) => {
                let mut needed: FxHashSet<_> = conditions(violations, winner, &all).into_iter().collect();
                all.iter().copied().filter(|&loser| needed.remove(&violations.erc(winner, loser))).collect()
            }
            _ => contenders(violations).concat(),
        });
        let shown = rivals
            .into_iter()
            .chain(optima)
            .chain(winner)
            .chain(wronged.iter().copied())
            .sorted()
            .dedup()
            .collect();
        Self { tableau, evaluation, shown, wronged, winner }
    }

    /// Whether the winner depends on the order within some stratum.
    pub fn is_open(&self) -> bool {
        self.evaluation.as_ref().is_some_and(|evaluation| evaluation.optima.len() > 1)
    }

    /// The losers in the data that win along with its winner, as they have the same violations.
    pub fn tied(&self) -> Vec<usize> {
        let optima = self.evaluation.iter().flat_map(|evaluation| &evaluation.optima);
        let is_heard = |candidate: &usize| self.tableau.frequencies[*candidate] > 0.0;
        optima
            .filter(|alike| alike.iter().any(is_heard))
            .flatten()
            .copied()
            .filter(|candidate| !is_heard(candidate))
            .collect()
    }

    /// The last stratum that matters to a candidate in the tableau as shown. For a winner, that is where the
    /// last loser drops out.
    pub fn settled(&self, candidate: usize) -> Option<usize> {
        let stratum = |candidate: usize| Some(self.evaluation.as_ref()?.losses[candidate].as_ref()?.stratum);
        let last = || self.shown.iter().filter_map(|&loser| stratum(loser)).max().filter(|_| !self.is_open());
        stratum(candidate).or_else(last)
    }

    /// Whether a constraint tells any of the candidates shown apart.
    pub fn tells_apart(&self, constraint: usize) -> bool {
        !self.shown.iter().map(|&candidate| self.tableau.violations.row(candidate)[constraint]).all_equal()
    }
}
