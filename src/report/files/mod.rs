//! Reports on users' files.

mod basis;
mod clash;
mod entails;
mod join;
mod rank;
mod sources;
mod weigh;

use serde_json::Value;

pub use basis::Basis;
pub use clash::NoRanking;
pub use entails::Entails;
pub use join::Join;
pub use rank::{Grounds, Ranked};
pub use weigh::Weighed;

use super::{Detail, Document, Report, Table, verification};
use crate::Result;
use crate::verify::Verification;

/// A report followed by what the engines made of its claims.
pub struct Verified<'a> {
    /// The answer.
    pub report: &'a dyn Report,
    /// The engines' verdicts.
    pub verification: &'a Verification,
}

impl Report for Verified<'_> {
    fn document(&self, detail: Detail) -> Document {
        let mut document = self.report.document(detail);
        document.blocks.extend(verification::blocks(self.verification));
        document
    }

    fn in_full(&self) -> Result<Document> {
        let mut document = self.report.in_full()?;
        document.section("Claims checked", verification::blocks(self.verification));
        Ok(document)
    }

    fn pictured(&self) -> Result<Document> {
        self.report.pictured()
    }

    fn json(&self) -> Value {
        let mut json = self.report.json();
        json.as_object_mut().into_iter().for_each(|keys| keys.extend(verification::json(self.verification)));
        json
    }

    fn table(&self) -> Option<Table> {
        self.report.table()
    }
}
