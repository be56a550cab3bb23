//! A match that ended before the player got here, while its steps are being fetched.

use super::finished::Finished;
use super::verdict;
use crate::Chore;
use crate::machine::client_match::{ClientMatch, MatchNews, Update};
use crate::machine::context::Context;
use crate::machine::ledger::{self, Ledger, TranscriptCheck};
use crate::machine::own_fleet::OwnFleet;
use crate::sealed::FleetFile;
use crate::view::Event;

/// It shows none of the moves, only the result and the final boards.
pub struct Recap {
    current: ClientMatch,
    check: TranscriptCheck,
    fleet: OwnFleet,
    /// `false` if the player saw the result, and has only come back to the table.
    is_missed: bool,
}

impl Recap {
    pub fn open(cx: &mut Context, mut current: ClientMatch, is_missed: bool) -> Self {
        current.fetch(cx);
        if let Some(name) = ledger::name(&cx.settings, current.info()) {
            cx.chore(Chore::LoadLedger(name));
        }
        OwnFleet::load(cx, &current);
        Self { current, check: TranscriptCheck::default(), fleet: OwnFleet::default(), is_missed }
    }

    pub fn current(&self) -> &ClientMatch {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut ClientMatch {
        &mut self.current
    }

    pub fn restore_ledger(&mut self, ledger: Option<Ledger>) {
        self.check.restore(ledger);
    }

    pub fn restore_fleet(&mut self, file: Option<Box<FleetFile>>) {
        self.fleet.restore(file);
    }

    pub fn hear(&mut self, cx: &mut Context, news: MatchNews) {
        match self.current.hear(cx, news) {
            Some(Update::Step) => {
                self.fleet.follow(cx, &mut self.current);
                self.current.apply_silently();
                if let Some(step) = self.current.steps().last() {
                    self.check.add_step(self.current.info(), step);
                }
            }
            // Only a sealed match can still lack its result.
            Some(Update::CaughtUp) => {
                self.fleet.respond(cx, &self.current);
                self.fleet.trouble().into_iter().for_each(|trouble| cx.emit(trouble));
            }
            _ => {}
        }
    }

    /// Checks the match and shows its result. `None` if that has not come yet.
    pub fn finish(mut self, cx: &mut Context) -> Option<Finished> {
        self.check.found_earlier_move();
        let verdict = verdict::conclude(cx, &self.current, &mut self.check, &self.fleet, &[]);
        let (ending, table) = self.current.finish(verdict)?;
        cx.emit(Event::MatchRecap {
            header: self.current.header().clone(),
            game: self.current.game().view(),
            ending: ending.clone(),
            is_missed: self.is_missed,
        });
        Some(Finished::played(cx, self.current, ending, table))
    }
}
