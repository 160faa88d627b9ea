//! The letters that cubers write turns with.

use std::fmt;

use super::Face::{D, F, L, R, U};
use super::{Block, Face, Turn};

/// The faces that name the slices E, M and S, and the rotations y, x and z.
const NAMING_FACES: [[Face; 3]; 2] = [[D, L, F], [U, R, F]];

impl Turn {
    /// The 54 turns that have a letter: those of faces, wide turns, slices and rotations.
    pub(super) fn all_written() -> impl Iterator<Item = Self> {
        let [slices, rotations] = &NAMING_FACES;
        let blocks: [(Block, &[Face]); 4] = [
            (Block::Outer, &Face::ALL),
            (Block::Wide, &Face::ALL),
            (Block::Middle, slices),
            (Block::Whole, rotations),
        ];
        let quarters = blocks
            .into_iter()
            .flat_map(|(block, faces)| faces.iter().map(move |&face| Self::new(face, block)));
        quarters.flat_map(|turn| [turn, turn.inverse(), turn.twice()])
    }

    /// The three turns of each of these letters, as in `R R' R2 U U' U2` for "RU".
    pub fn all_of(letters: &str) -> Vec<Self> {
        letters
            .chars()
            .flat_map(|letter| Self::all_written().filter(move |turn| turn.letter() == letter))
            .collect()
    }

    /// The letter of its layers, such as `R`, `r`, `M` or `x`.
    pub fn letter(self) -> char {
        [b"URFDLB", b"urfdlb", b"EMSEMS", b"yxzyxz"][self.block as usize][self.face.index()].into()
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_seen_from_behind = match self.block {
            Block::Outer | Block::Wide => false,
            Block::Middle => !NAMING_FACES[0].contains(&self.face),
            Block::Whole => !NAMING_FACES[1].contains(&self.face),
        };
        let quarters = if is_seen_from_behind { self.inverse().quarters } else { self.quarters };
        write!(f, "{}{}", self.letter(), ["0", "", "2", "'"][usize::from(quarters)])
    }
}

#[cfg(test)]
mod tests {
    use hypertwist_puzzle::Job;
    use hypertwist_puzzle::catalogue::PuzzleSource;

    use super::*;

    #[test]
    fn every_turn_is_written_as_the_catalogues_cube_reads_it() {
        let cube = PuzzleSource::find("3x3x3", &[]).unwrap().build(&Job::default()).unwrap();
        for block in [Block::Outer, Block::Wide, Block::Middle, Block::Whole] {
            for turn in
                Face::ALL.into_iter().flat_map(|face| [1, 2, 3].map(|n| Turn::new(face, block).times(n)))
            {
                let twist = cube.parse_moves(&turn.to_string()).unwrap()[0];
                assert_eq!(
                    Turn::of_twist(&cube, twist).unwrap().destinations(),
                    turn.destinations(),
                    "{turn}"
                );
            }
        }
    }
}
