//! The cube as 54 colours, and the 24 ways of holding it.

use std::array::from_fn;
use std::sync::LazyLock;

use hypertwist_puzzle::{ColorId, Puzzle, State};

use super::Turn;
use super::turn::Shuffle;

/// The colour of each sticker, in the usual order. A colour is numbered as the face where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facelets(pub [u8; 54]);

impl Facelets {
    /// White on top, green in front.
    pub fn solved() -> Self {
        Self(from_fn(|index| index as u8 / 9))
    }

    /// `None` unless the puzzle is a plain 3×3×3.
    pub fn of(puzzle: &Puzzle, state: &State) -> Option<Self> {
        (puzzle.cube_size() == Some(3)).then(|| Self(from_fn(|index| state.colors()[index].index() as u8)))
    }

    /// As the engine has it.
    pub fn state(&self) -> State {
        State::from_colors(self.0.map(|color| ColorId::new(color.into())))
    }

    /// After some turns.
    pub fn after<'a>(&self, turns: impl IntoIterator<Item = &'a Turn>) -> Self {
        turns.into_iter().fold(*self, |cube, turn| cube.shuffled(turn.shuffle()))
    }

    /// After a rotation.
    pub fn held(&self, hold: &Rotation) -> Self {
        self.shuffled(&hold.shuffle)
    }

    fn shuffled(&self, sources: &Shuffle) -> Self {
        Self(from_fn(|index| self.0[usize::from(sources[index])]))
    }

    /// The colour of a face's centre.
    pub fn centre(&self, face: u8) -> u8 {
        self.0[usize::from(face) * 9 + 4]
    }

    /// Which colour each face has at its centre.
    pub fn frame(&self) -> ColorScheme {
        ColorScheme(from_fn(|face| self.centre(face as u8)))
    }

    /// With each colour renamed after the face whose centre shows it.
    pub fn centred(&self) -> Self {
        self.frame().recolored(self)
    }

    /// A bit for each sticker that has this colour.
    pub fn showing(&self, color: u8) -> u64 {
        self.0.iter().enumerate().fold(0, |mask, (index, &shown)| mask | u64::from(shown == color) << index)
    }

    /// A bit for each sticker that is on the face of its own number.
    pub fn at_home(&self) -> u64 {
        let bit = |(index, &color): (usize, &u8)| u64::from(usize::from(color) == index / 9) << index;
        self.0.iter().enumerate().map(bit).fold(0, |mask, bit| mask | bit)
    }

    /// Whether all these stickers are at home.
    pub fn has(&self, mask: u64) -> bool {
        self.at_home() & mask == mask
    }

    /// The turn of the top layer, or none, that brings all these stickers home.
    pub fn top_turn_for(&self, mask: u64) -> Option<Option<Turn>> {
        Turn::or_none(b'U').into_iter().find(|turn| self.after(turn).has(mask))
    }
}

/// A rotation of the whole cube.
#[derive(Debug)]
pub struct Rotation {
    /// The fewest rotations that make it.
    pub turns: Vec<Turn>,
    shuffle: Shuffle,
}

impl Rotation {
    /// All 24, the easiest first.
    pub fn all() -> &'static [Self] {
        static HOLDS: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
            let single = Turn::all_of("yxz");
            let double =
                single.iter().rev().flat_map(|&first| single.iter().map(move |&second| vec![first, second]));
            let mut holds: Vec<Rotation> = Vec::new();
            for turns in [vec![]].into_iter().chain(single.iter().map(|&turn| vec![turn])).chain(double) {
                let shuffle = Facelets(from_fn(|index| index as u8)).after(&turns).0;
                if holds.iter().all(|known| known.shuffle != shuffle) {
                    holds.push(Rotation { turns, shuffle });
                }
            }
            holds
        });
        &HOLDS
    }

    /// Those that bring the centre of this colour to this face, the easiest first.
    pub fn bringing(cube: &Facelets, color: u8, face: u8) -> impl Iterator<Item = &'static Self> {
        let centre = usize::from(face) * 9 + 4;
        Self::all().iter().filter(move |hold| cube.0[usize::from(hold.shuffle[centre])] == color)
    }

    /// The one that gives the centres this arrangement.
    pub fn into_frame(cube: &Facelets, frame: ColorScheme) -> &'static Self {
        let mut holds = Self::bringing(cube, frame.0[0], 0);
        holds.find(|hold| cube.held(hold).frame() == frame).unwrap_or(&Self::all()[0])
    }
}

/// Which colour belongs on each face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorScheme(pub [u8; 6]);

impl ColorScheme {
    /// All 24.
    pub fn all() -> impl Iterator<Item = Self> {
        Rotation::all().iter().map(|hold| Facelets::solved().held(hold).frame())
    }

    /// With each colour renamed after the face where it belongs.
    pub fn recolored(&self, cube: &Facelets) -> Facelets {
        let mut faces = [0; 6];
        (0..6).for_each(|face| faces[usize::from(self.0[face])] = face as u8);
        Facelets(cube.0.map(|color| faces[usize::from(color)]))
    }
}

/// The cube held some way, in its own colours and in those of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// For drawing and naming.
    pub colors: Facelets,
    /// For judging.
    pub plain: Facelets,
}

impl View {
    /// Judged against its own centres.
    pub fn new(colors: Facelets) -> Self {
        Self { colors, plain: colors.centred() }
    }

    /// Turned the easiest way to have this colour's centre at the bottom.
    pub fn standing_on(cube: &Facelets, bottom: u8) -> Self {
        Self::new(
            Rotation::bringing(cube, bottom, super::face::D).next().map_or(*cube, |hold| cube.held(hold)),
        )
    }

    /// This view, and those after `y`, `y2` and `y'`.
    pub fn all_round(self) -> [Self; 4] {
        const Y: [Turn; 3] = [Turn::new(b'y', 1); 3];
        from_fn(|quarters| Self::new(self.colors.after(&Y[..quarters])))
    }
}
