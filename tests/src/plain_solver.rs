//! The values of a whole game, by the textbook method on one graph of all its states.
//!
//! It knows nothing of layers, truth tables or shared tables, and takes every move from [`Position::successors`]. A
//! state is a whole position: its clock, resting stones and marks are in the graph like its stones.

use std::collections::{BTreeMap, HashMap};

use morris_db::Index;
use morris_game::{MoveMemory, Outcome, Position, Rules, Table, Value};

use crate::graph::{Graph, Node};

/// The one node for all positions in which the mover has too few stones.
const LOST: Node = 0;

/// The value and the distance of every state of a game.
pub struct Solution {
    rules: Rules,
    nodes: Nodes,
    values: Vec<Value>,
    distances: Vec<Option<u16>>,
}

/// Which node each state is.
struct Nodes {
    /// Each table's index, and the node of its position number 0. These positions have an empty memory.
    tables: BTreeMap<Table, (Index, Node)>,
    /// The other states that moves lead to, each as its least image.
    with_memory: HashMap<Position, Node>,
    /// The state of each node after [`LOST`].
    states: Vec<Position>,
}

impl Solution {
    /// Solves the game. This takes memory for every move of every state, so the game must be small.
    pub fn new(rules: Rules) -> Self {
        let mut nodes = Nodes::of_tables(rules);
        let mut graph = Graph::default();
        graph.add_lost(LOST);
        let mut done = 0;
        while let Some(&state) = nodes.states.get(done) {
            done += 1;
            let node = LOST + done;
            if state.ended() == Some(Outcome::Loss) {
                graph.add_lost(node);
            }
            for (mv, next) in state.successors() {
                graph.add_move(node, nodes.find_or_add(&next), mv.resets_clock());
            }
        }
        let values = graph.values(done + 1);
        let distances = graph.distances(&values);
        Self { rules, nodes, values, distances }
    }

    /// The game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The values of a table's positions with an empty memory, in the order of its [`Index`].
    pub fn table(&self, table: Table) -> &[Value] {
        let (index, first) = self.nodes.tables[&table];
        &self.values[first..][..index.size() as usize]
    }

    /// Every position of every table with an empty memory, and then every other state that moves lead to from those.
    pub fn states(&self) -> &[Position] {
        &self.nodes.states
    }

    /// The value of a state, with its plies even under a limit.
    pub fn value(&self, state: &Position) -> Value {
        self.values[self.node(state)]
    }

    /// The plies from a state to the next capture, placement or end, unless it is a draw.
    pub fn distance(&self, state: &Position) -> Option<u16> {
        self.distances[self.node(state)]
    }

    fn node(&self, state: &Position) -> Node {
        self.nodes.find(state).expect("the state is one that moves lead to")
    }
}

impl Nodes {
    fn of_tables(rules: Rules) -> Self {
        let mut nodes = Self { tables: BTreeMap::new(), with_memory: HashMap::new(), states: Vec::new() };
        for &table in rules.tables() {
            let index = Index::new(rules, table);
            nodes.tables.insert(table, (index, nodes.next_node()));
            let positions = (0..index.size()).map(|number| index.position(number).expect("each number is a position"));
            nodes.states.extend(positions);
        }
        nodes
    }

    fn next_node(&self) -> Node {
        LOST + 1 + self.states.len()
    }

    fn find(&self, state: &Position) -> Option<Node> {
        if state.table().is_lost() {
            Some(LOST)
        } else if state.memory() == MoveMemory::default() {
            let (index, first) = &self.tables[&state.table()];
            Some(first + index.number(state).expect("a position is in its own table") as usize)
        } else {
            self.with_memory.get(&least_image(state)).copied()
        }
    }

    fn find_or_add(&mut self, state: &Position) -> Node {
        self.find(state).unwrap_or_else(|| {
            let node = self.next_node();
            self.with_memory.insert(least_image(state), node);
            self.states.push(*state);
            node
        })
    }
}

fn least_image(state: &Position) -> Position {
    state.images().min_by_key(|image| (image.setup().stones, image.memory())).expect("the identity is a symmetry")
}
