//! The end of a match.

use std::mem::replace;

use serde_json::json;
use wardroom_protocol::Outcome;

use super::sitting::Sitting;
use super::{Asking, Console, Effect, Rematch, Stage};
use crate::limits;
use crate::render::{Block, Line, Script, Tone};

impl Console {
    pub(super) fn end_match(&mut self) {
        let ledger = self.ledger_name();
        let Stage::Match(mut sitting) = replace(&mut self.stage, Stage::Lobby) else { return };
        let Some((outcome, secrets)) = sitting.ending.take() else { return };
        let can_check = self.settings.ledger_prefix.is_some();
        let verified = if can_check { sitting.verdict(&outcome, &secrets) } else { None };

        let out = &mut self.out;
        if sitting.is_skipping() {
            self.pacer.add(std::mem::take(out));
            self.pacer.hurry();
        }
        out.gap();
        announce(&sitting, &outcome, out);
        sitting.game.reveal(&secrets, out);
        out.say(Line::toned(Tone::Strong, explain(&sitting, &outcome)));
        match verified {
            Some(true) => {
                out.murmur("Fair play verified: every answer fits what the server committed to.")
            }
            Some(false) => out.say(Line::toned(
                Tone::Bad,
                "WARNING: THE SERVER CHEATED. Its answers do not fit what it committed to.",
            )),
            None => {}
        }
        let winner = outcome.winner.map(|seat| sitting.cast.role(seat));
        out.event(json!({
            "event": "over",
            "winner": winner,
            "reason": outcome.reason,
            "verified": verified,
        }));

        let mut score = sitting.info.score;
        if let Some(winner) = outcome.winner.filter(|_| score != Default::default()) {
            score[winner] = score[winner].saturating_add(1);
            out.say(format!("Score: {}.", sitting.cast.tally(&score)));
        }
        self.effects.extend(ledger.map(|name| Effect::Keep(name, None)));
        self.asking.take_if(|asking| matches!(asking, Asking::Resign));
        self.drop_waiting_moves();
        let rematch = if sitting.seat().is_some() { Rematch::Possible } else { Rematch::Off };
        self.stage = Stage::After(sitting, rematch);
        self.prompt();
    }
}

fn announce(sitting: &Sitting, outcome: &Outcome, out: &mut Script) {
    let cast = &sitting.cast;
    let (word, tone, aside) = match outcome.winner {
        Some(winner) if cast.is_viewer(winner) => {
            ("You win", Tone::Good, "You win! Well played.".to_owned())
        }
        Some(winner) if cast.is_viewer(winner.other()) => {
            ("You lose", Tone::Warning, "You lose. Better luck next time!".to_owned())
        }
        Some(winner) => {
            return out.say(Line::toned(Tone::Good, format!("{}!", cast.does(winner, "win"))));
        }
        None => ("A draw", Tone::Water, "A draw. Honours even.".to_owned()),
    };
    out.show(Block::Banner { word, tone, aside: vec![Line::default(), Line::toned(tone, aside)] });
}

fn explain(sitting: &Sitting, outcome: &Outcome) -> String {
    let loser = outcome.winner.map(|winner| sitting.cast.who(winner.other()));
    match (outcome.reason.as_str(), loser) {
        ("resigned", Some(loser)) => format!("{loser} resigned."),
        ("claimed", Some(loser)) => format!("{loser} stayed away, so the win was claimed."),
        ("timeout", loser) => format!("{} ran out of time.", loser.unwrap_or("Both")),
        ("abandoned", _) => {
            format!("Nobody came back for {} days.", limits::ABANDON_AFTER.as_secs() / 86_400)
        }
        _ => sitting.game.explain(outcome),
    }
}
