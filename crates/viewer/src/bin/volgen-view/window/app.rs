//! What the window shows, and how that changes.

use anyhow::{Context, Result};
use eframe::egui;
use volgen::scene::Moment;
use volgen_viewer::{Gpu, Model, View, Viewer};

use super::canvas::Canvas;
use super::watch::{self, Watch};
use crate::args::Args;

pub struct App {
    /// Kept up to date, so that reloading opens what is shown.
    pub args: Args,
    pub gpu: Gpu,
    pub viewer: Viewer,
    pub view: View,
    pub canvas: Canvas,
    watch: Watch,
    pub playing: bool,
    /// The last thing that went wrong.
    pub error: Option<String>,
}

impl App {
    pub fn new(context: &eframe::CreationContext, args: Args, model: Model, mut view: View) -> Result<Self> {
        let state = context.wgpu_render_state.clone().context(Gpu::NO_ADAPTER)?;
        let gpu = Gpu::new(state.adapter.clone(), state.device.clone(), state.queue.clone());
        let playing = args.animation.is_some() && args.time.is_none();
        if playing {
            view.moment = Moment::Playing(args.animation(&model)?, 0.0);
        }
        let (watch, viewer) = (Watch::new(model.files()), Viewer::new(&gpu, model)?);
        let app = Self { viewer, canvas: Canvas::new(state), args, gpu, view, watch, playing, error: None };
        app.name_window(&context.egui_ctx);
        Ok(app)
    }

    /// Follows dropped files, changed files and the clock.
    pub fn follow(&mut self, context: &egui::Context) {
        self.open_dropped(context);
        if self.watch.has_changed() {
            self.reload(context);
        }
        context.request_repaint_after(watch::INTERVAL);
        self.advance(context);
    }

    /// Opens the input again. If that fails, the old model stays.
    pub fn reload(&mut self, context: &egui::Context) {
        match self.args.open().map_err(anyhow::Error::msg).and_then(|model| Viewer::new(&self.gpu, model)) {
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
        let name = self.args.name().file_name().unwrap_or_default().display();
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
