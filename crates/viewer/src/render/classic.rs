//! The classic stencil pass: whole meshes, extruded to infinity in the vertex shader, with no culling.

use anyhow::Result;
use volgen::Layout;

use super::frame::Frame;
use crate::gpu::{Attachments, Shader, State, Work};
use crate::{Light, Technique};

pub fn count(frame: &mut Frame, light: &Light) -> Result<()> {
    let technique = frame.view.settings.technique;
    let posed = if technique == Technique::Cheap { frame.visible.clone() } else { frame.shadow(Layout::Quads)? };
    let (group, clear_stencil) = (frame.group(light, &posed), frame.claim_stencil());
    let state = State { streams: 2, ..State::new(Shader::Classic) }.counting(technique == Technique::Zfail);
    let mut pass =
        frame.recorder.render(Work::Shadow("stencil"), Attachments { clear_stencil, ..frame.target.stencil_only() });
    posed.draw(&mut pass, |pass, slot, mirrored| {
        pass.set(state.mirrored(mirrored), &[Some(&group)]);
        slot.material.is_some()
    });
    Ok(())
}
