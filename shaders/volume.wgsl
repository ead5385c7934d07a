// Exact volumes from the `edges` layout. A compute pass lists only the triangles that count, and one indirect draw
// for each stencil method pulls their vertices.

// Task flags, above the count of items.
const FACES = 0x100u;
// Sides are drawn twice, or faces cast from behind as well.
const TWICE = 0x200u;
const MIRRORED = 0x400u;
const Z_FAIL = 0x800u;
const CAPPED = 0x1000u;
const OUTLINED = 0x2000u;

// Where a listed vertex goes, in its top two bits.
const IN_PLACE = 0u;
const BIASED = 0x40000000u;
const AT_BOX = 0x80000000u;
const AT_INFINITY = 0xC0000000u;

struct Task {
    // The light, in the mesh's own space.
    light: vec4f,
    instance: u32,
    base_vertex: u32,
    first_item: u32,
    flags: u32,
}

struct IndirectDraw {
    vertex_count: atomic<u32>,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(1) @binding(0) var<storage> positions: array<array<f32, 3>>;
// Three vertices and an instance.
@group(1) @binding(1) var<storage> listed: array<vec4u>;
@group(1) @binding(1) var<storage, read_write> list: array<vec4u>;
@group(1) @binding(2) var<storage> tasks: array<Task>;
// Edges and faces.
@group(1) @binding(3) var<storage> items: array<vec4u>;
// Z-pass triangles, z-fail triangles, and the outlines of the first.
@group(1) @binding(4) var<storage, read_write> draws: array<IndirectDraw, 3>;

fn position_of(vertex: u32) -> vec3f {
    return vec3f(positions[vertex][0], positions[vertex][1], positions[vertex][2]);
}

// How far a point's shadow runs before it leaves the world's box, along each axis, in steps of `toward_light`.
fn exits(point: vec3f) -> vec3f {
    let step = -toward_light(point);
    let room = select(point - frame.world_low, frame.world_high - point, step > vec3f());
    return max(room, vec3f()) / max(abs(step), vec3f(1e-20));
}

fn exit_wall(point: vec3f) -> i32 {
    let distances = exits(point);
    let axis = select(select(2, 1, distances.y < distances.z), 0, distances.x < min(distances.y, distances.z));
    return 2 * axis + i32(toward_light(point)[axis] < 0.0);
}

// Sorting the corners gives a face the same answer from each of its edges, and its back side the other answer.
fn faces_light(face: vec3u, light: vec4f) -> bool {
    let low = min(face.x, min(face.y, face.z));
    let high = max(face.x, max(face.y, face.z));
    let origin = position_of(low);
    let normal = cross(position_of(face.x ^ face.y ^ face.z ^ low ^ high) - origin, position_of(high) - origin);
    let odd = ((face.x > face.y) != (face.y > face.z)) != (face.x > face.z);
    return (dot(normal, light.xyz - origin * light.w) > 0.0) != odd;
}

fn reserve(task: Task, triangles: u32) -> u32 {
    if (task.flags & OUTLINED) != 0 {
        atomicAdd(&draws[2].vertex_count, 6 * triangles);
    }
    let method = u32((task.flags & Z_FAIL) != 0);
    return (draws[method].first_vertex + atomicAdd(&draws[method].vertex_count, 3 * triangles)) / 3;
}

fn list_caps(task: Task, face: vec3u) {
    let lit = faces_light(face, task.light);
    if lit || (task.flags & TWICE) != 0 {
        let corners = select(face.xzy, face, lit != ((task.flags & MIRRORED) != 0));
        let has_far_cap = (task.flags & Z_FAIL) != 0 && frame.light.w != 0.0;
        let at = reserve(task, 1 + u32(has_far_cap));
        list[at] = vec4u(corners | vec3u(BIASED), task.instance);
        if has_far_cap {
            list[at + 1] = vec4u(corners.xzy | vec3u(AT_INFINITY), task.instance);
        }
    }
}

fn list_sides(task: Task, edge: vec4u) {
    let lit = faces_light(edge.xyz, task.light);
    if lit == faces_light(edge.yxw, task.light) {
        return;
    }
    let ends = select(edge.yx, edge.xy, lit != ((task.flags & MIRRORED) != 0));
    let near = select(IN_PLACE, BIASED, (task.flags & CAPPED) != 0);
    // Z-pass never sees past the box, so a side stops there, unless it leaves by two walls and cuts their corner.
    var far = AT_INFINITY;
    var to_infinity = true;
    if (task.flags & Z_FAIL) == 0 {
        far = AT_BOX;
        to_infinity = exit_wall(place(task.instance, position_of(ends.x))) != exit_wall(place(task.instance, position_of(ends.y)));
    }
    // Parallel rays meet at infinity, so one triangle is enough to get there.
    let triangles = select(0u, 2u, far == AT_BOX) + select(0u, 1 + u32(frame.light.w), to_infinity);
    let total = triangles << u32((task.flags & TWICE) != 0);
    let at = reserve(task, total);
    for (var written = 0u; written < total; written++) {
        let triangle = written - select(0u, triangles, written >= triangles);
        let levels = select(vec2u(near, far), vec2u(AT_BOX, AT_INFINITY), triangle >= 2);
        let middle = select(ends.x | levels.x, ends.x | levels.y, (triangle & 1) == 1);
        let last = select(ends.x, ends.y, (triangle & 1) == 1) | levels.y;
        list[at + written] = vec4u(ends.y | levels.x, middle, last, task.instance);
    }
}

@compute @workgroup_size(64)
fn find(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = id.x + id.y * size.x;
    let task = tasks[index];
    if index < arrayLength(&tasks) && lane < (task.flags & 0xFF) {
        let item = items[task.first_item + lane] + task.base_vertex;
        if (task.flags & FACES) != 0 {
            list_caps(task, item.xyz);
        } else {
            list_sides(task, item);
        }
    }
}

fn listed_vertex(triangle: vec4u, corner: u32) -> vec4f {
    let vertex = select(select(triangle.x, triangle.y, corner == 1), triangle.z, corner == 2);
    let level = vertex & AT_INFINITY;
    let point = place(triangle.w, position_of(vertex ^ level));
    let to_light = toward_light(point);
    let distances = exits(point);
    var steps = select(0.0, cap_bias(point) * inverseSqrt(max(dot(to_light, to_light), 1e-30)), level == BIASED);
    steps = select(steps, min(distances.x, min(distances.y, distances.z)), level == AT_BOX);
    let extruded = select(vec4f(point - to_light * steps, 1.0), vec4f(-to_light, 0.0), level == AT_INFINITY);
    return frame.view_projection * extruded * select(vec4f(1.0), cap_depth_scale(), level == BIASED);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return listed_vertex(listed[index / 3], index % 3);
}

// These two add to a wide counter what the stencil operations would.
@fragment
fn count_z_pass(@builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(select(-1.0, 1.0, front));
}

@fragment
fn count_z_fail(@builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(select(1.0, -1.0, front));
}

override SILHOUETTE_ONLY: bool = false;

// The three edges of each listed triangle, as lines.
@vertex
fn outline(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let triangle = listed[index / 6];
    if SILHOUETTE_ONLY && (index % 6 > 1 || triangle.y >= AT_BOX) {
        return vec4f(2.0, 2.0, 2.0, 1.0);
    }
    return listed_vertex(triangle, (index % 6 + 1) / 2 % 3) * vec4f(1.0, 1.0, 1.002, 1.0);
}

@fragment
fn haze() -> @location(0) vec4f {
    return vec4f(1.0, 0.65, 0.05, 0.13);
}

@fragment
fn ink() -> @location(0) vec4f {
    return select(vec4f(0.0, 0.12, 0.5, 0.5), vec4f(1.0, 0.0, 0.6, 1.0), SILHOUETTE_ONLY);
}
