use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use wardroom_protocol::Code;

use super::*;
use crate::Saved;
use crate::battleships::{Answer, BoardConfig, Class, Mark, Rules, Ruleset};
use crate::game::Game;

const CLASSIC: &str =
    "place destroyer:A1:h submarine:A2:h cruiser:A3:h battleship:A4:h carrier:A5:h";
const RUSSIAN: &str = "place boat:A1:h boat:C1:h boat:E1:h boat:G1:h destroyer:A3:h \
    destroyer:D3:h destroyer:G3:h cruiser:A5:h cruiser:E5:h battleship:A7:h";

fn opened(rules: Rules, size: u8) -> Battleships {
    let options =
        Options { board: BoardConfig::new(rules, size).unwrap(), hints: BySeat::default() };
    Battleships::begin(options, Deal::Nothing).unwrap().0
}

fn placed(rules: Rules, fleet: &str) -> Battleships {
    let mut game = opened(rules, 10);
    for seat in Seat::BOTH {
        game.apply(seat, &Move::load(fleet).unwrap()).unwrap();
    }
    game
}

fn turn(game: &Battleships) -> Seat {
    if game.awaits(Seat::Second) { Seat::Second } else { Seat::First }
}

fn fire(game: &mut Battleships, cells: &str) -> Result<Vec<Answer>, Refusal> {
    match game.apply(turn(game), &Move::load(&format!("fire {cells}")).unwrap())? {
        Event::Fired(shots) => Ok(shots.iter().map(|shot| shot.answer).collect()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn repeated_shot_keeps_the_turn() {
    let mut game = placed(Rules::Classic, CLASSIC);
    assert_eq!(fire(&mut game, "A1").unwrap(), [Answer::Hit]);
    assert_eq!(fire(&mut game, "J9").unwrap(), [Answer::Miss]);
    assert_eq!(fire(&mut game, "A1").unwrap_err().code.as_str(), "repeated_shot");
    assert_eq!(fire(&mut game, "K1").unwrap_err().code.as_str(), "off_board");
    assert!(game.awaits(Seat::First) && !game.awaits(Seat::Second));
    assert_eq!(fire(&mut game, "B1").unwrap(), [Answer::Sunk(Class::Destroyer)]);
}

#[test]
fn a_misplaced_fleet_is_refused_naming_ship_and_cell() {
    let mut game = opened(Rules::Classic, 8);
    let mut refusal = |line: &str| game.apply(Seat::First, &Move::load(line).unwrap()).unwrap_err();
    assert_eq!(
        refusal("place destroyer:A1:h cruiser:B1:v").text,
        "The cruiser would overlap your destroyer at B1."
    );
    assert_eq!(
        refusal("place carrier:E1:h").text,
        "From E1, the carrier (5) runs off the board at I1."
    );
    assert_eq!(refusal("place destroyer:A1:h destroyer:A2:h").code.as_str(), "no_such_ship");
    assert_eq!(refusal("place destroyer:A1:h").code.as_str(), "incomplete");
    assert_eq!(refusal("fire A1").code.as_str(), "bad_move");
}

#[test]
fn a_salvo_has_one_shot_for_each_ship_afloat() {
    let mut game = placed(Rules::Salvo, CLASSIC);
    assert_eq!(fire(&mut game, "A1 B1").unwrap_err().code.as_str(), "wrong_volley");
    assert_eq!(fire(&mut game, "A1 B1 A1 J2 J3").unwrap_err().code.as_str(), "repeated_shot");
    let answers = fire(&mut game, "B1 A1 J1 J2 J3").unwrap();
    assert_eq!(answers[..3], [Answer::Hit, Answer::Sunk(Class::Destroyer), Answer::Miss]);
    assert_eq!(fire(&mut game, "J1 J2 J3 J4").unwrap().len(), 4);
}

#[test]
fn russian_hits_shoot_again_and_wrecks_clear_their_water() {
    let mut game = placed(Rules::Russian, RUSSIAN);
    fire(&mut game, "A3").unwrap();
    fire(&mut game, "B3").unwrap();
    assert_eq!(turn(&game), Seat::First);
    assert_eq!(game.battle.grid(Seat::First).marked(Mark::Cleared).count(), 7);
    assert!(fire(&mut game, "C4").unwrap_err().text.contains("touches a wreck"));
    fire(&mut game, "J9").unwrap();
    assert_eq!(turn(&game), Seat::Second);

    let corner = Move::load("place boat:A1:h boat:B2:h").unwrap();
    assert_eq!(
        opened(Rules::Russian, 10).apply(Seat::First, &corner).unwrap_err().code,
        Code::Touching
    );
}

#[test]
fn every_random_match_ends_with_a_whole_fleet_hit() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for &rules in Rules::ALL {
        for size in Ruleset::from(rules).sizes().step_by(2) {
            let mut game = opened(rules, size);
            for seat in Seat::BOTH {
                let fleet = Fleet::random(game.battle.grid(seat).board(), &mut rng);
                let place = Move::Place(fleet.ships().to_vec());
                assert_eq!(Move::load(&place.save()).as_ref(), Some(&place));
                game.apply(seat, &place).unwrap();
            }
            while game.outcome().is_none() {
                let grid = game.battle.grid(turn(&game));
                let shots = grid.volley(game.battle.grid(turn(&game).other()));
                let cells = grid.marked(Mark::Open).sample(&mut rng, shots);
                game.apply(turn(&game), &Move::Fire(cells)).unwrap();
            }
            let hits = |seat: Seat| game.battle.grid(seat).marked(Mark::Hit).count();
            let winner = game.outcome().unwrap().winner().unwrap();
            assert_eq!(hits(winner), Ruleset::from(rules).hits_to_win());
            assert!(hits(winner.other()) < Ruleset::from(rules).hits_to_win());
        }
    }
}
