//! A bot that uses only the public API.

use std::net::Ipv4Addr;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sha2::{Digest, Sha256};
use tokio::io::DuplexStream;
use wardroom_games::battleships::sealed::{self, Finding};
use wardroom_games::battleships::{self, Chart, Fleet, Sea, Shot};
use wardroom_games::catalog::audit;
use wardroom_games::referee::Heard;
use wardroom_games::{josephus, war};
use wardroom_protocol::{
    Capabilities, Channel, MatchId, MatchInfo, Message, Notice, Outcome, PublicKey, Refusal,
    Request, Secret, Step, Tally, Whereabouts,
};
use wardroom_server::{Caller, Server};

pub const TO_THE_END: usize = usize::MAX;

pub struct Player {
    channel: Channel<DuplexStream>,
    seed: u8,
    /// Whether to seal a fleet, where the match allows it.
    pub seals: bool,
    /// A `Volley` or `PlayEnded` that has yet to be acted on.
    asked: Option<Notice>,
    /// The current match, and every step received for it.
    pub info: Option<MatchInfo>,
    pub steps: Vec<Step>,
    pub ending: Option<(Outcome, Vec<Secret>)>,
    /// Every notice so far.
    pub heard: Vec<Notice>,
}

/// A client of the first release, whose key is one byte repeated.
fn caller(key: u8) -> Caller {
    Caller::player(PublicKey([key; 32]), Ipv4Addr::LOCALHOST.into())
}

pub fn lasting(key: u8) -> Caller {
    caller(key).with_capabilities(Capabilities::LASTING_TABLES)
}

pub fn lasting_guest(key: u8) -> Caller {
    let guest = Caller::guest(PublicKey([key; 32]), Ipv4Addr::LOCALHOST.into());
    guest.with_capabilities(Capabilities::LASTING_TABLES)
}

pub fn login(name: &str) -> Request {
    Request::Login { name: name.into(), session: 1, returning: false }
}

pub fn open(game: &str, options: &str) -> Request {
    Request::Open { game: game.into(), options: words(options) }
}

pub fn words(options: &str) -> Vec<String> {
    options.split(' ').map(str::to_owned).collect()
}

/// Starts a match at a new table, and plays until each has made so many moves.
pub async fn meet(host: &mut Player, friend: &mut Player, game: &str, options: &str, moves: usize) {
    host.ask(open(game, options)).await;
    let table = host.heard.iter().rev().find_map(|notice| match notice {
        Notice::Seated { table, .. } => Some(table.id.to_string()),
        _ => None,
    });
    friend.ask(Request::Join { table: table.unwrap() }).await;
    (host.info, host.ending) = (None, None);
    tokio::join!(host.play(moves), friend.play(moves));
}

pub async fn solo(player: &mut Player, moves: usize) {
    player.ask(Request::Play { game: "battleships".into(), options: words("6 easy") }).await;
    player.play(moves).await;
}

impl Player {
    /// Logs in as a client of the first release.
    pub async fn log_in(server: &Server, name: &str, key: u8) -> Result<Self, Refusal> {
        Self::connect(server, caller(key), key, login(name)).await
    }

    /// Logs in by `request`, and catches up with any match. `seed` chooses its fleets and picks.
    pub async fn connect(
        server: &Server,
        caller: Caller,
        seed: u8,
        request: Request,
    ) -> Result<Self, Refusal> {
        let channel = server.handle().connect(caller);
        let (seals, asked, info, steps, ending, heard) = Default::default();
        let mut player = Self { channel, seed, seals, asked, info, steps, ending, heard };
        player.try_ask(request).await?;
        if player.info.is_some() {
            player.catch_up().await;
        }
        Ok(player)
    }

    /// Returns the last notice before `Done`.
    pub async fn ask(&mut self, request: Request) -> Option<Notice> {
        self.try_ask(request).await.unwrap()
    }

    /// Reads the whole of a finished match.
    pub async fn replay(&mut self, id: u64) {
        self.ask(Request::Find { id: MatchId(id) }).await;
        self.catch_up().await;
    }

    /// Plays until the match ends, or this seat has made `most` moves in it.
    pub async fn play(&mut self, most: usize) {
        let mut sent = None;
        while self.ending.is_none() {
            if let Some(reply) = self.asked.take().and_then(|asked| self.reply_to(asked)) {
                self.ask(reply).await;
                continue;
            }
            if let Some(&MatchInfo { id, seat: Some(seat), .. }) = self.info.as_ref()
                && let Some(last) = self.steps.last()
            {
                let made = self.steps.iter().filter(|step| step.by == Some(seat)).count();
                if made == most {
                    return;
                }
                if last.awaited[seat] && sent.replace(made) != Some(made) {
                    let request =
                        Request::Move { id, number: made as u32, body: self.choose(made) };
                    self.channel.send(&request).await.unwrap();
                }
            }
            self.hear().await;
        }
    }

    /// Fires at a sealed fleet, and waits only until the shot is saved.
    pub async fn fire_first_shot(&mut self) {
        let request = Request::Move { id: self.match_id(), number: 1, body: self.choose(1) };
        self.channel.send(&request).await.unwrap();
        while !matches!(self.hear().await, Notice::Volley { .. }) {}
    }

    pub fn match_id(&self) -> MatchId {
        self.info.as_ref().unwrap().id
    }

    /// Pins the first `steps` steps, commitments included: clients check them against their ledgers.
    pub fn digest(&self, steps: usize) -> String {
        let notice = |step| Notice::Step { id: MatchId(0), step }.encode();
        let bytes: Vec<u8> = self.steps[..steps].iter().cloned().flat_map(notice).collect();
        hex::encode(&Sha256::digest(bytes)[..8])
    }

    /// Every game's `top`, a line for each row.
    pub async fn standings(&mut self) -> Vec<String> {
        let mut rows = Vec::new();
        for game in ["battleships", "war", "josephus"] {
            let top = self.ask(Request::Top { game: game.into() }).await;
            let Some(Notice::Top { standings, .. }) = top else { panic!("no standings") };
            for s in standings {
                rows.push(format!("{game} {} {:?} {}-{}", s.name, s.rating, s.wins, s.losses));
            }
        }
        rows
    }

    /// This player's record, a line for each game, board and opponent.
    pub async fn stats(&mut self) -> Vec<String> {
        let Some(Notice::Stats(stats)) = self.ask(Request::Stats).await else { panic!("no stats") };
        let score = |tally: Tally| format!("{}-{}", tally.wins, tally.losses);
        let games = stats.games.iter().map(|record| {
            let level = record.level.as_deref().unwrap_or("people");
            format!("{}, {level}: {}", record.game, score(record.tally))
        });
        let boards = stats.boards.iter().map(|board| {
            format!("{}: {} wins, {} shots", board.spec.options.join(" "), board.wins, board.shots)
        });
        let opponents =
            stats.opponents.iter().map(|it| format!("{}: {}", it.name, score(it.tally)));
        games.chain(boards).chain(opponents).collect()
    }

    pub fn passes_audit(&self) -> bool {
        let (info, (outcome, secrets)) = self.info.as_ref().zip(self.ending.as_ref()).unwrap();
        let heard = Heard { seat: info.seat, steps: &self.steps, sent: &[], outcome, secrets };
        if self.heard.contains(&Notice::Sealed { id: info.id }) {
            return sealed::audit(self.sea(), heard, false) == Finding::Verified;
        }
        audit(&info.spec, heard) == Some(true)
    }

    /// Flips, picks a seat, or places a fleet and then fires row by row.
    fn choose(&self, made: usize) -> Vec<u8> {
        let sea = match self.info.as_ref().unwrap().spec.game.as_str() {
            "war" => return war::Move::Flip.encode(),
            "josephus" => return josephus::Move::Pick(self.seed).encode(),
            _ => self.sea(),
        };
        let action = if let Some(shot) = made.checked_sub(1) {
            battleships::Move::Fire(vec![sea.cells().nth(shot).unwrap()])
        } else if self.seals {
            battleships::Move::Seal(self.secret(0).commitment())
        } else {
            return self.secret(0).body;
        };
        action.encode()
    }

    fn sea(&self) -> Sea {
        Sea::of(&self.info.as_ref().unwrap().spec).unwrap()
    }

    fn fleet(&self) -> Fleet {
        Fleet::random(self.sea(), &mut ChaCha8Rng::seed_from_u64(self.seed.into()))
    }

    fn secret(&self, step: u32) -> Secret {
        let body = battleships::Move::Place(self.fleet().ships().to_vec()).encode();
        Secret { step, salt: [self.seed; 32], body }
    }

    /// Answers the opponent's shot at a sealed fleet, or reveals the fleet.
    fn reply_to(&self, asked: Notice) -> Option<Request> {
        let seat = self.info.as_ref()?.seat;
        match asked {
            Notice::Volley { id, step, by, body } if Some(by) != seat => {
                let battleships::Move::Fire(cells) = Message::decode(&body).ok()? else {
                    return None;
                };
                let mut chart = Chart::new(self.sea());
                for step in self.steps.iter().filter(|step| step.by == Some(by)) {
                    if let Ok(battleships::Event::Fired(shots)) = Message::decode(&step.event) {
                        shots.into_iter().for_each(|shot| chart.record(shot));
                    }
                }
                let shot = Shot { at: cells[0], answer: self.fleet().answer(cells[0], &chart) };
                Some(Request::Answer {
                    id,
                    step,
                    body: battleships::Event::Fired(vec![shot]).encode(),
                })
            }
            Notice::PlayEnded { id, .. } => {
                let sealing = self.steps.iter().find(|step| step.by == seat)?;
                Some(Request::Reveal { id, secret: self.secret(sealing.number) })
            }
            _ => None,
        }
    }

    async fn catch_up(&mut self) {
        let id = self.match_id();
        loop {
            let last = self.ask(Request::Fetch { id, from: self.steps.len() as u32 }).await;
            if last != Some(Notice::PageEnd { id, more: true }) {
                return;
            }
        }
    }

    pub async fn try_ask(&mut self, request: Request) -> Result<Option<Notice>, Refusal> {
        self.channel.send(&request).await.unwrap();
        let mut last = None;
        loop {
            match self.hear().await {
                Notice::Done => return Ok(last),
                Notice::Refused(refusal) => return Err(refusal),
                notice => last = Some(notice),
            }
        }
    }

    pub async fn hear(&mut self) -> Notice {
        let notice: Notice = self.channel.receive().await.unwrap();
        match notice.clone() {
            Notice::Start(info)
            | Notice::Found(info)
            | Notice::Welcome { playing: Some(info), .. }
            | Notice::Arrived {
                place: Whereabouts::Playing(info) | Whereabouts::Finished(info),
                ..
            } => {
                (self.info, self.steps, self.ending) = (Some(info), Vec::new(), None);
            }
            Notice::Step { step, .. } => self.steps.push(step),
            Notice::Over { outcome, secrets, .. } => self.ending = Some((outcome, secrets)),
            asked @ (Notice::Volley { .. } | Notice::PlayEnded { .. }) => self.asked = Some(asked),
            Notice::MoveRefused { refusal, .. } => panic!("{refusal}"),
            _ => {}
        }
        self.heard.push(notice.clone());
        notice
    }
}
