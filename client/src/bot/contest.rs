//! Plays every pair of a contest, each on a server of its own that keeps nothing.

use std::net::Ipv4Addr;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::sync::mpsc;
use wardroom_console::session::{InProcess, Session};
use wardroom_console::view::Forfeit;
use wardroom_console::{Intent, Login, Settings};
use wardroom_games::catalog::{Versus, check_game, duel};
use wardroom_protocol::text::Name;
use wardroom_protocol::{BySeat, Level, PublicKey, Refusal, Seat, Spec};
use wardroom_server::{Caller, Config, Handle, Server};

use super::contestant::{Contestant, Played, Report};
use super::player::Bot;
use super::scoreboard::Finish;
use crate::device::ThisMachine;
use crate::failure::Failure;

pub enum Entrant {
    Level(Level),
    Bot(Box<Bot>),
}

impl Entrant {
    pub async fn finish(self) {
        if let Self::Bot(bot) = self {
            bot.finish().await;
        }
    }
}

/// What is to be played.
pub struct Plan {
    /// The match as two people would play it.
    pub spec: Spec,
    /// For each pair.
    pub games: u32,
    pub seed: u64,
}

/// One match of a contest.
pub struct Progress {
    /// Their places among the entrants.
    pub players: [usize; 2],
    pub finishes: [Finish; 2],
    pub forfeits: [Option<Forfeit>; 2],
}

/// Is told how a match went for each of a pair.
type Record<'a> = &'a mut dyn FnMut([Finish; 2], [Option<Forfeit>; 2]);

impl Plan {
    /// How many there are to play in all.
    pub fn matches(&self, entrants: usize) -> u32 {
        (0..).take(entrants).sum::<u32>() * self.games
    }

    /// The match against the computer.
    pub fn against(&self, level: Level) -> Result<Spec, Refusal> {
        let options = self.spec.options.iter().cloned().chain([level.name().to_owned()]);
        check_game(&self.spec.game, &options.collect::<Vec<_>>(), Versus::Computer)
    }

    pub async fn play(
        &self,
        entrants: &mut [Entrant],
        mut on_progress: impl FnMut(Progress),
    ) -> Result<(), Failure> {
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        for second in 0..entrants.len() {
            let (earlier, rest) = entrants.split_at_mut(second);
            for (first, entrant) in earlier.iter_mut().enumerate() {
                let record = &mut |finishes, forfeits| {
                    on_progress(Progress { players: [first, second], finishes, forfeits });
                };
                let seeds = ChaCha8Rng::from_rng(&mut seeds);
                self.play_pair([entrant, &mut rest[0]], seeds, record).await?;
            }
        }
        Ok(())
    }

    async fn play_pair(
        &self,
        pair: [&mut Entrant; 2],
        seeds: ChaCha8Rng,
        record: Record<'_>,
    ) -> Result<(), Failure> {
        match pair {
            [Entrant::Level(first), Entrant::Level(second)] => {
                self.play_levels([*first, *second], seeds, record).await
            }
            [Entrant::Bot(bot), Entrant::Level(level)] => {
                self.play_level(bot, *level, seeds, record).await
            }
            [Entrant::Level(level), Entrant::Bot(bot)] => {
                let swapped: Record<'_> = &mut |[a, b], [c, d]| record([b, a], [d, c]);
                self.play_level(bot, *level, seeds, swapped).await
            }
            [Entrant::Bot(first), Entrant::Bot(second)] => {
                self.play_bots([first, second], seeds, record).await
            }
        }
    }

    /// Two levels need no server.
    async fn play_levels(
        &self,
        levels: [Level; 2],
        mut seeds: ChaCha8Rng,
        record: Record<'_>,
    ) -> Result<(), Failure> {
        for _ in 0..self.games {
            let (spec, seed) = (self.spec.clone(), seeds.random());
            let played = tokio::task::spawn_blocking(move || duel(&spec, BySeat(levels), seed));
            let duel = played.await.ok().flatten().ok_or_else(|| broke_off("no result came"))?;
            let finishes = Seat::BOTH.map(|seat| match duel.outcome.winner() {
                Some(winner) if winner == seat => Finish::Won { shots: duel.shots_to_win },
                Some(_) => Finish::Lost,
                None => Finish::Drew,
            });
            record(finishes, [None, None]);
        }
        Ok(())
    }

    async fn play_level(
        &self,
        bot: &mut Bot,
        level: Level,
        mut seeds: ChaCha8Rng,
        record: Record<'_>,
    ) -> Result<(), Failure> {
        let spec = self.against(level).map_err(broke_off)?;
        let server = start_server(seeds.random())?;
        let intent = Intent::Begin { spec, versus: Versus::Computer, is_named: true };
        let (session, mut reports) = self.seat(server.handle(), 1, bot, intent, seeds.random());
        let results = async {
            while let Some(played) = next_match(&mut reports).await? {
                record([played.finish, played.opponents_finish], [played.forfeit, None]);
            }
            Ok(())
        };
        tokio::try_join!(session, results)?;
        Ok(server.stop().await?)
    }

    async fn play_bots(
        &self,
        [first, second]: [&mut Bot; 2],
        mut seeds: ChaCha8Rng,
        record: Record<'_>,
    ) -> Result<(), Failure> {
        let server = start_server(seeds.random())?;
        let intent =
            Intent::Begin { spec: self.spec.clone(), versus: Versus::Person, is_named: true };
        let (host, mut hosts) = self.seat(server.handle(), 1, first, intent, seeds.random());
        let rest = async {
            let Some(Report::TableOpened(table)) = hosts.recv().await else {
                return Err(broke_off("no table was opened"));
            };
            let intent = Intent::Join(table.to_string());
            let (guest, mut guests) = self.seat(server.handle(), 2, second, intent, seeds.random());
            let results = async {
                while let (Some(host), Some(guest)) =
                    (next_match(&mut hosts).await?, next_match(&mut guests).await?)
                {
                    record([host.finish, guest.finish], [host.forfeit, guest.forfeit]);
                }
                Ok(())
            };
            tokio::try_join!(guest, results)
        };
        tokio::try_join!(host, rest)?;
        Ok(server.stop().await?)
    }

    /// A session for a bot, and the reports that it makes as it runs.
    fn seat<'a>(
        &self,
        server: &Handle,
        number: u8,
        bot: &'a mut Bot,
        intent: Intent,
        seed: [u8; 32],
    ) -> (impl Future<Output = Result<(), Failure>> + use<'a>, mpsc::Receiver<Report>) {
        let settings = Settings {
            intent,
            login: Name::new(&format!("Bot {number}")).ok().map(Login::Name),
            ..Settings::for_bot(number.into(), seed)
        };
        // Nobody else can reach this server, so there is nothing to prove.
        let caller =
            Caller::player(PublicKey([number; 32]), Ipv4Addr::LOCALHOST.into()).unthrottled();
        let session = Session::new(InProcess::from(server.connect(caller)), ThisMachine::default());
        let (sender, reports) = mpsc::channel(1);
        let mut contestant = Contestant::new(bot, self.games, sender);
        (async move { Ok(session.run(settings, &mut contestant).await.map(drop)?) }, reports)
    }
}

fn start_server(seed: u64) -> Result<Server, Failure> {
    let mut config = Config::in_memory();
    config.seed = Some(seed);
    Ok(Server::start(config)?)
}

/// `None` once the session has ended.
async fn next_match(reports: &mut mpsc::Receiver<Report>) -> Result<Option<Played>, Failure> {
    match reports.recv().await {
        Some(Report::Played(played)) => Ok(Some(played)),
        Some(Report::Refused(refusal)) => Err(broke_off(refusal)),
        Some(Report::TableOpened(_)) => Err(broke_off("a bot was left without an opponent")),
        None => Ok(None),
    }
}

fn broke_off(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("The contest cannot go on: {cause}"))
}
