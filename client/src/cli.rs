//! The command line.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use ipnet::IpNet;
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::view::Answer;
use wardroom_console::{can_be_password, operators_commands};
use wardroom_protocol::Password;
use wardroom_protocol::text::{Name, chat_line};
use wardroom_server::{Config, Policy};

use crate::failure::Failure;
use crate::limits;

pub const PASSWORD_VARIABLE: &str = "WARDROOM_PASSWORD";

const EXAMPLES: &str = "\
Examples:
  wardroom                            a menu
  wardroom play battleships hard 10   the computer, on a 10×10 board
  wardroom play war three-down        the card game
  wardroom host                       open a table, and print what to tell a friend
  wardroom join                       find that table on the LAN
  wardroom join 192.168.1.20          or go straight to it
  wardroom serve --bind 0.0.0.0:8000  a server with nobody at its keyboard
  wardroom admin kick Bob             keep order on that server
  wardroom advise 10                  shots for a 10×10 game on paper
  wardroom contest ./my-bot hard      100 games between a program and the computer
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

impl Cli {
    /// Reads the command line. Every subcommand accepts all of [`Flags`], but its help shows only
    /// those that do something there.
    pub fn read() -> Self {
        // A template leaves variables empty. An empty password is refused, or the server would be open.
        let unset_if_empty = |arg: Arg| match arg
            .get_env()
            .filter(|&name| name != PASSWORD_VARIABLE)
            .and_then(std::env::var_os)
        {
            Some(value) if value.is_empty() => arg.env(None),
            _ => arg,
        };
        let command = Self::command()
            .mut_args(unset_if_empty)
            .mut_subcommands(|it| it.mut_args(unset_if_empty));
        let flags: Vec<Arg> =
            command.get_arguments().filter(|it| it.is_global_set()).cloned().collect();
        let mut command = command.mut_subcommands(|subcommand| {
            let own: &[&str] = match subcommand.get_name() {
                "play" => return subcommand,
                "host" | "join" => &["name", "json", "plain", "scroll", "fast"],
                "advise" | "replay" => &["json", "plain", "scroll"],
                "contest" => &["json", "plain", "seed", "scroll", "fast"],
                "admin" => &["json", "plain"],
                _ => &[],
            };
            let others = flags.iter().filter(|flag| !own.contains(&flag.get_id().as_str()));
            subcommand.args(others.map(|flag| flag.clone().hide(true)))
        });
        let matches = command.try_get_matches_from_mut(wild::args_os());
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|mut error| {
            if let Some(variable) = variable_at_fault(&command, &error) {
                error.insert(ContextKind::InvalidArg, ContextValue::String(variable));
            }
            error.format(&mut command).exit()
        })
    }
}

/// The variable that a bad value came from, if it was not typed after its flag.
fn variable_at_fault(command: &clap::Command, error: &clap::Error) -> Option<String> {
    let (flag, value) = (
        error.get(ContextKind::InvalidArg)?.to_string(),
        error.get(ContextKind::InvalidValue)?.to_string(),
    );
    let long = flag.trim_start_matches('-').split(' ').next();
    let mut args = command
        .get_arguments()
        .chain(command.get_subcommands().flat_map(clap::Command::get_arguments));
    let variable = args.find(|arg| arg.get_long() == long)?.get_env()?.to_str()?;
    std::env::var(variable).is_ok_and(|set| set.contains(&value)).then(|| variable.to_owned())
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the computer, with nothing else started
    Play {
        #[command(flatten)]
        game: GameWords,
        /// Play this person instead, taking turns at this terminal
        #[arg(long, value_name = "NAME", value_parser = Name::new)]
        with: Option<Name>,
    },
    /// Start a server, open a table, and print what to tell a friend
    Host {
        #[command(flatten)]
        game: GameWords,
        #[command(flatten)]
        server: ServerFlags,
    },
    /// Connect to a friend's server
    #[command(mut_arg("move_time", |arg| arg.requires("bot")))]
    Join {
        /// A host, host:port, an IP address or an http:// link. Without one, searches the LAN
        address: Option<String>,
        /// The server's password, if it has one
        #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
        password: Option<String>,
        /// Give the password even if the server has another key than on the last visit
        #[arg(long)]
        trust_new_key: bool,
        /// Let this program play, marked as a bot. It is not sandboxed
        #[arg(long, value_name = "COMMAND")]
        bot: Option<String>,
        #[command(flatten)]
        pace: BotPace,
    },
    /// Run the server alone
    Serve {
        #[command(flatten)]
        server: ServerFlags,
    },
    /// Give one command to the server that runs from this home folder
    #[command(after_help = admin_help(), arg_required_else_help = true)]
    Admin {
        /// Call the server here, not where it said that it listens
        #[arg(long, value_name = "ADDRESS")]
        at: Option<String>,
        /// One of the commands below
        #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
        words: Vec<String>,
    },
    /// Put a backup in this home folder, for the next server to start from
    Restore {
        /// What `wardroom admin backup` wrote
        file: PathBuf,
    },
    /// Have the expert call your shots in a game played elsewhere, such as on paper
    Advise {
        /// Such as size=10, russian, or expect=people if a person placed the fleet
        #[arg(value_name = "OPTION")]
        options: Vec<String>,
    },
    /// Play programs and the computer's levels against each other
    Contest(ContestArgs),
    /// Step through a match that `contest --save` wrote
    Replay { file: PathBuf },
    /// Print the order in which a count round a circle removes items
    Josephus(JosephusArgs),
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(hide = true)]
    Manual,
}

#[derive(Debug, Args)]
pub struct JosephusArgs {
    /// The items, in their order round the circle
    #[arg(value_name = "ITEM", required_unless_present = "count", allow_negative_numbers = true)]
    pub items: Vec<String>,
    /// Use the items 1 to N
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "items",
        allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::JOSEPHUS_ITEMS))
    )]
    pub count: Option<u32>,
    /// Where the count starts; the first item is 0
    #[arg(long, value_name = "I", default_value_t = 0, allow_negative_numbers = true)]
    pub start: usize,
    /// How many items are passed over before each one is removed
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    pub skip: usize,
    /// Print only the item that is removed last
    #[arg(long)]
    pub survivor: bool,
}

#[derive(Debug, Args)]
pub struct ContestArgs {
    /// A file, a command in quotes, or a level such as hard. Programs are not sandboxed
    #[arg(value_name = "BOT", required = true)]
    pub bots: Vec<String>,
    /// The game and its options, in quotes
    #[arg(long, value_name = "GAME OPTION…", default_value = "battleships")]
    pub game: String,
    /// How many games each pair plays [default: 100, or fewer among more than nine bots]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::CONTEST_GAMES)))]
    pub games: Option<u32>,
    /// Write each match to this folder, for `wardroom replay`
    #[arg(long, value_name = "FOLDER")]
    pub save: Option<PathBuf>,
    /// Show each match as it is played, with the bot's standard error
    #[arg(long)]
    pub watch: bool,
    /// How many pairs play at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<std::num::NonZero<usize>>,
    #[command(flatten)]
    pub pace: BotPace,
}

#[derive(Debug, Args)]
pub struct BotPace {
    /// How long a bot has for a move, before it forfeits
    #[arg(long = "move-seconds", value_name = "S", default_value = "10")]
    #[arg(value_parser = read_move_time)]
    pub move_time: Duration,
}

fn read_move_time(typed: &str) -> Result<Duration, String> {
    let time = typed.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|&time| !time.is_zero() && time <= limits::BOT_MOVE_TIME).ok_or_else(|| {
        let most = limits::BOT_MOVE_TIME.as_secs();
        format!("give more than 0 seconds and at most {most}, such as 0.5")
    })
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
    /// Print one thing after another, in place of the fixed screen
    #[arg(long, global = true, env = "WARDROOM_SCROLL", value_parser = BoolishValueParser::new())]
    pub scroll: bool,
    /// No countdowns, pauses or animation
    #[arg(long, global = true)]
    pub fast: bool,
    /// For `play` and `contest`: the same seed and input give the same game
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Parser)]
pub struct ServerFlags {
    /// Listen here, not on port 7117 of every interface. Port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT", env = "WARDROOM_BIND", value_parser = bind_address)]
    pub bind: Option<SocketAddr>,
    /// Do not announce this server on the local network
    #[arg(long, env = "WARDROOM_NO_ANNOUNCE", value_parser = BoolishValueParser::new())]
    pub no_announce: bool,
    /// Turn browsers, netcat and telnet away
    #[arg(long, env = "WARDROOM_NO_GUESTS", value_parser = BoolishValueParser::new())]
    pub no_guests: bool,
    /// Ask each new player for this
    #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
    password: Option<String>,
    /// Let nobody but the operator chat
    #[arg(long, env = "WARDROOM_NO_CHAT", value_parser = BoolishValueParser::new())]
    no_chat: bool,
    /// Show this to each player on arrival
    #[arg(long, value_name = "TEXT", env = "WARDROOM_MOTD")]
    motd: Option<String>,
    /// The address that links and QR codes give, behind a tunnel or a proxy
    #[arg(long, value_name = "URL", env = "WARDROOM_PUBLIC_URL", value_parser = public_url)]
    pub public_url: Option<String>,
    /// Who may open a tournament
    #[arg(long, value_name = "WHO", env = "WARDROOM_TOURNAMENTS", default_value = "anybody")]
    #[arg(value_parser = ["anybody", "operator"], ignore_case = true)]
    tournaments: String,
    /// Serve Prometheus metrics at /metrics
    #[arg(long, env = "WARDROOM_METRICS", value_parser = BoolishValueParser::new())]
    pub metrics: bool,
    /// Believe X-Forwarded-For from this address or network. May be repeated
    #[arg(long, value_name = "ADDR[/BITS]", value_parser = network, value_delimiter = ',')]
    #[arg(env = "WARDROOM_TRUSTED_PROXY")]
    pub trusted_proxy: Vec<IpNet>,
    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = Config::in_memory().most_connections)]
    #[arg(env = "WARDROOM_MAX_CONNECTIONS")]
    pub max_connections: usize,
    /// Refuse new matches once the store is this big
    #[arg(long, value_name = "MIB", default_value_t = Config::in_memory().most_store_bytes >> 20)]
    #[arg(env = "WARDROOM_MAX_STORE_MIB")]
    pub max_store_mib: u64,
}

impl ServerFlags {
    /// These are not checked by clap, whose errors would repeat the password.
    pub fn policy(&self) -> Result<Policy, Failure> {
        let mut policy = Policy::default();
        policy.is_chat_off = self.no_chat;
        policy.is_tunnelled = self.public_url.is_some();
        policy.are_tournaments_reserved = self.tournaments.eq_ignore_ascii_case("operator");
        policy.password =
            self.password.as_deref().map(password).transpose().map_err(Failure::usage)?;
        let motd = self.motd.as_deref().unwrap_or_default().split_whitespace().collect::<Vec<_>>();
        if !motd.is_empty() {
            let most = limits::CHAT_CHARACTERS;
            let unfit = |_| Failure::usage(format!("--motd takes 1 to {most} visible characters."));
            policy.motd = Some(chat_line(&motd.join(" ")).map_err(unfit)?);
        }
        Ok(policy)
    }
}

/// An empty one is refused, or an unset shell variable would leave the server open.
fn password(typed: &str) -> Result<Password, String> {
    if chat_line(typed).is_err() || typed.trim().contains(char::is_control) {
        Err(format!("A password is one line of 1 to {} characters.", limits::CHAT_CHARACTERS))
    } else if !can_be_password(typed) {
        Err("Players could not type that password, which is a command. Choose another.".to_owned())
    } else {
        Ok(Password::new(typed))
    }
}

fn admin_help() -> String {
    let commands = Answer::Commands { commands: operators_commands() };
    let list = Format::Text(TextRenderer::unmeasured(Style::Monochrome)).render(&[commands.into()]);
    format!("Commands:\n{list}")
}

/// Returns it with a slash at its end.
fn public_url(typed: &str) -> Result<String, &'static str> {
    let (scheme, rest) = typed.trim().split_once("://").unwrap_or_default();
    let (scheme, rest) = (scheme.to_lowercase(), rest.trim_end_matches('/'));
    let is_plain = !rest.is_empty()
        && !rest.contains(|c: char| c.is_whitespace() || c.is_control() || "?#".contains(c));
    if is_plain && ["http", "https"].contains(&scheme.as_str()) {
        return Ok(format!("{scheme}://{rest}/"));
    }
    Err("give a link like https://games.example.org")
}

/// A name with two addresses gives its IPv4 one, which every client can reach.
fn bind_address(typed: &str) -> Result<SocketAddr, &'static str> {
    let found = std::net::ToSocketAddrs::to_socket_addrs(typed.trim()).ok();
    found
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6))
        .ok_or("give an address and a port, like 0.0.0.0:7117 or localhost:7117")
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
