//! The keyboard: move letters, shortcuts, and the modifiers and digits held down.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use hypertwist_puzzle::{Layers, Puzzle, Twist};

use crate::action::{Action, Command};

/// By position, since Shift and many layouts change what these keys type.
const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

#[derive(Default)]
pub struct Keys {
    held: HashSet<KeyCode>,
}

impl Keys {
    pub fn shift(&self) -> bool {
        self.any(&[KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }

    /// Ctrl, or Command on a Mac.
    pub fn control(&self) -> bool {
        self.any(&[KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight])
    }

    fn any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.held.contains(key))
    }

    /// The twist on the layers whose digits are held; none if the axis has no such layer.
    pub fn on_layers(&self, puzzle: &Puzzle, twist: Twist) -> Option<Twist> {
        let held = (0..DIGITS.len()).filter(|&layer| self.held.contains(&DIGITS[layer]));
        let chosen = held.map(Layers::single).fold(Layers::default(), |all, layer| all | layer);
        if chosen.is_empty() || puzzle.is_rotation(twist) {
            return Some(twist);
        }
        let layers =
            Layers::from_bits(chosen.bits() & Layers::outer(puzzle.axis_of(twist).layer_count()).bits());
        (!layers.is_empty()).then_some(Twist { layers, ..twist })
    }

    pub fn change(&mut self, input: &KeyboardInput, puzzle: &Puzzle) -> Option<Action> {
        if !input.state.is_pressed() {
            self.held.remove(&input.key_code);
            return None;
        }
        self.held.insert(input.key_code);
        if self.any(&[KeyCode::AltLeft, KeyCode::AltRight]) {
            return None;
        }
        if let Some(command) = Command::for_key(&self.chord(input)) {
            return (!input.repeat || command.repeats()).then_some(command.into());
        }
        if input.repeat {
            return None;
        }
        if self.control() {
            let digit = DIGITS[..8].iter().position(|&key| key == input.key_code)?;
            return Some(Action::ScrambleLightly(digit + 1));
        }
        let twist = self.on_layers(puzzle, puzzle.twist_for_letter(letter(input)?)?)?;
        Some(Action::Named(vec![if self.shift() { puzzle.inverse(twist) } else { twist }]))
    }

    /// The key as the table of commands writes it.
    fn chord(&self, input: &KeyboardInput) -> String {
        let control = if self.control() { "Ctrl+" } else { "" };
        match (letter(input), &input.logical_key) {
            (Some(letter), _) => format!("{control}{}{letter}", if self.shift() { "Shift+" } else { "" }),
            (None, Key::Character(text)) => format!("{control}{text}"),
            (None, named) => format!("{control}{}", format!("{named:?}").trim_start_matches("Arrow")),
        }
    }
}

/// The capital on the key. On a layout in another script, it is the one that QWERTY has there.
fn letter(input: &KeyboardInput) -> Option<char> {
    let Key::Character(text) = &input.logical_key else { return None };
    match text.chars().next()? {
        typed if typed.is_ascii_graphic() => typed.is_ascii_alphabetic().then(|| typed.to_ascii_uppercase()),
        _ => format!("{:?}", input.key_code).strip_prefix("Key")?.chars().next(),
    }
}
