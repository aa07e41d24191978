//! The candidates that win under some ranking, found 64 rivals at a time.

use crate::tableau::Violations;

/// The contenders in candidate order, each as its co-optima: the candidates with the same violations.
pub fn contenders(violations: &Violations) -> Vec<Vec<usize>> {
    // A candidate that loses within part of the tableau loses in the whole, so short masks suffice.
    let (mut kept, mut next) = (Vec::new(), 0);
    while next < violations.candidates() {
        let room = (2 * kept.len() + 192).next_multiple_of(64);
        let end = violations.candidates().min(next + room - kept.len());
        kept.extend(next..end);
        next = end;
        let columns = Columns::new(violations, &kept);
        let (mut rivals, mut unplaced) = (Vec::new(), Vec::new());
        kept = (0..kept.len())
            .filter(|&i| columns.can_win(i, &mut rivals, &mut unplaced))
            .map(|i| kept[i])
            .collect();
    }
    violations.alike(kept)
}

/// Some candidates of a tableau as bit masks: per constraint and level of violation, those at or below it.
pub(crate) struct Columns {
    width: usize,
    words: usize,
    /// Where each constraint's levels start, and the last one's end. Each begins with an empty level.
    starts: Vec<usize>,
    masks: Vec<u64>,
    /// Per candidate and constraint, its level.
    levels: Vec<u32>,
}

impl Columns {
    /// Bit `i` of each mask stands for `members[i]`.
    pub fn new(violations: &Violations, members: &[usize]) -> Self {
        let (width, words) = (violations.width(), members.len().div_ceil(64));
        let (mut starts, mut masks, mut levels) = (vec![0], Vec::new(), vec![0; members.len() * width]);
        let mut counts = Vec::with_capacity(members.len());
        for c in 0..width {
            counts.clear();
            counts.extend(members.iter().map(|&candidate| violations.row(candidate)[c]));
            let (first, steps) = (starts[c] + 1, compress(&mut counts));
            starts.push(first + steps);
            masks.resize((first + steps) * words, 0);
            for (i, &step) in counts.iter().enumerate() {
                let level = first + step as usize;
                levels[i * width + c] = level as u32;
                masks[level * words + i / 64] |= 1 << (i % 64);
            }
            for word in first * words..masks.len() {
                masks[word] |= masks[word - words];
            }
        }
        Self { width, words, starts, masks, levels }
    }

    /// The mask of all members.
    pub fn all(&self) -> &[u64] {
        &self.masks[self.masks.len() - self.words..]
    }

    #[inline]
    fn mask(&self, level: usize) -> &[u64] {
        &self.masks[level * self.words..][..self.words]
    }

    #[inline]
    fn meets(&self, level: usize, survivors: &[u64]) -> bool {
        self.mask(level).iter().zip(survivors).any(|(mask, word)| mask & word != 0)
    }

    /// Keeps the survivors that do best on a constraint, and says whether any was dropped.
    #[inline]
    pub fn filter(&self, constraint: usize, survivors: &mut [u64]) -> bool {
        let best = (self.starts[constraint] + 1..self.starts[constraint + 1])
            .find(|&level| self.meets(level, survivors));
        best.is_some_and(|level| self.keep(level, survivors))
    }

    #[inline]
    fn keep(&self, level: usize, survivors: &mut [u64]) -> bool {
        let mut dropped = 0;
        for (word, mask) in survivors.iter_mut().zip(self.mask(level)) {
            dropped |= *word & !mask;
            *word &= mask;
        }
        dropped != 0
    }

    /// Whether a member can top each constraint in turn, among the rivals that earlier ones left.
    fn can_win(&self, member: usize, rivals: &mut Vec<u64>, unplaced: &mut Vec<u32>) -> bool {
        self.all().clone_into(rivals);
        self.levels[member * self.width..][..self.width].clone_into(unplaced);
        loop {
            let before = unplaced.len();
            unplaced.retain(|&level| {
                let beaten = self.meets(level as usize - 1, rivals);
                if !beaten {
                    self.keep(level as usize, rivals);
                }
                beaten
            });
            if unplaced.is_empty() || unplaced.len() == before {
                return unplaced.is_empty();
            }
        }
    }
}

/// Replaces counts by small steps from 0 in the same order, and returns the number of steps.
fn compress(counts: &mut [i32]) -> usize {
    let (least, most) =
        counts.iter().fold((i32::MAX, i32::MIN), |(a, b), &count| (a.min(count), b.max(count)));
    if most.abs_diff(least) < 32 {
        counts.iter_mut().for_each(|count| *count -= least);
        return most.abs_diff(least) as usize + 1;
    }
    let mut distinct = counts.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    counts.iter_mut().for_each(|count| *count = distinct.partition_point(|other| other < count) as i32);
    distinct.len()
}
