//! All integration tests, in one binary so that they link once.

mod architecture;
mod audit;
mod certificates;
mod common;
mod files;
#[cfg(unix)]
mod interruption;
mod lean;
mod learning;
mod manual;
mod properties;
mod reports;
mod rivals;
mod systems;
mod typology;
mod words;
