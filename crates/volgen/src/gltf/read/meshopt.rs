//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! The safe wrappers need the stride at compile time, so this calls the C functions, after checking what they assert.

use meshopt::ffi;

use crate::error::{Result, invalid, require};
use crate::gltf::document::MeshoptView;

pub fn decode(view: &MeshoptView, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count, view.byte_stride);
    let (decoder, fits): (unsafe extern "C" fn(_, _, _, _, _) -> _, bool) = match view.mode.as_str() {
        "ATTRIBUTES" => (ffi::meshopt_decodeVertexBuffer, (4..=256).contains(&stride) && stride.is_multiple_of(4)),
        "TRIANGLES" => (ffi::meshopt_decodeIndexBuffer, matches!(stride, 2 | 4) && count.is_multiple_of(3)),
        "INDICES" => (ffi::meshopt_decodeIndexSequence, matches!(stride, 2 | 4)),
        mode => return Err(invalid!("its meshopt mode {mode:?} is unknown")),
    };
    let (filter, filter_fits): (Option<unsafe extern "C" fn(_, _, _)>, bool) = match view.filter.as_deref() {
        None | Some("NONE") => (None, true),
        Some("OCTAHEDRAL") => (Some(ffi::meshopt_decodeFilterOct), matches!(stride, 4 | 8)),
        Some("QUATERNION") => (Some(ffi::meshopt_decodeFilterQuat), stride == 8),
        Some("EXPONENTIAL") => (Some(ffi::meshopt_decodeFilterExp), stride.is_multiple_of(4)),
        Some("COLOR") => (Some(ffi::meshopt_decodeFilterColor), matches!(stride, 4 | 8)),
        Some(filter) => return Err(invalid!("its meshopt filter {filter:?} is unknown")),
    };
    require!(
        fits && filter_fits,
        "its count of {count} or stride of {stride} does not suit its meshopt mode and filter"
    );

    // Words, since the decoders write them aligned.
    let mut words = vec![0u32; (count * stride).div_ceil(4)];
    // SAFETY: `words` holds `count` elements of `stride` bytes, both of which suit the decoder, and the decoder
    // reads no more of `packed` than its length.
    let status = unsafe { decoder(words.as_mut_ptr().cast(), count, stride, packed.as_ptr(), packed.len()) };
    require!(status == 0, "its meshopt data is corrupt");
    if let Some(filter) = filter {
        // SAFETY: as above, and the stride suits the filter.
        unsafe { filter(words.as_mut_ptr().cast(), count, stride) };
    }
    Ok(bytemuck::cast_slice(&words).to_vec())
}
