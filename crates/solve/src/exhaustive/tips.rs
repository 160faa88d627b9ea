//! Tips: pieces that turn alone, and otherwise ride on the piece beneath them.

use hypertwist_puzzle::{Metric, PiecePosition, Puzzle, State, StickerPosition, Twist};

/// A puzzle's basic twists, parted into those of each tip and the rest.
pub(super) struct Tips {
    tips: Vec<Tip>,
    body_twists: Vec<Twist>,
}

struct Tip {
    twists: Vec<Twist>,
    /// Each of its slots, and the slot on the same face of the piece that it rides on.
    pairs: Vec<(StickerPosition, StickerPosition)>,
}

impl Tips {
    /// Finds none unless every piece that turns alone is a tip.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::split(puzzle)
            .unwrap_or_else(|| Self { tips: Vec::new(), body_twists: puzzle.basic_twists().to_vec() })
    }

    fn split(puzzle: &Puzzle) -> Option<Self> {
        let (alone, body_twists): (Vec<Twist>, Vec<Twist>) =
            puzzle.basic_twists().iter().partition(|&&twist| lone_piece(puzzle, twist).is_some());
        let mut pieces: Vec<PiecePosition> =
            alone.iter().filter_map(|&twist| lone_piece(puzzle, twist)).collect();
        pieces.sort_unstable();
        pieces.dedup();
        let tip = |&piece: &PiecePosition| {
            let turns_it = |twist: &Twist| lone_piece(puzzle, *twist) == Some(piece);
            let mut body =
                (0..puzzle.pieces().len()).map(PiecePosition::new).filter(|other| !pieces.contains(other));
            let pairs = body.find_map(|base| riding_pairs(puzzle, &body_twists, piece, base))?;
            Some(Tip { twists: alone.iter().copied().filter(turns_it).collect(), pairs })
        };
        let tips = pieces.iter().map(tip).collect::<Option<_>>()?;
        Some(Self { tips, body_twists })
    }

    pub fn twists(&self) -> impl Iterator<Item = &[Twist]> {
        self.tips.iter().map(|tip| &tip.twists[..])
    }

    pub fn body_twists(&self) -> &[Twist] {
        &self.body_twists
    }

    /// The cheapest twist for each tip whose colours do not match those beneath it.
    pub fn align(&self, puzzle: &Puzzle, state: &State, metric: Metric) -> Vec<Twist> {
        let aligning_twist = |tip: &Tip| {
            let aligning =
                tip.twists.iter().copied().filter(|&twist| tip.is_aligned(&puzzle.after(state, [twist])));
            aligning.min_by_key(|&twist| puzzle.length(&[twist], metric))
        };
        self.tips.iter().filter(|tip| !tip.is_aligned(state)).filter_map(aligning_twist).collect()
    }
}

impl Tip {
    fn is_aligned(&self, state: &State) -> bool {
        self.pairs.iter().all(|&(tip, base)| state.color(tip) == state.color(base))
    }
}

/// The only piece that a twist moves, if it moves just one.
fn lone_piece(puzzle: &Puzzle, twist: Twist) -> Option<PiecePosition> {
    let mut pieces = puzzle.moved(twist).map(|(from, _)| puzzle.sticker(from).piece);
    let first = pieces.next()?;
    pieces.all(|piece| piece == first).then_some(first)
}

/// The slots of `tip` and `base` face by face, if the two show the same faces and always turn together.
fn riding_pairs(
    puzzle: &Puzzle,
    twists: &[Twist],
    tip: PiecePosition,
    base: PiecePosition,
) -> Option<Vec<(StickerPosition, StickerPosition)>> {
    let together = |&twist: &Twist| puzzle.turns_piece(twist, tip) == puzzle.turns_piece(twist, base);
    let beneath = |&slot: &StickerPosition| {
        let on_same_face =
            |other: &&StickerPosition| puzzle.sticker(**other).face == puzzle.sticker(slot).face;
        Some((slot, *puzzle.piece(base).slots.iter().find(on_same_face)?))
    };
    twists.iter().all(together).then(|| puzzle.piece(tip).slots.iter().map(beneath).collect())?
}
