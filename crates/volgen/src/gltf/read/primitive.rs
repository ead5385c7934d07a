//! Decodes one primitive to a triangle list with the attributes that were asked for.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::Pod;
use glam::{Affine2, Vec2};

use super::accessor::require_finite;
use super::draco::Decoded;
use super::{Detail, Gltf};
use crate::error::{Result, invalid, require};
use crate::gltf::document::{self, ShadowPrimitive, TextureInfo};
use crate::scene::Primitive;
use crate::{Cause, Extrusion, Influence, Layout, Mesh, MeshError, Rig, limits};

/// None if the primitive has no triangles. `joint_count` is that of the smallest skin that the mesh is drawn with.
pub fn read<'a>(
    gltf: &'a Gltf,
    mesh: &document::Mesh,
    primitive: &'a document::Primitive,
    joint_count: Option<usize>,
    detail: Detail,
) -> Result<Option<Primitive<'a>>> {
    let mode = primitive.mode.unwrap_or(4);
    let Some(&position) = primitive.attributes.get("POSITION").filter(|_| mode >= 4) else { return Ok(None) };
    let draco =
        primitive.extensions.draco.as_ref().map(|extension| Decoded::new(gltf, primitive, extension)).transpose()?;
    let count = draco.as_ref().map_or(gltf.document.accessors[position].count, Decoded::vertex_count);
    let mut indices = match (&draco, primitive.indices) {
        (Some(draco), _) => draco.indices().into(),
        (None, Some(accessor)) => triangle_list(gltf.indices(accessor)?, mode),
        (None, None) => {
            gltf.views.spend(count, size_of::<u32>() * if mode == 4 { 1 } else { 4 })?;
            triangle_list((0..count as u32).collect(), mode)
        }
    };
    if indices.is_empty() {
        return Ok(None);
    }

    // Primitives often share one large accessor, so only the rows that this one uses are read.
    let (low, high) = indices.iter().fold((u32::MAX, 0), |(low, high), &index| (low.min(index), high.max(index)));
    if high as usize >= count {
        let triangle = indices.iter().take_while(|&&index| index != high).count() / 3;
        return Err(MeshError::IndexOutOfRange { triangle, index: high, vertices: count }.into());
    }
    let shadow = primitive.extensions.shadow.as_ref();
    let rows = if draco.is_some() || shadow.is_some() { 0..count } else { low as usize..high as usize + 1 };
    if rows.start > 0 {
        indices.to_mut().iter_mut().for_each(|index| *index -= low);
    }
    let vertices = Vertices { gltf, primitive, draco, rows };

    let positions = vertices.attribute("POSITION")?.unwrap_or_default();
    let mut rig = joint_count.map_or(Ok(Rig::default()), |joints| vertices.skin(joints))?;
    rig.morphs = (0..mesh.target_count()).map(|target| vertices.morph(target)).collect::<Result<_>>()?;
    let material = primitive.material.map(|index| &gltf.document.materials[index]);
    let painted = material.filter(|m| detail == Detail::Shading || detail == Detail::Alpha && m.cutoff().is_some());
    let texture = painted.and_then(|material| material.paint().base_color_texture.as_ref());
    let is_quads = shadow.map(|shadow| shadow.layout).or(gltf.rewritten_from()) == Some(Layout::Quads);
    let normals = if detail == Detail::Shading || is_quads { vertices.attribute("NORMAL")? } else { None };
    let normals = normals.unwrap_or_default().into_owned();
    Ok(Some(Primitive {
        material: primitive.material.unwrap_or(gltf.document.materials.len()),
        uvs: texture.map_or(Ok(Vec::new()), |texture| vertices.uvs(texture))?,
        alphas: if painted.is_some() { vertices.alphas()? } else { Vec::new() },
        extrusion: shadow.map(|shadow| extrusion(gltf, shadow, &normals, count, indices.len() / 3)).transpose()?,
        normals,
        mesh: Mesh { positions, indices, rig },
    }))
}

/// Turns a strip or a fan into a list. Like a GPU, this ignores a last, partial triangle.
fn triangle_list(indices: Cow<'_, [u32]>, mode: u32) -> Cow<'_, [u32]> {
    let triples = || indices.windows(3).enumerate();
    match mode {
        5 => triples().flat_map(|(i, own)| [own[0], own[1 + i % 2], own[2 - i % 2]]).collect(),
        6 => triples().flat_map(|(_, own)| [own[1], own[2], indices[0]]).collect(),
        _ if indices.len().is_multiple_of(3) => indices,
        _ => indices[..indices.len() / 3 * 3].to_vec().into(),
    }
}

/// The vertices that a primitive uses.
struct Vertices<'a> {
    gltf: &'a Gltf,
    primitive: &'a document::Primitive,
    draco: Option<Decoded<'a>>,
    rows: Range<usize>,
}

impl<'a> Vertices<'a> {
    fn attribute<const N: usize>(&self, name: &str) -> Result<Option<Cow<'a, [[f32; N]]>>>
    where
        [f32; N]: Pod,
    {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        self.gltf.require_width(accessor, N)?;
        let values = match self.draco.as_ref().map_or(Ok(None), |draco| draco.attribute(self.gltf, name, accessor))? {
            Some(values) => require_finite(&values).map(|()| values.into())?,
            None => self.gltf.float_rows(accessor, self.rows.clone())?,
        };
        Ok(Some(grouped(values)))
    }

    fn skin(&self, joint_count: usize) -> Result<Rig> {
        let sets = (0..).take_while(|set| self.primitive.attributes.contains_key(&format!("JOINTS_{set}"))).count();
        if 4 * sets > limits::INFLUENCES {
            return Err(
                Cause::Limit(format!("it is past the limit of {} influences a vertex", limits::INFLUENCES)).into()
            );
        }
        self.gltf.views.spend(self.rows.len(), 4 * sets * size_of::<Influence>())?;
        let mut influences = vec![Influence::default(); 4 * sets * self.rows.len()];
        for set in 0..sets {
            let joints = self.attribute::<4>(&format!("JOINTS_{set}"))?.unwrap_or_default();
            let weights = self.attribute::<4>(&format!("WEIGHTS_{set}"))?;
            let weights = weights.ok_or_else(|| invalid!("it has JOINTS_{set} but no WEIGHTS_{set}"))?;
            for (own, (joints, weights)) in influences.chunks_mut(4 * sets).zip(joints.iter().zip(&*weights)) {
                for (slot, (&joint, &weight)) in own[4 * set..].iter_mut().zip(joints.iter().zip(weights)) {
                    let joint = joint as u16;
                    require!(
                        weight <= 0.0 || usize::from(joint) < joint_count,
                        "joint {joint} is out of range for its skin"
                    );
                    *slot = Influence { joint, weight: weight.max(0.0) };
                }
            }
        }
        Ok(Rig::skinned(4 * sets, influences))
    }

    fn morph(&self, target: usize) -> Result<Vec<[f32; 3]>> {
        let Some(&accessor) = self.primitive.targets.get(target).and_then(|own| own.get("POSITION")) else {
            self.gltf.views.spend(self.rows.len(), size_of::<[f32; 3]>())?;
            return Ok(vec![[0.0; 3]; self.rows.len()]);
        };
        self.gltf.require_width(accessor, 3)?;
        Ok(grouped(self.gltf.float_rows(accessor, self.rows.clone())?).into_owned())
    }

    /// Like a GPU, this reads zeros where the set of coordinates is missing.
    fn uvs(&self, texture: &TextureInfo) -> Result<Vec<[f32; 2]>> {
        let own = &texture.extensions.transform;
        let transform = Affine2::from_scale_angle_translation(
            own.scale.map_or(Vec2::ONE, Vec2::from),
            -own.rotation,
            own.offset.into(),
        );
        let uvs = self.attribute::<2>(&format!("TEXCOORD_{}", own.tex_coord.unwrap_or(texture.tex_coord)))?;
        let uvs = uvs.unwrap_or_else(|| vec![[0.0; 2]; self.rows.len()].into());
        let uvs: Vec<[f32; 2]> = uvs.iter().map(|&uv| transform.transform_point2(uv.into()).into()).collect();
        require_finite(uvs.as_flattened()).map(|()| uvs)
    }

    fn alphas(&self) -> Result<Vec<f32>> {
        let has_alpha =
            self.primitive.attributes.get("COLOR_0").is_some_and(|&a| self.gltf.document.accessors[a].width() == 4);
        let colors = if has_alpha { self.attribute::<4>("COLOR_0")? } else { None };
        Ok(colors.unwrap_or_default().iter().map(|color| color[3]).collect())
    }
}

fn grouped<A: Pod, B: Pod>(values: Cow<'_, [A]>) -> Cow<'_, [B]> {
    match values {
        Cow::Borrowed(values) => Cow::Borrowed(bytemuck::cast_slice(values)),
        Cow::Owned(values) => Cow::Owned(
            bytemuck::try_cast_vec(values).unwrap_or_else(|(_, values)| bytemuck::pod_collect_to_vec(&values)),
        ),
    }
}

fn extrusion(
    gltf: &Gltf,
    shadow: &ShadowPrimitive,
    normals: &[[f32; 3]],
    vertices: usize,
    triangles: usize,
) -> Result<Extrusion> {
    let list = |accessor: Option<usize>, width: usize| {
        let list = gltf.indices(accessor.ok_or_else(|| invalid!("its layout's accessor is missing"))?)?;
        require!(list.len().is_multiple_of(width), "its layout's accessor does not hold groups of {width}");
        require!(
            list.iter().all(|&index| (index as usize) < vertices),
            "its layout's accessor has an index out of range"
        );
        Ok(list)
    };
    Ok(match shadow.layout {
        Layout::Quads => Extrusion::Quads { normals: normals.to_vec() },
        Layout::Adjacency => Extrusion::Adjacency { faces: grouped(list(shadow.adjacency, 6)?).into_owned() },
        Layout::Edges => {
            let edges: Vec<[u32; 4]> = grouped(list(shadow.edges, 4)?).into_owned();
            let ShadowPrimitive { doubled_edges, back_faces, .. } = *shadow;
            require!(doubled_edges <= edges.len() && back_faces <= triangles, "its layout's counts are out of range");
            Extrusion::Edges { edges, doubled_edges, back_faces }
        }
        Layout::Hull => Extrusion::Hull,
    })
}
