//! Every command, layout and option, through the library and through the command line.

use std::io::sink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use volgen::verify::{Sweep, closure, compare};
use volgen::{Alpha, Budget, Detail, Gltf, Layout, Options};
use volgen_tools::programs::{output, sibling};
use volgen_tools::shapes::cube;
use volgen_tools::stage::model;
use volgen_tools::timing::{header, on_threads, seconds};

use crate::inputs::triangles_in;
use crate::process::milliseconds;

/// How many of the given files are timed beside a cube, largest first.
const FILES: usize = 3;

/// What the library does for a command. It reads the same files, and writes none.
type Call = fn(&Files) -> Result<()>;

/// In a command, `IN` is the model, and a layout's name its shadow file in that layout.
const ROWS: [(&str, Option<Call>); 29] = [
    ("volgen build IN", Some(|files| bake(files, |_| {}))),
    ("volgen build IN --layout=adjacency", Some(|files| bake(files, |own| own.layout = Layout::Adjacency))),
    ("volgen build IN --layout=edges", Some(|files| bake(files, |own| own.layout = Layout::Edges))),
    ("volgen build IN --layout=hull", Some(|files| bake(files, |own| own.layout = Layout::Hull))),
    ("volgen build IN --alpha=ignore", Some(|files| bake(files, |own| own.casting.alpha = Alpha::Ignore))),
    ("volgen build IN --alpha=skip", Some(|files| bake(files, |own| own.casting.alpha = Alpha::Skip))),
    ("volgen build IN --alpha-tolerance=0", Some(|files| bake(files, |own| own.casting.alpha_tolerance = 0.0))),
    (
        "volgen build IN --exclude-node=*1",
        Some(|files| bake(files, |own| own.casting.exclude_nodes = vec!["*1".into()])),
    ),
    (
        "volgen build IN --exclude-material=*s",
        Some(|files| bake(files, |own| own.casting.exclude_materials = vec!["*s".into()])),
    ),
    ("volgen build IN --ratio=0.4", Some(|files| bake(files, |own| own.budget = Some(Budget::Ratio(0.4))))),
    ("volgen build IN --max-triangles=300", Some(|files| bake(files, |own| own.budget = Some(Budget::Faces(300))))),
    ("volgen build IN --threads=1", Some(|files| on_threads(1, || bake(files, |_| {})))),
    ("volgen build IN --report=r.json --depfile=d --root=.", None),
    ("volgen build IN -o out.gltf", Some(embed)),
    ("volgen build IN -o out.obj", None),
    ("volgen inspect IN", Some(inspect)),
    ("volgen inspect IN --json", None),
    ("volgen check quads", Some(|files| check(files, "quads", false))),
    ("volgen check adjacency", Some(|files| check(files, "adjacency", false))),
    ("volgen check edges", Some(|files| check(files, "edges", false))),
    ("volgen check hull", Some(|files| check(files, "hull", false))),
    ("volgen check quads --source IN", Some(|files| check(files, "quads", true))),
    ("volgen check edges --source IN", Some(|files| check(files, "edges", true))),
    ("volgen demo", None),
    ("volgen-view IN --screenshot=out.png", None),
    ("volgen-view IN --screenshot=out.png --shadow quads", None),
    ("volgen-view IN --screenshot=out.png --technique=zfail", None),
    ("volgen-view IN --screenshot=out.png --technique=pcf", None),
    ("volgen-view IN --mask=out.png --technique=rays", None),
];

/// A model, and a folder that holds its shadow in each layout.
struct Files {
    model: PathBuf,
    folder: tempfile::TempDir,
}

impl Files {
    fn new(model: &Path) -> Result<Self> {
        let files = Self { model: model.canonicalize()?, folder: tempfile::tempdir()? };
        for layout in ["quads", "adjacency", "edges", "hull"] {
            output(&mut files.command(&format!("volgen build IN --layout {layout} -o {layout}"))?)?;
        }
        Ok(files)
    }

    fn command(&self, line: &str) -> Result<Command> {
        let mut words = line.split(' ');
        let mut command = Command::new(sibling(words.next().unwrap_or_default())?);
        command
            .current_dir(&self.folder)
            .args(words.map(|word| if word == "IN" { &self.model } else { Path::new(word) }));
        Ok(command)
    }

    fn time(&self, line: &str, call: Option<Call>) -> Result<String> {
        let needs_output = line.starts_with("volgen build") && !line.contains(" -o ");
        let line = if needs_output { format!("{line} -o out.glb") } else { line.into() };
        let written =
            self.folder.path().join(line.rsplit(' ').next().filter(|name| name.starts_with("out")).unwrap_or("none"));
        let command = milliseconds(&mut self.command(&line)?, &written);
        let library = call.map(|call| 1e3 * seconds(|| call(self).expect("the call succeeds")));
        let rounded = |ms: f64| format!("{ms:.0$}", usize::from(ms < 10.0) + usize::from(ms < 1.0));
        Ok(format!("{} / {}", library.map_or("-".into(), rounded), rounded(command)))
    }
}

pub fn table(given: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut models = vec![folder.path().join("cube.glb")];
    std::fs::write(&models[0], model(cube()))?;
    models.extend(crate::inputs::largest(given, FILES));
    let name = |path: &PathBuf| format!("{}, {}", path.file_stem().unwrap_or_default().display(), triangles_in(path));
    let names: Vec<String> = models.iter().map(name).collect();
    header(&["library / command, ms"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>());
    let files: Vec<Files> = models.iter().map(|model| Files::new(model)).collect::<Result<_>>()?;
    for (line, call) in ROWS {
        let cells: Vec<String> = files.iter().map(|own| own.time(line, call)).collect::<Result<_>>()?;
        println!("| `{line}` | {} |", cells.join(" | "));
    }
    Ok(())
}

fn baked(files: &Files, choose: fn(&mut Options)) -> Result<volgen::Glb> {
    let mut options = Options::default();
    choose(&mut options);
    Ok(volgen::bake_gltf(&Gltf::open(&files.model)?, &options)?.glb)
}

fn bake(files: &Files, choose: fn(&mut Options)) -> Result<()> {
    baked(files, choose).map(drop)
}

fn embed(files: &Files) -> Result<()> {
    Ok(baked(files, |_| {})?.write_embedded_gltf_to(sink())?)
}

fn inspect(files: &Files) -> Result<()> {
    let file = Gltf::open(&files.model)?;
    Ok(file.scene(Detail::Shape)?.meshes.iter().try_for_each(|mesh| volgen::inspect(&mesh.joined()).map(drop))?)
}

fn check(files: &Files, layout: &str, with_source: bool) -> Result<()> {
    let file = Gltf::open(files.folder.path().join(layout))?;
    let shadow = file.scene(Detail::Shape)?;
    for own in shadow.primitives() {
        std::hint::black_box(own.extrusion.as_ref().map(|extrusion| closure(&own.mesh, extrusion)));
    }
    if with_source {
        compare(&Gltf::open(&files.model)?.casters(&Default::default())?, &shadow, &Sweep::default());
    }
    Ok(())
}
