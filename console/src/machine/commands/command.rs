//! What one row of the command table says, and how a line is matched to a row.

use wardroom_protocol::text::{printable, trim_punctuation};
use wardroom_protocol::{Code, MatchId, Refusal};

use crate::limits;
use crate::machine::context::Context;
use crate::machine::screens::{Dialog, Playing, Screen, Screens};
use crate::machine::settings::Mode;
use crate::phrase::{Phrase, only_asked};
use crate::view::{Argument, Audience, Challenge, HelpEntry, Role, Syntax};

pub type Handled = Result<(), Refusal>;
type Handler = fn(&mut Screens, &mut Context, &Arguments) -> Handled;
type Condition = fn(&Situation<'_>) -> bool;

pub struct Command {
    /// The first is the one that `help` shows.
    words: &'static [&'static str],
    argument: Argument,
    /// Whether its argument is chat or a name, and so is kept as typed.
    is_verbatim: bool,
    /// Whether it changes nothing, and so may run when it is typed as a question.
    is_harmless: bool,
    /// Whether `wardroom admin` has it.
    is_order: bool,
    wait: ScriptWait,
    /// Where the words are a command at all. Elsewhere the line goes to the dialog or the game.
    applies: Condition,
    /// What it does, and where `help` lists it.
    help: Option<(&'static str, Condition)>,
    handler: Handler,
}

/// What a script's line waits for before it runs. A person's line never waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptWait {
    /// It runs even during the opponent's turn.
    Nothing,
    /// The start of a match that has been asked for, by a table, a rematch or a challenge.
    MatchStart,
    /// The player's own turn, if they are in a match.
    Turn,
    /// Both of those, as a move does.
    MatchAndTurn,
    /// What a move waits for, apart from a rematch, since it can take that request back.
    TableAndTurn,
    /// The end of `auto` or `skip`. It needs no connection.
    Autopilot,
}

/// What a row's conditions may look at.
pub struct Situation<'a> {
    pub screen: &'a Screen,
    pub dialog: Option<&'a Dialog>,
    pub mode: &'a Mode,
    pub is_operator: bool,
    pub draws_view: bool,
    /// Whether the player has matches that they are not at.
    pub has_games: bool,
    pub audience: Audience,
    pub challenge: Option<&'a Challenge>,
    /// The player's part in a tournament that is not over.
    pub role: Option<&'a Role>,
}

impl<'a> Situation<'a> {
    pub fn new(screens: &'a Screens, cx: &'a Context) -> Self {
        Self {
            screen: screens.screen(),
            dialog: screens.dialog(),
            mode: &cx.settings.mode,
            is_operator: cx.settings.is_operator,
            draws_view: cx.settings.draws_view,
            has_games: !cx.games.is_empty(),
            audience: screens.screen().audience(cx),
            challenge: cx.social.challenge(),
            role: cx.tracker.current_role(),
        }
    }

    /// Whether the player is in a match of their own that passes `test`.
    pub fn plays(&self, test: fn(&Playing) -> bool) -> bool {
        self.screen.playing().is_some_and(test)
    }
}

impl Command {
    /// A command with no argument, which applies wherever no dialog is open.
    pub const fn new(words: &'static [&'static str], wait: ScriptWait, handler: Handler) -> Self {
        let applies: Condition = |at| at.dialog.is_none();
        Self {
            words,
            argument: Argument::None,
            is_verbatim: false,
            is_harmless: false,
            is_order: false,
            wait,
            applies,
            help: None,
            handler,
        }
    }

    /// One of the operator's commands. `help host` lists it, and `help` does not.
    pub const fn order(
        words: &'static [&'static str],
        about: &'static str,
        handler: Handler,
    ) -> Self {
        Self {
            is_order: true,
            ..Self::new(words, ScriptWait::Nothing, handler).help(about, |_| false)
        }
    }

    pub const fn takes(self, argument: Argument) -> Self {
        Self { argument, ..self }
    }

    pub const fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    pub const fn harmless(self) -> Self {
        Self { is_harmless: true, ..self }
    }

    pub const fn only_if(self, applies: Condition) -> Self {
        Self { applies, ..self }
    }

    pub const fn help(self, about: &'static str, is_listed: Condition) -> Self {
        Self { help: Some((about, is_listed)), ..self }
    }

    pub fn words(&self) -> &'static [&'static str] {
        self.words
    }

    pub fn applies(&self, at: &Situation<'_>) -> bool {
        (self.is_order || !at.mode.is_admin()) && (self.applies)(at)
    }

    pub fn help_entry(&self, at: &Situation<'_>) -> Option<HelpEntry> {
        let (_, is_listed) = self.help?;
        self.entry().filter(|_| self.applies(at) && is_listed(at))
    }

    /// `None` unless it is one of the operator's.
    pub fn order_entry(&self) -> Option<HelpEntry> {
        self.entry().filter(|_| self.is_order)
    }

    fn entry(&self) -> Option<HelpEntry> {
        let syntax = Syntax::Command { word: self.words[0], argument: self.argument };
        self.help.map(|(about, _)| HelpEntry { syntax, about })
    }

    /// Reads what follows the command's word. `None` if the command takes no such thing.
    fn invoke(&'static self, word: &Phrase, typed: &str) -> Option<Invocation> {
        let rest = Phrase::new(typed);
        let text = match rest.words() {
            _ if self.is_verbatim => typed,
            words if words.contains(char::is_alphanumeric) => words,
            _ => "",
        };
        self.accepts(text).then(|| Invocation {
            command: self,
            arguments: Arguments { word: self.words[0], text: text.to_owned() },
            is_question: word.is_question() || (rest.is_question() && !self.is_verbatim),
        })
    }

    fn accepts(&self, text: &str) -> bool {
        match self.argument {
            Argument::None => text.is_empty(),
            Argument::Switch => ["", "on", "off"].contains(&text),
            _ => true,
        }
    }
}

/// A typed line that is a command.
pub struct Invocation {
    command: &'static Command,
    arguments: Arguments,
    is_question: bool,
}

impl Invocation {
    pub fn parse(line: &str, commands: impl IntoIterator<Item = &'static Command>) -> Option<Self> {
        if line.len() > limits::LINE_BYTES {
            return None;
        }
        let line = printable(line);
        let line = line.trim();
        let (word, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = Phrase::new(word);
        let name = word.words().trim_start_matches('/');
        let mut named = commands.into_iter().filter(|command| command.words.contains(&name));
        named.find_map(|command| command.invoke(&word, text.trim()))
    }

    pub fn is_question(&self) -> bool {
        self.is_question
    }

    pub fn wait(&self) -> ScriptWait {
        self.command.wait
    }

    pub fn run(&self, screens: &mut Screens, cx: &mut Context) -> Handled {
        if self.is_question && !self.command.is_harmless {
            let word = self.arguments.word;
            let about = self.command.help.map(|(about, _)| format!("`{word}`: {about}. "));
            return Err(only_asked(&format!(
                "{}Leave out the `?` if you mean it.",
                about.unwrap_or_default()
            )));
        }
        (self.command.handler)(screens, cx, &self.arguments)
    }
}

/// What was typed after a command's word.
pub struct Arguments {
    word: &'static str,
    text: String,
}

impl Arguments {
    /// As typed for a verbatim command, and otherwise as a [`Phrase`] has it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether `word` is among them, and the others.
    pub fn without_word(&self, word: &str) -> (bool, Self) {
        let (found, others): (Vec<_>, Vec<_>) =
            self.text.split_whitespace().partition(|&it| it == word);
        (!found.is_empty(), Self { word: self.word, text: others.join(" ") })
    }

    /// Refuses a line that names nobody.
    pub fn name(&self) -> Result<String, Refusal> {
        if self.text.is_empty() {
            return Err(
                Code::BadName.refuse(format!("Whom? Give a name, like `{} Bob`.", self.word))
            );
        }
        Ok(self.text.clone())
    }

    pub fn words(&self) -> Vec<String> {
        self.text.split_whitespace().map(str::to_owned).collect()
    }

    /// `None` if neither `on` nor `off` was given.
    pub fn switch(&self) -> Option<bool> {
        (!self.text.is_empty()).then(|| self.text == "on")
    }

    /// The first page, unless another is given.
    pub fn page(&self) -> Result<u32, Refusal> {
        if self.text.is_empty() {
            return Ok(1);
        }
        self.text.parse().map_err(|_| {
            let word = self.word;
            Code::BadNumber.refuse(format!("`{word}` takes a page number, like `{word} 2`."))
        })
    }

    /// `listed_by` is the command that shows such numbers.
    pub fn match_id(&self, listed_by: &str) -> Result<MatchId, Refusal> {
        trim_punctuation(&self.text).trim_start_matches('#').parse().map(MatchId).map_err(|_| {
            let text =
                format!("`{}` takes a match's number, which `{listed_by}` shows.", self.word);
            Code::BadNumber.refuse(text)
        })
    }
}
