//! What the open-address tables of vertices share: their hash, their slots and their entries.

/// Hashes three words by one folded multiplication.
#[inline]
pub fn mix([x, y, z]: [u32; 3]) -> u32 {
    let left = (u64::from(y) << 32 | u64::from(x)) ^ 0x9E37_79B9_7F4A_7C15;
    let product = u128::from(left) * u128::from(u64::from(z) ^ 0xD1B5_4A32_D192_ED03);
    (((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
}

#[inline]
pub fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

/// An entry holds a vertex number plus one, below as many bits of its hash as there is room for. Zero is empty.
#[derive(Clone, Copy)]
pub struct Entries {
    vertex_mask: u32,
}

impl Entries {
    pub fn new(vertex_count: usize) -> Self {
        Self { vertex_mask: u32::MAX >> (vertex_count as u32).leading_zeros().min(31) }
    }

    #[inline]
    pub fn pack(self, hash: u32, vertex: u32) -> u32 {
        hash.wrapping_mul(self.vertex_mask + 1) | (vertex + 1)
    }

    /// The vertex of an entry that is not empty, if its bits of hash are those of `wanted`.
    #[inline]
    pub fn candidate(self, entry: u32, wanted: u32) -> Option<u32> {
        (entry ^ wanted <= self.vertex_mask).then(|| (entry & self.vertex_mask) - 1)
    }
}
