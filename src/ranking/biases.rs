//! The ranking biases for users' files.

mod gangs;
mod lfcd;

use super::Data;
use super::rcd;
use crate::erc::{self, ConstraintSet, Hierarchy};
use crate::{Limit, Result};

/// Which of the hierarchies that fit the data is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Bias {
    /// Every constraint as high as it can be (Tesar and Smolensky)
    #[default]
    Rcd,
    /// Faithfulness low, with the smallest gangs that free markedness (Prince and Tesar)
    Bcd,
    /// Faithfulness low, preferring active, specific and autonomous constraints (Hayes)
    Lfcd,
    /// BCD with the classes swapped
    LowMarkedness,
}

impl Bias {
    /// The name of its algorithm.
    pub(crate) fn algorithm(self) -> &'static str {
        match self {
            Self::Rcd => "Recursive Constraint Demotion",
            Self::Bcd => "Biased Constraint Demotion",
            Self::Lfcd => "Low Faithfulness Constraint Demotion",
            Self::LowMarkedness => "Biased Constraint Demotion with markedness low",
        }
    }

    /// The hierarchy, or `None` if the data are inconsistent. `limit` bounds the search for gangs.
    pub fn rank(self, data: &Data, limit: Limit) -> Result<Option<Hierarchy>> {
        let Some(unbiased) = rcd(data.width(), &data.ercs) else { return Ok(None) };
        let faithfulness = erc::faithfulness(&data.table.constraints);
        match self {
            Self::Rcd => Ok(Some(unbiased)),
            Self::Bcd => gangs::bcd(data, &faithfulness, limit),
            Self::Lfcd => Ok(lfcd::lfcd(data, &faithfulness)),
            Self::LowMarkedness => {
                gangs::bcd(data, &(&ConstraintSet::all(data.width()) - &faithfulness), limit)
            }
        }
    }
}
