//! Finding the position in a row of a table, with or without a header.

use std::sync::Arc;

use morris_game::notation::read_position;
use morris_game::{Position, Rules};

use super::cells::{SEPARATORS, split};
use super::fields::{self, Fields, MEMORY};
use super::header::{Columns, Header};

/// A position with its notes, or why there is none.
type Reading = Result<(Position, Vec<String>), String>;

/// A line that is to be answered.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) text: String,
    pub(super) header: Option<Arc<Header>>,
}

impl Row {
    pub(super) fn position(&self, rules: Rules) -> Reading {
        let Some(header) = &self.header else { return by_its_looks(rules, &self.text, None) };
        let cells = split(&self.text, header.separator);
        let (position, mut notes) = match header.position {
            None => by_its_looks(rules, &self.text, Some(header.separator)),
            // Commas within the only column need no quotes.
            Some(Columns::Whole(_)) if header.width == 1 => by_its_looks(rules, &self.text, None),
            Some(Columns::Fields { .. }) if cells.len() == 1 && cells[0].contains(' ') => {
                by_its_looks(rules, &self.text, None)
            }
            Some(columns) => read(rules, &in_columns(columns, &cells, header.width)?),
        }?;

        let cell = |column: Option<usize>| cells.get(column?).copied().filter(|cell| !cell.is_empty());
        notes.extend(cell(header.rules).and_then(|named| rules_note(named, rules)));
        let memory = MEMORY.into_iter().zip(header.memory);
        let memory: Vec<String> = memory.filter_map(|(name, column)| fields::memory(name, cell(column)?)).collect();
        Ok((with_memory(position, &memory, &mut notes)?, notes))
    }
}

fn read(rules: Rules, text: &str) -> Reading {
    if text.is_empty() {
        return Err("the cell of the position is empty".into());
    }
    read_position(rules, text).map_err(|error| error.to_string())
}

/// The text of the position in the columns that a header names.
fn in_columns(columns: Columns, cells: &[&str], width: usize) -> Result<String, String> {
    let cell =
        |at: usize| cells.get(at).copied().ok_or_else(|| format!("the row has {} of {width} columns", cells.len()));
    let both = |[white, black]: [usize; 2]| Ok::<_, String>([cell(white)?, cell(black)?]);
    match columns {
        Columns::Whole(at) => Ok(cell(at)?.into()),
        Columns::Fields { stones, hands, side, pending } => {
            let hands = hands.map_or(Ok(Fields::EMPTY_HANDS), both)?;
            let extras = cells.get(pending.unwrap_or(side + 1)..).unwrap_or_default();
            Ok(Fields { stones: both(stones)?, hands, side: cell(side)?, extras }.text())
        }
    }
}

/// `position` with the fields that columns of their own give, unless it has a memory already.
fn with_memory(position: Position, fields: &[String], notes: &mut Vec<String>) -> Result<Position, String> {
    let rules = position.rules();
    if fields.is_empty() || position.memory() != Default::default() {
        Ok(position)
    } else if rules.has_memory() || rules.no_capture_limit().is_some() {
        Ok(read(rules, &format!("{position} {}", fields.join(" ")))?.0)
    } else {
        notes.push(format!("{} is skipped, since {rules} keeps no such memory", fields.join(" ")));
        Ok(position)
    }
}

fn rules_note(named: &str, in_force: Rules) -> Option<String> {
    match named.parse::<Rules>() {
        Ok(named) if named == in_force => None,
        Ok(named) => Some(format!("the row's rules are {named}, but it is read under {in_force}")),
        Err(_) => Some(format!("the row's rules are not known, and it is read under {in_force}")),
    }
}

/// Without names for the columns, the position is in the first cells, in the first cell, or all of the line.
fn by_its_looks(rules: Rules, line: &str, headers_separator: Option<char>) -> Reading {
    let has_tabs = line.contains('\t');
    let mut separators = SEPARATORS.into_iter().filter(|&c| line.contains(c) && (c == '\t' || !has_tabs));
    if let Some(text) = separators.clone().find_map(|separator| leading_fields(split(line, separator))) {
        return read(rules, &text);
    }
    // Positions have commas and semicolons of their own, so only a header or quotes make separators of those.
    let separator = match headers_separator {
        _ if has_tabs => '\t',
        Some(separator) => separator,
        None if line.trim_start().starts_with('"') => {
            separators.find(|&separator| !split(line, separator)[0].contains('"')).unwrap_or('\t')
        }
        None => return read(rules, line),
    };
    let mut cells = split(line, separator).into_iter().filter(|cell| !cell.is_empty());
    let (first, second) = (cells.next().unwrap_or_default(), cells.next());
    let (position, mut notes) = read(rules, first).or_else(|error| read(rules, line).map_err(|_| error))?;
    if !first.contains(' ') && second.is_some_and(|second| position.parse_move(second).is_ok()) {
        notes.push("only the first column is read; if the next holds a move, put a space before it".into());
    }
    Ok((position, notes))
}

/// The position that the first cells spell, as they stand or without the empty ones that pad columns.
fn leading_fields(mut cells: Vec<&str>) -> Option<String> {
    if let Some(fields) = Fields::leading(&cells) {
        return Some(fields.text());
    }
    cells.retain(|cell| !cell.is_empty());
    Fields::leading(&cells).map(|fields| fields.text())
}
