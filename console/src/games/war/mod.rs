//! The card game War.

mod drawing;
mod input;
mod model;
pub mod text;

pub use model::Model;
