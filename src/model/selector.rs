//! Label selectors, judged as far as the labels are known.

use super::{AllLabels, Pairs, Text};

/// Every namespace has this label.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

record! {
    /// A label selector. An empty one selects everything.
    #[derive(Eq, Hash)]
    Selector {
        match_labels: Pairs,
        match_expressions: Box<[Requirement]>,
    }
}

record! {
    #[derive(Eq, Hash)]
    Requirement {
        key: Text,
        operator: Operator,
        values: Box<[Text]>,
    }
}

open_enum! { Operator { In, NotIn, Exists, DoesNotExist } }

/// What is known of an object's labels.
#[derive(Debug, Clone, Copy)]
pub enum Labelled<'a> {
    With(&'a AllLabels),
    /// A namespace, of which only the name may be known.
    Namespace(&'a str, Option<&'a AllLabels>),
    Unknown,
}

impl<'a> Labelled<'a> {
    /// The value of a label. The outer `None` means that it is not known whether the object has the
    /// label.
    pub fn value(self, key: &str) -> Option<Option<&'a str>> {
        match self {
            Self::Namespace(name, _) if key == NAMESPACE_NAME => Some(Some(name)),
            Self::With(labels) | Self::Namespace(_, Some(labels)) => Some(labels.value(key)),
            Self::Namespace(_, None) | Self::Unknown => None,
        }
    }
}

impl Selector {
    /// Whether the selector fits `object`. `None` if that depends on a label which is not known.
    pub fn selects(&self, object: Labelled<'_>) -> Option<bool> {
        let pairs = self.match_labels.0.iter();
        let pairs = pairs.map(|(key, wanted)| Some(object.value(key)? == Some(wanted)));
        all_of(
            pairs.chain(
                self.match_expressions.iter().map(|requirement| requirement.is_met_by(object)),
            ),
        )
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.match_labels
            .keys()
            .chain(self.match_expressions.iter().map(|requirement| &*requirement.key))
    }
}

impl Requirement {
    fn is_met_by(&self, object: Labelled<'_>) -> Option<bool> {
        let value = object.value(&self.key)?;
        let is_listed = self.values.iter().any(|listed| value == Some(listed));
        match self.operator {
            Operator::In => Some(is_listed),
            Operator::NotIn => Some(!is_listed),
            Operator::Exists => Some(value.is_some()),
            Operator::DoesNotExist => Some(value.is_none()),
            Operator::Unset | Operator::Other(_) => None,
        }
    }
}

impl Pairs {
    /// Whether, as the selector of a Service or of nodes, it fits an object with these labels.
    pub fn selects(&self, labels: &AllLabels) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(key, wanted)| labels.value(key) == Some(wanted))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| &**key)
    }
}

/// Written as kubectl takes a selector.
impl std::fmt::Display for Pairs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let pairs: Vec<_> = self.0.iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&pairs.join(","))
    }
}

/// Whether one of `answers` is yes, where `None` is an answer that is not known.
pub fn any_of(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            Some(false) => {}
            None => so_far = None,
        }
    }
    so_far
}

pub fn all_of(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    any_of(answers.into_iter().map(|answer| answer.map(|yes| !yes))).map(|any_no| !any_no)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_label_that_is_not_known_decides_nothing() {
        let selector: Selector = from_value(json!({
            "matchLabels": {NAMESPACE_NAME: "shop"},
            "matchExpressions": [{"key": "tier", "operator": "NotIn", "values": ["test"]}],
        }))
        .unwrap();
        let with = |labels| selector.selects(Labelled::With(&from_value(labels).unwrap()));
        assert_eq!(with(json!({NAMESPACE_NAME: "shop"})), Some(true));
        assert_eq!(with(json!({NAMESPACE_NAME: "shop", "tier": "test"})), Some(false));
        assert_eq!(selector.selects(Labelled::Namespace("shop", None)), None);
        assert_eq!(selector.selects(Labelled::Namespace("ads", None)), Some(false));
        assert_eq!(Selector::default().selects(Labelled::Unknown), Some(true));
    }
}
