//! Turns events into the lines of `--json`.

mod shapes;

use std::fmt::Write;

use shapes::{
    Action, BoardRecord, CellName, GameRecord, JsonEvent, ListedMatch, ListedTable,
    ListedTournament, OpponentRecord, Options, Over, Pair, PastMatch, Placing, ReviewedShot,
    RulesInForce, Ship,
};
use wardroom_games::battleships::BoardConfig;
use wardroom_games::war::Card;
use wardroom_protocol::text::printable;
use wardroom_protocol::{Code, Needs, Reason, Refusal};

use super::text;
use crate::error::in_full;
use crate::layout::{Style, TextRenderer};
use crate::view::battleships::{self, Advice, Odds};
use crate::view::{
    self, Arrival, BotResult, Challenge, Chat, Contest, Ending, Event, GameEvent, GameView,
    MatchHeader, News, People, Records, Report, ResultKind, Side, Sides, Turn, Verdict, josephus,
    war,
};

/// One line for each event that a script has a use for.
pub fn render(events: &[Event]) -> String {
    let mut lines = String::new();
    for event in events.iter().flat_map(convert) {
        // JSON allows DEL and the C1 controls unescaped, but they can steer a terminal.
        for c in serde_json::to_string(&event).unwrap_or_default().chars() {
            if c.is_control() {
                let _ = write!(lines, "\\u{:04x}", u32::from(c));
            } else {
                lines.push(c);
            }
        }
        lines.push('\n');
    }
    lines
}

fn convert(event: &Event) -> Vec<JsonEvent<'_>> {
    vec![match event {
        Event::Game { header, event, .. } => return game_events(header, event),
        Event::Advice(Advice::Call { odds }) => return hint(odds),
        Event::Advice(Advice::Sunk { .. }) => JsonEvent::Over(Over {
            outcome: shapes::Outcome {
                winner: Some("you"),
                reason: Reason::Sunk,
                result: ResultKind::Won,
                counted: false,
            },
            verified: None,
            provisional: None,
            rated: false,
            fleets: None,
        }),
        Event::Welcome { name } => JsonEvent::Welcome { name },
        Event::Servers(servers) => JsonEvent::Servers { servers },
        Event::Error(refusal) | Event::Dismissed(refusal) => error(refusal),
        Event::News(News::Renamed { from, to, is_own }) => {
            JsonEvent::Renamed { from, to, you: *is_own }
        }
        Event::News(news) => JsonEvent::Notice { code: code(news), message: text::news(news) },
        Event::Answer(_) => {
            let blocks = text::blocks(std::slice::from_ref(event));
            let text = TextRenderer::unmeasured(Style::Spoken).render(&blocks);
            JsonEvent::Text { text: text.trim_end().to_owned() }
        }
        Event::Report(answer) => report(answer),
        Event::Chat(line) => chat(line),
        Event::EarlierChat(lines) => return lines.iter().map(chat).collect(),
        Event::People(People { page, pages, people }) => {
            JsonEvent::Who { people, page: *page, pages: *pages }
        }
        Event::Challenge(own @ Challenge { is_own: true, .. }) => {
            JsonEvent::Notice { code: "challenge_sent", message: text::challenge(own) }
        }
        Event::Challenge(Challenge { name, setup, .. }) => {
            JsonEvent::Challenge { from: name, game: &setup.game, options: Options(setup) }
        }
        Event::LinkCode { code, link, .. } => JsonEvent::Link { code, link: link.as_deref() },
        Event::Games(games) => {
            let (tables, matches): (Vec<_>, Vec<_>) = games
                .iter()
                .partition(|it| matches!(it.needs, Needs::YourAnswer | Needs::Opponent));
            let rows = |games: Vec<_>| games.into_iter().map(own_match).collect();
            JsonEvent::Games { matches: rows(matches), tables: rows(tables) }
        }
        Event::Forfeit(forfeit) => JsonEvent::Forfeit {
            name: &forfeit.name,
            reason: (&forfeit.fault).into(),
            message: text::forfeit_sentence(forfeit),
            stderr: &forfeit.stderr,
            out: forfeit.is_out,
        },
        Event::Contest(Contest { results, pairs, .. }) => {
            JsonEvent::Contest { results: results.iter().map(bot_result).collect(), pairs }
        }
        Event::Records(Records::Stats(record)) => stats(record),
        Event::TableOpened(table) => JsonEvent::Table { id: table.id, code: table.code.as_deref() },
        Event::Invitation(invitation) => JsonEvent::Hosting {
            port: invitation.address.port(),
            addresses: invitation.addresses().map(|address| address.to_string()).collect(),
            link: invitation.link.as_deref(),
        },
        Event::Listing(listing) => list(listing),
        Event::Records(Records::History(history)) => JsonEvent::History {
            page: history.page,
            more: history.has_more,
            matches: history.matches.iter().map(past_match).collect(),
            tournaments: history.tournaments.iter().map(past_tournament).collect(),
        },
        Event::Records(Records::Ranking(ranking)) => {
            JsonEvent::Top { game: &ranking.game, players: &ranking.players }
        }
        Event::Tournament { tournament: it, .. } => tournament(it),
        Event::MatchOpened { header, arrival, .. } => start(header, *arrival),
        Event::Turn(turn) => JsonEvent::Turn(action(*turn)),
        Event::MatchOver { header, game, ending } => JsonEvent::Over(over(header, game, ending)),
        Event::MatchRecap { header, game, ending, is_missed: true } => {
            JsonEvent::Missed { id: header.id, over: over(header, game, ending) }
        }
        Event::MatchRecap { header, .. } => JsonEvent::Notice {
            code: "back_at_table",
            message: text::recap_sentence(header, false),
        },
        Event::Goodbye { has_match, seconds_to_return: seconds @ Some(_) } => JsonEvent::Notice {
            code: "time_to_return",
            message: text::goodbye(*has_match, *seconds),
        },
        Event::Advice(Advice::NewGame { .. })
        | Event::Greeting(_)
        | Event::Prompt(_)
        | Event::Remark(_)
        | Event::CaughtUp { .. }
        | Event::Bell
        | Event::Colour(_)
        | Event::Goodbye { .. } => return Vec::new(),
    }]
}

fn game_events<'a>(header: &'a MatchHeader, event: &'a GameEvent) -> Vec<JsonEvent<'a>> {
    match event {
        GameEvent::Battleships(battleships::Event::Fired { by, shots, wrecks, .. }) => {
            let by = role(header, *by);
            let shot = |shot: &battleships::Shot| JsonEvent::Shot {
                by,
                at: CellName(shot.at),
                result: shot.result,
                cells: (wrecks.iter())
                    .filter(|_| matches!(shot.result, battleships::ShotResult::Sunk { .. }))
                    .find(|wreck| wreck.berth.covers(shot.at))
                    .map(|wreck| ship(wreck).cells),
            };
            shots.iter().map(shot).collect()
        }
        GameEvent::Battleships(battleships::Event::Accepted { ships, is_sealed }) => {
            vec![JsonEvent::Placed { ships: ships.iter().map(ship).collect(), sealed: *is_sealed }]
        }
        // A person is asked for the direction, but a script has sent half a placement.
        GameEvent::Battleships(battleships::Event::Anchored { at, .. }) => {
            vec![error(&Code::BadHeading.refuse(format!("{at} needs a direction: h or v.")))]
        }
        GameEvent::Battleships(battleships::Event::Hint { odds, .. }) => hint(odds),
        GameEvent::Battleships(battleships::Event::Review(reviewed)) => vec![review(reviewed)],
        GameEvent::War(war::Event::Taken(round)) => {
            let codes = |side| round.laid[side].iter().copied().map(Card::code).collect();
            vec![JsonEvent::Round {
                winner: round.winner.map(|side| role(header, side)),
                laid: Sides::from_fn(codes).into(),
                left: round.held.into(),
            }]
        }
        GameEvent::Josephus(josephus::Event::Counted { count, .. }) => vec![JsonEvent::Count {
            winner: count.winner.map(|side| role(header, side)),
            picks: count.picks.into(),
            order: &count.order,
        }],
        GameEvent::Battleships(_) | GameEvent::War(_) | GameEvent::Josephus(_) => Vec::new(),
    }
}

fn report(report: &Report) -> JsonEvent<'_> {
    match report {
        Report::Status(status) => JsonEvent::Status(status),
        Report::Sanctioned { sanction, name } => JsonEvent::Sanction { sanction: *sanction, name },
        Report::LinkCode { code, link, .. } => JsonEvent::Link { code, link: link.as_deref() },
        Report::Members(members) => JsonEvent::Members(members),
        Report::Page { link } => JsonEvent::Page { link },
        Report::Motd { text } => JsonEvent::Motd { text: text.as_deref() },
        Report::Results { csv } => JsonEvent::Results { csv },
        Report::Saved { file, bytes } => JsonEvent::Saved { file, bytes: *bytes },
    }
}

fn action(turn: Turn) -> Action {
    match turn {
        Turn::Battleships(battleships::Turn::Fire { shots }) => Action::Fire { shots },
        Turn::Battleships(_) => Action::Place,
        Turn::War => Action::Flip,
        Turn::Josephus(josephus::Circle { seats, start, skip, .. }) => {
            Action::Seat { seats, start, skip }
        }
    }
}

fn code(news: &News) -> &'static str {
    match news {
        News::Disconnected { .. } => "disconnected",
        News::Reconnected => "reconnected",
        News::TournamentOpened { .. } => "tournament_opened",
        News::MatchDue { .. } => "match_due",
        News::ChatLost => "chat_lost",
        News::NewServerKey { .. } | News::WrongServer => "new_server_key",
        News::StillHosting { .. } => "still_hosting",
        News::StrayLine { .. } => "stray_line",
        News::NotSaved => "not_saved",
        News::PlayerAway { .. } | News::PlayerNotHere { .. } => "opponent_away",
        News::PlayerBack { .. } => "opponent_back",
        News::Claimable { .. } => "claimable",
        News::ClockRunningOut { .. } => "clock",
        News::Studied { .. } => "studied",
        News::ResumeCode { .. } => "resume_code",
        News::TableOpened { .. } => "table_opened",
        News::RematchOffered { .. } => "rematch_offered",
        News::OpponentLeft { .. } | News::TableClosed => "no_rematch",
        News::CanHurry { .. } => "can_hurry",
        News::Hurried { name: None, .. } => "hurried",
        News::Hurried { .. } => "opponent_hurried",
        News::MoveDropped => "move_dropped",
        News::WentBack { .. } => "went_back",
        News::Objection { .. } => "fleet_closed",
        News::AbortOffered { is_own: false, .. } => "abort_offered",
        News::AbortOffered { .. } => "abort_proposed",
        News::FleetHidden => "fleet_hidden",
        News::Undone { .. } => "undone",
        News::SealedWentBack => "went_back",
        News::FleetLost => "fleet_lost",
        News::ShotWaits { .. } => "shot_waits",
        News::PlayEnded => "play_ended",
        News::Settled { .. } => "settled",
        News::Ended { .. } => "ended",
        News::Waiting { game } => match game.needs {
            Needs::YourAnswer => "challenge_waits",
            Needs::Opponent => "challenge_sent",
            Needs::YourMove | Needs::TheirMove => "your_turn",
        },
        News::LineKept { .. } => "line_kept",
        News::LinkKept { .. } => "link_kept",
        News::DraftRestored => "draft_restored",
        News::Rating(_) => "rating",
        News::TableLapsed { .. } => "table_closed",
        News::ChallengeOff { .. } => "challenge_off",
        News::Told { .. } => "told",
        News::Bell { .. } => "bell",
        News::Muted { .. } => "muted",
        News::Unmuted { .. } => "unmuted",
        News::Announcement { .. } => "announcement",
        News::Motd { .. } => "motd",
        News::Renamed { .. } => "renamed",
        News::Removed => "removed",
        News::Silenced => "silenced",
        News::Unsilenced => "unsilenced",
    }
}

/// A `by` or a `winner`: `you` or `opponent`, or for a watcher the player's name.
fn role(header: &MatchHeader, side: Side) -> &str {
    match side {
        _ if !header.perspective.is_seated => &header.names[side],
        Side::Near => "you",
        Side::Far => "opponent",
    }
}

fn error(refusal: &Refusal) -> JsonEvent<'static> {
    JsonEvent::Error { code: refusal.code, message: in_full(refusal) }
}

fn chat(Chat { from, text, to }: &Chat) -> JsonEvent<'static> {
    JsonEvent::Chat { from: printable(from), text: printable(text), to: *to }
}

fn ship(ship: &battleships::Ship) -> Ship {
    Ship { ship: ship.name, cells: ship.berth.cells().map(CellName).collect() }
}

fn outcome<'a>(header: &'a MatchHeader, outcome: &view::Outcome) -> shapes::Outcome<'a> {
    shapes::Outcome {
        winner: outcome.winner.map(|side| role(header, side)),
        reason: outcome.reason,
        result: outcome.result,
        counted: outcome.is_counted,
    }
}

fn over<'a>(header: &'a MatchHeader, game: &GameView, ending: &'a Ending) -> Over<'a> {
    let fleets = match game {
        GameView::Battleships(position) => Some(Sides::from_fn(|side| {
            position.boards[side].ships.as_ref().map(|ships| ships.iter().map(ship).collect())
        })),
        _ => None,
    };
    Over {
        outcome: outcome(header, &ending.outcome),
        verified: match ending.verdict {
            Verdict::Verified => Some(true),
            Verdict::ServerCheated => Some(false),
            Verdict::NotChecked | Verdict::PlayerLied => None,
        },
        rated: ending.outcome.is_rated,
        provisional: ending.outcome.is_unconfirmed.then_some(true),
        fleets: fleets.map(Pair::from),
    }
}

fn bot_result(result: &BotResult) -> shapes::BotResult<'_> {
    let &BotResult { ref name, wins, losses, draws, forfeits, score, shots } = result;
    shapes::BotResult {
        name,
        wins,
        losses,
        draws,
        forfeits,
        score: score.map(|mean| mean.value),
        score_error: score.and_then(|mean| mean.error),
        mean_shots: shots.map(|mean| mean.value),
        mean_shots_error: shots.and_then(|mean| mean.error),
    }
}

fn stats(stats: &view::Stats) -> JsonEvent<'_> {
    let games = stats.games.iter().map(|it| GameRecord {
        game: &it.game,
        level: it.level.as_deref(),
        tally: it.tally,
    });
    let boards = stats.boards.iter().map(|it| BoardRecord {
        options: Options(&it.setup),
        wins: it.wins,
        mean_shots: it.mean_shots,
    });
    let opponents =
        stats.opponents.iter().map(|it| OpponentRecord { name: &it.name, tally: it.tally });
    JsonEvent::Stats {
        games: games.collect(),
        boards: boards.collect(),
        opponents: opponents.collect(),
    }
}

fn tournament(tournament: &view::Tournament) -> JsonEvent<'_> {
    JsonEvent::Tournament {
        info: tournament_row(&tournament.info),
        round: tournament.round,
        rounds: tournament.rounds,
        paused: tournament.is_paused,
        seconds_left: tournament.seconds_left,
        standings: tournament.standings.iter().map(Placing::from).collect(),
        winner: tournament.winner(),
    }
}

fn tournament_row(info: &view::TournamentRow) -> ListedTournament<'_> {
    ListedTournament {
        id: info.id,
        state: info.stage,
        format: info.format,
        bestof: info.best_of,
        organiser: &info.organiser,
        game: &info.setup.game,
        options: Options(&info.setup),
        entrants: info.entrants,
        rank: None,
    }
}

fn past_tournament(past: &view::PastTournament) -> ListedTournament<'_> {
    ListedTournament { rank: Some(past.rank), ..tournament_row(&past.info) }
}

fn start(header: &MatchHeader, arrival: Arrival) -> JsonEvent<'_> {
    let first = header.perspective.first;
    JsonEvent::Start {
        id: header.id,
        game: &header.setup.game,
        opponent: header.perspective.is_seated.then_some(&header.names.far),
        resumed: arrival == Arrival::Resuming,
        options: Options(&header.setup),
        players: [&header.names[first], &header.names[first.other()]],
        score: header.score.into(),
        tournament: header.fixture.map(|fixture| fixture.tournament),
        round: header
            .fixture
            .map(|it| shapes::Round { round: it.round.number, round_name: it.round.title() }),
        rules: header.setup.board().map(rules_in_force),
    }
}

fn rules_in_force(board: BoardConfig) -> RulesInForce {
    let rules = board.ruleset();
    RulesInForce {
        size: board.size(),
        fleet: rules.fleet().iter().rev().map(|class| class.length()).collect(),
        touch: rules.ships_may_touch(),
        again: rules.hit_shoots_again(),
    }
}

fn list(listing: &view::Listing) -> JsonEvent<'_> {
    let tables = listing.tables.iter().map(|row| ListedTable {
        id: row.id,
        host: &row.host,
        game: &row.setup.game,
        options: Options(&row.setup),
    });
    let matches = listing.matches.iter().map(|row| ListedMatch {
        id: row.id,
        players: &row.players,
        game: &row.setup.game,
        options: Options(&row.setup),
    });
    JsonEvent::List {
        page: listing.page,
        pages: listing.pages,
        tables: tables.collect(),
        matches: matches.collect(),
        people: &listing.people,
        tournaments: listing.tournaments.iter().map(tournament_row).collect(),
    }
}

fn own_match(game: &view::OwnMatch) -> shapes::OwnMatch<'_> {
    shapes::OwnMatch {
        id: game.id,
        game: &game.setup.game,
        opponent: game.opponent.as_deref(),
        your_turn: game.needs <= Needs::YourAnswer,
    }
}

fn past_match(past: &view::PastMatch) -> PastMatch<'_> {
    PastMatch {
        id: past.header.id,
        game: &past.header.setup.game,
        opponent: &past.header.names.far,
        outcome: outcome(&past.header, &past.outcome),
        seconds_ago: past.seconds_ago,
    }
}

fn hint(odds: &Odds) -> Vec<JsonEvent<'static>> {
    let Some(&(at, chance)) = odds.best.first() else { return Vec::new() };
    let volley = odds.best.iter().map(|&(cell, _)| CellName(cell)).collect();
    vec![JsonEvent::Hint { at: CellName(at), odds: chance, volley }]
}

fn review(review: &battleships::Review) -> JsonEvent<'static> {
    let shots = review.shots.iter().map(|shot| ReviewedShot {
        number: shot.number,
        at: CellName(shot.at),
        hit: shot.is_hit,
        odds: shot.odds,
        best: CellName(shot.best),
        best_odds: shot.best_odds,
    });
    JsonEvent::Review {
        shots: shots.collect(),
        costliest: review.costliest.iter().map(|shot| shot.number).collect(),
        hits: review.hits,
        expected_hits: review.expected_hits,
        best_expected_hits: review.best_expected_hits,
        luck: review.luck,
    }
}
