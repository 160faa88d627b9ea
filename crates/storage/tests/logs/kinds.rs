//! Telling what a file is.

use hypertwist_storage::files::FileKind;

use crate::{log, refusal, unscrambled};

#[test]
fn a_file_is_known_by_its_content_alone() {
    let save = unscrambled("2^4");
    let cases = [
        (Some(FileKind::Puzzle), format!("// Save the version\n{}", save.source.text())),
        (Some(FileKind::Puzzle), save.source.text().replace("Puzzle(", "(")),
        (Some(FileKind::Challenges), "Challenges(format: 1, title: \"shape\")".to_owned()),
        (Some(FileKind::Challenges), "(format: 1, challenges: [])".to_owned()),
        (Some(FileKind::Draft), "Draft(format: 1)".to_owned()),
        (Some(FileKind::Save), save.to_text()),
        (Some(FileKind::Mc4dLog), log("{4,3,3} 3", &"20,1,1 ".repeat(10_000))),
        (Some(FileKind::Mc4dLog), "MagicCube4D 2 0 0 3\n04.".to_owned()),
        (Some(FileKind::HscLog), "version 2\nsolve {\n  puzzle id=ft_cube:2".to_owned()),
        (Some(FileKind::HscLog), "# Hyperspeedcube puzzle log\n---".to_owned()),
        (Some(FileKind::Macros), "Macros(format: 1)".to_owned()),
        (Some(FileKind::Mc4dMacros), "MagicCube4D 2\n@swap@@".to_owned()),
        (Some(FileKind::Times), "{\"session1\":[]}".to_owned()),
        (Some(FileKind::Times), "{\"format\":1}\n".to_owned()),
        (Some(FileKind::Times), "No.;Time;Comment;Scramble;Date\n".to_owned()),
        (Some(FileKind::Times), include_str!("../samples/times.csv").replace("screen", "macros")),
        (None, "R U R' U'".to_owned()),
        (None, "version: 3\nservices:".to_owned()),
        (None, "\0PNG".to_owned()),
        (None, String::new()),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dropped.log");
    for (kind, text) in cases {
        std::fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(FileKind::of(&path), kind, "{text}");
    }
    assert_eq!(FileKind::of(folder.path()), None);
}

#[test]
fn a_file_of_another_kind_is_named_as_that() {
    assert_eq!(refusal(unscrambled("2^4").source.text()), "file: it is a puzzle file, not a save or a log");
    assert_eq!(refusal(" \n"), "file: it is empty");
}
