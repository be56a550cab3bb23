//! What must hold, whatever went wrong on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use wardroom_games::battleships::{Event, Move};
use wardroom_protocol::limits::PLACE_KEPT;
use wardroom_protocol::{
    Awaiting, BySeat, Code, MatchId, MatchInfo, MatchResult, Message, Notice, Over, Reason, Reply,
    Request, Ruling, Seat, Step, Welcome, Whereabouts,
};

use super::Counts;
use crate::tests::world::{Client, World};

pub const STEP_LOST: &str = "a heard step is lost";
/// A lost step may since have been played again, differently.
pub const STEP_CHANGED: &str = "a step leaked or changed";

/// A table that its owner was told of is still theirs when they come back in time.
pub struct TableCheck {
    who: usize,
    /// The table, and when they heard of it.
    table: Option<(MatchId, Duration)>,
    heard: usize,
    sent: usize,
    kept: usize,
    last_look: Duration,
}

impl TableCheck {
    pub fn new(who: usize) -> Self {
        Self { who, table: None, heard: 0, sent: 0, kept: 0, last_look: Duration::ZERO }
    }

    pub fn kept(&self) -> usize {
        self.kept
    }

    pub fn observe(&mut self, world: &World) {
        let client = &world.clients[self.who];
        for notice in &client.heard[self.heard..] {
            match (notice, self.table) {
                (Notice::Seated(own), _) => self.table = Some((own.table.id, self.last_look)),
                (Notice::Started(_), _) => self.table = None,
                (Notice::Welcome(welcome), Some((id, since))) => {
                    let Welcome { place, missed, .. } = &**welcome;
                    let is_kept = matches!(place, Whereabouts::Table(own) if own.table.id == id);
                    let has_played = missed.is_some() || matches!(place, Whereabouts::Playing(_));
                    assert!(
                        is_kept || has_played || since + PLACE_KEPT <= world.now,
                        "a table is lost"
                    );
                    self.kept += usize::from(is_kept);
                    self.table = self.table.filter(|_| is_kept);
                }
                _ => {}
            }
        }
        let stays = |request: &Request| {
            matches!(
                request,
                Request::Login(_)
                    | Request::Here
                    | Request::Recall { .. }
                    | Request::Say { .. }
                    | Request::Mute { .. }
                    | Request::Lookup { .. }
                    | Request::Link { .. }
            )
        };
        if !client.sent[self.sent..].iter().all(stays) {
            self.table = None;
        }
        (self.heard, self.sent, self.last_look) =
            (client.heard.len(), client.sent.len(), world.now);
    }
}

/// All that a restarted server has on disk, as a watcher sees it.
#[derive(Default)]
struct Disk {
    steps: BTreeMap<(MatchId, u32), Step>,
    endings: BTreeMap<MatchId, Over>,
    names: BTreeMap<MatchId, BySeat<String>>,
}

impl Disk {
    fn read(world: &mut World, last_id: u64) -> Self {
        world.crash(Duration::ZERO);
        let name = format!("Reader {}", world.clients.len());
        let reader =
            world.arrive_as(crate::tests::world::device(99).unthrottled(), &name, |settings| {
                settings.has_dialogs = false
            });
        for id in 1..=last_id {
            world.types(reader, &format!("watch {id}"));
        }
        let mut disk = Self::default();
        for notice in &world.clients[reader].heard {
            match notice {
                Notice::Step { id, step } => {
                    drop(disk.steps.insert((*id, step.number), step.clone()))
                }
                Notice::Over(over) => drop(disk.endings.insert(over.id, over.clone())),
                Notice::Reply(Reply::Match(info)) => {
                    drop(disk.names.insert(info.id, info.names.clone()))
                }
                _ => {}
            }
        }
        disk
    }

    fn moves_by(&self, id: MatchId, seat: Seat) -> usize {
        let steps = self.steps.range((id, 0)..=(id, u32::MAX));
        steps.filter(|(_, step)| step.by == Some(seat)).count()
    }
}

/// Each finished match on the disk, with its players.
pub fn rulings(world: &mut World, last_id: u64) -> Vec<(MatchId, BySeat<String>, Ruling)> {
    let disk = Disk::read(world, last_id);
    disk.endings.iter().map(|(id, over)| (*id, disk.names[id].clone(), over.ruling)).collect()
}

/// The winner of each that had one.
pub fn winners(world: &mut World, last_id: u64) -> Vec<String> {
    let rulings = rulings(world, last_id).into_iter();
    rulings.filter_map(|(_, names, it)| Some(names[it.outcome.winner()?].clone())).collect()
}

/// Compares all that anybody heard with the disk. `people` lists each person's devices.
pub fn against_the_disk(world: &mut World, people: &[&[usize]], last_id: u64) -> Counts {
    let disk = Disk::read(world, last_id);
    let mut counts = Counts::new();
    for devices in people {
        let clients: Vec<&Client> = devices.iter().map(|&who| &world.clients[who]).collect();
        check_person(&disk, &clients, &mut counts);
    }
    let has_two_aborts = |id| {
        let has_asked = |&who: &usize| world.clients[who].sent.contains(&Request::Abort { id });
        people.iter().filter(|devices| devices.iter().any(has_asked)).count() == 2
    };
    for (&id, Over { ruling, secrets, .. }) in &disk.endings {
        let outcome = ruling.outcome;
        let has_begun = Seat::BOTH.into_iter().all(|seat| disk.moves_by(id, seat) > 0);
        assert!(has_begun || !ruling.is_counted(), "a match that never began was counted");
        if outcome.reason == Reason::Aborted {
            assert!(
                (!has_begun || has_two_aborts(id)) && outcome.result == MatchResult::Void,
                "a match was aborted unfairly"
            );
            *counts.entry("aborts").or_default() += 1;
        }
        assert_ne!(outcome.reason, Reason::Lied, "an honest player was accused");
        for secret in secrets.iter().filter(|secret| secret.body.len() > 8) {
            let hidden = &secret.body[1..];
            let public = &disk.steps[&(id, secret.step)].event;
            assert!(!public.windows(hidden.len()).any(|bytes| bytes == hidden), "a secret leaked");
        }
    }
    counts
}

fn check_person(disk: &Disk, clients: &[&Client], counts: &mut Counts) {
    let heard = || clients.iter().flat_map(|client| &client.heard);
    let sent = || clients.iter().flat_map(|client| &client.sent);
    let mut count = |what| *counts.entry(what).or_default() += 1;
    let mut seats: BTreeMap<MatchId, Seat> = BTreeMap::new();
    // A match on one device is private, so it cannot be read back.
    let (shared, public): (Vec<_>, Vec<_>) =
        heard().flat_map(matches_named).partition(|it| it.is_shared);
    let is_shared = |id: &MatchId| shared.iter().any(|info| info.id == *id);
    for info in public {
        assert!(disk.endings.contains_key(&info.id), "a match that was heard of is lost");
        seats.extend(info.seat.map(|seat| (info.id, seat)));
    }
    let is_off =
        |id| heard().any(|it| matches!(it, Notice::ChallengeOff { id: off, .. } if *off == id));
    let was_accepted = |id| sent().any(|it| *it == Request::Accept(id)) && !is_off(id);
    for notice in heard() {
        match notice {
            Notice::Step { id, .. } | Notice::Over(Over { id, .. }) if is_shared(id) => {
                assert!(!disk.names.contains_key(id), "a private match was shown")
            }
            Notice::Welcome(welcome) if welcome.missed.is_some() => count("endings missed"),
            Notice::Awaiting { id, what: Awaiting::Answer { step, by, body } } => {
                // Only the end of play may take a saved volley away.
                if let Some(saved) = disk.steps.get(&(*id, *step)) {
                    let Ok(Event::Fired(shots)) = Event::decode(&saved.event) else { panic!() };
                    assert_eq!(saved.by, Some(*by), "a saved volley changed");
                    let fired = Move::Fire(shots.iter().map(|shot| shot.at).collect());
                    assert_eq!(fired.encode(), *body, "a saved volley changed");
                    count("sealed volleys");
                }
            }
            Notice::Over(over) if over.ruling.is_unconfirmed() => {
                let (told, saved) = (over.ruling.outcome, disk.endings[&over.id].ruling.outcome);
                assert_eq!(told, saved, "an honest win was reversed");
                count("unconfirmed endings")
            }
            Notice::Settled { info, ruling } => assert_eq!(*ruling, disk.endings[&info.id].ruling),
            Notice::Step { id, step } => {
                let saved = disk.steps.get(&(*id, step.number)).expect(STEP_LOST);
                assert_eq!(
                    (step.by, step.commitment),
                    (saved.by, saved.commitment),
                    "a step changed"
                );
                let is_own_secret = step.commitment.is_some() && step.by == seats.get(id).copied();
                assert!(is_own_secret || step == saved, "{STEP_CHANGED}");
                count("steps");
            }
            Notice::Over(over) => {
                let saved = &disk.endings[&over.id];
                // A locked fleet is added when its owner returns.
                let is_kept = over.secrets.iter().all(|secret| saved.secrets.contains(secret));
                assert!(over.ruling == saved.ruling && is_kept, "an ending changed");
            }
            Notice::Challenged(challenge) if was_accepted(challenge.id) => {
                count("challenges accepted")
            }
            _ => {}
        }
    }
    for (id, seat) in seats {
        let numbers = sent().filter_map(|request| match request {
            Request::Move { id: of, number, .. } if *of == id => Some(*number),
            _ => None,
        });
        let meant = numbers.collect::<BTreeSet<u32>>().len();
        assert!(disk.moves_by(id, seat) <= meant, "a move was applied twice");
    }
    if let [_, phone] = clients {
        let is_welcome = |notice: &Notice| matches!(notice, Notice::Welcome(_));
        if let Some(first) = phone.heard.iter().position(is_welcome) {
            let is_refusal =
                |notice: &Notice| matches!(notice, Notice::Refused(it) if it.is(Code::NameTaken));
            assert!(!phone.heard[first..].iter().any(is_refusal), "a linked device lost its name");
            count("devices linked");
        }
    }
}

fn matches_named(notice: &Notice) -> Vec<&MatchInfo> {
    match notice {
        Notice::Started(info) | Notice::Reply(Reply::Match(info)) => vec![info],
        Notice::Welcome(welcome) => match &welcome.place {
            Whereabouts::Playing(info) | Whereabouts::Finished(info) => {
                welcome.missed.iter().chain([info]).collect()
            }
            _ => welcome.missed.iter().collect(),
        },
        _ => Vec::new(),
    }
}
