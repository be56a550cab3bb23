//! `wardroom` alone: a welcome, a name, and a choice of the other subcommands.

use std::env;
use std::io::{self, IsTerminal};

use wardroom_console::address::Address;
use wardroom_console::error::not_now;
use wardroom_console::view::{Choice, Event, Greeting, Menu, Prompt, Remark};
use wardroom_console::{
    Intent, Login, NameAnswer, check_not_command, read_choice, read_name_answer, unless_back,
};
use wardroom_games::catalog::Versus;
use wardroom_protocol::text::Name;
use wardroom_protocol::{Code, Refusal};

use super::player::Player;
use super::{host, join, play};
use crate::cli::{PASSWORD_VARIABLE, ServerFlags};
use crate::failure::Failure;

/// The question to ask next.
enum Step {
    Name,
    Action,
    Address,
}

pub async fn run(player: &mut Player) -> Result<(), Failure> {
    player.has_menu = true;
    player.tell(Event::Greeting(Greeting::Menu)).await;
    let mut step = Some(if player.flags.name.is_some() { Step::Action } else { Step::Name });
    while let Some(current) = step {
        step = match current {
            Step::Name => take_name(player).await,
            Step::Action => take_action(player).await?,
            Step::Address => take_address(player).await?,
        };
    }
    Ok(())
}

async fn take_name(player: &mut Player) -> Option<Step> {
    (player.flags.name, player.link_code) = match ask_name(player).await? {
        Login::Name(name) => (Some(name), None),
        Login::Code(code) | Login::Resume(code) => (None, Some(code)),
    };
    Some(if has_server_in_mind(player) { Step::Address } else { Step::Action })
}

/// A code is for one server, so there is nothing else to choose.
fn has_server_in_mind(player: &Player) -> bool {
    player.link_code.is_some() || player.table.is_some()
}

async fn take_action(player: &mut Player) -> Result<Option<Step>, Failure> {
    let mut choices = vec![
        Choice::new("play", "choose a game, against the computer"),
        Choice::new("host", "open a table for a friend"),
        Choice::new("join", "sit down at a friend's table"),
    ];
    // A script's numbers must keep their meaning.
    if player.is_at_terminal() {
        choices.insert(0, Choice::new("quick", "Battleships against the computer, now"));
    }
    let menu =
        Menu { question: "What would you like to do?", default: choices[0].name.clone(), choices };
    let question = [Prompt::Menu(menu.clone()).into()];
    let read = |line: &str| unless_back(line, |line| read_choice(line, &menu));
    let Some(choice) = player.ask(&question, read).await else { return Ok(None) };
    match choice.map(|index| menu.choices[index].name.as_str()) {
        None => return Ok(Some(Step::Name)),
        Some("quick") => play::run(player, super::intent(&[], Versus::Computer)?).await?,
        Some("play") => play::run(player, Intent::Choose(Versus::Computer)).await?,
        Some("host") => {
            host::run(player, Intent::Choose(Versus::Person), &ServerFlags::default()).await?;
        }
        Some(_) => return Ok(Some(Step::Address)),
    }
    Ok(player.has_gone_back().then_some(Step::Action))
}

async fn take_address(player: &mut Player) -> Result<Option<Step>, Failure> {
    match player.ask(&[Prompt::Address.into()], |line| unless_back(line, read_address)).await {
        Some(Some(address)) => {
            join::run(player, address, join::Entry::new(env::var(PASSWORD_VARIABLE).ok(), false))
                .await?;
            Ok(player.has_gone_back().then_some(Step::Address))
        }
        Some(None) if has_server_in_mind(player) => {
            player.table = None;
            Ok(Some(Step::Name))
        }
        Some(None) => Ok(Some(Step::Action)),
        None => Ok(None),
    }
}

async fn ask_name(player: &mut Player) -> Option<Login> {
    let default = player.flags.name.clone().or_else(|| player.default_name());
    if default.is_none() && player.is_second_terminal() {
        player.tell(Remark::SecondTerminal).await;
    }
    let question = [Prompt::Name {
        default: default.as_ref().map(Name::to_string),
        invitation: None,
        known: Vec::new(),
    }
    .into()];
    let read = |line: &str| {
        let answer = unless_back(line, |line| read_name_answer(line, default.as_ref()))?
            .ok_or_else(|| {
                not_now("This is the first question, so there is nothing to take back.")
            })?;
        if io::stdin().is_terminal() {
            check_not_command(line)?;
        }
        Ok(answer)
    };
    loop {
        match player.ask(&question, read).await? {
            NameAnswer::Login(login) => return Some(login),
            NameAnswer::Table(table) => player.table = Some(table),
        }
    }
}

/// `None` for Enter alone, which searches the network.
fn read_address(line: &str) -> Result<Option<Address>, Refusal> {
    match trim_command(line.trim()) {
        "" => Ok(None),
        typed => typed.parse().map(Some).map_err(|text| Code::BadAddress.refuse(text)),
    }
}

/// People paste the whole of the host's `wardroom join ADDRESS`, or type its last two words.
fn trim_command(line: &str) -> &str {
    let line = line.trim_start_matches('`').trim_start_matches("wardroom ");
    if line == "join" { "" } else { line.trim_start_matches("join ") }
}
