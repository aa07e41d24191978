//! Branching: one copy of a hypothesis for each interpretation of a word, or for each guess.

use super::run::{Flow, Hypothesis, Run};
use super::{End, Node};
use crate::Result;
use crate::prose::letters;

impl Run<'_, '_> {
    /// Commits a copy to each interpretation of a word, and returns those that `then` lets live.
    pub fn branch(
        &mut self,
        parent: &mut Hypothesis,
        word: usize,
        then: impl Fn(&mut Self, &mut Hypothesis) -> Flow,
    ) -> Result<Vec<Hypothesis>> {
        self.close(parent, End::Branches(word));
        let (interpretations, commitment) =
            (&self.data.words[word].interpretations, self.data.words[word].commitment);
        let letter = (interpretations.len() > 1).then(|| {
            let next = self.letters.len();
            letters(*self.letters.entry(commitment).or_insert(next))
        });
        let mut live = Vec::new();
        for (i, &interpretation) in interpretations.iter().enumerate() {
            let mut branch = parent.clone();
            let choice = letter.as_ref().map(|letter| format!("{letter}{}", i + 1));
            branch.node = self.sprout(parent, &choice.unwrap_or_default(), Some((word, interpretation)))?;
            branch.commitments[commitment] = Some(interpretation);
            for i in 0..self.memory.words_of_commitment[commitment].len() {
                self.review(&mut branch, self.memory.words_of_commitment[commitment][i])?;
            }
            match then(self, &mut branch) {
                Ok(()) => live.push(branch),
                Err(stop) => self.end(branch, stop)?,
            }
        }
        Ok(live)
    }

    /// Branches on a word, and has each branch learn from it with its matched input.
    pub fn branch_and_rank(&mut self, parent: &mut Hypothesis, word: usize) -> Result<Vec<Hypothesis>> {
        self.branch(parent, word, |run, branch| {
            branch.know(word);
            run.mrcd_on_known_words(branch)
        })
    }

    /// Adds a node under another.
    pub fn sprout(
        &mut self,
        parent: &Hypothesis,
        choice: &str,
        commits: Option<(usize, usize)>,
    ) -> Result<usize> {
        self.limits.hypotheses.admit(self.nodes.len() + 1)?;
        let (stage, parent) = (parent.stage, parent.node);
        let label = [&self.nodes[parent].label, choice].concat();
        self.nodes.push(Node {
            label,
            parent: Some(parent),
            commits,
            stage,
            steps: Vec::new(),
            end: End::Incomplete,
        });
        Ok(self.nodes.len() - 1)
    }
}
