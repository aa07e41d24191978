//! The check of an audit: the checker confirms each mapping, and z3 that none is missing.

use itertools::Itertools;

use crate::audit::{Audit, Embeddings, Related};
use crate::typology::language_name as name;

/// What the engines made of an audit.
#[derive(Clone, Debug, Default)]
pub struct AuditCheck {
    /// The mappings that the checker confirmed.
    pub mappings: usize,
    /// The ordered pairs that z3 showed to have no mapping, or `None` if it is not built in.
    pub ruled_out: Option<usize>,
    /// What is wrong or undecided, in words.
    pub faults: Vec<String>,
}

/// Checks what an audit says of each pair of `languages`. `progress` is called twice for each of them.
pub fn check_audit(audit: &Audit, languages: &[usize], progress: &(dyn Fn() + Sync)) -> AuditCheck {
    let mut check = AuditCheck::default();
    for (embeddings, by) in [(&audit.outputs, "outputs"), (&audit.overt, "overt forms")] {
        for &inner in languages {
            for (outer, embedding) in
                embeddings.into[inner].iter().filter(|(outer, _)| languages.binary_search(outer).is_ok())
            {
                match embeddings.paradigms.confirms(inner, *outer, embedding) {
                    true => check.mappings += 1,
                    false => check.faults.push(format!(
                        "the checker rejects the mapping of {}'s {by} into {}",
                        name(inner),
                        name(*outer)
                    )),
                }
            }
        }
        check.rule_out_the_rest(embeddings, languages, by, progress);
    }
    check.lists(audit, languages);
    check
}

impl AuditCheck {
    /// Whether the audit stands.
    pub fn confirmed(&self) -> bool {
        self.faults.is_empty()
    }

    /// The three lists must be just what the checked embeddings give by definition.
    fn lists(&mut self, audit: &Audit, languages: &[usize]) {
        let mutual =
            |embeddings: &Embeddings, a, b| embeddings.get(a, b).is_some() && embeddings.get(b, a).is_some();
        let keeps = |embeddings: &Embeddings, a, b| embeddings.paradigms.keeping_roots(a, b).is_some();
        let (Audit { outputs, overt, .. }, among) =
            (audit, |language: &usize| languages.binary_search(language).is_ok());
        let [mut equals, mut subsets, mut ambiguous] = [const { Vec::new() }; 3];
        for &first in languages {
            let hosts = outputs.into[first].iter().chain(&overt.into[first]).map(|(second, _)| *second);
            for second in hosts.filter(among).sorted().dedup() {
                let pair = |keeps_underlying_forms| Related { first, second, keeps_underlying_forms };
                let both_keep =
                    |embeddings| keeps(embeddings, first, second) && keeps(embeddings, second, first);
                if mutual(outputs, first, second) {
                    equals.extend((first < second).then(|| pair(both_keep(outputs))));
                    continue;
                }
                subsets.extend(outputs.get(first, second).map(|_| pair(keeps(outputs, first, second))));
                ambiguous
                    .extend((first < second && mutual(overt, first, second)).then(|| pair(both_keep(overt))));
            }
        }
        for (relation, listed, due) in [
            ("equals", &audit.equals, equals),
            ("subsets", &audit.subsets, subsets),
            ("surface-ambiguous pairs", &audit.ambiguous, ambiguous),
        ] {
            let listed = listed.iter().filter(|pair| among(&pair.first) && among(&pair.second)).sorted();
            for pair in listed.merge_join_by(&due, Ord::cmp) {
                let (problem, pair) = match pair {
                    itertools::EitherOrBoth::Both(..) => continue,
                    itertools::EitherOrBoth::Left(pair) => ("wrongly include", pair),
                    itertools::EitherOrBoth::Right(pair) => ("lack", pair),
                };
                self.faults.push(format!(
                    "the {relation} {problem} {} and {}",
                    name(pair.first),
                    name(pair.second)
                ));
            }
        }
    }

    #[cfg(feature = "smt")]
    fn rule_out_the_rest(
        &mut self,
        embeddings: &Embeddings,
        languages: &[usize],
        by: &str,
        progress: &(dyn Fn() + Sync),
    ) {
        use rayon::prelude::*;

        // A solver's set-up grows with the typology, so each is shared by a fixed part of it.
        let answers = languages.par_chunks(languages.len().div_ceil(8).max(16)).flat_map_iter(|chunk| {
            let hosts = crate::solvers::smt::paradigms::Hosts::new(&embeddings.paradigms);
            let ask = |&inner: &usize| {
                let others = languages
                    .iter()
                    .copied()
                    .filter(|&outer| outer != inner && embeddings.get(inner, outer).is_none())
                    .collect_vec();
                progress();
                (inner, others.len(), hosts.host(inner, &others))
            };
            chunk.iter().map(ask).collect_vec()
        });
        let ruled_out = self.ruled_out.get_or_insert(0);
        for (inner, others, host) in answers.collect::<Vec<_>>() {
            match host {
                Some(None) => *ruled_out += others,
                Some(Some(outer)) => self.faults.push(format!(
                    "z3 maps {}'s {by} into {}, which the audit missed",
                    name(inner),
                    name(outer)
                )),
                None => self.faults.push(format!("z3 cannot decide where {}'s {by} embed", name(inner))),
            }
        }
    }

    #[cfg(not(feature = "smt"))]
    fn rule_out_the_rest(&mut self, _: &Embeddings, _: &[usize], _: &str, _: &(dyn Fn() + Sync)) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::{DefinedSystem, RichBase};
    use crate::typology::SystemTypology;

    #[test]
    fn a_pair_added_or_removed_is_caught() {
        let limits = crate::Limits::default();
        let stress = DefinedSystem::built_in("stress", &limits).unwrap();
        let base = RichBase::new(&stress, None, None).unwrap();
        let whole = Audit::new(&SystemTypology::new(&base, limits.languages, &|_| {}).unwrap(), &|| {});
        let faults = |damage: &dyn Fn(&mut Audit)| {
            let mut audit = whole.clone();
            damage(&mut audit);
            let check = check_audit(&audit, &(0..20).collect_vec(), &|| {});
            assert_eq!(check.confirmed(), check.faults.is_empty());
            check.faults.join("; ")
        };
        let (l1_l9, l2_l3) =
            (Related { first: 0, second: 8, keeps_underlying_forms: false }, whole.ambiguous[0]);
        assert_eq!(faults(&|_| {}), "");
        assert_eq!(faults(&|audit| audit.subsets.push(l1_l9)), "the subsets wrongly include L1 and L9");
        assert_eq!(faults(&|audit| audit.equals.push(l2_l3)), "the equals wrongly include L2 and L3");
        assert_eq!(
            faults(&|audit| audit.ambiguous.retain(|pair| *pair != l2_l3)),
            "the surface-ambiguous pairs lack L2 and L3"
        );
        assert!(
            faults(&|audit| audit.subsets[0].keeps_underlying_forms ^= true)
                .contains("the subsets lack L1 and L2")
        );
        let invented = faults(&|audit| {
            let embedding = audit.outputs.into[0][0].1.clone();
            audit.outputs.into[0].push((8, embedding));
            audit.outputs.into[0].sort_by_key(|(outer, _)| *outer);
            audit.subsets.push(l1_l9);
        });
        assert_eq!(invented, "the checker rejects the mapping of L1's outputs into L9");
        let forgotten = faults(&|audit| {
            audit.outputs.into[0].remove(0);
            audit.subsets.remove(0);
        });
        assert_eq!(
            forgotten,
            if cfg!(feature = "smt") { "z3 maps L1's outputs into L2, which the audit missed" } else { "" }
        );
    }
}
