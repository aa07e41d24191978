//! Refusing a search that is far past its limit, without counting up to that.
//!
//! A *round* is Chen's heuristic sampling. Nodes that look alike form a stratum, and a few, drawn by weight,
//! stand for it. Its estimate of the leaves is right on average, and only grows on the way down. So if the
//! leaves are within the limit, the product of the rounds' estimates, each divided by the limit, ever reaches
//! [`ODDS`] with a chance of at most one in [`ODDS`] (Ville's inequality).

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::{Error, Limit};

const ODDS: f64 = 1e9;
/// A tree that takes more rounds is so near the limit that it is counted instead.
const ROUNDS: usize = 24;

/// Refuses if a tree all but surely has more leaves than `limit` allows. `children` gives each child its
/// stratum, which should be no higher than its parent's, and `sample` nodes stand for each stratum.
pub fn admit_leaves<N: Clone + Send, E: From<Error> + Send>(
    limit: Limit,
    root: N,
    sample: usize,
    children: impl Fn(N) -> Result<Vec<(usize, N)>, E> + Sync,
) -> Result<(), E> {
    let (mut random, mut odds) = (rand_pcg::Pcg64::seed_from_u64(0), 1.0);
    for _ in 0..ROUNDS {
        let (mut strata, mut estimate) = (BTreeMap::from([(0, vec![(1.0, root.clone())])]), 1.0);
        while let Some((_, stratum)) = strata.pop_last() {
            let expand = |(weight, node)| Ok((weight, children(node)?));
            let below = drawn(stratum, sample, random.random()).into_par_iter().map(expand);
            for (weight, children) in below.collect::<Result<Vec<_>, E>>()? {
                estimate += weight * children.len().saturating_sub(1) as f64;
                for (stratum, child) in children {
                    strata.entry(stratum).or_default().push((weight, child));
                }
            }
            if odds * estimate >= ODDS * limit.max as f64 {
                return Err(limit.refusal().into());
            }
        }
        odds *= estimate / limit.max as f64;
        if odds < 0.05 {
            break;
        }
    }
    Ok(())
}

/// At most `sample` of some weighted nodes, each of which keeps its weight on average. They are drawn at even
/// steps along the weights, from a random `offset` below 1.
fn drawn<N>(nodes: Vec<(f64, N)>, sample: usize, offset: f64) -> Vec<(f64, N)> {
    if nodes.len() <= sample {
        return nodes;
    }
    let (step, mut reached) = (nodes.iter().map(|node| node.0).sum::<f64>() / sample as f64, offset);
    let draw = |(weight, node)| {
        let before = reached.floor();
        reached += weight / step;
        (reached.floor() > before).then(|| ((reached.floor() - before) * step, node))
    };
    nodes.into_iter().filter_map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a lopsided tree is admitted. Below node n are n − 1 and n − 2, so its leaves are a Fibonacci number.
    fn admits(node: usize, max: usize) -> bool {
        let children =
            |n: usize| Ok::<_, Error>(if n < 2 { Vec::new() } else { vec![(n - 1, n - 1), (n - 2, n - 2)] });
        admit_leaves(crate::Limits::default().languages.at_most(max), node, 1, children).is_ok()
    }

    #[test]
    fn a_tree_at_its_limit_is_admitted_and_one_far_past_it_is_not() {
        let (mut before, mut leaves) = (1, 1);
        for node in 2..30 {
            (before, leaves) = (leaves, before + leaves);
            assert!(admits(node, leaves), "{node}");
            assert!(!admits(node + 8, leaves), "{node}");
        }
        assert!(!admits(1000, 1_000_000));
    }
}
