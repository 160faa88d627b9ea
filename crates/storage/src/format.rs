//! The rule for versioned files: a build reads every format up to its own, and refuses later ones.

/// Refuses a format after `newest`. The error completes a sentence about the file.
pub(crate) fn check_format(format: impl Into<u64>, newest: u32) -> Result<(), String> {
    match format.into() {
        format if format > newest.into() => {
            Err(format!("its format, {format}, is that of a newer Hypertwist"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_up_to_the_newest_is_read() {
        assert_eq!([1_u32, 2, 3, 4].map(|format| check_format(format, 3).is_ok()), [true, true, true, false]);
    }
}
