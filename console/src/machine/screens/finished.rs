//! A match that has ended, with its result still on screen.

use wardroom_games::catalog::{Versus, read_level};
use wardroom_protocol::text::{fold, plain_spelling};
use wardroom_protocol::{Attendance, Code, MatchId, Notice, Over, Postgame, Refusal, Request};

use crate::machine::client_match::{ClientMatch, MatchNews};
use crate::machine::context::Context;
use crate::view::{Ending, News, Outcome, Phase, Prompt, Remark, Rematch, Revealed, Side};

pub struct Finished {
    last: ClientMatch,
    ending: Ending,
    /// `None` if the player only watched.
    rematch: Option<Rematch>,
    /// Whether the server still has the player at this match's table.
    is_at_table: bool,
    opponent: Attendance,
    /// The question about a rematch waits for the new rating, so that it comes last.
    awaits_rating: bool,
    /// Whether Enter has been offered as the way to sit down at a table. Until then, one Enter
    /// too many at the end of a match must not start another.
    is_seat_offered: bool,
}

impl Finished {
    /// For a player. It tells the server that they have seen the result.
    pub fn played(cx: &mut Context, last: ClientMatch, ending: Ending, table: Postgame) -> Self {
        cx.connection.mark_seen(last.id());
        let mut finished = Self {
            rematch: Some(if last.header().fixture.is_some() {
                Rematch::Off
            } else {
                Rematch::Possible
            }),
            awaits_rating: ending.outcome.is_rated,
            ..Self::watched(last, ending, table)
        };
        finished.update(cx, table);
        finished
    }

    pub fn watched(last: ClientMatch, ending: Ending, table: Postgame) -> Self {
        Self {
            opponent: last.header().perspective.sides(&table.attendance).far,
            last,
            ending,
            rematch: None,
            is_at_table: table.is_at_table,
            awaits_rating: false,
            is_seat_offered: false,
        }
    }

    pub fn last(&self) -> &ClientMatch {
        &self.last
    }

    pub fn last_mut(&mut self) -> &mut ClientMatch {
        &mut self.last
    }

    pub fn has_played(&self) -> bool {
        self.rematch.is_some()
    }

    pub fn is_at_table(&self) -> bool {
        self.is_at_table
    }

    pub fn can_ask_for_rematch(&self) -> bool {
        matches!(self.rematch, Some(Rematch::Possible | Rematch::Offered))
    }

    pub fn awaits_rematch(&self) -> bool {
        self.rematch == Some(Rematch::Asked)
    }

    /// The person who was played, while they are still at the table.
    pub fn friend(&self) -> Option<String> {
        (!self.is_free() && !self.last.is_alone()).then(|| self.last.opponent())
    }

    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    pub fn awaits_rating(&self) -> bool {
        self.awaits_rating
    }

    /// Whether no rematch can come, so that the player may be offered another table.
    pub fn is_free(&self) -> bool {
        matches!(self.rematch, None | Some(Rematch::Off))
    }

    pub fn is_seat_offered(&self) -> bool {
        self.is_seat_offered
    }

    pub fn offer_seat(&mut self) {
        self.is_seat_offered = true;
    }

    /// Takes the final result of the match `id`, if this is an unconfirmed one of it.
    pub fn settle(&mut self, id: MatchId, outcome: Outcome) {
        if id == self.last.id() {
            self.ending = Ending {
                outcome,
                revealed: Some(Revealed::Some),
                score: None,
                ..self.ending.clone()
            };
        }
    }

    pub fn phase(&self) -> Phase {
        Phase::Finished {
            ending: self.ending.clone(),
            rematch: self.rematch.unwrap_or(Rematch::Off),
        }
    }

    /// The question about a rematch, while one is open.
    pub fn prompt(&self, cx: &Context) -> Option<Prompt> {
        if self.can_ask_for_rematch() {
            Some(Prompt::PlayAgain { friend: self.friend().filter(|_| cx.settings.is_at_terminal) })
        } else if self.awaits_rematch() && !self.last.is_alone() {
            Some(Prompt::WaitForRematch { opponent: self.last.opponent() })
        } else {
            None
        }
    }

    pub fn ask_for_rematch(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        cx.connection.try_send(Request::Rematch { id: self.last.id() })?;
        self.rematch = Some(Rematch::Asked);
        Ok(())
    }

    /// Passes the refusal on, unless the opponent is the computer, which is always willing.
    pub fn rematch_refused(&mut self, cx: &mut Context, refusal: Refusal) -> Result<(), Refusal> {
        self.rematch = Some(Rematch::Off);
        if !self.last.is_against_computer() || !refusal.is(Code::NoRematch) {
            return Err(refusal);
        }
        cx.connection.begin(self.last.info().spec.clone(), Versus::Computer);
        Ok(())
    }

    /// Follows a lost connection. `is_kept` if the server has kept the player's place.
    pub fn catch_up(&mut self, cx: &mut Context, is_kept: bool) {
        if is_kept {
            return self.last.fetch(cx);
        }
        self.is_at_table = false;
        if !self.is_free() && !self.last.is_alone() {
            self.rematch = Some(Rematch::Off);
            cx.emit(News::TableClosed);
        }
    }

    /// Reviews the shots of the player called `name`, or with no name, of the near side. An
    /// onlooker is not after a level's shots, which is what a saved match calls the computer.
    pub fn review(&self, cx: &mut Context, name: &str) -> Result<(), Refusal> {
        let names = &self.last.header().names;
        let is_level =
            |side: Side| self.last.info().seat.is_none() && read_level(&names[side]).is_ok();
        let usual = if is_level(Side::Near) { Side::Far } else { Side::Near };
        let is_meant = |&side: &Side| {
            if name.is_empty() { side == usual } else { fold(&names[side]) == fold(name) }
        };
        let is_alike = |&side: &Side| plain_spelling(&names[side]) == plain_spelling(name);
        let find = |test: &dyn Fn(&Side) -> bool| Side::BOTH.into_iter().find(test);
        let side = find(&is_meant).or_else(|| find(&is_alike)).ok_or_else(|| {
            let [first, second] = &self.last.info().names.0;
            Code::BadName.refuse(format!("That match was between {first} and {second}."))
        })?;
        let job = self.last.game().review(side)?;
        cx.emit(Remark::Reviewing);
        self.last.run_coach(cx, job);
        Ok(())
    }

    /// Returns `true` if the prompt should be shown again.
    pub fn hear(&mut self, cx: &mut Context, news: MatchNews) -> bool {
        match news {
            MatchNews::Notice(
                Notice::Postgame { table, .. } | Notice::Over(Over { table, .. }),
            ) => {
                let was_free = self.is_free();
                self.update(cx, table);
                self.is_free() != was_free
            }
            MatchNews::Rating(change) => {
                self.ending.rating = Some(change);
                self.awaits_rating = false;
                cx.emit(News::Rating(change));
                true
            }
            MatchNews::Undone => {
                (self.rematch, self.is_at_table) = (self.rematch.and(Some(Rematch::Off)), false);
                cx.emit(News::Undone { id: self.last.id() });
                true
            }
            MatchNews::Notice(_) | MatchNews::PageEnd { .. } | MatchNews::ObjectionHeard => false,
        }
    }

    /// Takes in how the table stands, and tells the player what has changed.
    fn update(&mut self, cx: &mut Context, table: Postgame) {
        self.is_at_table = table.is_at_table;
        if self.is_free() || self.last.is_alone() {
            return;
        }
        let (perspective, name) = (self.last.header().perspective, self.last.opponent());
        let (asked, attendance) =
            (perspective.sides(&table.asked), perspective.sides(&table.attendance).far);
        self.last.set_away(Side::Far, attendance == Attendance::Away);
        match (std::mem::replace(&mut self.opponent, attendance), attendance) {
            _ if !table.is_at_table => {}
            // They have only moved on to the game that was agreed.
            (_, Attendance::Left) if cx.social.challenge().is_some_and(|it| it.name == name) => {}
            (_, Attendance::Left) => cx.emit(News::OpponentLeft { opponent: name.clone() }),
            (Attendance::Here, Attendance::Away) => {
                cx.emit(News::PlayerAway { name: name.clone(), claim_in_seconds: None })
            }
            (Attendance::Away, Attendance::Here) => {
                cx.emit(News::PlayerBack { name: name.clone() })
            }
            _ => {}
        }
        if !table.is_at_table || attendance == Attendance::Left {
            self.rematch = Some(Rematch::Off);
        } else if asked.near {
            self.rematch = Some(Rematch::Asked);
        } else if asked.far && self.rematch == Some(Rematch::Possible) {
            self.rematch = Some(Rematch::Offered);
            cx.emit(News::RematchOffered { opponent: name });
        }
    }
}
