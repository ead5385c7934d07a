//! The two entry points, which run the stages in order.

mod report;

use rayon::prelude::*;

use crate::error::{Result, first_error, within};
use crate::gltf::{MAX_GLB_BYTES, too_large_for_glb, write_shadow};
use crate::layout::lay_out;
use crate::scene::{Scene, SceneMesh};
use crate::topology::Topology;
use crate::{Error, Glb, Gltf, Layout, Mesh, MeshError, Options, Place, Provenance, ShadowMesh};
pub use report::{MeshReport, Warning};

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

/// A shadow file, and what went into it.
#[non_exhaustive]
pub struct Baked {
    /// The file.
    pub glb: Glb,
    /// One report for each mesh of the source.
    pub meshes: Vec<MeshReport>,
    /// What the user should know.
    pub warnings: Vec<Warning>,
}

/// Bakes every mesh of a file into a shadow file with the same nodes, skins and animations.
pub fn bake_gltf(source: &Gltf, options: &Options) -> Result<Baked, Error> {
    let mut scene = source.casters(&options.casting)?;
    let mut reports: Vec<MeshReport> = scene.meshes.iter().enumerate().map(MeshReport::of_source).collect();
    let parts = merge_primitives(&mut scene);
    let shadows = first_error(parts.into_par_iter().zip(&mut reports).map(|(parts, report)| {
        within(Place::Mesh(report.index, report.name.clone()), || {
            let mut shadows =
                parts.into_iter().map(|part| bake_part(part, options.layout)).collect::<Result<Vec<_>>>()?;
            shadows.iter().for_each(|shadow| report.add(shadow));
            shadows.retain(|shadow| shadow.faces > 0);
            Ok(shadows)
        })
    }))?;
    let casting: Vec<bool> = scene.nodes.iter().map(|node| node.mesh.is_some()).collect();
    let provenance = Provenance { casting: options.casting.clone() };
    let glb = write_shadow(source, shadows, &casting, options.layout, &provenance)?;
    Ok(Baked { glb, warnings: report::warnings(&reports), meshes: reports })
}

/// Takes the primitives of each mesh as one part, or as two if only some are skinned, since those move apart.
pub(crate) fn merge_primitives<'a>(scene: &mut Scene<'a>) -> Vec<Vec<Mesh<'a>>> {
    let mirroring_skins = scene.mirroring_skins();
    let mut may_mirror = vec![false; scene.meshes.len()];
    scene
        .nodes
        .iter()
        .filter_map(|node| node.mesh.zip(node.skin))
        .for_each(|(mesh, skin)| may_mirror[mesh] |= mirroring_skins[skin]);
    let merge = |(mesh, may_mirror): (&mut SceneMesh<'a>, bool)| {
        let meshes = mesh.primitives.drain(..).map(|primitive| primitive.mesh);
        let (mut skinned, unskinned): (Vec<Mesh>, Vec<Mesh>) = meshes.partition(|mesh| mesh.rig.width() > 0);
        skinned.iter_mut().for_each(|mesh| mesh.rig.may_mirror = may_mirror);
        [skinned, unskinned].into_iter().filter(|group| !group.is_empty()).map(Mesh::concat).collect()
    };
    scene.meshes.par_iter_mut().zip(may_mirror).map(merge).collect()
}

fn bake_part(mut mesh: Mesh, layout: Layout) -> Result<ShadowMesh> {
    let (topology, rig) = (Topology::new(&mesh)?, std::mem::take(&mut mesh.rig));
    drop(mesh);
    // Three vertices a face multiply every morph target, so that size is refused before it is allocated.
    let vertex_bytes = 24 + 5 * rig.width() + 12 * rig.morphs.len();
    if layout == Layout::Quads && !rig.is_rigid() && 3 * topology.face_count() * vertex_bytes > MAX_GLB_BYTES {
        return Err(too_large_for_glb());
    }
    Ok(lay_out(topology, &rig, layout))
}
