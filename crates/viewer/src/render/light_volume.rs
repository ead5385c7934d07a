//! Marks in the stencil the pixels inside a light's sphere or cone.

use volgen::scene::LampKind;
use wgpu::{CompareFunction, Face, StencilOperation};

use super::frame::Frame;
use crate::gpu::{Attachments, Shader, State, Work, stencil};
use crate::{Light, LightVolume};

/// The same as in `light_volume.wgsl`.
const VERTICES: u32 = 6 * 24 * 12;
/// Holds the mesh, as a multiple of the round shape's size.
const MARGIN: f64 = 1.1;
/// A wider spot light takes a sphere.
const WIDEST_CONE: f64 = 1.1;
/// The bit that shadow counts are folded into, to leave the others for marking.
const SHADOWED: u32 = 0x80;

/// Returns the stencil value of the pixels to light; none if the stencil has no say.
pub fn mark(frame: &mut Frame, light: &Light, has_counts: bool) -> Option<u32> {
    let method = frame.view.settings.light_volume;
    let Some(range) = light.range().filter(|_| method != LightVolume::None && !frame.view.mask) else {
        return has_counts.then_some(0);
    };
    let cone = match light.lamp.kind {
        LampKind::Spot { outer, .. } if outer < WIDEST_CONE => Some(outer),
        _ => None,
    };
    let (near, reach) = (frame.near_plane(), MARGIN * range / cone.map_or(1.0, f64::cos));
    let may_be_inside = near.centre().distance(light.position) < reach + near.radius() + frame.view.camera.near;

    let (group, clear_stencil) = (frame.group(light, &frame.visible), !has_counts && frame.claim_stencil());
    let mut pass = frame
        .recorder
        .render(Work::Scene("light volume"), Attachments { clear_stencil, ..frame.target.stencil_only() });
    if has_counts {
        // The test sees only the low bits, where the reference is zero. A count of 128 is this bit already.
        let set_bit = State {
            stencil: stencil(CompareFunction::NotEqual, StencilOperation::Replace),
            stencil_read_mask: !SHADOWED,
            ..State::screen()
        };
        pass.set_stencil_reference(SHADOWED);
        pass.set(set_bit, &[]).draw(0..3, 0..1);
    }
    let (mark, front_operation, back_depth, back_operation) = match method {
        LightVolume::Counted => {
            (2, StencilOperation::IncrementClamp, CompareFunction::Less, StencilOperation::IncrementClamp)
        }
        _ => (1, StencilOperation::Replace, CompareFunction::GreaterEqual, StencilOperation::Zero),
    };
    let faces = |side: Face, depth: CompareFunction, operation: StencilOperation| {
        let (stencil, switch) = (stencil(CompareFunction::Always, operation), cone.map(|_| "CONE"));
        let other = if side == Face::Front { Face::Back } else { Face::Front };
        State { depth, stencil, switch, stencil_write_mask: !SHADOWED, ..State::new(Shader::LightVolume) }
            .culling(Some(other))
    };
    // From inside, the front faces are behind the camera: nearer than all that the back faces cover.
    let (side, depth) = if may_be_inside {
        (Face::Back, CompareFunction::Always)
    } else {
        (Face::Front, CompareFunction::GreaterEqual)
    };
    pass.set_stencil_reference(mark);
    pass.set(faces(side, depth, front_operation), &[Some(&group)]).draw(0..VERTICES, 0..1);
    pass.set(faces(Face::Back, back_depth, back_operation), &[Some(&group)]).draw(0..VERTICES, 0..1);
    Some(mark)
}
