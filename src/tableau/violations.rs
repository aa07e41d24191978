//! The violations of one input's candidates.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::erc::Erc;

/// A row per candidate and a column per constraint. Fewer is better.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violations {
    width: usize,
    candidates: usize,
    counts: Vec<i32>,
}

impl Violations {
    /// A table for `width` constraints with no candidates yet.
    pub fn new(width: usize) -> Self {
        Self { width, candidates: 0, counts: Vec::new() }
    }

    /// A table with the given rows.
    pub fn from_rows(width: usize, rows: impl IntoIterator<Item: AsRef<[i32]>>) -> Self {
        let (rows, mut table) = (rows.into_iter(), Self::new(width));
        table.counts.reserve(rows.size_hint().0 * width);
        rows.for_each(|row| table.push(row.as_ref()));
        table
    }

    /// Adds a candidate. Panics unless it has a count for each constraint.
    pub fn push(&mut self, row: &[i32]) {
        assert_eq!(row.len(), self.width, "one count per constraint");
        self.counts.extend_from_slice(row);
        self.candidates += 1;
    }

    /// The number of constraints.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of candidates.
    pub fn candidates(&self) -> usize {
        self.candidates
    }

    /// One candidate's violations.
    #[inline]
    pub fn row(&self, candidate: usize) -> &[i32] {
        &self.counts[candidate * self.width..][..self.width]
    }

    /// One candidate's violations, to change.
    pub fn row_mut(&mut self, candidate: usize) -> &mut [i32] {
        &mut self.counts[candidate * self.width..][..self.width]
    }

    /// Every candidate's violations.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[i32]> + Clone {
        (0..self.candidates).map(|candidate| self.row(candidate))
    }

    /// The ERC of one candidate over another.
    #[inline]
    pub fn erc(&self, winner: usize, loser: usize) -> Erc {
        Erc::between(self.row(winner), self.row(loser))
    }

    /// Whether one candidate has no more violations than another, on each constraint.
    pub(crate) fn is_no_worse(&self, candidate: usize, other: usize) -> bool {
        self.row(candidate).iter().zip(self.row(other)).all(|(own, other)| own <= other)
    }

    /// The candidates that no single rival bounds, the first with each row of violations. With weights or
    /// pooled marks any of them may win, also one that loses under every total ranking.
    pub(crate) fn unbounded(&self) -> Vec<usize> {
        let total = |&candidate: &usize| self.row(candidate).iter().map(|&n| i64::from(n)).sum::<i64>();
        let mut kept = Vec::new();
        // A candidate's bounders have fewer marks in all, so they come before it.
        for candidate in (0..self.candidates).sorted_by_cached_key(total) {
            if !kept.iter().any(|&rival| self.is_no_worse(rival, candidate)) {
                kept.push(candidate);
            }
        }
        kept
    }

    /// Some candidates, in groups with the same violations.
    pub(crate) fn alike(&self, candidates: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut groups = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        candidates
            .into_iter()
            .for_each(|candidate| groups.entry(self.row(candidate)).or_default().push(candidate));
        groups.into_values().collect()
    }
}

impl Serialize for Violations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Violations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<i32>>::deserialize(deserializer)?;
        let width = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != width) {
            return Err(de::Error::custom("the rows of a violation table differ in length"));
        }
        Ok(Self::from_rows(width, rows))
    }
}
