//! Feeds an outline to serde, decoding a scalar only when a type asks for it.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Error;

use super::{Node, Shape};
use crate::input::limits::BOUNDS;
use crate::input::lines::leading_spaces;
use crate::yaml;

/// The error with which the quick parser gives up. The full parser then gives the answer, or an
/// error worth reading.
fn doubt() -> Error {
    serde::de::Error::custom("the text needs the full YAML parser")
}

/// A node followed by its descendants.
#[derive(Debug, Clone, Copy)]
pub struct Skimmed<'a>(pub &'a [Node<'a>]);

/// Splits a run of sibling nodes into each one with its descendants.
pub(super) fn children<'n, 'a>(mut nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n [Node<'a>]> {
    std::iter::from_fn(move || {
        let (child, rest) = nodes.split_at_checked(nodes.first()?.descendants + 1)?;
        nodes = rest;
        Some(child)
    })
}

impl<'de> IntoDeserializer<'de, Error> for Skimmed<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Skimmed<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let (node, below) = self.0.split_first().ok_or_else(doubt)?;
        let raw = node.raw;
        let unquoted = || raw.get(1..raw.len() - 1).ok_or_else(doubt);
        match node.shape {
            Shape::Mapping => visitor.visit_map(MapDeserializer::new(
                children(below).map(|child| (child[0].key, Skimmed(child))),
            )),
            Shape::Sequence => {
                SeqDeserializer::new(children(below).map(Skimmed)).deserialize_any(visitor)
            }
            Shape::Plain => plain(raw, visitor),
            Shape::Folded if let Some(text) = fold(raw) => visitor.visit_str(&text),
            Shape::SingleQuoted if let Some(text) = fold(unquoted()?) => {
                visitor.visit_str(&text.replace("''", "'"))
            }
            Shape::DoubleQuoted if memchr::memchr2(b'\\', b'\n', raw.as_bytes()).is_none() => {
                visitor.visit_str(unquoted()?)
            }
            // On one line, the escapes that JSON has mean the same in YAML.
            Shape::DoubleQuoted if let Ok(text) = serde_json::from_str::<String>(raw) => {
                visitor.visit_str(&text)
            }
            Shape::Literal if let Some(text) = literal(raw) => visitor.visit_str(&text),
            _ => in_full(raw, visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            [node, ..] if node.shape == Shape::Plain && is_null(node.raw) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct enum identifier
    }
}

fn is_null(raw: &str) -> bool {
    matches!(raw, "" | "~" | "null" | "Null" | "NULL")
}

fn plain<'de, V: Visitor<'de>>(raw: &str, visitor: V) -> Result<V::Value, Error> {
    match raw.as_bytes() {
        _ if is_null(raw) => visitor.visit_unit(),
        b"true" | b"True" | b"TRUE" => visitor.visit_bool(true),
        b"false" | b"False" | b"FALSE" => visitor.visit_bool(false),
        b"0" | [b'1'..=b'9', ..] if let Ok(number) = raw.parse() => visitor.visit_u64(number),
        [b'+' | b'-' | b'.', ..] | [b'0', b'x' | b'o' | b'b', ..]
            if raw.matches('-').count() < 3 =>
        {
            in_full(raw, visitor)
        }
        [b'0'..=b'9', ..] if raw.parse::<f64>().is_ok() => in_full(raw, visitor),
        _ => visitor.visit_str(raw),
    }
}

/// Joins the lines of a folded scalar, unless a blank one makes that less simple.
fn fold(raw: &str) -> Option<String> {
    let mut lines = raw.split('\n');
    let mut text = String::with_capacity(raw.len());
    text.push_str(lines.next()?);
    for line in lines {
        text.truncate(text.trim_end_matches(' ').len());
        text.push(' ');
        text.push_str(Some(line.trim_start_matches(' ')).filter(|line| !line.is_empty())?);
    }
    Some(text)
}

/// The text of a block scalar that starts with `|` or `|-`, and ends with a line break.
fn literal(raw: &str) -> Option<String> {
    let (head, body) = raw.strip_suffix('\n')?.split_once('\n')?;
    let indent = leading_spaces(body.as_bytes());
    let lines = body.split('\n').map(|line| line.get(indent..).unwrap_or_default());
    let mut text = Vec::from_iter(lines).join("\n");
    text.truncate(text.trim_end_matches('\n').len());
    text.extend((head == "|").then_some('\n'));
    Some(text)
}

/// Hands one scalar to the full parser.
fn in_full<'de, V: Visitor<'de>>(raw: &str, visitor: V) -> Result<V::Value, Error> {
    let mut value = yaml::parse(&format!("k: {raw}"), BOUNDS).map_err(|_| doubt())?;
    value.get_mut("k").ok_or_else(doubt)?.take().deserialize_any(visitor)
}
