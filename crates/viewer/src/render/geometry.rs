//! A scene's meshes on the GPU. Rigid ones are stored once; each deforming copy has vertices of its own.

use std::ops::Range;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Vec4};
use volgen::scene::{Draw, Moment, Pose, Primitive, Scene};
use wgpu::BufferUsages;

use super::pose::{Poser, PoserBuilder, rows};
use super::role::Role;
use crate::gpu::{Pass, Recorder};
use crate::{Gpu, Model};

const GROUND_CORNERS: [[f32; 3]; 4] = [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    rows: [Vec4; 3],
    has_normals: u32,
    is_ground: u32,
    padding: [u32; 2],
}

/// Where one draw's triangles lie.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub base_vertex: u32,
    indices: Range<u32>,
    /// None for the ground.
    pub material: Option<usize>,
    has_normals: bool,
}

pub struct Geometry {
    role: Role,
    /// Positions, normals and paint.
    pub streams: [wgpu::Buffer; 3],
    indices: wgpu::Buffer,
    /// For each instance, its place among a pose's draws, and its slot. Copies of one primitive are adjacent.
    pub slots: Vec<(usize, Slot)>,
    poser: Option<Poser>,
}

/// The same in one pose.
pub struct Posed<'a> {
    pub geometry: &'a Geometry,
    pub pose: Pose,
    pub instances: wgpu::Buffer,
}

impl Geometry {
    pub fn new(gpu: &Gpu, scene: &Scene, role: Role) -> Result<Self> {
        let draws = scene.pose(Moment::Rest).draws;
        let mut order: Vec<usize> = (0..draws.len()).collect();
        order.sort_by_key(|&index| (draws[index].mesh, draws[index].primitive));
        let (mut streams, mut indices, mut slots) = (<[Vec<[f32; 3]>; 3]>::default(), Vec::new(), Vec::new());
        let mut poser = PoserBuilder::default();
        for copies in
            order.chunk_by(|&a, &b| (draws[a].mesh, draws[a].primitive) == (draws[b].mesh, draws[b].primitive))
        {
            let primitive = scene.primitive(&draws[copies[0]]);
            let (mesh, normals) = (&primitive.mesh, if role == Role::Edges { Vec::new() } else { normals(primitive) });
            let own_indices = indices.len() as u32..(indices.len() + mesh.indices.len()) as u32;
            indices.extend_from_slice(&mesh.indices);
            let record = (!mesh.rig.is_rigid()).then(|| poser.add_mesh(mesh, &normals));
            let mut base_vertex = 0;
            for (copy, &index) in copies.iter().enumerate() {
                if copy == 0 || record.is_some() {
                    base_vertex = streams[0].len() as u32;
                    streams[0].extend_from_slice(&mesh.positions);
                    streams[1].extend_from_slice(&normals);
                    streams[2].extend(
                        (0..mesh.positions.len())
                            .filter(|_| role == Role::Visible)
                            .map(|vertex| paint(primitive, vertex)),
                    );
                }
                record.into_iter().for_each(|record| poser.add_copy(mesh, record, index, &draws[index], base_vertex));
                let (material, has_normals) = (Some(primitive.material), !primitive.normals.is_empty());
                slots.push((index, Slot { base_vertex, indices: own_indices.clone(), material, has_normals }));
            }
        }
        if role == Role::Visible {
            let (base_vertex, first) = (streams[0].len() as u32, indices.len() as u32);
            slots.push((
                draws.len(),
                Slot { base_vertex, indices: first..first + 6, material: None, has_normals: true },
            ));
            streams
                .iter_mut()
                .zip([GROUND_CORNERS, [[0.0, 1.0, 0.0]; 4], [[0.0, 0.0, 1.0]; 4]])
                .for_each(|(all, own)| all.extend(own));
            indices.extend([0, 1, 2, 0, 2, 3]);
        }
        // Asking for storage only where a shader needs it keeps large rigid meshes clear of its lower limit.
        let mut usage = BufferUsages::VERTEX;
        usage.set(BufferUsages::STORAGE, role == Role::Edges || !poser.is_empty());
        let streams = [
            gpu.buffer("positions", usage, &streams[0])?,
            gpu.buffer("normals", usage, &streams[1])?,
            gpu.buffer("texture coordinates", usage, &streams[2])?,
        ];
        Ok(Self {
            role,
            streams,
            indices: gpu.buffer("indices", BufferUsages::INDEX, &indices)?,
            slots,
            poser: poser.build(gpu)?,
        })
    }

    /// Uploads the transforms, and records the work that moves deforming vertices.
    pub fn pose(&self, gpu: &Gpu, recorder: &mut Recorder, model: &Model, pose: Pose) -> Result<Posed<'_>> {
        let to_unit = model.to_unit();
        if let Some(poser) = &self.poser {
            poser.run(gpu, recorder, &pose, to_unit, &self.streams, self.role)?;
        }
        let instance = |(index, slot): &(usize, Slot)| {
            let matrix = match pose.draws.get(*index) {
                Some(draw) if draw.skin.is_some() => DMat4::IDENTITY,
                Some(draw) => to_unit * draw.matrix,
                None => model.ground.map_or(DMat4::ZERO, |ground| to_unit * ground.matrix()),
            };
            Instance {
                rows: rows(matrix),
                has_normals: slot.has_normals.into(),
                is_ground: slot.material.is_none().into(),
                padding: [0; 2],
            }
        };
        let instances =
            gpu.buffer("instances", BufferUsages::STORAGE, &self.slots.iter().map(instance).collect::<Vec<_>>())?;
        Ok(Posed { geometry: self, pose, instances })
    }
}

impl Posed<'_> {
    /// Draws each run of like instances, unless `prepare`, given their slot and whether they are mirrored, declines.
    pub fn draw(&self, pass: &mut Pass, mut prepare: impl FnMut(&mut Pass, &Slot, bool) -> bool) {
        let geometry = self.geometry;
        (0..).zip(&geometry.streams).for_each(|(index, stream)| pass.set_vertex_buffer(index, stream.slice(..)));
        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        let is_mirrored = |index: usize| self.pose.draws.get(index).is_some_and(Draw::is_mirrored);
        let instances: Vec<(&Slot, bool)> =
            geometry.slots.iter().map(|(index, slot)| (slot, is_mirrored(*index))).collect();
        let mut first = 0;
        for run in instances.chunk_by(|a, b| a == b) {
            let ((slot, mirrored), end) = (run[0], first + run.len() as u32);
            if prepare(pass, slot, mirrored) {
                pass.draw_indexed(slot.indices.clone(), slot.base_vertex as i32, first..end);
            }
            first = end;
        }
    }
}

/// The file's normals, or else those of the faces around each vertex, which the cheap technique needs.
fn normals(primitive: &Primitive) -> Vec<[f32; 3]> {
    if primitive.normals.is_empty() { primitive.mesh.vertex_normals() } else { primitive.normals.clone() }
}

fn paint(primitive: &Primitive, vertex: usize) -> [f32; 3] {
    let [u, v] = primitive.uvs.get(vertex).copied().unwrap_or_default();
    [u, v, primitive.alphas.get(vertex).copied().unwrap_or(1.0)]
}
