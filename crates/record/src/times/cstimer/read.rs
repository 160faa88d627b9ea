//! Reading csTimer's export.

use std::collections::{BTreeSet, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::{Extras, puzzle_of};
use crate::document::newer;
use crate::times::score::LONGEST_MS;
use crate::times::{FileList, Heading, Kind, Penalty, Replay, Solve, lines, quoted};

pub fn read(text: &str) -> Result<Vec<FileList>, String> {
    let mut export = parse_json(text)?;
    let mut properties = take_part(&mut export, "properties")?;
    let sessions = take_part(&mut properties, "sessionData")?;
    let numbers = |object: &Value, prefix: &str| -> Vec<u32> {
        let keys = object.as_object().into_iter().flat_map(|object| object.keys());
        keys.filter_map(|key| key.strip_prefix(prefix)?.parse().ok()).collect()
    };
    let numbers: BTreeSet<u32> =
        numbers(&export, "session").into_iter().chain(numbers(&sessions, "")).collect();
    if numbers.is_empty() {
        return Err("it is JSON, but not csTimer's export: it has no `session1`".to_owned());
    }
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_by_key(|&number| whole(&sessions[number.to_string()]["rank"]).unwrap_or(number.into()));
    let list = |number: u32| {
        let key = format!("session{number}");
        let rows = match take_part(&mut export, &key)? {
            Value::Array(rows) => rows,
            Value::Null => Vec::new(),
            _ => return Err(format!("`{key}` is not a list of solves")),
        };
        read_list(number, &sessions[number.to_string()], &rows).map_err(|cause| format!("`{key}`, {cause}"))
    };
    numbers.into_iter().map(list).collect()
}

fn parse_json(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() { "it is cut short".to_owned() } else { lines::cause(&error) };
        format!("line {}, column {}: {cause}", error.line(), error.column())
    })
}

/// A part may be JSON inside a string. One that is missing is null.
fn take_part(object: &mut Value, key: &str) -> Result<Value, String> {
    match object.get_mut(key).map(Value::take).unwrap_or_default() {
        Value::String(text) => parse_json(&text).map_err(|cause| format!("inside `{key}`, {cause}")),
        part => Ok(part),
    }
}

fn read_list(number: u32, session: &Value, rows: &[Value]) -> Result<FileList, String> {
    let scramble_type = session["opt"]["scrType"].as_str().or(session["scr"].as_str()).unwrap_or("333");
    let (puzzle, event) = puzzle_of(scramble_type);
    let name = Some(words(&session["name"])).filter(|name| !name.trim().is_empty());
    let heading =
        Heading { name: name.unwrap_or_else(|| number.to_string()), puzzle, kind: Kind::Real, event };
    let mut list = FileList::new(heading, Vec::with_capacity(rows.len()));
    for (row, value) in rows.iter().enumerate() {
        list.solves.push(read_solve(value).map_err(|cause| format!("solve {}: {cause}", row + 1))?);
        // A smart cube's moves come without a count.
        if value[4][0].is_string() && !value[4][2].is_null() {
            list.screen_rows.push(row);
        }
    }
    if let Some(format) = session["hypertwist"]["format"].as_u64().filter(|&it| it > Extras::FORMAT.into()) {
        return Err(newer(format));
    }
    if let Ok(extras) = Extras::deserialize(&session["hypertwist"]) {
        let unranked: HashSet<(i64, u64)> = extras.unranked.into_iter().collect();
        for solve in &mut list.solves {
            solve.unranked = unranked.contains(&(solve.date.unwrap_or(0), solve.ms));
        }
        (list.heading.puzzle, list.heading.kind) = (extras.puzzle, extras.kind);
    } else if !rows.is_empty() && list.screen_rows.len() == rows.len() {
        list.heading.kind = Kind::Screen;
    }
    if list.heading.kind != Kind::Real {
        list.screen_rows.clear();
    }
    Ok(list)
}

fn read_solve(row: &Value) -> Result<Solve, String> {
    let Some([penalty, ms, splits @ ..]) = row[0].as_array().map(Vec::as_slice) else {
        return Err("it does not begin with `[penalty, milliseconds]`".to_owned());
    };
    let is_not = |value: &Value, what: &str| format!("{} is not {what}", quoted(&value.to_string()));
    let time = |value: &Value| {
        let ms = whole(value).and_then(|ms| u64::try_from(ms).ok()).filter(|&ms| ms <= LONGEST_MS);
        ms.ok_or_else(|| is_not(value, "a time in milliseconds"))
    };
    let penalty = match whole(penalty) {
        Some(-1) => Penalty::Dnf,
        ms => {
            Penalty::adding(ms.and_then(|ms| ms.try_into().ok()).ok_or_else(|| is_not(penalty, "a penalty"))?)
        }
    };
    let date = match &row[3] {
        Value::Null => 0,
        date => whole(date).ok_or_else(|| is_not(date, "a date in Unix seconds"))?,
    };
    let turns = whole(&row[4][2]).and_then(|turns| turns.try_into().ok());
    Ok(Solve {
        ms: time(ms)?,
        penalty,
        date: (date != 0).then_some(date),
        scramble: words(&row[1]),
        comment: words(&row[2]),
        // A phase that was skipped may be null.
        splits: splits.iter().rev().filter(|split| !split.is_null()).map(time).collect::<Result<_, _>>()?,
        replay: row[4][0].as_str().map(|moves| Replay::from_text(moves, turns)),
        unranked: false,
    })
}

/// Converters from other timers write fractions, and numbers in quotes.
fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    number.is_finite().then(|| number.round() as i64)
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
