//! A system that a file defines: it counts violations and builds competitions on demand.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::built_in::built_in;
use super::definition::{self, Definition, Role};
use super::outputs::{Outputs, Restriction};
use super::pattern::Pattern;
use super::rules::{Rule, rule};
use super::syllables::Inventory;
use super::{Competition, Form, System, Value};
use crate::erc::{Constraint, ConstraintSet};
use crate::tableau::Violations;
use crate::{Error, Limit, Limits, Result};

/// Outputs with their markedness violations, which no input changes.
pub(super) struct Shape {
    pub outputs: Arc<Outputs>,
    markedness: Violations,
}

#[derive(Default)]
struct Built {
    shapes: FxHashMap<Form, Arc<Shape>>,
    competitions: FxHashMap<Form, Arc<Competition>>,
    candidates: usize,
    violated: ConstraintSet,
}

/// A system of syllables with features, read from TOML.
///
/// ```
/// use cbl::system::{DefinedSystem, System};
/// let stress = DefinedSystem::built_in("stress", &Default::default())?;
/// assert_eq!(stress.competition(&[0, 0, 1])?.violations.candidates(), 24);
/// # Ok::<(), cbl::Error>(())
/// ```
pub struct DefinedSystem {
    /// Its name.
    pub name: String,
    pub(super) definition: Definition,
    pub(super) inventory: Arc<Inventory>,
    pub(super) limit: Limit,
    constraints: Vec<Constraint>,
    rules: Vec<Rule>,
    restrictions: Vec<Restriction>,
    built: Mutex<Built>,
}

impl DefinedSystem {
    /// One of the systems that `cbl systems` lists.
    pub fn built_in(name: &str, limits: &Limits) -> Result<Self> {
        let (name, text) = built_in(name)?;
        Self::parse(name, text, limits)
    }

    /// Reads the text of a system file.
    pub fn parse(name: &str, text: &str, limits: &Limits) -> Result<Self> {
        let in_file =
            |error: &dyn std::fmt::Display| Error::input(format!("{name}: {}", error.to_string().trim_end()));
        let definition: Definition = toml::from_str(text).map_err(|error| in_file(&error))?;
        limits.constraints.admit(definition.constraints.len())?;
        Self::new(name, definition, limits.candidates).map_err(|error| in_file(&error))
    }

    fn new(name: &str, definition: Definition, limit: Limit) -> Result<Self> {
        let inventory = Arc::new(Inventory::new(&definition)?);
        if definition.constraints.is_empty() {
            return Err(Error::input("a system needs at least one constraint"));
        }
        if let Some(name) =
            definition.constraints.iter().map(|constraint| &constraint.name).duplicates().next()
        {
            return Err(Error::input(format!("two constraints are named `{name}`")));
        }
        let (mut constraints, mut rules, mut restrictions) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in &definition.constraints {
            let name = constraint.name.clone();
            rules.push(
                rule(constraint, &inventory)
                    .map_err(|error| Error::input(format!("the constraint `{name}`: {error}")))?,
            );
            constraints.push(Constraint {
                name,
                short: None,
                faithfulness: constraint.faithfulness.is_some(),
            });
        }
        for definition::Restriction { pattern, min, max } in &definition.generator.restrictions {
            // With no bounds, a restriction bans its pattern.
            let times = min.unwrap_or(0)..=max.unwrap_or(if min.is_some() { i32::MAX } else { 0 });
            restrictions.push(Restriction {
                pattern: Pattern::parse(pattern, |name| inventory.property(name))?,
                times,
            });
        }
        Ok(Self {
            name: name.into(),
            definition,
            inventory,
            limit,
            constraints,
            rules,
            restrictions,
            built: Mutex::default(),
        })
    }

    /// The same system less some constraints.
    pub fn without(mut self, names: &[impl AsRef<str>]) -> Result<Self> {
        for name in names.iter().map(AsRef::as_ref) {
            let known = self.constraints.iter().map(|constraint| &constraint.name);
            known
                .clone()
                .find(|other| *other == name)
                .ok_or_else(|| Error::unknown("constraint", name, known))?;
            self.definition.constraints.retain(|constraint| constraint.name != name);
        }
        self.definition.naming_order.clear();
        Self::new(&self.name, self.definition, self.limit)
    }

    /// What the file says that the system is.
    pub fn description(&self) -> &str {
        &self.definition.description
    }

    /// The constraints that no candidate built so far violates. Such a one is nearly always mistyped.
    pub fn unviolated(&self) -> Vec<&str> {
        let built = self.built();
        let idle = self
            .constraints
            .iter()
            .enumerate()
            .filter(|(c, _)| built.candidates > 0 && !built.violated.contains(*c));
        idle.map(|(_, constraint)| constraint.name.as_str()).collect()
    }

    /// Whether the kinds of its constraints guarantee that every language is output-driven. They do
    /// unless some faithfulness depends on the output's context: moving an input towards an output
    /// then helps that output at least as much as any rival.
    pub(crate) fn is_surely_output_driven(&self) -> bool {
        self.definition.constraints.iter().all(|constraint| constraint.within.is_none())
    }

    /// The surface values of a candidate, as an input.
    pub(crate) fn surface(&self, input: &[Value], candidate: usize) -> Result<Form> {
        Ok(self.shape(input)?.outputs.sounds(candidate).flat_map(|(values, _)| values).collect())
    }

    fn built(&self) -> MutexGuard<'_, Built> {
        self.built.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn shape(&self, input: &[Value]) -> Result<Arc<Shape>> {
        let Inventory { features, underlying, .. } = &*self.inventory;
        let fits = input
            .iter()
            .zip(self.inventory.value_counts().cycle())
            .all(|(&value, count)| usize::from(value) < count);
        if input.is_empty() || !input.len().is_multiple_of(*underlying) || !fits {
            return Err(Error::input(format!("{input:?} is not an input of the system {}", self.name)));
        }
        let fixed = |(i, &value): (usize, &Value)| {
            if features[i % underlying].role == Role::Fixed { value } else { 0 }
        };
        let key: Form = input.iter().enumerate().map(fixed).collect();
        if let Some(shape) = self.built().shapes.get(&key) {
            return Ok(shape.clone());
        }
        let length = input.len() / underlying;
        self.limit.admit(Outputs::count(&self.inventory, length))?;
        let outputs = Outputs::new(&self.inventory, input, &self.restrictions);
        if outputs.len() == 0 {
            return Err(Error::input(format!(
                "{}: the restrictions leave no output of {length} syllables",
                self.name
            )));
        }
        let (mut markedness, mut row) = (Violations::new(self.rules.len()), vec![0; self.rules.len()]);
        for output in 0..outputs.len() {
            for (count, rule) in row.iter_mut().zip(&self.rules) {
                if let Rule::Markedness(pattern) = rule {
                    *count = pattern.count(outputs.properties(output));
                }
            }
            markedness.push(&row);
        }
        Ok(self
            .built()
            .shapes
            .entry(key)
            .or_insert(Arc::new(Shape { outputs: Arc::new(outputs), markedness }))
            .clone())
    }

    fn violations(&self, shape: &Shape, input: &[Value]) -> Violations {
        let (mut violations, stride) = (shape.markedness.clone(), self.inventory.features.len());
        for (c, rule) in self.rules.iter().enumerate() {
            let Rule::Faithfulness { feature, value, within } = *rule else { continue };
            let underlying =
                input.chunks(self.inventory.underlying).map(|syllable| syllable[feature]).enumerate();
            let guarded: Vec<_> =
                underlying.filter(|&(_, underlying)| value.is_none_or(|value| value == underlying)).collect();
            for output in 0..shape.outputs.len() {
                let (values, properties) = (shape.outputs.values(output), shape.outputs.properties(output));
                let changed = guarded.iter().filter(|&&(i, underlying)| {
                    values[i * stride + feature] != underlying && within.holds(properties[i])
                });
                violations.row_mut(output)[c] = changed.count() as i32;
            }
        }
        violations
    }
}

impl System for DefinedSystem {
    fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    fn competition(&self, input: &[Value]) -> Result<Arc<Competition>> {
        if let Some(competition) = self.built().competitions.get(input) {
            return Ok(competition.clone());
        }
        let shape = self.shape(input)?;
        let competition =
            Arc::new(Competition::new(input.into(), self.violations(&shape, input), shape.outputs.clone()));
        let violated = ConstraintSet::from_fn(self.rules.len(), |c| {
            competition.violations.rows().any(|row| row[c] != 0)
        });
        let mut built = self.built();
        if !built.competitions.contains_key(input) {
            self.limit.admit(built.candidates + shape.outputs.len())?;
            built.candidates += shape.outputs.len();
            built.violated |= &violated;
        }
        Ok(built.competitions.entry(input.into()).or_insert(competition).clone())
    }

    fn is_unfaithful(&self, position: usize, underlying: Value, surface: Value) -> bool {
        let guards = |rule: &Rule| {
            matches!(*rule, Rule::Faithfulness { feature, value, .. }
                if feature == position % self.inventory.underlying && value.is_none_or(|value| value == underlying))
        };
        underlying != surface && self.rules.iter().any(guards)
    }

    fn spell(&self, form: &[Option<Value>]) -> String {
        self.inventory.spell_underlying(form)
    }

    fn feature_name(&self, position: usize) -> String {
        let features = self.inventory.underlying;
        format!(
            "{} of syllable {}",
            self.inventory.features[position % features].name,
            position / features + 1
        )
    }

    fn value_name(&self, position: usize, value: Value) -> String {
        self.inventory.features[position % self.inventory.underlying].values[usize::from(value)].clone()
    }
}
