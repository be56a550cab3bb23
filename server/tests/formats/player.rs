//! A bot that uses only the public API.

use std::net::Ipv4Addr;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sha2::{Digest, Sha256};
use tokio::io::DuplexStream;
use wardroom_games::battleships::{self, BoardConfig, Fleet, Shot, ShotGrid, board_of};
use wardroom_games::catalog::audit;
use wardroom_games::referee::{Heard, Verdict};
use wardroom_games::{josephus, war};
use wardroom_protocol::{
    Awaiting, Channel, Credential, LockKey, Login, MatchId, MatchInfo, MatchRef, Message, Notice,
    Over, PublicKey, Refusal, Reply, Request, Secret, Step, Tally, Welcome, Whereabouts, encode,
};
use wardroom_server::{Caller, Server};

pub const TO_THE_END: usize = usize::MAX;

pub struct Player {
    channel: Channel<DuplexStream>,
    seed: u8,
    /// Whether to seal a fleet, where the match allows it.
    pub seals: bool,
    /// What a sealed match awaits, until that has been acted on.
    pub asked: Option<Awaiting>,
    /// The current match, and every step received for it.
    pub info: Option<MatchInfo>,
    pub steps: Vec<Step>,
    pub ending: Option<Over>,
    /// Every notice so far.
    heard: Vec<Notice>,
}

/// A client whose key is one byte repeated.
pub fn caller(key: u8) -> Caller {
    Caller::player(PublicKey([key; 32]), Ipv4Addr::LOCALHOST.into())
}

pub fn guest(key: u8) -> Caller {
    Caller::guest(PublicKey([key; 32]), Ipv4Addr::LOCALHOST.into())
}

pub fn login(credential: Credential) -> Request {
    Request::Login(Login::new(credential, LockKey([7; 32]), 1))
}

impl Player {
    pub async fn log_in(server: &Server, name: &str, key: u8) -> Result<Self, Refusal> {
        Self::connect(server, caller(key), key, login(Credential::Name(name.into()))).await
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

    pub async fn ask(&mut self, request: Request) -> Reply {
        self.try_ask(request).await.unwrap()
    }

    /// Reads the whole of a finished match.
    pub async fn replay(&mut self, id: u64) {
        self.ask(Request::Find(MatchRef::Number(MatchId(id)))).await;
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

    pub fn match_id(&self) -> MatchId {
        self.info.as_ref().unwrap().id
    }

    /// Pins the first `steps` steps, commitments included: clients check them against their
    /// ledgers.
    pub fn digest(&self, steps: usize) -> String {
        let notice = |step| encode(&(9_u8, MatchId(0), step));
        let bytes: Vec<u8> = self.steps[..steps].iter().cloned().flat_map(notice).collect();
        hex::encode(&Sha256::digest(bytes)[..8])
    }

    /// Every game's `top`, a line for each row.
    pub async fn standings(&mut self) -> Vec<String> {
        let mut rows = Vec::new();
        for game in ["battleships", "war", "josephus"] {
            let top = self.ask(Request::Top { game: game.into(), of_bots: false, page: 1 }).await;
            let Reply::Ranking(ranking) = top else { panic!("no standings") };
            for s in ranking.players {
                rows.push(format!(
                    "{game} {} {:?} {}-{}",
                    s.name,
                    s.rating.zip(s.deviation),
                    s.wins,
                    s.losses
                ));
            }
        }
        rows
    }

    /// This player's record, a line for each game, board and opponent.
    pub async fn stats(&mut self) -> Vec<String> {
        let Reply::Stats(stats) = self.ask(Request::Stats { of: None }).await else {
            panic!("no stats")
        };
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
        let (info, over) = self.info.as_ref().zip(self.ending.as_ref()).unwrap();
        let (outcome, secrets) = (over.ruling.outcome, &over.secrets);
        let heard = Heard {
            seat: info.seat,
            steps: &self.steps,
            sent: &[],
            outcome,
            is_fleet_to_come: false,
            secrets,
        };
        audit(info, heard) == Verdict::Verified
    }

    /// Flips, picks a seat, or places a fleet and then fires row by row.
    fn choose(&self, made: usize) -> Vec<u8> {
        let board = match self.info.as_ref().unwrap().spec.game.as_str() {
            "war" => return war::Move::Flip.encode(),
            "josephus" => return josephus::Move::Pick(self.seed).encode(),
            _ => self.board(),
        };
        let action = if let Some(shot) = made.checked_sub(1) {
            battleships::Move::Fire(vec![board.cells().nth(shot).unwrap()])
        } else if self.seals {
            battleships::Move::Seal(self.secret(0).commitment())
        } else {
            return self.secret(0).body;
        };
        action.encode()
    }

    fn board(&self) -> BoardConfig {
        board_of(&self.info.as_ref().unwrap().spec).unwrap()
    }

    fn fleet(&self) -> Fleet {
        Fleet::random(self.board(), &mut ChaCha8Rng::seed_from_u64(self.seed.into()))
    }

    fn secret(&self, step: u32) -> Secret {
        let body = battleships::Move::Place(self.fleet().ships().to_vec()).encode();
        Secret { step, salt: [self.seed; 32], body }
    }

    /// Answers the opponent's shot at a sealed fleet, or reveals the fleet.
    fn reply_to(&self, asked: Awaiting) -> Option<Request> {
        let &MatchInfo { id, seat, .. } = self.info.as_ref()?;
        match asked {
            Awaiting::Answer { step, by, body } if Some(by) != seat => {
                let battleships::Move::Fire(cells) = Message::decode(&body).ok()? else {
                    return None;
                };
                let mut grid = ShotGrid::new(self.board());
                for step in self.steps.iter().filter(|step| step.by == Some(by)) {
                    if let Ok(battleships::Event::Fired(shots)) = Message::decode(&step.event) {
                        shots.into_iter().for_each(|shot| grid.record(shot));
                    }
                }
                let shot = Shot { at: cells[0], answer: self.fleet().answer(cells[0], &grid) };
                Some(Request::Answer {
                    id,
                    step,
                    body: battleships::Event::Fired(vec![shot]).encode(),
                })
            }
            Awaiting::Reveals(_) => {
                let sealing = self.steps.iter().find(|step| step.by == seat)?;
                Some(Request::Reveal { id, secret: self.secret(sealing.number) })
            }
            _ => None,
        }
    }

    async fn catch_up(&mut self) {
        let id = self.match_id();
        loop {
            let last =
                self.ask(Request::Fetch { id, uid: None, from: self.steps.len() as u32 }).await;
            if last != (Reply::Page { more: true }) {
                return;
            }
        }
    }

    pub async fn try_ask(&mut self, request: Request) -> Result<Reply, Refusal> {
        self.channel.send(&request).await.unwrap();
        loop {
            match self.hear().await {
                Notice::Reply(reply) => return Ok(reply),
                Notice::Refused(refusal) => return Err(refusal),
                _ => {}
            }
        }
    }

    async fn hear(&mut self) -> Notice {
        let notice: Notice = self.channel.receive().await.unwrap();
        let mut open = |info| (self.info, self.steps, self.ending) = (Some(info), Vec::new(), None);
        match notice.clone() {
            Notice::Started(info) | Notice::Reply(Reply::Match(info)) => open(*info),
            Notice::Welcome(welcome) => {
                if let Whereabouts::Playing(info) | Whereabouts::Finished(info) = welcome.place {
                    open(info);
                }
            }
            Notice::Step { step, .. } => self.steps.push(step),
            Notice::Over(over) => self.ending = Some(over),
            Notice::Awaiting { what, .. } => self.asked = Some(what),
            Notice::MoveRefused { refusal, .. } => panic!("{refusal}"),
            _ => {}
        }
        self.heard.push(notice.clone());
        notice
    }

    pub fn welcome(&self) -> &Welcome {
        let Notice::Welcome(welcome) = &self.heard[0] else { panic!("not logged in") };
        welcome
    }
}
