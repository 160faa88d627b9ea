//! The order in which the faces of a real cube are shown.

use glam::DMat4;
use hypertwist_puzzle::{FaceId, Puzzle, StickerPosition, Twist};

use crate::layout::{FRONT, RIGHT, TOP, opposite};
use crate::motion::Motion;

const TO_THE_LEFT: &str = "Turn the whole cube to the left, so that the right side faces you.";

/// Once round the sides, then the top and the bottom. Each face is then seen the same way up as on the net.
#[derive(Clone, Debug)]
pub struct ScanOrder {
    /// In order.
    pub steps: [ScanStep; 6],
    /// From the last step back to the first hold.
    pub way_back: ScanStep,
}

/// One way of holding the cube.
#[derive(Clone, Debug)]
pub struct ScanStep {
    /// The face that is towards the player.
    pub face: FaceId,
    /// Its name in sentences, such as "right".
    pub name: &'static str,
    /// How to get here from the step before.
    pub words: &'static str,
    /// The same as whole-cube twists, each named as the player then sees the cube.
    pub twists: Vec<Twist>,
    /// From the first hold to this one.
    pub rotation: DMat4,
    size: usize,
}

impl ScanStep {
    /// The slot of the sticker that the player sees here, counting from 0 at the top left.
    pub fn slot(&self, row: usize, column: usize) -> StickerPosition {
        StickerPosition::new((self.face.index() * self.size + row) * self.size + column)
    }
}

impl ScanOrder {
    /// The tour of a cube.
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.cube_size().unwrap_or_default();
        let mut rotation = DMat4::IDENTITY;
        let mut step = |face: usize, turns: &[(usize, i16)], words| {
            let whole = |&(about, quarters)| Motion::whole(about, quarters, size).twist(puzzle);
            let twists: Vec<Twist> = turns.iter().map(whole).collect();
            for twist in &twists {
                rotation = puzzle.turn(twist.grip, twist.amount.into()) * rotation;
            }
            ScanStep {
                face: FaceId::new(face),
                name: crate::words::FACES[face],
                words,
                twists,
                rotation,
                size,
            }
        };
        let steps = [
            step(FRONT, &[], "Hold the cube any way you like. The side that faces you is the front."),
            step(RIGHT, &[(TOP, 1)], TO_THE_LEFT),
            step(opposite(FRONT), &[(TOP, 1)], "Turn it to the left again, so that the back faces you."),
            step(opposite(RIGHT), &[(TOP, 1)], "Turn it to the left again, to the last of the four sides."),
            step(
                TOP,
                &[(TOP, 1), (RIGHT, -1)],
                "Turn it to the left once more, back to the front. Then tip it towards you, so that the top faces you.",
            ),
            step(
                opposite(TOP),
                &[(RIGHT, 2)],
                "Tip it away from you twice, past the front, so that the bottom faces you.",
            ),
        ];
        let way_back =
            step(FRONT, &[(RIGHT, -1)], "Tip the cube towards you once, so that the front faces you again.");
        Self { steps, way_back }
    }
}
