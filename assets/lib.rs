//! The demo scene that volgen embeds.

/// A binary glTF file, written by `cargo run -p volgen-tools --bin make-demo`.
pub const DEMO: &[u8] = include_bytes!("demo.glb");

/// Whether a file is the demo of any release.
pub fn is_demo(file: &[u8]) -> bool {
    String::from_utf8_lossy(file).contains(r#""generator":"volgen-tools""#)
}
