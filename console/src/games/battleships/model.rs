//! Follows a match of Battleships: the fleets that the viewer may see, and every shot.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use wardroom_games::Game;
use wardroom_games::battleships::{
    self as wire, Battleships, BoardConfig, Fleet, Move, Options, ShotGrid, Wrecks,
};
use wardroom_protocol::{Code, Message, Refusal, Secret, Spec, Step};

use super::coach::{self, Reviewer};
use super::editor::{Edit, FleetEditor};
use super::{input, look};
use crate::error::not_now;
use crate::games::model::{CoachJob, GameModel, Pace};
use crate::games::timeline::Timeline;
use crate::phrase::Phrase;
use crate::view::battleships::{self as view, Board, Event, Look, Position, Ship, Shot};
use crate::view::{GameEvent, GameView, HelpEntry, Perspective, Side, Sides, Turn};

const COUNTDOWN_STEP: Duration = Duration::from_secs(1);

pub struct Model {
    perspective: Perspective,
    board: BoardConfig,
    /// Set until the server has the viewer's fleet.
    editor: Option<FleetEditor>,
    /// The viewer's own, and at the end both.
    fleets: Sides<Option<Fleet>>,
    /// The step in which each fleet was committed to.
    placed_in: Sides<Option<u32>>,
    /// Each side's shots at the other's fleet.
    grids: Sides<ShotGrid>,
    /// How many shots each turn had.
    volley_sizes: Sides<Vec<u8>>,
    last_to_fire: Option<Side>,
    awaited: Sides<bool>,
    has_clock: bool,
    allows_hints: bool,
    rules: Arc<view::Rules>,
    /// Each owner's board, shared by events and views. Whatever changes a board empties its cell.
    boards: Sides<OnceCell<Arc<Board>>>,
}

impl Model {
    pub fn new(spec: &Spec, perspective: Perspective) -> Option<Self> {
        let Options { board, hints } = Battleships::options_in(spec)?;
        Some(Self {
            perspective,
            board,
            editor: perspective.is_seated.then(|| FleetEditor::new(board)),
            fleets: Sides::default(),
            placed_in: Sides::default(),
            grids: Sides::from_fn(|_| ShotGrid::new(board)),
            volley_sizes: Sides::default(),
            last_to_fire: None,
            awaited: Sides::default(),
            has_clock: spec.option("clock").is_some(),
            allows_hints: perspective.is_computer(Side::Far) || hints[perspective.seat(Side::Near)],
            rules: Arc::new(board.into()),
            boards: Sides::default(),
        })
    }

    fn shots_allowed(&self) -> usize {
        self.grids.near.volley(&self.grids.far)
    }

    fn position(&self) -> Box<Position> {
        let is_firing = self.perspective.is_seated && self.editor.is_none() && self.awaited.near;
        Box::new(Position {
            rules: Arc::clone(&self.rules),
            boards: Sides::from_fn(|owner| self.board(owner)),
            draft: self.editor.as_ref().map(FleetEditor::draft),
            last_to_fire: self.last_to_fire,
            shots_to_fire: if is_firing { self.shots_allowed() } else { 0 },
            allows_hints: self.allows_hints,
        })
    }

    fn board(&self, owner: Side) -> Arc<Board> {
        Arc::clone(self.boards[owner].get_or_init(|| Arc::new(self.build_board(owner))))
    }

    fn build_board(&self, owner: Side) -> Board {
        let fleet = match &self.editor {
            Some(editor) if owner == Side::Near => Some(editor.fleet()),
            _ => self.fleets[owner].as_ref(),
        };
        let shooter = owner.other();
        Board {
            is_placed: self.placed_in[owner].is_some(),
            volley_size: self.volley_sizes[shooter].last().map_or(0, |&size| size.into()),
            ..Board::new(&self.grids[shooter], fleet)
        }
    }

    fn announce_fleet(&self, by: Side, pace: Pace, out: &mut Timeline<GameEvent>) {
        let are_both_placed = self.placed_in.near.is_some() && self.placed_in.far.is_some();
        if are_both_placed && pace != Pace::CatchingUp {
            out.emit(Event::BattleBegan { position: self.position() });
        } else if self.perspective.is_other_person(by) {
            out.emit(Event::Placed { by });
        }
    }

    fn count_down(&self, by: Side, out: &mut Timeline<GameEvent>) {
        let longest = if self.last_to_fire == Some(by) { 1 } else { 2 };
        for seconds in (1..=longest).rev() {
            out.emit(Event::Countdown { by, seconds });
            out.pause(COUNTDOWN_STEP);
        }
    }

    fn fired(&mut self, by: Side, shots: &[wire::Shot], pace: Pace, out: &mut Timeline<GameEvent>) {
        // With a clock, the countdown would use up the viewer's own time.
        if pace == Pace::Slow && self.perspective.is_computer(by) && !self.has_clock {
            self.count_down(by, out);
        }
        self.boards[by.other()].take();
        for &shot in shots {
            self.grids[by].record(shot);
        }
        let has_sunk = shots.iter().any(|shot| matches!(shot.answer, wire::Answer::Sunk(_)));
        let wrecks = if has_sunk { Wrecks::of(&self.grids[by]).ships } else { Vec::new() };
        let wrecks = wrecks.into_iter().map(Ship::from).collect();
        self.volley_sizes[by].push(shots.len() as u8);
        self.last_to_fire = Some(by);

        let next = Side::BOTH.into_iter().find(|&side| self.awaited[side]);
        let stays_on_screen = match (pace, next) {
            (Pace::CatchingUp, _) | (_, None) => false,
            (Pace::Fast, Some(next)) => !self.perspective.is_computer(next),
            (Pace::Slow, Some(_)) => true,
        };
        let position = stays_on_screen.then(|| self.position());
        let shots = shots.iter().copied().map(Shot::from).collect();
        out.emit(Event::Fired { by, shots, wrecks, position });
    }

    fn uncover(&mut self, owner: Side, secret: &Secret) {
        if let Ok(Move::Place(ships)) = Move::decode(&secret.body) {
            self.fleets[owner] = Fleet::whole(self.board, &ships).ok();
        }
    }

    fn read_volley(&self, line: &str) -> Result<Option<Move>, Refusal> {
        if line.is_empty() {
            return Ok(None);
        }
        let cells = input::cells(self.board, line)?;
        self.grids.near.check_volley(&cells, self.shots_allowed())?;
        Ok(Some(Move::Fire(cells)))
    }
}

impl GameModel for Model {
    fn apply(&mut self, step: &Step, pace: Pace, out: &mut Timeline<GameEvent>) {
        self.awaited = self.perspective.sides(&step.awaited);
        let by = step.by.map(|seat| self.perspective.side(seat));
        match (wire::Event::decode(&step.event), by) {
            (Ok(wire::Event::Opened), _) if pace != Pace::CatchingUp && self.editor.is_some() => {
                out.emit(Event::PlacingBegan { position: self.position() });
            }
            (Ok(wire::Event::Placed(ships)), Some(by)) => {
                self.boards[by].take();
                self.placed_in[by] = Some(step.number);
                let is_sealed = ships.is_none();
                if let Some(ships) = ships {
                    self.fleets[by] = Fleet::whole(self.board, &ships).ok();
                }
                if by == Side::Near {
                    self.editor = None;
                    if let Some(fleet) = &self.fleets.near {
                        let ships = fleet.ships().iter().copied().map(Ship::from).collect();
                        out.emit(Event::Accepted { ships, is_sealed });
                    }
                }
                self.announce_fleet(by, pace, out);
            }
            (Ok(wire::Event::Fired(shots)), Some(by)) => self.fired(by, &shots, pace, out),
            _ => {}
        }
    }

    fn view(&self) -> GameView {
        GameView::Battleships(self.position())
    }

    fn turn(&self) -> Turn {
        Turn::Battleships(match &self.editor {
            Some(editor) => editor.turn(),
            None => view::Turn::Fire { shots: self.shots_allowed() },
        })
    }

    fn help(&self) -> Vec<HelpEntry> {
        self.editor.as_ref().map_or_else(|| vec![input::FIRE_HELP], FleetEditor::help)
    }

    fn handle_line(
        &mut self,
        line: &str,
        rng: &mut ChaCha8Rng,
        out: &mut Timeline<GameEvent>,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let Some(editor) = &mut self.editor else {
            return Ok(self.read_volley(line)?.map(|volley| volley.encode()));
        };
        self.boards.near.take();
        match editor.handle_line(line, rng)? {
            Edit::Ready => return Ok(Some(Move::Place(editor.fleet().ships().to_vec()).encode())),
            Edit::Changed(change) => {
                out.emit(Event::DraftChanged { change, position: self.position() });
            }
            Edit::Incomplete => {
                if let Some(at) = editor.draft().anchor {
                    out.emit(Event::Anchored { at, position: self.position() });
                }
            }
        }
        Ok(None)
    }

    fn suggest(&mut self, rng: &mut ChaCha8Rng, out: &mut Timeline<GameEvent>) {
        if self.editor.as_mut().is_some_and(|editor| editor.suggest(rng)) {
            self.boards.near.take();
            let (change, position) = (view::DraftChange::Suggested, self.position());
            out.emit(Event::DraftChanged { change, position });
        }
    }

    fn is_step_of(&self, step: &Step, body: &[u8]) -> bool {
        let shown = match wire::Event::decode(&step.event) {
            Ok(wire::Event::Placed(Some(ships))) => Move::Place(ships),
            Ok(wire::Event::Placed(None)) if let Some(seal) = step.commitment => Move::Seal(seal),
            Ok(wire::Event::Fired(shots)) => Move::Fire(shots.iter().map(|shot| shot.at).collect()),
            _ => return false,
        };
        shown.encode() == body
    }

    fn draft(&self) -> Option<String> {
        self.editor.as_ref().map(FleetEditor::save)
    }

    fn restore_draft(&mut self, draft: &str) -> bool {
        self.boards.near.take();
        self.editor.as_mut().is_some_and(|editor| editor.restore(draft))
    }

    fn has_cells(&self) -> bool {
        true
    }

    fn is_look(&self, phrase: &Phrase) -> bool {
        look::is_look(phrase, self.editor.as_ref().map(FleetEditor::turn))
    }

    fn look(&self, words: &str) -> Result<Look, Refusal> {
        Ok(Look { areas: look::areas(self.board, words)?, position: self.position() })
    }

    fn has_hint(&self) -> bool {
        self.allows_hints && self.editor.is_none()
    }

    fn hint(&self) -> Result<CoachJob, Refusal> {
        if !self.allows_hints {
            let text = "Between people, hints need an unrated table: `open battleships hints=on`.";
            return Err(Code::NoHints.refuse(text));
        }
        if self.editor.is_some() {
            return Err(not_now("Hints are for firing. Place your fleet first."));
        }
        let grid = self.grids.near.clone();
        let shots = self.shots_allowed();
        let position = self.position();
        let hint = move |odds| Event::Hint { odds, position: position.clone() }.into();
        Ok(Box::new(move || Some(coach::hint(&grid, shots).map(&hint))))
    }

    fn has_review(&self) -> bool {
        true
    }

    fn review(&self, side: Side) -> Result<CoachJob, Refusal> {
        let mut reviewer = Reviewer::new(side, self.grids.clone(), &self.volley_sizes[side]);
        Ok(Box::new(move || Some(reviewer.step()?.map(|review| Event::Review(review).into()))))
    }

    fn know_own(&mut self, secret: &Secret) {
        self.uncover(Side::Near, secret);
    }

    fn reveal(&mut self, secrets: &[Secret]) {
        self.boards = Sides::default();
        for side in Side::BOTH {
            let secret = secrets.iter().find(|secret| Some(secret.step) == self.placed_in[side]);
            if let Some(secret) = secret {
                self.uncover(side, secret);
            }
        }
        self.editor = None;
        self.awaited = Sides::default();
    }
}
