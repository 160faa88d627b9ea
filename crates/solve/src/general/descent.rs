//! Undoes a few twists of a puzzle that has too many to search, by a narrow beam search on the wrong stickers.

use hypertwist_puzzle::{Cancelled, ColorId, Job};
use rustc_hash::FxHashSet;

use super::moves::{MoveId, Word};
use super::plan::Plan;

/// Twists that overlap a little can be undone in the wrong order for nearly the same gain, so several are followed.
const BREADTH: usize = 12;
const MOST_TWISTS: usize = 16;

/// One of the starts, and a word that solves it. None if the state is well mixed, or the search gets stuck.
pub(super) fn find(
    plan: &Plan,
    starts: &[Vec<ColorId>],
    job: &Job,
) -> Result<Option<(usize, Word)>, Cancelled> {
    let (moves, solved) = (&plan.moves, &plan.solved);
    let wrong =
        |colors: &[ColorId]| colors.iter().zip(solved).filter(|(color, wanted)| color != wanted).count();
    let nearest = (0..starts.len()).min_by_key(|&start| wrong(&starts[start]));
    let Some(start) = nearest.filter(|&start| 3 * wrong(&starts[start]) < solved.len()) else {
        return Ok(None);
    };
    let mut beam = vec![(starts[start].clone(), Word::new())];
    for _ in 0..MOST_TWISTS {
        let mut children: Vec<(usize, usize, MoveId)> = Vec::new();
        for (parent, (colors, _)) in beam.iter().enumerate() {
            job.check()?;
            let misses =
                |from: u16, to: u16| usize::from(colors[usize::from(from)] != solved[usize::from(to)]);
            let before = wrong(colors);
            for block in moves.blocks() {
                let inside: usize = block.slots.iter().map(|&slot| misses(slot, slot)).sum();
                let after =
                    |id| before - inside + moves.pairs(id).map(|(from, to)| misses(from, to)).sum::<usize>();
                let all = block.ids.clone().map(|id| (after(id), parent, id));
                // One move of each block is followed, or the turns of one layer would crowd out all others.
                children.extend(all.min().filter(|&(after, ..)| after < before));
            }
        }
        children.sort_unstable();
        let grown = children.into_iter().map(|(_, parent, id)| {
            let (colors, word) = &beam[parent];
            (moves.after(colors, &[id]), [word, &[id][..]].concat())
        });
        let mut seen = FxHashSet::default();
        beam = grown.filter(|(colors, _)| seen.insert(super::hash(colors))).take(BREADTH).collect();
        if let Some((_, word)) = beam.first().filter(|(colors, _)| colors == solved) {
            return Ok(Some((start, word.clone())));
        }
    }
    Ok(None)
}
