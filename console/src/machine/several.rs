//! What the player hears of the matches that they are not at.

use wardroom_protocol::{self as wire, MatchInfo, Needs, Ruling};

use super::context::Context;
use crate::view::{MatchHeader, News, Outcome, OwnMatch};

/// Takes the new list, and tells the player of each that has come to need them.
pub fn handle_games(cx: &mut Context, games: Vec<wire::OwnMatch>) {
    let is_muted = |name: &String| cx.social.is_muted(name);
    let is_heard = |it: &OwnMatch| {
        it.needs != Needs::YourAnswer || !it.opponent.as_ref().is_some_and(is_muted)
    };
    let games = games.into_iter().map(OwnMatch::from).filter(is_heard).collect();
    let before = std::mem::replace(&mut cx.games, games);
    for game in cx.games.clone() {
        let was = before.iter().find(|it| it.id == game.id).map(|it| it.needs);
        let is_news = match game.needs {
            // One that the player has just left is no news, and a screen lists those from before.
            Needs::YourMove if was.is_none() => {
                !cx.settings.draws_view && cx.last_left != Some(game.id)
            }
            Needs::YourMove | Needs::YourAnswer => was != Some(game.needs),
            Needs::Opponent => was.is_none() && game.opponent.is_some(),
            Needs::TheirMove => false,
        };
        if is_news {
            let rings = game.needs != Needs::Opponent;
            cx.emit(News::Waiting { game });
            if rings {
                cx.ring();
            }
        }
    }
}

pub fn handle_ending(cx: &mut Context, info: &MatchInfo, ruling: Ruling) {
    let header = MatchHeader::from(info);
    let outcome = Outcome::new(&header, ruling);
    cx.emit(News::Ended { id: info.id, opponent: header.names.far, outcome });
    cx.connection.mark_seen(info.id);
}
