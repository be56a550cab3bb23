//! A typed line, reduced to what it means. Chat and names are not read this way: they keep their
//! case and their punctuation.

use wardroom_protocol::text::{fold, printable, trim_punctuation};
use wardroom_protocol::{Code, Refusal};

/// Folding turns the full-width mark into the first of these.
const QUESTION_MARKS: [char; 3] = ['?', '¿', '؟'];

/// A line in lower case and single spaces, without closing punctuation or question marks.
#[derive(Debug)]
pub struct Phrase {
    words: String,
    is_question: bool,
}

impl Phrase {
    pub fn new(line: &str) -> Self {
        let line = fold(&printable(line));
        let unasked = line.replace(QUESTION_MARKS, " ");
        // Marks alone stay, or they would pass for Enter.
        let kept = if unasked.trim().is_empty() { &line } else { trim_punctuation(&unasked) };
        Self {
            words: kept.split_whitespace().collect::<Vec<_>>().join(" "),
            is_question: line.contains(QUESTION_MARKS),
        }
    }

    /// For a reader that changes nothing. Any other uses [`order`](Self::order).
    pub fn words(&self) -> &str {
        &self.words
    }

    pub fn is_question(&self) -> bool {
        self.is_question
    }

    /// The words, to act on. A question is refused.
    pub fn order(&self) -> Result<&str, Refusal> {
        if self.is_question {
            return Err(only_asked("Leave out the `?` if you mean it."));
        }
        Ok(&self.words)
    }
}

/// Refuses a question. `advice` is a whole sentence.
pub fn only_asked(advice: &str) -> Refusal {
    Code::Question.refuse(format!("That is a question, so nothing was done. {advice}"))
}
