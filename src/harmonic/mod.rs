//! Harmonic Grammar weights.

pub(crate) mod typology;
mod weigh;

pub use weigh::{Refutation, Weighing, weigh};
