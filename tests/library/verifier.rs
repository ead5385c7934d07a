//! The verifier fails what it should.

use volgen::verify::{Sweep, closure, compare};
use volgen::{Detail, Extrusion, Gltf, Layout, bake, bake_gltf};
use volgen_tools::shapes::{Edit, Shape, cube, torus};
use volgen_tools::stage::model;

use crate::support::options;

fn shadow_file(shape: Shape) -> Gltf {
    let baked = bake_gltf(&Gltf::from_bytes(model(shape)).unwrap(), &options(Layout::Quads)).unwrap();
    Gltf::from_bytes(baked.glb.to_vec()).unwrap()
}

#[test]
fn a_missing_quad_is_caught_by_closure_and_by_rays() {
    let (source, written) = (Gltf::from_bytes(model(cube())).unwrap(), shadow_file(cube()));
    let mut shadow = written.scene(Detail::Shape).unwrap();
    let primitive = &mut shadow.meshes[0].primitives[0];
    let positions = primitive.mesh.positions.clone();
    let on_edge = |face: &&[u32; 3]| face.iter().all(|&vertex| positions[vertex as usize][..2] == [0.5, 0.5]);
    let kept: Vec<u32> = primitive.mesh.faces().iter().filter(|face| !on_edge(face)).flatten().copied().collect();
    assert_eq!(kept.len(), 3 * 34);
    primitive.mesh.indices = kept.into();

    let closure = closure(&primitive.mesh, primitive.extrusion.as_ref().unwrap());
    assert_eq!((closure.open_edges, closure.torn_edges), (0, 2));
    assert!(compare(&source.scene(Detail::Shape).unwrap(), &shadow, &Sweep::default()).wrong() > 0);
}

#[test]
fn a_filled_hole_is_caught_by_rays() {
    let open_box = Gltf::from_bytes(model(cube().with_faces(|faces| faces.truncate(10)))).unwrap();
    let tally = compare(
        &open_box.scene(Detail::Shape).unwrap(),
        &shadow_file(cube()).scene(Detail::Shape).unwrap(),
        &Sweep::default(),
    );
    assert!(tally.excess > 0 && !tally.is_exact_within(0.0));
}

#[test]
fn an_inside_out_solid_is_caught_by_rays() {
    let inverted = cube().reversed();
    let [source, shadow] = [cube(), inverted].map(|shape| Gltf::from_bytes(model(shape)).unwrap());
    assert!(
        !compare(&source.scene(Detail::Shape).unwrap(), &shadow.scene(Detail::Shape).unwrap(), &Sweep::default())
            .is_exact_within(0.0)
    );
}

#[test]
fn wrong_neighbours_are_caught() {
    for layout in [Layout::Adjacency, Layout::Edges] {
        let mut shadow = bake(&torus(100), layout).unwrap();
        match &mut shadow.extrusion {
            Extrusion::Adjacency { faces } => faces[0].swap(1, 3),
            Extrusion::Edges { edges, .. } => _ = edges.pop(),
            _ => unreachable!(),
        }
        assert!(!closure(&shadow.mesh, &shadow.extrusion).is_watertight());
    }
    assert_eq!(closure(&cube().with_faces(|faces| faces.truncate(11)), &Extrusion::Hull).open_edges, 3);
}

#[test]
fn quads_hold_when_like_vertices_are_not_shared() {
    let shadow = bake(&cube(), Layout::Quads).unwrap();
    let Extrusion::Quads { normals } = &shadow.extrusion else { unreachable!() };
    let mut normals: Vec<[f32; 3]> = shadow.mesh.indices.iter().map(|&vertex| normals[vertex as usize]).collect();
    let loose = shadow.mesh.unindexed();
    assert!(closure(&loose, &Extrusion::Quads { normals: normals.clone() }).is_watertight());
    normals[0] = [0.6, 0.8, 0.0];
    assert_eq!(closure(&loose, &Extrusion::Quads { normals }).torn_edges, 4);
}

#[test]
fn a_face_whose_corners_coincide_tears_nothing() {
    for layout in [Layout::Adjacency, Layout::Edges] {
        let mut shadow = volgen::bake(&cube(), layout).unwrap();
        let [a, b, _] = shadow.mesh.faces()[0].map(|vertex| vertex as usize);
        shadow.mesh.positions.to_mut()[a] = shadow.mesh.positions[b];
        assert!(closure(&shadow.mesh, &shadow.extrusion).is_watertight(), "{layout:?}");
    }
}
