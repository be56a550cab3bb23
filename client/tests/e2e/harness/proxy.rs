//! A loopback relay that can drop a connection at a chosen moment.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::ANY_PORT;

/// What goes down with the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lose {
    /// The next thing that the client sends.
    Request,
    /// The next thing that the server sends.
    Answer,
}

type Trap = Arc<Mutex<Option<Lose>>>;

pub struct Proxy {
    pub address: String,
    trap: Trap,
}

impl Proxy {
    pub fn to(server: &str) -> Self {
        Self::holding_up(0, server)
    }

    /// The first `calls` wait until the server has given up on them and greeted a person.
    pub fn holding_up(calls: usize, server: &str) -> Self {
        let listener = TcpListener::bind(ANY_PORT).unwrap();
        let proxy =
            Self { address: listener.local_addr().unwrap().to_string(), trap: Trap::default() };
        let (server, trap) = (server.to_owned(), proxy.trap.clone());
        thread::spawn(move || {
            for (call, near) in listener.incoming().map_while(Result::ok).enumerate() {
                let Ok(far) = TcpStream::connect(&server) else { continue };
                if call < calls {
                    far.peek(&mut [0]).unwrap();
                }
                relay(&near, &far, Lose::Request, trap.clone());
                relay(&far, &near, Lose::Answer, trap.clone());
            }
        });
        proxy
    }

    /// Drops the connection once. The next one is relayed as usual.
    pub fn lose(&self, what: Lose) {
        *self.trap.lock().unwrap() = Some(what);
    }
}

fn relay(from: &TcpStream, to: &TcpStream, carries: Lose, trap: Trap) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer)
            && trap.lock().unwrap().take_if(|lose| *lose == carries).is_none()
            && to.write_all(&buffer[..length]).is_ok()
        {}
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    });
}
