//! A game's position as plain data, for a client that draws it and knows no rules.

use morris_engine::game::Game;
use morris_game::{Move, Point, PointSet, Position, Side};
use serde::Serialize;

use super::noted::Noted;
use super::steps::{Action, Step};
use crate::json::side_name;

#[derive(Serialize)]
pub(crate) struct Board {
    rules: String,
    start: String,
    position: String,
    notes: Vec<String>,
    points: Vec<Place>,
    links: Vec<Vec<String>>,
    stones: BySide<Vec<String>>,
    hands: BySide<u8>,
    first_hands: BySide<u8>,
    to_move: &'static str,
    pending: u8,
    mills: Vec<Vec<String>>,
    clock: Option<Clock>,
    quiet_plies: usize,
    resting: BySide<Option<String>>,
    marks: BySide<Vec<Mark>>,
    last: Option<Action>,
    end: Option<Ending>,
    legal_moves: Vec<String>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Place {
    name: String,
    file: u8,
    rank: u8,
}

#[derive(Serialize)]
struct BySide<T> {
    white: T,
    black: T,
}

#[derive(Serialize)]
struct Clock {
    plies: u16,
    limit: u16,
}

#[derive(Serialize)]
struct Mark {
    line: Vec<String>,
    point: String,
}

#[derive(Serialize)]
struct Ending {
    winner: Option<&'static str>,
    reason: String,
}

impl From<Noted<Game>> for Board {
    fn from(Noted { subject: game, notes }: Noted<Game>) -> Self {
        let position = game.position();
        let rules = position.rules();
        let board = rules.board();
        Self {
            rules: rules.to_string(),
            start: game.start().to_string(),
            position: position.to_string(),
            notes,
            points: sorted(board, board.all()).into_iter().map(Place::from).collect(),
            links: links(board),
            stones: BySide::new(|side| names(board, position.stones(side))),
            hands: BySide::new(|side| position.hand(side)),
            first_hands: BySide::new(|side| rules.stones(side)),
            to_move: side_name(position.to_move()),
            pending: position.pending(),
            mills: mills(&position),
            clock: rules.no_capture_limit().map(|limit| Clock { plies: position.clock(), limit }),
            quiet_plies: game.clock(),
            resting: BySide::new(|side| position.resting(side).map(|point| point.to_string())),
            marks: BySide::new(|side| marks(&position, side)),
            last: game.moves().last().copied().map(Action::from),
            end: ending(&game),
            legal_moves: game.legal_moves().iter().map(Move::to_string).collect(),
            steps: Step::all(&game),
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self { name: point.to_string(), file: point.file(), rank: point.rank() }
    }
}

impl<T> BySide<T> {
    fn new(of: impl Fn(Side) -> T) -> Self {
        Self { white: of(Side::White), black: of(Side::Black) }
    }
}

fn sorted(board: &morris_game::Board, set: PointSet) -> Vec<Point> {
    let mut points: Vec<Point> = board.points_in(set).collect();
    points.sort();
    points
}

/// The order of the names is also the order along a line.
fn names(board: &morris_game::Board, set: PointSet) -> Vec<String> {
    sorted(board, set).iter().map(Point::to_string).collect()
}

fn links(board: &morris_game::Board) -> Vec<Vec<String>> {
    let mut links = Vec::new();
    for point in sorted(board, board.all()) {
        let later = sorted(board, board.neighbours(point)).into_iter().filter(|&neighbour| point < neighbour);
        links.extend(later.map(|neighbour| vec![point.to_string(), neighbour.to_string()]));
    }
    links
}

fn mills(position: &Position) -> Vec<Vec<String>> {
    let board = position.rules().board();
    let is_mill =
        |&line: &PointSet| [Side::White, Side::Black].iter().any(|&side| position.stones(side).contains(line));
    board.lines().iter().copied().filter(is_mill).map(|line| names(board, line)).collect()
}

fn marks(position: &Position, side: Side) -> Vec<Mark> {
    let board = position.rules().board();
    position.marks(side).map(|mark| Mark { line: names(board, mark.line()), point: mark.point().to_string() }).collect()
}

fn ending(game: &Game) -> Option<Ending> {
    Some(Ending { winner: game.winner().map(side_name), reason: game.reason()?.to_string() })
}
