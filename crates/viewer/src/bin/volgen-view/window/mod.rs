//! The window: a panel of controls beside the picture.

mod canvas;
mod handles;
mod panel;
mod watch;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use volgen::scene::Moment;
use volgen_viewer::{Gpu, Model, View, Viewer};

use crate::args::Args;
use canvas::Canvas;
use watch::Watch;

const PANEL_WIDTH: f32 = 260.0;

struct App {
    /// Kept up to date, so that reloading opens what is shown.
    args: Args,
    gpu: Gpu,
    viewer: Viewer,
    view: View,
    canvas: Canvas,
    watch: Watch,
    playing: bool,
    /// The last thing that went wrong.
    error: Option<String>,
}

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
    let create = |context: &eframe::CreationContext| {
        let state = context.wgpu_render_state.clone().ok_or(Gpu::NO_ADAPTER)?;
        let gpu = Gpu::new(state.adapter.clone(), state.device.clone(), state.queue.clone());
        let (watch, playing) = (Watch::new(model.files()), args.animation.is_some() && args.time.is_none());
        let view = if playing { View { moment: Moment::Playing(args.animation(&model)?, 0.0), ..view } } else { view };
        let app = App {
            viewer: Viewer::new(&gpu, model)?,
            canvas: Canvas::new(state),
            args,
            gpu,
            view,
            watch,
            playing,
            error: None,
        };
        app.name_window(&context.egui_ctx);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("volgen-view", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::AppCreation(error) => anyhow!("{error}"),
        eframe::Error::Wgpu(error) => anyhow!("{} ({error})", Gpu::NO_ADAPTER),
        _ => anyhow!("cannot open a window, which needs a display; without one, use --screenshot, --mask or --bench, or run under xvfb-run"),
    })
}

impl App {
    /// Opens the input again. If that fails, the old model stays.
    fn reload(&mut self, context: &egui::Context) {
        match self.args.open().and_then(|model| Viewer::new(&self.gpu, model)) {
            Ok(viewer) => {
                (self.watch, self.error) = (Watch::new(viewer.model.files()), None);
                self.viewer = viewer;
            }
            Err(error) => self.error = Some(format!("{error:#}")),
        }
        self.canvas.invalidate();
        self.name_window(context);
    }

    fn open_dropped(&mut self, context: &egui::Context) {
        let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        else {
            return;
        };
        let before = (self.args.input.clone(), self.args.shadow.take());
        let is_shadow = path.to_string_lossy().to_lowercase().ends_with(".shadow.glb");
        *(if is_shadow { &mut self.args.shadow } else { &mut self.args.input }) = Some(path);
        self.reload(context);
        if self.error.is_some() {
            (self.args.input, self.args.shadow) = before;
        } else if !is_shadow {
            self.view = View { settings: self.view.settings, ..View::of(&self.viewer.model, Moment::Rest, 1.0) };
        }
    }

    fn name_window(&self, context: &egui::Context) {
        let name = self
            .args
            .input
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("demo".into(), |name| name.to_string_lossy());
        context.send_viewport_cmd(egui::ViewportCommand::Title(format!(
            "{name}, {} faces - volgen-view",
            self.viewer.model.shadow_faces()
        )));
    }

    fn advance(&mut self, context: &egui::Context) {
        if let Moment::Playing(index, time) = &mut self.view.moment
            && let Some(animation) = self.viewer.model.scene.animations.get(*index).filter(|_| self.playing)
        {
            *time = (*time + f64::from(context.input(|input| input.stable_dt))) % animation.duration.max(1e-3);
            context.request_repaint();
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.open_dropped(&context);
        if self.watch.has_changed() {
            self.reload(&context);
        }
        context.request_repaint_after(watch::INTERVAL);
        self.advance(&context);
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
