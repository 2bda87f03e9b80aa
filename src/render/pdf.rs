//! Display lists as the pages of a PDF. Each glyph and each tile is defined once.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use hashbrown::HashMap;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Ref, TextStr};
use tiny_skia::{Path, PathSegment};

use super::Outlined;
use super::raster::{Bitmap, straight};
use crate::scene::{Color, Placement, Rect};
use crate::stage::cells::CellsView;
use crate::stage::lines::{LinesView, Stretch};
use crate::stage::{Drawing, Item, TextRun};

/// A document under way.
pub(crate) struct Pdf {
    file: pdf_writer::Pdf,
    next: Ref,
    tree: Ref,
    pages: Vec<Ref>,
    /// By the address of their outline.
    glyphs: HashMap<usize, Ref>,
}

/// A page or a tile under way, with what it names.
struct Canvas {
    content: Content,
    objects: BTreeSet<Ref>,
    /// The alphas of fills and of strokes.
    alphas: BTreeSet<[u8; 2]>,
}

impl Pdf {
    pub fn new() -> Self {
        let mut next = Ref::new(1);
        Self {
            file: pdf_writer::Pdf::new(),
            tree: next.bump(),
            next,
            pages: Vec::new(),
            glyphs: HashMap::new(),
        }
    }

    /// Adds a picture of `size` in pixels, each of which is so many `points` on the page.
    pub fn add_page(
        &mut self,
        items: &[Item],
        size: [u32; 2],
        points: f64,
        background: Option<Color>,
    ) -> io::Result<()> {
        let (mut canvas, whole) = (Canvas::new(), Rect::between([0.0; 2], size.map(f64::from)));
        // On a page, y runs up.
        canvas
            .content
            .transform([points, 0.0, 0.0, -points, 0.0, points * whole.height].map(|it| it as f32));
        if let Some(background) = background {
            canvas.begin(Placement::PIXELS, Some(background), None);
            canvas.rect(whole).fill_nonzero().restore_state();
        }
        for alike in items.chunk_by(|one, two| one.clip == two.clip) {
            canvas.content.save_state();
            alike[0].clip.inspect(|&clip| _ = canvas.rect(clip).clip_nonzero().end_path());
            for item in alike {
                if Outlined::STILL.holds(&item.drawing) {
                    self.draw(&mut canvas, &item.drawing)?;
                } else {
                    self.bitmap(&mut canvas, item, size)?;
                }
            }
            canvas.content.restore_state();
        }
        let ([page, contents], (data, names)) =
            ([self.next.bump(), self.next.bump()], canvas.finish()?);
        self.file.stream(contents, &data).filter(Filter::FlateDecode);
        self.pages.push(page);
        let mut page = self.file.page(page);
        page.parent(self.tree).contents(contents).media_box(bounds(whole.scaled(points, [0.0; 2])));
        names(page.resources());
        Ok(())
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        // pdfLaTeX warns of anything later, and nothing here needs more.
        self.file.set_version(1, 4);
        self.file.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.file.catalog(self.next.bump()).pages(self.tree);
        self.file
            .document_info(self.next.bump())
            .title(TextStr(title))
            .producer(TextStr("puzzlereel"));
        self.file.finish()
    }

    fn draw(&mut self, canvas: &mut Canvas, drawing: &Drawing) -> io::Result<()> {
        match drawing {
            &Drawing::Shape { figure, place, fill, stroke } => {
                let Some(path) = figure.path() else { return Ok(()) };
                // One after the other, as the painter lays them. Together they would knock each other out.
                if fill.is_some() {
                    canvas.begin(place, fill, None);
                    canvas.path(&path).fill_nonzero().restore_state();
                }
                if stroke.is_some() {
                    canvas.begin(place, None, stroke);
                    canvas.path(&path).stroke().restore_state();
                }
            }
            Drawing::Text(run) => self.text(canvas, run)?,
            Drawing::Lines(view) => canvas.lines(view),
            Drawing::Cells(view) => self.cells(canvas, view)?,
        }
        Ok(())
    }

    fn define(&mut self, canvas: Canvas, reach: Rect) -> io::Result<Ref> {
        let (id, (data, names)) = (self.next.bump(), canvas.finish()?);
        let mut form = self.file.form_xobject(id, &data);
        form.bbox(bounds(reach)).filter(Filter::FlateDecode);
        names(form.resources());
        Ok(id)
    }

    fn text(&mut self, canvas: &mut Canvas, run: &TextRun) -> io::Result<()> {
        canvas.begin(run.start(), Some(run.color), None);
        for glyph in &run.shaped.glyphs {
            let address = Arc::as_ptr(&glyph.outline).addr();
            if !self.glyphs.contains_key(&address) {
                let (mut outline, edges) = (Canvas::new(), glyph.outline.bounds());
                outline.path(&glyph.outline).fill_nonzero();
                let reach = Rect::new(
                    edges.x().into(),
                    edges.y().into(),
                    edges.width().into(),
                    edges.height().into(),
                );
                let id = self.define(outline, reach.grown(0.2))?;
                self.glyphs.insert(address, id);
            }
            canvas.place(self.glyphs[&address], [1.0, 0.0, 0.0, 1.0, glyph.at[0], glyph.at[1]]);
        }
        canvas.content.restore_state();
        Ok(())
    }

    fn cells(&mut self, canvas: &mut Canvas, view: &CellsView) -> io::Result<()> {
        let mut tiles = HashMap::new();
        for (tile, [x, y]) in view.shown() {
            if !tiles.contains_key(&tile) {
                let mut face = Canvas::new();
                view.tile(tile, [0.0; 2])
                    .iter()
                    .try_for_each(|drawing| self.draw(&mut face, drawing))?;
                let reach = Rect::between([0.0; 2], [view.side(); 2]).grown(1.0);
                tiles.insert(tile, self.define(face, reach)?);
            }
            canvas.place(tiles[&tile], [1.0, 0.0, 0.0, 1.0, x, y]);
        }
        Ok(())
    }

    fn bitmap(&mut self, canvas: &mut Canvas, item: &Item, size: [u32; 2]) -> io::Result<()> {
        let (Bitmap { pixels, size: [width, height], .. }, place) = Bitmap::of_item(item, size);
        let (colors, alphas): (Vec<[u8; 3]>, Vec<u8>) = pixels
            .into_iter()
            .map(straight)
            .map(|[red, green, blue, alpha]| ([red, green, blue], alpha))
            .unzip();
        let [image, mask] = [self.next.bump(), self.next.bump()];
        for (id, samples) in [(image, colors.as_flattened()), (mask, &alphas)] {
            let data = deflated(samples)?;
            let mut object = self.file.image_xobject(id, &data);
            object
                .width(width as i32)
                .height(height as i32)
                .bits_per_component(8)
                .filter(Filter::FlateDecode);
            if id == image {
                object.s_mask(mask).color_space().device_rgb();
            } else {
                object.color_space().device_gray();
            }
        }
        // An image fills the unit square, with its first row at y = 1.
        canvas.place(image, [place.width, 0.0, 0.0, -place.height, place.x, place.bottom()]);
        Ok(())
    }
}

impl Canvas {
    fn new() -> Self {
        Self { content: Content::new(), objects: BTreeSet::new(), alphas: BTreeSet::new() }
    }

    /// Saves the state, and sets the coordinates and the paint for what comes next.
    fn begin(&mut self, place: Placement, fill: Option<Color>, stroke: Option<(Color, f64)>) {
        let ((sin, cos), [x, y]) = (place.turn.to_radians().sin_cos(), place.origin);
        let [sin, cos] = [sin, cos].map(|it| it * place.scale);
        self.content.save_state().transform([cos, -sin, sin, cos, x, y].map(|it| it as f32));
        let channels =
            |Color([red, green, blue, _])| [red, green, blue].map(|it| f32::from(it) / 255.0);
        if let Some([red, green, blue]) = fill.map(channels) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some((color, width)) = stroke {
            let [red, green, blue] = channels(color);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
            self.content
                .set_line_cap(LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin);
        }
        let alphas =
            [fill, stroke.map(|(color, _)| color)].map(|color| color.map_or(255, |it| it.0[3]));
        if alphas != [255; 2] {
            self.alphas.insert(alphas);
            self.content.set_parameters(Name(alpha_name(alphas).as_bytes()));
        }
    }

    fn rect(&mut self, Rect { x, y, width, height }: Rect) -> &mut Content {
        self.content.rect(x as f32, y as f32, width as f32, height as f32)
    }

    fn path(&mut self, path: &Path) -> &mut Content {
        let (content, mut here) = (&mut self.content, tiny_skia::Point::zero());
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => content.move_to(to.x, to.y),
                PathSegment::LineTo(to) => content.line_to(to.x, to.y),
                PathSegment::QuadTo(bend, to) => {
                    // PDF has only cubics. This one is the same curve.
                    let [one, two] = [here, to]
                        .map(|end| [end.x + 2.0 * bend.x, end.y + 2.0 * bend.y].map(|it| it / 3.0));
                    content.cubic_to(one[0], one[1], two[0], two[1], to.x, to.y)
                }
                PathSegment::CubicTo(one, two, to) => {
                    content.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y)
                }
                PathSegment::Close => content.close_path(),
            };
            if let PathSegment::MoveTo(to)
            | PathSegment::LineTo(to)
            | PathSegment::QuadTo(_, to)
            | PathSegment::CubicTo(_, _, to) = segment
            {
                here = to;
            }
        }
        content
    }

    fn lines(&mut self, view: &LinesView) {
        for Stretch { indices, color, width } in view.stretches() {
            let strokes = view.strokes(indices);
            let Some(origin) = strokes.first().map(|first| first.from) else { continue };
            // From its own start, since a PDF's numbers have few digits.
            self.begin(view.camera.moved_to(origin), None, Some((color, width)));
            for stroke in strokes {
                let [from, to] = [stroke.from, stroke.to]
                    .map(|end| [0, 1].map(|axis| (end[axis] - origin[axis]) as f32));
                if !stroke.is_joined {
                    self.content.move_to(from[0], from[1]);
                }
                self.content.line_to(to[0], to[1]);
            }
            self.content.stroke().restore_state();
        }
    }

    fn place(&mut self, object: Ref, matrix: [f64; 6]) {
        self.objects.insert(object);
        self.content.save_state().transform(matrix.map(|it| it as f32));
        self.content.x_object(Name(object_name(object).as_bytes())).restore_state();
    }

    /// Gives its stream, and what fills in its resources.
    fn finish(self) -> io::Result<(Vec<u8>, impl FnOnce(Resources))> {
        let Self { content, objects, alphas } = self;
        let names = move |mut resources: Resources| {
            let mut listed = resources.x_objects();
            objects
                .into_iter()
                .for_each(|id| _ = listed.pair(Name(object_name(id).as_bytes()), id));
            drop(listed);
            let mut states = resources.ext_g_states();
            for alphas in alphas {
                let [fill, stroke] = alphas.map(|alpha| f32::from(alpha) / 255.0);
                states
                    .insert(Name(alpha_name(alphas).as_bytes()))
                    .dict()
                    .pair(Name(b"ca"), fill)
                    .pair(Name(b"CA"), stroke);
            }
        };
        Ok((deflated(&content.finish())?, names))
    }
}

fn object_name(object: Ref) -> String {
    format!("X{}", object.get())
}

fn alpha_name([fill, stroke]: [u8; 2]) -> String {
    format!("A{fill}-{stroke}")
}

fn bounds(rect: Rect) -> pdf_writer::Rect {
    pdf_writer::Rect::new(rect.x as f32, rect.y as f32, rect.right() as f32, rect.bottom() as f32)
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut data = Vec::new();
    ZlibEncoder::new(bytes, Compression::new(4)).read_to_end(&mut data).map(|_| data)
}
