//! Questions, and what the player is waiting for.

use super::game;
use super::lobby::describe;
use crate::layout::{Block, Document, Line, Tone, counted};
use crate::view::{Audience, Choice, Invite, Menu, Prompt, TableRow, TournamentRow};

pub fn write(prompt: &Prompt, doc: &mut Document) {
    match prompt {
        Prompt::Name { default, invitation, .. } => {
            match invitation {
                Some(Invite::Table(TableRow { host, setup, .. })) => {
                    doc.line(format!("{host} invites you to {}.", describe(setup)));
                }
                Some(Invite::Tournament(TournamentRow { organiser, setup, .. })) => {
                    doc.line(format!(
                        "{organiser} invites you to a tournament of {}.",
                        describe(setup)
                    ));
                }
                Some(Invite::Dead { cause }) => {
                    doc.line(format!("That link no longer works. {cause}"))
                }
                None => {}
            }
            let enter = default.as_ref().map(|name| format!(" (Enter for {name})"));
            doc.question(&format!("What is your name?{}", enter.unwrap_or_default()));
        }
        Prompt::Password => doc.question("This server has a password. What is it?"),
        Prompt::Menu(menu) => write_menu(menu, doc),
        Prompt::Address => doc.question("The address that the host printed? (Enter to search)"),
        Prompt::TrustNewKey => {
            doc.question("Trust it, and give it any password that it asks for? (y/N)")
        }
        Prompt::Resume { setup, partner } => {
            let with = partner.as_ref().map(|name| format!(" with {name}")).unwrap_or_default();
            doc.line(format!("You have an unfinished match of {}{with}.", describe(setup)));
            doc.question("Go on with it? If not, it waits. (Y/n)");
        }
        Prompt::FleetElsewhere { id } => {
            doc.question(&format!("Resign match {id} from here? (y/n)"))
        }
        Prompt::ConfirmResign => doc.question("Resign this match? (y/n)"),
        Prompt::ConfirmCancel => doc.question("Call the tournament off, for everybody? (y/n)"),
        Prompt::ConfirmStop { others } => {
            let verb = if *others == 1 { "is" } else { "are" };
            let others = counted(*others, "other player");
            doc.line(format!(
                "{others} {verb} in a match here. Matches go on when you host again."
            ));
            doc.question("Stop the server? (y/n)");
        }
        Prompt::Lobby { audience: Audience::Lobby } => {
            doc.question(
                "`play` the computer, `open` a table, `join` one, `say` to the lobby, or `help`:",
            );
        }
        Prompt::Lobby { audience: Audience::Table } => {
            doc.question("`say` to this table, `leave` it for the lobby, or see `help`:");
        }
        Prompt::Lobby { audience: Audience::Nobody } => {
            doc.question("`play` the computer, `open` a table, `join` one, or `help`:");
        }
        Prompt::Meet { name } => {
            doc.question(&format!("Press Enter to play Battleships with {name}, or see `help`:"));
        }
        Prompt::Accept { name } => {
            doc.question(&format!("Press Enter to play {name}, or `decline`:"))
        }
        Prompt::SitInstead { host } => {
            doc.question(&format!("{host} is waiting to play just that. Sit down there? (Y/n)"));
        }
        Prompt::Tournament { role } => super::tournament::prompt(role, doc),
        Prompt::SoloLobby => doc.question("Type `play`, `history` or `quit`:"),
        Prompt::Replayed { id } => doc
            .question(&format!("Type `review`, `replay {id}` to see it again, `leave` or `quit`:")),
        Prompt::SitWithHost { host } => {
            doc.question(&format!("Press Enter to sit down with {host}, or see `help`:"));
        }
        Prompt::SitAtTable { id } => {
            doc.question(&format!("Press Enter or type `join {id}` to sit down:"));
        }
        Prompt::Onlooker { advice } => doc.dim(advice),
        Prompt::WaitForFriend => doc.dim("Waiting for a friend. `leave` closes the table."),
        Prompt::HandOver { name } => {
            doc.question(&format!("Press Enter to hide this, and then pass it to {name}:"))
        }
        Prompt::Curtain { name } => {
            doc.question(&format!("{name}, type `y` when only you can see:"))
        }
        Prompt::Move { turn } => doc.question(&game::question(*turn)),
        Prompt::WaitForMove { opponent } => doc.dim(&format!("Waiting for {opponent}…")),
        Prompt::Watching => doc.dim("You are watching. `leave` stops."),
        Prompt::Replaying => {
            doc.question("Enter for the next move, `back`, `skip` to the end, or `leave`:")
        }
        Prompt::PlayAgain { friend: None } => doc.question("Play again? (y/n)"),
        Prompt::PlayAgain { friend: Some(friend) } => {
            doc.question(&format!("Play again? (y/n) Or offer {friend} another game: `play GAME`"));
        }
        Prompt::WaitForRematch { opponent } => {
            doc.dim(&format!("Waiting for {opponent} to agree…"));
        }
    }
}

fn write_menu(Menu { question, choices, default }: &Menu, doc: &mut Document) {
    let width = choices.iter().map(|choice| choice.name.len()).max().unwrap_or(0);
    doc.blank_line();
    for (Choice { name, about }, number) in choices.iter().zip(1..) {
        let label = Line::toned(Tone::Command, format!("  {number}  {name:width$}  "));
        doc.push(Block::Labelled(label, Line::toned(Tone::Plain, about)));
    }
    doc.question(&format!("{question} (Enter for {default}, or `back`)"));
}
