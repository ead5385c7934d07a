// Generated from extrude.wgsl by `cargo run -p volgen-tools --bin make-shaders`.
// `model[i]` is the image of axis i. If you transform by mul(M, v), as Unity does, pass transpose((float3x3)M).

// Extrudes one vertex of a `quads` shadow mesh. Multiply the result by your view-projection matrix.
//
// position  The vertex, in world space.
// normal    The normal of its face, in world space, of any length.
// light     (position, 1) for a point or spot light; (direction toward it, 0) for a directional one.
// bias      How far a vertex that stays moves along the light, so that lit faces do not shadow themselves.
float4 volgen_extrude(float3 position, float3 normal, float4 light, float bias)
{
    float3 to_light = (light.xyz - (position * light.w));
    if ((dot(normal, to_light) > 0.0)) {
        return float4((position - (normalize(to_light) * bias)), 1.0);
    }
    return float4(-(to_light), 0.0);
}

// The world-space normal of a face of a rigid mesh, right for any scale and for mirrored nodes.
float3 volgen_rigid_normal(float3x3 model, float3 normal_1)
{
    float3x3 cofactors = float3x3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float3 turned = mul(normal_1, cofactors);
    return ((dot(model[0], cofactors[0]) < 0.0) ? -(turned) : turned);
}

// The normal of a face of a skinned or morphed mesh, from its three posed corners in order.
float3 volgen_posed_normal(float3 a, float3 b, float3 c)
{
    return cross((b - a), (c - a));
}
