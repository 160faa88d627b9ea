//! JSON as other timers write it, with numbers and text in each other's places.

use serde_json::Value;

/// The error gives the place and the cause.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() { "it is cut short".to_owned() } else { cause(&error) };
        format!("line {}, column {}: {cause}", error.line(), error.column())
    })
}

/// The error without its place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    cause.split(", expected one of").next().unwrap_or_default().chars().take(120).collect()
}

/// Converters from other timers write fractions, and numbers in quotes.
pub(super) fn integer(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    number.is_finite().then(|| number.round() as i64)
}

/// Empty for null.
pub(super) fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
