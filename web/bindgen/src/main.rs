//! `narabe-bindgen MODULE FOLDER` turns `narabe_host.wasm` into `host.js` and `host_bg.wasm`, as
//! `wasm-bindgen --target web` does. That program also holds a test runner with a web server, and
//! takes far longer to compile.
//!
//! It also writes the module as `host_bg.wasm.gz`. Zopfli packs it 4% tighter than gzip does.

use std::env;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &Vec::from_iter(env::args_os().skip(1))[..] else {
        bail!("usage: narabe-bindgen MODULE FOLDER");
    };
    let stem = Path::new(module).file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.trim_start_matches("narabe_");
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    let folder = Path::new(folder);
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let mut packed = Vec::new();
    let plain = File::open(folder.join(format!("{name}_bg.wasm")))?;
    zopfli::compress(options, zopfli::Format::Gzip, plain, &mut packed)?;
    Ok(fs::write(folder.join(format!("{name}_bg.wasm.gz")), packed)?)
}
