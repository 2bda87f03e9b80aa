//! Draws marks and a path over a board of cells.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::legend::Legend;
use super::tracking::{Event, animate_item, glide_straight};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{
    Align, Cells, Color, History, LegendEntry, Point, Rect, Scene, Sprite, Theme, Tile, Track,
};
use crate::trace::overlay::{Mark, Overlay};

pub(super) const VISITED_COLOR: Color = Color::hex(0x2f5fb0);
const FRONTIER_COLOR: Color = Color::hex(0xffb454);
const OTHER_COLORS: [u32; 8] =
    [0x3ddc84, 0xf0679b, 0xa874e8, 0x2cc8ee, 0xf2d94e, 0xef4b50, 0xb08568, 0xa8ad3f];
const VISITED_WORDS: [&str; 6] = ["visit", "closed", "explor", "seen", "expand", "done"];
const FRONTIER_WORDS: [&str; 5] = ["frontier", "open", "queue", "fringe", "stack"];
/// Labels are repeated on the path of a board of up to this many cells a side.
const MAX_LABELED_SIDE: usize = 30;

/// How a mark of several cells changes its tiles.
#[derive(Clone, Copy)]
pub(super) enum MarkStyle<'a> {
    /// It replaces the color. This has the text of each tile.
    Fill(&'a [String]),
    /// It leaves the color, which carries a value.
    Outline,
}

/// The color of each mark: the user's, the terminal's, the usual one for its name, or the next unused.
fn list_colors(overlay: &Overlay, legend: &Legend) -> Vec<Color> {
    let find_color = |mark: &Mark| {
        let has_word =
            |words: &[&str]| words.iter().any(|word| mark.name.to_lowercase().contains(word));
        let usual = [(&VISITED_WORDS[..], VISITED_COLOR), (&FRONTIER_WORDS, FRONTIER_COLOR)]
            .into_iter()
            .find(|it| has_word(it.0));
        legend.find_color(&mark.name).flatten().or(mark.color).or(usual.map(|it| it.1))
    };
    let given: Vec<_> = overlay.marks.iter().map(find_color).collect();
    let mut colors: Vec<Color> = Vec::new();
    for (mark, &color) in overlay.marks.iter().zip(&given) {
        // Blue is too dark for a dot.
        let usual =
            [VISITED_COLOR, FRONTIER_COLOR].into_iter().skip(usize::from(mark.positions.is_some()));
        let mut unused = usual
            .chain(OTHER_COLORS.map(Color::hex))
            .filter(|it| !given.contains(&Some(*it)) && !colors.contains(it));
        colors.push(
            color
                .or_else(|| unused.next())
                .unwrap_or(Color::hex(OTHER_COLORS[colors.len() % OTHER_COLORS.len()])),
        );
    }
    colors
}

fn get_path_color(legend: &Legend, theme: &Theme) -> Color {
    legend.find_color("path").flatten().unwrap_or(theme.text)
}

/// The labels that the user named, the named marks, and the path.
pub(super) fn list_legend_entries(
    overlay: &Overlay,
    legend: &Legend,
    theme: &Theme,
) -> Vec<LegendEntry> {
    let is_mark = |label: &str| overlay.marks.iter().any(|mark| mark.name == label);
    let named_rules = legend.0.iter().filter(|rule| !is_mark(&rule.label)).filter_map(|rule| {
        Some(LegendEntry {
            name: rule.name.clone()?,
            color: rule.color.unwrap_or(theme.cell),
            is_line: false,
        })
    });
    let marks = overlay
        .marks
        .iter()
        .zip(list_colors(overlay, legend))
        .filter(|(mark, _)| !mark.name.is_empty());
    let marks = marks.map(|(mark, color)| {
        let given_name =
            legend.0.iter().find(|rule| rule.label == mark.name).and_then(|rule| rule.name.clone());
        LegendEntry { name: given_name.unwrap_or_else(|| mark.name.clone()), color, is_line: false }
    });
    let path = overlay.history.as_ref().filter(|_| !overlay.segment_events.is_empty());
    let path = path.map(|_| LegendEntry {
        name: "path".into(),
        color: get_path_color(legend, theme),
        is_line: true,
    });
    named_rules.chain(marks).chain(path).collect()
}

/// Adds `overlay` to `scene`, which has a cells layer.
pub(super) fn add_overlay(
    scene: &mut Scene,
    overlay: &Overlay,
    legend: &Legend,
    style: MarkStyle,
) -> Result<()> {
    let (colors, theme) = (list_colors(overlay, legend), scene.theme);
    let Some(cells) = &mut scene.cells else { return Ok(()) };
    let [columns, rows] = cells.history.size();
    let get_center =
        |cell: usize| -> Point { [(cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5] };
    let texts = match style {
        MarkStyle::Fill(texts) if rows.max(columns) <= MAX_LABELED_SIDE => texts,
        _ => &[],
    };
    let mut sprites =
        draw_path(overlay, &cells.history, texts, get_path_color(legend, &theme), get_center);
    if let Some(history) = overlay.history.as_ref().filter(|_| overlay.has_areas()) {
        let area_colors = overlay
            .marks
            .iter()
            .zip(&colors)
            .map(|(mark, &color)| mark.positions.is_none().then_some(color));
        apply_marks(cells, history, &Vec::from_iter([None].into_iter().chain(area_colors)), style)?;
    }
    let radius = 0.3_f64.max(rows.max(columns) as f64 / 90.0);
    for (mark, color) in overlay.marks.iter().zip(colors) {
        let Some(positions) = &mark.positions else { continue };
        let positions = (0..cells.history.board_count())
            .map(|board| Event { board, cell: positions.get(board).copied().flatten() });
        let mut events: Vec<Event> = positions.collect();
        events.dedup_by_key(|event| event.cell);
        // On a heat map it is a ring, so that the value under it stays readable.
        let dot = match style {
            MarkStyle::Fill(_) => {
                vec![Sprite::circle(radius).fill(color).stroke(theme.text, radius / 6.0)]
            }
            MarkStyle::Outline => [(Theme::DARK.background, 0.42), (color, 0.26)]
                .map(|(color, width)| Sprite::circle(1.33 * radius).stroke(color, width * radius))
                .into(),
        };
        sprites.push(animate_item(&events, get_center, &glide_straight, |_| dot));
    }
    scene.sprites.extend(sprites);
    Ok(())
}

fn draw_text(text: &str, background: Color) -> Option<Sprite> {
    let size = if text.chars().count() > 2 { 0.34 } else { 0.46 };
    (!text.is_empty()).then(|| {
        Sprite::text(text, size, Align::Centre).bold().fitting(0.76).fill(background.ink_on())
    })
}

/// Replaces each marked cell by a new tile. `colors` is indexed by the values of `marks`.
fn apply_marks(
    cells: &mut Cells,
    marks: &History,
    colors: &[Option<Color>],
    style: MarkStyle,
) -> Result<()> {
    let Cells { history, tiles, .. } = cells;
    let mut marked_tiles = HashMap::new();
    let mut find_tile = |tile: u16, mark: u16| {
        let Some(color) = colors[usize::from(mark)].filter(|_| tiles.len() < u16::MAX.into())
        else {
            return tile;
        };
        *marked_tiles.entry((tile, mark)).or_insert_with(|| {
            let square = Sprite::rect(Rect::new(0.05, 0.05, 0.9, 0.9), 0.13);
            let base = &tiles[usize::from(tile)];
            tiles.push(match style {
                MarkStyle::Fill(texts) => {
                    let text = texts.get(usize::from(tile)).and_then(|text| draw_text(text, color));
                    Tile::new(
                        color,
                        Sprite::group(
                            [square.fill(color)].into_iter().chain(text.map(|it| it.at([0.5; 2]))),
                        ),
                    )
                }
                MarkStyle::Outline => Tile::new(
                    base.color.mix(color, 0.6),
                    Sprite::group([base.face.clone(), square.stroke(color, 0.1)]),
                ),
            });
            tiles.len() as u16 - 1
        })
    };
    let (mut base, mut overlay) = (Cursor::new(history), Cursor::new(marks));
    let first = base.board.iter().zip(&overlay.board).map(|(&tile, &mark)| find_tile(tile, mark));
    let (mut combined, mut changed) =
        (History::new(history.size()[0], first.collect())?, Vec::new());
    for board in 1..history.board_count() {
        base.seek(board, |cell, _| changed.push(cell));
        overlay.seek(board.min(marks.board_count() - 1), |cell, _| changed.push(cell));
        changed.sort_unstable();
        changed.dedup();
        let changes =
            changed.drain(..).map(|cell| (cell, find_tile(base.board[cell], overlay.board[cell])));
        combined.push_changes(&changes.collect::<Vec<_>>());
    }
    *history = combined.into();
    Ok(())
}

/// A sprite for each segment, and over those the text of the cells that the path covers.
fn draw_path(
    overlay: &Overlay,
    history: &History,
    texts: &[String],
    color: Color,
    get_center: impl Fn(usize) -> Point,
) -> Vec<Sprite> {
    let set_opacity = |track: &mut Track<f64>, board: usize, is_shown: bool| match board
        .checked_sub(1)
    {
        Some(index) => track.change(Scene::span_of_move(index).0, f64::from(u8::from(is_shown))),
        None => *track = Track::new(f64::from(u8::from(is_shown))),
    };
    let (mut segments, mut labels) = (BTreeMap::new(), BTreeMap::new());
    // For each cell: the number of its segments, and its tile when the path reached it.
    let (mut cursor, mut covered) = (Cursor::new(history), HashMap::<usize, (isize, u16)>::new());
    for events in overlay.segment_events.chunk_by(|one, two| one.board == two.board) {
        let board = events[0].board;
        cursor.seek(board, |_, _| {});
        for event in events {
            set_opacity(
                segments.entry(event.cells).or_insert_with(|| Track::new(0.0)),
                board,
                event.is_shown,
            );
            for cell in event.cells {
                covered.entry(cell).or_insert((0, cursor.board[cell])).0 +=
                    if event.is_shown { 1 } else { -1 };
            }
        }
        for cell in events.iter().flat_map(|event| event.cells) {
            let Some(&(count, tile)) = covered.get(&cell) else { continue };
            if texts.get(usize::from(tile)).is_some_and(|text| !text.is_empty()) {
                set_opacity(
                    labels.entry((cell, tile)).or_insert_with(|| Track::new(0.0)),
                    board,
                    count > 0,
                );
            }
            if count == 0 {
                covered.remove(&cell);
            }
        }
    }
    let [columns, rows] = history.size();
    // Where most cells have text, the path is wide enough to carry it.
    let width = if 3 * labels.len() <= segments.len().max(6) {
        0.26_f64.max(rows.max(columns) as f64 / 220.0)
    } else {
        0.62
    };
    let segments = segments.into_iter().map(|(cells, opacity)| {
        Sprite::lines([cells.map(&get_center)]).stroke(color, width).shown(opacity)
    });
    let labels = labels.into_iter().filter_map(|((cell, tile), opacity)| {
        let parts =
            [Sprite::circle(0.31).fill(color), draw_text(&texts[usize::from(tile)], color)?];
        Some(Sprite::group(parts).at(get_center(cell)).shown(opacity))
    });
    segments.chain(labels).collect()
}
