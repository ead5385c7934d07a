//! Output is whole or absent, whatever goes wrong.
#![cfg(target_os = "linux")]

use volgen_tools::shapes::{sheet, torus};
use volgen_tools::stage::{Stage, model};

use crate::support::{Folder, RunsVolgen};

fn folder() -> Folder {
    Folder::default().with("a.glb", model(torus(20_000))).with("out/a.glb", "old")
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!((folder.list("out"), folder.read("out/a.glb")), (vec!["a.glb".to_owned()], b"old".to_vec()));
}

#[test]
fn a_full_disk_leaves_the_old_output() {
    let folder = folder();
    folder.shell("trap '' XFSZ; ulimit -f 100; $VOLGEN build a.glb -o out/a.glb").exits(4).says("out/a.glb");
    assert_untouched(&folder);
    folder.run("build a.glb -o /dev/full").exits(4).says("No space");
}

#[test]
fn a_kill_in_mid_write_leaves_nothing() {
    let folder = folder();
    // Passing the limit on a file's size is a fatal signal.
    folder.shell("ulimit -c 0 -f 100; $VOLGEN build a.glb -o out/a.glb; exit $?").exits(128 + 25);
    assert_untouched(&folder);
}

#[test]
fn a_read_only_folder_is_a_failed_write() {
    let folder = folder();
    // Root ignores permissions until it gives up that right.
    let script = "chmod a-w out; ((EUID)) || drop='setpriv --bounding-set -dac_override'; $drop $VOLGEN build a.glb -o out/a.glb; code=$?; chmod u+w out; exit $code";
    folder.shell(script).exits(4).says("Permission denied");
    assert_untouched(&folder);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = folder();
    let mut command = folder.command(crate::support::VOLGEN, "inspect a.glb");
    let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(4));
}

#[test]
fn runs_at_once_do_not_corrupt_each_other() {
    let folder =
        (0..12).fold(Folder::default(), |folder, k| folder.with(&format!("in/{k}.glb"), model(torus(3000 + 100 * k))));
    folder
        .shell("for layout in quads hull edges; do $VOLGEN build in --out-dir out --layout $layout & runs+=($!); done; for run in ${runs[@]}; do wait $run || exit; done")
        .exits(0);
    (0..12).for_each(|k| _ = folder.run(&format!("check out/{k}.shadow.glb")).exits(0));
    // Whichever run wrote last, the cache does not vouch for another's files.
    folder.run("build in --out-dir out --layout hull").exits(0);
    folder.run("build in --out-dir fresh --layout hull").exits(0);
    assert!(
        (0..12).all(|k| folder.read(&format!("out/{k}.shadow.glb")) == folder.read(&format!("fresh/{k}.shadow.glb")))
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let mut stage = Stage::default();
    stage.prop("evil\x1b[2J\u{9b}\r\x7f", sheet());
    let folder = Folder::default().with("a\x1b.glb", stage.finish());
    let commands = [("build", 0), ("inspect", 0), ("inspect --json", 0), ("check", 1), ("check --json", 1)];
    for (command, code) in commands.into_iter().chain([("build --exclude-node \x1b", 0)]) {
        let run = folder.run(&format!("{command} a\x1b.glb")).exits(code).says("\\u");
        assert!(!(run.stdout + &run.stderr).contains(['\x1b', '\u{9b}', '\r', '\x7f']), "{command}");
    }
    assert_eq!(folder.run("inspect --json a\x1b.glb").json()["meshes"][0]["name"], "evil\x1b[2J\u{9b}\r\x7f");
}

#[test]
fn a_report_never_replaces_the_buffer_of_an_input_that_failed() {
    let folder = Folder::default().with_gltf("a", &model(sheet())).with("a.bin", "cut short");
    folder.run("build a.gltf --report a.bin").exits(4).says("truncated").says("it is no report");
    assert_eq!(folder.read("a.bin"), b"cut short");
    for _ in 0..2 {
        folder.run("build a.gltf --report r.json").exits(3);
    }
}

#[test]
fn no_output_replaces_an_image_that_was_not_opened() {
    let folder = Folder::default().with("a.glb", model(sheet())).with("bark.PNG", "pixels");
    for flag in ["-o", "--report", "--depfile"] {
        folder.run(&format!("build a.glb {flag} bark.PNG")).exits(2).says(flag);
        assert_eq!(folder.read("bark.PNG"), b"pixels");
    }
}
