//! Replays moves on a board by the rules of its puzzle: Sokoban, a maze, numbered tiles or lettered
//! pieces.

use super::notation::Direction;
use crate::scene::History;
use crate::trace::Trace;
use crate::trace::overlay::Mark;
use crate::trace::parse::Label;

const WALLS: [&str; 7] = ["#", "█", "▓", "■", "X", "%", "🧱"];
const FLOORS: [&str; 6] = [" ", "-", "_", ".", "0", "·"];
const STARTS: [&str; 4] = ["S", "@", "P", "A"];

/// Why a move is illegal.
pub(super) type MoveResult = Result<(), String>;

/// A board and the states that its moves have led through.
#[derive(Clone)]
pub(super) struct Game {
    trace: Trace,
    history: History,
    pub size: [usize; 2],
}

impl Game {
    pub fn new(trace: &Trace) -> Self {
        Self {
            trace: trace.clone(),
            history: History::clone(&trace.history),
            size: trace.history.size(),
        }
    }

    pub fn into_trace(self) -> Trace {
        Trace { history: self.history.into(), ..self.trace }
    }

    pub fn count_moves(&self) -> usize {
        self.history.board_count() - 1
    }

    pub fn get_text(&self, cell: usize) -> &str {
        &self.trace.labels[usize::from(self.history.last()[cell])].text
    }

    fn iter_cells(&self) -> std::ops::Range<usize> {
        0..self.history.last().len()
    }

    /// The cell that has one of `texts`, if exactly one does.
    fn find_only_cell(&self, texts: &[&str]) -> Option<usize> {
        let mut cells = self.iter_cells().filter(|&cell| texts.contains(&self.get_text(cell)));
        cells.next().filter(|_| cells.next().is_none())
    }

    /// Adds a state with these cells changed.
    fn push_state(&mut self, changes: &[(usize, String)], caption: String) {
        let labels = &mut self.trace.labels;
        let mut find_label = |text: &str| {
            let index = labels.iter().position(|label| label.text == text).unwrap_or(labels.len());
            labels.extend((index == labels.len()).then(|| Label::from_text(text)));
            index as u16
        };
        let mut changes =
            Vec::from_iter(changes.iter().map(|(cell, text)| (*cell, find_label(text))));
        changes.sort_unstable();
        self.trace.captions.push((self.history.board_count(), caption));
        self.history.push_changes(&changes);
    }

    /// The player's cell, if this is a Sokoban level.
    pub fn find_sokoban_player(&self) -> Option<usize> {
        let has_label =
            |texts: &str| self.trace.labels.iter().any(|label| texts.contains(&label.text));
        let is_level = self
            .trace
            .labels
            .iter()
            .all(|label| label.text.len() == 1 && "#@+$*. -_".contains(&label.text));
        self.find_only_cell(&["@", "+"]).filter(|_| is_level && has_label("$*"))
    }

    pub fn move_player(&mut self, player: &mut usize, direction: Direction) -> MoveResult {
        let name = direction.get_name();
        let find_next = |cell: usize| {
            direction.find_neighbor(cell, self.size).filter(|&it| self.get_text(it) != "#")
        };
        let has_box = |cell: usize| "$*".contains(self.get_text(cell));
        let choose_text = |cell: usize, [plain, on_goal]: [&str; 2]| {
            (cell, if ".*+".contains(self.get_text(cell)) { on_goal } else { plain }.to_owned())
        };
        let floor = ["-", "_"]
            .into_iter()
            .find(|&it| self.trace.labels.iter().any(|label| label.text == it));
        let target = find_next(*player).ok_or(format!("{name} walks into a wall"))?;
        let mut changes = vec![
            choose_text(*player, [floor.unwrap_or(" "), "."]),
            choose_text(target, ["@", "+"]),
        ];
        if has_box(target) {
            let beyond = find_next(target).ok_or(format!("{name} pushes a box into a wall"))?;
            if has_box(beyond) {
                return Err(format!("{name} pushes a box into another"));
            }
            changes.push(choose_text(beyond, ["$", "*"]));
        }
        self.push_state(
            &changes,
            format!("{} {name}", if changes.len() > 2 { "Push" } else { "Walk" }),
        );
        *player = target;
        Ok(())
    }

    pub fn find_maze_start(&self) -> Option<usize> {
        STARTS.iter().find_map(|start| self.find_only_cell(&[start]))
    }

    /// Puts the walker of a maze on `cell`.
    pub fn start_walk(&mut self, cell: usize) {
        self.trace.overlay.marks =
            vec![Mark { name: String::new(), color: None, positions: Some(vec![Some(cell)]) }];
    }

    /// Moves the walker to `target`, which is `None` outside the board. It may step diagonally.
    pub fn move_walker(&mut self, walker: &mut usize, target: Option<usize>) -> MoveResult {
        let (target, columns) = (target.ok_or("it leaves the board")?, self.size[0]);
        let (row, column) = (target / columns, target % columns);
        let is_binary = || {
            self.trace
                .labels
                .iter()
                .all(|it| it.parse_number().is_none_or(|number| number == 0.0 || number == 1.0))
        };
        let is_one_a_wall = || {
            is_binary()
                && self.get_text(*walker) != "1"
                && self.trace.labels.iter().any(|it| it.text == "0")
        };
        if WALLS.contains(&self.get_text(target))
            || (self.get_text(target) == "1" && is_one_a_wall() && self.count_moves() > 0)
        {
            return Err(format!("({row}, {column}) is a wall"));
        }
        if row.abs_diff(*walker / columns) > 1 || column.abs_diff(*walker % columns) > 1 {
            return Err(format!(
                "({row}, {column}) is not next to ({}, {})",
                *walker / columns,
                *walker % columns
            ));
        }
        self.push_state(&[], format!("({row}, {column})"));
        let overlay = &mut self.trace.overlay;
        overlay.extend_path(self.history.board_count() - 1, *walker, target);
        overlay.marks[0].positions.iter_mut().for_each(|positions| positions.push(Some(target)));
        *walker = target;
        Ok(())
    }

    /// The blank's cell, if this is a board of different numbers with one blank.
    pub fn find_blank_tile(&self) -> Option<usize> {
        let parse_tile =
            |cell: usize| self.get_text(cell).parse::<usize>().ok().filter(|&it| it > 0);
        let mut blanks = self.iter_cells().filter(|&cell| parse_tile(cell).is_none());
        let highest =
            || self.iter_cells().find(|&cell| parse_tile(cell) == Some(self.iter_cells().len()));
        let blank = blanks.next().or_else(highest).filter(|_| blanks.next().is_none());
        blank.filter(|_| self.trace.labels.len() == self.iter_cells().len())
    }

    pub fn move_blank(&mut self, blank: &mut usize, direction: Direction) -> MoveResult {
        let target = direction
            .find_neighbor(*blank, self.size)
            .ok_or(format!("{} leaves the board", direction.get_name()))?;
        let [tile, empty] = [target, *blank].map(|cell| self.get_text(cell).to_owned());
        let caption = format!("{tile} {}", direction.reverse().get_name());
        self.push_state(&[(*blank, tile), (target, empty)], caption);
        *blank = target;
        Ok(())
    }

    pub fn move_tile(&mut self, blank: &mut usize, tile: u32) -> MoveResult {
        let cell = self.iter_cells().find(|&cell| self.get_text(cell).parse() == Ok(tile));
        let direction = cell.and_then(|cell| Direction::between(*blank, cell, self.size));
        self.move_blank(blank, direction.ok_or(format!("tile {tile} is not next to the blank"))?)
    }

    /// Whether the tiles ascend, wherever the blank is.
    pub fn is_in_order(&self, blank: usize) -> bool {
        let tiles = self.iter_cells().filter(|&cell| cell != blank);
        tiles.filter_map(|cell| self.get_text(cell).parse::<usize>().ok()).is_sorted()
    }

    /// The labels that are neither floor nor wall, the longest first.
    pub fn list_pieces(&self) -> Vec<String> {
        let texts = self.trace.labels.iter().map(|label| label.text.clone());
        let mut pieces =
            Vec::from_iter(texts.filter(|text| !FLOORS.contains(&text.as_str()) && text != "#"));
        pieces.sort_by_key(|text| std::cmp::Reverse(text.len()));
        pieces
    }

    /// Whether the cells of `piece` lie in one column.
    pub fn is_vertical(&self, piece: &str) -> bool {
        let mut columns = self
            .iter_cells()
            .filter(|&cell| self.get_text(cell) == piece)
            .map(|cell| cell % self.size[0]);
        columns.next().is_some_and(|first| columns.all(|column| column == first))
    }

    pub fn move_piece(&mut self, piece: &str, direction: Direction) -> MoveResult {
        let name = direction.get_name();
        let cells = Vec::from_iter(self.iter_cells().filter(|&cell| self.get_text(cell) == piece));
        let targets: Option<Vec<usize>> =
            cells.iter().map(|&cell| direction.find_neighbor(cell, self.size)).collect();
        let targets = targets.ok_or(format!("{piece} {name} leaves the board"))?;
        let entered =
            Vec::from_iter(targets.iter().copied().filter(|&cell| self.get_text(cell) != piece));
        let floor =
            self.get_text(*entered.first().ok_or(format!("the board has no piece {piece}"))?);
        if let Some(&cell) = entered.iter().find(|&&cell| !FLOORS.contains(&self.get_text(cell))) {
            return Err(format!("{piece} {name} runs into {}", self.get_text(cell)));
        }
        let vacated = cells
            .iter()
            .filter(|cell| targets.binary_search(cell).is_err())
            .map(|&cell| (cell, floor.to_owned()));
        let changes =
            Vec::from_iter(vacated.chain(entered.iter().map(|&cell| (cell, piece.to_owned()))));
        self.push_state(&changes, format!("{piece} {name}"));
        Ok(())
    }
}
