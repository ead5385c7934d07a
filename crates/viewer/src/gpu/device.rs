//! The device, and its buffers.

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, Features, TextureFormat};

use super::pipeline::Pipelines;
use super::{Bound, Group};

/// A device, and the pipelines that have been made on it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(super) pipelines: Pipelines,
}

impl Gpu {
    /// What to do when there is no adapter.
    pub const NO_ADAPTER: &str = "no graphics adapter was found; install a Vulkan, Metal or Direct3D 12 driver \
        (on Debian or Ubuntu, `apt install mesa-vulkan-drivers libvulkan1` gives one that needs no GPU)";

    /// Opens the fastest adapter, with no window.
    pub fn headless() -> Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY);
        Self::trust_indirect_draws(&mut descriptor);
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&options))
            .ok()
            .context(Self::NO_ADAPTER)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Self::descriptor(&adapter)))?;
        Ok(Self::new(adapter, device, queue))
    }

    /// The only indirect draws come from the viewer's own shader, so wgpu need not check them in a further pass.
    pub fn trust_indirect_draws(descriptor: &mut wgpu::InstanceDescriptor) {
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    }

    /// What to ask of an adapter.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let wanted = Features::TIMESTAMP_QUERY
            | Features::DEPTH32FLOAT_STENCIL8
            | Features::FLOAT32_BLENDABLE
            | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
        wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }

    /// Wraps a device that was made from [`Gpu::descriptor`].
    pub fn new(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { pipelines: Pipelines::new(device.clone()), adapter, device, queue }
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Those of lavapipe do not count: it charges a compute pass to the render pass before it.
    pub(crate) fn has_timestamps(&self) -> bool {
        self.device.features().contains(Features::TIMESTAMP_QUERY)
            && self.adapter.get_info().device_type != wgpu::DeviceType::Cpu
    }

    pub(crate) fn depth_stencil_format(&self) -> TextureFormat {
        let has_float = self.device.features().contains(Features::DEPTH32FLOAT_STENCIL8);
        if has_float { TextureFormat::Depth32FloatStencil8 } else { TextureFormat::Depth24PlusStencil8 }
    }

    /// The largest buffer that a shader can read, in bytes.
    pub(crate) fn storage_limit(&self) -> u64 {
        self.device.limits().max_storage_buffer_binding_size.min(self.device.limits().max_buffer_size)
    }

    /// A buffer that is never empty, since an empty one cannot be bound.
    pub(crate) fn buffer<T: Pod>(&self, label: &str, usage: BufferUsages, items: &[T]) -> Result<wgpu::Buffer> {
        let limit = if usage.contains(BufferUsages::STORAGE) {
            self.storage_limit()
        } else {
            self.device.limits().max_buffer_size
        };
        let size = size_of_val(items) as u64;
        ensure!(size <= limit, "the model's {label} take {} MiB, and this adapter allows {}", size >> 20, limit >> 20);
        let padding = [T::zeroed()];
        let contents = bytemuck::cast_slice(if items.is_empty() { &padding } else { items });
        Ok(self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage }))
    }

    pub(crate) fn uniform<T: Pod>(&self, label: &str, value: T) -> wgpu::Buffer {
        self.buffer(label, BufferUsages::UNIFORM, &[value]).expect("a uniform is small")
    }

    pub(crate) fn empty_buffer(&self, label: &str, usage: BufferUsages, size: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn group(&self, label: &str, bound: &[Bound]) -> Group {
        Group::new(&self.device, label, bound)
    }

    /// Waits for all work, and copies out a mappable buffer.
    pub(crate) fn read<T: Pod>(&self, buffer: &wgpu::Buffer) -> Result<Vec<T>> {
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..)?))
    }
}
