//! Who takes part, by their numbers in the world.

/// Each person's first name, and the other that the operator may give them.
pub const ALIASES: [[&str; 2]; 3] = [["Ann", "Annie"], ["Bob", "Robert"], ["Cy", "Cyril"]];
/// Ann's second device, which has a key of its own and gets her name by `link`.
pub const PHONE: usize = 3;
/// Gives one order at a time, and never plays.
pub const OPERATOR: usize = 4;
/// The devices of each person.
pub const PEOPLE: [&[usize]; 3] = [&[0, PHONE], &[1], &[2]];
