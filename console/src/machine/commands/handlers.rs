//! What each command does. A handler checks that it fits the screen, then hands over to it.

use wardroom_games::catalog::{self, Versus};
use wardroom_protocol::text::chat_line;
use wardroom_protocol::{
    ChallengeId, Code, MatchRef, Needs, Opponent, Recipient, Refusal, Request,
};

use super::command::{Arguments, Handled};
use crate::Chore;
use crate::error::not_now;
use crate::machine::company;
use crate::machine::context::Context;
use crate::machine::naming::{Errand, Purpose, read_name, read_table, split_name};
use crate::machine::screens::{
    Dialog, Finished, GameMenu, Playing, Screen, Screens, needs_a_screen,
};
use crate::machine::settings::Login;
use crate::view::{Answer, Autopilot, Event, GameDescription, News, OptionField};

pub fn play(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    let friend = screens.screen().finished().and_then(Finished::friend);
    let is_game = |versus| catalog::read_spec(&arguments.words(), versus).is_ok();
    match friend {
        _ if !cx.settings.is_at_terminal || arguments.text().is_empty() => {}
        Some(friend) if is_game(Versus::Person) => {
            let spec = catalog::read_spec(&arguments.words(), Versus::Person)?;
            return cx
                .connection
                .try_send(Request::NewMatch { spec, opponent: Opponent::Person(friend) });
        }
        _ if !is_game(Versus::Computer) && company::names_somebody(cx, arguments.text()) => {
            return challenge(screens, cx, arguments);
        }
        _ => {}
    }
    begin(screens, cx, arguments, Versus::Computer)
}

pub fn open(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    require_multiplayer(cx)?;
    begin(screens, cx, arguments, Versus::Person)
}

pub fn join(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    require_multiplayer(cx)?;
    cx.kept_link = None;
    cx.connection.try_send(Request::Join(read_table(arguments.text())))
}

pub fn watch(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let wanted = match arguments.match_id("list") {
        Ok(id) => MatchRef::Number(id),
        Err(refusal) if arguments.text().is_empty() => return Err(refusal),
        Err(_) => MatchRef::PlayedBy(read_name(arguments.text())),
    };
    if cx.games.iter().any(|own| wanted == MatchRef::Number(own.id)) {
        return resume(screens, cx, arguments);
    }
    require_no_own_match(screens)?;
    screens.find_match(cx, wanted, false)
}

pub fn replay(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let id = arguments.match_id("history")?;
    require_no_own_match(screens)?;
    // A script gets the whole match at once.
    screens.find_match(cx, MatchRef::Number(id), cx.settings.is_interactive())
}

pub fn resume_as_guest(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    screens.close_dialog();
    cx.connection.log_in(Login::Resume(arguments.text().to_owned()));
    Ok(())
}

pub fn games(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.connection.try_send(Request::Games)
}

/// With no number, it is the match that is most pressing.
pub fn resume(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let first = cx.games.iter().find(|it| matches!(it.needs, Needs::YourMove | Needs::TheirMove));
    let id = match first.filter(|_| arguments.text().is_empty()) {
        Some(game) => game.id,
        None if arguments.text().is_empty() => {
            let other = if screens.screen().playing().is_some() { "other " } else { "" };
            return Err(Code::NotInMatch.refuse(format!("You have no {other}match to go back to.")));
        }
        None => arguments.match_id("games")?,
    };
    if !screens.screen().can_wait() {
        require_no_own_match(screens)?;
    }
    cx.connection.try_send(Request::Resume { id, seat: None })
}

pub fn lobby(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if !screens.screen().can_wait() {
        return leave(screens, cx, arguments);
    }
    cx.pacer.skip_pauses();
    cx.connection.send(Request::Leave);
    screens.enter_lobby(cx);
    Ok(())
}

/// The name is the first word, or whatever is in double quotes.
pub fn share(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    if !cx.settings.draws_view {
        return Err(needs_a_screen());
    }
    let (name, rest) = split_name(&arguments.name()?);
    let words = Vec::from_iter(rest.split_whitespace().map(str::to_owned));
    let spec = catalog::read_spec(&words, Versus::Person)?;
    cx.connection.try_send(Request::NewMatch { spec, opponent: Opponent::Partner(name) })
}

pub fn login(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if screens.dialog().is_none() {
        return Err(not_now(
            "You have a name here already. `login` goes where a name is asked for.",
        ));
    }
    screens.close_dialog();
    cx.connection.log_in(Login::Code(arguments.text().to_owned()));
    Ok(())
}

pub fn link(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    require_multiplayer(cx)?;
    cx.connection.try_send(Request::Link { name: None })
}

pub fn challenge(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    require_multiplayer(cx)?;
    begin_errand(cx, Errand::new(Purpose::Challenge, arguments.text()))
}

pub fn accept(_: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    let id = challenge_id(cx, false).ok_or_else(no_challenge)?;
    cx.connection.try_send(Request::Accept(id))
}

/// Turns a challenge down, or takes the player's own back. A slow one has a number.
pub fn decline(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if !arguments.text().is_empty() {
        return cx.connection.try_send(Request::CloseTable { id: arguments.match_id("games")? });
    }
    let id = cx.social.challenge().ok_or_else(no_challenge)?.id;
    cx.connection.try_send(Request::Decline(id))
}

pub fn leave(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    require_no_own_match(screens)?;
    if challenge_id(cx, true).is_some() {
        return decline(screens, cx, arguments);
    }
    if matches!(screens.screen(), Screen::Lobby) {
        return Err(not_now("You are in the lobby. `quit` leaves Wardroom."));
    }
    if let Some(table) =
        screens.screen().own_table().filter(|it| it.is_slow && !cx.settings.mode.is_guest())
    {
        cx.connection.send(Request::CloseTable { id: table.id });
    }
    cx.connection.send(Request::Leave);
    screens.enter_lobby(cx);
    Ok(())
}

pub fn quit(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    screens.quit(cx);
    Ok(())
}

pub fn list(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    cx.connection.try_send(Request::List { page: arguments.page()? })
}

pub fn who(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    cx.connection.try_send(Request::Who { page: arguments.page()? })
}

pub fn stats(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    cx.connection.try_send(Request::Stats { of: name_if_any(arguments.text()) })
}

/// Takes a name, a page, both or neither. A name that ends in a number goes in double quotes.
pub fn history(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let (name, page) = split_number(arguments.text());
    cx.connection.try_send(Request::History { page: page.unwrap_or(1), of: name_if_any(name) })
}

fn name_if_any(typed: &str) -> Option<String> {
    typed
        .contains(|c: char| !c.is_ascii_punctuation())
        .then(|| read_name(typed.trim_end_matches('?')))
}

/// The text before any number that it ends in, and that number.
fn split_number(text: &str) -> (&str, Option<u32>) {
    let (rest, last) = text.rsplit_once(' ').unwrap_or(("", text));
    wardroom_protocol::text::trim_punctuation(last)
        .parse()
        .ok()
        .filter(|_| !last.ends_with('"'))
        .map_or((text, None), |number| (rest, Some(number)))
}

pub fn top(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let (of_bots, rest) = arguments.without_word("bots");
    let (game, page) = split_number(rest.text());
    let game = if game.is_empty() { catalog::DEFAULT_GAME } else { game }.to_owned();
    cx.connection.try_send(Request::Top { game, of_bots, page: page.unwrap_or(1) })
}

pub fn hint(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    own_match(screens)?.hint(cx)
}

pub fn auto(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    own_match(screens)?.start_autopilot(cx, Autopilot::Paced)
}

pub fn skip(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    if screens.screen().replay().is_some() {
        skip_any_replay(screens, cx);
        return Ok(());
    }
    own_match(screens)?.start_autopilot(cx, Autopilot::Skipping)
}

pub fn next(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    screens.handle_line(cx, "")
}

pub fn back(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    if let Screen::Watching(replay) = screens.screen_mut() {
        replay.step_back(cx);
    }
    Ok(())
}

pub fn goto(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let bad_number = |_| Code::BadNumber.refuse("`goto` takes a move's number, like `goto 12`.");
    let moves = arguments.text().parse().map_err(bad_number)?;
    if let Screen::Watching(replay) = screens.screen_mut() {
        replay.seek(cx, moves);
    }
    Ok(())
}

pub fn claim(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.connection.try_send(Request::Claim { id: own_match(screens)?.current().id() })
}

pub fn abort(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.connection.try_send(Request::Abort { id: own_match(screens)?.current().id() })
}

pub fn hurry(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.connection.try_send(Request::Hurry { id: own_match(screens)?.current().id() })
}

pub fn resign(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    let playing = own_match(screens)?;
    if !cx.settings.has_dialogs {
        return playing.resign(cx);
    }
    cx.pacer.skip_pauses();
    screens.ask(cx, Dialog::ConfirmResign);
    Ok(())
}

/// Answers "Play again?", or a challenge if that is the only question.
pub fn yes(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if challenge_id(cx, false).is_some() && is_only_question(screens, cx) {
        return accept(screens, cx, arguments);
    }
    match screens.screen_mut() {
        Screen::Finished(finished) if finished.has_played() => finished.ask_for_rematch(cx)?,
        _ => return Err(not_playing()),
    }
    screens.prompt(cx);
    Ok(())
}

/// Declines a rematch, or a challenge if that is the only question.
pub fn no(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    if challenge_id(cx, false).is_some() && is_only_question(screens, cx) {
        return decline(screens, cx, arguments);
    }
    let finished = screens.screen().finished().ok_or_else(not_playing)?;
    if !cx.settings.mode.is_solo() || !finished.has_played() {
        leave(screens, cx, arguments)
    } else if cx.settings.has_opening_menu && cx.settings.is_at_terminal {
        cx.go_back();
        Ok(())
    } else {
        quit(screens, cx, arguments)
    }
}

/// At a terminal, a friend's offer of another game takes the place of "Play again?".
fn is_only_question(screens: &Screens, cx: &Context) -> bool {
    screens.screen().is_free() || cx.settings.is_at_terminal
}

pub fn verify(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    let finished = screens.screen().finished();
    let finished = finished.ok_or_else(|| not_now("A match is checked once it is over."))?;
    cx.emit(Answer::FairPlay { ending: finished.ending().clone() });
    screens.prompt(cx);
    Ok(())
}

pub fn review(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    skip_any_replay(screens, cx);
    match screens.screen() {
        Screen::Finished(finished) => finished.review(cx, arguments.text()),
        Screen::Playing(_) => Err(not_now("A review is for after the match.")),
        _ => Err(not_now("A review is of a finished match: `replay` one from `history`.")),
    }
}

pub fn board(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    let shown = screens.screen().shown_match();
    cx.emit(shown.ok_or_else(no_board)?.board());
    screens.prompt(cx);
    Ok(())
}

pub fn look(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let shown = screens.screen().shown_match().ok_or_else(no_board)?;
    let look = shown.game().look(arguments.text())?;
    cx.emit(Answer::Look { header: shown.header().clone(), look });
    screens.prompt(cx);
    Ok(())
}

pub fn rules(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    cx.emit(match screens.screen().shown_match() {
        Some(shown) => Answer::Rules { game: shown.game().view() },
        None => Answer::Games { games: catalog::games().map(GameDescription::from).collect() },
    });
    screens.prompt(cx);
    Ok(())
}

pub fn say(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let text = chat_line(arguments.text())?;
    // If the server has the player elsewhere, a line for the table must not go to the lobby.
    let to = if screens.screen().is_at_table() { Recipient::Table } else { Recipient::Lobby };
    cx.connection.try_send(Request::Say { to, text })
}

pub fn tell(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    begin_errand(cx, Errand::new(Purpose::Tell, arguments.text()))
}

pub fn bell(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let is_on = arguments.switch().unwrap_or(!cx.settings.has_bell);
    cx.settings.has_bell = is_on;
    cx.chore(Chore::RememberBell(is_on));
    cx.emit(News::Bell { is_on });
    Ok(())
}

pub fn mute(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let name = arguments.name()?;
    cx.social.mute(&name)?;
    tell_of_mute(cx, &name, true);
    cx.emit(News::Muted { name });
    Ok(())
}

pub fn unmute(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let name = arguments.name()?;
    cx.social.unmute(&name);
    tell_of_mute(cx, &name, false);
    cx.emit(News::Unmuted { name });
    Ok(())
}

/// The server is told again at each login.
fn tell_of_mute(cx: &mut Context, name: &str, is_on: bool) {
    if cx.connection.is_online() {
        cx.connection.send(Request::Mute { name: name.to_owned(), is_on });
    }
}

pub fn invite(screens: &mut Screens, cx: &mut Context, _: &Arguments) -> Handled {
    if cx.settings.mode.host().is_none() {
        return Err(not_now("Only the host has an invitation to show."));
    }
    screens.invite(cx);
    Ok(())
}

pub fn colour(_: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    cx.has_colour = arguments.switch().unwrap_or(!cx.has_colour);
    cx.pacer.interject(Event::Colour(cx.has_colour));
    Ok(())
}

/// Every option of the game called `name`, against the computer or a person.
pub fn game_options(name: &str) -> Option<Vec<OptionField>> {
    let mut all = catalog::describe(name, &[], Versus::Computer).ok()?;
    for option in catalog::describe(name, &[], Versus::Person).ok()? {
        if all.iter().all(|known| known.key != option.key) {
            all.push(option);
        }
    }
    Some(all.into_iter().map(OptionField::from).collect())
}

fn begin(
    screens: &mut Screens,
    cx: &mut Context,
    arguments: &Arguments,
    versus: Versus,
) -> Handled {
    cx.connection.require_online()?;
    if arguments.text().is_empty() && cx.settings.is_interactive() {
        screens.ask(cx, Dialog::Game(GameMenu::new(versus)));
        return Ok(());
    }
    screens.begin(cx, catalog::read_spec(&arguments.words(), versus)?, versus)
}

fn begin_errand(cx: &mut Context, errand: Errand) -> Handled {
    cx.connection.try_send(errand.lookup())?;
    cx.social.errand = Some(errand);
    Ok(())
}

fn skip_any_replay(screens: &mut Screens, cx: &mut Context) {
    if let Screen::Watching(watching) = screens.screen_mut() {
        watching.skip_to_end(cx);
        screens.finish_if_over(cx);
    }
}

/// The challenge that the player has made (`is_own`) or received.
fn challenge_id(cx: &Context, is_own: bool) -> Option<ChallengeId> {
    cx.social.challenge().filter(|challenge| challenge.is_own == is_own).map(|it| it.id)
}

fn no_board() -> Refusal {
    not_now("There is no board until a match starts.")
}

fn no_challenge() -> Refusal {
    Code::NoChallenge.refuse("Nobody has challenged you. `challenge NAME` asks somebody.")
}

fn own_match(screens: &mut Screens) -> Result<&mut Playing, Refusal> {
    match screens.screen_mut() {
        Screen::Playing(playing) => Ok(playing),
        _ => Err(not_playing()),
    }
}

fn not_playing() -> Refusal {
    not_now("You are not playing a match. `help` shows what you can type now.")
}

pub fn require_no_own_match(screens: &Screens) -> Handled {
    match screens.screen() {
        screen @ (Screen::Playing(_) | Screen::Curtain(_)) if screen.can_wait() => {
            Err(not_now("You are in a match: `lobby` leaves it waiting, and `resign` gives it up."))
        }
        Screen::Playing(_) => Err(not_now("You are in a match: finish it, or `resign` first.")),
        _ => Ok(()),
    }
}

pub(super) fn require_multiplayer(cx: &Context) -> Handled {
    if cx.settings.mode.is_solo() {
        let text = "Nobody else can come to a solo game: `quit`, then run `wardroom host`.";
        return Err(not_now(text));
    }
    Ok(())
}
