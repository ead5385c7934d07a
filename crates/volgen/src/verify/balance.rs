//! Finds the edges that do not cancel out.

use rayon::prelude::*;

use crate::arrays;

/// A key that does not have just one vote each way.
pub struct Odd {
    pub key: [u32; 3],
    /// The votes for it, less those against.
    pub net: i32,
    pub votes: usize,
}

/// Keys are vertices, of which there are `count`. They are dealt out by the first, which keeps the work in the cache.
pub fn odd_keys(count: usize, votes: impl Iterator<Item = ([u32; 3], bool)> + Clone) -> Vec<Odd> {
    let mut starts = arrays::zeroed::<usize>(count + 1);
    votes.clone().for_each(|([first, ..], _)| starts[first as usize] += 1);
    (0..count).for_each(|first| starts[first + 1] += starts[first]);
    let mut rests = arrays::zeroed::<u64>(starts[count]);
    votes.for_each(|([first, second, third], is_for)| {
        starts[first as usize] -= 1;
        rests[starts[first as usize]] = u64::from(second) << 32 | u64::from(third) << 1 | u64::from(is_for);
    });
    let blocks = arrays::blocks(count).flat_map_iter(|block| {
        let (mut odd, mut own) = (Vec::new(), Vec::new());
        for first in block {
            rests[starts[first]..starts[first + 1]].clone_into(&mut own);
            own.sort_unstable();
            for run in own.chunk_by(|a, b| a >> 1 == b >> 1).filter(|run| run.len() != 2 || run[0] == run[1]) {
                let net = run.iter().map(|rest| 2 * (rest & 1) as i32 - 1).sum();
                odd.push(Odd { key: [first as u32, (run[0] >> 32) as u32, run[0] as u32 >> 1], net, votes: run.len() });
            }
        }
        odd
    });
    blocks.collect()
}

/// The key of an edge is its lower vertex, then its higher. Running from the lower is a vote for it.
pub fn odd_edges(count: usize, edges: impl Iterator<Item = [u32; 2]> + Clone) -> Vec<Odd> {
    odd_keys(count, edges.map(|[from, to]| ([from.min(to), from.max(to), 0], from < to)))
}
