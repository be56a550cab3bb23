//! The handlers of the commands for tournaments.

use wardroom_games::catalog::{self, TournamentConfig};
use wardroom_protocol::{Direction, Refusal, Request, TournamentId};

use super::command::{Arguments, Handled};
use super::handlers::require_no_own_match;
use crate::machine::context::Context;
use crate::machine::screens::{Dialog, Screens};

pub fn open(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    cx.connection.require_online()?;
    let config = catalog::read_game(&arguments.words(), TournamentConfig::parse)?;
    screens.close_game_menu();
    screens.leave_table(cx);
    cx.connection.try_send(Request::OpenTournament(config.chosen))
}

pub fn enter(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    cx.connection.try_send(Request::Enter { id: number_if_any(arguments)? })?;
    screens.leave_table(cx);
    Ok(())
}

pub fn withdraw(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.connection.try_send(Request::Withdraw)
}

pub fn add(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let direction = Direction::Add(catalog::read_level(arguments.text())?);
    cx.connection.try_send(Request::Direct { id: None, direction })
}

pub fn begin(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    direct(cx, arguments, Direction::Begin)
}

pub fn pause(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    direct(cx, arguments, Direction::Pause)
}

pub fn unpause(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    direct(cx, arguments, Direction::Unpause)
}

pub fn finish(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    direct(cx, arguments, Direction::Finish)
}

pub fn feature(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    direct(cx, arguments, Direction::Feature)
}

pub fn remove(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let line = arguments.name()?;
    let numbered = line
        .rsplit_once(" from ")
        .and_then(|(name, id)| Some((name, Some(id.trim().parse().ok()?))));
    let (name, id) = numbered.unwrap_or((&line, None));
    let direction = Direction::Remove(crate::machine::naming::read_name(name.trim()));
    cx.connection.try_send(Request::Direct { id: id.map(TournamentId), direction })
}

fn direct(cx: &mut Context, arguments: &Arguments, direction: Direction) -> Handled {
    cx.connection.try_send(Request::Direct { id: number_if_any(arguments)?, direction })
}

pub fn cancel(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let id = number_if_any(arguments)?;
    let is_own = cx.tracker.current_role().is_some_and(|role| role.is_organiser);
    if cx.settings.is_interactive() && (is_own || cx.settings.mode.host().is_some() && id.is_some())
    {
        screens.ask(cx, Dialog::ConfirmCancel(id));
        return Ok(());
    }
    cx.connection.try_send(Request::Direct { id, direction: Direction::Cancel })
}

/// Takes a number, `all`, both or neither.
pub fn standings(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let (wants_all, rest) = arguments.without_word("all");
    cx.tracker.wants_all_rows = wants_all;
    cx.connection.try_send(Request::Standings { id: number_if_any(&rest)? })
}

fn number_if_any(arguments: &Arguments) -> Result<Option<TournamentId>, Refusal> {
    (!arguments.text().is_empty())
        .then(|| arguments.match_id("list").map(|id| TournamentId(id.0)))
        .transpose()
}
