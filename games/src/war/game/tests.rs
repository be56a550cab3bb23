use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::*;
use crate::Saved;
use crate::game::Game;

fn cards(codes: &str) -> Vec<Card> {
    codes.split_whitespace().map(|code| Card::from_code(code).unwrap()).collect()
}

fn holding(rules: Rules, first: &str, second: &str) -> War {
    War {
        options: Options { rules, rounds: MOST_ROUNDS },
        hands: BySeat([cards(first).into(), cards(second).into()]),
        tosses: vec![0b01],
        tosses_used: 0,
        flipped: None,
        rounds_played: 0,
    }
}

#[test]
fn a_new_deck_is_in_order_and_is_dealt_alternately() {
    let deck = Card::deck();
    assert_eq!([deck[0], deck[12], deck[13], deck[26], deck[51]], *cards("2H 14H 2S 2C 14D"));
    let options = Options { rules: Rules::Classic, rounds: 1 };
    let (war, _) = War::begin(options, Deal::Shuffled { deck, tosses: vec![] }).unwrap();
    assert_eq!(war.held(), BySeat([26, 26]));
    assert_eq!([war.hands[Seat::First][1], war.hands[Seat::Second][0]], *cards("4H 3H"));
}

#[test]
fn a_deck_with_a_card_twice_is_not_a_deal() {
    let mut deck = Card::deck();
    deck[0] = deck[51];
    let options = Options { rules: Rules::Classic, rounds: 1 };
    assert!(War::begin(options, Deal::Shuffled { deck, tosses: vec![] }).is_none());
}

#[test]
fn the_winner_of_a_war_picks_up_their_own_cards_first() {
    let mut war = holding(Rules::Classic, "5H 14H 2H 9H", "5S 3S 4S 9S");
    assert_eq!(war.play_round().winner, Some(Seat::Second));
    assert_eq!(war.hands[Seat::Second], cards("9S 5S 3S 4S 5H 14H 2H"));
}

#[test]
fn a_coin_settles_ties_in_the_order_committed() {
    let mut war = holding(Rules::Coin, "5H 6H 7H", "5S 6S 7S");
    assert_eq!(war.play_round().winner, Some(Seat::Second));
    assert_eq!(war.play_round().winner, Some(Seat::First));
}

#[test]
fn too_few_cards_for_a_war_loses() {
    for (first, second, winner) in [
        ("5H 14H", "5S 2S 3S 4S 6S", Some(Seat::Second)),
        ("5H 2H 3H", "5S 14S", Some(Seat::First)),
        ("5H 2H", "5S 14S", None),
    ] {
        let mut war = holding(Rules::ThreeDown, first, second);
        war.play_round();
        assert_eq!(war.outcome(), Some(Reason::OutOfCards.outcome(winner)));
    }
}

#[test]
fn at_the_round_limit_more_cards_wins() {
    let mut war = holding(Rules::Classic, "9H 2H", "5S 3S");
    war.options.rounds = 1;
    war.play_round();
    assert_eq!(war.outcome(), Some(Reason::Rounds.outcome(Some(Seat::First))));
}

/// The reference means are from a separate simulation of 1,000,000 games each.
#[test]
fn mean_lengths_agree_with_the_reference_within_their_error() {
    const GAMES: u32 = 4000;
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (rules, expected) in
        [(Rules::Coin, 358.3), (Rules::Classic, 288.7), (Rules::ThreeDown, 177.4)]
    {
        let options = Options { rules, rounds: MOST_ROUNDS };
        let (mut sum, mut squares) = (0.0, 0.0);
        for _ in 0..GAMES {
            let (mut war, _) = War::begin(options, War::deal(&options, &mut rng)).unwrap();
            while war.outcome().is_none() {
                war.play_round();
            }
            sum += f64::from(war.rounds_played);
            squares += f64::from(war.rounds_played).powi(2);
        }
        let mean = sum / f64::from(GAMES);
        let error = ((squares / f64::from(GAMES) - mean * mean) / f64::from(GAMES)).sqrt();
        println!("{}: {mean:.1} ± {error:.1}", rules.name());
        assert!((mean - expected).abs() < 3.0 * error, "{rules:?}: {mean} ± {error}");
    }
}

#[test]
fn a_deal_is_saved_whole() {
    let options = Options { rules: Rules::Coin, rounds: 50 };
    let deal = War::deal(&options, &mut ChaCha8Rng::seed_from_u64(3));
    assert_eq!(Deal::load(&deal.save()), Some(deal));
}
