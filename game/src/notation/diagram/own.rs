//! Our own form of a position: `WHITE BLACK [WHITE_HAND BLACK_HAND] SIDE [x|xx] [clock=...] [resting=...] [marks=...]`.

use super::stated::{Stated, read_hands, read_side};
use crate::notation::error::quote;
use crate::notation::words::{first_word, is_integer, is_one_of, is_point_name};
use crate::{MoveMemory, PointSet, Rules, Setup};

const SHAPE: &str = "write White's stones, Black's, both hands and the side to move, as in d7,g7 a4 7 8 b";
const MOST_FIELDS: usize = 9;

/// The first field of `text` and what follows it. A list goes on after a comma and a space.
fn field(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (mut word, mut rest) = first_word(text);
    while word.ends_with(',') && !rest.is_empty() {
        (word, rest) = first_word(rest);
    }
    (&text[..text.len() - rest.len()], rest)
}

/// What follows the position that `line` begins with, if it has the look of one rather than that of a list of moves.
///
/// A position with a slip in it still has that look. It then takes the whole line, and fails to [read].
pub(super) fn end(line: &str) -> Option<&str> {
    let (white, rest) = field(line);
    let (black, rest) = field(rest);
    let (third, after_third) = field(rest);
    let (fourth, rest) = field(after_third);
    let (fifth, after_fifth) = field(rest);

    let has_stones = |list: &str| list == "-" || list.split(',').any(|name| is_point_name(name.trim()));
    // Moves may have commas between them too, but then a space follows each.
    let is_packed = |list: &str| list.contains(',') && list.split(',').all(is_point_name);
    // In `a7 b2 Black resigns` the side is not the one to move.
    let is_result = is_one_of(fourth.trim_end_matches(['.', '!']), &["resigns", "wins"]) && !is_packed(white);
    if is_result || (!has_stones(white) && !has_stones(black)) {
        None
    } else if is_pair_of_numbers(white) && is_packed(black) {
        Some("")
    } else if read_side(third).is_ok() {
        Some(after_extras(after_third))
    } else if read_side(fifth).is_ok() && (is_integer(third) || is_integer(fourth)) {
        Some(after_extras(after_fifth))
    } else {
        let has_hands = has_stones(black) && is_integer(third) && is_integer(fourth);
        (is_packed(white) || (has_stones(white) && (has_hands || is_packed(black)))).then_some("")
    }
}

/// Whether the side to move follows the stones at once.
pub(super) fn omits_hands(position: &str) -> bool {
    let (_, after_white) = field(position);
    let (_, after_black) = field(after_white);
    read_side(field(after_black).0).is_ok()
}

fn is_pair_of_numbers(field: &str) -> bool {
    field.split_once(',').is_some_and(|(first, second)| is_integer(first) && is_integer(second))
}

/// What follows the pending captures and the memory, if `text` begins with any.
fn after_extras(text: &str) -> &str {
    let (mark, after) = first_word(text);
    let is_pending = !mark.is_empty() && mark.chars().all(|c| c.eq_ignore_ascii_case(&'x'));
    let mut rest = if is_pending { after } else { text };
    while MoveMemory::is_field(first_word(rest).0) {
        rest = field(rest).1;
    }
    rest
}

pub(super) fn read(rules: Rules, text: &str) -> Result<Stated, String> {
    let all = std::iter::successors(Some(field(text)), |(_, rest)| Some(field(rest))).map(|(field, _)| field);
    let mut fields = Vec::with_capacity(MOST_FIELDS);
    fields.extend(all.take_while(|field| !field.is_empty()));
    let memory: Vec<&str> = fields.extract_if(.., |field| MoveMemory::is_field(field)).collect();
    let pending = fields.pop_if(|mark| is_one_of(mark, &["x", "xx"])).map_or(0, |mark| mark.len() as u8);
    let (white, black, hands, side) = match fields[..] {
        [first, ..] if is_pair_of_numbers(first) => {
            return Err(format!(
                "we do not read the form with the hands, {}, before the stones: {SHAPE}",
                quote(first)
            ));
        }
        [white, black, side] if !is_integer(side) => (white, black, ["0"; 2], side),
        [white, black, white_hand, black_hand, side] => (white, black, [white_hand, black_hand], side),
        [_, _, _, _, _, extra, ..] => {
            return Err(format!("{} follows the side to move: only x, xx and the memory may", quote(extra)));
        }
        [_] | [_, _] => {
            let text = quote(text.trim());
            return Err(format!("{text} has no side to move: {SHAPE}; if these are moves, put spaces between them"));
        }
        _ => return Err(format!("{} has a field too few or too many: {SHAPE}", quote(text.trim()))),
    };
    let setup = Setup {
        stones: [stones(rules, white)?, stones(rules, black)?],
        hands: read_hands(hands)?,
        to_move: read_side(side)?,
        pending,
    };
    Ok(Stated { memory: MoveMemory::from_fields(rules, &memory)?, ..Stated::new(setup) })
}

fn stones(rules: Rules, list: &str) -> Result<PointSet, String> {
    if list == "-" {
        return Ok(PointSet::EMPTY);
    }
    list.split(',').map(str::trim).try_fold(PointSet::EMPTY, |set, name| match rules.board().point(name) {
        Some(point) if set.contains(point) => Err(format!("{point} is used twice")),
        Some(point) => Ok(set | point),
        None => Err(format!("{} is not a point of this board", quote(name))),
    })
}
