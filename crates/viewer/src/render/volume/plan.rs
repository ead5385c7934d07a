//! Chooses, for each part of each caster, the least that gives the right count.

use glam::{DMat3, DMat4, DVec3, DVec4};

use crate::Light;
use crate::bounds::Bounds;
use crate::model::Part;
use crate::render::frame::Frame;
use crate::render::geometry::Posed;

/// One copy of one part.
pub struct Job<'a> {
    pub part: &'a Part,
    pub instance: u32,
    pub base_vertex: u32,
    /// In world space.
    pub bounds: Bounds,
    /// In the space of the part's vertices.
    pub light: DVec4,
    pub mirrored: bool,
    /// Its volume may touch the near plane, so z-pass would start from a wrong count.
    pub z_fail: bool,
    /// Z-pass needs no caps where the visible mesh hides them.
    pub capped: bool,
    /// The light may be inside it, where a ray first meets a back face.
    pub both_ways: bool,
}

pub fn jobs<'a>(frame: &Frame, light: &Light, posed: &Posed, parts: &'a [Vec<Vec<Part>>]) -> Vec<Job<'a>> {
    let (model, camera, lamp) = (frame.model, &frame.view.camera, light.homogeneous());
    let (near, clip) = (frame.near_plane(), camera.view_projection(frame.target.aspect()));
    let (to_light, limit) = (lamp.truncate() - near.centre() * lamp.w, lamp.w.recip());
    let range = light.range().filter(|_| !frame.view.mask && !frame.view.settings.darken).unwrap_or(f64::INFINITY);
    let mut jobs = Vec::new();
    for (instance, (index, slot)) in (0..).zip(&posed.geometry.slots) {
        let draw = &posed.pose.draws[*index];
        let to_world = if draw.skin.is_some() { model.to_unit().inverse() } else { draw.matrix };
        let (local_light, hides_caps) = (pull_back(to_world, lamp), model.hides_its_caps(draw.node, !frame.view.mask));
        for part in &parts[draw.mesh][draw.primitive] {
            let tight = part.extent.posed(&posed.pose, draw);
            let bias =
                1e-4 * model.radius + 0.25 * frame.pixel() * (tight.centre().distance(camera.eye) + tight.radius());
            let bounds = tight.grown(bias);
            let z_fail = bounds.grown(near.radius()).meets(near.centre(), to_light, limit);
            let is_in_range = light.position.clamp(bounds.low, bounds.high).distance(light.position) <= range;
            if is_in_range && (z_fail || may_be_seen(bounds, lamp, frame.world, clip)) {
                // A side that stops at the world's box must start within it.
                let z_fail = z_fail || !(frame.world.contains(tight.low) && frame.world.contains(tight.high));
                let both_ways = !part.is_sheet && !light.is_directional() && bounds.contains(light.position);
                let (base_vertex, mirrored, capped) = (slot.base_vertex, draw.is_mirrored(), z_fail || !hides_caps);
                jobs.push(Job {
                    part,
                    instance,
                    base_vertex,
                    bounds,
                    light: local_light,
                    mirrored,
                    z_fail,
                    capped,
                    both_ways,
                });
            }
        }
    }
    jobs
}

/// The light in a transform's own space. The adjugate does this even for a transform that flattens.
fn pull_back(matrix: DMat4, light: DVec4) -> DVec4 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = DMat3::from_mat4(matrix);
    let (offset, determinant) = (light.truncate() - matrix.w_axis.truncate() * light.w, x.dot(y.cross(z)));
    let local = DVec3::new(y.cross(z).dot(offset), z.cross(x).dot(offset), x.cross(y).dot(offset))
        .extend(determinant * light.w);
    local.normalize_or_zero() * if determinant < 0.0 { -1.0 } else { 1.0 }
}

/// False if a box's shadow, down to the floor of the world, lies wholly beyond one side of the picture.
fn may_be_seen(bounds: Bounds, light: DVec4, world: Bounds, clip: DMat4) -> bool {
    let corners = bounds.corners();
    let steps = corners.map(|corner| corner * light.w - light.truncate());
    let reaches_floor = steps.iter().all(|step| step.y < 0.0);
    let ends = corners.iter().zip(steps).map(|(&corner, step)| {
        if reaches_floor {
            (corner + step * ((world.low.y - corner.y) / step.y).max(0.0)).extend(1.0)
        } else {
            step.extend(0.0)
        }
    });
    let outside = corners.iter().map(|corner| corner.extend(1.0)).chain(ends).map(|point| {
        let point = clip * point;
        DVec4::new(point.x, -point.x, point.y, -point.y).cmpgt(DVec4::splat(point.w)).bitmask()
    });
    outside.fold(0b1111, |all, own| all & own) == 0
}
