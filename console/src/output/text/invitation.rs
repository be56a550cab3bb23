//! What a host tells a friend.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::address::DEFAULT_PORT;
use crate::layout::{Block, Document, Line, Tone};
use crate::view::Invitation;

const ADDRESSES_SHOWN: usize = 3;

pub fn write(invitation: &Invitation, doc: &mut Document) {
    if let Some(code) = invitation.link.as_deref().and_then(qr_code) {
        doc.push(Block::QrCode(code));
    }
    for (index, address) in invitation.addresses().take(ADDRESSES_SHOWN).enumerate() {
        let (label, aside) = match index {
            0 if address.ip().is_loopback() => ("Your friend runs ", "  (on this machine only)"),
            0 if invitation.is_announced => ("Your friend runs ", "  (or just `wardroom join`)"),
            0 => ("Your friend runs ", ""),
            _ => ("              or ", ""),
        };
        let has_usual_port = address.port() == DEFAULT_PORT;
        let short = if has_usual_port { address.ip().to_string() } else { address.to_string() };
        let command = Line::toned(Tone::Command, format!("wardroom join {short}"));
        doc.section(Tone::Strong, label, command.then(Line::prose(Tone::Faint, aside)));
    }
    if let Some(code) = &invitation.code {
        let command = Line::toned(Tone::Command, format!("join {code}"));
        doc.section(Tone::Strong, "      then types ", command);
    }
    if let Some(link) = &invitation.link {
        doc.section(Tone::Strong, "        or opens ", Line::toned(Tone::Command, link));
    }
    if invitation.has_password {
        doc.section(Tone::Strong, "       and gives ", Line::prose(Tone::Plain, "your password"));
    }
    if let Some(link) = &invitation.projector {
        doc.section(Tone::Strong, "A big screen has ", Line::toned(Tone::Command, link));
    }
}

pub fn qr_code(link: &str) -> Option<Vec<Line>> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    // The light squares are the ones drawn, since most terminals are dark.
    let drawn = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    // Half of the standard margin scans well enough, and lets the code fit 24 rows.
    let rows: Vec<&str> = drawn.lines().collect();
    let trimmed = |row: &&str| row.chars().skip(2).take(code.width() + 4).collect::<String>();
    let rows = rows.get(1..rows.len() - 1)?;
    Some(rows.iter().map(|row| Line::toned(Tone::Inverse, trimmed(row))).collect())
}
