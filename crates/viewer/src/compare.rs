//! Compares two pictures.

use image::{Rgba, RgbaImage};

use crate::trace::BACKGROUND;

/// Mask values that are closer than this agree.
const TOLERANCE: u8 = 32;

/// Where one mask departs from another.
pub struct Difference {
    /// The reference, dimmed, with wrong pixels in red and those that differ along a border in yellow.
    pub picture: RgbaImage,
    /// The pixels that show a surface in the reference.
    pub surface: usize,
    /// The pixels that differ.
    pub differing: usize,
    /// Those that differ where the reference is the same all around, and so is on no border.
    pub wrong: usize,
}

impl Difference {
    /// Compares two masks of one size.
    pub fn new(mask: &RgbaImage, reference: &RgbaImage) -> Self {
        let (mut surface, mut differing, mut wrong) = (0, 0, 0);
        let picture = RgbaImage::from_fn(mask.width(), mask.height(), |x, y| {
            let truth = reference[(x, y)][0];
            surface += usize::from(truth != BACKGROUND);
            if mask[(x, y)][0].abs_diff(truth) < TOLERANCE {
                return Rgba([40 + truth / 2, 40 + truth / 2, 40 + truth / 2, 255]);
            }
            let around = (0..9)
                .filter_map(|k| reference.get_pixel_checked((x + k % 3).wrapping_sub(1), (y + k / 3).wrapping_sub(1)));
            let on_border = around.into_iter().any(|pixel| pixel[0] != truth);
            differing += 1;
            wrong += usize::from(!on_border);
            Rgba([255, if on_border { 200 } else { 0 }, 0, 255])
        });
        Self { picture, surface, differing, wrong }
    }
}

/// The left half of one picture and the right half of another, with a line between.
pub fn side_by_side(left: &RgbaImage, right: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(left.width(), left.height(), |x, y| match x.cmp(&(left.width() / 2)) {
        std::cmp::Ordering::Less => left[(x, y)],
        std::cmp::Ordering::Equal => Rgba([255; 4]),
        std::cmp::Ordering::Greater => right[(x, y)],
    })
}
