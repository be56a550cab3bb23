//! The expert, working for the player: hints, reviews, and advice for a game on paper.

mod adviser;
mod hint;
mod plot;
mod review;

pub use adviser::Adviser;
pub(super) use hint::hint;
pub(super) use review::Review;

fn percent(odds: f64) -> String {
    format!("{:.0}%", odds * 100.0)
}
