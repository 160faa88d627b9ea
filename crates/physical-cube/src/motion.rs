//! A twist of a cube as a person holding it would describe it.

use hypertwist_cube3::Face;
use hypertwist_puzzle::{FaceId, Layers, Puzzle, Twist};
use hypertwist_solve::list_in_words;

use crate::words::{NUMBERS, ORDINALS};

/// Some layers, counted from a face and turned clockwise as seen from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub face: Face,
    pub layers: Layers,
    /// From -2 to 2.
    pub quarters: i16,
    pub size: usize,
}

impl Motion {
    /// Describes a twist from the face nearest to its layers; on a tie, from the top, the right or the front.
    pub fn new(puzzle: &Puzzle, twist: Twist) -> Self {
        let axis = puzzle.axis_of(twist);
        let face = puzzle.faces().iter().position(|face| face.plane.normal.dot(axis.direction) > 0.9);
        let size = puzzle.cube_size().unwrap_or(axis.layer_count());
        let motion = Self {
            face: Face::ALL[face.unwrap_or_default()],
            layers: if puzzle.is_rotation(twist) { Layers::outer(size) } else { twist.layers },
            quarters: if twist.amount == -2 { -2 } else { puzzle.shortest_way(twist).amount },
            size,
        };
        std::cmp::min_by_key(motion, motion.seen_from_behind(), |motion| (motion.layers, motion.face))
    }

    pub fn whole(face: Face, quarters: i16, size: usize) -> Self {
        Self { face, layers: Layers::outer(size), quarters, size }
    }

    fn seen_from_behind(self) -> Self {
        Self {
            face: self.face.opposite(),
            layers: self.layers.reversed(self.size),
            quarters: -self.quarters,
            ..self
        }
    }

    /// The same motion, seen from the top, the right or the front.
    pub fn facing(self) -> Self {
        if self.face > Face::F { self.seen_from_behind() } else { self }
    }

    pub fn is_whole(self) -> bool {
        self.layers == Layers::outer(self.size)
    }

    pub fn twist(self, puzzle: &Puzzle) -> Twist {
        let normal = puzzle.face(FaceId::new(self.face.index())).plane.normal;
        let along = puzzle.axes().iter().filter(|axis| axis.direction.dot(normal) > 0.9);
        // An axis without cuts is how a puzzle names a rotation: `y`, and not all the layers of `U`.
        let axis = along.min_by_key(|axis| axis.cuts.is_empty() != self.is_whole()).expect("a cube's axis");
        let layers = if axis.cuts.is_empty() { Layers::OUTER } else { self.layers };
        Twist { grip: axis.grips[0], layers, amount: self.quarters }
    }

    /// "Turn the right face away from you, a quarter turn."
    pub fn sentence(self) -> String {
        let amount = if self.quarters.abs() == 2 { "a half turn" } else { "a quarter turn" };
        format!("Turn {} {}, {amount}.", self.subject(), self.direction())
    }

    /// "the two right layers"
    pub fn subject(self) -> String {
        let (face, depths) = (self.face.word(), self.layers.iter().collect::<Vec<_>>());
        match depths[..] {
            _ if self.is_whole() => "the whole cube".into(),
            [0] => format!("the {face} face"),
            [depth] if 2 * depth + 1 == self.size => {
                format!("the middle layer between {} and {face}", self.face.opposite().word())
            }
            [depth] => format!("only the {} layer from the {face}", ORDINALS[depth]),
            _ if self.layers == Layers::outer(depths.len()) => {
                format!("the {} {face} layers together", NUMBERS[depths.len()])
            }
            _ => format!("the {} layers from the {face}", list_in_words(depths.iter().map(|&d| ORDINALS[d]))),
        }
    }

    /// Which way the part that the player can see goes.
    pub fn direction(self) -> &'static str {
        let Self { face, quarters, .. } = self.facing();
        let ways = match face {
            Face::U => ["to the left", "to the right"],
            Face::R => ["away from you", "towards you"],
            _ if self.layers.contains(0) && self.face == Face::F => ["clockwise", "anticlockwise"],
            _ => ["so that the top goes to the right", "so that the top goes to the left"],
        };
        ways[usize::from(quarters < 0)]
    }
}
