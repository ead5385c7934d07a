//! The entry points, which run the stages in order.

mod quality;
mod report;
mod usages;
mod warning;

use rayon::prelude::*;

use crate::error::{Result, first_error, within};
use crate::gltf::{MAX_GLB_BYTES, write_shadow};
use crate::layout::lay_out;
use crate::proxy::{self, Part, Usage};
use crate::scene::{Scene, SceneMesh};
use crate::topology::{Topology, Winding};
use crate::{Cause, Error, Glb, Gltf, Layout, Mesh, MeshError, Options, Place, Provenance, ShadowMesh, cutout};
pub use quality::Quality;
pub use report::MeshReport;
use usages::Usages;
pub use warning::Warning;

/// Bakes one mesh.
///
/// ```
/// use volgen::{Extrusion, Layout, Mesh};
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let inside_out = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];
/// let shadow = volgen::bake(&Mesh::new(&corners[..], &inside_out[..]), Layout::Edges)?;
/// assert_eq!(shadow.repairs.turned_faces, 4);
/// assert!(matches!(shadow.extrusion, Extrusion::Edges { edges, .. } if edges.len() == 6));
/// # Ok::<(), volgen::MeshError>(())
/// ```
pub fn bake(mesh: &Mesh, layout: Layout) -> Result<ShadowMesh, MeshError> {
    Ok(lay_out(Topology::new(mesh)?, &mesh.rig, layout))
}

/// Bakes one mesh into a proxy of at most `max_faces` faces that stays behind its visible surface.
///
/// The rig carries over, but the proxy is fitted only at rest. [`bake_gltf`] fits it in the file's animations too.
pub fn bake_proxy(mesh: &Mesh, layout: Layout, max_faces: usize) -> Result<ShadowMesh, MeshError> {
    let mut parts = [Part { topology: Topology::new(mesh)?, rig: mesh.rig.clone(), usage: Usage::alone(mesh) }];
    proxy::reduce(&mut parts, max_faces, layout == Layout::Hull)?;
    let [part] = parts;
    Ok(lay_out(part.topology, &part.rig, layout))
}

/// A shadow file, and what went into it.
#[non_exhaustive]
pub struct Baked {
    /// The file.
    pub glb: Glb,
    /// One report for each mesh of the source.
    pub meshes: Vec<MeshReport>,
    /// What the user should know.
    pub warnings: Vec<Warning>,
    /// For a proxy, how good it is.
    pub quality: Option<Quality>,
}

/// Bakes every mesh of a file into a shadow file with the same nodes, skins and animations.
///
/// A shadow file is a valid source, which changes its layout. A proxy then stays a proxy.
///
/// ```
/// # let bytes = br#"{ "asset": { "version": "2.0" } }"#.to_vec();
/// let mut options = volgen::Options::default();
/// options.layout = volgen::Layout::Hull;
/// options.budget = Some(volgen::Budget::Faces(300));
/// let baked = volgen::bake_gltf(&volgen::Gltf::from_bytes(bytes)?, &options)?;
/// assert!(baked.glb.to_vec().starts_with(b"glTF"));
/// # Ok::<(), volgen::Error>(())
/// ```
pub fn bake_gltf(source: &Gltf, options: &Options) -> Result<Baked, Error> {
    let mut scene = source.casters(&options.casting)?;
    let mut reports: Vec<MeshReport> = scene.meshes.iter().enumerate().map(MeshReport::of_source).collect();
    let uncut = options.budget.map(|_| scene.clone());
    let usages = options.budget.map(|_| Usages::new(&scene));
    cutout::cut_scene(&mut scene, options.casting.alpha_tolerance)?;

    let stays_a_proxy = options.budget.is_none() && source.provenance().is_some_and(|own| own.proxy);
    let winding = if stays_a_proxy { Winding::AsGiven } else { Winding::Outward };
    let (owners, meshes): (Vec<usize>, Vec<Mesh>) = merge_primitives(&mut scene).into_iter().unzip();
    let mut parts = first_error(meshes.into_par_iter().zip(&owners).map(|(mesh, &index)| {
        let topology =
            within(Place::Mesh(index, reports[index].name.clone()), || Ok(Topology::wound(&mesh, winding)?))?;
        Ok(Part {
            topology,
            usage: usages.as_ref().map_or_else(Usage::default, |usages| usages.of(index, &mesh)),
            rig: mesh.rig,
        })
    }))?;
    if let Some((budget, source)) = options.budget.zip(uncut.as_ref()) {
        let meshes = source.primitives().map(|primitive| &primitive.mesh);
        let triangles = meshes.map(|mesh| mesh.faces().iter().filter(|face| mesh.has_area(face)).count()).sum();
        proxy::reduce(&mut parts, budget.faces(triangles), options.layout == Layout::Hull)?;
    }
    if options.layout == Layout::Quads && parts.iter().map(deforming_quads_bytes).sum::<usize>() > MAX_GLB_BYTES {
        return Err(Cause::OutputTooLarge.into());
    }

    let laid_out: Vec<ShadowMesh> =
        parts.into_par_iter().map(|part| lay_out(part.topology, &part.rig, options.layout)).collect();
    let mut shadows: Vec<Vec<ShadowMesh>> = reports.iter().map(|_| Vec::new()).collect();
    for (shadow, index) in laid_out.into_iter().zip(owners) {
        reports[index].add(&shadow);
        shadows[index].extend((shadow.faces > 0).then_some(shadow));
    }
    let casting: Vec<bool> = scene.nodes.iter().map(|node| node.mesh.is_some()).collect();
    let provenance = Provenance { casting: options.casting.clone(), proxy: stays_a_proxy || options.budget.is_some() };
    let glb = write_shadow(source, shadows, &casting, options.layout, &provenance)?;
    let quality = uncut.map(|source| Quality::measure(&source, &glb)).transpose()?;
    let warnings = warning::warnings(&reports, quality, options.casting.unmatched(&scene));
    Ok(Baked { glb, warnings, meshes: reports, quality })
}

/// Takes the primitives of each mesh as one part, or as two if only some are skinned, since those move apart.
fn merge_primitives<'a>(scene: &mut Scene<'a>) -> Vec<(usize, Mesh<'a>)> {
    let mirroring_skins = scene.mirroring_skins();
    let mut may_mirror = vec![false; scene.meshes.len()];
    scene
        .nodes
        .iter()
        .filter_map(|node| node.mesh.zip(node.skin))
        .for_each(|(mesh, skin)| may_mirror[mesh] |= mirroring_skins[skin]);
    let merge = |(index, mesh): (usize, &mut SceneMesh<'a>)| {
        let meshes = mesh.primitives.drain(..).map(|primitive| primitive.mesh);
        let (mut skinned, unskinned): (Vec<Mesh>, Vec<Mesh>) = meshes.partition(|mesh| mesh.rig.width() > 0);
        skinned.iter_mut().for_each(|mesh| mesh.rig.may_mirror = may_mirror[index]);
        [skinned, unskinned]
            .into_iter()
            .filter(|group| !group.is_empty())
            .map(move |group| (index, Mesh::concat(group)))
    };
    scene.meshes.par_iter_mut().enumerate().flat_map_iter(merge).collect()
}

/// Three vertices a face multiply every morph target, so their size is checked before it is allocated.
fn deforming_quads_bytes(Part { topology, rig, .. }: &Part) -> usize {
    if rig.is_rigid() { 0 } else { 3 * topology.face_count() * (24 + 5 * rig.width() + 12 * rig.morphs.len()) }
}
