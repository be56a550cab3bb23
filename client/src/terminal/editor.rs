//! A terminal with line editing, history and completion. Output goes above the line being typed.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{Cmd, ColorMode, CompletionType, Config, Editor, ExternalPrinter, KeyEvent};
use tokio::sync::mpsc;
use wardroom_console::Typed;

use super::completion::Completion;
use super::suspend;
use super::task::Task;

const PROMPT: &str = "> ";
/// How long to give the editor to print its last text, since it cannot say when it has.
const PRINTING_TIME: Duration = Duration::from_millis(50);
/// How long after Esc a key still counts as part of its sequence.
const ESCAPE_TIME_MS: u16 = 50;
/// Keys that would wait for a second key. The editor prints no message while it waits.
const PREFIX_KEYS: [char; 4] = ['Q', 'V', 'X', ']'];

pub struct LineEditor {
    editor: Editor<Completion, DefaultHistory>,
    printer: Box<dyn ExternalPrinter + Send>,
}

impl LineEditor {
    /// `None` on a terminal that cannot edit lines.
    pub fn new(completion: Completion) -> Option<Self> {
        // Windows' classic console needs this, and the editor turns it on only while it reads.
        anstyle_query::windows::enable_ansi_colors();
        let config = Config::builder()
            // The only highlighting is a password's mask, which `NO_COLOR` must not take off.
            .color_mode(ColorMode::Forced)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .keyseq_timeout(Some(ESCAPE_TIME_MS));
        // A pasted script is then so many lines, and not one line with breaks in it.
        let mut editor = Editor::with_config(config.bracketed_paste(false).build()).ok()?;
        editor.set_helper(Some(completion));
        for key in PREFIX_KEYS {
            editor.bind_sequence(KeyEvent::ctrl(key), Cmd::Noop);
        }
        // The usual Ctrl-R holds messages up for as long as its search is open.
        editor.bind_sequence(KeyEvent::ctrl('R'), Cmd::HistorySearchBackward);
        let printer = Box::new(editor.create_external_printer().ok()?);
        Some(Self { editor, printer })
    }

    pub fn spawn(self, mut tasks: mpsc::Receiver<Task>, typed: mpsc::Sender<Typed>) {
        let Self { mut editor, mut printer } = self;
        let restore_terminal = save_terminal();
        let is_reading = Arc::new(AtomicBool::new(false));
        let (permit, permits) = std::sync::mpsc::sync_channel::<()>(1);
        let reading = Arc::clone(&is_reading);
        suspend::leave_to_another_thread();
        thread::spawn(move || {
            suspend::take_on_this_thread();
            for () in permits {
                let input = match editor.readline(PROMPT) {
                    Ok(line) => {
                        if !editor.helper().is_some_and(Completion::is_secret) {
                            let _ = editor.add_history_entry(&line);
                        }
                        Typed::Line(line)
                    }
                    // A closed window is not a choice to quit, so the player keeps any table.
                    Err(_) if !io::stdin().is_terminal() => Typed::Gone,
                    Err(ReadlineError::Interrupted | ReadlineError::Eof) => Typed::Interrupt,
                    Err(ReadlineError::Io(e)) if e.kind() == io::ErrorKind::InvalidData => {
                        Typed::Line(char::REPLACEMENT_CHARACTER.into())
                    }
                    Err(_) => Typed::End,
                };
                reading.store(false, Ordering::SeqCst);
                if typed.blocking_send(input).is_err() {
                    return;
                }
            }
        });
        thread::spawn(move || {
            while let Some(task) = tasks.blocking_recv() {
                match task {
                    Task::Print(text) => drop(printer.print(text)),
                    Task::Read => {
                        is_reading.store(true, Ordering::SeqCst);
                        let _ = permit.send(());
                    }
                    Task::Finish(reply) => {
                        // A read cannot be cancelled, so its prompt and raw mode are undone here.
                        if is_reading.load(Ordering::SeqCst) {
                            thread::sleep(PRINTING_TIME);
                            let _ = write!(io::stdout(), "\r\x1b[K")
                                .and_then(|()| io::stdout().flush());
                            restore_terminal();
                        }
                        let _ = reply.send(());
                    }
                }
            }
        });
    }
}

/// Returns a function that puts the terminal's modes back as they are now.
#[cfg(unix)]
fn save_terminal() -> impl Fn() + Send {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    let saved = tcgetattr(io::stdin()).ok();
    move || {
        if let Some(saved) = &saved {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, saved);
        }
    }
}

/// Windows shells set their own modes at every prompt.
#[cfg(not(unix))]
fn save_terminal() -> impl Fn() + Send {
    || {}
}
