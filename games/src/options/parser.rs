//! Reads options as players type them: `size=10`, or a bare `10` where that is unambiguous.

use std::ops::RangeInclusive;

use wardroom_protocol::text::{nearest, printable, trim_punctuation};
use wardroom_protocol::{BySeat, Code, Refusal};

use super::definition::{
    Choice, Lengths, Number, OneOf, OptionDef, OptionInfo, Seconds, Switch, Values, Wording,
};
use super::time::{read_seconds, time_in_words};

/// Owns the words that a player typed. A game reads its options from it one definition at a
/// time, so a later option's range may depend on an earlier option's value.
#[derive(Debug)]
pub struct OptionParser {
    unread: Vec<Word>,
    parsed: Vec<ParsedOption>,
    /// Keys and values that stand in for the options' own defaults.
    defaults: Vec<(&'static str, &'static str)>,
    /// Whether the options are those of a slow match, which some defaults depend on.
    pub is_slow: bool,
}

/// An option that has been read, whether or not it was typed.
#[derive(Debug)]
pub struct ParsedOption {
    pub info: OptionInfo,
    pub wording: Wording,
}

#[derive(Debug)]
struct Word {
    /// `None` for a bare value.
    key: Option<String>,
    value: String,
}

impl OptionParser {
    pub fn new(typed: &[String]) -> Self {
        let line = printable(&typed.join(" ")).to_lowercase();
        let line = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let word = |text: &str| match text.split_once('=') {
            Some((key, value)) => Word { key: Some(key.to_owned()), value: value.to_owned() },
            None => Word { key: None, value: text.to_owned() },
        };
        let words = trim_punctuation(&line).split_whitespace().map(trim_punctuation);
        Self {
            unread: words.map(word).collect(),
            parsed: Vec::new(),
            defaults: Vec::new(),
            is_slow: false,
        }
    }

    /// Reads the option `key` as `value`, unless it was typed.
    pub fn set_default(&mut self, key: &'static str, value: &'static str) {
        self.defaults.push((key, value));
    }

    /// The options that have been read so far.
    pub fn parsed(&self) -> &[ParsedOption] {
        &self.parsed
    }

    /// The words that no option has taken so far.
    pub fn unread(&self) -> Vec<String> {
        let typed = |Word { key, value }: &Word| match key {
            Some(key) => format!("{key}={value}"),
            None => value.clone(),
        };
        self.unread.iter().map(typed).collect()
    }

    pub fn choice<T: Copy>(&mut self, option: &OptionDef<OneOf<T>>) -> Result<T, Refusal> {
        let OneOf { choices, name, default } = option.values;
        let names: Vec<&str> = choices.iter().map(|&(value, _)| name(value)).collect();
        let typed = self.take(option.key, |bare| names.contains(&bare))?;
        let typed = typed.unwrap_or_else(|| name(default).to_owned());
        let Some(&(chosen, _)) = choices.iter().find(|&&(value, _)| name(value) == typed) else {
            let (key, names) = (option.key, names.join(", "));
            return refuse(format!("There is no {key} `{typed}`: use {names}."));
        };
        let choices = choices.iter().map(|&(value, about)| Choice { name: name(value), about });
        self.record(option, Values::Choice(choices.collect()), Some(typed));
        Ok(chosen)
    }

    pub fn number(&mut self, option: &OptionDef<Number>) -> Result<u32, Refusal> {
        let Number { range, default } = &option.values;
        // The key may follow its value, as in `5 rounds`.
        let is_value_then_key = |pair: &[Word]| {
            pair.iter().all(|word| word.key.is_none())
                && pair[0].value.parse::<u32>().is_ok()
                && pair[1].value == option.key
        };
        if let Some(at) = self.unread.windows(2).position(is_value_then_key) {
            self.unread.remove(at + 1);
        }
        let typed = self.take(option.key, |bare| bare.starts_with(|c: char| c.is_ascii_digit()))?;
        let typed = typed.unwrap_or_else(|| default.to_string());
        let square = typed.split_once(['x', '×']).filter(|(across, down)| across == down);
        let number = parse_in_range(option.key, square.map_or(&typed, |(side, _)| side), range)?;
        self.record(option, Values::Number(range.clone()), Some(number.to_string()));
        Ok(number)
    }

    pub fn seconds(&mut self, option: &OptionDef<Seconds>) -> Result<Option<u32>, Refusal> {
        let Seconds(range) = &option.values;
        let typed = self.take(option.key, |_| false)?;
        let seconds = typed.map(|typed| parse_time(option.key, &typed, range)).transpose()?;
        self.record(option, Values::Seconds(range.clone()), seconds.map(|n| n.to_string()));
        Ok(seconds)
    }

    pub fn switch(&mut self, option: &OptionDef<Switch>) -> Result<bool, Refusal> {
        let key = option.key;
        self.join_following(key, |next| ["on", "off", "yes", "no"].contains(&next));
        let is_on = match self.take(key, |bare| bare == key)?.as_deref() {
            None => option.values.default,
            Some("off" | "no" | "n" | "false") => false,
            Some(value) if [key, "on", "yes", "y", "true"].contains(&value) => true,
            Some(value) => return refuse(format!("`{key}` is `on` or `off`, not `{value}`.")),
        };
        // A default is left out of the spec, so a new switch changes no saved match.
        let value = if is_on { "on" } else { "off" };
        let value = (is_on != option.values.default).then(|| value.to_owned());
        self.record(option, Values::Switch { default: option.values.default }, value);
        Ok(is_on)
    }

    /// Reads a switch that is off by default, and can be on for one side alone. Returns the seats
    /// that it is on for. Until a table's owner has a seat, `me` and `them` could be either.
    pub fn sided_switch(&mut self, option: &OptionDef<Switch>) -> Result<BySeat<bool>, Refusal> {
        const CHOICES: [Choice; 4] = [
            Choice { name: "off", about: "for nobody" },
            Choice { name: "on", about: "for both, which leaves the match unrated" },
            Choice { name: "me", about: "only for you, to even it up" },
            Choice { name: "them", about: "only for your opponent, to even it up" },
        ];
        let is_side = |value: &str| ["me", "them", "first", "second"].contains(&value);
        self.join_following(option.key, is_side);
        let at =
            self.unread.iter().position(|it| it.sets(option.key, |_| false) && is_side(&it.value));
        let side = at.map(|at| self.unread.remove(at).value);
        let is_on = self.switch(option)?;
        let seats = match side.as_deref() {
            Some("first") => [true, false],
            Some("second") => [false, true],
            other => [is_on || other.is_some(); 2],
        };
        if let Some(ParsedOption { info, .. }) = self.parsed.last_mut() {
            (info.values, info.value) =
                (Values::Choice(CHOICES.into()), side.or(info.value.take()));
        }
        Ok(BySeat(seats))
    }

    /// Returns the lengths, longest first.
    pub fn lengths(&mut self, option: &OptionDef<Lengths>) -> Result<Vec<u8>, Refusal> {
        let (key, default) = (option.key, &option.values.default);
        // No size is as small as a ship, so the list may go on after a space.
        let is_list = |bare: &str| bare.split(',').all(|it| it.parse::<u8>().is_ok_and(|n| n <= 5));
        self.join_following(key, is_list);
        let typed = self.take(key, |bare| bare.contains(',') && is_list(bare))?;
        let read = |typed: &str| {
            let lengths = typed.split([',', '-', '+', '/']).map(str::parse::<u8>);
            lengths.collect::<Result<Vec<_>, _>>().or_else(|_| {
                refuse(format!("`{key}={typed}` is not a list of lengths, like `{key}=5,4,3,3,2`."))
            })
        };
        let mut lengths = typed.as_deref().map_or_else(|| Ok(default.clone()), read)?;
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        let list = |lengths: &[u8]| lengths.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let value = (lengths != *default).then(|| list(&lengths));
        self.record(option, Values::Lengths { default: list(default) }, value);
        Ok(lengths)
    }

    /// Marks the options that `read` reads as house rules.
    pub fn house_rules<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.parsed.len();
        let result = read(self);
        self.parsed[first..].iter_mut().for_each(|option| option.info.is_house_rule = true);
        result
    }

    /// Refuses an option that exists but does not apply here, whether it was typed with its
    /// `key` or as one of the `bare` words.
    pub fn forbid(&self, key: &str, bare: &[&str], why: &str) -> Result<(), Refusal> {
        let is_forbidden = |word: &Word| word.sets(key, |value| bare.contains(&value));
        if self.unread.iter().any(is_forbidden) { refuse(why.to_owned()) } else { Ok(()) }
    }

    /// Returns every option that was read, in order. Refuses a word that none of them took.
    pub fn finish(self) -> Result<Vec<ParsedOption>, Refusal> {
        let Some(word) = self.unread.first() else { return Ok(self.parsed) };
        let typed = word.key.as_deref().unwrap_or(&word.value);
        let keys: Vec<&str> = self.parsed.iter().map(|option| option.info.key).collect();
        let choices = self.parsed.iter().flat_map(|option| match &option.info.values {
            Values::Choice(choices) => choices.as_slice(),
            _ => &[],
        });
        let known = choices.map(|choice| choice.name).chain(keys.iter().copied());
        refuse(match nearest(typed, known) {
            Some(key) if key == typed => format!("`{key}` needs a value: write `{key}=…`."),
            Some(near) => format!("There is no option `{typed}`: did you mean `{near}`?"),
            None => format!("There is no option `{typed}`: use {}.", keys.join(", ")),
        })
    }

    /// Reads `key value` as `key=value`, and `key=a b` as `key=a,b`, for words that are values.
    fn join_following(&mut self, key: &str, is_value: impl Fn(&str) -> bool) {
        let Some(at) = self.unread.iter().position(|word| word.sets(key, |bare| bare == key))
        else {
            return;
        };
        while self.unread.get(at + 1).is_some_and(|it| it.key.is_none() && is_value(&it.value)) {
            let next = self.unread.remove(at + 1).value;
            let word = &mut self.unread[at];
            word.value = match word.key.replace(key.to_owned()) {
                Some(_) => format!("{},{next}", word.value),
                None => next,
            };
        }
    }

    /// Removes and returns the value typed for `key`.
    fn take(
        &mut self,
        key: &str,
        is_bare_value: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Refusal> {
        let words = self.unread.extract_if(.., |word| word.sets(key, &is_bare_value));
        let mut found: Vec<String> = words.map(|word| word.value).collect();
        found.dedup();
        match found.as_slice() {
            [a, b, ..] => refuse(format!("The {key} is given twice, as `{a}` and `{b}`.")),
            [] => Ok(self.defaults.iter().find(|it| it.0 == key).map(|it| it.1.to_owned())),
            [_] => Ok(found.pop()),
        }
    }

    fn record<V>(&mut self, option: &OptionDef<V>, values: Values, value: Option<String>) {
        let &OptionDef { key, label, question, wording, .. } = option;
        let info = OptionInfo { key, label, question, values, value, is_house_rule: false };
        self.parsed.push(ParsedOption { info, wording });
    }
}

impl Word {
    fn sets(&self, key: &str, is_bare_value: impl Fn(&str) -> bool) -> bool {
        self.key.as_ref().map_or_else(|| is_bare_value(&self.value), |own| own == key)
    }
}

fn parse_in_range(key: &str, typed: &str, range: &RangeInclusive<u32>) -> Result<u32, Refusal> {
    match typed.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            let (least, most) = (range.start(), range.end());
            refuse(format!("`{key}={typed}` does not work here: use {least} to {most}."))
        }
    }
}

fn parse_time(key: &str, typed: &str, range: &RangeInclusive<u32>) -> Result<u32, Refusal> {
    if let Some(seconds) = read_seconds(typed).filter(|seconds| range.contains(seconds)) {
        return Ok(seconds);
    }
    let (least, most) = (time_in_words(*range.start()), time_in_words(*range.end()));
    refuse(format!(
        "`{key}={typed}` does not work here: use {least} to {most}, such as `{key}=90s`, `{key}=2m` or `{key}=1d`."
    ))
}

fn refuse<T>(text: String) -> Result<T, Refusal> {
    Err(Code::BadOption.refuse(text))
}
