//! The rankings that several files share.

use itertools::Itertools;
use serde_json::{Value, json};

use super::basis::row_json;
use crate::erc::Erc;
use crate::prose::{count, listed};
use crate::report::wording::{comparative, ranking};
use crate::report::{Block, Detail, Document, Report, Table};

/// The answer of `cbl join`.
pub struct Join<'a> {
    /// The constraints of all the files.
    pub names: &'a [String],
    /// Each file's name, and whether it has a ranking.
    pub files: &'a [(String, bool)],
    /// The basis of the join.
    pub rows: &'a [Erc],
}

impl Join<'_> {
    fn inconsistent(&self) -> Vec<&str> {
        self.files.iter().filter(|(_, consistent)| !consistent).map(|(name, _)| &**name).collect()
    }
}

impl Report for Join<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (dropped, mut document) = (self.inconsistent(), Document::default());
        let good = dropped.len() < self.files.len();
        let text = match self.rows.len() {
            _ if !good => "None of them has a ranking, so neither has their join.".into(),
            0 => "They share no ranking information.".into(),
            n => format!("They share {}:", count(n, "ranking")),
        };
        document.push(Block::Outcome { good, text });
        if good && !self.rows.is_empty() {
            document.push(Block::List(self.rows.iter().map(|row| ranking(row, self.names)).collect()));
        }
        if good && detail == Detail::Full {
            document.blocks.extend(Block::hasse(self.rows, self.names));
        }
        if good && !dropped.is_empty() {
            document.text(format!(
                "Left out, since what has no ranking entails everything: {}.",
                listed(dropped)
            ));
        }
        document
    }

    fn json(&self) -> Value {
        json!({
            "constraints": self.names,
            "consistent": self.inconsistent().len() < self.files.len(),
            "ercs": self.rows.iter().map(|row| row_json(row, self.names)).collect::<Value>(),
            "inconsistent_files": self.inconsistent(),
        })
    }

    fn table(&self) -> Option<Table> {
        let rows = self.rows.iter().map(|row| (vec![ranking(row, self.names)], row));
        Some(comparative(&["ERC"], rows, &(0..self.names.len()).collect_vec(), self.names))
    }
}
