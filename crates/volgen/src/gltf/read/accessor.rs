//! The one reader of accessors: any component type, normalised or not, strided, sparse or zero-filled.

use std::borrow::Cow;
use std::ops::Range;

use super::Gltf;
use super::component::{Component, Number};
use crate::error::{Result, require, within};
use crate::{Place, arrays};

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
