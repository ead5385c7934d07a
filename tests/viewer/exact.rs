//! `volume` is right wherever the camera and the light are; the classic methods fail where they are known to.

use glam::{DVec3, Vec3, vec3};
use serde_json::json;
use volgen::scene::{LampKind, Moment};
use volgen::{Alpha, Gltf, Mesh, Options};
use volgen_tools::shapes::{Edit, Shape, cube, patch, sheet, sphere, torus};
use volgen_tools::stage::Stage;
use volgen_viewer::{Light, Technique, View};

use crate::support::{SIZE, open, open_gltf, set, wrong_share};

const LIMIT: f64 = 5e-4;
const EYE: Vec3 = vec3(3.0, 4.0, 6.0);
const SUN: Vec3 = vec3(-2.1, 5.0, 1.3);

/// Asserts that `volume` and the `right` techniques agree with rays, and that the `wrong` ones do not.
#[track_caller]
fn judge(mut stage: Stage, caster: Shape, right: &[Technique], wrong: &[Technique]) {
    stage.prop("caster", caster);
    let (mut viewer, view) = open(&stage.finish());
    let truth = viewer.picture(&view.with(Technique::Rays).as_mask(), SIZE).unwrap();
    assert!(truth.pixels().filter(|pixel| pixel[0] == 0).count() > 300, "the scene shows no shadow");
    for &technique in [Technique::Volume].iter().chain(right).chain(wrong) {
        let share = wrong_share(&mut viewer, &view.with(technique));
        assert_eq!(share <= LIMIT, !wrong.contains(&technique), "{technique:?} is wrong on {share}");
    }
    let mut wide = view.clone();
    wide.settings.wide_counter = true;
    assert!(wrong_share(&mut viewer, &wide) <= LIMIT);
}

fn solid_and_open_box() -> Shape {
    Mesh::concat([
        cube().placed(Vec3::ONE, Vec3::Y),
        cube().with_faces(|faces| faces.truncate(10)).placed(Vec3::ONE, vec3(-2.0, 1.2, 0.5)),
    ])
}

#[test]
fn from_outside_only_the_cheap_method_fails() {
    for kind in ["directional", "point", "spot"] {
        judge(set(EYE, kind, SUN), solid_and_open_box(), &[Technique::Zfail, Technique::Zpass], &[Technique::Cheap]);
    }
}

#[test]
fn walls_under_a_noon_sun_do_not_speckle() {
    judge(set(EYE, "directional", Vec3::Y), solid_and_open_box(), &[Technique::Zfail], &[]);
}

#[test]
fn a_small_thing_on_a_vast_floor_does_not_leak() {
    let mut stage = set(EYE * 0.15, "directional", SUN);
    stage.prop("plain", sheet().placed(Vec3::splat(1e4), Vec3::Y * -0.5));
    judge(stage, cube().placed(vec3(0.3, 0.02, 0.3), Vec3::Y * 0.1), &[], &[]);
}

#[test]
fn a_camera_in_the_shadow_of_an_unseen_caster_defeats_z_pass() {
    let roof = Mesh::concat([solid_and_open_box(), sheet().placed(Vec3::splat(5.0), EYE + SUN * 0.4)]);
    judge(set(EYE, "directional", SUN), roof.clone(), &[Technique::Zfail], &[Technique::Zpass]);
    judge(set(EYE, "point", EYE + SUN * 3.0), roof, &[Technique::Zfail], &[Technique::Zpass]);
}

#[test]
fn a_volume_may_cut_the_near_plane() {
    let half_roof = sheet().placed(Vec3::splat(4.0), vec3(2.0, 6.0, 3.0));
    judge(set(vec3(0.0, 3.0, 4.0), "directional", Vec3::Y), half_roof, &[Technique::Zfail], &[Technique::Zpass]);
}

#[test]
fn a_light_may_be_close_to_a_large_face() {
    let wall = Mesh::concat([
        cube().placed(vec3(0.2, 4.0, 9.0), vec3(-1.1, 2.0, 0.0)),
        cube().placed(Vec3::ONE, vec3(1.0, 0.6, 0.0)),
    ]);
    judge(set(EYE, "point", vec3(-0.99, 2.0, 0.3)), wall, &[Technique::Zfail], &[]);
}

#[test]
fn a_light_inside_a_solid_lights_only_the_inside() {
    judge(set(EYE, "point", vec3(0.1, 2.0, 0.2)), sphere(12).placed(Vec3::splat(0.5), Vec3::Y * 2.0), &[], &[]);
    let room = Mesh::concat([cube().placed(Vec3::splat(14.0), Vec3::Y * 6.0), solid_and_open_box()]);
    judge(set(EYE, "point", SUN), room, &[], &[]);
}

#[test]
fn hundreds_of_layers_do_not_wrap_the_count() {
    for layers in [256u16, 512, 4096] {
        let heights = (0..layers).map(|k| 1.0 + f32::from(k) / f32::from(layers));
        let stack =
            Mesh::concat(heights.map(|height| sheet().placed(Vec3::splat(2.0 + 0.2 * height), Vec3::Y * height)));
        judge(set(EYE, "directional", Vec3::Y), stack, &[], &[Technique::Zfail]);
    }
    let accordion = patch(256, 1, |u, v| vec3((u * 256.0).round() % 2.0 * 2.0 - 1.0, 1.0 + u, 2.0 * v - 1.0));
    judge(set(EYE, "directional", Vec3::Y), accordion.clone(), &[], &[Technique::Zfail]);
    judge(set(EYE, "point", Vec3::Y * 9.0), accordion, &[], &[Technique::Zfail]);
}

#[test]
fn instanced_mirrored_flattened_and_morphed_meshes_are_exact() {
    let mut stage = set(EYE, "point", SUN);
    let mut shape = torus(300).placed(Vec3::splat(0.6), vec3(0.5, 1.0, 0.0));
    shape.rig.morphs = vec![shape.positions.iter().map(|p| [0.0, p[0] * p[2], 0.0]).collect()];
    let node = stage.prop("ring", shape);
    stage.instance(node, &[[1.0, 1.0, 1.0], [-1.0, 1.5, 1.0], [3.0, 1.0, 0.0]]);
    stage.json["nodes"][node]["weights"] = json!([1.5]);
    judge(stage, solid_and_open_box().placed(vec3(1.0, 1.0, -1.0), Vec3::Z * 2.0), &[Technique::Zfail], &[]);
}

/// Suns and point lights in turn, from all over the upper half of the model.
fn random_light(view: &View, model: &volgen_viewer::Model, index: u64) -> View {
    let mut rng = fastrand::Rng::with_seed(index);
    let toward = DVec3::new(rng.f64() - 0.5, 0.1 + rng.f64() / 2.0, rng.f64() - 0.5).normalize();
    let mut light = Light {
        direction: -toward,
        position: model.centre + toward * model.radius * (0.3 + 1.5 * rng.f64()),
        ..Light::default()
    };
    light.lamp.kind = if index % 2 == 1 { LampKind::Point } else { LampKind::Directional };
    View { lights: vec![light], ..view.clone() }
}

#[test]
fn the_animated_demo_is_exact_from_anywhere() {
    let (mut viewer, view) = open(volgen_assets::DEMO);
    let mut rng = fastrand::Rng::with_seed(2);
    for index in 0..40 {
        let mut view =
            View { moment: Moment::Playing(0, 2.0 * rng.f64()), ..random_light(&view, &viewer.model, index) };
        view.camera.orbit(glam::DVec2::new(6.0 * rng.f64(), rng.f64() - 0.5));
        view.camera.zoom(0.05 + rng.f64());
        let share = wrong_share(&mut viewer, &view);
        assert!(share <= LIMIT, "view {index} is wrong on {share}");
    }
}

#[test]
#[ignore = "needs VOLGEN_CORPUS"]
fn real_files_are_exact_under_two_lights() {
    let mut shares = Vec::new();
    for path in volgen_tools::corpus::valid_files() {
        let mut options = Options::default();
        options.casting.alpha = Alpha::Ignore;
        for options in [options, Options::default()] {
            let (mut viewer, view) = open_gltf(Gltf::open(&path).unwrap(), options);
            let moment =
                Moment::Playing(0, 0.37 * viewer.model.scene.animations.first().map_or(0.0, |own| own.duration));
            for index in 0..2 {
                let view = View { moment, ..random_light(&view, &viewer.model, index) };
                shares.push((wrong_share(&mut viewer, &view), format!("{}, light {index}", path.display())));
            }
            if viewer.model.scene.materials.iter().all(|material| material.cutoff.is_none()) {
                break;
            }
        }
    }
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("The worst of {} views: {:#?}", shares.len(), &shares[..5.min(shares.len())]);
    assert!(shares[0].0 <= LIMIT);
}
