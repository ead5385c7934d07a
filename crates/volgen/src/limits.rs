//! The largest input that volgen takes. Each limit is checked before anything of that size is allocated.

/// Triangles in one mesh, and in all the meshes of a file.
pub const TRIANGLES: usize = 50_000_000;

/// Vertices in one mesh.
pub const VERTICES: usize = 3 * TRIANGLES;

/// Elements in one accessor.
pub const ELEMENTS: usize = 12 * TRIANGLES;

/// The bytes that a file's geometry and animations may decode to, whatever its size.
pub const DECODED_BYTES: u64 = 256 << 20;

/// The further bytes that they may decode to for each byte of the file and its buffers.
pub const DECODED_BYTES_PER_BYTE: u64 = 256;

/// Skin influences on one vertex.
pub const INFLUENCES: usize = 256;

/// Pixels in one image.
#[cfg(feature = "images")]
pub const IMAGE_PIXELS: u64 = 16384 * 8192;

/// Pixels in all the images that are decoded for a file.
#[cfg(feature = "images")]
pub const FILE_PIXELS: u64 = 3 * IMAGE_PIXELS;

/// Triangles that tracing the cut-outs of a file may make, by an estimate.
pub const CUT_TRIANGLES: usize = 10_000_000;

/// The fewest faces that a proxy may be asked for: those of the smallest solid.
pub const LEAST_BUDGET: usize = 4;
