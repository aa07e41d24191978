//! The papers' figures, each beside the one that this program computes. Only the published ones are stored.

use itertools::Itertools;
use rayon::prelude::*;

use crate::audit::{Audit, Sounds};
use crate::erc::{Erc, Hierarchy};
use crate::learn::{Learner, Stage, Step, Study, Summary, learn};
use crate::ranking::{Oracle, rcd};
use crate::system::{Dataset, DefinedSystem, RichBase, System};
use crate::typology::SystemTypology;
use crate::{Limits, Result};

/// The final supports that Akers prints for data set 15, as (172), (178) and (203).
const SUPPORTS: [&str; 3] = [
    "eeeeeLWLW LWeLWWeLW LWLeeeeLW WLWeeWLeW LWLeeWLee LWLeeLWee eeeLWWeLe eeeeeLWLe",
    "eeeeeLWLW LWeLWWeLW LWLeeeeLW WLWeeWLeW WLWeeLWee LWLWWeeee LWeLWWeLe LWLeeLWee LWLeeeeLe",
    "eeeeeLWLW LWeLWWeLW LWLeeeeLW WLWLLeeeW LWLWWeeee LWLeeeeLe",
];

/// One published figure.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Figure {
    /// The paper and section.
    pub source: &'static str,
    /// What is counted.
    pub what: &'static str,
    /// What the paper says; empty if it gives no figure.
    pub published: &'static str,
    /// What this run computed, in the same terms.
    pub computed: String,
}

impl Figure {
    /// Whether the two are the same, if the paper gives a figure.
    pub fn agrees(&self) -> Option<bool> {
        (!self.published.is_empty()).then(|| self.published == self.computed)
    }
}

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn add(
        &mut self,
        source: &'static str,
        what: &'static str,
        published: &'static str,
        computed: impl ToString,
    ) {
        self.0.push(Figure { source, what, published, computed: computed.to_string() });
    }
}

/// Recomputes the figures of Akers (2012) and of Merchant's paper on the join.
pub fn figures(limits: &Limits) -> Result<Vec<Figure>> {
    let mut figures = Figures::default();
    with_typology(&DefinedSystem::built_in("stress", limits)?, limits, |sounds| {
        stress(&mut figures, sounds, limits)
    })?;
    with_typology(
        &DefinedSystem::built_in("metrical", limits)?.without(&["WFL", "WFR"])?,
        limits,
        |sounds| {
            let datasets = datasets(sounds.typology, true)?;
            let studies = studies(sounds, &datasets, Learner::InconsistencyDetection, limits)?;
            figures.add(
                "Akers 1.3.4",
                "languages of Tesar's metrical system",
                "2140",
                sounds.typology.typology.len(),
            );
            figures.add("Akers 1.3.4", "its sets of overt forms", "1527", sounds.typology.datasets.len());
            figures.add(
                "Akers 1.3.4",
                "those that the IDL learns",
                "1527",
                studies.iter().filter(|study| study.survivors().next().is_some()).count(),
            );
            figures.add(
                "Akers 1.3.4",
                "its mean RCD applications",
                "62",
                Summary::of(&studies).rcd_applications.mean.round(),
            );
            Ok(())
        },
    )?;
    merchant(&mut figures, limits)?;
    Ok(figures.0)
}

fn with_typology(
    system: &DefinedSystem,
    limits: &Limits,
    job: impl FnOnce(&Sounds) -> Result<()>,
) -> Result<()> {
    let base = RichBase::new(system, None, None)?;
    job(&Sounds::new(&SystemTypology::new(&base, limits.languages, &|_| {})?))
}

fn datasets(typology: &SystemTypology, inputs_known: bool) -> Result<Vec<Dataset>> {
    (0..typology.datasets.len())
        .into_par_iter()
        .map(|dataset| typology.dataset(dataset, inputs_known))
        .collect()
}

fn studies<'a>(
    sounds: &'a Sounds<'a>,
    datasets: &'a [Dataset],
    learner: Learner,
    limits: &Limits,
) -> Result<Vec<Study<'a>>> {
    let system = sounds.typology.base.system;
    let study = |(data, targets): (&'a Dataset, &Vec<usize>)| {
        let learning = learn(system, data, learner, limits, &mut Oracle::new(system.constraints().len()))?;
        Ok(Study::new(learning, Some(sounds), targets.clone()))
    };
    datasets.par_iter().zip(&sounds.typology.datasets).map(study).collect()
}

fn stress(figures: &mut Figures, sounds: &Sounds, limits: &Limits) -> Result<()> {
    let (typology, base) = (sounds.typology, sounds.typology.base);
    let (datasets, audit) = (datasets(typology, false)?, Audit::new(typology, &|| {}));
    let published = studies(sounds, &datasets, Learner::AsPublished, limits)?;
    figures.add("Akers 2.3", "candidates for each input", "24", base.words[0].violations.candidates());
    figures.add("Akers 2.3", "languages", "97", typology.typology.len());
    figures.add("Akers 2.3", "data sets", "61", typology.datasets.len());
    dataset15(figures, &published[typology.dataset_named("dataset15")?]);

    let nested = audit.equals.iter().filter(|pair| !audit.supersets(pair.first).is_empty());
    figures.add("Akers 4.1", "pairs of paradigmatic equals", "9", audit.equals.len());
    figures.add("Akers 4.2", "those that are also subsets", "7", nested.count());
    let supersets = audit.supersets(typology.language("L39")?);
    figures.add("Akers 4.3.1", "supersets of L39", "5", supersets.len());
    figures.add(
        "Akers 4.3.1",
        "those in which each root keeps its form",
        "5",
        supersets.iter().filter(|pair| pair.keeps_underlying_forms).count(),
    );
    extra_hypotheses(figures, &published, &audit);

    let summary = Summary::of(&published);
    figures.add("Akers 5.1", "most branches", "13", summary.branches.max);
    figures.add("Akers 5.1", "pairs stored, mean", "43", summary.pairs.mean.round());
    figures.add("Akers 5.1", "pairs stored, most", "101", summary.pairs.max);
    figures.add("Akers 5.1", "features set, mean", "15", summary.features.mean.round());
    figures.add("Akers 5.1", "features set, most", "34", summary.features.max);
    let learned = published.iter().flat_map(Study::languages).collect_vec();
    let by_equal = |missed: &&usize| learned.iter().any(|&other| audit.outputs.mutual(**missed, other));
    let exact = summary.targets - summary.inexact.len();
    figures.add("Akers 5.1", "languages whose ranking is learned", "97", exact);
    figures.add(
        "Akers 5.1",
        "the same, or that of a paradigmatic equal",
        "97",
        exact + summary.inexact.iter().filter(by_equal).count(),
    );
    let by_default = Summary::of(&studies(sounds, &datasets, Learner::Commitment, limits)?);
    figures.add(
        "Akers 5.1",
        "the first, when guesses branch (the default)",
        "97",
        by_default.targets - by_default.inexact.len(),
    );
    let lexica: usize = datasets[0].values.iter().product();
    figures.add(
        "Akers 5.1",
        "rankings times lexica",
        "371589102",
        (1..=typology.typology.width).product::<usize>() * lexica,
    );
    Ok(())
}

fn dataset15(figures: &mut Figures, study: &Study) {
    let (learning, width) = (&study.learning, study.learning.system.constraints().len());
    let support = |node| learning.ercs(node).iter().map(|row| row.marks(width)).join(" ");
    let same =
        learning.survivors().zip(SUPPORTS).filter(|(outcome, printed)| support(outcome.node) == *printed);
    figures.add("Akers 3", "final supports for data set 15, row for row", "3", same.count());
    let is_phonotactic = |node: usize| learning.nodes[node].stage == Stage::Phonotactic;
    let children = learning.children();
    let last = (0..children.len())
        .filter(|&node| is_phonotactic(node) && !children[node].iter().any(|&child| is_phonotactic(child)));
    let steps = last.flat_map(|node| learning.path(node)).flat_map(|node| &node.steps);
    figures.add(
        "Akers 3.1",
        "its pairs after the phonotactic stage",
        "21",
        steps.filter(|step| matches!(step, (Stage::Phonotactic, Step::Pair { .. }))).count(),
    );
    figures.add("Akers 3.3", "its pairs in all", "44", learning.pairs_stored());
    figures.add(
        "Akers 3.3",
        "its pairs in the three survivors",
        "26",
        learning.survivors().map(|outcome| learning.support(outcome.node).len()).sum::<usize>(),
    );
}

/// The complete hypotheses that are no target of their data set.
fn extra_hypotheses(figures: &mut Figures, studies: &[Study], audit: &Audit) {
    let (mut extras, mut discarding) = (Vec::new(), 0);
    for (dataset, study) in studies.iter().enumerate() {
        let measured = study
            .survivors()
            .filter_map(|(_, assessment)| Some((assessment.language?, assessment.r_measure)));
        let (targets, others): (Vec<_>, Vec<_>) =
            measured.partition(|(language, _)| study.targets.contains(language));
        let best = targets.iter().chain(&others).map(|&(_, r_measure)| r_measure).max();
        discarding += usize::from(targets.iter().any(|&(_, r_measure)| Some(r_measure) < best));
        for (language, r_measure) in others {
            let equal = |&target: &usize| audit.outputs.mutual(target, language);
            // An equal of a target is that language with its morphemes renamed.
            if !study.targets.iter().any(equal) {
                let inside = |&target: &usize| {
                    audit.overt.get(target, language).is_some() && audit.overt.get(language, target).is_none()
                };
                extras.push((
                    dataset,
                    study.targets.iter().any(inside),
                    targets.iter().any(|&(_, other)| other > r_measure),
                ));
            }
        }
    }
    figures.add("Akers 4.5", "extra hypotheses", "14", extras.len());
    figures.add("Akers 4.5", "data sets with one", "12", extras.iter().map(|extra| extra.0).dedup().count());
    figures.add(
        "Akers 4.5",
        "extras whose overt forms are a superset",
        "14",
        extras.iter().filter(|extra| extra.1).count(),
    );
    figures.add(
        "Akers 4.5",
        "extras with a lower r-measure than some target",
        "14",
        extras.iter().filter(|extra| extra.2).count(),
    );
    figures.add("Akers 4.5", "data sets where the top r-measure drops a target", "", discarding);
}

fn merchant(figures: &mut Figures, limits: &Limits) -> Result<()> {
    let accent = DefinedSystem::built_in("accent", limits)?;
    let names = crate::erc::names(accent.constraints());
    // The words of his contrast pair, in GEN order: the second has its accent on the suffix.
    let (on_suffix, on_root) = (0, 1);
    let rows = |[root, first, second]: [u8; 3]| -> Result<Vec<Erc>> {
        let erc = |suffix, winner, loser| {
            accent.competition(&[root, suffix]).map(|word| word.violations.erc(winner, loser))
        };
        Ok(vec![erc(first, on_root, on_suffix)?, erc(second, on_suffix, on_root)?])
    };
    let lexica: Vec<_> = (0..8).map(|bits| rows([bits >> 2, bits >> 1 & 1, bits & 1])).try_collect()?;
    let consistent = lexica.into_iter().filter(|rows| rcd(3, rows).is_some()).collect_vec();
    figures.add("Merchant 3.1", "consistent lexica, of eight", "2", consistent.len());
    if let [a, b] = &consistent[..] {
        let ranking = rcd(3, b).unwrap_or_default().ranking().iter().map(|&c| &names[c]).join(" ≫ ");
        figures.add("Merchant 3.2", "the ranking of hypothesis B", "F(A) ≫ ML ≫ MR", ranking);
        figures.add("Merchant 5", "ERC 1 ⊕ ERC 3, in the text", "WLW", a[0].join(&b[0]).marks(3));
        figures.add("Merchant 5", "the same, in table 19", "WWL", a[0].join(&b[0]).marks(3));
    }
    let joined = crate::ranking::merchant_join(3, &consistent, limits.rows)?;
    figures.add("Merchant 5", "the join of A and B", "WLL", joined.iter().map(|row| row.marks(3)).join(" "));
    let pair = ["WLe", "eWL"].map(|marks| Erc::parse(marks).unwrap_or_default());
    let rankings = (0..3).permutations(3).map(|ranking| Hierarchy::total(&ranking));
    let lost = rankings.filter(|ranking| {
        ranking.satisfies(&pair[0].join(&pair[1])) && !pair.iter().any(|row| ranking.satisfies(row))
    });
    figures.add("Merchant 4.1", "rankings that WLe ⊕ eWL allows and neither does", "0", lost.count());
    Ok(())
}
