use memmap2::MmapMut;

use super::*;

fn mapped(size: Size, bytes: &[u8]) -> Option<Tables> {
    let mut pages = MmapMut::map_anon(bytes.len()).expect("memory");
    pages.copy_from_slice(bytes);
    Tables::from_bytes(size, pages.make_read_only().expect("the pages are ours"))
}

#[test]
fn mapped_tables_answer_as_fresh_ones_do() {
    let mapped = mapped(Size::TINY, &TINY.to_bytes().concat()).unwrap();
    for cube in random_cubes(5) {
        let solve = |tables| at_most(22).run(&cube, tables, &Job::default());
        assert_eq!(solve(&mapped), solve(&TINY));
    }
}

#[test]
fn bytes_of_the_wrong_length_or_of_another_size_are_refused() {
    let sound = TINY.to_bytes().concat();
    for length in [3, 40, 1000, sound.len() - 8, sound.len() - 1] {
        assert!(mapped(Size::TINY, &sound[..length]).is_none(), "{length}");
    }
    assert!(mapped(Size::TINY, &[&sound[..], &[0; 8]].concat()).is_none());
    assert!(mapped(Size::LARGE, &sound).is_none());
    assert_ne!(Size::TINY.format(), Size::LARGE.format());
}

/// If this fails, the tables have changed, and their format needs a new version.
#[test]
#[cfg(target_endian = "little")]
fn version_one_has_the_same_bytes_on_any_number_of_threads() {
    for tables in [&*TINY, &make(Size::TINY, 2)] {
        assert_eq!(twox_hash::XxHash64::oneshot(0, &tables.to_bytes().concat()), 6_658_932_728_307_301_164);
    }
}

#[test]
fn the_small_tables_take_under_30_megabytes() {
    assert!(SMALL.bytes() < 28_000_000);
}
