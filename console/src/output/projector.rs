//! What a projector is sent.

use wardroom_protocol::{self as wire, MatchInfo, Step};

use crate::games::{self, Pace, Timeline};
use crate::view::{LiveMatch, MatchHeader, Overview, TopMatch, Tournament};

impl From<wire::Overview> for Overview {
    fn from(sent: wire::Overview) -> Self {
        Self {
            link: sent.link,
            tournament: sent.tournament.map(|tournament| Tournament::new(tournament, None)),
            matches: sent.matches.into_iter().map(LiveMatch::from).collect(),
            total_matches: sent.total_matches,
            ranking: sent.ranking.into(),
            top_match: sent.top_match.and_then(|(info, steps)| watch(&info, &steps)),
            announcement: sent.announcement,
        }
    }
}

fn watch(info: &MatchInfo, steps: &[Step]) -> Option<TopMatch> {
    let header = MatchHeader::from(info);
    let mut game = games::open(&info.spec, header.perspective)?;
    steps.iter().for_each(|step| game.apply(step, Pace::CatchingUp, &mut Timeline::default()));
    Some(TopMatch { header, game: game.view() })
}
