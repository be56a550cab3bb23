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
mod scoresheets;
mod screen;
mod subcommands;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match subcommands::run(cli::Cli::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "wardroom: {failure}");
            // After a double-click, the window would close on the error.
            if cfg!(windows)
                && std::env::args_os().len() == 1
                && terminal::Terminal::is_interactive()
            {
                let _ = writeln!(io::stderr(), "Press Enter to close this window.");
                let _ = io::stdin().read_line(&mut String::new());
            }
            failure.exit_code()
        }
    }
}
