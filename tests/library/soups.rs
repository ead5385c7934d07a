//! Seeded property tests on random triangles.

use fastrand::Rng;
use glam::{Vec3, vec3};
use volgen::{Layout, Mesh};
use volgen_tools::shapes::{Edit, Shape, cube, sphere, torus, tube};
use volgen_tools::stage::model;

use crate::support::{judge, options, quick_sweep};

/// Random faces over few vertices, so that they share edges in every way.
pub fn soup(rng: &mut Rng) -> Shape {
    let on_lattice = rng.bool();
    let mut coordinate = || if on_lattice { f32::from(rng.u8(..3)) } else { rng.f32() };
    let positions: Vec<[f32; 3]> = (0..12).map(|_| [(); 3].map(|()| coordinate())).collect();
    let vertices = rng.u32(5..12);
    Mesh::new(positions, (0..3 * rng.usize(6..60)).map(|_| rng.u32(..vertices)).collect::<Vec<_>>())
}

/// Solids that touch and overlap, with faces dropped, flipped and repeated.
pub fn wreck(rng: &mut Rng) -> Shape {
    let part = |_| {
        let shape = [cube(), cube(), cube(), sphere(8), torus(64), tube(6)][rng.usize(..6)].clone();
        let place = vec3(rng.u8(..3).into(), rng.u8(..2).into(), rng.u8(..2).into());
        shape.placed(if rng.bool() { Vec3::ONE } else { vec3(-1.0, 1.0, 1.0) }, place)
    };
    Mesh::concat((0..6).map(part)).with_faces(|faces| {
        for _ in 0..rng.usize(..8) {
            let face = rng.usize(..faces.len());
            match rng.u8(..3) {
                0 => _ = faces.swap_remove(face),
                1 => faces[face].swap(0, 1),
                _ => faces.push(faces[face]),
            }
        }
        rng.shuffle(faces);
    })
}

fn assert_exact_for_seeds(make: fn(&mut Rng) -> Shape) {
    for seed in 0..100 {
        let file = model(make(&mut Rng::with_seed(seed)));
        for layout in Layout::ALL {
            let (_, tally) = judge(&file, &options(layout), &quick_sweep());
            assert!(tally.wrong() + tally.inside_out == 0, "seed {seed}, {layout:?}: {tally:?}");
        }
    }
}

#[test]
fn soups_are_watertight_and_exact() {
    assert_exact_for_seeds(soup);
}

#[test]
fn wrecked_solids_are_watertight_and_exact() {
    assert_exact_for_seeds(wreck);
}
