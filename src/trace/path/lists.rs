//! Gathers points into lists, and selects the one that is the path.

use hashbrown::HashMap;

use super::points::Group;
use super::route::{ExactRoute, RouteBuilder};
use super::tours::are_tours;
use crate::error::Result;
use crate::puzzles::counted;
use crate::scene::Point;
use crate::trace::Role;
use crate::trace::parse::diagnostics::Diagnostics;
use crate::trace::parse::text::has_any_word;

pub(super) const MAX_POINT_COUNT: usize = 50_000_000;
/// Each distinct step is stored whole; one that recurs takes one or four bytes.
pub(super) const MAX_DISTINCT_STEP_COUNT: usize = 3_000_000;
pub(super) const MAX_COORDINATE: f64 = 1e9;
const MAX_LIST_COUNT: usize = 200_000;
const PATH_WORDS: [&str; 4] = ["path", "route", "solution", "tour"];
const START_WORDS: [&str; 6] = ["start", "starting", "source", "initial", "origin", "begin"];
const GOAL_WORDS: [&str; 7] = ["goal", "target", "end", "destination", "finish", "final", "exit"];

/// How clearly a list is named as the path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    #[default]
    None,
    /// An earlier line mentions a path, as in `Searching for a path`.
    Mentioned,
    Named,
}

/// A line of text before points.
#[derive(Clone, Copy, Default)]
struct Heading {
    naming: Naming,
    has_colon: bool,
}

/// The position of a group in its line, and whether it is named as the path.
type ListKey = (usize, bool);

#[derive(Default)]
struct PointList {
    route: RouteBuilder,
    naming: Naming,
    first_line_number: usize,
    /// The number of the first point on each line, if roles are recorded.
    roles: Vec<(usize, usize)>,
    /// Whether it starts with two points in a sentence. If the steps then start from the first again,
    /// those only announced the ends, as in `Searching from (0,0) to (2,2)`.
    starts_with_text: bool,
    /// Whether its last point was named as the start.
    ends_at_named_start: bool,
    /// A point named as the goal that follows the start. It is left out if steps follow it.
    early_goal: Option<(Point, usize)>,
}

#[derive(Default)]
pub(super) struct ListCollector {
    lists: Vec<PointList>,
    /// The list that takes single points and moves, for each key.
    open_lists: HashMap<ListKey, usize>,
    /// The list that an unnamed line of points continues.
    wrapped_list: Option<usize>,
    /// The last heading since the last point.
    heading: Option<Heading>,
    /// The number of points since the last heading with a colon.
    headed_point_count: usize,
    pub point_count: usize,
    distinct_step_count: usize,
}

impl ListCollector {
    /// Takes a line of text without points.
    pub fn push_heading(&mut self, text: &str) {
        let has_colon = text.trim_end().ends_with([':', '=']);
        if has_any_word(text, &PATH_WORDS) {
            let is_name = has_colon || text.split_whitespace().count() <= 2;
            let naming = if is_name { Naming::Named } else { Naming::Mentioned };
            let naming = naming.max(self.heading.unwrap_or_default().naming);
            self.heading = Some(Heading { naming, has_colon });
        } else if has_colon && !text.contains(char::is_numeric) {
            self.heading = Some(Heading { naming: Naming::None, has_colon });
        }
    }

    /// Takes the points of the group at `position` in its line.
    pub fn push_group(
        &mut self,
        position: usize,
        group: &Group,
        points: &[(Point, usize)],
        diagnostics: &mut Diagnostics,
    ) -> Result<()> {
        let (first_point, line_number) = points[0];
        let has_name = group.name.contains(char::is_alphabetic);
        let is_named = has_name && has_any_word(group.name, &PATH_WORDS);
        let (key, heading) = ((position, is_named), self.heading.take());
        if let Some(heading) = heading {
            self.apply_heading(heading, key, first_point);
        }
        self.headed_point_count += points.len();

        let repeats_announcement = |&index: &usize| {
            let PointList { route, starts_with_text, .. } = &self.lists[index];
            *starts_with_text && route.point_count == 2 && route.first_point == first_point
        };
        if self.find_open_list(key).filter(repeats_announcement).is_some()
            && (points.len() == 1 || !has_name)
        {
            self.open_lists.remove(&key);
        }

        // A step is one point or one move. More points are a list, or a wrapped part of one.
        let open = self.find_open_list(key);
        let is_pair = points.len() == 2;
        let is_move =
            is_pair && open.is_some_and(|it| self.lists[it].route.last_point == first_point);
        let is_step = points.len() == 1
            || is_move
            || (is_pair && !is_named && !(group.is_enclosed && open.is_some()));
        let is_bare = !has_name && !group.is_enclosed;
        let continued = self
            .wrapped_list
            .filter(|_| is_bare && !is_move)
            .or(open.filter(|_| is_step || is_bare));
        let index = continued.unwrap_or(self.lists.len());
        if continued.is_none() {
            if index == MAX_LIST_COUNT {
                return Err(refuse_lists(line_number, diagnostics));
            }
            let naming = if is_named { Naming::Named } else { heading.unwrap_or_default().naming };
            self.lists.push(PointList {
                naming,
                first_line_number: line_number,
                starts_with_text: has_name && is_pair,
                ..PointList::default()
            });
            if is_step {
                self.open_lists.entry(key).or_insert(index);
            }
        }
        if !is_step || has_name {
            self.wrapped_list = (!is_step && !group.is_enclosed).then_some(index);
        }

        let list = &mut self.lists[index];
        let previous_counts = [list.route.point_count, list.route.count_distinct_steps()];
        match points {
            &[point] if has_name => list.push_named_point(group.name, point, diagnostics),
            _ => list.push_points(points, is_move, diagnostics),
        }
        self.point_count += list.route.point_count - previous_counts[0];
        self.distinct_step_count += list.route.count_distinct_steps() - previous_counts[1];
        self.check_limits(points, diagnostics)
    }

    fn find_open_list(&self, key: ListKey) -> Option<usize> {
        self.open_lists.get(&key).copied()
    }

    /// Closes the open lists if `heading` starts a section, whose first point is `first_point`.
    fn apply_heading(&mut self, heading: Heading, key: ListKey, first_point: Point) {
        let is_restart = |list: &PointList| {
            list.route.first_point == first_point
                || (list.route.point_count <= 2 && list.naming < heading.naming)
        };
        let restarts_path = heading.naming != Naming::None
            && self.find_open_list(key).is_some_and(|it| is_restart(&self.lists[it]));
        if restarts_path || (heading.has_colon && self.headed_point_count > 1) {
            self.wrapped_list = None;
            self.open_lists = HashMap::new();
        }
        if heading.has_colon {
            self.headed_point_count = 0;
        }
    }

    fn check_limits(&self, points: &[(Point, usize)], diagnostics: &mut Diagnostics) -> Result<()> {
        let far = points.iter().find(|([x, y], _)| x.abs().max(y.abs()) > MAX_COORDINATE);
        let message = if far.is_some() {
            format!("a coordinate is past the limit of {MAX_COORDINATE}; scale the points down")
        } else if self.point_count > MAX_POINT_COUNT {
            format!(
                "the input has more points than the limit of {MAX_POINT_COUNT}; print only every Nth point"
            )
        } else if self.distinct_step_count > MAX_DISTINCT_STEP_COUNT {
            format!(
                "the input has more different steps than the limit of {MAX_DISTINCT_STEP_COUNT}; round the coordinates"
            )
        } else {
            return Ok(());
        };
        Err(diagnostics.refuse_line(far.unwrap_or(&points[0]).1, message))
    }

    /// The path: the only list, or the one that is named so. There are several if they are one tour that
    /// changes, and none if there were no points.
    pub fn select_path(
        mut self,
        has_rows: bool,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<ExactRoute>> {
        self.lists.iter_mut().for_each(|list| list.release_early_goal(diagnostics));
        let Some(max_count) = self.lists.iter().map(|list| list.route.point_count).max() else {
            return Ok(Vec::new());
        };
        // A start and a goal beside a longer list are no list of their own.
        let is_major = |list: &PointList| {
            list.route.point_count == max_count
                || list.route.point_count > if list.naming == Naming::Named { 1 } else { 2 }
        };
        let best_naming = self.lists.iter().filter(|it| is_major(it)).map(|list| list.naming).max();
        let (mut routes, mut sources) = (Vec::new(), Vec::new());
        for list in self.lists {
            if is_major(&list) && Some(list.naming) == best_naming {
                routes.push(list.route.finish(has_rows));
                sources.push((list.first_line_number, list.roles));
            } else {
                let points = counted(list.route.point_count, "point");
                diagnostics.add_warning(
                    list.first_line_number,
                    format_args!("ignored {points} outside the path"),
                );
            }
        }
        if !are_tours(&routes) {
            // A path that is printed again, or again as it grows, is one path.
            for (pair, sources) in routes.windows(2).zip(sources.windows(2)) {
                let is_extension = pair[1].route.point_count() >= pair[0].route.point_count()
                    && pair[0]
                        .iter_points()
                        .zip(pair[1].iter_points())
                        .all(|(old, new)| old == new);
                if !is_extension {
                    return Err(refuse_lists(sources[1].0, diagnostics));
                }
                diagnostics.add_warning(
                    sources[0].0,
                    "ignored this path, which a later line repeats or extends",
                );
            }
            sources.drain(..routes.len() - 1);
            routes.drain(..routes.len() - 1);
        }
        for (line_number, number) in sources.into_iter().flat_map(|(_, roles)| roles) {
            diagnostics.set_role(line_number, Role::Point(number));
        }
        Ok(routes)
    }
}

fn refuse_lists(line_number: usize, diagnostics: &mut Diagnostics) -> crate::Error {
    let message = "this is one of several lists of points, and no single one is named path, route, solution or tour; start only the list to draw with 'Path:'";
    diagnostics.refuse_line(line_number, message)
}

impl PointList {
    #[inline]
    fn push_point(
        &mut self,
        (point, line_number): (Point, usize),
        is_repeat: bool,
        diagnostics: &Diagnostics,
    ) {
        if !is_repeat {
            self.route.push_point(point);
        }
        if diagnostics.records_roles() && self.roles.last().is_none_or(|it| it.0 != line_number) {
            self.roles.push((line_number, self.route.point_count));
        }
    }

    fn push_points(
        &mut self,
        points: &[(Point, usize)],
        is_move: bool,
        diagnostics: &mut Diagnostics,
    ) {
        self.drop_early_goal(diagnostics);
        let repeats_start =
            std::mem::take(&mut self.ends_at_named_start) && points[0].0 == self.route.last_point;
        // In `a1-b3 b3-c5`, each move starts where the last one ended.
        let has_moves = points.len() > 2
            && points.len().is_multiple_of(2)
            && points[1..].chunks_exact(2).all(|it| it[0].0 == it[1].0);
        for (index, &point) in points.iter().enumerate().skip(usize::from(is_move)) {
            self.push_point(
                point,
                (index == 0 && repeats_start) || (has_moves && index > 0 && index % 2 == 0),
                diagnostics,
            );
        }
    }

    fn push_named_point(
        &mut self,
        name: &str,
        point: (Point, usize),
        diagnostics: &mut Diagnostics,
    ) {
        let is_goal = has_any_word(name, &GOAL_WORDS);
        if is_goal && self.route.point_count <= 1 && self.early_goal.is_none() {
            self.early_goal = Some(point);
        } else if is_goal && self.route.point_count > 0 && point.0 == self.route.last_point {
            self.push_point(point, true, diagnostics);
        } else {
            self.push_points(&[point], false, diagnostics);
            self.ends_at_named_start = has_any_word(name, &START_WORDS);
        }
    }

    fn drop_early_goal(&mut self, diagnostics: &mut Diagnostics) {
        if let Some((_, line_number)) = self.early_goal.take() {
            diagnostics.add_warning(
                line_number,
                "left out this point, which is named as the goal and precedes the steps",
            );
        }
    }

    fn release_early_goal(&mut self, diagnostics: &Diagnostics) {
        if let Some(goal) = self.early_goal.take() {
            self.push_point(goal, false, diagnostics);
        }
    }
}
