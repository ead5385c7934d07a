// Passes that cover the screen. The instance index is their one parameter.

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) parameter: u32,
}

@group(1) @binding(0) var counts: texture_2d<f32>;
@group(1) @binding(0) var multisampled_counts: texture_multisampled_2d<f32>;

// Just short of the far plane, so that a depth test can leave out the background.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) parameter: u32) -> Pixel {
    let uv = 2.0 * vec2f(vec2u(corner & 1, corner >> 1));
    return Pixel(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 1e-20, 1.0), uv, parameter);
}

// The classic translucent mask, at one of `parameter` lights' strength.
@fragment
fn darken(in: Pixel) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.02, 1.0 - pow(0.35, 1.0 / f32(in.parameter)));
}

@fragment
fn heat(in: Pixel) -> @location(0) vec4f {
    let warmth = f32(in.parameter - 1) / 7.0;
    return vec4f(saturate(vec3f(3.0 * warmth - 0.5, 1.2 - 3.0 * abs(warmth - 0.35), 1.0 - 4.0 * warmth)), 0.8);
}

// These two pass the samples whose wide count is over the parameter.
@fragment
fn wide_count(in: Pixel) {
    if abs(textureLoad(counts, vec2u(in.position.xy), 0).r) < f32(in.parameter) + 0.5 {
        discard;
    }
}

@fragment
fn multisampled_wide_count(in: Pixel, @builtin(sample_index) sample: u32) {
    if abs(textureLoad(multisampled_counts, vec2u(in.position.xy), sample).r) < f32(in.parameter) + 0.5 {
        discard;
    }
}

// The blurred mean and mean square of one layer of a shadow map.
@fragment
fn moments(in: Pixel) -> @location(0) vec4f {
    var sum = vec2f();
    for (var tap = 0; tap < 9; tap++) {
        let texel = clamp(vec2i(in.position.xy) + vec2i(tap % 3, tap / 3) - 1, vec2i(), vec2i(textureDimensions(map_depths)) - 1);
        let depth = linear_depth(textureLoad(map_depths, texel, in.parameter, 0));
        sum += vec2f(depth, depth * depth);
    }
    return vec4f(sum / 9.0, 0.0, 0.0);
}

@fragment
fn show_map(in: Pixel) -> @location(0) vec4f {
    let grid = in.uv * select(vec2f(1.0), vec2f(3.0, 2.0), map.is_cube != 0);
    let texel = vec2u(fract(grid) * vec2f(textureDimensions(map_depths)));
    let nearness = saturate(1.0 - linear_depth(textureLoad(map_depths, texel, 2 * u32(grid.x) + u32(grid.y), 0)));
    return vec4f(vec3f(nearness * nearness), 1.0);
}
