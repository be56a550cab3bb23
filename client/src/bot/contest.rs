//! Shares a contest's games out among the cores. A program is in one pair at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use wardroom_console::view::Event;
use wardroom_games::catalog::{Scoresheet, Versus, check_game};
use wardroom_games::referee::Salt;
use wardroom_protocol::{Level, Refusal, Spec};

use super::gallery::Gallery;
use super::pair::Pair;
use super::player::Bot;
use super::scoreboard::Finish;
use crate::failure::Failure;

/// Two levels can play many games at once, so theirs are shared out this many at a time.
const GAMES_IN_A_SHARE: u32 = 10;

pub enum Entrant {
    Level(Level),
    Bot(Box<Bot>),
}

/// What is to be played.
pub struct Plan {
    /// The match as two people would play it.
    pub spec: Spec,
    pub names: Vec<String>,
    /// For each pair.
    pub games: u32,
    pub seed: Salt,
    pub jobs: usize,
    pub keeps_scoresheets: bool,
}

/// One match of a contest.
pub struct Progress {
    /// Their places among the entrants: whoever went first, and then the other.
    pub players: [usize; 2],
    pub finishes: [Finish; 2],
    /// Forfeits, and other news of the bots.
    pub news: Vec<Event>,
    pub scoresheet: Option<Scoresheet>,
}

impl Plan {
    /// The match against the computer.
    pub fn against(&self, level: Level) -> Result<Spec, Refusal> {
        let options = self.spec.options.iter().cloned().chain([level.name().to_owned()]);
        check_game(&self.spec.game, &options.collect::<Vec<_>>(), Versus::Computer)
    }

    /// With a `gallery`, one pair plays at a time.
    pub async fn play(
        self: &Arc<Self>,
        entrants: Vec<Entrant>,
        mut gallery: Option<&mut Gallery>,
        progress: mpsc::Sender<Progress>,
    ) -> Result<(), Failure> {
        let mut waiting = self.shares(&entrants);
        let mut idle: Vec<Option<Entrant>> = entrants.into_iter().map(Some).collect();
        let mut running = JoinSet::new();
        loop {
            let (players, entrants) = if running.len() < self.jobs
                && let Some(at) =
                    waiting.iter().position(|(pair, _)| pair.iter().all(|&it| idle[it].is_some()))
                && let Some((players, games)) = waiting.remove(at)
                && let [Some(first), Some(second)] = players.map(|it| take(&mut idle[it]))
            {
                let pair =
                    Pair { plan: Arc::clone(self), players, games, progress: progress.clone() };
                if gallery.is_none() {
                    running.spawn(async move { (players, pair.play([first, second], None).await) });
                    continue;
                }
                (players, pair.play([first, second], gallery.as_deref_mut()).await)
            } else if let Some(ended) = running.join_next().await {
                ended.map_err(super::pair::broke_off)?
            } else {
                break;
            };
            players.into_iter().zip(entrants?).for_each(|(player, it)| idle[player] = Some(it));
        }
        let bots = idle
            .into_iter()
            .filter_map(|it| if let Entrant::Bot(bot) = it? { Some(bot.finish()) } else { None });
        futures_util::future::join_all(bots).await;
        Ok(())
    }

    fn shares(&self, entrants: &[Entrant]) -> VecDeque<([usize; 2], Range<u32>)> {
        let pairs =
            (0..entrants.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let shares = |pair: [usize; 2]| {
            let are_levels = pair.iter().all(|&it| matches!(entrants[it], Entrant::Level(_)));
            let size = if are_levels { GAMES_IN_A_SHARE } else { self.games };
            (0..self.games)
                .step_by(size as usize)
                .map(move |from| (pair, from..self.games.min(from + size)))
        };
        pairs.flat_map(shares).collect()
    }
}

/// A level can be in any number of pairs.
fn take(entrant: &mut Option<Entrant>) -> Option<Entrant> {
    match entrant {
        Some(Entrant::Level(level)) => Some(Entrant::Level(*level)),
        _ => entrant.take(),
    }
}
