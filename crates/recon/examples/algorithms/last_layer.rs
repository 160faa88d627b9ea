//! ZBLL and CMLL: two halves that meet in the middle, and known algorithms run together.

use hypertwist_cube3::{Cube, Facelets, Turn};
use hypertwist_recon::cube;
use hypertwist_recon::cube::masks::F2L;
use hypertwist_recon::library::{self, AlgSet, Case};
use rustc_hash::FxHashMap;

use crate::{in_order, without_first_auf};

/// Faces, and the length of a half.
const HALVES: [(&str, usize); 4] = [("UR", 10), ("URD", 8), ("URF", 8), ("URL", 7)];
/// The algorithms kept for each case.
const KEPT: usize = 2;
const SETS: [AlgSet; 2] = [AlgSet::Zbll, AlgSet::Cmll];

/// The easiest algorithms so far for each case, at the angle that they meet it.
#[derive(Default)]
struct Best(FxHashMap<Case, Vec<(u32, Vec<Turn>)>>);

pub fn algorithms() -> [Vec<Vec<Turn>>; 2] {
    let mut best = Best::default();
    let known = known();
    known.iter().for_each(|turns| best.consider(turns));
    for (first, second) in known.iter().flat_map(|first| known.iter().map(move |second| (first, second))) {
        for between in Turn::AUFS {
            best.consider(&cube::cancelled(first.iter().chain(&between).chain(second).copied()));
        }
    }
    for (faces, length) in HALVES {
        meet_in_the_middle(&Turn::all_of(faces), length, &mut best);
    }
    SETS.map(|set| best.winners(set))
}

/// The standard algorithms that leave the cube held as it was, with their mirror images and inverses.
fn known() -> Vec<Vec<Turn>> {
    let all = library::standard().algorithms().iter().map(|algorithm| algorithm.turns.clone());
    let in_place = all.filter(|turns| Facelets::SOLVED.after(turns).has(F2L | cube::masks::CENTRES));
    let mirrored = in_place.flat_map(|turns| [turns.iter().map(|turn| turn.mirrored()).collect(), turns]);
    in_order(mirrored.flat_map(|turns: Vec<Turn>| [cube::inverse(&turns), turns]).collect())
}

/// Two sequences that leave the first two layers alike make an algorithm, one forwards and one backwards.
fn meet_in_the_middle(turns: &[Turn], length: usize, best: &mut Best) {
    let move_tables: Vec<_> = turns
        .iter()
        .map(|&turn| Cube::of_turn(turn))
        .map(|cube| [cube.edges.move_table(), cube.corners.move_table()])
        .collect();
    let Cube { edges, corners } = Cube::solved();
    // The positions of the first two layers' pieces, and the path there with a digit for each turn.
    let home: [u8; 12] =
        [&edges.positions()[4..], &corners.positions()[4..]].concat().try_into().expect("twelve");
    let mut halves = vec![(home, 0_u64)];
    let mut from = 0;
    for _ in 0..length {
        let end = halves.len();
        for index in from..end {
            let (positions, path) = halves[index];
            let last = (path > 0).then(|| turns[(path & 15) as usize - 1]);
            // A first turn of the top layer would only give the same algorithms at another angle.
            let useful = |turn: Turn| turn.may_follow(last) && (path > 0 || turn.letter() != 'U');
            for (digit, table) in move_tables.iter().enumerate().filter(|&(digit, _)| useful(turns[digit])) {
                let next = std::array::from_fn(|piece| table[piece / 8][usize::from(positions[piece])]);
                halves.push((next, path << 4 | (digit as u64 + 1)));
            }
        }
        from = end;
    }
    halves.sort_unstable();
    let spelled = |path: u64| -> Vec<Turn> {
        let digits = (0..16).rev().map(|place| (path >> (4 * place) & 15) as usize);
        digits.filter(|&digit| digit > 0).map(|digit| turns[digit - 1]).collect()
    };
    let face = |path: u64| (path & 15).div_ceil(3);
    for alike in halves.chunk_by(|a, b| a.0 == b.0) {
        for (&(_, out), &(_, back)) in alike.iter().flat_map(|out| alike.iter().map(move |back| (out, back)))
        {
            // Halves that end on the same face, or differ much in length, are met elsewhere too.
            let longer_by = out.checked_ilog2().map_or(0, |bits| bits / 4 + 1) as i32
                - back.checked_ilog2().map_or(0, |bits| bits / 4 + 1) as i32;
            if face(out) != face(back) && (0..=1).contains(&longer_by) {
                best.consider(&cube::cancelled(
                    spelled(out).into_iter().chain(cube::inverse(&spelled(back))),
                ));
            }
        }
    }
}

impl Best {
    fn consider(&mut self, turns: &[Turn]) {
        let turns = without_first_auf(turns);
        let turns =
            &turns[..turns.len() - usize::from(turns.last().is_some_and(|turn| turn.letter() == 'U'))];
        let case_cube = Facelets::SOLVED.after(&cube::inverse(turns));
        let entry = (cube::fingertrick_cost(turns), turns.to_vec());
        for case in SETS.into_iter().flat_map(|set| Case::shown(set, &case_cube)) {
            let kept = self.0.entry(case).or_default();
            if !kept.contains(&entry) {
                kept.push(entry.clone());
                kept.sort();
                kept.truncate(KEPT);
            }
        }
    }

    /// Cases that differ by turns of the top layer, before or after, are one case.
    fn winners(&self, set: AlgSet) -> Vec<Vec<Turn>> {
        let mut by_case: FxHashMap<_, Vec<Vec<Turn>>> = FxHashMap::default();
        for (_, turns) in self.0.values().flatten() {
            let angles = Turn::AUFS.into_iter().flat_map(|after| Turn::AUFS.map(|before| (after, before)));
            let case_cube = angles.map(|(after, before)| {
                Facelets::SOLVED.after(&after).after(&cube::inverse(turns)).after(&before)
            });
            let shown = case_cube
                .filter(|case_cube| !Case::shown(set, case_cube).is_empty())
                .filter_map(|case_cube| case_cube.cubies());
            let least =
                shown.map(|pieces| (pieces.corners, (set == AlgSet::Zbll).then_some(pieces.edges))).min();
            if let Some(case) = least {
                by_case.entry(case).or_default().push(turns.clone());
            }
        }
        by_case.into_values().flat_map(|all| in_order(all).into_iter().take(KEPT)).collect()
    }
}
