//! Z-fail stencil shadows in wgpu: bakes an open box over a floor, and draws it to a PNG file.
//!
//! Usage: `cargo run --release -p volgen-wgpu-example [OUT.png]`

use std::error::Error;

use volgen::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use volgen::glam::{Vec3, vec3};
use volgen::{Extrusion, Layout, Mesh};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, CompareFunction, StencilFaceState, StencilOperation, TextureFormat, TextureUsages};

const SIZE: u32 = 512;
const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth24PlusStencil8;

const SHADER: &str = "
struct Frame { view_projection: mat4x4f, light: vec4f }
@group(0) @binding(0) var<uniform> frame: Frame;

struct Surface { @builtin(position) @invariant clip: vec4f, @location(0) world: vec3f }

@vertex fn surface(@location(0) position: vec3f) -> Surface {
    return Surface(frame.view_projection * vec4f(position, 1.0), position);
}

@vertex fn volume(@location(0) position: vec3f, @location(1) normal: vec3f) -> @builtin(position) vec4f {
    return frame.view_projection * volgen_extrude(position, normal, frame.light, 2e-3);
}

@fragment fn ambient() -> @location(0) vec4f {
    return vec4f(0.2, 0.2, 0.3, 1.0);
}

@fragment fn lit(in: Surface) -> @location(0) vec4f {
    let cosine = dot(normalize(cross(dpdy(in.world), dpdx(in.world))), frame.light.xyz);
    return select(vec4f(0.2, 0.2, 0.3, 1.0), vec4f(vec3f(0.6 + 0.35 * cosine), 1.0), cosine > 0.0);
}";

/// A floor, and above it four walls that light passes between.
fn scene() -> Mesh<'static> {
    let ring = |half: f32, y: f32| [[-half, y, -half], [-half, y, half], [half, y, half], [half, y, -half]];
    let walls = (0..4).flat_map(|k| [4 + k, 4 + (k + 1) % 4, 8 + k, 8 + k, 4 + (k + 1) % 4, 8 + (k + 1) % 4]);
    Mesh::new(
        [ring(3.0, 0.0), ring(0.7, 1.0), ring(0.7, 1.5)].concat(),
        [0, 1, 2, 0, 2, 3].into_iter().chain(walls).collect::<Vec<u32>>(),
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let visible = scene();
    let shadow = volgen::bake(&visible, Layout::Quads)?;
    let Extrusion::Quads { normals } = &shadow.extrusion else { unreachable!("that layout was asked for") };

    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let buffer =
        |usage, contents: &[u8]| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    let extent = wgpu::Extent3d { width: SIZE, height: SIZE, depth_or_array_layers: 1 };
    let [color, depth] = [(COLOR, TextureUsages::COPY_SRC), (DEPTH, TextureUsages::empty())].map(|(format, usage)| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        })
    });

    // Volumes end at infinity, so the far plane must be there too.
    let view_projection =
        perspective_infinite_reverse(0.9, 1.0, 0.5) * look_at_mat4(vec3(3.0, 4.0, 6.0), Vec3::ZERO, Vec3::Y);
    let toward_sun = vec3(-2.1, 5.0, 1.3).normalize().extend(0.0);
    let frame = buffer(
        BufferUsages::UNIFORM,
        &[bytemuck::bytes_of(&view_projection), bytemuck::bytes_of(&toward_sun)].concat(),
    );
    let source = wgpu::ShaderSource::Wgsl([volgen_shaders::EXTRUDE, SHADER].concat().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: clear(wgpu::Color { r: 0.5, g: 0.5, b: 0.5, a: 1.0 }),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(clear(0.0)),
            stencil_ops: Some(clear(0)),
        }),
        ..Default::default()
    });

    // Depth is reversed, so Greater means nearer. Back faces behind the scene count up, and front faces down.
    let on_depth_fail = |depth_fail_op| StencilFaceState { depth_fail_op, ..StencilFaceState::IGNORE };
    let z_fail = [StencilOperation::DecrementWrap, StencilOperation::IncrementWrap].map(on_depth_fail);
    let where_zero = [StencilFaceState { compare: CompareFunction::Equal, ..StencilFaceState::IGNORE }; 2];
    let draws = [
        (
            "surface",
            "ambient",
            CompareFunction::Greater,
            [StencilFaceState::IGNORE; 2],
            &visible,
            vec![&visible.positions[..]],
        ),
        (
            "volume",
            "ambient",
            CompareFunction::Greater,
            z_fail,
            &shadow.mesh,
            vec![&shadow.mesh.positions[..], normals],
        ),
        ("surface", "lit", CompareFunction::Equal, where_zero, &visible, vec![&visible.positions[..]]),
    ];
    let attributes = [wgpu::vertex_attr_array![0 => Float32x3], wgpu::vertex_attr_array![1 => Float32x3]];
    let layouts = attributes.each_ref().map(|attributes| {
        Some(wgpu::VertexBufferLayout { array_stride: 12, step_mode: Default::default(), attributes })
    });
    for (vertex, fragment, depth_compare, [front, back], mesh, streams) in draws {
        let is_volume = vertex == "volume";
        let write_mask = if is_volume { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &layouts[..streams.len()],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { format: COLOR, blend: None, write_mask })],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(!is_volume),
                depth_compare: Some(depth_compare),
                stencil: wgpu::StencilState { front, back, read_mask: 0xFF, write_mask: 0xFF },
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        });
        let (layout, entries) = (
            &pipeline.get_bind_group_layout(0),
            &[wgpu::BindGroupEntry { binding: 0, resource: frame.as_entire_binding() }],
        );
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
        for (slot, stream) in (0..).zip(streams) {
            pass.set_vertex_buffer(slot, buffer(BufferUsages::VERTEX, bytemuck::cast_slice(stream)).slice(..));
        }
        pass.set_index_buffer(
            buffer(BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices)).slice(..),
            wgpu::IndexFormat::Uint32,
        );
        pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
    }
    drop(pass);

    let pixels = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST, &vec![0; (4 * SIZE * SIZE) as usize]);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE), ..Default::default() };
    encoder.copy_texture_to_buffer(
        color.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
        extent,
    );
    queue.submit([encoder.finish()]);
    pixels.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let path = std::env::args().nth(1).unwrap_or("shadow.png".into());
    Ok(image::save_buffer(path, &pixels.get_mapped_range(..)?, SIZE, SIZE, image::ColorType::Rgba8)?)
}

fn clear<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
