// What every pass knows: the camera, one light, and the instances. The scene is scaled to a sphere of radius 1.
// Depth is reversed, with the far plane at infinity.

struct Frame {
    view_projection: mat4x4f,
    eye: vec3f,
    // The width of a pixel at distance 1.
    pixel: f32,
    // (position, 1), or (direction toward the light, 0).
    light: vec4f,
    light_color: vec3f,
    // Zero for a light that does not end.
    light_range: f32,
    spot_axis: vec3f,
    spot_inner_cosine: f32,
    // A box around the camera and all that it can see.
    world_low: vec3f,
    spot_outer_cosine: f32,
    world_high: vec3f,
    // Whether to write the light's visibility in place of colour.
    is_mask: u32,
}

struct Instance {
    // The rows of its transform.
    rows: mat3x4f,
    has_normals: u32,
    is_ground: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> instances: array<Instance>;

fn place(instance: u32, position: vec3f) -> vec3f {
    return vec4f(position, 1.0) * instances[instance].rows;
}

fn turn(instance: u32, normal: vec3f) -> vec3f {
    let rows = instances[instance].rows;
    return volgen_rigid_normal(transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz)), normal);
}

fn toward_light(point: vec3f) -> vec3f {
    return frame.light.xyz - point * frame.light.w;
}

// Enough to cover the rasteriser's snapping of vertices, and rounding.
fn cap_bias(point: vec3f) -> f32 {
    return 2e-6 + 0.12 * frame.pixel * distance(point, frame.eye);
}

// Where the light grazes a face, moving along it does not part the cap from the face, so the cap also moves deeper.
fn cap_depth_scale() -> vec4f {
    return vec4f(1.0, 1.0, 1.0 - 1e-6 - 0.12 * frame.pixel, 1.0);
}
