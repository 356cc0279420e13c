//! Points in time, to the second, which is all that Kubernetes stores for most of them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::{SignedDuration, Timestamp};

/// A moment. All the times of one dump are of one variant when it is judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Time {
    /// Seconds from the moment at which a text was taken that has ages and no date.
    Undated(i64),
    /// Seconds since 1970.
    Dated(i64),
}

impl Time {
    pub const TEXT_TAKEN: Self = Self::Undated(0);

    pub fn is_dated(self) -> bool {
        matches!(self, Self::Dated(_))
    }

    pub fn seconds(self) -> i64 {
        let (Self::Undated(seconds) | Self::Dated(seconds)) = self;
        seconds
    }

    pub fn plus(self, span: Seconds) -> Self {
        let later = self.seconds().saturating_add(span.0);
        if self.is_dated() { Self::Dated(later) } else { Self::Undated(later) }
    }

    pub fn since(self, earlier: Self) -> Seconds {
        Seconds(self.seconds().saturating_sub(earlier.seconds()))
    }

    /// The time of day, for a sentence whose date is clear.
    pub fn clock(self) -> String {
        self.format("%H:%M:%SZ")
    }

    fn format(self, pattern: &str) -> String {
        match self {
            Self::Dated(seconds) => Timestamp::from_second(seconds)
                .unwrap_or(Timestamp::MAX)
                .strftime(pattern)
                .to_string(),
            Self::Undated(later @ 0..) => format!("{} after the text was taken", Seconds(later)),
            Self::Undated(earlier) => {
                format!("{} before the text was taken", Seconds(earlier.saturating_neg()))
            }
        }
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs());
        Self::Dated(seconds.try_into().unwrap_or(i64::MAX))
    }
}

impl FromStr for Time {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|time: Timestamp| Self::Dated(time.as_second()))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format("%Y-%m-%dT%H:%M:%SZ"))
    }
}

impl serde::Serialize for Time {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl schemars::JsonSchema for Time {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "format": "date-time"})
    }
}

/// A length of time in seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seconds(pub i64);

impl Seconds {
    /// Reads an age as kubectl and kn write it, such as `2m51s` or `3d4h`.
    pub fn of_age(text: &str) -> Option<Self> {
        let part = |part: &str| {
            let (count, unit) = part.split_at_checked(part.len().checked_sub(1)?)?;
            let seconds = [1, 60, 3600, 86_400, 31_536_000].get("smhdy".find(unit)?)?;
            Some(i64::from(count.parse::<u32>().ok()?) * seconds)
        };
        let parts = text.split_inclusive(char::is_alphabetic).take(4).map(part);
        if text.is_empty() {
            return None;
        }
        parts.sum::<Option<i64>>().map(Self)
    }

    /// Reads a Go duration such as `90s` or `1h30m`.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(|span: SignedDuration| Self(span.as_secs()))
    }
}

impl From<std::time::Duration> for Seconds {
    fn from(duration: std::time::Duration) -> Self {
        Self(duration.as_secs().try_into().unwrap_or(i64::MAX))
    }
}

impl fmt::Display for Seconds {
    /// Writes the two largest units, as kubectl does for ages.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.max(0);
        let (large, unit, small, small_unit) = match seconds {
            0..120 => (seconds, 's', 0, 's'),
            120..3600 => (seconds / 60, 'm', seconds % 60, 's'),
            3600..172_800 => (seconds / 3600, 'h', seconds % 3600 / 60, 'm'),
            _ => (seconds / 86_400, 'd', 0, 'h'),
        };
        write!(f, "{large}{unit}")?;
        if small > 0 {
            write!(f, "{small}{small_unit}")?;
        }
        Ok(())
    }
}

/// A timestamp field of an object.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stamp {
    #[default]
    Absent,
    At(u32),
    /// This many seconds before the time of judging, as in an AGE column.
    Ago(u32),
    /// The field holds something that is not a date.
    Unreadable,
}

impl Stamp {
    pub fn time(self) -> Option<Time> {
        match self {
            Self::At(seconds) => Some(Time::Dated(seconds.into())),
            Self::Ago(seconds) => Some(Time::Undated(-i64::from(seconds))),
            Self::Absent | Self::Unreadable => None,
        }
    }
}

impl From<Time> for Stamp {
    fn from(time: Time) -> Self {
        match time {
            // Go's zero time and the epoch both stand for "never".
            Time::Dated(..=0) => Self::Absent,
            Time::Dated(seconds) => seconds.try_into().map_or(Self::Unreadable, Self::At),
            Time::Undated(seconds) => Self::Ago(seconds.saturating_neg().try_into().unwrap_or(0)),
        }
    }
}

impl<'de> serde::Deserialize<'de> for Stamp {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |text| match text {
            "" => Self::Absent,
            _ if let Some(age) = text.strip_suffix(" ago").and_then(Seconds::of_age) => {
                Self::Ago(age.0.try_into().unwrap_or(u32::MAX))
            }
            // Kubernetes keeps all times in UTC, so one that has lost its zone is not ambiguous.
            _ => text
                .parse()
                .or_else(|_| format!("{}Z", text.trim_end_matches(" UTC")).parse())
                .map_or(Self::Unreadable, |time: Time| time.into()),
        })
    }
}

impl serde::Serialize for Stamp {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unreadable => to.serialize_str("unreadable"),
            Self::Ago(seconds) => to.collect_str(&format_args!("{seconds}s ago")),
            Self::Absent | Self::At(_) => self.time().serialize(to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_durations_are_read() {
        assert_eq!(Seconds::parse("90s"), Some(Seconds(90)));
        assert_eq!(Seconds::parse("1h30m"), Some(Seconds(5400)));
        assert_eq!(Seconds::parse("1.5m"), Some(Seconds(90)));
        assert_eq!(Seconds::parse("soon"), None);
    }

    #[test]
    fn spans_show_two_units() {
        let shown = [-4, 119, 600, 630, 3660, 200_000].map(|seconds| Seconds(seconds).to_string());
        assert_eq!(shown, ["0s", "119s", "10m", "10m30s", "1h1m", "2d"]);
    }

    #[test]
    fn fractions_and_offsets_come_out_as_whole_seconds_in_utc() {
        for text in ["2026-01-05T08:15:42.9Z", "2026-01-05 09:15:42+01:00"] {
            assert_eq!(text.parse::<Time>().unwrap().to_string(), "2026-01-05T08:15:42Z");
        }
    }
}
