//! The results of the rival learners, and of `cbl compare`.

mod compared;
mod taught;

pub use compared::Compared;
pub use taught::Taught;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::prose::grouped;
use crate::rivals::{Initial, Rival, Settings};

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn start(initial: Initial) -> &'static str {
    match initial {
        Initial::Equal => "equal",
        Initial::FaithfulnessLow => "faithfulness-low",
        Initial::FaithfulnessHigh => "faithfulness-high",
        Initial::File => "file",
    }
}

/// The settings that a learner reads, under the names of their options.
fn settings_json(rival: Rival, settings: &Settings) -> Value {
    let mut json = json!({ "forms": rival.budget(settings) });
    if rival.is_gradual() {
        json["noise"] = settings.noise.into();
        json["plasticity"] = rival.plasticities(settings).into();
    }
    match rival {
        Rival::Nprl => json["rate"] = settings.rate.into(),
        Rival::Mlg => json["phonotactic_rounds"] = settings.phonotactic_rounds.into(),
        Rival::Random => {}
        _ => json["initial"] = start(settings.initial).into(),
    }
    json
}

/// The same in words.
fn settings_text(rival: Rival, settings: &Settings) -> String {
    let own = match rival {
        Rival::Nprl => format!("; rate {}", settings.rate),
        Rival::Mlg => format!("; at most {} phonotactic rounds", grouped(settings.phonotactic_rounds)),
        Rival::Random => String::new(),
        Rival::RipCd => format!("; start {}", start(settings.initial)),
        _ => format!(
            "; start {}; noise {}; plasticity {}",
            start(settings.initial),
            settings.noise,
            rival.plasticities(settings).iter().join(", ")
        ),
    };
    format!("at most {} forms{own}", grouped(rival.budget(settings)))
}
