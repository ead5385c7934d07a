//! The `rays` technique: one ray for each pixel centre, and one from there to each light.

use anyhow::Result;
use glam::{DVec2, DVec3, UVec2};
use image::GrayImage;
use rayon::prelude::*;
use volgen::verify::Rays;

use crate::{Model, View};

pub const BACKGROUND: u8 = 128;
/// The same as in `surface.wgsl`.
const EDGE_ON: f64 = 4e-3;
/// A shadow ray starts this many radii off its surface.
const LIFT: f64 = 1e-6;

/// A mask for each of the view's lights.
pub fn masks(model: &Model, view: &View, size: UVec2) -> Result<Vec<GrayImage>> {
    let casters = model.casters()?;
    let (pose, caster_pose) = (model.scene.pose(view.moment), casters.pose(view.moment));
    let (seen, blockers) = rayon::join(|| Rays::new(&model.scene, &pose), || Rays::new(casters, &caster_pose));
    let ground = model.ground.filter(|_| !view.settings.no_ground);
    let surface = |pixel: u32| {
        let point = (UVec2::new(pixel % size.x, pixel / size.x).as_dvec2() + 0.5) / size.as_dvec2() * 2.0 - 1.0;
        let ray = view.camera.ray(point * DVec2::new(1.0, -1.0), f64::from(size.x) / f64::from(size.y));
        let (origin, direction) = (view.camera.eye + ray * view.camera.near, ray.normalize());
        let hits = seen.hit(origin, direction, !view.mask).map(|hit| (hit.point, hit.normal)).into_iter();
        let floor = ground.and_then(|ground| ground.hit(origin, direction)).map(|point| (point, DVec3::Y));
        hits.chain(floor).min_by(|a, b| a.0.distance_squared(origin).total_cmp(&b.0.distance_squared(origin)))
    };
    let surfaces: Vec<Option<(DVec3, DVec3)>> = (0..size.x * size.y).into_par_iter().map(surface).collect();
    let mask = |light: &crate::Light| {
        let light = light.for_rays();
        let value = |&(point, normal): &(DVec3, DVec3)| {
            let lit = normal.dot(light.from(point).normalize()) > EDGE_ON
                && !blockers.is_shadowed(point + normal * LIFT * model.radius, light);
            if lit { u8::MAX } else { 0 }
        };
        let pixels = surfaces.par_iter().map(|surface| surface.as_ref().map_or(BACKGROUND, value)).collect();
        GrayImage::from_vec(size.x, size.y, pixels).expect("there is one value for each pixel")
    };
    Ok(view.lights.iter().map(mask).collect())
}
