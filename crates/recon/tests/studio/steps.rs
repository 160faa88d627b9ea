use hypertwist_puzzle::ColorId;
use hypertwist_recon::{Draft, Method, Paint, Rewrite, StepKind, pattern};

use crate::{CFOP, after, draft, puzzle, recon, undoing};

fn words(draft: &Draft) -> String {
    recon(draft).steps.iter().map(|step| step.kind.word()).collect::<Vec<_>>().join(" ")
}

fn labels(draft: &Draft) -> Vec<String> {
    recon(draft).steps.iter().map(|step| step.label()).collect()
}

const ROUX: &str = "z\nF' D L2 B U' F D2 L\nR U M' U' r U2 R' U R2 U' r' U R\nF R U R' U' F'\nM' U M'\nM2 U2 M' U2 M' U' M2 U\nM' U2 M U2";

#[test]
fn a_pattern_says_where_each_piece_is() {
    let cube = puzzle("3x3x3");
    let of = |moves| pattern(&cube, &after(&cube, moves)).unwrap();
    assert_eq!(of("x y"), "abcdefghijklehkbnqtwabcdef");
    assert_eq!(of("R U R' U'"), "acidefghbjklmkgbfqtwabcdef");
    assert_eq!(of("R y"), of("F"));
    assert_eq!(of("M"), of("L' R x'"));
    let impossible =
        |from: &str, to| cube.parse_state(&cube.print_state(&cube.solved()).replacen(from, to, 1)).unwrap();
    assert_eq!(pattern(&cube, &impossible("RRR", "RUR")), None, "an edge with one colour twice");
    assert_eq!(pattern(&cube, &impossible("RRR", "RFR")), None, "an edge that is there twice");
    let pocket = puzzle("2x2x2");
    assert_eq!(pattern(&pocket, &pocket.solved()), None);
}

#[test]
fn cfop_is_named_from_the_state_and_not_the_comments() {
    let solve = undoing(&CFOP.replace('\n', " // PLL\n"));
    assert_eq!(words(&solve), "inspection cross f2l f2l f2l f2l oll pll auf");
    let names = labels(&solve);
    assert_eq!(
        [&*names[1], &names[2], &names[6], &names[7]],
        ["Yellow cross", "Blue-orange pair", "OLL 7", "T perm"]
    );
    let steps = recon(&solve).steps;
    assert_eq!([2, 3].map(|line| steps[line].slot.unwrap()), ["front right", "front left"]);
    assert_eq!(recon(&solve).method(), Some(Method::Cfop));
}

#[test]
fn neither_the_colour_nor_the_orientation_matters() {
    let cube = puzzle("3x3x3");
    for rotation in ["x", "z'", "x2 y", "z y2"] {
        let mut solve = undoing(&format!("{CFOP} {rotation}"));
        solve.scramble = format!("{rotation} z {}", solve.scramble);
        assert_eq!(words(&solve), "inspection cross f2l f2l f2l f2l oll pll auf");
        solve.rewrite(&cube, Rewrite::RemoveRotations).unwrap();
        assert_eq!(labels(&solve)[6..], ["OLL 7", "T perm", "AUF"]);
    }
}

#[test]
fn steps_may_be_joined_or_left_unfinished() {
    let joined = CFOP
        .replace("F'\nU R", "F' U R")
        .replace("R'\nU' L'", "R' U' L'")
        .replace("r U R' U R", "r U R'\nU R");
    assert_eq!(words(&undoing(&joined)), "inspection xcross f2l f2l oll oll pll auf");
    let names = labels(&undoing(&joined));
    assert!(names[3].contains(" pairs"), "{names:?}");
    assert_eq!(names[4..6], ["OLL 7, begun", "OLL 7"]);
}

#[test]
fn the_last_layer_has_many_ways() {
    let sune = "R U R' U R U2 R'";
    assert_eq!(labels(&undoing(sune)), ["OLL 27, PLL skip"]);
    assert_eq!(
        labels(&undoing(&format!("F R U R' U' F'\n{sune}\nM2 U M2 U2 M2 U M2")))[..2],
        ["Edge orientation", "OLL 27"]
    );
    assert_eq!(labels(&undoing("R U' L' U R' U' L\nM2 U M2 U2 M2 U M2")), ["COLL Sune", "H perm"]);
    assert_eq!(labels(&undoing("R U' L' U R' U' L\nU")), ["ZBLL Sune", "AUF"]);
    assert!(labels(&undoing("R U R'\nM2 U M2 U2 M2 U M2"))[0].ends_with("pair, OLL skip"));
}

#[test]
fn other_methods_are_told_apart() {
    let solve = undoing(ROUX);
    assert_eq!(
        (recon(&solve).method(), &*words(&solve)),
        (Some(Method::Roux), "inspection fb sb cmll eo ulur lse")
    );
    let ending = "R U2 R' U R2 U' R' U R2 U R\nR U R' U R U2 R'\nM2 U M2 U2 M2 U M2";
    let zz = undoing(&format!("F R' D B L2 F D\nL U' R2 L2 U R' L' U2 L U' L2\n{ending}"));
    assert_eq!((recon(&zz).method(), &*words(&zz)), (Some(Method::Zz), "eoline block f2l oll pll"));
    let petrus = undoing(&format!("D L' B2 D R B L\nF R' U F2 R U' F\nR U F' U2 F R' F R F'\n{ending}"));
    assert_eq!(
        (recon(&petrus).method(), &*words(&petrus)),
        (Some(Method::Petrus), "block block eo f2l oll pll")
    );
    let apb = undoing(&format!("D L' B2 D F B L\nr U M2 U' r U2 r2\nR U F' U2 F R' F R F'\n{ending}"));
    assert_eq!((recon(&apb).method(), &*words(&apb)), (Some(Method::Apb), "fb block eo f2l oll pll"));
}

#[test]
fn a_cross_with_two_lucky_corners_is_not_a_first_block() {
    let scramble = "R' D' F D' R2 U B' F' R B2 R2 U F' L' R U' D2 B2 D' R2 D2 F D";
    assert_eq!(words(&draft(scramble, "x2 U2 R2 L F D'")), "cross");
}

#[test]
fn an_icon_shows_the_case_that_was_met() {
    let step = &recon(&undoing("R U R' U R U2 R'")).steps[0];
    let shapes = step.icon.shapes();
    let count = |paint| shapes.iter().filter(|shape| shape.paint == paint).count();
    assert_eq!((count(Paint::Sticker(ColorId::new(0))), count(Paint::Blank)), (9, 3));
    let arrows = |moves| {
        let shapes = recon(&undoing(moves)).steps[0].icon.shapes();
        shapes.iter().filter(|shape| shape.points.len() == 3).count()
    };
    assert_eq!(["M2 U M U2 M' U M2 U", "M2 U M2 U2 M2 U M2 U2"].map(arrows), [3, 4]);
    for shape in recon(&undoing(CFOP)).steps.iter().flat_map(|step| step.icon.shapes()) {
        assert!(shape.points.as_flattened().iter().all(|at| (-1e-6..=1.001).contains(at)), "{shape:?}");
    }
}

#[test]
fn steps_become_comments_where_there_are_none() {
    let solve = undoing("R U R' U R U2 R'\n\nM2 U M2 U2 M2 U M2 // mine\nU //");
    assert_eq!(
        recon(&solve).commented(),
        "R U R' U R U2 R' // OLL 27\n\nM2 U M2 U2 M2 U M2 // mine\nU // AUF"
    );
}

fn timed(id: &str, solution: &str) -> Draft {
    let (puzzle, solve) = (puzzle(id), undoing(solution));
    let twists = puzzle.parse_moves(solution).unwrap().into_iter().zip((1..).map(|n| n * 100));
    Draft::from_solve(&puzzle, &puzzle.parse_moves(&solve.scramble).unwrap(), &twists.collect::<Vec<_>>())
}

#[test]
fn a_timed_solve_is_split_into_its_steps() {
    let split = timed("3x3x3", CFOP);
    assert_eq!(words(&split), "inspection cross f2l f2l f2l f2l oll pll auf");
    assert_eq!(split.splits_ms[..4], [None, Some(900), Some(400), Some(400)]);
    assert_eq!(split.time_ms, Some(split.splits_ms.iter().flatten().sum()));
    assert!(split.solution.ends_with("// T perm\nU2 // AUF"));
    assert!(words(&timed("3x3x3", ROUX)).starts_with("inspection fb sb cmll"));
    let other = timed("megaminx", "(R U)13");
    assert_eq!((recon(&other).solved, other.splits_ms), (true, [1_200, 1_200, 200].map(Some).to_vec()));
}

#[test]
fn a_pll_skip_takes_no_move_from_the_oll() {
    let split = recon(&timed("3x3x3", "R U R' U R U2 R'"));
    assert_eq!(
        (split.steps.len(), split.steps[0].kind, split.solution.lines()[0].counts.stm),
        (1, StepKind::Oll, 7)
    );
    let paints: Vec<Paint> = split.steps[0].icon.shapes().iter().map(|shape| shape.paint).collect();
    let is_lit = |color| paints.contains(&Paint::Sticker(ColorId::new(color)));
    assert_eq!((0..6).filter(|&color| is_lit(color)).collect::<Vec<_>>(), [0], "the last layer is the top");
    assert!(recon(&draft("R U F2 D'", "D F2 U' R'")).solved);
}
