//! The viewport: a soft gradient, and the puzzle's shadow.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::theme;
use crate::platform::Phase;
use crate::projection::{View, Viewport};
use crate::session::{Place, Session};

const SHADER: Handle<Shader> = uuid_handle!("b2a47e19-53c8-4d06-8f2b-71c9e4d3a508");

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/backdrop.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Backdrop>::default());
    app.add_systems(Startup, spawn).add_systems(Update, follow_puzzle.in_set(Phase::Present));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Backdrop {
    #[uniform(0)]
    uniforms: Uniforms,
}

/// Lengths are in physical pixels.
#[derive(ShaderType, Clone, Default, PartialEq)]
struct Uniforms {
    middle: Vec4,
    edge: Vec4,
    centre: Vec2,
    window: Vec2,
    radius: f32,
    shadow: f32,
}

impl Material2d for Backdrop {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Backdrop>>) {
    let edge = theme::for_shader(theme::BACKDROP_EDGE);
    let material = materials.add(Backdrop {
        uniforms: Uniforms { middle: edge, edge, window: Vec2::ONE, radius: 1.0, ..default() },
    });
    let mesh = Mesh2d(meshes.add(Rectangle::new(2.0, 2.0)));
    commands.spawn((Name::new("Backdrop"), mesh, MeshMaterial2d(material), NoFrustumCulling));
}

fn follow_puzzle(
    handle: Single<&MeshMaterial2d<Backdrop>>,
    window: Single<&Window>,
    view: Res<View>,
    session: Res<Session>,
    place: Place,
    viewport: Res<Viewport>,

    mut materials: ResMut<Assets<Backdrop>>,
) {
    let uniforms = Uniforms {
        middle: theme::for_shader(theme::BACKDROP_MIDDLE),
        edge: theme::for_shader(theme::BACKDROP_EDGE),
        centre: view.centre * window.scale_factor(),
        window: window.physical_size().as_vec2(),
        radius: view.radius * window.scale_factor(),
        shadow: match session.puzzle.dimension() {
            _ if !place.shows_puzzle() || !viewport.shows_solid || view.floating_hints => 0.0,
            3 => 0.75,
            _ => 0.3,
        },
    };
    if let Some(mut backdrop) = materials.get_mut(*handle).filter(|backdrop| backdrop.uniforms != uniforms) {
        backdrop.uniforms = uniforms;
    }
}
