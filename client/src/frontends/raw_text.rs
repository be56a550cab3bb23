//! A bare TCP connection, from netcat or telnet.

use std::collections::VecDeque;
use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use wardroom_protocol::text::fold;

use super::Frontend;
use super::lines::LineCutter;
use crate::console::Typed;
use crate::limits;
use crate::render::{Block, Look, Style};

/// Starts every telnet command.
pub const TELNET_COMMAND: u8 = 255;
const OPTIONS_BEGIN: u8 = 250;
const OPTIONS_END: u8 = 240;
/// What telnet sends for Ctrl-C.
const INTERRUPT: u8 = 244;
const READ_BYTES: usize = 512;

/// Where the stream is within a telnet command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Telnet {
    Text,
    Command,
    Option,
    Options,
    CommandInOptions,
}

pub struct RawText {
    stream: TcpStream,
    look: Look,
    telnet: Telnet,
    cutter: LineCutter,
    /// No more than one read's worth.
    typed: VecDeque<Typed>,
}

impl RawText {
    /// `opening` is what was read before it was known who was calling.
    pub fn new(stream: TcpStream, opening: &[u8]) -> Self {
        let (cutter, typed) = Default::default();
        let mut frontend =
            Self { stream, look: Look::PLAIN_TEXT, telnet: Telnet::Text, cutter, typed };
        frontend.take_in(opening);
        frontend
    }

    pub async fn write(&mut self, text: &str) -> io::Result<()> {
        timeout(limits::DEAD_AFTER, self.stream.write_all(text.replace('\n', "\r\n").as_bytes()))
            .await?
    }

    fn take_in(&mut self, bytes: &[u8]) {
        let mut lines = Vec::new();
        for &byte in bytes {
            self.telnet = match (self.telnet, byte) {
                (Telnet::Text, TELNET_COMMAND) => Telnet::Command,
                (Telnet::Text, _) => {
                    lines.extend(self.cutter.push(byte));
                    Telnet::Text
                }
                (Telnet::Command, INTERRUPT) => return self.typed.push_back(Typed::Interrupt),
                (Telnet::Command, OPTIONS_BEGIN) => Telnet::Options,
                (Telnet::Command, 251..=254) => Telnet::Option,
                (Telnet::Command | Telnet::Option, _) | (Telnet::CommandInOptions, OPTIONS_END) => {
                    Telnet::Text
                }
                (Telnet::Options, TELNET_COMMAND) => Telnet::CommandInOptions,
                (Telnet::Options | Telnet::CommandInOptions, _) => Telnet::Options,
            };
        }
        // Nobody types two lines at once, so several are a script's, and wait for their turns.
        let wrap = if lines.len() > 1 { Typed::Scripted } else { Typed::Line };
        self.typed.extend(lines.into_iter().map(wrap));
    }

    /// Acts on the one command that is this front end's own, and returns its reply.
    fn set_colour(&mut self, typed: &Typed) -> Option<&'static str> {
        let (Typed::Line(line) | Typed::Scripted(line)) = typed else { return None };
        let is_on = match fold(line).replace("color", "colour").as_str() {
            "colour" => self.look.style != Style::Colour,
            "colour on" => true,
            "colour off" => false,
            _ => return None,
        };
        self.look.style = if is_on { Style::Colour } else { Style::Monochrome };
        Some(if is_on { "Colour is on.\r\n" } else { "Colour is off.\r\n" })
    }
}

impl Frontend for RawText {
    async fn read(&mut self) -> Typed {
        loop {
            if let Some(typed) = self.typed.pop_front() {
                match self.set_colour(&typed) {
                    // Waiting to write would make this unsafe to cancel, and it matters little.
                    Some(reply) => drop(self.stream.try_write(reply.as_bytes())),
                    None => return typed,
                }
                continue;
            }
            let mut bytes = [0; READ_BYTES];
            match self.stream.read(&mut bytes).await {
                Ok(0) => return self.cutter.finish().map_or(Typed::End, Typed::Scripted),
                Ok(count) => self.take_in(&bytes[..count]),
                Err(_) => return Typed::Interrupt,
            }
        }
    }

    async fn show(&mut self, blocks: Vec<Block>) -> io::Result<()> {
        self.write(&self.look.draw(&blocks)).await
    }
}
