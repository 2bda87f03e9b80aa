//! Text as the outlines that the painter draws, or as text for a viewer's own fonts.

use std::sync::Arc;

use minijinja::HtmlEscape;

use super::Svg;
use super::markup::{Bare, Short, paint, path_data, transform};
use crate::scene::{Align, Placement, Point};
use crate::stage::TextRun;
use crate::text::Glyph;

/// Browsers clamp or hint tiny font sizes, so such text is set at this size and scaled down.
const TEXT_SIZE: f64 = 100.0;
const SMALLEST_PLAIN_TEXT: f64 = 8.0;

impl Svg<'_> {
    pub(super) fn outlined_text(&mut self, run: &TextRun) {
        if run.shaped.text.is_empty() {
            return;
        }
        let (words, fill) = (HtmlEscape(&run.shaped.text), paint("fill", run.color, false));
        put!(self.markup, r#"<g aria-label="{words}"{fill}{}>"#, transform(run.start()));
        for glyph in &run.shaped.glyphs {
            let id = self.define_glyph(glyph);
            use_glyph(&mut self.markup, id, glyph.at);
        }
        self.markup += "</g>";
    }

    pub(super) fn define_glyph(&mut self, glyph: &Glyph) -> usize {
        let address = Arc::as_ptr(&glyph.outline).addr();
        let known = self.glyphs.get(&address).copied();
        let id = known.unwrap_or_else(|| {
            self.define("path", &format!(r#" d="{}"/>"#, path_data(&glyph.outline)))
        });
        self.glyphs.insert(address, id);
        id
    }

    pub(super) fn text(&mut self, run: &TextRun) {
        let anchor = run.anchor;
        let (mut position, size) = if anchor.turn == 0.0 && anchor.scale >= SMALLEST_PLAIN_TEXT {
            let [x, y, size] = [anchor.origin[0], anchor.origin[1], anchor.scale]
                .map(|value| (10.0 * value).round() / 10.0);
            (format!(r#" x="{}" y="{}""#, Short(x), Short(y)), size)
        } else {
            (transform(Placement { scale: anchor.scale / TEXT_SIZE, ..anchor }), TEXT_SIZE)
        };
        if let Some(ems) = run.most_width.filter(|ems| self.is_page && ems.is_finite()) {
            put!(position, r#" data-room="{}""#, (ems * size).round());
        }
        let mut style =
            format!(r#"{} font-size="{}""#, paint("fill", run.color, self.is_page), Short(size));
        style += match run.align {
            Align::Left => "",
            Align::Centre => r#" text-anchor="middle""#,
            Align::Right => r#" text-anchor="end""#,
        };
        style.extend(run.shaped.style.bold.then_some(r#" font-weight="bold""#));
        style.extend(run.shaped.style.tabular.then_some(r#" class="tabular""#));
        // Its own first letter, and not the page's language, gives its direction.
        let direction = if self.is_page { "" } else { r#" style="unicode-bidi:plaintext""# };
        self.styled(
            style,
            &format!("<text{position}{direction}>{}</text>", HtmlEscape(&run.shaped.text)),
        );
    }
}

/// `at` is in ems.
pub(super) fn use_glyph(markup: &mut String, id: usize, at: Point) {
    put!(*markup, r##"<use xlink:href="#d{id}""##);
    for (name, ems) in ["x", "y"].into_iter().zip(at).filter(|&(_, ems)| ems != 0.0) {
        put!(*markup, r#" {name}="{}""#, Bare((1000.0 * ems).round() / 1000.0));
    }
    *markup += "/>";
}
