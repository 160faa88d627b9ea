//! Carrying twists to another part of the puzzle, or into a mirror.

use glam::{DMat4, DVec4};
use hypertwist_puzzle::{Axis, Puzzle, Twist};

const CLOSE: f64 = 1e-6;

/// The twist that does, after a symmetry of the puzzle, what this one did before it.
pub(super) fn carried(puzzle: &Puzzle, twist: Twist, symmetry: &DMat4) -> Twist {
    let (axis, reversed) =
        axis_after(puzzle, puzzle.axis_of(twist), symmetry).expect("a symmetry keeps the cuts");
    let grip = puzzle.grip(twist.grip);
    let [from, to] = grip.plane.map(|direction| *symmetry * direction);
    // 1 for a grip that turns the same plane the same way, and -1 for the other way.
    let sense = |id| {
        let [a, b] = puzzle.grip(id).plane;
        a.dot(from) * b.dot(to) - a.dot(to) * b.dot(from)
    };
    // In 4D each plane has a grip at either end. The one that the symmetry leads to reads most naturally.
    let spin = *symmetry * grip.spin;
    let grip = *(axis.grips.iter())
        .find(|&&id| puzzle.grip(id).spin.abs_diff_eq(spin, CLOSE))
        .expect("a symmetry takes each grip to a grip");
    Twist {
        grip,
        layers: if reversed { twist.layers.reversed(axis.layer_count()) } else { twist.layers },
        amount: if sense(grip) > 0.0 { twist.amount } else { -twist.amount },
    }
}

/// The axis with the same cuts that a map takes this one to, and whether that points the other way.
fn axis_after<'a>(puzzle: &'a Puzzle, axis: &Axis, map: &DMat4) -> Option<(&'a Axis, bool)> {
    let direction = *map * axis.direction;
    [false, true].into_iter().find_map(|reversed| {
        let (sign, count) = (if reversed { -1.0 } else { 1.0 }, axis.cuts.len());
        let cut = |index: usize| sign * axis.cuts[if reversed { count - 1 - index } else { index }];
        let is_image = |other: &&Axis| {
            other.direction.abs_diff_eq(sign * direction, CLOSE)
                && other.cuts.len() == count
                && (0..count).all(|index| (other.cuts[index] - cut(index)).abs() < CLOSE)
        };
        Some((puzzle.axes().iter().find(is_image)?, reversed))
    })
}

/// Twists that do the same with the puzzle held still, and the rotation that they leave out.
pub(super) fn without_rotations(puzzle: &Puzzle, twists: &[Twist]) -> (Vec<Twist>, DMat4) {
    let (mut kept, mut rotation) = (Vec::new(), DMat4::IDENTITY);
    for &twist in twists {
        if puzzle.is_rotation(twist) {
            rotation = puzzle.turn(twist.grip, puzzle.shortest_way(twist).amount.into()) * rotation;
        } else {
            kept.push(carried(puzzle, twist, &rotation.transpose()));
        }
    }
    (kept, rotation)
}

/// One symmetry that turns the puzzle into its mirror image, if it has any. With the rotations it gives them all.
pub(super) fn reflection(puzzle: &Puzzle) -> Option<DMat4> {
    let poles: Vec<DVec4> = puzzle.faces().iter().map(|face| face.plane.pole()).collect();
    // A map is fixed by where it takes a few independent poles.
    let (mut base, mut rests) = (Vec::new(), poles.clone());
    for _ in 0..puzzle.dimension() {
        let farthest = (0..rests.len()).max_by(|&a, &b| rests[a].length().total_cmp(&rests[b].length()))?;
        let direction = rests[farthest];
        rests.iter_mut().for_each(|rest| *rest = rest.reject_from(direction));
        base.push(poles[farthest]);
    }
    let matrix = |c: &[DVec4]| DMat4::from_cols(c[0], c[1], c[2], c.get(3).copied().unwrap_or(DVec4::W));
    let from_base = matrix(&base).inverse();
    let is_reflection = |images: &[DVec4]| {
        let map = matrix(images) * from_base;
        let keeps = |&pole: &DVec4| poles.iter().any(|other| other.abs_diff_eq(map * pole, CLOSE));
        (map.determinant() < 0.0
            && poles.iter().all(keeps)
            && puzzle.lines().all(|(_, axis)| axis_after(puzzle, axis, &map).is_some()))
        .then_some(map)
    };
    search(&base, &poles, &[], &is_reflection)
}

/// Tries each way to go on choosing poles that lie to one another as those of the base do.
fn search(
    base: &[DVec4],
    poles: &[DVec4],
    chosen: &[DVec4],
    accept: &dyn Fn(&[DVec4]) -> Option<DMat4>,
) -> Option<DMat4> {
    let Some(next) = base.get(chosen.len()) else { return accept(chosen) };
    let fits = |pole: &&DVec4| {
        chosen
            .iter()
            .chain([*pole])
            .zip(base)
            .all(|(image, of)| (image.dot(**pole) - of.dot(*next)).abs() < CLOSE)
    };
    poles.iter().filter(fits).find_map(|&pole| search(base, poles, &[chosen, &[pole]].concat(), accept))
}
