//! A model on a GPU.

use anyhow::Result;
use glam::UVec2;
use image::{DynamicImage, RgbaImage};

use crate::render::Renderer;
use crate::{Difference, Gpu, Model, PassTime, Target, Technique, View, trace};

/// Draws one model.
pub struct Viewer {
    /// The model.
    pub model: Model,
    pub(crate) gpu: Gpu,
    pub(crate) renderer: Renderer,
}

impl Viewer {
    /// Uploads a model.
    pub fn new(gpu: &Gpu, model: Model) -> Result<Self> {
        Ok(Self { renderer: Renderer::new(gpu, &model)?, gpu: gpu.clone(), model })
    }

    /// Draws a view, waits for it, and returns the time of each pass.
    pub fn draw(&mut self, view: &View, target: &mut Target) -> Result<Vec<PassTime>> {
        self.renderer.draw(&self.model, view, target, true)
    }

    /// Draws a view and reads it back.
    pub fn picture(&mut self, view: &View, size: UVec2) -> Result<RgbaImage> {
        if view.mask && view.settings.technique == Technique::Rays {
            return self.model.traced_mask(view, size);
        }
        let mut target = Target::new(&self.gpu, size)?;
        self.draw(view, &mut target)?;
        target.read(&self.gpu)
    }

    /// Where a view's mask departs from that of another technique.
    pub fn difference(&mut self, view: &View, reference: Technique, size: UVec2) -> Result<Difference> {
        let mask = view.as_mask();
        Ok(Difference::new(&self.picture(&mask, size)?, &self.picture(&mask.with(reference), size)?))
    }
}

impl Model {
    /// The mask of the `rays` technique, which needs no GPU.
    pub fn traced_mask(&self, view: &View, size: UVec2) -> Result<RgbaImage> {
        let view = View { lights: view.lights[..1].to_vec(), ..view.as_mask() };
        Ok(DynamicImage::from(trace::masks(self, &view, size)?.remove(0)).into_rgba8())
    }
}
