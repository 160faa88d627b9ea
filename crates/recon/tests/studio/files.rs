use hypertwist_recon::{Draft, Site};

use crate::{draft, recon};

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
fn a_link_brings_the_text_back_unchanged() {
    let shared = draft("2-3r' U", "R U' // x-cross 2026-01-22 50%\nF // a_b + c & d=%41 ~S ~- é#");
    let shared = Draft { title: "It's 5_0 - 100%".to_owned(), ..shared };
    for site in Site::ALL {
        assert_eq!(read(&shared.link(site).unwrap()), shared, "{site:?}");
    }
    let timed = Draft {
        time_ms: Some(9_876),
        splits_ms: vec![None, None, Some(1_200)],
        ..draft("R", "y\n// cross\nU")
    };
    assert!(timed.link(Site::Ao1k).unwrap().ends_with("time=9.876&splits=%2C1.20"));
    assert_eq!(read(&timed.link(Site::Ao1k).unwrap()), timed);
}

#[test]
fn each_sites_own_rules_apply() {
    assert_eq!(read("https://alg.cubing.net/?alg=2%26%2345%3B3r-_U&puzzle=4x4x4").solution, "2-3r' U");
    assert_eq!(read("alg.garron.us/?ini=R_U-&amp;alg=U+R-"), draft("R U'", "U R'"));
    let minx = read("<https://alpha.twizzle.net/edit/?alg=R%2B%2B+D--+U%27&puzzle=megaminx>");
    assert_eq!((&*minx.puzzle, &*minx.solution), ("megaminx", "R++ D-- U'"));
    let cubedb = read("https://cubedb.net/?puzzle=2&scramble=R_U-&alg=U%0AR-&time=1.5");
    assert_eq!(cubedb, Draft { puzzle: "2x2x2".to_owned(), time_ms: Some(1_500), ..draft("R U'", "U\nR'") });
    let ao1k =
        read("https://www.ao1k.com/recon/?scramble=~D20260122%0AR%27&solution=R_//_2026-01-22_x~-cross_50%");
    assert_eq!(ao1k, draft("// 2026-01-22\nR'", "R // 2026-01-22 x-cross 50%"));
    for ends_solved in
        ["alg.cubing.net/?type=alg&alg=R_U_//_a%0AF", "alpha.twizzle.net/edit/?setup-anchor=end&alg=R+U"]
    {
        assert!(recon(&read(ends_solved)).solved, "{ends_solved}");
    }
}

#[test]
fn a_link_that_cannot_be_used_says_why() {
    let cause = |text| Draft::read(text).unwrap_err().to_string();
    assert!(cause("https://example.org/?alg=R").contains("not a link to"));
    assert!(cause("https://cubedb.net/solve/12").contains("no moves"));
    assert!(cause("https://alpha.twizzle.net/edit/?alg=R&puzzle=../clock").contains("`../clock`"));
    let hypercube = Draft { puzzle: "3x3x3x3".to_owned(), ..draft("RO", "") };
    assert_eq!(Site::ALL.map(|site| hypercube.link(site)), [None, None, None, None]);
}
