//! Boards and values as text for people.

use std::io::{self, IsTerminal};

pub(crate) use morris_api::json::winner;
use morris_game::{Board, Point, Position, Side, Value};

/// The characters from one file to the next, and the lines from one rank to the next. Diagonals pass half way.
const STEP: (usize, usize) = (4, 2);

/// The board with its stones, and beside it both sides' counts and whose turn it is. It ends without a line break.
///
/// Stones are the letters `W` and `B`, which are also coloured if standard output is a terminal.
pub(crate) fn board(position: &Position) -> String {
    let unset = |name: &str| std::env::var_os(name).is_none_or(|value| value.is_empty());
    let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    with_stones(position, io::stdout().is_terminal() && unset("NO_COLOR") && !dumb)
}

/// The points and links alone.
pub(crate) fn empty_board(board: &Board) -> String {
    frame(board, |_| 'o').join("\n")
}

/// A position's value in words that name the colour: `White wins in 25 plies (13 moves)`.
pub(crate) fn verdict(position: &Position, value: Value) -> String {
    let Some(winner) = winner(position, value.outcome()) else {
        return position.end().map_or("Draw".into(), |end| format!("Draw: {end}"));
    };
    match value.plies() {
        _ if position.ended().is_some() && position.table().is_lost() => {
            format!("{winner} has won: {} has fewer than three stones", !winner)
        }
        _ if position.ended().is_some() => format!("{winner} has won: {} cannot move", !winner),
        None => format!("{winner} wins"),
        Some(1) => format!("{winner} wins in 1 ply (1 move)"),
        Some(2) => format!("{winner} wins in 2 plies (1 move)"),
        Some(plies) => format!("{winner} wins in {plies} plies ({} moves)", plies.div_ceil(2)),
    }
}

fn with_stones(position: &Position, colour: bool) -> String {
    let mut lines = frame(position.rules().board(), |point| match point {
        _ if position.stones(Side::White).contains(point) => 'W',
        _ if position.stones(Side::Black).contains(point) => 'B',
        _ => '.',
    });
    if colour {
        for line in &mut lines {
            *line = line.replace('W', "\x1b[1;33mW\x1b[0m").replace('B', "\x1b[1;34mB\x1b[0m");
        }
    }
    let counts =
        |side: Side| format!("{side}: {} on the board, {} in hand", position.stones(side).len(), position.hand(side));
    let turn = match position.pending() {
        _ if position.ended().is_some() => "The game is over".into(),
        0 => format!("{} to move", position.to_move()),
        1 => format!("{} to take a stone", position.to_move()),
        _ => format!("{} to take two stones", position.to_move()),
    };
    let captions = [counts(Side::White), counts(Side::Black), turn].into_iter().chain(memory(position));
    for (line, caption) in lines.iter_mut().zip(captions) {
        *line = format!("{line}    {caption}");
    }
    lines.join("\n")
}

/// What the rules remember, in at most two captions, since the smallest board has five lines of stones.
fn memory(position: &Position) -> impl Iterator<Item = String> {
    let sides = [Side::White, Side::Black].into_iter();
    let resting = sides.clone().filter_map(|side| position.resting(side)).map(|point| format!("{point} must rest"));
    let marks = sides.flat_map(|side| position.marks(side)).map(|mark| format!("a mill is marked at {}", mark.point()));
    let stones: Vec<String> = resting.chain(marks).collect();
    let limit = position.rules().no_capture_limit();
    let clock = limit.map(|limit| format!("Clock: {} of {limit} plies", position.clock()));
    clock.into_iter().chain((!stones.is_empty()).then(|| stones.join(", ")))
}

/// The lines of a drawing, with the ranks down the left and the files below.
fn frame(board: &Board, mark: impl Fn(Point) -> char) -> Vec<String> {
    let last = board.points().iter().map(|point| point.file()).max().unwrap_or(0);
    let place = |point: Point| (STEP.0 * usize::from(point.file()), STEP.1 * usize::from(last - point.rank()));
    let mut canvas = vec![vec![' '; STEP.0 * usize::from(last) + 1]; STEP.1 * usize::from(last) + 1];
    for &from in board.points() {
        for to in board.points_in(board.neighbours(from)) {
            // Each link is drawn from its left or upper end.
            match (place(from), place(to)) {
                ((x, y), (end, same)) if y == same => (x + 1..end).for_each(|x| canvas[y][x] = '-'),
                ((x, y), (same, end)) if x == same => (y + 1..end).for_each(|y| canvas[y][x] = '|'),
                ((x, y), (right, end)) if x < right => {
                    canvas[y.midpoint(end)][x.midpoint(right)] = if y < end { '\\' } else { '/' };
                }
                _ => {}
            }
        }
        let (x, y) = place(from);
        canvas[y][x] = mark(from);
    }
    let rank =
        |y: usize| if y.is_multiple_of(STEP.1) { (usize::from(last) + 1 - y / STEP.1).to_string() } else { " ".into() };
    let files: String = (b'a'..=b'a' + last).map(|file| format!("{:>1$}", char::from(file), STEP.0)).collect();
    let rows = canvas.iter().enumerate().map(|(y, row)| format!("{}  {}", rank(y), String::from_iter(row)));
    rows.chain([files]).collect()
}

#[cfg(test)]
mod tests {
    use morris_game::Outcome;

    use super::*;

    fn after(rules: &str, moves: &str) -> Position {
        let play = |position: Position, text: &str| position.play_partial(position.parse_move(text).unwrap()).unwrap();
        moves.split_whitespace().fold(Position::start(rules.parse().unwrap()), play)
    }

    #[test]
    fn a_board_shows_its_links_and_stones_with_or_without_colour() {
        let position = after("three", "b2 a3 c1");
        let plain = r"3  B---.---.    White: 2 on the board, 1 in hand
   | \ | / |    Black: 1 on the board, 2 in hand
2  .---W---.    Black to move
   | / | \ |
1  .---.---W
   a   b   c";
        assert_eq!(with_stones(&position, false), plain);
        let coloured = with_stones(&position, true);
        assert_ne!(coloured, plain);
        assert_eq!(coloured.replace("\x1b[1;33m", "").replace("\x1b[1;34m", "").replace("\x1b[0m", ""), plain);
    }

    #[test]
    fn verdicts_name_the_winner() {
        let black = after("nine", "d6");
        for (value, words) in [
            (Value::in_plies(1), "Black wins in 1 ply (1 move)"),
            (Value::in_plies(25), "Black wins in 25 plies (13 moves)"),
            (Value::in_plies(26), "White wins in 26 plies (13 moves)"),
            (Outcome::Loss.into(), "White wins"),
            (Outcome::Draw.into(), "Draw"),
        ] {
            assert_eq!(verdict(&black, value), words);
        }
        let over = after("three", "a1 b1 a2 b2 a3xb1");
        assert_eq!(verdict(&over, Value::in_plies(0)), "White has won: Black has fewer than three stones");
    }
}
