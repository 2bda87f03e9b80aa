//! The display list: the picture at one step, in pixels, from the bottom up.

use super::cells::{CellsView, DETAIL};
use super::chart::{Axes, Sketch};
use super::drawing::{Drawing, Figure, Item, Viewpoint};
use super::lines::{Lines, LinesView};
use super::{Stage, squares};
use crate::scene::sprite::Shape;
use crate::scene::{Placement, Rect, Sprite};

impl<'a> Stage<'a> {
    /// The whole picture at `step`, without its background.
    pub fn display(&'a self, step: f64) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        let frame = Viewpoint { stage: self, panel: None, step };
        let add_sprites = |items: &mut Vec<_>, from: Viewpoint<'a>, sprites, place, clip| {
            from.flatten(sprites, place, 1.0, &mut |drawing| items.push(Item { drawing, clip }))
        };
        for (index, panel) in self.panels.iter().enumerate() {
            add_sprites(&mut items, frame, &panel.backdrop, Placement::PIXELS, None);
            let axes = panel.moving_axes(step).into_iter().flat_map(|axes| axes.drawings(frame));
            items.extend(axes.map(|drawing| Item { drawing, clip: None }));
            items.extend(self.ground(index, step));
            let (from, clip) =
                (Viewpoint { panel: Some(panel), ..frame }, panel.clips.then_some(panel.window));
            add_sprites(&mut items, from, &panel.scene.sprites, panel.camera(step), clip);
        }
        add_sprites(&mut items, frame, &self.layout.lettering, Placement::PIXELS, None);
        items.extend(
            self.bar(step).into_iter().flatten().map(|drawing| Item { drawing, clip: None }),
        );
        items
    }

    /// The layers of one panel that lie under its sprites.
    pub fn ground(&'a self, index: usize, step: f64) -> impl Iterator<Item = Item<'a>> {
        let (panel, mut drawings) = (&self.panels[index], Vec::new());
        if let Some(view) = self.cells(index, step) {
            drawings.extend(view.plate(view.camera).into_iter().chain([Drawing::Cells(view)]));
        }
        let view = |lines| self.lines(index, lines, step);
        drawings.extend(panel.scene.graph.iter().map(|it| Drawing::Lines(view(Lines::Graph(it)))));
        if let Some(trail) = &panel.scene.trail {
            let (view, [squares, numbers]) = (
                view(Lines::Trail(trail)),
                self.squares(index, step, trail.squares_shown.at(step)),
            );
            drawings.extend(squares.into_iter().chain([Drawing::Lines(view)]));
            drawings.extend(view.step_under_way(step).into_iter().chain(numbers));
        }
        drawings.into_iter().map(|drawing| Item { drawing, clip: Some(panel.window) })
    }

    pub fn lines(&self, index: usize, lines: Lines<'a>, step: f64) -> LinesView<'a> {
        LinesView::new(index, lines, &self.panels[index], step)
    }

    /// A trail's squares at this opacity, and a patch and a text for each of their numbers.
    pub fn squares(&'a self, index: usize, step: f64, opacity: f64) -> [Vec<Drawing<'a>>; 2] {
        let (panel, from) = (&self.panels[index], Viewpoint { stage: self, panel: None, step });
        panel
            .scene
            .trail
            .as_ref()
            .map(|trail| squares::draw(from, panel, trail, opacity.min(1.0)))
            .unwrap_or_default()
    }

    pub fn cells(&'a self, index: usize, step: f64) -> Option<CellsView<'a>> {
        let (panel, counter) = (&self.panels[index], &self.scene.counter);
        let cells = panel.scene.cells.as_ref()?;
        let board =
            ((counter.at(step) - counter.first) as usize).min(cells.history.board_count() - 1);
        Some(CellsView::new(self, index, cells, board, panel.camera(step)))
    }

    /// The progress bar: all of it, and the part that is done.
    pub fn bar(&self, step: f64) -> Option<[Drawing<'a>; 2]> {
        let (bar, theme) = (self.layout.bar?, &self.scene.theme);
        let done = Rect { width: (bar.width * self.scene.progress(step)).round(), ..bar };
        Some([Drawing::rect(bar, 0.0, theme.cell), Drawing::rect(done, 0.0, theme.accent)])
    }
}

impl<'a> CellsView<'a> {
    /// A tile in pixels, with its top left corner at `origin`.
    pub fn tile(&self, tile: u16, origin: [f64; 2]) -> Vec<Drawing<'a>> {
        let (look, side) = (&self.cells.tiles[usize::from(tile)], self.side());
        if !self.shows_faces() {
            let side = if side >= DETAIL.gap_from && !look.solid { side - 1.0 } else { side };
            return vec![Drawing::rect(
                Rect::new(origin[0], origin[1], side, side),
                0.0,
                look.color,
            )];
        }
        let mut face = self.face(tile, Placement { scale: side, turn: 0.0, origin });
        face.retain(
            |part| !matches!(part, Drawing::Text(run) if run.anchor.scale < DETAIL.text_from),
        );
        face
    }

    /// A tile's whole face, at any size.
    pub fn face(&self, tile: u16, place: Placement) -> Vec<Drawing<'a>> {
        self.flattened(&self.cells.tiles[usize::from(tile)].face, place)
    }

    pub fn plate(&self, place: Placement) -> Vec<Drawing<'a>> {
        self.flattened(&self.cells.plate, place)
    }

    fn flattened(&self, sprite: &'a Sprite, place: Placement) -> Vec<Drawing<'a>> {
        let (from, mut drawings) =
            (Viewpoint { stage: self.stage, panel: None, step: 0.0 }, Vec::new());
        from.flatten(std::slice::from_ref(sprite), place, 1.0, &mut |drawing| {
            drawings.push(drawing)
        });
        drawings
    }
}

impl<'a> LinesView<'a> {
    /// The part of a trail's next step that has been made so far.
    fn step_under_way(&self, step: f64) -> Option<Drawing<'a>> {
        let Lines::Trail(trail) = self.lines else { return None };
        let ends = [trail.route.point(self.reached - 1), trail.head_at(step)];
        let [from, to] = ends.map(|end| self.camera.apply(end));
        (from != to && !trail.dots).then(|| Drawing::Shape {
            figure: Figure::Line([to[0] - from[0], to[1] - from[1]]),
            place: Placement::PIXELS.moved_to(from),
            fill: None,
            stroke: Some((self.color(self.reached), self.width(self.reached))),
        })
    }
}

impl Axes {
    /// Rules and labels for one frame, which has nowhere to keep sprites.
    fn drawings<'a>(&self, from: Viewpoint<'a>) -> Vec<Drawing<'a>> {
        let theme = &from.stage.scene.theme;
        let Sketch { rules, sprites, .. } = self.sketch(theme);
        let rules = rules.into_iter().map(|[start, end]| Drawing::Shape {
            figure: Figure::Line([end[0] - start[0], end[1] - start[1]]),
            place: Placement::PIXELS.moved_to(start),
            fill: None,
            stroke: Some((theme.cell, self.rule_width())),
        });
        let labels = sprites.iter().filter_map(|sprite| {
            let Shape::Text(text) = &sprite.shape else { return None };
            let place = Placement::PIXELS.moved_to(*sprite.position.last());
            Some(Drawing::Text(from.text(text, place, theme.muted).sharpened()))
        });
        rules.chain(labels).collect()
    }
}
