//! Shaded pictures: shadow maps, light volumes, several lights, multisampling and overlays.

use clap::ValueEnum;
use glam::{Vec3, vec3};
use volgen_tools::shapes::{Edit, cube};
use volgen_viewer::{LightVolume, Overlay, Settings, Technique, View, Viewer};

use crate::support::{SIZE, changed_share, open, set, wrong_share};

fn demo(lights: &[&str]) -> (Viewer, View) {
    let (viewer, view) = open(volgen_assets::DEMO);
    (viewer, View { lights: lights.iter().map(|light| light.parse().unwrap()).collect(), ..view })
}

fn changed(viewer: &mut Viewer, view: &View, change: impl FnOnce(&mut Settings)) -> f64 {
    let mut other = view.clone();
    change(&mut other.settings);
    changed_share(&viewer.picture(view, SIZE).unwrap(), &viewer.picture(&other, SIZE).unwrap())
}

#[test]
fn shadow_maps_are_close_to_rays() {
    for light in ["sun:-5,6,-2", "point:0.6,1.9,1.2", "spot:-4,6,3"] {
        let (mut viewer, view) = demo(&[light]);
        for technique in [Technique::Map, Technique::Pcf, Technique::Pcf3, Technique::Vsm] {
            for cull_front in [false, true] {
                let mut view = view.with(technique);
                view.settings.map.cull_front = cull_front;
                let share = wrong_share(&mut viewer, &view);
                assert!(share < 2e-3, "{light}, {technique:?}, {cull_front}: {share}");
            }
        }
    }
}

#[test]
fn map_settings_take_effect() {
    let (mut viewer, view) = demo(&["sun:-5,6,-2"]);
    let view = view.with(Technique::Pcf);
    assert!(changed(&mut viewer, &view, |settings| settings.map.resolution = 64) > 0.01);
    assert!(changed(&mut viewer, &view, |settings| settings.map.bias = 0.0) > 0.002);
    assert!(changed(&mut viewer, &view, |settings| settings.map.fade = 1.0) > 0.01);
}

#[test]
fn light_volumes_change_nothing_from_inside_or_outside() {
    for light in ["point:0.6,1.9,1.2,2.5", "point:0.6,3,4,9", "spot:-2,4,1,6", "spot:0.7,5,9,20"] {
        let (mut viewer, mut view) = demo(&[light, "point:-1,1,2,2"]);
        view.settings.light_volume = LightVolume::None;
        assert!(changed(&mut viewer, &view, |settings| settings.technique = Technique::Cheap) > 0.0);
        for technique in [Technique::Volume, Technique::Pcf] {
            for method in [LightVolume::ThreePass, LightVolume::Counted] {
                assert_eq!(
                    changed(&mut viewer, &view.with(technique), |settings| settings.light_volume = method),
                    0.0,
                    "{light}, {method:?}"
                );
            }
        }
    }
}

#[test]
fn several_lights_shade_as_rays_do() {
    let (mut viewer, view) = demo(&["sun:-5,6,-2", "point:2,3,2", "spot:0,5,4,12"]);
    assert!(changed(&mut viewer, &view, |settings| settings.technique = Technique::Rays) < 6e-3);
    let one = View { lights: view.lights[..1].to_vec(), ..view.clone() };
    assert!(changed_share(&viewer.picture(&view, SIZE).unwrap(), &viewer.picture(&one, SIZE).unwrap()) > 0.3);
}

#[test]
fn multisampling_changes_only_edges_with_either_counter() {
    let (mut viewer, mut view) = demo(&["sun:-5,6,-2"]);
    assert!((0.005..0.12).contains(&changed(&mut viewer, &view, |settings| settings.msaa = true)));
    view.settings.msaa = true;
    assert!(changed(&mut viewer, &view, |settings| settings.wide_counter = true) < 1e-4);
}

#[test]
fn the_translucent_mask_darkens_shadows_and_nothing_else() {
    let (mut viewer, view) = demo(&["sun:-5,6,-2"]);
    let darkened = View { settings: Settings { darken: true, ..view.settings }, ..view.clone() };
    let [plain, darkened, mask] = [&view, &darkened, &view.as_mask()].map(|view| viewer.picture(view, SIZE).unwrap());
    let changed_where = |value: u8| {
        mask.enumerate_pixels().filter(|(x, y, own)| own[0] == value && plain[(*x, *y)] != darkened[(*x, *y)]).count()
    };
    assert_eq!(changed_where(255) + changed_where(128), 0);
    assert!(changed_where(0) > 1000);
}

#[test]
fn shadows_hold_where_a_single_sided_caster_is_seen_from_behind() {
    let mut stage = set(vec3(2.0, 5.0, 6.0), "directional", vec3(0.5, 5.0, -3.0));
    let material = stage.material("one side", [0.5; 3], false);
    let mesh = stage.mesh(
        "hood",
        [(cube().with_faces(|faces| _ = faces.drain(2..4)).placed(Vec3::splat(2.0), Vec3::Y * 1.5), material)],
    );
    stage.place(mesh, Vec3::ZERO, 0.0);
    let (mut viewer, view) = open(&stage.finish());
    assert!(changed(&mut viewer, &view, |settings| settings.technique = Technique::Rays) < 2e-3);
}

#[test]
fn every_overlay_draws_something() {
    let (mut viewer, view) = demo(&["sun:-5,6,-2"]);
    for &overlay in &Overlay::value_variants()[1..] {
        assert!(changed(&mut viewer, &view, |settings| settings.overlay = overlay) > 0.005, "{overlay:?}");
    }
}
