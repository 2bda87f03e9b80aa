//! Lays a connected graph out in the plane, so that distances there follow those along its edges.
//!
//! Pivot MDS (Brandes and Pich) gives the rough shape, but collapses corridors. Sparse stress
//! majorisation (Ortmann, Klimenta and Brandes) then opens them: each node is held one unit from its
//! neighbours, and at its true distance from a few pivots, which stand in for all the nodes near them.
//! Every round moves all nodes at once, so the result is the same on any number of threads.

use rayon::prelude::*;

const PIVOTS: usize = 50;
/// Rounds for a graph of up to so many nodes. A larger one has less to gain from them, since its
/// single edges are too small to see, and gets fewer.
const ROUNDS: f64 = 150.0;
const FULLY_SETTLED: f64 = 5000.0;
/// The rough shape is taken from about this many nodes.
const SAMPLED: usize = 4000;
/// A pivot pulls on the nodes right beside it no more than this many edges do.
const STRONGEST_PULL: f32 = 0.14;
/// So many nodes are moved together, in vector registers and within the cache.
const BLOCK: usize = 512;

/// Each node's neighbours, one list after another.
struct Neighbours {
    starts: Vec<u32>,
    nodes: Vec<u32>,
}

impl Neighbours {
    fn new(count: usize, edges: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; count + 1];
        edges.iter().flatten().for_each(|&node| starts[node as usize] += 1);
        (1..=count).for_each(|node| starts[node] += starts[node - 1]);
        let mut nodes = vec![0; 2 * edges.len()];
        for [node, other] in edges.iter().flat_map(|&[one, two]| [[one, two], [two, one]]) {
            starts[node as usize] -= 1;
            nodes[starts[node as usize] as usize] = other;
        }
        Self { starts, nodes }
    }

    fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn of(&self, node: usize) -> &[u32] {
        &self.nodes[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    fn distances_from(&self, source: usize) -> Vec<u16> {
        const UNSEEN: u16 = u16::MAX;
        let (mut distances, mut queue) = (vec![UNSEEN; self.count()], vec![0; self.count() + 1]);
        let (mut taken, mut queued) = (0, 1);
        (distances[source], queue[0]) = (0, source as u32);
        while taken < queued {
            let node = queue[taken] as usize;
            let further = distances[node].min(UNSEEN - 2) + 1;
            for &other in self.of(node) {
                // Whether a node is new can't be predicted, so it is always written and only then kept.
                let known = distances[other as usize];
                (queue[queued], distances[other as usize]) = (other, known.min(further));
                queued += usize::from(known == UNSEEN);
            }
            taken += 1;
        }
        distances
    }
}

struct Pivot {
    node: usize,
    distances: Vec<u16>,
    /// How many nodes are nearer to it than to any other pivot.
    region: f32,
}

/// Each pivot is the node that is furthest from those before.
fn pivots(graph: &Neighbours, first: usize) -> Vec<Pivot> {
    let (mut pivots, mut node) = (Vec::new(), first);
    // For each node: how far its nearest pivot is, and which that is.
    let mut nearest = vec![(u16::MAX, 0); graph.count()];
    for index in 0..PIVOTS.min(graph.count()) as u16 {
        let distances = graph.distances_from(node);
        nearest.iter_mut().zip(&distances).for_each(|(best, &it)| *best = (it, index).min(*best));
        pivots.push(Pivot { node, distances, region: 0.0 });
        node = (0..graph.count()).max_by_key(|&node| nearest[node].0).unwrap_or(first);
    }
    nearest.iter().for_each(|&(_, pivot)| pivots[usize::from(pivot)].region += 1.0);
    pivots
}

fn dot(one: &[f64], two: &[f64]) -> f64 {
    one.iter().zip(two).map(|(one, two)| one * two).sum()
}

/// The two directions in which the nodes' squared distances to the pivots vary most.
fn rough_shape(pivots: &[Pivot], count: usize) -> Vec<[f32; 2]> {
    const POWER_ROUNDS: usize = 60;
    let squared = |pivot: &Pivot, node: usize| f64::from(pivot.distances[node]).powi(2);
    let sampled = (0..count).step_by(count.div_ceil(SAMPLED));
    let mean = |pivot| {
        sampled.clone().map(|node| squared(pivot, node)).sum::<f64>() / sampled.len() as f64
    };
    let means: Vec<f64> = pivots.iter().map(mean).collect();
    let centred = |node: usize| {
        let mut row: Vec<f64> =
            pivots.iter().zip(&means).map(|(it, mean)| squared(it, node) - mean).collect();
        let mean = row.iter().sum::<f64>() / row.len() as f64;
        row.iter_mut().for_each(|value| *value -= mean);
        row
    };
    let mut covariance = vec![vec![0.0; pivots.len()]; pivots.len()];
    for row in sampled.clone().map(centred) {
        for (sums, factor) in covariance.iter_mut().zip(&row) {
            sums.iter_mut().zip(&row).for_each(|(sum, value)| *sum += factor * value);
        }
    }
    let (mut random, mut axes) = (fastrand::Rng::with_seed(1), Vec::<(Vec<f64>, f64)>::new());
    for _ in 0..2 {
        let (mut axis, mut length): (Vec<f64>, _) =
            (pivots.iter().map(|_| random.f64()).collect(), 0.0);
        for _ in 0..POWER_ROUNDS {
            axis = covariance.iter().map(|row| dot(row, &axis)).collect();
            for (other, _) in &axes {
                let shared = dot(&axis, other);
                axis.iter_mut().zip(other).for_each(|(value, other)| *value -= shared * other);
            }
            length = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|value| *value /= length);
        }
        // The variance grows with the fourth power of the shape's extent.
        axes.push((axis, length.sqrt().sqrt()));
    }
    let place = |node| {
        let row = centred(node);
        [0, 1].map(|axis| dot(&row, &axes[axis].0) / axes[axis].1.max(0.01 * axes[0].1))
    };
    let points: Vec<[f64; 2]> = (0..count).into_par_iter().map(place).collect();
    let apart = |pivot: &Pivot| {
        let [dx, dy] = [0, 1].map(|axis| points[pivot.node][axis] - points[pivots[0].node][axis]);
        (dx * dx + dy * dy).sqrt()
    };
    let wanted: f64 = pivots.iter().map(|pivot| f64::from(pivots[0].distances[pivot.node])).sum();
    let scale = wanted / pivots.iter().map(apart).sum::<f64>().max(1e-9);
    // Nodes that fall on one point would have no direction in which to part.
    points
        .iter()
        .map(|point| point.map(|value| (value * scale) as f32 + 0.1 * random.f32()))
        .collect()
}

/// Moves the nodes from `first` on to the weighted mean of where each of their terms wants them.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn settle(
    graph: &Neighbours,
    pivots: &[Pivot],
    now: &[[f32; 2]],
    first: usize,
    next: &mut [[f32; 2]],
) {
    const TINY: f32 = 1e-9;
    let nodes = first..first + next.len();
    let [mut xs, mut ys, mut sum_x, mut sum_y, mut weights] = [[0.0_f32; BLOCK]; 5];
    for (slot, node) in nodes.clone().enumerate() {
        [xs[slot], ys[slot]] = now[node];
        for &other in graph.of(node) {
            let [x, y] = now[other as usize];
            let [dx, dy] = [xs[slot] - x, ys[slot] - y];
            let stretch = 1.0 / (dx * dx + dy * dy + TINY).sqrt();
            sum_x[slot] += x + dx * stretch;
            sum_y[slot] += y + dy * stretch;
        }
        weights[slot] = graph.of(node).len() as f32;
    }
    for pivot in pivots {
        let [x, y] = now[pivot.node];
        for (slot, &distance) in (0..BLOCK).zip(&pivot.distances[nodes.clone()]) {
            let ([dx, dy], distance) = ([xs[slot] - x, ys[slot] - y], f32::from(distance));
            let weight = (pivot.region / (distance * distance + TINY)).min(STRONGEST_PULL);
            let stretch = distance / (dx * dx + dy * dy + TINY).sqrt();
            sum_x[slot] += weight * (x + dx * stretch);
            sum_y[slot] += weight * (y + dy * stretch);
            weights[slot] += weight;
        }
    }
    for (slot, point) in (0..BLOCK).zip(next) {
        *point = [sum_x[slot] / weights[slot], sum_y[slot] / weights[slot]];
    }
}

/// A point for each of `count` nodes, of which `first` is one.
pub(crate) fn lay_out(count: usize, edges: &[[u32; 2]], first: usize) -> Vec<[f32; 2]> {
    let graph = Neighbours::new(count, edges);
    let pivots = pivots(&graph, first);
    let mut now = rough_shape(&pivots, count);
    let mut next = now.clone();
    for _ in 0..(ROUNDS / (count as f64 / FULLY_SETTLED).sqrt().sqrt().max(1.0)) as usize {
        let blocks = next.par_chunks_mut(BLOCK).enumerate();
        blocks.for_each(|(block, next)| settle(&graph, &pivots, &now, block * BLOCK, next));
        std::mem::swap(&mut now, &mut next);
    }
    // Neighbours that move at once swing against each other a little, from one round to the next.
    now.iter()
        .zip(next)
        .map(|(now, next)| [0, 1].map(|axis| now[axis].midpoint(next[axis])))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_comes_out_flat_with_even_edges() {
        let right = (0..600).filter(|node| node % 30 < 29).map(|node| [node, node + 1]);
        let edges: Vec<[u32; 2]> = right.chain((0..570).map(|node| [node, node + 30])).collect();
        let points = lay_out(600, &edges, 0);
        let apart = |[one, two]: [u32; 2]| {
            let [[x, y], [other_x, other_y]] = [one, two].map(|node| points[node as usize]);
            (x - other_x).hypot(y - other_y)
        };
        assert!(edges.iter().all(|&edge| (0.8..1.7).contains(&apart(edge))));
        assert!(apart([0, 599]) > 35.0 && apart([29, 570]) > 35.0);
    }

    #[test]
    fn the_smallest_graphs_get_real_points() {
        for count in 1..5 {
            let edges: Vec<[u32; 2]> = (1..count).map(|node| [node - 1, node]).collect();
            assert!(lay_out(count as usize, &edges, 0).iter().flatten().all(|it| it.abs() < 10.0));
        }
    }
}
