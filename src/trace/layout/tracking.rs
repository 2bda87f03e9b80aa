//! Follows items of one cell each through the boards, by their labels.

use hashbrown::HashMap;

use crate::scene::cells::Cursor;
use crate::scene::{History, Point, Scene, Sprite, Track};

const MAX_ITEM_COUNT: usize = 5000;
const MAX_EVENT_COUNT: usize = 1_000_000;
/// An item comes from the nearest of at most this many vacated cells.
const MAX_CANDIDATE_COUNT: usize = 64;
/// With more boards, they pass too fast for an outline on what moves.
pub(super) const MAX_OUTLINED_BOARD_COUNT: usize = 400;

/// Where an item is from one board on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub board: usize,
    /// `None` while it is off the board.
    pub cell: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub label: u16,
    pub events: Vec<Event>,
}

/// The cells whose labels satisfy `is_item`. `None` past the limits.
pub(super) fn track_items(history: &History, is_item: impl Fn(u16) -> bool) -> Option<Vec<Item>> {
    let (mut items, mut item_at) = (Vec::<Item>::new(), HashMap::<usize, usize>::new());
    let (mut unused, mut event_count) = (HashMap::<u16, Vec<usize>>::new(), 0);
    let (mut cursor, [columns, _]) = (Cursor::new(history), history.size());
    let mut changed = Vec::from_iter(0..history.first().len());
    for board in 0..history.board_count() {
        cursor.seek(board, |cell, _| changed.push(cell));
        let mut vacated = HashMap::<u16, Vec<(usize, usize)>>::new();
        for (cell, index) in changed.iter().filter_map(|&cell| Some((cell, item_at.remove(&cell)?)))
        {
            vacated.entry(items[index].label).or_default().push((cell, index));
        }
        for cell in changed.drain(..).filter(|&cell| is_item(cursor.board[cell])) {
            let (label, candidates) =
                (cursor.board[cell], vacated.entry(cursor.board[cell]).or_default());
            let measure_distance = |&position: &usize| {
                let other = candidates[position].0;
                (other / columns).abs_diff(cell / columns)
                    + (other % columns).abs_diff(cell % columns)
            };
            let nearest =
                (0..candidates.len().min(MAX_CANDIDATE_COUNT)).min_by_key(measure_distance);
            let index = nearest.map(|position| candidates.swap_remove(position).1);
            let index = index.or_else(|| unused.get_mut(&label)?.pop()).unwrap_or(items.len());
            if index == items.len() {
                items.push(Item { label, events: Vec::new() });
            }
            items[index].events.push(Event { board, cell: Some(cell) });
            item_at.insert(cell, index);
            event_count += 1;
            if items.len() > MAX_ITEM_COUNT || event_count > MAX_EVENT_COUNT {
                return None;
            }
        }
        for (label, (_, index)) in
            vacated.into_iter().flat_map(|(label, all)| all.into_iter().map(move |it| (label, it)))
        {
            items[index].events.push(Event { board, cell: None });
            unused.entry(label).or_default().push(index);
        }
    }
    Some(items)
}

/// Adds the keys of a move to a position track, between two steps.
pub(super) type MoveAnimator<'a> = &'a dyn Fn(&mut Track<Point>, (f64, f64), Point);

pub(super) fn glide_straight(position: &mut Track<Point>, (from, to): (f64, f64), target: Point) {
    position.glide(from, to, target);
}

/// A sprite that follows `events`. `create_parts` takes the opacity of what shows only during a move.
pub(super) fn animate_item(
    events: &[Event],
    get_position: impl Fn(usize) -> Point,
    animate_move: MoveAnimator,
    create_parts: impl FnOnce(Track<f64>) -> Vec<Sprite>,
) -> Sprite {
    let first = events.iter().find_map(|event| event.cell).unwrap_or(0);
    let mut is_shown = events.first().is_some_and(|event| event.board == 0 && event.cell.is_some());
    let (mut position, mut moving) = (Track::new(get_position(first)), Track::new(0.0));
    let mut opacity = Track::new(f64::from(u8::from(is_shown)));
    for event in events.iter().filter(|event| event.board > 0) {
        let (from, to) = Scene::span_of_move(event.board - 1);
        match event.cell.map(&get_position) {
            Some(target) if is_shown => {
                animate_move(&mut position, (from, to), target);
                if event.board <= MAX_OUTLINED_BOARD_COUNT {
                    moving.jump(from, 1.0);
                    moving.jump(to, 0.0);
                }
            }
            Some(target) => {
                position.jump(from, target);
                opacity.jump(from, 1.0);
            }
            // What is captured stays until its captor is close.
            None => opacity.glide(from.midpoint(to), to, 0.0),
        }
        is_shown = event.cell.is_some();
    }
    let mut sprite = Sprite::group(create_parts(moving)).shown(opacity);
    sprite.position = position;
    sprite
}
