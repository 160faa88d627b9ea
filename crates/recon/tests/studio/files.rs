use hypertwist_recon::{Draft, Rewrite};

use crate::{draft, puzzle, recon};

fn read(text: &str) -> Draft {
    Draft::read(text).unwrap()
}

#[test]
fn the_first_format_of_a_draft_reads_and_writes() {
    let sample = include_str!("../samples/draft-1.ron");
    assert_eq!(read(sample).to_ron(), sample.replace("\r\n", "\n"));
    assert!(recon(&read(sample)).solved);
    let odd = Draft { title: "“a” \\ // b".to_owned(), ..draft("R’\u{a0}U", "// \"\\\nF") };
    assert_eq!(read(&odd.to_ron()), odd);
    assert!(
        Draft::read(&sample.replace("format: 1", "format: 2")).unwrap_err().to_string().contains("newer")
    );
}

#[test]
fn plain_text_starts_with_its_scramble() {
    assert_eq!(read("\u{feff}\r\nR U\r\n\r\nU' // one\r\nR'\r\n"), draft("R U", "U' // one\nR'"));
    assert_eq!(read("// today\nR U\nU' R'"), draft("// today\nR U", "U' R'"));
    assert_eq!(read("SCRAMBLE:\nR\nU\nsolution: U'\nR'"), draft("R\nU", "U'\nR'"));
    let labelled = read(include_str!("../samples/solve.txt"));
    assert_eq!(
        (&*labelled.title, labelled.time_ms, recon(&labelled).solved),
        ("A lucky one", Some(3_210), true)
    );
    assert!(Draft::read("R\nTime: soon").unwrap_err().to_string().starts_with("line 2, column 1: `soon`"));
}

#[test]
fn a_draft_may_use_all_of_ron() {
    let text = "/* a /* \" */ */\nDraft(title: r#\"a \" / b\"#, scramble: r\"R\", solution: \"R'\")";
    assert_eq!(read(text), Draft { title: "a \" / b".to_owned(), ..draft("R", "R'") });
}

#[test]
fn headings_and_markup_are_passed_over() {
    for post in [
        "/* Scramble */\nR\nU\n\n/* Solve */\nU' // one\nR'",
        "// Setup\nR\nU\n// Moves\nU' // one\nR'",
        "## Scramble\n```\nR\nU\n```\n---\n**Reconstruction:**\n- U' // one\n- `R'`",
        "> **Scramble**: `R`\n> U\n> Solve:\n> one: U'\n> R'",
        "[B]Scramble:[/B] R\nU\n[SPOILER=\"x\"]Solution:\nU' [color=gray]// one[/color]\nR'[/SPOILER]",
    ] {
        assert_eq!(read(post), draft("R\nU", "U' // one\nR'"), "{post}");
    }
    assert_eq!(
        read("/* two\nScramble: lines */\nR U\nU' R'"),
        draft("/* two\nScramble: lines */\nR U", "U' R'")
    );
    assert_eq!(
        read("[U] R\n// setup\nR'\nF2L 1: U // a"),
        draft("[U] R", "// setup\nR'\n/* F2L 1 */ U // a")
    );
}

#[test]
fn a_post_gives_its_title_and_puzzle_and_loses_its_statistics() {
    let post = "Jo B. Doe - 31.20 4x4 BLD single, Group B\nMethod: Yau\nhttps://video.example/a\n\nRw U\n\n\
        Centres first\nU'\nRw'\n\n2 STM\nView at alg.cubing.net\nStep\tTime\tSTM\nF2L\t2.50\t20\nLL | 1.2 | 9\nMoves: 2";
    let title = "Jo B. Doe - 31.20 4x4 BLD single, Group B".to_owned();
    assert_eq!(
        read(post),
        Draft { title, puzzle: "4x4x4".to_owned(), ..draft("Rw U", "// Centres first\nU'\nRw'") }
    );
    assert_eq!(read("My first cube, a Pyraminx Crystal\nR\nR'").puzzle, "pyraminx-crystal");
    assert_eq!(read("今日のソルブ\nR\nR'").title, "今日のソルブ");
    assert_eq!(read("Solve: my best yet\n__Scramble:__ R\nR'").solution, "R'");
    assert_eq!(read("Draft of a solve\nR\nR'").scramble, "R");
    let linked = "R\nR' // back\n// [URL=https://alg.cubing.net/?setup=R&alg=R-&puzzle=5x5x5]View[/URL]";
    assert_eq!(read(linked).puzzle, "5x5x5");
}

#[test]
fn a_line_that_may_be_mistyped_moves_is_never_passed_over() {
    for line in [
        "F2 D Q U' R'",
        "RUR'Q'",
        "RUFQ",
        "Q",
        "Rq Uq",
        "Rurq",
        "rura",
        "Max R",
        "PB U2",
        "rurq",
        "R U oops F",
        "R cross",
        "D' finish",
        "Scramble R U",
        "then do R2 please",
        "R U 1.25",
        "R++ D-- U",
        "К Г2 К'",
        "Cross: R Q",
        "R U: F",
        "Cross: RUFQ",
        "RUR'cross",
        "1. rurq",
        "Ri oops",
        "IUFR oops",
        "Izx Oxy",
        "R\u{fffd} U",
    ] {
        for text in [format!("{line}\nR\nR'"), format!("R\n{line}\nR'"), format!("R\nR'\n{line}")] {
            assert!(recon(&read(&text)).first_mistake().is_some(), "{text}");
        }
    }
    let own = Draft::read_for("flip twist\nflip", Some("mine.ron")).unwrap();
    assert_eq!((&*own.scramble, &*own.solution), ("flip twist", "flip"));
}

#[test]
fn setup_is_a_steps_name_once_the_scramble_is_given() {
    for (post, solution) in [
        ("Scramble: R U F\nSolution:\nF'\nSetup: U'\nInsert: R'", "F'\nU' // Setup\nR' // Insert"),
        ("Setup: R U F\nSolution:\nSetup: F'\nU' R'", "F' // Setup\nU' R'"),
        ("R U F\nF'\n**setup:**\nU' R'", "F'\n// setup:\nU' R'"),
        ("R U F\nSetup: F'\nU' R'", "F' // Setup\nU' R'"),
        ("Solution:\nSetup: F'\nU' R'\nScramble: R U F", "F' // Setup\nU' R'"),
    ] {
        assert_eq!(read(post), draft("R U F", solution), "{post}");
    }
}

#[test]
fn a_move_in_a_steps_name_is_a_mistake() {
    let post = |name| read(&format!("R U F\n{name}: F' U' R'"));
    let names = "x2 cross,y F2L,Cross z2,(x2) cross,x2cross,x2y cross,xy cross,R pair,U2 AUF,Rw pair,3Rw2 pair,\
        R2U2,R´ pair,Ri pair,D-- star,R++ star,ｘ２ cross,y/cross,IUFR cross";
    for name in names.split(',') {
        assert!(recon(&post(name)).first_mistake().is_some(), "{name}");
    }
    let names = "x-cross,X cross,xxcross,F2L 1,f2l-2,F2L+OLL,3rd pair,FR pair,red pair,Pair w/ EO,FB,ULUR,L6E,\
        LSE,Step 4b,CMLL,OLL21,T perm,U perm,Ub perm,2x2x2 block,Cross (1.2s)";
    for name in names.split(',') {
        assert_eq!(post(name).solution, format!("F' U' R' // {name}"));
    }
}

#[test]
fn a_block_in_a_title_is_not_the_puzzle() {
    for (title, scramble, puzzle) in [
        ("Petrus solve with an easy 2x2x2 block", "R L' U", "3x3x3"),
        ("Nice 2x2x2 block start", "Scramble: R U F D L", "3x3x3"),
        ("Roux 1x2x3 and 2x2 block", "Scramble: R U F D L", "3x3x3"),
        ("2x2x3 block practice", "Scramble: R U F D L", "3x3x3"),
        ("Petrus 2x2x3 block", "R L' U", "3x3x3"),
        ("Two free 2x2-blocks", "R U", "3x3x3"),
        ("First block (1x2x3) skip", "R2 U2", "3x3x3"),
        ("Lucky 2×2×2 today\nMethod: Petrus", "R U", "3x3x3"),
        ("What an easy 2x2x3", "R L' U", "3x3x3"),
        ("Fast 3x3 stage on my 4x4", "Rw U", "4x4x4"),
        ("Roux on a 4x4", "Rw U", "4x4x4"),
        ("My 2x2 single, with a nice block", "R U", "2x2x2"),
        ("My 2x2x3 single", "R2 U2", "2x2x3"),
    ] {
        assert_eq!(read(&format!("{title}\n{scramble}\nU'")).puzzle, puzzle, "{title}");
    }
}

fn refusal(text: &str) -> String {
    Draft::read(text).unwrap_err().to_string()
}

#[test]
fn words_above_a_labelled_scramble_are_its_title() {
    for title in ["Blue", "Fred", "Ruby", "blue", "Jo L.", "BLD", "F2L practice", "U perm", "Sub 10"] {
        for label in ["Scramble: ", "/* Scramble */\n"] {
            let expected = Draft { title: title.to_owned(), ..draft("R U", "U' R'") };
            assert_eq!(read(&format!("{title}\n{label}R U\nU' R'")), expected);
        }
    }
    assert!(recon(&read("Blue\nScramble: R Q\nU' R'")).first_mistake().is_some());
    for moves in ["R U", "R Q", "RUR'Q'", "[R, U]", "Cross: R U"] {
        assert!(refusal(&format!("{moves}\nScramble: F\nF'")).starts_with("line 2,"), "{moves}");
    }
}

#[test]
fn a_short_title_needs_no_label_unless_it_could_be_moves() {
    for title in ["Feliks", "Max", "My PB", "PB!", "Blue", "Fred", "Tim", "Max WR"] {
        let expected = Draft { title: title.to_owned(), ..draft("R U", "U' R'") };
        assert_eq!(read(&format!("{title}\nR U\nU' R'")), expected);
    }
    for (post, line) in
        [("Ruby\nR\nR'", 1), ("blue\nR\nR'", 1), ("BLD\nR\nR'", 1), ("R\nRed F2L\nR'", 2), ("R\nR'\nFred", 3)]
    {
        assert!(refusal(post).starts_with(&format!("line {line}, column 1: this could be words")), "{post}");
    }
    for moves in ["Rwi Uwi", "RiUi", "rur'u'", "RUF", "xyz", "Rxy"] {
        assert_eq!(read(&format!("{moves}\n{moves}")), draft(moves, moves));
    }
}

#[test]
fn a_second_solve_is_refused_at_its_line() {
    for (post, line) in [
        ("Scramble: R U\nU' R'\nScramble: F\nF'", 3),
        ("R U\nU' R'\n\n**Scramble**\nF\nF'", 4),
        ("/* Scramble */\nR\n/* Solve */\nR'\n/* Scramble */\nF\n/* Solve */\nF'", 5),
        ("Scramble 1: R\nR'\nScramble #2: F\nF'", 3),
        ("Scramble: R\nR'\nNext scramble: F\nF'", 3),
        ("Solve 1\nR\nR'\nSolve 2\nF\nF'", 4),
        ("Setup: R\nMoves: R'\nSetup: F\nMoves: F'", 4),
        ("Scramble: R\nSolution: R'\nSolution: R2 R", 3),
        ("Time: 1.5\nR\nR'\nTime: 2.5\nF\nF'", 4),
    ] {
        let message = refusal(post);
        assert!(message.starts_with(&format!("line {line},")) && message.contains("one solve"), "{post}");
    }
    assert_eq!(read("Reconstruction\nScramble: R\nSolution: R'\nMoves\n1 STM"), draft("R", "R'"));
}

#[test]
fn the_time_is_the_clocks_and_a_penalty_stays_in_the_title() {
    for (written, ms) in [
        ("9.40+2", Some(9_400)),
        ("11.40+", Some(9_400)),
        ("9.4 (+2)", Some(9_400)),
        ("9.40+2+2=13.40", Some(9_400)),
        ("DNF(1:02.5)", Some(62_500)),
        ("DNF", None),
    ] {
        let read = read(&format!("Time: {written}\nR\nR'"));
        assert_eq!((read.time_ms, &*read.title), (ms, written));
    }
    for post in [
        "Max\nTime: 9.40+2\nR\nR'",
        "Time: 9.40+2\nhttps://cubedb.net/?scramble=R&alg=R-&title=Max&time=11.4",
        "https://cubedb.net/?scramble=R&alg=R-&title=Max&time=9.40%2B2",
    ] {
        assert_eq!((read(post).time_ms, &*read(post).title), (Some(9_400), "9.40+2 - Max"), "{post}");
    }
    assert!(refusal("Time: 1.50+\nR\nR'").contains("not a time"));
}

#[test]
fn one_of_cstimers_names_decides_for_the_whole_text() {
    assert_eq!(read("Puzzle: megaminx\nDBL DR\nDR'").solution, "FR'");
    assert_eq!(read("Puzzle: megaminx\nDL DR\nDR'").solution, "DR'");
    let mut edited = draft("", "DBR DR\nDL DL");
    edited.rewrite(&puzzle("megaminx"), Rewrite::Simplify).unwrap();
    assert_eq!(edited.solution, "DR FR\nFL2");
}

#[test]
fn moves_on_the_inverse_scramble_are_named_as_the_cause() {
    let warning = |solution| recon(&draft("R U F", solution)).niss_warning(&puzzle("3x3"));
    assert!(warning("(R)\nF'\n(U)").unwrap().contains("NISS"));
    assert_eq!([warning("(F' U') R'"), warning("(F' U')")], [None, None]);
}

#[test]
fn a_paste_is_a_whole_solve_only_if_it_shows_it() {
    for whole in [
        "alg.cubing.net/?setup=R&alg=U",
        "Look: [here](https://cubedb.net/?scramble=R&alg=(U))",
        "Scramble: R",
        "Best single\nR\nU",
        "R\nR'",
    ] {
        assert_eq!(Draft::from_paste(whole).unwrap().unwrap().scramble, "R", "{whole}");
    }
    for moves in ["R U", "R // cross\nU // pair", "Cross: R\nPair: U", "nice pair", "y\nx", ""] {
        assert_eq!(Draft::from_paste(moves), None, "{moves}");
    }
    assert!(Draft::from_paste("https://example.org").unwrap().is_err());
}
