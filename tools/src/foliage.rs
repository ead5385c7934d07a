//! Cut-outs: a fern's texture, and cards that show it.

use std::f32::consts::{PI, TAU};
use std::io::Cursor;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use volgen::Mesh;

use crate::shapes::{Edit, Shape, patch};
use crate::stage::{Stage, push};

/// A frond that grows from the top edge down.
pub fn frond(size: u32) -> RgbaImage {
    RgbaImage::from_fn(size, size, |x, y| {
        let (across, along) = (((x as f32 + 0.5) / size as f32 - 0.5).abs(), (y as f32 + 0.5) / size as f32);
        let reach = 0.48 * ((along * 1.12 - 0.14).clamp(0.0, 1.0).powf(0.7) * PI).sin();
        let leaflet = (((along - 0.22 * across) * 7.0).fract() - 0.5).abs() < 0.36 * (1.0 - (across / reach).powi(3));
        let is_solid = across < 0.022 * (1.1 - along) && (0.01..0.98).contains(&along) || across < reach && leaflet;
        Rgba([(60.0 + 110.0 * across) as u8, (135.0 + 50.0 * along) as u8, 55, if is_solid { 255 } else { 0 }])
    })
}

/// A card that is a grid of quads, with texture coordinates from 0 to 1.
pub struct Card {
    /// Its geometry.
    pub shape: Shape,
    /// One pair for each vertex.
    pub uvs: Vec<[f32; 2]>,
}

impl Card {
    /// Copies of one grid, each placed by a transform.
    pub fn copies(
        rows: u32,
        point: impl Fn(f32, f32) -> glam::Vec3,
        placements: impl Iterator<Item = Affine3A>,
    ) -> Self {
        let (one, flat) = (patch(1, rows, point), patch(1, rows, |u, v| Vec2::new(u, v).extend(0.0)));
        let shape = Mesh::concat(placements.map(|placement| one.clone().transformed(placement)));
        let uvs = flat.positions.iter().map(|&[u, v, _]| [u, v]).cycle().take(shape.positions.len()).collect();
        Self { shape, uvs }
    }

    /// Adds it as a mesh whose `MASK` material has this image, and returns the mesh.
    pub fn add(self, stage: &mut Stage, name: &str, image: &RgbaImage, format: ImageFormat) -> usize {
        let mut encoded = Cursor::new(Vec::new());
        image.write_to(&mut encoded, format).expect("the format holds alpha");
        let image =
            json!({ "bufferView": stage.builder.view(encoded.into_inner()), "mimeType": format.to_mime_type() });
        let source = push(&mut stage.json["images"], image);
        let (texture, material) =
            (push(&mut stage.json["textures"], json!({ "source": source })), stage.material(name, [1.0; 3], true));
        stage.json["materials"][material]["alphaMode"] = json!("MASK");
        stage.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": texture });
        let mesh = stage.mesh(name, [(self.shape, material)]);
        stage.json["meshes"][mesh]["primitives"][0]["attributes"]["TEXCOORD_0"] =
            stage.builder.attribute(self.uvs).into();
        mesh
    }
}

/// Arching fronds around the origin.
pub fn fern(stage: &mut Stage) -> usize {
    let arch = |u: f32, v: f32| vec3(0.55 * (u - 0.5), 1.9 * v - 1.15 * v * v, 0.03 + 0.95 * v * v.sqrt());
    let placements = (0..5u8).map(|k| Affine3A::from_rotation_y(f32::from(k) * TAU / 5.0 + 0.3));
    Card::copies(6, arch, placements).add(stage, "fern", &frond(256), ImageFormat::Png)
}

/// A crown of flat cards that all show one leaf.
pub fn tree(cards: usize, texture_size: u32) -> Vec<u8> {
    let leaf = RgbaImage::from_fn(texture_size, texture_size, |x, y| {
        let point = Vec2::new(x as f32, y as f32) / texture_size as f32 * 2.0 - 1.0;
        Rgba([60, 140, 50, if point.length() < 0.75 + 0.18 * (5.0 * point.to_angle()).cos() { 255 } else { 0 }])
    });
    let mut rng = Rng::with_seed(1);
    let mut point = move || vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5;
    let placements = (0..cards).map(|_| {
        Affine3A::from_rotation_translation(
            Quat::from_scaled_axis(point() * 6.0),
            point().normalize() * (3.0 + 2.0 * point().x),
        )
    });
    let mut stage = Stage::default();
    let mesh =
        Card::copies(1, |u, v| vec3(u, v, 0.0) * 0.3, placements).add(&mut stage, "leaves", &leaf, ImageFormat::Png);
    stage.place(mesh, glam::Vec3::ZERO, 0.0);
    stage.finish()
}
