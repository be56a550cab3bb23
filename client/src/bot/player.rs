//! A bot across the runs of its program: after a forfeit, the next match starts it again.

use std::time::Duration;

use tokio::time::Instant;
use wardroom_console::Cue;
use wardroom_console::session::Alarm;
use wardroom_console::view::{Event, Fault, Forfeit, News};

use super::process::{Activity, Process};
use super::program::Program;
use super::supervisor::Supervisor;
use crate::limits;

pub struct Bot {
    name: String,
    program: Program,
    move_time: Duration,
    /// `None` from a forfeit until the next match.
    run: Option<Run>,
    /// Every run is told this first.
    welcome: Option<Event>,
    epoch: Instant,
    alarm: Alarm,
    /// Whether any run has got as far as trying a move.
    has_ever_started: bool,
    /// The first slip of a run that has ended in a forfeit which does not quote it.
    slip: Option<(String, Option<String>)>,
    has_reported_slip: bool,
    forfeits_in_a_row: u32,
    /// Whether it has forfeited the match that it is in.
    has_forfeited: bool,
}

struct Run {
    /// `None` if it would not start again.
    process: Option<Process>,
    supervisor: Supervisor,
}

impl Bot {
    /// The error says that there is no such program. One that is there but broken forfeits instead.
    pub fn start(name: String, program: Program, move_time: Duration) -> Result<Self, String> {
        let process = program.start();
        if !program.is_file() {
            process.as_ref().map_err(String::clone)?;
        }
        Ok(Self {
            run: Some(Run::new(process, Supervisor::new(move_time, limits::BOT_START_TIME))),
            name,
            program,
            move_time,
            welcome: None,
            epoch: Instant::now(),
            alarm: Alarm::default(),
            has_ever_started: false,
            slip: None,
            has_reported_slip: false,
            forfeits_in_a_row: 0,
            has_forfeited: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_out(&self) -> bool {
        self.forfeits_in_a_row >= limits::BOT_FORFEITS
    }

    /// Counts the match that it is in as forfeited.
    pub fn count_forfeit(&mut self) {
        self.has_forfeited = true;
        self.forfeits_in_a_row += 1;
    }

    /// The news of its first line that was no legal move. It is given once.
    pub fn take_slip(&mut self) -> Option<News> {
        let (line, reason) =
            self.slip.take().or_else(|| self.run.as_mut()?.supervisor.take_slip())?;
        (!std::mem::replace(&mut self.has_reported_slip, true)).then(|| News::StrayLine {
            name: self.name.clone(),
            line,
            reason,
        })
    }

    /// What it has written to standard error since the last call.
    pub fn take_stderr(&mut self) -> Vec<String> {
        self.run
            .as_mut()
            .and_then(|run| run.process.as_mut())
            .map(Process::take_stderr)
            .unwrap_or_default()
    }

    /// Passes on what its console shows, and says what that wants next.
    pub fn tell(&mut self, mut events: &[Event], cue: Cue) {
        if let Some(welcome) = events.iter().find(|it| matches!(it, Event::Welcome { .. })) {
            self.welcome = Some(welcome.clone());
        }
        if events.iter().any(|it| matches!(it, Event::MatchOver { .. }))
            && !std::mem::take(&mut self.has_forfeited)
        {
            self.forfeits_in_a_row = 0;
        }
        let start = events.iter().position(|it| matches!(it, Event::MatchOpened { .. }));
        if let (None, Some(start)) = (&self.run, start) {
            events = &events[start..];
            self.run = Some(self.restart());
        }
        if let Some(run) = &mut self.run {
            run.supervisor.tell(self.epoch.elapsed(), events, cue);
        }
    }

    /// Makes the next [`line`](Self::line) a forfeit.
    pub fn blame(&mut self, fault: Fault) {
        if let Some(run) = &mut self.run {
            run.supervisor.blame(fault);
        }
    }

    /// Waits for a line that can be typed now. Cancelling the wait loses nothing.
    pub async fn line(&mut self) -> Result<String, Forfeit> {
        let Some(Run { process, supervisor }) = &mut self.run else {
            return std::future::pending().await;
        };
        let fault = loop {
            let process = match (supervisor.next_line(self.epoch.elapsed()), &mut *process) {
                (Ok(Some(line)), _) => return Ok(line),
                (Ok(None), Some(process)) => process,
                (Ok(None), None) => return std::future::pending().await,
                (Err(fault), _) => break fault,
            };
            let (deadline, is_listening) = (supervisor.deadline(), supervisor.is_listening());
            let overdue = self.alarm.wait_until(self.epoch + deadline.unwrap_or_default());
            tokio::select! {
                activity = process.exchange(supervisor.unsent(), is_listening) => match activity {
                    Activity::Wrote(output) => supervisor.hear(output),
                    Activity::Ended(how) => supervisor.blame(Fault::Crashed { how }),
                    Activity::Other => {}
                },
                () = overdue, if deadline.is_some() => {}
            }
        };
        self.has_ever_started |= supervisor.has_tried_a_move();
        self.slip = supervisor.take_slip().filter(|_| matches!(fault, Fault::Crashed { .. }));
        let stderr = match process {
            Some(process) => process.kill().await,
            None => Vec::new(),
        };
        self.run = None;
        Err(Forfeit { name: self.name.clone(), fault, stderr, is_out: false })
    }

    /// Lets the program read its last events, and end.
    pub async fn finish(self) {
        if let Some(Run { process: Some(process), mut supervisor }) = self.run {
            process.finish(supervisor.unsent()).await;
        }
    }

    fn restart(&self) -> Run {
        // One that has never moved has had its time to start.
        let start_time =
            if self.has_ever_started { limits::BOT_START_TIME } else { Duration::ZERO };
        let mut supervisor = Supervisor::new(self.move_time, start_time);
        supervisor.tell(self.epoch.elapsed(), self.welcome.as_slice(), Cue::Wait);
        Run::new(self.program.start(), supervisor)
    }
}

impl Run {
    fn new(process: Result<Process, String>, mut supervisor: Supervisor) -> Self {
        let process =
            process.map_err(|how| supervisor.blame(Fault::Crashed { how: Some(how) })).ok();
        Self { process, supervisor }
    }
}
