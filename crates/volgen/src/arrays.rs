//! Large flat arrays, filled in parallel with the same result for any number of threads.

use std::ops::Range;

use bytemuck::Zeroable;
use rayon::prelude::*;

/// Items in one unit of parallel work. It is fixed, so results may depend on it.
pub const BLOCK: usize = 1 << 14;

/// How many of `len` items each thread takes when it must own a range. Results must not depend on it.
pub fn share(len: usize) -> usize {
    if len <= 2 * BLOCK { len.max(1) } else { len.div_ceil(rayon::current_num_threads()).max(BLOCK) }
}

/// A zeroed array, on huge pages where the system has them.
pub fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    try_zeroed(len).expect("out of memory")
}

/// The same, or none if there is not enough memory.
pub fn try_zeroed<T: Zeroable>(len: usize) -> Option<Vec<T>> {
    let mut array = bytemuck::try_zeroed_vec(len).ok()?;
    prefer_huge_pages(&mut array);
    Some(array)
}

/// With 4 KiB pages, page faults and TLB misses take about half the time of a large bake.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(array: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = array.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(array).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `array`, and this advice changes neither its contents nor its validity.
        let _ = unsafe { rustix::mm::madvise(start.add(skipped).cast(), len, rustix::mm::Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut [T]) {}

/// Overwrites each item of `out` with a function of the same item of `input`.
pub fn map_into<I: Sync, T: Send>(out: &mut [T], input: &[I], map: impl Fn(&I) -> T + Sync) {
    out.par_chunks_mut(BLOCK).zip(input.par_chunks(BLOCK)).for_each(|(out, input)| {
        out.iter_mut().zip(input).for_each(|(out, item)| *out = map(item));
    });
}

/// A function of each item.
pub fn map<I: Sync, T: Zeroable + Send>(input: &[I], map: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let mut out = zeroed(input.len());
    map_into(&mut out, input, map);
    out
}

/// The items at `indices`.
pub fn gather<T: Zeroable + Copy + Send + Sync>(items: &[T], indices: &[u32]) -> Vec<T> {
    map(indices, move |&index| items[index as usize])
}

/// Cuts `items` into consecutive pieces of the given lengths, each with its offset.
pub fn split<'a, T>(mut items: &'a mut [T], lengths: &[usize]) -> Vec<(usize, &'a mut [T])> {
    let mut end = 0;
    let piece = |&len: &usize| {
        end += len;
        (end - len, items.split_off_mut(..len).expect("the lengths fit the array"))
    };
    lengths.iter().map(piece).collect()
}

/// The blocks that cover `0..len`.
pub fn blocks(len: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    (0..len.div_ceil(BLOCK)).into_par_iter().map(move |block| block * BLOCK..len.min((block + 1) * BLOCK))
}

/// Takes the items of [`emit`].
pub struct Sink<'a, T> {
    out: &'a mut [T],
    len: usize,
}

impl<T> Sink<'_, T> {
    /// Keeps `item` if `wanted`, with no branch on it.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        if let Some(slot) = self.out.get_mut(self.len) {
            *slot = item;
        }
        self.len += usize::from(wanted);
    }
}

/// All that `source` pushes for the blocks of `0..len`, in order. It runs twice: to count, then to fill.
pub fn emit<T: Zeroable + Send>(len: usize, source: impl Fn(Range<usize>, &mut Sink<T>) + Sync) -> Vec<T> {
    let run = |block: Range<usize>, out: &mut [T]| {
        let mut sink = Sink { out, len: 0 };
        source(block, &mut sink);
        sink.len
    };
    let counts: Vec<usize> = blocks(len).map(|block| run(block, &mut [])).collect();
    let mut out = zeroed(counts.iter().sum());
    blocks(len).zip(split(&mut out, &counts)).for_each(|(block, (_, piece))| _ = run(block, piece));
    out
}

/// The numbers in `0..len` that pass `test`.
pub fn filter(len: usize, test: impl Fn(usize) -> bool + Sync) -> Vec<u32> {
    emit(len, |block, sink| block.for_each(|index| sink.push_if(test(index), index as u32)))
}

/// Reads values only so that their cache misses overlap, ahead of the work that needs them.
#[inline(always)]
pub fn touch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |sum, value| sum ^ value));
}
