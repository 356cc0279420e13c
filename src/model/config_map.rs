//! ConfigMaps. Of their data, kdiag keeps the keys, and two of Knative's own settings.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{Meta, Text, Tolerant};

const ALWAYS_SCHEDULABLE: &str = "pod-is-always-schedulable";
const MAX_SCALE: &str = "max-scale";

record! {
    ConfigMap {
        metadata: Meta,
        data: Tolerant<ConfigData>,
        binary_data: Tolerant<ConfigData>,
        /// The keys of its data, sorted. None if the input does not show them.
        #[serde(rename = "kdiagKeys")]
        keys: Option<Box<[Text]>>,
    }
}

impl ConfigMap {
    pub const SETTINGS: &str = "config-deployment";
    pub const AUTOSCALER: &str = "config-autoscaler";

    /// The `max-scale` of each revision that sets none.
    pub fn max_scale(&self) -> Option<u32> {
        self.data.value(MAX_SCALE)?.parse().ok()
    }

    pub fn pods_always_schedulable(&self) -> bool {
        self.data.value(ALWAYS_SCHEDULABLE).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// True for the two ConfigMaps of Knative whose settings kdiag reads. Their keys are not kept.
    pub fn is_knatives(&self) -> bool {
        [Self::SETTINGS, Self::AUTOSCALER].contains(&&*self.metadata.name)
    }

    /// True only if the input shows its keys, and `key` is not among them.
    pub fn lacks_key(&self, key: &Text) -> bool {
        self.keys.as_ref().is_some_and(|keys| keys.binary_search(key).is_err())
    }

    /// Moves the keys of its data into `keys`. People strip the data before they share a dump, so
    /// a ConfigMap without any has unknown keys.
    pub(super) fn trim(&mut self) {
        let binary = std::mem::take(&mut self.binary_data).0.entries;
        if self.is_knatives() {
            self.data.0.entries.retain(|_, value| !value.is_empty());
            return;
        }
        let data = &mut self.data.0.entries;
        let mut keys: Vec<_> = std::mem::take(data).into_keys().chain(binary.into_keys()).collect();
        keys.extend(self.keys.iter().flatten().cloned());
        if !keys.is_empty() {
            keys.sort();
            self.keys = Some(keys.into());
        }
    }
}

/// The entries of `data`. Every value is empty but those of the two settings.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
#[serde(transparent)]
pub struct ConfigData {
    entries: BTreeMap<Text, Text>,
}

impl ConfigData {
    fn value(&self, key: &str) -> Option<&Text> {
        self.entries.get(&key.into())
    }
}

impl<'de> Deserialize<'de> for ConfigData {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = ConfigData;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ConfigData, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<Text>()? {
            let value = if key == ALWAYS_SCHEDULABLE || key == MAX_SCALE {
                map.next_value()?
            } else {
                map.next_value::<IgnoredAny>()?;
                Text::default()
            };
            entries.insert(key, value);
        }
        Ok(ConfigData { entries })
    }
}
