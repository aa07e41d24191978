//! The constraints of a system file, as ways to count.

use super::pattern::{Class, Pattern};
use super::syllables::Inventory;
use super::{STANDARD_CONSTRAINTS, Value, definition};
use crate::{Error, Result};

/// How a constraint counts.
#[derive(Debug)]
pub enum Rule {
    Markedness(Pattern),
    /// One for each syllable of a class whose feature changed, from `value` if there is one.
    Faithfulness {
        feature: usize,
        value: Option<Value>,
        within: Class,
    },
}

/// The rule of a constraint in a system file.
pub fn rule(constraint: &definition::Constraint, inventory: &Inventory) -> Result<Rule> {
    let parse = |text: &str| Pattern::parse(text, |name| inventory.property(name));
    let definition::Constraint { standard, pattern, faithfulness, value, within, .. } = constraint;
    if faithfulness.is_none() && (value.is_some() || within.is_some()) {
        return Err(Error::input("`value` and `within` go with `faithfulness`"));
    }
    match (standard, pattern, faithfulness) {
        (Some(name), None, None) => match STANDARD_CONSTRAINTS
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
        {
            Some((_, pattern)) => parse(pattern)
                .map(Rule::Markedness)
                .map_err(|error| Error::input(format!("it counts `{pattern}`, but {error}"))),
            None => {
                Err(Error::unknown("standard constraint", name, STANDARD_CONSTRAINTS.map(|(name, _)| name)))
            }
        },
        (None, Some(pattern), None) => parse(pattern).map(Rule::Markedness),
        (None, None, Some(name)) => {
            let feature = inventory.feature(name)?;
            if feature >= inventory.underlying {
                return Err(Error::input(format!(
                    "`{name}` is hidden, so inputs have no value to be faithful to"
                )));
            }
            let values = &inventory.features[feature].values;
            let position = |name: &String| {
                values
                    .iter()
                    .position(|other| other == name)
                    .ok_or_else(|| Error::unknown("value", name, values))
            };
            let class = |text: &String| {
                parse(text)?
                    .class()
                    .ok_or_else(|| Error::input("`within` takes one syllable, such as `[stressed]`"))
            };
            Ok(Rule::Faithfulness {
                feature,
                value: value.as_ref().map(position).transpose()?.map(|value| value as Value),
                within: within.as_ref().map(class).transpose()?.unwrap_or_default(),
            })
        }
        _ => Err(Error::input("it needs exactly one of `standard`, `pattern` and `faithfulness`")),
    }
}
