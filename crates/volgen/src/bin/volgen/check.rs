//! `volgen check`.

use rayon::prelude::*;
use serde::Serialize;
use volgen::cli::{Failure, Kind, terminal};
use volgen::scene::{Scene, SceneMesh};
use volgen::verify::{self, Closure, Sweep, Tally};
use volgen::{Detail, Extrusion, Gltf, Layout, Mesh};

use crate::args::Check;

/// Traced cut-outs and quantized files get a wider band along shadow borders, and a share of points that may be wrong.
const LOOSE_SLACK: f64 = 5e-3;
const LOOSE_SHARE: f64 = 0.002;

#[derive(Serialize)]
struct Verdict {
    version: u32,
    passed: bool,
    watertight: bool,
    meshes: Vec<MeshVerdict>,
    rays: Option<Tally>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct MeshVerdict {
    index: usize,
    name: Option<String>,
    layout: Layout,
    #[serde(flatten)]
    closure: Closure,
}

#[derive(Serialize)]
struct Problem {
    code: &'static str,
    message: String,
}

pub fn run(args: &Check) -> Result<(), Failure> {
    let file = args.reading.open(&args.shadow, None)?;
    // Another tool's quads are known only by their normals.
    let detail = if file.provenance().is_some() { Detail::Shape } else { Detail::Shading };
    let mut shadow = file.scene(detail).map_err(|error| Failure::input(&args.shadow, error))?;
    let judged = shadow.meshes.par_iter_mut().enumerate().flat_map_iter(|(index, mesh)| {
        let name = mesh.name.clone();
        closures(mesh, file.is_rewritten_quads()).into_iter().map(move |(closure, extrusion)| {
            let verdict = MeshVerdict { index, name: name.clone(), layout: extrusion.layout(), closure };
            (leak(&verdict, &extrusion), verdict)
        })
    });
    let (leaks, meshes): (Vec<Option<Problem>>, Vec<MeshVerdict>) = judged.unzip();
    let mut problems: Vec<Problem> = leaks.into_iter().flatten().collect();
    let watertight = problems.is_empty();

    let mut lines = Vec::from_iter(watertight.then(|| format!("watertight: {} meshes", shadow.meshes.len())));
    let mut rays = None;
    if let Some(path) = &args.source {
        let source = args.reading.open(path, None)?;
        let casting = file
            .provenance()
            .map_or_else(|| args.reading.options(Default::default()).casting, |own| own.casting.clone());
        let source = source.casters(&casting).map_err(|error| Failure::input(path, error))?;
        let (tally, outcome) = against_rays(args, &file, &source, &shadow, casting.alpha_tolerance);
        outcome.map_or_else(|problem| problems.push(problem), |line| lines.push(line));
        rays = Some(tally);
    }
    let verdict = Verdict { version: 1, passed: problems.is_empty(), watertight, meshes, rays, problems };
    lines.extend(verdict.problems.iter().map(|problem| format!("FAILED: {}", problem.message)));
    if args.json {
        terminal::print(&terminal::json(&verdict))?
    } else {
        terminal::print_lines(&lines)?
    }
    if verdict.passed { Ok(()) } else { Err(Failure::already_reported(Kind::Unmet)) }
}

/// volgen's primitives are each closed. Other meshes are judged whole, and given the layout that they seem to have.
fn closures(mesh: &mut SceneMesh, was_quads: bool) -> Vec<(Closure, Extrusion)> {
    let judge = |mesh: &Mesh, extrusion: Extrusion| (verify::closure(mesh, &extrusion), extrusion);
    if mesh.primitives.iter().all(|own| own.extrusion.is_some()) {
        return mesh.primitives.iter().filter_map(|own| Some(judge(&own.mesh, own.extrusion.clone()?))).collect();
    }
    let whole = mesh.joined();
    let normals: Vec<[f32; 3]> = mesh.primitives.iter().flat_map(|own| own.normals.clone()).collect();
    let is_quad = |face: &&[u32; 3]| {
        (0..3).any(|k| {
            face[k] != face[(k + 1) % 3]
                && whole.positions[face[k] as usize] == whole.positions[face[(k + 1) % 3] as usize]
        })
    };
    let is_quads = was_quads
        || normals.len() == whole.positions.len()
            && 2 * whole.faces().iter().filter(is_quad).count() >= whole.faces().len();
    // Without the extension, nothing says that deforming vertices are still in the order of their faces.
    for own in mesh.primitives.iter_mut().filter(|own| is_quads && own.mesh.rig.is_rigid()) {
        own.extrusion = Some(Extrusion::Quads { normals: own.normals.clone() });
    }
    vec![judge(&whole, if is_quads { Extrusion::Quads { normals } } else { Extrusion::Hull })]
}

fn leak(MeshVerdict { index, name, closure, .. }: &MeshVerdict, extrusion: &Extrusion) -> Option<Problem> {
    let (code, cause) = match (extrusion, closure.open_edges, closure.torn_edges) {
        (Extrusion::Quads { normals }, ..) if normals.is_empty() => {
            ("normals-removed", "its normals were removed, probably by an optimiser, so it cannot be extruded; keep NORMAL and a lit material".into())
        }
        (_, 0, 0) => return None,
        (Extrusion::Quads { .. }, 0, torn) => {
            ("quads-removed", format!("its degenerate quads were removed, probably by an optimiser such as Draco; {torn} edges tear when it is extruded"))
        }
        (_, 0, torn) => ("wrong-neighbours", format!("not watertight: {torn} of its listed neighbours do not match its faces")),
        (_, open, _) => ("open-edges", format!("not watertight: {open} edges are open or flipped")),
    };
    Some(Problem { code, message: format!("{}: {cause}", volgen::Place::Mesh(*index, name.clone())) })
}

fn against_rays(
    args: &Check,
    file: &Gltf,
    source: &Scene,
    shadow: &Scene,
    alpha_tolerance: f64,
) -> (Tally, Result<String, Problem>) {
    let has_cut_outs = source.primitives().any(|own| !own.uvs.is_empty() || !own.alphas.is_empty());
    let (mut sweep, is_loose) = (Sweep::default(), has_cut_outs || file.is_rewritten_quads());
    if is_loose {
        sweep.slack = LOOSE_SLACK * alpha_tolerance.max(1.0);
    }
    let tally = verify::compare(source, shadow, &sweep);
    let (passed, code, mut message) = if args.proxy || file.provenance().is_some_and(|own| own.proxy) {
        let (overlap, false_shadow) = (tally.overlap, 100.0 * tally.false_shadow);
        let message = format!(
            "proxy: overlap {overlap:.3} (at least {}), false shadow {false_shadow:.2}% (at most {}%)",
            args.min_overlap,
            100.0 * args.max_false_shadow
        );
        (overlap >= args.min_overlap && tally.false_shadow <= args.max_false_shadow, "poor-proxy", message)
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
