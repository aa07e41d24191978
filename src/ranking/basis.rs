//! The bases of Brasoveanu and Prince's Fusional Reduction, in polynomial time.
//!
//! Fusional Reduction visits every set of rows that some top part of a ranking leaves open, and there
//! can be exponentially many. But it keeps a set's fusion only if one of its rows has all of the
//! fusion's W's, and that set is just what RCD leaves open when it never places that row's W's.
//! So one RCD per row finds the same basis.

use std::convert::Infallible;

use itertools::Itertools;

use super::{Demotion, entails, is_consistent};
use crate::erc::{ConstraintSet, Erc};

/// The fewest rows that allow the same rankings, with every L that follows by transitivity left out.
/// `None` if the rows are inconsistent.
pub fn skeletal_basis(width: usize, rows: &[Erc]) -> Option<Vec<Erc>> {
    let Ok(basis) = reduction(width, rows, false, |_| Ok::<_, Infallible>(()));
    basis
}

/// The same rows as [`skeletal_basis`], in the same order, with every L that they entail.
pub fn most_informative_basis(width: usize, rows: &[Erc]) -> Option<Vec<Erc>> {
    let Ok(basis) = reduction(width, rows, true, |_| Ok::<_, Infallible>(()));
    basis
}

struct BasisRow {
    fusion: Erc,
    skeletal: Erc,
}

/// Either basis. `admit` hears its size as it grows, and may stop the work.
pub(super) fn reduction<E>(
    width: usize,
    rows: &[Erc],
    most_informative: bool,
    admit: impl Fn(usize) -> Result<(), E>,
) -> Result<Option<Vec<Erc>>, E> {
    if !is_consistent(width, rows) {
        return Ok(None);
    }
    // Rows with few W's say the most, so most later rows follow from a short list of earlier ones.
    let mut rows: Vec<&Erc> = rows.iter().filter(|row| !row.is_trivial()).collect();
    rows.sort_by_cached_key(|row| row.w().len());
    let (mut kept, mut room) = (Vec::new(), 16);
    for row in rows {
        if !entails(width, &kept, row) {
            kept.push(row.clone());
        }
        if kept.len() == room {
            kept = reduce(width, &kept).into_iter().map(|row| row.fusion).collect();
            admit(kept.len())?;
            room = 2 * kept.len() + 8;
        }
    }
    let basis = reduce(width, &kept);
    admit(basis.len())?;
    Ok(Some(basis.into_iter().map(|row| if most_informative { row.fusion } else { row.skeletal }).collect()))
}

fn reduce(width: usize, rows: &[Erc]) -> Vec<BasisRow> {
    let basis_row = |w: &ConstraintSet| {
        let mut demotion = Demotion::new(width, rows);
        demotion.exhaust(w, drop);
        let fusion = Erc::fusion(demotion.open().iter().copied());
        let residue =
            Erc::fusion(demotion.open().iter().copied().filter(|row| !fusion.w().is_subset(row.w())));
        let skeletal = Erc::new(fusion.w().clone(), fusion.l() - residue.l());
        (!skeletal.is_trivial()).then_some(BasisRow { fusion, skeletal })
    };
    let mut basis: Vec<BasisRow> = rows.iter().map(Erc::w).unique().filter_map(basis_row).collect();
    // From the top of the ranking down, and the same for any equivalent set.
    basis.sort_by_cached_key(|row| {
        (std::cmp::Reverse(row.fusion.l().len()), row.fusion.w().iter().collect_vec())
    });
    basis.dedup_by(|a, b| a.fusion == b.fusion);
    basis
}
