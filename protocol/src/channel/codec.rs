//! Frames: a two-byte length, then a message that is encrypted once the handshake is done.
//!
//! A long message takes several frames. Each but the last is as full as a frame can be.

use std::io;

use bytes::{BufMut, BytesMut};
use snow::TransportState;
use tokio_util::codec::{Decoder, Encoder, LengthDelimitedCodec};

use super::{ChannelError, encryption_failed};
use crate::limits;

const TAG_BYTES: usize = 16;
/// The most of a message that one frame holds.
const PART_BYTES: usize = limits::NOTICE_FRAME_BYTES - TAG_BYTES;

#[derive(Debug)]
pub(super) struct FrameCodec {
    incoming: LengthDelimitedCodec,
    cipher: Option<Box<TransportState>>,
    /// The parts so far of a long message.
    message: Vec<u8>,
}

impl FrameCodec {
    pub fn new(incoming_bytes: usize) -> Self {
        let mut frames = LengthDelimitedCodec::builder();
        Self {
            incoming: frames.length_field_length(2).max_frame_length(incoming_bytes).new_codec(),
            cipher: None,
            message: Vec::new(),
        }
    }

    pub fn encrypt_with(&mut self, cipher: TransportState) {
        self.cipher = Some(Box::new(cipher));
    }
}

impl Decoder for FrameCodec {
    type Item = Vec<u8>;
    type Error = ChannelError;

    fn decode(&mut self, source: &mut BytesMut) -> Result<Option<Vec<u8>>, ChannelError> {
        while let Some(frame) = self.incoming.decode(source)? {
            let start = self.message.len();
            self.message.extend_from_slice(&frame);
            if let Some(cipher) = &mut self.cipher {
                let length = cipher.read_message(&frame, &mut self.message[start..]);
                self.message.truncate(start + length.map_err(encryption_failed)?);
            }
            if self.message.len() > limits::NOTICE_BYTES {
                return Err(io::Error::other("a message is too long").into());
            }
            if self.message.len() - start < PART_BYTES {
                return Ok(Some(std::mem::take(&mut self.message)));
            }
        }
        Ok(None)
    }
}

impl Encoder<&[u8]> for FrameCodec {
    type Error = ChannelError;

    fn encode(&mut self, message: &[u8], sink: &mut BytesMut) -> Result<(), ChannelError> {
        let full_parts = message.chunks_exact(PART_BYTES);
        for part in full_parts.clone().chain([full_parts.remainder()]) {
            // Encrypted in place, which `LengthDelimitedCodec` has no way to do.
            let length = part.len() + if self.cipher.is_some() { TAG_BYTES } else { 0 };
            sink.put_u16(length as u16);
            let start = sink.len();
            sink.put_slice(part);
            sink.resize(start + length, 0);
            if let Some(cipher) = &mut self.cipher {
                cipher.write_message(part, &mut sink[start..]).map_err(encryption_failed)?;
            }
        }
        Ok(())
    }
}
