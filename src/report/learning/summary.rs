//! Many runs in one table.

use itertools::Itertools;
use serde_json::{Value, json};

use super::narration::{language, languages};
use crate::learn::{Study, Summary};
use crate::prose::{count, grouped};
use crate::report::{Align, Block, Table};

pub fn table(studies: &[Study]) -> Table {
    let mut table = Table::default()
        .columns(Align::Left, ["data set"])
        .columns(Align::Right, ["branches", "complete", "pairs", "features set"]);
    let named = studies.iter().any(|study| study.sounds.is_some());
    if named {
        table = table.columns(Align::Left, ["targets", "learned", "overgenerating"]);
    }
    for study in studies {
        let learning = &study.learning;
        let counts = [
            learning.outcomes.len(),
            study.survivors().count(),
            learning.pairs_stored(),
            learning.features_set(),
        ];
        let excessive = study
            .survivors()
            .filter(|(_, assessment)| assessment.excess.is_some())
            .filter_map(|(_, assessment)| assessment.language);
        let lists = [
            languages(&study.targets),
            languages(&study.languages()),
            languages(&excessive.sorted().dedup().collect_vec()),
        ];
        table.row(
            std::iter::once(learning.data.name.clone())
                .chain(counts.map(|n| n.to_string()))
                .chain(lists.into_iter().filter(|_| named)),
        );
    }
    table
}

/// The totals, with every miss named, after the table if it is wanted.
pub fn blocks(studies: &[Study], with_table: bool) -> Vec<Block> {
    let summary = Summary::of(studies);
    let score = |misses: &[usize]| {
        let missed =
            if misses.is_empty() { String::new() } else { format!("; missed: {}", languages(misses)) };
        format!(
            "{} of {}{missed}",
            grouped(summary.targets - misses.len()),
            count(summary.targets, "language")
        )
    };
    let mut facts = Vec::new();
    if summary.targets > 0 {
        facts.extend([
            ("outputs reproduced".into(), score(&summary.unreproduced)),
            ("rich-base map exact".into(), score(&summary.inexact)),
        ]);
    }
    let spreads = [
        ("branches", summary.branches),
        ("pairs stored", summary.pairs),
        ("features set", summary.features),
        ("RCD applications", summary.rcd_applications),
    ];
    facts.extend(spreads.map(|(what, spread)| {
        (what.into(), format!("{:.1} on average, at most {}", spread.mean, grouped(spread.max)))
    }));
    with_table.then(|| Block::Table(table(studies))).into_iter().chain([Block::Facts(facts)]).collect()
}

pub fn json(studies: &[Study]) -> Value {
    let summary = Summary::of(studies);
    let names = |languages: &[usize]| languages.iter().copied().map(language).collect_vec();
    json!({
        "targets": summary.targets,
        "outputs_missed": names(&summary.unreproduced),
        "maps_missed": names(&summary.inexact),
        "branches": summary.branches,
        "pairs": summary.pairs,
        "features_set": summary.features,
        "rcd_applications": summary.rcd_applications,
    })
}
