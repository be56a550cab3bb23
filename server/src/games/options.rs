//! Reads options as players type them: `size=10`, or a bare `10` where that has one reading.

use std::ops::RangeInclusive;

use wardroom_protocol::{Refusal, text::nearest};

/// Typed options, taken one key at a time.
#[derive(Debug, Default)]
pub struct Words {
    unread: Vec<Word>,
    /// What has been read, defaults included, as `key=value`.
    settled: Vec<String>,
    keys: Vec<&'static str>,
    values: Vec<&'static str>,
}

#[derive(Debug)]
struct Word {
    key: Option<String>,
    value: String,
}

fn refuse<T>(text: String) -> Result<T, Refusal> {
    Err(Refusal::new("bad_option", text))
}

impl Words {
    pub fn new(typed: &[String]) -> Self {
        let line = wardroom_protocol::text::printable(&typed.join(" ")).to_lowercase();
        let line = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let word = |text: &str| match text.split_once('=') {
            Some((key, value)) => Word { key: Some(key.to_owned()), value: value.to_owned() },
            None => Word { key: None, value: text.to_owned() },
        };
        Self { unread: line.split_whitespace().map(word).collect(), ..Self::default() }
    }

    /// One of `all`, which may be given bare.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        all: &[T],
        name: fn(T) -> &'static str,
        default: T,
    ) -> Result<T, Refusal> {
        let names: Vec<&str> = all.iter().map(|&choice| name(choice)).collect();
        self.values.extend(&names);
        let typed = self.take(key, |bare| names.contains(&bare))?;
        let typed = typed.as_deref().unwrap_or(name(default));
        match all.iter().find(|&&choice| name(choice) == typed) {
            Some(&choice) => {
                self.settle(key, typed);
                Ok(choice)
            }
            None => refuse(format!("There is no {key} `{typed}`: use {}.", names.join(", "))),
        }
    }

    /// The game's one number, which may be given bare. `10x10` reads as 10.
    pub fn main_number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u32>,
        default: u32,
    ) -> Result<u32, Refusal> {
        let typed = self.take(key, |bare| bare.starts_with(|c: char| c.is_ascii_digit()))?;
        let typed = typed.unwrap_or_else(|| default.to_string());
        let square = typed.split_once(['x', '×']).filter(|(across, down)| across == down);
        self.within(key, square.map_or(&typed, |(side, _)| side), range)
    }

    /// A number that is absent unless it is given with its key.
    pub fn optional_number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, Refusal> {
        self.take(key, |_| false)?.map(|typed| self.within(key, &typed, range)).transpose()
    }

    /// A switch that is off unless it is given, bare or as `key=on`.
    pub fn switch(&mut self, key: &'static str) -> Result<bool, Refusal> {
        match self.take(key, |bare| bare == key)?.as_deref() {
            None | Some("off" | "no" | "false") => Ok(false),
            Some(value) if [key, "on", "yes", "true"].contains(&value) => {
                self.settle(key, "on");
                Ok(true)
            }
            Some(value) => refuse(format!("`{key}` is `on` or `off`, not `{value}`.")),
        }
    }

    /// Refuses an option that is known but does not apply here.
    pub fn forbid(&self, key: &str, bare: &[&str], why: &str) -> Result<(), Refusal> {
        let is_it = |word: &Word| word.is(key, |value| bare.contains(&value));
        if self.unread.iter().any(is_it) { refuse(why.to_owned()) } else { Ok(()) }
    }

    /// Every option as `key=value`, once no word is left over.
    pub fn finish(self) -> Result<Vec<String>, Refusal> {
        let Some(word) = self.unread.first() else { return Ok(self.settled) };
        let typed = word.key.as_deref().unwrap_or(&word.value);
        refuse(match nearest(typed, self.values.iter().chain(&self.keys).copied()) {
            Some(key) if key == typed => format!("`{key}` needs a value: write `{key}=…`."),
            Some(near) => format!("There is no option `{typed}`: did you mean `{near}`?"),
            None => format!("There is no option `{typed}`: use {}.", self.keys.join(", ")),
        })
    }

    fn take(
        &mut self,
        key: &'static str,
        is_bare_value: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Refusal> {
        self.keys.push(key);
        let mut found: Vec<String> = (self.unread)
            .extract_if(.., |word| word.is(key, &is_bare_value))
            .map(|word| word.value)
            .collect();
        found.dedup();
        match found.as_slice() {
            [a, b, ..] => refuse(format!("The {key} is given twice, as `{a}` and `{b}`.")),
            _ => Ok(found.pop()),
        }
    }

    fn within(
        &mut self,
        key: &str,
        typed: &str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, Refusal> {
        let Some(number) = typed.parse().ok().filter(|number| range.contains(number)) else {
            let (least, most) = range.into_inner();
            return refuse(format!("`{key}={typed}` does not work here: use {least} to {most}."));
        };
        self.settle(key, &number.to_string());
        Ok(number)
    }

    fn settle(&mut self, key: &str, value: &str) {
        self.settled.push(format!("{key}={value}"));
    }
}

impl Word {
    fn is(&self, key: &str, is_bare_value: impl Fn(&str) -> bool) -> bool {
        self.key.as_ref().map_or_else(|| is_bare_value(&self.value), |own| own == key)
    }
}
