//! The Josephus counting game.

mod input;
mod model;
pub mod text;

pub use model::Model;
