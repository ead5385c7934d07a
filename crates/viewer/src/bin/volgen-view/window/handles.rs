//! What the pointer does in the picture: it steers the camera and drags the lights.

use eframe::egui::{self, Color32, PointerButton, Rect, Sense, vec2};
use glam::{DQuat, DVec2, DVec3};
use volgen::scene::LampKind;
use volgen_viewer::{Camera, Model, View};

const HANDLE_RADIUS: f32 = 9.0;

/// A drag, in heights of the picture.
fn drag(response: &egui::Response, area: Rect) -> DVec2 {
    let delta = response.drag_delta() / area.height();
    DVec2::new(delta.x.into(), delta.y.into())
}

pub fn steer_camera(ui: &egui::Ui, area: Rect, camera: &mut Camera) {
    let response = ui.interact(area, ui.scope_id().with("camera"), Sense::drag());
    let delta = drag(&response, area);
    if delta != DVec2::ZERO {
        let orbits = response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
        if orbits { camera.orbit(delta * 4.0) } else { camera.pan(delta) }
    }
    let factor = ui.input(|input| (-input.smooth_scroll_delta.y / 400.0).exp() / input.zoom_delta());
    if response.hovered() && factor != 1.0 {
        camera.zoom(factor.into());
    }
}

/// A light that is out of the picture has its handle at the edge.
pub fn drag_lights(ui: &egui::Ui, area: Rect, model: &Model, view: &mut View) {
    let camera = view.camera;
    let clip = camera.view_projection(area.aspect_ratio().into());
    for (index, light) in view.lights.iter_mut().enumerate() {
        let place =
            if light.is_directional() { model.centre - light.direction * 0.8 * model.radius } else { light.position };
        let point = clip * place.extend(1.0);
        let depth = point.w.abs().max(1e-3 * model.radius);
        let centre = area.center() + vec2((point.x / depth) as f32, -(point.y / depth) as f32) * area.size() / 2.0;
        let centre = area.shrink(2.0 * HANDLE_RADIUS).clamp(centre);
        ui.painter().circle(centre, HANDLE_RADIUS, Color32::from_rgb(255, 214, 0), (1.5, Color32::BLACK));

        let handle = ui.interact(
            Rect::from_center_size(centre, egui::Vec2::splat(3.0 * HANDLE_RADIUS)),
            ui.scope_id().with(index),
            Sense::drag(),
        );
        let delta = drag(&handle.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text("Drag to move the light"), area);
        if delta == DVec2::ZERO {
            continue;
        }
        let shift = camera.shift(delta, depth);
        let turn = DQuat::from_rotation_arc(
            (place - model.centre).normalize_or(DVec3::Y),
            (place + shift - model.centre).normalize_or(DVec3::Y),
        );
        light.position += shift;
        if light.lamp.kind != LampKind::Point {
            light.direction = (turn * light.direction).normalize();
        }
    }
}
