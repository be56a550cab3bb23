//! One level's games, summed up.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use serde_json::{Value, json};
use wardroom_protocol::Level;

pub struct Results {
    pub level: Level,
    /// How many games took each number of shots.
    pub histogram: BTreeMap<usize, u64>,
    moves: u64,
    thinking: Duration,
    slowest_move: Duration,
}

impl Results {
    pub fn new(level: Level) -> Self {
        let (thinking, slowest_move) = Default::default();
        Self { level, histogram: BTreeMap::new(), moves: 0, thinking, slowest_move }
    }

    pub fn add_move(&mut self, time: Duration) {
        self.moves += 1;
        self.thinking += time;
        self.slowest_move = self.slowest_move.max(time);
    }

    pub fn add_game(&mut self, shots: usize) {
        *self.histogram.entry(shots).or_default() += 1;
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (shots, games) in other.histogram {
            *self.histogram.entry(shots).or_default() += games;
        }
        self.moves += other.moves;
        self.thinking += other.thinking;
        self.slowest_move = self.slowest_move.max(other.slowest_move);
        self
    }

    pub fn games(&self) -> f64 {
        self.histogram.values().sum::<u64>() as f64
    }

    pub fn mean(&self) -> f64 {
        self.mean_of(|shots| shots)
    }

    pub fn json(&self) -> Value {
        json!({
            "level": self.level.name(),
            "mean": self.mean(),
            "standard_error": self.standard_error(),
            "median": self.percentile(50),
            "p99": self.percentile(99),
            "mean_turns": self.mean_turns(),
            "mean_move_ms": self.mean_move_ms(),
            "worst_move_ms": self.worst_move_ms(),
            "histogram": self.histogram,
        })
    }

    fn mean_of(&self, measure: impl Fn(f64) -> f64) -> f64 {
        let each = self.histogram.iter().map(|(&shots, &n)| measure(shots as f64) * n as f64);
        each.sum::<f64>() / self.games()
    }

    fn standard_error(&self) -> f64 {
        let mean = self.mean();
        (self.mean_of(|shots| (shots - mean).powi(2)) / (self.games() - 1.0)).sqrt()
    }

    /// The fewest shots that were enough for this share of the games.
    fn percentile(&self, percent: u64) -> usize {
        let (games, mut so_far) = (self.histogram.values().sum::<u64>(), 0);
        let reached = self.histogram.iter().find(|&(_, more)| {
            so_far += more;
            so_far * 100 >= games * percent
        });
        reached.map_or(0, |(&shots, _)| shots)
    }

    fn mean_turns(&self) -> f64 {
        self.moves as f64 / self.games()
    }

    fn mean_move_ms(&self) -> f64 {
        self.thinking.as_secs_f64() * 1e3 / self.moves as f64
    }

    fn worst_move_ms(&self) -> f64 {
        self.slowest_move.as_secs_f64() * 1e3
    }
}

pub fn table(all: &[Results], with_turns: bool) -> String {
    let turns = |text: String| if with_turns { format!("{text:>8}") } else { String::new() };
    let mut text = format!(
        "level        mean shots  median  p99{}  CPU ms a move   worst\n",
        turns("turns".to_owned())
    );
    for results in all {
        let _ = writeln!(
            text,
            "{:8}{:8.2} ± {:4.2}{:8}{:5}{}{:15.3}{:8.1}",
            results.level.name(),
            results.mean(),
            results.standard_error(),
            results.percentile(50),
            results.percentile(99),
            turns(format!("{:.2}", results.mean_turns())),
            results.mean_move_ms(),
            results.worst_move_ms(),
        );
    }
    text
}
