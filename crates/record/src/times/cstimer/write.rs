//! Writing a file that csTimer imports.

use serde_json::{Map, Value, json};

use super::{Extras, scramble_type_of};
use crate::times::{Kind, List, Solve};

/// To show beside an export.
pub const CSTIMER_WARNING: &str =
    "Importing this file into csTimer replaces all the times that are there, so export those first.";

/// The text of a file for csTimer, whose own are named `.txt`.
pub fn to_cstimer<'a>(lists: impl IntoIterator<Item = &'a List>) -> String {
    let (mut export, mut sessions) = (Map::new(), Map::new());
    for (list, number) in lists.into_iter().zip(1..) {
        let rows = list.solves().iter().map(|solve| row(solve, list));
        export.insert(format!("session{number}"), rows.collect());
        sessions.insert(number.to_string(), session(list, number));
    }
    let properties =
        json!({ "sessionN": sessions.len(), "sessionData": Value::Object(sessions).to_string() });
    export.insert("properties".to_owned(), properties);
    Value::Object(export).to_string()
}

fn session(list: &List, rank: usize) -> Value {
    let (heading, solves, statistics) = (list.heading(), list.solves(), list.statistics());
    let unranked = solves.iter().filter(|solve| solve.unranked);
    let extras = Extras {
        format: Extras::FORMAT,
        puzzle: heading.puzzle.clone(),
        kind: heading.kind,
        unranked: unranked.map(|solve| (solve.date.unwrap_or(0), solve.ms)).collect(),
    };
    // With `input`, csTimer asks for scrambles instead of making them.
    let scramble_type = heading.event.as_deref().or(scramble_type_of(&heading.puzzle)).unwrap_or("input");
    let dates = [solves.first(), solves.last()].map(|solve| solve?.date);
    json!({
        "name": heading.name,
        "opt": { "scrType": scramble_type },
        "rank": rank,
        "stat": [statistics.count(), statistics.dnfs(), statistics.mean_ms().unwrap_or(-1.0)],
        "date": dates,
        "hypertwist": extras,
    })
}

fn row(solve: &Solve, list: &List) -> Value {
    let mut times = vec![json!(solve.penalty.added_ms().map_or(-1, i64::from)), json!(solve.ms)];
    times.extend(solve.splits.iter().rev().map(|split| json!(split)));
    let mut row =
        vec![times.into(), json!(solve.scramble), json!(solve.comment), json!(solve.date.unwrap_or(0))];
    if let Some(replay) = &solve.replay {
        let heading = list.heading();
        let puzzle = replay_puzzle(&heading.puzzle);
        row.push(match heading.kind {
            Kind::Real => json!([replay.moves, puzzle]),
            Kind::Screen | Kind::Macros => json!([replay.moves, puzzle, replay.turns]),
        });
    }
    row.into()
}

/// csTimer names a replay's puzzle by the stem of its scramble type: `222`, `444`, `pyr`.
fn replay_puzzle(puzzle: &str) -> &str {
    let stem = |name| ["wca", "so"].iter().find_map(|end| str::strip_suffix(name, end)).unwrap_or(name);
    if puzzle == "megaminx" { "mgm" } else { scramble_type_of(puzzle).map_or(puzzle, stem) }
}
