//! Asks the server for what `/screen` shows.

use std::io;
use std::mem::take;

use wardroom_console::view::{Overview, Ranking, Tournament};
use wardroom_protocol::{self as wire, Capabilities, Notice, Password, Refusal, Request};

use crate::{Caller, Handle};

/// Each call has a connection of its own. A proxy sends many people's requests down one HTTP
/// connection, and a password that one of them gave must not let the next one in.
pub async fn overview(
    server: &Handle,
    caller: Caller,
    password: Option<Password>,
) -> io::Result<Result<Overview, Refusal>> {
    let mut channel = server.connect(caller.with_capabilities(Capabilities::SUPPORTED));
    let mut answer = Answer::default();
    for request in password.map(Request::Password).into_iter().chain([Request::Overview]) {
        channel.send(&request).await.map_err(io::Error::other)?;
        loop {
            match channel.receive().await.map_err(io::Error::other)? {
                Notice::Done => break,
                Notice::Refused(refusal) => return Ok(Err(refusal)),
                notice => answer.add(notice),
            }
        }
    }
    Ok(Ok(answer.overview))
}

#[derive(Default)]
struct Answer {
    overview: Overview,
    /// The rows that did not fit in the frame with the rest of the tournament.
    first_rows: Vec<wire::Entrant>,
}

impl Answer {
    fn add(&mut self, notice: Notice) {
        match notice {
            Notice::Entrants(rows) => self.first_rows.extend(rows),
            Notice::Standings(mut sent) => {
                sent.standings.splice(..0, take(&mut self.first_rows));
                self.overview.tournament = Some(Tournament::new(sent, None));
            }
            Notice::LiveMatches { matches, total } => {
                self.overview.matches = matches.into_iter().map(Into::into).collect();
                self.overview.total_matches = total;
            }
            Notice::Top { game, standings } => {
                self.overview.ranking = Some(Ranking::new(game, false, standings));
            }
            _ => {}
        }
    }
}
