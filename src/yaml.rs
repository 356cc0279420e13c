//! The only module that names the YAML library, which is archived upstream and may need replacing.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// How large a document may become once its aliases are expanded.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub values: usize,
    pub bytes: usize,
}

#[derive(Debug, PartialEq)]
pub enum Error {
    Syntax { line: usize, message: String },
    TooDeep,
    TooLarge,
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Syntax { line: error.line(), message: fit_to_show(&error.to_string()) }
    }
}

/// How many values a mapping counts as, since even a small one takes that much more memory.
pub const MAPPING_VALUES: usize = 8;
/// The library's scanner takes quadratic time in the depth of brackets, before it checks the depth.
const BRACKETS: usize = 4096;

pub fn parse(text: &str, bounds: Bounds) -> Result<Value, Error> {
    estimate(text, bounds)?;
    let left = Cell::new(Some(bounds));
    Node(&left).deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        let message = error.to_string();
        if left.get().is_none() || message.starts_with("repetition limit") {
            Error::TooLarge
        } else if message.starts_with("recursion limit") {
            Error::TooDeep
        } else {
            let line = error.location().map_or(1, |location| location.line());
            Error::Syntax { line, message: fit_to_show(&message) }
        }
    })
}

/// Estimates the size of a document by its punctuation, since the library loads all of it before it
/// can be counted.
fn estimate(text: &str, bounds: Bounds) -> Result<(), Error> {
    let (mut depth, mut values) = (0_usize, 0_usize);
    // The column of the key whose scalar is being passed over.
    let mut scalar_of = None;
    for line in text.split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        if scalar_of.is_some_and(|key| indent > key || indent == line.len()) {
            continue;
        }
        let entry = line.trim_start_matches([' ', '-']);
        let is_scalar = |(key, value): (&str, &str)| {
            key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._/-".contains(&byte))
                && value.trim_start().starts_with(|c| !"[{&!#?-".contains(c))
        };
        scalar_of = (depth == 0 && entry.split_once(": ").is_some_and(is_scalar))
            .then(|| line.len() - entry.len());
        let marks = scalar_of.map_or(line, |key| &line[..key]);
        values += usize::from(scalar_of.is_some());
        for pair in marks.as_bytes().windows(2) {
            match pair {
                [b'[' | b'{', _] => (depth, values) = (depth + 1, values + 1),
                [b']' | b'}', _] => depth = depth.saturating_sub(1),
                [b',', _] | [b'-' | b':' | b'?', b' ' | b'\t' | b'\n'] => values += 1,
                _ => continue,
            }
            if depth > BRACKETS {
                return Err(Error::TooDeep);
            }
        }
    }
    if values > bounds.values { Err(Error::TooLarge) } else { Ok(()) }
}

/// A parser's message without the value that it quotes, which may be a secret, and without its
/// position, which is relative to the part that was parsed.
pub fn fit_to_show(message: &str) -> String {
    let placeless = |text: &str| text.split(" at line ").next().unwrap_or(text).to_owned();
    let found =
        ["invalid type: ", "invalid value: "].iter().find_map(|start| message.split_once(start));
    let (Some((_, found)), Some((_, wanted))) = (found, message.rsplit_once(", expected ")) else {
        return placeless(message);
    };
    let found = found.split([' ', ',']).next().unwrap_or_default().replace("floating", "float");
    let wanted = placeless(wanted).replace("i64", "an integer").replace("u32", "a count");
    format!("found a value of type {found} where {wanted} belongs")
}

pub fn to_string(value: &impl serde::Serialize) -> std::io::Result<String> {
    serde_yaml::to_string(value).map_err(std::io::Error::other)
}

/// Reads a small file of our own straight into its type. The error names the line.
pub fn from_str<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_yaml::from_str(text).map_err(|error| error.to_string())
}

/// Builds a value while it counts down what is left of the bounds.
#[derive(Clone, Copy)]
struct Node<'a>(&'a Cell<Option<Bounds>>);

impl Node<'_> {
    fn spend<E: serde::de::Error>(self, values: usize, bytes: usize) -> Result<(), E> {
        let left = self.0.get().and_then(|left| {
            Some(Bounds {
                values: left.values.checked_sub(values)?,
                bytes: left.bytes.checked_sub(bytes)?,
            })
        });
        self.0.set(left);
        left.map(drop).ok_or_else(|| E::custom("too large"))
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        self.spend(1, 0)?;
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value without a tag")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok(value.to_string().into())
    }

    fn visit_u128<E>(self, value: u128) -> Result<Value, E> {
        Ok(value.to_string().into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(0, text.len()).map(|()| text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        self.spend(MAPPING_VALUES - 1, 0)?;
        let mut map = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            self.spend(0, key.len())?;
            if map.contains_key(&key) {
                return Err(A::Error::custom(format_args!("the key `{key}` appears twice")));
            }
            map.insert(key, entries.next_value_seed(self)?);
        }
        let merged = match map.remove("<<") {
            Some(Value::Array(several)) => several,
            one => one.into_iter().collect(),
        };
        for defaults in merged {
            if let Value::Object(defaults) = defaults {
                for (key, value) in defaults {
                    map.entry(key).or_insert(value);
                }
            }
        }
        Ok(map.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOUNDS: Bounds = Bounds { values: 10_000, bytes: 100_000 };

    #[test]
    fn aliases_and_merge_keys_are_expanded() {
        let value = parse("a: &x {p: 1, q: 2}\nb:\n  <<: *x\n  q: 3\n", BOUNDS).unwrap();
        assert_eq!(value["b"], serde_json::json!({"p": 1, "q": 3}));
    }

    #[test]
    fn a_few_aliases_of_a_large_anchor_are_bounded() {
        let wide = format!("a: &x [{}]\nb: [{}]", "1,".repeat(500), "*x,".repeat(500));
        assert_eq!(parse(&wide, BOUNDS), Err(Error::TooLarge));
        let long = format!("a: &x {}\nb: [{}]", "z".repeat(5000), "*x,".repeat(50));
        assert_eq!(parse(&long, BOUNDS), Err(Error::TooLarge));
    }

    #[test]
    fn a_repeated_key_is_an_error() {
        assert!(matches!(parse("a: 1\na: 2\n", BOUNDS), Err(Error::Syntax { .. })));
    }
}
