//! `cbl audit`.

use super::{Context, Status, output};
use crate::audit::{Audit, Comparison, opacities};
use crate::report::audit::{Audited, AuditedPair, Figures};
use crate::typology::SystemTypology;
use crate::verify::AuditCheck;
use crate::verify::TypologyCheck;
use crate::{Error, Result, papers, verify};

/// Find and prove paradigmatic equals, subsets and surface ambiguity
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  cbl audit\n  cbl audit L75 L76\n  cbl audit --roots 3 -o relations.csv\n  cbl audit --claims"
)]
pub struct Args {
    /// Two languages to show side by side
    #[arg(num_args = 2, action = clap::ArgAction::Set, value_names = ["A", "B"])]
    languages: Vec<String>,

    /// Recompute the figures of the papers
    #[arg(long, conflicts_with_all = ["languages", "no_verify"])]
    claims: bool,

    /// Skip the checks, which take most of the time on a large typology
    #[arg(long)]
    no_verify: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    if args.claims {
        return context.output.emit(&Figures(&papers::figures(&context.limits)?)).map(|()| Status::Yes);
    }
    context.with_typology(|typology| {
        let pair = match &args.languages[..] {
            [first, second] => Some([typology.language(first)?, typology.language(second)?]),
            _ => None,
        };
        if pair.is_some_and(|[first, second]| first == second) {
            return Err(Error::input("name two different languages"));
        }
        let bar = output::progress("finding relations", Some(2 * typology.typology.len()));
        let audit = Audit::new(typology, &|| bar.inc(1));
        drop(bar);
        let checks = (!args.no_verify).then(|| checks(typology, &audit, pair));
        let audited =
            Audited { typology, audit: &audit, opacities: &opacities(typology)?, checks: checks.as_ref() };
        match pair {
            Some(pair) => context.output.emit(&AuditedPair {
                audited,
                comparison: &Comparison::new(typology, &audit.outputs, pair)?,
            })?,
            None => context.output.emit(&audited)?,
        }
        let confirmed = checks.is_none_or(|(typology, audit)| typology.confirmed() && audit.confirmed());
        Ok(if confirmed { Status::Yes } else { Status::Disputed })
    })
}

fn checks(typology: &SystemTypology, audit: &Audit, pair: Option<[usize; 2]>) -> (TypologyCheck, AuditCheck) {
    let typology = &typology.typology;
    let languages = pair.map_or((0..typology.len()).collect(), |[a, b]| vec![a.min(b), a.max(b)]);
    let bar = output::progress("checking", Some(typology.len() + 2 * languages.len()));
    rayon::join(
        || verify::check_typology(typology, &typology.grammars(), &|done| bar.inc(done as u64)),
        || verify::check_audit(audit, &languages, &|| bar.inc(1)),
    )
}
