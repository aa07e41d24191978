//! Where results, notes and progress go.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::saving::save;
use crate::prose::listed;
use crate::report::{self, Format, Report, Screen};
use crate::{Error, Result};

/// The options that say where a result goes.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The format of the result, if the command has it [default: from the extension of --output, else text]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub format: Option<Format>,

    /// Write the result to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    /// The format that the options ask for.
    pub fn format(&self) -> Result<Format> {
        match (self.format, self.output.as_deref().and_then(Path::extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Text),
            (None, Some(extension)) => Format::of_extension(&extension.to_string_lossy()).ok_or_else(|| {
                Error::input(format!(
                    "no format goes by the extension `.{}`; name one with --format",
                    extension.display()
                ))
            }),
        }
    }

    /// Refuses a format that no result of a command has, before any work is done.
    pub fn offers(&self, command: &str, lacking: &[Format]) -> Result<()> {
        let format = self.format()?;
        if !lacking.contains(&format) {
            return Ok(());
        }
        let offered = Format::value_variants().iter().filter(|format| !lacking.contains(format));
        let offered = listed(offered.map(|format| format.name()));
        Err(Error::input(format!("`cbl {command}` has no {} output; it has {offered}", format.name())))
    }

    /// Shows a result, or saves it.
    pub fn emit(&self, report: &dyn Report) -> Result<()> {
        self.write(report::render(report, self.format()?, self.screen())?.as_bytes())
    }

    /// Text for a file or a pipe is not wrapped, so that `grep` finds whole sentences, unless `COLUMNS` asks.
    fn screen(&self) -> Screen {
        let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        match self.output {
            Some(_) => Screen::default(),
            None => Screen {
                width: asked.or_else(measured).filter(|&width| width > 0),
                styled: anstream::stdout().current_choice() != anstream::ColorChoice::Never,
            },
        }
    }

    /// Writes bytes as they are, to the output file or to standard output.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        if let Some(path) = &self.output {
            return save(path, |file| file.write_all(bytes));
        }
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::io(Path::new("standard output"))(error))
            }
            _ => Ok(()),
        }
    }
}

/// Tells the user something beside the result, on standard error. Users' text in it cannot move the cursor.
pub fn note(text: impl AsRef<str>) {
    let text = text.as_ref().replace(|c: char| c.is_control() && c != '\n', " ");
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{text}");
}

/// A progress bar on standard error, if that is a terminal. With no `total` it shows a count.
pub fn progress(what: &'static str, total: Option<usize>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), "{msg} {bar:30} {percent}%"),
        None => (ProgressBar::no_length(), "{msg}: {human_pos}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are well formed");
    bar.with_style(style).with_message(what).with_finish(indicatif::ProgressFinish::AndClear)
}
