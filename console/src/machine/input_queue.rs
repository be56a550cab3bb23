//! Typed lines that have not run yet. A person's runs at once, and a script's waits until it fits.

use std::collections::VecDeque;

use super::commands::{self, ScriptWait};
use super::context::Context;
use super::ports::Typed;
use super::screens::{Screen, Screens};
use crate::limits;

#[derive(Debug, Default)]
pub struct InputQueue(VecDeque<Typed>);

impl InputQueue {
    pub fn has_room(&self) -> bool {
        self.0.len() < limits::QUEUED_LINES && self.0.back() != Some(&Typed::End)
    }

    pub fn push(&mut self, typed: Typed) {
        self.0.push_back(typed);
    }

    pub fn take_all(&mut self) -> VecDeque<Typed> {
        std::mem::take(&mut self.0)
    }

    /// Takes the oldest line, if it may run now.
    pub fn pop_ready(&mut self, screens: &Screens, cx: &Context) -> Option<Typed> {
        self.0.pop_front_if(|typed| match typed {
            _ if cx.is_busy() => false,
            Typed::Line(_) | Typed::Field(_) => true,
            Typed::Scripted(line) => {
                let command = commands::find(line, screens, cx);
                script_may_run(
                    command.map_or(ScriptWait::MatchAndTurn, |it| it.wait()),
                    screens,
                    cx,
                )
            }
            Typed::End | Typed::Interrupt | Typed::Gone => {
                script_may_run(ScriptWait::Autopilot, screens, cx)
            }
        })
    }

    /// A move that a person typed for one match must never be made in the next.
    pub fn drop_typed_moves(&mut self, screens: &Screens, cx: &Context) {
        self.0.retain(|typed| match typed {
            Typed::Line(line) => commands::find(line, screens, cx).is_some(),
            _ => true,
        });
    }
}

fn script_may_run(wait: ScriptWait, screens: &Screens, cx: &Context) -> bool {
    let playing = screens.screen().playing();
    if cx.pacer.is_paused()
        || !cx.exports.is_idle()
        || playing.is_some_and(|playing| playing.has_move_in_flight())
    {
        return false;
    }
    let is_on_autopilot = playing.is_some_and(|playing| playing.is_on_autopilot());
    if !cx.connection.is_online() {
        return wait == ScriptWait::Autopilot
            && !cx.connection.has_interrupted()
            && !is_on_autopilot;
    }
    if screens.dialog().is_some() {
        return true;
    }
    let awaits_match = |wait| matches!(wait, ScriptWait::MatchStart | ScriptWait::MatchAndTurn);
    let has_challenged = cx.social.challenge().is_some_and(|challenge| challenge.is_own);
    match screens.screen() {
        Screen::Playing(playing) if playing.is_my_turn() && !is_on_autopilot => true,
        // Its turn will never come.
        Screen::Playing(playing) if playing.is_stuck() => true,
        // Waiting for the computer too is what makes a seeded run repeat exactly.
        Screen::Playing(playing) if playing.goes_on_by_itself() => false,
        Screen::Playing(_) => match wait {
            ScriptWait::Nothing | ScriptWait::MatchStart => true,
            ScriptWait::Autopilot => !is_on_autopilot,
            ScriptWait::Turn | ScriptWait::MatchAndTurn | ScriptWait::TableAndTurn => false,
        },
        Screen::Recap(_) => false,
        Screen::Table(_) => !awaits_match(wait) && wait != ScriptWait::TableAndTurn,
        Screen::Finished(finished) if finished.awaits_rematch() => !awaits_match(wait),
        _ => !((has_challenged || cx.tracker.expects_match()) && awaits_match(wait)),
    }
}
