//! `cbl join`.

use std::path::PathBuf;

use itertools::Itertools;

use super::reading::places;
use super::{Answering, Checking, FileArgs};
use crate::cli::{Context, Status, output};
use crate::ranking::{most_informative_basis, rcd};
use crate::report::files::Join;
use crate::verify::file::record;
use crate::{Result, erc};

/// Find the ranking information that several files all share (Merchant's join)
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  cbl join north.csv south.csv\n  cbl join L75 L76 --verify")]
pub struct Args {
    /// Tableaux or ERCs in any layout, or languages such as L75; constraints are matched by name
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also state in each ranking what follows from the others by transitivity
    #[arg(long)]
    most_informative: bool,

    #[command(flatten)]
    reading: FileArgs,
    #[command(flatten)]
    checking: Checking,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (mut constraints, mut readings) = (Vec::new(), Vec::new());
    for path in &args.files {
        let reading = args.reading.read(path, context)?;
        readings.push((places(&reading, &mut constraints)?, reading));
        context.limits.constraints.admit(constraints.len())?;
    }
    let names = erc::names(&constraints);
    let mut answer = Answering::new(&constraints, args.checking.judging());
    let (mut files, mut sets) = (Vec::new(), Vec::new());
    for (places, mut reading) in readings {
        if places.len() < names.len() {
            let missing = (0..names.len()).filter(|c| !places.contains(c)).map(|c| &names[c]).join(", ");
            output::note(format!("note: {} lacks {missing}, and so lets them rank anywhere", reading.name));
        }
        reading.table = reading.table.spread(&constraints, &places);
        let data = args.reading.data(&reading)?;
        let hierarchy = rcd(names.len(), &data.ercs);
        let basis = data.basis(false, context.limits.rows)?;
        record(&mut answer.oracle, &reading.name, &data, hierarchy.as_ref(), basis.as_deref());
        files.push((reading.name.clone(), hierarchy.is_some()));
        sets.push(basis.unwrap_or(data.ercs));
    }
    let mut rows = answer.oracle.join(&sets, context.limits.rows, || "the join".into())?.rows;
    if let Some(fuller) = args.most_informative.then(|| most_informative_basis(names.len(), &rows)).flatten()
    {
        answer.oracle.record_basis(&rows, &fuller, "the join");
        rows = fuller;
    }
    let consistent = files.iter().any(|(_, consistent)| *consistent);
    answer.emit(&Join { names: &names, files: &files, rows: &rows }, consistent, context)
}
