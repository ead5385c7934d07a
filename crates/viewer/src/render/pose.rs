//! The pass that skins and morphs vertices: the host side of `pose.wgsl`.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Vec4};
use volgen::Mesh;
use volgen::scene::{Draw, Pose};
use wgpu::BufferUsages;

use super::role::Role;
use crate::Gpu;
use crate::gpu::{Bound, Recorder, Shader, Work};

/// Whole faces of the `quads` layout fit in a task.
const TASK_VERTICES: usize = 63;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Task {
    record: u32,
    influences: u32,
    morphs: u32,
    joints: u32,
    weights: u32,
    is_skinned: u32,
    first_vertex: u32,
    count: u32,
}

/// The top three rows of a matrix.
pub fn rows(matrix: DMat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.row(row).as_vec4())
}

/// One deforming copy of a mesh: its place among a pose's draws, and how many joints and morph weights it reads.
struct Deformed {
    draw: usize,
    joints: usize,
    morphs: usize,
}

#[derive(Default)]
pub struct PoserBuilder {
    records: Vec<f32>,
    tasks: Vec<Task>,
    copies: Vec<Deformed>,
    /// The vectors that the copies so far read from each pose.
    pose_length: usize,
}

impl PoserBuilder {
    /// Returns where the mesh's records start.
    pub fn add_mesh(&mut self, mesh: &Mesh, normals: &[[f32; 3]]) -> usize {
        let start = self.records.len();
        for (vertex, position) in mesh.positions.iter().enumerate() {
            self.records.extend(position.iter().chain(normals.get(vertex).unwrap_or(&[0.0; 3])));
            self.records.extend(mesh.rig.influences(vertex).iter().flat_map(|own| [own.joint.into(), own.weight]));
            self.records.extend(mesh.rig.morphs.iter().flat_map(|deltas| deltas[vertex]));
        }
        start
    }

    pub fn add_copy(&mut self, mesh: &Mesh, record: usize, index: usize, draw: &Draw, base_vertex: u32) {
        let (count, influences, morphs) = (mesh.positions.len(), mesh.rig.width(), mesh.rig.morphs.len());
        let used = (0..count).flat_map(|vertex| mesh.rig.influences(vertex)).map(|own| usize::from(own.joint) + 1);
        let joints = draw.skin.and_then(|_| used.max()).unwrap_or(0);
        self.tasks.extend((0..count).step_by(TASK_VERTICES).map(|first| Task {
            record: (record + first * (6 + 2 * influences + 3 * morphs)) as u32,
            influences: influences as u32,
            morphs: morphs as u32,
            joints: self.pose_length as u32,
            weights: (self.pose_length + 3 * joints) as u32,
            is_skinned: draw.skin.is_some().into(),
            first_vertex: base_vertex + first as u32,
            count: TASK_VERTICES.min(count - first) as u32,
        }));
        self.copies.push(Deformed { draw: index, joints, morphs });
        self.pose_length += 3 * joints + morphs;
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    /// None if nothing deforms.
    pub fn build(self, gpu: &Gpu) -> Result<Option<Poser>> {
        if self.is_empty() {
            return Ok(None);
        }
        let tasks = gpu.buffer("deforming copies", BufferUsages::STORAGE, &self.tasks)?;
        let records = gpu.buffer("skins and morph targets", BufferUsages::STORAGE, &self.records)?;
        Ok(Some(Poser { tasks, task_count: self.tasks.len(), records, copies: self.copies }))
    }
}

pub struct Poser {
    tasks: wgpu::Buffer,
    task_count: usize,
    records: wgpu::Buffer,
    copies: Vec<Deformed>,
}

impl Poser {
    pub fn run(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        pose: &Pose,
        to_unit: DMat4,
        streams: &[wgpu::Buffer; 3],
        role: Role,
    ) -> Result<()> {
        let mut vectors = Vec::new();
        for copy in &self.copies {
            let draw = &pose.draws[copy.draw];
            let joints = draw.skin.iter().flat_map(|&skin| &pose.skins[skin]).chain(std::iter::repeat(&DMat4::ZERO));
            vectors.extend(joints.take(copy.joints).flat_map(|&joint| rows(to_unit * joint)));
            vectors.extend(pose.weights[draw.node][..copy.morphs].iter().map(|&weight| Vec4::splat(weight as f32)));
        }
        let vectors = gpu.buffer("joints", BufferUsages::STORAGE, &vectors)?;
        let bound = [
            Bound::Read(&self.tasks),
            Bound::Read(&self.records),
            Bound::Read(&vectors),
            Bound::Write(&streams[0]),
            Bound::Write(&streams[1]),
        ];
        let group = gpu.group("pose", &bound);
        let (work, switch) = if role == Role::Visible {
            (Work::Scene("pose"), Some("WITH_NORMALS"))
        } else {
            (Work::Shadow("pose shadow"), None)
        };
        recorder.compute(work, (Shader::Pose, "vertices", switch), &[Some(&group)], self.task_count);
        if role == Role::Quads {
            recorder.compute(work, (Shader::Pose, "planes", None), &[Some(&group)], self.task_count);
        }
        Ok(())
    }
}
