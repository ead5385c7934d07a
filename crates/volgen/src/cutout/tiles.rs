//! The outlines of textures as they repeat. However a texture wraps, it has at most nine kinds of tile.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2, UVec2};

use super::outline::{Segment, trace};
use crate::scene::{Material, Texture, Wrap};

/// Cells along a side of a tile, for finding its segments.
const CELLS: usize = 32;
/// A texture with fewer texels along its longer side gets less tolerance, so that pixel art keeps its shape.
const FULL_TOLERANCE_SIZE: f64 = 256.0;

struct Tile {
    segments: Vec<Segment>,
    cells: Vec<Vec<u32>>,
}

/// One texture at one threshold.
pub struct Outline {
    texture: Texture,
    threshold: u8,
    tolerance: f64,
    kinds: [OnceLock<Tile>; 9],
}

/// An image by its address, with its wrap modes.
type TextureKey = (usize, [Wrap; 2]);

/// Every texture of a scene. Tiles are traced when they are first needed.
pub struct Outlines {
    pub tolerance: f64,
    ranges: HashMap<TextureKey, [u8; 2]>,
    outlines: HashMap<(TextureKey, u8), Outline>,
}

fn key(texture: &Texture) -> TextureKey {
    (Arc::as_ptr(&texture.image) as usize, texture.wrap)
}

pub fn size(texture: &Texture) -> UVec2 {
    UVec2::new(texture.image.width, texture.image.height)
}

impl Outlines {
    /// `uses` has each material with the thresholds that it is tested at.
    pub fn new<'a>(uses: impl Iterator<Item = (&'a Material, Option<u8>)>, tolerance: f64) -> Self {
        let (mut ranges, mut outlines) = (HashMap::new(), HashMap::new());
        for (material, threshold) in uses {
            let Some(texture) = &material.texture else { continue };
            let alphas = texture.image.alphas.iter().copied();
            ranges
                .entry(key(texture))
                .or_insert_with(|| alphas.fold([u8::MAX, 0], |[low, high], alpha| [low.min(alpha), high.max(alpha)]));
            if let Some(threshold) = threshold {
                let tolerance = tolerance * (f64::from(size(texture).max_element()) / FULL_TOLERANCE_SIZE).min(1.0);
                outlines.entry((key(texture), threshold)).or_insert_with(|| Outline {
                    texture: texture.clone(),
                    threshold,
                    tolerance,
                    kinds: Default::default(),
                });
            }
        }
        Self { tolerance, ranges, outlines }
    }

    /// The least and the greatest alpha of a material's texture.
    pub fn range(&self, material: &Material) -> [f64; 2] {
        material
            .texture
            .as_ref()
            .map_or([1.0; 2], |texture| self.ranges[&key(texture)].map(|alpha| f64::from(alpha) / 255.0))
    }

    pub fn get(&self, texture: &Texture, threshold: u8) -> &Outline {
        &self.outlines[&(key(texture), threshold)]
    }
}

impl Outline {
    fn tile(&self, place: I64Vec2) -> &Tile {
        let kind = I64Vec2::from([0, 1].map(|axis| match self.texture.wrap[axis] {
            Wrap::Repeat => 0,
            Wrap::Mirror => place[axis].rem_euclid(2),
            Wrap::Clamp => place[axis].clamp(-1, 1),
        }));
        self.kinds[(3 * kind.y + kind.x + 4) as usize].get_or_init(|| {
            let (size, Texture { image, wrap }) = (size(&self.texture), &self.texture);
            let origin = kind * size.as_i64vec2();
            let columns: Vec<usize> = (-1..i64::from(size.x)).map(|x| wrap[0].apply(origin.x + x, size.x)).collect();
            let segments = trace(size, self.tolerance, |y, solid| {
                let row = &image.alphas[wrap[1].apply(origin.y + i64::from(y), size.y) * size.x as usize..];
                solid.iter_mut().zip(&columns).for_each(|(solid, &column)| *solid = row[column] >= self.threshold);
            });
            let mut cells = vec![Vec::new(); CELLS * CELLS];
            for (index, &[a, b]) in (0..).zip(&segments) {
                self.cells(a.min(b), a.max(b)).for_each(|cell| cells[cell].push(index));
            }
            Tile { segments, cells }
        })
    }

    fn cells(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = usize> {
        let scale = CELLS as f64 / size(&self.texture).as_dvec2();
        let [low, high] =
            [low, high].map(|point| (point * scale).as_usizevec2().min(glam::USizeVec2::splat(CELLS - 1)));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| y * CELLS + x))
    }

    /// About how many segments lie in a box of texels, or how many tiles it covers if that is more.
    pub fn count(&self, low: DVec2, high: DVec2) -> f64 {
        let tiles = (high - low) / size(&self.texture).as_dvec2();
        let repeats =
            DVec2::from([0, 1].map(|k| if self.texture.wrap[k] == Wrap::Clamp { tiles[k].min(1.0) } else { tiles[k] }));
        (repeats.element_product() * self.tile(I64Vec2::ZERO).segments.len() as f64)
            .max((tiles + 1.0).element_product() - 4.0)
    }

    /// The segments that may lie in a box of texels.
    pub fn segments(&self, low: DVec2, high: DVec2) -> Vec<Segment> {
        let size = size(&self.texture).as_dvec2();
        let (first, last) = ((low / size).floor().as_i64vec2(), ((high / size).ceil() - 1.0).as_i64vec2());
        let mut segments = Vec::new();
        for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y))) {
            let (tile, origin) = (self.tile(place), place.as_dvec2() * size);
            let mut near: Vec<u32> =
                self.cells(low - origin, high - origin).flat_map(|cell| &tile.cells[cell]).copied().collect();
            near.sort_unstable();
            near.dedup();
            segments.extend(near.into_iter().map(|index| tile.segments[index as usize].map(|end| end + origin)));
        }
        segments
    }
}
