//! What the words of an Event say beyond its fields.

use crate::model::{Event, Reason};

impl Event {
    /// The container that the Event is about, from a path such as `spec.containers{app}`, or else
    /// from the kubelet's words.
    pub fn container(&self) -> Option<&str> {
        if let Some((_, rest)) = self.involved_object.field_path.split_once('{') {
            return rest.strip_suffix('}');
        }
        let leads = [
            "Back-off restarting failed container ",
            "Created container: ",
            "Created container ",
            "Started container ",
            "Stopping container ",
        ];
        let named = leads.iter().find_map(|lead| self.text().strip_prefix(lead));
        let killed = if self.reason == Reason::Killing {
            self.text().strip_prefix("Container ")
        } else {
            None
        };
        named.or(killed)?.split(' ').next()
    }

    /// False only if the Event is known to be about another container.
    pub fn may_concern(&self, container: Option<&str>) -> bool {
        self.container().zip(container).is_none_or(|(own, other)| own == other)
    }

    /// The message without the pod's name and UID, which the kubelet repeats after a back-off.
    pub fn short_text(&self) -> &str {
        match self.text().split_once(" in pod ") {
            Some((short, _)) if self.reason == Reason::BackOff => short,
            _ => self.text(),
        }
    }

    /// The node to which the scheduler has assigned a pod.
    pub fn assigned_node(&self) -> Option<&str> {
        let (_, node) = self.text().rsplit_once(" to ")?;
        (self.reason == Reason::Scheduled).then_some(node)
    }

    /// The message without the prefix that Kubernetes adds when it merges Events.
    pub fn text(&self) -> &str {
        self.message.strip_prefix("(combined from similar events): ").unwrap_or(&self.message)
    }
}
