//! Learning data: a row per word, perhaps for many languages.

use indexmap::IndexMap;

use super::cells::{self, Row, Sheet};
use super::heads::passed_over;
use crate::system::Entry;
use crate::{Error, Result};

/// The heads that mark a sheet as learning data: what was heard, and what it was heard for.
const HEADS: [[&str; 2]; 4] = [["form", "word"], ["form", "input"], ["overt", "word"], ["overt", "input"]];
/// A sheet with one of these as well holds tableaux.
const TABLEAU_HEADS: [&str; 3] = ["output", "candidate", "hidden"];
/// So does one with these beside `overt`, which tableaux also use.
const FREQUENCY_HEADS: [&str; 2] = ["frequency", "probability"];

/// Learning data that have been read.
#[derive(Clone, Debug)]
pub struct Words {
    /// Each language's words, in the order of the file. Without a `language` column there is one, named after the file.
    pub languages: IndexMap<String, Vec<Entry>>,
    /// Whatever was passed over, for the user to see.
    pub notes: Vec<String>,
}

/// Reads the bytes of a file, unless no sheet holds learning data. `wanted` names a sheet.
pub fn parse_words(name: &str, bytes: Vec<u8>, wanted: Option<&str>) -> Result<Option<Words>> {
    let sheets = cells::parse(name, bytes)?;
    let is_wanted = |sheet: &&Sheet| {
        wanted
            .zip(sheet.title.as_ref())
            .is_none_or(|(wanted, title)| wanted.to_lowercase() == title.to_lowercase())
    };
    let mut found = sheets.iter().filter(is_wanted).filter_map(|sheet| {
        let (header, rows) = HEADS.iter().find_map(|heads| sheet.under_header(heads))?;
        let is_tableaux = header.column(&TABLEAU_HEADS).is_some()
            || header.column(&["form"]).is_none() && header.column(&FREQUENCY_HEADS).is_some();
        (!is_tableaux).then_some((sheet, header, rows))
    });
    let Some((sheet, header, rows)) = found.next() else { return Ok(None) };
    if let Some((other, ..)) = found.next() {
        return Err(Error::input(format!(
            "{} and {} both hold words; choose one with --sheet",
            sheet.name(),
            other.name()
        )));
    }
    let [language, word, input] = ["language", "word", "input"].map(|head| header.column(&[head]));
    let form = header.column(&["form"]).or(header.column(&["overt"]));
    let (mut languages, mut name) = (IndexMap::<String, Vec<Entry>>::new(), sheet.name());
    for row in rows.filter(|row| !row.filled().eq(header.filled())) {
        let needed =
            |column: Option<usize>| column.map(|column| filled(sheet, &header, &row, column)).transpose();
        let (word, input, form) = (needed(word)?, needed(input)?, needed(form)?);
        // A blank language carries on the one above.
        name = language.map(|column| row.label(column)).filter(|name| !name.is_empty()).unwrap_or(name);
        let place = format!("{}, row {}", sheet.name(), row.number);
        let entry = Entry {
            place,
            word: word.or(input.clone()).unwrap_or_default(),
            form: form.unwrap_or_default(),
            input,
        };
        languages.entry(name.clone()).or_default().push(entry);
    }
    if languages.is_empty() {
        return Err(sheet.error("there are no words under the header"));
    }
    let unused =
        header.filled().filter(|&(column, _)| ![language, word, input, form].contains(&Some(column)));
    Ok(Some(Words { languages, notes: unused.map(|(column, _)| passed_over(&header, column)).collect() }))
}

fn filled(sheet: &Sheet, header: &Row, row: &Row, column: usize) -> Result<String> {
    Some(row.label(column))
        .filter(|label| !label.is_empty())
        .ok_or_else(|| sheet.error_at(row, column, format!("the {} is missing", header.label(column))))
}
