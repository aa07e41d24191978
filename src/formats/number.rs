//! Counts, frequencies and winner marks as people write them.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use unicode_normalization::UnicodeNormalization;

use super::cells::{Sheet, keyword};

/// What stands between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1.250 is a little over one, and 1,250 is over a thousand
    Point,
    /// 1,250 is a little over one, and 1.250 is over a thousand
    Comma,
}

/// Why a cell gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NoNumber,
    Ambiguous,
}

impl Unreadable {
    /// Says what is wrong with a cell that should have been `expected`.
    pub fn message(self, cell: &str, expected: &str) -> String {
        match self {
            Self::NoNumber => format!("`{cell}` is not {expected}"),
            Self::Ambiguous => format!(
                "`{cell}` could be a decimal or have its thousands marked; \
                 say which with --decimal point or --decimal comma"
            ),
        }
    }
}

/// A label without the pointing hand or leading arrow that marks a winner, if it has one.
pub fn without_hand(label: &str) -> Option<String> {
    // Within a label, an arrow leads from an input to its output.
    let arrowed = ["→", "⇒", "➔", "►", "->", "=>"].iter().find_map(|arrow| label.strip_prefix(arrow));
    if let Some(rest) = arrowed.filter(|rest| rest.is_empty() || rest.starts_with(' ')) {
        return Some(rest.trim().into());
    }
    // U+F046 is the hand of the Wingdings font, and U+FE0F may follow an emoji.
    let (before, after) = (!label.is_ascii()).then(|| label.split_once(['☞', '☛', '👉', '\u{f046}']))??;
    let after = after.trim_start_matches('\u{fe0f}');
    Some(format!("{} {}", before.trim_end(), after.trim_start()).trim().into())
}

/// Whether a cell holds a pointing hand and nothing else.
pub fn is_hand(cell: &str) -> bool {
    without_hand(cell).is_some_and(|rest| rest.is_empty())
}

/// A blank or a short run of digits: nearly every cell of a large file.
#[inline]
pub fn small(cell: &str) -> Option<i32> {
    let digit = |count: i32, byte: u8| byte.is_ascii_digit().then(|| count * 10 + i32::from(byte - b'0'));
    if cell.len() < 10 { cell.bytes().try_fold(0, digit) } else { None }
}

/// Whether a cell is filled with something that could be violations.
pub fn is_count(cell: &str) -> bool {
    !cell.is_empty() && Notation::default().violations(cell) != Err(Unreadable::NoNumber)
}

/// How one file writes its numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// The decimal mark, if the user named it.
    pub decimal: Option<DecimalMark>,
    /// The file has semicolons between cells, as where a point marks thousands.
    pub semicolons: bool,
}

impl Notation {
    pub fn of(sheet: &Sheet, decimal: Option<DecimalMark>) -> Self {
        Self { decimal, semicolons: sheet.delimited().is_some_and(|text| text.separator == b';') }
    }

    /// A number or a run of asterisks, either with `!` for a fatal violation, or a tick for none.
    pub fn violations(self, cell: &str) -> Result<BigRational, Unreadable> {
        let plain = plain(cell).replace('!', "");
        let marks = plain.replace(' ', "");
        if !marks.is_empty() && marks.chars().all(|mark| matches!(mark, '*' | '∗')) {
            return Ok(BigRational::from_integer(marks.chars().count().into()));
        }
        if matches!(&*marks, "✓" | "✔" | "√") {
            Ok(BigRational::zero())
        } else {
            self.number(plain.trim())
        }
    }

    /// A number from 0 up, or a word or mark that says whether the candidate wins.
    pub fn frequency(self, cell: &str) -> Result<f64, Unreadable> {
        if let Some(count) = small(cell) {
            return Ok(count.into());
        }
        match &*keyword(cell) {
            "y" | "yes" | "true" | "x" | "opt" | "winner" | "✓" | "✔" | ">" => Ok(1.0),
            "n" | "no" | "false" | "loser" => Ok(0.0),
            _ if is_hand(cell) => Ok(1.0),
            _ => {
                let plain = plain(cell);
                let (digits, unit) =
                    plain.strip_suffix('%').map_or((&*plain, 1), |digits| (digits.trim(), 100));
                let number = self.number(digits)? / BigInt::from(unit);
                number
                    .to_f64()
                    .filter(|value| value.is_finite() && !number.is_negative())
                    .ok_or(Unreadable::NoNumber)
            }
        }
    }

    /// A whole number, a decimal with or without an exponent, or a fraction such as `1/3`.
    pub fn number(self, text: &str) -> Result<BigRational, Unreadable> {
        let fail = Unreadable::NoNumber;
        let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        if let Some((above, below)) = text.split_once(['/', '⁄']) {
            let below = digits(below).filter(|below| !below.is_zero()).ok_or(fail)?;
            return Ok(BigRational::new(digits(above).ok_or(fail)? * sign, below));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        // Beyond the range of any spreadsheet, an exponent is a slip that would take gigabytes to expand.
        let exponent = exponent.parse::<i32>().ok().filter(|e| (-400..=400).contains(e)).ok_or(fail)?;
        let (whole, fraction) = match self.decimal_mark(mantissa, mantissa.len() < text.len())? {
            Some(mark) => mantissa.split_once(mark).unwrap_or((mantissa, "")),
            None => (mantissa, ""),
        };
        if whole.contains(GROUP_MARKS) && !is_grouped(whole) {
            return Err(fail);
        }
        let all = digits(&(whole.replace(GROUP_MARKS, "") + fraction)).ok_or(fail)?;
        let shift = BigRational::from_integer(10.into()).pow(exponent - fraction.len() as i32);
        Ok(shift * (all * sign))
    }

    fn decimal_mark(self, mantissa: &str, has_exponent: bool) -> Result<Option<char>, Unreadable> {
        let Some(last) = mantissa.chars().rfind(|c| matches!(c, '.' | ',')) else { return Ok(None) };
        if has_exponent || !is_grouped(mantissa) {
            return Ok(Some(last));
        }
        match (self.decimal, mantissa.matches(GROUP_MARKS).count()) {
            (_, 2..) => Ok(None),
            (Some(DecimalMark::Point), _) => Ok(Some('.')),
            (Some(DecimalMark::Comma), _) => Ok(Some(',')),
            (None, _) if last == '.' && !self.semicolons => Ok(Some('.')),
            (None, _) => Err(Unreadable::Ambiguous),
        }
    }
}

const GROUP_MARKS: [char; 3] = ['.', ',', ' '];

/// Whether digits stand in threes with one kind of mark between them, as in `12,500`.
fn is_grouped(text: &str) -> bool {
    let Some(mark) = text.chars().find(|c| GROUP_MARKS.contains(c)) else { return false };
    let sized = |(i, group): (usize, &str)| group.len() == 3 || i == 0 && matches!(group.len(), 1 | 2);
    let numeric = text.chars().all(|c| c == mark || c.is_ascii_digit());
    numeric && !text.starts_with('0') && text.split(mark).enumerate().all(sized)
}

fn digits(text: &str) -> Option<BigInt> {
    (text.len() <= 1000 && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().ok())?
}

/// Full-width characters and special spaces made plain. Superscripts stay, since `2²` is not 22.
fn plain(cell: &str) -> String {
    let is_variant = |c: char| c.is_whitespace() || ('！'..='～').contains(&c);
    cell.chars()
        .map(|c| if is_variant(c) { std::iter::once(c).nfkc().next().unwrap_or(c) } else { c })
        .collect()
}
