//! Machines on a private network, each a network namespace made here. Needs root.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::{Home, PATIENCE, Process};

/// Two machines joined by one cable, with no route anywhere else.
pub struct Lan([String; 2]);

fn ip(arguments: &str) {
    let status = Command::new("ip").args(arguments.split(' ')).status().unwrap();
    assert!(status.success(), "ip {arguments}");
}

impl Lan {
    /// Machine 0 is 192.0.2.1, and machine 1 is 192.0.2.2.
    pub fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        let lan = Self([0, 1].map(|end| format!("wardroom-{}-{number}-{end}", std::process::id())));
        lan.0.iter().for_each(|machine| ip(&format!("netns add {machine}")));
        let [one, other] = &lan.0;
        ip(&format!("link add eth0 netns {one} type veth peer name eth0 netns {other}"));
        for machine in 0..2 {
            // Without IPv6, a machine that changes its IPv4 address has really moved.
            lan.ip(machine, "link set eth0 addrgenmode none");
            lan.ip(machine, &format!("address add 192.0.2.{}/24 dev eth0", machine + 1));
            lan.ip(machine, "link set lo up");
            lan.ip(machine, "link set eth0 up");
        }
        (0..2).for_each(|machine| lan.await_up(machine, "eth0"));
        lan
    }

    /// The kernel takes up to a second to call a new link up.
    pub fn await_up(&self, machine: usize, link: &str) {
        let is_up = || {
            let arguments = ["-n", &self.0[machine], "link", "show", link];
            let shown = Command::new("ip").args(arguments).output().unwrap();
            String::from_utf8_lossy(&shown.stdout).contains("state UP")
        };
        let deadline = Instant::now() + PATIENCE;
        while !is_up() {
            assert!(Instant::now() < deadline, "the link did not come up");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn ip(&self, machine: usize, arguments: &str) {
        ip(&format!("-n {} {arguments}", self.0[machine]));
    }

    pub fn spawn(&self, machine: usize, home: &Home, arguments: &str) -> Process {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.0[machine]]).arg(super::PROGRAM);
        home.start(command, arguments)
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for machine in &self.0 {
            let _ = Command::new("ip").args(["netns", "delete", machine]).status();
        }
    }
}
