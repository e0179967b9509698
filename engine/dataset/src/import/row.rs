//! Finding the position in a row, with or without a header.

use morris_game::notation::{omits_hands, read_position};
use morris_game::{Position, Reclosing, Rules};

use super::cells::{Cells, SEPARATORS};
use super::fields::{self, Fields};
use super::header::{Column, Header, Layout};
use super::json;
use super::unread::{self, Unread};

/// A position with its notes, or why there is none.
type Found = Result<(Position, Vec<String>), String>;

/// The position in a row.
pub(super) fn read(rules: Rules, row: &str, header: Option<&Header>) -> Found {
    if json::is_object(row) {
        let (header, cells) = json::row(row)?;
        return by_names(rules, &cells.iter().map(String::as_str).collect::<Vec<&str>>(), &header);
    }
    let Some(header) = header else { return by_looks(rules, row, None) };
    let cells = Cells::of(row, header.separator);
    let cells = cells.to_vec();
    match header.layout {
        Layout::Leading => by_looks(rules, row, Some(header)),
        // Commas within the only column need no quotes.
        Layout::Whole(_) if header.width() == 1 => by_looks(rules, row, None),
        Layout::Whole(_)
            if header.separator == ',' && cells.iter().skip(header.width()).any(|cell| !cell.is_empty()) =>
        {
            Err("the row has more cells than the header: put a position that has commas in quotes".into())
        }
        Layout::Fields { .. } if cells.len() == 1 && cells[0].contains(' ') => by_looks(rules, row, None),
        _ => by_names(rules, &cells, header),
    }
}

/// The position in the columns that a header names.
fn by_names(rules: Rules, cells: &[&str], header: &Header) -> Found {
    let too_few = || format!("the row has {} of {} columns", cells.len(), header.width());
    let cell = |at: usize| cells.get(at).copied().ok_or_else(too_few);
    let both = |[white, black]: [usize; 2]| Ok::<_, String>([cell(white)?, cell(black)?]);
    let (text, used) = match header.layout {
        Layout::Fields { stones, hands, side } => {
            let fields = Fields { stones: both(stones)?, hands: hands.map(both).transpose()?, side: cell(side)? };
            (fields.text(), stones.into_iter().chain(hands.into_iter().flatten()).chain([side]).collect())
        }
        Layout::Whole(at) => (cell(at)?.into(), vec![at]),
        Layout::Leading => unreachable!("such a header names no column of the position"),
    };
    let described = |(at, &text): (usize, _)| {
        let column = header.columns.get(at).copied().unwrap_or(Column::Unknown);
        Unread { text, column, name: header.names.get(at).map(String::as_str) }
    };
    let mut rest: Vec<Unread<'_>> =
        cells.iter().enumerate().filter(|(at, _)| !used.contains(at)).map(described).collect();
    let follows_position = cells.get(used[used.len() - 1] + 1).filter(|_| !header.columns.contains(&Column::Pending));
    let pending = match rest.iter().position(|cell| cell.column == Column::Pending) {
        Some(at) if matches!(header.layout, Layout::Fields { .. }) => {
            "x".repeat(fields::pending(rest.remove(at).text)?)
        }
        _ => {
            follows_position.filter(|cell| fields::is_pending_mark(cell)).map_or_else(String::new, |&mark| mark.into())
        }
    };
    complete(rules, &text, &pending, rest)
}

/// Without names for its columns, the position is in the first cells, in the first cell, or all of the line.
fn by_looks(rules: Rules, row: &str, header: Option<&Header>) -> Found {
    let has_tabs = row.contains('\t');
    let mut separators = SEPARATORS.into_iter().filter(|&sign| row.contains(sign) && (sign == '\t' || !has_tabs));
    for separator in separators.clone() {
        let cells = Cells::of(row, separator);
        let cells = cells.to_vec();
        if let Some(fields) = Fields::leading(&cells) {
            return with_later_cells(rules, &fields.text(), &cells, fields.len(), header);
        }
        // Empty cells may only pad the columns.
        let filled: Vec<&str> = cells.into_iter().filter(|cell| !cell.is_empty()).collect();
        if let Some(fields) = Fields::leading(&filled) {
            return with_later_cells(rules, &fields.text(), &filled, fields.len(), None);
        }
    }
    // Positions have commas and semicolons of their own, so only a header or quotes make separators of those.
    let separator = match header {
        _ if has_tabs => '\t',
        Some(header) => header.separator,
        None if row.trim_start().starts_with('"') => {
            let after_quotes = row.trim_start()[1..].split_once('"').map_or("", |(_, after)| after.trim_start());
            separators.find(|&separator| after_quotes.starts_with(separator)).unwrap_or('\t')
        }
        None => return read_position(rules, row).map_err(|error| error.to_string()),
    };
    let cells = Cells::of(row, separator);
    let cells = cells.to_vec();
    let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    match with_later_cells(rules, cells[first], &cells, first + 1, header) {
        // Tabs may stand for the spaces of a position.
        Err(error) if read_position(rules, cells[first]).is_err() => read_position(rules, row).map_err(|_| error),
        found => found,
    }
}

/// The position in `text`, which the first `used` of the `cells` spell.
fn with_later_cells(rules: Rules, text: &str, cells: &[&str], used: usize, header: Option<&Header>) -> Found {
    let described = |(at, &text): (usize, _)| {
        let column = header.and_then(|header| header.columns.get(at).copied()).unwrap_or(Column::Unknown);
        Unread { text, column, name: None }
    };
    let pending = cells.get(used).copied().filter(|cell| fields::is_pending_mark(cell)).unwrap_or_default();
    complete(rules, text, pending, cells.iter().enumerate().skip(used).map(described).collect())
}

/// Reads a position with its mark of `pending` captures, adds the memory among the other cells, and tests the `rest`.
fn complete(rules: Rules, text: &str, pending: &str, mut rest: Vec<Unread<'_>>) -> Found {
    if text.is_empty() {
        return Err("the cell of the position is empty".into());
    }
    let whole = format!("{text} {pending}");
    let (mut position, mut notes) = read_position(rules, whole.trim_end()).map_err(|error| error.to_string())?;

    let is_memory = |cell: &mut Unread<'_>| matches!(cell.column, Column::Memory(_)) || fields::is_memory(cell.text);
    for cell in rest.extract_if(.., is_memory) {
        let field = match cell.column {
            Column::Memory(name) => fields::memory(name, cell.text),
            _ => Some(cell.text.to_ascii_lowercase()),
        };
        if let Some(field) = field {
            position = with_memory(position, &field, &mut notes)?;
        }
    }
    let named_rules = rest.iter().find(|cell| cell.column == Column::Rules && !cell.text.is_empty());
    notes.extend(named_rules.and_then(|cell| rules_note(cell.text, rules)));
    unread::check(&rest, &position, omits_hands(text))?;
    Ok((position, notes))
}

/// `position` with a `field` such as `clock=3`, where its rules keep that.
fn with_memory(position: Position, field: &str, notes: &mut Vec<String>) -> Result<Position, String> {
    let rules = position.rules();
    let (name, _) = field.split_once('=').unwrap_or_default();
    let is_kept = match name {
        "clock" => rules.no_capture_limit().is_some(),
        "resting" => !rules.same_stone(),
        _ => rules.reclosing() != Reclosing::Free,
    };
    if !is_kept {
        notes.push(format!("{field} is skipped, since {rules} keeps no such memory"));
        return Ok(position);
    }
    let printed = position.to_string();
    let (own, others): (Vec<&str>, Vec<&str>) = printed.split(' ').partition(|word| word.starts_with(name));
    let (merged, _) =
        read_position(rules, &format!("{} {field}", others.join(" "))).map_err(|error| error.to_string())?;
    if !own.is_empty() && merged != position {
        return Err(format!("{field} does not agree with the position, {position}"));
    }
    Ok(merged)
}

fn rules_note(named: &str, in_force: Rules) -> Option<String> {
    match named.parse::<Rules>() {
        Ok(named) if named == in_force => None,
        Ok(named) => Some(format!("the row's rules are {named}, but it is read under {in_force}")),
        Err(_) => Some(format!("the row's rules are not known, and it is read under {in_force}")),
    }
}
