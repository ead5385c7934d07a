//! For the commands that only show a model, and so should go on where `volgen build` stops.

use crate::{Alpha, Baked, Cause, Error, Gltf, Options, bake_gltf};

/// If cut-outs cannot be traced, changes `options` to cast them whole, and returns a warning with the result.
pub fn bake_leniently(source: &Gltf, options: &mut Options) -> Result<(Baked, Option<String>), Error> {
    match bake_gltf(source, options) {
        Err(error) if matches!(error.cause, Cause::Image(_) | Cause::CutOutTooDetailed) => {
            options.casting.alpha = Alpha::Ignore;
            Ok((bake_gltf(source, options)?, Some(format!("going on with --alpha ignore: {error}"))))
        }
        baked => Ok((baked?, None)),
    }
}
