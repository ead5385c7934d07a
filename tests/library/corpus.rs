//! Real files, from the folder in `VOLGEN_CORPUS`.

use volgen::{Gltf, Layout};
use volgen_tools::corpus::valid_files;

use crate::support::{judge_gltf, options, quick_sweep};

#[test]
#[ignore = "needs VOLGEN_CORPUS"]
fn real_files_are_exact_in_every_layout() {
    for path in valid_files() {
        println!("{}", path.display());
        let source = Gltf::open(&path).unwrap();
        for layout in Layout::ALL {
            let (_, tally) = judge_gltf(&source, &options(layout), &quick_sweep());
            assert!(tally.is_exact_within(0.0), "{layout:?}: {tally:?}");
        }
    }
}
