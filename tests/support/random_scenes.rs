//! Writes random scenes for the browser tests: `random_scenes COUNT STEP`.

mod random_scene;

use puzzlereel::Options;
use puzzlereel::output::Size;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, count, step] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give COUNT and STEP".into());
    };
    let (count, step): (u64, f64) = (count.parse()?, step.parse()?);
    let options = Options { size: Some(Size::Exact(640, 400)), bare: true, ..Options::default() };
    for seed in 0..count {
        let mut scene = random_scene::random_scene(seed);
        for (ending, still) in
            [(".png", step), (".svg", step), (".html", step), ("-whole.png", step.floor())]
        {
            scene.still = still;
            puzzlereel::write(&scene, format!("{seed}{ending}"), &options)?;
        }
        // One with many cells is refused as too rich.
        let film = puzzlereel::write(&scene, format!("{seed}.anim.svg"), &options);
        film.err().filter(|error| !error.is_bad_input()).map_or(Ok(()), Err)?;
    }
    Ok(())
}
