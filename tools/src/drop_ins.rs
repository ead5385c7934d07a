//! Translates the drop-in extrusion from WGSL to GLSL ES 3.0 and HLSL.

use anyhow::{Context, Result};
use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// GLSL is written only for an entry point, and only with the functions that it calls.
const ENTRY: &str = "@vertex fn main() -> @builtin(position) vec4f {
    return volgen_extrude(volgen_rigid_normal(mat3x3f(), vec3f()), volgen_posed_normal(vec3f(), vec3f(), vec3f()), vec4f(), 0.0);
}";
const BANNER: &str = "// Generated from extrude.wgsl by `cargo run -p volgen-tools --bin make-shaders`.\n";
const HLSL_MATRICES: &str = "// `model[i]` is the image of axis i. If you transform by mul(M, v), as Unity does, pass transpose((float3x3)M).\n";

/// The name and the text of each translation.
pub fn translate(wgsl: &str) -> Result<[(&'static str, String); 2]> {
    let module = naga::front::wgsl::parse_str(&[wgsl, ENTRY].concat())?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;

    let (mut es, mut d3d) = (String::new(), String::new());
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let stage =
        glsl::PipelineOptions { shader_stage: naga::ShaderStage::Vertex, entry_point: "main".into(), multiview: None };
    glsl::Writer::new(&mut es, &module, &info, &options, &stage, Default::default())?.write()?;
    hlsl::Writer::new(&mut d3d, &Default::default(), &Default::default()).write(&module, &info, None)?;
    Ok([
        ("extrude.glsl", format!("{BANNER}{}", functions(wgsl, &es)?)),
        ("extrude.hlsl", format!("{BANNER}{HLSL_MATRICES}{}", functions(wgsl, &d3d)?)),
    ])
}

/// Each function of the WGSL as it was translated, under its own comment.
fn functions(wgsl: &str, translated: &str) -> Result<String> {
    let function = |paragraph: &str| {
        let (comment, rest) = paragraph.split_once("\nfn ").context("each function has a comment")?;
        let name = rest.split('(').next().unwrap_or_default();
        let at = translated.find(&format!(" {name}(")).with_context(|| format!("{name} was not translated"))?;
        let start = translated[..at].rfind('\n').map_or(0, |end| end + 1);
        let (body, _) = translated[start..].split_once("\n}\n").context("the function ends")?;
        Ok(format!("\n{comment}\n{body}\n}}\n"))
    };
    wgsl.split("\n\n").map(function).collect()
}
