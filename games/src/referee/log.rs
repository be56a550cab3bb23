//! The steps of one match, packed tightly because a server holds thousands of these.

use wardroom_protocol::{BySeat, Commitment, Seat, Secret, Step};

use super::Salt;

/// Owns a match's steps and secrets. The referee appends, and the hub reads each viewer's steps.
#[derive(Debug)]
pub struct Log {
    salt: Salt,
    entries: Vec<Entry>,
    /// Every step's public event, end to end.
    public: Vec<u8>,
    /// For the few steps whose mover sees more: the step, and that fuller event.
    private: Vec<(u32, Vec<u8>)>,
    /// What each commitment hides, by step.
    secrets: Vec<(u32, Vec<u8>)>,
    /// The commitments that players made themselves, by step.
    seals: Vec<(u32, Commitment)>,
    moves: BySeat<u32>,
}

#[derive(Debug)]
struct Entry {
    by: Option<Seat>,
    awaited: BySeat<bool>,
    /// Whether the step is in `private`, `secrets` or `seals`. Most are not, and skip the searches.
    has_hidden: bool,
    public_end: u32,
}

fn at_step(items: &[(u32, Vec<u8>)], number: u32) -> Option<&[u8]> {
    let index = items.binary_search_by_key(&number, |(step, _)| *step).ok()?;
    Some(&items[index].1)
}

impl Log {
    pub fn new(salt: Salt) -> Self {
        let (entries, public, private, secrets, seals) = Default::default();
        Self { salt, entries, public, private, secrets, seals, moves: BySeat::default() }
    }

    pub fn append(
        &mut self,
        by: Option<Seat>,
        awaited: BySeat<bool>,
        public: &[u8],
        for_mover: Option<Vec<u8>>,
        secret: Option<Vec<u8>>,
    ) {
        let number = self.steps();
        let has_hidden = for_mover.is_some() || secret.is_some();
        self.private.extend(for_mover.map(|event| (number, event)));
        self.secrets.extend(secret.map(|body| (number, body)));
        self.public.extend(public);
        self.entries.push(Entry { by, awaited, has_hidden, public_end: self.public.len() as u32 });
        if let Some(seat) = by {
            self.moves[seat] += 1;
        }
    }

    /// Adds a step whose secret its mover keeps.
    pub fn append_sealed(
        &mut self,
        by: Seat,
        awaited: BySeat<bool>,
        public: &[u8],
        seal: Commitment,
    ) {
        self.seals.push((self.steps(), seal));
        self.append(Some(by), awaited, public, None, None);
        if let Some(entry) = self.entries.last_mut() {
            entry.has_hidden = true;
        }
    }

    /// Gives the mover of an earlier step a fuller event.
    pub fn show_mover(&mut self, number: u32, event: Vec<u8>) {
        if let Err(index) = self.private.binary_search_by_key(&number, |(step, _)| *step) {
            self.private.insert(index, (number, event));
        }
    }

    pub fn steps(&self) -> u32 {
        self.entries.len() as u32
    }

    pub fn moves_by(&self, seat: Seat) -> u32 {
        self.moves[seat]
    }

    pub fn awaited(&self) -> BySeat<bool> {
        self.entries.last().map(|entry| entry.awaited).unwrap_or_default()
    }

    /// The seat that sees more of a step than everybody else, if one does.
    pub fn private_viewer(&self, number: u32) -> Option<Seat> {
        let entry = self.entries.get(number as usize).filter(|entry| entry.has_hidden)?;
        at_step(&self.private, number).and(entry.by)
    }

    /// A step as a seat sees it, or as a watcher (`None`) does.
    pub fn step(&self, number: u32, viewer: Option<Seat>) -> Option<Step> {
        let index = number as usize;
        let &Entry { by, awaited, has_hidden, public_end } = self.entries.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.entries[before].public_end);
        let hidden = |items| if has_hidden { at_step(items, number) } else { None };
        let private = hidden(&self.private).filter(|_| viewer.is_some() && viewer == by);
        let event = private.unwrap_or(&self.public[start as usize..public_end as usize]).to_vec();
        let commitment = hidden(&self.secrets).map(|body| self.secret(number, body).commitment());
        let seal = || self.seals.iter().find(|&&(step, _)| step == number).map(|&(_, seal)| seal);
        let commitment = commitment.or_else(|| has_hidden.then(seal)?);
        Some(Step { number, by, awaited, commitment, event })
    }

    /// Everything that the referee committed to. It must not be sent until the match is over.
    pub fn secrets(&self) -> Vec<Secret> {
        self.secrets.iter().map(|(step, body)| self.secret(*step, body)).collect()
    }

    fn secret(&self, step: u32, body: &[u8]) -> Secret {
        Secret { step, salt: self.salt.derive("commitment", step), body: body.to_vec() }
    }
}
