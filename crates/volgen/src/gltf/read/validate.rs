//! Checks the indices and declared sizes of a document, so that later code can trust them.
//!
//! Textures are checked only where they are needed, so that a broken one cannot block geometry.

use serde_json::Value;

use super::component::Component;
use crate::error::{Result, invalid, require, within};
use crate::gltf::document::{Accessor, Document, EXTENSION, FORMAT_VERSION, Node, Primitive};
use crate::{Cause, Place, limits};

const UNDERSTOOD: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    EXTENSION,
];

pub fn versions(json: &Value) -> Result<()> {
    let version = &json["asset"]["version"];
    let spelled = version.as_str().map_or_else(|| version.to_string(), String::from);
    match spelled.split('.').next() {
        Some("2") => {}
        Some("null") => return Err(Cause::NotGltf("its JSON has no asset.version".into()).into()),
        _ => return Err(Cause::NotGltf(format!("it is glTF {spelled}; convert it to 2.0")).into()),
    }
    match json["extensions"][EXTENSION]["version"].as_u64() {
        Some(version) if version != FORMAT_VERSION => {
            Err(Cause::Unsupported(format!("{EXTENSION} version {version}")).into())
        }
        _ => Ok(()),
    }
}

/// Returns the number of triangles that the document declares.
pub fn document(document: &Document) -> Result<usize> {
    let is_cosmetic = |name: &str| ["_material", "_technique", "_texture"].iter().any(|part| name.contains(part));
    let unknown = |name: &&String| !UNDERSTOOD.contains(&name.as_str()) && !is_cosmetic(name);
    if let Some(name) = document.extensions_required.iter().find(unknown) {
        return Err(Cause::Unsupported(name.clone()).into());
    }
    each(&document.buffer_views, Place::BufferView, |view| {
        let packed = view.extensions.meshopt().map(|packed| (packed.buffer, packed.byte_offset, packed.byte_length));
        [(view.buffer, view.byte_offset, view.byte_length)].into_iter().chain(packed).try_for_each(
            |(buffer, offset, length)| {
                let size = item("buffer", &document.buffers, buffer)?.byte_length;
                require!(offset.saturating_add(length) <= size, "it runs past the {size} bytes of buffer {buffer}");
                Ok(())
            },
        )
    })?;
    each(&document.accessors, Place::Accessor, |own| accessor(document, own))?;
    let mut triangles = 0;
    for (index, mesh) in document.meshes.iter().enumerate() {
        within(Place::Mesh(index, mesh.name.clone()), || {
            each(&mesh.primitives, Place::Primitive, |own| primitive(document, own).map(|count| triangles += count))
        })?;
    }
    // A shadow file holds up to eight triangles for each of its source's.
    let limit = limits::TRIANGLES * if document.extensions.shadow.is_some() { 8 } else { 1 };
    if triangles > limit {
        return Err(Cause::Limit(format!("it has {triangles} triangles, past the limit of {limit}; split it")).into());
    }
    each(&document.nodes, Place::Node, |own| node(document, own))?;
    items("scene", &document.scenes, &document.scene)?;
    each(&document.scenes, Place::Scene, |scene| items("node", &document.nodes, &scene.nodes))?;
    each(&document.skins, Place::Skin, |skin| {
        items("node", &document.nodes, skin.joints.iter().chain(&skin.skeleton))?;
        items("accessor", &document.accessors, &skin.inverse_bind_matrices)
    })?;
    each(&document.animations, Place::Animation, |animation| {
        items("accessor", &document.accessors, animation.samplers.iter().flat_map(|s| [&s.input, &s.output]))?;
        animation.channels.iter().try_for_each(|channel| {
            item("sampler", &animation.samplers, channel.sampler)?;
            items(
                "node",
                &document.nodes,
                &channel.target.node.or(channel.target.node_property().map(|(node, _)| node)),
            )
        })
    })?;
    Ok(triangles)
}

fn each<T>(list: &[T], place: fn(usize) -> Place, mut check: impl FnMut(&T) -> Result<()>) -> Result<()> {
    list.iter().enumerate().try_for_each(|(index, own)| within(place(index), || check(own)))
}

fn item<'a, T>(kind: &str, list: &'a [T], index: usize) -> Result<&'a T> {
    list.get(index).ok_or_else(|| invalid!("{kind} {index} is out of range: there are {}", list.len()))
}

fn items<'a, T>(kind: &str, list: &[T], indices: impl IntoIterator<Item = &'a usize>) -> Result<()> {
    indices.into_iter().try_for_each(|&index| item(kind, list, index).map(drop))
}

fn accessor(document: &Document, accessor: &Accessor) -> Result<()> {
    require!(accessor.width() > 0, "its type {:?} is unknown", accessor.r#type);
    let element = accessor.width() * Component::new(accessor.component_type)?.size();
    if accessor.count > limits::ELEMENTS {
        return Err(
            Cause::Limit(format!("its count of {} is past the limit of {}", accessor.count, limits::ELEMENTS)).into()
        );
    }
    let fits = |view: usize, offset: usize, count: usize, element: usize, strided: bool| {
        let own = item("buffer view", &document.buffer_views, view)?;
        let stride = own.byte_stride.filter(|&stride| strided && stride > 0).unwrap_or(element);
        require!(stride >= element, "the stride of buffer view {view} is less than its {element}-byte elements");
        let Some(last) = count.checked_sub(1) else { return Ok(()) };
        let end = last.saturating_mul(stride).saturating_add(element);
        require!(
            offset.saturating_add(end) <= own.byte_length,
            "its count of {count} runs past the end of buffer view {view}"
        );
        Ok(())
    };
    accessor
        .buffer_view
        .iter()
        .try_for_each(|&view| fits(view, accessor.byte_offset, accessor.count, element, true))?;
    if let Some(sparse) = &accessor.sparse {
        require!(sparse.count <= accessor.count, "its sparse count of {} is out of range", sparse.count);
        let index_size = Component::new(sparse.indices.component_type)?.size();
        fits(sparse.indices.buffer_view, sparse.indices.byte_offset, sparse.count, index_size, false)?;
        fits(sparse.values.buffer_view, sparse.values.byte_offset, sparse.count, element, false)?;
    }
    Ok(())
}

/// Returns the number of triangles that the primitive declares.
fn primitive(document: &Document, primitive: &Primitive) -> Result<usize> {
    let attributes = [&primitive.attributes].into_iter().chain(&primitive.targets).flat_map(|own| own.values());
    let shadow = primitive.extensions.shadow.iter().flat_map(|shadow| shadow.adjacency.iter().chain(&shadow.edges));
    items("accessor", &document.accessors, attributes.chain(&primitive.indices).chain(shadow))?;
    items("material", &document.materials, &primitive.material)?;
    items("buffer view", &document.buffer_views, primitive.extensions.draco.iter().map(|draco| &draco.buffer_view))?;
    let counted = primitive.indices.or(primitive.attributes.get("POSITION").copied());
    let count = counted.map_or(0, |accessor| document.accessors[accessor].count);
    match primitive.mode.unwrap_or(4) {
        0..4 => Ok(0),
        4 => Ok(count / 3),
        5 | 6 => Ok(count.saturating_sub(2)),
        mode => Err(invalid!("its mode {mode} is out of range")),
    }
}

fn node(document: &Document, node: &Node) -> Result<()> {
    items("node", &document.nodes, &node.children)?;
    items("mesh", &document.meshes, &node.mesh)?;
    items("skin", &document.skins, &node.skin)?;
    items("camera", &document.cameras, &node.camera)?;
    items("light", &document.extensions.lights.lights, &node.extensions.lamp.light)?;
    items("accessor", &document.accessors, node.extensions.instancing.attributes.values())
}
