//! A skinned figure that walks on the spot and waves.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat4, Quat, Vec3, vec3};
use serde_json::json;
use volgen::{Influence, Mesh, Rig};

use crate::shapes::{Edit, Shape, capsule, sphere};
use crate::stage::{Stage, push};

/// Each joint's name, parent and place at rest.
const JOINTS: [(&str, usize, Vec3); 11] = [
    ("hips", 0, vec3(0.0, 0.85, 0.0)),
    ("chest", 0, vec3(0.0, 1.1, 0.0)),
    ("head", 1, vec3(0.0, 1.5, 0.0)),
    ("left shoulder", 1, vec3(0.2, 1.35, 0.0)),
    ("left elbow", 3, vec3(0.38, 1.1, 0.0)),
    ("right shoulder", 1, vec3(-0.2, 1.35, 0.0)),
    ("right elbow", 5, vec3(-0.5, 1.45, 0.0)),
    ("left hip", 0, vec3(0.11, 0.8, 0.0)),
    ("left knee", 7, vec3(0.14, 0.45, 0.0)),
    ("right hip", 0, vec3(-0.11, 0.8, 0.0)),
    ("right knee", 9, vec3(-0.14, 0.45, 0.0)),
];
const SECONDS: f32 = 2.0;
const KEYS: usize = 24;

/// The figure's mesh. It has about ten times `segments` squared triangles.
pub fn mesh(stage: &mut Stage, segments: u32) -> usize {
    let limb = |upper: u16, radius: f32| {
        let (start, bend) = (JOINTS[usize::from(upper)].2, JOINTS[usize::from(upper) + 1].2);
        let (axis, half) = (bend - start).normalize_and_length();
        let placement = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, axis), start);
        let shape = capsule(segments, radius, 2.0 * half).transformed(placement);
        skinned(shape, [upper, upper + 1], |point| 0.5 + (point - bend).dot(axis) / (3.0 * radius))
    };
    let torso = capsule(segments, 0.2, 0.38).placed(vec3(1.1, 1.0, 0.8), vec3(0.0, 0.9, 0.0));
    let body = Mesh::concat([skinned(torso, [0, 1], |point| (point.y - 0.9) / 0.3), limb(3, 0.07), limb(5, 0.07)]);
    let head = skinned(sphere(segments).placed(Vec3::splat(0.19), vec3(0.0, 1.66, 0.0)), [1, 2], |_| 1.0);
    let coat = stage.material("coat", [0.03, 0.3, 0.36], false);
    let (trousers, face) =
        (stage.material("trousers", [0.05, 0.07, 0.16], false), stage.material("face", [0.9, 0.62, 0.4], false));
    stage.mesh("figure", [(body, coat), (Mesh::concat([limb(7, 0.09), limb(9, 0.09)]), trousers), (head, face)])
}

/// Adds one copy of the mesh, with its own skeleton and its own place in the cycle. Returns the skeleton's root.
pub fn place(stage: &mut Stage, mesh: usize, translation: Vec3, turn: f32, phase: f32) -> usize {
    let rotation = Quat::from_rotation_y(turn).to_array();
    let root =
        stage.node(None, json!({ "name": "skeleton", "translation": translation.to_array(), "rotation": rotation }));
    let mut nodes = Vec::new();
    for (joint, (name, parent, rest)) in JOINTS.into_iter().enumerate() {
        let (parent, offset) = nodes.get(parent).map_or((root, rest), |&node| (node, rest - JOINTS[parent].2));
        let turn = |key: usize| swing(joint, (key as f32 / KEYS as f32 + phase) * TAU).to_array();
        nodes.push(
            stage.node(Some(parent), json!({ "name": name, "translation": offset.to_array(), "rotation": turn(0) })),
        );
        stage.animate(nodes[joint], "rotation", SECONDS, (0..=KEYS).map(turn).collect());
    }
    let binds = JOINTS.iter().flat_map(|(_, _, rest)| Mat4::from_translation(-*rest).to_cols_array()).collect();
    let skin = json!({ "joints": nodes, "inverseBindMatrices": stage.builder.floats(binds, 16) });
    let skin = push(&mut stage.json["skins"], skin);
    stage.node(None, json!({ "name": "figure", "mesh": mesh, "skin": skin }));
    root
}

fn swing(joint: usize, angle: f32) -> Quat {
    match JOINTS[joint].0 {
        "chest" => Quat::from_rotation_y(0.15 * angle.sin()),
        "head" => Quat::from_rotation_z(0.12 * angle.cos()),
        "left shoulder" => Quat::from_rotation_x(0.5 * angle.sin()),
        "left elbow" => Quat::from_rotation_x(-0.6) * Quat::from_rotation_z(-0.4),
        "right elbow" => Quat::from_rotation_z(-0.9 + 0.5 * (2.0 * angle).sin()),
        "left hip" => Quat::from_rotation_x(-0.1 - 0.45 * angle.sin()),
        "right hip" => Quat::from_rotation_x(-0.1 + 0.45 * angle.sin()),
        "left knee" => Quat::from_rotation_x(0.4 + 0.35 * angle.cos()),
        "right knee" => Quat::from_rotation_x(0.4 - 0.35 * angle.cos()),
        _ => Quat::IDENTITY,
    }
}

/// Binds a shape to two joints. `share` is the second joint's weight at a point, before it is clamped.
pub fn skinned(shape: Shape, joints: [u16; 2], share: impl Fn(Vec3) -> f32) -> Shape {
    let influences = shape.positions.iter().flat_map(|&point| {
        let weight = share(point.into()).clamp(0.0, 1.0);
        [Influence { joint: joints[0], weight: 1.0 - weight }, Influence { joint: joints[1], weight }]
    });
    Mesh { rig: Rig::skinned(2, influences.collect()), ..shape }
}
