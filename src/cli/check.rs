//! `cbl check`.

use std::path::PathBuf;

use super::{Context, Status};
use crate::certificate::{Certificate, Checker, Fault};
use crate::formats::cells;
use crate::report::check::Check;
use crate::{Error, Result};

/// Judge a saved certificate, with no solver
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  cbl verify dataset15 --certificate run.json\n  cbl check run.json")]
pub struct Args {
    /// A file from `cbl verify --certificate`, or - for standard input
    #[arg(value_name = "CERTIFICATE")]
    file: PathBuf,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (name, bytes) = cells::load(&args.file)?;
    let parsed = parse(&name, &bytes)?;
    let faults = parsed.as_ref().map_or_else(|fault| vec![fault.clone()], Checker::faults);
    context.output.emit(&Check { certificate: parsed.as_ref().ok(), faults: &faults })?;
    Ok(Status::of(faults.is_empty()))
}

pub fn parse(name: &str, bytes: &[u8]) -> Result<std::result::Result<Certificate, Fault>> {
    Certificate::from_json(bytes).map_err(|error| Error::input(format!("{name}: {error}")))
}
