//! Proxies keep their budget, stay behind the surface, and as hulls are strict two-manifolds.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{Vec3, vec3};
use volgen::verify::{closure, compare};
use volgen::{Budget, Detail, Glb, Gltf, Layout, Mesh, Options, bake_gltf, bake_proxy};
use volgen_tools::demo::cage;
use volgen_tools::shapes::{Edit, Shape, cube, lathe, sheet, sphere, torus, volume};
use volgen_tools::stage::{Stage, model};

use crate::soups::{soup, wreck};
use crate::support::{distinct_faces, faces, judge, options, quick_sweep};

fn with_budget(layout: Layout, faces: usize) -> Options {
    let mut options = options(layout);
    options.budget = Some(Budget::Faces(faces));
    options
}

#[track_caller]
fn assert_good(file: &[u8], budget: usize, overlap: f64, false_shadow: f64) {
    for layout in Layout::ALL {
        let (baked, tally) = judge(file, &with_budget(layout, budget), &quick_sweep());
        assert!((budget * 9 / 10..=budget).contains(&faces(&baked)), "{layout:?}: {} faces", faces(&baked));
        assert!(
            tally.overlap >= overlap && tally.false_shadow <= false_shadow && tally.negative == 0,
            "{layout:?}: {tally:?}"
        );
        assert!((baked.quality.unwrap().overlap - tally.overlap).abs() < 0.05);
    }
}

#[test]
fn a_ring_keeps_its_hole_and_its_lit_side() {
    assert_good(&model(torus(6000)), 600, 0.94, 0.005);
}

#[test]
fn both_sides_of_a_curved_sheet_stay_mostly_lit() {
    assert_good(&model(lathe(64, 32, |v| (0.6 + 0.3 * (v * 5.0).sin(), 1.5 * v))), 600, 0.93, 0.02);
}

#[test]
fn both_sides_of_a_ribbon_stay_mostly_lit() {
    assert_good(&model(lathe(200, 1, |v| (1.0, 0.17 * v))), 240, 0.9, 0.02);
}

#[test]
fn a_proxy_keeps_its_shadow_in_another_layout() {
    let source = Gltf::from_bytes(model(cage())).unwrap();
    let false_shadow = |glb: &Glb| {
        compare(&source.scene(Detail::Shape).unwrap(), &glb.to_scene().unwrap(), &quick_sweep()).false_shadow
    };
    for [from, to] in [[Layout::Quads, Layout::Edges], [Layout::Edges, Layout::Quads], [Layout::Hull, Layout::Edges]] {
        let proxy = bake_gltf(&source, &with_budget(from, 400)).unwrap().glb;
        let again = bake_gltf(&Gltf::from_bytes(proxy.to_vec()).unwrap(), &options(to)).unwrap().glb;
        assert!((false_shadow(&again) - false_shadow(&proxy)).abs() < 0.002, "{from:?} to {to:?}");
        assert!(Gltf::from_bytes(again.to_vec()).unwrap().provenance().unwrap().proxy);
    }
}

#[test]
fn a_hole_too_small_to_matter_costs_no_back_side() {
    let pricked = sphere(64).with_faces(|faces| _ = faces.remove(faces.len() / 2));
    assert!(volume(&bake_proxy(&pricked, Layout::Hull, 200).unwrap().mesh) > 3.7);
}

#[test]
fn an_animated_figure_is_good_in_its_poses() {
    let mut stage = Stage::default();
    let mesh = volgen_tools::figure::mesh(&mut stage, 24);
    volgen_tools::figure::place(&mut stage, mesh, Vec3::ZERO, 0.0, 0.0);
    assert_good(&stage.finish(), 600, 0.88, 0.01);
}

#[test]
fn a_morph_target_carries_over() {
    let mut shape = sphere(48);
    shape.rig.morphs = vec![shape.positions.iter().map(|p| [0.0, 1.5 * p[0] * p[0], 0.0]).collect()];
    assert_good(&model(shape), 300, 0.93, 0.005);
}

#[test]
fn the_budget_goes_to_what_casts_most() {
    let mut stage = Stage::default();
    stage.prop("large", torus(3000));
    let small = stage.prop("small", torus(3000));
    stage.json["nodes"][small]["scale"] = serde_json::json!([0.1, 0.1, 0.1]);
    let (baked, _) = judge(&stage.finish(), &with_budget(Layout::Quads, 600), &quick_sweep());
    assert!(baked.meshes[0].faces > 4 * baked.meshes[1].faces && baked.meshes[1].faces > 0);
}

#[test]
fn a_mesh_that_grows_in_an_animation_counts_at_full_size() {
    let mut stage = Stage::default();
    stage.prop("still", torus(3000));
    let growing = stage.prop("growing", sphere(56));
    stage.json["nodes"][growing]["scale"] = serde_json::json!([0.001, 0.001, 0.001]);
    stage.animate(growing, "scale", 1.0, vec![[0.001; 3], [1.0; 3]]);
    assert!(judge(&stage.finish(), &with_budget(Layout::Quads, 600), &quick_sweep()).0.meshes[1].faces > 100);
}

#[track_caller]
fn assert_strict(shape: &Shape, budget: usize) {
    let hull = bake_proxy(shape, Layout::Hull, budget).unwrap();
    let closure = closure(&hull.mesh, &hull.extrusion);
    assert!(
        hull.faces <= budget && closure.is_watertight() && closure.non_manifold_edges == 0,
        "{} faces: {closure:?}",
        hull.faces
    );
    let places: HashSet<[u32; 3]> = hull.mesh.positions.iter().map(|position| position.map(f32::to_bits)).collect();
    assert_eq!((places.len(), distinct_faces(&hull.mesh)), (hull.mesh.positions.len(), hull.faces));
    // Around each vertex, its faces form one ring.
    for vertex in 0..hull.mesh.positions.len() as u32 {
        let rim = |face: &[u32; 3]| {
            face.iter().position(|&own| own == vertex).map(|k| (face[(k + 1) % 3], face[(k + 2) % 3]))
        };
        let ring: std::collections::HashMap<u32, u32> = hull.mesh.faces().iter().filter_map(rim).collect();
        let start = *ring.keys().next().unwrap();
        assert_eq!(
            std::iter::successors(Some(ring[&start]), |next| Some(ring[next])).position(|own| own == start),
            Some(ring.len() - 1)
        );
    }
}

#[test]
fn hulls_of_anything_are_strict_two_manifolds() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        assert_strict(&soup(&mut rng), rng.usize(4..60));
        assert_strict(&wreck(&mut rng), rng.usize(4..120));
    }
    [4, 9, 40, 150, 400, 1000].into_iter().for_each(|budget| assert_strict(&cage(), budget));
    assert_strict(&Mesh::concat([sheet(), sheet().placed(Vec3::ONE, vec3(1.0, 0.0, 1.0))]), 100);
}

#[test]
fn a_sheet_in_a_hull_has_a_slight_thickness() {
    let hull = bake_proxy(&sheet(), Layout::Hull, 100).unwrap();
    let heights = hull.mesh.positions.iter().map(|position| position[1].abs());
    assert!((1e-5..1e-3).contains(&heights.fold(0.0, f32::max)));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let mesh = Mesh::concat([torus(40_000), cage()]);
    let on = |threads| volgen_tools::timing::on_threads(threads, || bake_proxy(&mesh, Layout::Hull, 500).unwrap().mesh);
    let (one, several) = (on(1), on(5));
    assert!(one.positions == several.positions && one.indices == several.indices);
}

#[test]
fn a_pinhole_in_a_thin_bar_costs_no_back_side() {
    for bar in [cube(), cube().reversed()] {
        let pricked = bar.with_faces(|faces| faces.truncate(11)).placed(vec3(0.01, 4.0, 0.01), Vec3::ZERO);
        assert!(volume(&bake_proxy(&pricked, Layout::Hull, 16).unwrap().mesh) > 0.9 * 4e-4);
    }
}
