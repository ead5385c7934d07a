//! The kinds of number that an accessor can hold.

use bytemuck::{Pod, pod_read_unaligned};

use crate::error::{Result, invalid};

#[derive(Clone, Copy, PartialEq)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn new(code: u32) -> Result<Self> {
        use gltf::json::accessor::{BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
        match code {
            BYTE => Ok(Self::I8),
            UNSIGNED_BYTE => Ok(Self::U8),
            SHORT => Ok(Self::I16),
            UNSIGNED_SHORT => Ok(Self::U16),
            UNSIGNED_INT => Ok(Self::U32),
            FLOAT => Ok(Self::F32),
            _ => Err(invalid!("its component type {code} is unknown")),
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    pub fn normalise(self, values: &mut [f32]) {
        let largest = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX as f32,
            Self::F32 => return,
        };
        values.iter_mut().for_each(|value| *value = (*value / largest).max(-1.0));
    }

    /// Converts elements of `width` components that start every `stride` bytes.
    pub fn unpack<T: Number>(self, bytes: &[u8], stride: usize, width: usize, out: &mut [T]) {
        fn run<C: Pod + Into<f64>, T: Number>(bytes: &[u8], stride: usize, width: usize, out: &mut [T]) {
            let (stride, width) =
                if stride == width * size_of::<C>() { (bytes.len(), out.len()) } else { (stride, width) };
            for (out, element) in out.chunks_mut(width.max(1)).zip(bytes.chunks(stride.max(1))) {
                let components = element.chunks_exact(size_of::<C>()).map(pod_read_unaligned::<C>);
                out.iter_mut().zip(components).for_each(|(out, component)| *out = T::convert(component.into()));
            }
        }
        let run = match self {
            Self::I8 => run::<i8, T>,
            Self::U8 => run::<u8, T>,
            Self::I16 => run::<i16, T>,
            Self::U16 => run::<u16, T>,
            Self::U32 => run::<u32, T>,
            Self::F32 => run::<f32, T>,
        };
        run(bytes, stride, width, out);
    }
}

pub trait Number: Pod {
    const NATIVE: Component;
    fn convert(value: f64) -> Self;
}

impl Number for f32 {
    const NATIVE: Component = Component::F32;
    fn convert(value: f64) -> Self {
        value as f32
    }
}

impl Number for u32 {
    const NATIVE: Component = Component::U32;
    fn convert(value: f64) -> Self {
        value as u32
    }
}
