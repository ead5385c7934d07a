//! Places nodes at a moment, and moves vertices to world space, in `f64`.

use glam::{DMat4, DQuat, DVec3, Vec3};

use super::{Primitive, Property, Scene, Transform};
use crate::{Mesh, arrays};

const SAMPLED_INSTANCES: usize = 64;

/// Which pose to take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Moment {
    /// The transforms and weights that the nodes declare.
    #[default]
    Rest,
    /// An animation, by index, at a time in seconds. An animation that is not there gives the rest pose.
    Playing(usize, f64),
    /// The rest pose with every morph weight set to this.
    Morphed(f64),
}

/// A scene at one moment.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pose {
    /// Each node's transform to world space.
    pub worlds: Vec<DMat4>,
    /// Each skin's joint matrices, from mesh space to world space.
    pub skins: Vec<Vec<DMat4>>,
    /// Each node's morph weights.
    pub weights: Vec<Vec<f64>>,
    /// Every copy of a primitive that is shown. They are the same, in the same order, at every moment.
    pub draws: Vec<Draw>,
}

/// One shown copy of a primitive.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Draw {
    /// The node that draws it.
    pub node: usize,
    /// The mesh.
    pub mesh: usize,
    /// The primitive within the mesh.
    pub primitive: usize,
    /// The skin that places it, if one does. The matrix is then the identity.
    pub skin: Option<usize>,
    /// Its transform to world space.
    pub matrix: DMat4,
}

impl Draw {
    /// Whether the transform swaps front and back faces.
    pub fn is_mirrored(&self) -> bool {
        self.matrix.determinant() < 0.0
    }
}

impl<'a> Scene<'a> {
    /// Poses the scene.
    pub fn pose(&self, moment: Moment) -> Pose {
        self.pose_with(moment, usize::MAX)
    }

    /// The primitive behind a draw.
    pub fn primitive(&self, draw: &Draw) -> &Primitive<'a> {
        &self.meshes[draw.mesh].primitives[draw.primitive]
    }

    /// Where the vertices of a draw lie in world space.
    pub fn positions(&self, pose: &Pose, draw: &Draw) -> Vec<DVec3> {
        let mesh = &self.primitive(draw).mesh;
        if mesh.rig.is_rigid() {
            return arrays::map(&mesh.positions, |&position| draw.matrix.transform_point3(Vec3::from(position).into()));
        }
        (0..mesh.positions.len()).map(|vertex| pose.position(draw, mesh, vertex)).collect()
    }

    /// A pose with only the first few GPU instances of each node, which are enough to judge it by.
    pub(crate) fn sampled_pose(&self, moment: Moment) -> Pose {
        self.pose_with(moment, SAMPLED_INSTANCES)
    }

    fn pose_with(&self, moment: Moment, max_instances: usize) -> Pose {
        let (worlds, weights) = self.place_nodes(moment);
        let mut draws = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            let Some(mesh) = node.mesh.filter(|_| node.shown) else { continue };
            for (primitive, contents) in self.meshes[mesh].primitives.iter().enumerate() {
                let skin = node.skin.filter(|_| contents.mesh.rig.width() > 0);
                let draw = |matrix: DMat4| Draw { node: index, mesh, primitive, skin, matrix };
                match (skin, &node.instances) {
                    (Some(_), _) => draws.push(draw(DMat4::IDENTITY)),
                    (None, None) => draws.push(draw(worlds[index])),
                    (None, Some(instances)) => {
                        draws.extend(instances.iter().take(max_instances).map(|&own| draw(worlds[index] * own)))
                    }
                }
            }
        }
        Pose { skins: self.place_joints(&worlds), worlds, weights, draws }
    }

    /// The rest pose and, if anything moves, more moments up to `count`: through the animations in turn, each
    /// `phase_step` of its length later than the last.
    pub(crate) fn moments(&self, count: usize, phase_step: f64) -> Vec<Moment> {
        let morphs = self.primitives().any(|own| !own.mesh.rig.morphs.is_empty());
        let moved = (1..count).filter_map(|index| {
            let phase = (index as f64 * phase_step).fract();
            match (index - 1).checked_rem(self.animations.len()) {
                Some(animation) => Some(Moment::Playing(animation, phase * self.animations[animation].duration)),
                None => morphs.then_some(Moment::Morphed(phase)),
            }
        });
        [Moment::Rest].into_iter().chain(moved).collect()
    }

    fn place_nodes(&self, moment: Moment) -> (Vec<DMat4>, Vec<Vec<f64>>) {
        let mut transforms: Vec<Transform> = self.nodes.iter().map(|node| node.transform).collect();
        let mut weights: Vec<Vec<f64>> = self.nodes.iter().map(|node| node.weights.clone()).collect();
        match moment {
            Moment::Rest => {}
            Moment::Morphed(weight) => weights.iter_mut().for_each(|weights| weights.fill(weight)),
            Moment::Playing(animation, time) => {
                for channel in self.animations.get(animation).iter().flat_map(|animation| &animation.channels) {
                    let value = channel.sample(time);
                    match (channel.property, &mut transforms[channel.node]) {
                        (Property::Weights, _) => weights[channel.node] = value,
                        (_, Transform::Matrix(_)) => {}
                        (Property::Translation, Transform::Parts { translation, .. }) => {
                            *translation = DVec3::from_slice(&value)
                        }
                        (Property::Rotation, Transform::Parts { rotation, .. }) => {
                            *rotation = DQuat::from_slice(&value)
                        }
                        (Property::Scale, Transform::Parts { scale, .. }) => *scale = DVec3::from_slice(&value),
                    }
                }
            }
        }
        let mut worlds = vec![DMat4::IDENTITY; self.nodes.len()];
        for &node in &self.order {
            let parent = self.nodes[node].parent.map_or(DMat4::IDENTITY, |parent| worlds[parent]);
            worlds[node] = parent * transforms[node].matrix();
        }
        (worlds, weights)
    }

    fn place_joints(&self, worlds: &[DMat4]) -> Vec<Vec<DMat4>> {
        self.skins.iter().map(|joints| joints.iter().map(|j| worlds[j.node] * j.inverse_bind).collect()).collect()
    }

    /// For each skin, whether a joint is mirrored at rest or an animation can mirror one.
    pub(crate) fn mirroring_skins(&self) -> Vec<bool> {
        let mut flips = vec![false; self.nodes.len()];
        for channel in self.animations.iter().flat_map(|animation| &animation.channels) {
            if let (Property::Scale, Transform::Parts { scale, .. }) =
                (channel.property, self.nodes[channel.node].transform)
            {
                let rest = scale.to_array().into_iter().cycle();
                flips[channel.node] |=
                    channel.keys().zip(rest).any(|(key, rest)| key != 0.0 && (key < 0.0) != (rest < 0.0));
            }
        }
        for &node in &self.order {
            flips[node] |= self.nodes[node].parent.is_some_and(|parent| flips[parent]);
        }
        let rest = self.place_joints(&self.place_nodes(Moment::Rest).0);
        (self.skins.iter().zip(rest))
            .map(|(joints, rest)| joints.iter().any(|j| flips[j.node]) || rest.iter().any(|m| m.determinant() < 0.0))
            .collect()
    }
}

impl Pose {
    /// What takes a vertex of `mesh` to world space when it is drawn as `draw`, morph targets included.
    pub(crate) fn transform(&self, draw: &Draw, mesh: &Mesh, vertex: usize) -> DMat4 {
        let morphs = mesh.rig.morphs.iter().zip(&self.weights[draw.node]);
        let shift: DVec3 = morphs.map(|(deltas, weight)| Vec3::from(deltas[vertex]).as_dvec3() * weight).sum();
        let mut matrix = draw.skin.map_or(draw.matrix, |skin| {
            let influences = mesh.rig.influences(vertex).iter().filter(|influence| influence.weight > 0.0);
            let sum: DMat4 =
                influences.map(|own| self.skins[skin][usize::from(own.joint)] * f64::from(own.weight)).sum();
            // Weights sum to one only within `f32`, which would show far from the origin.
            if sum.w_axis.w > 0.0 { sum / sum.w_axis.w } else { sum }
        });
        matrix.w_axis = matrix * shift.extend(1.0);
        matrix
    }

    /// Where a vertex of `mesh` lies in world space when it is drawn as `draw`.
    pub fn position(&self, draw: &Draw, mesh: &Mesh, vertex: usize) -> DVec3 {
        (self.transform(draw, mesh, vertex) * Vec3::from(mesh.positions[vertex]).as_dvec3().extend(1.0)).truncate()
    }
}
