//! `cbl verify`.

use super::data::Source;
use super::judging::Judging;
use super::learning::{DataArgs, Job};
use super::{Context, Status, check, files};
use crate::formats::cells;
use crate::report::learning::{Learned, Verified};
use crate::verify::Certifier;
use crate::{Error, Result};

/// Learn from data, or rank a file, and have three engines check every claim
#[derive(clap::Args, Debug)]
#[command(after_help = "A saved certificate as DATA is judged again by all three engines.
Of the learners, it takes those that make claims: cbl, idl, join and no-join.

Examples:
  cbl verify dataset15
  cbl verify --all --certificate all.json
  cbl verify tableaux.xlsx")]
pub struct Args {
    #[command(flatten)]
    judging: Judging,

    #[command(flatten)]
    data: DataArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    match args.data.source()? {
        Source::Other(path, bytes) if is_json(&bytes) => {
            args.data.reading.refuse_for("a certificate")?;
            replay(&cells::name(&path), &bytes, &args.judging, context)
        }
        Source::Other(path, bytes) if !args.data.asks_for_learner() => {
            files::basis::verify(&path, bytes, &args.data.reading, &args.judging, context)
        }
        source => args.data.with_job(source, context, |job| learning(job, &args.judging, context)),
    }
}

fn is_json(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

fn learning(job: &Job, judging: &Judging, context: &Context) -> Result<Status> {
    let mut certifier = Certifier::new(job.system, &context.limits);
    let studies = job.studies(Some(&mut certifier.oracle))?;
    let findings = studies.iter().map(|study| certifier.add(study)).collect::<Result<Vec<_>>>()?;
    let (verification, status) = judging.judge(certifier.finish())?;
    let learned = Learned::new(&studies, false, job.caveat.clone())?;
    context.output.emit(&Verified { learned, findings: &findings, verification: &verification })?;
    Ok(status)
}

fn replay(name: &str, bytes: &[u8], judging: &Judging, context: &Context) -> Result<Status> {
    let certificate =
        check::parse(name, bytes)?.map_err(|fault| Error::input(format!("{name}: {}", fault.problem)))?;
    let (verification, status) = judging.judge(certificate)?;
    context.output.emit(&verification)?;
    Ok(status)
}
