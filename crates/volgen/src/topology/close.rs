//! Gives two-sided faces their back sides. Filling their holes instead would invent shadow.
//!
//! Back sides follow all other faces, in the order of their fronts, with the last two corners swapped.

use super::surface::reversed;
use super::{Surface, Topology};
use crate::arrays;

impl Topology {
    /// Takes the faces, followed by the back sides.
    pub fn take_closed_faces(&mut self) -> Vec<[u32; 3]> {
        let fronts = std::mem::take(&mut self.surface.faces);
        if self.two_sided.is_empty() {
            return fronts;
        }
        with_backs(&fronts, &self.two_sided, |face| {
            let [a, b, c] = fronts[face as usize];
            [a, c, b]
        })
    }

    /// The surface with its back sides, in which every corner has an opposite that runs the other way.
    pub fn into_closed(mut self) -> Surface {
        if self.two_sided.is_empty() {
            return self.surface;
        }
        let surface = &self.surface;
        let mut backs = arrays::zeroed::<u32>(surface.faces.len());
        (surface.faces.len() as u32..).zip(&self.two_sided).for_each(|(back, &face)| backs[face as usize] = back);
        let behind = |corner: u32| reversed(3 * backs[corner as usize / 3] + corner % 3);
        // A border, or a neighbour wound the other way, leads from a front to a back and from a back to a front.
        let changes_side = |corner: u32| surface.edge(corner)[0] == surface.edge(surface.opposite(corner))[0];
        let from_back = |corner: u32| match surface.opposite(corner) {
            opposite if changes_side(corner) => opposite,
            opposite => behind(opposite),
        };
        let mut opposites = with_backs(&surface.opposites, &self.two_sided, |face| {
            [from_back(3 * face), from_back(3 * face + 2), from_back(3 * face + 1)]
        });
        for corner in self.two_sided.iter().flat_map(|face| 3 * face..3 * face + 3).filter(|&c| changes_side(c)) {
            opposites.as_flattened_mut()[corner as usize] = behind(surface.opposite(corner));
        }
        Surface { faces: self.take_closed_faces(), opposites, ..self.surface }
    }
}

fn with_backs(fronts: &[[u32; 3]], two_sided: &[u32], back: impl Fn(u32) -> [u32; 3] + Sync) -> Vec<[u32; 3]> {
    let mut rows = arrays::zeroed(fronts.len() + two_sided.len());
    let (front_rows, back_rows) = rows.split_at_mut(fronts.len());
    arrays::map_into(front_rows, fronts, |&row| row);
    arrays::map_into(back_rows, two_sided, |&face| back(face));
    rows
}
