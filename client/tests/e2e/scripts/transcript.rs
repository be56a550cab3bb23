//! The files in `transcripts/`: what some callers typed, and what the release sent to each.
//!
//! Blank lines divide a file into steps. A step starts when the one before it has had its output.
//! Every caller must end by typing `quit`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `Ann$ play war --json` | Ann starts the program in a new home. `ADDRESS` is the server's. |
//! | `Ann> flip` | Ann types a line. |
//! | `Ann< {…}` | Ann is sent this. Counts of seconds that depend on the machine are read as 0. |
//! | `sql: INSERT …` | Runs on a copy of the format-1 fixture, before the server starts from it. |
//! | `# …` | A comment |
//!
//! `serve` takes no seed, so `sql:` lines add a match with a fixed deal and seats. Against the
//! computer, choose lines that lead to the same events whatever it does.

use std::path::PathBuf;
use std::{fs, thread};

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/scripts/transcripts");

pub struct Transcript {
    path: PathBuf,
    pub steps: Vec<Step>,
}

/// A paragraph of the file. A step starts only when the one before it has had its output.
#[derive(Default)]
pub struct Step {
    /// The lines other than output, to say where a failure is.
    pub source: Vec<String>,
    pub actions: Vec<Action>,
    pub output: Vec<Output>,
}

pub enum Action {
    /// `sql: STATEMENT`, run on the server's store before the server starts.
    Sql(String),
    /// `Ann$ ARGUMENTS`
    Run { caller: String, arguments: String },
    /// `Ann> LINE`
    Type { caller: String, line: String },
}

/// `Ann< JSON`: a line from `--json`.
pub struct Output {
    pub caller: String,
    pub event: Value,
}

impl Transcript {
    pub fn all() -> Vec<Self> {
        let files = fs::read_dir(FOLDER).unwrap();
        let all: Vec<Self> = files.map(|file| Self::load(file.unwrap().path())).collect();
        assert!(!all.is_empty(), "nothing in {FOLDER}");
        all
    }

    fn load(path: PathBuf) -> Self {
        let steps = fs::read_to_string(&path).unwrap().split("\n\n").map(Step::parse).collect();
        Self { path, steps }
    }

    pub fn name(&self) -> &str {
        self.path.file_stem().unwrap().to_str().unwrap()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().flat_map(|step| &step.actions)
    }
}

/// Runs `test` on all the transcripts at once, since some have pauses to sit through. Each thread
/// is named after its file, so a failure names it too.
pub fn in_parallel(transcripts: Vec<Transcript>, test: impl Fn(Transcript) + Sync) {
    thread::scope(|scope| {
        for transcript in transcripts {
            let thread = thread::Builder::new().name(transcript.name().to_owned());
            thread.spawn_scoped(scope, || test(transcript)).unwrap();
        }
    });
}

impl Step {
    fn parse(paragraph: &str) -> Self {
        let mut step = Self::default();
        for line in paragraph.lines() {
            let (head, rest) = line.split_once(' ').unwrap_or((line, ""));
            let (caller, sign) = head.split_at(head.len() - 1);
            let (caller, rest) = (caller.to_owned(), rest.to_owned());
            match sign {
                "#" => {}
                ":" if caller == "sql" => step.actions.push(Action::Sql(rest)),
                "$" => step.actions.push(Action::Run { caller, arguments: rest }),

                ">" => step.actions.push(Action::Type { caller, line: rest }),
                "<" => {
                    step.output
                        .push(Output { caller, event: serde_json::from_str(&rest).unwrap() });
                    continue;
                }
                _ => panic!("not a line of a transcript: {line}"),
            }
            step.source.push(line.to_owned());
        }
        step
    }

    pub fn output_for(&self, caller: &str) -> Vec<Value> {
        let own = self.output.iter().filter(|output| output.caller == caller);
        own.map(|output| output.event.clone()).collect()
    }
}
