//! Joins tokens into pieces, and draws pieces and tiles. One cell is one unit.

use hashbrown::HashMap;

use super::slides::{Event, Tokens};
use crate::scene::{Align, Color, Curve, Point, Rect, Sprite, Theme, Tile};
use crate::trace::layout::looks::{Kind, Look, Looks};

/// Between a piece and the edge of its cells.
const INSET: f64 = 0.05;
const RADIUS: f64 = 0.13;
/// Two halves of one piece, as programs draw it: the first, the second, and whether that is below.
const HALVES: [(&str, &str, bool); 4] =
    [("[", "]", false), ("<", ">", false), ("(", ")", false), ("^", "v", true)];

/// Cells that touch and always move together.
pub(super) struct Piece<'a> {
    /// Those of its first cell.
    pub events: &'a [Event],
    /// Its cells, as columns and rows from the first.
    pub cells: Vec<[isize; 2]>,
    /// Whether its characters give its shape, and so are no name to write on it.
    pub is_drawn: bool,
}

pub(super) fn pieces<'a>(
    Tokens(tokens): &'a Tokens,
    looks: &Looks,
    columns: usize,
) -> Vec<Piece<'a>> {
    let start =
        |token: usize| (tokens[token][0].board, tokens[token][0].cell.unwrap_or(0) as usize);
    let starting: HashMap<(u32, usize), usize> =
        (0..tokens.len()).map(|token| (start(token), token)).collect();
    let mut by_label: HashMap<u16, Vec<usize>> = HashMap::new();
    (0..tokens.len())
        .for_each(|token| by_label.entry(tokens[token][0].label).or_default().push(token));
    let go_together = |one: usize, two: usize| {
        let way = |token: usize, event: &Event| {
            (event.board, event.cell.map(|cell| cell as isize - start(token).1 as isize))
        };
        tokens[one]
            .iter()
            .map(|event| way(one, event))
            .eq(tokens[two].iter().map(|event| way(two, event)))
    };
    // `two` is right of `one`, or below it.
    let are_joined = |one: usize, two: usize, is_below: bool| {
        let [first, second] = [one, two].map(|token| &looks[tokens[token][0].label]);
        let is_alike = tokens[one][0].label == tokens[two][0].label && first.kind == Kind::Piece;
        // Cells of one label are one piece if they all stay together, or where they are seen to move as one.
        let members = &by_label[&tokens[one][0].label];
        let is_name = members.len()
            <= if first.text.starts_with(char::is_alphabetic) { 9 } else { 4 }
            && members.iter().all(|&other| go_together(one, other));
        let are_halves = HALVES.contains(&(&first.text, &second.text, is_below));
        let is_seen_moving = tokens[one].len() > if members.len() <= 9 { 1 } else { 2 };
        (are_halves || is_alike && (is_name || is_seen_moving)) && go_together(one, two)
    };
    let (mut is_taken, mut pieces) = (vec![false; tokens.len()], Vec::new());
    for first in 0..tokens.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut members, mut next) = (vec![(first, [0, 0])], 0);
        while let Some(&(token, [x, y])) = members.get(next) {
            let (board, cell) = start(token);
            for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                let is_on_board =
                    (cell % columns).checked_add_signed(dx).is_some_and(|column| column < columns);
                let beside =
                    cell.checked_add_signed(dy * columns as isize + dx).filter(|_| is_on_board);
                let Some(&other) = beside.and_then(|beside| starting.get(&(board, beside))) else {
                    continue;
                };
                let [one, two] = if dx + dy > 0 { [token, other] } else { [other, token] };
                if !is_taken[other] && are_joined(one, two, dy != 0) {
                    is_taken[other] = true;
                    members.push((other, [x + dx, y + dy]));
                }
            }
            next += 1;
        }
        let is_drawn =
            members.iter().any(|&(token, _)| tokens[token][0].label != tokens[first][0].label);
        pieces.push(Piece {
            events: &tokens[first],
            cells: members.into_iter().map(|(_, cell)| cell).collect(),
            is_drawn,
        });
    }
    pieces
}

/// The outline of cells that touch, a little inside them and with its outer corners rounded.
pub(super) fn body(cells: &[[isize; 2]]) -> Sprite {
    let has = |cell: [isize; 2]| cells.contains(&cell);
    // Clockwise: an edge runs along `way` with its cell on the right.
    let right_of = |[dx, dy]: [isize; 2]| [-dy, dx];
    let plus = |[x, y]: [isize; 2], [dx, dy]: [isize; 2]| [x + dx, y + dy];
    let minus = |cell, [dx, dy]: [isize; 2]| plus(cell, [-dx, -dy]);
    let ways = [[1, 0], [0, 1], [-1, 0], [0, -1]];
    let mut edges: Vec<_> = cells
        .iter()
        .flat_map(|&cell| ways.map(|way| (cell, way)))
        .filter(|&(cell, way)| !has(minus(cell, right_of(way))))
        .collect();
    let mut curve = Curve::default();
    while let Some(&first) = edges.first() {
        let (mut corners, mut edge) = (Vec::new(), first);
        loop {
            edges.retain(|other| *other != edge);
            let (cell, way) = edge;
            let (ahead, inward) = (plus(cell, way), right_of(way));
            edge = match (has(ahead), has(minus(ahead, inward))) {
                (false, _) => (cell, inward),
                (true, false) => (ahead, way),
                (true, true) => (minus(ahead, inward), minus([0, 0], inward)),
            };
            let reach = if has(ahead) { 0.5 + INSET } else { 0.5 - INSET };
            let corner = [0, 1].map(|axis| {
                cell[axis] as f64 + 0.5 + way[axis] as f64 * reach
                    - inward[axis] as f64 * (0.5 - INSET)
            });
            corners.extend((edge.1 != way).then_some((corner, way, edge.1)));
            if edge == first {
                break;
            }
        }
        for (index, (corner, arriving, leaving)) in corners.into_iter().enumerate() {
            let along = |way: [isize; 2], length: f64| -> Point {
                [0, 1].map(|axis| corner[axis] + way[axis] as f64 * length)
            };
            let before = along(arriving, -RADIUS);
            curve = if index == 0 { curve.move_to(before) } else { curve.line_to(before) }
                .quad_to(corner, along(leaving, RADIUS));
        }
        curve = curve.close();
    }
    Sprite::curve(curve)
}

/// Draws in one theme.
pub(super) struct Pen<'a> {
    pub theme: &'a Theme,
    /// The characters in the longest label, which sets the size of all.
    pub longest_label: usize,
    /// The shape of one cell, which all share.
    pub square: Sprite,
}

impl Pen<'_> {
    pub fn label(&self, look: &Look, at: Point) -> Option<Sprite> {
        let size = [0.5, 0.5, 0.44, 0.36].get(self.longest_label).copied().unwrap_or(0.3);
        let text = Sprite::text(&look.text, size, Align::Centre).bold().fitting(0.76);
        (!look.text.is_empty()).then(|| text.fill(look.color(self.theme).ink_on()).at(at))
    }

    /// One of Sokoban's boxes.
    pub fn packing_case(&self, color: Color) -> Sprite {
        let cross = Sprite::lines([[[0.32, 0.32], [0.68, 0.68]], [[0.68, 0.32], [0.32, 0.68]]]);
        let lid = Sprite::rect(Rect::new(0.1, 0.1, 0.8, 0.8), 0.1);
        Sprite::group([lid.fill(color), cross.stroke(color.mix(Theme::DARK.background, 0.4), 0.05)])
    }

    /// What stands on a cell, without the floor.
    pub fn figure(&self, look: &Look) -> Sprite {
        let (theme, color) = (self.theme, look.color(self.theme));
        match look.kind {
            Kind::Empty => Sprite::group([]),
            Kind::Wall => Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0).fill(color),
            Kind::Goal => Sprite::circle(0.18).stroke(theme.start, 0.07).at([0.5; 2]),
            Kind::Disc => Sprite::circle(0.34).fill(color).at([0.5; 2]),
            Kind::Ring => Sprite::circle(0.26).stroke(color, 0.07).at([0.5; 2]),
            Kind::Box => self.packing_case(if look.on_goal { theme.start } else { color }),
            Kind::Player => Sprite::circle(0.36).fill(color).stroke(theme.text, 0.05).at([0.5; 2]),
            Kind::Piece => Sprite::group(
                [self.square.clone().fill(color)].into_iter().chain(self.label(look, [0.5; 2])),
            ),
        }
    }

    pub fn floor(&self) -> Sprite {
        self.square.clone().fill(self.theme.cell)
    }

    pub fn tile(&self, look: &Look) -> Tile {
        let color = if look.kind == Kind::Box && look.on_goal {
            self.theme.start
        } else {
            look.color(self.theme)
        };
        let has_floor = !matches!(look.kind, Kind::Wall | Kind::Piece);
        let mut tile = Tile::new(
            color,
            Sprite::group(has_floor.then(|| self.floor()).into_iter().chain([self.figure(look)])),
        );
        tile.solid = matches!(look.kind, Kind::Wall | Kind::Empty);
        tile
    }
}
