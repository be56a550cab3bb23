//! Acts out a transcript, and compares what the program sends with what the release sent.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use super::course::follows;
use super::shapes::Shapes;
use super::store;
use super::transcript::{Action, Transcript};
use crate::harness::{Home, Process, Server};

/// In a caller's arguments, this stands for the server's address.
const ADDRESS: &str = "ADDRESS";

/// Panics at the first step that leaves the released course, or at a field that has changed.
pub fn verify(transcript: &Transcript, shapes: &Shapes) {
    let server = start_any_server(transcript);
    let address = server.as_ref().map_or("", |server| &server.address);
    let mut callers = BTreeMap::new();
    for step in &transcript.steps {
        step.actions.iter().for_each(|action| act(action, address, &mut callers));
        for (name, caller) in &mut callers {
            let (released, mut sent) = (step.output_for(name), Vec::<Value>::new());
            let wanted = format!("{released:?} for {name} after\n{}", step.source.join("\n"));
            while !follows(&released, &sent) {
                sent.push(caller.wait_for(&wanted, |_| true));
            }
        }
    }
    for event in callers.values_mut().flat_map(|caller| caller.exited().succeeded().events) {
        let faults = shapes.faults(&event);
        assert!(faults.is_empty(), "{} in\n{event}", faults.join(", "));
    }
}

fn start_any_server(transcript: &Transcript) -> Option<Server> {
    let joins = |action: &Action| matches!(action, Action::Run { arguments, .. } if arguments.contains(ADDRESS));
    transcript.actions().any(joins).then(|| {
        let home = Home::new();
        store::write(&home, transcript);
        Server::start_in(&home)
    })
}

fn act(action: &Action, address: &str, callers: &mut BTreeMap<String, Process>) {
    match action {
        Action::Sql(_) => {}
        Action::Run { caller, arguments } => {
            let home = Home::new();
            fs::write(home.path().join("key"), hex::encode(store::secret_key(caller))).unwrap();
            callers.insert(caller.clone(), home.spawn(&arguments.replace(ADDRESS, address)));
        }
        Action::Type { caller, line } => callers.get_mut(caller).unwrap().send(line),
    }
}
