//! Frames: a two-byte length, then a message that is encrypted once the handshake is done.

use bytes::{Bytes, BytesMut};
use snow::TransportState;
use tokio_util::codec::{Decoder, Encoder, LengthDelimitedCodec};

use super::{ChannelError, encryption_failed};
use crate::limits;

const TAG_BYTES: usize = 16;

#[derive(Debug)]
pub(super) struct FrameCodec {
    incoming: LengthDelimitedCodec,
    cipher: Option<Box<TransportState>>,
}

fn frames(most_bytes: usize) -> LengthDelimitedCodec {
    LengthDelimitedCodec::builder().length_field_length(2).max_frame_length(most_bytes).new_codec()
}

impl FrameCodec {
    pub fn new(incoming_bytes: usize) -> Self {
        Self { incoming: frames(incoming_bytes), cipher: None }
    }

    pub fn encrypt_with(&mut self, cipher: TransportState) {
        self.cipher = Some(Box::new(cipher));
    }
}

impl Decoder for FrameCodec {
    type Item = Vec<u8>;
    type Error = ChannelError;

    fn decode(&mut self, source: &mut BytesMut) -> Result<Option<Vec<u8>>, ChannelError> {
        let Some(frame) = self.incoming.decode(source)? else { return Ok(None) };
        let mut message = frame.to_vec();
        if let Some(cipher) = &mut self.cipher {
            let length = cipher.read_message(&frame, &mut message).map_err(encryption_failed)?;
            message.truncate(length);
        }
        Ok(Some(message))
    }
}

impl Encoder<&[u8]> for FrameCodec {
    type Error = ChannelError;

    fn encode(&mut self, message: &[u8], sink: &mut BytesMut) -> Result<(), ChannelError> {
        let frame = match &mut self.cipher {
            Some(cipher) => {
                let mut sealed = vec![0; message.len() + TAG_BYTES];
                cipher.write_message(message, &mut sealed).map_err(encryption_failed)?;
                sealed
            }
            None => message.to_vec(),
        };
        Ok(frames(limits::NOTICE_FRAME_BYTES).encode(Bytes::from(frame), sink)?)
    }
}
