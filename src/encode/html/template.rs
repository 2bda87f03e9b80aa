//! Renders HTML templates, and bundles our scripts.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use minijinja::Environment;
use serde::Serialize;

/// Renders an HTML template. Values are escaped unless the template marks them safe.
pub(crate) fn render_template(
    template: &str,
    values: minijinja::Value,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let unindented = template.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let page = Environment::new()
        .render_named_str("page.html", &unindented, values)
        .map_err(io::Error::other)?;
    sink.write_all(page.as_bytes())
}

/// JSON that is safe inside a script element, where only `<` could end it.
pub(super) fn to_script_json(data: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(data)?.replace('<', "\\u003c"))
}

/// Joins our own modules into one minified script, without their imports and exports.
pub(crate) fn bundle_modules(modules: &[&'static str]) -> io::Result<String> {
    // A batch, or the web app, writes the same script again and again.
    static BUNDLES: Mutex<Vec<(Vec<&str>, String)>> = Mutex::new(Vec::new());
    let mut bundles = BUNDLES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, script)) = bundles.iter().find(|(sources, _)| sources == modules) {
        return Ok(script.clone());
    }
    let lines = modules.iter().flat_map(|module| module.lines()).map(strip_module_syntax);
    let joined = lines.collect::<io::Result<Vec<_>>>()?.join("\n");
    let script = minifier::js::minify(&joined).map_err(io::Error::other)?.to_string();
    bundles.push((modules.to_vec(), script.clone()));
    Ok(script)
}

/// Fails for any form that would change its meaning in one shared scope.
fn strip_module_syntax(line: &str) -> io::Result<&str> {
    const DECLARATIONS: [&str; 5] = ["function", "async ", "const ", "let ", "class "];
    let stripped = match line.split_once(' ') {
        Some(("import", rest)) => {
            (rest.starts_with('{') && rest.ends_with(".js\";") && !rest.contains(" as "))
                .then_some("")
        }
        Some(("export", rest)) => {
            DECLARATIONS.iter().any(|it| rest.starts_with(it)).then_some(rest)
        }
        _ => Some(line),
    };
    stripped.ok_or_else(|| {
        io::Error::other(format!(
            "cannot bundle '{line}': import names on one line, and export only declarations"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_cannot_be_bundled_is_an_error() {
        let bundle = bundle_modules(&["import { a } from \"./a.js\";\nexport const b = a;"]);
        assert_eq!(bundle.unwrap(), "const b=a;");
        for module in [
            "import {\n  a,\n} from \"./a.js\";",
            "import { a as b } from \"./a.js\";",
            "export { a };",
        ] {
            assert!(bundle_modules(&[module]).is_err(), "{module}");
        }
    }
}
