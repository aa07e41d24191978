//! A learner's runs in a few figures.

use itertools::Itertools;

use super::{Comparison, Run};

/// The spread of a measure over some runs. Quartiles are values that occurred, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Quartiles {
    /// The mean.
    pub mean: f64,
    /// The lower quartile.
    pub lower: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub upper: f64,
    /// The largest.
    pub max: f64,
}

impl Quartiles {
    /// `None` if there are no values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values = values.sorted_by(f64::total_cmp).collect_vec();
        let (max, n) = (*values.last()?, values.len());
        let [lower, median, upper] = [1, 2, 3].map(|quarter| values[(quarter * n).div_ceil(4) - 1]);
        Some(Self { mean: values.iter().sum::<f64>() / n as f64, lower, median, upper, max })
    }
}

/// How one learner did.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Score {
    /// Its name.
    pub name: &'static str,
    /// Its runs.
    pub runs: usize,
    /// Those that succeeded.
    pub successes: usize,
    /// The data sets learned, with each seed.
    pub learned_by_seed: Vec<usize>,
    /// The data sets that no seed learned.
    pub never_learned: Vec<String>,
    /// The successes that were restrictive, and those for which this could be told.
    pub restrictive: Option<(usize, usize)>,
    /// The successes with one form for each morpheme, and those that learned a lexicon.
    pub one_form_each: Option<(usize, usize)>,
    /// The forms processed by the runs that succeeded.
    pub forms: Option<Quartiles>,
    /// Their updates.
    pub updates: Option<Quartiles>,
    /// The share of tokens misplaced, over all answers to data that vary.
    pub misplaced: Option<Quartiles>,
    /// The seconds of all runs.
    pub seconds: Option<Quartiles>,
}

impl Comparison {
    /// Each learner's score.
    pub(crate) fn scores(&self) -> Vec<Score> {
        self.runs.chunk_by(|a, b| a.entrant == b.entrant).map(|runs| self.score(runs)).collect()
    }

    fn score(&self, runs: &[Run]) -> Score {
        let successes = || runs.iter().filter(|run| run.success);
        let tally = |answer: fn(&Run) -> Option<bool>| {
            let answers = runs.iter().filter_map(answer);
            Some((answers.clone().filter(|&yes| yes).count(), answers.count())).filter(|&(_, told)| told > 0)
        };
        let by_seed = successes().counts_by(|run| run.seed);
        let failed =
            runs.chunk_by(|a, b| a.dataset == b.dataset).filter(|runs| runs.iter().all(|run| !run.success));
        Score {
            name: self.entrants[runs[0].entrant].name(),
            runs: runs.len(),
            successes: successes().count(),
            learned_by_seed: self
                .seeds
                .clone()
                .map(|seed| by_seed.get(&seed).copied().unwrap_or(0))
                .collect(),
            never_learned: failed.map(|runs| self.datasets[runs[0].dataset].clone()).collect(),
            restrictive: tally(|run| run.restrictive),
            one_form_each: tally(|run| run.one_form_each),
            forms: Quartiles::of(successes().map(|run| run.effort.forms as f64)),
            updates: Quartiles::of(successes().map(|run| run.effort.updates as f64)),
            misplaced: Quartiles::of(runs.iter().filter_map(|run| run.misplaced)),
            seconds: Quartiles::of(runs.iter().map(|run| run.time.as_secs_f64())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_by_nearest_rank() {
        let of = |values: &[f64]| Quartiles::of(values.iter().copied());
        let five = Quartiles { mean: 6.0, lower: 2.0, median: 3.0, upper: 4.0, max: 20.0 };
        assert_eq!(of(&[20.0, 1.0, 3.0, 2.0, 4.0]), Some(five));
        assert_eq!(of(&[7.0]).map(|one| (one.lower, one.upper)), Some((7.0, 7.0)));
        assert_eq!(of(&[]), None);
    }
}
