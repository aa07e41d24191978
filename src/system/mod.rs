//! What a linguistic system is, the kinds provided, and their definition files.
//!
//! A learner sees only [`System`]: inputs are strings of small feature values, and candidates are rows
//! of violations. It knows nothing of stress or feet.

mod built_in;
mod competition;
mod dataset;
mod defined;
mod definition;
mod listed;
mod notation;
mod outputs;
mod pattern;
mod rich_base;
mod rules;
mod syllables;
mod transcription;

use std::sync::Arc;

pub use built_in::SYSTEMS;
pub(crate) use built_in::{STANDARD_CONSTRAINTS, built_in};
pub use competition::{Competition, Labels};
pub use dataset::{Dataset, Morpheme, Word};
pub use defined::DefinedSystem;
pub use listed::ListedSystem;
pub use rich_base::RichBase;
pub use transcription::Entry;

use crate::Result;
use crate::erc::Constraint;

/// A value of a feature, as its position in the feature's list of values.
pub type Value = u8;

/// An input: a value for each feature of each of its parts, end to end.
pub type Form = smallvec::SmallVec<[Value; 16]>;

/// GEN and the constraints.
///
/// Inputs that differ only in learnable features have the same candidates in the same order.
pub trait System: Sync {
    /// The constraints.
    fn constraints(&self) -> &[Constraint];

    /// The candidates of an input, built when first asked for.
    fn competition(&self, input: &[Value]) -> Result<Arc<Competition>>;

    /// Whether some constraint objects when the feature at `position` of a form surfaces this way.
    fn is_unfaithful(&self, position: usize, underlying: Value, surface: Value) -> bool;

    /// A morpheme's underlying form in writing, with `?` for each unset feature.
    fn spell(&self, form: &[Option<Value>]) -> String;

    /// The feature at `position` of a morpheme, in words.
    fn feature_name(&self, position: usize) -> String;

    /// A value of that feature, in words.
    fn value_name(&self, position: usize, value: Value) -> String;
}
