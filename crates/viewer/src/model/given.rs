//! A shadow file that the user gave, which may be of any layout, or from another tool.

use volgen::cli::{MeshVerdict, read_shadow};
use volgen::scene::Scene;
use volgen::{Alpha, Extrusion, Gltf, Layout, Options};

pub struct Given {
    pub file: Gltf,
    pub warning: Option<String>,
    scene: Scene<'static>,
}

impl Given {
    pub fn new(file: Gltf) -> Result<Self, volgen::Error> {
        let (scene, verdicts) = read_shadow(&file)?;
        let leak = verdicts.iter().find_map(MeshVerdict::leak);
        let warning = leak.map(|leak| {
            format!("the shadow file's {}; a technique for another layout draws it repaired", leak.message)
        });
        Ok(Self { scene: scene.into_owned(), warning, file })
    }

    /// Whether volgen baked it from a file with other nodes than `source` has.
    pub fn is_of_another_model(&self, source: &Scene) -> bool {
        let [own, theirs] = [&self.scene.nodes, &source.nodes].map(|nodes| nodes.iter().map(|node| &node.name));
        self.file.provenance().is_some() && !own.eq(theirs)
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
}
