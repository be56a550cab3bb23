//! Real consoles, a real hub and a real store, joined in virtual time.

mod backups;
mod coach;
mod drawings;
mod endings;
mod fairness;
mod house_rules;
mod lasting;
mod lobby;
mod lobby_feed;
mod looking;
mod order;
mod page;
mod passwords;
mod people;
mod punctuation;
mod results;
mod screens;
mod sealed;
mod simulation;
mod spelling;
mod time;
mod tournaments;
mod typing;
mod views;
mod world;
