//! What the console does on hearing from the server.

use std::mem::replace;
use std::time::Duration;

use serde_json::json;
use wardroom_protocol::{MatchId, MatchInfo, Notice, OpenTable, Refusal, Request};
use wardroom_server::Versus;

use super::invitation::Table;
use super::sitting::{Role, Sitting};
use super::{Asking, Console, Effect, Rematch, Stage, Venue, lists};
use crate::limits;
use crate::render::{Block, Line, Tone, counted};

impl Console {
    pub(super) fn heard(&mut self, notice: Notice) {
        match notice {
            Notice::Done => drop(self.open_requests.pop_front()),
            Notice::Refused(refusal) => self.refused(&refusal),
            Notice::Goodbye(refusal) => {
                self.out.event(
                    json!({"event": "error", "code": refusal.code, "message": refusal.text}),
                );
                self.exit(Err(refusal.text));
            }
            Notice::Welcome { name, playing } => self.welcomed(name, playing),
            Notice::Seated { table, code } => self.seated(table, code),
            Notice::TableOpened(table) if self.is_free_to_sit() => {
                self.is_seat_offered = true;
                lists::opened(&table, &mut self.out);
            }
            Notice::Start(info) => self.sit(info, Role::Starting),
            Notice::Found(info) if self.wants_replay => self.sit(info, Role::Replaying),
            Notice::Found(info) => self.sit(info, Role::Watching),
            Notice::Chat { from, text, at_table } => self.chat(&from, &text, at_table),
            Notice::Listing(listing) => {
                lists::listing(&listing, &mut self.out);
                match listing.tables.as_slice() {
                    [only] if listing.page == 1 && self.is_free_to_sit() => {
                        self.is_seat_offered = true;
                        lists::offer_seat(only, &mut self.out);
                    }
                    _ => self.prompt(),
                }
            }
            Notice::History { page, more, matches } => {
                lists::history(page, more, &matches, &mut self.out)
            }
            Notice::Top { game, standings } => lists::top(&game, &standings, &mut self.out),
            Notice::RematchOffered { id } | Notice::RematchOff { id } => {
                self.heard_of_rematch(id, matches!(notice, Notice::RematchOffered { .. }));
            }
            other => self.heard_of_match(other),
        }
    }

    fn heard_of_match(&mut self, notice: Notice) {
        let Stage::Match(sitting) = &mut self.stage else { return };
        let (own, out) = (sitting.info.id, &mut self.out);
        match notice {
            Notice::Step { .. } if sitting.steps_heard() >= limits::MATCH_STEPS => {
                self.exit(Err("The server sent more moves than any match has.".to_owned()));
            }
            Notice::Step { id, step } if id == own => {
                sitting.hear(step, self.settings.pauses, out);
                self.keep_ledger();
            }
            Notice::PageEnd { id, more: true } if id == own => {
                let fetch = sitting.fetch();
                self.request(fetch);
            }
            Notice::PageEnd { id, more: false } if id == own => {
                // Stepping is for finished matches; one that is still running is watched.
                if sitting.role == Role::Replaying && sitting.ending.is_none() {
                    sitting.role = Role::Watching;
                    while sitting.show_next(crate::games::Pace::CatchingUp, out) {}
                }
                self.effects.extend(sitting.caught_up(out).map(Effect::Send));
                if sitting.role == Role::Replaying {
                    sitting.prompt(out);
                }
                self.keep_ledger();
            }
            Notice::Over { id, outcome, secrets } if id == own => {
                sitting.ending = Some((outcome, secrets));
                if sitting.role != Role::Replaying {
                    self.end_match();
                }
            }
            Notice::MoveRefused { id, number, refusal } if id == own => {
                sitting.move_refused(number);
                out.error(&refusal);
                sitting.prompt(out);
            }
            Notice::Away { id, seat, claim_in_seconds }
                if id == own && sitting.seat() != Some(seat) =>
            {
                let mut text =
                    format!("{} has left or lost the connection.", sitting.info.names[seat]);
                if sitting.seat().is_some() {
                    sitting.is_opponent_away = true;
                    sitting.claim_at =
                        Some(self.now + Duration::from_secs(claim_in_seconds.into()));
                    text += &format!(
                        " The seat is kept; in {claim_in_seconds} s you may `claim` the win."
                    );
                }
                out.notice("opponent_away", &text);
            }
            Notice::Back { id, seat } if id == own && sitting.seat() != Some(seat) => {
                (sitting.is_opponent_away, sitting.claim_at) = (false, None);
                out.notice("opponent_back", &format!("{} is back.", sitting.info.names[seat]));
            }
            Notice::Studied { id, matches } if id == own => {
                let matches = counted(matches as usize, "finished match");
                out.notice(
                    "studied",
                    &format!("The computer has learned your habits from {matches} here."),
                );
                sitting.prompt(out);
            }
            Notice::ResumeCode { code } => {
                out.notice(
                    "resume_code",
                    &format!("If you are cut off, connect again and type `resume {code}`."),
                );
            }
            Notice::Hurry { id, seconds } if id == own => self.interject(|out| {
                out.notice(
                    "clock",
                    &format!("The clock is running out: {seconds} s left for this move."),
                );
                out.show(Block::Bell);
            }),
            _ => {}
        }
    }

    fn refused(&mut self, refusal: &Refusal) {
        match (self.open_requests.pop_front(), &mut self.stage) {
            (Some(Request::Login { .. }), _) if self.name.is_some() => {
                self.exit(Err(refusal.text.clone()))
            }
            (Some(Request::Login { .. } | Request::Reclaim { .. }), _) => {
                (self.settings.name, self.settings.default_name) = (None, None);
                self.out.error(refusal);
                self.ask(Asking::Name);
            }
            // The match ended first, which says all there is to say.
            (Some(Request::Resign { .. } | Request::Claim { .. }), _)
                if refusal.code == "not_in_match" => {}
            // The table closed with a lost connection, but the computer is always willing.
            (Some(Request::Rematch { .. }), Stage::After(sitting, rematch)) => {
                *rematch = Rematch::Off;
                if sitting.info.computer.is_some() {
                    let spec = sitting.info.spec.clone();
                    return self.begin(spec, Versus::Computer);
                }
                self.complain(refusal);
            }
            (Some(Request::Fetch { .. }), _) => {
                self.out.error(refusal);
                self.enter_lobby();
            }
            _ => self.complain(refusal),
        }
    }

    fn seated(&mut self, table: OpenTable, code: Option<String>) {
        let (id, what) = (table.id, lists::describe(&table.spec));
        self.out.say(
            Line::toned(Tone::Good, format!("Table {id} is open"))
                .and(Tone::Plain, format!(" for {what}.")),
        );
        let mut event = json!({"event": "table", "id": id});
        if let Some(code) = code.as_deref() {
            self.out.say(format!("It is private: your friend sits down with `join {code}`."));
            event["code"] = code.into();
        }
        self.out.event(event);
        self.stage = Stage::Table(Table { id, spec: table.spec, code });
        self.invite();
        self.prompt();
    }

    pub(super) fn invite(&mut self) {
        if let Venue::Hosting(invitation) = &self.settings.venue {
            let table = if let Stage::Table(table) = &self.stage { Some(table) } else { None };
            invitation.show(table, &mut self.out);
        }
    }

    pub(super) fn sit(&mut self, info: MatchInfo, role: Role) {
        let game = info.spec.game.clone();
        let Some(mut sitting) = Sitting::open(info, role) else {
            let text =
                format!("This Wardroom cannot show that {game} match. Upgrade, or use a browser.");
            return self.exit(Err(text));
        };
        let before = replace(&mut self.stage, Stage::Lobby);
        let knows_rules =
            matches!(before, Stage::After(last, _) if last.info.spec == sitting.info.spec);
        (self.asking, self.is_seat_offered) = (None, false);
        self.out.gap();
        if !knows_rules && matches!(role, Role::Starting | Role::Late) {
            sitting.game.welcome(&mut self.out);
        }
        lists::introduce(&sitting, &mut self.out);
        if role != Role::Starting {
            let fetch = sitting.fetch();
            self.request(fetch);
        }
        self.stage = Stage::Match(sitting);
        if role == Role::Resuming {
            self.effects.extend(self.ledger_name().map(Effect::Recall));
        }
    }

    pub(super) fn ledger_name(&self) -> Option<String> {
        let (prefix, sitting) = (self.settings.ledger_prefix.as_ref()?, self.sitting()?);
        Some(format!("{prefix}-{}-{}", sitting.info.id, sitting.seat()? as u8 + 1))
    }

    fn keep_ledger(&mut self) {
        if let Some(name) = self.ledger_name()
            && let Some(ledger) = self.sitting().and_then(|sitting| sitting.witness.to_keep())
        {
            self.effects.push(Effect::Keep(name, Some(ledger)));
        }
    }

    fn heard_of_rematch(&mut self, id: MatchId, is_offered: bool) {
        let Stage::After(sitting, rematch) = &mut self.stage else { return };
        if sitting.info.id != id {
            return;
        }
        if is_offered {
            let text = format!("{} would like to play again.", sitting.opponent());
            self.out.notice("rematch_offered", &text);
        } else {
            *rematch = Rematch::Off;
            self.out.notice("no_rematch", &format!("{} has left the table.", sitting.opponent()));
            self.prompt();
        }
    }
}
