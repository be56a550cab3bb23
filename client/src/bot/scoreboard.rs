//! Adds up a contest. Pure.

use std::collections::BTreeMap;

use wardroom_console::view::{BotResult, Mean, PairResult};

/// How one match went for one of its players, as they saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// `shots` is set if they won by sinking a fleet.
    Won {
        shots: Option<u32>,
    },
    Drew,
    Lost,
    Forfeited,
}

impl Finish {
    /// How it went for an opponent who did not forfeit.
    pub fn opposite(self, shots: Option<u32>) -> Self {
        match self {
            Self::Won { .. } => Self::Lost,
            Self::Drew => Self::Drew,
            Self::Lost => Self::Won { shots },
            Self::Forfeited => Self::Won { shots: None },
        }
    }
}

/// Each entrant's matches so far.
pub struct Scoreboard {
    rows: Vec<(String, Vec<Finish>)>,
    /// By the two entrants, the earlier first.
    pairs: BTreeMap<[usize; 2], PairResult>,
    played: u32,
}

impl Scoreboard {
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        Self {
            rows: names.into_iter().map(|name| (name, Vec::new())).collect(),
            pairs: BTreeMap::new(),
            played: 0,
        }
    }

    /// A forfeit loses, even where the server calls the match void. Both players may forfeit.
    /// `players` has whoever went first, and then the other.
    pub fn record(&mut self, players: [usize; 2], finishes: [Finish; 2]) {
        let finishes = match finishes {
            [Finish::Forfeited, Finish::Forfeited] => finishes,
            [first @ Finish::Forfeited, _] => [first, first.opposite(None)],
            [_, second @ Finish::Forfeited] => [second.opposite(None), second],
            _ => finishes,
        };
        let in_order = [players[0].min(players[1]), players[0].max(players[1])];
        let names = in_order.map(|player| self.rows[player].0.clone());
        let pair = self.pairs.entry(in_order).or_insert(PairResult {
            names,
            wins: [0; 2],
            draws: 0,
            fired_first: [0; 2],
        });
        pair.fired_first[usize::from(players != in_order)] += 1;
        pair.draws += u32::from(finishes[0] == Finish::Drew);
        for (player, finish) in players.into_iter().zip(finishes) {
            pair.wins[usize::from(player != in_order[0])] +=
                u32::from(matches!(finish, Finish::Won { .. }));
            self.rows[player].1.push(finish);
        }
        self.played += 1;
    }

    pub fn played(&self) -> u32 {
        self.played
    }

    pub fn pairs(&self) -> Vec<PairResult> {
        self.pairs.values().cloned().collect()
    }

    pub fn results(&self) -> Vec<BotResult> {
        self.rows.iter().map(|(name, finishes)| result(name, finishes)).collect()
    }
}

fn result(name: &str, finishes: &[Finish]) -> BotResult {
    let count =
        |is_counted: fn(&Finish) -> bool| finishes.iter().map(is_counted).map(u32::from).sum();
    let scores = finishes.iter().map(|finish| match finish {
        Finish::Won { .. } => 1.0,
        Finish::Drew => 0.5,
        Finish::Lost | Finish::Forfeited => 0.0,
    });
    let shots = finishes.iter().filter_map(|finish| match finish {
        Finish::Won { shots } => shots.map(f64::from),
        _ => None,
    });
    BotResult {
        name: name.to_owned(),
        wins: count(|it| matches!(it, Finish::Won { .. })),
        losses: count(|it| matches!(it, Finish::Lost | Finish::Forfeited)),
        draws: count(|it| *it == Finish::Drew),
        forfeits: count(|it| *it == Finish::Forfeited),
        score: mean(scores.collect()),
        shots: mean(shots.collect()),
    }
}

fn mean(mut samples: Vec<f64>) -> Option<Mean> {
    // Rounding must not depend on which match ended first.
    samples.sort_by(f64::total_cmp);
    let count = f64::from(u32::try_from(samples.len()).ok().filter(|&count| count > 0)?);
    let value = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - value).powi(2)).sum();
    let error = (samples.len() > 1).then(|| (squares / (count - 1.0) / count).sqrt());
    Some(Mean { value, error })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(matches: &[[Finish; 2]]) -> Vec<BotResult> {
        let mut board = Scoreboard::new(["a".to_owned(), "b".to_owned()]);
        matches.iter().for_each(|&finishes| board.record([0, 1], finishes));
        board.results()
    }

    #[test]
    fn shots_are_averaged_over_wins_by_sinking() {
        let won = |shots| [Finish::Won { shots }, Finish::Lost];
        let results = results(&[won(Some(30)), won(Some(40)), won(None), [Finish::Drew; 2]]);
        assert_eq!(results[0].shots, Some(Mean { value: 35.0, error: Some(5.0) }));
        assert_eq!(results[0].score, Some(Mean { value: 0.875, error: Some(0.125) }));
        assert_eq!((results[1].losses, results[1].draws, results[1].shots), (3, 1, None));
    }

    #[test]
    fn a_forfeit_loses_whatever_the_server_said() {
        let results = results(&[[Finish::Forfeited, Finish::Drew], [Finish::Forfeited; 2]]);
        let counts = |it: &BotResult| [it.wins, it.losses, it.draws, it.forfeits];
        assert_eq!([counts(&results[0]), counts(&results[1])], [[0, 2, 0, 2], [1, 1, 0, 1]]);
    }
}
