// A sphere or a cone that holds all that a light reaches, wound outward.

const SEGMENTS = 24u;
const ROWS = 12u;
// Flat faces must clear the round shape.
const MARGIN = 1.03;
const PI = 3.14159265;

override CONE: bool = false;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = array(vec2u(0, 0), vec2u(1, 1), vec2u(1, 0), vec2u(0, 0), vec2u(0, 1), vec2u(1, 1))[index % 6];
    let row = index / 6 / SEGMENTS + corner.y;
    let around = f32((index / 6 + corner.x) % SEGMENTS) / f32(SEGMENTS) * 2.0 * PI;

    // The distance from the axis and along it, from the far end to the near one.
    let down = f32(row) / f32(ROWS) * PI;
    var profile = vec2f(sin(down), cos(down));
    if CONE {
        profile = select(vec2f(tan(acos(frame.spot_outer_cosine)) * MARGIN, 1.0), vec2f(), row == ROWS);
    }
    profile.x *= f32(row % ROWS != 0);

    let z = frame.spot_axis;
    let x = normalize(cross(z, select(vec3f(1, 0, 0), vec3f(0, 1, 0), abs(z.x) > 0.5)));
    let offset = (x * cos(around) + cross(z, x) * sin(around)) * profile.x + z * profile.y;
    return frame.view_projection * vec4f(frame.light.xyz + offset * frame.light_range * MARGIN, 1.0);
}
