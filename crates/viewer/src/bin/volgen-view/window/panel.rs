//! The controls.

use eframe::egui::{self, Slider, Ui};
use glam::DQuat;
use volgen::cli::BudgetFlags;
use volgen::scene::{LampKind, Moment};
use volgen_viewer::{Light, Model, Overlay, Settings, Technique};

use super::app::App;
use super::widgets::{choose, name, section, variants};

pub fn show(app: &mut App, ui: &mut Ui) {
    app.error.iter().for_each(|error| _ = ui.colored_label(ui.visuals().error_fg_color, error));
    app.viewer.model.warnings.iter().for_each(|warning| _ = ui.colored_label(ui.visuals().warn_fg_color, warning));
    section(ui, "Shadows", |ui| {
        choose(ui, "technique", &mut app.view.settings.technique, variants());
        let others = variants().map(|(technique, name)| (Some(technique), name));
        choose(ui, "compare with", &mut app.args.compare, [(None, "nothing".into())].into_iter().chain(others));
        ui.add_enabled(
            app.args.compare.is_some(),
            egui::Checkbox::new(&mut app.args.difference, "show the difference"),
        );
        settings(ui, &mut app.view.settings, app.args.compare);
    });
    if app.args.shadow.is_none() {
        section(ui, "Proxy", |ui| proxy(ui, app));
    }
    section(ui, "Lights", |ui| lights(ui, &app.viewer.model, &mut app.view.lights));
    if !app.viewer.model.scene.animations.is_empty() {
        section(ui, "Animation", |ui| animation(ui, &app.viewer.model, &mut app.view.moment, &mut app.playing));
    }
    section(ui, "GPU time", |ui| {
        for (pane, (technique, passes)) in app.canvas.passes().enumerate() {
            ui.strong(name(technique));
            egui::Grid::new(pane).striped(true).show(ui, |ui| {
                for pass in passes {
                    ui.label(pass.name);
                    ui.monospace(format!("{:7.2} ms", pass.ms));
                    ui.end_row();
                }
            });
        }
        ui.weak(app.gpu.name());
    });
    ui.weak("Drag to orbit, right-drag to pan and scroll to zoom. Drop a model or a .shadow.glb here to open it.");
}

fn settings(ui: &mut Ui, settings: &mut Settings, other: Option<Technique>) {
    choose(ui, "overlay", &mut settings.overlay, variants());
    match settings.overlay {
        Overlay::Defects => _ = ui.weak("red: open, yellow: flipped, magenta: non-manifold"),
        Overlay::Count => _ = ui.weak("blue: 1 layer, to red: 8 or more"),
        _ => {}
    }
    choose(ui, "light volume", &mut settings.light_volume, variants());
    ui.checkbox(&mut settings.msaa, "4x MSAA");
    ui.checkbox(&mut settings.no_ground, "hide the ground");
    ui.checkbox(&mut settings.darken, "apply as a translucent mask");
    if settings.technique.is_map() || other.is_some_and(Technique::is_map) || settings.overlay == Overlay::Map {
        choose(
            ui,
            "map size",
            &mut settings.map.resolution,
            (8..14).map(|power| (1 << power, (1 << power).to_string())),
        );
        ui.add(Slider::new(&mut settings.map.bias, 0.0..=4.0).text("bias"));
        ui.add(Slider::new(&mut settings.map.fade, 0.0..=1.0).text("fade"));
        ui.checkbox(&mut settings.map.cull_front, "cull front faces");
    }
}

/// The slider's right end is the exact shadow. It bakes when it is let go.
fn proxy(ui: &mut Ui, app: &mut App) {
    let mut ratio = app.args.budget.ratio.unwrap_or(1.0);
    let slider = ui.add(Slider::new(&mut ratio, 0.005..=1.0).logarithmic(true).text("budget"));
    if slider.changed() {
        app.args.budget = BudgetFlags { ratio: Some(ratio).filter(|&ratio| ratio < 1.0), max_triangles: None };
    }
    if slider.drag_stopped() || slider.changed() && !slider.dragged() {
        app.reload(ui.ctx());
    }
    let faces = app.viewer.model.shadow_faces();
    ui.label(
        app.viewer.model.quality.map_or(format!("{faces} faces, exact"), |quality| format!("{faces} faces\n{quality}")),
    );
}

fn lights(ui: &mut Ui, model: &Model, lights: &mut Vec<Light>) {
    for (index, light) in lights.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            let (was_directional, kind) = (light.is_directional(), light.lamp.kind);
            let spot = if matches!(kind, LampKind::Spot { .. }) { kind } else { Light::SPOT };
            ui.horizontal(|ui| {
                ui.color_edit_button_rgb(&mut light.lamp.color);
                let kinds = [(LampKind::Directional, "sun"), (LampKind::Point, "point"), (spot, "spot")];
                choose(ui, "", &mut light.lamp.kind, kinds.map(|(kind, name)| (kind, name.into())));
            });
            if was_directional && !light.is_directional() {
                light.position = model.centre - light.direction * 1.2 * model.radius;
            } else if light.lamp.kind != kind {
                light.direction = (model.centre - light.position).normalize_or(light.direction);
            }
            if !light.is_directional() {
                let mut range = light.lamp.range.unwrap_or(0.0);
                ui.add(
                    Slider::new(&mut range, 0.0..=5.0 * model.radius)
                        .clamping(egui::SliderClamping::Never)
                        .text("range, or 0"),
                );
                light.lamp.range = Some(range).filter(|&range| range > 0.0);
            }
        });
    }
    ui.horizontal(|ui| {
        if ui.button("add").clicked() {
            let direction = DQuat::from_rotation_y(2.4 * lights.len() as f64) * Light::default().direction;
            lights.push(Light { direction, ..Light::default() });
        }
        if ui.add_enabled(lights.len() > 1, egui::Button::new("remove")).clicked() {
            lights.pop();
        }
    });
}

fn animation(ui: &mut Ui, model: &Model, moment: &mut Moment, playing: &mut bool) {
    let animations = &model.scene.animations;
    let (mut chosen, mut time) = match *moment {
        Moment::Playing(index, time) if index < animations.len() => (Some(index), time),
        _ => (None, 0.0),
    };
    let names =
        animations.iter().enumerate().map(|(index, own)| (Some(index), own.name.clone().unwrap_or(index.to_string())));
    choose(ui, "clip", &mut chosen, [(None, "rest pose".into())].into_iter().chain(names));
    ui.horizontal(|ui| {
        let started = ui.toggle_value(playing, "play").clicked();
        let slider = Slider::new(&mut time, 0.0..=animations[chosen.unwrap_or(0)].duration).suffix(" s");
        if ui.add(slider).changed() || started {
            chosen.get_or_insert(0);
        }
    });
    *moment = chosen.map_or(Moment::Rest, |index| Moment::Playing(index, time));
}
