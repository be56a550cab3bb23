//! Boards and rules, as drawings and as sentences.

use wardroom_protocol::battleships::{Cell, Chart, Class, Fleet, Mark, Rules, Sea, Ship};

use crate::render::{Board, Line, Script, Square, Tone, listed, logo};

/// One side's waters: the shots at them, and the fleet if the viewer may see it.
pub struct Waters<'a> {
    pub title: String,
    pub chart: &'a Chart,
    pub fleet: Option<&'a Fleet>,
    pub picked: Vec<Cell>,
    pub notes: Vec<String>,
    pub taps: usize,
}

impl Waters<'_> {
    pub fn board(&self) -> Board {
        let sea = self.chart.sea();
        let squares: Vec<Square> = sea.cells().map(|cell| self.square(cell)).collect();
        Board {
            title: Line::toned(Tone::Strong, &self.title),
            rows: squares.chunks(sea.size().into()).map(<[Square]>::to_vec).collect(),
            notes: self.notes.iter().map(|note| Line::toned(Tone::Plain, note)).collect(),
            taps: self.taps,
        }
    }

    /// All that the board shows.
    pub fn sentences(&self) -> Vec<Line> {
        let mut parts = vec![format!("{}.", self.title)];
        if let Some(fleet) = self.fleet {
            let ships =
                fleet.ships().iter().map(|&ship| format!("{} {}", ship.class, extent(ship)));
            parts.push(format!("Ships: {}.", listed(ships)));
        }
        for (mark, label) in
            [(Mark::Hit, "Hits"), (Mark::Miss, "Misses"), (Mark::Cleared, "Known water")]
        {
            if self.chart.marked(mark).next().is_some() {
                parts.push(format!("{label}: {}.", listed(self.chart.marked(mark))));
            }
        }
        parts.extend(self.notes.iter().map(|note| format!("{note}.")));
        vec![Line::toned(Tone::Plain, parts.join(" "))]
    }

    fn square(&self, cell: Cell) -> Square {
        let has_ship = self.fleet.is_some_and(|fleet| fleet.ship_at(cell).is_some());
        let (mark, tone, meaning) = match self.chart.mark(cell) {
            Mark::Hit => ('X', Tone::Bad, "hit"),
            Mark::Miss => ('-', Tone::Water, "miss"),
            Mark::Cleared => ('~', Tone::Water, "water"),
            Mark::Open if has_ship => ('@', Tone::Good, "ship"),
            Mark::Open => ('.', Tone::Faint, "open"),
        };
        Square { mark, tone, meaning, is_picked: self.picked.contains(&cell) }
    }
}

/// `destroyer 2, cruiser 3`, or `boat 1 (×4)` where there are several.
pub fn ships(classes: &[Class]) -> String {
    listed(classes.chunk_by(PartialEq::eq).map(|same| {
        let times = if same.len() > 1 { format!(" (×{})", same.len()) } else { String::new() };
        format!("{} {}{times}", same[0], same[0].length())
    }))
}

pub fn welcome(sea: Sea, out: &mut Script) {
    let (rules, size) = (sea.rules(), sea.size());
    logo(out);
    out.section(Tone::Good, "Ships", ships(rules.fleet()));
    let touching =
        if rules.ships_may_touch() { "may touch" } else { "may not touch, even at corners" };
    let last = sea.last_column();
    out.section(
        Tone::Water,
        "Board",
        format!("{size}×{size}, from A1 to {last}{size}. Ships {touching}."),
    );
    let goal = format!("Sink the other fleet first: that takes {} hits.", rules.hits_to_win());
    out.section(Tone::Bad, "To win", goal);
    let mark = |tone: Tone, mark: &str, meaning: &str| {
        Line::toned(tone, mark).and(Tone::Plain, format!(" {meaning}   "))
    };
    let mut markers = mark(Tone::Good, "@", "ship")
        .then(mark(Tone::Water, "-", "miss"))
        .then(mark(Tone::Bad, "X", "hit"));
    if !rules.ships_may_touch() {
        markers = markers.then(mark(Tone::Water, "~", "water round a wreck"));
    }
    out.section(Tone::Warning, "Markers", markers.then(mark(Tone::Warning, "[ ]", "last shot")));
    let turn = match rules {
        Rules::Salvo => "fire one shot per ship afloat, like `B5 C6 D7`.",
        Rules::Russian => "fire in turn, like `B5`. A hit shoots again.",
        _ => "fire in turn, like `B5`. `help` has more.",
    };
    out.section(Tone::Command, "Play", format!("Place your ships, then {turn}"));
}

/// `A1–C1`, or `A1` for a boat.
pub fn extent(ship: Ship) -> String {
    match ship.cells().skip(1).last() {
        Some(end) => format!("{}–{end}", ship.at),
        None => ship.at.to_string(),
    }
}
