//! The graph layer: many thin lines between shared points.

use std::sync::Arc;

use super::{Color, Track};

/// A line between two of a graph's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Indices into [`Graph::points`].
    pub ends: [u32; 2],
    /// An index into [`Graph::colors`].
    pub color: u8,
}

/// Lines that are drawn in their order. Files are smallest where those of one colour are together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graph {
    /// In the scene's units.
    pub points: Arc<[[u16; 2]]>,
    /// The lines.
    pub edges: Arc<[Edge]>,
    /// The palette.
    pub colors: Vec<Color>,
    /// For each step, how many of the lines show.
    pub shown: Track<f64>,
    /// The width of a line, in the scene's units.
    pub weight: f64,
}

impl Graph {
    /// A graph that shows whole from the start.
    pub fn new(points: Vec<[u16; 2]>, edges: Vec<Edge>, colors: Vec<Color>, weight: f64) -> Self {
        let shown = Track::new(edges.len() as f64);
        Self { points: points.into(), edges: edges.into(), colors, shown, weight }
    }
}
