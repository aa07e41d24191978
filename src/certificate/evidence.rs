//! The three kinds of evidence, each confirmed straight from its definition.

use crate::erc::{ConstraintSet, Erc};

/// Whether a list holds each of `width` constraints exactly once.
pub fn is_ranking(ranking: &[usize], width: usize) -> bool {
    ranking.len() == width
        && ranking.iter().all(|&c| c < width)
        && ranking.iter().copied().collect::<ConstraintSet>().len() == width
}

/// Whether a total ranking satisfies an ERC: the highest constraint that cares is not an L.
pub fn satisfies(ranking: &[usize], erc: &Erc) -> bool {
    ranking.iter().map(|&c| erc.mark(c)).find(|&mark| mark != 'e') != Some('L')
}

/// Whether rows fuse to an L and no W, so that no ranking satisfies them all.
pub fn is_conflict<'a>(rows: impl IntoIterator<Item = &'a Erc>) -> bool {
    Erc::fusion(rows).is_false()
}

/// Whether the fusion of some rows entails an ERC.
pub fn proves<'a>(rows: impl IntoIterator<Item = &'a Erc>, erc: &Erc) -> bool {
    let fusion = Erc::fusion(rows);
    erc.is_trivial() || fusion.is_false() || erc.l().is_subset(fusion.l()) && fusion.w().is_subset(erc.w())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ranking_lists_each_constraint_once() {
        assert!(is_ranking(&[2, 0, 1], 3));
        for wrong in [&[2, 0][..], &[2, 0, 0], &[2, 0, 3], &[2, 0, 1, 1]] {
            assert!(!is_ranking(wrong, 3), "{wrong:?}");
        }
    }
}
