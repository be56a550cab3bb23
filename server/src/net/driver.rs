//! The task that owns the hub, and the thread that owns the store.

use std::collections::HashMap;
use std::path::Path;
use std::thread;

use bytes::Bytes;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};
use wardroom_protocol::limits;

use super::Handle;
use crate::hub::{Caller, ConnectionId, Hub, Input, Mail, Thought};
use crate::pool::in_background;
use crate::records::{Receipt, Work};
use crate::store::{Store, StoreError};

#[derive(Debug)]
pub enum Command {
    Attach(ConnectionId, Caller, mpsc::Sender<Bytes>),
    Hub(Input),
    CountOthers(String, oneshot::Sender<usize>),
}

struct Driver {
    hub: Hub,
    handle: Handle,
    started: Instant,
    links: HashMap<ConnectionId, mpsc::Sender<Bytes>>,
    to_store: std::sync::mpsc::SyncSender<Work>,
    from_store: mpsc::Receiver<Result<Receipt, StoreError>>,
    is_saving: bool,
}

pub fn spawn(
    hub: Hub,
    mut store: Store,
    path: &Path,
    inbox: mpsc::Receiver<Command>,
    handle: Handle,
) -> Result<JoinHandle<Result<(), StoreError>>, StoreError> {
    // The hub hands out one transaction at a time, so neither queue holds more.
    let (to_store, works) = std::sync::mpsc::sync_channel::<Work>(1);
    let (receipts, from_store) = mpsc::channel(1);
    let save = move || {
        while let Ok(work) = works.recv()
            && receipts.blocking_send(store.commit(work)).is_ok()
        {}
        // The driver takes the end of `receipts` to mean that the file is closed.
        drop(store);
    };
    let spawned = thread::Builder::new().name("store".to_owned()).spawn(save);
    spawned.map_err(|cause| StoreError::unwritable(path, cause))?;

    let (started, links) = (Instant::now(), HashMap::new());
    let mut driver = Driver { hub, handle, started, links, to_store, from_store, is_saving: false };
    Ok(tokio::spawn(async move {
        let _stop_however_this_ends = driver.handle.0.stopping.clone().drop_guard();
        let result = driver.run(inbox).await;
        let Driver { to_store, mut from_store, links, .. } = driver;
        drop((to_store, links));
        while from_store.recv().await.is_some() {}
        result
    }))
}

impl Driver {
    async fn run(&mut self, mut inbox: mpsc::Receiver<Command>) -> Result<(), StoreError> {
        let mut stopping = std::pin::pin!(self.handle.0.stopping.clone().cancelled_owned());
        let mut alarm = std::pin::pin!(sleep_until(self.started));
        let mut commands = Vec::new();
        loop {
            self.act();
            let deadline = self.hub.deadline().map(|after| self.started + after);
            if let Some(deadline) = deadline.filter(|&deadline| deadline != alarm.deadline()) {
                alarm.as_mut().reset(deadline);
            }
            tokio::select! {
                biased;
                Some(receipt) = self.from_store.recv() => self.saved(receipt?),
                () = &mut stopping => break,
                () = &mut alarm, if deadline.is_some() => self.input(Input::Tick),
                _ = inbox.recv_many(&mut commands, limits::QUEUED_INPUTS), if !self.hub.is_backed_up() => {
                    commands.drain(..).for_each(|command| self.obey(command));
                }
            }
        }
        while self.is_saving
            && let Some(receipt) = self.from_store.recv().await
        {
            self.saved(receipt?);
            self.act();
        }
        Ok(())
    }

    fn input(&mut self, input: Input) {
        self.hub.handle(self.started.elapsed(), input);
    }

    fn saved(&mut self, receipt: Receipt) {
        self.is_saving = false;
        self.input(Input::Saved(receipt));
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Attach(id, caller, link) => {
                self.links.insert(id, link);
                self.input(Input::Connected(id, caller));
            }
            Command::Hub(input) => {
                if let Input::Closed(id) = &input {
                    self.links.remove(id);
                }
                self.input(input);
            }
            Command::CountOthers(name, reply) => drop(reply.send(self.hub.others_playing(&name))),
        }
    }

    /// Carries out whatever the hub has ready.
    fn act(&mut self) {
        while let unread @ [_, ..] = self.deliver().as_slice() {
            unread.iter().for_each(|&id| self.input(Input::Closed(id)));
        }
        if let Some(work) = self.hub.take_work() {
            self.is_saving = self.to_store.send(work).is_ok();
        }
        for Thought { id, plan } in self.hub.take_thoughts() {
            let commands = self.handle.0.commands.clone();
            tokio::spawn(async move {
                let decided = Input::Decided(id, in_background(plan).await);
                let _ = commands.send(Command::Hub(decided)).await;
            });
        }
    }

    /// Hands the mail out, and returns the connections that were cut for not reading theirs.
    fn deliver(&mut self) -> Vec<ConnectionId> {
        let mut cut = Vec::new();
        for (id, mail) in self.hub.take_mail() {
            let Some(link) = self.links.get(&id) else { continue };
            let is_open = match mail {
                Mail::Notice(notice) => link.try_send(notice).is_ok(),
                Mail::Close => false,
            };
            if !is_open {
                self.links.remove(&id);
                cut.push(id);
            }
        }
        cut
    }
}
