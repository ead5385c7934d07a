//! Grows regions: the sets of faces that are connected through paired edges, and so agree on their winding.
//!
//! This is a union-find in which a parent always precedes its child. Regions are numbered in order of first face.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use crate::arrays;

/// Marks a parent that has been replaced by its region's number.
const NUMBERED: u32 = 1 << 31;

pub struct Regions {
    pub of_face: Vec<u32>,
    pub count: usize,
}

impl Regions {
    pub fn grow(opposites: &[[u32; 3]]) -> Self {
        let share = arrays::share(opposites.len());
        let parents = arrays::zeroed::<AtomicU32>(opposites.len());
        let shares = || opposites.par_chunks(share).enumerate().map(|(index, faces)| ((index * share) as u32, faces));

        // Each thread first works within its own faces, then joins them to those of earlier threads.
        let roots: Vec<Vec<u32>> = shares().map(|(first, faces)| link_within(&parents, first, faces)).collect();
        shares().skip(1).for_each(|(first, faces)| {
            for (face, corners) in (first..).zip(faces) {
                corners.iter().filter(|&&corner| corner < 3 * first).for_each(|c| unite(&parents, face, c / 3));
            }
        });

        let mut count = 0;
        for root in roots.into_iter().flatten() {
            if parents[root as usize].load(Relaxed) == root {
                parents[root as usize].store(NUMBERED | count, Relaxed);
                count += 1;
            }
        }
        if count == 1 {
            drop(parents);
            return Self { of_face: arrays::zeroed(opposites.len()), count: 1 };
        }
        parents.par_chunks(share).for_each(|own| {
            for parent in own {
                let mut link = parent.load(Relaxed);
                while link & NUMBERED == 0 {
                    link = parents[link as usize].load(Relaxed);
                }
                parent.store(link, Relaxed);
            }
        });
        Self { of_face: parents.into_iter().map(|p| p.into_inner() & !NUMBERED).collect(), count: count as usize }
    }

    pub fn of_corner(&self, corner: u32) -> u32 {
        self.of_face[corner as usize / 3]
    }
}

/// Links each face to its earlier neighbours from `first` on, and returns the faces that had none.
#[inline(never)]
fn link_within(parents: &[AtomicU32], first: u32, faces: &[[u32; 3]]) -> Vec<u32> {
    let mut roots = Vec::new();
    for (face, corners) in (first..).zip(faces) {
        parents[face as usize].store(face, Relaxed);
        let parent = |corner: u32| {
            let neighbour = corner / 3;
            parents[select_unpredictable(neighbour >= first, neighbour.min(face), face) as usize].load(Relaxed)
        };
        let [a, b, c] = [parent(corners[0]), parent(corners[1]), parent(corners[2])];
        let mut lowest = a.min(b).min(c);
        let settled = |link: u32| select_unpredictable(link == face, lowest, link) ^ lowest;
        if settled(a) | settled(b) | settled(c) != 0 {
            lowest = merge(parents, [a, b, c]);
        } else if lowest == face {
            roots.push(face);
        }
        parents[face as usize].store(lowest, Relaxed);
    }
    roots
}

/// Joins the sets that meet at a face, and returns their root.
#[inline(never)]
fn merge(parents: &[AtomicU32], links: [u32; 3]) -> u32 {
    let tops = [find(parents, links[0]), find(parents, links[1]), find(parents, links[2])];
    let lowest = tops[0].min(tops[1]).min(tops[2]);
    tops.iter().for_each(|&top| parents[top as usize].store(lowest, Relaxed));
    lowest
}

fn find(parents: &[AtomicU32], mut face: u32) -> u32 {
    loop {
        let parent = parents[face as usize].load(Relaxed);
        let grandparent = parents[parent as usize].load(Relaxed);
        if parent == grandparent {
            return parent;
        }
        parents[face as usize].store(grandparent, Relaxed);
        face = grandparent;
    }
}

fn unite(parents: &[AtomicU32], mut a: u32, mut b: u32) {
    loop {
        (a, b) = (find(parents, a), find(parents, b));
        if a == b || parents[a.max(b) as usize].compare_exchange(a.max(b), a.min(b), Relaxed, Relaxed).is_ok() {
            return;
        }
    }
}
