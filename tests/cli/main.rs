//! Tests of the real binary, in scratch folders.

mod build;
mod build_systems;
mod checking;
mod folders;
mod refusals;
mod spellings;
mod support;
mod writing;
