//! Stdin and stdout as they are: for pipes, `--json` and `--plain`.

use std::io::{self, IsTerminal, Read, Write};
use std::thread;

use tokio::sync::mpsc;

use super::jobs::Job;
use super::lines::LineCutter;
use crate::console::Typed;

pub fn spawn(mut jobs: mpsc::Receiver<Job>, typed: mpsc::Sender<Typed>) {
    thread::spawn(move || {
        let wrap = if io::stdin().is_terminal() { Typed::Line } else { Typed::Scripted };
        let mut cutter = LineCutter::default();
        for byte in io::stdin().lock().bytes().map_while(Result::ok) {
            if cutter.push(byte).is_some_and(|line| typed.blocking_send(wrap(line)).is_err()) {
                return;
            }
        }
        if let Some(line) = cutter.finish() {
            let _ = typed.blocking_send(wrap(line));
        }
    });
    thread::spawn(move || {
        let mut stdout = anstream::AutoStream::always(io::stdout());
        while let Some(job) = jobs.blocking_recv() {
            match job {
                Job::Print(text) if stdout.write_all(text.as_bytes()).is_err() => return,
                Job::Finish(reply) => drop(stdout.flush().map(|()| reply.send(()))),
                Job::Print(_) | Job::Read => {}
            }
        }
    });
}
