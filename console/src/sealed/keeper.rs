//! Decides what the server may be told about a sealed fleet.

use wardroom_games::battleships::{Answer, Battle, Cell, Event, Fleet, Move, Shot, board_of};
use wardroom_protocol::{Message, Seat, Secret, Spec, Step};

use super::file::{FleetFile, volley_text};
use crate::view::Objection;

/// Owns a sealed fleet, and follows the match by the rules, whatever the server says is awaited.
///
/// After its first [`Objection`] it answers no more. Whoever holds it saves its
/// [`file`](Self::file) before sending anything that it returns.
pub struct Keeper {
    file: FleetFile,
    fleet: Fleet,
    seat: Seat,
    /// The step that carries the fleet's commitment.
    sealed_in: u32,
    battle: Battle,
    next_step: u32,
}

impl Keeper {
    /// Takes over at the last of `steps`, which must be the one that sealed the fleet in `file`.
    pub fn new(file: FleetFile, spec: &Spec, steps: &[Step]) -> Option<Self> {
        let sealing = steps.last().filter(|step| step.commitment == Some(file.commitment()))?;
        let own_spec = Spec { options: file.options.clone(), ..spec.clone() };
        let board = board_of(&own_spec)?;
        let Move::Place(ships) = Move::decode(&file.secret(0).body).ok()? else { return None };
        let mut keeper = Self {
            file,
            fleet: Fleet::whole(board, &ships).ok()?,
            seat: sealing.by?,
            sealed_in: sealing.number,
            battle: Battle::new(board),
            next_step: 0,
        };
        keeper.object_if((own_spec != *spec).then_some(Objection::OtherRules));
        steps.iter().for_each(|step| keeper.follow(step));
        Some(keeper)
    }

    pub fn file(&self) -> &FleetFile {
        &self.file
    }

    pub fn objection(&self) -> Option<&Objection> {
        self.file.objection.as_ref()
    }

    pub fn secret(&self) -> Secret {
        self.file.secret(self.sealed_in)
    }

    /// Whether the player may fire.
    pub fn is_in_play(&self) -> bool {
        self.file.objection.is_none() && self.file.revealed_after.is_none()
    }

    /// Takes in the match's next step.
    pub fn follow(&mut self, step: &Step) {
        let objection = self.check_step(step).err();
        self.object_if(objection);
        self.next_step += 1;
    }

    /// The server says that it has sent every step, and whether play has ended.
    pub fn caught_up(&mut self, has_play_ended: bool) {
        let FleetFile { fired, answered, revealed_after, .. } = &self.file;
        let has_lost_steps = fired.keys().chain(answered.keys()).any(|&step| step > self.next_step);
        let plays_on = revealed_after.is_some() && !has_play_ended;
        self.object_if(plays_on.then_some(Objection::PlaysOn));
        self.object_if(has_lost_steps.then_some(Objection::WentBack));
    }

    /// Notes the player's own volley. It replaces one that the server never confirmed.
    pub fn fire(&mut self, cells: &[Cell]) {
        self.file.fired.insert(self.next_step, volley_text(cells));
    }

    /// What the opponent's volley finds, unless there is an objection to saying so.
    pub fn answer(&mut self, step: u32, cells: &[Cell]) -> Option<Vec<Answer>> {
        let (shooter, asked) = (self.seat.other(), volley_text(cells));
        let objection = match self.file.answered.get(&step) {
            _ if self.file.revealed_after.is_some() => Some(Objection::PlaysOn),
            Some(answered) if *answered != asked => {
                Some(Objection::AskedTwice { step, answered: answered.clone() })
            }
            _ if step != self.next_step || self.battle.check_volley(shooter, cells).is_err() => {
                Some(Objection::NoSuchVolley)
            }
            _ => None,
        };
        self.object_if(objection);
        self.caught_up(false);
        self.is_in_play().then(|| {
            self.file.answered.insert(step, asked);
            self.battle.foresee(shooter, cells, &self.fleet).iter().map(|it| it.answer).collect()
        })
    }

    /// Gives the fleet up for checking. There is no playing on after this.
    pub fn reveal(&mut self) -> Secret {
        self.file.revealed_after.get_or_insert(self.next_step);
        self.secret()
    }

    fn check_step(&mut self, told: &Step) -> Result<(), Objection> {
        let step = told.number;
        if self.file.revealed_after.is_some_and(|steps| step >= steps) {
            return Err(Objection::PlaysOn);
        }
        match (Event::decode(&told.event), told.by) {
            (Ok(Event::Opened), None) if step == 0 => Ok(()),
            (Ok(Event::Placed(_)), Some(by)) if self.battle.must_place(by) => {
                self.battle.place(by);
                Ok(())
            }
            (Ok(Event::Fired(shots)), Some(by)) => self.check_shots(step, by, &shots),
            _ => Err(Objection::Differs { step }),
        }
    }

    fn check_shots(&mut self, step: u32, by: Seat, shots: &[Shot]) -> Result<(), Objection> {
        let cells: Vec<Cell> = shots.iter().map(|shot| shot.at).collect();
        let is_possible = self.battle.check_volley(by, &cells).is_ok()
            && (by == self.seat || self.battle.foresee(by, &cells, &self.fleet) == shots)
            && self.battle.record(by, shots).is_ok();
        let saved = if by == self.seat { &self.file.fired } else { &self.file.answered };
        match saved.get(&step) {
            _ if !is_possible => Err(Objection::Differs { step }),
            Some(saved) if *saved == volley_text(&cells) => Ok(()),
            Some(saved) => Err(Objection::OtherVolley {
                step,
                saved: saved.clone(),
                told: volley_text(&cells),
            }),
            None => Err(Objection::Unsaved { step }),
        }
    }

    fn object_if(&mut self, objection: Option<Objection>) {
        self.file.objection = self.file.objection.take().or(objection);
    }
}
