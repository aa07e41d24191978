//! Claims and their evidence as data, the recorder that collects them, and the checker.
//!
//! The checker knows only ERCs and violation tables. It never searches: each claim comes with
//! evidence that a glance confirms. `docs/certificates.md` describes the file.
//!
//! ```
//! use cbl::{certificate::Checker, erc::Erc, ranking::Oracle};
//! let mut oracle = Oracle::recording(2);
//! oracle.consistent(Erc::parse("WL").iter(), || "one row".into());
//! let mut certificate = oracle.certificate(vec!["A".into(), "B".into()]);
//! assert!(Checker::faults(&certificate).is_empty());
//! certificate.ercs[0] = "LW".into();
//! assert_eq!(Checker::faults(&certificate)[0].problem, "its ranking does not satisfy LW");
//! ```

mod check;
mod claim;
mod conclusion;
pub(crate) mod evidence;
pub(crate) mod paradigms;
mod recorder;
mod replay;
pub(crate) mod weights;

use serde::{Deserialize, Serialize};

pub use check::{Checker, Fault};
pub use claim::{Case, Claim, Completeness, Statement};
pub use conclusion::{
    Comparison, Conclusion, End, Feature, Halves, Morpheme, Node, RankingVerdict, Run, Step, Test, Winner,
    Word,
};

pub(crate) use recorder::Recorder;

use crate::tableau::Violations;
use crate::{Error, Result};

/// What the `format` key of a certificate says.
pub(crate) const FORMAT: &str = "cbl-certificate";
/// The version of the format that this program writes.
pub(crate) const VERSION: u64 = 1;

/// Everything needed to confirm a run, from the violations to the conclusions.
///
/// Each part names the others by their position in these lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Certificate {
    /// Always `cbl-certificate`.
    pub format: String,
    /// The version of the format.
    pub version: u64,
    /// The constraint names, in the order of every ERC and violation row.
    pub constraints: Vec<String>,
    /// The violation tables that pairs and conclusions rest on.
    pub tableaux: Vec<Tableau>,
    /// The distinct ERCs, such as `WLe`.
    pub ercs: Vec<String>,
    /// The winner-loser pairs that conclusions cite.
    pub pairs: Vec<Pair>,
    /// How many claims were recorded, so that the loss of one that nothing cites is noticed.
    pub claim_count: usize,
    /// The distinct claims, in the order of the run.
    pub claims: Vec<Claim>,
    /// What the run concluded from them.
    pub conclusions: Vec<Conclusion>,
}

/// One input's candidates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tableau {
    /// The input's label.
    pub input: String,
    /// The input's feature values, by which a learning run finds this tableau. Otherwise empty.
    pub form: Vec<usize>,
    /// Each candidate's label.
    pub outputs: Vec<String>,
    /// Each candidate's overt form. Empty if no learning run uses this tableau.
    pub overt: Vec<String>,
    /// Each candidate's violations.
    pub violations: Violations,
}

/// A winner-loser pair and the ERC said to come from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pair {
    /// The tableau of both candidates.
    pub tableau: usize,
    /// The winner's row.
    pub winner: usize,
    /// The loser's row.
    pub loser: usize,
    /// Their ERC.
    pub erc: usize,
}

impl Certificate {
    /// Reads a saved certificate.
    ///
    /// The outer error is a file that is no certificate of a known version. The inner one is a
    /// certificate with a part that the checker does not know, which is rejected like any other fault.
    pub fn from_json(json: &[u8]) -> Result<std::result::Result<Self, Fault>> {
        #[derive(Deserialize)]
        struct Head {
            format: Option<serde_json::Value>,
            version: Option<serde_json::Value>,
            claims: Option<serde_json::Value>,
            conclusions: Option<serde_json::Value>,
        }
        let head: Head = serde_json::from_slice(json).map_err(|error| {
            Error::input(match error.is_eof() {
                true => format!(
                    "the certificate is cut short ({error}); save it again with `cbl verify --certificate`"
                ),
                false => format!("this is not a certificate, which is a JSON object ({error})"),
            })
        })?;
        if head.format.is_none_or(|format| format != FORMAT) {
            return Err(Error::input(format!(
                "this JSON is not a certificate: its `format` is not \"{FORMAT}\"; `cbl verify --certificate` writes one"
            )));
        }
        let version = head.version.unwrap_or_default();
        if version != VERSION {
            return Err(Error::input(format!(
                "the certificate has format version {version}, and this cbl reads version {VERSION}"
            )));
        }
        if !head.claims.into_iter().chain(head.conclusions).all(|part| kinds_are_names(&part)) {
            return Ok(Err(Fault::new("the file", "a `kind` is not a name")));
        }
        Ok(serde_json::from_slice(json).map_err(|error| Fault::new("the file", error.to_string())))
    }
}

/// Left to itself, serde would read `"kind": 0` as the first kind.
fn kinds_are_names(value: &serde_json::Value) -> bool {
    value.get("kind").is_none_or(serde_json::Value::is_string)
        && value.as_array().into_iter().flatten().all(kinds_are_names)
        && value.as_object().into_iter().flat_map(|fields| fields.values()).all(kinds_are_names)
}
