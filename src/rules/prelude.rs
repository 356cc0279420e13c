//! What nearly every rule needs.

pub(super) use super::{code::*, finding::*, kubectl::*, phrases::*, scope::*};
pub(super) use crate::{graph::ServiceTree, model::*};
