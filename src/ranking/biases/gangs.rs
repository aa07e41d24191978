//! Prince and Tesar's Biased Constraint Demotion in full, with its search for gangs.
//!
//! A gang frees a constraint when it has a W in every open row in which that constraint has an L.
//! So the smallest gangs are the smallest sets that meet all of those rows.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::erc::{ConstraintSet, Hierarchy};
use crate::ranking::Data;
use crate::ranking::Demotion;
use crate::{Limit, Result};

/// The hierarchy with the constraints in `low` as low as they can be.
pub fn bcd(data: &Data, low: &ConstraintSet, limit: Limit) -> Result<Option<Hierarchy>> {
    let (mut search, mut stopped) = (Search { limit, work: 0, found: Vec::new() }, Ok(()));
    let hierarchy = Demotion::new(data.width(), &data.ercs).finish(|demotion, placeable| {
        let high = &placeable - low;
        if !high.is_empty() {
            return high;
        }
        let active = &placeable & &demotion.active();
        match search.best_gang(demotion, &active, low) {
            Ok(Some(gang)) => gang,
            Ok(None) if !active.is_empty() => active,
            Ok(None) => placeable,
            Err(error) => {
                stopped = Err(error);
                placeable
            }
        }
    });
    stopped.map(|()| hierarchy)
}

struct Search {
    limit: Limit,
    work: usize,
    found: Vec<ConstraintSet>,
}

impl Search {
    /// Of the smallest gangs, the one that frees the longest cascade, and the first on a tie.
    fn best_gang(
        &mut self,
        demotion: &Demotion,
        active: &ConstraintSet,
        low: &ConstraintSet,
    ) -> Result<Option<ConstraintSet>> {
        // For each constraint that some gang can free, the sets that the gang must meet, smallest first.
        let needs = |c: usize| {
            let rows = demotion.open().iter().filter(|row| row.l().contains(c));
            let sets =
                rows.map(|row| row.w() & active).unique().sorted_by_key(ConstraintSet::len).collect_vec();
            sets.first().is_some_and(|smallest| !smallest.is_empty()).then_some(sets)
        };
        let needs = (demotion.unplaced() - low).iter().filter_map(needs).collect_vec();
        for size in 1..=active.len() {
            for sets in &needs {
                self.extend(ConstraintSet::new(), active.clone(), sets.iter().collect(), size)?;
            }
            if !self.found.is_empty() {
                break;
            }
        }
        let gangs = std::mem::take(&mut self.found).into_iter().unique().collect_vec();
        self.spend(gangs.len().saturating_sub(active.len()), demotion.open().len())?;
        Ok(gangs
            .into_iter()
            .min_by_key(|gang| (Reverse(demotion.freed_by(gang, low)), gang.iter().collect_vec())))
    }

    /// Finds each way to meet the `unmet` sets by adding at most `room` of the `allowed` constraints.
    fn extend(
        &mut self,
        gang: ConstraintSet,
        mut allowed: ConstraintSet,
        unmet: Vec<&ConstraintSet>,
        room: usize,
    ) -> Result<()> {
        let Some(&smallest) = unmet.first() else {
            self.found.push(gang);
            return Ok(());
        };
        // Sets with nothing in common each need a member of their own.
        let mut taken = ConstraintSet::new();
        let apart = unmet.iter().filter(|set| {
            !set.intersects(&taken) && {
                taken |= &(**set & &allowed);
                true
            }
        });
        if apart.take(room + 1).count() > room {
            return Ok(());
        }
        self.spend(1, unmet.len())?;
        for c in (smallest & &allowed).iter() {
            allowed = allowed.without(c);
            let rest = unmet.iter().copied().filter(|set| !set.contains(c)).collect();
            self.extend(&gang | &ConstraintSet::of(c), allowed.clone(), rest, room - 1)?;
        }
        Ok(())
    }

    /// Counts some passes over rows against the limit. Long passes count for more.
    fn spend(&mut self, passes: usize, rows: usize) -> Result<()> {
        self.work += passes * (1 + rows / 64);
        self.limit.admit(self.work)
    }
}
