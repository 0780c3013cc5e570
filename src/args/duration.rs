//! Lengths of time as people write them.

use std::time::Duration;

/// No search or clock needs more, and no sum of a few such times overflows.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads `500ms`, `2s`, `1.5s`, `3m` or `1h`: a `value_parser` for clap.
///
/// A bare number other than 0 is refused, since `500` may as well mean milliseconds as seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unreadable = || "write a time with its unit, such as 500ms, 2s or 1m".to_owned();
    let number: f64 = number.trim().parse().map_err(|_| unreadable())?;
    let seconds = match unit {
        "ms" => number / 1000.0,
        "s" | "sec" => number,
        "m" | "min" => number * 60.0,
        "h" => number * 3600.0,
        "" if number == 0.0 => 0.0,
        _ => return Err(unreadable()),
    };
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= LONGEST);
    time.ok_or_else(|| "a time runs from 0 to a year".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_with_its_unit() {
        for (text, millis) in
            [("500ms", 500), ("2s", 2000), (" 1.5 S", 1500), ("3m", 180_000), ("0", 0)]
        {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn unclear_and_absurd_times_are_refused() {
        for text in ["", "500", "-1s", "fast", "2 weeks", "1e400s", "nans", "99999999999h"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
