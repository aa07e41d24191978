//! `cbl typology`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::files::FileArgs;
use super::{Context, Status, output};
use crate::erc::{self, Constraint};
use crate::formats::listed_constraints;
use crate::report::Format;
use crate::report::typology::{Listing, Subject};
use crate::system::System;
use crate::tableau::{Scale, Table, Tableau, Violations};
use crate::typology::{Contest, Typology, a_priori_ercs, restricted};
use crate::{Error, Result, verify};

/// Bounded candidates are listed unasked up to this many: on a screen, and in a report to browse.
const FEW_BOUNDED: (usize, usize) = (40, 2_000);
/// A report to browse has the grammars unasked, up to this many.
const FEW_GRAMMARS: usize = 20_000;

/// List every language that a system or a file of tableaux allows
#[derive(clap::Args, Debug)]
#[command(mut_group("FileArgs", |group| group.requires("file")))]
#[command(after_help = "Examples:\n  cbl typology --roots 3 --shares --verify\n  \
    cbl typology tableaux.xlsx --grammars --t-order\n  cbl typology tableaux.txt --hg -o languages.csv")]
pub struct Args {
    /// Tableaux in any layout, or - for standard input; the options under Reading need it [default: the system's rich base]
    file: Option<PathBuf>,

    /// Give each language's skeletal basis, which a system's languages always have
    #[arg(long, visible_alias = "basis")]
    grammars: bool,

    /// List the harmonically bounded candidates, with what bounds each
    #[arg(long)]
    bounded: bool,

    /// List which mappings imply which
    #[arg(long)]
    t_order: bool,

    /// Count each language's share of the rankings, if that can be done within a budget
    #[arg(long)]
    shares: bool,

    /// List the languages of Harmonic Grammar, with weights, and mark those that OT also has
    #[arg(long)]
    hg: bool,

    /// Leave these constraints out
    #[arg(long, value_name = "A,B")]
    without: Vec<String>,

    /// Print the whole table as text, however large
    #[arg(long)]
    all: bool,

    /// Have z3 confirm that each grammar is exact and that no language is missing
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    reading: FileArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    match &args.file {
        Some(path) => of_file(path, args, context),
        None => of_system(args, context),
    }
}

fn of_file(path: &Path, args: &Args, context: &Context) -> Result<Status> {
    let reading = args.reading.read(path, context)?;
    let table = &reading.table;
    if table.is_erc_table() {
        return Err(Error::input(format!(
            "{} holds ERCs, which describe one grammar; a typology needs tableaux",
            reading.name
        )));
    }
    let heard = |tableau: &Tableau| {
        tableau.observed(args.reading.most_frequent).into_iter().flat_map(|heard| heard.candidates).collect()
    };
    let subject = Subject {
        name: reading.name.clone(),
        inputs: table.tableaux.iter().map(|tableau| tableau.input.clone()).collect(),
        output: &|input, candidate| table.tableaux[input].outputs[candidate].clone(),
        datasets: None,
    };
    let tableaux = table.tableaux.iter().map(|tableau| &tableau.violations).collect();
    of_tableaux(&subject, table, tableaux, &table.tableaux.iter().map(heard).collect_vec(), args, context)
}

fn of_system(args: &Args, context: &Context) -> Result<Status> {
    context.with_typology(|named| {
        let (base, table) = (named.base, Table::new(named.base.system.constraints().to_vec()));
        let subject = Subject {
            name: base.system.name.clone(),
            inputs: (0..base.words.len()).map(|word| base.input(word)).collect(),
            output: &|word, candidate| base.words[word].labels.output(candidate),
            datasets: args.without.is_empty().then_some(named),
        };
        if args.without.is_empty() {
            return show(&subject, &table, &named.typology, &[], args, context);
        }
        let tableaux = base.words.iter().map(|word| &word.violations).collect();
        of_tableaux(&subject, &table, tableaux, &[], args, context)
    })
}

/// The typology of some tableaux over a table's constraints, less any that are left out.
fn of_tableaux(
    subject: &Subject,
    table: &Table,
    tableaux: Vec<&Violations>,
    heard: &[Vec<usize>],
    args: &Args,
    context: &Context,
) -> Result<Status> {
    let kept = args.kept(table)?;
    let smaller: Option<Vec<Violations>> =
        (kept.len() < table.width()).then(|| tableaux.par_iter().map(|all| restricted(all, &kept)).collect());
    let tableaux = smaller.as_ref().map_or(tableaux, |smaller| smaller.iter().collect());
    let inputs = tableaux.into_par_iter().map(Contest::new).collect();
    let a_priori = a_priori_ercs(table.width(), &table.a_priori, &kept);
    let bar = output::progress("languages", None);
    let typology = Typology::new(kept.len(), inputs, &a_priori, context.limits.languages, &|found| {
        bar.set_position(found as u64)
    })?;
    drop(bar);
    show(subject, table, &typology, heard, args, context)
}

fn show(
    subject: &Subject,
    table: &Table,
    typology: &Typology,
    heard: &[Vec<usize>],
    args: &Args,
    context: &Context,
) -> Result<Status> {
    let (format, kept) = (context.output.format()?, args.kept(table)?);
    // The picture of a typology is its T-order.
    let (browsed, t_order) = (format.is_full(), args.t_order || format.is_picture());
    let weighted = args.hg.then(|| {
        let scales: Vec<Scale> = kept.iter().map(|&c| table.scales[c].clone()).collect();
        let bar = output::progress("languages with weights", None);
        typology
            .weighted(&scales, args.verify, context.limits.languages, &|found| bar.set_position(found as u64))
    });
    let weighted = weighted.transpose()?;
    let shown = weighted.as_ref().map_or(typology, |weighted| &weighted.typology);
    let with_grammars = args.grammars || args.file.is_none() || browsed && typology.len() <= FEW_GRAMMARS;
    let grammars = if with_grammars || args.verify { typology.grammars() } else { Vec::new() };
    let check = args.verify.then(|| {
        let bar = output::progress("checking languages", Some(typology.len()));
        verify::check_typology(typology, &grammars, &|done| bar.inc(done as u64))
    });
    let bounded: usize = typology.inputs.iter().map(Contest::bounded).sum();
    let few_bounded =
        format == Format::Text && bounded <= FEW_BOUNDED.0 || browsed && bounded <= FEW_BOUNDED.1;
    let shares = args.shares.then(|| typology.rankings());
    if shares == Some(None) {
        output::note(format!("note: {}", Listing::NO_SHARES));
    }
    let (constraints, left_out): (Vec<Constraint>, Vec<Constraint>) =
        table.constraints.iter().cloned().enumerate().partition_map(|(c, constraint)| {
            match kept.contains(&c) {
                true => itertools::Either::Left(constraint),
                false => itertools::Either::Right(constraint),
            }
        });
    context.output.emit(&Listing {
        subject,
        constraints: &erc::names(&constraints),
        left_out: &erc::names(&left_out),
        typology,
        weighted: weighted.as_ref(),
        grammars: with_grammars.then_some(&grammars),
        rankings: shares.as_ref().map(Option::as_deref),
        bounded: (args.bounded || few_bounded).then(|| typology.bounded()).transpose()?.as_deref(),
        ruled_out: &typology.ruled_out(),
        implications: t_order.then(|| shown.implications(context.limits.rows)).transpose()?.as_deref(),
        attested: heard.iter().any(|heard| !heard.is_empty()).then(|| shown.languages_with(heard)).as_deref(),
        check: check.as_ref(),
        whole: args.all || context.output.output.is_some(),
    })?;
    Ok(if check.is_some_and(|check| !check.confirmed()) {
        Status::Disputed
    } else {
        Status::of(!shown.is_empty())
    })
}

impl Args {
    /// The constraints that `--without` leaves.
    fn kept(&self, table: &Table) -> Result<Vec<usize>> {
        let gone = listed_constraints(table, &self.without.join(","))?;
        let kept = (0..table.width()).filter(|&c| !gone.contains(c)).collect_vec();
        match kept.is_empty() {
            true => Err(Error::input("--without leaves no constraint to rank")),
            false => Ok(kept),
        }
    }
}
