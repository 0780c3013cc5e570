//! `narabe-bindgen MODULE FOLDER` turns `narabe_host.wasm` into `host.js` and `host_bg.wasm`, as
//! `wasm-bindgen --target web` does. That program also holds a test runner with a web server, and
//! takes far longer to compile.
//!
//! It also writes the module as `host_bg.wasm.xz`, which is a quarter smaller than with gzip.

use std::env;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use lzma_rust2::{CheckType, LzmaOptions, XzOptions, XzWriter};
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
    let plain = fs::read(folder.join(format!("{name}_bg.wasm")))?;
    Ok(fs::write(folder.join(format!("{name}_bg.wasm.xz")), packed(&plain)?)?)
}

fn packed(module: &[u8]) -> io::Result<Vec<u8>> {
    // Code has no alignment, and the weights are numbers of two bytes.
    let lzma_options =
        LzmaOptions { lc: 2, lp: 1, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    // The page's decoder knows no other check.
    let options = XzOptions { lzma_options, check_type: CheckType::Crc32, ..XzOptions::default() };
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(module)?;
    writer.finish()
}
