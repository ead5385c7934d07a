//! The demo scene that volgen embeds.

/// A binary glTF file, written by `cargo run -p volgen-tools --bin make-demo`.
pub const DEMO: &[u8] = include_bytes!("demo.glb");
