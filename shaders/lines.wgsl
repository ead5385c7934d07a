// Coloured lines, drawn a little in front of the surfaces that they lie on.

struct Line {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) color: vec3f) -> Line {
    return Line(frame.view_projection * vec4f(position, 1.0) * vec4f(1.0, 1.0, 1.004, 1.0), color);
}

@fragment
fn fragment(in: Line) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
