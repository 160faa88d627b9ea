use std::collections::HashSet;

use hypertwist_cube3::{Face, Facelets, Turn};
use hypertwist_recon::OwnAlgorithms;
use hypertwist_recon::cube;
use hypertwist_recon::cube::masks::*;
use hypertwist_recon::library::{self, AlgSet, Library};

fn libraries() -> [&'static Library; 2] {
    [library::standard(), library::searched()]
}

/// Every state that these sequences reach, as `key` tells them apart.
fn closure(generators: &[&str], key: impl Fn(&Facelets) -> Vec<u8>) -> Vec<Facelets> {
    let generators: Vec<Vec<Turn>> = generators.iter().map(|moves| cube::parse(moves).unwrap()).collect();
    let (mut found, mut seen, mut next) =
        (vec![Facelets::SOLVED], HashSet::from([key(&Facelets::SOLVED)]), 0);
    while let Some(&state) = found.get(next) {
        found.extend(
            generators.iter().map(|turns| state.after(turns)).filter(|state| seen.insert(key(state))),
        );
        next += 1;
    }
    found
}

fn is_done(set: AlgSet, after: &Facelets) -> bool {
    match set {
        AlgSet::Pair => after.has(CROSS),
        AlgSet::Oll => after.centred().has(F2L | TOP_FACE),
        AlgSet::Pll | AlgSet::Zbll => after.centred().auf_for(ALL).is_some(),
        AlgSet::Cmll => after.auf_for(BLOCKS | TOP_CORNERS).is_some(),
    }
}

/// Every state has an algorithm that works, and none is offered that does not.
fn assert_covered(set: AlgSet, states: &[Facelets]) {
    for state in states.iter().filter(|state| !is_done(set, state)) {
        let offered: Vec<_> = libraries().iter().flat_map(|library| library.solutions(set, state)).collect();
        assert!(!offered.is_empty(), "{set:?} {state:?}");
        for (turns, _) in offered {
            assert!(is_done(set, &state.after(&turns)), "{}", cube::print(&turns));
        }
    }
}

const SUNE: &str = "R U R' U R U2 R'";
const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

#[test]
fn each_entry_is_found_for_its_own_case() {
    for library in libraries() {
        for algorithm in library.algorithms() {
            let case_cube = Facelets::SOLVED.after(&cube::inverse(&algorithm.turns));
            let case_cube = if algorithm.set == AlgSet::Cmll { case_cube } else { case_cube.centred() };
            let mut found = library.solutions(algorithm.set, &case_cube);
            assert!(found.any(|(_, found)| found == algorithm), "{algorithm:?}");
            let names = library.solutions(algorithm.set, &case_cube).map(|(_, other)| &other.name);
            assert!(
                names.into_iter().all(|name| *name == algorithm.name),
                "{} has two names",
                algorithm.case_name()
            );
        }
    }
}

#[test]
fn every_last_layer_case_has_an_entry_at_every_angle() {
    let all = |state: &Facelets| state.0.map(|color| color as u8).to_vec();
    let orientations =
        closure(&["U", SUNE, "F R U R' U' F'"], |state| state.showing(Face::U).to_le_bytes().to_vec());
    let permutations = closure(&["U", T_PERM, "M2 U M U2 M' U M2"], all);
    let mut edges_oriented = closure(&["U", SUNE, T_PERM], all);
    let corners = closure(&["U", SUNE, T_PERM], |state| state.cubies().unwrap().corners.positions().to_vec());
    assert_eq!(
        [&orientations, &permutations, &edges_oriented, &corners].map(Vec::len),
        [216, 288, 7_776, 648]
    );
    edges_oriented.retain(|state| !state.has(TOP_FACE));
    assert_covered(AlgSet::Oll, &orientations);
    assert_covered(AlgSet::Pll, &permutations);
    assert_covered(AlgSet::Zbll, &edges_oriented);
    assert_covered(AlgSet::Cmll, &corners);
}

#[test]
fn every_pair_has_an_entry_wherever_its_pieces_are() {
    let triggers = ["U", "R U R'", "F' U F", "R' U R", "L U L'", "L' U L"];
    for (slot, pair) in PAIRS.into_iter().enumerate() {
        let positions = |state: &Facelets| cube::pair_positions(&state.cubies().unwrap(), slot);
        let states = closure(&triggers, |state| positions(state).to_vec());
        assert_eq!(states.len(), 16 * 24);
        for state in &states[1..] {
            let [edge, corner] = positions(state).map(usize::from);
            // An algorithm must leave alone every slot that holds neither piece, whatever is in it.
            let is_bystander = |&other: &usize| {
                let [home_edge, home_corner] = cube::PAIR_PIECES[other];
                other != slot && home_edge != edge / 2 && home_corner != corner / 3
            };
            let kept = (0..4).filter(is_bystander).fold(CROSS, |mask, other| mask | PAIRS[other]);
            let works =
                |turns: &[Turn]| state.after(turns).has(pair) && Facelets::SOLVED.after(turns).has(kept);
            assert!(
                library::searched().solutions(AlgSet::Pair, state).any(|(turns, _)| works(&turns)),
                "{slot} {edge} {corner}"
            );
        }
    }
}

#[test]
fn own_algorithms_are_imported_line_by_line() {
    let mut own = OwnAlgorithms::default();
    let text = format!(
        "\u{feff}Sune: {SUNE}\r\n\r\nR U Q\r\nT perm\t{T_PERM}\r\nR D\r\n[F: [R, U]]\r\n({SUNE})99\r\n{SUNE}"
    );
    let mistakes: Vec<_> = own.import(&text).iter().map(|mistake| (mistake.line, mistake.column)).collect();
    assert_eq!(mistakes, [(3, 5), (5, 1), (7, 1)]);
    let kinds: Vec<_> = own.algorithms().iter().map(|algorithm| (&*algorithm.name, algorithm.set)).collect();
    assert_eq!(kinds, [("Sune", AlgSet::Oll), ("T perm", AlgSet::Pll), ("", AlgSet::Oll)]);
    own.remove(1);
    assert_eq!(
        own.export().lines().skip(1).collect::<Vec<_>>(),
        [&format!("{SUNE} // Sune"), "F R U R' U' F'"]
    );
}

#[test]
fn the_first_format_of_a_list_reads_and_writes() {
    let (sample, mut own) = (include_str!("../samples/algorithms-1.txt"), OwnAlgorithms::default());
    assert_eq!(own.import(sample), []);
    assert_eq!(own.export(), sample.replace("\r\n", "\n"));
    assert!(own.import(&sample.replace("format 1", "format 2"))[0].message.contains("newer"));
}
