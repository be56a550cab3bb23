//! The Josephus counting game.

mod model;
pub mod text;

pub use model::Model;
