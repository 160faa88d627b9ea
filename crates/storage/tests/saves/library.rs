use std::fs;

use hypertwist_storage::macros::{Macro, MacroLibrary};

use super::macros::facelet;
use super::*;

const SAMPLE: &str = include_str!("../samples/macros.ron");

fn open_for(data_dir: &DataDir, source: PuzzleSource) -> (MacroLibrary, Option<String>) {
    let Save { source, history, .. } = solved_from(source);
    MacroLibrary::open(data_dir, &source, history.puzzle().clone())
}

fn open(data_dir: &DataDir) -> MacroLibrary {
    let (library, message) = open_for(data_dir, source("3x3"));
    assert_eq!(message, None);
    library
}

fn named(name: &str, moves: &str) -> Macro {
    let cube = solved("3x3");
    Macro::new(cube.puzzle(), name, &[facelet("F3")], &twists(&cube, moves))
}

fn bound_to<'a>(library: &'a MacroLibrary, key: &str) -> Option<&'a Macro> {
    library.macros().iter().find(|sequence| sequence.key.as_deref() == Some(key))
}

fn names(library: &MacroLibrary) -> Vec<&str> {
    library.macros().iter().map(|sequence| &*sequence.name).collect()
}

#[test]
fn format_1_is_imported_once_as_editors_save_it() {
    let (_folder, data_dir) = data_dir();
    let (mut library, path) = (open(&data_dir), data_dir.path("sample.ron"));
    library.add(&[named("Trigger", "F")]).unwrap();
    let pasted = SAMPLE.replace("\"Trigger\"", "“Trigger”").replace("R'", "R’");
    for (text, new) in [(SAMPLE.to_owned(), 2), (format!("\u{feff}{}", pasted.replace('\n', "\r\n")), 0)] {
        fs::write(&path, text).unwrap();
        assert_eq!(
            hypertwist_storage::files::FileKind::of(&path),
            Some(hypertwist_storage::files::FileKind::Macros)
        );
        assert_eq!(library.import(&path), Ok(new));
    }
    let trigger = Macro { key: Some("F5".into()), ..named("Trigger (2)", "R U R' U'") };
    assert_eq!(bound_to(&open(&data_dir), "F5"), Some(&trigger));
    assert_eq!(library.macros()[2].references, ["U5", "F5"].map(facelet));
}

#[test]
fn macros_are_named_ordered_bound_deleted_and_exported() {
    let (_folder, data_dir) = data_dir();
    let mut library = open(&data_dir);
    library.add(&[named("a", "R"), named("b", "U"), named("c", "F")]).unwrap();
    library.rename(0, "Sam's \"交換\"").unwrap();
    library.reorder(2, 0).unwrap();
    library.bind(0, Some("F1")).unwrap();
    library.bind(1, Some("F1")).unwrap();
    library.delete(1).unwrap();
    assert_eq!((names(&open(&data_dir)), bound_to(&library, "F1")), (vec!["c", "b"], None));
    library.undo_delete().unwrap();
    assert_eq!(names(&library), ["c", "Sam's \"交換\"", "b"]);
    assert_eq!(bound_to(&open(&data_dir), "F1"), Some(&library.macros()[1]));

    library.export(library.macros(), &data_dir.path("out.ron")).unwrap();
    let mut elsewhere = open(&DataDir::at(&data_dir.path("elsewhere")));
    elsewhere.import(&data_dir.path("out.ron")).unwrap();
    assert_eq!(elsewhere.macros(), library.macros());
}

#[test]
fn two_copies_keep_each_other_s_changes() {
    let (_folder, data_dir) = data_dir();
    open(&data_dir).add(&[named("old", "R"), named("gone", "U")]).unwrap();
    let (mut first, mut second) = (open(&data_dir), open(&data_dir));
    first.delete(1).unwrap();
    first.add(&[named("new", "F")]).unwrap();
    second.add(&[named("new", "D")]).unwrap();
    second.rename(0, "renamed").unwrap();
    first.refresh().unwrap();
    assert_eq!(names(&first), ["renamed", "new", "new (2)"]);

    std::thread::scope(|scope| {
        for (mut library, moves) in [(first, "L"), (second, "B")] {
            scope.spawn(move || {
                (0..10).for_each(|n| library.add(&[named(&format!("{moves}{n}"), moves)]).unwrap())
            });
        }
    });
    assert_eq!(open(&data_dir).macros().len(), 23);
}

#[test]
fn a_damaged_or_newer_library_is_left_as_it_is_and_changes_wait() {
    for (text, cause) in
        [(&SAMPLE[..200], "ends too soon"), (&SAMPLE.replace("format: 1", "format: 2"), "newer")]
    {
        let (_folder, data_dir) = data_dir();
        let path = data_dir.path("macros/3x3x3.ron");
        fs::create_dir(data_dir.path("macros")).unwrap();
        fs::write(&path, text).unwrap();
        let (mut library, message) = open_for(&data_dir, source("3x3"));
        assert!(message.unwrap().contains(cause));
        assert!(library.add(&[named("new", "R")]).is_err() && library.export(&[], &path).is_err());
        assert_eq!((&*fs::read_to_string(&path).unwrap(), names(&library)), (text, vec!["new"]));

        fs::write(&path, SAMPLE).unwrap();
        library.refresh().unwrap();
        assert_eq!(names(&open(&data_dir)), ["Trigger", "Three corners", "new"]);
    }
}

#[test]
fn a_bad_import_names_the_cause_and_adds_nothing() {
    let (_folder, data_dir) = data_dir();
    let (mut library, path) = (open(&data_dir), data_dir.path("bad.ron"));
    for (old, new, cause) in [
        ("3x3x3", "4x4x4", "are for `4x4x4`"),
        ("[5, 23]", "[5, 55]", "\"Three corners\", there is no sticker 55"),
        ("D' R,", "Q R,", "\"Three corners\", `Q`"),
        ("R U R' U'", "(R U)600000", "limit"),
        ("R U R' U'", "(((R)999)1001)0", "\"Three corners\", this takes the moves past the limit"),
        ("moves:", "move:", "line 6"),
    ] {
        fs::write(&path, SAMPLE.replace(old, new)).unwrap();
        let error = library.import(&path).unwrap_err();
        assert!(error.contains(cause) && library.macros().is_empty(), "{error}");
    }
}

#[test]
fn macros_that_an_edited_puzzle_cannot_use_are_kept() {
    let (_folder, data_dir) = data_dir();
    let path = data_dir.path("My cube.ron");
    fs::create_dir_all(data_dir.path("")).unwrap();
    let own = |layers| {
        fs::write(&path, own_cube(layers, "")).unwrap();
        open_for(&data_dir, PuzzleSource::open(&path).unwrap())
    };
    own(3).0.add(&[named("deep", "3R"), named("shallow", "R")]).unwrap();
    let (mut smaller, message) = own(2);
    assert!(message.unwrap().contains("\"deep\""));
    smaller.rename(0, "plain").unwrap();
    assert_eq!(names(&own(3).0), ["deep", "plain"]);
}

#[test]
fn own_puzzles_with_one_id_have_lists_of_their_own_which_follow_a_moved_file() {
    let (folder, data_dir) = data_dir();
    let write = |name: &str, layers| {
        let path = folder.path().join(name);
        fs::write(&path, own_cube(layers, "ids: [\"mine\"],")).unwrap();
        path
    };
    let open_file = |path: &std::path::Path| open_for(&data_dir, PuzzleSource::open(path).unwrap()).0;
    // As it was stored when such puzzles shared a list.
    fs::create_dir_all(data_dir.path("macros/own")).unwrap();
    let shared = r#"Macros(format: 1, puzzle: "mine", macros: [(name: "old", moves: "F")])"#;
    fs::write(data_dir.path("macros/own/mine.ron"), shared).unwrap();

    let [first, second] = [write("a.ron", 3), write("b.ron", 4)];
    open_file(&first).add(&[named("new", "R")]).unwrap();
    assert_eq!(names(&open_file(&first)), ["old", "new"]);
    assert_eq!(names(&open_file(&second)), ["old"]);
    assert_eq!(names(&open_file(&write("twin.ron", 3))), ["old"]);

    let inside_a_save = PuzzleSource::from_text(&fs::read_to_string(&first).unwrap(), "mine.ron").unwrap();
    assert_eq!(names(&open_for(&data_dir, inside_a_save).0), ["old", "new"]);
    fs::remove_file(&first).unwrap();
    for layers in [3, 5] {
        assert_eq!(names(&open_file(&write("moved.ron", layers))), ["old", "new"]);
    }
}
