//! The picture: one technique, two with a divider, or their difference. It is drawn again only when it changes.

use anyhow::Result;
use eframe::egui::{self, Color32, Rect, Sense, TextureId, pos2, vec2};
use eframe::egui_wgpu::RenderState;
use glam::UVec2;
use volgen_viewer::{Gpu, PassTime, Target, Technique, View, Viewer};

use super::widgets::name;

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

struct Pane {
    target: Target,
    texture: TextureId,
    shown: Option<View>,
    passes: Vec<PassTime>,
}

pub struct Canvas {
    state: RenderState,
    panes: Vec<Pane>,
    /// What was compared, its picture, and its caption.
    difference: Option<((View, Technique, UVec2), egui::TextureHandle, String)>,
    /// From 0 at the left to 1 at the right.
    divider: f32,
}

impl Canvas {
    pub fn new(state: RenderState) -> Self {
        Self { state, panes: Vec::new(), difference: None, divider: 0.5 }
    }

    pub fn invalidate(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.shown = None);
        self.difference = None;
    }

    /// The times of each technique that is shown.
    pub fn passes(&self) -> impl Iterator<Item = (Technique, &[PassTime])> {
        self.panes.iter().filter_map(|pane| Some((pane.shown.as_ref()?.settings.technique, &pane.passes[..])))
    }

    pub fn show(
        &mut self,
        ui: &egui::Ui,
        gpu: &Gpu,
        viewer: &mut Viewer,
        view: &View,
        other: Option<Technique>,
        as_difference: bool,
    ) -> Result<()> {
        let (area, painter) = (ui.max_rect(), ui.painter());
        let size =
            glam::Vec2::from(<[f32; 2]>::from(area.size() * ui.pixels_per_point())).round().as_uvec2().max(UVec2::ONE);
        if let Some(other) = other.filter(|_| as_difference) {
            let key = (view.clone(), other, size);
            if self.difference.as_ref().is_none_or(|(shown, ..)| *shown != key) {
                let own = viewer.difference(view, other, size)?;
                let image = egui::ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &own.picture);
                let text = format!(
                    "{} wrong pixels of {}, and {} more along borders",
                    own.wrong,
                    own.surface,
                    own.differing - own.wrong
                );
                self.difference =
                    Some((key, ui.ctx().load_texture("difference", image, egui::TextureOptions::NEAREST), text));
            }
            if let Some((_, texture, text)) = &self.difference {
                painter.image(texture.id(), area, WHOLE, Color32::WHITE);
                caption(painter, area.center_top(), egui::Align2::CENTER_TOP, text);
            }
            return Ok(());
        }

        let views: Vec<View> = [view.clone()].into_iter().chain(other.map(|other| view.with(other))).collect();
        self.fit_panes(gpu, size, views.len())?;
        for (pane, view) in self.panes.iter_mut().zip(views).filter(|(pane, view)| pane.shown.as_ref() != Some(view)) {
            pane.passes = viewer.draw(pane.shown.insert(view), &mut pane.target)?;
            ui.ctx().request_repaint();
        }
        painter.image(self.panes[0].texture, area, WHOLE, Color32::WHITE);
        if let Some(other) = other {
            let x = area.lerp_inside(vec2(self.divider, 0.0)).x;
            painter.with_clip_rect(area.with_min_x(x)).image(self.panes[1].texture, area, WHOLE, Color32::WHITE);
            painter.vline(x, area.y_range(), (2.0, Color32::WHITE));
            caption(painter, pos2(x - 8.0, area.top()), egui::Align2::RIGHT_TOP, &name(view.settings.technique));
            caption(painter, pos2(x + 8.0, area.top()), egui::Align2::LEFT_TOP, &name(other));
            let grip = ui.interact(
                Rect::from_x_y_ranges(x - 6.0..=x + 6.0, area.y_range()),
                ui.scope_id().with("divider"),
                Sense::drag(),
            );
            if let Some(pointer) = grip.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos() {
                self.divider = ((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
            }
        }
        Ok(())
    }

    fn fit_panes(&mut self, gpu: &Gpu, size: UVec2, count: usize) -> Result<()> {
        if self.panes.len() != count || self.panes[0].target.size != size {
            let mut renderer = self.state.renderer.write();
            self.panes.drain(..).for_each(|pane| renderer.free_texture(&pane.texture));
            for _ in 0..count {
                let target = Target::new(gpu, size)?;
                let texture = renderer.register_native_texture(
                    &self.state.device,
                    &target.gamma_view(),
                    wgpu::FilterMode::Nearest,
                );
                self.panes.push(Pane { target, texture, shown: None, passes: Vec::new() });
            }
        }
        Ok(())
    }
}

fn caption(painter: &egui::Painter, at: egui::Pos2, anchor: egui::Align2, text: &str) {
    let text = painter.layout_no_wrap(text.into(), egui::FontId::proportional(16.0), Color32::WHITE);
    let area = anchor.anchor_size(at + vec2(0.0, 10.0), text.size());
    painter.rect_filled(area.expand(4.0), 4.0, Color32::from_black_alpha(170));
    painter.galley(area.min, text, Color32::WHITE);
}
