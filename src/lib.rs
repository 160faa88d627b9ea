//! The game. Each module uses only those above it in this list; `docs/architecture.md` shows how they work together.
#![cfg(feature = "game")]

// The ground: what any mode of any puzzle needs.
mod platform;

mod storage;

mod session;

// The puzzle: how it is seen, changed and heard.
mod projection;

mod animation;

mod twisting;

mod congratulations;

mod audio;

mod solver;

mod macros;

mod drawing;

// The player: what they do, and what they are shown.
mod input;

mod ui;

mod modes;

mod menus;

pub mod app;
