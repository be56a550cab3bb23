//! Battleships: placing, the battle, hints, reviews and the adviser.

use std::time::Duration;

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use wardroom_console::games::battleships::{FleetEditor, read_cells};
use wardroom_console::layout::{Block, Line, Tone, counted};
use wardroom_console::output::text;
use wardroom_console::view::battleships::{
    Advice, Board, Event, Odds, Position, Review, Shot, ShotResult,
};
use wardroom_console::view::{Answer, GameView, MatchHeader, MatchView, Names, Phase, Side, Sides};

use super::board::{Chart, SCALES};
use super::{Aim, Drawn, TooSmall, fleet};
use crate::screen::surface::{Surface, below, centred, halves, row, wrapped};
use crate::screen::theme::{
    BLACK, FLAME, FOAM, GOLD, GREEN, RED, SEA, WHITE, WRECK, paint, styled,
};

const SPLASH: Duration = Duration::from_millis(480);
const SINKING: Duration = Duration::from_millis(1500);
/// From no chance to the best.
const HEAT: [Color; 5] =
    [SEA, Color::Indexed(61), Color::Indexed(97), Color::Indexed(132), Color::Indexed(167)];

#[derive(Default)]
pub struct Motion {
    /// When each side's board was last fired at.
    fired_at: Sides<Option<Duration>>,
    /// Who fires in how many seconds.
    pub countdown: Option<(Side, u8)>,
    hint: Option<Box<Odds>>,
}

impl Motion {
    pub fn hear(&mut self, event: &Event, shown: &mut Box<Position>, now: Duration) {
        match event {
            &Event::Countdown { by, seconds } => self.countdown = Some((by, seconds)),
            Event::Hint { odds, .. } => self.hint = Some(odds.clone()),
            Event::Fired { by, position, .. } => {
                (self.fired_at[by.other()], self.countdown, self.hint) = (Some(now), None, None);
                position.iter().for_each(|position| shown.clone_from(position));
            }
            _ => {}
        }
    }
}

/// A board with a title above it, and rows for its fleet below.
struct Plan {
    size: u8,
    scale: Size,
    margin: u16,
    fleet_rows: u16,
}

impl Plan {
    /// The largest that fits `columns` times across `body`, and leaves room for the news.
    fn new(
        body: Rect,
        columns: u16,
        size: u8,
        fleet_rows: impl Fn(u16) -> u16,
    ) -> Result<Self, TooSmall> {
        let needed = |scale| {
            let Size { width, height } = Chart::extent(size, scale);
            Size::new((width + 2) * columns, height + 2)
        };
        let fits = |news: u16| {
            move |&scale: &Size| {
                needed(scale).width <= body.width && needed(scale).height + news <= body.height
            }
        };
        let least = needed(SCALES[SCALES.len() - 1]);
        let scale = SCALES.into_iter().find(fits(2)).or(SCALES.into_iter().find(fits(1)));
        let scale = scale.ok_or(TooSmall(Size::new(least.width, least.height + 1)))?;
        let spare = (body.height - needed(scale).height).saturating_sub(3);
        let more = fleet_rows(Chart::extent(size, scale).width.max(36)).saturating_sub(1);
        let more = if more <= spare { more } else { spare.min(1) };
        Ok(Self { size, scale, margin: (spare - more).min(2) / 2, fleet_rows: 1 + more })
    }

    fn rows(&self) -> u16 {
        self.margin + 1 + Chart::extent(self.size, self.scale).height + self.fleet_rows
    }

    /// Draws a title and an empty board in the middle of `area`. Returns it with its fleet's place.
    fn draw(&self, surface: &mut Surface, area: Rect, title: &str, caption: Line) -> (Chart, Rect) {
        let extent = Chart::extent(self.size, self.scale);
        let column = |width| below(centred(area, Size::new(width, area.height)), self.margin);
        let (board, text) = (column(extent.width), column(extent.width.max(35)));
        let caption = caption.truncated(usize::from(text.width) * 2 / 3);
        let room = usize::from(text.width).saturating_sub(caption.width() + 1);
        surface.line(
            row(text, 0),
            Line::toned(Tone::Strong, title).truncated(room).padded(room + 1).then(caption),
        );
        let chart = Chart::new(surface, below(board, 1).as_position(), self.size, self.scale);
        (chart, Rect { height: self.fleet_rows, ..below(text, 1 + extent.height) })
    }
}

/// `aim` is set on the viewer's turn.
pub fn draw(
    surface: &mut Surface,
    body: Rect,
    MatchView { header, phase, .. }: &MatchView,
    position: &Position,
    motion: &Motion,
    aim: Option<Aim<'_>>,
) -> Result<Drawn, TooSmall> {
    let (rules, names) = (&position.rules, Names(header));
    let plan =
        Plan::new(body, 2, rules.size, |width| fleet::rows_in_full(&rules.fleet, width - 1))?;
    let widest = 2 * (Chart::extent(plan.size, plan.scale).width + 12).max(44);
    let [near, far] =
        halves(Rect { height: plan.rows(), ..centred(body, Size::new(widest, body.height)) });
    if position.draft.is_some() {
        draw_placing(surface, &plan, [near, far], header, position, aim);
        return Ok(Drawn { rows: plan.rows(), spare: Some(far) });
    }
    for (owner, area) in [(Side::Near, near), (Side::Far, far)] {
        let board = &position.boards[owner];
        let title = format!("{} fleet", names.leading_possessive(owner));
        let caption = if board.is_placed || matches!(phase, Phase::Finished { .. }) {
            caption(board, names.tone_for(owner.other()))
        } else {
            Line::toned(Tone::Faint, "being placed…")
        };
        let (chart, list) = plan.draw(surface, area, &title, caption);
        chart.show(surface, board);
        board.last_volley().iter().for_each(|shot| chart.bracket(surface, shot.at, GOLD));
        fleet::draw(surface, list, &rules.fleet, &board.afloat, &[]);
        if let Some(aim) = aim.filter(|_| owner == Side::Far) {
            motion.hint.iter().for_each(|odds| draw_odds(surface, chart, odds));
            draw_aim(surface, chart, header, board, aim);
        }
        draw_landing(surface, chart, board, motion.fired_at[owner]);
    }
    Ok(Drawn { rows: plan.rows(), spare: Some(near) })
}

fn sunk_in(volley: &[Shot]) -> Option<&'static str> {
    volley.iter().find_map(|shot| {
        if let ShotResult::Sunk { ship } = shot.result { Some(ship.name()) } else { None }
    })
}

/// What came of the last volley at a board. `tone` is that of a hit.
fn caption(board: &Board, tone: Tone) -> Line {
    let hits = board.last_volley().iter().filter(|shot| shot.is_hit()).count();
    match (board.last_volley(), sunk_in(board.last_volley())) {
        ([], _) => Line::default(),
        ([only], Some(ship)) => Line::toned(tone, format!("{} {ship} sunk!", only.at)),
        (_, Some(ship)) => Line::toned(tone, format!("{}, {ship} sunk!", counted(hits, "hit"))),
        ([only], None) if only.is_hit() => Line::toned(tone, format!("{} hit!", only.at)),
        ([only], None) => Line::toned(Tone::Water, format!("{} miss", only.at)),
        (volley, None) => Line::toned(
            if hits > 0 { tone } else { Tone::Water },
            format!("{hits} of {} hit", volley.len()),
        ),
    }
}

fn draw_aim(
    surface: &mut Surface,
    chart: Chart,
    header: &MatchHeader,
    board: &Board,
    aim: Aim<'_>,
) {
    chart.offer(surface);
    let typed =
        header.setup.board().and_then(|config| read_cells(config, &aim.line.to_lowercase()).ok());
    for cell in typed.into_iter().flatten().chain(aim.cursor) {
        let is_known =
            board.shots.iter().any(|shot| shot.at == cell) || board.cleared.contains(&cell);
        chart.highlight(
            surface,
            cell,
            if is_known { FOAM } else { GOLD },
            if is_known { '!' } else { '+' },
        );
    }
}

/// A splash or a blast where each shot has landed, and a sinking in words.
fn draw_landing(surface: &mut Surface, chart: Chart, board: &Board, start: Option<Duration>) {
    if let Some(progress) = surface.progress(start, SPLASH) {
        for shot in board.last_volley() {
            chart.ripple(surface, shot.at, if shot.is_hit() { FLAME } else { FOAM }, progress);
        }
    }
    let Some(ship) = sunk_in(board.last_volley()) else { return };
    let Some(progress) = surface.progress(start, SINKING) else { return };
    let fire = [WHITE, GOLD, FLAME, RED, FLAME, RED, WRECK, WRECK][(progress * 8.0) as usize % 8];
    for wreck in board
        .wrecks
        .iter()
        .filter(|it| board.last_volley().iter().any(|shot| it.berth.covers(shot.at)))
    {
        chart.ship(surface, wreck.berth, fire, '#', BLACK);
    }
    // It goes in the half of the board where the shot is not.
    let (area, shot) = (chart.area, chart.centre(board.last_volley()[0].at));
    let quarters = if shot.y > area.y + area.height / 2 { 1 } else { 3 };
    let band = Rect { y: area.y + area.height * quarters / 4 - 1, height: 3, ..area };
    surface.fill(band, RED);
    let words = Line::toned(Tone::Strong, format!("{} SUNK", ship.to_uppercase()));
    surface.text(row(band, 1), styled(&words).style(paint(WHITE, RED)).centered());
}

fn draw_placing(
    surface: &mut Surface,
    plan: &Plan,
    [near, far]: [Rect; 2],
    header: &MatchHeader,
    position: &Position,
    aim: Option<Aim<'_>>,
) {
    let Some(draft) = &position.draft else { return };
    let (chart, list) = plan.draw(surface, near, "Your fleet", Line::default());
    let ships: Vec<_> =
        position.boards.near.ships.iter().flatten().map(|ship| ship.berth).collect();
    let sketch = aim.zip(header.setup.board()).and_then(|(aim, config)| {
        FleetEditor::sketch(config, &ships, draft, aim.line.to_lowercase().trim())
    });
    chart.ships(surface, sketch.as_ref().map_or(&ships, |it| &it.others).iter().copied());
    match (sketch, aim.and_then(|aim| aim.cursor).or(draft.anchor)) {
        (Some(sketch), _) if sketch.fits => chart.ship(surface, sketch.ship, GOLD, '+', BLACK),
        (Some(sketch), _) => chart.ship(surface, sketch.ship, RED, '!', WHITE),
        (None, Some(cursor)) => chart.highlight(surface, cursor, GOLD, '+'),
        (None, None) => {}
    }
    chart.offer(surface);
    fleet::draw(surface, list, &position.rules.fleet, &position.rules.fleet, &draft.unplaced);

    let game = GameView::Battleships(Box::new(position.clone()));
    let x = far.x.min(list.right().max(chart.area.right()) + 2);
    let area = below(Rect::new(x, far.y, far.right() - x, plan.rows()), plan.margin + 1);
    let blocks = text::blocks(&[Answer::Rules { game }.into()]);
    let spaced: Vec<Block> =
        blocks.iter().flat_map(|it| [it.clone(), Block::Text(Line::default())]).collect();
    let roomy = Some(wrapped(&spaced, area.width))
        .filter(|lines| lines.len() <= usize::from(area.height) + 1);
    surface.lines(area, &roomy.unwrap_or_else(|| wrapped(&blocks, area.width)));
}

fn draw_odds(surface: &mut Surface, chart: Chart, odds: &Odds) {
    for (cell, heat) in odds.heats() {
        chart.paint(surface, cell, HEAT[usize::from(heat / 2)]);
        chart.mark(surface, cell, char::from(b'0' + heat), WHITE);
        if odds.best.iter().any(|&(best, _)| best == cell) {
            chart.highlight(surface, cell, GREEN, char::from(b'0' + heat));
        }
    }
}

/// The costliest shots, numbered, with the expert's in their place as `*`.
pub fn draw_review(surface: &mut Surface, area: Rect, review: &Review) {
    let Ok(plan) = Plan::new(area, 1, review.size, |_| 1) else { return };
    let (chart, under) = plan.draw(surface, area, "The costliest shots", Line::default());
    chart.show(surface, &review.board);
    review.costliest.iter().for_each(|shot| chart.highlight(surface, shot.best, GREEN, '*'));
    for (shot, number) in review.costliest.iter().zip('1'..) {
        chart.highlight(surface, shot.at, GOLD, number);
    }
    surface.line(
        under,
        Line::toned(Tone::Warning, "[1]")
            .and(Tone::Plain, " the shot   ")
            .and(Tone::Good, "[*]")
            .and(Tone::Plain, " the expert's"),
    );
}

pub fn draw_advice(surface: &mut Surface, body: Rect, advice: &Advice) -> Result<Drawn, TooSmall> {
    let Advice::Call { odds } = advice else { return Ok(Drawn::rows(0)) };
    let plan = Plan::new(body, 1, odds.size, |_| 1)?;
    let cells: Vec<String> = odds.best.iter().map(|(cell, _)| cell.to_string()).collect();
    let call = Line::toned(Tone::Good, format!("Fire at {}", cells.join(" ")));
    let (chart, list) = plan.draw(surface, body, "The odds", call);
    chart.show(surface, &odds.board);
    draw_odds(surface, chart, odds);
    fleet::draw(surface, list, &odds.board.afloat, &odds.board.afloat, &[]);
    Ok(Drawn::rows(plan.rows()))
}
