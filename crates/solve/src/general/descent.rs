//! Undoes a few twists of a puzzle that has too many to search, by making the one that mends most, again and again.

use hypertwist_puzzle::{Cancelled, ColorId, Job};

use super::moves::{MoveId, Word};
use super::plan::Plan;

const MOST_TWISTS: usize = 40;

/// One of the starts, and a word that solves it. None if the state is well mixed, or the descent gets stuck.
pub(super) fn find(plan: &Plan, starts: &[Vec<ColorId>], job: &Job) -> Result<Option<(usize, Word)>, Cancelled> {
    let wrong = |colors: &[ColorId]| colors.iter().zip(&plan.solved).filter(|(color, solved)| color != solved).count();
    let nearest = (0..starts.len()).min_by_key(|&start| wrong(&starts[start]));
    let Some(start) = nearest.filter(|&start| 2 * wrong(&starts[start]) < plan.solved.len()) else { return Ok(None) };
    let (mut colors, mut word) = (starts[start].clone(), Word::new());
    while colors != plan.solved {
        job.check()?;
        let fits = |from: u16, to: u16| i32::from(colors[usize::from(from)] == plan.solved[usize::from(to)]);
        let gain = |id: MoveId| plan.moves.pairs(id).map(|(from, to)| fits(from, to) - fits(to, to)).sum::<i32>();
        match plan.moves.ids().map(|id| (gain(id), id)).max() {
            Some((1.., id)) if word.len() < MOST_TWISTS => {
                plan.moves.apply(&mut colors, &[id]);
                word.push(id);
            }
            _ => return Ok(None),
        }
    }
    Ok(Some((start, word)))
}
