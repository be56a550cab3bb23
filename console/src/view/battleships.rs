//! A match of Battleships, as one viewer sees it.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use wardroom_games::battleships::{
    self as wire, Answer, BoardConfig, Cell, Class, Fleet, Mark, ShotGrid, Wrecks,
};

use super::side::{Side, Sides};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipsPosition"))]
pub struct Position {
    pub rules: Arc<Rules>,
    /// Each side's own fleet, with the shots fired at it.
    pub boards: Sides<Arc<Board>>,
    /// Set while the viewer places a fleet. Its ships so far are on the near board.
    pub draft: Option<Draft>,
    pub last_to_fire: Option<Side>,
    /// How many cells the viewer must pick now; 0 outside their turn.
    pub shots_to_fire: usize,
    pub allows_hints: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    pub size: u8,
    /// Shortest first.
    pub fleet: Vec<ShipKind>,
    pub ships_may_touch: bool,
    /// Whether a turn has one shot for each of the shooter's ships afloat.
    pub is_salvo: bool,
    pub hit_shoots_again: bool,
    pub hits_to_win: usize,
}

impl From<BoardConfig> for Rules {
    fn from(board: BoardConfig) -> Self {
        let rules = board.ruleset();
        Self {
            size: board.size(),
            fleet: ShipKind::all(rules.fleet()),
            ships_may_touch: rules.ships_may_touch(),
            is_salvo: rules.is_salvo(),
            hit_shoots_again: rules.hit_shoots_again(),
            hits_to_win: rules.hits_to_win(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub is_placed: bool,
    /// `None` while the fleet is hidden from the viewer.
    pub ships: Option<Vec<Ship>>,
    /// In the order fired.
    pub shots: Vec<Shot>,
    /// How many of those were fired in the latest turn.
    pub volley_size: usize,
    /// Known to be water, because they touch a wreck where ships may not touch.
    pub cleared: Vec<Cell>,
    pub afloat: Vec<ShipKind>,
    /// The sunk ships whose cells the viewer can know.
    pub wrecks: Vec<Ship>,
    /// The hits that are known to be on a sunk ship, even where it is not known which.
    #[serde(skip)]
    pub wrecked: Vec<Cell>,
}

impl Board {
    /// A board that has been fired at, as its shooter knows it or with the whole `fleet`.
    pub fn new(grid: &ShotGrid, fleet: Option<&Fleet>) -> Self {
        let (wrecks, wrecked) = match fleet {
            Some(fleet) => {
                let is_sunk = |ship: &wire::Ship| ship.cells().all(|it| grid.mark(it) == Mark::Hit);
                let sunk: Vec<_> = fleet.ships().iter().copied().filter(is_sunk).collect();
                let cells = sunk.iter().flat_map(|ship| ship.cells()).collect();
                (sunk, cells)
            }
            None => {
                let Wrecks { ships, cells, .. } = Wrecks::of(grid);
                (ships, cells)
            }
        };
        Self {
            is_placed: true,
            ships: fleet.map(|fleet| fleet.ships().iter().copied().map(Ship::from).collect()),
            shots: grid.shots().iter().copied().map(Shot::from).collect(),
            volley_size: 0,
            cleared: grid.marked(Mark::Cleared).collect(),
            afloat: ShipKind::all(&grid.afloat()),
            wrecks: wrecks.into_iter().map(Ship::from).collect(),
            wrecked,
        }
    }

    /// The shots of the latest turn.
    pub fn last_volley(&self) -> &[Shot] {
        &self.shots[self.shots.len().saturating_sub(self.volley_size)..]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShipKind {
    pub name: &'static str,
    pub length: u8,
}

impl ShipKind {
    pub fn all(classes: &[Class]) -> Vec<Self> {
        classes.iter().copied().map(Self::from).collect()
    }
}

impl From<Class> for ShipKind {
    fn from(class: Class) -> Self {
        Self { name: class.name(), length: class.length() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ship {
    pub name: &'static str,
    /// From its top or left end.
    #[serde(rename = "cells")]
    #[serde(serialize_with = "as_cells")]
    #[cfg_attr(test, ts(as = "Vec<Cell>"))]
    pub berth: wire::Ship,
}

fn as_cells<S: Serializer>(ship: &wire::Ship, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(ship.cells())
}

impl From<wire::Ship> for Ship {
    fn from(ship: wire::Ship) -> Self {
        Self { name: ship.class.name(), berth: ship }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shot {
    pub at: Cell,
    #[serde(flatten)]
    pub result: ShotResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum ShotResult {
    Miss,
    Hit,
    Sunk {
        #[serde(serialize_with = "by_name")]
        #[cfg_attr(test, ts(type = "string"))]
        ship: Class,
    },
}

fn by_name<S: Serializer>(class: &Class, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(class.name())
}

impl Shot {
    pub fn is_hit(self) -> bool {
        self.result != ShotResult::Miss
    }
}

impl From<wire::Shot> for Shot {
    fn from(shot: wire::Shot) -> Self {
        let result = match shot.answer {
            Answer::Miss => ShotResult::Miss,
            Answer::Hit => ShotResult::Hit,
            Answer::Sunk(ship) => ShotResult::Sunk { ship },
        };
        Self { at: shot.at, result }
    }
}

/// A fleet that is being placed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    pub unplaced: Vec<ShipKind>,
    /// The first cell of a ship that has no direction yet.
    pub anchor: Option<Cell>,
    pub can_undo: bool,
    /// Whether the ships are only suggested, so that placing one starts afresh.
    pub is_suggested: bool,
    /// For each ship on the board, the cells that no other may cover.
    pub keep_clear: Vec<Vec<Cell>>,
}

/// What the viewer is asked for. A ship can be placed one answer at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipsTurn"))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Turn {
    Place {
        ship: ShipKind,
    },
    Row {
        ship: ShipKind,
        size: u8,
    },
    Column {
        ship: ShipKind,
        size: u8,
    },
    Direction {
        from: Cell,
    },
    Ready,
    /// Like `Ready`, where Enter alone will do.
    Accept,
    Fire {
        shots: usize,
    },
}

/// A `position` here is the one just after the event, for an output that draws it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BattleshipsEvent"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    PlacingBegan {
        #[serde(skip)]
        position: Box<Position>,
    },
    /// The viewer gave a ship's first cell, and no direction.
    Anchored {
        at: Cell,
        #[serde(skip)]
        position: Box<Position>,
    },
    DraftChanged {
        change: DraftChange,
        #[serde(skip)]
        position: Box<Position>,
    },
    /// Another person's fleet is in place.
    Placed {
        by: Side,
    },
    /// The server has accepted the viewer's own fleet, or the commitment to it.
    Accepted {
        #[serde(skip)]
        ships: Vec<Ship>,
        is_sealed: bool,
    },
    BattleBegan {
        #[serde(skip)]
        position: Box<Position>,
    },
    /// The computer fires in this many seconds.
    Countdown {
        by: Side,
        seconds: u8,
    },
    /// There is no `position` if a later one follows at once.
    Fired {
        by: Side,
        shots: Vec<Shot>,
        /// After a sinking, the sunk ships whose cells the shooter can know.
        #[serde(skip)]
        wrecks: Vec<Ship>,
        #[serde(skip)]
        position: Option<Box<Position>>,
    },
    Hint {
        odds: Box<Odds>,
        #[serde(skip)]
        position: Box<Position>,
    },
    Review(Box<Review>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DraftChange {
    Placed { ship: Ship },
    Shuffled,
    Suggested,
    Undone,
}

/// A part of a board that a player has asked about. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "at", rename_all = "snake_case")]
pub enum Area {
    Cell(Cell),
    Row(u8),
    Column(u8),
}

/// The answer to `look`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Look {
    pub areas: Vec<Area>,
    pub position: Box<Position>,
}

/// The chance of a hit on each cell of a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Odds {
    pub size: u8,
    pub board: Board,
    /// Each open cell with its chance from 0 to 1, likeliest first.
    pub cells: Vec<(Cell, f64)>,
    /// The expert's shots, each with its chance.
    pub best: Vec<(Cell, f64)>,
}

impl Odds {
    /// Each cell that has a chance, from 0 to 9 where 9 is the likeliest.
    pub fn heats(&self) -> impl Iterator<Item = (Cell, u8)> {
        let hottest = self.cells.first().map_or(0.0, |&(_, odds)| odds);
        let possible = self.cells.iter().filter(|&&(_, odds)| odds > 0.0);
        possible.map(move |&(cell, odds)| (cell, ((odds / hottest * 9.0).round() as u8).min(9)))
    }
}

/// One side's shots in a finished match, set against the expert's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub side: Side,
    pub shots: Vec<ReviewedShot>,
    /// The shots that gave up the most, worst first.
    pub costliest: Vec<ReviewedShot>,
    pub hits: usize,
    /// The sum of the shots' odds.
    pub expected_hits: f64,
    /// The hits that the expert's shots would have been expected to make.
    pub best_expected_hits: f64,
    /// The hits expected of open cells picked at random.
    pub blind_expected_hits: f64,
    /// Hits less expected hits.
    pub luck: f64,
    /// Each side's hits so far, after each of its shots.
    pub progress: Sides<Vec<usize>>,
    pub hits_to_win: usize,
    /// The board that was fired at, as the shooter came to know it.
    #[serde(skip)]
    pub board: Board,
    #[serde(skip)]
    pub size: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedShot {
    /// From 1.
    pub number: usize,
    pub at: Cell,
    pub is_hit: bool,
    pub odds: f64,
    /// The expert's shot, or this one if it was at least as likely to hit.
    pub best: Cell,
    pub best_odds: f64,
}

/// What the adviser tells somebody who plays on paper.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Advice {
    NewGame {
        rules: Rules,
    },
    /// The shots to fire are the odds' `best`, and the first of them is to be answered next.
    Call {
        odds: Box<Odds>,
    },
    Sunk {
        shots: usize,
    },
}
