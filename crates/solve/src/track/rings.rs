//! A track puzzle as rings of slots, and its slides.

use hypertwist_puzzle::{AxisPairId, Puzzle, Twist};

pub(super) const FACES: usize = 6;

/// One ring, moved forwards by some steps: at least one, and fewer than its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slide {
    pub ring: usize,
    pub steps: usize,
}

/// The slots through which one layer's stickers slide.
pub(super) struct Ring {
    /// In the order that a step follows, starting where the ring enters a face.
    pub slots: Vec<usize>,
    /// Rings of one line are parallel.
    pub line: AxisPairId,
    /// For each slot of the puzzle, where in `slots` it is.
    places: Vec<Option<usize>>,
    step: Twist,
}

/// All the rings and slides of a track puzzle.
pub(super) struct Rings {
    pub rings: Vec<Ring>,
    /// Ring by ring, and by rising steps.
    pub slides: Vec<Slide>,
    /// Slots in a ring.
    pub ring_length: usize,
    /// For each slot, its face.
    pub faces: Vec<usize>,
}

impl Ring {
    fn new(puzzle: &Puzzle, step: Twist, faces: &[usize]) -> Self {
        let moved: Vec<_> = puzzle.moved(step).map(|(from, to)| (from.index(), to.index())).collect();
        let entry = moved.iter().find(|&&(from, to)| faces[from] != faces[to]).map(|&(_, to)| to);
        let next = |&slot: &usize| moved.iter().find(|&&(from, _)| from == slot).map(|&(_, to)| to);
        let slots: Vec<usize> = std::iter::successors(entry, next).take(moved.len()).collect();
        let places = (0..faces.len()).map(|slot| slots.iter().position(|&other| other == slot)).collect();
        Self { slots, line: puzzle.axis_pair_of(step), places, step }
    }

    pub fn place_of(&self, slot: usize) -> Option<usize> {
        self.places[slot]
    }
}

impl Rings {
    pub fn of(puzzle: &Puzzle) -> Self {
        let faces: Vec<usize> = puzzle.stickers().iter().map(|sticker| sticker.face.index()).collect();
        let steps = puzzle.basic_twists().iter().filter(|twist| twist.amount == 1);
        let rings: Vec<Ring> = steps.map(|&step| Ring::new(puzzle, step, &faces)).collect();
        let ring_length = rings.first().map_or(0, |ring| ring.slots.len());
        let slides = (0..rings.len())
            .flat_map(|ring| (1..ring_length).map(move |steps| Slide { ring, steps }))
            .collect();
        Self { rings, slides, ring_length, faces }
    }

    pub fn twist(&self, puzzle: &Puzzle, slide: Slide) -> Twist {
        puzzle.shortest_way(Twist { amount: slide.steps as i16, ..self.rings[slide.ring].step })
    }

    /// The rings through a slot, of which there are two.
    pub fn through(&self, slot: usize) -> impl Iterator<Item = usize> {
        (0..self.rings.len()).filter(move |&ring| self.rings[ring].place_of(slot).is_some())
    }

    /// The slide of a ring that takes one of its slots to another.
    pub fn between(&self, ring: usize, from: usize, to: usize) -> Option<Slide> {
        let (from, to) = (self.rings[ring].place_of(from)?, self.rings[ring].place_of(to)?);
        (from != to).then(|| Slide { ring, steps: (to + self.ring_length - from) % self.ring_length })
    }

    pub fn inverse(&self, slide: Slide) -> Slide {
        Slide { steps: self.ring_length - slide.steps, ..slide }
    }

    pub fn undoing(&self, slides: &[Slide]) -> Vec<Slide> {
        slides.iter().rev().map(|&slide| self.inverse(slide)).collect()
    }

    /// `setup`, `inner` and `setup` undone, with neighbouring slides of one ring joined.
    pub fn conjugate(&self, setup: &[Slide], inner: &[Slide]) -> Vec<Slide> {
        let mut joined: Vec<Slide> = Vec::new();
        for slide in [setup, inner, &self.undoing(setup)].concat() {
            let before = joined.pop_if(|last| last.ring == slide.ring).map_or(0, |last| last.steps);
            let steps = (before + slide.steps) % self.ring_length;
            joined.extend((steps > 0).then_some(Slide { steps, ..slide }));
        }
        joined
    }

    /// Where a slide takes the sticker in a slot.
    pub fn image(&self, slot: usize, slide: Slide) -> usize {
        let ring = &self.rings[slide.ring];
        ring.place_of(slot).map_or(slot, |place| ring.slots[(place + slide.steps) % self.ring_length])
    }

    /// Writes into `after` what a slide makes of `before`.
    pub fn apply(&self, before: &[u8], slide: Slide, after: &mut [u8]) {
        after.copy_from_slice(before);
        let slots = &self.rings[slide.ring].slots;
        let (wrapped, ahead) = slots.split_at(slide.steps);
        for (&from, &to) in slots.iter().zip(ahead.iter().chain(wrapped)) {
            after[to] = before[from];
        }
    }

    pub fn after(&self, colors: &[u8], slides: &[Slide]) -> Vec<u8> {
        let mut after = colors.to_vec();
        slides.iter().for_each(|&slide| self.apply(&after.clone(), slide, &mut after));
        after
    }
}
