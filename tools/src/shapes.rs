//! Simple meshes, and ways to damage them. Seams and poles are left unwelded, as exporters leave them.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use volgen::Mesh;

/// A mesh that owns its arrays.
pub type Shape = Mesh<'static>;

/// A grid of quads over `point(u, v)`, both from 0 to 1. It faces along the cross product of u and v.
pub fn patch(columns: u32, rows: u32, point: impl Fn(f32, f32) -> Vec3) -> Shape {
    let cells = |columns: u32, rows: u32| (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)));
    let positions =
        cells(columns + 1, rows + 1).map(|(u, v)| point(u as f32 / columns as f32, v as f32 / rows as f32).into());
    let quad = |(column, row): (u32, u32)| {
        [0, 1, columns + 2, 0, columns + 2, columns + 1].map(|k| row * (columns + 1) + column + k)
    };
    Mesh::new(positions.collect::<Vec<_>>(), cells(columns, rows).flat_map(quad).collect::<Vec<_>>())
}

/// Turns a profile of radii and heights, from bottom to top, about the y axis.
pub fn lathe(segments: u32, rows: u32, profile: impl Fn(f32) -> (f32, f32)) -> Shape {
    patch(segments, rows, |u, v| {
        let ((radius, height), angle) = (profile(v), u.fract() * TAU);
        vec3(radius * angle.sin(), height, radius * angle.cos())
    })
}

/// A sphere of radius 1.
pub fn sphere(segments: u32) -> Shape {
    capsule(segments, 1.0, 0.0)
}

/// A closed capsule whose axis runs from the origin up to `length`.
pub fn capsule(segments: u32, radius: f32, length: f32) -> Shape {
    let (cap, body) = (segments / 4, if length > 0.0 { segments / 2 } else { 0 });
    lathe(segments, 2 * cap + body, |v| {
        let row = (v * (2 * cap + body) as f32).round();
        let along = (row - cap as f32).clamp(0.0, body as f32);
        let angle = (row - along) / cap as f32 * PI / 2.0;
        (radius * (angle.sin() - 1e-6).max(0.0), length * along / body.max(1) as f32 - radius * angle.cos())
    })
}

/// A cylinder of radius 1 and height 1, with open ends.
pub fn tube(segments: u32) -> Shape {
    lathe(segments, 1, |v| (1.0, v))
}

/// A closed torus of radius 1 about the y axis, with about this many triangles.
pub fn torus(triangles: usize) -> Shape {
    let rows = ((triangles as f32 / 4.0).sqrt().round() as u32).max(3);
    lathe(2 * rows, rows, |v| (1.0 + 0.35 * (v.fract() * TAU).cos(), 0.35 * (v.fract() * TAU).sin()))
}

/// A cube from -0.5 to 0.5. Faces come in pairs, each side with its own vertices; the last side is the bottom.
pub fn cube() -> Shape {
    let sides = [
        (Vec3::X, Vec3::Y),
        (Vec3::Y, Vec3::X),
        (Vec3::Y, Vec3::Z),
        (Vec3::Z, Vec3::Y),
        (Vec3::Z, Vec3::X),
        (Vec3::X, Vec3::Z),
    ];
    Mesh::concat(sides.map(|(x, y)| patch(1, 1, |u, v| x * (u - 0.5) + y * (v - 0.5) + x.cross(y) / 2.0)))
}

/// A square from -0.5 to 0.5 that faces up.
pub fn sheet() -> Shape {
    patch(1, 1, |u, v| vec3(v - 0.5, 0.0, u - 0.5))
}

/// Loose triangles around one shared vertex or, if `shared` is 2, one shared edge; with 0 they share nothing.
pub fn spray(triangles: usize, shared: usize) -> Shape {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || vec3(rng.f32(), rng.f32(), rng.f32());
    let triangle = |_| {
        let centre = point();
        let mut corners = [(); 3].map(|()| (centre + point() * 0.02).to_array());
        corners[..shared].copy_from_slice(&[[0.5, 0.0, 0.5], [0.5, 1.0, 0.5]][..shared]);
        corners
    };
    Mesh::new((0..triangles).flat_map(triangle).collect::<Vec<_>>(), (0..3 * triangles as u32).collect::<Vec<_>>())
}

/// A cone with no base: one fan of triangles.
pub fn fan(triangles: usize) -> Shape {
    let count = triangles as u32;
    let rim = (0..count).map(|k| (f64::from(k) / f64::from(count) * std::f64::consts::TAU).sin_cos());
    let positions = rim.map(|(x, z)| [x as f32, 0.0, z as f32]).chain([[0.0, 1.0, 0.0]]);
    Mesh::new(positions.collect::<Vec<_>>(), (0..count).flat_map(|k| [k, (k + 1) % count, count]).collect::<Vec<_>>())
}

/// The signed volume that a mesh encloses.
pub fn volume(mesh: &Mesh) -> f32 {
    let corners = mesh.faces().iter().map(|face| face.map(|vertex| Vec3::from(mesh.positions[vertex as usize])));
    corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// Edits that return the changed shape.
pub trait Edit {
    /// Applies a transform to the positions.
    fn transformed(self, transform: Affine3A) -> Shape;
    /// Scales about the origin, then moves.
    fn placed(self, scale: Vec3, translation: Vec3) -> Shape;
    /// Changes the list of faces.
    fn with_faces(self, edit: impl FnOnce(&mut Vec<[u32; 3]>)) -> Shape;
    /// Turns every face over.
    fn reversed(self) -> Shape;
    /// Gives every face its own vertices.
    fn unindexed(self) -> Shape;
}

impl Edit for Shape {
    fn transformed(mut self, transform: Affine3A) -> Shape {
        self.positions.to_mut().iter_mut().for_each(|p| *p = transform.transform_point3((*p).into()).into());
        self
    }

    fn placed(self, scale: Vec3, translation: Vec3) -> Shape {
        self.transformed(Affine3A::from_translation(translation) * Affine3A::from_scale(scale))
    }

    fn with_faces(self, edit: impl FnOnce(&mut Vec<[u32; 3]>)) -> Shape {
        let mut faces = self.faces().to_vec();
        edit(&mut faces);
        Mesh { indices: faces.into_flattened().into(), ..self }
    }

    fn reversed(self) -> Shape {
        self.with_faces(|faces| faces.iter_mut().for_each(|face| face.swap(0, 1)))
    }

    fn unindexed(self) -> Shape {
        let positions: Vec<[f32; 3]> = self.indices.iter().map(|&index| self.positions[index as usize]).collect();
        Mesh::new(positions, (0..self.indices.len() as u32).collect::<Vec<_>>())
    }
}
