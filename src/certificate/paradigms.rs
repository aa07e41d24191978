//! Evidence that one language's paradigm lies inside another's.

/// Languages as tables of roots by suffixes. Equal numbers stand for equal outputs.
#[derive(Clone, Debug)]
pub struct Paradigms {
    /// The number of suffixes.
    pub suffixes: usize,
    /// Each language's cells, root by root.
    pub tables: Vec<Vec<u32>>,
}

/// For each root and suffix of one language, a morpheme of another that behaves the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embedding {
    /// Each root's image.
    pub roots: Vec<usize>,
    /// Each suffix's image.
    pub suffixes: Vec<usize>,
}

impl Embedding {
    /// Whether it maps every root to itself.
    pub fn keeps_roots(&self) -> bool {
        self.roots.iter().enumerate().all(|(root, &image)| root == image)
    }
}

impl Paradigms {
    /// The number of roots.
    pub fn roots(&self) -> usize {
        self.tables.first().map_or(0, |table| table.len() / self.suffixes)
    }

    /// The output of a root and a suffix in a language.
    pub fn cell(&self, language: usize, root: usize, suffix: usize) -> u32 {
        self.tables[language][root * self.suffixes + suffix]
    }

    /// The embedding that maps every root to itself, if there is one.
    pub fn keeping_roots(&self, inner: usize, outer: usize) -> Option<Embedding> {
        let same = |suffix, image| {
            (0..self.roots()).all(|root| self.cell(inner, root, suffix) == self.cell(outer, root, image))
        };
        let image =
            |suffix| std::iter::once(suffix).chain(0..self.suffixes).find(|&image| same(suffix, image));
        Some(Embedding {
            suffixes: (0..self.suffixes).map(image).collect::<Option<_>>()?,
            roots: (0..self.roots()).collect(),
        })
    }

    /// Whether each word of `inner` has the output that its image has in `outer`. Morphemes that behave
    /// differently then have different images, so the map is one-to-one on behaviours.
    pub fn confirms(&self, inner: usize, outer: usize, embedding: &Embedding) -> bool {
        let maps = |images: &[usize], count: usize| {
            images.len() == count && images.iter().all(|&image| image < count)
        };
        let keeps_outputs = |(root, &to_root): (usize, &usize)| {
            embedding.suffixes.iter().enumerate().all(|(suffix, &to_suffix)| {
                self.cell(inner, root, suffix) == self.cell(outer, to_root, to_suffix)
            })
        };
        maps(&embedding.roots, self.roots())
            && maps(&embedding.suffixes, self.suffixes)
            && embedding.roots.iter().enumerate().all(keeps_outputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_embedding_must_give_each_morpheme_an_image_that_exists() {
        let paradigms = Paradigms { suffixes: 2, tables: vec![vec![7; 4]; 2] };
        let confirms = |roots: &[usize], suffixes: &[usize]| {
            paradigms.confirms(0, 1, &Embedding { roots: roots.into(), suffixes: suffixes.into() })
        };
        assert!(confirms(&[1, 0], &[0, 0]));
        for bad in [&[0][..], &[0, 2], &[0, 0, 0]] {
            assert!(!confirms(bad, &[0, 0]) && !confirms(&[0, 0], bad), "{bad:?}");
        }
    }
}
