//! The order in which a search tries moves. It changes no value, but decides how much of the tables is read.

use morris_game::{Move, Position};
use morris_predictor::{CERTAIN, Forecast, Stones};

use super::store::Store;
use crate::error::Error;
use crate::format::file::TableFile;
use crate::format::header::Form;
use crate::metric::Metric;
use crate::table::StoredTable;

/// How much later a move is tried if it leads to a further search, in the units of [`promise`].
const DERIVED: i32 = 14;
/// About how many stored values it takes to find a derived one.
const COST_OF_DERIVED: u32 = 6;

/// What a search hopes to find among the moves of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Any move that does not lose ends it.
    NoLoss,
    /// Only a win is of use.
    Win,
    /// It wants the best.
    Best,
}

/// What can be told of a position without decoding anything.
#[derive(Default)]
struct Outlook {
    derived: bool,
    forecast: Option<Forecast>,
}

/// Puts first the moves that are likeliest to fulfil `goal`, for the least work.
pub(super) fn sort(successors: &mut [(Move, Position)], store: &Store, goal: Goal) {
    successors.sort_by_cached_key(|(_, next)| {
        let Outlook { derived, forecast } = outlook(store, next);
        let cost = if derived { COST_OF_DERIVED } else { 1 };
        let cost_of_success = forecast.map_or(0, |forecast| cost * CERTAIN * 1024 / (success(forecast, goal) + 1));
        (cost_of_success, promise(next) + DERIVED * i32::from(derived))
    });
}

/// The chance that a move fulfils `goal`, given the forecast for the other side after it.
fn success(Forecast { win, loss }: Forecast, goal: Goal) -> u32 {
    match goal {
        Goal::NoLoss => CERTAIN - win,
        Goal::Win => loss,
        Goal::Best => (CERTAIN - win + loss) / 2,
    }
}

/// Only a hint: a file that cannot be read is met again if the search needs it.
fn outlook(store: &Store, position: &Position) -> Outlook {
    let (rules, table) = (position.rules(), position.table());
    if table.is_lost() {
        return Outlook::default();
    }
    let look = |stored: &StoredTable| Outlook {
        derived: !stored.coverage().includes(rules.board().all() - position.empty_points()),
        forecast: forecast(stored.results_file(), position).unwrap_or(None),
    };
    store.inspect(rules, table, Metric::Results, look).unwrap_or_default()
}

/// The forecast of a file in the tiny form: that of its predictor, or else the shares of its results.
fn forecast(file: &TableFile, position: &Position) -> Result<Option<Forecast>, Error> {
    let header = file.header();
    if header.form != Form::Tiny {
        return Ok(None);
    }
    if let Some(predictor) = file.predictor()? {
        return Ok(predictor.forecast(Stones::from(position)));
    }
    let summary = &header.summary;
    let total = summary.wins + summary.draws + summary.losses;
    let share = |count: u64| (count * u64::from(CERTAIN) / total.max(1)) as u32;
    Ok(Some(Forecast { win: share(summary.wins), loss: share(summary.losses) }))
}

/// A rough measure of how good a position is for the side to move, for tables that have no predictor.
pub(super) fn promise(position: &Position) -> i32 {
    let (board, empty) = (position.rules().board(), position.empty_points());
    let strength = |side, threat: i32| {
        let stones = position.stones(side);
        let threats = board.lines().iter().filter(|&&line| (line - stones).len() == 1 && empty.contains(line - stones));
        let slides: u8 = board.points_in(stones).map(|point| (board.neighbours(point) & empty).len()).sum();
        10 * i32::from(stones.len()) + threat * threats.count() as i32 + 2 * i32::from(slides)
    };
    strength(position.to_move(), 6) - strength(!position.to_move(), 3)
}
