//! Merchant's learner: every local lexicon of a contrast pair, and the join of the consistent ones.
//!
//! It never takes an unset feature from the surface, so it does not assume an output-driven map. His
//! paper leaves three things open. Here single words are tried as well as pairs, each overt form's
//! interpretations are branched on when it is first met, and features that nothing sets get their
//! first value, as a guess.

use itertools::Itertools;

use super::features::Case;
use super::mrcd::Mode;
use super::run::{Flow, Hypothesis, Run, Stop, place};
use super::{End, Learner, Stage, Step};
use crate::erc::Erc;
use crate::ranking::entails;

impl Run<'_, '_> {
    /// Works on a hypothesis until it ends, or branches into the hypotheses returned.
    pub fn by_local_lexica(&mut self, hypothesis: &mut Hypothesis) -> Flow<Vec<Hypothesis>> {
        loop {
            let before = hypothesis.progress();
            hypothesis.stage = Stage::SingleForms;
            for word in 0..self.data.words.len() {
                self.forms_processed += 1;
                if self.commitment(hypothesis, word).is_none() {
                    return Ok(self.branch(hypothesis, word, |_, _| Ok(()))?);
                }
                hypothesis.know(word);
                let view = hypothesis.views[word];
                if self.memory.views[view].unset.is_empty() {
                    self.mrcd(hypothesis, &[(word, self.matched(hypothesis, word))], Mode::FaithfulnessLow)?;
                } else if self.memory.views[view].examined != hypothesis.version
                    && !self.try_local_lexica(hypothesis, &[word])?
                {
                    self.memory.views[view].examined = hypothesis.version;
                }
            }
            if hypothesis.progress() == before && !self.try_contrast_pairs(hypothesis)? {
                return self.try_default_values(hypothesis);
            }
        }
    }

    fn try_contrast_pairs(&mut self, hypothesis: &mut Hypothesis) -> Flow<bool> {
        hypothesis.stage = Stage::ContrastPairs;
        let unspecified = hypothesis
            .known
            .iter()
            .copied()
            .filter(|&word| !self.memory.views[hypothesis.views[word]].unset.is_empty());

        self.first_fruitful_pair(
            hypothesis,
            &unspecified.collect_vec(),
            Self::contrast,
            |run, hypothesis, pair| run.try_local_lexica(hypothesis, &pair),
        )
    }

    /// Adds what all consistent lexica of some words agree on, and says whether any of it was new.
    fn try_local_lexica(&mut self, hypothesis: &mut Hypothesis, words: &[usize]) -> Flow<bool> {
        let before = hypothesis.progress();
        let unset =
            self.unset_features(hypothesis, words).into_iter().map(|(feature, _)| feature).collect_vec();
        let lexica = self.cases(hypothesis, words, &unset)?;
        let (mut consistent, mut refuted) = (Vec::new(), Vec::new());
        for lexicon in &lexica {
            match self.consistent(hypothesis, words, &lexicon.mappings) {
                answer if answer.holds => consistent.push(lexicon),
                answer => refuted.push((lexicon, answer.claim)),
            }
        }
        let Some(first) = consistent.first() else {
            return Err(Stop::Ended(End::NoValue { feature: None, trial: self.trial(words, true, refuted) }));
        };
        if self.learner == Learner::Join {
            self.add_join(hypothesis, words, &consistent, &refuted)?;
        }
        for (i, &feature) in unset.iter().enumerate() {
            if consistent.iter().all(|lexicon| lexicon.values[i] == first.values[i]) {
                let others = refuted.extract_if(.., |(lexicon, _)| lexicon.values[i] != first.values[i]);
                let trial = self.trial(words, true, others);
                self.set(hypothesis, feature, first.values[i], Some(trial))?;
            }
        }
        Ok(hypothesis.progress() != before)
    }

    fn add_join(
        &mut self,
        hypothesis: &mut Hypothesis,
        words: &[usize],
        consistent: &[&Case],
        refuted: &[(&Case, Option<usize>)],
    ) -> Flow {
        let rows = |lexicon: &&Case| {
            let conditions =
                lexicon.mappings.iter().flat_map(|&mapping| self.memory.mappings[mapping].conditions.iter());
            hypothesis.support.iter().chain(conditions).cloned().sorted().dedup().collect()
        };
        let sets: Vec<Vec<Erc>> = consistent.iter().map(rows).unique().collect();
        let names = || words.iter().map(|&word| &self.data.words[word].name).join(" and ");
        let place = || {
            place(
                self.data,
                &self.nodes,
                hypothesis,
                format_args!("the join of the local lexica of {}", names()),
            )
        };
        let mut joined = self.oracle.join(&sets, self.limits.rows, place)?;
        if joined.rows.iter().all(|row| entails(self.oracle.width(), &hypothesis.support, row)) {
            return Ok(());
        }
        joined.rows.retain(|row| !hypothesis.support.contains(row));
        hypothesis.support.extend_from_slice(&joined.rows);
        let trial = self.trial(words, true, refuted.iter().copied());
        hypothesis.take(Step::Join {
            rows: joined.rows,
            claim: joined.claims.map(|claims| claims.sound),
            trial,
        });
        self.rerank(hypothesis, words[0])
    }

    /// Ends the hypothesis: complete if the first value of each unset feature will do, else incomplete.
    fn try_default_values(&mut self, hypothesis: &mut Hypothesis) -> Flow<Vec<Hypothesis>> {
        hypothesis.stage = Stage::DefaultValues;
        self.end_if_generating(hypothesis)?;
        let mut guessed = hypothesis.clone();
        for feature in (0..hypothesis.lexicon.len()).filter(|&feature| hypothesis.lexicon[feature].is_none())
        {
            self.set(&mut guessed, feature, 0, None)?;
        }
        // If the guess fails, the hypothesis itself has not.
        match self.mrcd_on_known_words(&mut guessed).and_then(|()| self.end_if_generating(&guessed)) {
            Err(stop @ (Stop::Ended(End::Complete(_)) | Stop::Failed(_))) => {
                *hypothesis = guessed;
                Err(stop)
            }
            _ => Err(Stop::Ended(End::Incomplete)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::ranking::Oracle;
    use crate::system::{DefinedSystem, Entry};

    #[test]
    fn the_join_learns_a_ranking_that_fully_specified_forms_do_not() {
        let limits = Limits::default();
        let accent = DefinedSystem::built_in("accent", &limits).unwrap();
        let entry = |(word, form): (&str, &str)| Entry {
            place: String::new(),
            word: word.into(),
            form: form.into(),
            input: None,
        };
        let data = accent.dataset("", &[("ra1-sa1", "A-a"), ("ra1-sa2", "a-A")].map(entry)).unwrap();
        let proved_without_guessing = |learner| {
            let learning =
                crate::learn::learn(&accent, &data, learner, &limits, &mut Oracle::new(3)).unwrap();
            let proved = learning
                .history(learning.outcomes[0].node)
                .take_while(|step| !step.is_guess())
                .flat_map(Step::rows);
            entails(3, proved.map(|row| row.erc), &Erc::parse("WLL").unwrap())
        };
        assert!(proved_without_guessing(Learner::Join));
        assert!(!proved_without_guessing(Learner::WithoutJoin));
    }
}
