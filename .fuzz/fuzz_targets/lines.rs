//! Typed lines through the client's console: in the lobby, while placing and while firing.
//!
//! The first two bytes choose the scene and the output, and the rest is what is typed.

#![no_main]

use std::collections::VecDeque;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::{Console, Effect, Input, Login, Mode, Settings, Typed};
use wardroom_games::battleships::{Answer, BoardConfig, Event, Fleet, Move, Rules, Shot, ShotGrid};
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    BySeat, MatchId, MatchInfo, MatchUid, Message, Notice, Reply, Request, Seat, Spec, Step,
    Welcome, Whereabouts, limits,
};

const ID: MatchId = MatchId(1);
const BOARDS: [(Rules, u8); 4] =
    [(Rules::Classic, 8), (Rules::Classic, 6), (Rules::Salvo, 16), (Rules::Russian, 10)];
/// `None` stands for `--json`.
const STYLES: [Option<Style>; 4] =
    [Some(Style::Colour), Some(Style::Monochrome), Some(Style::Spoken), None];

fuzz_target!(|bytes: &[u8]| {
    let [scene, output, typed @ ..] = bytes else { return };
    let (scene, output) = (usize::from(*scene), usize::from(*output));
    let (rules, size) = BOARDS[scene / 3 % BOARDS.len()];
    let style = STYLES[output % STYLES.len()];
    let mut rig = Rig::new(BoardConfig::new(rules, size).unwrap(), style.is_some());
    rig.feed(Input::Connected);
    if scene % 3 >= 1 {
        rig.start();
    }
    if scene % 3 == 2 {
        // The console keeps its own fleet from the step, so no typing is needed to get here.
        let ships = rig.tidy_fleet().ships().to_vec();
        let placed = rig.step(Some(Seat::First), &Event::Placed(Some(ships)));
        rig.feed(placed);
    }
    let text = |style| Format::Text(TextRenderer { style, width: 20 + output / 2, height: 24 });
    rig.format = Some(style.map_or(Format::Json, text));
    for line in String::from_utf8_lossy(typed).split('\n') {
        if rig.console.wants_input() {
            let line = line.to_owned();
            let typed = if scene < 128 { Typed::Line(line) } else { Typed::Scripted(line) };
            rig.feed(Input::Typed(typed));
            rig.console.view();
            rig.console.vocabulary();
        }
    }
});

/// A console, with a server that agrees to everything and an opponent who never fires.
struct Rig {
    console: Console,
    /// Unset while the scene is being prepared, to spend the time on what is typed.
    format: Option<Format>,
    shots: ShotGrid,
    steps: u32,
}

impl Rig {
    fn new(board: BoardConfig, has_dialogs: bool) -> Self {
        let console = Console::new(Settings {
            login: Name::new("Ann").ok().map(Login::Name),
            has_dialogs,
            has_pauses: false,
            ..Settings::new(Mode::Join, 1, [0; 32])
        });
        Self { console, format: None, shots: ShotGrid::new(board), steps: 0 }
    }

    fn start(&mut self) {
        let board = self.shots.board();
        let options =
            vec![format!("rules={}", board.rules().name()), format!("size={}", board.size())];
        self.feed(Input::Notice(Notice::Started(Box::new(MatchInfo {
            id: ID,
            uid: MatchUid([0; 16]),
            spec: Spec { game: "battleships".into(), options },
            names: BySeat(["Ann".into(), "Bob".into()]),
            computer: None,
            seat: Some(Seat::First),
            score: BySeat([0, 0]),
            fixture: None,
            sealing: wardroom_protocol::Sealing::Off,
            is_fleet_hidden: false,
            can_wait: false,
            is_shared: false,
            draft: None,
        }))));
        for (by, event) in [(None, Event::Opened), (Some(Seat::Second), Event::Placed(None))] {
            let step = self.step(by, &event);
            self.feed(step);
        }
    }

    /// Each ship in the first place that fits, which is far quicker than a random fleet.
    fn tidy_fleet(&self) -> Fleet {
        let board = self.shots.board();
        let mut fleet = Fleet::new(board);
        for &class in board.ruleset().fleet().iter().rev() {
            assert!(board.berths(class).any(|ship| fleet.place(ship).is_ok()));
        }
        fleet
    }

    fn step(&mut self, by: Option<Seat>, event: &Event) -> Input {
        let (number, awaited) = (self.steps, BySeat([true, by.is_none()]));
        self.steps += 1;
        let step = Step { number, by, awaited, commitment: None, event: event.encode() };
        Input::Notice(Notice::Step { id: ID, step })
    }

    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.console.handle(Duration::ZERO, input) {
                match (effect, self.format) {
                    (Effect::Send(request), _) => inputs.extend(self.answer(request)),
                    (Effect::Show(events), Some(format)) => {
                        check_output(format, &format.render(&events))
                    }
                    _ => {}
                }
            }
        }
    }

    fn answer(&mut self, request: Request) -> Vec<Input> {
        const TAG_BYTES: usize = 16;
        let fits = request.encode().len() + TAG_BYTES <= limits::REQUEST_FRAME_BYTES;
        assert!(fits, "a server would hang up on {request:?}");
        let done = Input::Notice(Notice::Reply(Reply::Done));
        match request {
            Request::Login(_) => {
                let (missed, closed_table, motd, running, chat) = Default::default();
                let (name, place) = ("Ann".into(), Whereabouts::Lobby);
                let welcome = Welcome {
                    name,
                    place,
                    running,
                    missed,
                    owed: None,
                    closed_table,
                    chat,
                    motd,
                    has_chat: true,
                    is_operator: false,
                    is_silenced: false,
                    link: None,
                };
                vec![Input::Notice(Notice::Welcome(Box::new(welcome))), done]
            }
            // Every name is somebody's, so that a `tell` or a `challenge` goes on to be sent.
            Request::Lookup { names } => {
                let first = names.into_iter().take(1).map(|_| Some("Bob".into()));
                vec![Input::Notice(Notice::Reply(Reply::Names(first.collect())))]
            }
            Request::Move { body, .. } => {
                let event = self.referee(Move::decode(&body).unwrap());
                vec![self.step(Some(Seat::First), &event)]
            }
            _ => vec![done],
        }
    }

    /// The console knows the rules, so any move that it sends must be legal.
    fn referee(&mut self, action: Move) -> Event {
        let board = self.shots.board();
        match action {
            Move::Place(ships) => {
                Fleet::whole(board, &ships).unwrap();
                Event::Placed(Some(ships))
            }
            Move::Fire(cells) => {
                self.shots.check_volley(&cells, self.shots.volley(&ShotGrid::new(board))).unwrap();
                let shots: Vec<Shot> =
                    cells.into_iter().map(|at| Shot { at, answer: Answer::Miss }).collect();
                shots.iter().for_each(|&shot| self.shots.record(shot));
                Event::Fired(shots)
            }
            other => panic!("{other:?} is not a move that this target knows"),
        }
    }
}

/// Nothing typed may come back as a character that steers a terminal.
fn check_output(format: Format, text: &str) {
    let has_colour = matches!(format, Format::Text(text) if text.style == Style::Colour);
    let is_allowed = |c| c == '\n' || (c == '\u{1b}' && has_colour);
    assert!(text.chars().all(|c| !c.is_control() || is_allowed(c)), "{text:?}");
}
