//! Finds weights for a table's winners, from a growing subset of its pairs.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};
use rayon::prelude::*;

use crate::certificate::Winner;
use crate::certificate::weights::{combination, penalty, rules_out_weights};
use crate::ranking::{Pair, Source};
use crate::solvers::weights::{Outcome, solve};
use crate::tableau::{Scale, Table};
use crate::{Error, Result};

/// Weights, or why there are none. Either has been confirmed in exact arithmetic.
#[derive(Clone, Debug)]
pub enum Weighing {
    /// A whole number from 1 up for each constraint.
    Weights(Vec<BigInt>),
    /// The proof that there are none.
    Impossible(Refutation),
}

/// Some pairs whose losers, taken together, are no worse than their winners on any constraint.
#[derive(Clone, Debug)]
pub struct Refutation {
    /// The pairs. None can be left out.
    pub sources: Vec<Source>,
    /// How often each is taken, and its loser's violations less its winner's.
    pub terms: Vec<(BigInt, Vec<BigRational>)>,
    /// Their sum, which has nothing above 0.
    pub sum: Vec<BigRational>,
}

/// Weights under which each winner beats every rival whose violations differ from its own, and the
/// higher constraint of each a priori ranking weighs more than the lower.
///
/// ```
/// use cbl::{formats, harmonic, ranking::Winners};
/// let csv = "input,output,opt,Max,NoCoda\npat,pat,1,,1\n,pa,,1,\n";
/// let table = formats::parse("coda.csv", csv.into(), &Default::default())?.table;
/// let weighing = harmonic::weigh(&table, &Winners::of(&table, false)?.chosen)?;
/// assert!(matches!(weighing, harmonic::Weighing::Weights(w) if w == [2.into(), 1.into()]));
/// # Ok::<(), cbl::Error>(())
/// ```
pub fn weigh(table: &Table, winners: &[Winner]) -> Result<Weighing> {
    let width = table.width();
    let mut sources = (0..table.a_priori.len()).map(Source::APriori).collect_vec();
    let mut differences = sources.iter().map(|&source| difference(table, source)).collect_vec();
    loop {
        let weights = match solve(width, &differences) {
            Outcome::Weights(weights) => weights,
            Outcome::Impossible(proof) => {
                let (sources, times) =
                    proof.into_iter().map(|(row, times)| (sources[row], times)).sorted().unzip();
                return refutation(table, sources, times);
            }
        };
        // Floating point finds the pairs to add quickly, but only exact sums can show that there are none.
        let mut broken = lost(table, winners, rough_penalty(&weights, &table.scales), |a, b| a - b);
        broken.retain(|pair| !sources.contains(pair));
        if broken.is_empty() {
            broken = lost(table, winners, penalty(&weights, &table.scales), |a, b| a - b);
        }
        let in_order = table.a_priori.iter().all(|&(higher, lower)| weights[higher] > weights[lower]);
        if !in_order
            || !weights.iter().all(Signed::is_positive)
            || broken.iter().any(|pair| sources.contains(pair))
        {
            return Err(Error::Disputed("the weights fail a demand that they were solved for".into()));
        }
        if broken.is_empty() {
            return Ok(Weighing::Weights(weights));
        }
        differences.extend(broken.iter().map(|&pair| difference(table, pair)));
        sources.extend(broken);
    }
}

/// Some pairs in which the winner does not win: the worst of each tableau, and the worst of those first.
fn lost<N: PartialOrd + Default + Send>(
    table: &Table,
    winners: &[Winner],
    penalty: impl Fn(&[i32]) -> N + Sync,
    minus: impl Fn(N, &N) -> N + Sync,
) -> Vec<Source> {
    let order = |a: &(N, Pair), b: &(N, Pair)| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal);
    let worst = |&Winner { tableau, candidate: winner }: &Winner| {
        let violations = &table.tableaux[tableau].violations;
        let (best, to_beat) = (violations.row(winner), penalty(violations.row(winner)));
        let margins =
            violations.rows().enumerate().map(|(loser, row)| (minus(penalty(row), &to_beat), loser));
        let losses =
            margins.filter(|(margin, loser)| *margin <= N::default() && violations.row(*loser) != best);
        losses.map(|(margin, loser)| (margin, Pair { tableau, winner, loser })).min_by(order)
    };
    let losses: Vec<(N, Pair)> = winners.par_iter().with_min_len(256).filter_map(worst).collect();
    let batch = 16 + table.width();
    // Many tableaux repeat one pattern, which would fill a batch with copies of one row.
    let pattern = |pair: &Pair| {
        let violations = &table.tableaux[pair.tableau].violations;
        violations
            .row(pair.loser)
            .iter()
            .zip(violations.row(pair.winner))
            .map(|(l, w)| l.wrapping_sub(*w))
            .collect_vec()
    };
    let worst_first = losses.into_iter().k_smallest_by(16 * batch, order).map(|(_, pair)| pair);
    worst_first.unique_by(pattern).take(batch).map(Source::Pair).collect()
}

/// A candidate's weighted violations in floating point. Numbers too large for it are left to the exact sums.
fn rough_penalty(weights: &[BigInt], scales: &[Scale]) -> impl Fn(&[i32]) -> f64 + use<> {
    let float = |value: Option<f64>| value.unwrap_or(0.0).clamp(-1e100, 1e100);
    let column = |(weight, scale): (&BigInt, &Scale)| match scale {
        Scale::Counts => (float(weight.to_f64()), Vec::new()),
        Scale::Ranks(values) => {
            (float(weight.to_f64()), values.iter().map(|value| float(value.to_f64())).collect())
        }
    };
    let columns = weights.iter().zip(scales).map(column).collect_vec();
    move |row| {
        let term = |((weight, values), &stored): (&(f64, Vec<f64>), &i32)| {
            weight * values.get(stored as usize).copied().unwrap_or(stored.into())
        };
        columns.iter().zip(row).map(term).sum()
    }
}

/// The loser's violations less the winner's. An a priori ranking counts as a pair with one mark each.
fn difference(table: &Table, source: Source) -> Vec<BigRational> {
    let Source::Pair(Pair { tableau, winner, loser }) = source else {
        let erc = source.erc(table);
        let mark = |c| {
            BigRational::one() * BigInt::from(i32::from(erc.w().contains(c)) - i32::from(erc.l().contains(c)))
        };
        return (0..table.width()).map(mark).collect();
    };
    let [winner, loser] = [winner, loser].map(|candidate| table.tableaux[tableau].violations.row(candidate));
    let less = |(c, scale): (usize, &Scale)| match scale {
        Scale::Counts => BigRational::from_integer((i64::from(loser[c]) - i64::from(winner[c])).into()),
        Scale::Ranks(_) => scale.value(loser[c]) - scale.value(winner[c]),
    };
    table.scales.iter().enumerate().map(less).collect()
}

fn refutation(table: &Table, sources: Vec<Source>, times: Vec<BigInt>) -> Result<Weighing> {
    let terms = times.into_iter().zip(sources.iter().map(|&source| difference(table, source))).collect_vec();
    if !rules_out_weights(table.width(), &terms) {
        return Err(Error::Disputed("the proof that no weights exist does not add up".into()));
    }
    Ok(Weighing::Impossible(Refutation { sum: combination(table.width(), &terms), sources, terms }))
}
