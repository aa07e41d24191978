//! Any text file or workbook as rows of cells.
//!
//! Encodings, line ends, separators, quotes, padding and empty rows end here.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::StringRecord;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::delimited::Delimited;
use super::workbook;
use crate::prose::letters;
use crate::{Error, Result};

/// How many rows from the top a header is looked for in.
pub(super) const HEAD: usize = 200;

/// The sheets of a workbook, or the one sheet of a text file. The path `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<Sheet>> {
    let (name, bytes) = load(path)?;
    parse(&name, bytes)
}

/// The same from a file's bytes. Messages call it `name`.
pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Vec<Sheet>> {
    Ok(Content::of(name, bytes)?.sheets(name))
}

/// What to call a file, and its bytes. The path `-` is standard input.
pub fn load(path: &Path) -> Result<(String, Vec<u8>)> {
    if path != Path::new("-") {
        return Ok((name(path), std::fs::read(path).map_err(Error::io(path))?));
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map_err(Error::io(path))?;
    Ok((name(path), bytes))
}

/// What to call a file in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file, opened.
pub(super) enum Content {
    /// Text whose lines end in `\n`.
    Text(String),
    Workbook(Vec<Sheet>),
}

impl Content {
    pub(super) fn of(name: &str, bytes: Vec<u8>) -> Result<Self> {
        if workbook::is_workbook(&bytes) {
            return workbook::read(name, &bytes).map(Self::Workbook);
        }
        if bytes.starts_with(b"ooBinaryFile") {
            return Err(Error::input(format!(
                "{name} is a binary Praat file; open it in Praat and choose \"Save as text file\""
            )));
        }
        // The detector is slow from the first byte beyond ASCII on, and needs little text to decide.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let chunks = bytes.chunks(1 << 16).enumerate();
        chunks.filter(|(i, chunk)| detector.feed(chunk, (i + 1) << 16 >= bytes.len())).nth(1);
        let (text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
        if damaged || text.contains('\0') {
            return Err(Error::input(format!(
                "{name} is neither a workbook nor sound text: read as {}, it has NUL or broken characters; \
                 save it as UTF-8",
                encoding.name()
            )));
        }
        Ok(Self::Text(match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into_owned(),
        }))
    }

    pub(super) fn sheets(self, name: &str) -> Vec<Sheet> {
        match self {
            Self::Text(text) => {
                vec![Sheet { file: name.into(), title: None, body: Body::Text(Delimited::new(text)) }]
            }
            Self::Workbook(sheets) => sheets,
        }
    }
}

/// A row with something in it.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Its number in the sheet or its line in the file, from 1.
    pub number: usize,
    pub(super) record: StringRecord,
}

impl Row {
    /// The cell in a column, from 0, without padding. Past the end of a short row it is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        trimmed(self.record.get(column).unwrap_or_default())
    }

    /// The same as a label, in which text that looks the same is the same.
    pub fn label(&self, column: usize) -> String {
        normalized(self.cell(column))
    }

    /// Every cell, without padding.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(trimmed)
    }

    /// The cells that are not empty, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The first column whose cell is one of some lower-case names, in any letter case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.cells().position(|cell| names.contains(&keyword(cell).as_str()))
    }

    /// Whether the row is a remark such as `# from field notes`, or the fence of a Markdown block.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        (first.starts_with("# ") || first.starts_with("```")) && self.filled().count() == 1
    }
}

#[inline]
fn trimmed(cell: &str) -> &str {
    let is_bare = |edge: Option<&u8>| edge.is_none_or(u8::is_ascii_graphic);
    if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) { cell } else { cell.trim() }
}

/// Text with its accents composed and its no-break spaces made plain.
pub(super) fn normalized(text: &str) -> String {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes && !text.contains('\u{a0}') {
        return text.into();
    }
    text.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
}

/// A cell as it is compared with fixed words: in lower case and plain width, with no final period or colon.
pub(super) fn keyword(cell: &str) -> String {
    cell.trim_end_matches(['.', ':']).nfkc().flat_map(char::to_lowercase).collect()
}

/// One grid of cells.
#[derive(Debug)]
pub struct Sheet {
    /// What to call the file.
    pub file: String,
    /// The sheet's name, in a workbook.
    pub title: Option<String>,
    pub(super) body: Body,
}

#[derive(Debug)]
pub(super) enum Body {
    Text(Delimited),
    Rows(Vec<Row>),
}

impl Sheet {
    /// The rows that have something in them.
    pub fn rows(&self) -> impl Iterator<Item = Row> + '_ {
        let (mut read, mut row) = (self.reader(), Row::default());
        std::iter::from_fn(move || read(&mut row).then(|| row.clone()))
    }

    /// The first row that has a cell for each of some lower-case names, and the rows below it
    /// that are no comments. Titles and notes above it are passed over.
    pub fn under_header(&self, names: &[&str]) -> Option<(Row, impl Iterator<Item = Row> + '_)> {
        let mut rows = self.rows();
        let header =
            rows.by_ref().take(HEAD).find(|row| names.iter().all(|name| row.column(&[name]).is_some()))?;
        Some((header, rows.filter(|row| !row.is_comment())))
    }

    /// What to call the sheet in a message.
    pub fn name(&self) -> String {
        match &self.title {
            Some(title) => format!("{}, sheet `{title}`", self.file),
            None => self.file.clone(),
        }
    }

    /// An error about the whole sheet.
    pub fn error(&self, message: impl Display) -> Error {
        Error::input(format!("{}: {message}", self.name()))
    }

    /// An error that points at a cell.
    pub fn error_at(&self, row: &Row, column: usize, message: impl Display) -> Error {
        Error::input(format!("{}, row {}, column {}: {message}", self.name(), row.number, letters(column)))
    }

    pub(super) fn delimited(&self) -> Option<&Delimited> {
        match &self.body {
            Body::Text(text) => Some(text),
            Body::Rows(_) => None,
        }
    }

    /// Shows each row to `visit`, while another core splits the next ones.
    pub(super) fn each_row(&self, mut visit: impl FnMut(&Row) -> Result<()> + Send) -> Result<()> {
        const BATCH: usize = 512;
        let mut read = self.reader();
        let mut fill = |batch: &mut Vec<Row>| {
            batch.resize_with(BATCH, Row::default);
            let filled = batch.iter_mut().position(|row| !read(row));
            batch.truncate(filled.unwrap_or(BATCH));
        };
        let (mut ready, mut next) = (Vec::new(), Vec::new());
        fill(&mut ready);
        if ready.len() < BATCH {
            return ready.iter().try_for_each(visit);
        }
        rayon::scope(|_| {
            while !ready.is_empty() {
                rayon::join(|| ready.iter().try_for_each(&mut visit), || fill(&mut next)).0?;
                std::mem::swap(&mut ready, &mut next);
            }
            Ok(())
        })
    }

    fn reader(&self) -> Box<dyn FnMut(&mut Row) -> bool + Send + '_> {
        match &self.body {
            Body::Text(text) => Box::new(text.reader()),
            Body::Rows(rows) => {
                let mut rows = rows.iter();
                Box::new(move |buffer| rows.next().map(|row| buffer.clone_from(row)).is_some())
            }
        }
    }
}
