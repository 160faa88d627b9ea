//! MagicCube4D's `.log` and `.macros` files. `docs/reference/other-programs.md` is the guide for users.

mod elements;
mod grips;
mod legacy;
mod macros;
mod read;
mod scanner;
mod symbol;
mod tables;
mod view;
mod write;

pub(crate) use self::macros::{is_macros, read_macros};
pub(crate) use self::read::{is_log, read_log};
pub(crate) use self::write::log_text;

/// The first word of each file.
const MAGIC: &str = "MagicCube4D";

const SCRAMBLE_END: char = '|';
const MACRO_OPEN: char = '[';
const MACRO_CLOSE: char = ']';
const SET_UP: char = 'S';

/// The bookmark that stands for the start of set-up moves.
const SET_UP_BOOKMARK: &str = "Set-up moves";
/// With its character after it, the bookmark that stands for any other mark.
const MARK_BOOKMARK: &str = "MagicCube4D mark ";
