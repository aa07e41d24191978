//! `cbl convert`.

use std::path::{Path, PathBuf};

use super::FileArgs;
use crate::cli::{Context, Status, output};
use crate::formats::{Target, write};
use crate::report::Format;
use crate::{Error, Result};

/// Write a file in another layout, and say what that layout cannot hold
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  cbl convert tableaux.xlsx -o grammar.OTGrammar\n  \
                        cbl convert tableaux.txt --to ercs")]
pub struct Args {
    /// Tableaux or ERCs in any layout, a language such as L75, or - for standard input
    file: PathBuf,

    /// The layout to write [default: from the extension of --output]
    #[arg(long, value_enum, value_name = "LAYOUT", ignore_case = true)]
    to: Option<Target>,

    #[command(flatten)]
    reading: FileArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let path = context.output.output.as_deref();
    let extension =
        path.and_then(Path::extension).map(|extension| extension.to_string_lossy().to_lowercase());
    let implied = match (extension.as_deref(), context.output.format) {
        (Some("xlsx" | "xls" | "ods"), _) => {
            Err(Error::input("cbl writes no workbooks; write a .csv file, which spreadsheets open"))?
        }
        (Some("csv"), None) | (_, Some(Format::Csv)) => Some(Target::Csv),
        (_, Some(_)) => Err(Error::input("`cbl convert` takes its layout from --to, not from --format"))?,
        (Some("txt" | "tsv"), _) => Some(Target::Otsoft),
        (Some("otgrammar"), _) => Some(Target::Praat),
        (Some("pairdistribution"), _) => Some(Target::Distribution),
        _ => None,
    };
    let target = args.to.or(implied).ok_or_else(|| {
        Error::input("name the layout to write with --to otsoft, csv, praat, ercs, distribution or a-priori")
    })?;
    let table = args.reading.read(&args.file, context)?.table;
    let keeps_ercs = args.to.is_none() && target == Target::Csv && table.is_erc_table();
    let written = write(&table, if keeps_ercs { Target::Ercs } else { target }, args.reading.most_frequent)?;
    context.output.write(written.text.as_bytes())?;
    written.losses.iter().for_each(|loss| output::note(format!("note: this layout cannot hold {loss}")));
    Ok(Status::Yes)
}
