//! A display list as SVG markup, for a still picture, an animation and the page.

/// Appends to a `String`, which cannot fail.
macro_rules! put {
    ($markup:expr, $($text:tt)*) => {{ let _ = std::fmt::Write::write_fmt(&mut $markup, format_args!($($text)*)); }};
}

pub(crate) mod film;
mod layers;
mod markup;
mod text;

use std::io;

use hashbrown::HashMap;

use self::markup::{Short, paint};
pub(crate) use self::markup::{bounds, path_data, transform};
use crate::scene::{Placement, Rect};
use crate::stage::rig::{Motion, Part};
use crate::stage::{Drawing, Figure, Item};
use crate::text::Font;

/// A path with less data is written wherever it occurs, and a longer one is defined once.
const SHORTEST_SHARED: usize = 50;

/// Attributes for the root element, which everything here relies on.
pub(crate) fn root_style(font: &Font) -> String {
    let families = font.css_families();
    format!(
        r#"font-family="{families}" font-weight="500" stroke-linecap="round" stroke-linejoin="round""#
    )
}

/// Markup under way.
pub(crate) struct Svg<'a> {
    /// A page keeps its text as text, and has a script to draw its layers in full.
    is_page: bool,
    markup: String,
    /// Glyphs, tiles and clips, each once.
    definitions: String,
    /// The number of each definition, by its markup.
    defined: HashMap<String, usize>,
    /// The same for glyphs, by their address, which spares writing them out to look them up.
    glyphs: HashMap<usize, usize>,
    /// The attributes of the group written last by [`Self::styled`], and where it ends.
    last_style: (String, usize),
    /// What changes about each group that has a `data-live`, which is its index.
    pub motions: Vec<Motion<'a>>,
}

impl<'a> Svg<'a> {
    pub fn new(is_page: bool) -> Self {
        Self {
            is_page,
            markup: String::new(),
            definitions: String::new(),
            defined: HashMap::new(),
            glyphs: HashMap::new(),
            last_style: Default::default(),
            motions: Vec::new(),
        }
    }

    /// Hands over the markup written so far, after the definitions that it has added.
    pub fn take(&mut self) -> String {
        self.last_style = Default::default();
        let markup = std::mem::take(&mut self.markup);
        match std::mem::take(&mut self.definitions) {
            definitions if definitions.is_empty() => markup,
            definitions => format!("<defs>{definitions}</defs>{markup}"),
        }
    }

    /// Defines an element, unless its twin has been, and gives the number in its id `dN`.
    fn define(&mut self, name: &str, rest: &str) -> usize {
        let next = self.defined.len();
        *self.defined.entry(format!("{name}{rest}")).or_insert_with(|| {
            put!(self.definitions, r#"<{name} id="d{next}"{rest}"#);
            next
        })
    }

    /// The markup of some drawings by themselves.
    fn apart(&mut self, drawings: &[Drawing]) -> String {
        let outside = std::mem::take(&mut self.markup);
        self.last_style = Default::default();
        drawings.iter().for_each(|drawing| self.drawing(drawing));
        self.last_style = Default::default();
        std::mem::replace(&mut self.markup, outside)
    }

    /// Opens a group that cuts off its contents.
    fn open_clip(&mut self, clip: Rect) {
        let id = self.define("clipPath", &format!("><rect {}/></clipPath>", bounds(clip)));
        put!(self.markup, r#"<g clip-path="url(#d{id})">"#);
    }

    /// Writes an element in a group with `style`. Neighbours that look alike share the group.
    fn styled(&mut self, style: String, element: &str) {
        if self.last_style.0 == style && self.last_style.1 == self.markup.len() {
            self.markup.truncate(self.markup.len() - "</g>".len());
        } else {
            put!(self.markup, "<g{style}>");
        }
        put!(self.markup, "{element}</g>");
        self.last_style = (style, self.markup.len());
    }

    /// `size` is the picture's.
    pub fn items(&mut self, items: &[Item], size: [u32; 2]) -> io::Result<()> {
        for alike in items.chunk_by(|one, two| one.clip == two.clip) {
            alike[0].clip.inspect(|&clip| self.open_clip(clip));
            for item in alike {
                if self.is_too_rich(&item.drawing) {
                    self.bitmap(item, size)?;
                } else {
                    self.drawing(&item.drawing);
                }
            }
            self.markup.extend(alike[0].clip.map(|_| "</g>"));
        }
        Ok(())
    }

    /// Parts under a group with this class and place.
    pub fn group(&mut self, class: &str, place: Placement, parts: Vec<Part<'a>>) {
        put!(self.markup, r#"<g class="{class}"{}>"#, transform(place));
        self.parts(parts);
        self.markup += "</g>";
    }

    pub fn parts(&mut self, parts: Vec<Part<'a>>) {
        for part in parts {
            match part {
                Part::Drawing(drawing) => self.drawing(&drawing),
                Part::Group { place, opacity, motion, parts } => {
                    put!(
                        self.markup,
                        r#"<g data-live="{}"{}"#,
                        self.motions.len(),
                        transform(place)
                    );
                    if motion.opacity.is_some() {
                        put!(
                            self.markup,
                            r#" fill-opacity="{0}" stroke-opacity="{0}""#,
                            Short(opacity)
                        );
                    }
                    self.markup += ">";
                    self.motions.push(motion);
                    self.parts(parts);
                    self.markup += "</g>";
                }
            }
        }
    }

    fn drawing(&mut self, drawing: &Drawing) {
        match drawing {
            &Drawing::Shape { figure, place, fill, stroke } => {
                match figure {
                    Figure::Box { size: [width, height], radius }
                        if place.scale == 1.0 && place.turn == 0.0 =>
                    {
                        let rect = Rect::new(place.origin[0], place.origin[1], width, height);
                        put!(self.markup, r#"<rect {} rx="{}""#, bounds(rect), Short(radius));
                    }
                    _ => {
                        let data = figure.path().as_ref().map(path_data).unwrap_or_default();
                        // A page is sent compressed, which finds repeats by itself.
                        if self.is_page || data.len() < SHORTEST_SHARED {
                            put!(self.markup, r#"<path d="{data}"{}"#, transform(place));
                        } else {
                            let id = self.define("path", &format!(r#" d="{data}"/>"#));
                            put!(self.markup, r##"<use xlink:href="#d{id}"{}"##, transform(place));
                        }
                    }
                }
                self.markup += &fill
                    .map_or(r#" fill="none""#.into(), |color| paint("fill", color, self.is_page));
                if let Some((color, width)) = stroke {
                    put!(
                        self.markup,
                        r#"{} stroke-width="{}""#,
                        paint("stroke", color, self.is_page),
                        Short(width)
                    );
                }
                self.markup += "/>";
            }
            Drawing::Text(run) if self.is_page || !run.shaped.missing.is_empty() => self.text(run),
            Drawing::Text(run) => self.outlined_text(run),
            Drawing::Lines(view) => self.lines(view),
            Drawing::Cells(view) => self.cells(view),
        }
    }
}
