//! A report as structure, so that each result is laid out once for all output formats.

use super::{Graph, Grid, Plot};
use crate::prose::grouped;

/// How much of a result to lay out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What suits a terminal.
    Screen,
    /// Everything, for a report that is browsed.
    Full,
}

/// A titled list of blocks.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What the report is about.
    pub title: String,
    /// Its parts in order.
    pub blocks: Vec<Block>,
}

/// One part of a document. All strings are plain text; each renderer escapes them.
#[derive(Clone, Debug)]
pub enum Block {
    /// A paragraph.
    Text(String),
    /// The one-line answer of a command, good or bad.
    Outcome {
        /// Whether the answer is yes.
        good: bool,
        /// The answer in words.
        text: String,
    },
    /// Short items, one to a line.
    List(Vec<String>),
    /// Labelled values, one to a line.
    Facts(Vec<(String, String)>),
    /// A table.
    Table(Table),
    /// A tree, in depth-first order.
    Tree(Vec<Branch>),
    /// Blocks under a heading.
    Section(Document),
    /// The same, folded away under its heading where the format can fold.
    Details(Document),
    /// A violation tableau or a comparative one.
    Tableau(Grid),
    /// A Hasse diagram, a tree or any other graph. Terminal text leaves it out.
    Graph(Graph),
    /// A dot plot. Terminal text leaves it out.
    Plot(Plot),
}

/// A node of a [`Block::Tree`].
#[derive(Clone, Debug)]
pub struct Branch {
    /// The position of its parent, unless it is a root.
    pub parent: Option<usize>,
    /// Its name.
    pub label: String,
    /// What became of it.
    pub note: String,
    /// Whether it is a dead end.
    pub dead: bool,
}

/// How a column's cells line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Words.
    Left,
    /// Marks.
    Centre,
    /// Numbers.
    Right,
}

/// Rows of text under a header.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Each column's head and alignment.
    pub columns: Vec<(String, Align)>,
    /// A cell per column in each row.
    pub rows: Vec<Vec<String>>,
}

impl Block {
    /// A list of the first few items, and how many more there are.
    pub fn shortened(items: impl ExactSizeIterator<Item = String>) -> Self {
        const LISTED: usize = 10;
        let more = items.len().checked_sub(LISTED).filter(|&more| more > 1);
        let rest = more.map(|more| format!("and {} more; --format json has them all", grouped(more)));
        Self::List(items.take(more.map_or(usize::MAX, |_| LISTED)).chain(rest).collect())
    }
}

impl Table {
    /// Adds columns that line up the same way.
    pub fn columns(mut self, align: Align, heads: impl IntoIterator<Item: ToString>) -> Self {
        self.columns.extend(heads.into_iter().map(|head| (head.to_string(), align)));
        self
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item: Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

impl Document {
    /// A document with no blocks yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Adds a block.
    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) {
        self.push(Block::Text(text.into()));
    }

    /// Every block in reading order, at any depth.
    pub fn walk(&self) -> Box<dyn Iterator<Item = &Block> + '_> {
        Box::new(self.blocks.iter().flat_map(|block| {
            let inner = match block {
                Block::Section(part) | Block::Details(part) => Some(part.walk()),
                _ => None,
            };
            std::iter::once(block).chain(inner.into_iter().flatten())
        }))
    }

    /// Adds a heading over some blocks.
    pub fn section(&mut self, title: impl Into<String>, blocks: Vec<Block>) {
        self.push(Block::Section(Self { title: title.into(), blocks }));
    }
}
