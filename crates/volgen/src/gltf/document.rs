//! The parts of a glTF document that decide a shadow.
//!
//! The `gltf` crate's own document refuses legal files (animation pointers, empty scenes) and fails on parts that
//! do not matter here, so only its container is used.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::scene::{Interpolation, Property};
use crate::{Layout, Provenance};

/// The extension that marks a shadow file.
pub const EXTENSION: &str = "VOLGEN_shadow_volume";
/// The version of that extension.
pub const FORMAT_VERSION: u64 = 1;

/// The name of a shadow file's material. It outlives optimisers, which drop unknown extensions.
pub fn material_name(layout: Layout) -> &'static str {
    if layout == Layout::Quads { "volgen_shadow_quads" } else { "volgen_shadow" }
}

pub type Attributes = BTreeMap<String, usize>;

/// Declares structs whose fields are camel-case in JSON and may be left out.
macro_rules! optional_fields {
    ($($item:item)*) => { $(#[derive(Default, Deserialize)] #[serde(rename_all = "camelCase", default)] $item)* };
}

macro_rules! required_fields {
    ($($item:item)*) => { $(#[derive(Deserialize)] #[serde(rename_all = "camelCase")] $item)* };
}

optional_fields! {
    pub struct Document {
        pub extensions_required: Vec<String>,
        pub extensions: DocumentExtensions,
        pub buffers: Vec<Buffer>,
        pub buffer_views: Vec<BufferView>,
        pub accessors: Vec<Accessor>,
        pub meshes: Vec<Mesh>,
        pub materials: Vec<Material>,
        pub nodes: Vec<Node>,
        pub scene: Option<usize>,
        pub scenes: Vec<Scene>,
        pub skins: Vec<Skin>,
        pub animations: Vec<Animation>,
        pub cameras: Vec<Camera>,
    }

    pub struct DocumentExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        pub lights: Lights,
        #[serde(rename = "VOLGEN_shadow_volume")]
        pub shadow: Option<Provenance>,
    }

    pub struct Lights {
        pub lights: Vec<Light>,
    }

    pub struct Light {
        pub r#type: String,
        pub color: Option<[f32; 3]>,
        pub range: Option<f64>,
        pub spot: Spot,
    }

    pub struct Spot {
        pub inner_cone_angle: f64,
        pub outer_cone_angle: Option<f64>,
    }

    pub struct Camera {
        pub perspective: Option<Lens>,
        pub orthographic: Option<Lens>,
    }

    pub struct Lens {
        pub yfov: f64,
        pub ymag: f64,
        pub znear: f64,
    }

    pub struct Compressible<T> {
        #[serde(rename = "EXT_meshopt_compression")]
        pub ext: Option<T>,
        #[serde(rename = "KHR_meshopt_compression")]
        pub khr: Option<T>,
    }

    pub struct MeshoptBuffer {
        pub fallback: bool,
    }

    pub struct Mesh {
        pub name: Option<String>,
        pub primitives: Vec<Primitive>,
        pub weights: Vec<f64>,
    }

    pub struct Primitive {
        pub attributes: Attributes,
        pub indices: Option<usize>,
        pub material: Option<usize>,
        pub mode: Option<u32>,
        pub targets: Vec<Attributes>,
        pub extensions: PrimitiveExtensions,
    }

    pub struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        pub draco: Option<Draco>,
        #[serde(rename = "VOLGEN_shadow_volume")]
        pub shadow: Option<ShadowPrimitive>,
    }

    pub struct ShadowPrimitive {
        pub layout: Layout,
        pub adjacency: Option<usize>,
        pub edges: Option<usize>,
        pub doubled_edges: usize,
        pub back_faces: usize,
    }

    pub struct Material {
        pub name: Option<String>,
        pub alpha_mode: String,
        pub alpha_cutoff: Option<f32>,
        pub double_sided: bool,
        pub pbr_metallic_roughness: Paint,
        pub extensions: MaterialExtensions,
    }

    pub struct MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        pub specular_glossiness: Option<Paint>,
    }

    pub struct Paint {
        #[serde(alias = "diffuseFactor")]
        pub base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")]
        pub base_color_texture: Option<TextureInfo>,
    }

    pub struct TextureInfo {
        pub index: usize,
        pub tex_coord: usize,
        pub extensions: TextureInfoExtensions,
    }

    pub struct TextureInfoExtensions {
        #[serde(rename = "KHR_texture_transform")]
        pub transform: TextureTransform,
    }

    pub struct TextureTransform {
        pub offset: [f32; 2],
        pub rotation: f32,
        pub scale: Option<[f32; 2]>,
        pub tex_coord: Option<usize>,
    }

    pub struct Node {
        pub name: Option<String>,
        pub children: Vec<usize>,
        pub mesh: Option<usize>,
        pub skin: Option<usize>,
        pub camera: Option<usize>,
        pub matrix: Option<[f64; 16]>,
        pub translation: [f64; 3],
        pub rotation: Option<[f64; 4]>,
        pub scale: Option<[f64; 3]>,
        pub weights: Option<Vec<f64>>,
        pub extensions: NodeExtensions,
    }

    pub struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        pub instancing: Instancing,
        #[serde(rename = "KHR_lights_punctual")]
        pub lamp: NodeLight,
        #[serde(rename = "KHR_node_visibility")]
        pub visibility: Visibility,
    }

    pub struct Instancing {
        pub attributes: Attributes,
    }

    pub struct NodeLight {
        pub light: Option<usize>,
    }

    pub struct Visibility {
        pub visible: Option<bool>,
    }

    pub struct Scene {
        pub nodes: Vec<usize>,
    }

    pub struct Skin {
        pub joints: Vec<usize>,
        pub skeleton: Option<usize>,
        pub inverse_bind_matrices: Option<usize>,
    }

    pub struct Animation {
        pub name: Option<String>,
        pub channels: Vec<Channel>,
        pub samplers: Vec<Sampler>,
    }

    pub struct Target {
        pub node: Option<usize>,
        pub path: Value,
        pub extensions: TargetExtensions,
    }

    pub struct TargetExtensions {
        #[serde(rename = "KHR_animation_pointer")]
        pub pointer: Pointer,
    }

    pub struct Pointer {
        pub pointer: String,
    }
}

required_fields! {
    pub struct Buffer {
        pub uri: Option<String>,
        pub byte_length: usize,
        #[serde(default)]
        pub extensions: Compressible<MeshoptBuffer>,
    }

    pub struct BufferView {
        pub buffer: usize,
        #[serde(default)]
        pub byte_offset: usize,
        pub byte_length: usize,
        pub byte_stride: Option<usize>,
        #[serde(default)]
        pub extensions: Compressible<MeshoptView>,
    }

    #[derive(Default)]
    pub struct MeshoptView {
        pub buffer: usize,
        #[serde(default)]
        pub byte_offset: usize,
        pub byte_length: usize,
        pub byte_stride: usize,
        pub count: usize,
        pub mode: String,
        pub filter: Option<String>,
    }

    pub struct Accessor {
        pub buffer_view: Option<usize>,
        #[serde(default)]
        pub byte_offset: usize,
        pub component_type: u32,
        #[serde(default)]
        pub normalized: bool,
        pub count: usize,
        pub r#type: String,
        pub sparse: Option<Sparse>,
    }

    pub struct Sparse {
        pub count: usize,
        pub indices: SparsePart,
        pub values: SparsePart,
    }

    pub struct SparsePart {
        pub buffer_view: usize,
        #[serde(default)]
        pub byte_offset: usize,
        #[serde(default)]
        pub component_type: u32,
    }

    pub struct Draco {
        pub buffer_view: usize,
        pub attributes: BTreeMap<String, u32>,
    }

    pub struct Channel {
        pub sampler: usize,
        pub target: Target,
    }

    pub struct Sampler {
        pub input: usize,
        pub output: usize,
        #[serde(default, with = "InterpolationName")]
        pub interpolation: Interpolation,
    }
}

#[derive(Deserialize)]
#[serde(remote = "Interpolation", rename_all = "UPPERCASE")]
enum InterpolationName {
    Step,
    Linear,
    CubicSpline,
}

#[derive(Deserialize)]
#[serde(remote = "Property", rename_all = "lowercase")]
enum PropertyName {
    Translation,
    Rotation,
    Scale,
    Weights,
}

impl<T> Compressible<T> {
    pub fn meshopt(&self) -> Option<&T> {
        self.khr.as_ref().or(self.ext.as_ref())
    }
}

impl Accessor {
    /// The number of components in an element, or zero for an unknown type.
    pub fn width(&self) -> usize {
        match self.r#type.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            _ => 0,
        }
    }
}

impl Mesh {
    pub fn target_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)
    }
}

impl Material {
    pub fn paint(&self) -> &Paint {
        self.extensions.specular_glossiness.as_ref().unwrap_or(&self.pbr_metallic_roughness)
    }

    pub fn cutoff(&self) -> Option<f32> {
        match self.alpha_mode.as_str() {
            "MASK" => Some(self.alpha_cutoff.unwrap_or(0.5)),
            "BLEND" => Some(0.5),
            _ => None,
        }
    }
}

impl Target {
    /// The node and property that a channel drives, whether it names them or points to them.
    pub fn node_property(&self) -> Option<(usize, Property)> {
        if let Some(node) = self.node {
            return Some((node, PropertyName::deserialize(&self.path).ok()?));
        }
        let (node, property) = self.extensions.pointer.pointer.strip_prefix("/nodes/")?.split_once('/')?;
        Some((node.parse().ok()?, PropertyName::deserialize(Value::from(property)).ok()?))
    }
}
