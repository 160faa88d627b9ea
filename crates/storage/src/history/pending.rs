//! What the player has begun in a solve and not yet ended. The autosave keeps it, and a `.twist` file does not.

use hypertwist_puzzle::StickerPosition;
use serde::{Deserialize, Serialize};

use super::{History, NodeId};
use crate::macros::{Recording, SetUps};

/// What the player has begun at some node of a history, and has yet to finish.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pending {
    /// The set-up moves that are yet to be undone.
    pub set_ups: SetUps,
    /// The macro that is being recorded.
    pub recording: Option<Recording>,
    /// The latest scramble that had a timed inspection.
    pub inspected: Option<NodeId>,
}

/// [`Pending`] with its nodes and stickers as numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredPending {
    set_ups: Vec<(usize, Option<usize>)>,
    recording: Option<(usize, Vec<usize>)>,
    inspected: Option<usize>,
}

impl Pending {
    pub(crate) fn stored(&self) -> StoredPending {
        let numbers = |slots: &[StickerPosition]| slots.iter().map(|slot| slot.index()).collect();
        StoredPending {
            set_ups: self
                .set_ups
                .open
                .iter()
                .map(|(start, end)| (start.index(), end.map(NodeId::index)))
                .collect(),
            recording: self.recording.as_ref().map(|it| (it.start.index(), numbers(&it.references))),
            inspected: self.inspected.map(NodeId::index),
        }
    }
}

impl StoredPending {
    /// `node` looks up a node by its number. An entry whose node or stickers do not exist is left out.
    pub fn restore(&self, stickers: usize, node: impl Fn(usize) -> Option<NodeId>) -> Pending {
        let set_up = |&(start, end): &(usize, Option<usize>)| Some((node(start)?, end.and_then(&node)));
        let recording = |(start, slots): &(usize, Vec<usize>)| {
            let references = slots.iter().map(|&slot| (slot < stickers).then(|| StickerPosition::new(slot)));
            Some(Recording { start: node(*start)?, references: references.collect::<Option<_>>()? })
        };
        Pending {
            set_ups: SetUps { open: self.set_ups.iter().filter_map(set_up).collect() },
            recording: self.recording.as_ref().and_then(recording),
            inspected: self.inspected.and_then(&node),
        }
    }
}

impl History {
    /// Open set-up moves, a recording, and the inspection.
    pub fn pending(&self) -> &Pending {
        &self.pending
    }

    /// Changes [`Self::pending`], and gives what the change returns.
    pub fn edit_pending<T>(&mut self, edit: impl FnOnce(&mut Pending, &Self) -> T) -> T {
        let mut pending = self.pending.clone();
        let result = edit(&mut pending, self);
        self.pending_edits += u64::from(pending != self.pending);
        self.pending = pending;
        result
    }

    /// The node just after the present attempt's scramble, if it has one.
    pub fn scramble_node(&self) -> Option<NodeId> {
        self.progress().scrambled_at.map(|position| self.timeline[position])
    }
}
