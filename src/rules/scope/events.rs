//! Tells a controller's lasting errors from its routine retries.

use crate::messages::knative::{CONTROLLER_ERRORS, ControllerError};
use crate::model::{Event, Reason, Seconds};

impl Event {
    pub fn controller_error(&self) -> Option<ControllerError> {
        CONTROLLER_ERRORS.meaning(self.text())
    }

    /// True for a controller's error that retries have not ended, or cannot end.
    pub fn is_lasting_error(&self) -> bool {
        let has_lasted =
            self.first().is_some_and(|first| self.last() >= Some(first.plus(Seconds(60))));
        self.reason == Reason::InternalError
            && match self.controller_error() {
                Some(ControllerError::Routine) => false,
                Some(ControllerError::Invalid | ControllerError::HostTooLong) => true,
                Some(ControllerError::FailedProbe | ControllerError::CannotScale) | None => {
                    has_lasted
                }
            }
    }

    /// Whether this is a write conflict or a race that the controller retries by itself.
    pub fn is_routine_retry(&self) -> bool {
        matches!(self.reason, Reason::InternalError | Reason::CreationFailed | Reason::Other(_))
            && self.controller_error() == Some(ControllerError::Routine)
    }
}
