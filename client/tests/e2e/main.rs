//! Tests of the built program, as people and scripts use it. All traffic stays on loopback,
//! or between network namespaces made here.

#![allow(clippy::unwrap_used, reason = "the harness is test code too")]

mod harness;

mod admin;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod compat;
mod devices;
mod drafts;
mod failures;
mod guests;
#[cfg(unix)]
mod hosting;
mod identity;
mod josephus;
mod keeping;
#[cfg(target_os = "linux")]
mod lan;
mod lasting;
mod limits;
mod matches;
mod monitoring;
mod passwords;
mod resume;
mod sealed;
mod solo;
#[cfg(unix)]
mod terminal;
mod tournaments;
