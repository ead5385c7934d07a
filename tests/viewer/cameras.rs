//! The file's own cameras.

use glam::{Vec3, vec3};
use serde_json::json;
use volgen_tools::files::edited;
use volgen_tools::shapes::{Edit, cube, sheet};

use crate::support::{SIZE, changed_share, open, set};

#[test]
fn zooming_an_orthographic_camera_shows_nothing_behind_it() {
    let zoomed = |has_roof: bool| {
        let mut stage = set(Vec3::Y * 5.0, "point", vec3(2.0, 3.0, 1.0));
        stage.json["cameras"][0] = json!({ "type": "orthographic", "orthographic": { "ymag": 3 } });
        stage.prop("box", cube().placed(Vec3::ONE, Vec3::Y));
        if has_roof {
            stage.prop("roof", sheet().placed(Vec3::splat(16.0), Vec3::Y * 7.0));
        }
        let (mut viewer, mut view) = open(&stage.finish());
        let before = viewer.picture(&view, SIZE).unwrap();
        view.camera.zoom(1.5);
        let after = viewer.picture(&view, SIZE).unwrap();
        assert!(changed_share(&before, &after) > 0.01);
        after
    };
    assert!(changed_share(&zoomed(true), &zoomed(false)) < 1e-3);
}

#[test]
fn a_hidden_camera_counts_as_none() {
    let file = set(vec3(3.0, 4.0, 6.0), "directional", Vec3::Y).finish();
    let hidden =
        edited(&file, |json| json["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } }));
    let without = edited(&file, |json| json["nodes"][1] = json!({}));
    let [hidden, without] = [hidden, without].map(|file| {
        let (mut viewer, view) = open(&file);
        viewer.picture(&view, SIZE).unwrap()
    });
    assert_eq!(changed_share(&hidden, &without), 0.0);
}
