//! How a car is drawn, about its centre. One square is one unit.

use super::{Board, Car};
use crate::puzzles::{LETTER_PAINTS, lead_in};
use crate::scene::{Align, Color, Point, Rect, Sprite, Theme};

const RED: Color = Color::hex(0xef3339);
const WHITE: Color = Color::hex(0xffffff);
const INK: Color = Color::hex(0x0f1218);
const WIDTH: f64 = 0.84;

pub(super) struct CarLook<'a> {
    car: &'a Car,
    is_red: bool,
    paint: Color,
    label_size: f64,
    theme: Theme,
}

/// A label keeps its colour from board to board. One that is no single letter counts on past Z.
pub(crate) fn get_car_color(label: &str, is_red: bool) -> Color {
    if is_red {
        return RED;
    }
    let place = |character: char| match character.to_ascii_uppercase() {
        letter @ 'A'..='Z' => letter as usize - 'A' as usize,
        other => other as usize,
    };
    let index =
        label.chars().rev().map(place).zip([1, 7, 11]).map(|(place, factor)| place * factor);
    Color::hex(LETTER_PAINTS[index.sum::<usize>() % LETTER_PAINTS.len()])
}

impl<'a> CarLook<'a> {
    pub fn of_each(board: &'a Board, theme: Theme) -> Vec<Self> {
        // On a large board the squares are small, and the labels must not be.
        let label_size = (0.05 * board.size[0].max(board.size[1]) as f64).clamp(0.38, 0.54);
        let look = |(index, car): (usize, &'a Car)| {
            let paint = get_car_color(&car.label, index == 0);
            Self { car, is_red: index == 0, paint, label_size, theme }
        };
        board.cars.iter().enumerate().map(look).collect()
    }

    fn length(&self) -> f64 {
        self.car.length as f64 - 0.14
    }

    /// From along the car and across it to the scene's axes.
    fn turned(&self, [along, across]: Point) -> Point {
        if self.car.vertical { [across, along] } else { [along, across] }
    }

    fn part(&self, centre: Point, size: Point, radius: f64) -> Sprite {
        let [width, height] = self.turned(size);
        Sprite::rect(Rect::around(self.turned(centre), width, height), radius)
    }

    fn body(&self) -> Sprite {
        self.part([0.0; 2], [self.length(), WIDTH], if self.car.length == 2 { 0.26 } else { 0.14 })
    }

    pub fn sprite(&self) -> Sprite {
        let (length, glass, roof) =
            (self.length(), self.paint.mix(INK, 0.5), self.paint.mix(WHITE, 0.22));
        let mut parts = vec![self.body().fill(self.paint)];
        if self.is_red {
            // Stripes tell it from the others without colour.
            let stripe = |across| self.part([0.0, across], [length - 0.06, 0.085], 0.0).fill(WHITE);
            parts.extend([-0.085, 0.085].map(stripe));
        }
        parts.extend(if self.car.length == 2 {
            [
                self.part([0.0; 2], [1.08, 0.64], 0.2).fill(glass),
                self.part([0.0; 2], [0.64; 2], 0.08).fill(roof),
            ]
        } else {
            [
                self.part([length / 2.0 - 0.35, 0.0], [0.2, 0.62], 0.07).fill(glass),
                self.part([-0.3, 0.0], [length - 0.8, 0.68], 0.07).fill(roof),
            ]
        });
        let label = Sprite::text(&self.car.label, self.label_size, Align::Centre).bold();
        let room = if self.car.vertical || self.car.length == 2 { 0.66 } else { 1.2 };
        parts.push(label.fitting(room).fill(if self.is_red { WHITE } else { INK }));
        Sprite::group(parts)
    }

    pub fn outline(&self) -> Sprite {
        self.body().stroke(self.theme.get_highlight_color(), self.label_size / 7.0)
    }

    /// The place that the car is about to take.
    pub fn ghost(&self) -> Sprite {
        let ink = if self.theme.dark { self.paint } else { self.paint.mix(INK, 0.15) };
        Sprite::group([
            self.body().fill(self.paint.faded(0.2)),
            self.body().dashed(0.105).stroke(ink, 0.036),
        ])
    }

    /// Where the car's leading end is, for a move `by` from `centre`.
    pub fn front(&self, [x, y]: Point, by: i32) -> Point {
        let [dx, dy] = self.turned([f64::from(by.signum()) * self.car.length as f64 / 2.0, 0.0]);
        [x + dx, y + dy]
    }

    /// From a car's leading end to where that will stop.
    pub fn arrow(vertical: bool, by: i32, color: Color) -> Sprite {
        let [start, length] =
            [0.1, f64::from(by.abs()) - 0.38].map(|it| it * f64::from(by.signum()));
        let arrow = lead_in::arrow(length, vertical, 0.16).stroke(color, 0.07);
        arrow.at(if vertical { [0.0, start] } else { [start, 0.0] })
    }
}
