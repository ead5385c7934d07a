//! Decodes the hierarchy, with its skins, instances, cameras and lights.

use std::f64::consts::FRAC_PI_4;

use glam::{DMat4, DQuat, DVec3, Mat4};

use super::Gltf;
use crate::Place;
use crate::error::{Result, invalid, require, within};
use crate::gltf::document::{self, Attributes, Document};
use crate::scene::{Joint, Lamp, LampKind, Node, Projection, Transform};

/// The nodes, and an order in which each follows its parent.
pub fn read_nodes(gltf: &Gltf) -> Result<(Vec<Node>, Vec<usize>)> {
    let document = &gltf.document;
    let read = |(index, node): (usize, &document::Node)| within(Place::Node(index), || read_node(gltf, node));
    let mut nodes: Vec<Node> = document.nodes.iter().enumerate().map(read).collect::<Result<_>>()?;
    for (index, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            let earlier = nodes[child].parent.replace(index);
            require!(earlier.is_none(), "node {child} is a child twice, so the nodes form a cycle or share a subtree");
        }
    }
    let scene = document.scenes.get(document.scene.unwrap_or(0));
    scene.iter().flat_map(|scene| &scene.nodes).for_each(|&root| nodes[root].shown = true);

    let mut order: Vec<usize> = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    let mut reached = vec![false; nodes.len()];
    for place in 0..nodes.len() {
        let cycle = || invalid!("node {} is in or below a cycle of nodes", reached.iter().take_while(|&&r| r).count());
        let &node = order.get(place).ok_or_else(cycle)?;
        reached[node] = true;
        let inherited = nodes[node].parent.map_or(scene.is_none(), |parent| nodes[parent].shown);
        nodes[node].shown =
            (nodes[node].shown || inherited) && document.nodes[node].extensions.visibility.visible != Some(false);
        order.extend(&document.nodes[node].children);
    }
    Ok((nodes, order))
}

fn read_node(gltf: &Gltf, node: &document::Node) -> Result<Node> {
    let document = &gltf.document;
    let mesh = node.mesh.map(|mesh| &document.meshes[mesh]);
    let targets = mesh.map_or(0, document::Mesh::target_count);
    gltf.views.spend(targets, size_of::<f64>())?;
    let declared = node.weights.as_ref().or(mesh.map(|mesh| &mesh.weights)).into_iter().flatten();
    let parts = Transform::Parts {
        translation: node.translation.into(),
        rotation: node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
        scale: node.scale.map_or(DVec3::ONE, DVec3::from),
    };
    let matrix = node.matrix.as_ref().map(DMat4::from_cols_array).filter(|&matrix| matrix != DMat4::IDENTITY);
    Ok(Node {
        name: node.name.clone(),
        parent: None,
        mesh: node.mesh,
        shown: false,
        camera: node.camera.and_then(|camera| projection(&document.cameras[camera])),
        lamp: node.extensions.lamp.light.map(|light| lamp(document, light)),
        transform: matrix.map_or(parts, Transform::Matrix),
        skin: node.skin,
        weights: declared.copied().chain(std::iter::repeat(0.0)).take(targets).collect(),
        instances: instances(gltf, &node.extensions.instancing.attributes)?,
    })
}

fn instances(gltf: &Gltf, attributes: &Attributes) -> Result<Option<Vec<DMat4>>> {
    let Some(count) = attributes.values().map(|&accessor| gltf.document.accessors[accessor].count).max() else {
        return Ok(None);
    };
    gltf.views.spend(count, size_of::<DMat4>())?;
    let column = |name: &str, default: &[f64]| -> Result<Vec<f64>> {
        let Some(&accessor) = attributes.get(name) else { return Ok(default.repeat(count)) };
        gltf.require_width(accessor, default.len())?;
        Ok(gltf.float_rows(accessor, 0..count)?.iter().map(|&value| value.into()).collect())
    };
    let translations = column("TRANSLATION", &[0.0; 3])?;
    let (rotations, scales) = (column("ROTATION", &[0.0, 0.0, 0.0, 1.0])?, column("SCALE", &[1.0; 3])?);
    let instance = |index: usize| Transform::Parts {
        translation: DVec3::from_slice(&translations[3 * index..]),
        rotation: DQuat::from_slice(&rotations[4 * index..]),
        scale: DVec3::from_slice(&scales[3 * index..]),
    };
    Ok(Some((0..count).map(|index| instance(index).matrix()).collect()))
}

fn projection(camera: &document::Camera) -> Option<Projection> {
    let perspective = camera.perspective.as_ref().filter(|lens| lens.yfov > 0.0 && lens.yfov < 3.1);
    let orthographic = camera.orthographic.as_ref().filter(|lens| lens.ymag != 0.0);
    perspective
        .map(|lens| Projection::Perspective { field_of_view: lens.yfov, near: lens.znear })
        .or(orthographic.map(|lens| Projection::Orthographic(lens.ymag.abs())))
}

fn lamp(document: &Document, index: usize) -> Lamp {
    let light = &document.extensions.lights.lights[index];
    let kind = match light.r#type.as_str() {
        "directional" => LampKind::Directional,
        "spot" => LampKind::Spot {
            inner: light.spot.inner_cone_angle,
            outer: light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4),
        },
        _ => LampKind::Point,
    };
    Lamp { kind, color: light.color.unwrap_or([1.0; 3]), range: light.range.filter(|&range| range > 0.0) }
}

pub fn read_skins(gltf: &Gltf) -> Result<Vec<Vec<Joint>>> {
    let read = |skin: &document::Skin| {
        let mut joints: Vec<Joint> =
            skin.joints.iter().map(|&node| Joint { node, inverse_bind: DMat4::IDENTITY }).collect();
        if let Some(accessor) = skin.inverse_bind_matrices {
            gltf.require_width(accessor, 16)?;
            for (matrix, joint) in gltf.float_rows(accessor, 0..joints.len())?.chunks(16).zip(&mut joints) {
                joint.inverse_bind = Mat4::from_cols_slice(matrix).as_dmat4();
            }
        }
        Ok(joints)
    };
    gltf.document.skins.iter().enumerate().map(|(index, skin)| within(Place::Skin(index), || read(skin))).collect()
}
