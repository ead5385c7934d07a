//! Each kind of damage gives an exact shadow, with back sides only where they are needed.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use volgen::{Extrusion, Layout, Mesh, MeshError, bake};
use volgen_tools::shapes::{Edit, Shape, cube, fan, patch, sheet, spray, torus, tube};
use volgen_tools::stage::model;

use crate::support::{distinct_faces, exact_faces};

fn moved(shape: Shape, by: Vec3) -> Shape {
    shape.placed(Vec3::ONE, by)
}

fn triangle(corners: [[f32; 3]; 3]) -> Shape {
    Mesh::new(corners.to_vec(), vec![0, 1, 2])
}

#[track_caller]
fn assert_faces(parts: impl IntoIterator<Item = Shape>, expected: usize) {
    assert_eq!(exact_faces(&model(Mesh::concat(parts))), expected);
}

#[test]
fn open_surfaces_get_a_back_side() {
    assert_faces([sheet()], 4);
    assert_faces([tube(12)], 48);
    assert_faces([cube().with_faces(|faces| faces.truncate(11))], 22);
    assert_faces([cube(), moved(sheet(), Vec3::Y)], 16);
}

#[test]
fn wrong_windings_are_turned() {
    assert_faces([cube().with_faces(|faces| faces[3].swap(0, 1))], 12);
    assert_faces([Shape::reversed(cube())], 12);
    assert_faces([cube(), Shape::reversed(moved(cube(), vec3(1.0, 1.0, 0.0)))], 24);
}

#[test]
fn a_moebius_strip_is_two_sided() {
    let strip = patch(16, 1, |u, v| {
        let radius = 1.0 + (v - 0.5) * (u * PI).cos() * 0.5;
        vec3(radius * (u * TAU).cos(), (v - 0.5) * (u * PI).sin() * 0.5, radius * (u * TAU).sin())
    });
    assert_faces([strip], 64);
}

#[test]
fn solids_stay_closed_at_junctions() {
    let fin = || triangle([[0.5, 0.5, -0.5], [0.5, 0.5, 0.5], [1.5, 1.0, 0.0]]);
    assert_faces([cube(), fin()], 14);
    assert_faces([cube().with_faces(|faces| faces[0].swap(0, 1)), fin()], 14);
    assert_faces([cube(), moved(cube(), vec3(1.0, 1.0, 0.0))], 24);
    assert_faces([cube(), moved(cube(), Vec3::X)], 24);
    assert_faces([cube(), cube().placed(vec3(-1.0, 1.0, 1.0), Vec3::X)], 24);
    assert_faces([cube(), cube().placed(vec3(0.5, 0.5, 1.0), vec3(0.25, 0.25, 0.0))], 24);
}

#[test]
fn a_junction_is_found_whatever_the_order_of_its_faces() {
    let page = |k: usize| [[0.0; 3], [0.0, 1.0, 0.0], [[1.0, 0.5, 0.0], [0.0, 0.5, 1.0], [-1.0, 0.5, -1.0]][k]];
    for windings in 0..8 {
        let pages =
            (0..3).map(|k| if windings >> k & 1 == 1 { Shape::reversed(triangle(page(k))) } else { triangle(page(k)) });
        let repairs = bake(&Mesh::concat(pages), Layout::Hull).unwrap().repairs;
        assert_eq!((repairs.non_manifold_edges, repairs.flipped_edges, repairs.open_edges), (1, 0, 6));
    }
}

#[test]
fn useless_faces_are_dropped() {
    assert_faces([cube(), cube()], 12);
    assert_faces([sheet(), Shape::reversed(sheet())], 4);
    assert_faces([cube(), triangle([[0.5; 3], [0.5; 3], [2.0; 3]]), triangle([[1.0; 3], [2.0; 3], [3.0; 3]])], 12);
}

#[test]
fn a_seam_of_rounding_is_closed_but_a_real_gap_is_not() {
    let with_gap = |gap: f32| {
        [cube().with_faces(|faces| faces.truncate(10)), Shape::reversed(moved(sheet(), Vec3::Y * (-0.5 - gap)))]
    };
    assert_faces(with_gap(2e-7), 12);
    assert_faces(with_gap(1e-3), 24);
}

#[test]
fn small_details_of_a_large_mesh_survive() {
    let mesh = Mesh::concat([sheet().placed(Vec3::splat(1e5), Vec3::ZERO), tube(12).placed(Vec3::splat(0.1), Vec3::Y)]);
    assert_eq!(bake(&mesh, Layout::Quads).unwrap().faces, 4 + 48);
}

#[test]
fn flat_regions_have_no_quads_however_they_are_turned() {
    let turned = cube().transformed(Affine3A::from_axis_angle(vec3(1.0, 2.0, 3.0).normalize(), 0.7));
    let shadow = bake(&turned, Layout::Quads).unwrap();
    assert_eq!((shadow.mesh.positions.len(), shadow.mesh.faces().len()), (24, 36));
}

#[test]
fn a_fin_leaves_a_flat_sheet_joined() {
    let halves = patch(2, 1, |u, v| vec3(u, 0.0, v));
    let mesh = Mesh::concat([triangle([[0.5, 0.0, 0.0], [0.5, 0.0, 1.0], [0.5, 1.0, 0.5]]), halves]);
    let shadow = bake(&mesh, Layout::Edges).unwrap();
    let Extrusion::Edges { edges, doubled_edges: 3, .. } = &shadow.extrusion else { panic!("{:?}", shadow.extrusion) };
    assert!(edges[edges.len() - 3..].iter().flatten().all(|&vertex| shadow.mesh.positions[vertex as usize][1] == 0.0));
}

#[test]
fn no_two_faces_of_a_hull_share_all_their_vertices() {
    for mesh in
        [sheet(), Mesh::concat([sheet(), Shape::reversed(sheet())]), Mesh::concat([cube(), Shape::reversed(cube())])]
    {
        let hull = bake(&mesh, Layout::Hull).unwrap();
        assert_eq!(distinct_faces(&hull.mesh), hull.faces);
    }
}

#[test]
fn bad_arrays_give_typed_errors() {
    let error =
        |positions: &[[f32; 3]], indices: &[u32]| bake(&Mesh::new(positions, indices), Layout::Quads).unwrap_err();
    assert_eq!(error(&[[0.0; 3]], &[0, 0]), MeshError::PartialTriangle { indices: 2 });
    assert_eq!(
        error(&[[0.0; 3]], &[0, 0, 0, 0, 7, 0]),
        MeshError::IndexOutOfRange { triangle: 1, index: 7, vertices: 1 }
    );
    assert_eq!(error(&[[0.0; 3], [0.0, f32::INFINITY, 0.0]], &[0, 1, 1]), MeshError::NonFinite { vertex: 1 });
    assert!(Layout::ALL.iter().all(|&layout| bake(&Mesh::default(), layout).unwrap().faces == 0));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(5);
    let damaged = torus(60_000).with_faces(|faces| {
        rng.shuffle(faces);
        faces.iter_mut().step_by(97).for_each(|face| face.swap(0, 1));
    });
    let mesh = Mesh::concat([damaged.unindexed(), moved(torus(70_000), Vec3::Y), fan(3000), spray(3000, 2)]);
    for layout in Layout::ALL {
        let on = |threads| volgen_tools::timing::on_threads(threads, || bake(&mesh, layout).unwrap());
        let one = on(1);
        assert_eq!(one.repairs.back_faces, 6000);
        assert!(volgen::verify::closure(&one.mesh, &one.extrusion).is_watertight());
        for other in [on(2), on(7)] {
            assert!(
                one.mesh.indices == other.mesh.indices
                    && one.sources == other.sources
                    && one.extrusion == other.extrusion
            );
        }
    }
}
