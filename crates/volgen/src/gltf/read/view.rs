//! The bytes of buffers and buffer views, and the allowance that bounds what they decode to.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;

use super::resource::{Reach, Resources};
use super::{container, meshopt};
use crate::error::{Result, invalid, require, within};
use crate::gltf::document::Document;
use crate::{Cause, Place, limits};

pub struct Views {
    /// Empty for a buffer that only stands in for compressed data.
    buffers: Vec<Bytes>,
    decompressed: Vec<OnceLock<Result<Vec<u8>>>>,
    allowance: u64,
    spent: AtomicU64,
}

impl Views {
    pub fn load(document: &Document, file_size: usize, chunk: Option<Bytes>, resources: &Resources) -> Result<Self> {
        let mut needed = vec![false; document.buffers.len()];
        for view in &document.buffer_views {
            needed[view.extensions.meshopt().map_or(view.buffer, |packed| packed.buffer)] = true;
        }
        let mut buffers = Vec::new();
        for (index, buffer) in document.buffers.iter().enumerate() {
            let stands_in = buffer.uri.is_none() || buffer.extensions.meshopt().is_some_and(|meshopt| meshopt.fallback);
            buffers.push(within(Place::Buffer(index), || {
                let bytes = match (&buffer.uri, &chunk) {
                    _ if stands_in && !needed[index] => return Ok(Bytes::new()),
                    (Some(uri), _) => resources.read_uri(uri, Reach::WithinRoot, buffer.byte_length.max(64))?,
                    (None, Some(chunk)) if index == 0 => chunk.clone(),
                    (None, _) => return Err(invalid!("it is missing: it has no URI, and no GLB chunk holds it")),
                };
                if bytes.len() < buffer.byte_length || bytes.starts_with(container::LFS_POINTER) {
                    let cause = container::impostor(&bytes).unwrap_or("it is truncated");
                    return Err(invalid!("{cause} (found {} of {} bytes)", bytes.len(), buffer.byte_length));
                }
                Ok(bytes)
            })?);
        }
        let size = file_size.max(buffers.iter().map(Bytes::len).sum()) as u64;
        Ok(Self {
            buffers,
            decompressed: document.buffer_views.iter().map(|_| OnceLock::new()).collect(),
            allowance: limits::DECODED_BYTES + limits::DECODED_BYTES_PER_BYTE * size,
            spent: AtomicU64::new(0),
        })
    }

    pub fn renew_allowance(&self) {
        self.spent.store(0, Relaxed);
    }

    /// Accounts for an array before it is allocated.
    pub fn spend(&self, count: usize, size: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size as u64).min(self.allowance + 1);
        if self.spent.fetch_add(bytes, Relaxed) + bytes > self.allowance {
            let limit = self.allowance >> 20;
            return Err(Cause::Limit(format!(
                "its count is past the limit: a file of this size may decode to {limit} MiB"
            ))
            .into());
        }
        Ok(())
    }

    pub fn get(&self, document: &Document, index: usize) -> Result<&[u8]> {
        let view = document.buffer_views.get(index).ok_or_else(|| invalid!("buffer view {index} is out of range"))?;
        let Some(packed) = view.extensions.meshopt() else {
            return Ok(&self.buffers[view.buffer][view.byte_offset..][..view.byte_length]);
        };
        let decompress = || {
            require!(
                packed.count.checked_mul(packed.byte_stride) >= Some(view.byte_length),
                "its count does not fill it"
            );
            self.spend(packed.count, packed.byte_stride)?;
            meshopt::decode(packed, &self.buffers[packed.buffer][packed.byte_offset..][..packed.byte_length])
        };
        self.decompressed[index]
            .get_or_init(|| within(Place::BufferView(index), decompress))
            .as_deref()
            .map_err(Clone::clone)
    }
}
