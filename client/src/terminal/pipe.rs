//! Stdin and stdout as they are: for pipes, `--json` and `--plain`.

use std::io::{self, IsTerminal, Read, Write};
use std::thread;

use tokio::sync::{mpsc, oneshot};
use wardroom_console::Typed;
use wardroom_console::lines::LineSplitter;

use super::task::Task;

pub fn spawn(
    mut tasks: mpsc::Receiver<Task>,
    typed: mpsc::Sender<Typed>,
    on_error: oneshot::Sender<io::Error>,
) {
    thread::spawn(move || {
        let wrap = if io::stdin().is_terminal() { Typed::Line } else { Typed::Scripted };
        let mut splitter = LineSplitter::default();
        for byte in io::stdin().lock().bytes().map_while(Result::ok) {
            if splitter.push(byte).is_some_and(|line| typed.blocking_send(wrap(line)).is_err()) {
                return;
            }
        }
        if let Some(line) = splitter.finish() {
            let _ = typed.blocking_send(wrap(line));
        }
    });
    thread::spawn(move || {
        let mut stdout = anstream::AutoStream::always(io::stdout());
        while let Some(task) = tasks.blocking_recv() {
            match task {
                Task::Print(text) => {
                    if let Err(error) =
                        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
                    {
                        return drop(on_error.send(error));
                    }
                }
                Task::Finish(reply) => drop(reply.send(())),
                Task::Read => {}
            }
        }
    });
}
