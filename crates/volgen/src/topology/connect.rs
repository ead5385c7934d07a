//! Welds a mesh, drops the faces that add nothing, and pairs the edges that have two agreeing faces.

use super::pair::{self, Irregular};
use super::{Repairs, Surface, prune, seam, weld};
use crate::{Mesh, MeshError};

/// Each repair can expose another, but the result is exact after any number of rounds.
const MAX_REPAIR_ROUNDS: usize = 4;

pub struct Connected {
    pub surface: Surface,
    pub irregular: Irregular,
    pub repairs: Repairs,
}

pub fn connect(mesh: &Mesh) -> Result<Connected, MeshError> {
    let mut surface = weld::weld(mesh)?;
    let mut repairs = Repairs {
        welded_vertices: mesh.positions.len() - surface.positions.len(),
        degenerate_faces: mesh.faces().len() - surface.faces.len(),
        ..Repairs::default()
    };
    let mut irregular = pair::pair(&mut surface);
    let mut seams_may_remain = true;
    for _ in 0..MAX_REPAIR_ROUNDS {
        let duplicates = prune::duplicates(&surface, &irregular);
        let rounded = if seams_may_remain { seam::find(&surface, &irregular.borders, &mesh.rig) } else { Vec::new() };
        // A pose can give a flat face area, and a closing seam can make it part of a solid.
        let keep_slivers = !mesh.rig.is_rigid() || !rounded.is_empty();
        let slivers = if keep_slivers { Vec::new() } else { prune::border_slivers(&surface, &irregular.borders) };
        if duplicates.is_empty() && rounded.is_empty() && slivers.is_empty() {
            break;
        }
        seams_may_remain = !duplicates.is_empty();
        let faces_before = surface.faces.len();
        seam::close(&mut surface, &rounded);
        prune::remove(&mut surface.faces, duplicates.iter().chain(&slivers));
        repairs.rounded_vertices += rounded.len();
        repairs.duplicate_faces += duplicates.len();
        repairs.degenerate_faces += faces_before - surface.faces.len() - duplicates.len();
        irregular = pair::pair(&mut surface);
    }
    repairs.open_edges = irregular.borders.len();
    repairs.flipped_edges = irregular.flipped.len();
    repairs.non_manifold_edges = irregular.junctions.len();
    Ok(Connected { surface, irregular, repairs })
}
