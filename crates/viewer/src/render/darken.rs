//! The classic translucent mask: one of the lights' share of darkness, wherever the stencil is not zero.

use wgpu::{CompareFunction, StencilOperation};

use super::frame::Frame;
use crate::gpu::{State, Work, stencil};

pub fn shadowed(frame: &mut Frame) {
    let state = State {
        stencil: stencil(CompareFunction::NotEqual, StencilOperation::Keep),
        ..State::screen().translucent("darken")
    };
    let lights = frame.view.lights.len() as u32;
    frame
        .recorder
        .render(Work::Shadow("darken"), frame.target.with_color())
        .set(state, &[])
        .draw(0..3, lights..lights + 1);
}
