//! `cbl compare`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{percent, settings_json, settings_text};
use crate::prose::{count, grouped};
use crate::report::{Align, Block, Detail, Document, Estimate, Plot, Report, Table};
use crate::rivals::{Comparison, Entrant, Quartiles, Run, Score};

/// Learners side by side.
pub struct Compared<'a> {
    /// The runs.
    pub comparison: &'a Comparison,
    /// Each learner's score.
    pub scores: Vec<Score>,
    /// What to say if the system may not be what a learner assumes.
    pub caveat: Option<String>,
}

/// A measure's column: its head, and its cell for a learner that has one.
type Column<'a> = (&'a str, &'a dyn Fn(&Score) -> Option<String>);

/// How a measure is written and plotted.
struct Scale {
    axis: &'static str,
    /// How many of the axis's units one of the measure's makes.
    unit: f64,
    /// The smallest value plotted. Above 0, the axis is logarithmic.
    least: f64,
    show: fn(f64) -> String,
}

const TOKENS: Scale = Scale { axis: "% of tokens", unit: 100.0, least: 0.0, show: percent };
const FORMS: Scale = Scale { axis: "forms", unit: 1.0, least: 1.0, show: whole };
const UPDATES: Scale = Scale { axis: "updates", ..FORMS };
const TIME: Scale = Scale { axis: "milliseconds", unit: 1e3, least: 1e-3, show: milliseconds };

fn whole(number: f64) -> String {
    grouped(number.round() as u64)
}

/// Milliseconds, to about three figures.
fn milliseconds(seconds: f64) -> String {
    let places = (2.0 - (1e3 * seconds).log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{:.places$}", 1e3 * seconds)
}

fn part((some, all): (usize, usize)) -> String {
    percent(some as f64 / all as f64)
}

impl Compared<'_> {
    /// A row for each learner, without the columns that none has.
    fn by_learner(&self, columns: &[Column]) -> Table {
        let shown = columns.iter().filter(|(_, cell)| self.scores.iter().any(|score| cell(score).is_some()));
        let mut table = Table::default()
            .columns(Align::Left, ["learner"])
            .columns(Align::Right, shown.clone().map(|(head, _)| head));
        for score in &self.scores {
            let cells = shown.clone().map(|(_, cell)| cell(score).unwrap_or("–".into()));
            table.row([score.name.into()].into_iter().chain(cells));
        }
        table
    }

    fn success(&self) -> Table {
        let per_seed = |score: &Score| {
            let (least, most) = score.learned_by_seed.iter().minmax().into_option()?;
            Some([least, most].into_iter().dedup().map(grouped).join("–"))
        };
        let batch = self.comparison.datasets.len() > 1;
        self.by_learner(&[
            ("success", &|score| Some(part((score.successes, score.runs)))),
            ("learned per seed", &|score| per_seed(score).filter(|_| batch)),
            ("never learned", &|score| batch.then(|| grouped(score.never_learned.len()))),
            ("restrictive", &|score| score.restrictive.map(part)),
            ("one form each", &|score| score.one_form_each.map(part)),
        ])
    }

    fn spread(&self, title: &str, measure: fn(&Score) -> Option<Quartiles>, scale: Scale) -> Option<Block> {
        let Scale { axis, unit, least, show } = scale;
        let table = self.by_learner(&[
            ("mean", &|score| Some(show(measure(score)?.mean))),
            ("median", &|score| Some(show(measure(score)?.median))),
            ("quartiles", &|score| {
                measure(score).map(|all| format!("{}–{}", show(all.lower), show(all.upper)))
            }),
            ("most", &|score| Some(show(measure(score)?.max))),
        ]);
        let estimate = |score: &Score| {
            let Quartiles { lower, median, upper, .. } = measure(score)?;
            // A run can be right from the start, and nothing has no place on a logarithmic axis.
            let [value, lower, upper] = [median, lower, upper].map(|value| (value * unit).max(least));
            Some(Estimate {
                label: score.name.into(),
                value,
                spread: Some((lower, upper)),
                note: show(median),
            })
        };
        let rows = self.scores.iter().filter_map(estimate).collect_vec();
        let (caption, logarithmic) = (format!("{title}: median and quartiles"), least > 0.0);
        (!rows.is_empty()).then(|| {
            let plot = Block::Plot(Plot { caption, axis: axis.into(), logarithmic, rows });
            Block::Section(Document { title: title.into(), blocks: vec![Block::Table(table), plot] })
        })
    }

    fn success_plot(&self) -> Block {
        let share = |learned: usize| 100.0 * learned as f64 / self.comparison.datasets.len() as f64;
        let estimate = |score: &Score| Estimate {
            label: score.name.into(),
            value: 100.0 * score.successes as f64 / score.runs as f64,
            spread: score.learned_by_seed.iter().map(|&learned| share(learned)).minmax().into_option(),
            note: part((score.successes, score.runs)),
        };
        Block::Plot(Plot {
            caption: "Success: all runs, and the range from the worst seed to the best".into(),
            axis: "% of runs".into(),
            logarithmic: false,
            rows: self.scores.iter().map(estimate).collect(),
        })
    }

    fn by_dataset(&self) -> Table {
        let Comparison { datasets, runs, .. } = self.comparison;
        let mut table = Table::default()
            .columns(Align::Left, ["data set"])
            .columns(Align::Right, self.scores.iter().map(|score| score.name));
        let cells = runs.chunk_by(|a, b| (a.entrant, a.dataset) == (b.entrant, b.dataset));
        let cells = cells.map(|runs| runs.iter().filter(|run| run.success).count().to_string()).collect_vec();
        for (i, name) in datasets.iter().enumerate() {
            table.row([name].into_iter().chain(cells.iter().skip(i).step_by(datasets.len())));
        }
        table
    }

    fn run_json(&self, run: &Run) -> Value {
        json!({
            "learner": self.scores[run.entrant].name,
            "dataset": self.comparison.datasets[run.dataset],
            "seed": run.seed,
            "success": run.success,
            "restrictive": run.restrictive,
            "one_form_each": run.one_form_each,
            "misplaced": run.misplaced,
            "forms": run.effort.forms,
            "updates": run.effort.updates,
            "seconds": run.time.as_secs_f64(),
        })
    }
}

impl Report for Compared<'_> {
    fn document(&self, detail: Detail) -> Document {
        let Comparison { entrants, datasets, inputs_known, seeds, settings, .. } = self.comparison;
        let data = if let [only] = &datasets[..] { only.clone() } else { count(datasets.len(), "data set") };
        let mut document = Document::new(format!("{} on {data}", count(entrants.len(), "learner")));
        document.text(format!(
            "{}. Inputs are {}. {}",
            if seeds.start() == seeds.end() {
                format!("Seed {}", seeds.start())
            } else {
                format!("Seeds {} to {}", seeds.start(), seeds.end())
            },
            if *inputs_known { "known" } else { "unknown" },
            match (settings.to_the_end, self.scores.iter().any(|score| score.misplaced.is_some())) {
                (true, _) => "Each run goes on to its end.",
                (_, true) => "Where words vary, a run goes on to its end.",
                _ => "A run stops once its grammar generates the data.",
            },
        ));
        document.blocks.extend(self.caveat.clone().map(Block::Text));
        let mut success = vec![Block::Table(self.success())];
        if !inputs_known {
            let unchecked = self.scores.iter().all(|score| score.restrictive.is_none());
            success.push(Block::Text(match unchecked {
                true => "Restrictiveness went unchecked: it needs a success, and words like those of a small rich base.".into(),
                false => "Of the successes: `restrictive` gives the rich base no unheard form or behaviour, and `one form each` gives no morpheme two underlying forms.".into(),
            }));
        }
        success.push(self.success_plot());
        document.section("Success", success);
        let misplaced = format!("Tokens misplaced (success is at most {})", percent(settings.tolerance));
        document.blocks.extend(self.spread(&misplaced, |score| score.misplaced, TOKENS));
        document.blocks.extend(self.spread(
            "Forms processed in a successful run",
            |score| score.forms,
            FORMS,
        ));
        document.blocks.extend(self.spread("Updates in a successful run", |score| score.updates, UPDATES));
        document.blocks.extend(self.spread("Milliseconds in any run", |score| score.seconds, TIME));
        let used = entrants.iter().filter_map(|entrant| match *entrant {
            Entrant::Rival(rival) => Some((rival.name().into(), settings_text(rival, settings))),
            Entrant::Support(_) => None,
        });
        if used.clone().next().is_some() {
            document.section("Settings", vec![Block::Facts(used.collect())]);
        }
        if detail == Detail::Full && datasets.len() > 1 {
            document.section("Successes by data set", vec![Block::Table(self.by_dataset())]);
        }
        document
    }

    fn json(&self) -> Value {
        let comparison = self.comparison;
        let learner = |(score, entrant): (&Score, &Entrant)| {
            let mut json = json!(score);
            json["settings"] = match *entrant {
                Entrant::Rival(rival) => settings_json(rival, &comparison.settings),
                Entrant::Support(_) => json!({}),
            };
            json
        };
        json!({
            "constraints": comparison.constraints,
            "datasets": comparison.datasets,
            "seeds": comparison.seeds.clone().collect_vec(),
            "inputs_known": comparison.inputs_known,
            "to_the_end": comparison.settings.to_the_end,
            "tolerance": comparison.settings.tolerance,
            "caveat": self.caveat,
            "learners": self.scores.iter().zip(&comparison.entrants).map(learner).collect_vec(),
            "runs": comparison.runs.iter().map(|run| self.run_json(run)).collect_vec(),
        })
    }

    /// A row for each run, with the keys and values of its JSON.
    fn table(&self) -> Option<Table> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let first = self.run_json(self.comparison.runs.first()?);
        let mut table = Table::default().columns(Align::Left, first.as_object()?.keys());
        for run in &self.comparison.runs {
            table.row(self.run_json(run).as_object()?.values().map(cell));
        }
        Some(table)
    }
}
