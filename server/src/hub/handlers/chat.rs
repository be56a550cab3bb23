//! Chat: at a table, in the lobby, or to one person, and from the operator to everybody.

use wardroom_protocol::{ChatLine, Code, MatchId, Notice, Refusal, text};

use super::next::Next;
use super::sanctions::OPERATOR_LOG;
use super::{naming, seating};
use crate::hub::caller::ConnectionId;
use crate::hub::first_release;
use crate::hub::parts::{Lobby, Matches, Operator, Outbox, Policy, Rated, Requester, Sessions};
use crate::records::Record;

/// Chats to the requester's table, or to the lobby if they are at none.
pub fn say(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &Matches,
    outbox: &mut Outbox,
    who: &Requester,
    typed: &str,
) -> Result<Next, Refusal> {
    if table_of(sessions, who).is_some() {
        return say_at_table(sessions, lobby, matches, outbox, who, typed);
    }
    let ChatLine { from, text } = accept_line(sessions, who, typed)?;
    outbox.send_all(sessions.in_lobby(), &Notice::Chat { from, text, at_table: false });
    Ok(Next::Done)
}

pub fn say_at_table(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &Matches,
    outbox: &mut Outbox,
    who: &Requester,
    typed: &str,
) -> Result<Next, Refusal> {
    let no_table = || Code::NotAtTable.refuse("You are at no table, so nobody heard that.");
    let id = table_of(sessions, who).ok_or_else(no_table)?;
    let line = accept_line(sessions, who, typed)?;
    let chat = Notice::Chat { from: line.from.clone(), text: line.text.clone(), at_table: true };
    outbox.send_all(audience(sessions, lobby, matches, id), &chat);
    outbox.save(Record::Said(id, line.clone()));
    lobby.chat.add(id, line);
    Ok(Next::Done)
}

/// Chats to the person whose name begins `line`. It is not saved.
pub fn tell(
    sessions: &mut Sessions,
    outbox: &mut Outbox,
    who: &Requester,
    line: &str,
) -> Result<Next, Refusal> {
    let (player, typed) = match naming::readings(sessions, line)?[..] {
        [only] => only,
        // A guess could give a private line to the wrong person.
        ref several => {
            let names =
                several.iter().map(|&(id, _)| format!("`tell \"{}\" …`", sessions.name_of(id)));
            let ways = names.collect::<Vec<_>>().join(" or ");
            return Err(Code::AmbiguousName.refuse(format!("Who is that for? Type {ways}.")));
        }
    };
    let to = sessions.name_of(player);
    if typed.is_empty() {
        return Err(Code::BadChat.refuse(format!("Tell them what? Try `tell {to} hello`.")));
    }
    let ChatLine { from, text } = accept_line(sessions, who, typed)?;
    let listener = sessions.connection_of(player).filter(|_| player != who.player);
    if sessions.is_lasting(player) {
        let both = listener.into_iter().chain([who.connection]);
        outbox.send_all(both, &Notice::Told { from, to, text });
    } else {
        // A released client knows only the lobby's chat and a table's.
        let marked = format!("(only to you) {text}");
        outbox
            .send_all(listener, &Notice::Chat { from: from.clone(), text: marked, at_table: true });
        outbox.send(who.connection, &Notice::Told { from, to, text });
    }
    Ok(Next::Done)
}

pub fn announce(
    sessions: &Sessions,
    outbox: &mut Outbox,
    by: &Operator,
    typed: &str,
) -> Result<Next, Refusal> {
    let text = text::chat_line(typed)?;
    tracing::info!(target: OPERATOR_LOG, text, by = by.label, "announce");
    let (mut current, mut older) = (vec![by.connection], Vec::new());
    for (connection, caller) in sessions.logged_in().filter(|&(id, _)| id != by.connection) {
        if caller.knows_moderation() { &mut current } else { &mut older }.push(connection);
    }
    outbox.send_all(older, &first_release::from_operator(&text));
    outbox.send_all(current, &Notice::Announcement { text });
    Ok(Next::Done)
}

pub fn send_motd(sessions: &Sessions, policy: &Policy, outbox: &mut Outbox, to: ConnectionId) {
    let (Some(text), Some(caller)) = (&policy.motd, sessions.caller(to)) else { return };
    outbox.send(to, &first_release::or_chat(caller, Notice::Motd { text: text.clone() }, text));
}

fn accept_line(sessions: &mut Sessions, who: &Requester, typed: &str) -> Result<ChatLine, Refusal> {
    let text = text::chat_line(typed)?;
    sessions.count(Rated::Chat, who.connection, who.now)?;
    Ok(ChatLine { from: sessions.name_of(who.player), text })
}

fn table_of(sessions: &Sessions, who: &Requester) -> Option<MatchId> {
    who.place.table().or_else(|| sessions.following(who.connection))
}

/// Everybody connected at a table, whether it is open, playing or finished.
fn audience(
    sessions: &Sessions,
    lobby: &Lobby,
    matches: &Matches,
    id: MatchId,
) -> Vec<ConnectionId> {
    let mut players = seating::players_at(sessions, lobby, id);
    players.extend(lobby.table(id).map(|table| table.owner.id));
    players.extend(sessions.watchers(id));
    let mut connections = Vec::new();
    if let Some(running) = matches.get(id) {
        players.extend(running.players().map(|(_, person)| person.id));
        connections.extend(running.followers().connections());
    }
    connections.extend(players.into_iter().filter_map(|player| sessions.connection_of(player)));
    connections.sort_unstable();
    connections.dedup();
    connections
}
