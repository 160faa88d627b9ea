//! What a course's lessons say.

use hypertwist_puzzle::Puzzle;
use hypertwist_solve::{Algorithm, PieceKind};

pub const SET_UPS: &str = "Pieces are seldom where you need them. So carry them there with a set-up move, do the \
    real work, and undo the set-up. Whatever the set-up disturbed goes back as it was. Nearly every step of a \
    solve has these three parts.";

pub const WHOLE_SOLVE: &str = "A full scramble, in free play, with the coach at your side. Every move is kept, so \
    stop when you like and go on another day.";

pub fn reading(puzzle: &Puzzle) -> String {
    match puzzle.dimension() {
        3 => "Stickers that touch across an edge belong to one piece, and always travel together. This puzzle is \
            two twists from solved. Drag along the arrow to make each.",
        _ => "Each cluster of blocks is a cell, and is solved when it is one colour. Point at a block: those that \
            light up in the other cells are the same piece. This puzzle is two twists from solved. A ring shows \
            where to click for each. Twists have names, which you need not learn: in UR, U is the upper cell and R \
            its right side, and ' after a name means the other way round.",
    }
    .to_owned()
}

pub fn commutators(algorithm: &Algorithm) -> String {
    format!(
        "Do A, then B, then undo A, then undo B. That is the commutator [A, B]. A piece that only one of them \
        moves is put back, so when A and B share little, nearly everything stays as it was. This one is {}.",
        algorithm.notation
    )
}

/// `size` is "one", "few" or "all".
pub fn practice(puzzle: &Puzzle, kind: &PieceKind, size: &str) -> String {
    let colors = kind.places.first().map_or(0, |&place| puzzle.piece(place).slots.len());
    let is_hypercube = puzzle.dimension() == 4 && puzzle.is_box();
    let about = match colors {
        2 if is_hypercube => {
            "A 2-colour piece lies between two cells, with a sticker in the middle of a side of each. "
        }
        3 if is_hypercube => {
            "A 3-colour piece lies where three cells meet, with a sticker on an edge of each. "
        }
        4 if is_hypercube => {
            "A 4-colour piece lies where four cells meet, with a sticker on a corner of each. "
        }
        _ => "",
    };
    let task = match size {
        "one" => {
            "Only one step of this stage is left. The puzzle will look worse halfway through, and that is \
            expected: keep going to the end of the step."
        }
        "few" => {
            "Before each step, find the outlined piece and its home for yourself. See how the set-up \
            carries them to where the algorithm works."
        }
        _ => {
            "The whole stage, one piece after another. What is finished stays finished. Once you trust an \
            algorithm, make its set-up yourself and have the rest played."
        }
    };
    format!("{about}{task}")
}
