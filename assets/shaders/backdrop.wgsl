// The stage: a pool of light round the puzzle, and a shadow under it.

struct Uniforms {
    middle: vec4<f32>,
    edge: vec4<f32>,
    centre: vec2<f32>,
    window: vec2<f32>,
    radius: f32,
    shadow: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> u: Uniforms;

@vertex
fn vertex(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(position.xy, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let offset = pixel.xy - u.centre;
    let light = 1.0 - smoothstep(0.0, 0.8, length(offset / u.window));
    let under = (offset / u.radius - vec2(0.0, 0.93)) / vec2(0.52, 0.085);
    let color = mix(u.edge.rgb, u.middle.rgb, light * light) * (1.0 - u.shadow * exp(-dot(under, under)));
    // A trace of noise hides the bands in so gentle a gradient.
    let noise = fract(52.98 * fract(dot(pixel.xy, vec2(0.06711, 0.00584)))) - 0.5;
    return vec4(color + noise * 0.0008, 1.0);
}
