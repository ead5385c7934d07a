//! However a `.gltf` is spelled, and wherever it lies, it gives the same bytes.

use volgen_tools::files::separated;

use crate::support::{Folder, RunsVolgen};

#[test]
fn respellings_give_the_same_shadow() {
    let spelled = |uri: &str| separated(volgen_assets::DEMO, uri).0;
    let (clean, buffer) = separated(volgen_assets::DEMO, "data/a.bin");
    let folder = ["data/a.bin", "data/zażółć ❤.bin", "data/10%.bin", "data/a%20b.bin"]
        .iter()
        .fold(Folder::default(), |folder, name| folder.with(name, &buffer));
    let shadow = |text: &str| {
        folder.write("модель.gltf", text);
        folder.run("build модель.gltf").exits(0);
        folder.read("модель.shadow.glb")
    };
    let elsewhere = Folder::default().with("demo.glb", volgen_assets::DEMO);
    elsewhere.run("build demo.glb").exits(0);
    let variants = [
        clean.clone(),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}\n\n"),
        clean.replace("\"componentType\": 5126", "\"componentType\": 5.126E3"),
        clean.replace("\"mesh\": 0", "\"mesh\": 0.0"),
        clean.replace(" 1.75,", " 175e-2,"),
        clean.replace("\"asset\"", "\"extras\": null, \"\\u0061sset\""),
        spelled("data\\a.bin"),
        spelled("./data%5Ca.bin"),
        spelled("data/zażółć ❤.bin"),
        spelled("data/za%C5%BC%C3%B3%C5%82%C4%87%20%E2%9D%A4.bin"),
        spelled("data/10%.bin"),
        spelled("data/a%20b.bin"),
    ];
    for (index, text) in variants.iter().enumerate() {
        assert_eq!(*text == clean, index == 0);
        assert!(shadow(text) == elsewhere.read("demo.shadow.glb"), "variant {index}");
    }
}
