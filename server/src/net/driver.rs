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
            let deadline = commit_at.map_or(deadline, |at| at.min(deadline));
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
                Mail::Notice(notice) => writer.0.queue(notice),
                Mail::Close => false,
            };
            if is_open {
                self.written_to.push(id);
            } else {
                self.writers.remove(&id);
                closed.push(id);
            }
        }
        for writer in self.written_to.drain(..).filter_map(|id| self.writers.get(&id)) {
            writer.0.flush();
        }
        closed
    }
}
