//! Leaving constraints out, to see what they add.

use itertools::Itertools;

use crate::erc::{ConstraintSet, Erc};
use crate::tableau::Violations;

/// A tableau with only the `kept` constraints.
pub fn restricted(violations: &Violations, kept: &[usize]) -> Violations {
    Violations::from_rows(kept.len(), violations.rows().map(|row| kept.iter().map(|&c| row[c]).collect_vec()))
}

/// A priori rankings, given as (higher, lower), as ERCs over the `kept` constraints. A chain through a
/// constraint that is left out still ranks its two ends.
pub fn a_priori_ercs(width: usize, rankings: &[(usize, usize)], kept: &[usize]) -> Vec<Erc> {
    let mut below = vec![ConstraintSet::new(); width];
    rankings.iter().for_each(|&(higher, lower)| below[higher].insert(lower));
    for gone in (0..width).filter(|c| !kept.contains(c)) {
        let further = below[gone].clone();
        below.iter_mut().filter(|set| set.contains(gone)).for_each(|set| *set |= &further);
    }
    let pairs = (0..kept.len()).cartesian_product(0..kept.len());
    pairs
        .filter(|&(higher, lower)| below[kept[higher]].contains(kept[lower]))
        .map(|(higher, lower)| Erc::above(higher, lower))
        .collect()
}
