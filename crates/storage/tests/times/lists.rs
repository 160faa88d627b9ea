use hypertwist_storage::times::{
    Added, Average, Penalty, Score, Solve, SolveKind, Statistics, Times, TimesFile,
};
use serde_json::{Value, json};

use crate::{add, cube, fresh, open, shown, solve};

fn import(times: &mut Times, ms: impl Iterator<Item = u64>) {
    let export = json!({ "session1": ms.map(|ms| json!([[0, ms]])).collect::<Value>() });
    times.import(TimesFile::parse(&export.to_string()).expect("an export"));
}

#[test]
fn an_average_follows_a_deletion_and_its_undoing() {
    let (folder, mut times) = fresh();
    let ids = ["10", "11", "12", "13", "14", "30"].map(|time| add(&mut times, time).id);
    let ao5 = |times: &Times| cube(times).statistics().current(Average::Ao5);
    assert_eq!(ao5(&times), Some(Score::Time(13_000)));
    times.delete_solve(ids[5]);
    assert_eq!(ao5(&times), Some(Score::Time(12_000)));
    times.delete_solve(ids[1]);
    times.delete_list(cube(&times).id());
    assert_eq!((times.lists().count(), open(&folder).deleted_lists().count()), (0, 1));
    while times.can_undo_delete() {
        times.undo_delete();
    }
    assert_eq!(ao5(&times), Some(Score::Time(13_000)));
    assert_eq!(shown(cube(&open(&folder))), "10.00 11.00 12.00 13.00 14.00 30.00");
}

#[test]
fn figures_kept_through_edits_are_those_worked_out_afresh() {
    let (_folder, mut times) = fresh();
    import(&mut times, (0..130).map(|n| 9000 + n * n * 37 % 3001));
    for step in 0..50 {
        let id = cube(&times).solve_id(step * 53 % cube(&times).solves().len()).unwrap();
        match step % 5 {
            0 | 1 => times.delete_solve(id),
            2 => times.set_penalty(id, [Penalty::Dnf, Penalty::PLUS_TWO][step % 2]),
            3 => times.undo_delete(),
            _ => _ = add(&mut times, &format!("8.{step}")),
        }
        let (solves, kept) = (cube(&times).solves(), cube(&times).statistics());
        let afresh = Statistics::of(solves);
        assert_eq!((kept.mean_ms(), kept.worst()), (afresh.mean_ms(), afresh.worst()));
        for average in Average::ALL {
            assert_eq!(kept.best(average), afresh.best(average));
            for (first, window) in solves.windows(average.solves()).enumerate() {
                assert_eq!(
                    kept.at(average, first + window.len() - 1),
                    Statistics::of(window).current(average)
                );
            }
        }
    }
}

#[test]
fn records_span_a_puzzles_lists_of_one_kind_and_leave_out_unranked_solves() {
    let (_folder, mut times) = fresh();
    let records =
        |added: Added| -> Vec<_> { added.bests.iter().map(|best| (best.average, best.previous)).collect() };
    assert_eq!(records(add(&mut times, "10")), [(Average::Single, None)]);
    times.add("3x3x3", SolveKind::Screen, solve("2"));
    times.add("2x2x2", SolveKind::Real, solve("2"));
    times.create_list("Main", "3x3x3", SolveKind::Real);
    assert_eq!(cube(&times).info().name, "Main (2)");
    assert_eq!(records(times.add("3x3x3", SolveKind::Real, Solve { unranked: true, ..solve("1") })), []);
    assert_eq!([records(add(&mut times, "10.009")), records(add(&mut times, "8+2"))], [[], []]);
    let expected = [(Average::Single, Some(Score::Time(10_000))), (Average::Mo3, None)];
    assert_eq!(records(add(&mut times, "9.99")), expected);
}

#[test]
fn charts_are_bounded_and_cover_every_solve() {
    let (_folder, mut times) = fresh();
    import(&mut times, (0..2000).map(|n| 30_000 + 5 * n).chain([300, 3_600_000]));
    let (trend, histogram) = (cube(&times).trend(), cube(&times).histogram());
    assert!(trend.len() <= 400 && trend.iter().flat_map(|point| point.rows.clone()).eq(0..2002));
    assert_eq!((trend[0].fastest, trend[0].seconds(Average::Single)), (Some(30.0), Some(30.01)));
    assert_eq!(
        (histogram.start_ms, histogram.bin_ms, histogram.faster, histogram.slower),
        (30_000, 500, 1, 1)
    );
    assert_eq!(histogram.counts, [100; 20]);
    add(&mut times, "30.2");
    assert_eq!(cube(&times).histogram().counts[0], 101);
    times.create_list("Empty", "3x3x3", SolveKind::Real);
    assert!(cube(&times).trend().is_empty() && cube(&times).histogram().counts.is_empty());
}
