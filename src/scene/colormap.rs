//! Maps a share from 0 to 1 to a color.

use std::str::FromStr;

use super::Color;
use crate::error::{Error, Result, ensure, invalid, quoted};

const MAX_STOP_COUNT: usize = 16;

/// matplotlib's names.
const GRADIENTS: [(&str, colorous::Gradient); 34] = {
    use colorous::*;
    [
        ("viridis", VIRIDIS),
        ("plasma", PLASMA),
        ("inferno", INFERNO),
        ("magma", MAGMA),
        ("cividis", CIVIDIS),
        ("turbo", TURBO),
        ("cubehelix", CUBEHELIX),
        ("greys", GREYS),
        ("blues", BLUES),
        ("greens", GREENS),
        ("reds", REDS),
        ("oranges", ORANGES),
        ("purples", PURPLES),
        ("bugn", BLUE_GREEN),
        ("bupu", BLUE_PURPLE),
        ("gnbu", GREEN_BLUE),
        ("orrd", ORANGE_RED),
        ("pubu", PURPLE_BLUE),
        ("pubugn", PURPLE_BLUE_GREEN),
        ("purd", PURPLE_RED),
        ("rdpu", RED_PURPLE),
        ("ylgn", YELLOW_GREEN),
        ("ylgnbu", YELLOW_GREEN_BLUE),
        ("ylorbr", YELLOW_ORANGE_BROWN),
        ("ylorrd", YELLOW_ORANGE_RED),
        ("rdbu", RED_BLUE),
        ("rdgy", RED_GREY),
        ("rdylbu", RED_YELLOW_BLUE),
        ("rdylgn", RED_YELLOW_GREEN),
        ("spectral", SPECTRAL),
        ("brbg", BROWN_GREEN),
        ("piyg", PINK_GREEN),
        ("prgn", PURPLE_GREEN),
        ("puor", PURPLE_ORANGE),
    ]
};
/// Further names of matplotlib, approximated by evenly spaced colors.
const STOP_LISTS: [(&str, &str); 9] = [
    ("gray", "black,white"),
    ("grey", "black,white"),
    ("binary", "white,black"),
    ("cool", "cyan,magenta"),
    ("bwr", "blue,white,red"),
    ("seismic", "#00004d,blue,white,red,maroon"),
    ("coolwarm", "#3b4cc0,#8db0fe,#dddddd,#f4987a,#b40426"),
    ("hot", "#0b0000,#5e0000,#b20000,#ff0800,#ff5c00,#ffb000,#ffff06,#ffff82,white"),
    ("jet", "navy,blue,#0080ff,cyan,#80ff80,yellow,#ff8000,red,maroon"),
];

/// A color map. Parses from one of matplotlib's names, with `_r` to reverse it, or from CSS colors
/// such as `navy,gold`, which are blended in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colormap {
    source: Source,
    is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// An index into [`GRADIENTS`].
    Gradient(u8),
    /// The colors, and how many of them are used.
    Stops([Color; MAX_STOP_COUNT], u8),
}

impl Colormap {
    /// The default for values of one sign.
    pub const VIRIDIS: Self = Self { source: Source::Gradient(0), is_reversed: false };
    /// The default for values of both signs: `RdBu_r`, from blue through white to red.
    pub const DIVERGING: Self = Self { source: Source::Gradient(25), is_reversed: true };

    /// The color at `share`, which is clamped to 0 to 1.
    pub fn get_color(self, share: f64) -> Color {
        let share = if self.is_reversed { 1.0 - share } else { share }.clamp(0.0, 1.0);
        match self.source {
            Source::Gradient(index) => {
                let colorous::Color { r, g, b } =
                    GRADIENTS[usize::from(index)].1.eval_continuous(share);
                Color([r, g, b, 255])
            }
            Source::Stops(stops, count) => {
                let position = share * f64::from(count - 1);
                let index = (position as usize).min(usize::from(count) - 2);
                stops[index].mix(stops[index + 1], position - index as f64)
            }
        }
    }
}

impl FromStr for Colormap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let (name, is_reversed) =
            name.strip_suffix("_r").map_or((&name[..], false), |name| (name, true));
        if let Some(index) = GRADIENTS.iter().position(|it| it.0 == name) {
            // matplotlib's PuOr starts at orange.
            let is_reversed = is_reversed != (name == "puor");
            return Ok(Self { source: Source::Gradient(index as u8), is_reversed });
        }
        let list = STOP_LISTS.iter().find(|it| it.0 == name).map_or(name, |it| it.1);
        let colors: Result<Vec<Color>> =
            split_colors(list).map(|color| color.trim().parse()).collect();
        let colors = colors.ok().filter(|it| it.len() > 1 && it.iter().all(|color| color.is_opaque())).ok_or_else(|| {
            invalid!("{} is no color map; pass a name such as viridis, magma or coolwarm, or CSS colors such as navy,gold", quoted(text))
        })?;
        ensure!(
            colors.len() <= MAX_STOP_COUNT,
            "a color map takes at most {MAX_STOP_COUNT} colors"
        );
        let stops = std::array::from_fn(|index| colors[index.min(colors.len() - 1)]);
        Ok(Self { source: Source::Stops(stops, colors.len() as u8), is_reversed })
    }
}

/// Splits at the commas outside parentheses, so that `rgb(1, 2, 3)` stays whole.
pub(crate) fn split_colors(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_color_lists_give_their_colors() {
        let get_color = |text: &str, share| text.parse::<Colormap>().unwrap().get_color(share);
        assert_eq!(get_color("viridis", 0.0), Color::hex(0x440154));
        assert_eq!(get_color("Viridis_r", 0.0), Color::hex(0xfde725));
        assert_eq!(get_color("black, rgb(200, 100, 0)", 0.5), Color::hex(0x643200));
        assert_eq!("RdBu_r".parse::<Colormap>().unwrap(), Colormap::DIVERGING);
        assert!(STOP_LISTS.iter().all(|(name, _)| name.parse::<Colormap>().is_ok()));
        assert!(
            ["navy", "virdis", "red,transparent"].iter().all(|it| it.parse::<Colormap>().is_err())
        );
    }
}
