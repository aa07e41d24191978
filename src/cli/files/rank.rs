//! `cbl rank`.

use std::path::PathBuf;

use super::{Answering, Checking, FileArgs};
use crate::Result;
use crate::cli::{Context, Status};
use crate::erc::Hierarchy;
use crate::ranking::{Bias, Data, Exhibit, Losers};
use crate::report::files::{Grounds, NoRanking, Ranked};
use crate::verify::file::record;

/// The most tableaux in a full report.
const TABLEAUX: usize = 100;

/// Find a ranking for a file's winners, or the few pairs that clash
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  cbl rank tableaux.xlsx\n  cbl rank tableaux.txt --bias lfcd --verify")]
pub struct Args {
    /// Tableaux or ERCs in any layout, a language such as L75, or - for standard input
    file: PathBuf,

    /// Which of the hierarchies that fit is wanted
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    bias: Bias,

    #[command(flatten)]
    reading: FileArgs,
    #[command(flatten)]
    checking: Checking,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let reading = args.reading.read_for_good(&args.file, context)?;
    let data = &args.reading.data(reading)?;
    let hierarchy = args.bias.rank(data, context.limits.rows)?;
    let mut answer = Answering::new(&reading.table.constraints, args.checking.judging());
    record(&mut answer.oracle, &reading.name, data, hierarchy.as_ref(), None);
    match &hierarchy {
        Some(hierarchy) => {
            let grounds = context.output.format()?.is_full().then(|| grounds(data, hierarchy, context));
            let (idle, grounds) = (&data.idle(hierarchy), grounds.transpose()?);
            let report = Ranked { data, bias: args.bias, hierarchy, idle, grounds };
            answer.emit(&report, data.winners.ties.is_empty(), context)
        }
        None => answer.emit(&NoRanking { data, clash: &data.clash()? }, false, context),
    }
}

fn grounds<'a>(data: &Data<'a>, hierarchy: &Hierarchy, context: &Context) -> Result<Grounds<'a>> {
    let basis = data.basis(false, context.limits.rows)?.unwrap_or_default();
    let tableaux =
        data.winners.chosen.iter().take(TABLEAUX).map(|winner| &data.table.tableaux[winner.tableau]);
    let exhibits = tableaux.map(|tableau| Exhibit::new(tableau, Some(hierarchy), true, Losers::Auto, None));
    Ok(Grounds { support: data.proofs(&basis)?, basis, exhibits: exhibits.collect() })
}
