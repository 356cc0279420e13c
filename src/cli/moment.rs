//! The values of the flags that take a time.

use std::time::{Duration, SystemTime};

use crate::model::Time;
use crate::report::TimeSource;

#[derive(Debug, Clone, Copy)]
pub enum Moment {
    Now,
    /// The newest time in the dump.
    Dump,
    Given(Time),
}

impl std::str::FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "now" => Ok(Self::Now),
            "dump" => Ok(Self::Dump),
            _ => text
                .parse()
                .map(Self::Given)
                .map_err(|_| "expected `now`, `dump` or a time such as 2026-01-05T08:15:00Z"),
        }
    }
}

impl Moment {
    /// The time that the flag names. None for the dump's own time.
    pub fn time(self) -> Option<(Time, TimeSource)> {
        match self {
            Self::Now => Some((SystemTime::now().into(), TimeSource::Clock)),
            Self::Dump => None,
            Self::Given(time) => Some((time, TimeSource::Given)),
        }
    }
}

/// Reads a length of time. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let with_unit = || text.parse::<jiff::SignedDuration>().ok()?.try_into().ok();
    text.parse()
        .map(Duration::from_secs)
        .ok()
        .or_else(with_unit)
        .ok_or("expected a time such as 90s, 5m or 1h30m")
}
