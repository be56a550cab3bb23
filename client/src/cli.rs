//! The command line.

use std::net::{IpAddr, SocketAddr};

use clap::{Args, Parser, Subcommand};
use ipnet::IpNet;
use wardroom_protocol::text::Name;
use wardroom_server::Config;

const EXAMPLES: &str = "\
Examples:
  wardroom                            a menu
  wardroom play battleships hard 10   the computer, on a 10×10 board
  wardroom play war three-down        the card game
  wardroom host                       open a table, and print what to tell a friend
  wardroom join                       find that table on the LAN
  wardroom join 192.168.1.20          or go straight to it
  wardroom serve --bind 0.0.0.0:8000  a server with nobody at its keyboard
  wardroom advise 10                  shots for a 10×10 game on paper
  source <(wardroom completions bash)

Keys and saved matches live in WARDROOM_HOME, or else in your data folder.";

#[derive(Debug, Parser)]
#[command(name = "wardroom", version, about, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the computer, with nothing else started
    Play {
        #[command(flatten)]
        game: GameWords,
    },
    /// Start a server, open a table, and print what to tell a friend
    Host {
        #[command(flatten)]
        game: GameWords,
        #[command(flatten)]
        server: ServerFlags,
    },
    /// Connect to a friend's server
    Join {
        /// A host, host:port, an IP address or an http:// link. Without one, searches the LAN
        address: Option<String>,
    },
    /// Run the server alone
    Serve {
        #[command(flatten)]
        server: ServerFlags,
    },
    /// Have the expert call your shots in a game played elsewhere, such as on paper
    Advise {
        /// Such as size=10 or russian
        #[arg(value_name = "OPTION")]
        options: Vec<String>,
    },
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct GameWords {
    /// battleships (the default), war or josephus, then options such as size=10, hard or clock=60
    #[arg(value_name = "GAME [OPTION]")]
    pub words: Vec<String>,
}

#[derive(Clone, Debug, Args)]
pub struct Flags {
    /// Play under this name, without being asked
    #[arg(long, global = true, value_parser = Name::new)]
    pub name: Option<Name>,
    /// Print one JSON event per line, for scripts
    #[arg(long, global = true)]
    pub json: bool,
    /// For screen readers: sentences in place of grids, and no colour
    #[arg(long, global = true)]
    pub plain: bool,
    /// No countdowns or pauses
    #[arg(long, global = true)]
    pub fast: bool,
    /// For `play`: the same seed and input give the same game
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Parser)]
pub struct ServerFlags {
    /// Listen here, not on port 7117 of every interface. Port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT")]
    pub bind: Option<SocketAddr>,
    /// Do not announce this server on the local network
    #[arg(long)]
    pub no_announce: bool,
    /// Turn browsers, netcat and telnet away
    #[arg(long)]
    pub no_guests: bool,
    /// Believe X-Forwarded-For from this address or network. May be repeated
    #[arg(long, value_name = "ADDR[/BITS]", value_parser = network, value_delimiter = ',')]
    pub trusted_proxy: Vec<IpNet>,
    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = Config::in_memory().most_connections)]
    pub max_connections: usize,
    /// Refuse new matches once the store is this big
    #[arg(long, value_name = "MIB", default_value_t = Config::in_memory().most_store_bytes >> 20)]
    pub max_store_mib: u64,
}

fn network(typed: &str) -> Result<IpNet, &'static str> {
    let network = typed.parse::<IpAddr>().map(IpNet::from).or_else(|_| typed.parse());
    network.map_err(|_| "give an address like 127.0.0.1, or a network like 10.0.0.0/8")
}

impl Default for ServerFlags {
    fn default() -> Self {
        Self::parse_from(["wardroom"])
    }
}
