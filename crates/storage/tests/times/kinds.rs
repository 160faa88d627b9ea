//! Times of different kinds stay apart.

use hypertwist_puzzle::catalogue;
use hypertwist_storage::times::{Average, Outcome, SolveKind, to_cstimer, to_csv};
use serde_json::{Value, json};

use crate::{add, fresh, holding, import, lists, open, parse, shown, solve};

/// The lists that the first release made of csTimer's types and of a CSV's spellings.
const RELEASED: &str = include_str!("../samples/imported-times.jsonl");

fn session(scramble_type: &str, rows: &Value) -> String {
    json!({ "session1": rows, "properties": { "sessionData": { "1": { "opt": { "scrType": scramble_type } } } } })
        .to_string()
}

#[test]
fn blindfolded_solves_have_a_list_and_records_of_their_own() {
    let (folder, mut times) = fresh();
    for puzzle in ["3x3x3", "3x3x3x3"] {
        times.add(puzzle, SolveKind::Screen, solve("20"));
        assert_eq!(times.add_blindfolded(puzzle, SolveKind::Screen, solve("15")).bests[0].previous, None);
        times.use_list(times.in_use_blindfolded(puzzle, SolveKind::Screen).unwrap().id());
        assert_eq!(times.add(puzzle, SolveKind::Screen, solve("18")).bests[0].average, Average::Single);
        times.add_blindfolded(puzzle, SolveKind::Screen, solve("50"));
    }
    let times = open(&folder);
    let events: Vec<_> = times.lists().filter_map(|list| list.info().event.as_deref()).collect();
    assert_eq!(events, ["333ni", "bld"]);
    let expected = [
        "Main (3x3x3, on screen): 20.00 18.00",
        "Blindfolded (3x3x3, on screen, blindfolded): 15.00 50.00",
        "Main (3x3x3x3, on screen): 20.00 18.00",
        "Blindfolded (3x3x3x3, on screen, blindfolded): 15.00 50.00",
    ];
    assert_eq!([lists(&to_csv(times.lists())), lists(&to_cstimer(times.lists()))], [expected; 2]);
}

#[test]
fn a_real_solve_goes_to_the_chosen_list_if_that_holds_times() {
    let (_folder, mut times) = fresh();
    for (scramble_type, ms, expected) in
        [("333ni", 1000, "1.00 9.00"), ("333fm", 2000, "2.00"), ("r3ni", 3000, "3.00")]
    {
        let list = times.import(parse(&session(scramble_type, &json!([[[0, ms]]])))).lists[0];
        times.use_list(list);
        add(&mut times, "9");
        assert_eq!(shown(times.list(list).unwrap()), expected);
    }
}

#[test]
fn a_session_of_cstimer_is_parted_by_how_its_solves_were_made() {
    let rows = json!([
        [[0, 12_000], "R", "", 1],
        [[0, 3000], "R", "", 2, ["R'@0", "333"]],
        [[0, 4000], "R", "", 3, ["R'@0", "333", 1]],
        [[0, 5000], "R", "", 4, ["R'@0"]],
    ]);
    let expected = [
        "1 (3x3x3, real puzzle): 12.00",
        "1 (3x3x3, real puzzle, smart cube): 3.00",
        "1 (3x3x3, on screen): 4.00 5.00",
    ];
    assert_eq!(lists(&session("333", &rows)), expected);

    // csTimer keeps our notes on a list while the player adds solves of another kind to it.
    let (_folder, mut times) = fresh();
    import(&mut times, &session("333", &json!([rows[2]])));
    let mut export: Value = serde_json::from_str(&to_cstimer(times.lists())).unwrap();
    export["session1"] = json!([rows[2], rows[0]]);
    assert_eq!(lists(&export.to_string()), [expected[0], "1 (3x3x3, on screen): 4.00"]);
}

#[test]
fn fewest_moves_and_multi_blind_have_results_and_no_averages() {
    let attempts = |rows: &[(i32, u64, &str)]| -> Value {
        rows.iter()
            .zip(1..)
            .map(|((penalty, ms, comment), date)| json!([[penalty, ms], "R", comment, date]))
            .collect()
    };
    let moves = attempts(&[
        (0, 31_000, ""),
        (0, 290, ""),
        (0, 3_400_123, "27 moves, 2 insertions"),
        (0, 3_500_123, "22 to L3C"),
        (-1, 20_000, ""),
    ]);
    let cubes = attempts(&[
        (0, 600_000, "2/2"),
        (2000, 3_250_000, "[4/5] a pop"),
        (0, 60_000, "1/1"),
        (0, 700_000, ""),
    ]);
    for (scramble_type, rows, results, best) in [
        (
            "333fm",
            moves,
            "fewest moves): 31 moves 29 moves 27 moves ? moves DNF",
            Outcome::Moves { moves: 27 },
        ),
        (
            "r3ni",
            cubes,
            "multi-blind): 2/2 10:00 4/5 54:12 1/1 1:00.00 ?/? 11:40",
            Outcome::Cubes { solved: 4, attempted: 5, ms: 3_252_000 },
        ),
    ] {
        let (_folder, mut times) = fresh();
        import(&mut times, &session(scramble_type, &rows));
        let list = times.lists().next().unwrap();
        let statistics = list.statistics();
        assert_eq!((statistics.count(), statistics.mean_ms()), (rows.as_array().unwrap().len(), None));
        assert_eq!((statistics.best(Average::Single), statistics.current(Average::Mo3)), (None, None));
        assert_eq!(list.info().best_outcome(list.solves()), Some(best));
        assert_eq!(lists(&to_csv([list])), [format!("1 (3x3x3, real puzzle, {results}")]);
        let export: Value = serde_json::from_str(&to_cstimer([list])).unwrap();
        assert_eq!(export["session1"], rows);
        assert!(
            export["properties"]["sessionData"]
                .as_str()
                .unwrap()
                .contains(&format!("Type\":\"{scramble_type}"))
        );
    }
}

#[test]
fn lists_that_the_first_release_imported_get_their_puzzles_and_events() {
    let expected = [
        "Multi (3x3x3, real puzzle, multi-blind): 2/2 10:08",
        "FMC (3x3x3, real puzzle, fewest moves): 28 moves",
        "Minx (megaminx, real puzzle): 1:30.00",
        "PLL (cstimer-pll, real puzzle): 1.50",
        "Sheet (3x3x3, real puzzle): 9.00",
    ];
    let (_folder, mut times) = holding(RELEASED);
    assert_eq!(
        [lists(RELEASED), lists(&to_csv(times.lists())), lists(&to_cstimer(times.lists()))],
        [expected; 3]
    );
    let later = json!([[[0, 608_104], "R", "2/2", 1_700_000_000], [[0, 700_000], "R", "3/3", 1_700_009_000]]);
    let imported = times.import(parse(&session("r3ni", &later)));
    assert_eq!((imported.added, imported.lists[0]), (1, times.lists().next().unwrap().id()));
}

#[test]
fn every_spelling_of_a_puzzle_or_an_event_is_one_list() {
    let rows =
        ["3x3,", "3X3X3,", "3×3×3,", "333,", "3^3,333OH", "3x3x3,333oh", "Clock,", "clock,", "/My.ron,"];
    let rows: String =
        (1..).zip(rows).map(|(seconds, row)| format!("A,{row},real,{seconds}000,\n")).collect();
    let expected = [
        "A (3x3x3, real puzzle): 1.00 2.00 3.00 4.00",
        "A (3x3x3, real puzzle, one-handed): 5.00 6.00",
        "A (clock, real puzzle): 7.00 8.00",
        "A (/My.ron, real puzzle): 9.00",
    ];
    assert_eq!(lists(&format!("list,puzzle,event,kind,milliseconds,penalty\n{rows}")), expected);
}

#[test]
fn every_built_in_puzzle_keeps_its_id() {
    let (_folder, mut times) = fresh();
    for id in catalogue::entries().iter().map(catalogue::PuzzleSource::id) {
        let list = times.create_list("A", &id, SolveKind::Real);
        assert_eq!(times.list(list).unwrap().info().puzzle, id);
    }
}

#[test]
fn cstimers_scramble_types_name_their_puzzles() {
    for (scramble_type, puzzle) in [
        ("mgmo", "megaminx"),
        ("prco", "pyraminx-crystal"),
        ("666p", "6x6x6"),
        ("233", "3x3x2"),
        ("oll", "cstimer-oll"),
    ] {
        assert_eq!(parse(&session(scramble_type, &json!([]))).lists[0].info.puzzle, puzzle);
    }
}
