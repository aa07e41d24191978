//! Typologies: their languages, implications and checks.

pub mod check;
mod figures;
mod json;
mod tables;

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::Value;

use super::{Block, Detail, Document, Report, Table};
use crate::erc::Erc;
use crate::prose::{abridged, count, grouped, listed};
use crate::typology::{Bounded, Contest, Mapping, SystemTypology, Typology, Weighted, language_name};
use crate::verify::TypologyCheck;
use crate::{Error, Result};

/// A table with more outputs than this does not suit a screen.
const SCREENFUL: usize = 16_000;
/// The languages and inputs that a screen then gets.
const CORNER: (usize, usize) = (20, 6);
/// The most sets of co-optima that a screen lists.
const CO_OPTIMA: usize = 20;

/// The most implications that a page draws, and that a picture alone does.
const DRAWN: (usize, usize) = (600, 20_000);

/// What a typology is of.
pub struct Subject<'a> {
    /// The name of the system or file.
    pub name: String,
    /// Each input in writing.
    pub inputs: Vec<String>,
    /// A candidate of an input in writing.
    pub output: &'a dyn Fn(usize, usize) -> String,
    /// The data sets, if the languages are a system's.
    pub datasets: Option<&'a SystemTypology<'a>>,
}

/// A typology, with whatever else was found out about it.
pub struct Listing<'a> {
    /// What it is of.
    pub subject: &'a Subject<'a>,
    /// The constraints' names.
    pub constraints: &'a [String],
    /// The names of the constraints that were left out.
    pub left_out: &'a [String],
    /// The languages of OT.
    pub typology: &'a Typology<'a>,
    /// The languages of Harmonic Grammar, which are then the ones listed.
    pub weighted: Option<&'a Weighted<'a>>,
    /// The grammar of each language of OT.
    pub grammars: Option<&'a [Vec<Erc>]>,
    /// If shares were asked for, the rankings that give each language of OT, unless they were past the budget.
    pub rankings: Option<Option<&'a [BigUint]>>,
    /// The candidates that win under no ranking.
    pub bounded: Option<&'a [Bounded]>,
    /// The contenders of OT that the a priori rankings rule out.
    pub ruled_out: &'a [Mapping],
    /// The implications among the listed languages.
    pub implications: Option<&'a [(Mapping, Mapping)]>,
    /// If the file marks winners, the listed languages that have them.
    pub attested: Option<&'a [usize]>,
    /// What was checked of the languages of OT.
    pub check: Option<&'a TypologyCheck>,
    /// Whether a screen, too, gets every language and input.
    pub whole: bool,
}

impl Listing<'_> {
    /// What is said when counting the rankings is past the budget.
    pub const NO_SHARES: &'static str =
        "the shares are left out, as counting the rankings is past the budget";

    /// The typology whose languages are listed.
    fn listed(&self) -> &Typology<'_> {
        self.weighted.map_or(self.typology, |weighted| &weighted.typology)
    }

    fn labels(&self, input: usize, candidates: &[usize]) -> Vec<String> {
        candidates.iter().map(|&candidate| (self.subject.output)(input, candidate)).collect()
    }

    /// The co-optima of each contender of the first few inputs, in writing.
    fn outputs(&self, inputs: usize) -> Vec<Vec<Vec<String>>> {
        let of_input = |(input, contest): (usize, &Contest)| {
            contest.contenders.iter().map(|co_optima| self.labels(input, co_optima)).collect()
        };
        self.listed().inputs.iter().enumerate().take(inputs).map(of_input).collect()
    }

    /// Each input and set of candidates that win together.
    fn co_optima(&self) -> impl Iterator<Item = (usize, &[usize])> {
        self.listed().inputs.iter().enumerate().flat_map(|(input, contest)| {
            contest.contenders.iter().filter(|set| set.len() > 1).map(move |set| (input, &set[..]))
        })
    }

    fn facts(&self) -> Vec<(String, String)> {
        let sum = |each: fn(&Contest) -> usize| self.typology.inputs.iter().map(each).sum::<usize>();
        let (candidates, bounded) =
            (sum(|input| input.violations.candidates()), sum(|input| input.bounded()));
        let hint = if self.bounded.is_none() { " (--bounded lists them)" } else { "" };
        let some = |n: usize, text: String| (n > 0).then_some(text);
        let (co_optima, a_priori) = (self.co_optima().count(), self.typology.a_priori.len());
        let attested = self.attested.map(|languages| match languages {
            [] => "no language".into(),
            _ => abridged(languages.iter().copied().map(language_name), ", "),
        });
        let facts = [
            ("Constraints", Some(grouped(self.constraints.len()))),
            ("Left out", some(self.left_out.len(), listed(self.left_out))),
            ("A priori rankings", some(a_priori, grouped(a_priori))),
            ("Inputs", Some(grouped(self.subject.inputs.len()))),
            ("Candidates", Some(grouped(candidates))),
            ("Harmonically bounded", some(bounded, format!("{}{hint}", grouped(bounded)))),
            ("Sets of co-optima", some(co_optima, grouped(co_optima))),
            ("Data sets", self.subject.datasets.map(|named| grouped(named.datasets.len()))),
            ("Implications", self.implications.map(|implications| grouped(implications.len()))),
            ("The file's winners fit", attested),
        ];
        facts.into_iter().filter_map(|(label, value)| Some((label.into(), value?))).collect()
    }

    fn outcome(&self) -> Block {
        let languages = count(self.listed().len(), "language");
        let text = match self.weighted {
            _ if self.listed().is_empty() => {
                "No language: the a priori rankings contradict each other.".into()
            }
            Some(_) => {
                format!("{languages} in Harmonic Grammar, of which OT has {}.", grouped(self.typology.len()))
            }
            None => format!("{languages}."),
        };
        Block::Outcome { good: !self.listed().is_empty(), text }
    }

    fn checks(&self, check: &TypologyCheck) -> Vec<Block> {
        let mut blocks = check::blocks(check);
        if let Some(Weighted { weights, refuted: Some(refuted), .. }) = self.weighted {
            blocks.push(Block::Text(format!(
                "That is for OT. For Harmonic Grammar, the checker confirmed {} and {} that a candidate \
                 cannot win; z3 took no part.",
                count(weights.len(), "weighting"),
                count(*refuted, "proof")
            )));
        }
        blocks
    }
}

impl Report for Listing<'_> {
    fn document(&self, detail: Detail) -> Document {
        let all = (self.listed().len(), self.subject.inputs.len());
        let whole = self.whole || detail == Detail::Full;
        let (languages, inputs) = if whole || all.0 * all.1 <= SCREENFUL {
            all
        } else {
            (all.0.min(CORNER.0), all.1.min(CORNER.1))
        };
        let mut document = Document::new(format!("Typology of {}", self.subject.name));
        let summary = [Block::Facts(self.facts()), self.outcome()];
        // A page is read from the top, but a terminal is left showing the end.
        if detail == Detail::Full {
            document.blocks.extend(summary.clone());
        }
        let mut section = |title: &str, table: Option<Table>, note: Option<String>| {
            if let Some(table) = table.filter(|table| !table.rows.is_empty()) {
                document
                    .section(title, [Block::Table(table)].into_iter().chain(note.map(Block::Text)).collect());
            }
        };
        let cut = ((languages, inputs) != all).then(|| {
            format!(
                "These are {languages} of {} and {inputs} of {}; --all or -o FILE gives every one.",
                count(all.0, "language"),
                count(all.1, "input")
            )
        });
        section("Languages", Some(self.language_table(languages, inputs)), cut);
        section("Grammars", self.grammar_table(languages), None);
        section("Weights", self.weight_table(languages), None);
        let sets = if whole { usize::MAX } else { CO_OPTIMA };
        let more = self.co_optima().count().saturating_sub(sets);
        let more = (more > 0).then(|| format!("And {} more; --all lists them.", grouped(more)));
        section("Co-optima", Some(self.co_optima_table(sets)), more);
        section("Harmonically bounded candidates", self.bounded_table(), None);
        section("Ruled out by the a priori rankings", Some(self.ruled_out_table()), None);
        section("Implications", self.implication_table(), None);
        if detail == Detail::Full {
            document.blocks.extend(self.t_order(DRAWN.0).map(Block::Graph));
            let diagrams = Some(self.diagrams()).filter(|diagrams| !diagrams.is_empty());
            diagrams.into_iter().for_each(|diagrams| document.section("Hasse diagrams", diagrams));
        }
        if self.rankings == Some(None) {
            document.text(format!("Note: {}.", Self::NO_SHARES));
        }
        if detail == Detail::Screen {
            document.blocks.extend(summary);
        }
        self.check.into_iter().for_each(|check| document.section("Checks", self.checks(check)));
        document
    }

    fn pictured(&self) -> Result<Document> {
        let graph = self.t_order(DRAWN.1).ok_or_else(|| {
            let why = match self.implications.map_or(0, <[_]>::len) {
                0 => "this one has no implications".into(),
                n => format!("its {} are too many to draw; --t-order lists them", count(n, "implication")),
            };
            Error::input(format!("the picture of a typology is its T-order, and {why}"))
        })?;
        Ok(Document { title: format!("T-order of {}", self.subject.name), blocks: vec![Block::Graph(graph)] })
    }

    fn json(&self) -> Value {
        serde_json::json!(json::of(self))
    }

    fn json_text(&self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(&json::of(self))
    }

    /// The implications or the bounded candidates, if one of them was asked for, and else the languages.
    fn table(&self) -> Option<Table> {
        if self.implications.is_some() || self.bounded.is_some() {
            return [self.implication_table(), self.bounded_table()].into_iter().flatten().exactly_one().ok();
        }
        let languages = self.listed().len();
        let mut table = self.language_table(languages, self.subject.inputs.len());
        for more in [self.grammar_table(languages), self.weight_table(languages)].into_iter().flatten() {
            table.columns.extend(more.columns.into_iter().skip(1));
            table.rows.iter_mut().zip(more.rows).for_each(|(row, more)| row.extend(more.into_iter().skip(1)));
            // Languages that OT lacks have no grammar.
            table.rows.iter_mut().for_each(|row| row.resize(table.columns.len(), String::new()));
        }
        Some(table)
    }
}

/// A count as a fraction of a total, however large both are.
fn share(count: &BigUint, total: &BigUint) -> f64 {
    let fraction = num_rational::BigRational::new_raw(count.clone().into(), total.clone().into());
    num_traits::ToPrimitive::to_f64(&fraction).unwrap_or(0.0)
}
