//! Stdin and stdout as they are: for pipes, `--json`, `--plain` and `--scroll`.

use std::io::{self, IsTerminal, Read, Write};
use std::thread;

use tokio::sync::{mpsc, oneshot};
use wardroom_console::Typed;
use wardroom_console::lines::LineSplitter;

const QUEUED_TEXTS: usize = 64;

pub struct Transcript {
    texts: mpsc::Sender<String>,
    written: oneshot::Receiver<io::Result<()>>,
}

impl Transcript {
    pub fn start(typed: mpsc::Sender<Typed>) -> Self {
        thread::spawn(move || {
            let wrap = if io::stdin().is_terminal() { Typed::Line } else { Typed::Scripted };
            let mut splitter = LineSplitter::default();
            for byte in io::stdin().lock().bytes().map_while(Result::ok) {
                if splitter.push(byte).is_some_and(|line| typed.blocking_send(wrap(line)).is_err())
                {
                    return;
                }
            }
            if let Some(line) = splitter.finish() {
                let _ = typed.blocking_send(wrap(line));
            }
        });
        let (texts, mut queue) = mpsc::channel::<String>(QUEUED_TEXTS);
        let (done, written) = oneshot::channel();
        thread::spawn(move || {
            let mut stdout = anstream::AutoStream::always(io::stdout());
            let mut texts = std::iter::from_fn(|| queue.blocking_recv());
            let _ = done.send(texts.try_for_each(|text| {
                stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
            }));
        });
        Self { texts, written }
    }

    /// An error means that nobody is reading any more.
    pub async fn print(&self, text: String) -> io::Result<()> {
        self.texts.send(text).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Waits until all is written.
    pub async fn close(self) -> io::Result<()> {
        drop(self.texts);
        self.written.await.unwrap_or(Ok(()))
    }
}
