use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_storage::times::{Penalty, Solve, SolveKind, Times, TimesFile, to_cstimer, to_csv};
use serde_json::{Value, json};

use crate::{SAMPLE, add, cube, fresh, holding, import, lists, open, parse, shown, solve};

const CSV: &str = include_str!("../samples/times.csv");

fn export(first_list: &[Value]) -> String {
    let sessions = json!({
        "1": { "name": 1, "opt": {}, "rank": 2 },
        "2": { "name": "Clock", "opt": { "scrType": "clkwca" }, "rank": 1 },
        "3": { "name": "Empty", "rank": 3 },
    });
    let clock = json!([[[-1, 8000], "UR3+", "", 1_700_000_500]]).to_string();
    json!({ "session1": first_list, "session2": clock, "properties": { "sessionData": sessions.to_string() } })
        .to_string()
}

#[test]
fn a_plus_two_is_added_once_through_a_round_trip() {
    let ((_one, mut times), (_two, mut again)) = (fresh(), fresh());
    import(&mut times, &export(&[json!([[2000, 9500], "R U", "", 1_700_000_000])]));
    import(&mut again, &to_cstimer(times.lists()));
    assert_eq!([shown(cube(&times)), shown(cube(&again))], ["11.50+", "11.50+"]);
}

#[test]
fn cstimer_lists_keep_their_details_and_kinds_are_parted() {
    let (folder, mut times) = fresh();
    let rows = [
        json!([[0, 10_000, 7000, 2000], "R", "a note", 1]),
        json!([[0, 1000], "U R'", "", 2, ["y@0 R@0 U'@131", "333", 2]]),
        json!([[0, 2000], "U", "", 3, ["x@0 U'@0", "333"]]),
    ];
    assert_eq!(import(&mut times, &export(&rows)), "Added 4 times to 4 lists.");
    let times = open(&folder);
    assert_eq!(times.lists().next().unwrap().info().puzzle, "clock");
    let real: Vec<_> = times.lists_for("3x3x3", SolveKind::Real).flat_map(|list| list.solves()).collect();
    let [first, smart] = real[..] else { panic!("two real solves") };
    assert_eq!((first.splits.as_slice(), first.comment.as_str()), ([2000, 7000].as_slice(), "a note"));
    assert_eq!(smart.turns_per_second(), Some(0.5));
    assert_eq!(times.in_use("3x3x3", SolveKind::Screen).unwrap().statistics().turns_per_second(), Some(2.0));
}

#[test]
fn a_later_import_adds_only_what_is_new_whatever_was_changed_here() {
    let (_folder, mut times) = fresh();
    let rows = [json!([[0, 9000]]), json!([[0, 9000]]), json!([[0, 7000], "R", "", 5]), json!([[0, 9000]])];
    import(&mut times, &export(&rows[..3]));
    let (list, ids) = (cube(&times).id(), [0, 2].map(|row| cube(&times).solve_id(row).unwrap()));
    times.set_penalty(ids[0], Penalty::PLUS_TWO);
    times.delete_solve(ids[1]);
    times.rename_list(list, "Renamed");
    assert_eq!(
        import(&mut times, &export(&rows)),
        "Added 1 time to 1 list, and skipped 4 that you already had."
    );
    assert_eq!(shown(cube(&times)), "11.00+ 9.00 9.00");
    add(&mut times, "5");
    for text in [to_cstimer(times.lists()), to_csv(times.lists())] {
        assert_eq!(import(&mut times, &text), "Nothing was added: you already had the file's 5 times.");
    }
}

#[test]
fn both_exports_carry_everything() {
    let (_folder, times) = holding(SAMPLE);
    assert_eq!(to_csv(times.lists()).replace("\r\n", "\n"), CSV);
    assert_eq!(parse(CSV), parse(SAMPLE));
    let text = to_cstimer(times.lists());
    assert_eq!(parse(&text).lists, parse(SAMPLE).lists);
    let export: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(export["session1"][1], json!([[2000, 9500, 7000, 2000], "F R2 U'", "", 1_700_000_060]));
    assert_eq!(export["session2"][0][4], json!(["y@0 U'@0 F'@500", "222", 2]));
    assert_eq!(export["properties"]["sessionN"], 3);
}

#[test]
fn the_export_suits_cstimers_import_that_keeps_its_times() {
    let (_folder, mut times) = fresh();
    let name = "<b>OH</b> & \"feet\" &amp;";
    times.create_list(name, "3x3x3", SolveKind::Real);
    (0..11).for_each(|_| _ = times.create_list("More", "2x2x2", SolveKind::Real));
    let text = to_cstimer(times.lists());
    assert!(text.starts_with("{\"session1\":"));
    let export: Value = serde_json::from_str(&text).unwrap();
    let sessions: Value =
        serde_json::from_str(export["properties"]["sessionData"].as_str().unwrap()).unwrap();
    assert_eq!(sessions["1"]["name"], "&lt;b&gt;OH&lt;/b&gt; &amp; \"feet\" &amp;amp;");
    assert_eq!(parse(&text).lists[0].info.name, name);
}

#[test]
fn a_solve_without_a_time_is_named_and_costs_no_other() {
    let (_folder, mut times) = fresh();
    let text = export(&[json!([[0, 9000]]), json!([[0, null]]), json!([[-1, null]]), json!([[0, null]])]);
    let expected = "solve 2 of `session1` has no time and was passed over, as well as 1 later solve.";
    assert!(import(&mut times, &text).ends_with(expected));
    assert_eq!(shown(cube(&times)), "9.00 DNF");
}

#[test]
fn cstimers_csv_adds_nothing_to_its_export() {
    let (_folder, mut times) = fresh();
    import(&mut times, &export(&[json!([[2000, 9507], "R U", "", 1_700_000_000])]));
    let csv = "No.;Time;Comment;Scramble;Date\n1;11.50+;;R U;2023-11-14 22:13:20Z\n2;8.00;;F;N/A";
    assert_eq!(import(&mut times, csv), "Added 1 time to 1 list, and skipped 1 that you already had.");
    assert_eq!(shown(cube(&times)), "11.50+ 8.00");
}

#[test]
fn text_in_a_csv_stays_text() {
    let (_folder, mut times) = fresh();
    let comments =
        ["=1+1", "+2", "-x", "@a", "a;=1", " =1", "'=1", "'tis", "3/4", "007", "a,\"b\"\nc", "日本語"];
    for comment in comments {
        times.add("3x3x3", SolveKind::Real, Solve { comment: comment.to_owned(), ..solve("9") });
    }
    let csv = to_csv(times.lists());
    assert!(csv.contains(",\"a;=1\","));
    assert!(csv.split([',', '"', '\n']).all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));
    assert_eq!(parse(&csv).lists[0].solves, cube(&times).solves());
    times.set_comment(cube(&times).solve_id(0).unwrap(), "\t=1\t=2");
    assert!(to_csv(times.lists()).contains(",' =1 =2,"));
}

#[test]
fn a_csv_reads_alike_after_a_spreadsheet() {
    let resaved = "sep=;\nMy times;;\n\nKind;List;Puzzle;Penalty;Milliseconds ;Date;Notes;Scramble\n;;;\n\
        Real;Main;3x3x3;;10.000;2023/11/14 22:16:20;x;\"U2 R\nB D\"\n\
        real;Main;3x3x3;0,0;8000,0;2023-11-14T23:13:20+01:00;;R U F2;\n";
    let original = &parse(CSV).lists[0].solves;
    assert_eq!(parse(resaved).lists[0].solves, [original[0].clone(), original[3].clone()]);
}

#[test]
fn a_column_of_numbers_does_not_reorder_our_csv() {
    let csv = "No.,list,puzzle,kind,milliseconds,penalty,date\n\
        1,Main,3x3x3,real,8000,0,2024-01-02T00:00:00Z\n2,Main,3x3x3,real,9000,0,2024-01-01T00:00:00Z";
    assert_eq!(lists(csv), ["Main (3x3x3, real puzzle): 9.00 8.00"]);
}

#[test]
fn an_export_names_a_puzzle_file_without_its_folder() {
    for (puzzle, exported) in [
        ("/home/ann/my puzzles/mine.ron n=4", "mine.ron n=4"),
        (r"C:\Users\ann\mine.ron", "mine.ron"),
        (r"\\?\C:\Users\ann\mine.ron", "mine.ron"),
        ("/home/ann/megaminx", "./megaminx"),
        ("3/4 Cube (from a saved solve)", "3/4 Cube (from a saved solve)"),
    ] {
        let (_folder, mut times) = fresh();
        times.add(puzzle, SolveKind::Screen, solve("9"));
        for text in [to_csv(times.lists()), to_cstimer(times.lists())] {
            assert!(!text.contains("ann"), "{text}");
            assert_eq!(parse(&text).lists[0].info.puzzle, exported);
        }
    }
}

#[test]
fn exported_times_of_a_puzzle_file_come_back_to_their_list() {
    let puzzles = ["/home/ann/mine.ron n=4", "/home/ann/old/mine.ron n=4", "/home/ann/mine.ron n=5"];
    let add_to_each = |times: &mut Times, round: i64| {
        for (index, puzzle) in (1..).zip(puzzles) {
            let date = Some(100 * round + index);
            times.add(puzzle, SolveKind::Screen, Solve { date, ..solve(&format!("{index}.{round}")) });
        }
    };
    let (_folder, mut times) = fresh();
    add_to_each(&mut times, 1);
    let earlier = std::fs::read(times.path()).unwrap();
    add_to_each(&mut times, 2);
    for text in [to_csv(times.lists()), to_cstimer(times.lists())] {
        let (_folder, mut times) = holding(&earlier);
        times.delete_list(times.in_use(puzzles[2], SolveKind::Screen).unwrap().id());
        assert_eq!(
            import(&mut times, &text),
            "Added 4 times to 3 lists, and skipped 2 that you already had."
        );
        let results = puzzles.map(|puzzle| shown(times.in_use(puzzle, SolveKind::Screen).unwrap()));
        assert_eq!(results, ["1.10 1.20", "2.10 2.20", "3.10 3.20"]);
    }
}

#[test]
fn a_bad_file_gets_the_place_and_the_cause() {
    let cases = [
        (" \n".to_owned(), "it is empty"),
        (
            r#"{"session1":[],"properties":{"sessionData":{"1":{"hypertwist":{"format":2}}}}}"#.to_owned(),
            "a newer Hypertwist",
        ),
        ("R U R' U'".to_owned(), "not a file of times"),
        ("{\"a\":1}".to_owned(), "neither csTimer's `session1`"),
        ("{\"session1\":[[[0,9".to_owned(), "line 1, column 18: it is cut short"),
        (export(&[json!([[0, 1]]), json!([[0, -5]])]), "`session1`, solve 2: `-5` is not a time"),
        (export(&[json!([[-7, 5]])]), "`-7` is not a penalty"),
        (SAMPLE.replacen(":1}", ":2}", 1), "newer Hypertwist"),
        (CSV.replace("no,1", "no,2"), "line 8: its format, 2,"),
        (CSV.replace("10010", "10.01"), "line 7: the column `milliseconds` has `10.01`"),
        (CSV.replace("2023-11-14T22:13:20Z", "01/02/2023 22:13"), "line 2: the column `date`"),
        (format!("{CSV}Total,,,,,107633,2,,,,,,2,,7"), "line 10: the row has no puzzle and no kind"),
        (CSV.replace("penalty", "x"), "line 1: there is no column `penalty`"),
        (CSV[..CSV.len() - 16].to_owned(), "line 9: the row is cut short"),
    ];
    for (text, expected) in cases {
        let error = TimesFile::parse(&text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_list_whose_heading_was_blanked_can_still_be_exported() {
    for blanked in ["Main", "3x3x3", "Keys"] {
        let (_folder, times) = holding(SAMPLE.replace(blanked, " "));
        assert_eq!(parse(&to_csv(times.lists())).lists.len(), 3, "{blanked}");
    }
}

#[test]
fn moves_are_read_in_cstimers_names_and_written_back_in_them() {
    let export = |session: Value, rows: &Value| {
        json!({ "session1": rows, "properties": { "sessionData": { "1": session } } }).to_string()
    };
    let rows = json!([
        [[0, 900], "DR DL2'", "", 1, ["[u]@0 DL2@0 DBR'@900", "mgm", 2]],
        [[0, 800], "DR, twice", "", 2, ["U@0", "mgm", 1]]
    ]);
    let text = export(json!({ "opt": { "scrType": "mgmo" } }), &rows);
    let (_folder, mut times) = fresh();
    import(&mut times, &text);
    let [first, second] = times.lists().next().unwrap().solves() else { panic!("two solves") };
    assert_eq!([&first.scramble, &first.replay.as_ref().unwrap().moves], ["FR FL2'", "y@0 FL2@0 DR'@900"]);
    assert_eq!(second.scramble, "DR, twice");
    assert_eq!(serde_json::from_str::<Value>(&to_cstimer(times.lists())).unwrap()["session1"], rows);

    // The first release kept csTimer's names when it imported, and ours when it exported.
    let extras = json!({ "format": 1, "puzzle": "megaminx", "kind": "screen", "unranked": [] });
    let released = export(json!({ "opt": { "scrType": "mgmp" }, "hypertwist": extras }), &rows);
    let (_other, mut earlier) = fresh();
    import(&mut earlier, &released);
    let kept = earlier.lists().next().unwrap().solves()[0].clone();
    assert_eq!(kept.scramble, "DR DL2'");
    assert!(import(&mut earlier, &text).starts_with("Nothing was added"));
    let puzzle = PuzzleSource::built_in("megaminx").unwrap().build(&Job::default()).unwrap();
    assert_eq!(kept.replay.unwrap().twists(&puzzle), first.replay.as_ref().unwrap().twists(&puzzle));
}
