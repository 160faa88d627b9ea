//! The files of other timers, each as its program writes it.

use hypertwist_storage::files::FileKind;
use hypertwist_storage::times::{SolveKind, TimesFile, UNKNOWN_PUZZLE, to_csv};
use serde_json::json;

use crate::{cube, fresh, import, lists, open, parse, shown};

const CSTIMER_CSV: &str = "No.;Time;Comment;Scramble;Date;P.1;P.2\r\n\
    1;11.50+;\"a;b\";R U;2024-03-05 19:02:00;2.50;7.00\r\n\
    2;DNF(1:02.34);;F;2024-03-05 19:01:00;1:02.34;\r\n\
    3;8.123;;D;N/A;8.123;";

const TIME_LIST: &str = "Généré par csTimer le 2024-03-05\nRésolutions/total: 2/3\n\nSingle\n    Meilleur: 8.00\n\n\
    Liste des temps:\n\
    1. (DNF(9.00)[[R, U] popped])   R++ D--\n  R-- U'   @2024-03-05 19:00:00 \n\
    2. 11.50+=2.50+7.00   F2 D \n\
    3. (8.00) L\n\nMy best so far!";

const TWISTY_TIMER: &str = "Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment\n\
    \"333\";\"Normal\";\"11500\";\"1712000090000\";\"D\";\"1\";\"a \"PB\"; nearly, 5\"\"\n\
    \"mega\";\"Normal\";\"90000\";\"1712000100000\";\"R++ U\nD-- U'\";\"2\";\"\"\n\
    \"333\";\"Normal\";\"9000\";\"1712000000000\";\"R\";\"0\";\"\"\n";

const TWISTY_TEXT: &str = "\"1h 2:03.45\";\"R\";\"2024-03-05T19:02:00.000+01:00\"\n\
    \"9.90\";\"U\";\"2024-03-05T19:00:00.000+01:00\";\"DNF\"\n";

const CUBIC_TIMER: &str = r#""Puzzle";"Category";"Time(millis)";"Date(millis)";"Scramble";"Penalty";"Comment"
"333mbld";"Normal";"997003252001";"1714000000000";"";"100";"a \"pop\" \\"
"333fmc";"Normal";"28000";"1714000100000";"R";"0";"55:00"
"333bld";"Normal";"95000";"1714000200000";"R";"0";""
"bfto";"Normal";"20000";"1714000300000";"R";"0";""
"#;

const CUBETIME_CSV: &str = "Time,Comment,Scramble,Date\n\
    15.256789,\"\"\"slow\"\", but clean\",(1,0)/ (-3,3)/,2024-08-02 17:01:30 +0000\n\
    12.5,\"\",R++ U\nD-- U',2024-08-02 5:00:10\u{202f}PM +0000";

fn cubedesk() -> String {
    let solve = |session, cube_type, seconds: f64, started_at: u64| {
        json!({ "time": seconds, "raw_time": seconds, "cube_type": cube_type, "session_id": session,
            "scramble": "R", "started_at": 1_713_000_000_000 + 1000 * started_at, "notes": null })
    };
    let mut solves =
        [("a", "333", 4.35, 9), ("a", "333", 9.5, 2), ("a", "333", 7.0, 1), ("a", "333bl", 60.0, 3)]
            .map(|(session, cube_type, seconds, started_at)| solve(session, cube_type, seconds, started_at))
            .to_vec();
    (solves[1]["plus_two"], solves[1]["time"]) = (true.into(), 11.5.into());
    (solves[2]["dnf"], solves[2]["time"]) = (true.into(), (-1).into());
    solves.extend([solve("b", "333", 20.0, 4), solve("b", "pyram", 5.0, 5)]);
    json!({ "sessions": [{ "id": "a", "name": "New" }, { "id": "b", "name": "New" }], "solves": solves })
        .to_string()
}

#[test]
fn cstimers_csv_keeps_its_order_penalties_and_phases() {
    assert_eq!(lists(CSTIMER_CSV), ["Imported (unknown, real puzzle): 11.50+ DNF(1:02.34) 8.12"]);
    let solves = &parse(CSTIMER_CSV).lists[0].solves;
    assert_eq!((solves[0].ms, &solves[0].splits[..], &solves[0].comment[..]), (9500, &[2500][..], "a;b"));
    assert_eq!((solves[2].ms, solves[2].date), (8123, None));
}

#[test]
fn cstimers_time_list_reads_in_any_language_and_form() {
    let expected = ["Imported (unknown, real puzzle): DNF(9.00) 11.50+ 8.00"];
    assert_eq!(lists(TIME_LIST), expected);
    assert_eq!(lists(&TIME_LIST[TIME_LIST.find("1. ").unwrap()..]), expected);
    assert_eq!(
        lists("avg of 3: DNF\n\nTime List:\n(DNF(9.00)[a, b]), 11.50+,\n(8.00)\n\n2.00 more"),
        expected
    );
    let solves = &parse(TIME_LIST).lists[0].solves;
    assert_eq!((&solves[0].comment[..], &solves[0].scramble[..]), ("[R, U] popped", "R++ D--\n  R-- U'"));
    assert!(solves[0].date.is_some());
    assert_eq!((&solves[1].splits[..], &solves[2].scramble[..]), (&[2500][..], "L"));
}

#[test]
fn twisty_timers_times_include_their_plus_two() {
    let expected =
        ["Normal (3x3x3, real puzzle): 9.00 11.50+", "Normal (megaminx, real puzzle): DNF(1:30.00)"];
    assert_eq!(lists(TWISTY_TIMER), expected);
    let file = parse(TWISTY_TIMER);
    assert_eq!(file.lists[0].solves[1].comment, "a \"PB\"; nearly, 5\"");
    assert_eq!(file.lists[1].solves[0].scramble, "R++ U\nD-- U'");
    assert_eq!(lists(TWISTY_TEXT), ["Imported (unknown, real puzzle): DNF(9.90) 1:02:03"]);
}

#[test]
fn cubic_timers_events_keep_their_results() {
    let expected = [
        "Normal (3x3x3, real puzzle, multi-blind): 4/5 54:12",
        "Normal (3x3x3, real puzzle, fewest moves): 28 moves",
        "Normal (3x3x3, real puzzle, blindfolded): 1:35.00",
        "Normal (bfto, real puzzle): 20.00",
    ];
    assert_eq!(lists(CUBIC_TIMER), expected);
    assert_eq!(parse(CUBIC_TIMER).lists[0].solves[0].comment, r#"[4/5] a "pop" \"#);
}

#[test]
fn cubetimes_solves_are_put_in_order_under_their_puzzle() {
    assert_eq!(lists(CUBETIME_CSV), ["Imported (unknown, real puzzle): 12.50 15.25"]);
    let solves = &parse(CUBETIME_CSV).lists[0].solves;
    assert_eq!((&solves[0].scramble[..], solves[0].date), ("R++ U\nD-- U'", Some(1_722_618_010)));
    assert_eq!((&solves[1].scramble[..], &solves[1].comment[..]), ("(1,0)/ (-3,3)/", "\"slow\", but clean"));

    let export = |session| {
        let rows = json!([[[0, 2000], "R", "", 20], [[0, 1000], "R", "", 10]]);
        json!({ "session1": rows, "properties": { "sessionData": json!({ "1": session }).to_string() } })
            .to_string()
    };
    let (cubetime, cstimer) = (json!({ "scrType": "333bld" }), json!({ "opt": { "scrType": "333ni" } }));
    assert_eq!(lists(&export(cubetime)), ["1 (3x3x3, real puzzle, blindfolded): 1.00 2.00"]);
    assert_eq!(lists(&export(cstimer)), ["1 (3x3x3, real puzzle, blindfolded): 2.00 1.00"]);
}

#[test]
fn cubedesk_has_a_list_for_each_session_and_puzzle() {
    let expected = [
        "New (3x3x3, real puzzle): DNF(7.00) 11.50+ 4.35",
        "New (3x3x3, real puzzle, blindfolded): 1:00.00",
        "New (2) (3x3x3, real puzzle): 20.00",
        "New (2) (pyraminx, real puzzle): 5.00",
    ];
    assert_eq!(lists(&cubedesk()), expected);
}

#[test]
fn every_format_is_known_as_times_and_comes_in_once() {
    let cubedesk = cubedesk();
    for text in [CSTIMER_CSV, TIME_LIST, TWISTY_TIMER, TWISTY_TEXT, CUBIC_TIMER, CUBETIME_CSV, &cubedesk] {
        assert_eq!(FileKind::of_text(text), Some(FileKind::Times), "{text}");
        let (_folder, mut times) = fresh();
        import(&mut times, text);
        assert!(import(&mut times, text).starts_with("Nothing was added"), "{text}");
        assert_eq!(parse(&to_csv(times.lists())).lists.len(), parse(text).lists.len());
    }
    for text in ["1. R U F\n2. D2 L", "Scramble:\nR U F\n12.34", "12.34 R U F", "Time:\n12.34"] {
        assert_eq!(FileKind::of_text(text), None, "{text}");
    }
}

#[test]
fn a_bad_row_gets_its_place_and_cause() {
    for (text, expected) in [
        (CSTIMER_CSV.replace("8.123;;", "8.1x;;"), "line 4: the column `time` has `8.1x`"),
        (CSTIMER_CSV.replace("2024-03-05 19:01", "05/03/2024 19:01"), "line 3: the column `date`"),
        (CSTIMER_CSV[..CSTIMER_CSV.len() - 11].to_owned(), "line 4: the row is cut short"),
        (TIME_LIST.replace("(8.00) L", "8.OO L"), "line 11: the column `time` has `8.OO`"),
        (TWISTY_TIMER.replace("\"2\"", "\"7\""), "line 3: the column `penalty` has `7`"),
        (TWISTY_TIMER.replace("11500", "1500"), "line 2: the column `timemillis` has `1500`"),
        (format!("{CSTIMER_CSV}\nTotal;81.96;;;;;"), "line 5: the row has no scramble and no date"),
        (TWISTY_TEXT.replace("DNF", "+2"), "line 2: the column `penalty` has `+2`"),
        (cubedesk().replace("9.5", "\"soon\""), "solve 2: the column `rawtime` has `soon`"),
    ] {
        let error = TimesFile::parse(&text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_solve_that_lost_its_number_is_refused_and_not_swallowed() {
    for spoilt in ["3 11.00 R U", "3.11.00 R", "3) (11.00) R", "11.00 R", "3 DNF R", "#3 1:11.00+[a] R"] {
        for (text, line) in [
            (format!("2. 13.00 R U\n{spoilt}\n4. 10.00 R"), 2),
            (format!("2. 13.00[a\nb] R++\nD-- @2024-03-05 19:00:00\n{spoilt}"), 4),
            (format!("2. 13.00 R U\n\n{spoilt}\n\n4. 10.00 R"), 3),
            (format!("Time List:\n{spoilt}\n4. 10.00 R"), 2),
        ] {
            let error = TimesFile::parse(&text).unwrap_err();
            assert!(error.starts_with(&format!("line {line}: ")), "{text}: {error}");
        }
    }
    for (text, line) in [("2. 13.00 R\nl3. 11.00 R", "line 2: "), ("2. 13.00 R 3. 11.00 R", "line 1: ")] {
        assert!(TimesFile::parse(text).unwrap_err().starts_with(line), "{text}");
    }
    let whole = "2. 13.00[was\n11.00] 2) R U\n3) F\n4. 10.00 (1,0)/ // best by 0.02\n\nMean: 11.50";
    assert_eq!(lists(whole), ["Imported (unknown, real puzzle): 13.00 10.00"]);
}

#[test]
fn a_list_of_no_named_puzzle_sets_no_record_until_it_is_given_one() {
    let (folder, mut times) = fresh();
    let id = times.import(parse("Time List:\n9.00, 8.00")).lists[0];
    assert_eq!(times.list(id).unwrap().info().puzzle, UNKNOWN_PUZZLE);
    assert!(times.in_use("3x3x3", SolveKind::Real).is_none());
    times.set_puzzle(id, "3x3x3");
    times.set_puzzle(id, "2x2x2");
    import(&mut times, "Time List:\n9.00, 8.00, 7.00");
    assert_eq!(shown(cube(&open(&folder))), "9.00 8.00 7.00");
}

#[test]
fn a_bare_time_is_not_taken_for_an_unrelated_one() {
    let (_folder, mut times) = fresh();
    import(&mut times, "Time List:\n9.00, 8.00");
    assert_eq!(import(&mut times, "Time List:\n7.00, 8.00"), "Added 2 times to 1 list.");
}
