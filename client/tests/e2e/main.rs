//! Tests of the built program, as people and scripts use it. All traffic stays on loopback,
//! or between network namespaces made here.

#![allow(clippy::unwrap_used, reason = "the harness is test code too")]

mod harness;

mod admin;
#[cfg(unix)]
mod bots;
mod devices;
mod drafts;
mod failures;
#[cfg(unix)]
mod first_minute;
mod guests;
mod homes;
#[cfg(unix)]
mod hosting;
mod identity;
mod josephus;
mod keeping;
#[cfg(target_os = "linux")]
mod lan;
mod lasting;
mod limits;
mod manual;
mod matches;
mod monitoring;
mod passwords;
#[cfg(unix)]
mod pointing;
mod resume;
#[cfg(unix)]
mod screens;
#[cfg(unix)]
mod scripts;
mod sealed;
mod solo;
#[cfg(unix)]
mod terminal;
mod tournaments;
