//! Harmonic Grammar weights as a linear program.
//!
//! Weights are at least 1, each difference (a loser's violations less its winner's) must weigh at
//! least 1, and the sum of the weights is as small as it can be. microlp answers in floating point.
//! Where its answer does not hold exactly, the simplex method is run again on whole numbers.

mod simplex;

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, Variable, variable};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

/// Weights, or a proof that there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Whole numbers from 1 up, under which each difference weighs more than 0.
    Weights(Vec<BigInt>),
    /// Some differences by position, and how often to take each so that their sum has nothing above 0.
    /// No smaller set of them does this.
    Impossible(Vec<(usize, BigInt)>),
}

/// Solves for some differences, each with a number for each of `width` constraints.
pub fn solve(width: usize, differences: &[Vec<BigRational>]) -> Outcome {
    let whole = differences.iter().map(|row| cleared(row)).collect_vec();
    let rows = whole.iter().map(|(row, _)| &row[..]).collect_vec();
    let floats = rows.iter().map(|row| approximate(row)).collect_vec();
    let all = (0..rows.len()).collect_vec();
    let quick = |subset: &[usize]| {
        let weights = primal(width, subset.iter().map(|&row| &floats[row][..]))?;
        rounded(&weights, &subset.iter().map(|&row| rows[row]).collect_vec())
    };
    if let Some(weights) = quick(&all) {
        return Outcome::Weights(weights);
    }
    let exact = |subset: &[usize]| {
        let outcome = simplex::solve(width, &subset.iter().map(|&row| rows[row]).collect_vec());
        outcome.map_err(|times| times.into_iter().map(|(row, times)| (subset[row], times)).collect_vec())
    };
    let suspected = dual(width, &floats).and_then(|subset| exact(&subset).err());
    let mut proof = match suspected.map_or_else(|| exact(&all), Err) {
        Ok(weights) => return Outcome::Weights(lowest_terms(weights)),
        Err(proof) => proof,
    };
    for row in proof.iter().map(|term| term.0).collect_vec() {
        let others = proof.iter().map(|term| term.0).filter(|&other| other != row).collect_vec();
        if others.len() < proof.len() && quick(&others).is_none() {
            proof = exact(&others).err().unwrap_or(proof);
        }
    }
    let times = lowest_terms(proof.iter().map(|(row, times)| times * &whole[*row].1).collect());
    Outcome::Impossible(proof.iter().map(|term| term.0).zip(times).sorted().collect())
}

/// A row with its fractions cleared, and the factor that did it.
fn cleared(row: &[BigRational]) -> (Vec<BigInt>, BigInt) {
    let fractions = row.iter().filter(|value| !value.is_integer());
    let unit = fractions.fold(BigInt::one(), |unit, value| unit.lcm(value.denom()));
    let scaled = |value: &BigRational| {
        if unit.is_one() { value.numer().clone() } else { &unit / value.denom() * value.numer() }
    };
    (row.iter().map(scaled).collect(), unit)
}

/// The entries of a row other than 0, scaled down to a range that floating point handles well.
fn approximate(row: &[BigInt]) -> Vec<(usize, f64)> {
    let excess = row.iter().map(BigInt::bits).max().unwrap_or(0).saturating_sub(10);
    let float = |value: &BigInt| match excess {
        0 => value.to_f64(),
        _ => BigRational::new_raw(value.clone(), BigInt::one() << excess).to_f64(),
    };
    row.iter()
        .enumerate()
        .filter(|(_, value)| !value.is_zero())
        .filter_map(|(c, v)| Some((c, float(v)?)))
        .collect()
}

fn lowest_terms(numbers: Vec<BigInt>) -> Vec<BigInt> {
    let divisor = numbers.iter().fold(BigInt::zero(), |divisor, number| divisor.gcd(number));
    numbers.into_iter().map(|number| number / &divisor).collect()
}

fn primal<'a>(width: usize, rows: impl Iterator<Item = &'a [(usize, f64)]>) -> Option<Vec<f64>> {
    let mut variables = ProblemVariables::new();
    let weights: Vec<Variable> = variables.add_vector(variable().min(1), width);
    let margins = rows.map(|row| row.iter().map(|&(c, n)| n * weights[c]).sum::<Expression>().geq(1));
    let total: Expression = weights.iter().sum();
    let solution = variables.minimise(total).using(good_lp::microlp).with_all(margins).solve().ok()?;
    Some(weights.iter().map(|&weight| solution.value(weight)).collect())
}

/// The rows of a combination that seems to have nothing above 0.
fn dual(width: usize, rows: &[Vec<(usize, f64)>]) -> Option<Vec<usize>> {
    let mut variables = ProblemVariables::new();
    let shares: Vec<Variable> = variables.add_vector(variable().min(0), rows.len());
    let mut sums = vec![Expression::default(); width];
    for (row, &share) in rows.iter().zip(&shares) {
        row.iter().for_each(|&(c, n)| sums[c].add_mul(n, share));
    }
    // Rows that involve few constraints make the plainest proofs.
    let cost: Expression = rows.iter().zip(&shares).map(|(row, &share)| row.len() as f64 * share).sum();
    let demands = sums.into_iter().map(|sum| sum.leq(0)).chain([shares.iter().sum::<Expression>().eq(1)]);
    let solution = variables.minimise(cost).using(good_lp::microlp).with_all(demands).solve().ok()?;
    Some(shares.iter().positions(|&share| solution.value(share) > 1e-12).collect())
}

/// The smallest multiple of some weights, of those tried, that rounds to whole numbers that work.
fn rounded(weights: &[f64], rows: &[&[BigInt]]) -> Option<Vec<BigInt>> {
    (1..=6).chain((3..24).map(|power| 1 << power)).find_map(|factor| {
        let whole = |weight: &f64| BigInt::from_f64((weight * f64::from(factor)).round().max(1.0));
        let whole: Vec<BigInt> = weights.iter().map(whole).collect::<Option<_>>()?;
        let terms =
            |row: &[BigInt]| row.iter().zip(&whole).filter(|(n, _)| !n.is_zero()).map(|(n, w)| n * w).sum();
        rows.iter().all(|row| BigInt::is_positive(&terms(row))).then_some(whole)
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::certificate::weights::rules_out_weights;

    fn exact(row: &[i64]) -> Vec<BigRational> {
        row.iter().map(|&n| BigRational::from_integer(n.into())).collect()
    }

    #[test]
    fn answers_stay_exact_and_minimal_where_floating_point_fails() {
        let mut verdicts = [0, 0];
        for seed in 0..300 {
            let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
            let mut entry = || rng.random_range(-2..=2) * 1_000_000_000_000_000 + rng.random_range(-1..=1);
            let rows = (0..5).map(|_| exact(&[entry(), entry(), entry(), entry()])).collect_vec();
            match solve(4, &rows) {
                Outcome::Weights(weights) => {
                    let margin = |row: &Vec<BigRational>| {
                        row.iter().zip(&weights).map(|(n, w)| n * w).sum::<BigRational>()
                    };
                    assert!(
                        weights.iter().all(Signed::is_positive)
                            && rows.iter().all(|row| margin(row).is_positive()),
                        "seed {seed}"
                    );
                    verdicts[0] += 1;
                }
                Outcome::Impossible(proof) => {
                    let terms =
                        proof.iter().map(|(row, times)| (times.clone(), rows[*row].clone())).collect_vec();
                    assert!(rules_out_weights(4, &terms), "seed {seed}");
                    let mut fewer = terms.iter().map(|term| term.1.clone()).combinations(terms.len() - 1);
                    assert!(fewer.all(|rows| matches!(solve(4, &rows), Outcome::Weights(_))), "seed {seed}");
                    verdicts[1] += 1;
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    }

    #[test]
    fn the_checker_rejects_false_refutations() {
        let proof = |times: [i32; 2]| {
            times.map(BigInt::from).into_iter().zip([exact(&[2, -1]), exact(&[-4, 2])]).collect_vec()
        };
        assert!(rules_out_weights(2, &proof([2, 1])));
        for wrong in [[1, 1], [3, 1], [0, 0], [-2, -1]] {
            assert!(!rules_out_weights(2, &proof(wrong)), "{wrong:?}");
        }
        assert!(!rules_out_weights(2, &[]));
    }
}
