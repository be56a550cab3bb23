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

/// Stands between one run of a bot's program and its console.
pub struct Supervisor {
    move_time: Duration,
    cue: Cue,
    turn: Option<OpenTurn>,
    splitter: LineSplitter,
    lines: VecDeque<String>,
    /// Written since the turn began or, outside a match, since the last line was taken.
    bytes: usize,
    last_line: String,
    /// Events that the program has yet to be sent.
    unsent: VecDeque<u8>,
    fault: Option<Fault>,
}

struct OpenTurn {
    turn: Turn,
    deadline: Duration,
    lines: usize,
    mistakes: usize,
    is_to_repeat: bool,
}

impl Supervisor {
    pub fn new(move_time: Duration) -> Self {
        Self {
            move_time,
            cue: Cue::Wait,
            turn: None,
            splitter: LineSplitter::default(),
            lines: VecDeque::new(),
            bytes: 0,
            last_line: String::new(),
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
                    let is_to_repeat = false;
                    *open = Some(OpenTurn { turn, deadline, lines: 0, mistakes: 0, is_to_repeat });
                    self.bytes = 0;
                }
                (Event::Error(refusal), Some(open)) => {
                    open.is_to_repeat = true;
                    open.mistakes += 1;
                    if open.mistakes >= limits::BOT_MISTAKES {
                        let line = self.last_line.chars().take(QUOTED_CHARACTERS).collect();
                        self.blame(Fault::IllegalMoves { line, refusal: refusal.text.clone() });
                    }
                }
                (Event::News(News::Reconnected), Some(open)) => open.deadline = deadline,
                // What is left over was meant for this match, and must not be played in the next.
                (Event::MatchOver { .. }, open) => {
                    *open = None;
                    self.lines.clear();
                }
                _ => {}
            }
        }
    }

    /// Takes what the program wrote.
    pub fn hear(&mut self, output: &[u8]) {
        self.bytes += output.len();
        self.lines.extend(output.iter().filter_map(|&byte| self.splitter.push(byte)));
        let taken = self.turn.as_ref().map_or(0, |open| open.lines);
        if self.bytes > limits::BOT_OUTPUT_BYTES || taken + self.lines.len() > limits::BOT_LINES {
            self.blame(Fault::Flooded);
        }
    }

    /// The line to type now, if there is one.
    pub fn next_line(&mut self, now: Duration) -> Result<Option<String>, Fault> {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.blame(Fault::Hung { allowed: self.move_time });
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

    /// Whether to read the program's output. Between its turns, that waits in the pipe.
    pub fn is_listening(&self) -> bool {
        self.cue != Cue::Wait
    }

    /// When the move that is awaited is overdue.
    pub fn deadline(&self) -> Option<Duration> {
        self.turn.as_ref().filter(|_| self.cue == Cue::Move).map(|open| open.deadline)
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

#[cfg(test)]
mod tests {
    use wardroom_protocol::Code;

    use super::*;

    const MOVE_TIME: Duration = Duration::from_secs(5);
    const NOW: Duration = Duration::ZERO;

    fn asked_to_flip() -> Supervisor {
        let mut supervisor = Supervisor::new(MOVE_TIME);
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
    fn a_line_waits_for_the_turn() {
        let mut supervisor = Supervisor::new(MOVE_TIME);
        supervisor.hear(b"flip\r\n");
        assert_eq!(supervisor.next_line(MOVE_TIME * 9), Ok(None));
        supervisor.tell(NOW, &[Event::Turn(Turn::War)], Cue::Move);
        assert_eq!(supervisor.next_line(NOW), Ok(Some("flip".to_owned())));
    }

    #[test]
    fn the_turn_comes_again_once_after_an_answer_with_several_bad_lines() {
        let mut supervisor = asked_to_flip();
        supervisor.hear(b"one\ntwo\n");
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
        assert_eq!(supervisor.next_line(MOVE_TIME * 2), Err(Fault::Hung { allowed: MOVE_TIME }));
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
