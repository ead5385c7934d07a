//! Prints the baking tables in Markdown. Every ratio compares two timings of this one run.

mod arrays;
mod folder;
mod inputs;
mod interfaces;
mod memory;
mod process;
mod proxies;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(about = "Times volgen's baking beside meshoptimizer")]
struct Args {
    /// glTF files, or folders of them, to time as well. Those under 1,000 triangles are passed over.
    files: Vec<PathBuf>,
    /// The largest generated mesh, in triangles.
    #[arg(long, default_value_t = 10_000_000)]
    largest: usize,
    /// The tables to print [default: all].
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Table>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Adjacency,
    Layouts,
    Threads,
    Growth,
    Process,
    Folder,
    Interfaces,
    ProxyQuality,
    ProxySpeed,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let files: Vec<PathBuf> = args.files.iter().flat_map(|path| volgen::cli::search::sources(path)).collect();
    for table in Table::value_variants().iter().filter(|table| args.only.is_empty() || args.only.contains(table)) {
        match table {
            Table::Adjacency => arrays::adjacency(&files, args.largest),
            Table::Layouts => arrays::layouts(args.largest / 10),
            Table::Threads => arrays::threads(args.largest),
            Table::Growth => arrays::growth(args.largest),
            Table::Process => process::table(args.largest / 5, &files)?,
            Table::Folder => folder::table()?,
            Table::Interfaces => interfaces::table(&files)?,
            Table::ProxyQuality => proxies::quality(&files)?,
            Table::ProxySpeed => proxies::speed(args.largest / 10)?,
        }
        println!();
    }
    Ok(())
}
