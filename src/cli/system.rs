//! The options that pick a system, and the typology that names such as `L75` refer to.

use std::path::Path;

use super::{Context, output};
use crate::erc::{Constraint, Erc};
use crate::formats::{self, cells};
use crate::system::{DefinedSystem, ListedSystem, RichBase, System};
use crate::typology::SystemTypology;
use crate::{Error, Result};

/// Which system, and which morphemes its rich base has.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "System")]
pub struct SystemArgs {
    /// A built-in system (see `cbl systems`) or a system file; for learning, also a file of tableaux
    #[arg(long, global = true, value_name = "NAME|FILE", default_value = "stress")]
    pub system: String,

    /// The lengths of the roots in syllables, such as 1,2 [default: the system's]
    #[arg(long, global = true, value_name = "LENGTHS", value_delimiter = ',')]
    roots: Option<Vec<usize>>,

    /// The lengths of the suffixes, or 0 for none [default: the system's]
    #[arg(long, global = true, value_name = "LENGTHS", value_delimiter = ',')]
    suffixes: Option<Vec<usize>>,
}

/// What `--system` names.
pub enum Chosen {
    Defined(Box<DefinedSystem>),
    Listed(ListedSystem),
}

impl Context {
    pub fn chosen_system(&self) -> Result<Chosen> {
        let (name, path) = (&self.system.system, Path::new(&self.system.system));
        let built_in = DefinedSystem::built_in(name, &self.limits);
        // A missing file should be reported as one.
        if built_in.is_ok() || !path.is_file() && path.extension().is_none() && path.components().count() == 1
        {
            return Ok(Chosen::Defined(Box::new(built_in?)));
        }
        let (name, bytes) = cells::load(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            || text.contains("[gen]")
        {
            return Ok(Chosen::Defined(Box::new(DefinedSystem::parse(&name, &text, &self.limits)?)));
        }
        let reading =
            formats::parse(&name, bytes, &formats::Options { limits: self.limits, ..Default::default() })?;
        output::note(reading.summary());
        Ok(Chosen::Listed(ListedSystem::new(&name, reading.table)?))
    }

    pub fn defined_system(&self) -> Result<Box<DefinedSystem>> {
        match self.chosen_system()? {
            Chosen::Defined(system) => Ok(system),
            Chosen::Listed(_) => Err(Error::input(format!(
                "{} holds tableaux, which have no rich base of morphemes; this needs a built-in system or a system file",
                self.system.system
            ))),
        }
    }

    /// The rich base, if it has no more than so many candidates.
    pub fn small_rich_base<'a>(&self, system: &'a DefinedSystem, candidates: usize) -> Option<RichBase<'a>> {
        let limit = self.limits.candidates.at_most(candidates);
        RichBase::within(system, self.system.roots.as_deref(), self.system.suffixes.as_deref(), limit).ok()
    }

    /// Runs a job on the typology of the chosen system.
    pub fn with_typology<T>(&self, job: impl FnOnce(&SystemTypology) -> Result<T>) -> Result<T> {
        let system = self.defined_system()?;
        let base = RichBase::new(&system, self.system.roots.as_deref(), self.system.suffixes.as_deref())?;
        warn_of_unviolated(&system);
        let bar = output::progress("languages", None);
        let typology =
            SystemTypology::new(&base, self.limits.languages, &|found| bar.set_position(found as u64))?;
        drop(bar);
        job(&typology)
    }

    /// The constraints and grammar of a language, if `name` has the shape of a language's name.
    pub fn grammar(&self, name: &str) -> Result<Option<(Vec<Constraint>, Vec<Erc>)>> {
        let grammar = |typology: &SystemTypology| {
            Ok((
                typology.base.system.constraints().to_vec(),
                typology.typology.grammar(typology.language(name)?),
            ))
        };
        SystemTypology::is_language_name(name).then(|| self.with_typology(grammar)).transpose()
    }
}

pub fn warn_of_unviolated(system: &DefinedSystem) {
    for name in system.unviolated() {
        output::note(format!(
            "warning: no candidate violates the constraint `{name}`; is its definition mistyped?"
        ));
    }
}
