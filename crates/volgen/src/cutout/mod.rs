//! Cuts away the parts of faces that fail their material's alpha test.
//!
//! A texture's outline is traced once. Each distinct triangle of texture space is cut once, into a pattern of
//! barycentric triangles, and every face that maps to it copies that pattern.

mod outline;
mod paint;
mod pattern;
mod stitch;
mod tiles;

use std::collections::HashMap;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use crate::error::{Result, first_error};
use crate::scene::{Material, Primitive, Scene};
use crate::{Cause, Error, Mesh, Place, limits};
use paint::Paint;
use pattern::{Cut, Pattern};
use tiles::Outlines;

/// The distinct paints of one primitive.
#[derive(Default)]
struct Paints {
    distinct: Vec<Paint>,
    of_face: Vec<u32>,
}

/// Cuts every primitive that has an alpha test. `tolerance` is in texels.
pub fn cut_scene(scene: &mut Scene, tolerance: f64) -> Result<()> {
    let (primitives, materials): (Vec<&Primitive>, _) = (scene.primitives().collect(), &scene.materials);
    let paints: Vec<Paints> = primitives.par_iter().map(|own| paints(own, &materials[own.material])).collect();
    let outlines = Outlines::new(
        primitives.iter().zip(&paints).flat_map(|(own, paints)| {
            paints.distinct.iter().map(|paint| (&materials[own.material], paint.threshold(&materials[own.material])))
        }),
        tolerance,
    );

    let refusal = |material: usize| Error {
        places: vec![Place::Material(material, materials[material].name.clone())],
        cause: Cause::CutOutTooDetailed,
    };
    let mut total = 0.0;
    for (own, paints) in primitives.iter().zip(&paints) {
        let costs: Vec<f64> =
            paints.distinct.iter().map(|paint| paint.cost(&materials[own.material], &outlines)).collect();
        total += paints.of_face.iter().map(|&paint| costs[paint as usize]).sum::<f64>();
        if total.is_nan() || total > limits::CUT_TRIANGLES as f64 {
            return Err(refusal(own.material));
        }
    }

    let cuts = first_error(primitives.par_iter().zip(&paints).map(|(own, paints)| {
        let cuts: Vec<Cut> =
            paints.distinct.par_iter().map(|paint| paint.cut(&materials[own.material], &outlines)).collect();
        let triangles: usize = paints.of_face.iter().map(|&paint| cuts[paint as usize].triangle_count()).sum();
        if triangles > limits::TRIANGLES { Err(refusal(own.material)) } else { Ok(cuts) }
    }))?;
    let mut cuts = cuts.into_iter().zip(paints);
    let by_mesh: Vec<Vec<_>> =
        scene.meshes.iter().map(|mesh| cuts.by_ref().take(mesh.primitives.len()).collect()).collect();
    scene.meshes.par_iter_mut().zip(by_mesh).for_each(|(mesh, cuts)| {
        let cut_of = |primitive: usize, face: usize| {
            let (cuts, paints) = &cuts[primitive];
            paints.of_face.get(face).map_or(&Cut::Whole, |&paint| &cuts[paint as usize])
        };
        let seams = stitch::Seams::new(&mesh.primitives, cut_of);
        for (index, primitive) in mesh.primitives.iter_mut().enumerate() {
            if !seams.is_empty() || cuts[index].0.iter().any(|cut| !matches!(cut, Cut::Whole)) {
                apply(&mut primitive.mesh, &seams, |face| cut_of(index, face));
            }
        }
    });
    Ok(())
}

fn paints(primitive: &Primitive, material: &Material) -> Paints {
    let (mut paints, mut numbers) = (Paints::default(), HashMap::<_, _, RandomState>::default());
    for &face in primitive.mesh.faces().iter().take_while(|_| material.cutoff.is_some()) {
        let paint = Paint::new(primitive, material, face);
        paints.of_face.push(*numbers.entry(paint.key()).or_insert_with(|| {
            paints.distinct.push(paint);
            paints.distinct.len() as u32 - 1
        }));
    }
    paints
}

/// Replaces each face by what its cut leaves. New vertices blend the face's corners, so they follow its rig.
fn apply<'a>(mesh: &mut Mesh, seams: &stitch::Seams, cut_of: impl Fn(usize) -> &'a Cut) {
    let (mut indices, mut blends) = (Vec::new(), Vec::new());
    for (index, &face) in mesh.faces().iter().enumerate() {
        let stitched = seams.stitch(mesh, face, cut_of(index));
        match stitched.as_ref().unwrap_or(cut_of(index)) {
            Cut::Whole => indices.extend(face),
            Cut::Nothing => {}
            Cut::Part(Pattern { points, triangles }) => {
                let first = (mesh.positions.len() + blends.len()) as u32;
                indices.extend(triangles.as_flattened().iter().map(|point| first + point));
                blends.extend(points.iter().map(|&weights| (face, weights)));
            }
        }
    }
    mesh.indices = indices.into();
    mesh.add_blends(&blends);
    mesh.drop_unused_vertices();
}
