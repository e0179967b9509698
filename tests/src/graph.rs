//! Retrograde analysis as the textbooks have it: one graph, and one queue.

use std::collections::VecDeque;

use morris_game::{Outcome, Value};

/// A state of the game.
pub(crate) type Node = usize;

/// The moves of a game, kept by where they lead.
#[derive(Default)]
pub(crate) struct Graph {
    /// The nodes at which the game is over and lost.
    lost: Vec<Node>,
    /// For each node, the moves that lead to it.
    arrivals: Vec<Vec<Arrival>>,
}

#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    resets_clock: bool,
}

impl Graph {
    pub(crate) fn add_lost(&mut self, node: Node) {
        self.lost.push(node);
    }

    pub(crate) fn add_move(&mut self, from: Node, to: Node, resets_clock: bool) {
        if self.arrivals.len() <= to {
            self.arrivals.resize(to + 1, Vec::new());
        }
        self.arrivals[to].push(Arrival { from: from as u32, resets_clock });
    }

    /// The value of each of the `nodes`, with its plies.
    pub(crate) fn values(&self, nodes: usize) -> Vec<Value> {
        let mut values = vec![Value::from(Outcome::Draw); nodes];
        let mut open_moves = self.move_counts(nodes);
        let mut queue = VecDeque::from(self.lost.clone());
        self.lost.iter().for_each(|&node| values[node] = Value::in_plies(0));

        // Nodes leave the queue shortest first. So a node's first lost successor is its fastest win, and its last won
        // successor is its slowest loss. What the queue never reaches is a draw.
        while let Some(node) = queue.pop_front() {
            let worth = values[node].before_move();
            for before in self.arrivals_at(node).map(|arrival| arrival.from as Node) {
                open_moves[before] -= 1;
                let decided = worth.outcome() == Outcome::Win || open_moves[before] == 0;
                if decided && values[before].outcome() == Outcome::Draw {
                    values[before] = worth;
                    queue.push_back(before);
                }
            }
        }
        values
    }

    /// The distance of each node, given the results.
    pub(crate) fn distances(&self, values: &[Value]) -> Vec<Option<u16>> {
        let mut distances = vec![None; values.len()];
        let mut open_moves = self.move_counts(values.len());
        self.lost.iter().for_each(|&node| distances[node] = Some(0));

        // The queue holds moves, shortest first: where each begins, where it leads, and its distance.
        let mut queue = VecDeque::new();
        for (node, distance) in distances.iter().enumerate() {
            let last_moves = self.arrivals_at(node).filter(|arrival| arrival.resets_clock || distance.is_some());
            queue.extend(last_moves.map(|arrival| (arrival.from as Node, node, 1)));
        }
        while let Some((before, node, distance)) = queue.pop_front() {
            open_moves[before] -= 1;
            let decided = match values[before].outcome() {
                Outcome::Win => values[node].outcome() == Outcome::Loss,
                Outcome::Loss => open_moves[before] == 0,
                Outcome::Draw => false,
            };
            if decided && distances[before].is_none() {
                distances[before] = Some(distance);
                let quiet_moves = self.arrivals_at(before).filter(|arrival| !arrival.resets_clock);
                queue.extend(quiet_moves.map(|arrival| (arrival.from as Node, before, distance + 1)));
            }
        }
        distances
    }

    fn arrivals_at(&self, node: Node) -> impl Iterator<Item = Arrival> {
        self.arrivals.get(node).into_iter().flatten().copied()
    }

    fn move_counts(&self, nodes: usize) -> Vec<usize> {
        let mut counts = vec![0; nodes];
        self.arrivals.iter().flatten().for_each(|arrival| counts[arrival.from as Node] += 1);
        counts
    }
}
