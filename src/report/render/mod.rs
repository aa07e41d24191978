//! The output formats, and which renderer serves each.

mod dot;
mod html;
mod latex;
mod svg;
mod text;

use std::borrow::Cow;

use serde_json::Value;

pub use text::Screen;

use super::figure::tableau;
use super::{Block, Detail, Document, Table};
use crate::{Error, Result};

/// A result that can be shown.
pub trait Report {
    /// The result laid out for people.
    fn document(&self, detail: Detail) -> Document;

    /// The result laid out in full. A report whose extra detail needs checking, which can fail, does that here.
    fn in_full(&self) -> Result<Document> {
        Ok(self.document(Detail::Full))
    }

    /// The part that has the result's picture: its first graph or plot, or else all its tableaux.
    fn pictured(&self) -> Result<Document> {
        self.in_full()
    }

    /// The result for scripts.
    fn json(&self) -> Value;

    /// The same, written out. A result too large to hold as a [`Value`] writes its own.
    fn json_text(&self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(&self.json())
    }

    /// The result as one table for a spreadsheet, if it makes one.
    fn table(&self) -> Option<Table> {
        None
    }
}

/// An output format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a terminal.
    #[value(alias = "txt")]
    Text,
    /// For scripts.
    Json,
    /// For a spreadsheet.
    Csv,
    /// For a paper; compile it with xelatex.
    #[value(alias = "tex")]
    Latex,
    /// The full report in one file, for a browser or for pasting into Word.
    #[value(alias = "htm")]
    Html,
    /// The result's diagram, for Graphviz.
    #[value(alias = "gv")]
    Dot,
    /// The result's picture.
    Svg,
}

impl Format {
    /// The format that a file extension stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        clap::ValueEnum::from_str(extension, true).ok()
    }

    /// Whether it shows a result in full, or a picture from that.
    pub fn is_full(self) -> bool {
        !matches!(self, Self::Text | Self::Json | Self::Csv)
    }

    /// Whether it shows only a picture.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Dot | Self::Svg)
    }

    /// Its name on the command line.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A report in one format. Only text depends on the `screen`.
pub fn render(report: &dyn Report, format: Format, screen: Screen) -> Result<String> {
    let lacks = |what: &str, other: &str| {
        Error::input(format!(
            "this result has no {what}, so --format {} cannot show it; try {other}",
            format.name()
        ))
    };
    match format {
        Format::Text => Ok(text::render(&report.document(Detail::Screen), screen)),
        Format::Json => Ok(report.json_text().expect("every key is a string") + "\n"),
        Format::Csv => report.table().map(|table| csv(&table)).ok_or_else(|| lacks("single table", "json")),
        Format::Latex => Ok(latex::render(&report.in_full()?)),
        Format::Html => Ok(html::render(&report.in_full()?)),
        Format::Dot => {
            let document = report.pictured()?;
            let graph = document.walk().find_map(|block| match block {
                Block::Graph(graph) => Some(dot::render(graph)),
                _ => None,
            });
            graph.ok_or_else(|| lacks(&no_picture("diagram", &document), "text or html"))
        }
        Format::Svg => {
            let document = report.pictured()?;
            picture(&document).ok_or_else(|| lacks(&no_picture("picture", &document), "text or html"))
        }
    }
}

/// A picture is mostly missing because the answer is no, which the user should then hear.
fn no_picture(kind: &str, document: &Document) -> String {
    let answer = document.walk().find_map(|block| match block {
        Block::Outcome { good: false, text } => text.split(". ").next(),
        _ => None,
    });
    answer
        .map_or(kind.into(), |answer| format!("{kind} ({})", printable(answer.trim_end_matches(['.', ':']))))
}

fn picture(document: &Document) -> Option<String> {
    let figure = document.walk().find_map(|block| match block {
        Block::Graph(graph) => Some((graph.drawing(), &*graph.caption)),
        Block::Plot(plot) => Some((plot.drawing(), &*plot.caption)),
        _ => None,
    });
    let mut grids = document
        .walk()
        .filter_map(|block| if let Block::Tableau(grid) = block { Some(grid) } else { None })
        .peekable();
    let (drawing, caption) =
        figure.or_else(|| grids.peek().is_some().then(|| (tableau::drawing(grids), "Tableaux")))?;
    Some(svg::element(&drawing.or_words(caption), caption, false))
}

/// Users' text must not move the cursor, break a row or make XML ill-formed.
fn printable(text: &str) -> Cow<'_, str> {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if text.contains(is_unfit) { text.replace(is_unfit, " ").into() } else { text.into() }
}

fn csv(table: &Table) -> String {
    // A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text.
    let inert = |cell: &String| match cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && cell.parse::<f64>().is_err()
    {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let heads = table.columns.iter().map(|(head, _)| head.clone()).collect();
    for row in std::iter::once(&heads).chain(&table.rows) {
        writer.write_record(row.iter().map(inert)).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
}
