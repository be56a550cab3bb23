//! A bot across the runs of its program: after a forfeit, the next match starts it again.

use std::time::Duration;

use tokio::time::Instant;
use wardroom_console::Cue;
use wardroom_console::session::Alarm;
use wardroom_console::view::{Event, Fault, Forfeit};

use super::process::{Activity, Process};
use super::program::Program;
use super::supervisor::Supervisor;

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
}

struct Run {
    /// `None` if it would not start again.
    process: Option<Process>,
    supervisor: Supervisor,
}

impl Bot {
    /// The error says why the program would not start.
    pub fn start(name: String, program: Program, move_time: Duration) -> Result<Self, String> {
        let run = Run { process: Some(program.start()?), supervisor: Supervisor::new(move_time) };
        let (epoch, alarm) = (Instant::now(), Alarm::default());
        Ok(Self { name, program, move_time, run: Some(run), welcome: None, epoch, alarm })
    }

    /// Passes on what its console shows, and says what that wants next.
    pub fn tell(&mut self, mut events: &[Event], cue: Cue) {
        if let Some(welcome) = events.iter().find(|it| matches!(it, Event::Welcome { .. })) {
            self.welcome = Some(welcome.clone());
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
        let stderr = match process {
            Some(process) => process.kill().await,
            None => Vec::new(),
        };
        self.run = None;
        Err(Forfeit { name: self.name.clone(), fault, stderr })
    }

    /// Lets the program read its last events, and end.
    pub async fn finish(self) {
        if let Some(Run { process: Some(process), mut supervisor }) = self.run {
            process.finish(supervisor.unsent()).await;
        }
    }

    fn restart(&self) -> Run {
        let mut supervisor = Supervisor::new(self.move_time);
        supervisor.tell(self.epoch.elapsed(), self.welcome.as_slice(), Cue::Wait);
        let process = self.program.start().map_err(|how| supervisor.blame(Fault::Crashed { how }));
        Run { process: process.ok(), supervisor }
    }
}
