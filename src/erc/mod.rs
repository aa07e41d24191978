//! The vocabulary: constraints, sets of them, ERCs and rankings.

mod hierarchy;
mod set;

pub use hierarchy::Hierarchy;
pub use set::ConstraintSet;

/// A constraint, as far as ranking cares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// The full name.
    pub name: String,
    /// A shorter name for column heads, if the author gave one that differs.
    pub short: Option<String>,
    /// Faithfulness rather than markedness.
    pub faithfulness: bool,
}

impl Constraint {
    /// The short name if there is one, else the name.
    pub fn label(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }
}

/// The faithfulness constraints of a list.
pub fn faithfulness(constraints: &[Constraint]) -> ConstraintSet {
    ConstraintSet::from_fn(constraints.len(), |c| constraints[c].faithfulness)
}

/// The full names of a list of constraints.
pub fn names(constraints: &[Constraint]) -> Vec<String> {
    constraints.iter().map(|constraint| constraint.name.clone()).collect()
}

/// The same for the heads of columns, with the short names.
pub(crate) fn labels(constraints: &[Constraint]) -> Vec<String> {
    constraints.iter().map(|constraint| constraint.label().into()).collect()
}

/// An Elementary Ranking Condition: some W outranks every L.
///
/// ```
/// use cbl::erc::Erc;
/// let rows = [Erc::parse("WLe").unwrap(), Erc::parse("eWL").unwrap()];
/// assert_eq!(Erc::fusion(&rows).marks(3), "WLL");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Erc {
    w: ConstraintSet,
    l: ConstraintSet,
}

impl Erc {
    /// The ERC with these W's and L's. A constraint in both sets is an L, as in a fusion.
    #[inline]
    pub fn new(mut w: ConstraintSet, l: ConstraintSet) -> Self {
        w -= &l;
        Self { w, l }
    }

    /// The ERC that one constraint outranks another.
    pub fn above(higher: usize, lower: usize) -> Self {
        Self::new(ConstraintSet::of(higher), ConstraintSet::of(lower))
    }

    /// The ERC of a winner over a loser, from their violations.
    #[inline]
    pub fn between(winner: &[i32], loser: &[i32]) -> Self {
        let loser = &loser[..winner.len()];
        Self {
            w: ConstraintSet::from_fn(winner.len(), |c| winner[c] < loser[c]),
            l: ConstraintSet::from_fn(winner.len(), |c| winner[c] > loser[c]),
        }
    }

    /// Reads a row such as `WLe`; `None` if it has any other character.
    pub fn parse(marks: &str) -> Option<Self> {
        let marks = marks.as_bytes();
        let having = |mark| ConstraintSet::from_fn(marks.len(), |c| marks[c] == mark);
        marks.iter().all(|mark| b"WLe".contains(mark)).then(|| Self { w: having(b'W'), l: having(b'L') })
    }

    /// The constraints that prefer the winner.
    #[inline]
    pub fn w(&self) -> &ConstraintSet {
        &self.w
    }

    /// The constraints that prefer the loser.
    #[inline]
    pub fn l(&self) -> &ConstraintSet {
        &self.l
    }

    /// `W`, `L` or `e` for one constraint.
    pub fn mark(&self, constraint: usize) -> char {
        match (self.w.contains(constraint), self.l.contains(constraint)) {
            (true, _) => 'W',
            (_, true) => 'L',
            _ => 'e',
        }
    }

    /// The row written out, such as `WLe`.
    pub fn marks(&self, width: usize) -> String {
        (0..width).map(|c| self.mark(c)).collect()
    }

    /// True under every ranking: there is no L.
    #[inline]
    pub fn is_trivial(&self) -> bool {
        self.l.is_empty()
    }

    /// False under every ranking: there is an L and no W.
    pub fn is_false(&self) -> bool {
        self.w.is_empty() && !self.l.is_empty()
    }

    /// Whether another row follows from this one by adding W's and dropping L's.
    #[inline]
    pub(crate) fn implies(&self, other: &Self) -> bool {
        self.w.is_subset(&other.w) && other.l.is_subset(&self.l)
    }

    /// Per constraint, L if any row has L, else W if any has W.
    pub fn fusion<'a>(rows: impl IntoIterator<Item = &'a Erc>) -> Self {
        let (mut w, mut l) = (ConstraintSet::new(), ConstraintSet::new());
        for row in rows {
            w |= &row.w;
            l |= &row.l;
        }
        Self::new(w, l)
    }

    /// Merchant's join of two ERCs: per constraint the larger mark, with W > e > L.
    pub fn join(&self, other: &Self) -> Self {
        Self { w: &self.w | &other.w, l: &self.l & &other.l }
    }
}
