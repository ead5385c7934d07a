// Looks up shadow maps. A point light has the six faces of a cube, as layers that overlap enough for filtering.

const ONE_COMPARISON = 0u;
const PCF = 1u;
const PCF_3X3 = 2u;

struct ShadowMap {
    view_projections: array<mat4x4f, 6>,
    is_cube: u32,
    filtering: u32,
    // The near plane; zero for a directional light.
    near: f32,
    // How far to lift a point off its surface: at distance 1 for a perspective map.
    lift: f32,
    fade: f32,
}

@group(2) @binding(0) var<uniform> map: ShadowMap;
@group(2) @binding(1) var map_depths: texture_depth_2d_array;
@group(2) @binding(2) var map_sampler: sampler_comparison;
@group(2) @binding(3) var map_moments: texture_2d_array<f32>;

// Variance needs a depth that grows evenly away from the light.
fn linear_depth(depth: f32) -> f32 {
    return select(1.0 - depth, 0.25 * map.near / max(depth, map.near / 16.0), map.near > 0.0);
}

fn cube_face(ray: vec3f) -> u32 {
    let size = abs(ray);
    let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
    return 2 * axis + u32(ray[axis] < 0.0);
}

fn map_visibility(position: vec3f, face_normal: vec3f) -> f32 {
    let to_light = toward_light(position);
    let cosine = dot(face_normal, normalize(to_light));
    // Lifting along the normal covers the slope; the small step toward the light covers rounding.
    let lift = map.lift * length(to_light);
    let point = position + (face_normal * sqrt(saturate(1.0 - cosine * cosine)) + 0.25 * normalize(to_light)) * lift;
    let layer = select(0u, cube_face(-toward_light(point)), map.is_cube != 0);
    let clip = map.view_projections[layer] * vec4f(point, 1.0);
    let uv = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
    if clip.w <= 0.0 || any(uv != saturate(uv)) {
        return 1.0;
    }
    let depth = max(clip.z / clip.w, 1e-9);
    let size = vec2f(textureDimensions(map_depths));
    var visibility = 0.0;
    switch map.filtering {
        case ONE_COMPARISON: {
            visibility = f32(depth >= textureLoad(map_depths, vec2u(min(uv * size, size - 1.0)), layer, 0));
        }
        case PCF: {
            visibility = textureSampleCompareLevel(map_depths, map_sampler, uv, layer, depth);
        }
        case PCF_3X3: {
            for (var tap = 0; tap < 9; tap++) {
                let offset = vec2f(vec2i(tap % 3, tap / 3) - 1) / size;
                visibility += textureSampleCompareLevel(map_depths, map_sampler, uv + offset, layer, depth) / 9.0;
            }
        }
        default: {
            visibility = chebyshev(uv * size - 0.5, layer, linear_depth(depth));
        }
    }
    let remoteness = select(0.5 - 0.5 * dot(position, frame.light.xyz), length(to_light) / (length(frame.light.xyz) + 1.0), frame.light.w > 0.0);
    return mix(visibility, 1.0, saturate(map.fade * remoteness));
}

// Donnelly and Lauritzen, "Variance Shadow Maps" (2006). Not every adapter filters 32-bit floats, so this does.
fn chebyshev(texel: vec2f, layer: u32, depth: f32) -> f32 {
    var moments = vec2f();
    for (var tap = 0; tap < 4; tap++) {
        let corner = floor(texel) + vec2f(vec2i(tap % 2, tap / 2));
        let weights = 1.0 - abs(texel - corner);
        moments += weights.x * weights.y * textureLoad(map_moments, clamp(vec2i(corner), vec2i(), vec2i(textureDimensions(map_moments)) - 1), layer, 0).xy;
    }
    let variance = max(moments.y - moments.x * moments.x, 1e-6);
    let gap = max(depth - moments.x, 0.0);
    // Cutting off the low end reduces light bleeding.
    return saturate((variance / (variance + gap * gap) - 0.3) / 0.7);
}
