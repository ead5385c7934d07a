//! Skins, morph targets and node transforms are exact in every pose.

use glam::{Vec3, vec3};
use serde_json::json;
use volgen::{Influence, Mesh, Rig};
use volgen_tools::figure::skinned;
use volgen_tools::shapes::{Edit, Shape, cube};
use volgen_tools::stage::{Stage, model};

use crate::support::exact_faces;

/// A stage whose one mesh is skinned to `joints` nodes, of which the last is animated.
fn rigged(shape: Shape, joints: usize, path: &str, to: [f32; 3]) -> Vec<u8> {
    let mut stage = Stage::default();
    let node = stage.prop("skinned", shape);
    let joints: Vec<usize> = (0..joints).map(|_| stage.node(None, json!({}))).collect();
    stage.animate(*joints.last().unwrap(), path, 1.0, vec![to, to]);
    stage.json["skins"] = json!([{ "joints": joints }]);
    stage.json["nodes"][node]["skin"] = json!(0);
    stage.json["nodes"][node]["translation"] = json!([5, 0, 0]);
    stage.finish()
}

#[test]
fn solids_that_touch_at_rest_and_part_are_not_welded() {
    let halves = [skinned(cube(), [0, 1], |_| 0.0), skinned(cube().placed(Vec3::ONE, Vec3::X), [0, 1], |_| 1.0)];
    assert_eq!(exact_faces(&rigged(Mesh::concat(halves), 2, "translation", [1.0, 0.5, 0.0])), 24);
}

#[test]
fn every_set_of_influences_counts() {
    let shape = cube();
    let own = |p: [f32; 3]| {
        (0..9).map(move |joint| Influence { joint, weight: if joint == 8 { 0.3 + p[1] / 2.0 } else { 1.0 } })
    };
    let rig = Rig::skinned(9, shape.positions.iter().flat_map(|&position| own(position)).collect());
    assert_eq!(exact_faces(&rigged(Mesh { rig, ..shape }, 9, "translation", [9.0, 0.0, 0.0])), 12);
}

#[test]
fn a_pose_that_turns_a_solid_inside_out_gets_a_back_side() {
    assert_eq!(exact_faces(&rigged(skinned(cube(), [0, 1], |_| 1.0), 2, "scale", [-1.0, 1.0, 1.0])), 24);
    let mut morphed = cube();
    morphed.rig.morphs = vec![morphed.positions.iter().map(|p| [-4.0 * p[0], 0.0, 0.0]).collect()];
    assert_eq!(exact_faces(&model(morphed)), 24);
}

#[test]
fn a_morph_that_tears_a_solid_open_is_followed() {
    let mut shape = cube();
    shape.rig.morphs = vec![(0..24).map(|vertex| [0.0, if vertex >= 20 { -1.0 } else { 0.0 }, 0.0]).collect()];
    assert_eq!(exact_faces(&model(shape)), 24);
}

#[test]
fn mirrored_and_stretched_instances_add_up() {
    let mut stage = Stage::default();
    let node = stage.prop("cube", cube().placed(Vec3::ONE, vec3(0.2, 0.0, 0.0)));
    stage.instance(node, &[[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [0.1, 3.0, 0.5]]);
    assert_eq!(exact_faces(&stage.finish()), 12);
}

#[test]
fn the_demo_is_exact_and_is_what_its_generator_makes() {
    use crate::support::{judge, options, quick_sweep};
    let (_, tally) = judge(volgen_assets::DEMO, &options(volgen::Layout::Quads), &quick_sweep());
    assert!(tally.is_exact_within(0.0), "{tally:?}");
    let [embedded, generated] = [volgen_assets::DEMO, &volgen_tools::demo::demo()].map(|file| {
        let (text, buffer) = volgen_tools::files::separated(file, "");
        // Sines differ in their last bits between platforms.
        let word = |word: &str| word.trim_end_matches(',').parse().map_or(Err(word.to_owned()), Ok::<f64, _>);
        (text.split_whitespace().map(word).collect::<Vec<_>>(), buffer.len())
    });
    assert_eq!((embedded.0.len(), embedded.1), (generated.0.len(), generated.1), "run make-demo");
    for pair in embedded.0.iter().zip(&generated.0) {
        assert!(
            if let (Ok(a), Ok(b)) = pair { (a - b).abs() < 1e-5 } else { pair.0 == pair.1 },
            "run make-demo: {pair:?}"
        );
    }
}
