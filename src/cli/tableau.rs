//! `cbl tableau`.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::files::FileArgs;
use super::{Context, Status, output};
use crate::erc::{ConstraintSet, Hierarchy};
use crate::formats::{listed_constraints, parse_hierarchy};
use crate::prose::abridged;
use crate::ranking::Bias;
use crate::ranking::{Exhibit, Losers};
use crate::report::files::NoRanking;
use crate::report::tableaux::{Style, Tableaux};
use crate::system::Competition;
use crate::tableau::{Table, Tableau, find_constraint};
use crate::typology::SystemTypology;
use crate::{Error, Result};

/// Print violation or comparative tableaux, for a terminal or a paper
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  cbl tableau L75 --input ss-Y --losers crucial
  cbl tableau tableaux.xlsx --style comparative -o tableaux.tex
  cbl tableau tableaux.txt --ranking \"Onset >> Max, Dep >> NoCoda\" -o for-word.html")]
pub struct Args {
    /// Tableaux or ERCs in any layout, a language such as L75, or - for standard input
    file: PathBuf,

    /// An input to show, by its label or its number; repeat for more [default: all]
    #[arg(long, allow_hyphen_values = true)]
    input: Vec<String>,

    /// A candidate to show beside the winner; repeat for more
    #[arg(long, allow_hyphen_values = true, conflicts_with = "losers")]
    candidate: Vec<String>,

    /// The losers to show
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    losers: Losers,

    /// The constraints to show, or `all` [default: all, or of over 12 those that tell candidates apart]
    #[arg(long, value_name = "A,B")]
    constraints: Option<String>,

    /// The ranking, such as "A >> B, C >> D"; any constraint that it omits goes last [default: learned]
    #[arg(long, conflicts_with = "bias")]
    ranking: Option<String>,

    /// Which of the hierarchies that fit is learned
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    bias: Bias,

    /// What the cells hold
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    style: Style,

    #[command(flatten)]
    reading: FileArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let mut reading = args.reading.read(&args.file, context)?;
    if !args.file.exists() && SystemTypology::is_language_name(&reading.name) {
        reading.table.ercs.clear();
        reading.table.tableaux = context.with_typology(|typology| language(typology, &reading.name))?;
    }
    let table = &reading.table;
    let constraints = args.constraints.as_deref().map(|list| chosen_constraints(table, list)).transpose()?;
    let inputs = args.inputs(table)?;
    let has_winners =
        table.is_erc_table() || table.tableaux.iter().any(|tableau| tableau.winners().next().is_some());
    let hierarchy = match &args.ranking {
        Some(typed) => Some(typed_ranking(table, typed)?),
        None if has_winners => {
            let data = &args.reading.data(&reading)?;
            let Some(hierarchy) = args.bias.rank(data, context.limits.rows)? else {
                output::note("note: no ranking fits; --ranking shows the tableaux under one of your own");
                return context.output.emit(&NoRanking { data, clash: &data.clash()? }).map(|()| Status::No);
            };
            Some(hierarchy)
        }
        None if matches!(args.style, Style::Comparative | Style::Combined) => {
            return Err(Error::input("no candidate is marked as a winner to compare with; give a --ranking"));
        }
        None => {
            output::note(
                "note: no candidate is marked as a winner, so nothing is ranked; --ranking gives a ranking",
            );
            None
        }
    };
    let hierarchy = hierarchy.as_ref();
    let exhibit = |&tableau| {
        Exhibit::new(tableau, hierarchy, args.reading.most_frequent, args.losers, args.named(tableau))
    };
    let exhibits: Vec<_> = inputs.par_iter().map(exhibit).collect();
    let report = Tableaux {
        table,
        hierarchy,
        exhibits: &exhibits,
        constraints: constraints.as_ref(),
        style: args.style,
    };
    context.output.emit(&report)?;
    let is_right =
        |exhibit: &Exhibit| exhibit.wronged.is_empty() && !exhibit.is_open() && exhibit.tied().is_empty();
    Ok(Status::of(exhibits.iter().all(is_right) && report.unsatisfied().is_empty()))
}

/// The tableaux of a rich base, with one language's winners.
fn language(typology: &SystemTypology, name: &str) -> Result<Vec<Tableau>> {
    let (base, language) = (typology.base, typology.language(name)?);
    let tableau = |(word, competition): (usize, &Arc<Competition>)| {
        let (candidates, (root, suffix)) = (0..competition.violations.candidates(), base.parts(word));
        let winners = typology.typology.outputs(language, word);
        Tableau {
            input: format!("/{}/", base.input(word)),
            word: Some(format!("r{}-s{}", root + 1, suffix + 1)),
            outputs: candidates.clone().map(|candidate| competition.labels.output(candidate)).collect(),
            overt: Vec::new(),
            frequencies: candidates.map(|candidate| winners.contains(&candidate).into()).collect(),
            violations: competition.violations.clone(),
        }
    };
    Ok(base.words.par_iter().enumerate().map(tableau).collect())
}

impl Args {
    /// The tableaux asked for: by input, or else those that have a candidate asked for.
    fn inputs<'a>(&self, table: &'a Table) -> Result<Vec<&'a Tableau>> {
        if table.is_erc_table() && !(self.input.is_empty() && self.candidate.is_empty()) {
            return Err(Error::input(
                "this is a table of ERCs, which has no inputs or candidates to choose from",
            ));
        }
        let mut chosen = Vec::new();
        for name in &self.input {
            let labelled =
                matching(name, &table.tableaux, |t| [&*t.input, t.word.as_deref().unwrap_or(&t.input)]);
            let numbered = name
                .parse::<usize>()
                .ok()
                .and_then(|n| n.checked_sub(1))
                .filter(|&t| t < table.tableaux.len());
            match (labelled.is_empty(), numbered) {
                (false, _) => chosen.extend(labelled),
                (true, Some(number)) => chosen.push(number),
                (true, None) => Err(Error::unknown("input", name, table.tableaux.iter().map(|t| &t.input)))?,
            }
        }
        let mut chosen = chosen.into_iter().unique().map(|t| &table.tableaux[t]).collect_vec();
        if self.input.is_empty() {
            chosen.extend(
                table.tableaux.iter().filter(|t| self.named(t).is_none_or(|named| !named.is_empty())),
            );
        }
        match self
            .candidate
            .iter()
            .find(|name| chosen.iter().all(|tableau| candidates(name, tableau).is_empty()))
        {
            Some(name) => {
                let within = if self.input.is_empty() { table.tableaux.iter().collect() } else { chosen };
                Err(Error::unknown("candidate", name, within.iter().flat_map(|tableau| &tableau.outputs)))
            }
            None => Ok(chosen),
        }
    }

    fn named(&self, tableau: &Tableau) -> Option<Vec<usize>> {
        (!self.candidate.is_empty())
            .then(|| self.candidate.iter().flat_map(|name| candidates(name, tableau)).collect())
    }
}

fn candidates(name: &str, tableau: &Tableau) -> Vec<usize> {
    matching(name, 0..tableau.outputs.len(), |c| [&*tableau.outputs[c], tableau.overt_form(c)])
}

/// The items with this label or, failing that, with it but for the slashes or brackets around a form.
fn matching<'a, T>(
    name: &str,
    items: impl IntoIterator<Item = T>,
    labels: impl Fn(T) -> [&'a str; 2],
) -> Vec<usize> {
    let (name, labels) = (name.trim().nfc().collect::<String>(), items.into_iter().map(labels).collect_vec());
    let bare = |label: &str| label.trim_matches(['/', '[', ']', '|']).to_owned();
    match labels.iter().positions(|labels| labels.contains(&&*name)).collect_vec() {
        exact if !exact.is_empty() => exact,
        _ => {
            labels.iter().positions(|labels| labels.iter().any(|label| bare(label) == bare(&name))).collect()
        }
    }
}

fn chosen_constraints(table: &Table, list: &str) -> Result<ConstraintSet> {
    if list.trim().eq_ignore_ascii_case("all") && find_constraint(&table.constraints, list).is_none() {
        return Ok(ConstraintSet::all(table.width()));
    }
    let chosen = listed_constraints(table, list)?;
    if chosen.is_empty() {
        Err(Error::input("--constraints needs at least one constraint"))
    } else {
        Ok(chosen)
    }
}

/// The ranking that the user typed, above whatever it omits.
fn typed_ranking(table: &Table, typed: &str) -> Result<Hierarchy> {
    let mut hierarchy = parse_hierarchy(typed, table)?;
    let rest = &ConstraintSet::all(table.width()) - &hierarchy.ranking().into_iter().collect();
    if !rest.is_empty() {
        let omitted = abridged(rest.iter().map(|c| table.constraints[c].name.clone()), ", ");
        output::note(format!("note: the ranking omits these, which go last: {omitted}"));
        hierarchy.strata.push(rest);
    }
    Ok(hierarchy)
}
