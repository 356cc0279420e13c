//! From everything that was read to the objects of a dump.

use super::ObjectSet;
use crate::{
    input::Sink,
    model::{Object, Sighting},
};

impl Sink for ObjectSet {
    fn see(&mut self, sighting: Sighting) {
        self.see(sighting);
    }

    fn held(&self) -> usize {
        self.len()
    }

    fn take_objects(&mut self) -> Vec<Object> {
        let mut objects: Vec<_> = std::mem::take(self).into_current().collect();
        objects.sort_by(|a, b| a.key().cmp(&b.key()));
        objects
    }
}
