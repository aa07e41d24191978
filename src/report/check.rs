//! The report of `cbl check`.

use serde_json::{Value, json};

use super::{Block, Detail, Document, Report};
use crate::certificate::{Certificate, Fault};
use crate::prose::{count, listed};

/// The checker's judgement of a saved certificate.
pub struct Check<'a> {
    /// The certificate, unless it has parts that could not be read.
    pub certificate: Option<&'a Certificate>,
    /// What is wrong with it.
    pub faults: &'a [Fault],
}

impl Report for Check<'_> {
    fn document(&self, _: Detail) -> Document {
        let outcome = |good, text| Block::Outcome { good, text };
        let blocks = match self.certificate.filter(|_| self.faults.is_empty()) {
            Some(Certificate { claims, pairs, conclusions, .. }) => {
                let parts = [
                    (claims.len(), "claim"),
                    (pairs.len(), "winner-loser pair"),
                    (conclusions.len(), "conclusion"),
                ];
                vec![outcome(true, format!("Valid: {}.", listed(parts.map(|(n, noun)| count(n, noun)))))]
            }
            None => vec![
                outcome(false, format!("Rejected: {}.", count(self.faults.len(), "fault"))),
                Block::shortened(self.faults.iter().map(Fault::to_string)),
            ],
        };
        Document { title: String::new(), blocks }
    }

    fn json(&self) -> Value {
        let constraints = self.certificate.map_or(&[][..], |certificate| &certificate.constraints);
        json!({"constraints": constraints, "valid": self.faults.is_empty(), "faults": self.faults})
    }
}
