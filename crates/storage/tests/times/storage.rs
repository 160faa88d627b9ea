use std::{fs, thread};

use hypertwist_storage::files::FileKind;
use hypertwist_storage::times::{Penalty, SolveKind, Times, TimesFile};

use crate::{SAMPLE, add, cube, fresh, holding, open, shown};

const MAIN: &str = "8.00 11.50+ DNF(7.12) 10.00 10.01";

fn count(times: &Times) -> usize {
    times.lists().map(|list| list.solves().len()).sum()
}

#[test]
fn format_1_opens_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', " \r\n"));
    for bytes in [SAMPLE.as_bytes(), windows.as_bytes()] {
        let (_folder, mut times) = holding(bytes);
        let names: Vec<&str> = times.lists().map(|list| list.info().name.as_str()).collect();
        assert_eq!(names, ["Main", "Keys", "One hand"]);
        assert_eq!(shown(cube(&times)), MAIN);
        assert_eq!(cube(&times).solves()[2].comment, "=pop; \"café\", again");
        assert_eq!(times.take_warning(), None);
    }
}

#[test]
fn a_spoilt_byte_costs_only_its_line_wherever_the_file_is_read() {
    let text = SAMPLE.replace("Keys", "Übung");
    let cut = [text.as_bytes(), b"{\"comment\":{\"time\":2,\"comment\":\"\xe7\xbb"].concat();
    let latin = [text.as_bytes(), b"{\"comment\":{\"time\":2,\"comment\":\"caf\xe9\"}}"].concat();
    let zeros = [text.as_bytes(), &[0; 9]].concat();
    for (bytes, damage) in [(cut, None), (latin, Some("it is not UTF-8")), (zeros, Some("expected value"))] {
        let (_folder, mut times) = holding(&bytes);
        let file = TimesFile::read(&times.path()).unwrap();
        assert_eq!(FileKind::of(&times.path()), Some(FileKind::Times));
        assert_eq!([&file.lists[1].info.name, &times.lists().nth(1).unwrap().info().name], ["Übung"; 2]);
        let damage = damage.map(|cause| format!("line 22 is damaged ({cause}) and was passed over"));
        assert_eq!(times.take_warning(), damage.as_ref().map(|damage| format!("In times.jsonl, {damage}.")));
        assert_eq!(file.damage, damage);
    }
}

#[test]
fn a_write_that_stops_at_any_byte_costs_only_its_own_line() {
    let (folder, empty) = fresh();
    let lines: Vec<&str> = SAMPLE.lines().collect();
    let text = [0, 1, 4, 5, 7, 16].map(|index| lines[index]).join("\n").replace("\"list\":8", "\"list\":1");
    for end in 0..=text.len() {
        let kept = String::from_utf8_lossy(&text.as_bytes()[..end]);
        let whole = kept.lines().filter(|line| line.starts_with("{\"time") && line.ends_with("}}}")).count();
        // What the next run appends starts with a line break.
        let next = "\n{\"time\":{\"id\":99,\"list\":1,\"solve\":{\"ms\":1}}}";
        fs::write(empty.path(), [&text.as_bytes()[..end], next.as_bytes()].concat()).unwrap();
        let mut times = open(&folder);
        assert_eq!((count(&times), times.take_warning()), (whole + 1, None), "{kept}");
    }
}

#[test]
fn a_time_is_appended_even_after_a_torn_line() {
    let torn = &SAMPLE[..SAMPLE.len() - 9];
    let (folder, mut times) = holding(torn);
    add(&mut times, "7");
    assert!(fs::read_to_string(times.path()).unwrap().starts_with(torn));
    assert_eq!(shown(cube(&open(&folder))), format!("{MAIN} 7.00"));
}

#[test]
fn a_damaged_line_is_named_and_costs_no_other() {
    let (_folder, mut times) = holding(SAMPLE.replacen("heading", "\0\0\0", 1));
    assert!(times.take_warning().unwrap().starts_with("In times.jsonl, line 2 is damaged"));
    let list = times.lists().next().unwrap();
    assert_eq!((list.info().name.as_str(), shown(list).as_str()), ("Recovered", MAIN));
}

#[test]
fn a_newer_file_is_left_alone_and_new_times_are_still_kept() {
    let newer = "{\"format\":2,\"more\":true}\n[1]";
    let (folder, mut times) = holding(newer);
    assert!(times.take_warning().unwrap().contains("newer Hypertwist"));
    add(&mut times, "7");
    assert_eq!(fs::read_to_string(folder.path().join("times.jsonl")).unwrap(), newer);
    assert_eq!(shown(cube(&open(&folder))), "7.00");
}

#[cfg(target_os = "linux")]
#[test]
fn times_wait_out_a_full_disk() {
    let (folder, mut times) = fresh();
    std::os::unix::fs::symlink("/dev/full", times.path()).unwrap();
    let [first, second, _] = ["7", "8", "9"].map(|time| add(&mut times, time).id);
    times.set_penalty(first, Penalty::PLUS_TWO);
    times.delete_solve(second);
    assert!(times.take_warning().unwrap().contains("No space left"));
    assert_eq!((times.is_saved(), times.take_warning()), (false, None));
    fs::remove_file(times.path()).unwrap();
    times.sync();
    assert!(times.is_saved());
    assert_eq!(shown(cube(&open(&folder))), "9.00+ 9.00");
}

#[test]
fn a_file_that_vanishes_is_written_again() {
    let (folder, mut times) = holding(SAMPLE);
    fs::remove_file(times.path()).unwrap();
    add(&mut times, "7");
    assert_eq!(shown(cube(&open(&folder))), format!("{MAIN} 7.00"));
}

#[test]
fn running_copies_keep_each_others_times_and_their_own_lists() {
    let (folder, mut watcher) = fresh();
    thread::scope(|scope| {
        for name in ["A", "B", "C"] {
            let mut times = open(&folder);
            scope.spawn(move || {
                times.create_list(name, "3x3x3", SolveKind::Real);
                (1..=20).for_each(|seconds| _ = add(&mut times, &seconds.to_string()));
            });
        }
    });
    watcher.sync();
    assert_eq!(watcher.lists().map(|list| list.solves().len()).collect::<Vec<_>>(), [20; 3]);
    assert_eq!(watcher.take_warning(), None);
}

#[test]
fn a_split_that_no_export_could_hold_is_damage() {
    let (_folder, mut times) = holding(SAMPLE.replace("[2000,7000]", "[2000,9223372036854775807]"));
    assert!(times.take_warning().unwrap().starts_with("In times.jsonl, line 5 is damaged"));
}
