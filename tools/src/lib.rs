//! Meshes and scenes made by code, for the demo, the tests and the benchmarks.

pub mod baseline;
pub mod chart;
pub mod corpus;
pub mod demo;
pub mod drop_ins;
pub mod figure;
pub mod files;
pub mod folder;
pub mod foliage;
pub mod programs;
pub mod scenes;
pub mod shapes;
pub mod stage;
pub mod timing;
