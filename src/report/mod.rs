//! Turns results into text, JSON and the other outputs. It decides nothing.

pub mod audit;
pub mod check;
mod document;
mod figure;
pub mod files;
mod grid;
pub mod learning;
mod render;
pub mod rivals;
pub mod systems;
pub mod tableaux;
pub mod typology;
pub mod verification;
pub mod wording;

pub use document::{Align, Block, Branch, Detail, Document, Table};
pub use figure::{Edge, Estimate, Graph, Node, Plot, Shape};
pub use grid::{Cell, Grid, GridRow, Mark};
pub use render::{Format, Report, Screen, render};
