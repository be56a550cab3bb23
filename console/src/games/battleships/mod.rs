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
pub use editor::{FleetEditor, Sketch};
pub use input::cells as read_cells;
pub use model::Model;
