//! What wins under a stratified hierarchy, when conflicts within a stratum tie, and what a winner needs.

use smallvec::SmallVec;

use crate::erc::{ConstraintSet, Erc, Hierarchy};
use crate::tableau::Violations;

/// The contenders left once, stratum by stratum, each that another bounds there is dropped. It stops at
/// the first stratum on which those left still differ. `contenders` has one of each set of co-optima.
pub fn optima(violations: &Violations, contenders: &[usize], hierarchy: &Hierarchy) -> SmallVec<[usize; 16]> {
    let mut survivors = SmallVec::from_slice(contenders);
    for stratum in &hierarchy.strata {
        let (mut best, mut conflict) = (SmallVec::<[usize; 16]>::new(), false);
        for &candidate in &survivors {
            let compared =
                |rival: usize| better_and_worse(violations.row(candidate), violations.row(rival), stratum);
            if !best.iter().any(|&rival| compared(rival) == (false, true)) {
                best.retain(|rival| compared(*rival) != (true, false));
                best.push(candidate);
            }
        }
        for &other in best.iter().skip(1) {
            conflict |= better_and_worse(violations.row(best[0]), violations.row(other), stratum).0;
        }
        survivors = best;
        if conflict || survivors.len() == 1 {
            break;
        }
    }
    survivors
}

/// Whether the first candidate is better, and whether it is worse, on some constraint of a stratum.
#[inline]
fn better_and_worse(first: &[i32], second: &[i32], stratum: &ConstraintSet) -> (bool, bool) {
    stratum.iter().fold((false, false), |(better, worse), c| {
        (better | (first[c] < second[c]), worse | (first[c] > second[c]))
    })
}

/// The ERCs of a winner over some rivals, less those that are trivial or follow from one other.
pub fn conditions(violations: &Violations, winner: usize, rivals: &[usize]) -> Vec<Erc> {
    let mut kept: Vec<Erc> = Vec::new();
    for row in rivals.iter().map(|&rival| violations.erc(winner, rival)) {
        if !row.is_trivial() && !kept.iter().any(|other| other.implies(&row)) {
            kept.retain(|other| !row.implies(other));
            kept.push(row);
        }
    }
    kept
}
