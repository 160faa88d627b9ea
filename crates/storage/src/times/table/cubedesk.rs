//! CubeDesk's export: JSON, with an object for each row.

use std::collections::HashMap;

use serde_json::Value;

use super::{Layout, column_names, gather, timers};
use crate::times::names::SMART_CUBE;
use crate::times::score::LONGEST_MS;
use crate::times::{FileList, ListInfo, Penalty, Solve, json};

/// Each column, and the keys that may hold it, the best first.
const KEYS: [(&str, &[&str]); 9] = [
    ("puzzle", &["cube_type"]),
    ("rawtime", &["raw_time"]),
    ("time", &["time"]),
    ("dnf", &["dnf"]),
    ("plustwo", &["plus_two"]),
    ("smart", &["is_smart_cube"]),
    ("date", &["started_at", "ended_at", "created_at"]),
    ("scramble", &["scramble"]),
    ("comment", &["notes"]),
];

const LAYOUT: Layout = Layout {
    columns: &[],
    is_numbered: false,
    read: |row| {
        let penalty = match (row.get("dnf"), row.get("plustwo")) {
            ("true", _) => Penalty::Dnf,
            (_, "true") => Penalty::PLUS_TWO,
            _ => Penalty::None,
        };
        // `time` includes a +2, and is -1 for a DNF.
        let added = f64::from(penalty.added_ms().unwrap_or(0));
        let (column, added) = if row.get("rawtime").is_empty() { ("time", added) } else { ("rawtime", 0.0) };
        let ms = row.parse(column, "a time in seconds", |cell| {
            let ms = (cell.parse::<f64>().ok()? * 1000.0 - added).round();
            let is_time = (0.0..=LONGEST_MS as f64).contains(&ms);
            is_time.then_some(ms as u64).or((penalty == Penalty::Dnf).then_some(0))
        })?;
        let event = (row.get("smart") == "true").then(|| SMART_CUBE.to_owned());
        let info = ListInfo { event, ..timers::info(row.get("session"), row.get("puzzle")) };
        Ok((info, Solve { ms, penalty, ..timers::details(row, "date")? }))
    },
};

pub fn read(export: &Value) -> Result<Vec<FileList>, String> {
    let items = |key: &str| export[key].as_array().into_iter().flatten();
    let (mut sessions, mut name_counts) = (HashMap::new(), HashMap::new());
    for session in items("sessions") {
        // Every new session has the same name until it is given another.
        let name = json::words(&session["name"]);
        let number = *name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        sessions.insert(
            json::words(&session["id"]),
            if number == 1 { name } else { format!("{name} ({number})") },
        );
    }
    let cells = |solve: &Value| {
        let cell =
            |keys: &[&str]| keys.iter().map(|&key| &solve[key]).find(|it| !it.is_null()).map(json::words);
        let session = sessions.get(&json::words(&solve["session_id"])).cloned();
        KEYS.iter().map(|(_, keys)| cell(keys)).chain([session]).map(Option::unwrap_or_default).collect()
    };
    let names: Vec<&str> = KEYS.iter().map(|(column, _)| *column).chain(["session"]).collect();
    gather(&LAYOUT, &column_names(&names), "solve", (1..).zip(items("solves").map(cells)))
}
