//! Fast, checked learning, ranking and typology for Optimality Theory.
//!
//! | To | Start from |
//! |---|---|
//! | read a file of tableaux | [`formats::read`] |
//! | rank, test entailment, reduce or join ERCs | [`ranking`], on [`erc::Erc`] |
//! | find Harmonic Grammar weights | [`harmonic::weigh`] |
//! | find a factorial typology | [`typology::Typology`] |
//! | define a system | [`system::DefinedSystem`] |
//! | learn from overt forms | [`learn::learn`] |
//! | run the GLA or another rival | [`rivals::Rival`] |
//! | find paradigmatic equals and subsets | [`audit::Audit`] |
//! | have an answer checked | [`ranking::Oracle`], then [`verify::Verification`] |
//!
//! Merchant's example, with both halves of the join judged by every engine:
//!
//! ```
//! use cbl::{Limits, erc::Erc, ranking::Oracle, verify::Verification};
//!
//! let sets = [["eWL", "WLW"], ["WWL", "eLW"]].map(|set| set.map(|row| Erc::parse(row).unwrap()).to_vec());
//! let mut oracle = Oracle::recording(3);
//! let joined = oracle.join(&sets, Limits::default().rows, || "two lexica".into())?;
//! assert_eq!(joined.rows, [Erc::parse("WLL").unwrap()]);
//!
//! let certificate = oracle.certificate(["F(A)", "ML", "MR"].map(String::from).to_vec());
//! assert!(Verification::of(certificate, &|_| {}).confirmed(false));
//! # Ok::<(), cbl::Error>(())
//! ```

#![warn(missing_docs, unnameable_types)]

pub mod audit;
pub mod certificate;
pub mod erc;
pub mod formats;
pub mod harmonic;
pub mod learn;
pub mod ranking;
pub mod rivals;
pub mod system;
pub mod tableau;
pub mod typology;
pub mod verify;

mod cli;
mod error;
mod forecast;
mod limits;
mod papers;
mod prose;
mod report;
mod solvers;

// The binary's way in.
#[doc(hidden)]
pub use cli::main;
pub use error::{Error, Result};
pub use limits::{Limit, Limits};
