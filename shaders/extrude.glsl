// Generated from extrude.wgsl by `cargo run -p volgen-tools --bin make-shaders`.

// Extrudes one vertex of a `quads` shadow mesh. Multiply the result by your view-projection matrix.
//
// position  The vertex, in world space.
// normal    The normal of its face, in world space, of any length.
// light     (position, 1) for a point or spot light; (direction toward it, 0) for a directional one.
// bias      How far a vertex that stays moves along the light, so that lit faces do not shadow themselves.
vec4 volgen_extrude(vec3 position, vec3 normal, vec4 light, float bias) {
    vec3 to_light = (light.xyz - (position * light.w));
    if ((dot(normal, to_light) > 0.0)) {
        return vec4((position - (normalize(to_light) * bias)), 1.0);
    }
    return vec4(-(to_light), 0.0);
}

// The world-space normal of a face of a rigid mesh, right for any scale and for mirrored nodes.
vec3 volgen_rigid_normal(mat3x3 model, vec3 normal_1) {
    mat3x3 cofactors = mat3x3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    vec3 turned = (cofactors * normal_1);
    return ((dot(model[0], cofactors[0]) < 0.0) ? -(turned) : turned);
}

// The normal of a face of a skinned or morphed mesh, from its three posed corners in order.
vec3 volgen_posed_normal(vec3 a, vec3 b, vec3 c) {
    return cross((b - a), (c - a));
}
