//! A solution as a scene. One square is one unit.

use super::car_look::CarLook;
use super::{Board, Car};
use crate::error::Result;
use crate::puzzles::lead_in;
use crate::puzzles::sliding::Solution;
use crate::scene::game::{Cue, Piece, Shown};
use crate::scene::{Blend, Rect, Scene, Sprite, Theme, Track};
use crate::search::positions::Positions;

const RIM: f64 = 0.16;
const EXIT_LENGTH: f64 = 0.55;

impl Board {
    /// The film of `solution`. Fails if its moves are not legal on this board.
    pub fn scene(&self, solution: &Solution, theme: Theme) -> Result<Scene> {
        let panel = self.panel();
        let lane_room = |vertical: bool| {
            if self.exit.is_vertical() == vertical { 2.0 * EXIT_LENGTH } else { 0.0 }
        };
        let view = Rect::around(
            panel.centre(),
            panel.width + lane_room(false),
            panel.height + lane_room(true),
        )
        .grown(0.04);
        let mut scene = Scene::new("Rush Hour", view, theme);
        let (from, to) =
            solution.narrate(&mut scene, self.task(), "car", self.instructions(solution.moves()));

        let mut positions: Vec<_> = self.cars.iter().map(|car| Track::new(centre(car))).collect();
        let (looks, mut starts, mut arrivals) =
            (CarLook::of_each(self, theme), Vec::new(), Vec::new());
        self.follow(solution.moves(), |index, car| {
            let (from, to) = lead_in::glide(arrivals.len());
            starts.push(*positions[index].last());
            positions[index].glide(from, to, centre(car));
            arrivals.push((index, centre(car)));
        })?;
        let mut red_shown = Track::new(1.0);
        if solution.solved() {
            let out = self.outward(self.cars[0].length as f64 + 0.7);
            let [x, y] = *positions[0].last();
            positions[0].glide(from, to, [x + out[0], y + out[1]]);
            // Leaving upward or downward, it must be gone before it reaches the text.
            let fade = if self.exit.is_vertical() { (0.15, 0.33) } else { (0.4, 0.75) };
            red_shown.glide(from.blend(to, fade.0), from.blend(to, fade.1), 0.0);
        }

        scene.sprites = self.ground(&theme);
        scene.sprites.extend(lead_in::marks(arrivals.iter().copied(), |car| looks[car].ghost()));
        let arrows =
            arrivals.iter().zip(starts).zip(solution.moves()).map(|((&(car, _), start), slide)| {
                ((self.cars[car].vertical, slide.by), looks[car].front(start, slide.by))
            });
        scene.sprites.extend(lead_in::marks(arrows, |(vertical, by)| {
            CarLook::arrow(vertical, by, theme.get_highlight_color())
        }));
        for (index, position) in positions.into_iter().enumerate().rev() {
            let own_moves = (0..arrivals.len()).filter(|&it| arrivals[it].0 == index);
            let mut sprite = Sprite::group([
                looks[index].sprite(),
                looks[index].outline().shown(lead_in::during(own_moves)),
            ]);
            sprite.position = position;
            scene.sprites.push(if index == 0 { sprite.shown(red_shown.clone()) } else { sprite });
        }
        Ok(scene)
    }

    pub(super) fn task(&self) -> String {
        format!("Free the red car {}", self.cars[0].label)
    }

    /// The cars for a reader to move, over the marks of a hint.
    pub(super) fn props(
        &self,
        positions: &Positions,
        theme: Theme,
    ) -> (Vec<Piece>, Vec<(Sprite, Cue)>) {
        let (mut pieces, mut cars) = (Vec::new(), Vec::new());
        let mut props = vec![(Sprite::group(self.ground(&theme)), Cue::default())];
        for (index, (car, look)) in self.cars.iter().zip(CarLook::of_each(self, theme)).enumerate()
        {
            let (place, axis) = (centre(car), if car.vertical { [0.0, 1.0] } else { [1.0, 0.0] });
            pieces.push(Piece {
                label: car.label.clone(),
                axis: Some(axis),
                bounds: Rect::around(place, 0.0, 0.0),
                target: None,
            });
            props.push((look.ghost().at(place), Cue::when(Shown::Arrival(index))));
            props.extend(positions.slides(index).map(|by| {
                let arrow = Sprite::group([CarLook::arrow(car.vertical, by, theme.accent)]);
                (arrow.at(look.front(place, by)), Cue::when(Shown::Hint(index, by)))
            }));
            cars.push((look.sprite().at(place), Cue::handle(index)));
            cars.push((look.outline().at(place), Cue::when(Shown::Active(index))));
        }
        props.extend(cars);
        (pieces, props)
    }

    fn panel(&self) -> Rect {
        Rect::between([0.0; 2], self.size.map(|side| side as f64)).grown(RIM)
    }

    /// A step of this length toward the exit.
    fn outward(&self, length: f64) -> [f64; 2] {
        let signed = if self.exit.is_ahead() { length } else { -length };
        if self.exit.is_vertical() { [0.0, signed] } else { [signed, 0.0] }
    }

    fn ground(&self, theme: &Theme) -> Vec<Sprite> {
        let square = |[column, row]: [usize; 2]| {
            Rect::new(column as f64, row as f64, 1.0, 1.0).grown(-0.045)
        };
        let cells = (0..self.size[1])
            .flat_map(|row| (0..self.size[0]).map(move |column| square([column, row])));
        let red = &self.cars[0];
        let [x, y] =
            square(red.cell(if self.exit.is_ahead() { self.lane_length(red) - 1 } else { 0 }))
                .centre();
        let ([dx, dy], [ahead_x, ahead_y]) = (self.outward(0.5), self.outward(1.0));
        let lane = Sprite::rect(Rect::new(-0.1, -0.42, RIM + EXIT_LENGTH + 0.1, 0.84), 0.1)
            .fill(theme.panel);
        let arrow =
            Sprite::lines([[[0.27, -0.17], [0.46, 0.0], [0.27, 0.17]]]).stroke(theme.end, 0.065);
        let exit = Sprite::group([lane, arrow])
            .at([x + dx, y + dy])
            .turned((-ahead_y).atan2(ahead_x).to_degrees());
        let mut sprites = vec![
            Sprite::rect(self.panel(), 0.26).fill(theme.panel),
            exit,
            Sprite::rects(cells, 0.11).fill(if theme.dark {
                theme.cell
            } else {
                theme.background.mix(theme.panel, 0.2)
            }),
        ];
        for &wall in &self.walls {
            let mortar = [
                [[-0.44, -0.15], [0.44, -0.15]],
                [[-0.44, 0.15], [0.44, 0.15]],
                [[0.0, -0.15], [0.0, 0.15]],
            ];
            let joints = [-0.22, 0.22]
                .into_iter()
                .flat_map(|x| [[[x, -0.44], [x, -0.15]], [[x, 0.15], [x, 0.44]]]);
            let bricks = Sprite::rect(Rect::around([0.0; 2], 0.91, 0.91), 0.06)
                .fill(theme.muted.mix(theme.panel, 0.3));
            sprites.push(
                Sprite::group([
                    bricks,
                    Sprite::lines(joints.chain(mortar)).stroke(theme.panel, 0.04),
                ])
                .at(square(wall).centre()),
            );
        }
        sprites
    }
}

fn centre(car: &Car) -> [f64; 2] {
    let [along, across] = [car.place as f64 + car.length as f64 / 2.0, car.lane as f64 + 0.5];
    if car.vertical { [across, along] } else { [along, across] }
}
