//! Pairs the faces around edges that have three or more.
//!
//! Faces of closed patches must bound solid wedges around the edge. Where they cannot, a patch is opened, which is
//! always exact and only costs a back side. The remaining faces pair with the one that best continues them.

use std::collections::VecDeque;

use super::Surface;
use super::patch::Patches;

/// Faces closer than this around an edge coincide. A full turn is 2^32.
const COINCIDENT: i32 = 1 << 13;
/// A larger junction that cannot be paired opens all its patches at once, which bounds the work.
const MAX_NEGOTIATED: usize = 16;

/// One face at a junction.
#[derive(Clone, Copy)]
struct Blade {
    corner: u32,
    patch: u32,
    /// Whether the face's inside lies toward larger angles.
    starts_wedge: bool,
    angle: u32,
}

impl Blade {
    fn order(&self) -> u64 {
        u64::from(self.angle) << 32 | u64::from(self.corner)
    }
}

pub fn resolve(surface: &mut Surface, junctions: &[Vec<u32>], patches: &mut Patches) {
    if junctions.is_empty() {
        return;
    }
    let fans: Vec<Vec<Blade>> = junctions.iter().map(|corners| fan(surface, corners, patches)).collect();
    let mut solids = Solids::default();
    open_misfits(&fans, patches, &mut solids);

    solids.pairs.clear();
    for mut fan in fans {
        let is_paired = solids.pair(&fan, patches);
        debug_assert!(is_paired, "the misfits are open");
        fan.retain(|blade| patches.is_open(blade.patch));
        pair_sheets(surface, fan);
    }
    solids.pairs.into_iter().for_each(|[a, b]| patches.join(surface, a, b));
}

/// Pairs faces that run opposite ways, wherever they lie around the edge. Any that are left open their patches.
pub fn pair_as_wound(surface: &mut Surface, corners: &[u32], patches: &mut Patches) {
    let (along, against): (Vec<u32>, Vec<u32>) =
        corners.iter().partition(|&&corner| surface.edge(corner) == surface.edge(corners[0]));
    along.iter().zip(&against).for_each(|(&a, &b)| patches.join(surface, a, b));
    for &corner in corners.iter().filter(|&&corner| surface.opposite(corner) == corner) {
        patches.open(patches.of_corner(corner).0);
    }
}

/// The faces of a junction in order around it. Where two coincide, the one that ends a wedge comes first.
fn fan(surface: &Surface, corners: &[u32], patches: &Patches) -> Vec<Blade> {
    let [from, to] = surface.edge(corners[0]);
    let (x, y) = (surface.point(to) - surface.point(from)).normalize_or(glam::DVec3::Z).any_orthonormal_pair();
    let blade = |&corner: &u32| {
        let (patch, reversed) = patches.of_corner(corner);
        let starts_wedge = (surface.edge(corner)[0] == to) != reversed;
        let arm = surface.point(surface.vertex(corner)) - surface.point(from);
        let nudge = if starts_wedge { COINCIDENT } else { -COINCIDENT };
        Blade { corner, patch, starts_wedge, angle: pseudo_angle(arm.dot(x), arm.dot(y)).wrapping_add_signed(nudge) }
    };
    let mut blades: Vec<Blade> = corners.iter().map(blade).collect();
    blades.sort_unstable_by_key(Blade::order);
    blades
}

/// Ordered like `atan2`, but with the same bits on every platform.
fn pseudo_angle(x: f64, y: f64) -> u32 {
    let slope = x / (x.abs() + y.abs()).max(f64::MIN_POSITIVE);
    (if y >= 0.0 { 1.0 - slope } else { 3.0 + slope } * f64::from(1 << 30)) as u32
}

/// Opens patches until the closed ones can be paired at every junction.
fn open_misfits(fans: &[Vec<Blade>], patches: &mut Patches, solids: &mut Solids) {
    let closed = |fan: &[Blade], patches: &Patches| fan.iter().filter(|blade| !patches.is_open(blade.patch)).count();
    let mut meetings: Vec<(u32, usize)> = Vec::new();
    for (index, fan) in fans.iter().enumerate() {
        meetings.extend(fan.iter().filter(|blade| !patches.is_open(blade.patch)).map(|blade| (blade.patch, index)));
    }
    meetings.sort_unstable();

    // Junctions with few closed faces leave no choice, so they go first.
    let mut order: Vec<usize> = (0..fans.len()).collect();
    order.sort_by_cached_key(|&index| closed(&fans[index], patches));
    let (mut queue, mut queued) = (VecDeque::from(order), vec![true; fans.len()]);
    while let Some(index) = queue.pop_front() {
        queued[index] = false;
        solids.pairs.clear();
        if solids.pair(&fans[index], patches) {
            continue;
        }
        let mut misfits: Vec<u32> = solids.rest.iter().map(|blade| blade.patch).collect();
        if misfits.len() <= MAX_NEGOTIATED {
            misfits.sort_by_key(|&patch| patches.faces(patch));
            misfits.truncate(1);
        }
        for patch in misfits {
            if patches.is_open(patch) {
                continue;
            }
            patches.open(patch);
            let met = meetings[meetings.partition_point(|m| m.0 < patch)..].iter().take_while(|m| m.0 == patch);
            for &(_, other) in met {
                if !std::mem::replace(&mut queued[other], true) {
                    if fans[other].len() <= MAX_NEGOTIATED { queue.push_front(other) } else { queue.push_back(other) }
                }
            }
        }
    }
}

/// Pairs the faces of closed patches. Its lists are reused from one junction to the next.
#[derive(Default)]
struct Solids {
    pairs: Vec<[u32; 2]>,
    closed: Vec<Blade>,
    /// The faces that their own patches do not pair.
    rest: Vec<Blade>,
}

impl Solids {
    /// Adds to the pairs, or returns false if the rest cannot be paired.
    fn pair(&mut self, fan: &[Blade], patches: &Patches) -> bool {
        self.closed.clear();
        self.closed.extend(fan.iter().filter(|blade| !patches.is_open(blade.patch)));
        self.closed.sort_by_key(|blade| blade.patch);

        // A patch that closes itself stays apart from the others, so that it is turned outward on its own.
        self.rest.clear();
        for own in self.closed.chunk_by(|a, b| a.patch == b.patch) {
            match wedges(own) {
                Some(wedges) => self.pairs.extend(wedges),
                None => self.rest.extend_from_slice(own),
            }
        }
        self.rest.sort_unstable_by_key(Blade::order);
        match (&self.rest[..], wedges(&self.rest)) {
            (_, Some(wedges)) => self.pairs.extend(wedges),
            ([a, b], None) => self.pairs.push([a.corner, b.corner]),
            _ => return false,
        }
        true
    }
}

/// The two faces of each solid wedge, if the faces start and end wedges in turn.
fn wedges(blades: &[Blade]) -> Option<impl Iterator<Item = [u32; 2]>> {
    let neighbours = || blades.iter().zip(blades.iter().cycle().skip(1));
    let alternate = neighbours().all(|(a, b)| a.starts_wedge != b.starts_wedge);
    alternate.then(|| neighbours().filter(|(a, _)| a.starts_wedge).map(|(a, b)| [a.corner, b.corner]))
}

/// Pairs each two-sided face with the one across from it, since flat pairs are seldom silhouettes.
fn pair_sheets(surface: &mut Surface, mut blades: Vec<Blade>) {
    let count = blades.len();
    if count % 2 == 1 {
        let bend =
            |odd: usize| blades[(odd + 1) % count].angle.abs_diff(blades[(odd + 2) % count].angle).abs_diff(1 << 31);
        let odd = (0..count.min(3)).min_by_key(|&odd| bend(odd));
        blades.remove(odd.unwrap_or_default());
    }
    let (first, second) = blades.split_at(count / 2);
    first.iter().zip(second).for_each(|(a, b)| surface.join(a.corner, b.corner));
}
