//! A page is told how the lobby stands, and asks for nothing.

use std::time::Duration;

use wardroom_protocol::{Activity, Notice};

use super::world::World;

const SECOND: Duration = Duration::from_secs(1);
const PAGE: usize = 0;

fn with_a_page() -> World {
    let mut world = World::new(1);
    world.arrive("Pat", |settings| settings.draws_view = true);
    world.arrive("Ann", |_| {});
    world.wait(SECOND);
    world
}

fn people(world: &World) -> Vec<(String, Activity)> {
    let lobby = world.clients[PAGE].console.view().lobby.unwrap();
    lobby.people.iter().map(|person| (person.name.clone(), person.state)).collect()
}

fn lobbies_heard(world: &World) -> usize {
    world.clients[PAGE].heard.iter().filter(|it| matches!(it, Notice::Lobby(_))).count()
}

#[test]
fn each_change_reaches_the_view_unasked_and_an_idle_lobby_costs_nothing() {
    let mut world = with_a_page();
    let sent = world.clients[PAGE].sent.len();
    world.types(1, "open war");
    world.wait(SECOND);
    assert_eq!(world.clients[PAGE].console.view().lobby.unwrap().tables[0].host, "Ann");
    assert!(people(&world).contains(&("Ann".into(), Activity::Waiting)));
    let heard = lobbies_heard(&world);
    world.wait(60 * SECOND);
    assert_eq!((lobbies_heard(&world), world.clients[PAGE].sent.len()), (heard, sent));
}

#[test]
fn a_burst_of_arrivals_is_sent_as_a_few_states() {
    let mut world = with_a_page();
    let heard = lobbies_heard(&world);
    for number in 0..30 {
        world.arrive(
            &format!("Pupil {}", "x".repeat(number / 10 + 1) + &(number % 10).to_string()),
            |_| {},
        );
    }
    world.wait(SECOND);
    assert_eq!(people(&world).len(), 32);
    assert!(lobbies_heard(&world) - heard <= 2);
}

#[test]
fn the_lobby_is_not_sent_during_a_match_and_comes_again_after_it() {
    let mut world = with_a_page();
    world.types(PAGE, "play war");
    let heard = lobbies_heard(&world);
    world.types(1, "open war\nleave");
    world.wait(SECOND);
    assert_eq!(lobbies_heard(&world), heard);
    world.types(PAGE, "resign\ny\nleave");
    world.wait(SECOND);
    assert_eq!(people(&world).len(), 2);
}

#[test]
fn an_onlooker_is_kept_up_to_date_with_the_tournament_that_they_asked_about() {
    let mut world = with_a_page();
    world.types(1, "tournament war");
    world.types(PAGE, "standings 1");
    world.types(1, "enter");
    world.wait(5 * SECOND);
    assert_eq!(world.clients[PAGE].console.view().standings[0].name(0), "Ann");
}
