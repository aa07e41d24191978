//! A typology for scripts. The languages are written one at a time, since there can be a million.

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Listing, check, share};
use crate::report::wording::whole;
use crate::typology::{Bounded, Contest, Language, Mapping, SystemTypology, Typology, language_name};

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(flatten)]
    subject: Map<String, Value>,
    #[serde(serialize_with = "languages")]
    languages: &'a Listing<'a>,
    #[serde(flatten)]
    findings: Map<String, Value>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: String,
    outputs: Vec<&'a [String]>,
    #[serde(flatten)]
    more: Map<String, Value>,
}

pub fn of<'a>(listing: &'a Listing) -> Json<'a> {
    let typology = listing.typology;
    let sum = |each: fn(&Contest) -> usize| Some(typology.inputs.iter().map(each).sum::<usize>().into());
    let subject = object([
        ("constraints", Some(listing.constraints.into())),
        ("left_out", Some(listing.left_out.into())),
        ("a_priori", Some(typology.a_priori.iter().map(|erc| erc.marks(typology.width)).collect())),
        ("inputs", Some(listing.subject.inputs.clone().into())),
        ("candidates", sum(|input| input.violations.candidates())),
        ("bounded_candidates", sum(|input| input.bounded())),
    ]);
    Json { subject, languages: listing, findings: findings(listing) }
}

fn findings(listing: &Listing) -> Map<String, Value> {
    let Listing { subject, typology, .. } = listing;
    let co_optima = |(input, set): (usize, &[usize])| json!({"input": subject.inputs[input], "outputs": listing.labels(input, set)});
    let mapping = |typology: &Typology, Mapping { input, contender }| {
        co_optima((input, &typology.inputs[input].contenders[contender]))
    };
    let implication = |&(first, second): &(Mapping, Mapping)| {
        let [first, second] = [first, second].map(|each| mapping(listing.listed(), each));
        json!({"if": first, "then": second})
    };
    let bounded = |bounded @ &Bounded { input, candidate, ref by }: &Bounded| {
        object([
            ("input", Some(subject.inputs[input].clone().into())),
            ("candidate", Some((subject.output)(input, candidate).into())),
            ("by", Some(listing.labels(input, by).into())),
            ("wins_in_hg", listing.wins_with_weights(bounded).map(Value::from)),
        ])
    };
    let hg_check = listing.weighted.and_then(|weighted| {
        Some(json!({"weightings": weighted.weights.len(), "refutations": weighted.refuted?}))
    });
    object([
        ("co_optima", Some(listing.co_optima().map(co_optima).collect())),
        (
            "ruled_out",
            Some(listing.ruled_out.iter().map(|&ruled_out| mapping(typology, ruled_out)).collect()),
        ),
        ("bounded", listing.bounded.map(|all| all.iter().map(bounded).collect())),
        ("implications", listing.implications.map(|all| all.iter().map(implication).collect())),
        ("attested", listing.attested.map(|all| all.iter().copied().map(language_name).collect())),
        ("check", listing.check.map(check::json)),
        ("hg_check", hg_check),
    ])
}

fn languages<S: Serializer>(listing: &Listing, serializer: S) -> Result<S::Ok, S::Error> {
    let outputs = listing.outputs(usize::MAX);
    let total: BigUint = listing.rankings.flatten().into_iter().flatten().sum();
    let entry = |(language, winners): (usize, &Language)| {
        let rankings =
            listing.rankings.map(|all| all.map(|all| all.get(language).cloned().unwrap_or_default()));
        let grammar = listing.grammars.map(|all| {
            all.get(language)
                .map(|ercs| ercs.iter().map(|erc| erc.marks(listing.typology.width)).collect_vec())
        });
        let dataset = listing.subject.datasets.map(|named| named.dataset_of.get(language).copied());
        Entry {
            name: language_name(language),
            outputs: outputs
                .iter()
                .zip(winners)
                .map(|(input, &winner)| &input[winner as usize][..])
                .collect(),
            more: object([
                ("dataset", dataset.map(|dataset| dataset.map(SystemTypology::dataset_name).into())),
                ("grammar", grammar.map(Value::from)),
                ("rankings", rankings.as_ref().map(|count| count.as_ref().map(whole).into())),
                ("share", rankings.map(|count| count.map(|count| share(&count, &total)).into())),
                ("ot", listing.weighted.map(|_| (language < listing.typology.len()).into())),
                (
                    "weights",
                    listing.weighted.map(|weighted| weighted.weights[language].iter().map(whole).collect()),
                ),
            ]),
        }
    };
    serializer.collect_seq(listing.listed().languages.iter().enumerate().map(entry))
}

/// The keys that have a value.
fn object<const N: usize>(keys: [(&str, Option<Value>); N]) -> Map<String, Value> {
    keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}
