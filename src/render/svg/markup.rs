//! Numbers, paths and colours as SVG writes them.

use std::fmt::{self, Display};

use tiny_skia::{Path, PathSegment};

use crate::scene::{Color, Placement, Rect};

/// A number with no more digits than a picture needs.
pub(super) struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let precision = 10_f64.powf((4.0 - self.0.abs().log10().ceil()).clamp(2.0, 9.0));
        Bare((self.0 * precision).round() / precision).fmt(out)
    }
}

/// A number without the 0 before its point.
pub(super) struct Bare(pub f64);

impl Display for Bare {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 + 0.0 {
            value if value == 0.0 || value.abs() >= 1.0 => value.fmt(out),
            value => write!(
                out,
                "{}{}",
                if value < 0.0 { "-" } else { "" },
                &value.abs().to_string()[1..]
            ),
        }
    }
}

/// The attributes that place `rect`.
pub(crate) fn bounds(rect: Rect) -> String {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(Short);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// The attribute, with a space before it, or nothing if `place` changes nothing.
pub(crate) fn transform(place: Placement) -> String {
    if place == Placement::PIXELS {
        return String::new();
    }
    let turn =
        if place.turn == 0.0 { String::new() } else { format!(" rotate({})", Short(-place.turn)) };
    // A scale is multiplied by large coordinates, and so needs more digits than they do.
    let scale =
        if place.scale == 1.0 { String::new() } else { format!(" scale({})", place.scale as f32) };
    format!(
        r#" transform="translate({} {}){turn}{scale}""#,
        Short(place.origin[0]),
        Short(place.origin[1])
    )
}

/// The attributes for a `fill` or a `stroke`, with a space before each. Editors don't know
/// `#rrggbbaa`, but a page needs it, since there the opacity attributes are its groups'.
pub(super) fn paint(kind: &str, color: Color, is_page: bool) -> String {
    let Color([red, green, blue, alpha]) = color;
    if color.is_opaque() || is_page {
        return format!(r#" {kind}="{color}""#);
    }
    format!(
        r#" {kind}="{}" {kind}-opacity="{}""#,
        Color([red, green, blue, 255]),
        Short(f64::from(alpha) / 255.0)
    )
}

/// Each point is given from the one before, to about a thousandth of the path's size.
pub(crate) fn path_data(path: &Path) -> String {
    let extent = f64::from(path.bounds().width().max(path.bounds().height()));
    let precision = 10_f64.powf((2.6 - extent.log10()).ceil().clamp(1.0, 9.0));
    let (mut data, mut here, mut start, mut last_letter) = (String::new(), [0.0; 2], [0.0; 2], ' ');
    // Where `t` would put the next curve's bend, from its start.
    let mut onward = [0.0; 2];
    for segment in path.segments() {
        let (mut letter, points) = match segment {
            PathSegment::MoveTo(to) => ('m', vec![to]),
            PathSegment::LineTo(to) => ('l', vec![to]),
            PathSegment::QuadTo(bend, to) => ('q', vec![bend, to]),
            PathSegment::CubicTo(first, second, to) => ('c', vec![first, second, to]),
            PathSegment::Close => ('z', vec![]),
        };
        let points: Vec<_> = points
            .iter()
            .map(|it| [it.x, it.y].map(|at| (f64::from(at) * precision).round()))
            .collect();
        let mut numbers: Vec<f64> =
            points.iter().flat_map(|point| [point[0] - here[0], point[1] - here[1]]).collect();
        match (letter, &numbers[..]) {
            ('l', &[across, 0.0]) => (letter, numbers) = ('h', vec![across]),
            ('l', &[0.0, down]) => (letter, numbers) = ('v', vec![down]),
            // A font's curves mostly leave a point as they arrived at it.
            ('q', &[across, down, x, y])
                if (across - onward[0]).abs().max((down - onward[1]).abs()) <= 2.0 =>
            {
                (letter, numbers) = ('t', vec![x, y]);
            }
            _ => {}
        }
        onward = match (letter, &numbers[..]) {
            ('q', &[across, down, x, y]) => [x - across, y - down],
            ('t', &[x, y]) => [x - onward[0], y - onward[1]],
            _ => [0.0; 2],
        };
        // A command goes on for as long as it has numbers; but after a move, those would be lines.
        data.extend((letter != last_letter || "mz".contains(letter)).then_some(letter));
        for number in numbers.into_iter().map(|number| Bare(number / precision).to_string()) {
            let has_point = data.trim_end_matches(|it: char| it.is_ascii_digit()).ends_with('.');
            let is_apart = data.ends_with(char::is_alphabetic)
                || number.starts_with('-')
                || (has_point && number.starts_with('.'));
            put!(data, "{}{number}", if is_apart { "" } else { " " });
        }
        (here, last_letter) = (points.last().copied().unwrap_or(start), letter);
        start = if letter == 'm' { here } else { start };
    }
    data
}
