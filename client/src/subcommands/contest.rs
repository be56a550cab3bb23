//! `wardroom contest`: programs and the computer's levels against each other.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use wardroom_console::layout::counted;
use wardroom_console::view::{Contest, Event, Forfeit};
use wardroom_games::catalog::{Versus, read_level, read_spec};
use wardroom_games::referee::Salt;

use super::signals;
use crate::bot::{Bot, Entrant, Gallery, Plan, Program, Progress, Scoreboard};
use crate::cli::{ContestArgs, Flags};
use crate::failure::Failure;
use crate::scoresheets::Folder;
use crate::{limits, terminal};

const USUAL_GAMES: u32 = 100;
/// In a large field each pair plays fewer, to keep to about this many in all.
const USUAL_TOTAL: u32 = 4000;

pub async fn run(flags: &Flags, args: &ContestArgs) -> Result<(), Failure> {
    let stop = CancellationToken::new();
    let (signal, stopper) = (signals::stop_requested(), stop.clone());
    tokio::spawn(async move {
        signal.await;
        stopper.cancel();
    });
    let plan = Arc::new(plan(flags, args)?);
    let entrants =
        args.bots.iter().zip(&plan.names).map(|(bot, name)| entrant(bot, name, &plan, args));
    let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
    if args.watch && entrants.iter().all(|it| matches!(it, Entrant::Level(_))) {
        return Err(Failure::usage(
            "--watch shows a program's matches. To see two levels play, use --save, and then `wardroom replay`.",
        ));
    }
    let mut folder = args.save.as_deref().map(Folder::open).transpose()?;
    let (format, planned) = (terminal::format(flags), pairs(entrants.len()) * plan.games);
    let size =
        format!("Playing {}: {} for each pair.\n", counted(planned as usize, "game"), plan.games);
    if !flags.json {
        stop.run_until_cancelled(terminal::print(size)).await;
    }

    let mut gallery = args.watch.then(|| Gallery::open(flags, stop.clone()));
    let bar = if args.watch { ProgressBar::hidden() } else { progress_bar(flags, planned) };
    let mut scoreboard = Scoreboard::new(plan.names.iter().cloned());
    // A person is told of each bot once, above the table. A script is told everything as it happens.
    let (mut forfeits, mut other_news) = (BTreeMap::<String, Forfeit>::new(), Vec::new());
    let (sender, mut progress) = mpsc::channel(64);
    let follow = async {
        while let Some(Progress { players, finishes, news, scoresheet }) = progress.recv().await {
            scoreboard.record(players, finishes);
            bar.inc(1);
            folder
                .as_mut()
                .zip(scoresheet)
                .map_or(Ok(()), |(folder, sheet)| folder.save(&sheet))?;
            for event in news {
                match event {
                    event if flags.json => {
                        Failure::of_printing(terminal::print(format.render(&[event])).await)?
                    }
                    Event::Forfeit(forfeit) => drop(forfeits.insert(forfeit.name.clone(), forfeit)),
                    event => other_news.push(event),
                }
            }
        }
        Ok(())
    };
    let played = async { tokio::try_join!(plan.play(entrants, gallery.as_mut(), sender), follow) };
    let played = stop.run_until_cancelled(played).await;
    drop(bar);
    if let Some(gallery) = gallery {
        let _ = tokio::time::timeout(signals::GRACE, gallery.close()).await;
    }
    played.transpose()?;

    let (results, pairs, played) = (scoreboard.results(), scoreboard.pairs(), scoreboard.played());
    let contest =
        Event::Contest(Contest { setup: (&plan.spec).into(), results, pairs, played, planned });
    let events = Vec::from_iter(
        forfeits.into_values().map(Event::Forfeit).chain(other_news).chain([contest]),
    );
    // Output that nobody reads is waited for, but not for long once a signal has come.
    tokio::select! {
        printed = terminal::print(format.render(&events)) => Failure::of_printing(printed),
        () = async { stop.cancelled().await; tokio::time::sleep(signals::GRACE).await } => Ok(()),
    }
}

fn pairs(entrants: usize) -> u32 {
    (0..).take(entrants).sum()
}

fn plan(flags: &Flags, args: &ContestArgs) -> Result<Plan, Failure> {
    if !(2..=limits::CONTEST_BOTS).contains(&args.bots.len()) {
        let most = limits::CONTEST_BOTS;
        return Err(Failure::usage(format!(
            "A contest takes from 2 to {most} bots, as in: wardroom contest bot.py hard"
        )));
    }
    let words: Vec<String> = args.game.split_whitespace().map(str::to_owned).collect();
    // An even number, so that each goes first as often as the other.
    let usual_games = (USUAL_TOTAL / pairs(args.bots.len()) / 2 * 2).clamp(2, USUAL_GAMES);
    let jobs = args.jobs.or(std::thread::available_parallelism().ok());
    Ok(Plan {
        spec: read_spec(&words, Versus::Person).map_err(Failure::usage)?,
        names: names(&args.bots),
        games: args.games.unwrap_or(usual_games),
        seed: Salt(
            flags.seed.map_or_else(rand::random, |seed| ChaCha8Rng::seed_from_u64(seed).random()),
        ),
        jobs: jobs.map_or(1, NonZero::get),
        keeps_scoresheets: args.save.is_some(),
    })
}

/// A script goes by its file's name, unless another has the same. Anything else goes as it was typed.
fn names(bots: &[String]) -> Vec<String> {
    let short = |typed: &String| Some(Program::parse(typed).ok()?.script_name()?.to_owned());
    let shortened: Vec<String> =
        bots.iter().map(|typed| short(typed).unwrap_or_else(|| typed.clone())).collect();
    let is_shared = |name: &String| shortened.iter().filter(|&other| other == name).count() > 1;
    bots.iter()
        .zip(&shortened)
        .map(|(typed, name)| if is_shared(name) { typed } else { name })
        .cloned()
        .collect()
}

fn entrant(typed: &str, name: &str, plan: &Plan, args: &ContestArgs) -> Result<Entrant, Failure> {
    if let Some(level) = read_level(typed).ok().filter(|_| !typed.trim().is_empty()) {
        plan.against(level).map_err(Failure::usage)?;
        return Ok(Entrant::Level(level));
    }
    let bot = Bot::start(name.to_owned(), Program::parse(typed)?, args.pace.move_time);
    bot.map(|bot| Entrant::Bot(Box::new(bot))).map_err(|cause| {
        Failure::usage(format!(
            "{cause} A bot is a file, a command, or easy, medium, hard or expert."
        ))
    })
}

/// On standard error, if that is a terminal.
fn progress_bar(flags: &Flags, matches: u32) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left") {
        Ok(style) if !flags.plain && !flags.json => {
            ProgressBar::new(matches.into()).with_style(style).with_finish(ProgressFinish::AndClear)
        }
        _ => ProgressBar::hidden(),
    }
}
