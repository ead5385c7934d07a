//! The little of a material that decides where it casts, and how a simple viewer shades it.

use std::sync::Arc;

/// A surface's base colour and alpha test.
#[derive(Clone)]
#[non_exhaustive]
pub struct Material {
    /// Its name.
    pub name: Option<String>,
    /// The linear base-colour factor, with alpha.
    pub color: [f32; 4],
    /// The alpha that a point must reach to be solid; none if all of it is.
    pub cutoff: Option<f32>,
    /// Whether its back faces are drawn.
    pub double_sided: bool,
    /// The base-colour texture, if it has one and that was asked for.
    pub texture: Option<Texture>,
}

impl Default for Material {
    fn default() -> Self {
        Self { name: None, color: [1.0; 4], cutoff: None, double_sided: false, texture: None }
    }
}

/// An image and how it repeats.
#[derive(Clone)]
pub struct Texture {
    /// The pixels.
    pub image: Arc<Image>,
    /// The wrap modes along u and v.
    pub wrap: [Wrap; 2],
}

impl Texture {
    /// The alpha of the texel at a column and row, which may lie outside the image.
    pub(crate) fn alpha(&self, x: i64, y: i64) -> u8 {
        let Image { width, height, alphas, .. } = &*self.image;
        alphas[self.wrap[1].apply(y, *height) * *width as usize + self.wrap[0].apply(x, *width)]
    }
}

/// An sRGB image with alpha, top row first.
pub struct Image {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The alpha of each pixel.
    pub alphas: Vec<u8>,
    /// The red, green, blue and alpha of each; empty unless shading was asked for.
    pub pixels: Vec<[u8; 4]>,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image, mirrored each time.
    Mirror,
    /// The texel at the edge.
    Clamp,
}

impl Wrap {
    pub(crate) fn apply(self, texel: i64, size: u32) -> usize {
        let size = i64::from(size);
        (match self {
            Self::Repeat => texel.rem_euclid(size),
            Self::Mirror => texel.rem_euclid(2 * size).min(2 * size - 1 - texel.rem_euclid(2 * size)),
            Self::Clamp => texel.clamp(0, size - 1),
        }) as usize
    }
}
