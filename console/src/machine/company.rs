//! Brings people at terminals together: it says who has come, and what Enter would start.

use std::sync::Arc;

use wardroom_games::catalog;
use wardroom_protocol::text::plain_spelling;
use wardroom_protocol::{Activity, Opponent, Presence, Request, Spec, TableRef};

use super::context::Context;
use super::screens::{Screen, Screens};
use crate::view::{Lobby, Prompt, Remark, Setup, TableRow};

/// In a larger lobby, a line for each arrival would bury the rest.
const SMALL_LOBBY: u32 = 8;

/// Takes the lobby's new state.
pub fn handle_lobby(screens: &Screens, cx: &mut Context, lobby: Lobby) {
    let offered = offer(cx).map(|(prompt, _)| prompt);
    let lobby = Arc::new(lobby);
    let before = cx.lobby.replace(Arc::clone(&lobby));
    if !cx.settings.is_at_terminal {
        return;
    }
    if let Some(before) = before.filter(|_| lobby.total_people <= SMALL_LOBBY) {
        let is_new = |it: &&Presence| before.people.iter().all(|known| known.name != it.name);
        for person in lobby.people.iter().filter(is_new) {
            cx.emit(Remark::Arrived { name: person.name.clone() });
        }
    }
    let is_in_lobby = matches!(screens.screen(), Screen::Lobby) && screens.dialog().is_none();
    if is_in_lobby && offer(cx).map(|(prompt, _)| prompt) != offered {
        screens.prompt(cx);
    }
}

/// The one match that Enter would start from the lobby, if it is plain which, and how to ask for it.
pub fn offer(cx: &Context) -> Option<(Prompt, Request)> {
    if !cx.settings.is_at_terminal || cx.tracker.current_role().is_some() {
        return None;
    }
    if let Some(challenge) = cx.social.challenge() {
        let accept = Prompt::Accept { name: challenge.name.clone() };
        return (!challenge.is_own).then_some((accept, Request::Accept(challenge.id)));
    }
    let lobby = cx.lobby.as_ref()?;
    let is_free = |it: &&Presence| it.state == Activity::Free && is_other(cx, &it.name);
    match (&lobby.tables[..], &lobby.people.iter().filter(is_free).collect::<Vec<_>>()[..]) {
        ([only], _) if is_other(cx, &only.host) => {
            Some((Prompt::SitWithHost { host: only.host.clone() }, join(only)))
        }
        ([], [only]) => {
            let spec = Spec { game: catalog::DEFAULT_GAME.to_owned(), options: Vec::new() };
            let opponent = Opponent::Person(only.name.clone());
            Some((Prompt::Meet { name: only.name.clone() }, Request::NewMatch { spec, opponent }))
        }
        _ => None,
    }
}

pub fn join(table: &TableRow) -> Request {
    Request::Join(TableRef { number: Some(table.id.0), ..TableRef::default() })
}

/// Somebody else's open table for just this game.
pub fn table_for(cx: &Context, spec: &Spec) -> Option<TableRow> {
    let (lobby, setup) =
        (cx.lobby.as_ref().filter(|_| cx.settings.is_at_terminal)?, Setup::from(spec));
    lobby.tables.iter().find(|it| it.setup == setup && is_other(cx, &it.host)).cloned()
}

/// Whether `text` begins with the name of somebody else who is here.
pub fn names_somebody(cx: &Context, text: &str) -> bool {
    let text = plain_spelling(text);
    let mut people = cx.lobby.iter().flat_map(|lobby| &lobby.people);
    people.any(|it| is_other(cx, &it.name) && text.starts_with(&plain_spelling(&it.name)))
}

fn is_other(cx: &Context, name: &str) -> bool {
    cx.connection.name() != Some(name) && !cx.social.is_muted(name)
}
