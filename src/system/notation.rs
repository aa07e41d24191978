//! Syllables as people write them: in a system's symbols, or as real words.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::syllables::{Inventory, Sound, Stress};
use super::{Form, Value};
use crate::prose::listed;

const VOWELS: &str = "aeiouæøœıɐɑɒɔɘəɛɜɞɤɨɪɯɵɶʉʊʌʏɚɝαεηιουωаеиоуыэюя";
const MAIN_STRESS: [char; 2] = ['\u{301}', 'ˈ'];
const SECONDARY_STRESS: [char; 2] = ['\u{300}', 'ˌ'];

/// The system's own way of writing syllables.
pub struct Notation {
    /// Longest first.
    spellings: Vec<(String, Sound)>,
    /// Letter case tells no two syllables apart, so it is ignored.
    caseless: bool,
    separator: String,
}

impl Notation {
    pub fn underlying(inventory: &Inventory) -> Self {
        let spelled = |values: Form| {
            (
                inventory.spell_underlying(&values.iter().copied().map(Some).collect_vec()),
                (values, Stress::None),
            )
        };
        Self::new(inventory, inventory.underlying_syllables().into_iter().map(spelled).collect())
    }

    pub fn surface(inventory: &Inventory) -> Self {
        let stresses = [Stress::None, Stress::Main, Stress::Secondary]
            .into_iter()
            .take(if inventory.footed { 3 } else { 1 });
        let sounds = inventory.underlying_syllables().into_iter().cartesian_product(stresses);
        let sounds = sounds.filter(|(values, stress)| {
            inventory.stress.is_none_or(|i| (values[i] == 1) == (*stress == Stress::Main))
        });
        let spelled = |(values, stress): Sound| {
            (inventory.spell_surface(&values, stress), (values, inventory.heard(stress)))
        };
        Self::new(inventory, sounds.map(spelled).collect())
    }

    fn new(inventory: &Inventory, mut spellings: Vec<(String, Sound)>) -> Self {
        let caseless = spellings.iter().map(|(text, _)| text.to_lowercase()).all_unique();
        spellings.iter_mut().for_each(|(text, _)| *text = folded(text, caseless));
        spellings.retain(|(text, _)| !text.is_empty());
        spellings.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Self { spellings, caseless, separator: inventory.separator.trim().into() }
    }

    pub fn read(&self, text: &str) -> Option<Vec<Sound>> {
        let text = folded(text, self.caseless);
        let (mut rest, mut sounds) = (text.trim_matches(['[', ']', '|', '/', ' ']), Vec::new());
        while !rest.is_empty() {
            let (spelling, sound) = self.spellings.iter().find(|(spelling, _)| rest.starts_with(spelling))?;
            sounds.push(sound.clone());
            rest = rest[spelling.len()..].trim_start();
            // Dots may part syllables, unless the system writes something with them.
            let dot = rest
                .strip_prefix('.')
                .filter(|_| !self.spellings.iter().any(|(spelling, _)| spelling.starts_with('.')));
            rest = dot.or(rest.strip_prefix(&self.separator)).unwrap_or(rest).trim_start();
        }
        Some(sounds)
    }
}

/// Text with its accents taken apart, and with the IPA's `ɡ`, which looks the same, as `g`.
fn folded(text: &str, caseless: bool) -> String {
    let text = if caseless { text.to_lowercase() } else { text.into() };
    text.nfd().map(|letter| if letter == 'ɡ' { 'g' } else { letter }).collect()
}

/// A morpheme of a real word: dots or IPA stress marks part its syllables, and each feature has the
/// value whose spelling the syllable holds, or else the value that has no spelling.
pub fn read_real(inventory: &Inventory, text: &str) -> std::result::Result<Vec<Sound>, String> {
    let text: String = folded(text, false).replace('ˈ', ".ˈ").replace('ˌ', ".ˌ");
    let read = |syllable: &str| {
        if nuclei(syllable) > 1 {
            return Err(format!("`{}` has more than one syllable; put a dot between them", syllable.nfc()));
        }
        let stress = match (syllable.matches(MAIN_STRESS).count(), syllable.matches(SECONDARY_STRESS).count())
        {
            _ if !inventory.footed => Stress::None,
            (0, 0) => Stress::None,
            (_, 0) => Stress::Main,
            (0, _) => Stress::Secondary,
            _ => return Err(format!("`{}` has two stresses; put a dot between syllables", syllable.nfc())),
        };
        let (mut values, mut is_marked) = (Form::new(), stress != Stress::None);
        for (i, feature) in inventory.features[..inventory.underlying].iter().enumerate() {
            if inventory.stress == Some(i) {
                values.push(Value::from(stress == Stress::Main));
                continue;
            }
            // The longest spelling wins, so that `aa` is not taken for `a`, nor `tʃ` for `t`.
            let spelled = feature
                .spellings
                .iter()
                .enumerate()
                .flat_map(|(value, marks)| marks.iter().map(move |mark| (folded(mark, false), value)));
            let found = spelled
                .filter(|(mark, _)| syllable.contains(mark))
                .max_set_by_key(|(mark, _)| mark.chars().count());
            is_marked |= !found.is_empty();
            let (name, shown) = (&feature.name, syllable.nfc());
            let value = match found.iter().map(|&(_, value)| value).dedup().collect_vec()[..] {
                [value] => value,
                [] => feature.spellings.iter().position(Vec::is_empty).ok_or_else(|| {
                    format!("`{shown}` has none of the `spellings` of the feature `{name}`, and each syllable needs a value; add its letters to them")
                })?,
                _ => {
                    let marks = listed(found.iter().map(|(mark, _)| format!("`{mark}`")));
                    return Err(format!("`{shown}` has {marks}, which spell different values of the feature `{name}`; a syllable has one, so put a dot between them"));
                }
            };
            values.push(value as Value);
        }
        if !is_marked && is_consonants(syllable) {
            return Err(format!(
                "`{}` has no vowel; join it to its syllable, writing ∅ for a morpheme that has none of its own, or mark it as syllabic, as in n̩",
                syllable.nfc()
            ));
        }
        Ok((values, inventory.heard(stress)))
    };
    text.trim_matches(['[', ']', '/'])
        .split('.')
        .map(str::trim)
        .filter(|syllable| !syllable.is_empty())
        .map(read)
        .collect()
}

/// The runs of vowels in decomposed text. A word typed without its dots would pass for one syllable.
fn nuclei(text: &str) -> usize {
    let letters = text
        .chars()
        .flat_map(char::to_lowercase)
        .filter(|&letter| !is_combining_mark(letter) && !"ːˑ:".contains(letter));
    letters.map(|letter| VOWELS.contains(letter)).dedup().filter(|&is_vowel| is_vowel).count()
}

/// Whether decomposed text is in an alphabet whose vowels are known, and has nothing that could be a nucleus.
fn is_consonants(text: &str) -> bool {
    const SYLLABIC: [char; 4] = ['y', 'Y', '\u{329}', '\u{30d}'];
    nuclei(text) == 0 && !text.contains(SYLLABIC) && text.chars().all(|letter| letter < '\u{530}')
}
