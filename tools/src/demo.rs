//! The demo scene: one of each thing that breaks other shadow volumes.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use serde_json::json;
use volgen::Mesh;

use crate::shapes::{Edit, Shape, capsule, cube, patch, sphere};
use crate::stage::Stage;
use crate::{figure, foliage};

/// The bytes of `demo.glb`.
pub fn demo() -> Vec<u8> {
    let mut stage = Stage::default();
    let clay = stage.material("clay", [0.72, 0.2, 0.08], false);
    let brass = stage.material("brass", [0.85, 0.55, 0.12], true);
    let wood = stage.material("wood", [0.2, 0.11, 0.06], false);
    let cloth = stage.material("cloth", [0.55, 0.06, 0.1], true);

    let block = stage.mesh("cube", [(cube().placed(Vec3::splat(0.9), Vec3::Y * 0.45), clay)]);
    stage.place(block, vec3(1.75, 0.0, 0.7), 0.35);
    let cage = stage.mesh("cage", [(cage(), brass)]);
    stage.place(cage, vec3(-2.0, 0.0, 0.4), 0.2);

    let pole = Mesh::concat([
        capsule(12, 0.03, 2.4).placed(Vec3::ONE, Vec3::Y * 0.03),
        sphere(12).placed(Vec3::splat(0.07), Vec3::Y * 2.48),
    ]);
    let pennant = patch(24, 4, |u, v| {
        vec3(0.03 + 1.05 * u, 2.05 - 0.15 * u + (v - 0.5) * 0.65 * (1.0 - 0.8 * u), 0.16 * u * (u * 9.0).sin())
    });
    let flag = stage.mesh("flag", [(pole, wood), (pennant, cloth)]);
    stage.place(flag, vec3(1.0, 0.0, -1.1), 0.0);
    stage.node(
        None,
        json!({ "name": "mirrored flag", "mesh": flag, "translation": [-1.0, 0.0, -1.1], "scale": [-1, 1, 1] }),
    );

    let fern = foliage::fern(&mut stage);
    stage.place(fern, vec3(-0.75, 0.0, 2.1), 0.0);

    let walker = figure::mesh(&mut stage, 16);
    figure::place(&mut stage, walker, vec3(0.0, 0.0, 0.5), -0.25, 0.2);

    stage.camera(vec3(0.6, 4.4, 7.6), vec3(0.3, 0.6, 0.85), 0.66);
    stage.light(json!({ "type": "directional", "color": [1.0, 0.96, 0.88] }), vec3(-5.0, 6.0, -2.2), Vec3::ZERO);
    stage.finish()
}

/// A ball of ribbons: open everywhere, and light passes through it.
pub fn cage() -> Shape {
    let on_ball = |longitude: f32, latitude: f32| {
        vec3(latitude.cos() * longitude.sin(), latitude.sin(), latitude.cos() * longitude.cos())
    };
    let ribbon = |radius: f32| patch(32, 1, |u, v| radius * on_ball(u.fract() * TAU, 0.17 * (v - 0.5)));
    let upright = |k: f32| Affine3A::from_rotation_y(k * PI / 3.0) * Affine3A::from_rotation_x(PI / 2.0);
    let hoop = |k: f32| ribbon(1.0 - 0.012 * k).transformed(upright(k));
    Mesh::concat([hoop(0.0), hoop(1.0), hoop(2.0), ribbon(1.015)]).placed(Vec3::splat(0.62), Vec3::Y * 0.62)
}
