//! What nearly every rule needs.

pub(super) use super::Code;
pub(super) use super::finding::*;
pub(super) use super::kubectl::*;
pub(super) use super::link::Link;
pub(super) use super::observation::*;
pub(super) use super::revision::RevisionFacts;
pub(super) use super::rule::*;
pub(super) use super::scope::*;
pub(super) use super::shows::*;
pub(super) use super::wording::*;
pub(super) use crate::graph::ServiceTree;
pub(super) use crate::messages::{self, Audience};
pub(super) use crate::model::*;
