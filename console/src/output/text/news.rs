//! News, in a sentence or two.

use wardroom_protocol::{ChallengeEnd, Needs};

use super::lobby::describe;
use super::tournament::summary;
use crate::layout::{counted, time_span};
use crate::limits;
use crate::view::{Challenge, News, Objection, OwnMatch, RatingChange, TableRow, TournamentRow};

pub fn sentence(news: &News) -> String {
    match news {
        News::Disconnected { has_match, is_closed: true } => {
            let saved = if *has_match { "Your match is" } else { "Your name and results are" };
            format!("The host has closed the server. {saved} saved: wait here, or `quit` and join again later.")
        }
        News::Disconnected { has_match: true, .. } => {
            "The connection is lost. Your match is safe; reconnecting…".into()
        }
        News::Disconnected { has_match: false, .. } => "The connection is lost. Reconnecting…".into(),
        News::Reconnected => "Connected again.".into(),
        News::ChatLost => "Your last chat line may not have got through.".into(),
        News::NewServerKey { address } => {
            format!("{address} has a new key: it is not the server that you met there before.")
        }
        News::WrongServer => "A server with another key has that address now. \
            Still waiting for the one with your match."
            .into(),
        News::StillHosting { cause } => {
            format!("{cause} The server goes on until you type `quit` here.")
        }
        News::StrayLine { name, line, reason: Some(reason) } => {
            format!("{name} made an illegal move, “{line}”, and was asked again. {reason}")
        }
        News::StrayLine { name, line, reason: None } => {
            format!("{name} printed “{line}”, which was not a move that it was asked for. Such lines are ignored. Print notes to standard error.")
        }
        News::NotSaved => {
            "Another solo game is open in this home folder, so this one will not be saved.".into()
        }
        News::PlayerAway { name, claim_in_seconds } => {
            let claim = claim_in_seconds.map(|seconds| {
                format!(" The seat is kept; in {} you may `claim` the win.", time_span(seconds))
            });
            format!("{name} has left or lost the connection.{}", claim.unwrap_or_default())
        }
        News::PlayerNotHere { name } => format!(
            "{name} has stepped away. The match has started, and no clock runs until {name} is back. Go ahead, or `abort`."
        ),
        News::CanHurry { opponent } => {
            format!("{opponent} has had the move for a minute. `hurry` gives them one more.")
        }
        News::Hurried { name: Some(name), seconds } => {
            format!("{name} has been hurried, and has {seconds} s to move.")
        }
        News::Hurried { name: None, seconds } => {
            format!("Your opponent has hurried you: move within {seconds} s, or lose on time.")
        }
        News::AbortOffered { opponent, is_own: true } => {
            format!("You have offered to call the match off. {opponent} can accept until the next move.")
        }
        News::AbortOffered { opponent, .. } => {
            format!("{opponent} offers to call the match off, with no winner. `abort` accepts.")
        }
        News::Undone { id } => format!(
            "Your match {id} is undone, and counts for nothing: the server went back to before it began."
        ),
        News::FleetHidden => "Your fleet is locked by the device that placed it, so it is not shown here. You can still fire.".into(),
        News::MoveDropped => {
            "Your last move here was dropped, because your other device had already moved.".into()
        }
        News::WentBack { to_move } => format!(
            "The server went back to {}, as it does when a backup is restored. \
             Play goes on from there, and this match will not be called verified.",
            to_move.map_or("an earlier move".to_owned(), |number| format!("move {number}"))
        ),
        News::SealedWentBack => objected(&Objection::WentBack),
        News::Objection { objection } => {
            format!(
                "{} No more shots are answered: `resign`, or `quit`.",
                objected(objection)
            )
        }
        News::FleetLost => {
            "The file with your sealed fleet, in `fleets` in Wardroom's home folder, is \
            missing or damaged. Put it back and join again, or else `resign`."
                .to_owned()
        }
        News::ShotWaits { opponent } => {
            format!(
                "Your shot is saved. {opponent}'s fleet is sealed, so the answer waits for them."
            )
        }
        News::PlayEnded => "Play has ended. The result waits for the sealed fleets.".to_owned(),
        News::Settled { id, opponent, outcome } => {
            let cause = outcome.cause.as_ref().map(|cause| format!(" {cause}")).unwrap_or_default();
            format!(
                "Match {id} against {opponent} is settled. {}.{cause}",
                outcome.headline
            )
        }
        News::DraftRestored => "The ships that you had placed are still there.".into(),
        News::Rating(RatingChange { before, after, .. }) => {
            format!("Your rating is now {after} ({:+}).", i64::from(*after) - i64::from(*before))
        }
        News::PlayerBack { name } => format!("{name} is back."),
        News::Claimable { opponent } => {
            format!("{opponent} is still away. `claim` the win, or keep waiting.")
        }
        News::ClockRunningOut { seconds } => {
            format!("The clock is running out: {seconds} s left for this move.")
        }
        News::Studied { matches } => {
            let matches = counted(*matches as usize, "finished match");
            format!("The computer has learned your habits from {matches} here.")
        }
        News::ResumeCode { code } => {
            format!("If you are cut off, connect again and type `resume {code}`.")
        }
        News::TableOpened { table: TableRow { id, host, setup } } => {
            format!("{host} opened table {id} for {}.", describe(setup))
        }
        News::RematchOffered { opponent } => format!("{opponent} would like to play again."),
        News::OpponentLeft { opponent } => format!("{opponent} has left the table."),
        News::TournamentOpened { tournament: info @ TournamentRow { id, organiser, .. } } => {
            format!("{organiser} opened a tournament: {}. `enter {id}` joins in.", summary(info))
        }
        News::MatchDue { opponent } => {
            let minutes = limits::TURN_UP_TIME.as_secs() / 60;
            format!(
                "Your tournament match with {opponent} is due. You forfeit it unless this one ends within {minutes} minutes."
            )
        }
        News::TableClosed => "The table has closed. `open` another to play again.".into(),
        News::TableLapsed { id } => format!("Your table {id} waited for as long as it could, and has closed."),
        News::ChallengeOff { challenge, reason } => challenge_off(challenge, *reason),
        News::Ended { id, opponent, outcome } => format!("Your match {id} against {opponent} is over. {}.", outcome.headline),
        News::Waiting { game: OwnMatch { id, setup, opponent, needs, .. } } => {
            let (name, game) = (opponent.as_deref().unwrap_or("a friend"), describe(setup));
            match needs {
                Needs::YourAnswer => format!("{name} challenges you to {game}. `join {id}` accepts, and `decline {id}` declines."),
                Needs::Opponent => format!("Your challenge waits for {name}, for up to {} days.", limits::SLOW_WAIT.as_secs() / 86_400),
                Needs::YourMove | Needs::TheirMove => format!("It is your turn against {name}. `resume {id}` goes there."),
            }
        }
        News::LineKept { name } => format!("{name} is away, and will get that on coming back within {} days.", limits::SLOW_WAIT.as_secs() / 86_400),
        News::LinkKept { table } => format!("Your link can be followed once this match is over: `join {table}`."),
        News::Told { name, text } => format!("(only to {name}) {text}"),
        News::Bell { is_on: true } => "The bell is on.".into(),
        News::Bell { is_on: false } => "The bell is off. `bell on` brings it back.".into(),
        News::Muted { name } => {
            format!("You will not see what {name} says. `unmute` undoes this.")
        }
        News::Unmuted { name } => format!("You will see what {name} says."),
        News::Announcement { text } | News::Motd { text } => text.clone(),
        News::Renamed { to, is_own: true, .. } => {
            format!("The host has changed your name to {to}.")
        }
        News::Renamed { from, to, .. } => format!("{from} is now called {to}."),
        News::Removed => "The host is removing you, so you lose this match.".into(),
        News::Silenced => "The host has silenced you: nobody will hear your chat.".into(),
        News::Unsilenced => "You may chat again.".into(),
    }
}

fn challenge_off(Challenge { name, is_own, .. }: &Challenge, reason: ChallengeEnd) -> String {
    match (reason, is_own) {
        (ChallengeEnd::Declined, true) => format!("{name} has declined your challenge."),
        (ChallengeEnd::Declined, false) => format!("You have declined {name}'s challenge."),
        (ChallengeEnd::Withdrawn, true) => format!("Your challenge to {name} is withdrawn."),
        (ChallengeEnd::Withdrawn, false) => format!("{name} has withdrawn the challenge."),
        (ChallengeEnd::Kept, _) => "That challenge will wait. `games` lists it.".to_owned(),
        (ChallengeEnd::Lapsed, true) => format!("{name} did not answer your challenge in time."),
        (ChallengeEnd::Lapsed, false) => format!("{name}'s challenge has lapsed."),
        _ => format!("The challenge between you and {name} is off: one of you is no longer free."),
    }
}

fn objected(objection: &Objection) -> String {
    match objection {
        Objection::OtherRules => "The server has changed this match's rules.".to_owned(),
        Objection::OtherFleet => {
            "The server does not have the fleet that this device sealed for this match.".to_owned()
        }
        Objection::NoSuchVolley => {
            "The server asked about cells that could not be fired at.".to_owned()
        }
        Objection::Differs { step } => {
            format!("The server's move {step} does not fit the rules and your fleet.")
        }
        Objection::OtherVolley { step, saved, told } => {
            format!("The server says that move {step} was at {told}, but it was at {saved}.")
        }
        Objection::AskedTwice { step, answered } => {
            format!("The server asked about other cells for move {step}, which was at {answered}.")
        }
        Objection::Unsaved { step } => {
            format!("The server's move {step} is not among those that this device saved.")
        }
        Objection::WentBack => {
            "The server has gone back to an earlier move, as it does when a backup is \
            restored. A sealed match cannot go on from there."
                .to_owned()
        }
        Objection::PlaysOn => {
            "The server goes on with this match after your fleet was revealed.".to_owned()
        }
    }
}
