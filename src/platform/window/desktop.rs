//! Opens the window, or says plainly why this machine cannot show one.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{TaskPoolOptions, TaskPoolThreadAssignmentPolicy};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::tasks::block_on;
use bevy::window::WindowResizeConstraints;

const WITHOUT_A_WINDOW: &str = "The subcommands work without one: `hypertwist --help` lists them.";

pub fn open(app: &mut App) -> Result<(), String> {
    let has = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(has) {
        return Err(format!("there is no display to open the game on.\n{WITHOUT_A_WINDOW}"));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if block_on(instance.request_adapter(&default())).is_err() {
        return Err(format!(
            "there is no usable graphics adapter. The game needs Vulkan, Metal or DirectX 12; on Debian and \
             Ubuntu, install mesa-vulkan-drivers.\n{WITHOUT_A_WINDOW}"
        ));
    }

    // Bevy reports a display that will not open only by panicking.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(engine())));
    panic::set_hook(usual_hook);
    added.map_err(|panic| {
        let detail = panic.downcast_ref::<String>().and_then(|text| text.rsplit("error: ").next());
        let detail =
            detail.map_or(String::new(), |detail| format!(" ({})", detail.trim_end_matches([' ', '}', ')'])));
        format!("the display cannot be opened{detail}.\n{WITHOUT_A_WINDOW}")
    })
}

fn engine() -> impl PluginGroup {
    let window = Window {
        name: Some("hypertwist".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 360.0, min_height: 480.0, ..default() },
        ..default()
    };
    // A small machine would get one thread, and a search would then hold up loading.
    let usual = TaskPoolOptions::default();
    let async_compute = TaskPoolThreadAssignmentPolicy { min_threads: 3, ..usual.async_compute.clone() };
    super::engine(window)
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions { async_compute, ..usual } })
        // Drawing a frame behind would delay every answer to the pointer.
        .disable::<PipelinedRenderingPlugin>()
}
