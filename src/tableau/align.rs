//! Puts tables over one list of constraints, matched by name.

use super::{LabelledErc, Scale, Table, Violations, find_constraint};
use crate::erc::{Constraint, ConstraintSet, Erc};
use crate::{Error, Result};

impl Table {
    /// The position of each of this table's constraints in a list, to which those that it lacks are added.
    pub(crate) fn places_in(&self, list: &mut Vec<Constraint>) -> Result<Vec<usize>> {
        let known = list.len();
        let exact: Vec<_> =
            self.constraints.iter().map(|own| list.iter().position(|other| other.name == own.name)).collect();
        let mut places = Vec::with_capacity(self.width());
        for (own, &same) in self.constraints.iter().zip(&exact) {
            // Two files may use one short name for different constraints, so it matches only a full name.
            let by_short = || list[..known].iter().position(|other| Some(&other.name) == own.short.as_ref());
            let alike = || find_constraint(&list[..known], &own.name).or_else(by_short);
            let place = same.or_else(|| alike().filter(|&place| !exact.contains(&Some(place))));
            if let Some(twin) = places.iter().position(|&taken| Some(taken) == place) {
                let (twin, both) = (&self.constraints[twin].name, &list[places[twin]].name);
                return Err(Error::input(format!(
                    "`{twin}` and `{}` could both be `{both}`; rename one",
                    own.name
                )));
            }
            places.push(place.unwrap_or_else(|| {
                list.push(own.clone());
                list.len() - 1
            }));
        }
        Ok(places)
    }

    /// This table with its constraints at those places in a longer list. The others prefer no candidate.
    pub(crate) fn spread(mut self, list: &[Constraint], places: &[usize]) -> Self {
        let mut row = vec![0; list.len()];
        for tableau in &mut self.tableaux {
            let mut spread = Violations::new(list.len());
            for own in tableau.violations.rows() {
                places.iter().zip(own).for_each(|(&place, &count)| row[place] = count);
                spread.push(&row);
            }
            tableau.violations = spread;
        }
        let moved = |set: &ConstraintSet| set.iter().map(|c| places[c]).collect();
        for LabelledErc { erc, .. } in &mut self.ercs {
            *erc = Erc::new(moved(erc.w()), moved(erc.l()));
        }
        let mut scales = vec![Scale::Counts; list.len()];
        places.iter().zip(self.scales).for_each(|(&place, scale)| scales[place] = scale);
        let a_priori = self.a_priori.iter().map(|&(higher, lower)| (places[higher], places[lower])).collect();
        Self { constraints: list.to_vec(), scales, a_priori, grammar: None, ..self }
    }
}
