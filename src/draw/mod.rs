//! Draws any puzzle in one call, and the stage behind it in another.
//!
//! The shaders do all the projecting and lighting, so they run in Bevy's 2D pipeline, which has a depth buffer
//! and none of the 3D one's lights, shadows or prepass.

mod backdrop;
pub mod looks;
mod material;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::sprite_render::Material2dPlugin;

use self::looks::Looks;
use self::material::{PuzzleMaterial, Uniforms};
use crate::Phase;
use crate::animation::Flight;
use crate::loading::Loaded;
use crate::projection::View;
use crate::screen::Screen;
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    material::add_shader(app);
    app.add_plugins((Material2dPlugin::<PuzzleMaterial>::default(), backdrop::plugin, looks::plugin));
    app.add_systems(Startup, spawn_camera).add_systems(Update, show_or_hide.in_set(Phase::Present));
    app.add_systems(Update, spawn_puzzle.run_if(on_message::<Loaded>).in_set(Phase::Apply));
    app.add_systems(Update, update_material.after(looks::Painting).in_set(Phase::Present));
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Sample4, Tonemapping::None, DebandDither::Disabled));
}

fn spawn_puzzle(
    mut commands: Commands,
    session: Res<Session>,
    old: Query<Entity, With<MeshMaterial2d<PuzzleMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PuzzleMaterial>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let looks = images.add(material::looks_image(session.model.part_count()));
    commands.spawn((
        Name::new("Puzzle"),
        Mesh2d(meshes.add(material::mesh(&session.model))),
        MeshMaterial2d(materials.add(PuzzleMaterial { uniforms: default(), looks })),
        NoFrustumCulling,
    ));
}

fn show_or_hide(
    mut visibility: Single<&mut Visibility, With<MeshMaterial2d<PuzzleMaterial>>>,
    screen: Res<Screen>,
) {
    visibility.set_if_neq(if screen.shows_puzzle() { Visibility::Inherited } else { Visibility::Hidden });
}

fn update_material(
    handle: Single<&MeshMaterial2d<PuzzleMaterial>>,
    window: Single<&Window>,
    flight: Single<&Flight>,
    session: Res<Session>,
    view: Res<View>,
    looks: Res<Looks>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PuzzleMaterial>>,
) {
    let Some(mut material) = materials.get_mut(*handle) else { return };
    let uniforms = Uniforms::new(&session, &view, &flight, window.size());
    if material.uniforms != uniforms || looks.is_changed() {
        material.uniforms = uniforms;
    }
    if looks.is_changed()
        && let Some(mut image) = images.get_mut(&material.looks)
        && let Some(data) = &mut image.data
    {
        data[..looks.bytes().len()].copy_from_slice(looks.bytes());
    }
}
