//! Match options: how one is defined, and the parser that the definitions drive.

mod definition;
mod parser;
mod time;

pub use definition::{
    Choice, Lengths, Number, OneOf, OptionDef, OptionInfo, Seconds, Switch, Values, Wording,
};
pub use parser::{OptionParser, ParsedOption};
pub use time::{read_seconds, time_in_words};
