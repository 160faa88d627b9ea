use hypertwist_puzzle::{Layers, Twist};
use hypertwist_recon::{Draft, Recon, Site};

use crate::{draft, puzzle, recon};

fn read(text: &str) -> Draft {
    Draft::read(text).unwrap()
}

fn link(draft: &Draft, site: Site) -> Option<String> {
    draft.link(&puzzle(&draft.puzzle), site)
}

fn on(id: &str, solution: &str) -> Draft {
    Draft { puzzle: id.to_owned(), ..draft("", solution) }
}

#[test]
fn a_link_brings_strict_text_back_unchanged() {
    let solution = "[R: (U F2')2'] . // x-cross 2026-01-22 50%\nF // a_b + c & d=%41 ~S ~- é#";
    let shared = Draft { title: "It's 5_0 - 100%".to_owned(), ..draft("r' Uw M", solution) };
    for site in Site::ALL {
        assert_eq!(read(&link(&shared, site).unwrap()), shared, "{site:?}");
    }
    let timed = Draft {
        time_ms: Some(9_876),
        splits_ms: vec![None, None, Some(1_200)],
        ..draft("R", "y\n// cross\nU")
    };
    assert!(link(&timed, Site::Ao1k).unwrap().ends_with("time=9.876&splits=%2C1.20"));
    assert_eq!(read(&link(&timed, Site::Ao1k).unwrap()), timed);
}

#[test]
fn a_link_is_written_in_the_sites_own_spelling() {
    for (id, ours, theirs) in [
        ("3x3", "RUR'U'", "R U R' U'"),
        ("3x3", "U'2 R@120 X /* a */ (2)\nF’//b", "U2' R x // a\nF' // b"),
        ("3x3", "(R U)*2", "R U R U"),
        ("3x3", "[R,U][F:D]", "R U R' U' F D F'"),
        ("3x3", "2R 3Rw 2-3Rw {1,3}U Lv", "M' x Lw' U D' x'"),
        ("2x2", "Rw 2R", "x L'"),
        ("5x5", "2-3R 3Rw m", "2-3Rw 3Rw m"),
        ("4x4", "2-2Rw", "2R"),
        ("megaminx", "Rw DRw2 y", "r R++ y"),
        ("gigaminx", "y R++", "Uv 4dr2"),
        ("pyraminx", "2U Uw D 3L", "2u Uv D 3l"),
        ("skewb", "2R Rw", "UL' Rv"),
        ("fto", "Rw y T", "r Uv T"),
    ] {
        let link = link(&on(id, ours), Site::Twizzle).unwrap();
        let written = percent_encoding::percent_decode_str(link.split_once("&alg=").unwrap().1);
        assert_eq!(written.decode_utf8().unwrap(), theirs, "{id}: {ours}");
    }
}

#[test]
fn every_twist_comes_back_from_twizzle() {
    for id in ["2x2x2", "3x3x3", "4x4x4", "5x5x5", "megaminx", "gigaminx", "pyraminx", "skewb", "fto"] {
        let puzzle = puzzle(id);
        let twists = puzzle.axes().iter().flat_map(|axis| {
            let sets = (1..1 << axis.layer_count()).map(Layers::from_bits);
            sets.flat_map(|layers| [-1, 2].map(|amount| Twist { grip: axis.grips[0], layers, amount }))
        });
        let ours = on(id, &puzzle.print_moves(&twists.collect::<Vec<_>>()));
        let back = read(&ours.link(&puzzle, Site::Twizzle).unwrap());
        assert_eq!(Recon::new(&puzzle, &back).end, Recon::new(&puzzle, &ours).end, "{id}");
    }
}

#[test]
fn there_is_no_link_that_the_site_would_refuse() {
    let offered = |draft: Draft| Site::ALL.map(|site| link(&draft, site).is_some());
    assert_eq!(offered(on("8x8x8", "R")), [false, true, false, false]);
    for refused in [on("18x18x18", "R"), on("3x3x3x3", "RO"), on("dino", "UFR"), on("3x3x3", "R Q")] {
        assert_eq!(offered(refused), [false; 4]);
    }
}

#[test]
fn twizzles_names_are_read_as_twizzle_means_them() {
    for (query, id, ours) in [
        ("puzzle=pyraminx&alg=BL+2U+2u+(BR')2+//+BR", "pyraminx", "3R' U 2U (3L)2 // BR"),
        ("puzzle=master+pyraminx&alg=U+u", "master-pyraminx", "u U"),
        ("puzzle=FTO&alg=BR+r", "fto", "BR r"),
        ("puzzle-description=c+f+0.6+f+0.2&alg=R", "5x5x5", "R"),
        ("puzzle-description=c+v+0&alg=R", "skewb", "R"),
    ] {
        let (read, puzzle) = (read(&format!("alpha.twizzle.net/explore/?{query}")), puzzle(id));
        assert_eq!(read.puzzle, id);
        let expected = on(id, ours);
        assert_eq!(Recon::new(&puzzle, &read).end, Recon::new(&puzzle, &expected).end, "{query}");
    }
    for undone in ["U+F&alg=x2+B'+D'", "U&alg=U_F_Rv+R'", "U&alg=F_Uv+F'"] {
        let read = read(&format!("alpha.twizzle.net/edit/?puzzle=megaminx&setup-alg={undone}"));
        assert!(Recon::new(&puzzle("megaminx"), &read).solved, "{undone}");
    }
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
        read("https://www.ao1k.com/recon/?scramble=~S~D20260122R%27&solution=R_//_2026-01-22_x~-cross_50%");
    assert_eq!(ao1k, draft("// Scramble of the day\n// 2026-01-22\nR'", "R // 2026-01-22 x-cross 50%"));
    for ends_solved in [
        "alg.cubing.net/?type=alg&alg=R_U_//_a%0AF",
        "alg.garron.us/?animtype=solve&alg=R_U",
        "alpha.twizzle.net/edit/?setup-anchor=end&alg=R+U",
    ] {
        assert!(recon(&read(ends_solved)).solved, "{ends_solved}");
    }
}

#[test]
fn a_link_that_cannot_be_used_says_why() {
    let cause = |text| Draft::read(text).unwrap_err().to_string();
    assert!(cause("https://example.org/?alg=R").contains("not a link to"));
    assert!(cause("https://cubedb.net/solve/12").contains("no moves"));
    assert!(cause("https://alpha.twizzle.net/edit/?alg=R&puzzle=../clock").contains("`../clock`"));
    assert!(cause("https://alpha.twizzle.net/explore/?alg=UF&puzzle-description=o+e+0").contains("`o e 0`"));
}
