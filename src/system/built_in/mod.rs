//! The systems and constraints that come with the program.

use crate::{Error, Result};

/// The built-in systems, each a name and the text of its file.
pub const SYSTEMS: [(&str, &str); 6] = [
    ("stress", include_str!("stress.toml")),
    ("sl", include_str!("sl.toml")),
    ("pas", include_str!("pas.toml")),
    ("multi-stress", include_str!("multi-stress.toml")),
    ("accent", include_str!("accent.toml")),
    ("metrical", include_str!("metrical.toml")),
];

/// The standard constraints, each a name and the pattern that it counts.
pub const STANDARD_CONSTRAINTS: [(&str, &str); 19] = [
    ("parse", "[!footed]"),
    ("foot-binarity", "[foot-initial foot-final]"),
    ("foot-bimoraicity", "[foot-initial foot-final light]"),
    ("foot-nonfinality", "[foot-final stressed]"),
    ("iambic", "[foot-final !stressed]"),
    ("trochaic", "[foot-initial !stressed]"),
    ("all-feet-left", "[] ... [foot-initial]"),
    ("all-feet-right", "[foot-final] ... []"),
    ("main-foot-left", "[] ... [foot-initial head-foot]"),
    ("main-foot-right", "[foot-final head-foot] ... []"),
    ("word-foot-left", "# [!footed]"),
    ("word-foot-right", "[!footed] #"),
    ("nonfinality", "[footed] #"),
    ("stress-left", "[] ... [stressed]"),
    ("stress-right", "[stressed] ... []"),
    ("lapse", "[!stressed] [!stressed]"),
    ("clash", "[stressed] [stressed]"),
    ("culminativity", "no [stressed]"),
    ("weight-to-stress", "[heavy !stressed]"),
];

/// The name and text of a built-in system, in any letter case.
pub fn built_in(name: &str) -> Result<(&'static str, &'static str)> {
    let found = SYSTEMS.into_iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
    found.ok_or_else(|| Error::unknown("built-in system", name, SYSTEMS.map(|(name, _)| name)))
}
