//! `cbl systems`.

use super::{Context, Status};
use crate::Result;
use crate::report::systems::Systems;
use crate::system::{DefinedSystem, SYSTEMS, built_in};

/// List the built-in systems and standard constraints, or print one system's file
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  cbl systems\n  cbl systems sl -o mine.toml")]
pub struct Args {
    /// The system to print, as a file to copy and change
    name: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    match &args.name {
        Some(name) => context.output.write(built_in(name)?.1.as_bytes())?,
        None => {
            let systems = SYSTEMS.iter().map(|(name, _)| DefinedSystem::built_in(name, &context.limits));
            context.output.emit(&Systems(&systems.collect::<Result<Vec<_>>>()?))?;
        }
    }
    Ok(Status::Yes)
}
