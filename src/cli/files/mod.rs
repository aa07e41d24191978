//! The commands on users' files.

pub mod basis;
pub mod convert;
pub mod entails;
pub mod join;
pub mod rank;
mod reading;
pub mod weigh;

pub use reading::FileArgs;

use super::judging::Judging;
use super::{Context, Status};
use crate::Result;
use crate::erc::{self, Constraint};
use crate::ranking::Oracle;
use crate::report::Report;
use crate::report::files::Verified;

/// The options that put a command's answer to the engines.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Checking")]
struct Checking {
    /// Have the checker, z3 and the LP confirm the answer; the options below imply this
    #[arg(long, default_value_ifs = IMPLYING.map(|id| (id, clap::builder::ArgPredicate::IsPresent, "true")))]
    #[arg(default_value_if("strict", "true", "true"))]
    verify: bool,
    #[command(flatten)]
    judging: Judging,
}

const IMPLYING: [&str; 2] = ["certificate", "smtlib"];

impl Checking {
    fn judging(&self) -> Option<&Judging> {
        self.verify.then_some(&self.judging)
    }
}

/// An answer on its way out, with the claims that it rests on if they are to be judged.
struct Answering<'a> {
    oracle: Oracle,
    constraints: &'a [Constraint],
    judging: Option<&'a Judging>,
}

impl<'a> Answering<'a> {
    fn new(constraints: &'a [Constraint], judging: Option<&'a Judging>) -> Self {
        let oracle = if judging.is_some() { Oracle::recording } else { Oracle::new };
        Self { oracle: oracle(constraints.len()), constraints, judging }
    }

    /// Shows the report. An engine's objection outweighs the answer, yes or no.
    fn emit(self, report: &dyn Report, yes: bool, context: &Context) -> Result<Status> {
        let Some(judging) = self.judging else {
            return context.output.emit(report).map(|()| Status::of(yes));
        };
        let certificate = self.oracle.certificate(erc::names(self.constraints));
        let (verification, status) = judging.judge(certificate)?;
        context.output.emit(&Verified { report, verification: &verification })?;
        Ok(status.max(Status::of(yes)))
    }
}
