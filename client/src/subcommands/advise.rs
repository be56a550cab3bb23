//! `wardroom advise`: the expert, for a game played elsewhere.

use wardroom_console::error::check_length;
use wardroom_console::games::battleships::Adviser;
use wardroom_console::phrase::Phrase;
use wardroom_console::session::Frontend;
use wardroom_console::view::{Choice, Menu, Prompt};
use wardroom_console::{Typed, read_choice};
use wardroom_games::battleships::coach::Placer;
use wardroom_games::battleships::{BoardConfig, board_of};
use wardroom_games::catalog::{Versus, read_spec};

use super::player::Player;
use crate::failure::Failure;

/// The game to advise on, as the command line gives it.
pub struct PaperGame {
    board: BoardConfig,
    placer: Option<Placer>,
}

pub fn read_game(options: &[String]) -> Result<PaperGame, Failure> {
    let (placer, options) = Placer::take_from(options).map_err(Failure::usage)?;
    let spec = read_spec(&options, Versus::Computer).map_err(Failure::usage)?;
    let board = board_of(&spec).ok_or_else(|| {
        Failure::usage("`advise` is for Battleships: give options like size=10 or russian.")
    })?;
    Ok(PaperGame { board, placer })
}

pub async fn run(player: &mut Player, game: PaperGame) -> Result<(), Failure> {
    let placer = match game.placer {
        None if player.is_at_terminal() => ask_placer(player).await,
        given => given.or(Some(Placer::Random)),
    };
    let Some(placer) = placer else { return Ok(()) };
    let (mut adviser, mut events) = Adviser::new(game.board, placer);
    player.terminal.complete(Adviser::WORDS);
    while player.terminal.print(&events).await.is_ok()
        && let Typed::Line(line) | Typed::Scripted(line) = player.terminal.read().await
    {
        if matches!(Phrase::new(&line).order(), Ok("quit" | "exit")) {
            break;
        }
        events = match check_length(&line) {
            Ok(()) => adviser.handle_line(&line),
            Err(too_long) => vec![too_long.into()],
        };
    }
    Ok(())
}

async fn ask_placer(player: &mut Player) -> Option<Placer> {
    let choice = |&(placer, about): &(Placer, _)| Choice::new(placer.name(), about);
    let menu = Menu {
        question: "Who placed the fleet that you are shooting at?",
        choices: Placer::CHOICES.iter().map(choice).collect(),
        default: Placer::People.name().to_owned(),
    };
    let question = [Prompt::Menu(menu.clone()).into()];
    let index = player.ask(&question, |line| read_choice(line, &menu)).await?;
    Some(Placer::CHOICES[index].0)
}
