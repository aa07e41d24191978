//! Text with tabs, commas or semicolons between its cells.

use super::cells::{HEAD, Row};
use super::number::is_count;

/// Text that is split only as it is read, so that a large file is never held as cells.
#[derive(Debug)]
pub struct Delimited {
    text: String,
    pub separator: u8,
    quoted: bool,
}

impl Delimited {
    pub fn new(mut text: String) -> Self {
        // Excel's first line `sep=;` names the separator.
        let separator = match text.as_bytes() {
            &[b's', b'e', b'p', b'=', separator, b'\n', ..] => {
                text.drain(..5);
                separator
            }
            _ => likeliest_separator(&text),
        };
        let padding = padding_before_quotes(&text, separator);
        if let Some(padding) = padding.as_ref().filter(|padding| !padding.is_empty()) {
            let mut padding = padding.iter().peekable();
            text = text
                .char_indices()
                .filter(|(at, _)| padding.next_if_eq(&at).is_none())
                .map(|(_, c)| c)
                .collect();
        }
        Self { text, separator, quoted: padding.is_some() }
    }

    /// A function that reads the next row with something in it into a buffer, and says whether there was one.
    pub fn reader(&self) -> impl FnMut(&mut Row) -> bool + Send {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator).quoting(self.quoted);
        let mut reader = builder.from_reader(self.text.as_bytes());
        move |row| {
            // Valid text in memory, with rows of any length, leaves the reader no way to fail.
            while reader.read_record(&mut row.record).unwrap_or(false) {
                if row.filled().next().is_some() {
                    let end = reader.position();
                    let ended = self.text.as_bytes()[..end.byte() as usize].ends_with(b"\n");
                    row.number = end.line() as usize - usize::from(ended);
                    return true;
                }
            }
            false
        }
    }

    /// Whether more than `max` lines have something other than `head` in a column: a quick look that splits no rows.
    pub fn has_more_than(&self, max: usize, column: usize, head: &str) -> bool {
        let filled = |line: &&str| {
            let cell = line
                .as_bytes()
                .split(|&byte| byte == self.separator)
                .nth(column)
                .unwrap_or_default()
                .trim_ascii();
            !matches!(cell, b"" | b"\"\"") && cell != head.as_bytes()
        };
        self.text.len() / 4 > max
            && self.text.bytes().filter(|&byte| byte == b'\n').count() >= max
            && self.text.lines().filter(filled).nth(max).is_some()
    }
}

/// The separator that leaves the most cells free of the other two. A tab is rarely anything else, so it counts most.
fn likeliest_separator(text: &str) -> u8 {
    let head: String =
        text.split_inclusive('\n').filter(|line| line.contains(['\t', ';', ','])).take(HEAD).collect();
    let is_whole = |cell: &&str| !cell.contains(['\t', ';', ',']) || is_count(cell);
    let score = |&(separator, weight): &(u8, usize)| {
        let quoted = padding_before_quotes(&head, separator).is_some();
        let trial = Delimited { text: head.clone(), separator, quoted };
        let (mut read, mut row, mut whole) = (trial.reader(), Row::default(), 0);
        while read(&mut row) {
            whole += if row.record.len() > 1 { row.cells().filter(is_whole).count() } else { 0 };
        }
        weight * whole
    };
    [(b',', 1), (b';', 1), (b'\t', 2)].into_iter().max_by_key(score).map_or(b'\t', |best| best.0)
}

/// The spaces between a separator and a quoted cell, which would hide its quotes from the CSV reader.
///
/// `None` if a cell opens with a quote that does not close it. Quotes are then letters, as in X-SAMPA.
fn padding_before_quotes(text: &str, separator: u8) -> Option<Vec<usize>> {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == separator || byte == b'\n');
    let mut quotes = text.match_indices('"').map(|(at, _)| at).peekable();
    let mut padding = Vec::new();
    while let Some(open) = quotes.next() {
        let before = text[..open].trim_end_matches(' ');
        if !is_edge(before.as_bytes().last()) {
            continue;
        }
        padding.extend(before.len()..open);
        let mut close = quotes.next()?;
        while quotes.next_if_eq(&(close + 1)).is_some() {
            close = quotes.next()?;
        }
        is_edge(text[close + 1..].trim_start_matches(' ').as_bytes().first()).then_some(())?;
    }
    Some(padding)
}
