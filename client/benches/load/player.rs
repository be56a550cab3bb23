//! Players who speak the real protocol, encryption included.

use tokio::time::Instant;
use wardroom_games::battleships::{Answer, Cell, Event, Heading, Move, Rules, Ship, Shot};
use wardroom_protocol::{
    Awaiting, Channel, Credential, LockKey, Login, MatchId, MatchInfo, Message, Notice, Opponent,
    Purpose, Reason, Request, Seat, Secret, SecretKey, Spec, Step, TableRef, limits,
};

use crate::Result;
use crate::counted::{self, Stream};
use crate::drive::Table;

pub const SIZE: u32 = 10;
/// Each side sweeps the board by rows, and finds the other's last ship in the ninth.
pub const MOVES_IN_A_MATCH: u32 = 2 * (8 * SIZE + 5) - 1;

pub struct Player {
    channel: Channel<Stream>,
    sent_at: Instant,
    /// The match that the server put this player back in, or that they last started.
    pub playing: Option<MatchInfo>,
    moves: u32,
    seals: bool,
    /// Notices read so far, other than `Pong`.
    pub heard: usize,
}

/// The board that every match is played on, with these other options.
pub fn board(options: &[&str]) -> Spec {
    let options = options.iter().map(|&option| option.to_owned()).chain([format!("size={SIZE}")]);
    Spec { game: "battleships".into(), options: options.collect() }
}

pub fn open_table(options: &[&str]) -> Request {
    Request::NewMatch { spec: board(options), opponent: Opponent::Anybody }
}

fn cell(index: u32) -> Result<Cell> {
    Ok(Cell::new((index % SIZE) as u8, (index / SIZE) as u8).ok_or("off the board")?)
}

fn ships() -> Result<Vec<Ship>> {
    let ship = |(&class, n): (_, u32)| {
        Ok(Ship { class, at: cell(2 * n * SIZE)?, heading: Heading::Horizontal })
    };
    Rules::Classic.fleet().iter().zip(0..).map(ship).collect()
}

fn secret() -> Result<Secret> {
    Ok(Secret { step: 0, salt: [1; 32], body: Move::Place(ships()?).encode() })
}

/// What the shot at this cell of the sweep finds. A ship's last cell is swept last.
fn answer_to(at: Cell) -> Result<Answer> {
    Ok(match ships()?.into_iter().find(|ship| ship.covers(at)) {
        None => Answer::Miss,
        Some(ship) if ship.cells().last() == Some(at) => Answer::Sunk(ship.class),
        Some(_) => Answer::Hit,
    })
}

impl Player {
    pub async fn log_in(port: u16, name: String) -> Result<Self> {
        let stream = counted::connect(port).await?;
        let key = SecretKey::new(wardroom_games::referee::Salt([1; 32]).derive(&name, 0));
        let (channel, _) = Channel::connect(stream, &key, Purpose::Play).await?;
        let mut player = Self {
            channel,
            sent_at: Instant::now(),
            playing: None,
            moves: 0,
            seals: false,
            heard: 0,
        };
        player
            .ask(Request::Login(Login::new(
                Credential::Name(name),
                LockKey([7; 32]),
                rand::random(),
            )))
            .await?;
        Ok(player)
    }

    /// Makes a request, and waits until it is done.
    pub async fn ask(&mut self, request: Request) -> Result<()> {
        self.send(request).await?;
        self.until(|notice| matches!(notice, Notice::Reply(_)).then_some(())).await
    }

    /// Makes a request, and waits for its reply or its refusal. It fails once the server hangs up.
    pub async fn pester(&mut self, request: Request) -> Result<()> {
        self.send(request).await?;
        while !matches!(self.channel.receive().await?, Notice::Reply(_) | Notice::Refused(_)) {}
        Ok(())
    }

    pub async fn send(&mut self, request: Request) -> Result<()> {
        self.sent_at = Instant::now();
        Ok(self.channel.send(&request).await?)
    }

    pub async fn until<T>(&mut self, pick: impl Fn(Notice) -> Option<T>) -> Result<T> {
        loop {
            let notice = self.channel.receive().await?;
            self.heard += usize::from(notice != Notice::Pong);
            match &notice {
                Notice::Refused(refusal)
                | Notice::Goodbye(refusal)
                | Notice::MoveRefused { refusal, .. } => {
                    return Err(refusal.clone().into());
                }
                Notice::Started(info) => (self.playing, self.moves) = (Some(*info.clone()), 0),
                Notice::Welcome(welcome) => self.playing = welcome.running.first().cloned(),
                _ => {}
            }
            if let Some(picked) = pick(notice) {
                return Ok(picked);
            }
        }
    }

    pub async fn keep_alive(&mut self) -> Result<()> {
        if self.sent_at.elapsed() > limits::PING_AFTER {
            self.send(Request::Ping).await?;
        }
        Ok(())
    }

    pub fn id(&self) -> Result<MatchId> {
        Ok(self.playing.as_ref().ok_or("not in a match")?.id)
    }

    /// Places the fleet on alternate rows, and after that fires at the next cell.
    async fn make_move(&mut self) -> Result<()> {
        let action = match self.moves.checked_sub(1) {
            Some(shot) => Move::Fire(vec![cell(shot)?]),
            None if self.seals => Move::Seal(secret()?.commitment()),
            None => Move::Place(ships()?),
        };
        self.moves += 1;
        self.send(Request::Move { id: self.id()?, number: self.moves - 1, body: action.encode() })
            .await
    }

    /// Moves, if this step newly asks for it.
    pub async fn answer(&mut self, step: &Step) -> Result<()> {
        let seat = self.playing.as_ref().and_then(|info| info.seat).ok_or("not seated")?;
        // While one fleet is placed and the other is not, both moves have been sent.
        if step.awaited[seat] && step.number != 1 { self.make_move().await } else { Ok(()) }
    }

    async fn answer_volley(&mut self) -> Result<()> {
        let volley = |notice| match notice {
            Notice::Awaiting { id, what: Awaiting::Answer { step, body, .. } } => {
                Some((id, step, body))
            }
            _ => None,
        };
        let (id, step, body) = self.until(volley).await?;
        let Move::Fire(cells) = Move::decode(&body)? else { return Err("not a volley".into()) };
        let shot = |at| Ok(Shot { at, answer: answer_to(at)? });
        let body = Event::Fired(cells.into_iter().map(shot).collect::<Result<_>>()?).encode();
        self.send(Request::Answer { id, step, body }).await
    }

    async fn step(&mut self, wanted: impl Fn(&Step) -> bool) -> Result<Step> {
        self.until(|notice| {
            if let Notice::Step { step, .. } = notice { Some(step).filter(&wanted) } else { None }
        })
        .await
    }

    pub async fn challenge_expert(&mut self) -> Result<()> {
        self.ask(Request::NewMatch {
            spec: board(&["level=expert"]),
            opponent: Opponent::Computer,
        })
        .await?;
        self.make_move().await?;
        self.step(|step| step.number == 2).await.map(drop)
    }

    /// Fires at the computer, and waits for its reply. Returns whether the match goes on.
    pub async fn trade_shots(&mut self) -> Result<bool> {
        self.make_move().await?;
        Ok(self.step(|step| !step.awaited[Seat::Second]).await?.awaited[Seat::First])
    }
}

/// A new player opens a table that outlasts their connection, and vanishes.
pub async fn leave_a_table(port: u16, name: String) -> Result<()> {
    Player::log_in(port, name).await?.ask(open_table(&[])).await
}

/// Two players, who start another match whenever one ends.
pub struct Match {
    /// In seat order.
    pub players: [Player; 2],
    shots: u32,
}

impl Match {
    pub async fn open(port: u16, label: String) -> Result<Self> {
        let players = [
            Player::log_in(port, format!("a{label}")).await?,
            Player::log_in(port, format!("b{label}")).await?,
        ];
        Self::seat(players).await
    }

    pub async fn open_sealed(port: u16, label: String) -> Result<Self> {
        let log_in = async |name| -> Result<Player> {
            let player = Player::log_in(port, name).await?;
            Ok(Player { seals: true, ..player })
        };
        Self::seat([log_in(format!("a{label}")).await?, log_in(format!("b{label}")).await?]).await
    }

    async fn seat(players: [Player; 2]) -> Result<Self> {
        let mut opened = Self { players, shots: 0 };
        opened.start().await?;
        Ok(opened)
    }

    async fn reveal(&mut self) -> Result<()> {
        for player in &mut self.players {
            player.send(Request::Reveal { id: player.id()?, secret: secret()? }).await?;
        }
        for player in &mut self.players {
            let over = |notice| {
                if let Notice::Over(over) = notice { Some(over.ruling.outcome) } else { None }
            };
            if player.until(over).await?.reason != Reason::Sunk {
                return Err("a sealed match did not end as it was played".into());
            }
        }
        Ok(())
    }

    async fn start(&mut self) -> Result<()> {
        let [host, guest] = &mut self.players;
        host.send(open_table(if host.seals { &[] } else { &["sealed=off"] })).await?;
        let table = host
            .until(|n| if let Notice::Seated(own) = n { Some(own.table.id) } else { None })
            .await?;
        guest
            .send(Request::Join(TableRef { number: Some(table.0), ..TableRef::default() }))
            .await?;
        guest.step(|step| step.number == 0).await?;
        host.step(|step| step.number == 0).await?;
        self.players.sort_by_key(|player| player.playing.as_ref().and_then(|info| info.seat));
        for player in &mut self.players {
            player.make_move().await?;
        }
        self.shots = 0;
        self.both_hear().await
    }

    async fn both_hear(&mut self) -> Result<()> {
        for player in &mut self.players {
            player.step(|step| step.number == 2 + self.shots).await?;
        }
        Ok(())
    }
}

impl Table for Match {
    async fn play_move(&mut self) -> Result<()> {
        let is_sealed = self.players[0].seals;
        if self.shots == MOVES_IN_A_MATCH {
            if is_sealed {
                self.reveal().await?;
            }
            self.start().await?;
        }
        self.players[self.shots as usize % 2].make_move().await?;
        self.shots += 1;
        if is_sealed {
            self.players[self.shots as usize % 2].answer_volley().await?;
        }
        self.both_hear().await
    }

    async fn keep_alive(&mut self) -> Result<()> {
        for player in &mut self.players {
            player.keep_alive().await?;
        }
        Ok(())
    }
}
