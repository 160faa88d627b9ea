use std::time::Duration;

use super::*;

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[test]
fn random_cubes_are_solved_within_the_limit_on_any_number_of_threads() {
    for (moves, count) in [(20, 200), (19, 20)] {
        for threads in [1, 2].map(NonZeroUsize::new) {
            for cube in random_cubes(count) {
                let (length, _) = run(Search { threads, ..at_most(moves) }, &cube, &SMALL);
                assert!(length.is_some_and(|length| length <= moves));
            }
        }
    }
}

/// An ending missing from a table, or a branch dropped in error, would hide some scramble's own way back.
#[test]
fn no_scramble_is_shorter_than_what_is_proved_for_it() {
    let mut scrambler = Scrambler::new(2);
    for case in 0..1500 {
        // Half of them start or end with a stretch in a subgroup, where cosets are symmetric.
        let (length, subgroup_stretch) = (1 + case % 12, [0..0, 0..7, 0..0, 4..12][case / 12 % 4].clone());
        let turn = |place| {
            let (face, quarters) = (Face::ALL[scrambler.below(6)], 1 + scrambler.below(3) as u8);
            let is_half = subgroup_stretch.contains(&place) && face.index() % 3 != case / 48 % 3;
            Turn::outer(face).times(if is_half { 2 } else { quarters })
        };
        let turns: Vec<Turn> = (0..length).map(turn).collect();
        let cube = after(Cube::solved(), &turns);
        let proved = run(OPTIMAL, &cube, &SMALL);
        assert!(matches!(proved, (Some(fewest), true) if fewest <= length), "{turns:?}");
        assert_eq!(run(OPTIMAL, &cube.inverse(), &TINY), proved, "{turns:?}");
    }
}

#[test]
fn proofs_in_quarter_turns_are_no_longer_than_their_scrambles() {
    let (mut scrambler, search) = (Scrambler::new(3), Search { metric: Metric::Qtm, ..OPTIMAL });
    for length in (1..=13).cycle().take(260) {
        let turn = |_| Turn::outer(Face::ALL[scrambler.below(6)]).times(1 + 2 * scrambler.below(2) as u8);
        let cube = after(Cube::solved(), &(0..length).map(turn).collect::<Vec<_>>());
        assert!(matches!(run(search, &cube, &SMALL), (Some(fewest), true) if fewest <= length));
    }
}

#[test]
fn patterns_have_their_published_distances() {
    for (moves, half, quarter) in
        [("U2 D2 F2 B2 L2 R2", 6, 12), ("U D' R L' F B' U D'", 8, 8), ("F2 B2 U D' R2 L2 U D'", 8, 12)]
    {
        for (metric, fewest) in [(Metric::Htm, half), (Metric::Qtm, quarter)] {
            assert_eq!(
                run(Search { metric, ..OPTIMAL }, &scrambled(moves), &SMALL),
                (Some(fewest), true),
                "{moves}"
            );
        }
    }
}

#[test]
fn symmetric_cubes_and_those_in_the_subgroup_are_solved_in_twenty() {
    let patterns = [
        SUPERFLIP,
        &format!("{SUPERFLIP} U2 D2 F2 B2 L2 R2"),
        &format!("{SUPERFLIP} F2 B2 U D' R2 L2 U D'"),
        "F L F U' R U F2 L2 U' L' B D' B' L2 U",
        "U R2 D' F2 U2 B2 D L2 U' F2 D2 R2 U B2 L2 D' F2 U R2 D B2 U' L2 D2 F2 U",
    ];
    for moves in patterns {
        assert!(run(at_most(20), &scrambled(moves), &SMALL).0.is_some(), "{moves}");
    }
}

/// Only one of the starts that look alike is tried, and it must be enough.
#[test]
fn proofs_for_symmetric_cubes_miss_nothing() {
    let mut scrambler = Scrambler::new(4);
    for case in 0..12 {
        let pair = |place: usize| {
            let (face, quarters) = (Face::ALL[(place + case) % 3], 1 + scrambler.below(3) as u8);
            let turn = Turn::outer(face).times(quarters);
            let partner = Turn { face: face.opposite(), ..turn };
            [turn, if case % 2 == 0 { partner } else { partner.inverse() }]
        };
        let cube = after(Cube::solved(), &(0..7).flat_map(pair).collect::<Vec<_>>());
        assert!(matches!(run(OPTIMAL, &cube, &SMALL), (Some(..=14), true)), "case {case}");
    }
}

#[test]
fn a_limit_that_cannot_be_met_is_disproved_or_given_up() {
    let cube = scrambled("R U2 F' L D B2 R' F U' L2 B D'");
    assert_eq!(run(at_most(11), &cube, &SMALL), (None, true));
    assert_eq!(run(at_most(0), &cube, &SMALL), (None, true));
    assert_eq!(run(at_most(12), &cube, &SMALL).0, Some(12));
    assert_eq!(run(at_most(13), &scrambled(SUPERFLIP), &TINY), (None, false));
}

#[test]
fn nothing_is_proved_beyond_the_reach_or_when_time_runs_out() {
    let hurried = Search { stop: StopCondition::Shorter(Duration::ZERO), ..OPTIMAL };
    for cube in random_cubes(5) {
        assert!(!run(OPTIMAL, &cube, &TINY).1);
        assert!(matches!(run(hurried, &cube, &SMALL), (Some(_), false)));
    }
}

#[test]
fn a_cancelled_search_or_generation_gives_nothing() {
    let job = Job::default();
    job.cancel();
    let endless = Search { stop: StopCondition::Shorter(Duration::MAX), ..OPTIMAL };
    assert!(endless.run(&scrambled(SUPERFLIP), &TINY, &job).is_err());
    assert!(Tables::make(Size::SMALL, None, &job).is_err());
}
