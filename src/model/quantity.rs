//! Amounts of a resource, such as `250m` or `1Gi`.

/// An amount in thousandths, which is as fine as Kubernetes counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quantity(i64);

impl Quantity {
    pub const ONE: Self = Self(1000);

    pub fn parse(text: &str) -> Option<Self> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let power = |letter| "KMGTPE".find(letter).map(|place| place as i32 + 1);
        let factor = match text[number.len()..].chars().collect::<Vec<_>>()[..] {
            [] => 1.0,
            ['m'] => 0.001,
            ['k'] => 1000.0,
            [letter] => 1000_f64.powi(power(letter)?),
            [letter, 'i'] => 1024_f64.powi(power(letter)?),
            _ => return None,
        };
        Some(Self((number.parse::<f64>().ok()? * factor * 1000.0).round() as i64))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl std::fmt::Display for Quantity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MEBI: i64 = 1000 << 20;
        match self.0 {
            amount @ 1.. if amount % MEBI == 0 => write!(f, "{}Mi", amount / MEBI),
            amount if amount % 1000 == 0 => write!(f, "{}", amount / 1000),
            amount => write!(f, "{amount}m"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Quantity;

    #[test]
    fn each_notation_is_read() {
        let read = |text| Quantity::parse(text).map(|it| it.to_string());
        let pairs = [("0.25", "250m"), ("2000m", "2"), ("1Gi", "1024Mi"), ("1e3", "1000")];
        for (text, plain) in pairs.into_iter().chain([("2k", "2000"), ("1M", "1000000")]) {
            assert_eq!(read(text).as_deref(), Some(plain));
        }
        assert_eq!([read("lots"), read("1Zi")], [None, None]);
    }
}
