//! Battleships.

mod adviser;
mod coach;
mod editor;
mod input;
mod look;
mod model;
mod placement;
mod report;
pub mod text;

pub use adviser::Adviser;
pub use model::Model;
