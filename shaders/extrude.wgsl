// Extrudes one vertex of a `quads` shadow mesh. Multiply the result by your view-projection matrix.
//
// position  The vertex, in world space.
// normal    The normal of its face, in world space, of any length.
// light     (position, 1) for a point or spot light; (direction toward it, 0) for a directional one.
// bias      How far a vertex that stays moves along the light, so that lit faces do not shadow themselves.
fn volgen_extrude(position: vec3f, normal: vec3f, light: vec4f, bias: f32) -> vec4f {
    let to_light = light.xyz - position * light.w;
    if dot(normal, to_light) > 0.0 {
        return vec4f(position - normalize(to_light) * bias, 1.0);
    }
    return vec4f(-to_light, 0.0);
}

// The world-space normal of a face of a rigid mesh, right for any scale and for mirrored nodes.
fn volgen_rigid_normal(model: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    let turned = cofactors * normal;
    return select(turned, -turned, dot(model[0], cofactors[0]) < 0.0);
}

// The normal of a face of a skinned or morphed mesh, from its three posed corners in order.
fn volgen_posed_normal(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
    return cross(b - a, c - a);
}
