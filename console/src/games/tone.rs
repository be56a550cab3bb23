//! The colour of news, which depends on whose side the viewer is on.

use crate::layout::Tone;
use crate::view::{Names, Side};

impl Names<'_> {
    /// The tone of news that is good for `side`.
    pub fn tone_for(self, side: Side) -> Tone {
        match side {
            _ if !self.0.perspective.is_seated => Tone::Strong,
            Side::Near => Tone::Good,
            Side::Far => Tone::Bad,
        }
    }
}
