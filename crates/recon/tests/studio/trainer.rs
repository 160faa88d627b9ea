use std::collections::HashSet;

use hypertwist_recon::library::AlgSet;
use hypertwist_recon::trainer::{self, CaseTimes, Drill, DrillKind, TrainerRecord};
use hypertwist_recon::{OwnAlgorithms, Recon};

use crate::{after, draft, puzzle};

#[test]
fn there_are_57_oll_and_21_pll_cases() {
    let cases = trainer::cases();
    let names: Vec<String> = (1..=57).map(|number| format!("OLL {number}")).collect();
    assert!(cases.iter().take(57).map(|case| &case.name).eq(&names));
    assert_eq!(cases.iter().filter(|case| case.set == AlgSet::Pll).count(), 21);
    assert_eq!(cases.iter().map(|case| format!("{:?}", case.icon)).collect::<HashSet<_>>().len(), 78);
}

#[test]
fn each_drill_sets_up_its_case_without_spelling_the_answer() {
    let cube = puzzle("3x3x3");
    for (seed, case) in (0..).zip(trainer::cases()) {
        let drill = Drill::new(&[&case.name], seed).unwrap();
        let scramble = format!("z2 {}", drill.set_up);
        assert_eq!(after(&cube, &scramble), drill.state);
        assert!(!drill.is_solved_by(&cube, &drill.state));
        let first = &Recon::new(&cube, &draft(&scramble, ""))
            .suggestion_query(&cube, 0)
            .unwrap()
            .stored(&OwnAlgorithms::default())[0];
        assert_eq!(first.step.case, case.name);
        assert!(drill.set_up.split(' ').count() > first.length, "{}", drill.set_up);
        let solves = |turn: &&str| {
            drill.is_solved_by(&cube, &after(&cube, &format!("{scramble} {} {turn} x", first.moves)))
        };
        let endings = ["", "U", "U2", "U'"].iter().filter(|turn| solves(turn)).count();
        assert_eq!(endings, if case.set == AlgSet::Oll { 4 } else { 1 });
    }
}

#[test]
fn drills_vary_among_the_chosen_cases() {
    let drills: Vec<Drill> =
        (0..16).map(|seed| Drill::new(&["OLL 27", "T perm", "gone"], seed).unwrap()).collect();
    assert_eq!(drills.iter().map(|drill| &drill.case.name).collect::<HashSet<_>>().len(), 2);
    assert!(drills.iter().map(|drill| &drill.state).collect::<HashSet<_>>().len() > 10);
    assert_eq!(Drill::new(&["gone"], 0), None);
}

#[test]
fn the_answer_solves_each_drill_as_it_stands() {
    let cube = puzzle("3x3x3");
    let at_several_angles = trainer::cases().iter().chain(&trainer::cases()[57..]);
    for (seed, case) in (0..).zip(at_several_angles) {
        let drill = Drill::new(&[&case.name], seed).unwrap();
        assert!(drill.is_solved_by(&cube, &cube.after(&drill.state, drill.answer(&cube))), "{}", case.name);
    }
}

#[test]
fn times_are_kept_for_each_case_and_kind() {
    let mut record: TrainerRecord = ron::from_str(include_str!("../samples/trainer-1.ron")).unwrap();
    record.add(DrillKind::Real, "T perm", 900);
    (0..2_000).for_each(|_| record.add(DrillKind::Real, "T perm", 3_000));
    let times = |count, best_ms, recent_mean_ms| Some(CaseTimes { count, best_ms, recent_mean_ms });
    assert_eq!(record.times(DrillKind::Unsorted, "T perm"), times(2, 1_500, 1_750));
    assert_eq!(record.times(DrillKind::Real, "T perm"), times(1_000, 900, 3_000));
    assert_eq!(record.times(DrillKind::Screen, "T perm"), None);
    assert_eq!(record.times(DrillKind::Real, "OLL 27"), None);
}
