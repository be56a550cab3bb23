//! What the operator can see of the server as a whole.

use wardroom_protocol::{ByDoor, Export, Notice, Status};

use super::next::Next;
use super::sanctions::OPERATOR_LOG;
use crate::hub::caller::{ConnectionId, Entrance};
use crate::hub::parts::{Lobby, Matches, Operator, Outbox, Policy, Sessions, Timers, Troubles};
use crate::records::Summary;

/// How much of each thing is in memory.
#[derive(Clone, Copy, Debug)]
pub struct Census {
    pub people: ByDoor,
    pub tables: u32,
    pub matches: u32,
}

pub fn census(sessions: &Sessions, lobby: &Lobby, matches: &Matches) -> Census {
    let mut people = ByDoor::default();
    for (_, caller) in sessions.logged_in() {
        *match caller.entrance {
            Entrance::Client => &mut people.client,
            Entrance::Browser => &mut people.browser,
            Entrance::Text => &mut people.text,
        } += 1;
    }
    Census { people, tables: lobby.open_count() as u32, matches: matches.count() as u32 }
}

pub fn report(
    policy: &Policy,
    timers: &Timers,
    troubles: &Troubles,
    outbox: &mut Outbox,
    asker: ConnectionId,
    Census { people, tables, matches }: Census,
    store: Summary,
) -> Next {
    let status = Status {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        uptime_seconds: timers.uptime_seconds(),
        people,
        tables,
        matches,
        shelved_matches: store.shelved_matches,
        store_bytes: store.bytes,
        most_store_bytes: store.most_bytes,
        has_password: policy.password.is_some(),
        has_chat: !policy.is_chat_off,
        banned: store.banned,
        silenced: store.silenced,
        last_error: troubles.last_error(timers.date()),
    };
    outbox.send(asker, &Notice::Status(status));
    Next::Done
}

/// `Done` waits for the disk like any notice, so the operator's copy will lack nothing said so far.
pub fn allow_export(by: &Operator, export: Export) -> Next {
    tracing::info!(target: OPERATOR_LOG, by = by.label, "{}", <&str>::from(export));
    Next::Done
}
