//! `puzzlereel-bindgen MODULE DIRECTORY` writes the module and its JavaScript bindings to DIRECTORY.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, directory] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("pass MODULE and DIRECTORY".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(directory)?;
    // Node reads a `.js` file as an ES module only under such a manifest.
    Ok(std::fs::write(
        std::path::Path::new(directory).join("package.json"),
        r#"{"type":"module"}"#,
    )?)
}
