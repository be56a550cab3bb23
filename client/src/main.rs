//! The `wardroom` program: its command line, the terminal, the home folder, finding servers, and
//! bots.

mod bot;
mod cli;
mod device;
mod discovery;
mod export;
mod failure;
mod home;
mod limits;
mod remote;
mod subcommands;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match subcommands::run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "wardroom: {failure}");
            failure.exit_code()
        }
    }
}
