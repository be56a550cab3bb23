//! Written by `cargo bench --bench tune -- --write`.

use super::score::Weights;

#[rustfmt::skip]
pub const WEIGHTS: Weights = [
    // When hunting, destroyer afloat.
    [
          26.7, // odds of a hit
          96.9, // odds of the shortest ship afloat, if hidden
          22.4, // odds of the second shortest, if hidden
           6.7, // odds of any hidden ship
           0.0, // odds of sinking a ship
          12.4, // in a minimum cover of the destroyer's placements
           0.4, // how cheap a lattice through it is for the shortest ship
           3.3, // the same for the second shortest
          -1.8, // odds of the shortest ship on the cells beside it
           2.1, // the same on the cells at its corners
           0.9, // the same two cells away in line
          -0.1, // the same a knight's move away
          -4.0, // odds of a hit on the cells beside it
          -0.6, // on the rim
    ],
    // When hunting, destroyer sunk.
    [
          29.2, // odds of a hit
          88.0, // odds of the shortest ship afloat, if hidden
          10.9, // odds of the second shortest, if hidden
           7.2, // odds of any hidden ship
           0.0, // odds of sinking a ship
           0.0, // in a minimum cover of the destroyer's placements
          12.9, // how cheap a lattice through it is for the shortest ship
           3.4, // the same for the second shortest
          -3.9, // odds of the shortest ship on the cells beside it
           4.5, // the same on the cells at its corners
          -8.0, // the same two cells away in line
          -2.2, // the same a knight's move away
         -11.8, // odds of a hit on the cells beside it
          -1.1, // on the rim
    ],
    // When following a hit, destroyer afloat.
    [
          89.0, // odds of a hit
          56.6, // odds of the shortest ship afloat, if hidden
          34.2, // odds of the second shortest, if hidden
          63.9, // odds of any hidden ship
         -12.5, // odds of sinking a ship
           5.1, // in a minimum cover of the destroyer's placements
           0.0, // how cheap a lattice through it is for the shortest ship
           3.3, // the same for the second shortest
          25.8, // odds of the shortest ship on the cells beside it
           5.4, // the same on the cells at its corners
          -1.6, // the same two cells away in line
         -13.4, // the same a knight's move away
          13.0, // odds of a hit on the cells beside it
           2.1, // on the rim
    ],
    // When following a hit, destroyer sunk.
    [
          84.5, // odds of a hit
          65.8, // odds of the shortest ship afloat, if hidden
          -2.1, // odds of the second shortest, if hidden
          49.9, // odds of any hidden ship
          31.8, // odds of sinking a ship
           0.0, // in a minimum cover of the destroyer's placements
           9.5, // how cheap a lattice through it is for the shortest ship
           7.2, // the same for the second shortest
          35.0, // odds of the shortest ship on the cells beside it
          14.9, // the same on the cells at its corners
          -5.8, // the same two cells away in line
         -26.1, // the same a knight's move away
           5.6, // odds of a hit on the cells beside it
           4.8, // on the rim
    ],
];
