//! The grammar that a Praat file carries beside its tableaux.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Scale, Violations};

/// Ranking values, and how they choose among candidates.
#[derive(Clone, Debug, PartialEq)]
pub struct Grammar {
    /// The decision strategy.
    pub strategy: Strategy,
    /// How fast Praat's learner lets the values decay.
    pub leak: f64,
    /// One for each constraint.
    pub values: Vec<RankingValue>,
}

/// Where one constraint stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankingValue {
    /// Its ranking value or weight.
    pub ranking: f64,
    /// That value with the noise of the last evaluation.
    pub disharmony: f64,
    /// Its share of the learning rate.
    pub plasticity: f64,
}

/// Praat's decision strategies, under Praat's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Strict domination, in which constraints with equal values count as one.
    OptimalityTheory,
    /// The values are weights.
    HarmonicGrammar,
    /// The same, with negative weights taken as 0.
    LinearOT,
    /// The values are the logarithms of the weights.
    ExponentialHG,
    /// The values are the weights of a log-linear model.
    MaximumEntropy,
    /// The values are weights, and those below 1 are taken as 1.
    PositiveHG,
    /// The values are the logarithms of the weights of a log-linear model.
    ExponentialMaximumEntropy,
}

impl Strategy {
    /// Every strategy.
    pub(crate) const ALL: [Self; 7] = [
        Self::OptimalityTheory,
        Self::HarmonicGrammar,
        Self::LinearOT,
        Self::ExponentialHG,
        Self::MaximumEntropy,
        Self::PositiveHG,
        Self::ExponentialMaximumEntropy,
    ];

    /// The name in a Praat file.
    pub(crate) fn name(self) -> String {
        format!("{self:?}")
    }

    fn weight(self, value: f64) -> f64 {
        match self {
            Self::OptimalityTheory => 1.0,
            Self::HarmonicGrammar | Self::MaximumEntropy => value,
            Self::LinearOT => value.max(0.0),
            Self::PositiveHG => value.max(1.0),
            Self::ExponentialHG | Self::ExponentialMaximumEntropy => value.exp(),
        }
    }
}

impl Grammar {
    /// A function that gives the best candidates of a tableau under the ranking values, with no noise.
    pub(crate) fn optima<'a>(&'a self, scales: &'a [Scale]) -> impl Fn(&Violations) -> Vec<usize> + 'a {
        let ranking = |c: usize| self.values[c].ranking;
        let order: Vec<usize> =
            (0..scales.len()).sorted_by(|&a, &b| ranking(b).total_cmp(&ranking(a))).collect();
        let pooled =
            |&a: &usize, &b: &usize| self.strategy != Strategy::OptimalityTheory || ranking(a) == ranking(b);
        let pools: Vec<Vec<usize>> = order.chunk_by(pooled).map(<[usize]>::to_vec).collect();
        move |violations| {
            let penalty = |candidate: usize, c: usize| {
                let stored = violations.row(candidate)[c];
                let count = match &scales[c] {
                    Scale::Counts => f64::from(stored),
                    scale => scale.value(stored).to_f64().unwrap_or(f64::MAX),
                };
                if count == 0.0 { 0.0 } else { count * self.strategy.weight(ranking(c)) }
            };
            pools.iter().fold((0..violations.candidates()).collect(), |best: Vec<usize>, pool| {
                let total = |candidate| pool.iter().map(|&c| penalty(candidate, c)).sum::<f64>() + 0.0;
                let totals = best.into_iter().map(|candidate| (candidate, total(candidate)));
                totals.min_set_by(|a, b| a.1.total_cmp(&b.1)).into_iter().map(|best| best.0).collect()
            })
        }
    }
}
