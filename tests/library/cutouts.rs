//! Traced cut-outs agree with rays that test alpha.

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3, vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use volgen::{Alpha, Baked, Budget, Cause, Gltf, Options, bake_gltf};
use volgen_tools::figure::skinned;
use volgen_tools::foliage::{Card, frond};
use volgen_tools::shapes::cube;
use volgen_tools::stage::Stage;

use crate::support::{faces, judge, quick_sweep};

fn card(rows: u32) -> Card {
    Card::copies(rows, |u, v| vec3(u, v, 0.3 * v * v), [Affine3A::IDENTITY].into_iter())
}

fn staged(card: Card, image: &RgbaImage, edit: impl FnOnce(&mut Stage)) -> Vec<u8> {
    let mut stage = Stage::default();
    let mesh = card.add(&mut stage, "leaf", image, ImageFormat::Png);
    stage.place(mesh, Vec3::ZERO, 0.0);
    edit(&mut stage);
    stage.finish()
}

fn mask(size: u32, is_solid: impl Fn(Vec2) -> bool) -> RgbaImage {
    RgbaImage::from_fn(size, size, |x, y| {
        Rgba([9, 9, 9, if is_solid((Vec2::new(x as f32, y as f32) + 0.5) / size as f32) { 255 } else { 0 }])
    })
}

fn disc() -> RgbaImage {
    mask(256, |point| point.distance(Vec2::splat(0.5)) < 0.4)
}

#[track_caller]
fn traced(file: &[u8]) -> Baked {
    let mut sweep = quick_sweep();
    sweep.slack = 8e-3;
    let (baked, tally) = judge(file, &Options::default(), &sweep);
    assert!(tally.is_exact_within(1e-3), "{tally:?}");
    baked
}

fn bake(file: &[u8], edit: impl FnOnce(&mut Options)) -> Result<Baked, volgen::Error> {
    let mut options = Options::default();
    edit(&mut options);
    bake_gltf(&Gltf::from_bytes(file).unwrap(), &options)
}

#[test]
fn random_blobs_are_traced_under_any_wrap_and_transform() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let waves: [Vec2; 3] = std::array::from_fn(|_| Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 24.0);
        let image = mask([8, 64, 300][rng.usize(..3)], |point| {
            waves.iter().map(|wave| point.dot(*wave).sin()).sum::<f32>() > 0.2
        });
        let file = staged(card(rng.u32(1..4)), &image, |stage| {
            let mut wrap = || rng.choice([10497, 33648, 33071]);
            (stage.json["samplers"], stage.json["textures"][0]["sampler"]) =
                (json!([{ "wrapS": wrap(), "wrapT": wrap() }]), json!(0));
            let transform = json!({ "offset": [rng.f32() - 1.0, rng.f32()], "rotation": 6.0 * rng.f32(), "scale": [1.0 + rng.f32(), -1.0 - rng.f32()] });
            if seed % 4 > 0 {
                stage.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
                    json!({ "KHR_texture_transform": transform });
            }
        });
        traced(&file);
    }
}

#[test]
fn a_disc_takes_few_triangles_in_one_piece() {
    let file = staged(card(3), &disc(), |_| {});
    let mesh = &traced(&file).meshes[0];
    assert!((40..130).contains(&mesh.faces), "{}", mesh.faces);
    // A crack between neighbours would add to the open edges of the rim.
    assert_eq!(mesh.repairs.open_edges, mesh.faces / 2 + 2);
    assert!(faces(&bake(&file, |options| options.casting.alpha_tolerance = 8.0).unwrap()) < mesh.faces * 2 / 3);
}

#[test]
fn texture_rotation_and_the_second_set_of_coordinates_are_honoured() {
    let file = staged(card(1), &mask(64, |point| point.x < 0.5), |stage| {
        let attributes = &mut stage.json["meshes"][0]["primitives"][0]["attributes"];
        attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"].take();
        let transform = json!({ "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1 });
        stage.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({ "KHR_texture_transform": transform });
    });
    let scene = traced(&file).glb.to_scene().unwrap();
    assert!(scene.meshes[0].primitives[0].mesh.positions.iter().all(|position| position[1] < 0.51));
}

#[test]
fn vertex_alpha_is_traced_with_and_without_a_texture() {
    for image in [disc(), mask(1, |_| true)] {
        let file = staged(card(1), &image, |stage| {
            let colors = stage.builder.attribute([0.0, 0.4, 0.7, 1.0].map(|alpha| [1.0, 1.0, 1.0, alpha]).to_vec());
            (
                stage.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"],
                stage.json["materials"][0]["alphaMode"],
            ) = (json!(colors), json!("BLEND"));
        });
        assert!(faces(&traced(&file)) >= 6);
    }
}

#[test]
fn wires_of_one_texel_keep_their_shadow() {
    let net = RgbaImage::from_fn(256, 256, |x, y| {
        Rgba([9, 9, 9, if (x + y) % 16 == 0 || (x + 256 - y) % 16 == 0 { 255 } else { 0 }])
    });
    let (_, tally) = judge(&staged(card(1), &net, |_| {}), &Options::default(), &Default::default());
    assert!(tally.overlap > 0.45, "{tally:?}");
}

#[test]
fn a_clamped_decal_on_a_large_face_is_cheap() {
    let mut wall = card(1);
    wall.uvs.iter_mut().flatten().for_each(|value| *value = (*value - 0.5) * 800.0);
    let file = staged(wall, &frond(256), |stage| {
        (stage.json["samplers"], stage.json["textures"][0]["sampler"]) =
            (json!([{ "wrapS": 33071, "wrapT": 33071 }]), json!(0));
    });
    assert!((100..2000).contains(&faces(&bake(&file, |_| {}).unwrap())));
}

#[test]
fn opaque_faces_stay_and_clear_ones_go() {
    let solid = |factor: f32| {
        let uvs = cube().positions.iter().map(|p| [0.25 + p[0] / 2.0, 0.5 + p[1] / 2.0]).collect();
        staged(Card { shape: cube(), uvs }, &mask(512, |point| point.x < 0.5), |stage| {
            stage.json["materials"][0]["alphaMode"] = json!("BLEND");
            stage.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] = json!(factor);
            stage.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
                json!({ "KHR_texture_transform": { "scale": [0.999, 1] } });
        })
    };
    assert_eq!([0.9, 0.3].map(|factor| faces(&traced(&solid(factor)))), [12, 0]);
}

#[test]
fn a_deforming_card_stays_joined_across_a_texture_seam() {
    let mut both = Card::copies(
        1,
        |u, v| vec3(u, v, 0.0),
        [0.0, 1.0].map(|x| Affine3A::from_translation(Vec3::X * x)).into_iter(),
    );
    both.shape = skinned(both.shape, [0, 1], |point| point.y);
    // The right-hand card is wholly solid, and the left-hand one a band that meets it.
    both.uvs[4..].fill([0.5, 0.5]);
    let file = staged(both, &mask(256, |point| (point.y - 0.5).abs() < 0.25), |stage| {
        let joints = [(); 2].map(|()| stage.node(None, json!({})));
        stage.animate(joints[1], "translation", 1.0, vec![[0.0, 0.0, 1.0]; 2]);
        (stage.json["skins"], stage.json["nodes"][0]["skin"]) = (json!([{ "joints": joints }]), json!(0));
    });
    let mesh = &traced(&file).meshes[0];
    assert_eq!(mesh.repairs.open_edges, mesh.faces / 2 + 2);
}

#[test]
fn webp_reads_as_png_does() {
    let mut stage = Stage::default();
    let mesh = card(1).add(&mut stage, "leaf", &disc(), ImageFormat::WebP);
    stage.place(mesh, Vec3::ZERO, 0.0);
    stage.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    assert_eq!(traced(&stage.finish()).glb.to_vec(), traced(&staged(card(1), &disc(), |_| {})).glb.to_vec());
}

/// The two files hold the mask below, in both Basis Universal codecs.
#[test]
fn ktx2_reads_as_png_does() {
    let image = mask(64, |point| point.y < 0.25 || point.x < 0.5);
    for encoded in [&include_bytes!("images/etc1s.ktx2")[..], include_bytes!("images/uastc.ktx2")] {
        let file = staged(card(1), &image, |stage| {
            stage.json["images"][0] =
                json!({ "bufferView": stage.builder.view(encoded.to_vec()), "mimeType": "image/ktx2" });
            stage.json["textures"][0] = json!({ "extensions": { "KHR_texture_basisu": { "source": 0 } } });
        });
        assert_eq!(traced(&file).glb.to_vec(), traced(&staged(card(1), &image, |_| {})).glb.to_vec());
    }
}

#[test]
fn a_cut_out_can_be_a_proxy() {
    let file = staged(card(20), &frond(512), |_| {});
    let baked = bake(&file, |options| options.budget = Some(Budget::Faces(200))).unwrap();
    assert!(faces(&baked) <= 200 && baked.quality.unwrap().overlap > 0.75, "{:?}", baked.quality);
}

#[test]
fn materials_and_nodes_can_be_left_out() {
    let file = staged(card(1), &disc(), |stage| _ = stage.prop("Crate.001", cube()));
    let count = |edit: fn(&mut Options)| faces(&bake(&file, edit).unwrap());
    assert_eq!(count(|options| options.casting.alpha = Alpha::Ignore), 16);
    assert_eq!(count(|options| options.casting.alpha = Alpha::Skip), 12);
    assert_eq!(count(|options| options.casting.exclude_materials = vec!["le?f".into()]), 12);
    assert_eq!(count(|options| options.casting.exclude_nodes = vec!["Crate*".into(), "leaf".into()]), 0);
}

#[test]
fn broken_images_and_endless_tiling_are_named() {
    let broken =
        staged(card(1), &disc(), |stage| stage.json["images"][0] = json!({ "name": "leaf.png", "bufferView": 1 }));
    let error = bake(&broken, |_| {}).err().unwrap();
    assert!(matches!(error.cause, Cause::Image(_)) && error.to_string().contains("leaf.png"), "{error}");
    assert!(bake(&broken, |options| options.casting.alpha = Alpha::Ignore).is_ok());

    let mut tiled = card(1);
    tiled.uvs.iter_mut().flatten().for_each(|value| *value *= 1e5);
    let error = bake(&staged(tiled, &disc(), |_| {}), |_| {}).err().unwrap();
    assert!(
        matches!(error.cause, Cause::CutOutTooDetailed) && error.to_string().starts_with("material 0 \"leaf\""),
        "{error}"
    );
}

#[test]
#[ignore = "needs VOLGEN_CORPUS"]
fn real_cut_outs_agree_with_rays() {
    let mut traced_files = 0;
    for path in volgen_tools::corpus::valid_files() {
        let source = Gltf::open(&path).unwrap();
        if source
            .casters(&Default::default())
            .is_ok_and(|scene| scene.materials.iter().any(|own| own.texture.is_some()))
        {
            let mut sweep = quick_sweep();
            sweep.slack = 5e-3;
            let (_, tally) = crate::support::judge_gltf(&source, &Options::default(), &sweep);
            assert!(tally.is_exact_within(2e-3), "{}: {tally:?}", path.display());
            traced_files += 1;
        }
    }
    assert!(traced_files > 0);
}
