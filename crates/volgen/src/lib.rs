//! Turns any triangle mesh or glTF file into a watertight shadow mesh whose stencil shadow equals the ray-traced one.
//!
//! There are two levels. [`bake`] takes plain arrays:
//!
//! ```
//! use volgen::{Layout, Mesh};
//!
//! let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
//! let shadow = volgen::bake(&Mesh::new(&positions[..], &[0, 1, 2][..]), Layout::Quads)?;
//! assert_eq!(shadow.faces, 2); // A sheet gets a back side.
//! # Ok::<(), volgen::MeshError>(())
//! ```
//!
//! [`bake_gltf`] takes a file, and keeps its nodes, skins and animations:
//!
//! ```no_run
//! let source = volgen::Gltf::open("model.glb")?;
//! let baked = volgen::bake_gltf(&source, &volgen::Options::default())?;
//! baked.glb.write_to(std::fs::File::create("model.shadow.glb")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Work runs on the current [rayon](https://docs.rs/rayon) pool. The result does not depend on its size.

mod arrays;
mod bake;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cutout;
mod error;
mod gltf;
mod hierarchy;
mod inspect;
mod layout;
mod limits;
mod mesh;
mod options;
mod proxy;
mod rig;
pub mod scene;
mod topology;
pub mod verify;

pub use bake::{Baked, MeshReport, Quality, Warning, bake, bake_gltf, bake_proxy};
pub use error::{Cause, Error, MeshError, Place, printable};
pub use glam;
#[doc(hidden)]
pub use gltf::GlbBuilder;
pub use gltf::{Detail, FileRead, Glb, Gltf};
pub use inspect::{Defects, inspect};
pub use layout::{Extrusion, Layout, ShadowMesh};
pub use mesh::Mesh;
pub use options::{Alpha, Budget, Casting, Options, Provenance};
pub use rig::{Influence, Rig};
pub use topology::Repairs;
