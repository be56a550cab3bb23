//! The task that owns the hub.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::shared::{Command, Shared};
use super::shared_channel::WriterHandle;
use super::store_thread::{Job, StoreThread};
use crate::hub::{AiJob, ConnectionId, Hub, Input, Mail};
use crate::limits;
use crate::pool::{self, Priority};
use crate::records::Receipt;
use crate::store::StoreError;

/// On a busy server, a small transaction waits until this long after the last one began, so that
/// several moves share one sync. It is too short for a player to feel.
const COMMIT_GAP: Duration = Duration::from_millis(16);
/// The longest that deferrable mail waits for other mail to share its packet.
const DEFERRAL: Duration = Duration::from_millis(100);

/// Owns the hub: feeds it inputs, and carries its effects to sockets, the store and the AI pool.
struct Driver {
    hub: Hub,
    shared: Arc<Shared>,
    clock: Clock,
    writers: HashMap<ConnectionId, WriterHandle>,
    store: StoreThread,
    /// When the store was given the transaction that it is saving.
    saving_since: Option<Instant>,
    next_commit: Instant,
    /// Connections with mail just queued. Kept only for its capacity.
    written_to: Vec<ConnectionId>,
    /// Connections that were given deferrable mail, and when they must all be flushed.
    deferred: Vec<ConnectionId>,
    flush_at: Option<Instant>,
}

pub fn spawn(
    hub: Hub,
    store: StoreThread,
    inbox: mpsc::Receiver<Command>,
    shared: Arc<Shared>,
) -> JoinHandle<Result<(), StoreError>> {
    let (started, writers) = (Instant::now(), HashMap::new());
    let mut driver = Driver {
        hub,
        shared,
        clock: Clock::new(started, SystemTime::now()),
        writers,
        store,
        saving_since: None,
        next_commit: started,
        written_to: Vec::new(),
        deferred: Vec::new(),
        flush_at: None,
    };
    tokio::spawn(async move {
        let _stop_however_this_ends = driver.shared.stopping.clone().drop_guard();
        let result = driver.run(inbox).await;
        let Driver { store, writers, .. } = driver;
        drop(writers);
        store.close().await;
        result
    })
}

impl Driver {
    async fn run(&mut self, mut inbox: mpsc::Receiver<Command>) -> Result<(), StoreError> {
        let mut stopping = std::pin::pin!(self.shared.stopping.clone().cancelled_owned());
        let mut timer = std::pin::pin!(sleep_until(Instant::now()));
        let mut commands = Vec::new();
        loop {
            let commit_at = Some(self.next_commit)
                .filter(|&at| self.hub.work_can_wait() && Instant::now() < at);
            self.run_effects(commit_at.is_none());
            let deadline = self.clock.wakes_at(self.hub.deadline());
            let deadline = commit_at.into_iter().chain(self.flush_at).fold(deadline, Instant::min);
            if deadline != timer.deadline() {
                timer.as_mut().reset(deadline);
            }
            let (has_room, most) = (!self.hub.is_backed_up(), limits::QUEUED_INPUTS);
            // While a commit waits, moves gather in the inbox, to save waking for each.
            let is_gathering = has_room && commit_at.is_some();
            let mut is_tick = false;
            tokio::select! {
                biased;
                receipt = self.store.receipt() => self.saved(receipt?),
                () = &mut stopping => break,
                () = &mut timer => is_tick = true,
                () = self.shared.doorbell.notified(), if is_gathering => {}
                _ = inbox.recv_many(&mut commands, most), if has_room && !is_gathering => {}
            }
            if is_gathering {
                commands.extend(iter::from_fn(|| inbox.try_recv().ok()).take(most));
            }
            commands.drain(..).for_each(|command| self.handle_command(command));
            // Last, so that a move which came in time is not beaten by its clock.
            if is_tick {
                self.tick();
            }
        }
        self.input(Input::Stopping);
        self.run_effects(true);
        while self.saving_since.is_some() {
            let receipt = self.store.receipt().await?;
            self.saved(receipt);
            self.run_effects(true);
        }
        Ok(())
    }

    fn input(&mut self, input: Input) {
        self.hub.handle(self.clock.read(Instant::now()), input);
    }

    fn tick(&mut self) {
        let at = Instant::now();
        if self.clock.is_heartbeat_due(at) {
            let date = SystemTime::now();
            self.clock.heartbeat(at, date);
            // Nobody hears that it is their turn until the disk answers.
            if self.saving_since.is_some_and(|since| at - since > limits::STALL) {
                self.clock.hold(at, limits::STALL);
            }
            let since_epoch = date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            self.input(Input::Date(since_epoch.as_secs().cast_signed()));
        }
        self.input(Input::Tick);
    }

    fn saved(&mut self, receipt: Receipt) {
        if let Some(since) = self.saving_since.take() {
            self.shared.metrics.count_commit(since.elapsed());
        }
        self.input(Input::Saved(receipt));
    }

    fn handle_command(&mut self, command: Command) {
        match command {
            Command::Attach(id, caller, writer) => {
                self.writers.insert(id, writer);
                self.input(Input::Connected(id, caller));
            }
            Command::Hub(input) => {
                if let Input::Closed(id) = &input {
                    self.writers.remove(id);
                }
                self.input(input);
            }
            Command::CountOthers(name, reply) => drop(reply.send(self.hub.others_playing(&name))),
            Command::EncodeMetrics(reply) => {
                let connections = self.shared.limiter.open_connections();
                let _ = reply.send(self.shared.metrics.encode(&mut self.hub, connections));
            }
            Command::Probe(reply) => self.store.send(Job::Probe(reply)),
        }
    }

    /// Carries out whatever the hub has ready.
    fn run_effects(&mut self, may_commit: bool) {
        // Closing a connection can make more mail, such as an `Away` for its opponent.
        loop {
            let closed = self.deliver();
            if closed.is_empty() {
                break;
            }
            for id in closed {
                self.input(Input::Closed(id));
            }
        }
        if may_commit && let Some(work) = self.hub.take_work() {
            self.next_commit = Instant::now() + COMMIT_GAP;
            self.shared.metrics.count_work(&work);
            self.store.send(Job::Commit(work));
            self.saving_since = Some(Instant::now());
        }
        for AiJob { id, plan } in self.hub.take_ai_jobs() {
            let shared = Arc::clone(&self.shared);
            tokio::spawn(async move {
                let decided = Input::Decided(id, pool::run(Priority::ComputerMove, plan).await);
                shared.send(Command::Hub(decided)).await;
            });
        }
    }

    /// Writes the mail. Returns the connections that it closed, either because the hub said to or
    /// because they had left too much unread.
    fn deliver(&mut self) -> Vec<ConnectionId> {
        let mut closed = Vec::new();
        for (id, mail) in self.hub.take_mail() {
            let Some(writer) = self.writers.get(&id) else { continue };
            let is_open = match mail {
                Mail::Notice(notice) => {
                    self.written_to.push(id);
                    writer.0.queue(notice)
                }
                Mail::Deferrable(notice) => {
                    self.deferred.push(id);
                    self.flush_at.get_or_insert_with(|| Instant::now() + DEFERRAL);
                    writer.0.queue(notice)
                }
                Mail::Close => false,
            };
            if !is_open {
                self.writers.remove(&id);
                closed.push(id);
            }
        }
        if self.flush_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.written_to.append(&mut self.deferred);
        }
        for writer in self.written_to.drain(..).filter_map(|id| self.writers.get(&id)) {
            writer.0.flush();
        }
        closed
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::DuplexStream;
    use wardroom_games::battleships::{Cell, Move};
    use wardroom_protocol::{
        Awaiting, Channel, Commitment, Credential, LockKey, Login, Message, Notice, Opponent,
        PublicKey, Request, Seat, Spec, TableRef,
    };

    use super::*;
    use crate::{Caller, Config, Server};

    async fn arrive(server: &Server, key: u8, request: Request) -> Channel<DuplexStream> {
        let caller = Caller::player(PublicKey([key; 32]), [127, 0, 0, 1].into());
        let login = Login::new(Credential::Name(format!("Player {key}")), LockKey([key; 32]), 1);
        let mut channel = server.handle().connect(caller);
        channel.send(&Request::Login(login)).await.unwrap();
        channel.send(&request).await.unwrap();
        channel
    }

    async fn until<T>(channel: &mut Channel<DuplexStream>, wanted: fn(Notice) -> Option<T>) -> T {
        loop {
            // Well before a silent connection is closed, which would flush it too.
            let notice = tokio::time::timeout(limits::DEAD_AFTER / 2, channel.receive()).await;
            match notice.unwrap().unwrap() {
                Notice::Probe => channel.send(&Request::Here).await.unwrap(),
                notice if let Some(found) = wanted(notice.clone()) => return found,
                _ => {}
            }
        }
    }

    #[tokio::test]
    async fn a_shooter_hears_that_a_shot_is_saved_though_no_answer_follows() {
        let server = Server::start(Config::in_memory()).unwrap();
        let spec = Spec { game: "battleships".into(), options: Vec::new() };
        let open = Request::NewMatch { spec, opponent: Opponent::Anybody };
        let mut host = arrive(&server, 1, open).await;
        until(&mut host, |notice| matches!(notice, Notice::Seated(_)).then_some(())).await;
        let guest = arrive(&server, 2, Request::Join(TableRef::default())).await;

        let mut players = [host, guest];
        let mut shooter = None;
        for (index, channel) in players.iter_mut().enumerate() {
            let started = |it| if let Notice::Started(info) = it { Some(info) } else { None };
            let info = until(channel, started).await;
            until(channel, |notice| matches!(notice, Notice::Step { .. }).then_some(())).await;
            let body = Move::Seal(Commitment([1; 32])).encode();
            channel.send(&Request::Move { id: info.id, number: 0, body }).await.unwrap();
            shooter = shooter.or((info.seat == Some(Seat::First)).then_some((index, info.id)));
        }
        let (index, id) = shooter.unwrap();
        let shooter = &mut players[index];
        let both_placed =
            |it| matches!(it, Notice::Step { step, .. } if step.number == 2).then_some(());
        until(shooter, both_placed).await;

        let body = Move::Fire(vec![Cell::new(0, 0).unwrap()]).encode();
        shooter.send(&Request::Move { id, number: 1, body: body.clone() }).await.unwrap();
        let awaited = |it| if let Notice::Awaiting { what, .. } = it { Some(what) } else { None };
        assert_eq!(
            until(shooter, awaited).await,
            Awaiting::Answer { step: 3, by: Seat::First, body }
        );
    }
}
