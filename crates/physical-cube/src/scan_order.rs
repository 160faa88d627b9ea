//! The order in which the faces of a real cube are shown.

use glam::DMat4;
use hypertwist_cube3::Face;
use hypertwist_puzzle::{FaceId, Puzzle, StickerPosition, Twist};

use crate::motion::Motion;

const TO_THE_LEFT: &str = "Turn the whole cube to the left, so that the right side faces you.";

/// Once round the sides, then the top and the bottom. Each face is then seen the same way up as on the net.
#[derive(Clone, Debug)]
pub struct ScanOrder {
    /// A step for each face.
    pub steps: [ScanStep; 6],
    /// The step from the last face back to the first orientation.
    pub way_back: ScanStep,
}

/// One orientation of the cube, with the way to it.
#[derive(Clone, Debug)]
pub struct ScanStep {
    /// The face that is towards the player.
    pub face: FaceId,
    /// Its name in sentences, such as "right".
    pub name: &'static str,
    /// How to get here from the step before.
    pub words: &'static str,
    /// The rotations from the step before, each named as the player then sees the cube.
    pub twists: Vec<Twist>,
    /// The rotation from the first orientation to this one.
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
    /// The scan order for a cube of any size.
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.cube_size().unwrap_or_default();
        let mut rotation = DMat4::IDENTITY;
        let mut step = |face: Face, turns: &[(Face, i16)], words| {
            let whole = |&(about, quarters)| Motion::whole(about, quarters, size).twist(puzzle);
            let twists: Vec<Twist> = turns.iter().map(whole).collect();
            for twist in &twists {
                rotation = puzzle.turn(twist.grip, twist.amount.into()) * rotation;
            }
            ScanStep { face: FaceId::new(face.index()), name: face.word(), words, twists, rotation, size }
        };
        let steps = [
            step(Face::F, &[], "Hold the cube any way you like. The side that faces you is the front."),
            step(Face::R, &[(Face::U, 1)], TO_THE_LEFT),
            step(
                Face::F.opposite(),
                &[(Face::U, 1)],
                "Turn it to the left again, so that the back faces you.",
            ),
            step(
                Face::R.opposite(),
                &[(Face::U, 1)],
                "Turn it to the left again, to the last of the four sides.",
            ),
            step(
                Face::U,
                &[(Face::U, 1), (Face::R, -1)],
                "Turn it to the left once more, back to the front. Then tip it towards you, so that the top faces you.",
            ),
            step(
                Face::U.opposite(),
                &[(Face::R, 2)],
                "Tip it away from you twice, past the front, so that the bottom faces you.",
            ),
        ];
        let way_back = step(
            Face::F,
            &[(Face::R, -1)],
            "Tip the cube towards you once, so that the front faces you again.",
        );
        Self { steps, way_back }
    }
}
