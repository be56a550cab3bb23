//! The commands that a player can type. Moves are not commands: each game reads its own.
//!
//! To add one, give it a row in [`COMMANDS`] and write its handler in `handlers`, or in `orders` if
//! it is the operator's. Parsing, `help`, Tab completion, suggestions and a script's waiting all
//! follow from the row.

mod command;
mod handlers;
mod orders;
mod tournaments;

pub use command::ScriptWait;
use command::{Arguments, Command, Handled, Invocation, Situation};
use wardroom_games::catalog;
use wardroom_protocol::codes::is_table_code;
use wardroom_protocol::{Code, Refusal};

use super::context::Context;
use super::screens::{Dialog, Finished, Playing, Screen, Screens};
use crate::phrase::Phrase;
use crate::view::Argument::{Game, GameAndOptions, Optional, Required, Switch, Unlisted};
use crate::view::{Answer, Audience, HelpEntry, Role};

/// In the order that `help` lists them. A row with no `help` works, but is not listed. A
/// command whose help differs from place to place has a row for each.
static COMMANDS: &[Command] = &[
    Command::new(&["accept"], ScriptWait::Turn, handlers::accept)
        .only_if(is_asked_nothing_but_a_game)
        .help("play the match that you are challenged to", is_challenged),
    Command::new(&["decline"], ScriptWait::Turn, handlers::decline)
        .takes(Unlisted)
        .only_if(is_asked_nothing_but_a_game)
        .help("turn it down", is_challenged),
    Command::new(&["hint"], ScriptWait::MatchAndTurn, handlers::hint)
        .harmless()
        .help("show the odds, and the best shot", |at| at.plays(Playing::has_hint)),
    Command::new(&["rematch", "y", "yes"], ScriptWait::MatchAndTurn, handlers::yes)
        .only_if(is_outside_own_match)
        .help("play again (or `y`; `n` declines)", |at| {
            at.screen.finished().is_some_and(Finished::can_ask_for_rematch)
        }),
    Command::new(&["no", "n"], ScriptWait::TableAndTurn, handlers::no)
        .only_if(is_outside_own_match),
    Command::new(&["review"], ScriptWait::MatchAndTurn, handlers::review)
        .verbatim()
        .takes(Optional("NAME"))
        .help("set each shot against the expert's", |at| {
            at.screen.finished().is_some_and(|it| it.last().game().has_review())
        }),
    Command::new(&["verify"], ScriptWait::MatchAndTurn, handlers::verify)
        .harmless()
        .help("say whether the match was checked for fair play", |at| {
            at.screen.finished().is_some() && !at.mode.is_guest()
        }),
    Command::new(&["add"], ScriptWait::Turn, tournaments::add)
        .takes(Optional("LEVEL"))
        .help("enter the computer in your tournament", can_begin),
    Command::new(&["begin"], ScriptWait::Turn, tournaments::begin)
        .takes(Unlisted)
        .help("start it", can_begin),
    Command::new(&["start"], ScriptWait::Turn, tournaments::begin).only_if(can_begin),
    Command::new(&["standings"], ScriptWait::Nothing, tournaments::standings)
        .harmless()
        .takes(Optional("NUMBER"))
        .help("how the tournament stands", |at| at.role.is_some()),
    Command::new(&["withdraw"], ScriptWait::Nothing, tournaments::withdraw)
        .help("leave it, and forfeit your matches", |at| at.role.is_some_and(Role::expects_match)),
    Command::new(&["cancel"], ScriptWait::Nothing, tournaments::cancel)
        .takes(Optional("NUMBER"))
        .only_if(|at| at.dialog.is_none() && at.screen.playing().is_none())
        .help("call it off", |at| {
            !at.screen.is_in_match() && at.role.is_some_and(|it| it.is_organiser)
        }),
    Command::new(&["pause"], ScriptWait::Nothing, tournaments::pause)
        .takes(Unlisted)
        .help("stop its clocks, until `unpause`", can_direct),
    Command::new(&["finish"], ScriptWait::Nothing, tournaments::finish)
        .takes(Unlisted)
        .help("crown the leader now", can_direct),
    Command::new(&["remove"], ScriptWait::Nothing, tournaments::remove)
        .verbatim()
        .takes(Required("NAME"))
        .only_if(is_outside_own_match)
        .help("take an entrant out", |at| at.role.is_some_and(|role| role.can_direct)),
    Command::order(&["list"], "tables, matches and tournaments", handlers::list)
        .harmless()
        .takes(Optional("PAGE")),
    Command::order(&["standings"], "how a tournament stands", tournaments::standings)
        .harmless()
        .takes(Optional("NUMBER")),
    Command::order(&["add"], "enter the computer in a tournament", tournaments::add)
        .takes(Optional("LEVEL")),
    Command::order(&["begin"], "start a tournament", tournaments::begin).takes(Optional("NUMBER")),
    Command::order(&["pause"], "stop its clocks and its pairing", tournaments::pause)
        .takes(Optional("NUMBER")),
    Command::order(&["unpause"], "let it go on", tournaments::unpause).takes(Optional("NUMBER")),
    Command::order(&["finish"], "crown its leader now", tournaments::finish)
        .takes(Optional("NUMBER")),
    Command::order(&["remove"], "take an entrant out", tournaments::remove)
        .verbatim()
        .takes(Required("NAME [from NUMBER]"))
        .only_if(|at| is_outside_own_match(at) || at.is_operator),
    Command::order(&["feature"], "put it on the projector", tournaments::feature)
        .takes(Optional("NUMBER")),
    Command::order(&["cancel"], "call off anybody's tournament", tournaments::cancel)
        .takes(Required("NUMBER")),
    Command::new(&["play"], ScriptWait::Turn, handlers::play)
        .takes(GameAndOptions)
        .help("play the computer", |at| !at.screen.is_in_match()),
    Command::new(&["resume"], ScriptWait::Nothing, handlers::resume)
        .takes(Optional("NUMBER"))
        .help("go back to a match of yours", |at| at.has_games && !at.screen.is_in_match()),
    Command::new(&["open"], ScriptWait::Turn, handlers::open)
        .takes(GameAndOptions)
        .help("open a table for a person", is_multiplayer_outside_match),
    Command::new(&["join"], ScriptWait::Turn, handlers::join)
        .only_if(is_asked_nothing_but_a_game)
        .verbatim()
        .takes(Optional("TABLE"))
        .help("sit down, by number, host's name or code", is_multiplayer_outside_match),
    Command::new(&["challenge"], ScriptWait::Turn, handlers::challenge)
        .verbatim()
        .takes(Required("NAME [GAME…]"))
        .help("ask one person for a match", is_multiplayer_outside_match),
    Command::new(&["share"], ScriptWait::Turn, handlers::share)
        .verbatim()
        .takes(Required("NAME [GAME…]"))
        .help("play somebody on this device", |at| at.draws_view && !at.screen.is_in_match()),
    Command::new(&["games"], ScriptWait::Nothing, handlers::games)
        .harmless()
        .help("your running matches", |at| at.has_games),
    Command::new(&["tournament"], ScriptWait::Turn, tournaments::open)
        .takes(GameAndOptions)
        .only_if(is_asked_nothing_but_a_game)
        .help("open an `arena`, `league`, `swiss` or `knockout`", |at| {
            is_multiplayer_outside_match(at) && at.role.is_none()
        }),
    Command::new(&["enter"], ScriptWait::Turn, tournaments::enter)
        .only_if(is_asked_nothing_but_a_game)
        .takes(Optional("NUMBER"))
        .help("play in a tournament", |at| {
            is_multiplayer_outside_match(at) && !at.role.is_some_and(Role::expects_match)
        }),
    Command::new(&["who"], ScriptWait::Nothing, handlers::who)
        .harmless()
        .takes(Unlisted)
        .help("who is here, and who is free", is_multiplayer_outside_match),
    Command::new(&["list"], ScriptWait::Nothing, handlers::list)
        .harmless()
        .takes(Optional("PAGE"))
        .help("open tables, and matches to watch", is_multiplayer_outside_match),
    Command::new(&["watch"], ScriptWait::Turn, handlers::watch)
        .verbatim()
        .takes(Required("NUMBER or NAME"))
        .help("follow a match", is_multiplayer_outside_match),
    Command::new(&["top"], ScriptWait::Turn, handlers::top)
        .harmless()
        .takes(Game)
        .help("the best players", is_multiplayer_outside_match),
    Command::new(&["stats"], ScriptWait::Turn, handlers::stats)
        .harmless()
        .verbatim()
        .takes(Optional("NAME"))
        .help("your own record, or theirs", |at| !at.screen.is_in_match()),
    Command::new(&["history"], ScriptWait::Turn, handlers::history)
        .harmless()
        .verbatim()
        .takes(Optional("NAME or PAGE"))
        .help("finished matches", |at| !at.screen.is_in_match()),
    Command::new(&["replay"], ScriptWait::Turn, handlers::replay)
        .takes(Required("NUMBER"))
        .help("step through one", |at| !at.screen.is_in_match()),
    Command::new(&["next"], ScriptWait::MatchAndTurn, handlers::next)
        .only_if(is_outside_own_match)
        .help("show the next move (or just press Enter)", |at| at.screen.replay().is_some()),
    Command::new(&["back"], ScriptWait::MatchAndTurn, handlers::back)
        .only_if(is_in_replay)
        .help("go back a move", always),
    Command::new(&["goto"], ScriptWait::MatchAndTurn, handlers::goto)
        .takes(Required("NUMBER"))
        .only_if(is_in_replay)
        .help("go forwards or back to that move", always),
    Command::new(&["auto"], ScriptWait::MatchAndTurn, handlers::auto)
        .help("move for you, at a pace to watch; Enter stops it", |at| {
            at.plays(Playing::has_autopilot)
        }),
    Command::new(&["skip"], ScriptWait::MatchAndTurn, handlers::skip)
        .help("go to the end without pauses", |at| {
            at.plays(Playing::has_autopilot) || at.screen.replay().is_some()
        }),
    Command::new(&["review"], ScriptWait::MatchAndTurn, handlers::review)
        .verbatim()
        .takes(Optional("NAME"))
        .help("go to the end, and set each shot against the expert's", |at| {
            at.screen.replay().is_some_and(|it| it.current().game().has_review())
        }),
    Command::new(&["board", "boards"], ScriptWait::MatchStart, handlers::board)
        .harmless()
        .help("show where things stand", |at| at.screen.is_in_match()),
    Command::new(&["look"], ScriptWait::MatchStart, handlers::look)
        .harmless()
        .takes(Required("CELL"))
        .help("what is known there (or `B5?`, `row 5`, `column B`)", |at| {
            at.screen.is_in_match()
                && at.screen.shown_match().is_some_and(|it| it.game().has_cells())
        }),
    Command::new(&["claim"], ScriptWait::MatchStart, handlers::claim)
        .help("take the win, once your opponent has been away long enough", |at| {
            at.plays(Playing::is_opponent_away)
        }),
    Command::new(&["hurry"], ScriptWait::MatchStart, handlers::hurry)
        .help("give an opponent who has been idle a minute one minute more", |at| {
            at.plays(Playing::is_opponent_off_the_clock)
        }),
    Command::new(&["abort"], ScriptWait::MatchStart, handlers::abort)
        .help("call the match off, with no winner", |at| {
            at.plays(|playing| playing.abort().is_some())
        }),
    Command::new(&["resign"], ScriptWait::MatchStart, handlers::resign)
        .help("give the match up", |at| at.screen.playing().is_some()),
    Command::new(&["lobby"], ScriptWait::Nothing, handlers::lobby)
        .help("step out, while this waits for you", |at| at.screen.can_wait()),
    Command::new(&["leave"], ScriptWait::Nothing, handlers::leave)
        .help("back to the lobby", |at| {
            !matches!(at.screen, Screen::Lobby | Screen::Playing(_) | Screen::Curtain(_))
        }),
    Command::new(&["say"], ScriptWait::Nothing, handlers::say)
        .verbatim()
        .takes(Required("TEXT"))
        .help("chat to the lobby", |at| at.audience == Audience::Lobby),
    Command::new(&["say"], ScriptWait::Nothing, handlers::say)
        .verbatim()
        .takes(Required("TEXT"))
        .help("chat to this table only", |at| at.audience == Audience::Table),
    Command::new(&["tell"], ScriptWait::Nothing, handlers::tell)
        .verbatim()
        .takes(Required("NAME TEXT"))
        .help("chat to one person", |at| at.audience != Audience::Nobody),
    Command::new(&["mute"], ScriptWait::Nothing, handlers::mute)
        .verbatim()
        .takes(Required("NAME"))
        .help("hide their chat and challenges, until `unmute`", is_multiplayer),
    Command::new(&["unmute"], ScriptWait::Nothing, handlers::unmute)
        .verbatim()
        .takes(Required("NAME")),
    Command::new(&["invite"], ScriptWait::Nothing, handlers::invite)
        .harmless()
        .help("what to tell a friend", |at| at.mode.host().is_some()),
    Command::new(&["link"], ScriptWait::Nothing, handlers::link)
        .help("carry your name to another device", |at| is_multiplayer(at) && !at.mode.is_guest()),
    Command::new(&["login"], ScriptWait::Turn, handlers::login)
        .takes(Required("CODE"))
        .only_if(|at| at.dialog.is_none() || is_asked_for_name(at))
        .help("use your name from another device, where `link` gives the code", is_asked_for_name),
    Command::new(&["bell"], ScriptWait::Nothing, handlers::bell)
        .takes(Switch)
        .help("the alert when it is your turn", |at| is_multiplayer(at) && !at.mode.is_guest()),
    RESUME,
    Command::new(&["colour", "color"], ScriptWait::Nothing, handlers::colour)
        .takes(Switch)
        .only_if(|at| at.mode.is_guest() && !matches!(at.dialog, Some(Dialog::Password)))
        .help("turn colour on or off", always),
    Command::new(&["rules"], ScriptWait::Nothing, handlers::rules)
        .harmless()
        .help("how the game goes", always),
    Command::order(&["status"], "how the server is doing", orders::status).harmless(),
    Command::order(&["who"], "who is here", handlers::who).harmless().takes(Unlisted),
    Command::order(&["kick"], "remove them for now; they lose their match", orders::kick)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["ban"], "the same, and keep them out", orders::ban)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["unban"], "let them back in", orders::unban)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["silence"], "stop their chat", orders::silence)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["unsilence"], "let them chat again", orders::unsilence)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["rename"], "change a name, and keep its record", orders::rename)
        .verbatim()
        .takes(Required("NAME to NEW")),
    Command::order(&["link"], "make a code that gives a lost name back", orders::link)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["announce"], "tell everybody", orders::announce)
        .verbatim()
        .takes(Required("TEXT")),
    Command::order(&["motd"], "set the message of the day; `off` clears it", orders::motd)
        .verbatim()
        .takes(Required("TEXT")),
    Command::order(&["members"], "everybody who holds a name", orders::members)
        .harmless()
        .takes(Optional("PAGE")),
    Command::order(&["forget"], "remove a name and its chat for good", orders::forget)
        .verbatim()
        .takes(Required("NAME")),
    Command::order(&["page"], "a link that opens the host's page", orders::page),
    Command::order(&["results"], "every finished match, as CSV", orders::results)
        .verbatim()
        .takes(Optional("FILE")),
    Command::order(&["backup"], "copy all that a restore needs", orders::backup)
        .verbatim()
        .takes(Required("FILE")),
    HELP.help("this list; `help host` adds kick, ban and more", |at| at.is_operator),
    HELP.help("this list", |at| !at.is_operator),
    QUIT,
];

const RESUME: Command = Command::new(&["resume"], ScriptWait::Turn, handlers::resume_as_guest)
    .takes(Required("CODE"))
    .only_if(|at| {
        at.mode.is_guest() && matches!(at.dialog, Some(Dialog::Name { .. } | Dialog::Password))
    });

const HELP: Command = Command::new(&["help", "?"], ScriptWait::Nothing, help)
    .harmless()
    .takes(Unlisted)
    .only_if(always);

const QUIT: Command = Command::new(&["quit", "exit"], ScriptWait::Autopilot, handlers::quit)
    .only_if(always)
    .help("leave Wardroom; a running match is kept", always);

fn always(_: &Situation<'_>) -> bool {
    true
}

fn is_asked_for_name(at: &Situation<'_>) -> bool {
    matches!(at.dialog, Some(Dialog::Name { .. }))
}

/// An invitation can come while the player is choosing a game.
fn is_asked_nothing_but_a_game(at: &Situation<'_>) -> bool {
    at.dialog.is_none_or(|dialog| matches!(dialog, Dialog::Game(_)))
}

fn is_in_replay(at: &Situation<'_>) -> bool {
    at.dialog.is_none() && at.screen.replay().is_some()
}

fn can_begin(at: &Situation<'_>) -> bool {
    at.role.is_some_and(|role| role.can_begin)
}

fn can_direct(at: &Situation<'_>) -> bool {
    at.role.is_some_and(|role| role.can_direct && !role.can_begin)
}

fn is_challenged(at: &Situation<'_>) -> bool {
    at.challenge.is_some_and(|challenge| !challenge.is_own)
}

fn is_multiplayer(at: &Situation<'_>) -> bool {
    !at.mode.is_solo()
}

fn is_multiplayer_outside_match(at: &Situation<'_>) -> bool {
    is_multiplayer(at) && !at.screen.is_in_match()
}

/// In the player's own match the game reads the line instead: `n` may be a column.
fn is_outside_own_match(at: &Situation<'_>) -> bool {
    at.dialog.is_none() && !matches!(at.screen, Screen::Playing(_) | Screen::Curtain(_))
}

/// The command that `line` is, if it is one here.
pub fn find(line: &str, screens: &Screens, cx: &Context) -> Option<Invocation> {
    let at = Situation::new(screens, cx);
    let parse = |line: &str| Invocation::parse(line, COMMANDS.iter().filter(|it| it.applies(&at)));
    parse(line).or_else(|| parse(&format!("{} {line}", implied_word(line, at.screen, cx)?)))
}

/// The command that a line stands for without naming it.
fn implied_word(line: &str, screen: &Screen, cx: &Context) -> Option<&'static str> {
    let phrase = Phrase::new(line);
    let names_game =
        || catalog::games().any(|it| phrase.words().split(' ').next() == Some(it.name));
    if screen.shown_match().is_some_and(|shown| shown.game().is_look(&phrase)) {
        Some("look")
    } else if cx.settings.is_at_terminal && !screen.is_in_match() && names_game() {
        Some("play")
    } else {
        is_table_code(line).then_some("join")
    }
}

pub fn is_quit(line: &str) -> bool {
    Invocation::parse(line, [&QUIT]).is_some_and(|quit| !quit.is_question())
}

/// `false` for a line that would be taken for a command when the password is asked for.
pub fn can_be_password(line: &str) -> bool {
    Invocation::parse(line, [&HELP, &QUIT, &RESUME]).is_none()
}

/// Somebody who has not noticed the question of their name would otherwise be called `join`.
pub fn check_not_command(name: &str) -> Result<(), Refusal> {
    const MOVES: [&str; 6] = ["random", "ready", "done", "undo", "flip", "fire"];
    let commands = COMMANDS.iter().flat_map(Command::words).copied();
    let mut words = commands.chain(MOVES).chain(catalog::games().map(|game| game.name));
    match words.find(|&word| word == name.trim()) {
        Some(word) => Err(Code::BadName.refuse(format!(
            "\"{word}\" is a command, and your name comes first. If it is your name, give it a capital."
        ))),
        None => Ok(()),
    }
}

pub fn operators_commands() -> Vec<HelpEntry> {
    COMMANDS.iter().filter_map(Command::order_entry).collect()
}

/// All that can be typed now: answers or moves first, then commands.
pub fn offered(screens: &Screens, cx: &Context) -> Vec<HelpEntry> {
    let at = Situation::new(screens, cx);
    let mut entries = match (at.dialog, at.screen.playing()) {
        (Some(dialog), _) => dialog.help(),
        (None, Some(playing)) => playing.help(),
        (None, None) => Vec::new(),
    };
    entries.extend(COMMANDS.iter().filter_map(|command| command.help_entry(&at)));
    entries
}

/// The few entries that matter most now, and the way to the rest.
fn shortlist(mut entries: Vec<HelpEntry>) -> Vec<HelpEntry> {
    const MOST: usize = 6;
    const SELDOM: &[&str] = &[
        "share",
        "games",
        "verify",
        "tournament",
        "enter",
        "who",
        "list",
        "watch",
        "top",
        "stats",
        "history",
        "replay",
        "board",
        "look",
        "hurry",
        "tell",
        "mute",
        "link",
        "bell",
        "help",
        "across",
        "down",
        "abort",
        "cancel",
    ];
    if entries.len() > MOST {
        let quit = entries.pop();
        entries.retain(|it| it.command().is_none_or(|(word, _)| !SELDOM.contains(&word)));
        entries.truncate(MOST - 1);
        entries.extend(
            quit.into_iter().chain([HelpEntry::example("help all", "all that you can type now")]),
        );
    }
    entries
}

/// The one handler that reads the table, and so sits beside it.
fn help(screens: &mut Screens, cx: &mut Context, arguments: &Arguments) -> Handled {
    let answer = match handlers::game_options(arguments.text()) {
        Some(options) => Answer::Options { options },
        None if ["host", "admin", "operator"].contains(&arguments.text()) => {
            Answer::Commands { commands: operators_commands() }
        }
        None if cx.settings.is_at_terminal && arguments.text() != "all" => {
            Answer::Commands { commands: shortlist(offered(screens, cx)) }
        }
        None => Answer::Commands { commands: offered(screens, cx) },
    };
    cx.emit(answer);
    screens.prompt(cx);
    Ok(())
}
