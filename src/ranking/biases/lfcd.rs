//! Hayes's Low Faithfulness Constraint Demotion.
//!
//! Each stratum is what is placeable, narrowed by four preferences in turn: for markedness, then for
//! faithfulness constraints that are active, that are specific, and that are autonomous.

use itertools::Itertools;

use crate::erc::{ConstraintSet, Hierarchy};
use crate::ranking::Data;
use crate::ranking::Demotion;
use crate::tableau::{Scale, Table};

pub fn lfcd(data: &Data, faithfulness: &ConstraintSet) -> Option<Hierarchy> {
    // An a priori ranking holds a constraint down, but is no evidence that the other one is active.
    let (pairs, _) = data.split_a_priori();
    let within = |c: usize| -> ConstraintSet {
        let others = faithfulness.iter().filter(|_| faithfulness.contains(c));
        others.filter(|&other| other == c || is_special_case(data.table, c, other)).collect()
    };
    let general = (0..data.width()).map(within).collect_vec();
    Demotion::new(data.width(), &data.ercs).finish(|demotion, placeable| {
        let markedness = &placeable - faithfulness;
        if !markedness.is_empty() {
            return markedness;
        }
        let open = pairs.iter().filter(|row| row.w().is_subset(demotion.unplaced())).collect_vec();
        let active = placeable.iter().filter(|&c| open.iter().any(|row| row.w().contains(c))).collect_vec();
        if active.is_empty() {
            return placeable;
        }
        let narrower = |a: usize, b: usize| general[a].contains(b) && !general[b].contains(a);
        let specific = active.iter().copied().filter(|&c| !active.iter().any(|&other| narrower(other, c)));
        // Helpers also prefer the winner. A more general form of the constraint itself is no helper.
        let helpers = |&c: &usize| {
            open.iter().filter(|row| row.w().contains(c)).map(|row| (row.w() - &general[c]).len()).min()
        };
        specific.min_set_by_key(helpers).into_iter().collect()
    })
}

/// Whether no candidate violates one constraint more than the other. An ERC table cannot show this.
fn is_special_case(table: &Table, special: usize, general: usize) -> bool {
    let at_most = |row: &[i32]| match (&table.scales[special], &table.scales[general]) {
        (Scale::Counts, Scale::Counts) => row[special] <= row[general],
        (narrow, wide) => narrow.value(row[special]) <= wide.value(row[general]),
    };
    !table.is_erc_table() && table.tableaux.iter().flat_map(|tableau| tableau.violations.rows()).all(at_most)
}
