//! Shapes text through parley, and turns to the system's fonts only for what the others lack.

use std::sync::Arc;

use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use hashbrown::{HashMap, HashSet};
use parley::{
    FontContext, FontFamily, FontFamilyName, FontFeatures, FontWeight, Layout, LayoutContext,
    OverflowWrap, StyleProperty,
};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::Path;

use super::outline::{draws, outline};
use super::{Glyph, Shaped, Style};

/// Under names of our own, so that a system's Inter never stands in for ours.
const BUILT_IN: [(&str, &[u8]); 3] = [
    ("puzzlereel text", include_bytes!("../../assets/fonts/Inter-Medium.ttf")),
    ("puzzlereel text", include_bytes!("../../assets/fonts/Inter-Bold.ttf")),
    ("puzzlereel symbols", include_bytes!("../../assets/fonts/DejaVuSans-Symbols.ttf")),
];
const OWN: &str = "puzzlereel own";
/// The size at which text is shaped. It is large so that no rounding shows.
const EM: f32 = 1000.0;
/// Keeps a line that starts with a Latin word in its right-to-left paragraph.
const RIGHT_TO_LEFT_MARK: &str = "\u{200f}";

/// A font's file and index, whether it is bold, which picks a variable font's weight, and a glyph.
type GlyphKey = (u64, u32, bool, u32);

pub(super) struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    /// In the order in which they are asked.
    families: Vec<FontFamilyName<'static>>,
    outlines: HashMap<GlyphKey, Option<Arc<Path>>>,
    has_system_fonts: bool,
    /// The characters that every font has been asked for.
    sought: HashSet<char>,
}

impl Shaper {
    pub fn new() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut shaper = Self {
            fonts: FontContext { collection, source_cache: SourceCache::default() },
            layouts: LayoutContext::new(),
            families: Vec::new(),
            outlines: HashMap::new(),
            has_system_fonts: false,
            sought: HashSet::new(),
        };
        for (family, bytes) in BUILT_IN {
            shaper.register(family, Blob::new(Arc::new(bytes)));
            shaper.families.push(FontFamilyName::named(family));
        }
        shaper.families.dedup();
        shaper
    }

    fn register(&mut self, family: &str, file: Blob<u8>) {
        let named = FontInfoOverride { family_name: Some(family), ..Default::default() };
        self.fonts.collection.register_fonts(file, Some(named));
    }

    /// Gives the font's own name for its family, or nothing if it is no font that we can draw.
    pub fn put_first(&mut self, file: Vec<u8>) -> Option<String> {
        let font = FontRef::from_index(&file, 0).ok()?;
        font.outline_glyphs().format()?;
        let name = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
        let name = name.map(|name| name.to_string()).unwrap_or_default();
        self.register(OWN, file.into());
        self.families.insert(0, FontFamilyName::named(OWN));
        Some(name)
    }

    pub fn shape(&mut self, text: &str, style: Style) -> Shaped {
        loop {
            let shaped = self.shape_with_known_fonts(text, style);
            if !shaped.missing.iter().any(|&character| self.find_more_fonts(character)) {
                return shaped;
            }
        }
    }

    /// Listing the system's fonts takes as long as a whole GIF, so it waits until it is needed.
    /// The system's own choice goes by script, and so misses symbols; then each font is asked.
    fn find_more_fonts(&mut self, character: char) -> bool {
        let FontContext { collection, source_cache } = &mut self.fonts;
        if !std::mem::replace(&mut self.has_system_fonts, true) {
            collection.load_system_fonts();
            return true;
        }
        if !self.sought.insert(character) {
            return false;
        }
        let mut names: Vec<String> = collection.family_names().map(String::from).collect();
        names.sort_by_key(|name| (!name.contains("Sans"), name.clone()));
        let found = names.into_iter().find(|name| {
            let info =
                collection.family_by_name(name).and_then(|family| family.default_font().cloned());
            let file = info.as_ref().and_then(|info| info.load(Some(source_cache)));
            file.zip(info).is_some_and(|(file, info)| {
                FontRef::from_index(file.data(), info.index())
                    .is_ok_and(|font| draws(&font, character))
            })
        });
        found.map(|name| self.families.push(FontFamilyName::Named(name.into()))).is_some()
    }

    fn lay_out(&mut self, text: &str, style: Style, ems: Option<f64>) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(self.families[..].into())));
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        let weight = if style.bold { FontWeight::BOLD } else { FontWeight::MEDIUM };
        builder.push_default(StyleProperty::FontWeight(weight));
        if style.tabular {
            builder
                .push_default(StyleProperty::FontFeatures(FontFeatures::Source("'tnum'".into())));
        }
        let mut layout = builder.build(text);
        layout.break_all_lines(ems.map(|ems| ems.max(0.0) as f32 * EM));
        layout
    }

    fn shape_with_known_fonts(&mut self, text: &str, style: Style) -> Shaped {
        let layout = self.lay_out(text, style, None);
        let (mut glyphs, mut missing, mut x) = (Vec::new(), Vec::new(), 0.0);
        for run in layout.lines().flat_map(|line| line.runs()) {
            for cluster in run.visual_clusters() {
                let (before, mut is_missing, start) = (glyphs.len(), false, x);
                for glyph in cluster.glyphs() {
                    let key = (run.font().data.id(), run.font().index, style.bold, glyph.id);
                    let known = self.outlines.entry(key);
                    let outline = known.or_insert_with(|| outline(&run, glyph.id).map(Arc::new));
                    let at = [x + glyph.x, glyph.y].map(|length| f64::from(length / EM));
                    glyphs.extend(
                        outline
                            .clone()
                            .filter(|_| glyph.id != 0)
                            .map(|outline| Glyph { outline, at }),
                    );
                    is_missing |= glyph.id == 0;
                    x += glyph.advance;
                }
                let characters = &text[cluster.text_range()];
                // A colour emoji takes room, but is a bitmap.
                let is_blank = glyphs.len() == before && x > start && cluster.is_emoji();
                if is_missing || is_blank {
                    missing.extend(characters.chars().next());
                }
            }
        }
        Shaped { text: text.into(), style, width: f64::from(x / EM), glyphs, missing }
    }

    pub fn wrap(&mut self, text: &str, style: Style, ems: f64) -> Vec<String> {
        let layout = self.lay_out(text, style, Some(ems));
        let mark = if layout.is_rtl() { RIGHT_TO_LEFT_MARK } else { "" };
        layout.lines().map(|line| format!("{mark}{}", text[line.text_range()].trim_end())).collect()
    }
}
