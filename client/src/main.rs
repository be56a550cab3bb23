//! The `wardroom` program.

mod cli;
mod commands;
mod console;
mod discovery;
mod failure;
mod frontends;
mod games;
mod guests;
mod home;
mod limits;
mod render;
mod session;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

/// Enough for handshakes and name look-ups, without letting a flood of callers take every core.
const BLOCKING_THREADS: usize = 4;

fn main() -> ExitCode {
    match run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(std::io::stderr(), "wardroom: {failure}");
            failure.exit_code()
        }
    }
}

fn run(cli: cli::Cli) -> Result<(), Failure> {
    // One thread: passing a move along is cheaper than waking another thread to do it.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(BLOCKING_THREADS)
        .build()
        .map_err(|cause| Failure::new(format!("Cannot start: {cause}.")))?;
    let result = runtime.block_on(commands::run(cli));
    runtime.shutdown_background();
    result
}
