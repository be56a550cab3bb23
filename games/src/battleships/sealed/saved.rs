//! The lines that a sealed match saves among its moves.

use std::borrow::Cow;

use wardroom_protocol::Message;

use crate::Saved;
use crate::battleships::{Answer, Class, Move};
use crate::referee::Act;

const ANSWER: &str = "answer ";

/// One seat's saved lines as moves alone, for those who read a finished match without refereeing
/// it. A fleet that was revealed takes the place of its seal or lock.
pub fn as_played<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Cow<'a, str>> {
    let mut moves: Vec<Cow<'a, str>> = Vec::new();
    for line in lines.filter(|line| !line.starts_with(ANSWER)) {
        match (Act::load(line), moves.first_mut()) {
            (None | Some(Act::Lock { .. }), _) => moves.push(line.into()),
            (Some(Act::Reveal { body, .. }), Some(seal)) => {
                if let Ok(placing @ Move::Place(_)) = Move::decode(&body) {
                    *seal = placing.save().into();
                }
            }
            (Some(_), _) => {}
        }
    }
    moves
}

pub fn save_answers(answers: &[Answer]) -> String {
    ANSWER.to_owned() + &answers.iter().map(|&it| save_answer(it)).collect::<Vec<_>>().join(" ")
}

pub fn load_answers(line: &str) -> Option<Vec<Answer>> {
    line.strip_prefix(ANSWER)?.split(' ').map(load_answer).collect()
}

fn save_answer(answer: Answer) -> String {
    match answer {
        Answer::Miss => "miss".to_owned(),
        Answer::Hit => "hit".to_owned(),
        Answer::Sunk(class) => format!("sunk:{class}"),
    }
}

fn load_answer(word: &str) -> Option<Answer> {
    match word {
        "miss" => Some(Answer::Miss),
        "hit" => Some(Answer::Hit),
        _ => Class::named(word.strip_prefix("sunk:")?).map(Answer::Sunk),
    }
}
