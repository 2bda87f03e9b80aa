//! Charts: plotters works out the ticks and labels, and draws them into our sprites.

use std::convert::Infallible;
use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, IntoDrawingArea, IntoFont, RGBColor, TRANSPARENT,
};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::scene::{Align, Color, Rect, Sprite, Theme, grouped};
use crate::text::{CAP_HEIGHT, Font, Style};

/// plotters counts in whole pixels, so it is given a picture this many times as fine.
const FINE: f64 = 64.0;

/// An axis that spans less has ticks between the whole numbers.
const LEAST_WHOLE_SPAN: f64 = 3.0;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// A chart's frame: where it lies in the picture, and which values it spans.
pub(crate) struct Axes {
    pub plot: Rect,
    pub x: Range<f64>,
    pub y: Range<f64>,
    pub text_size: f64,
    /// Whether x and y are different things. A plot has level rules only, and groups its digits.
    pub is_plot: bool,
}

impl Axes {
    /// The room that the labels for these values need, left of the plot and below it.
    pub fn margins(x: &Range<f64>, y: &Range<f64>, text_size: f64) -> [f64; 2] {
        let largest = [x.start, x.end, y.start, y.end]
            .into_iter()
            .fold(0.0, |most, value| value.abs().max(most));
        let span = (x.end - x.start).min(y.end - y.start);
        let decimals = if span < LEAST_WHOLE_SPAN {
            (1.0 - span.log10()).ceil().clamp(1.0, 9.0) as usize
        } else {
            0
        };
        [
            (Font::default().shape(&format!("-{largest:.decimals$}"), Style::PLAIN).width + 0.7)
                * text_size,
            1.8 * text_size,
        ]
    }

    /// Rules and labels.
    pub fn draw(&self, theme: &Theme) -> Vec<Sprite> {
        let Sketch { rules, sprites, .. } = self.sketch(theme);
        let rules = Sprite::lines(rules).stroke(theme.cell, self.rule_width());
        std::iter::once(rules).chain(sprites).collect()
    }

    pub(super) fn rule_width(&self) -> f64 {
        (self.text_size / 13.0).round().max(1.0)
    }

    pub(super) fn sketch(&self, theme: &Theme) -> Sketch {
        let [left, below] = Self::margins(&self.x, &self.y, self.text_size);
        let fine = |pixels: f64| (pixels * FINE).round() as u32;
        let size = (fine(self.plot.width) + fine(left), fine(self.plot.height) + fine(below));
        let mut sketch = Sketch {
            size,
            corner: [self.plot.x - left, self.plot.y],
            rules: Vec::new(),
            sprites: Vec::new(),
        };
        {
            let area = (&mut sketch).into_drawing_area();
            let mut chart = ChartBuilder::on(&area)
                .y_label_area_size(fine(left))
                .x_label_area_size(fine(below))
                .build_cartesian_2d(self.x.clone(), self.y.clone())
                .expect("a sketch cannot fail");
            self.rule(&mut chart, theme, left);
        }
        // A rule of odd width is sharp only through the middle of a pixel.
        for value in sketch.rules.as_flattened_mut().as_flattened_mut() {
            *value = value.round() + self.rule_width() % 2.0 / 2.0;
        }
        sketch
    }

    fn rule(
        &self,
        chart: &mut ChartContext<&mut Sketch, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
        theme: &Theme,
        label_width: f64,
    ) {
        // No more labels than whole numbers, since a tick between two squares means nothing.
        let labels = |pixels: f64, each: f64, values: &Range<f64>| {
            let wholes = Some(values.end - values.start).filter(|&span| span >= LEAST_WHOLE_SPAN);
            (pixels / each).min(wholes.unwrap_or(6.0)).clamp(2.0, 10.0) as usize
        };
        let whole = |&value: &f64| match (value * 1e9).round() / 1e9 + 0.0 {
            count @ 1000.0.. if self.is_plot => grouped(count as u64),
            value => value.to_string(),
        };
        let mut mesh = chart.configure_mesh();
        if self.is_plot {
            mesh.disable_x_mesh();
        }
        mesh.x_labels(labels(self.plot.width, 1.25 * label_width, &self.x))
            .y_labels(labels(self.plot.height, 1.25 * label_width, &self.y))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .max_light_lines(0)
            .light_line_style(TRANSPARENT)
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size((0.3 * self.text_size * FINE) as i32)
            .label_style(("sans-serif", self.text_size * FINE).into_font().color(&rgb(theme.muted)))
            .draw()
            .expect("a sketch cannot fail");
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> RGBColor {
    RGBColor(red, green, blue)
}

fn ours(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> Color {
    Color([red, green, blue, 255])
}

/// A plotters back end that keeps what it is given.
pub(super) struct Sketch {
    size: (u32, u32),
    corner: [f64; 2],
    pub rules: Vec<[[f64; 2]; 2]>,
    pub sprites: Vec<Sprite>,
}

impl Sketch {
    fn point(&self, (x, y): BackendCoord) -> [f64; 2] {
        [self.corner[0] + f64::from(x) / FINE, self.corner[1] + f64::from(y) / FINE]
    }
}

impl DrawingBackend for &mut Sketch {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, color: BackendColor) -> Drawn {
        self.draw_line(point, point, &color)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        if style.color().alpha > 0.0 {
            self.rules.push([self.point(from), self.point(to)]);
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let size = style.size() / FINE;
        let align = match style.anchor().h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.5,
            VPos::Center => 0.0,
            VPos::Bottom => -0.5,
        };
        let [x, y] = self.point(at);
        self.sprites.push(
            Sprite::text(text, size, align)
                .fill(ours(style.color()))
                .at([x, y + drop * CAP_HEIGHT * size]),
        );
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((
            (Font::default().shape(text, Style::PLAIN).width * style.size()) as u32,
            style.size() as u32,
        ))
    }
}
