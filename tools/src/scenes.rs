//! The scenes that drawing is timed on. Each has its own camera and light.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Vec3, vec3};
use serde_json::json;
use volgen::Mesh;

use crate::demo::cage;
use crate::figure;
use crate::shapes::{Edit, Shape, capsule, cube, lathe, patch, sphere, torus};
use crate::stage::Stage;

/// A name, and how to make the file.
pub type Scene = (&'static str, fn() -> Stage);

/// All the scenes.
pub const ALL: [Scene; 6] = [
    ("closed props", || field(closed_props())),
    ("open props", || field(open_props())),
    ("interior", interior),
    ("crowd", crowd),
    ("camera in shadow", under_a_roof),
    ("one dense mesh", dense_mesh),
];

fn closed_props() -> Vec<Shape> {
    let ring = torus(1600).transformed(Affine3A::from_rotation_x(1.2)).placed(Vec3::splat(0.5), Vec3::Y * 0.65);
    let vase = lathe(32, 24, |v| ((0.3 + 0.12 * (v * 9.0).sin()) * (v * (1.0 - v) * 40.0).min(1.0), 1.4 * v));
    let slat = |k: u8| cube().placed(vec3(1.0, 0.12, 0.7), Vec3::Y * (0.2 + 0.35 * f32::from(k)));
    let shelves = Mesh::concat(
        (0..4).map(slat).chain([-0.55, 0.55].map(|x| cube().placed(vec3(0.1, 1.4, 0.75), vec3(x, 0.7, 0.0)))),
    );
    let lamp = Mesh::concat([capsule(16, 0.06, 1.6), sphere(32).placed(Vec3::splat(0.3), Vec3::Y * 1.8)]);
    vec![ring, vase, shelves, lamp]
}

fn open_props() -> Vec<Shape> {
    let blade = |k: u8| {
        let shape = patch(1, 6, |u, v| vec3((u - 0.5) * 0.16 * (1.05 - v), 1.2 * v - 0.4 * v * v, 0.08 + 0.6 * v * v));
        shape.transformed(Affine3A::from_rotation_y(f32::from(k) * 2.4))
    };
    let pot = lathe(32, 16, |v| (0.35 + 0.12 * (v * 7.0).sin(), 1.1 * v));
    let banner = patch(24, 12, |u, v| vec3(1.2 * (u - 0.5), 0.3 + 1.2 * v, 0.15 * (u * 11.0 + v * 2.0).sin()));
    vec![cage(), Mesh::concat((0..12).map(blade)), pot, banner]
}

/// Scatters copies of the props over a square of `side` by `side` places.
fn scatter(stage: &mut Stage, props: Vec<Shape>, side: u8, spacing: f32) {
    let material = stage.material("prop", [0.6, 0.35, 0.2], true);
    let meshes: Vec<usize> = props.into_iter().map(|shape| stage.mesh("prop", [(shape, material)])).collect();
    let mut rng = Rng::with_seed(3);
    for place in grid(side, spacing) {
        stage.place(
            meshes[rng.usize(..meshes.len())],
            place + vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5),
            rng.f32() * TAU,
        );
    }
}

fn grid(side: u8, spacing: f32) -> impl Iterator<Item = Vec3> {
    let along = move |index: u8| (f32::from(index) - f32::from(side - 1) / 2.0) * spacing;
    (0..side).flat_map(move |row| (0..side).map(move |column| vec3(along(column), 0.0, along(row))))
}

fn sun(stage: &mut Stage) {
    stage.light(json!({ "type": "directional" }), vec3(-5.0, 6.0, 2.0), Vec3::ZERO);
}

fn field(props: Vec<Shape>) -> Stage {
    let mut stage = Stage::default();
    scatter(&mut stage, props, 24, 2.6);
    stage.camera(vec3(6.0, 13.0, 38.0), vec3(0.0, 0.0, 10.0), 0.8);
    sun(&mut stage);
    stage
}

fn interior() -> Stage {
    let mut stage = Stage::default();
    let slabs = [-1.0, 1.0].into_iter().flat_map(|side| {
        [
            (vec3(0.4, 6.0, 26.0), vec3(13.0 * side, 3.0, 0.0)),
            (vec3(26.0, 6.0, 0.4), vec3(0.0, 3.0, 13.0 * side)),
            (vec3(26.0, 0.4, 26.0), Vec3::Y * (3.0 + 3.2 * side)),
        ]
    });
    let columns = grid(4, 6.0).map(|place| {
        lathe(24, 12, |v| ((0.4 + 0.05 * (v * 25.0).cos()) * (v * (1.0 - v) * 99.0).min(1.0), 6.2 * v - 0.1))
            .placed(Vec3::ONE, place)
    });
    stage.prop("hall", Mesh::concat(slabs.map(|(size, place)| cube().placed(size, place)).chain(columns)));
    scatter(&mut stage, closed_props().into_iter().chain(open_props()).collect(), 9, 2.6);
    stage.camera(vec3(7.0, 3.2, 12.0), vec3(0.0, 1.2, 0.0), 1.0);
    stage.light(json!({ "type": "point" }), vec3(0.4, 4.2, 0.9), Vec3::ZERO);
    stage
}

fn crowd() -> Stage {
    let (mut stage, mut rng) = (Stage::default(), Rng::with_seed(3));
    let mesh = figure::mesh(&mut stage, 16);
    grid(12, 1.8).for_each(|place| _ = figure::place(&mut stage, mesh, place, rng.f32() * TAU, rng.f32()));
    stage.camera(vec3(3.0, 7.0, 18.0), vec3(0.0, 0.0, 3.0), 0.8);
    sun(&mut stage);
    stage
}

/// The camera stands among the props, in the shadow of a canopy.
fn under_a_roof() -> Stage {
    let mut stage = Stage::default();
    scatter(&mut stage, closed_props(), 24, 2.6);
    let eye = vec3(1.3, 3.0, 26.0);
    stage.prop("canopy", lathe(48, 8, |v| (5.0 * (1.0 - v), 1.5 * v)).placed(Vec3::ONE, eye + vec3(-2.0, 2.5, -1.0)));
    stage.camera(eye, vec3(0.0, 0.0, 12.0), 0.9);
    sun(&mut stage);
    stage
}

/// Like a scan: half a million triangles in one bumpy surface.
fn dense_mesh() -> Stage {
    let mut stage = Stage::default();
    let mut shape = torus(500_000);
    for position in shape.positions.to_mut() {
        let point = Vec3::from(*position);
        *position =
            (point * (1.0 + 0.03 * (point.x * 14.0).sin() * (point.y * 17.0).sin() * (point.z * 13.0).sin())).into();
    }
    stage.prop("scan", shape.transformed(Affine3A::from_rotation_x(1.0)));
    stage.camera(vec3(1.5, 2.2, 5.0), vec3(0.4, -0.3, 0.0), 0.7);
    sun(&mut stage);
    stage
}
