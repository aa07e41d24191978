//! The constraints that an analysis can do without.

use itertools::Itertools;

use super::{Data, Demotion};
use crate::erc::{ConstraintSet, Erc, Hierarchy};

/// The constraints that the winners do not need.
#[derive(Clone, Debug, Default)]
pub struct Idle {
    /// Without any one of these, some ranking still makes each winner beat every rival that it beat before.
    pub each: ConstraintSet,
    /// Those of them that can all go at once, taken greedily in the order of the file.
    pub together: ConstraintSet,
}

impl Data<'_> {
    /// The idle constraints of data that fit a hierarchy.
    pub fn idle(&self, hierarchy: &Hierarchy) -> Idle {
        let (mut open, mut each) = (self.split_a_priori().0.iter().collect_vec(), ConstraintSet::new());
        // What the higher strata decide stays decided without a lower constraint, so few rows need trying.
        let mut at_stake = Vec::new();
        for stratum in &hierarchy.strata {
            if each.is_empty() {
                at_stake.clone_from(&open);
            }
            let can_go = |&c: &usize| self.can_do_without(&ConstraintSet::of(c), &open);
            each |= &stratum.iter().filter(can_go).collect();
            open.retain(|row| !row.w().intersects(stratum));
        }
        let can_go = |gone: &ConstraintSet| {
            !self.bounding.iter().any(|w| w.is_subset(gone)) && self.can_do_without(gone, &at_stake)
        };
        if each.len() < 2 || can_go(&each) {
            return Idle { together: each.clone(), each };
        }
        let add = |gone: ConstraintSet, c| Some(&gone | &ConstraintSet::of(c)).filter(can_go).unwrap_or(gone);
        Idle { together: each.iter().fold(ConstraintSet::new(), add), each }
    }

    /// Constraints can go if they can stand at the bottom with nothing left for them to decide.
    fn can_do_without(&self, gone: &ConstraintSet, rows: &[&Erc]) -> bool {
        if self.bounding.contains(gone) || rows.iter().any(|row| row.w().is_subset(gone)) {
            return false;
        }
        let kept = self.split_a_priori().1.iter().filter(|ranking| !ranking.w().intersects(gone));
        let mut demotion = Demotion::new(self.width(), rows.iter().copied().chain(kept));
        demotion.exhaust(gone, drop);
        demotion.open().is_empty()
    }
}
