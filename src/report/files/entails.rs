//! Whether a claim follows from a file.

use itertools::Itertools;
use serde_json::{Value, json};

use super::basis::row_json;
use super::sources::Labels;
use crate::erc::Erc;
use crate::ranking::{Data, Support};
use crate::report::wording::ranking;
use crate::report::{Block, Detail, Document, Report, Table};

/// The answer of `cbl entails`.
pub struct Entails<'a> {
    /// The premises.
    pub data: &'a Data<'a>,
    /// Whether they have a ranking.
    pub consistent: bool,
    /// Each ERC of the claim, with the rows that prove it or a total ranking that refutes it.
    pub parts: &'a [(Erc, Support)],
}

impl Entails<'_> {
    /// Whether every part follows.
    pub fn holds(&self) -> bool {
        self.parts.iter().all(|(_, evidence)| evidence.is_ok())
    }
}

impl Report for Entails<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (labels, mut document) = (Labels::of(self.data.table), Document::default());
        let text = match (self.holds(), self.consistent) {
            (true, true) => "Entailed.",
            (true, false) => {
                "Entailed, but only because no ranking fits the data, which then entail everything."
            }
            (false, _) => "Not entailed.",
        };
        document.push(Block::Outcome { good: self.holds(), text: text.into() });
        for (erc, evidence) in self.parts.iter().filter(|(_, evidence)| evidence.is_ok() == self.holds()) {
            let claim = ranking(erc, &labels.names);
            match evidence {
                Ok(proof) if proof.is_empty() => document.text(format!("The claim is {claim}.")),
                Ok(proof) => document.section(format!("{claim} follows from"), labels.tableau(proof, detail)),
                Err(total) => {
                    let total = Block::Text(total.iter().map(|&c| &labels.names[c]).join(" ≫ "));
                    let claim = if erc.is_false() { format!("the claim, which is {claim}") } else { claim };
                    document.section(format!("This ranking fits the data and breaks {claim}"), vec![total]);
                }
            }
        }
        document
    }

    fn json(&self) -> Value {
        let labels = Labels::of(self.data.table);
        let part = |(erc, evidence): &(Erc, Support)| {
            let mut json = row_json(erc, &labels.names);
            json["entailed"] = evidence.is_ok().into();
            match evidence {
                Ok(proof) => json["proof"] = labels.all_json(proof),
                Err(total) => json["counterexample"] = total.iter().map(|&c| &*labels.names[c]).collect(),
            }
            json
        };
        let parts: Value = self.parts.iter().map(part).collect();
        json!({"constraints": labels.names, "entailed": self.holds(), "consistent": self.consistent, "ercs": parts})
    }

    fn table(&self) -> Option<Table> {
        let proofs =
            self.parts.iter().flat_map(|(_, evidence)| evidence.iter().flatten().copied()).collect_vec();
        self.holds().then(|| Labels::of(self.data.table).erc_table(&proofs))
    }
}
