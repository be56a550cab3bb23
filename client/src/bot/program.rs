//! What a bot's name on the command line stands for: a file, or a command.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use tokio::process::Command;
use wardroom_protocol::text::Name;

use super::process::Process;
use crate::failure::Failure;

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
/// What runs a script, by its extension.
const INTERPRETERS: [(&str, &str); 3] = [("py", PYTHON), ("js", "node"), ("sh", "sh")];
const FIRST_LINE_BYTES: u64 = 256;

#[derive(Clone, Debug)]
pub struct Program {
    /// As it was given.
    path: String,
    arguments: Vec<String>,
}

impl Program {
    /// A file that exists is that file. Anything else is split into words as a shell would split it.
    pub fn parse(command: &str) -> Result<Self, Failure> {
        if Path::new(command).is_file() {
            return Ok(Self { path: command.to_owned(), arguments: Vec::new() });
        }
        let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let unclosed = || Failure::usage(format!("The bot {command:?} has a quote left open."));
        let mut words = shlex::split(&escaped).ok_or_else(unclosed)?.into_iter();
        let empty =
            || Failure::usage("A bot is a file or a command, like bot.py, and one is empty.");
        Ok(Self { path: words.next().ok_or_else(empty)?, arguments: words.collect() })
    }

    pub fn is_file(&self) -> bool {
        Path::new(&self.path).is_file()
    }

    /// A name for it on a server: `hunter`, for `python3 bots/hunter.py`.
    pub fn name(&self) -> Option<Name> {
        let script = self.arguments.iter().map(Path::new).find(|word| word.is_file());
        Name::new(script.unwrap_or(Path::new(&self.path)).file_stem()?.to_str()?).ok()
    }

    /// `amy`, for a script that is given alone as `class/amy.py`.
    pub fn script_name(&self) -> Option<&str> {
        self.interpreter().filter(|_| self.is_file() && self.arguments.is_empty())?;
        Path::new(&self.path).file_stem()?.to_str()
    }

    /// The error gives the cause and the remedy.
    pub fn start(&self) -> Result<Process, String> {
        let mut command = Command::new(&self.path);
        if self.is_file() {
            let file =
                std::path::absolute(&self.path).unwrap_or_else(|_| PathBuf::from(&self.path));
            let mut words = self.runner()?.into_iter().map(PathBuf::from).chain([file]);
            command = Command::new(words.next().unwrap_or_default());
            // A beginner need not know to flush.
            command.args(words).env("PYTHONUNBUFFERED", "1");
        }
        Process::spawn(command.args(&self.arguments)).map_err(|cause| {
            let program = command.as_std().get_program().to_string_lossy();
            match cause.kind() {
                io::ErrorKind::NotFound => {
                    format!("There is no program called “{}”.", program.escape_debug())
                }
                _ => format!(
                    "Cannot run “{}”: {cause}. Give its whole command, like \"ruby bot.rb\".",
                    self.path.escape_debug()
                ),
            }
        })
    }

    fn interpreter(&self) -> Option<&'static str> {
        let extension = Path::new(&self.path).extension()?;
        INTERPRETERS.iter().find(|it| extension.eq_ignore_ascii_case(it.0)).map(|it| it.1)
    }

    /// The words that go before the file's name. Its `#!` line is read here, because the system
    /// would refuse a file that is not marked as a program, or that has Windows line ends.
    fn runner(&self) -> Result<Vec<String>, String> {
        let mut first_line = String::new();
        // A file that cannot be read as text has no such line.
        let _ = File::open(&self.path).and_then(|file| {
            BufReader::new(file.take(FIRST_LINE_BYTES)).read_line(&mut first_line)
        });
        if std::fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            return Err("its file is empty".to_owned());
        }
        let named =
            first_line.strip_prefix("#!").unwrap_or_default().split_whitespace().map(str::to_owned);
        let named = Some(Vec::from_iter(named))
            .filter(|words| words.first().is_some_and(|it| Path::new(it).is_file()));
        let runner =
            named.unwrap_or_else(|| self.interpreter().map(str::to_owned).into_iter().collect());
        if first_line.ends_with("\r\n") && runner.iter().any(|word| word.ends_with("sh")) {
            return Err(
                "a shell cannot read its Windows (CRLF) line ends: save it with LF".to_owned()
            );
        }
        Ok(runner)
    }
}
