//! What a host tells a friend.

use core::net::SocketAddr;

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use serde_json::json;
use wardroom_protocol::{MatchId, Spec};

use crate::render::{Block, Line, Script, Tone};

const ADDRESSES_SHOWN: usize = 3;

/// A table of one's own, waiting for a friend.
pub struct Table {
    pub id: MatchId,
    pub spec: Spec,
    /// Set for a private table.
    pub code: Option<String>,
}

impl Table {
    /// What a friend would `join`.
    fn key(&self) -> String {
        self.code.clone().unwrap_or_else(|| self.id.to_string())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Invitation {
    /// Likeliest first.
    pub addresses: Vec<SocketAddr>,
    /// The port that `join` assumes, which need not be said.
    pub usual_port: u16,
    pub is_announced: bool,
    pub takes_browsers: bool,
}

impl Invitation {
    pub fn show(&self, table: Option<&Table>, out: &mut Script) {
        let Some(first) = self.addresses.first() else { return };
        let is_local = first.ip().is_loopback();
        let query = table.map(|table| format!("?join={}", table.key())).unwrap_or_default();
        let link = self.takes_browsers.then(|| format!("http://{first}/{query}"));
        if let Some(code) = link.as_deref().and_then(qr_code) {
            out.show(Block::QrCode(code));
        }
        let mut label = "Your friend runs ";
        for address in self.addresses.iter().take(ADDRESSES_SHOWN) {
            let is_usual = address.port() == self.usual_port;
            let short = if is_usual { address.ip().to_string() } else { address.to_string() };
            let aside = match (address == first, is_local, self.is_announced) {
                (true, true, _) => "  (on this machine only)",
                (true, _, true) => "  (or just `wardroom join`)",
                _ => "",
            };
            let command = Line::toned(Tone::Command, format!("wardroom join {short}"));
            out.section(Tone::Strong, label, command.then(Line::prose(Tone::Faint, aside)));
            label = "              or ";
        }
        if let Some(code) = table.and_then(|table| table.code.as_ref()) {
            out.section(
                Tone::Strong,
                "      then types ",
                Line::toned(Tone::Command, format!("join {code}")),
            );
        }
        if let Some(link) = &link {
            out.section(Tone::Strong, "        or opens ", Line::toned(Tone::Command, link));
        }
        let addresses: Vec<String> = self.addresses.iter().map(ToString::to_string).collect();
        out.event(
            json!({"event": "hosting", "port": first.port(), "addresses": addresses, "link": link}),
        );
    }
}

fn qr_code(link: &str) -> Option<Vec<Line>> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    // The light squares are the ones drawn, since most terminals are dark.
    let drawn = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    // Half of the standard margin scans well enough, and lets the code fit 24 rows.
    let rows: Vec<&str> = drawn.lines().collect();
    let trimmed = |row: &&str| row.chars().skip(2).take(code.width() + 4).collect::<String>();
    Some(
        rows.get(1..rows.len() - 1)?
            .iter()
            .map(|row| Line::toned(Tone::Inverse, trimmed(row)))
            .collect(),
    )
}
