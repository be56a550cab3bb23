//! `wardroom contest`: programs and the computer's levels against each other.

use std::io::{self, Write};

use futures_util::future::join_all;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use wardroom_console::output::Format;
use wardroom_console::view::{Contest, Event};
use wardroom_games::catalog::{Versus, read_level, read_spec};

use super::signals;
use crate::bot::{Bot, Entrant, Plan, Program, Progress, Scoreboard};
use crate::cli::{ContestArgs, Flags};
use crate::failure::Failure;
use crate::{limits, terminal};

pub async fn run(flags: &Flags, args: &ContestArgs) -> Result<(), Failure> {
    let stop = signals::stop_requested();
    if !(2..=limits::CONTEST_BOTS).contains(&args.bots.len()) {
        let most = limits::CONTEST_BOTS;
        return Err(Failure::usage(format!(
            "A contest takes from 2 to {most} bots, as in: wardroom contest \"python3 bot.py\" hard"
        )));
    }
    let words: Vec<String> = args.game.split_whitespace().map(str::to_owned).collect();
    let spec = read_spec(&words, Versus::Person).map_err(Failure::usage)?;
    let plan = Plan { spec, games: args.games, seed: flags.seed.unwrap_or_else(rand::random) };
    let entrants = args.bots.iter().map(|bot| entrant(bot, &plan, args));
    let mut entrants = entrants.collect::<Result<Vec<_>, _>>()?;

    let planned = plan.matches(entrants.len());
    let (format, bar) = (terminal::format(flags), progress_bar(flags, planned));
    let mut scoreboard = Scoreboard::new(args.bots.iter().cloned());
    let mut last_forfeits = vec![None; entrants.len()];
    let on_progress = |Progress { players, finishes, forfeits }| {
        scoreboard.record(players, finishes);
        bar.inc(1);
        for (player, forfeit) in players.into_iter().zip(forfeits) {
            let Some(forfeit) = forfeit else { continue };
            // A person need not read the same thing a hundred times.
            let last = last_forfeits[player].replace(forfeit.clone());
            if flags.json || last.as_ref() != Some(&forfeit) {
                let _ = bar.suspend(|| print(format, Event::Forfeit(forfeit)));
            }
        }
    };
    let is_whole = tokio::select! {
        played = plan.play(&mut entrants, on_progress) => played.map(|()| true)?,
        _ = stop => false,
    };
    drop(bar);
    if is_whole {
        join_all(entrants.into_iter().map(Entrant::finish)).await;
    }
    let (results, played) = (scoreboard.results(), scoreboard.played());
    let contest = Contest { setup: (&plan.spec).into(), results, played, planned };
    Failure::of_printing(print(format, Event::Contest(contest)))
}

fn entrant(typed: &str, plan: &Plan, args: &ContestArgs) -> Result<Entrant, Failure> {
    if let Some(level) = read_level(typed).ok().filter(|_| !typed.trim().is_empty()) {
        plan.against(level).map_err(Failure::usage)?;
        return Ok(Entrant::Level(level));
    }
    let bot = Bot::start(typed.to_owned(), Program::parse(typed)?, args.pace.move_time);
    bot.map(|bot| Entrant::Bot(Box::new(bot))).map_err(|cause| {
        Failure::usage(format!("{cause} A bot is a command, or easy, medium, hard or expert."))
    })
}

/// On standard error, if that is a terminal.
fn progress_bar(flags: &Flags, matches: u32) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left") {
        Ok(style) if !flags.plain => {
            ProgressBar::new(matches.into()).with_style(style).with_finish(ProgressFinish::AndClear)
        }
        _ => ProgressBar::hidden(),
    }
}

fn print(format: Format, event: Event) -> io::Result<()> {
    io::stdout().write_all(format.render(&[event]).as_bytes())
}
