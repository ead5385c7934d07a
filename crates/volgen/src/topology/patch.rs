//! Patches: regions joined across irregular edges, each with its winding relative to the largest.

use super::Surface;
use super::region::Regions;

#[derive(Clone, Copy)]
struct Member {
    parent: u32,
    /// Whether the region is wound against its parent.
    reversed: bool,
    open: bool,
    faces: u32,
}

/// A union-find over regions, with parity.
pub struct Patches<'a> {
    pub regions: &'a Regions,
    members: Vec<Member>,
}

impl<'a> Patches<'a> {
    /// One patch for each region. Sizes matter only for joins, so they are counted only if `will_join`.
    pub fn new(regions: &'a Regions, will_join: bool) -> Self {
        let member = |parent: u32| Member { parent, reversed: false, open: false, faces: 0 };
        let mut members: Vec<Member> = (0..regions.count as u32).map(member).collect();
        if will_join {
            regions.of_face.chunk_by(u32::eq).for_each(|run| members[run[0] as usize].faces += run.len() as u32);
        }
        Self { regions, members }
    }

    /// A region's patch, and whether the region is wound against it.
    pub fn find(&self, mut region: u32) -> (u32, bool) {
        let mut reversed = false;
        while self.members[region as usize].parent != region {
            reversed ^= self.members[region as usize].reversed;
            region = self.members[region as usize].parent;
        }
        (region, reversed)
    }

    pub fn of_corner(&self, corner: u32) -> (u32, bool) {
        self.find(self.regions.of_corner(corner))
    }

    pub fn is_open(&self, patch: u32) -> bool {
        self.members[patch as usize].open
    }

    pub fn open(&mut self, patch: u32) {
        self.members[patch as usize].open = true;
    }

    pub fn faces(&self, patch: u32) -> u32 {
        self.members[patch as usize].faces
    }

    /// Makes two corners opposite and their patches one, which is open if it cannot be oriented.
    pub fn join(&mut self, surface: &mut Surface, a: u32, b: u32) {
        surface.join(a, b);
        let ((first, first_reversed), (second, second_reversed)) = (self.of_corner(a), self.of_corner(b));
        let reversed = (surface.edge(a) == surface.edge(b)) ^ first_reversed ^ second_reversed;
        if first == second {
            self.members[first as usize].open |= reversed;
            return;
        }
        let (large, small) = if self.faces(first) >= self.faces(second) { (first, second) } else { (second, first) };
        let child = self.members[small as usize];
        self.members[small as usize] = Member { parent: large, reversed, ..child };
        self.members[large as usize].faces += child.faces;
        self.members[large as usize].open |= child.open;
    }
}
