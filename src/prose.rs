//! Counts and lists in English, for messages and reports.

use itertools::Itertools;

/// A count with its noun: `1 pair`, `3,136 pairs`, `2 hypotheses`.
pub fn count(n: usize, noun: &str) -> String {
    let noun = match noun {
        _ if n == 1 => noun.to_owned(),
        _ if noun.ends_with("sis") => format!("{}es", &noun[..noun.len() - 2]),
        _ if noun.ends_with("ch") || noun.ends_with('s') => format!("{noun}es"),
        _ if noun.ends_with("um") => format!("{}a", &noun[..noun.len() - 2]),
        _ => format!("{noun}s"),
    };
    format!("{} {noun}", grouped(n))
}

/// A whole number with commas between its thousands.
pub fn grouped(n: impl ToString) -> String {
    let digits = n.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `A`, `A and B`, `A, B and C`.
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The first few items, and how many more there are.
pub fn abridged(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(12).join(separator);
    match items.count() {
        0 => shown,
        more => format!("{shown} and {} more", grouped(more)),
    }
}

/// A position as spreadsheets name their columns: A to Z, then AA.
pub fn letters(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.into() } else { format!("{}{last}", letters(position / 26 - 1)) }
}

/// `yes` or `no`.
pub fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.into()
}
