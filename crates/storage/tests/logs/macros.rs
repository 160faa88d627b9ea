//! Importing MagicCube4D's macros.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle, StickerPosition};
use hypertwist_storage::files::{self, ImportedMacros};
use hypertwist_storage::macros::{MacroTarget, ReferenceMatch};

const FILE: &str = include_str!("../samples/mc4d.macros");

fn import(text: &str, open: Option<&str>) -> Result<Vec<ImportedMacros>, String> {
    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&file, text).expect("it is written");
    let open = open.map(|id| PuzzleSource::find(id, &[]).expect("a built-in"));
    files::import_macros(file.path(), open.as_ref(), &Job::default()).map_err(|error| error.to_string())
}

fn names(imported: &[ImportedMacros]) -> Vec<String> {
    let of_puzzle = |one: &ImportedMacros| {
        let names: Vec<&str> = one.macros.iter().map(|sequence| &*sequence.name).collect();
        format!("{}: {}", one.source.id(), names.join(", "))
    };
    imported.iter().map(of_puzzle).collect()
}

/// The sticker that the first cell of a name such as `IR` has on the piece between the two.
fn sticker(puzzle: &Puzzle, name: &str) -> StickerPosition {
    let cell = |slot: &StickerPosition| &*puzzle.face(puzzle.sticker(*slot).face).name;
    let pairs = puzzle.pieces().iter().filter(|piece| piece.slots.len() == 2);
    let mut ordered =
        pairs.flat_map(|piece| [[piece.slots[0], piece.slots[1]], [piece.slots[1], piece.slots[0]]]);
    ordered.find(|pair| pair.iter().map(cell).collect::<String>() == name).expect("two cells that meet")[0]
}

#[test]
fn macros_go_to_their_own_puzzles_and_to_the_open_one_of_that_shape() {
    let own = ["3x3x3x3: Коммутатор (1)", "2x2x2x2: small", "duoprism-5-4-3: prism"];
    assert_eq!(names(&import(&FILE.replace('\n', "\r\n\r\n"), None).unwrap()), own);
    assert_eq!(names(&import(FILE, Some("3x3x3")).unwrap()), own);
    assert_eq!(names(&import(FILE, Some("3^4")).unwrap())[0], "3x3x3x3: Коммутатор (1), small");
}

#[test]
fn a_macro_applies_where_the_matches_of_its_grips_are_picked() {
    let ImportedMacros { puzzle, macros, .. } = &import(FILE, None).unwrap()[0];
    assert_eq!(macros[0].references[..2], ["IR", "IU"].map(|name| sticker(puzzle, name)));
    assert_eq!(macros[0].twists, puzzle.parse_moves("[IR, {2}RO]").unwrap());

    let mut target = MacroTarget::new(puzzle, &macros[0], false).unwrap();
    let fits = ["IU", "IF"].map(|name| target.pick(puzzle, sticker(puzzle, name)));
    assert_eq!(fits, [ReferenceMatch::Ambiguous, ReferenceMatch::Placed]);
    assert_eq!(target.twists(puzzle, false), puzzle.parse_moves("[IU, {2}UO]").ok());
}

#[test]
fn a_damaged_macro_gets_its_place_and_cause() {
    for (text, expected) in [
        (FILE.replace("74", "740"), "line 4, column 24: the 2×2×2×2 has no grip 740"),
        (FILE.replace(" 77)", ")"), "line 4, column 29: `)` stands where the macro's three grips"),
        (FILE.replace("@small", "small"), "line 4, column 1: `small@@{4,3,3}` stands where the `@`"),
        (FILE.replace("25,1,1.", "25,1"), "line 5, column 35: the file is cut short"),
        (FILE.replace("4D 2", "4D 1"), "line 1, column 13: Hypertwist reads version 2"),
        (crate::log("{4,3,3} 3", ""), "it is not a file of MagicCube4D's macros"),
    ] {
        let error = import(&text, None).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_file_cannot_ask_for_more_puzzles_than_memory_holds() {
    let on = |sides| format!("@a@@{{{sides}}}x{{4}} 9.0@(g 0 1 2) 0,1,1.\n");
    let text = format!("MagicCube4D 2\n{}", (5..100).map(on).collect::<String>());
    let error = import(&text, None).unwrap_err();
    assert!(error.contains("more stickers than the limit of 100000"), "{error}");
}
