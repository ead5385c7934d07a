//! The window: a panel of controls beside the picture.

mod app;
mod canvas;
mod handles;
mod panel;
mod watch;
mod widgets;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use volgen_viewer::{Gpu, Model, View};

use crate::args::Args;
use app::App;

const PANEL_WIDTH: f32 = 260.0;

pub fn run(args: Args, model: Model, view: View) -> Result<()> {
    let mut setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    Gpu::trust_indirect_draws(&mut setup.instance_descriptor);
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([args.size.x as f32 + PANEL_WIDTH, args.size.y as f32]);
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    let create =
        |context: &eframe::CreationContext| Ok(Box::new(App::new(context, args, model, view)?) as Box<dyn eframe::App>);
    eframe::run_native("volgen-view", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::AppCreation(error) => anyhow!("{error}"),
        eframe::Error::Wgpu(error) => anyhow!("{} ({error})", Gpu::NO_ADAPTER),
        _ => anyhow!("cannot open a window, which needs a display; without one, use --screenshot, --mask or --bench, or run under xvfb-run"),
    })
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.follow(&ui.ctx().clone());
        egui::Panel::left("controls")
            .exact_size(PANEL_WIDTH)
            .show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| panel::show(self, ui)));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let area = ui.max_rect();
            handles::steer_camera(ui, area, &mut self.view.camera);
            if let Err(error) =
                self.canvas.show(ui, &self.gpu, &mut self.viewer, &self.view, self.args.compare, self.args.difference)
            {
                self.error = Some(format!("{error:#}"));
            }
            handles::drag_lights(ui, area, &self.viewer.model, &mut self.view);
        });
    }
}
