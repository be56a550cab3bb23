//! A fleet that stays on its owner's machine until the match is over. Pure.

mod file;
mod keeper;

pub use file::FleetFile;
pub use keeper::Keeper;
