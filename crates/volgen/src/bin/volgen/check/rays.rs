//! Does the shadow file match its source?

use volgen::cli::Problem;
use volgen::scene::Scene;
use volgen::verify::{self, Sweep, Tally};
use volgen::{Gltf, Quality};

use crate::args::Check;

/// Traced cut-outs and quantized files get a wider band along shadow borders, and a share of points that may be wrong.
const LOOSE_SLACK: f64 = 5e-3;
const LOOSE_SHARE: f64 = 0.002;
const MOST_POSES: usize = 101;

pub fn against_rays(
    args: &Check,
    file: &Gltf,
    source: &Scene,
    shadow: &Scene,
    alpha_tolerance: f64,
) -> (Tally, Result<String, Problem>) {
    let has_cut_outs = source.primitives().any(|own| !own.uvs.is_empty() || !own.alphas.is_empty());
    let (mut sweep, is_loose) = (Sweep::default(), has_cut_outs || file.rewritten_from().is_some());
    // Each animation gets a pose, and many poses share the lights.
    let views = sweep.poses * sweep.lights;
    sweep.poses = (1 + source.animations.len()).clamp(sweep.poses, MOST_POSES);
    sweep.lights = (views / sweep.poses).max(2);
    sweep.at_keys = file.rewritten_from().is_some();
    if is_loose {
        sweep.slack = LOOSE_SLACK * alpha_tolerance.max(1.0);
    }
    let tally = verify::compare(source, shadow, &sweep);
    let (passed, code, mut message) = if args.proxy || file.provenance().is_some_and(|own| own.proxy) {
        let (quality, least, most) = (Quality::from(tally), args.min_overlap, args.max_false_shadow);
        let message = format!("proxy: {quality} (the limits are {least} and {}%)", 100.0 * most);
        (quality.meets(least, most), "poor-proxy", message)
    } else {
        let Tally { points, leaks, excess, negative, inside_out, .. } = tally;
        let message = format!(
            "against rays: of {points} points, {leaks} leak, {excess} are wrongly shadowed, {negative} count below zero and {inside_out} lie inside out"
        );
        (tally.is_exact_within(if is_loose { LOOSE_SHARE } else { 0.0 }), "wrong-shadow", message)
    };
    if !passed && !args.proxy && file.provenance().is_none() {
        message += "; pass --proxy if it is meant as one";
    }
    (tally, if passed { Ok(message) } else { Err(Problem { code, message }) })
}
