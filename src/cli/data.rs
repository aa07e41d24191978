//! From DATA to a system and its data sets.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::files::FileArgs;
use super::system::{Chosen, warn_of_unviolated};
use super::{Context, output};
use crate::audit::{Sounds, opacities};
use crate::formats::{Words, cells, parse_words};
use crate::learn::Learner;
use crate::prose::{abridged, count};
use crate::rivals::Entrant;
use crate::system::{Dataset, DefinedSystem, Entry, ListedSystem, System};
use crate::typology::SystemTypology;
use crate::{Error, Result};

/// Users' data are held against the system's typology only if it is this small, and so takes no time.
const SMALL_TYPOLOGY: (usize, usize) = (30_000, 5_000);

#[derive(clap::Args, Debug)]
pub struct SourceArgs {
    /// A data set such as dataset15, a language such as L75 (its data set), a file, or - for standard input
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    data: Option<PathBuf>,

    /// Every data set of the system
    #[arg(long)]
    all: bool,
}

/// What DATA turned out to be.
pub enum Source {
    /// Data sets of the system: one by name, or all.
    Named(Option<String>),
    Words(Words),
    /// Any other file, with its bytes.
    Other(PathBuf, Vec<u8>),
}

/// What the learners ask of the data.
pub struct Needs {
    /// The system's own data sets come with their inputs.
    pub inputs: bool,
    a_priori: bool,
    output_driven: bool,
}

/// Data sets with their system.
pub struct Data<'a> {
    pub system: &'a dyn System,
    /// The same system, if it is a file of tableaux.
    pub listed: Option<&'a ListedSystem>,
    /// Each with the languages that it was made from.
    pub datasets: Vec<(Dataset, Vec<usize>)>,
    /// If the data are those tableaux' own winners, the file's a priori rankings.
    pub winners: Option<&'a [(usize, usize)]>,
    pub sounds: Option<&'a Sounds<'a>>,
    pub caveat: Option<String>,
}

impl Needs {
    /// With no learners, those of the learners that the data will choose.
    pub fn of(learners: &[Entrant]) -> Self {
        let commits =
            |learner: &_| matches!(learner, Entrant::Support(Learner::Commitment | Learner::AsPublished));
        let gradual = |learner: &_| matches!(learner, Entrant::Rival(rival) if rival.is_gradual());
        Self {
            inputs: learners.iter().any(|learner| learner.needs_inputs()),
            a_priori: !learners.is_empty() && learners.iter().all(gradual),
            output_driven: learners.is_empty() || learners.iter().any(commits),
        }
    }
}

impl SourceArgs {
    pub fn source(&self, reading: &FileArgs) -> Result<Source> {
        let Some(path) = &self.data else { return Ok(Source::Named(None)) };
        let name = path.to_string_lossy();
        let looks_like_file =
            path == Path::new("-") || path.extension().is_some() || path.components().count() > 1;
        if SystemTypology::is_name(&name) || !looks_like_file && !path.exists() {
            return Ok(Source::Named(Some(name.into())));
        }
        let (name, bytes) = cells::load(path)?;
        Ok(match parse_words(&name, bytes.clone(), reading.sheet.as_deref())? {
            Some(words) => Source::Words(words),
            None => Source::Other(path.clone(), bytes),
        })
    }
}

impl<'a> Data<'a> {
    fn new(system: &'a dyn System, datasets: Vec<(Dataset, Vec<usize>)>) -> Self {
        Self { system, listed: None, datasets, winners: None, sounds: None, caveat: None }
    }
}

impl Source {
    /// Loads the system and the data, and hands them to `then`.
    pub fn load<T>(
        self,
        needs: Needs,
        reading: &FileArgs,
        context: &Context,
        then: impl FnOnce(Data) -> Result<T>,
    ) -> Result<T> {
        let caveat = |system: &DefinedSystem, typology: Option<&SystemTypology>| match needs.output_driven {
            true => caveat(system, typology),
            false => Ok(None),
        };
        match &self {
            Self::Named(_) => reading.refuse_for("a data set of the system")?,
            Self::Words(_) => reading.refuse_for("a list of words")?,
            Self::Other(..) => {}
        }
        match self {
            Self::Named(name) => context.with_typology(|typology| {
                let numbers = name.map_or(Ok((0..typology.datasets.len()).collect()), |name| {
                    typology.dataset_named(&name).map(|one| vec![one])
                })?;
                let dataset =
                    |&i: &usize| Ok((typology.dataset(i, needs.inputs)?, typology.datasets[i].clone()));
                let (system, sounds) = (typology.base.system, Sounds::new(typology));
                let data = Data::new(system, numbers.par_iter().map(dataset).collect::<Result<_>>()?);
                then(Data { sounds: Some(&sounds), caveat: caveat(system, Some(typology))?, ..data })
            }),
            Self::Words(words) => match context.chosen_system()? {
                Chosen::Listed(system) => {
                    let datasets = datasets(&words, |name, words| system.dataset(name, words))?;
                    then(Data { listed: Some(&system), ..Data::new(&system, datasets) })
                }
                Chosen::Defined(system) => {
                    let datasets = datasets(&words, |name, words| system.dataset(name, words))?;
                    let base = context.small_rich_base(&system, SMALL_TYPOLOGY.0);
                    let few = context.limits.languages.at_most(SMALL_TYPOLOGY.1);
                    let typology =
                        base.as_ref().and_then(|base| SystemTypology::new(base, few, &|_| {}).ok());
                    let sounds = typology.as_ref().map(Sounds::new);
                    let sounds = sounds
                        .as_ref()
                        .filter(|sounds| datasets.iter().all(|(data, _)| sounds.paradigm(data).is_some()));
                    let caveat = caveat(&system, typology.as_ref())?;
                    then(Data { sounds, caveat, ..Data::new(&*system, datasets) })
                        .inspect(|_| warn_of_unviolated(&system))
                }
            },
            Self::Other(path, bytes) => {
                let hint = |error| {
                    Error::input(format!(
                        "{error}\nlearning data need the columns `word` and `form`; any other file is read as tableaux"
                    ))
                };
                let mut file = reading
                    .parse(&path, bytes, context)
                    .map_err(|error| if matches!(error, Error::Input(_)) { hint(error) } else { error })?;
                let a_priori =
                    if needs.a_priori { std::mem::take(&mut file.table.a_priori) } else { Vec::new() };
                let system = ListedSystem::new(&file.name, file.table)?;
                let data = Data::new(&system, vec![(system.observed(reading.most_frequent)?, Vec::new())]);
                then(Data { listed: Some(&system), winners: Some(&a_priori), ..data })
            }
        }
    }
}

fn datasets(
    Words { languages, notes }: &Words,
    read: impl Fn(&str, &[Entry]) -> Result<Dataset> + Sync,
) -> Result<Vec<(Dataset, Vec<usize>)>> {
    let words = count(languages.values().map(Vec::len).sum(), "word");
    output::note(if languages.len() > 1 {
        format!("read {words} of {}", count(languages.len(), "language"))
    } else {
        format!("read {words}")
    });
    notes.iter().for_each(|note| output::note(format!("note: {note}")));
    // Collected in two steps, so that the error is that of the first bad row at any thread count.
    let read: Vec<_> = Vec::from_iter(languages)
        .par_iter()
        .map(|(name, words)| Ok((read(name, words)?, Vec::new())))
        .collect();
    let datasets: Vec<(Dataset, _)> = read.into_iter().try_collect()?;
    // The learner hears real words only through the system's spellings, and the user should see how.
    let letters = |form: &str| form.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let words = languages[0].iter().zip(&datasets[0].0.words);
    if words.clone().take(100).any(|(entry, word)| letters(&entry.form) != letters(&word.overt)) {
        let heard = words.map(|(entry, word)| format!("{} as {}", entry.form, word.overt));
        output::note(format!("note: the system hears {}", abridged(heard, ", ")));
    }
    Ok(datasets)
}

/// What to say beside the result if the system is not, or may not be, output-driven.
fn caveat(system: &DefinedSystem, typology: Option<&SystemTypology>) -> Result<Option<String>> {
    const SO: &str = "Feature setting assumes that it is, so a feature may be set, or a branch rejected, wrongly; --learner join does not assume it.";
    if system.is_surely_output_driven() {
        return Ok(None);
    }
    let Some(typology) = typology else {
        return Ok(Some(format!(
            "Warning: this system may not be output-driven, and its typology is too large to check here. {SO}"
        )));
    };
    let opaque = opacities(typology)?.iter().flatten().count();
    let languages = count(typology.typology.len(), "language");
    Ok((opaque > 0).then(|| format!("Warning: this system is not output-driven, in {opaque} of its {languages} (see `cbl audit`). {SO}")))
}
