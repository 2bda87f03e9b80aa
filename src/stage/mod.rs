//! A scene, checked and laid out for one size. Back ends draw only what a stage gives them.
//!
//! [`Stage::display`] gives the picture at one step as a flat list in pixels. A back end that
//! plays the film itself, as the page does, takes the same drawings in their groups from [`rig`].

pub(crate) mod cells;
pub(crate) mod chart;
mod check;
mod display;
mod drawing;
mod grid;
mod labels;
mod layout;
mod legend;
pub(crate) mod lines;
mod panel;
pub(crate) mod rig;
pub(crate) mod squares;

pub(crate) use self::check::check_title;
pub(crate) use self::drawing::{Drawing, Figure, Item, TextRun};
use self::layout::Layout;
pub(crate) use self::panel::Panel;
use crate::error::Result;
use crate::scene::{Color, Placement, Scene};
use crate::text::Font;

/// A part of the frame around a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Part {
    /// The text at the top left
    Title,
    /// The step at the top right
    Counter,
    /// The words under the puzzle, colour keys and the labels of panels
    Caption,
    /// The progress bar
    Bar,
    /// The rules and numbers of a chart
    Axes,
    /// The text on the cells of boards
    Labels,
    /// The legend and the colour bar of boards
    Legend,
}

/// What is drawn around a puzzle, and in which font.
#[derive(Clone, Default)]
pub(crate) struct Framing {
    pub font: Font,
    /// Nothing at all, not even a margin.
    pub bare: bool,
    pub hidden: Vec<Part>,
}

impl Framing {
    pub fn shows(&self, part: Part) -> bool {
        !self.bare && !self.hidden.contains(&part)
    }
}

/// A scene that is known to be well formed, with what holds for it at any size.
#[derive(Clone)]
pub(crate) struct Checked<'a> {
    pub scene: &'a Scene,
    pub framing: Framing,
    /// The characters that are left out, since no font has them.
    pub missing: Vec<char>,
}

impl<'a> Checked<'a> {
    /// With `paints_text`, a character that no font has is refused too.
    pub fn new(scene: &'a Scene, framing: Framing, paints_text: bool) -> Result<Self> {
        let missing = check::scene(scene, &framing, paints_text)?;
        Ok(Self { scene, framing, missing })
    }

    /// The title as it is shown.
    pub fn title(&self) -> String {
        let mut title = layout::tidy_title(&self.scene.title);
        title.retain(|character| !character.is_control());
        title
    }

    /// Nothing if a format that can is to leave it out.
    pub fn background(&self, can_be_transparent: bool) -> Option<Color> {
        let theme = &self.scene.theme;
        let Color([red, green, blue, _]) = theme.background;
        (!(theme.transparent && can_be_transparent)).then_some(Color([red, green, blue, 255]))
    }

    /// The size of a picture whose size is not given. It is a little larger than usual where that
    /// lets small cells, which lie on whole pixels, fill their room.
    pub fn usual_size(&self) -> [u32; 2] {
        const LEAST_FILLED: f64 = 0.88;
        const MOST_GROWTH: f64 = 1.8;
        let size = |growth: f64| {
            [self.scene.aspect, 1.0]
                .map(|side| (side * (self.scene.height * growth).ceil()).round() as u32)
        };
        let is_plain = self.scene.cells.is_none() || !(0.1..10.0).contains(&self.scene.aspect);
        let fit = |stage: Stage| {
            Placement::fitting(self.scene.camera.at(0.0), stage.panels[0].room).scale
        };
        let scale = if is_plain { 1.0 } else { fit(self.stage(size(1.0))) };
        // A little more, since margins are rounded.
        let growth = scale.ceil() / scale * if self.framing.bare { 1.0 } else { 1.004 };
        size(if scale.floor() < LEAST_FILLED * scale && growth <= MOST_GROWTH {
            growth
        } else {
            1.0
        })
    }

    pub fn stage(&self, size: [u32; 2]) -> Stage<'a> {
        let Self { scene, ref framing, .. } = *self;
        let mut layout = Layout::new(scene, size, framing);
        let panels = grid::arrange(scene, &mut layout, framing);
        Stage { scene, font: framing.font.clone(), size, layout, panels }
    }
}

pub(crate) struct Stage<'a> {
    pub scene: &'a Scene,
    pub font: Font,
    pub size: [u32; 2],
    pub layout: Layout,
    pub panels: Vec<Panel<'a>>,
}

/// What changes most from one frame to the next, by which a video encoder is tuned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    PiecesSlide,
    PiecesTurn,
    /// A trail, a graph or cells.
    DetailBuilds,
}

impl Stage<'_> {
    pub fn change(&self) -> Change {
        let change = |Panel { scene, .. }: &Panel| {
            if scene.has_ground() {
                Change::DetailBuilds
            } else if scene.sprites.iter().any(|sprite| sprite.turn.changes()) {
                Change::PiecesTurn
            } else {
                Change::PiecesSlide
            }
        };
        self.panels.iter().map(change).max().unwrap_or(Change::PiecesSlide)
    }

    pub fn is_camera_moving(&self, step: f64) -> bool {
        self.panels.iter().any(|panel| panel.scene.camera.moves_at(step))
    }

    /// The frame's colours, which must come out exactly wherever they occur.
    pub fn theme_colors(&self) -> [Color; 8] {
        let theme = &self.scene.theme;
        [
            theme.background,
            theme.text,
            theme.muted,
            theme.accent,
            theme.panel,
            theme.cell,
            theme.start,
            theme.end,
        ]
    }

    /// The cells' colours. One may show for a single frame, where samples would miss it.
    pub fn cell_colors(&self) -> impl Iterator<Item = Color> {
        let cells = self.panels.iter().filter_map(|panel| panel.scene.cells.as_ref());
        cells
            .flat_map(|cells| &cells.tiles)
            .map(|tile| tile.color)
            .filter(|color| color.is_opaque())
    }
}
