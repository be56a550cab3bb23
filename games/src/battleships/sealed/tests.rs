use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use wardroom_protocol::{BySeat, Message, PublicKey, Reason, Seat, Secret};

use super::*;
use crate::Saved;
use crate::battleships::{Answer, Battle, BoardConfig, Event, Fleet, Mark, Move, Rules, Shot};
use crate::referee::{Act, Heard, Referee, Salt, Verdict};

const RULES: [Rules; 3] = [Rules::Classic, Rules::Salvo, Rules::Russian];

fn volley(battle: &Battle, rng: &mut ChaCha8Rng) -> (Seat, Vec<crate::battleships::Cell>) {
    let seat = Seat::BOTH.into_iter().find(|&seat| battle.may_fire(seat)).unwrap();
    let grid = battle.grid(seat);
    (seat, grid.marked(Mark::Open).sample(rng, grid.volley(battle.grid(seat.other()))))
}

fn placed(board: BoardConfig) -> Battle {
    let mut battle = Battle::new(board);
    Seat::BOTH.into_iter().for_each(|seat| battle.place(seat));
    battle
}

#[test]
fn no_honest_answer_is_refused_and_every_honest_match_is_verified() {
    for (seed, rules) in (0..60).zip(RULES.into_iter().cycle()) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let board = BoardConfig::new(rules, rules.default_size()).unwrap();
        let fleets = BySeat::from_fn(|_| Fleet::random(board, rng));
        let body = |seat: Seat| Move::Place(fleets[seat].ships().to_vec()).encode();
        let (mut referee, mut battle) = (SealedReferee::new(board, Salt([1; 32])), placed(board));
        for seat in Seat::BOTH {
            let seal = Secret { step: 0, salt: [2; 32], body: body(seat) }.commitment();
            referee.apply(seat, &Move::Seal(seal)).unwrap();
        }
        while referee.win().is_none() {
            let (seat, cells) = volley(&battle, rng);
            let shots = battle.fire(seat, &cells, &fleets[seat.other()]);
            referee.apply(seat, &Move::Fire(cells)).unwrap();
            referee.answer(seat.other(), &Event::Fired(shots).encode()).unwrap();
        }
        for seat in Seat::BOTH {
            referee.act(seat, &Act::Reveal { salt: [2; 32], body: body(seat) }).unwrap();
        }
        let (outcome, log) = (referee.result().unwrap(), referee.log());
        assert_eq!(Some(&outcome), battle.outcome().as_ref());
        let steps: Vec<_> = (0..).map_while(|number| log.step(number, None)).collect();
        let heard = Heard {
            seat: None,
            steps: &steps,
            sent: &[],
            outcome,
            is_fleet_to_come: false,
            secrets: &referee.secrets(),
        };
        assert_eq!(audit(board, heard), Verdict::Verified);
    }
}

#[test]
fn whatever_a_liar_answers_the_shooter_has_a_legal_volley_until_the_match_ends() {
    for (seed, rules) in (0..60).zip(RULES.into_iter().cycle()) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut battle = placed(BoardConfig::new(rules, rules.default_size()).unwrap());
        let sinkings = rules.fleet().iter().map(|&class| Answer::Sunk(class));
        let lies: Vec<_> = sinkings.chain([Answer::Hit]).chain([Answer::Miss; 12]).collect();
        for _ in 0..2000 {
            if battle.outcome().is_some() {
                break;
            }
            let (seat, cells) = volley(&battle, rng);
            assert!(!cells.is_empty());
            let lie = |&at| Shot { at, answer: *lies.choose(rng).unwrap() };
            let _ = battle.record(seat, &cells.iter().map(lie).collect::<Vec<_>>());
        }
    }
}

#[test]
fn every_act_is_read_back_as_it_was_saved() {
    let acts = [
        (Act::Hold(PublicKey([1; 32])), format!("hold {}", "01".repeat(32))),
        (Act::Win(Reason::Claimed), "win claimed".to_owned()),
        (Act::Reveal { salt: [2; 32], body: Vec::new() }, format!("reveal {} ", "02".repeat(32))),
        (Act::Withhold, "withhold".to_owned()),
        (Act::Leave, "leave".to_owned()),
    ];
    for (act, line) in acts {
        assert_eq!(act.save(), line);
        assert_eq!(Act::load(&line), Some(act));
    }
}

#[test]
fn a_revealed_fleet_is_read_as_the_first_move() {
    let placing = Move::load("place destroyer:A1:h").unwrap();
    let reveal = Act::Reveal { salt: [0; 32], body: placing.encode() }.save();
    let lines = ["seal 00", "withhold", "fire A1", "answer hit", &reveal];
    assert_eq!(as_played(lines.into_iter()), ["place destroyer:A1:h", "fire A1"]);
}

#[test]
fn a_fleet_that_is_too_long_is_not_taken_even_if_it_was_sealed() {
    let board = BoardConfig::new(Rules::Classic, 8).unwrap();
    let mut referee = SealedReferee::new(board, Salt([1; 32]));
    let body = vec![0; crate::limits::SECRET_BYTES + 1];
    let seal = Secret { step: 0, salt: [2; 32], body: body.clone() }.commitment();
    referee.apply(Seat::First, &Move::Seal(seal)).unwrap();
    referee.apply(Seat::Second, &Move::Seal(seal)).unwrap();
    referee.act(Seat::First, &Act::Win(Reason::Resigned)).unwrap();
    let refusal = referee.act(Seat::First, &Act::Reveal { salt: [2; 32], body }).unwrap_err();
    assert_eq!(refusal.text, "That is too long to be a fleet.");
}
