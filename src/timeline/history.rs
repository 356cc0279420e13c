//! Every copy of every object, which shows what changed when.

use crate::graph::Current;
use crate::input::Sink;
use crate::model::{Object, ObjectCopy, Time};

#[derive(Default)]
pub struct History {
    /// The copies of each file, with the number of the input that the file belongs to.
    pub(super) files: Vec<(usize, Vec<ObjectCopy>)>,
    file: Vec<ObjectCopy>,
    copies: usize,
    current: Current,
}

impl History {
    /// Counts the ages in text back from `now`.
    pub fn date(&mut self, now: Time) {
        self.files.iter_mut().flat_map(|(_, file)| file).for_each(|copy| copy.object.date(now));
    }
}

impl Sink for History {
    fn see(&mut self, copy: ObjectCopy) {
        self.copies += 1;
        self.file.push(copy.clone());
        self.current.see(copy);
    }

    fn end_list(&mut self) {
        self.current.end_list();
    }

    fn end_file(&mut self, input: usize) {
        self.current.end_file(input);
        self.files.push((input, std::mem::take(&mut self.file)));
    }

    fn held(&self) -> usize {
        self.copies + self.current.held()
    }

    fn take_objects(&mut self) -> Vec<Object> {
        self.current.take_objects()
    }
}
