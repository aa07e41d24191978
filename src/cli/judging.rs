//! What every command that verifies its answer does with the certificate.

use std::path::{Path, PathBuf};

use super::{Status, output, saving};
use crate::certificate::Certificate;
use crate::verify::{Verification, smtlib_scripts};
use crate::{Error, Result};

/// The options of a verified run.
#[derive(clap::Args, Debug, Default)]
pub struct Judging {
    /// Save the claims and their evidence, for `cbl check`
    #[arg(long, value_name = "OUT")]
    certificate: Option<PathBuf>,

    /// Write each claim into this folder as an SMT-LIB query, for any other solver
    #[arg(long, value_name = "DIR")]
    smtlib: Option<PathBuf>,

    /// Fail unless every engine decides every claim that it applies to
    #[arg(long)]
    strict: bool,
}

impl Judging {
    /// Has the engines judge a certificate, and saves what the options ask for. A certificate that is
    /// not confirmed is always saved, and its status is [`Status::Disputed`].
    pub fn judge(&self, certificate: Certificate) -> Result<(Verification, Status)> {
        if let Some(path) = &self.certificate {
            save(path, &certificate)?;
        }
        if let Some(folder) = &self.smtlib {
            std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
            smtlib_scripts(&certificate, |name, script| {
                saving::save(&folder.join(name), |file| file.write_all(script.as_bytes()))
            })?;
        }
        let solvers = 1 + usize::from(cfg!(feature = "smt"));
        let bar = output::progress("checking claims", Some(solvers * certificate.claims.len()));
        let verification = Verification::of(certificate, &|verdicts| bar.inc(verdicts as u64));
        drop(bar);
        if verification.confirmed(self.strict) {
            return Ok((verification, Status::Yes));
        }
        if verification.confirmed(false) {
            output::note("--strict: not every engine decided every claim");
        }
        match self.certificate.clone().map_or_else(|| save_dispute(&verification.certificate), Ok) {
            Ok(path) => {
                output::note(format!("the claims are saved; replay them with: cbl verify {}", path.display()))
            }
            Err(error) => output::note(format!("the claims could not be saved: {error}")),
        }
        Ok((verification, Status::Disputed))
    }
}

fn save(path: &Path, certificate: &Certificate) -> Result<()> {
    saving::save(path, |file| Ok(serde_json::to_writer(file, certificate)?))
}

fn save_dispute(certificate: &Certificate) -> Result<PathBuf> {
    let file =
        tempfile::Builder::new().prefix("cbl-dispute-").suffix(".json").disable_cleanup(true).tempfile();
    let path = file.map_err(Error::io(&std::env::temp_dir()))?.path().to_owned();
    save(&path, certificate).map(|()| path)
}
