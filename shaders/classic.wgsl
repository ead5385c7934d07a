// The classic volume: every vertex is extruded or not by its own normal.

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3f, @location(1) normal: vec3f) -> @builtin(position) vec4f {
    let point = place(instance, position);
    let extruded = volgen_extrude(point, turn(instance, normal), frame.light, cap_bias(point));
    return frame.view_projection * extruded * cap_depth_scale();
}
