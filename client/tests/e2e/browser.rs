//! The page, in a real browser. `.ci/run` installs one and runs this.

use serde_json::json;

use crate::harness::{ANY_PORT, Chromium, Home, Proxy, Server, cells};

const MARKUP: &str = "<img src=x onerror=document.title=1><b>hi</b>";

fn phone() -> Chromium {
    let mut page = Chromium::start();
    let screen = json!({"width": 390, "height": 750, "deviceScaleFactor": 1, "mobile": false});
    page.call("Emulation.setDeviceMetricsOverride", screen);
    page
}

fn cell(name: &str) -> String {
    format!("document.querySelector('.board:last-child [data-at={name}]:enabled')")
}

fn button(label: &str) -> String {
    format!("[...document.querySelectorAll('nav button')].find(b => b.textContent == '{label}')")
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_plays_a_whole_match_against_a_terminal_through_a_reload() {
    let mut host = Home::new().spawn(&format!("host 6 --bind {ANY_PORT} --json --name <i>Ann</i>"));
    let link = host.event("hosting")["link"].clone();
    let mut page = phone();
    page.call("Page.navigate", json!({"url": link}));
    page.shows("What is your name?");
    page.types("Bob");
    page.shows("you against <i>Ann</i>");

    host.send(&format!("say {MARKUP}"));
    page.shows(MARKUP);
    assert_eq!(page.evaluate("document.querySelectorAll('main img, main b, main i').length"), 0);
    assert_eq!(page.evaluate("document.cookie"), "");

    page.taps(&cell("A1"));
    page.shows("Which way from A1?");
    page.taps(&cell("B1"));
    page.shows("destroyer is at A1–B1");
    page.taps(&button("random"));
    page.taps(&button("ready"));
    let host = std::thread::spawn(move || (host.play_to_end(), host));

    let is_over = "document.body.innerText.includes('Play again?')";
    let can_fire =
        "document.title.includes('Your turn') && document.querySelectorAll('.board').length == 2";
    for (fired, name) in cells(6).enumerate() {
        if fired == 5 {
            page.evaluate("window.isOld = true; location.reload()");
            page.until("!window.isOld");
            page.shows("Back in match 1");
        }
        if page.until(&format!("{is_over} ? 'over' : {can_fire}")) == "over" {
            break;
        }
        assert_eq!(page.evaluate("document.documentElement.scrollWidth"), 390);
        page.taps(&cell(&name));
        page.shows(&format!("You fire at {name}:"));
    }
    let (over, _host) = host.join().unwrap();
    assert_eq!(over["verified"], true);
    page.shows(if over["winner"] == "you" { "YOU LOSE" } else { "YOU WIN" });
    assert_eq!(page.evaluate("document.body.innerText.includes('verified')"), false);
}

/// Browsers connect while an address is still being typed, and then use that connection.
#[test]
#[ignore = "needs Chromium"]
fn the_page_loads_over_a_connection_that_was_first_greeted_as_a_person() {
    let server = Server::start();
    let address = Proxy::holding_up(2, &server.address).address;
    let mut page = Chromium::start();
    let loaded = page.call("Page.navigate", json!({"url": format!("http://{address}/")}));
    assert_eq!(loaded["errorText"], json!(null));
    page.shows("What is your name?");
}

#[test]
#[ignore = "needs Chromium"]
fn every_seat_of_the_biggest_circle_can_be_tapped_on_a_phone() {
    let server = Server::start();
    let mut page = phone();
    page.call("Page.navigate", json!({"url": format!("http://{}/", server.address)}));
    page.shows("What is your name?");
    page.types("Bob");
    page.shows("No open tables");
    page.types("play josephus 2");
    let seat = |number: u8| format!("document.querySelector('.ring > :nth-child({number})')");
    page.taps(&seat(3));
    page.shows("Your seat, 1–41");
    let width = page.evaluate(&format!("{}.offsetWidth", seat(41)));
    assert!(width.as_u64().unwrap() >= 22, "a seat is {width} pixels wide");
    page.taps(&seat(40));
    page.shows("you 40, Computer");
}
