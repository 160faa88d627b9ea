//! The one message that the player is being shown.

use bevy::prelude::*;

/// What a message is about, which says where it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    File,
    Play,
}

#[derive(Resource, Default, Debug)]
pub struct Notice(Option<(Topic, String)>);

impl Notice {
    pub fn show(&mut self, topic: Topic, message: impl ToString) {
        self.0 = Some((topic, message.to_string()));
    }

    pub fn clear(&mut self, topic: Topic) {
        self.0.take_if(|(shown, _)| *shown == topic);
    }

    /// Clears any message, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.0.take().is_some()
    }

    pub fn about(&self, topic: Topic) -> Option<&str> {
        self.0.as_ref().filter(|(shown, _)| *shown == topic).map(|(_, message)| message.as_str())
    }
}
