//! Puzzle files, good and bad.

use crate::{from_fields, from_text};

const CUBE: &str = "shape: Regular([4, 3]),";

#[track_caller]
fn counts(fields: &str) -> (usize, usize) {
    let puzzle = from_fields(fields).unwrap();
    (puzzle.pieces().len(), puzzle.stickers().len())
}

#[test]
fn a_format_1_file_with_every_field_opens() {
    let puzzle = from_text(include_str!("../samples/format-1.ron")).unwrap();
    assert_eq!((puzzle.id(), puzzle.name(), puzzle.notation_name()), ("tower-3", "Tower 3", "Builder's"));
    let state = puzzle.after(&puzzle.solved(), puzzle.parse_moves("T flip E2 spin").unwrap());
    assert_eq!(puzzle.print_state(&state), "GTGTEWSNSNESEWNWTGTGSNSNEWSEWEWN");
}

#[test]
fn the_examples_in_the_guide_build() {
    let guide = include_str!("../../../../docs/reference/puzzle-files.md");
    let examples: Vec<&str> = guide.split("```").filter_map(|block| block.strip_prefix("ron")).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        from_text(example).unwrap();
    }
}

#[test]
fn the_cutter_is_general() {
    for (fields, expected) in [
        ("shape: Regular([3, 3]), cuts: [(axes: Vertices, layers: 3)]", (14, 36)),
        ("shape: Regular([5, 3]), cuts: [(axes: Faces, layers: 3)]", (62, 132)),
        ("shape: Regular([5, 3]), cuts: [(axes: Faces, through: [Faces(1)])]", (50, 120)),
        ("shape: Regular([3, 4]), cuts: [(axes: Faces, at: [\"1/3\"])]", (42, 72)),
        ("shape: Regular([4, 3]), cuts: [(axes: Edges, through: [Faces(1)])]", (32, 48)),
        ("shape: Regular([3, 3, 3]), cuts: [(axes: Cells, layers: 3)]", (21, 75)),
        ("shape: Product([Regular([5]), Regular([4])]), cuts: [(axes: Cells, layers: 3)]", (98, 267)),
        ("shape: Product([Regular([5]), Regular([])]), cuts: [(axes: Faces, layers: 3)]", (32, 67)),
        (
            "shape: Planes([
                (normal: [1, 1, 1], distance: 1), (normal: [1, -1, -1], distance: 1),
                (normal: [-1, 1, -1], distance: 1), (normal: [-1, -1, 1], distance: 1),
            ]), cuts: [(axes: Edges, at: [0])]",
            (8, 16),
        ),
    ] {
        assert_eq!(counts(fields), expected, "{fields}");
    }
}

#[test]
fn two_descriptions_of_one_puzzle_build_alike() {
    let written_out = "List([[2,-2,-2,-2], [3,-3,-3,3], [1,-1,1,-1], [1,-1,1,1], [5,5,-5,-5], [1,1,-1,1], [1,1,1,-1], [7,7,7,7]])";
    let [by_name, by_list] = ["Vertices", written_out].map(|axes| {
        from_fields(&format!("shape: Regular([4, 3, 3]), cuts: [(axes: {axes}, at: [0])]")).unwrap()
    });
    for puzzle in [&by_name, &by_list] {
        assert_eq!(
            (puzzle.pieces().len(), puzzle.stickers().len(), puzzle.basic_twists().len()),
            (104, 168, 88)
        );
    }
    assert_eq!(by_name.print_moves(by_name.basic_twists()), by_list.print_moves(by_list.basic_twists()));
}

#[test]
fn faces_may_share_a_colour() {
    let fields =
        format!(r##"{CUBE} cuts: [(axes: Faces, layers: 2)], colors: {{"U": "#fff", "D": "#FFFFFF"}}"##);
    let puzzle = from_fields(&fields).unwrap();
    assert_eq!(puzzle.print_state(&puzzle.solved()), "UUUURRRRFFFFUUUULLLLBBBB");
    assert_eq!(puzzle.cube_size(), None);
}

#[test]
fn a_file_pasted_from_a_web_page_opens() {
    let text = "\u{feff}Puzzle(format:\u{a0}1, name: “Ann’s cube”, // “a” \" b\n shape: Regular([4, 3]),
        cuts: [(axes: Faces, at: [“1/3”, −0.9])]) // end";
    assert_eq!(from_text(text).unwrap().name(), "Ann’s cube");
}

#[test]
fn any_valid_ron_opens_and_keeps_the_place_of_a_mistake() {
    let file = r##"/* a /* ( " */ “ / */ #![enable(unwrap_newtypes)]
        Puzzle(name: r#"“G” " / – // \"#, r#format: 1, /* cuts: /* [ */ */ shape: Regular([4, 3]), about: r"a\",
        view: Some((yaw: 0, pitch: 0, cell_size:
0.5)), cuts: [(axes: Faces, at: [r"1/3", /* /* , */ , */
0])])"##;
    assert_eq!(from_text(file).unwrap().name(), "“G” \" / – // \\");
    for (good, bad, expected) in [
        ("0])", "2])", "line 5, column 1: a cut at 2"),
        ("0.5)", "5)", "line 4, column 1: a size is"),
        ("r#format: 1", "r#format: 7", "line 2, column 53: format 7"),
        ("/* , */ , */", "/* , */ ,", "line 4, column 42: this comment is never closed"),
    ] {
        let message = from_text(&file.replace(good, bad)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_mistake_gets_its_line_column_and_cause() {
    for (cuts, expected) in [
        ("cutz: []", "line 3, column 1: unknown field `cutz`; did you mean `cuts`?"),
        ("cuts: [(axes: Face, at: [0])]", "line 3, column 15: unknown word `Face`; did you mean `Faces`?"),
        ("cuts: [(axes: Faces, at: [0, 1.5])]", "line 3, column 30: a cut at 1.5 is outside the shape"),
        ("cuts: [(axes: Faces, at: [1/3])]", "line 3, column 28: a fraction goes in quotes"),
        ("cuts: [(axes: Faces, at: [\"1/3\", 0.33333])]", "line 3, column 34: this cut nearly coincides"),
        ("cuts: [(axes: Vertices, at: [0.333333])]", "line 3, column 30: this cut passes so near a corner"),
        (
            "cuts: [(axes: Orbit([1, 2, 4]), at: [0.8])]",
            "line 3, column 15: the axis [0.5, 1, 0.25] has no twist",
        ),
        (
            "cuts: [(axes: List([[1, 0, 0], [0, 1, 0]]), at: [0.5])]",
            "line 3, column 15: the axis [0, 1, 0] has no twist",
        ),
        ("cuts: [(axes: Orbit([1, 0]), at: [0])]", "line 3, column 21: a direction here has 3 coordinates"),
        ("cuts: [(axes: Cells, at: [0])]", "line 3, column 15: only a 4D shape has cells"),
        ("cuts: [(axes: Faces)]", "line 3, column 8: this says nothing of where to cut"),
        (
            "cuts: [(axes: Faces, layers: \"n\")]",
            "line 3, column 30: \"n\" is neither a number nor a parameter",
        ),
        ("cuts: [(axes: Faces, layers: n)]", "line 3, column 30: a number is needed here"),
        (
            "cuts: [(axes: Faces, layers: 65)]",
            "line 3, column 30: `layers` must be a whole number from 2 to 64",
        ),
        ("cuts: [(axes: Faces, at: [\"1/0\"])]", "line 3, column 27: 1/0 is not a number"),
        ("cuts: [(axes: Faces at: [0])]", "line 3, column 21: a comma is missing"),
        (
            "cuts: [(axes: Faces, at: [0])], colors: {\"U\": \"gren\"}",
            "line 3, column 42: \"gren\" is not a colour; did you mean \"green\"?",
        ),
        (
            "cuts: [(axes: Faces, at: [0])], notation: (aliases: {\"Q\": \"R U\"})",
            "line 3, column 54: an alias stands for exactly one move",
        ),
        (
            "cuts: [(axes: Faces, at: [0])], scramble: (rounds: 2, choices: [[\"R\", \"Q\"]])",
            "line 3, column 71: `Q` is not a move",
        ),
        ("cuts: [(axes: Faces, at: [0])], scramble: (rounds: 2, choices: [[]])", "column 65: a choice needs"),
        ("cuts: [(axes: Faces, at: [0])], scramble: (rounds: 99999, choices: [[\"R\"]])", "than the limit"),
        ("cuts: [(axes: Faces, at: [0])], view: (yaw: 0, pitch: 0, cell_size: 0)", "column 69: a size is"),
        ("colors: {\"U\": \"red\", \"U\": \"blue\"}", "line 3, column 22: \"U\" is given twice"),
        ("", "the field `cuts` is missing"),
    ] {
        let message = from_fields(&format!("{CUBE}\n{cuts}")).unwrap_err();
        assert!(message.starts_with("test.ron: line ") && message.contains(expected), "{cuts}: {message}");
    }
}

#[test]
fn a_bad_shape_is_refused() {
    for (shape, expected) in [
        ("Regular([4, 4])", "no regular solid has the symbol [4, 4]"),
        ("Regular([4, 3, 3, 3])", "3 or 4 dimensions"),
        ("Scaled(0, Regular([4, 3]))", "a scale must be more than 0"),
        ("Planes([(normal: [1, 0, 0], distance: 1)])", "do not close"),
        ("Product([Regular([100]), Regular([100])])", "more corners than the limit"),
    ] {
        let message = from_fields(&format!("shape: {shape}, cuts: [(axes: Faces, at: [0])]")).unwrap_err();
        assert!(message.contains(expected), "{shape}: {message}");
    }
}

#[test]
fn limits_and_broken_files_are_named() {
    let huge = "Puzzle(format: 1, name: \"\", shape: Regular([4, 3, 3]), cuts: [(axes: Cells, layers: 64)])";
    for (text, expected) in [
        ("", "the file is empty"),
        ("Puzzle(format: 1,", "line 1, column 18: the file ends too soon"),
        ("Puzzle(shiny: true, format: 2)", "line 1, column 29: format 2 needs a newer Hypertwist"),
        ("Puzzle(format: 1_0)", "line 1, column 16: format 10 needs a newer Hypertwist"),
        ("Dear diary", "not a puzzle file"),
        (&"[".repeat(10_000), "nested deeper than the limit"),
        (&" ".repeat(300_000), "larger than the limit"),
        (huge, "more stickers than the limit"),
        (
            &huge.replace("4, 3, 3", "5, 3, 3").replace("Cells, layers: 64", "Edges, at: [0]"),
            "more stickers than the limit",
        ),
        (
            &huge.replace("4, 3, 3", "3, 5").replace("Cells, layers: 64", "Vertices, through: [Vertices(1)]"),
            "always solved",
        ),
    ] {
        let message = from_text(text).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_alias_cannot_take_the_name_of_a_move_that_needs_a_2() {
    for name in ["x", "S", "Sw"] {
        let text = include_str!("../samples/format-1.ron").replace("\"flip\"", &format!("\"{name}\""));
        let error = from_text(&text).unwrap_err();
        assert!(error.contains("is already a move"), "{name}: {error}");
    }
}
