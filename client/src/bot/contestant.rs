//! The front end that sits a bot through a run of matches, and says how each went.

use std::io;

use tokio::sync::mpsc;
use wardroom_console::phrase::Phrase;
use wardroom_console::session::Frontend;
use wardroom_console::view::battleships::Event::Fired;
use wardroom_console::view::{Event, Fault, Forfeit, GameEvent, Outcome, ResultKind, Side, Sides};
use wardroom_console::{Console, Cue, Typed, is_quit};
use wardroom_protocol::{MatchId, Reason, Refusal, Seat};

use super::gallery::Gallery;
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
    pub went_first: bool,
    /// Any forfeit, and other news of the bot.
    pub news: Vec<Event>,
    pub is_out: bool,
}

pub struct Contestant<'a> {
    /// Set if a person is watching.
    gallery: Option<&'a mut Gallery>,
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
    went_first: bool,
    forfeit: Option<Forfeit>,
}

impl<'a> Contestant<'a> {
    pub fn new(
        bot: &'a mut Bot,
        games: u32,
        reports: mpsc::Sender<Report>,
        gallery: Option<&'a mut Gallery>,
    ) -> Self {
        let cue = Cue::Wait;
        Self { gallery, bot, games_left: games, reports, cue, current: None, wants_rematch: false }
    }

    fn follow(&mut self, event: Event) -> Option<Report> {
        match (event, &mut self.current) {
            (Event::TableOpened(table), None) => return Some(Report::TableOpened(table.id)),
            (Event::Error(refusal), None) => return Some(Report::Refused(refusal)),
            (Event::MatchOpened { header, .. }, current) => {
                let went_first = header.perspective.seat(Side::Near) == Seat::First;
                *current = Some(Current { went_first, ..Current::default() });
            }
            (
                Event::Game { event: GameEvent::Battleships(Fired { by, shots, .. }), .. },
                Some(current),
            ) => {
                current.shots[by] += u32::try_from(shots.len()).unwrap_or_default();
            }
            (Event::MatchOver { ending, .. }, current) => {
                self.games_left =
                    if self.bot.is_out() { 0 } else { self.games_left.saturating_sub(1) };
                self.wants_rematch = true;
                let mut played = current.take()?.end(&ending.outcome);
                played.news.extend(self.bot.take_slip().map(Event::News));
                return Some(Report::Played(played));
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
        let is_out = self.forfeit.as_ref().is_some_and(|forfeit| forfeit.is_out);
        let news = self.forfeit.map(Event::Forfeit).into_iter().collect();
        Played { finish, opponents_finish, went_first: self.went_first, news, is_out }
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
                (Err(forfeit), Some(current)) => {
                    self.bot.count_forfeit();
                    current.forfeit = Some(Forfeit { is_out: self.bot.is_out(), ..forfeit });
                }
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
        let pause = self.gallery.as_mut().map(|gallery| gallery.show(self.bot, &events, console));
        async move {
            // Before the bot is told, so that this comes out of nobody's time.
            if let Some((gallery, pause)) = self.gallery.as_mut().zip(pause) {
                gallery.wait(pause).await?;
            }
            // Between matches the bot has no say.
            self.bot.tell(&events, if self.cue == Cue::Move { Cue::Move } else { Cue::Wait });
            for event in events {
                if let Some(report) = self.follow(event) {
                    self.reports.send(report).await.map_err(|_| io::ErrorKind::BrokenPipe)?;
                }
            }
            Ok(())
        }
    }
}
