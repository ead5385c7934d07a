//! Finds the size, the copies and the poses in which a scene shows each of its meshes.

use glam::{Affine3A, DMat4, DVec3, Vec3};

use crate::Mesh;
use crate::proxy::{Usage, radius};
use crate::scene::{Moment, Pose, Scene};

/// The poses that a deforming proxy is fitted in.
const POSES: usize = 9;
/// Steps through animations in another way than the verifier, so that proxies are measured in poses that are new.
const PHASE_STEP: f64 = 0.293;

pub struct Usages {
    poses: Vec<Pose>,
    /// For each mesh, its draws at rest: those without a skin, and those with one.
    draws: Vec<[Vec<usize>; 2]>,
    radius: f32,
}

impl Usages {
    pub fn new(scene: &Scene) -> Self {
        let mut moments = scene.moments(POSES, PHASE_STEP);
        moments.extend(matches!(moments.last(), Some(Moment::Morphed(_))).then_some(Moment::Morphed(1.0)));
        let poses: Vec<Pose> = moments.into_iter().map(|moment| scene.sampled_pose(moment)).collect();
        let (rest, mut draws) = (&poses[0], vec![<[Vec<usize>; 2]>::default(); scene.meshes.len()]);
        for (index, draw) in rest.draws.iter().enumerate() {
            let own = &mut draws[draw.mesh][usize::from(draw.skin.is_some())];
            if own.first().is_none_or(|&first| rest.draws[first].primitive == draw.primitive) {
                own.push(index);
            }
        }
        let points = rest.draws.iter().flat_map(|draw| scene.positions(rest, draw));
        Self { radius: radius(points.map(|point| point.as_vec3())), poses, draws }
    }

    /// `part` is all of a mesh's skinned primitives, or all its others.
    pub fn of(&self, mesh: usize, part: &Mesh) -> Usage {
        let [unskinned, skinned] = &self.draws[mesh];
        let draws = if part.rig.width() > 0 && !skinned.is_empty() { skinned } else { unskinned };
        // Some vertices of some copies are enough to know the largest size at which it is seen.
        let vertices = || (0..part.positions.len()).step_by(part.positions.len() / 500 + 1);
        let own_radius = radius(vertices().map(|vertex| Vec3::from(part.positions[vertex])));
        let stretch = |pose: &Pose, draw: usize| {
            radius(vertices().map(|vertex| pose.position(&pose.draws[draw], part, vertex).as_vec3())) / own_radius
        };
        let copies = draws.iter().copied().step_by(draws.len() / 8 + 1);
        let sizes = copies.flat_map(|draw| self.poses.iter().map(move |pose| (stretch(pose, draw), draw)));
        let largest = sizes.max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((stretch, draw)) = largest.filter(|(stretch, _)| (stretch / self.radius).is_normal()) else {
            return Usage::alone(part);
        };
        let transforms = |pose: &Pose| {
            let mut draw = pose.draws[draw];
            // Morphs are fitted in the mesh's own space, and skins at its own scale.
            let resize = DMat4::from_scale(DVec3::splat(draw.skin.map_or(1.0, |_| f64::from(stretch).recip())));
            draw.matrix = DMat4::IDENTITY;
            (0..part.positions.len())
                .map(|vertex| Affine3A::from_mat4((resize * pose.transform(&draw, part, vertex)).as_mat4()))
                .collect()
        };
        let poses = self.poses.iter().filter(|_| !part.rig.is_rigid()).map(transforms).collect();
        Usage { scale: stretch / self.radius, copies: draws.len(), poses }
    }
}
