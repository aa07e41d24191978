//! Learning runs for scripts.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::narration::{self, Narrator};
use super::{Learned, summary};
use crate::learn::{Assessment, Outcome, Status, Step};
use crate::report::wording::hierarchy_json;

pub fn of(learned: &Learned) -> Value {
    let dataset = |i: usize| {
        let narrator = learned.narrator(i);
        let hypotheses = narrator
            .study
            .hypotheses()
            .map(|(outcome, assessment)| hypothesis(&narrator, outcome, assessment));
        let learning = &narrator.study.learning;
        let mut keys = json!({"name": learning.data.name, "hypotheses": hypotheses.collect_vec()});
        if let Some(words) = &learning.clashing_words {
            keys["clashing_words"] = words.iter().map(|&word| &*learning.data.words[word].name).collect();
        }
        keys
    };
    let mut keys = json!({"constraints": learned.names});
    keys["datasets"] = (0..learned.studies.len()).map(dataset).collect();
    keys["summary"] = summary::json(learned.studies);
    if let Some(caveat) = &learned.caveat {
        keys["warning"] = caveat.as_str().into();
    }
    keys
}

fn hypothesis(narrator: &Narrator, outcome: &Outcome, assessment: &Assessment) -> Value {
    let (learning, width) = (&narrator.study.learning, narrator.names.len());
    let mut keys = json!({"label": learning.label(outcome.node), "status": outcome.status});
    if outcome.status != Status::Rejected {
        keys["language"] = assessment.language.map(narration::language).into();
        keys["hierarchy"] = hierarchy_json(&outcome.hierarchy, narrator.names);
        keys["r_measure"] = assessment.r_measure.into();
        keys["overgenerates"] = assessment.language.map(|_| assessment.excess.is_some()).into();
    }
    let object = |entries: Vec<(String, String)>| {
        entries.into_iter().map(|(key, value)| (key, value.into())).collect::<Map<_, _>>()
    };
    keys["lexicon"] = object(narrator.lexicon(outcome)).into();
    keys["commitments"] = object(narrator.commitments(outcome.node)).into();
    let row = |row: crate::learn::Row| {
        let [word, input, winner, loser] = narrator.labels(row.step);
        let mut keys = match row.step {
            Step::Pair { .. } => json!({"word": word, "input": input, "winner": winner, "loser": loser}),
            _ => json!({"join": word}),
        };
        keys["erc"] = row.erc.marks(width).into();
        if row.step.is_guess() {
            keys["guess"] = true.into();
        }
        keys
    };
    keys["support"] = learning.support(outcome.node).into_iter().map(row).collect();
    keys
}
