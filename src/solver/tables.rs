//! TEMP
use bevy::prelude::*;
#[derive(Resource, Default)]
pub struct LargeTables;
impl LargeTables {
    pub fn status(&self) -> Option<hypertwist_puzzle::Status> {
        None
    }
}
pub(super) fn follow_the_setting() {}
