//! How a panel asks for something: intents wait in egui's memory until every panel has been shown.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::ecs::world::CommandQueue;
use bevy::prelude::World;
use bevy_egui::egui::{Context, Id};

use crate::platform::{Intent, Redraw};

#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<CommandQueue>>);

pub trait SendIntent: Intent + Sized {
    /// A `Ui` serves as the context too.
    fn send(self, context: &Context) {
        let outbox: Outbox =
            context.data_mut(|data| data.get_temp_mut_or_default::<Outbox>(Id::NULL).clone());
        outbox.0.lock().unwrap_or_else(PoisonError::into_inner).push(|world: &mut World| world.trigger(self));
    }
}

impl<I: Intent> SendIntent for I {}

pub trait SendIfAny {
    fn send(self, context: &Context);
}

impl<I: Intent> SendIfAny for Option<I> {
    fn send(self, context: &Context) {
        self.into_iter().for_each(|intent| intent.send(context));
    }
}

pub fn deliver(context: &Context, world: &mut World) {
    if let Some(outbox) = context.data_mut(|data| data.remove_temp::<Outbox>(Id::NULL)) {
        outbox.0.lock().unwrap_or_else(PoisonError::into_inner).apply(world);
        world.resource::<Redraw>().keep_drawing();
    }
}
