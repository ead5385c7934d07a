//! A model with its shadow meshes. Those are always read from a written shadow file, even one in memory.

mod defects;
mod ground;
mod layers;
mod parts;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use glam::{DMat4, DVec3};
use volgen::scene::{Moment, Pose, Scene};
use volgen::{Alpha, Cause, Detail, Extrusion, Gltf, Layout, Options};

use crate::bounds::{Bounds, Extent};
pub(crate) use defects::MeshDefects;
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
    given_shadow: Option<Gltf>,
    options: Options,
    /// For each mesh, if its shadow's faces lie exactly on it: whether it is also closed and wound outward.
    exact_meshes: Vec<Option<bool>>,
    extents: Vec<Vec<Extent>>,
    quads: OnceLock<Result<Scene<'static>, volgen::Error>>,
    casters: OnceLock<Result<Scene<'static>, volgen::Error>>,
    defects: OnceLock<Vec<MeshDefects>>,
}

impl Model {
    /// Opens a model, or the demo. Without a shadow file, one is baked with `options`.
    pub fn open(path: Option<&Path>, shadow: Option<&Path>, root: Option<&Path>, options: Options) -> Result<Self> {
        let open = |path: &Path| {
            root.map_or_else(|| Gltf::open(path), |root| Gltf::open_within(path, root))
                .with_context(|| path.display().to_string())
        };
        let source = path.map_or_else(|| Ok(Gltf::from_bytes(volgen_assets::DEMO)?), open)?;
        let model = Self::new(source, shadow.map(open).transpose()?, options);
        model.with_context(|| path.unwrap_or("the demo".as_ref()).display().to_string())
    }

    /// The same from files that are open.
    pub fn new(source: Gltf, given_shadow: Option<Gltf>, mut options: Options) -> Result<Self> {
        let scene = source.scene(Detail::Shading)?.into_owned();
        let mut warnings = scene.missing_textures.clone();
        let provenance = given_shadow.as_ref().and_then(Gltf::provenance);
        if let Some(provenance) = provenance {
            options.casting = provenance.casting.clone();
        }
        (options.layout, options.budget) = (Layout::Edges, options.budget.filter(|_| given_shadow.is_none()));
        let baked = match volgen::bake_gltf(&source, &options) {
            Err(error) if matches!(error.cause, Cause::Image(_)) => {
                warnings.push("without its images, cut-outs cast as whole faces".into());
                options.casting.alpha = Alpha::Ignore;
                volgen::bake_gltf(&source, &options)?
            }
            baked => baked?,
        };
        let edges = match &given_shadow {
            Some(given) => {
                warnings.extend(leak_warning(given)?);
                in_layout(given, Layout::Edges)?
            }
            None => read_back(&baked)?,
        };
        let is_exact =
            if given_shadow.is_some() { provenance.is_some_and(|own| !own.proxy) } else { options.budget.is_none() };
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

        let (quads, casters, defects) = Default::default();
        let (centre, radius, ground) = (DVec3::ZERO, 1.0, None);
        let mut model = Self {
            scene,
            warnings,
            quality: baked.quality,
            centre,
            radius,
            ground,
            edges,
            source,
            given_shadow,
            options,
            exact_meshes,
            extents,
            quads,
            casters,
            defects,
        };
        let rest = model.scene.pose(Moment::Rest);
        let all: Bounds =
            rest.draws.iter().flat_map(|draw| rest.positions(draw, &model.scene.primitive(draw).mesh)).collect();
        if all.radius().is_normal() {
            (model.centre, model.radius, model.ground) =
                (all.centre(), all.radius(), Ground::below(all, &model.scene, &rest));
        }
        Ok(model)
    }

    /// The files that it was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.source
            .files_read()
            .into_iter()
            .chain(self.given_shadow.iter().flat_map(Gltf::files_read))
            .map(|file| file.path)
            .collect()
    }

    /// The faces of the shadow mesh, over all its meshes.
    pub fn shadow_faces(&self) -> usize {
        self.edges.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|own| own.mesh.faces().len()).sum()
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
            match &self.given_shadow {
                Some(given) => in_layout(given, Layout::Quads),
                None => read_back(&volgen::bake_gltf(&self.source, &options)?),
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

fn read_back(baked: &volgen::Baked) -> Result<Scene<'static>, volgen::Error> {
    Ok(Gltf::from_bytes(baked.glb.to_vec())?.scene(Detail::Shape)?.into_owned())
}

/// A shadow file as it is if it has this layout, and otherwise baked again into it.
fn in_layout(shadow: &Gltf, layout: Layout) -> Result<Scene<'static>, volgen::Error> {
    let scene = shadow.scene(Detail::Shape)?;
    if scene
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .all(|own| own.extrusion.as_ref().map(Extrusion::layout) == Some(layout))
    {
        return Ok(scene.into_owned());
    }
    let mut options = Options::default();
    (options.layout, options.casting.alpha) = (layout, Alpha::Ignore);
    read_back(&volgen::bake_gltf(shadow, &options)?)
}

fn leak_warning(shadow: &Gltf) -> Result<Option<String>> {
    let scene = shadow.scene(Detail::Shape)?;
    let mut primitives = scene.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let leaks = primitives.any(|own| {
        !volgen::verify::closure(&own.mesh, own.extrusion.as_ref().unwrap_or(&Extrusion::Hull)).is_watertight()
    });
    Ok(leaks.then(|| "the shadow file is not watertight, and a technique for another layout draws it repaired; run `volgen check`".into()))
}
