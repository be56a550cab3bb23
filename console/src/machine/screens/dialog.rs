//! A question in front of the screen, which the next line answers.

use wardroom_games::catalog::Versus;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    Code, MatchId, MatchInfo, Opponent, Password, Refusal, Request, Seat, Spec, TournamentId,
};

use super::game_menu::GameMenu;
use crate::error::not_understood;
use crate::limits;
use crate::machine::company;
use crate::machine::menu::{NameAnswer, read_name_answer, unless_back};
use crate::machine::settings::Login;
use crate::phrase::Phrase;
use crate::view::{HelpEntry, Invite, Prompt, Setup, TableRow};

/// Why a script stops, if it does not resign.
pub const FLEET_ELSEWHERE: &str =
    "Your fleet is sealed on another device. Go on with the match there.";

pub enum Dialog {
    Name {
        default: Option<Name>,
        invitation: Option<Invite>,
        known: Vec<String>,
    },
    Password,
    Game(GameMenu),
    /// Whether to go on with an unfinished solo match.
    Resume(MatchInfo),
    /// Whether to sit down at this table, rather than open another like it.
    SitInstead {
        table: TableRow,
        spec: Spec,
    },
    ConfirmResign,
    /// Whether to call off this tournament, or else the player's own.
    ConfirmCancel(Option<TournamentId>),
    /// Whether to resign, for a player whose fleet in this match is sealed on another device.
    FleetElsewhere {
        id: MatchId,
        name: String,
    },
    ConfirmStop {
        others: usize,
    },
}

/// What the player decided.
pub enum Decision {
    LogIn(Login),
    GivePassword(Password),
    /// Go back from the password, to give a name that needs none.
    AskName,
    /// Sit down at this table, once there is a name to do it with.
    JoinWhenNamed(String),
    /// The menu has another question.
    AskNext,
    Begin(Spec, Versus),
    Resume(MatchInfo),
    /// Leave the unfinished match waiting, and start a new one.
    StepOut,
    Resign,
    Send(Request),
    /// Log in with this name, and resign the match that is in the way.
    ResignAs(String),
    /// Leave the match to the device that has its fleet.
    StayOut,
    Stop,
    /// Leave the game menu from its first question.
    LeaveMenu,
    Cancel,
    /// Cancel, with a line that is meant for the screen behind.
    CancelAndRun,
}

impl Dialog {
    /// Asks for a name afresh.
    pub const NAME: Self = Self::Name { default: None, invitation: None, known: Vec::new() };

    pub fn prompt(&self) -> Prompt {
        match self {
            Self::Name { default, invitation, known } => Prompt::Name {
                default: default.as_ref().map(Name::to_string),
                invitation: invitation.clone(),
                known: known.clone(),
            },
            Self::Password => Prompt::Password,
            Self::Game(menu) => Prompt::Menu(menu.menu()),
            Self::Resume(info) => Prompt::Resume {
                setup: Setup::from(&info.spec),
                partner: info.is_shared.then(|| info.names[Seat::Second].clone()),
            },
            Self::FleetElsewhere { id, .. } => Prompt::FleetElsewhere { id: *id },
            Self::SitInstead { table, .. } => Prompt::SitInstead { host: table.host.clone() },
            Self::ConfirmResign => Prompt::ConfirmResign,
            Self::ConfirmCancel(_) => Prompt::ConfirmCancel,
            Self::ConfirmStop { others } => Prompt::ConfirmStop { others: *others },
        }
    }

    /// What can be typed as an answer.
    pub fn help(&self) -> Vec<HelpEntry> {
        match self {
            Self::Name { .. } => {
                vec![HelpEntry::example("NAME", "1 to 20 characters, in any script")]
            }
            Self::Password => {
                vec![HelpEntry::example("PASSWORD", "the host has it; Enter goes back to the name")]
            }
            Self::Game(_) => vec![
                HelpEntry::example("NUMBER", "choose; Enter takes the default"),
                HelpEntry::word("back", "take the last answer back"),
            ],
            _ => vec![HelpEntry::word("yes", "or `y`"), HelpEntry::word("no", "or `n`")],
        }
    }

    pub fn answer(&mut self, line: &str) -> Result<Decision, Refusal> {
        let phrase = Phrase::new(line);
        let decision = match (self, phrase.words().trim_start_matches('/')) {
            (Self::Name { default, .. }, _) => {
                return Ok(match read_name_answer(line, default.as_ref())? {
                    NameAnswer::Login(login) => Decision::LogIn(login),
                    NameAnswer::Table(table) => Decision::JoinWhenNamed(table),
                });
            }
            (Self::Password, "") => return Ok(Decision::AskName),
            (Self::Password, _) if line.len() > limits::LINE_BYTES => {
                return Err(Code::TooLong.refuse("That is too long to be the password."));
            }
            (Self::Password, _) => return Ok(Decision::GivePassword(Password::new(line))),
            (Self::Game(menu), _) => match unless_back(line, |line| menu.answer(line))? {
                Some(Some(spec)) => Decision::Begin(spec, menu.versus()),
                Some(None) => Decision::AskNext,
                None if menu.back() => Decision::AskNext,
                None => Decision::LeaveMenu,
            },
            (Self::Resume(info), "" | "y" | "yes") => Decision::Resume(info.clone()),
            (Self::Resume(_), "n" | "no") => Decision::StepOut,
            (Self::SitInstead { table, .. }, "" | "y" | "yes") => {
                Decision::Send(company::join(table))
            }
            (Self::SitInstead { spec, .. }, "n" | "no") => Decision::Send(Request::NewMatch {
                spec: spec.clone(),
                opponent: Opponent::Anybody,
            }),
            (Self::Resume(_), _) => return Err(not_understood("answer `y` or `n`.")),
            (Self::ConfirmResign, "y" | "yes" | "resign") => Decision::Resign,
            (Self::ConfirmCancel(id), "y" | "yes" | "cancel") => Decision::Send(Request::Direct {
                id: *id,
                direction: wardroom_protocol::Direction::Cancel,
            }),
            (Self::FleetElsewhere { name, .. }, "y" | "yes" | "resign") => {
                Decision::ResignAs(name.clone())
            }
            (Self::FleetElsewhere { .. }, _) => return Ok(Decision::StayOut),
            (Self::ConfirmStop { .. }, "y" | "yes") => Decision::Stop,
            // To a confirmation, anything but yes means no.
            (_, "" | "n" | "no" | "back") => Decision::Cancel,
            _ => {
                return Ok(Decision::CancelAndRun);
            }
        };
        phrase.order().and(Ok(decision))
    }
}
