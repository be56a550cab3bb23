//! The card game War.

mod drawing;
mod model;
pub mod text;

pub use model::Model;
