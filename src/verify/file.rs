//! The claims about a user's file.

use crate::certificate::{self, Conclusion, RankingVerdict, Winner};
use crate::erc::{Erc, Hierarchy};
use crate::ranking::Oracle;
use crate::ranking::{Data, Source};

/// If the oracle is recording, records a file's tableaux, the verdict that it has this `hierarchy` or
/// none, and that any `basis` allows the same rankings. The checker derives the ERCs again from the tableaux.
pub fn record(
    oracle: &mut Oracle,
    name: &str,
    data: &Data,
    hierarchy: Option<&Hierarchy>,
    basis: Option<&[Erc]>,
) {
    let place = || format!("{name}: the ranking");
    let verdict = oracle.record_consistency(data.ercs.iter(), hierarchy.is_some(), hierarchy, place);
    let basis = basis.and_then(|basis| oracle.record_basis(&data.ercs, basis, name));
    let (Some(verdict), Some(recorder)) = (verdict, oracle.recorder()) else { return };
    let mut winners = Vec::new();
    for chosen in data.winners.chosen.chunk_by(|a, b| a.tableau == b.tableau) {
        let tableau = &data.table.tableaux[chosen[0].tableau];
        let stored = recorder.tableau(certificate::Tableau {
            input: tableau.input.clone(),
            form: Vec::new(),
            outputs: tableau.outputs.clone(),
            overt: Vec::new(),
            violations: tableau.violations.clone(),
        });
        winners.extend(chosen.iter().map(|winner| Winner { tableau: stored, ..*winner }));
    }
    let stated = data.ercs.iter().zip(&data.sources).filter(|(_, source)| !matches!(source, Source::Pair(_)));
    let given = recorder.set(stated.map(|(erc, _)| erc));
    recorder.conclude(Conclusion::Ranking(RankingVerdict {
        name: name.into(),
        winners,
        given,
        verdict,
        basis,
    }));
}
