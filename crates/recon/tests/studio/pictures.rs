use hypertwist_puzzle::Job;
use hypertwist_recon::picture::{Card, Style, Theme, animation};
use hypertwist_recon::{Draft, Recon};

use crate::{CFOP, draft, puzzle, undoing};

fn card(draft: &Draft, theme: Theme) -> Card {
    let puzzle = puzzle(&draft.puzzle);
    Card::new(&puzzle, draft, &Recon::new(&puzzle, draft), &Style::new(&puzzle, theme))
}

#[test]
fn a_card_has_the_steps_and_the_totals() {
    let solve = Draft { time_ms: Some(10_000), ..undoing(CFOP) };
    let [dark, light] = [Theme::Dark, Theme::Light].map(|theme| card(&solve, theme));
    for words in [">T perm<", ">U2 L' U L<", ">10.00<", ">5.40<", "CFOP"] {
        assert!(dark.svg().contains(words), "{words}");
    }
    assert!(dark.png().starts_with(b"\x89PNG"));
    let [dark, light] = [dark.pixels(), light.pixels()];
    assert_eq!(dark.rgba.len(), 4 * dark.width * dark.height);
    assert!(dark.rgba[0] < 64 && light.rgba[0] > 192);
    // The title's rows have nothing but its letters, so this shows that the typeface was found.
    assert!(
        dark.rgba[4 * dark.width * 90..][..4 * dark.width * 40]
            .chunks(4)
            .any(|pixel| pixel[0] > 200 && pixel[2] < 250)
    );
}

#[test]
fn users_text_stays_text() {
    let hostile = "</text><b>&amp; \u{1}\u{ffff}]]>";
    let card =
        card(&Draft { title: hostile.to_owned(), ..draft("R", &format!("R' // {hostile}")) }, Theme::Dark);
    assert!(!card.svg().contains("<b>") && card.svg().contains("&lt;/text&gt;&lt;b&gt;&amp;amp; ]]&gt;"));
    assert!(card.pixels().height > 400);
}

#[test]
fn long_solves_wrap_and_then_stop() {
    let rows = |solution: &str| {
        let card = card(&Draft { puzzle: "3^4".to_owned(), ..draft("RO", solution) }, Theme::Dark);
        (card.svg().matches(">IUR ").count(), card.svg().contains(" more<"))
    };
    assert!((5..15).contains(&rows(&"IUR ".repeat(100)).0));
    assert_eq!(rows(&"IUR RO\n".repeat(5_000)), (hypertwist_recon::limits::CARD_ROWS, true));
}

#[test]
fn an_animation_turns_every_kind_of_puzzle() {
    for (id, moves) in [("2x2x2", "R"), ("2^4", "IF"), ("one-cube-2", "R")] {
        let puzzle = puzzle(id);
        let (twists, style) = (puzzle.parse_moves(moves).unwrap(), Style::new(&puzzle, Theme::Dark));
        let file = animation(&puzzle, &puzzle.solved(), &twists, &style, &Job::default()).unwrap();
        let (mut decoder, mut changes) =
            (gif::DecodeOptions::new().read_info(&file[..]).unwrap(), Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let above_the_bar = &frame.buffer[..frame.buffer.len() * 9 / 10];
            changes.push(above_the_bar.iter().filter(|&&pixel| Some(pixel) != frame.transparent).count());
        }
        assert!(changes.len() == 7 && changes.iter().all(|&pixels| pixels > 300), "{id}: {changes:?}");

        let job = Job::default();
        job.cancel();
        assert!(animation(&puzzle, &puzzle.solved(), &twists, &style, &job).is_err());
    }
}
