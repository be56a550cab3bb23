//! Plays one pair of a contest, on a server of its own that keeps nothing.

use std::net::Ipv4Addr;
use std::ops::Range;
use std::sync::{self, Arc};

use tokio::sync::mpsc;
use wardroom_console::session::{InProcess, Session};
use wardroom_console::{Intent, Login, Settings};
use wardroom_games::catalog::{Scoresheet, Versus, duel};
use wardroom_games::referee::Salt;
use wardroom_protocol::text::Name;
use wardroom_protocol::{BySeat, Level, PublicKey, Seat};
use wardroom_server::{Caller, Config, Server};

use super::contest::{Entrant, Plan, Progress};
use super::contestant::{Contestant, Played, Report};
use super::gallery::Gallery;
use super::player::Bot;
use super::scoreboard::Finish;
use crate::device::ThisMachine;
use crate::failure::Failure;

/// Some games between two entrants, who take turns to go first.
pub struct Pair {
    pub plan: Arc<Plan>,
    pub players: [usize; 2],
    pub games: Range<u32>,
    pub progress: mpsc::Sender<Progress>,
}

type Scoresheets = sync::mpsc::Receiver<Scoresheet>;

impl Pair {
    /// Gives the entrants back when they have played. A bot that is out forfeits what is left.
    pub async fn play(
        mut self,
        mut entrants: [Entrant; 2],
        gallery: Option<&mut Gallery>,
    ) -> Result<[Entrant; 2], Failure> {
        if matches!(entrants, [Entrant::Level(_), Entrant::Bot(_)]) {
            self.players.reverse();
        }
        let is_out = |entrant: &Entrant| matches!(entrant, Entrant::Bot(bot) if bot.is_out());
        let is_swapped = self.players[0] > self.players[1];
        let has_one_out = entrants.iter().any(is_out);
        match &mut entrants {
            _ if has_one_out => {}
            [Entrant::Level(first), Entrant::Level(second)] => {
                self.play_levels([*first, *second]).await?
            }
            [Entrant::Bot(bot), Entrant::Level(level)]
            | [Entrant::Level(level), Entrant::Bot(bot)] => {
                self.play_level(bot, *level, gallery).await?;
            }
            [Entrant::Bot(first), Entrant::Bot(second)] => {
                self.play_bots([first, second], gallery).await?
            }
        }
        let finishes = entrants
            .each_ref()
            .map(|it| if is_out(it) { Finish::Forfeited } else { Finish::Won { shots: None } });
        while !self.games.is_empty() {
            let went_first = self.games.start.is_multiple_of(2);
            self.report(went_first, swapped(finishes, is_swapped), Vec::new(), None).await?;
        }
        Ok(entrants)
    }

    /// All of an entrant's choices follow from this, so a level hides the same fleets from everybody.
    fn salt_of(&self, player: usize) -> Salt {
        Salt(self.plan.seed.derive("entrant", player as u32))
    }

    /// `went_first` and `finishes` are as the first of `players` has them.
    async fn report(
        &mut self,
        went_first: bool,
        finishes: [Finish; 2],
        news: Vec<wardroom_console::view::Event>,
        mut scoresheet: Option<Scoresheet>,
    ) -> Result<(), Failure> {
        let (players, finishes) =
            (swapped(self.players, !went_first), swapped(finishes, !went_first));
        if let Some(sheet) = &mut scoresheet {
            (sheet.spec, sheet.names) =
                (self.plan.spec.clone(), BySeat(players.map(|it| self.plan.names[it].clone())));
        }
        self.games.start += 1;
        self.progress
            .send(Progress { players, finishes, news, scoresheet })
            .await
            .map_err(broke_off)
    }

    /// Two levels need no server.
    async fn play_levels(&mut self, levels: [Level; 2]) -> Result<(), Failure> {
        for game in self.games.clone() {
            let went_first = game.is_multiple_of(2);
            let salts = self.players.map(|it| Salt(self.salt_of(it).derive("match", game + 1)));
            let (spec, levels, salts) =
                (self.plan.spec.clone(), swapped(levels, !went_first), swapped(salts, !went_first));
            let played =
                tokio::task::spawn_blocking(move || duel(&spec, BySeat(levels), BySeat(salts)));
            let duel = played.await.ok().flatten().ok_or_else(|| broke_off("no result came"))?;
            let finishes = Seat::BOTH.map(|seat| match duel.outcome.winner() {
                Some(winner) if winner == seat => Finish::Won { shots: duel.shots_to_win },
                Some(_) => Finish::Lost,
                None => Finish::Drew,
            });
            let write = || {
                Scoresheet::new(
                    self.plan.spec.clone(),
                    BySeat::default(),
                    duel.deal,
                    duel.moves,
                    duel.outcome,
                )
            };
            let scoresheet = self.plan.keeps_scoresheets.then(write).flatten();
            self.report(went_first, swapped(finishes, !went_first), Vec::new(), scoresheet).await?;
        }
        Ok(())
    }

    async fn play_level(
        &mut self,
        bot: &mut Bot,
        level: Level,
        gallery: Option<&mut Gallery>,
    ) -> Result<(), Failure> {
        let spec = self.plan.against(level).map_err(broke_off)?;
        let (server, sheets) = self.start_server(Some(self.salt_of(self.players[1])))?;
        let intent = Intent::Begin { spec, versus: Versus::Computer, is_named: true };
        let (session, mut reports) = self.seat(&server, 0, bot, intent, gallery);
        let results = async move {
            while let Some(Played { finish, opponents_finish, went_first, news, .. }) =
                next_match(&mut reports).await?
            {
                self.report(went_first, [finish, opponents_finish], news, sheets.try_recv().ok())
                    .await?;
            }
            Ok(())
        };
        tokio::try_join!(session, results)?;
        Ok(server.stop().await?)
    }

    async fn play_bots(
        &mut self,
        [first, second]: [&mut Bot; 2],
        gallery: Option<&mut Gallery>,
    ) -> Result<(), Failure> {
        let (server, sheets) = self.start_server(None)?;
        let intent =
            Intent::Begin { spec: self.plan.spec.clone(), versus: Versus::Person, is_named: true };
        let (host, mut hosts) = self.seat(&server, 0, first, intent, gallery);
        let table = &server;
        let rest = async move {
            let Some(Report::TableOpened(id)) = hosts.recv().await else {
                return Err(broke_off("no table was opened"));
            };
            let (guest, mut guests) =
                self.seat(table, 1, second, Intent::Join(id.to_string()), None);
            let results = async move {
                let mut is_anybody_out = false;
                while !self.games.is_empty() && !is_anybody_out {
                    let played = next_match(&mut hosts).await?.zip(next_match(&mut guests).await?);
                    let (host, guest) =
                        played.ok_or_else(|| broke_off("a bot was left without an opponent"))?;
                    is_anybody_out = host.is_out || guest.is_out;
                    let news = [host.news, guest.news].concat();
                    self.report(
                        host.went_first,
                        [host.finish, guest.finish],
                        news,
                        sheets.try_recv().ok(),
                    )
                    .await?;
                }
                Ok(())
            };
            until_done(results, guest).await
        };
        until_done(rest, host).await?;
        Ok(server.stop().await?)
    }

    fn start_server(&self, computers_salt: Option<Salt>) -> Result<(Server, Scoresheets), Failure> {
        let (mut config, (scorer, sheets)) = (Config::in_memory(), sync::mpsc::channel());
        let seed = self.salt_of(self.players[1]).0;
        config.seed = seed.first_chunk().copied().map(u64::from_le_bytes);
        config.policy.contest = computers_salt;
        config.scorer = self.plan.keeps_scoresheets.then_some(scorer);
        Ok((Server::start(config)?, sheets))
    }

    /// A session for the bot that is `players[which]`, and the reports that it makes as it runs.
    fn seat<'a>(
        &self,
        server: &Server,
        which: usize,
        bot: &'a mut Bot,
        intent: Intent,
        gallery: Option<&'a mut Gallery>,
    ) -> (impl Future<Output = Result<(), Failure>> + use<'a>, mpsc::Receiver<Report>) {
        let number = which as u8 + 1;
        let seed =
            self.salt_of(self.players[which]).derive("console", self.players[1 - which] as u32);
        // A file's name could look like another bot's, so only one that is watched is called by it.
        let watched =
            gallery.as_ref().and_then(|_| Name::new(&format!("Your {}", bot.name())).ok());
        let settings = Settings {
            intent,
            login: watched.or(Name::new(&format!("Bot {number}")).ok()).map(Login::Name),
            ..Settings::for_bot(number.into(), seed)
        };
        // Nobody else can reach this server, so there is nothing to prove.
        let caller =
            Caller::player(PublicKey([number; 32]), Ipv4Addr::LOCALHOST.into()).unthrottled();
        let session =
            Session::new(InProcess::from(server.handle().connect(caller)), ThisMachine::default());
        let (sender, reports) = mpsc::channel(1);
        let mut contestant = Contestant::new(bot, self.games.len() as u32, sender, gallery);
        (async move { Ok(session.run(settings, &mut contestant).await.map(drop)?) }, reports)
    }
}

/// Runs a session beside some work, until the work is done.
async fn until_done(
    work: impl Future<Output = Result<(), Failure>>,
    session: impl Future<Output = Result<(), Failure>>,
) -> Result<(), Failure> {
    tokio::select! {
        biased;
        done = work => done,
        Err(failure) = session => Err(failure),
    }
}

fn swapped<T>([first, second]: [T; 2], is_swapped: bool) -> [T; 2] {
    if is_swapped { [second, first] } else { [first, second] }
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

pub fn broke_off(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("The contest cannot go on: {cause}"))
}
