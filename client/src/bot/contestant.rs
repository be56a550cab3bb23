//! The front end that sits a bot through a run of matches, and says how each went.

use std::io;

use tokio::sync::mpsc;
use wardroom_console::phrase::Phrase;
use wardroom_console::session::Frontend;
use wardroom_console::view::battleships::Event::Fired;
use wardroom_console::view::{Event, Fault, Forfeit, GameEvent, Outcome, ResultKind, Side, Sides};
use wardroom_console::{Console, Cue, Typed, is_quit};
use wardroom_protocol::{MatchId, Reason, Refusal};

use super::player::Bot;
use super::scoreboard::Finish;

pub enum Report {
    TableOpened(MatchId),
    Played(Played),
    /// The server refused something that was not the bot's doing.
    Refused(Refusal),
}

pub struct Played {
    pub finish: Finish,
    pub opponents_finish: Finish,
    pub forfeit: Option<Forfeit>,
}

pub struct Contestant<'a> {
    bot: &'a mut Bot,
    games_left: u32,
    reports: mpsc::Sender<Report>,
    cue: Cue,
    /// `None` between matches.
    current: Option<Current>,
    wants_rematch: bool,
}

#[derive(Default)]
struct Current {
    shots: Sides<u32>,
    forfeit: Option<Forfeit>,
}

impl<'a> Contestant<'a> {
    pub fn new(bot: &'a mut Bot, games: u32, reports: mpsc::Sender<Report>) -> Self {
        let cue = Cue::Wait;
        Self { bot, games_left: games, reports, cue, current: None, wants_rematch: false }
    }

    fn follow(&mut self, event: Event) -> Option<Report> {
        match (event, &mut self.current) {
            (Event::TableOpened(table), None) => return Some(Report::TableOpened(table.id)),
            (Event::Error(refusal), None) => return Some(Report::Refused(refusal)),
            (Event::MatchOpened { .. }, current) => *current = Some(Current::default()),
            (
                Event::Game { event: GameEvent::Battleships(Fired { by, shots, .. }), .. },
                Some(current),
            ) => {
                current.shots[by] += u32::try_from(shots.len()).unwrap_or_default();
            }
            (Event::MatchOver { ending, .. }, current) => {
                self.games_left = self.games_left.saturating_sub(1);
                self.wants_rematch = true;
                return Some(Report::Played(current.take()?.end(&ending.outcome)));
            }
            _ => {}
        }
        None
    }
}

impl Current {
    fn end(self, outcome: &Outcome) -> Played {
        let shots = |side| (outcome.reason == Reason::Sunk).then(|| self.shots[side]);
        let finish = match outcome.result {
            _ if self.forfeit.is_some() => Finish::Forfeited,
            ResultKind::Won => Finish::Won { shots: shots(Side::Near) },
            ResultKind::Lost => Finish::Lost,
            // A contest has no clocks, and lets nobody abort.
            ResultKind::Drawn | ResultKind::BothLost | ResultKind::Void => Finish::Drew,
        };
        let opponents_finish = finish.opposite(shots(Side::Far));
        Played { finish, opponents_finish, forfeit: self.forfeit }
    }
}

impl<'b> Frontend for Contestant<'b> {
    async fn read(&mut self) -> Typed {
        if self.cue == Cue::Free && std::mem::take(&mut self.wants_rematch) {
            return if self.games_left == 0 { Typed::End } else { Typed::Line("rematch".into()) };
        }
        loop {
            let has_forfeited = self.current.as_ref().is_some_and(|it| it.forfeit.is_some());
            if has_forfeited && self.cue == Cue::Move {
                return Typed::Line("resign".to_owned());
            }
            match (self.bot.line().await, &mut self.current) {
                (Ok(line), _) if is_quit(&line) || Phrase::new(&line).words() == "abort" => {
                    self.bot.blame(Fault::Left);
                }
                (Ok(line), _) => return Typed::Line(line),
                (Err(forfeit), Some(current)) => current.forfeit = Some(forfeit),
                (Err(_), None) => {}
            }
        }
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a, 'b> {
        self.cue = console.cue();
        // Between matches the bot has no say.
        self.bot.tell(&events, if self.cue == Cue::Move { Cue::Move } else { Cue::Wait });
        let reports: Vec<_> = events.into_iter().filter_map(|event| self.follow(event)).collect();
        async move {
            for report in reports {
                self.reports.send(report).await.map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
            Ok(())
        }
    }
}
