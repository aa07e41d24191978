//! One input's violations as the search for weights needs them.

use itertools::Itertools;
use num_bigint::BigInt;

use super::vertex::{Overflow, Whole, dot};
use crate::tableau::{Scale, Violations};

/// One input's distinct rows of violations, with fractions cleared, each with the candidates that have it.
pub struct Profiles<T> {
    pub rows: Vec<Vec<T>>,
    pub candidates: Vec<Vec<usize>>,
    /// The profiles that no other one bounds alone.
    pub unbounded: Vec<u32>,
}

impl<T: Whole> Profiles<T> {
    pub fn new(violations: &Violations, scales: &[Scale], unit: &BigInt) -> Result<Self, Overflow> {
        let candidates = violations.alike(0..violations.candidates());
        let whole = |(&stored, scale): (&i32, &Scale)| {
            let value = match scale {
                Scale::Counts => unit * stored,
                Scale::Ranks(_) => (scale.value(stored) * unit).to_integer(),
            };
            T::try_from(value).map_err(|_| Overflow)
        };
        let rows =
            candidates.iter().map(|alike| violations.row(alike[0]).iter().zip(scales).map(whole).collect());
        let profile = |first| candidates.partition_point(|alike| alike[0] < first) as u32;
        let unbounded = violations.unbounded().into_iter().map(profile).sorted().collect();
        Ok(Self { rows: rows.collect::<Result<_, _>>()?, candidates, unbounded })
    }

    pub fn row(&self, profile: u32) -> &[T] {
        &self.rows[profile as usize]
    }

    /// The position of the profile that weighs least, unless two tie for that.
    pub fn lightest(
        &self,
        profiles: impl Iterator<Item = u32>,
        weights: &[T],
    ) -> Result<Option<usize>, Overflow> {
        let (mut least, mut position) = (None, None);
        for (i, profile) in profiles.enumerate() {
            let penalty = dot(self.row(profile), weights)?;
            match least.as_ref().map(|least| penalty.cmp(least)) {
                None | Some(std::cmp::Ordering::Less) => (least, position) = (Some(penalty), Some(i)),
                Some(std::cmp::Ordering::Equal) => position = None,
                Some(std::cmp::Ordering::Greater) => {}
            }
        }
        Ok(position)
    }
}
