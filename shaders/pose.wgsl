// Applies morph targets and skins. One workgroup poses up to 21 whole faces' worth of one copy's vertices.

struct Task {
    // Where the first vertex's record starts in `records`: a position, a normal, influences, then deltas.
    record: u32,
    influences: u32,
    morphs: u32,
    // Where the joint matrices and the morph weights start in `pose`, in vectors.
    joints: u32,
    weights: u32,
    is_skinned: u32,
    first_vertex: u32,
    count: u32,
}

@group(0) @binding(0) var<storage> tasks: array<Task>;
@group(0) @binding(1) var<storage> records: array<f32>;
@group(0) @binding(2) var<storage> pose: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> positions: array<array<f32, 3>>;
@group(0) @binding(4) var<storage, read_write> normals: array<array<f32, 3>>;

fn record_vector(at: u32) -> vec3f {
    return vec3f(records[at], records[at + 1], records[at + 2]);
}

fn posed(vertex: u32) -> vec3f {
    return vec3f(positions[vertex][0], positions[vertex][1], positions[vertex][2]);
}

override WITH_NORMALS: bool = false;

@compute @workgroup_size(64)
fn vertices(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = id.x + id.y * size.x;
    let task = tasks[index];
    if index >= arrayLength(&tasks) || lane >= task.count {
        return;
    }
    let record = task.record + lane * (6 + 2 * task.influences + 3 * task.morphs);
    var position = record_vector(record);
    for (var morph = 0u; morph < task.morphs; morph++) {
        position += pose[task.weights + morph].x * record_vector(record + 6 + 2 * task.influences + 3 * morph);
    }
    var rows = mat3x4f(vec4f(1, 0, 0, 0), vec4f(0, 1, 0, 0), vec4f(0, 0, 1, 0));
    if task.is_skinned != 0 {
        rows = mat3x4f();
        for (var slot = 0u; slot < task.influences; slot++) {
            let weight = records[record + 7 + 2 * slot];
            if weight == 0.0 {
                break;
            }
            let joint = task.joints + 3 * u32(records[record + 6 + 2 * slot]);
            rows += mat3x4f(pose[joint], pose[joint + 1], pose[joint + 2]) * weight;
        }
    }
    position = vec4f(position, 1.0) * rows;
    positions[task.first_vertex + lane] = array(position.x, position.y, position.z);
    if WITH_NORMALS {
        let normal = vec4f(record_vector(record + 3), 0.0) * rows;
        normals[task.first_vertex + lane] = array(normal.x, normal.y, normal.z);
    }
}

// Gives each vertex of the `quads` layout the exact normal of its posed face.
@compute @workgroup_size(64)
fn planes(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) size: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = id.x + id.y * size.x;
    let task = tasks[index];
    if index < arrayLength(&tasks) && lane < task.count {
        let corner = task.first_vertex + lane / 3 * 3;
        let normal = volgen_posed_normal(posed(corner), posed(corner + 1), posed(corner + 2));
        normals[task.first_vertex + lane] = array(normal.x, normal.y, normal.z);
    }
}
