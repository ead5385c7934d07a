//! Per-vertex deformation: skin influences and morph deltas.

use glam::{DVec3, Vec3};

use crate::arrays::{gather, map};

/// One joint's share in the position of a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// An index into the skin's joints.
    pub joint: u16,
    /// The joint's weight; zero in an unused slot.
    pub weight: f32,
}

/// How the vertices of a mesh move. The default is a rigid mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    width: usize,
    influences: Vec<Influence>,
    /// For each morph target, one position delta for each vertex.
    pub morphs: Vec<Vec<[f32; 3]>>,
    /// Set if a pose can mirror the skin. That turns solids inside out, so every face gets a back side.
    pub may_mirror: bool,
}

impl Rig {
    /// A skin with `width` influences for each vertex, in any order and at any scale.
    pub fn skinned(width: usize, mut influences: Vec<Influence>) -> Self {
        influences.chunks_mut(width.max(1)).for_each(normalise);
        Self { width, influences, ..Self::default() }
    }

    /// Whether there is neither a skin nor a morph target.
    pub fn is_rigid(&self) -> bool {
        self.width == 0 && self.morphs.is_empty()
    }

    /// The number of influences that each vertex has; zero without a skin.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The influences of a vertex: heaviest first, each joint once, summing to one.
    pub fn influences(&self, vertex: usize) -> &[Influence] {
        &self.influences[vertex * self.width..][..self.width]
    }

    pub(crate) fn fits(&self, vertex_count: usize) -> bool {
        self.influences.len() == vertex_count * self.width && self.morphs.iter().all(|m| m.len() == vertex_count)
    }

    /// Whether two vertices stay together in every pose, to within `distance` and the rounding of their weights.
    pub(crate) fn moves_alike(&self, a: usize, b: usize, distance: f32) -> bool {
        let slack = if distance > 0.0 { 1e-6 } else { 0.0 };
        let covers = |x: &[Influence], y: &[Influence]| {
            x.iter().all(|i| {
                i.weight == 0.0 || y.iter().any(|j| j.joint == i.joint && (j.weight - i.weight).abs() <= slack)
            })
        };
        let (x, y) = (self.influences(a), self.influences(b));
        (x == y || covers(x, y) && covers(y, x))
            && self.morphs.iter().all(|deltas| Vec3::from(deltas[a]).abs_diff_eq(deltas[b].into(), distance))
    }

    /// Equal for vertices that move exactly alike.
    pub(crate) fn hash(&self, vertex: usize) -> u64 {
        let skin = self.influences(vertex).iter().map(|i| i.weight.to_bits() ^ u32::from(i.joint));
        let morphs = self.morphs.iter().flat_map(|deltas| deltas[vertex]).map(|delta| (delta + 0.0).to_bits());
        skin.chain(morphs)
            .fold(0, |hash, word| (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// The rig of the listed vertices.
    pub(crate) fn select(&self, vertices: &[u32]) -> Self {
        let mut influences = Vec::with_capacity(vertices.len() * self.width);
        if self.width > 0 {
            vertices.iter().for_each(|&vertex| influences.extend_from_slice(self.influences(vertex as usize)));
        }
        Self { influences, morphs: self.morphs.iter().map(|deltas| gather(deltas, vertices)).collect(), ..*self }
    }

    /// Adds the `added` vertices of `other` after this rig's `count`, padding whichever has less.
    pub(crate) fn append(&mut self, count: usize, other: &Self, added: usize) {
        if other.width > self.width {
            self.influences = (0..count).flat_map(|vertex| self.padded(vertex, other.width)).collect();
            self.width = other.width;
        }
        self.influences.extend((0..added).flat_map(|vertex| other.padded(vertex, self.width)));
        self.morphs.resize_with(self.morphs.len().max(other.morphs.len()), || vec![[0.0; 3]; count]);
        for (target, deltas) in self.morphs.iter_mut().enumerate() {
            deltas.extend(other.morphs.get(target).into_iter().flatten());
            deltas.resize(count + added, [0.0; 3]);
        }
        self.may_mirror |= other.may_mirror;
    }

    /// Adds vertices that each blend three others. They keep their heaviest influences, as many as the others have.
    pub(crate) fn add_blends(&mut self, blends: &[Blend]) {
        let mut mixed = Vec::new();
        for (vertices, weights) in blends.iter().filter(|_| self.width > 0) {
            mixed.clear();
            for (&vertex, share) in vertices.iter().zip(weights.as_vec3().to_array()) {
                mixed.extend(
                    self.influences(vertex as usize).iter().map(|own| Influence { weight: own.weight * share, ..*own }),
                );
            }
            normalise(&mut mixed);
            normalise(&mut mixed[..self.width]);
            self.influences.extend_from_slice(&mixed[..self.width]);
        }
        self.morphs.iter_mut().for_each(|deltas| deltas.extend(map(blends, |own| blend(deltas, own))));
    }

    fn padded(&self, vertex: usize, width: usize) -> impl Iterator<Item = Influence> {
        self.influences(vertex).iter().copied().chain(std::iter::repeat(Influence::default())).take(width)
    }
}

/// Three vertices, and their weights.
pub(crate) type Blend = ([u32; 3], DVec3);

/// For a point on an edge, the result does not depend on the order of the vertices.
pub(crate) fn blend(vectors: &[[f32; 3]], (vertices, weights): &Blend) -> [f32; 3] {
    (0..3).map(|k| Vec3::from(vectors[vertices[k] as usize]).as_dvec3() * weights[k]).sum::<DVec3>().as_vec3().into()
}

/// Brings the influences of one vertex to a form that is the same however a file spelled them.
fn normalise(influences: &mut [Influence]) {
    for later in 1..influences.len() {
        if let Some(first) = influences[..later].iter().position(|i| i.joint == influences[later].joint) {
            influences[first].weight += std::mem::take(&mut influences[later]).weight;
        }
    }
    influences.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight).then(a.joint.cmp(&b.joint)));
    let total: f64 = influences.iter().map(|i| f64::from(i.weight.max(0.0))).sum();
    for influence in influences {
        influence.weight = (f64::from(influence.weight) / total) as f32;
        if !(influence.weight > 0.0 && total > 0.0) {
            *influence = Influence::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn influences_are_a_normalised_set() {
        let spellings = [(3, 0.25), (1, 0.75), (9, 0.0), (1, 1.0), (3, 1.0), (1, 2.0), (1, 0.5), (3, 0.5), (0, 0.0)];
        let rig = Rig::skinned(3, spellings.map(|(joint, weight)| Influence { joint, weight }).to_vec());
        assert_eq!(rig.influences(0), rig.influences(1));
        assert_eq!(rig.hash(0), rig.hash(1));
        assert!(!rig.moves_alike(0, 2, 1e-6));
    }
}
