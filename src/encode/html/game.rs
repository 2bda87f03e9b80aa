//! The data of a game, for `templates/player/game.js`.

use serde::Serialize;

use super::changes::Changes;
use crate::scene::game::{Cue, Game, Piece};

#[derive(Serialize)]
pub(super) struct GameData<'a> {
    goal: &'a str,
    pieces: &'a [Piece],
    cues: Vec<&'a Cue>,
    count: usize,
    start: usize,
    /// For each position: how many of its last offsets differ from the position before, and those.
    offsets: Vec<i16>,
    to_go: Option<Changes>,
}

impl<'a> GameData<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (mut offsets, mut before) = (Vec::new(), &[][..]);
        for position in game.offsets.chunks(game.pieces.len()) {
            let shared = position.iter().zip(before).take_while(|(one, two)| one == two).count();
            offsets.push((position.len() - shared) as i16);
            offsets.extend(position[shared..].iter().map(|&offset| i16::from(offset)));
            before = position;
        }
        Self {
            goal: &game.goal,
            pieces: &game.pieces,
            cues: game.props.iter().map(|(_, cue)| cue).collect(),
            count: game.offsets.len() / game.pieces.len(),
            start: game.start,
            offsets,
            to_go: game.to_go.as_ref().map(|all| all.iter().map(|&moves| moves.into()).collect()),
        }
    }
}
