//! Drives the real window under Xvfb.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use volgen_tools::folder::Folder;
use volgen_tools::shapes::{cube, torus};
use volgen_tools::stage::model;

use crate::support::VIEWER;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(120), "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

#[test]
fn the_window_draws_orbits_reloads_and_bakes() {
    let folder = Folder::default().with("out/thing.glb", model(cube()));
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "640x400x24", "-nolisten", "tcp", "-fbdir"]).arg(folder.path(""));
    let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |args: &str| {
        Command::new("xdotool").env("DISPLAY", &display).args(args.split(' ')).output().unwrap().status.success()
    };
    // The part of the screen that shows the picture: four bytes a pixel, after a header.
    let picture = || {
        let dump = folder.read("Xvfb_screen0");
        dump[dump.len() - 640 * 400 * 4..].chunks(640 * 4).flat_map(|row| row[4 * 270..].to_vec()).collect::<Vec<u8>>()
    };
    let changed_since =
        |before: &[u8]| picture().iter().zip(before).filter(|(a, b)| a.abs_diff(**b) > 16).count() > 20_000;

    let mut viewer = folder.command(VIEWER, "out/thing.glb --size 380x400");
    let _viewer = Running(viewer.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn().unwrap());
    wait_until("it opens", || xdotool("search --name thing.glb,.12.faces"));
    wait_until("it draws", || picture().iter().filter(|&&value| (150..250).contains(&value)).count() > 150_000);

    let before = picture();
    assert!(xdotool(
        "mousemove 560 350 sleep 0.3 mousedown 1 sleep 0.3 mousemove 520 340 sleep 0.3 mousemove 460 320 sleep 0.3 mouseup 1"
    ));
    wait_until("it orbits", || changed_since(&before));

    let before = picture();
    folder.write("out/thing.glb", model(torus(400)));
    wait_until("it reloads", || xdotool("search --name thing.glb,.400.faces") && changed_since(&before));

    std::fs::remove_dir_all(folder.path("out")).unwrap();
    std::thread::sleep(Duration::from_secs(1));
    folder.write("out/thing.glb", model(torus(1600)));
    wait_until("it reloads from a folder that was remade", || xdotool("search --name thing.glb,.1600.faces"));

    // A press that falls within one frame moves no slider, so it is repeated.
    wait_until("the slider bakes a proxy", || {
        xdotool(
            "mousemove 60 252 sleep 0.3 mousedown 1 sleep 0.5 mouseup 1 sleep 1 search --name thing.glb,.[0-9]{2,3}.faces",
        )
    });
}
