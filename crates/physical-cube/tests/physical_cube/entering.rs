use hypertwist_physical_cube::{InvalidKind, PasteError, Shown};

use super::*;

#[test]
fn forced_stickers_are_always_the_real_ones() {
    let mut dice = Scrambler::new(1);
    for size in SIZES {
        let (rounds, mut forced) = (120 / (size * size), 0);
        for _ in 0..rounds {
            let real = real_cube(size, &mut dice);
            let entry = enter_trustingly(size, &real, |entry| {
                assert!(
                    slots(size).all(|slot| entry.shown(slot).color().is_none_or(|c| c == real.color(slot)))
                );
            });
            forced += slots(size).filter(|&slot| matches!(entry.shown(slot), Shown::Forced(_))).count();
            assert_eq!(entry.counts(), [size * size; 6]);
            assert_eq!(entry.check().unwrap().painted(), real);
        }
        println!("size {size}: {:.1} stickers filled in", forced as f64 / rounds as f64);
        assert!(forced >= rounds * if size == 2 { 1 } else { 7 }, "{forced} on size {size}");
    }
}

#[test]
fn filling_in_never_hides_a_wrong_sticker_or_adds_another() {
    let mut dice = Scrambler::new(2);
    for (size, rounds) in [(2, 400), (3, 300), (4, 30), (5, 15)] {
        for _ in 0..rounds {
            let real = real_cube(size, &mut dice);
            let wrong = StickerPosition::new(dice.below(6 * size * size));
            let entry = enter_trustingly(size, &misread(&real, wrong.index(), &mut dice), |_| {});
            let result = shown(&entry);
            assert!(slots(size).all(|slot| slot == wrong || result.color(slot) == real.color(slot)));
            assert_eq!(entry.check().is_ok(), result == real);
        }
    }
}

#[test]
fn a_forced_sticker_can_be_painted_over_and_goes_with_its_reasons() {
    let (white, blue) = (ColorId::new(0), ColorId::new(5));
    let [top, right] = [8, 9].map(StickerPosition::new);
    let mut entry = FaceletInput::from_state(cube(3), &cube(3).solved());
    assert!(!entry.can_undo());
    entry.paint(top, None);
    assert_eq!(entry.shown(top), Shown::Forced(white));
    assert_eq!(entry.next_blank(FaceId::new(0)), None);
    entry.paint(top, Some(blue));
    assert_eq!(entry.shown(top), Shown::Painted(blue));
    assert!(entry.undo());
    entry.paint(right, None);
    assert_eq!(entry.shown(top), Shown::Blank);
    let trouble = entry.check().unwrap_err();
    assert_eq!((trouble.fault, trouble.slots), (InvalidKind::Incomplete, vec![top, right]));
    entry.clear();
    assert_eq!(entry.counts(), [0; 6]);
    while entry.undo() {}
    assert_eq!(shown(&entry), cube(3).solved());
}

#[test]
fn a_face_turns_clockwise() {
    let state = after(4, "Rw U F' Lw2 D B");
    let mut entry = FaceletInput::from_state(cube(4), &state);
    entry.turn_face(FaceId::new(0), -3);
    assert_eq!(shown(&entry).colors()[..16], after(4, "Rw U F' Lw2 D B U").colors()[..16]);
    assert_eq!(shown(&entry).colors()[16..], state.colors()[16..]);
}

#[test]
fn each_step_of_the_tour_brings_its_face_to_the_front_the_right_way_up() {
    for size in SIZES {
        let (puzzle, tour) = (cube(size), ScanOrder::new(&cube(size)));
        let mut held: Vec<StickerPosition> = slots(size).collect();
        for step in tour.steps.iter().chain([&tour.way_back]) {
            step.twists.iter().for_each(|&twist| puzzle.permute(&mut held, twist));
            for index in 0..size * size {
                let (slot, front) = (step.slot(index / size, index % size), 2 * size * size + index);
                assert_eq!(held[front], slot);
                assert_eq!(puzzle.slot_after(slot, &step.rotation).index(), front);
            }
        }
        let moves: Vec<String> = tour.steps.iter().map(|step| puzzle.print_moves(&step.twists)).collect();
        assert_eq!(moves, ["", "y", "y", "y", "y x'", "x2"]);
    }
}

#[test]
fn a_paste_finds_its_size_and_its_alphabet() {
    let mut entry = FaceletInput::new(cube(3));
    for size in SIZES {
        let state = real_cube(size, &mut Scrambler::new(3));
        let colours: String =
            state.colors().iter().map(|c| ["w ", "R", "g\r\n", "y\t", "O,", "b"][c.index()]).collect();
        for text in [cube(size).print_state(&state).to_lowercase(), format!("\u{feff}{colours}\u{a0}")] {
            entry.clear();
            entry.paste(&text).unwrap();
            assert_eq!(shown(&entry), state);
        }
    }
    while entry.undo() {}
    assert_eq!(entry.size(), 3);
}

#[test]
fn a_bad_paste_names_its_fault_and_changes_nothing() {
    let mut entry = FaceletInput::new(cube(3));
    assert_eq!(entry.paste("WWGGU"), Err(PasteError::Letter { number: 5, found: "U".into() }));
    let message = entry.paste(&"U".repeat(95)).unwrap_err().to_string();
    assert_eq!(message, "A 4×4×4 has 96 stickers, but the text has 95.");
    assert_eq!(entry.paste(""), Err(PasteError::Length { found: 0, nearest: 2 }));
    assert!(!entry.can_undo());
}
