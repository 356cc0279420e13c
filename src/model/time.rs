//! Points in time, to the second, which is all that Kubernetes stores for most of them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use jiff::{SignedDuration, Timestamp};

/// Seconds since 1970.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

impl Time {
    /// Stands for the moment at which a text was taken that has ages and no date: 1990-01-01.
    pub const UNDATED: Self = Self(631_152_000);

    /// Whether it is known only in relation to that moment.
    pub fn is_undated(self) -> bool {
        self.0 < 2 * Self::UNDATED.0
    }

    pub fn plus(self, span: Span) -> Self {
        Self(self.0.saturating_add(span.0))
    }

    pub fn since(self, earlier: Self) -> Span {
        Span(self.0.saturating_sub(earlier.0))
    }

    /// The time of day, for a sentence whose date is clear.
    pub fn clock(self) -> String {
        match self.since(Self::UNDATED) {
            _ if !self.is_undated() => self.format("%H:%M:%SZ"),
            Span(later @ 0..) => format!("{} after the text was taken", Span(later)),
            Span(earlier) => format!("{} before the text was taken", Span(-earlier)),
        }
    }

    fn format(self, pattern: &str) -> String {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX).strftime(pattern).to_string()
    }
}

impl FromStr for Time {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|time: Timestamp| Self(time.as_second()))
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
pub struct Span(pub i64);

impl Span {
    /// Reads an age as kubectl and kn write it, such as `2m51s` or `3d4h`.
    pub fn of_age(text: &str) -> Option<Self> {
        let part = |part: &str| {
            let (count, unit) = part.split_at_checked(part.len().checked_sub(1)?)?;
            let seconds = [1, 60, 3600, 86_400, 31_536_000].get("smhdy".find(unit)?)?;
            Some(i64::from(count.parse::<u16>().ok()?) * seconds)
        };
        let parts = text.split_inclusive(char::is_alphabetic).take(4).map(part);
        parts.sum::<Option<i64>>().filter(|_| !text.is_empty()).map(Self)
    }

    /// Reads a Go duration such as `90s` or `1h30m`.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(|span: SignedDuration| Self(span.as_secs()))
    }
}

impl fmt::Display for Span {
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
            Self::At(seconds) => Some(Time(seconds.into())),
            Self::Absent | Self::Ago(_) | Self::Unreadable => None,
        }
    }
}

impl From<Time> for Stamp {
    fn from(time: Time) -> Self {
        // Go's zero time and the epoch both stand for "never".
        if time.0 <= 0 {
            Self::Absent
        } else {
            time.0.try_into().map_or(Self::Unreadable, Self::At)
        }
    }
}

impl<'de> serde::Deserialize<'de> for Stamp {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |text| match text {
            "" => Self::Absent,
            _ if let Some(age) = text.strip_suffix(" ago").and_then(Span::of_age) => {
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
            _ => self.time().serialize(to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_durations_are_read() {
        assert_eq!(Span::parse("90s"), Some(Span(90)));
        assert_eq!(Span::parse("1h30m"), Some(Span(5400)));
        assert_eq!(Span::parse("1.5m"), Some(Span(90)));
        assert_eq!(Span::parse("soon"), None);
    }

    #[test]
    fn spans_show_two_units() {
        let shown = [-4, 119, 600, 630, 3660, 200_000].map(|seconds| Span(seconds).to_string());
        assert_eq!(shown, ["0s", "119s", "10m", "10m30s", "1h1m", "2d"]);
    }

    #[test]
    fn fractions_and_offsets_come_out_as_whole_seconds_in_utc() {
        for text in ["2026-01-05T08:15:42.9Z", "2026-01-05 09:15:42+01:00"] {
            assert_eq!(text.parse::<Time>().unwrap().to_string(), "2026-01-05T08:15:42Z");
        }
    }
}
