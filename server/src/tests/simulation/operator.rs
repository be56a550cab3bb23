//! Bans Ann and renames everybody at random, and checks that what was confirmed holds.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use wardroom_console::view::{Event, Report};
use wardroom_protocol::{Code, Notice, Request, Sanction};

use super::{ALIASES, Counts, OPERATOR, PEOPLE};
use crate::hub::ConnectionId;
use crate::tests::world::World;

/// Ann shares a key with Bob and Cy, and has a second one, so she alone is banned.
pub fn random_order(rng: &mut ChaCha8Rng) -> String {
    let ann = ALIASES[0].choose(rng).unwrap();
    let [one, other] = ALIASES.choose(rng).unwrap();
    match rng.random_range(0..13) {
        0 => format!("kick {ann}"),
        1..3 => format!("ban {ann}"),
        3..8 => format!("unban {ann}"),
        8..10 => format!("rename {one} to {other}"),
        10 => "motd Welcome aboard".into(),
        _ => format!("rename {other} to {one}"),
    }
}

#[derive(Default)]
pub struct OrderCheck {
    /// How much of what each client heard has been checked.
    heard: [usize; OPERATOR + 1],
    orders_seen: usize,
    reports_seen: usize,
    /// While a confirmed ban is the last word: the connections that were open when it came.
    ban: Option<Vec<ConnectionId>>,
    counts: Counts,
}

impl OrderCheck {
    pub fn observe(&mut self, world: &World) {
        let is_ban = |it: &Event| {
            matches!(it, Event::Report(Report::Sanctioned { sanction: Sanction::Ban, .. }))
        };
        let shown = &world.clients[OPERATOR].shown;
        let seen = std::mem::replace(&mut self.reports_seen, shown.len());
        if shown.get(seen..).unwrap_or(shown).iter().any(is_ban) {
            self.ban = Some(world.clients.iter().filter_map(|it| it.connection).collect());
        }
        // Several orders can leave at once, and an unban may leave before the ban is confirmed.
        let sent = &world.clients[OPERATOR].sent;
        let new = &sent[std::mem::replace(&mut self.orders_seen, sent.len())..];
        let is_unban =
            |it: &Request| matches!(it, Request::Sanction { sanction: Sanction::Unban, .. });
        if new.iter().chain(sent.last()).any(is_unban) {
            self.ban = None;
        }

        for (person, devices) in PEOPLE.iter().enumerate() {
            for &who in *devices {
                let is_later = |open: &Vec<_>| {
                    world.clients[who].connection.is_some_and(|it| !open.contains(&it))
                };
                let is_barred = person == 0 && self.ban.as_ref().is_some_and(is_later);
                for notice in self.news(world, who) {
                    self.check(person, is_barred, notice);
                }
            }
        }
    }

    pub fn into_counts(self) -> Counts {
        self.counts
    }

    fn news<'w>(&mut self, world: &'w World, who: usize) -> &'w [Notice] {
        let heard = &world.clients[who].heard;
        &heard[std::mem::replace(&mut self.heard[who], heard.len())..]
    }

    fn check(&mut self, person: usize, is_barred: bool, notice: &Notice) {
        let mut count = |what| *self.counts.entry(what).or_default() += 1;
        match notice {
            Notice::Welcome(welcome) => {
                let name = &welcome.name;
                assert!(!is_barred, "a banned player got in");
                assert!(ALIASES[person].contains(&name.as_str()), "somebody got another's name");
                if name == ALIASES[person][1] {
                    count("returns under a new name");
                }
            }
            Notice::Refused(refusal) | Notice::Goodbye(refusal) if refusal.is(Code::Banned) => {
                assert_eq!(person, 0, "a ban caught somebody else");
                if is_barred {
                    count("bans upheld");
                }
            }
            Notice::Refused(refusal) => {
                assert!(!refusal.is(Code::NameTaken), "somebody lost their name");
            }
            _ => {}
        }
    }
}
