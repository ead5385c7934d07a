//! The views that are drawn over a picture, other than those of the volume itself.

use anyhow::Result;
use wgpu::{BufferUsages, CompareFunction, StencilOperation};

use super::frame::Frame;
use crate::gpu::{Group, Shader, State, Work, stencil};

/// The count that has the last colour of the heat map.
pub const HOTTEST: u32 = 8;

pub fn heat(frame: &mut Frame) {
    let mut pass = frame.recorder.render(Work::Scene("overlay"), frame.target.with_color());
    for count in 1..=HOTTEST {
        let test = if count == HOTTEST { CompareFunction::LessEqual } else { CompareFunction::Equal };
        pass.set_stencil_reference(count);
        pass.set(State { stencil: stencil(test, StencilOperation::Keep), ..State::screen().translucent("heat") }, &[])
            .draw(0..3, count..count + 1);
    }
}

pub fn map(frame: &mut Frame, map: &Group) {
    let size = frame.target.size.as_vec2();
    let side = 0.6 * size.min_element();
    let mut pass = frame.recorder.render(Work::Scene("overlay"), frame.target.with_color());
    pass.set_viewport(size.x - side, 0.0, side, side, 0.0, 1.0);
    pass.set(
        State { depth: CompareFunction::Always, ..State::screen().translucent("show_map") },
        &[None, None, Some(map)],
    )
    .draw(0..3, 0..1);
}

pub fn defects(frame: &mut Frame) -> Result<()> {
    let (pose, to_unit) = (&frame.visible.pose, frame.model.to_unit());
    let (mut positions, mut colors) = (Vec::new(), Vec::new());
    for draw in pose.draws.iter().filter(|draw| draw.primitive == 0) {
        let defects = &frame.model.defects()[draw.mesh];
        for &(vertex, color) in &defects.ends {
            positions.push(
                to_unit.transform_point3(pose.position(draw, &defects.mesh, vertex as usize)).as_vec3().to_array(),
            );
            colors.push(color);
        }
    }
    let group = frame.group(&frame.view.lights[0], &frame.visible);
    let mut pass = frame.recorder.render(Work::Scene("overlay"), frame.target.with_color());
    for (index, stream) in (0..).zip([&positions, &colors]) {
        pass.set_vertex_buffer(index, frame.gpu.buffer("faulty edges", BufferUsages::VERTEX, stream)?.slice(..));
    }
    let state = State { streams: 2, ..State::new(Shader::Lines) }.lines().translucent("fragment");
    pass.set(state, &[Some(&group)]).draw(0..positions.len() as u32, 0..1);
    Ok(())
}
