use std::time::Duration;

use hypertwist_storage::timer::{ArmState, Finish, Inspection, Stopwatch, Warning};
use hypertwist_storage::times::Penalty;

fn at(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

fn hold(watch: &mut Stopwatch, from: u64, to: u64) {
    assert_eq!(watch.press(at(from)), None);
    watch.release(at(to));
}

#[test]
fn a_hold_starts_it_and_a_tap_does_not() {
    let mut watch = Stopwatch::default();
    hold(&mut watch, 0, 299);
    assert!(!watch.is_live());
    watch.press(at(1000));
    watch.press(at(1200));
    assert_eq!([1299, 1300].map(|ms| watch.arm_state(at(ms))), [ArmState::Holding, ArmState::Armed]);
    watch.release(at(1500));

    assert_eq!(watch.reading(at(4567)).to_string(), "3.06");
    let finish = Finish { time: at(12_678), penalty: Penalty::None };
    assert_eq!(watch.stop(at(14_178)), Some(finish));
    assert_eq!(watch.reading(at(20_000)).to_string(), "12.67");
}

#[test]
fn the_press_that_stops_it_starts_nothing() {
    let mut watch = Stopwatch::default();
    hold(&mut watch, 0, 500);
    assert!(watch.press(at(9000)).is_some());
    hold(&mut watch, 9500, 11_000);
    assert!(!watch.is_live());
    watch.press(at(12_000));
    watch.let_go();
    watch.release(at(13_000));
    assert!(!watch.is_live());
}

#[test]
fn an_inspection_penalty_does_not_survive_a_cancelled_solve() {
    let mut watch = Stopwatch::default();
    watch.inspects = true;
    hold(&mut watch, 0, 0);
    hold(&mut watch, 15_000, 16_000);
    assert_eq!(watch.clone().stop(at(17_000)).unwrap().penalty, Penalty::PLUS_TWO);
    watch.cancel();
    hold(&mut watch, 20_000, 20_000);
    hold(&mut watch, 24_000, 25_000);
    assert_eq!(watch.stop(at(35_000)).unwrap().into_solve("R").to_string(), "10.00");
}

#[test]
fn inspection_has_the_competition_limits_and_warns_once() {
    let mut inspection = Inspection::begin(at(0));
    let shown = [0, 1000, 14_999, 15_000, 16_999, 17_000].map(|ms| inspection.at(at(ms)).to_string());
    assert_eq!(shown, ["15", "14", "1", "+2", "+2", "DNF"]);
    let warnings = [7999, 8000, 9000, 12_000, 16_000].map(|ms| inspection.take_warning(at(ms)));
    assert_eq!(warnings, [None, Some(Warning::Eight), None, Some(Warning::Twelve), None]);
}
