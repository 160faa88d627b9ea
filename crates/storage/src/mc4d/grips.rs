//! MagicCube4D's moves as our twists, and back.

use std::fmt;

use glam::DVec4;
use hypertwist_puzzle::{FaceId, GripId, Layers, Puzzle, Twist};

use super::elements::elements;
use super::symbol::Shape;

/// One move of a log, printed as `grip,direction,mask`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LogMove {
    pub grip: usize,
    /// Steps; positive is anticlockwise.
    pub direction: i64,
    /// A bit for each layer, as in [`Layers`]. 0 means 1.
    pub mask: i64,
}

impl fmt::Display for LogMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{}", self.grip, self.direction, self.mask)
    }
}

/// What MagicCube4D calls a grip: a corner, an edge or a face of one cell, or that cell's middle.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberedGrip {
    pub cell: FaceId,
    pub centre: DVec4,
    is_middle: bool,
    /// Our grip that spins the cell about it, if the puzzle has that symmetry.
    grip: Option<GripId>,
}

/// The numbered grips of one puzzle.
pub(super) struct Grips<'a> {
    pub puzzle: &'a Puzzle,
    numbered_grips: Vec<NumberedGrip>,
    /// For each of our grips.
    numbers: Vec<Option<usize>>,
}

impl<'a> Grips<'a> {
    /// `puzzle` is the built-in one of this shape, at any length.
    pub fn new(shape: Shape, puzzle: &'a Puzzle) -> Self {
        let elements = elements(shape, puzzle);
        let mut numbered_grips = Vec::new();
        for middle in elements.iter().filter(|element| element.dimension == 3).map(|cell| cell.centre) {
            let normal = middle.normalize();
            let axis = puzzle.axes().iter().find(|axis| axis.direction.abs_diff_eq(normal, 1e-6));
            let (axis, cell) = axis.and_then(|axis| Some((axis, axis.face?))).expect("each cell has an axis");
            for element in
                elements.iter().filter(|element| (element.centre - middle).dot(normal).abs() < 1e-7)
            {
                let spin = (element.centre - middle).normalize_or_zero();
                let is_middle = element.dimension == 3;
                let spins_so = |&grip: &GripId| !is_middle && puzzle.grip(grip).spin.abs_diff_eq(spin, 1e-6);
                let grip = axis.grips.iter().copied().find(spins_so);
                numbered_grips.push(NumberedGrip { cell, centre: element.centre, is_middle, grip });
            }
        }
        let mut numbers = vec![None; puzzle.grips().len()];
        for (number, numbered) in numbered_grips.iter().enumerate() {
            numbered.grip.inspect(|grip| numbers[grip.index()] = Some(number));
        }
        Self { puzzle, numbered_grips, numbers }
    }

    pub fn numbered_grips(&self) -> &[NumberedGrip] {
        &self.numbered_grips
    }

    pub fn numbered(&self, number: usize) -> Result<&NumberedGrip, String> {
        self.numbered_grips.get(number).ok_or_else(|| {
            format!(
                "the {} has no grip {number}; its grips are 0 to {}",
                self.puzzle.name(),
                self.numbered_grips.len() - 1
            )
        })
    }

    /// `None` for a move that turns no layer, or turns by a full circle.
    pub fn twist(&self, LogMove { grip: number, direction, mask }: LogMove) -> Result<Option<Twist>, String> {
        let numbered = self.numbered(number)?;
        if numbered.is_middle {
            return Err(format!("grip {number} is the middle of a cell, which nothing turns about"));
        }
        let Some(id) = numbered.grip else { return Ok(None) };
        let grip = self.puzzle.grip(id);
        let all = Layers::outer(self.puzzle.axis(grip.axis).layer_count());
        let layers = if mask == 0 { Layers::OUTER } else { Layers::from_bits(mask as u64 & all.bits()) };
        let amount = -(direction % i64::from(grip.order)) as i16;
        Ok((amount != 0 && !layers.is_empty()).then_some(Twist { grip: id, layers, amount }))
    }

    /// Single steps, since MagicCube4D cannot save a longer move again.
    pub fn moves(&self, twist: Twist) -> impl Iterator<Item = LogMove> + use<> {
        let grip = self.numbers[twist.grip.index()].expect("a cell spins only about its own elements");
        let steps = twist.amount % self.puzzle.grip(twist.grip).order;
        let mask = if self.puzzle.is_rotation(twist) { -1 } else { twist.layers.bits() as i64 };
        std::iter::repeat_n(
            LogMove { grip, direction: -i64::from(steps.signum()), mask },
            steps.unsigned_abs().into(),
        )
    }
}
