//! `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::Gltf;
use super::component::Component;
use crate::error::{Result, invalid, require};
use crate::gltf::document::{Draco, Primitive};

/// What the decoder holds for each face or point, roughly.
const WORKING_BYTES: usize = 64;

pub struct Decoded<'a> {
    mesh: Mesh,
    extension: &'a Draco,
}

impl<'a> Decoded<'a> {
    pub fn new(gltf: &Gltf, primitive: &Primitive, extension: &'a Draco) -> Result<Self> {
        // The stream may hold little more than the accessors declare, and that much must be allowed.
        let declared = primitive.attributes.values().chain(&primitive.indices);
        let most = 2 * declared.map(|&accessor| gltf.document.accessors[accessor].count).max().unwrap_or(0) + 1024;
        gltf.views.spend(most / 6, WORKING_BYTES)?;
        let limits = (DecodeLimits::default().with_max_faces(most as u64).with_max_points(most as u64))
            .with_max_decoded_bytes((most * 16 * extension.attributes.len().clamp(4, 32)) as u64);
        let mut mesh = Mesh::new();
        let mut stream = DecoderBuffer::new(gltf.view(extension.buffer_view)?).with_limits(limits);
        MeshDecoder::new()
            .decode(&mut stream, &mut mesh)
            .map_err(|error| invalid!("its Draco data is corrupt: {error}"))?;
        require!(mesh.num_points() <= most, "its Draco data has more points than its accessors declare");
        Ok(Self { mesh, extension })
    }

    pub fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// The values of an attribute, scaled as its accessor says; none if the stream does not hold it.
    pub fn attribute(&self, gltf: &Gltf, name: &str, accessor: usize) -> Result<Option<Vec<f32>>> {
        let Some(&id) = self.extension.attributes.get(name) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id).ok_or_else(|| invalid!("its Draco data has no {name}"))?;
        let accessor = &gltf.document.accessors[accessor];
        gltf.views.spend(self.vertex_count(), 4 * accessor.width())?;
        let mut values = attribute.read_f32s(self.vertex_count(), accessor.width());
        if accessor.normalized && attribute.data_type() != draco_core::DataType::Float32 {
            Component::new(accessor.component_type)?.normalise(&mut values);
        }
        Ok(Some(values))
    }
}
