//! Learning data: a row per word, perhaps for many languages.

use indexmap::IndexMap;

use super::cells::{self, Row, Sheet};
use crate::system::Entry;
use crate::{Error, Result};

/// The heads that mark a sheet as learning data: what was heard, and what it was heard for.
const HEADS: [[&str; 2]; 4] = [["form", "word"], ["form", "input"], ["overt", "word"], ["overt", "input"]];
/// A sheet with one of these as well holds tableaux.
const TABLEAU_HEADS: [&str; 5] = ["output", "candidate", "hidden", "frequency", "probability"];

/// Each language's words, in the order of the file, or `None` if no sheet holds learning data.
/// Without a `language` column there is one language, named after the file. `wanted` names a sheet.
pub fn parse_words(
    name: &str,
    bytes: Vec<u8>,
    wanted: Option<&str>,
) -> Result<Option<IndexMap<String, Vec<Entry>>>> {
    let sheets = cells::parse(name, bytes)?;
    let is_wanted = |sheet: &&Sheet| {
        wanted
            .zip(sheet.title.as_ref())
            .is_none_or(|(wanted, title)| wanted.to_lowercase() == title.to_lowercase())
    };
    let mut found = sheets.iter().filter(is_wanted).filter_map(|sheet| {
        let (header, rows) = HEADS.iter().find_map(|heads| sheet.under_header(heads))?;
        header.column(&TABLEAU_HEADS).is_none().then_some((sheet, header, rows))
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
    Ok(Some(languages))
}

fn filled(sheet: &Sheet, header: &Row, row: &Row, column: usize) -> Result<String> {
    Some(row.label(column))
        .filter(|label| !label.is_empty())
        .ok_or_else(|| sheet.error_at(row, column, format!("the {} is missing", header.label(column))))
}
