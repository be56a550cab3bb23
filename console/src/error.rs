//! The refusals that many parts of a console make, and what to type about any refusal.

use wardroom_protocol::{Code, Refusal, Remedy};

use crate::limits;

/// `advice` finishes a sentence that the console begins by quoting the line.
pub fn not_understood(advice: &str) -> Refusal {
    Code::NotUnderstood.refuse(advice)
}

pub fn not_now(text: &str) -> Refusal {
    Code::NotNow.refuse(text)
}

pub fn check_length(line: &str) -> Result<(), Refusal> {
    let most = limits::LINE_BYTES;
    if line.len() > most {
        return Err(
            Code::TooLong.refuse(format!("That line is too long: the most is {most} bytes."))
        );
    }
    Ok(())
}

/// The cause of a refusal and its remedy, for a player who types.
pub fn in_full(refusal: &Refusal) -> String {
    match refusal.remedy.as_ref().and_then(what_to_type) {
        Some(advice) => format!("{} {advice}", refusal.text),
        None => refusal.text.clone(),
    }
}

fn what_to_type(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        // The console asks about this one.
        Remedy::ResignFromHere { .. } => return None,
        Remedy::GetLinkCode => "Type `link` on your other device for a new one.".into(),
        Remedy::LinkName => "If it is yours, type `link` where you use it, \
            then `login` and its code here. Or ask the host to give it back."
            .into(),
        Remedy::ResumeSeat => "If that is you, and you were cut off, \
            go back to your seat from netcat or telnet: type `resume` and your code."
            .into(),
        Remedy::Resign => "`resign` gives it up.".into(),
        Remedy::Abort => "You may `abort`.".into(),
        Remedy::OpenTable => "`open` one, or `play` the computer.".into(),
        Remedy::Join(id) => format!("`join {id}` sits down there."),
        Remedy::ChooseTable(tables) => {
            let ways = tables.iter().map(|table| format!("`join {}` for {}", table.id, table.host));
            format!("Type {}.", ways.collect::<Vec<_>>().join(", or "))
        }
        Remedy::Watch(id) => format!("`watch {id}` follows it."),
        Remedy::SeeLobby => "`list` shows them.".into(),
        Remedy::SeeHistory => "See `list` and `history`.".into(),
        Remedy::SeeGames => "`games` lists your matches, and `resume` goes to one.".into(),
        Remedy::SeePeople => "`who` shows who is here.".into(),
        Remedy::Tell => "`tell` can ask them for a game.".into(),
        Remedy::AnswerChallenge => "`accept` or `decline` that.".into(),
        Remedy::OpenTournament => "`tournament GAME` opens one.".into(),
        Remedy::ChooseTournament(id) => format!("See `list`, then add the number, such as {id}."),
        Remedy::AddEntrants => "People `enter`, and `add hard` enters the computer.".into(),
        Remedy::Withdraw => "`withdraw` takes you out of it.".into(),
        Remedy::Cancel => "`cancel` calls it off.".into(),
        Remedy::Unban => "`unban` the name first.".into(),
        Remedy::Kick => "`kick` frees it.".into(),
    })
}

/// Why a script or a bot stops, at a server that has another key than on the last visit.
pub const NEW_KEY: &str = "That server has a new key, so it was not given the password. \
    If its host expects that, join again with --trust-new-key.";
