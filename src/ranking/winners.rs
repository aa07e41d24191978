//! A table's winners, with their ties and variation, and the pairs that they make.

use itertools::Itertools;

use crate::certificate::Winner;
use crate::erc::Erc;
use crate::tableau::{Observed, Table, Tableau};
use crate::{Error, Result};

/// A winner and one of its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// The tableau of both.
    pub tableau: usize,
    /// The winner's row.
    pub winner: usize,
    /// The rival's row.
    pub loser: usize,
}

/// Where in a table a demand on the grammar comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// Two candidates.
    Pair(Pair),
    /// A row of an ERC table.
    Row(usize),
    /// One of the a priori rankings.
    APriori(usize),
}

/// The winners of a table, and whatever keeps them from being one for each input.
#[derive(Clone, Debug, Default)]
pub struct Winners {
    /// The candidates that must win, one for each set of co-optima. A tableau that varies has two
    /// here, which is enough to clash.
    pub chosen: Vec<Winner>,
    /// Losers with their winner's violations.
    pub ties: Vec<Pair>,
    /// The tableaux whose winners differ in their violations.
    pub variation: Vec<usize>,
    /// The tableaux with no winner.
    pub left_out: Vec<usize>,
    /// The tableaux in which the most frequent candidate was only the first among equals.
    pub draws: Vec<usize>,
}

impl Winners {
    /// The candidates with a frequency above 0, or only the `most_frequent` of each tableau.
    pub fn of(table: &Table, most_frequent: bool) -> Result<Self> {
        let mut winners = Self::default();
        for (t, tableau) in table.tableaux.iter().enumerate() {
            let mut observed = tableau.observed(most_frequent);
            if most_frequent {
                winners.draws.extend((observed.len() > 1).then_some(t));
                observed.truncate(1);
            }
            winners.add(t, tableau, &observed)?;
        }
        if winners.chosen.is_empty() && !table.is_erc_table() {
            return Err(Error::input(
                "no candidate is marked as a winner; put ☞ before each, or 1 in a column headed `winner`, \
                 or use `cbl typology` to see every language that these tableaux allow",
            ));
        }
        Ok(winners)
    }

    fn add(&mut self, t: usize, tableau: &Tableau, observed: &[Observed]) -> Result<()> {
        let row = |candidate: usize| tableau.violations.row(candidate);
        if let Some(hidden) =
            observed.iter().find(|heard| !heard.candidates.iter().map(|&c| row(c)).all_equal())
        {
            return Err(Error::input(format!(
                "the winner `{}` of `{}` has {} parses, and the file does not say which is right; \
                 mark one of them, or let `cbl learn` find it",
                tableau.overt_form(hidden.candidates[0]),
                tableau.input,
                hidden.candidates.len()
            )));
        }
        let marked = || observed.iter().flat_map(|heard| heard.candidates.iter().copied());
        let Some(winner) = marked().next() else {
            self.left_out.push(t);
            return Ok(());
        };
        self.chosen.push(Winner { tableau: t, candidate: winner });
        if let Some(candidate) = marked().find(|&other| row(other) != row(winner)) {
            self.chosen.push(Winner { tableau: t, candidate });
            self.variation.push(t);
        } else {
            let tied =
                (0..tableau.outputs.len()).filter(|&c| row(c) == row(winner) && !marked().contains(&c));
            self.ties.extend(tied.map(|loser| Pair { tableau: t, winner, loser }));
        }
        Ok(())
    }

    /// Each chosen winner against each other candidate of its tableau.
    pub fn pairs<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = Pair> + 'a {
        self.chosen.iter().flat_map(|&winner| rivals(table, winner))
    }
}

pub(super) fn rivals(
    table: &Table,
    Winner { tableau, candidate: winner }: Winner,
) -> impl Iterator<Item = Pair> {
    let losers = (0..table.tableaux[tableau].outputs.len()).filter(move |&loser| loser != winner);
    losers.map(move |loser| Pair { tableau, winner, loser })
}

impl Source {
    /// The ERC that it gives.
    pub fn erc(self, table: &Table) -> Erc {
        match self {
            Self::Pair(pair) => table.tableaux[pair.tableau].violations.erc(pair.winner, pair.loser),
            Self::Row(row) => table.ercs[row].erc.clone(),
            Self::APriori(ranking) => {
                let (higher, lower) = table.a_priori[ranking];
                Erc::above(higher, lower)
            }
        }
    }
}
