//! A glyph's outline as a path.

use parley::Run;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

/// In ems, from the left end of the baseline, with y down. A space has none, nor has a bitmap.
pub(super) fn outline(run: &Run<()>, glyph: u32) -> Option<Path> {
    let font = FontRef::from_index(run.font().data.data(), run.font().index).ok()?;
    let variation =
        run.normalized_coords().iter().map(|axis| NormalizedCoord::from_bits(axis.to_bits()));
    let variation: Vec<_> = variation.collect();
    let mut pen = Pen(PathBuilder::new());
    font.outline_glyphs()
        .get(GlyphId::new(glyph))?
        .draw((Size::unscaled(), &variation[..]), &mut pen)
        .ok()?;
    let scale = 1.0 / f32::from(font.head().ok()?.units_per_em());
    pen.0.finish()?.transform(Transform::from_scale(scale, -scale))
}

/// Whether a font has an outline for `character`.
pub(super) fn draws(font: &FontRef, character: char) -> bool {
    let mut pen = Pen(PathBuilder::new());
    let glyph = font.charmap().map(character).and_then(|glyph| font.outline_glyphs().get(glyph));
    glyph.is_some_and(|glyph| glyph.draw(Size::unscaled(), &mut pen).is_ok()) && !pen.0.is_empty()
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
