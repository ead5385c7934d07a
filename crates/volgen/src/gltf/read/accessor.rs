//! The one reader of accessors: any component type, normalised or not, strided, sparse or zero-filled.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{Pod, pod_read_unaligned};

use super::Gltf;
use crate::error::{Result, invalid, require, within};
use crate::{Place, arrays};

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
    fn unpack<T: Number>(self, bytes: &[u8], stride: usize, width: usize, out: &mut [T]) {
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

trait Number: Pod {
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

impl Gltf {
    /// All the components of an accessor, which are finite.
    pub(in crate::gltf) fn floats(&self, index: usize) -> Result<Cow<'_, [f32]>> {
        self.float_rows(index, 0..self.document.accessors[index].count)
    }

    /// The same for some of its elements.
    pub(super) fn float_rows(&self, index: usize, rows: Range<usize>) -> Result<Cow<'_, [f32]>> {
        within(Place::Accessor(index), || {
            let accessor = &self.document.accessors[index];
            let mut values = self.components::<f32>(index, rows)?;
            if accessor.normalized {
                Component::new(accessor.component_type)?.normalise(values.to_mut());
            }
            require_finite(&values)?;
            Ok(values)
        })
    }

    pub(super) fn indices(&self, index: usize) -> Result<Cow<'_, [u32]>> {
        within(Place::Accessor(index), || {
            let accessor = &self.document.accessors[index];
            let unsigned =
                matches!(Component::new(accessor.component_type)?, Component::U8 | Component::U16 | Component::U32);
            require!(unsigned && accessor.width() == 1, "indices must be unsigned integer scalars");
            self.components(index, 0..accessor.count)
        })
    }

    /// Fails unless an accessor's elements have `width` components.
    pub(super) fn require_width(&self, index: usize, width: usize) -> Result<()> {
        let accessor = &self.document.accessors[index];
        within(Place::Accessor(index), || {
            require!(accessor.width() == width, "its type is {} where {width} components are needed", accessor.r#type);
            Ok(())
        })
    }

    fn components<T: Number>(&self, index: usize, rows: Range<usize>) -> Result<Cow<'_, [T]>> {
        let accessor = &self.document.accessors[index];
        require!(rows.end <= accessor.count, "its count of {} is less than the {} needed", accessor.count, rows.end);
        let (component, width) = (Component::new(accessor.component_type)?, accessor.width());
        let element = width * component.size();
        let mut stored = None;
        if let Some(view) = accessor.buffer_view.filter(|_| !rows.is_empty()) {
            let stride = self.document.buffer_views[view].byte_stride.unwrap_or(0).max(element);
            let bytes =
                &self.view(view)?[accessor.byte_offset + rows.start * stride..][..(rows.len() - 1) * stride + element];
            stored = Some((bytes, stride));
        }
        self.views.spend(rows.len(), width * size_of::<T>())?;
        if let Some((bytes, stride)) = stored
            && (stride == element && component == T::NATIVE && accessor.sparse.is_none())
            && let Ok(values) = bytemuck::try_cast_slice(bytes)
        {
            return Ok(Cow::Borrowed(values));
        }

        let mut values = arrays::zeroed::<T>(rows.len() * width);
        stored.into_iter().for_each(|(bytes, stride)| component.unpack(bytes, stride, width, &mut values));
        if let Some(sparse) = accessor.sparse.as_ref().filter(|sparse| sparse.count > 0) {
            self.views.spend(sparse.count, size_of::<u32>())?;
            let mut places = vec![0u32; sparse.count];
            let kind = Component::new(sparse.indices.component_type)?;
            kind.unpack(
                &self.view(sparse.indices.buffer_view)?[sparse.indices.byte_offset..],
                kind.size(),
                1,
                &mut places,
            );
            let replacements = self.view(sparse.values.buffer_view)?[sparse.values.byte_offset..].chunks(element);
            for (place, bytes) in places.into_iter().map(|place| place as usize).zip(replacements) {
                require!(place < accessor.count, "its sparse index {place} is out of range");
                if rows.contains(&place) {
                    component.unpack(bytes, element, width, &mut values[(place - rows.start) * width..][..width]);
                }
            }
        }
        Ok(Cow::Owned(values))
    }
}

pub fn require_finite(values: &[f32]) -> Result<()> {
    require!(values.iter().fold(true, |all, value| all & value.is_finite()), "it holds a value that is not finite");
    Ok(())
}
