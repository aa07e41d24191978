//! Relations between languages: paradigmatic equals and subsets, and surface ambiguity.
//!
//! A language is a table of outputs, roots by suffixes. It *embeds* in another when its morphemes map
//! to the other's with the same outputs.

mod comparison;
mod embedding;
mod output_driven;
mod producers;
mod relations;

pub use producers::Sounds;
pub use relations::{Audit, Related};

pub(crate) use comparison::{Comparison, Obstacle};
pub(crate) use embedding::Behaviours;
pub(crate) use output_driven::{Opacity, opacities};
pub(crate) use producers::Excess;
pub(crate) use relations::Embeddings;
