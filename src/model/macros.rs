//! The two shapes that nearly every model type has.

use serde::{Deserialize, Deserializer};

/// Declares a struct whose fields may each be absent or `null`, and are left out when empty.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident $(<$($param:ident),*>)? {
        $($(#[$attr:meta])* $field:ident: $ty:ty,)*
    }) => {
        #[derive(Debug, Clone, Default, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(default, rename_all = "camelCase", expecting = "a mapping")]
        $(#[$doc])*
        pub struct $name $(<$($param: Default + PartialEq),*>)? {
            $(
                $(#[$attr])*
                #[serde(
                    deserialize_with = "super::macros::null_as_default",
                    skip_serializing_if = "super::macros::is_default"
                )]
                pub $field: $ty,
            )*
        }
    };
}

/// Declares an enum over the values that kdiag knows, which keeps any other value as it is.
macro_rules! open_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            #[default]
            Unset,
            $($variant,)*
            Other(super::Text),
        }

        impl $name {
            pub fn as_str(&self) -> &str {
                match self {
                    Self::Unset => "",
                    $(Self::$variant => stringify!($variant),)*
                    Self::Other(text) => text,
                }
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                match text {
                    "" => Self::Unset,
                    $(stringify!($variant) => Self::$variant,)*
                    _ => Self::Other(text.into()),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                super::text::scalar(from, |text| Self::from(text))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.as_str())
            }
        }
    };
}

pub fn null_as_default<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Option::deserialize(from).map(Option::unwrap_or_default)
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
