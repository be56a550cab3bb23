//! Telling of shots, in boards, words and events.

use serde_json::json;
use wardroom_protocol::Seat;
use wardroom_protocol::battleships::{Answer, Mark, Shot};

use super::Battleships;
use super::picture::{self, Waters};
use crate::games::Pace;
use crate::render::{Block, Line, Script, Tone};

impl Battleships {
    pub(super) fn waters(&self, owner: Seat) -> Waters<'_> {
        let (shooter, cast) = (owner.other(), &self.cast);
        let chart = &self.charts[shooter];
        let title = format!("{} fleet", cast.title(owner));
        if let Some(dockyard) = self.dockyard.as_ref().filter(|_| cast.is_viewer(owner)) {
            let (fleet, picked) = (Some(&dockyard.fleet), dockyard.anchor().into_iter().collect());
            return Waters { title, chart, fleet, picked, notes: Vec::new(), taps: 1 };
        }
        let (hits, to_win) = (chart.marked(Mark::Hit).count(), self.sea.rules().hits_to_win());
        let is_target = cast.is_viewer(shooter) && self.awaited[shooter];
        Waters {
            title,
            chart,
            fleet: self.fleets[owner].as_ref(),
            picked: self.last_volley[shooter].iter().map(|shot| shot.at).collect(),
            notes: vec![
                format!("{} hits: {hits}/{to_win}", cast.title(shooter)),
                format!("Afloat: {}", picture::ships(&chart.afloat())),
            ],
            taps: if is_target { self.shots_allowed() } else { 0 },
        }
    }

    /// `in_full` spells the boards out for a screen reader, which is too much for every shot.
    pub(super) fn boards(&self, recap: &[Seat], in_full: bool, out: &mut Script) {
        let sides = if self.dockyard.is_some() { 1 } else { 2 };
        let waters: Vec<Waters<'_>> = [self.cast.near(), self.cast.far()]
            .iter()
            .take(sides)
            .map(|&seat| self.waters(seat))
            .collect();
        let recap: Vec<Line> = recap.iter().filter_map(|&seat| self.report(seat)).collect();
        let sentences = waters.iter().flat_map(Waters::sentences).chain(recap.clone());
        let spoken = if in_full { sentences.collect() } else { Vec::new() };
        out.show(Block::Boards {
            boards: waters.iter().map(Waters::board).collect(),
            recap,
            spoken,
        });
    }

    /// What a seat's last turn did, in words.
    fn report(&self, seat: Seat) -> Option<Line> {
        let cast = &self.cast;
        let mut line = Line::toned(Tone::Plain, format!("{} at", cast.does(seat, "fire")));
        self.last_volley[seat].first()?;
        for shot in &self.last_volley[seat] {
            let (tone, result) = match shot.answer {
                Answer::Miss => (Tone::Water, "miss.".to_owned()),
                Answer::Hit => (cast.tone_for(seat), "hit!".to_owned()),
                Answer::Sunk(class) => (
                    cast.tone_for(seat),
                    format!("hit, and {} {class} is sunk!", cast.whose(seat.other())),
                ),
            };
            line = line.and(Tone::Plain, format!(" {}: ", shot.at)).and(tone, result);
        }
        Some(line)
    }

    pub(super) fn fired(&mut self, by: Seat, shots: Vec<Shot>, pace: Pace, out: &mut Script) {
        if pace == Pace::Leisurely && self.cast.is_computer(by) && !self.has_clock {
            let seconds = if self.last_to_fire == Some(by) { 1 } else { 2 };
            for left in (1..=seconds).rev() {
                out.murmur(&format!("{} in {left}…", self.cast.does(by, "fire")));
                out.pause(1000);
            }
        }
        for &shot in &shots {
            self.charts[by].record(shot);
            let mut event =
                json!({"event": "shot", "by": self.cast.role(by), "at": shot.at.to_string()});
            event["result"] = match shot.answer {
                Answer::Miss => "miss".into(),
                Answer::Hit => "hit".into(),
                Answer::Sunk(_) => "sunk".into(),
            };
            if let Answer::Sunk(class) = shot.answer {
                event["ship"] = class.name().into();
            }
            out.event(event);
        }
        self.volleys[by].push(shots.len());
        (self.last_volley[by], self.last_to_fire) = (shots, Some(by));
        let next = self.awaited.find(|&is_awaited| is_awaited);
        let is_redrawn_at_once =
            pace == Pace::Brisk && next.is_some_and(|s| self.cast.is_computer(s));
        if pace != Pace::CatchingUp && next.is_some() && !is_redrawn_at_once {
            out.gap();
            self.boards(&[by.other()], false, out);
        }
        self.report(by).into_iter().for_each(|line| out.say(line));
    }
}
