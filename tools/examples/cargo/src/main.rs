//! Stands for a game: it loads the baked shadows from `OUT_DIR`.

fn main() -> std::io::Result<()> {
    for entry in std::fs::read_dir(env!("OUT_DIR"))? {
        println!("{}", entry?.path().display());
    }
    Ok(())
}
