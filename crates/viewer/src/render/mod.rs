//! The order of a frame's passes. Each pass has its own file.

mod classic;
mod darken;
mod frame;
mod geometry;
mod light_volume;
mod material;
mod overlay;
mod pose;
mod role;
mod shadow_map;
mod surface;
mod volume;

use std::time::Instant;

use anyhow::Result;

use crate::gpu::{Bound, Work};
use crate::{Gpu, Light, Model, Overlay, PassTime, Target, Technique, View, trace};
use frame::Frame;
use geometry::Geometry;
use role::Role;
use shadow_map::ShadowMaps;
use surface::{Shadowing, Surfaces};
use volume::Volumes;

/// What stays on the GPU from frame to frame. Nothing in it depends on the light, the camera or the pose.
pub struct Renderer {
    gpu: Gpu,
    surfaces: Surfaces,
    edges: Geometry,
    quads: Option<Geometry>,
    volumes: Volumes,
    maps: ShadowMaps,
}

impl Renderer {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            surfaces: Surfaces::new(gpu, model)?,
            edges: Geometry::new(gpu, &model.edges, Role::Edges)?,
            quads: None,
            volumes: Volumes::new(gpu, &model.edges)?,
            maps: ShadowMaps::new(gpu),
        })
    }

    pub fn draw(&mut self, model: &Model, view: &View, target: &mut Target, shadows: bool) -> Result<Vec<PassTime>> {
        let (gpu, settings, technique) = (&self.gpu, view.settings, view.settings.technique);
        let lights = if view.mask { &view.lights[..1] } else { &view.lights };
        let overlay = if view.mask { Overlay::None } else { settings.overlay };
        if matches!(technique, Technique::Zfail | Technique::Zpass) && self.quads.is_none() {
            self.quads = Some(Geometry::new(gpu, model.quads()?, Role::Quads)?);
        }
        let start = Instant::now();
        let traced = (technique == Technique::Rays).then(|| trace::masks(model, view, target.size)).transpose()?;
        let tracing = traced.as_ref().map(|_| PassTime {
            name: "rays (CPU)",
            is_shadow: true,
            ms: start.elapsed().as_secs_f64() * 1e3,
        });

        target.set_samples(gpu, if settings.msaa && !view.mask { 4 } else { 1 });
        let mut frame =
            Frame::new(gpu, model, view, target, &self.surfaces.geometry, &self.edges, self.quads.as_ref())?;
        self.surfaces.draw_depth_and_ambient(&mut frame);

        let darkens = settings.darken && technique.is_stencil() && !view.mask;
        for (index, light) in lights.iter().enumerate() {
            let shadowing = match &traced {
                _ if !shadows || darkens => Shadowing::None,
                Some(masks) => {
                    let mask = gpu.texture("traced", wgpu::TextureFormat::R8Unorm, frame.target.size, &masks[index]);
                    Shadowing::Rays(gpu.group("traced", &[Bound::Data(&mask)]))
                }
                None if technique.is_map() => Shadowing::Map(self.maps.draw(&mut frame, light, &self.surfaces)?),
                None => {
                    count(&mut frame, light, &mut self.volumes, 1)?;
                    Shadowing::Stencil
                }
            };
            let mark = light_volume::mark(&mut frame, light, matches!(shadowing, Shadowing::Stencil));
            self.surfaces.draw_light(&mut frame, light, &shadowing, mark);
        }
        for light in lights.iter().filter(|_| darkens && shadows) {
            count(&mut frame, light, &mut self.volumes, 1)?;
            darken::shadowed(&mut frame);
        }

        let light = &lights[0];
        match overlay {
            Overlay::None => {}
            Overlay::Volume | Overlay::Wireframe | Overlay::Silhouette => {
                self.volumes.show(&mut frame, light, overlay)?
            }
            Overlay::Count => {
                count(&mut frame, light, &mut self.volumes, overlay::HOTTEST)?;
                overlay::heat(&mut frame);
            }
            Overlay::Map => {
                let map = self.maps.draw(&mut frame, light, &self.surfaces)?;
                overlay::map(&mut frame, &map);
            }
            Overlay::Defects => overlay::defects(&mut frame)?,
        }
        if let Some(attachments) = frame.target.resolving() {
            frame.recorder.render(Work::Scene("resolve"), attachments);
        }
        Ok(tracing.into_iter().chain(frame.recorder.finish()?).collect())
    }
}

/// Leaves the stencil at zero where the light reaches. Counts up to `precision` are exact.
fn count(frame: &mut Frame, light: &Light, volumes: &mut Volumes, precision: u32) -> Result<()> {
    match frame.view.settings.technique {
        Technique::Cheap | Technique::Zpass | Technique::Zfail => classic::count(frame, light),
        _ => volumes.count(frame, light, precision),
    }
}
