//! Relations between languages: paradigmatic equals and subsets, and surface ambiguity.
//!
//! A language is a table of outputs, roots by suffixes. It *embeds* in another when its morphemes map
//! to the other's with the same outputs.
//!
//! ```
//! use cbl::{audit::Audit, system::{DefinedSystem, RichBase}, typology::SystemTypology};
//! let limits = cbl::Limits::default();
//! let stress = DefinedSystem::built_in("stress", &limits)?;
//! let base = RichBase::new(&stress, None, None)?;
//! let typology = SystemTypology::new(&base, limits.languages, &|_| {})?;
//! let audit = Audit::new(&typology, &|| {});
//! assert_eq!((audit.equals.len(), audit.supersets(typology.language("L39")?).len()), (9, 9));
//! # Ok::<(), cbl::Error>(())
//! ```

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
