//! meshoptimizer's adjacency generator, which the benchmarks measure against.

/// Six indices for each triangle.
pub fn adjacency(positions: &[[f32; 3]], indices: &[u32]) -> Vec<u32> {
    debug_assert!(indices.len().is_multiple_of(3) && indices.iter().all(|&index| (index as usize) < positions.len()));
    let mut adjacency = vec![0; 2 * indices.len()];
    // SAFETY: the output has two entries for each index, and the benchmarks pass whole triangles that are in range.
    unsafe {
        meshopt::ffi::meshopt_generateAdjacencyIndexBuffer(
            adjacency.as_mut_ptr(),
            indices.as_ptr(),
            indices.len(),
            positions.as_ptr().cast(),
            positions.len(),
            size_of::<[f32; 3]>(),
        );
    }
    adjacency
}
