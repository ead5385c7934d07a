//! Decodes PNG, JPEG, WebP and KTX2 images, by their contents.

use std::sync::atomic::AtomicU64;

use crate::scene::Image;

type Failure = Box<dyn std::error::Error>;

#[cfg(not(feature = "images"))]
pub fn decode(_: &[u8], _: bool, _: &AtomicU64) -> Result<Image, Failure> {
    Err("this build of volgen lacks the `images` feature".into())
}

/// With `alpha_only`, an image that has no alpha channel is not decoded, and comes back as one white pixel.
/// `total` counts the pixels of all the file's images.
#[cfg(feature = "images")]
pub fn decode(bytes: &[u8], alpha_only: bool, total: &AtomicU64) -> Result<Image, Failure> {
    use ::image::{DynamicImage, ImageDecoder, ImageReader};
    use basisu::{DecodeFlags, TargetFormat, Transcoder};

    if let Some(cause) = super::container::impostor(bytes) {
        return Err(cause.into());
    }
    let allowed = |(width, height): (u32, u32)| match u64::from(width) * u64::from(height) {
        1..=crate::limits::IMAGE_PIXELS => Ok((width, height)),
        _ => Err(format!("{width}x{height} is outside the limit of {} pixels", crate::limits::IMAGE_PIXELS)),
    };
    let counted = |(width, height): (u32, u32)| {
        let (pixels, limit) = (u64::from(width) * u64::from(height), crate::limits::FILE_PIXELS);
        let is_within = total.fetch_add(pixels, std::sync::atomic::Ordering::Relaxed) + pixels <= limit;
        is_within.then_some((width, height)).ok_or(format!("the file's images are past the limit of {limit} pixels"))
    };
    let ((width, height), rgba) = if bytes.starts_with(b"\xABKTX") {
        let transcoder = Transcoder::new(bytes).map_err(|error| format!("{error:?}"))?;
        let size = counted(allowed(transcoder.base_dimensions())?)?;
        (
            size,
            transcoder
                .transcode(0, TargetFormat::Rgba32, DecodeFlags::from_bits(0))
                .map_err(|error| format!("{error:?}"))?,
        )
    } else {
        let decoder = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        let size = allowed(decoder.dimensions())?;
        if alpha_only && !decoder.color_type().has_alpha() {
            ((1, 1), vec![u8::MAX; 4])
        } else {
            (counted(size)?, DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw())
        }
    };
    let pixels: Vec<[u8; 4]> =
        bytemuck::try_cast_vec(rgba).unwrap_or_else(|(_, rgba)| bytemuck::pod_collect_to_vec(&rgba));
    if pixels.len() != width as usize * height as usize {
        return Err("its pixels do not fill it".into());
    }
    let alphas = pixels.iter().map(|pixel| pixel[3]).collect();
    Ok(Image { width, height, alphas, pixels: if alpha_only { Vec::new() } else { pixels } })
}
