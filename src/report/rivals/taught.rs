//! `cbl learn` with a rival learner.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{percent, settings_json, settings_text};
use crate::erc;
use crate::prose::{abridged, count, grouped, yes_or_no};
use crate::report::wording::{hierarchy, hierarchy_json};
use crate::report::{Align, Block, Detail, Document, Report, Table};
use crate::rivals::{Corpus, Rival, Settings, Share, Shares, Trained};

/// A terminal is shown the shares of words that do not vary only if they have no more rows than this.
const SCREEN_ROWS: usize = 40;

/// One rival's runs, one for each data set.
pub struct Taught<'a> {
    /// The learner.
    pub rival: Rival,
    /// Its settings.
    pub settings: &'a Settings,
    /// The seed.
    pub seed: u64,
    /// The data sets.
    pub corpora: &'a [Corpus<'a>],
    /// The runs.
    pub runs: &'a [Trained],
    /// Whether each run's ranking is restrictive, where that can be told.
    pub restrictive: Vec<Option<bool>>,
}

fn word(corpus: &Corpus, word: usize) -> String {
    corpus.data.words[word].name.clone()
}

fn shares_table(corpus: &Corpus, shares: &Shares, share: fn(f64) -> String) -> Table {
    let mut table = Table::default()
        .columns(Align::Left, ["word", "form"])
        .columns(Align::Right, ["frequency", "observed", "predicted"]);
    for row in &shares.rows {
        let (name, frequency) = (word(corpus, row.word), row.frequency.to_string());
        table.row([name, row.form.clone(), frequency, share(row.observed), share(row.predicted)]);
    }
    table
}

impl Taught<'_> {
    fn names(&self) -> Vec<String> {
        erc::names(self.corpora[0].arena.system.constraints())
    }

    fn outcome(&self, corpus: &Corpus, run: &Trained) -> Block {
        let (good, missed) = (run.verdict.success, &run.verdict.missed);
        let text = match run.verdict.misplaced {
            Some(share) => format!(
                "The words vary, and the grammar misplaces {} of the tokens, {} the tolerance of {}.",
                percent(share),
                if good { "within" } else { "beyond" },
                percent(self.settings.tolerance)
            ),
            None if good => "The grammar generates every word.".into(),
            None => format!(
                "The grammar fails on {}: {}.",
                count(missed.len(), "word"),
                abridged(missed.iter().map(|&missed| word(corpus, missed)), ", ")
            ),
        };
        Block::Outcome { good, text }
    }

    fn one(&self, corpus: &Corpus, run: &Trained, detail: Detail, document: &mut Document) {
        let mut facts = vec![("ranking", hierarchy(&run.grammar.hierarchy, &self.names()))];
        let entry = |(name, forms): &(String, Vec<String>)| format!("{name} /{}/", forms.join("/ ~ /"));
        facts
            .extend((!run.lexicon.is_empty()).then(|| ("lexicon", run.lexicon.iter().map(entry).join(", "))));
        facts.extend(self.restrictive[0].map(|restrictive| ("restrictive", yes_or_no(restrictive))));
        facts.extend([
            ("forms processed", grouped(run.effort.forms)),
            ("updates", grouped(run.effort.updates)),
        ]);
        let earlier = run.first_right.filter(|first| *first != run.effort);
        facts.extend(earlier.map(|first| ("first right", format!("after {} forms", grouped(first.forms)))));
        document.push(Block::Facts(facts.into_iter().map(|(what, fact)| (what.into(), fact)).collect()));
        if !run.values.is_empty() {
            let heads = if self.rival == Rival::Mlg {
                ["choice", "probability"]
            } else {
                ["constraint", "ranking value"]
            };
            let mut table =
                Table::default().columns(Align::Left, [heads[0]]).columns(Align::Right, [heads[1]]);
            run.values.iter().for_each(|(name, value)| table.row([name.clone(), format!("{value:.3}")]));
            document.push(Block::Table(table));
        }
        if let Some(shares) = run.shares.as_ref().filter(|shares| shares.draws.is_some() || corpus.varies()) {
            if corpus.varies() || detail == Detail::Full || shares.rows.len() <= SCREEN_ROWS {
                document.push(Block::Table(shares_table(corpus, shares, percent)));
            }
            let how = shares
                .draws
                .map_or("The grammar".into(), |draws| format!("Drawn {} times, the grammar", grouped(draws)));
            let early = run.verdict.success && !corpus.varies() && !self.settings.to_the_end;
            document.text(format!(
                "{how} misplaces {} of the tokens, or {} if all words weigh the same.{}",
                percent(shares.misplaced),
                percent(shares.misplaced_per_word),
                if early { " Learning stopped once its centre was right; --to-the-end goes on." } else { "" }
            ));
        }
        document.push(self.outcome(corpus, run));
    }

    fn batch(&self) -> Table {
        let told = self.restrictive.iter().any(Option::is_some);
        let mut table = Table::default()
            .columns(Align::Left, ["data set", "success"])
            .columns(Align::Right, ["words missed", "forms", "updates"])
            .columns(Align::Left, told.then_some("restrictive"));
        for ((corpus, run), restrictive) in self.corpora.iter().zip(self.runs).zip(&self.restrictive) {
            let counts = [run.verdict.missed.len() as u64, run.effort.forms, run.effort.updates];
            let cells = [corpus.data.name.clone(), yes_or_no(run.verdict.success)].into_iter();
            let restrictive = told.then(|| restrictive.map(yes_or_no).unwrap_or_default());
            table.row(cells.chain(counts.map(|n| n.to_string())).chain(restrictive));
        }
        table
    }

    fn dataset_json(&self, i: usize, names: &[String]) -> Value {
        let (corpus, run) = (&self.corpora[i], &self.runs[i]);
        let share = |row: &Share| {
            json!({
                "word": word(corpus, row.word),
                "form": row.form,
                "frequency": row.frequency,
                "observed": row.observed,
                "predicted": row.predicted,
            })
        };
        let shares = |shares: &Shares| {
            json!({
                "draws": shares.draws,
                "misplaced": shares.misplaced,
                "misplaced_per_word": shares.misplaced_per_word,
                "forms": shares.rows.iter().map(share).collect_vec(),
            })
        };
        let lexicon = run.lexicon.iter().map(|(name, forms)| (name.clone(), forms.join(" ~ ").into()));
        let values = run.values.iter().map(|(name, value)| json!({ "name": name, "value": value }));
        json!({
            "name": corpus.data.name,
            "hypotheses": [{
                "status": if run.verdict.success { "complete" } else { "incomplete" },
                "hierarchy": hierarchy_json(&run.grammar.hierarchy, names),
                "lexicon": lexicon.collect::<Map<_, _>>(),
                "restrictive": self.restrictive[i],
                "missed": run.verdict.missed.iter().map(|&missed| word(corpus, missed)).collect_vec(),
                "values": values.collect_vec(),
                "shares": run.shares.as_ref().map(shares),
            }],
            "forms": run.effort.forms,
            "updates": run.effort.updates,
            "first_right": run.first_right,
        })
    }
}

impl Report for Taught<'_> {
    fn document(&self, detail: Detail) -> Document {
        let (name, all) = (self.rival.name(), count(self.runs.len(), "data set"));
        let data = if let [only] = self.corpora { &only.data.name } else { &all };
        let mut document = Document::new(format!("{data}, learned by {name}"));
        document.text(format!("Seed {}; {}.", self.seed, settings_text(self.rival, self.settings)));
        if let ([corpus], [run]) = (self.corpora, self.runs) {
            self.one(corpus, run, detail, &mut document);
        } else {
            let learned = self.runs.iter().filter(|run| run.verdict.success).count();
            document.push(Block::Table(self.batch()));
            let text = format!("Learned {} of {all}.", grouped(learned));
            document.push(Block::Outcome { good: learned == self.runs.len(), text });
        }
        document
    }

    fn json(&self) -> Value {
        let names = self.names();
        json!({
            "constraints": names,
            "learner": self.rival.name(),
            "seed": self.seed,
            "settings": settings_json(self.rival, self.settings),
            "datasets": (0..self.runs.len()).map(|i| self.dataset_json(i, &names)).collect_vec(),
        })
    }

    fn table(&self) -> Option<Table> {
        Some(match self.runs {
            [Trained { shares: Some(shares), .. }] => {
                shares_table(&self.corpora[0], shares, |share| format!("{share:.5}"))
            }
            _ => self.batch(),
        })
    }
}
