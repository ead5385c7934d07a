//! Decodes the animation channels that move geometry.

use super::Gltf;
use crate::Place;
use crate::error::{Result, require, within};
use crate::gltf::document::{self, Sampler};
use crate::scene::{Animation, Channel, Property};

pub fn read_all(gltf: &Gltf) -> Result<Vec<Animation>> {
    let animations = gltf.document.animations.iter().enumerate();
    animations.map(|(index, animation)| within(Place::Animation(index), || read(gltf, animation))).collect()
}

fn read(gltf: &Gltf, animation: &document::Animation) -> Result<Animation> {
    let mut channels = Vec::new();
    for channel in &animation.channels {
        if let Some((node, property)) = channel.target.node_property() {
            channels.extend(read_channel(gltf, &animation.samplers[channel.sampler], node, property)?);
        }
    }
    let duration = channels.iter().flat_map(|channel| channel.times.last()).fold(0.0f32, |most, &time| most.max(time));
    Ok(Animation { name: animation.name.clone(), duration: duration.into(), channels })
}

/// None if there is nothing to drive, or nothing to drive it with.
fn read_channel(gltf: &Gltf, sampler: &Sampler, node: usize, property: Property) -> Result<Option<Channel>> {
    let width = match property {
        Property::Translation | Property::Scale => 3,
        Property::Rotation => 4,
        Property::Weights => gltf.document.nodes[node].mesh.map_or(0, |mesh| gltf.document.meshes[mesh].target_count()),
    };
    gltf.require_width(sampler.input, 1)?;
    let (times, mut values) = (gltf.floats(sampler.input)?.into_owned(), gltf.floats(sampler.output)?.into_owned());
    let needed = times.len() * width * sampler.interpolation.values_per_key();
    require!(values.len() >= needed, "accessor {} has too few values for its {} keys", sampler.output, times.len());
    values.truncate(needed);
    Ok((needed > 0).then_some(Channel { node, property, interpolation: sampler.interpolation, times, values }))
}
