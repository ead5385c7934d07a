//! A model with its shadow meshes. Those are always read from a written shadow file, even one in memory.

mod defects;
mod given;
mod ground;
mod layers;
mod parts;

use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use glam::{DMat4, DVec3};
use volgen::cli::bake_leniently;
use volgen::scene::{Moment, Pose, Scene};
use volgen::{Detail, FileRead, Gltf, Layout, Options};

use crate::bounds::{Bounds, Extent};
pub(crate) use defects::MeshDefects;
use given::Given;
pub(crate) use ground::Ground;
pub(crate) use parts::{Part, split};

/// A source file, and all that is derived from it on the CPU.
pub struct Model {
    /// What is drawn.
    pub scene: Scene<'static>,
    /// What the user should know.
    pub warnings: Vec<String>,
    /// How good the shadow mesh is, if it was baked as a proxy.
    pub quality: Option<volgen::Quality>,
    /// The centre of the model at rest.
    pub centre: DVec3,
    /// Its radius.
    pub radius: f64,
    pub(crate) ground: Option<Ground>,
    /// The shadow in the `edges` layout.
    pub(crate) edges: Scene<'static>,
    source: Gltf,
    given: Option<Given>,
    options: Options,
    /// For each mesh, if its shadow's faces lie exactly on it: whether it is also closed and wound outward.
    exact_meshes: Vec<Option<bool>>,
    extents: Vec<Vec<Extent>>,
    quads: OnceLock<Result<Scene<'static>, volgen::Error>>,
    casters: OnceLock<Result<Scene<'static>, volgen::Error>>,
    defects: OnceLock<Vec<MeshDefects>>,
}

impl Model {
    /// Without a shadow file, one is baked with `options`.
    pub fn new(source: Gltf, shadow: Option<Gltf>, mut options: Options) -> Result<Self> {
        let scene = source.scene(Detail::Shading)?.into_owned();
        let given = shadow.map(Given::new).transpose().map_err(|error| anyhow!("its shadow file: {error}"))?;
        let provenance = given.as_ref().and_then(|given| given.file.provenance());
        if let Some(provenance) = provenance {
            options.casting = provenance.casting.clone();
        }
        (options.layout, options.budget) = (Layout::Edges, options.budget.filter(|_| given.is_none()));
        // Even with a shadow file, only baking tells which meshes are solids that hide their own caps.
        let (baked, untraced) = bake_leniently(&source, &mut options)?;
        let edges = given.as_ref().map_or_else(|| baked.glb.to_scene(), |given| given.in_layout(Layout::Edges))?;
        let leak = given.as_ref().and_then(|given| given.warning.clone());
        let is_stale = given.as_ref().is_some_and(|given| given.is_of_another_model(&scene));
        let stale = is_stale.then(|| "the shadow file has other nodes than the model; bake it again".into());
        let warnings = scene.missing_textures.iter().cloned().chain(untraced).chain(leak).chain(stale).collect();
        let is_exact = if given.is_some() {
            !is_stale && provenance.is_some_and(|own| !own.proxy)
        } else {
            // A proxy stays one, so its solids may be inside out although no face was turned.
            options.budget.is_none() && !source.provenance().is_some_and(|own| own.proxy)
        };
        let exact_meshes = (scene.meshes.iter().zip(&baked.meshes))
            .map(|(mesh, report)| {
                let is_opaque = mesh.primitives.iter().all(|own| scene.materials[own.material].cutoff.is_none());
                (is_exact && is_opaque).then_some(report.repairs.back_faces + report.repairs.turned_faces == 0)
            })
            .collect();
        let extent = |own: &volgen::scene::Primitive| {
            Extent::new(&own.mesh, own.mesh.indices.iter().map(|&index| index as usize))
        };
        let extents = scene.meshes.iter().map(|mesh| mesh.primitives.iter().map(extent).collect()).collect();

        let rest = scene.pose(Moment::Rest);
        let all: Bounds = rest.draws.iter().flat_map(|draw| scene.positions(&rest, draw)).collect();
        let all = Some(all).filter(|all| all.radius().is_normal());
        Ok(Self {
            warnings,
            quality: baked.quality,
            centre: all.map_or(DVec3::ZERO, Bounds::centre),
            radius: all.map_or(1.0, Bounds::radius),
            ground: all.and_then(|all| Ground::below(all, &scene, &rest)),
            scene,
            edges,
            source,
            given,
            options,
            exact_meshes,
            extents,
            quads: OnceLock::new(),
            casters: OnceLock::new(),
            defects: OnceLock::new(),
        })
    }

    /// The files that it was read from.
    pub fn files(&self) -> Vec<FileRead> {
        [self.source.files_read(), self.given.as_ref().map(|given| given.file.files_read()).unwrap_or_default()]
            .concat()
    }

    /// The faces of the shadow mesh, over all its meshes.
    pub fn shadow_faces(&self) -> usize {
        self.edges.primitives().map(|own| own.mesh.faces().len()).sum()
    }

    /// From world space to the renderer's, in which the model fills a sphere of radius 1.
    pub(crate) fn to_unit(&self) -> DMat4 {
        DMat4::from_scale(DVec3::splat(self.radius.recip())) * DMat4::from_translation(-self.centre)
    }

    /// A box around what is drawn, the ground aside; none if nothing is.
    pub(crate) fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        pose.draws.iter().map(|draw| self.extents[draw.mesh][draw.primitive].posed(pose, draw)).reduce(Bounds::union)
    }

    /// Whether a camera outside a node's shadow mesh can never look through one of its faces.
    pub(crate) fn hides_its_caps(&self, node: usize, culling: bool) -> bool {
        let Some(mesh) = self.scene.nodes.get(node).filter(|node| node.shown).and_then(|node| node.mesh) else {
            return false;
        };
        let two_sided =
            || self.scene.meshes[mesh].primitives.iter().all(|own| self.scene.materials[own.material].double_sided);
        self.exact_meshes[mesh].is_some_and(|is_solid| is_solid || !culling || two_sided())
    }

    /// The shadow in the `quads` layout.
    pub(crate) fn quads(&self) -> Result<&Scene<'static>> {
        let bake = || {
            let mut options = self.options.clone();
            options.layout = Layout::Quads;
            match &self.given {
                Some(given) => given.in_layout(Layout::Quads),
                None => volgen::bake_gltf(&self.source, &options)?.glb.to_scene(),
            }
        };
        Ok(self.quads.get_or_init(bake).as_ref().map_err(Clone::clone)?)
    }

    /// The parts of the source that cast.
    pub(crate) fn casters(&self) -> Result<&Scene<'static>> {
        Ok(self
            .casters
            .get_or_init(|| self.source.casters(&self.options.casting).map(Scene::into_owned))
            .as_ref()
            .map_err(Clone::clone)?)
    }

    pub(crate) fn defects(&self) -> &[MeshDefects] {
        self.defects.get_or_init(|| self.scene.meshes.iter().map(MeshDefects::new).collect())
    }
}
