//! Holds a bot to the rules of conduct: when it is heard, and when it has forfeited. Pure.

use std::collections::VecDeque;
use std::time::Duration;

use wardroom_console::Cue;
use wardroom_console::lines::LineSplitter;
use wardroom_console::output::Format;
use wardroom_console::view::{Event, Fault, News, Turn};

use crate::limits;

/// Longer lines are cut short when quoted.
const QUOTED_CHARACTERS: usize = 60;
/// The words that a move can hold, beside cells and numbers.
const MOVE_WORDS: [&str; 16] = [
    "fire",
    "place",
    "move",
    "random",
    "ready",
    "undo",
    "flip",
    "seat",
    "across",
    "down",
    "boat",
    "destroyer",
    "submarine",
    "cruiser",
    "battleship",
    "carrier",
];

/// Stands between one run of a bot's program and its console.
pub struct Supervisor {
    move_time: Duration,
    /// What its first move may take beyond that.
    start_time: Duration,
    has_tried_a_move: bool,
    cue: Cue,
    turn: Option<OpenTurn>,
    splitter: LineSplitter,
    lines: VecDeque<String>,
    /// Written since the turn began or, outside a match, since the last line was taken.
    bytes: usize,
    last_line: String,
    /// The first line that was no legal move, with the reason if it was meant as one.
    slip: Option<(String, Option<String>)>,
    /// Whether the last match was cut short, so that an answer to it may still be on its way.
    may_answer_late: bool,
    /// Events that the program has yet to be sent.
    unsent: VecDeque<u8>,
    fault: Option<Fault>,
}

struct OpenTurn {
    turn: Turn,
    deadline: Duration,
    /// Whether the program has been sent it. No line from before that is an answer to it.
    is_delivered: bool,
    lines: usize,
    mistakes: usize,
    /// With its reason.
    first_mistake: Option<(String, String)>,
    stray_line: Option<String>,
    is_to_repeat: bool,
}

impl Supervisor {
    pub fn new(move_time: Duration, start_time: Duration) -> Self {
        Self {
            move_time,
            start_time,
            has_tried_a_move: false,
            cue: Cue::Wait,
            turn: None,
            splitter: LineSplitter::default(),
            lines: VecDeque::new(),
            bytes: 0,
            last_line: String::new(),
            slip: None,
            may_answer_late: false,
            unsent: VecDeque::new(),
            fault: None,
        }
    }

    /// Takes what the console has to show, and what it wants next.
    pub fn tell(&mut self, now: Duration, events: &[Event], cue: Cue) {
        self.cue = cue;
        self.send(events);
        let deadline = now + self.move_time;
        for event in events {
            match (event, &mut self.turn) {
                (&Event::Turn(turn), open) => {
                    *open = Some(OpenTurn {
                        turn,
                        deadline,
                        is_delivered: false,
                        lines: 0,
                        mistakes: 0,
                        first_mistake: None,
                        stray_line: None,
                        is_to_repeat: false,
                    });
                    self.bytes = 0;
                    self.drop_lines();
                }
                // Asked again after each note that it prints, a bot would make each move twice.
                (Event::Error(_), Some(open)) if !is_attempt(&self.last_line) => {
                    open.stray_line.get_or_insert_with(|| quoted(&self.last_line));
                    self.note_slip(self.last_line.clone(), None);
                }
                (Event::Error(refusal), Some(open)) => {
                    let last = (quoted(&self.last_line), refusal.text.clone());
                    let first = open.first_mistake.get_or_insert_with(|| last.clone()).clone();
                    open.is_to_repeat = true;
                    open.mistakes += 1;
                    if open.mistakes >= limits::BOT_MISTAKES {
                        self.blame(Fault::IllegalMoves { first, last });
                    }
                    self.note_slip(self.last_line.clone(), Some(refusal.text.clone()));
                }
                (Event::News(News::Reconnected), Some(open)) => open.deadline = deadline,
                (Event::MatchOver { ending, .. }, open) => {
                    *open = None;
                    self.may_answer_late = !ending.outcome.reason.is_played_out();
                    self.drop_lines();
                }
                _ => {}
            }
        }
    }

    fn drop_lines(&mut self) {
        for line in std::mem::take(&mut self.lines) {
            self.note_slip(line, None);
        }
    }

    fn note_slip(&mut self, line: String, reason: Option<String>) {
        let is_excused = line.trim().is_empty() || (self.may_answer_late && is_attempt(&line));
        if !is_excused {
            self.slip.get_or_insert((quoted(&line), reason));
        }
    }

    pub fn take_slip(&mut self) -> Option<(String, Option<String>)> {
        self.slip.take()
    }

    pub fn has_tried_a_move(&self) -> bool {
        self.has_tried_a_move
    }

    /// Takes what the program wrote.
    pub fn hear(&mut self, output: &[u8]) {
        self.bytes += output.len();
        self.lines.extend(output.iter().filter_map(|&byte| self.splitter.push(byte)));
        let taken = self.turn.as_ref().map_or(0, |open| open.lines);
        if self.bytes > limits::BOT_OUTPUT_BYTES || taken + self.lines.len() > limits::BOT_LINES {
            self.blame(Fault::Flooded);
        }
        if let Some(open) = &mut self.turn {
            open.is_delivered |= self.unsent.is_empty();
            if !open.is_delivered {
                self.drop_lines();
            }
        }
    }

    /// The line to type now, if there is one.
    pub fn next_line(&mut self, now: Duration) -> Result<Option<String>, Fault> {
        if let Some(open) = &mut self.turn {
            open.is_delivered |= self.unsent.is_empty();
        }
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            let bad_line = self
                .turn
                .take()
                .and_then(|open| open.first_mistake.map(|it| it.0).or(open.stray_line));
            self.blame(Fault::Hung { allowed: self.move_time, bad_line });
        }
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if !self.is_listening() {
            return Ok(None);
        }
        let line = self.lines.pop_front();
        match (&line, &mut self.turn) {
            (Some(line), Some(open)) => {
                open.lines += 1;
                self.last_line.clone_from(line);
                if is_attempt(line) && !std::mem::replace(&mut self.has_tried_a_move, true) {
                    open.deadline = open.deadline.max(now + self.move_time);
                }
            }
            (Some(_), None) => self.bytes = 0,
            // Only once the whole answer is used up, or a fleet of six lines would be asked for
            // six times over.
            (None, Some(open)) if open.is_to_repeat => {
                open.is_to_repeat = false;
                let turn = Event::Turn(open.turn);
                self.send(&[turn]);
            }
            (None, _) => {}
        }
        Ok(line)
    }

    /// Whether a line of the program's could be used now.
    pub fn is_listening(&self) -> bool {
        self.cue != Cue::Wait
    }

    /// When the move that is awaited is overdue.
    pub fn deadline(&self) -> Option<Duration> {
        let extra = if self.has_tried_a_move { Duration::ZERO } else { self.start_time };
        self.turn.as_ref().filter(|_| self.cue == Cue::Move).map(|open| open.deadline + extra)
    }

    /// Drain this into the program's standard input.
    pub fn unsent(&mut self) -> &mut VecDeque<u8> {
        &mut self.unsent
    }

    /// Only the first fault counts.
    pub fn blame(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    fn send(&mut self, events: &[Event]) {
        if self.unsent.len() > limits::BOT_UNREAD_BYTES {
            return self.blame(Fault::NotReading);
        }
        self.unsent.extend(Format::Json.render(events).as_bytes());
    }
}

/// Whether a line looks meant as a move: it has a digit or a move's word, and no other word.
fn is_attempt(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1).collect();
    words.iter().all(|word| MOVE_WORDS.contains(word))
        && (!words.is_empty() || line.contains(|c: char| c.is_ascii_digit()))
}

fn quoted(line: &str) -> String {
    line.chars().take(QUOTED_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use wardroom_protocol::Code;

    use super::*;

    const MOVE_TIME: Duration = Duration::from_secs(5);
    const NOW: Duration = Duration::ZERO;

    fn asked_to_flip() -> Supervisor {
        let mut supervisor = Supervisor::new(MOVE_TIME, Duration::ZERO);
        supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
        supervisor.unsent().clear();
        supervisor
    }

    fn refuse(supervisor: &mut Supervisor) {
        supervisor.tell(NOW, &[Code::BadOption.refuse("No.").into()], Cue::Move);
    }

    fn turns_sent(supervisor: &mut Supervisor) -> usize {
        let sent = String::from_utf8(supervisor.unsent().drain(..).collect()).unwrap();
        sent.matches(r#""event":"turn""#).count()
    }

    #[test]
    fn a_line_sent_out_of_turn_is_never_used() {
        let mut supervisor = Supervisor::new(MOVE_TIME, Duration::ZERO);
        supervisor.hear(b"A1\r\n");
        supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
        supervisor.hear(b"A2\n");
        assert_eq!(supervisor.next_line(NOW), Ok(None));
        supervisor.unsent().clear();
        supervisor.hear(b"A3\n");
        assert_eq!(supervisor.next_line(NOW), Ok(Some("A3".to_owned())));
        assert_eq!(supervisor.take_slip(), Some(("A1".into(), None)));
    }

    #[test]
    fn a_note_counts_for_nothing_and_brings_no_second_turn() {
        let mut supervisor = asked_to_flip();
        supervisor.hear("thinking...\naiming at B5\n\n".repeat(limits::BOT_MISTAKES).as_bytes());
        while supervisor.next_line(NOW).unwrap().is_some() {
            refuse(&mut supervisor);
        }
        assert_eq!(turns_sent(&mut supervisor), 0);
        let bad_line = Some("thinking...".to_owned());
        assert_eq!(
            supervisor.next_line(MOVE_TIME),
            Err(Fault::Hung { allowed: MOVE_TIME, bad_line })
        );
        assert!(["Z99", "(3, 4)", "fire b", "ready"].into_iter().all(is_attempt));
    }

    #[test]
    fn starting_has_time_of_its_own() {
        let mut supervisor = Supervisor::new(MOVE_TIME, MOVE_TIME * 6);
        supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
        supervisor.unsent().clear();
        supervisor.hear(b"random\nready\n");
        assert!(
            supervisor.next_line(MOVE_TIME * 3).is_ok()
                && supervisor.next_line(MOVE_TIME * 3).is_ok()
        );
        assert_eq!(supervisor.deadline(), Some(MOVE_TIME * 4));
    }

    #[test]
    fn the_turn_comes_again_once_after_an_answer_with_several_bad_lines() {
        let mut supervisor = asked_to_flip();
        supervisor.hear(b"Z1\nZ2\n");
        while supervisor.next_line(NOW).unwrap().is_some() {
            refuse(&mut supervisor);
        }
        assert_eq!(turns_sent(&mut supervisor), 1);
        assert_eq!(supervisor.next_line(NOW), Ok(None));
        assert_eq!(turns_sent(&mut supervisor), 0);
    }

    #[test]
    fn only_mistakes_in_a_row_are_a_fault() {
        let mut supervisor = asked_to_flip();
        supervisor.last_line = "Z9".to_owned();
        for _ in 0..2 {
            supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
            (1..limits::BOT_MISTAKES).for_each(|_| refuse(&mut supervisor));
            assert_eq!(supervisor.next_line(NOW), Ok(None));
        }
        refuse(&mut supervisor);
        assert!(matches!(supervisor.next_line(NOW), Err(Fault::IllegalMoves { .. })));
    }

    #[test]
    fn a_mistake_buys_no_time_but_a_lost_connection_does() {
        let mut supervisor = asked_to_flip();
        supervisor.tell(MOVE_TIME / 2, &[Code::BadOption.refuse("No.").into()], Cue::Move);
        assert_eq!(supervisor.deadline(), Some(MOVE_TIME));
        supervisor.tell(MOVE_TIME, &[News::Reconnected.into()], Cue::Move);
        assert_eq!(supervisor.next_line(MOVE_TIME), Ok(None));
        assert_eq!(
            supervisor.next_line(MOVE_TIME * 2),
            Err(Fault::Hung { allowed: MOVE_TIME, bad_line: Some(String::new()) })
        );
    }

    #[test]
    fn a_flood_is_many_lines_a_slow_stream_of_them_or_one_without_end() {
        let floods: [fn(&mut Supervisor); 3] = [
            |it| it.hear(&[b'\n'; limits::BOT_LINES + 1]),
            |it| it.hear(&vec![b'x'; limits::BOT_OUTPUT_BYTES + 1]),
            |it| {
                for _ in 0..=limits::BOT_LINES {
                    it.hear(b"help\n");
                    let _ = it.next_line(NOW);
                }
            },
        ];
        for flood in floods {
            let mut supervisor = asked_to_flip();
            flood(&mut supervisor);
            assert_eq!(supervisor.next_line(NOW), Err(Fault::Flooded));
        }
    }

    #[test]
    fn unread_events_do_not_pile_up_for_ever() {
        let mut supervisor = asked_to_flip();
        supervisor.unsent().resize(limits::BOT_UNREAD_BYTES + 1, b' ');
        supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
        assert_eq!(supervisor.next_line(NOW), Err(Fault::NotReading));
    }
}
