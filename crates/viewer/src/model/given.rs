//! A shadow file that the user gave, which may be of any layout, or from another tool.

use rayon::prelude::*;
use volgen::scene::{Primitive, Scene};
use volgen::{Alpha, Detail, Extrusion, Gltf, Layout, Options};

pub struct Given {
    pub file: Gltf,
    scene: Scene<'static>,
}

impl Given {
    pub fn new(file: Gltf) -> Result<Self, volgen::Error> {
        Ok(Self { scene: file.scene(Detail::Shape)?.into_owned(), file })
    }

    /// As it is if it has this layout, and otherwise baked again into it.
    pub fn in_layout(&self, layout: Layout) -> Result<Scene<'static>, volgen::Error> {
        if self.scene.primitives().all(|own| own.extrusion.as_ref().map(Extrusion::layout) == Some(layout)) {
            return Ok(self.scene.clone());
        }
        let mut options = Options::default();
        (options.layout, options.casting.alpha) = (layout, Alpha::Ignore);
        volgen::bake_gltf(&self.file, &options)?.glb.to_scene()
    }

    pub fn leak_warning(&self) -> Option<String> {
        let leaks = |own: &Primitive| {
            !volgen::verify::closure(&own.mesh, own.extrusion.as_ref().unwrap_or(&Extrusion::Hull)).is_watertight()
        };
        let warning = "the shadow file is not watertight, and a technique for another layout draws it repaired; run `volgen check`";
        self.scene.primitives().par_bridge().any(leaks).then(|| warning.into())
    }
}
