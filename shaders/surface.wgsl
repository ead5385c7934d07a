// The visible meshes: once for depth and ambient light, then once more for each light.

struct Material {
    color: vec4f,
    cutoff: f32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;
// The alpha test takes the nearest texel, as rays and traced cut-outs do.
@group(1) @binding(3) var nearest_sampler: sampler;
@group(2) @binding(0) var traced_visibility: texture_2d<f32>;

override ALPHA_TEST: bool = false;

// A face within this cosine of edge-on to the light is unlit, so that rounding cannot speckle it.
const EDGE_ON = 4e-3;
const BACKDROP = vec3f(0.62, 0.66, 0.72);

struct Surface {
    @builtin(position) @invariant clip: vec4f,
    // From the eye, which keeps its derivatives precise up close.
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    // Texture coordinates and vertex alpha.
    @location(2) paint: vec3f,
    // How far out on the ground this is; 1 at its rim.
    @location(3) rim: vec2f,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) paint: vec3f) -> Surface {
    let point = place(instance, position);
    let turned = turn(instance, normal);
    let usable = instances[instance].has_normals != 0 && dot(turned, turned) > 0.0;
    let rim = position.xz * f32(instances[instance].is_ground);
    return Surface(frame.view_projection * vec4f(point, 1.0), point - frame.eye, select(vec3f(), normalize(turned), usable), paint, rim);
}

struct Point {
    position: vec3f,
    // Both normals are on the visible side.
    face_normal: vec3f,
    normal: vec3f,
    albedo: vec3f,
    // Falls to zero where the ground fades into the backdrop.
    presence: f32,
}

fn test_alpha(in: Surface) {
    if ALPHA_TEST {
        let alpha = material.color.a * in.paint.z * textureSampleLevel(base_color, nearest_sampler, in.paint.xy, 0.0).a;
        if alpha < material.cutoff - 1e-6 {
            discard;
        }
    }
}

fn point_of(in: Surface) -> Point {
    let plane = normalize(cross(normalize(dpdy(in.offset)), normalize(dpdx(in.offset))));
    let face_normal = faceForward(plane, in.offset, plane);
    let albedo = material.color.rgb * textureSample(base_color, smooth_sampler, in.paint.xy).rgb;
    test_alpha(in);
    let normal = select(face_normal, normalize(faceForward(in.normal, -face_normal, in.normal)), dot(in.normal, in.normal) > 0.0);
    return Point(frame.eye + in.offset, face_normal, normal, albedo, 1.0 - smoothstep(0.55, 1.0, length(in.rim)));
}

@fragment
fn depth_only(in: Surface) {
    test_alpha(in);
}

@fragment
fn ambient(in: Surface) -> @location(0) vec4f {
    let point = point_of(in);
    let sky = mix(vec3f(0.24, 0.21, 0.19), vec3f(0.25, 0.29, 0.38), 0.5 + 0.5 * point.normal.y);
    let fill = 0.22 * max(dot(point.normal, -normalize(in.offset)), 0.0) * (1.0 - abs(point.normal.y));
    return vec4f(select(mix(BACKDROP, point.albedo * (sky + fill), point.presence), vec3f(), frame.is_mask != 0), 1.0);
}

fn shade(point: Point, visibility: f32) -> vec4f {
    let to_light = toward_light(point.position);
    let direction = normalize(to_light);
    let reached = select(0.0, visibility, dot(point.face_normal, direction) > EDGE_ON);
    if frame.is_mask != 0 {
        // The target encodes to sRGB, so this undoes that.
        return vec4f(vec3f(select(reached / 12.92, pow((reached + 0.055) / 1.055, 2.4), reached > 0.04045)), 0.0);
    }
    var strength = reached * point.presence;
    if frame.light_range > 0.0 {
        let falloff = saturate(1.0 - dot(to_light, to_light) / (frame.light_range * frame.light_range));
        strength *= falloff;
    }
    strength *= saturate((dot(-direction, frame.spot_axis) - frame.spot_outer_cosine) / max(frame.spot_inner_cosine - frame.spot_outer_cosine, 1e-4));
    // Easing in hides the facets along the terminator that an exact shadow would show.
    let cosine = dot(point.normal, direction);
    return vec4f(point.albedo * frame.light_color * strength * max(cosine, 0.0) * smoothstep(0.0, 0.3, cosine), 0.0);
}

// The stencil test has done the shadowing.
@fragment
fn lit(in: Surface) -> @location(0) vec4f {
    return shade(point_of(in), 1.0);
}

@fragment
fn lit_by_map(in: Surface) -> @location(0) vec4f {
    let point = point_of(in);
    return shade(point, map_visibility(point.position, point.face_normal));
}

@fragment
fn lit_by_rays(in: Surface) -> @location(0) vec4f {
    return shade(point_of(in), textureLoad(traced_visibility, vec2u(in.clip.xy), 0).r);
}

// A shadow mesh, for depth alone.
@vertex
fn bare_vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
    return frame.view_projection * vec4f(place(instance, position), 1.0);
}
