//! The messages that the player is being shown, one for each topic.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// What a message is about, which says where it appears and what clears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Play,
    File,
    /// A challenge that cannot be set up.
    Course,
    Saving,
}

#[derive(Resource, Default, Debug)]
pub struct Notice(BTreeMap<Topic, String>);

impl Notice {
    pub fn show(&mut self, topic: Topic, message: impl ToString) {
        self.0.insert(topic, message.to_string());
    }

    pub fn clear(&mut self, topic: Topic) {
        self.0.remove(&topic);
    }

    /// Clears one message, and says whether there was any.
    pub fn dismiss(&mut self) -> bool {
        self.0.pop_first().is_some()
    }

    pub fn about(&self, topic: Topic) -> Option<&str> {
        self.0.get(&topic).map(String::as_str)
    }
}
