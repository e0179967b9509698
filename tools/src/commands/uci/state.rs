//! The state of a game in Sanmill's JSON, as `statejson` and `go logical` give it.

use std::collections::BTreeSet;

use morris_engine::game::Ending;
use morris_game::notation::sanmill_fen;
use morris_game::{End, Move, Side};
use serde_json::{Value, json};

use super::refusal::PROTOCOL_VERSION;
use super::stage::{Stage, actions, first_actions};

/// The answer to `statejson`.
pub(super) fn snapshot(stage: &Stage) -> Value {
    let position = stage.position();
    let is_over = stage.ending().is_some();
    let is_pending = position.pending() > 0;
    let phase = match position.hand(position.to_move()) {
        _ if is_over => "game_over",
        // The capture of a side's last placement still belongs to the placing.
        0 if !is_pending || position.hand(!position.to_move()) == 0 => "moving",
        _ => "placing",
    };
    let action = match phase {
        _ if is_pending => "remove",
        "placing" => "place",
        "moving" => "select",
        over => over,
    };
    let turns = if is_over { Vec::new() } else { position.moves() };
    let legal_actions: BTreeSet<Move> = turns.into_iter().flat_map(|turn| first_actions(&position, turn)).collect();
    let owed = |side: Side| if side == position.to_move() { position.pending() } else { 0 };
    let plies = [Side::White, Side::Black].map(|side| whole_turns(stage, side));

    let state = json!({
        "protocol_version": PROTOCOL_VERSION,
        "status": if is_over { "terminal" } else { "ok" },
        "rules": stage.rules.to_string(),
        "history_origin": if stage.is_set_up { "fresh_setup" } else { "game_start" },
        "fen": sanmill_fen(&position),
        "side_to_move": side_to_move(stage),
        "phase": phase,
        "action": action,
        "pending_removal": is_pending,
        "pending_removal_count": position.pending(),
        "pending_removals": [owed(Side::White), owed(Side::Black)],
        "legal_actions": names(legal_actions),
        "action_token_count": stage.actions,
        "logical_ply_count": plies[0] + plies[1],
        "logical_plies_by_side": plies,
        "no_capture_count": stage.clock(),
        "repetition_current_count": if is_pending { 0 } else { stage.occurrences() },
    });
    with_outcome(state, stage)
}

/// The answer to `go logical`, less its score and its nodes: `turn` unless the game is over, and the stage `after` it.
pub(super) fn logical_turn(turn: Option<Move>, after: &Stage) -> Value {
    let mut answer = json!({
        "protocol_version": PROTOCOL_VERSION,
        "status": if turn.is_some() { "ok" } else { "terminal" },
        "full_turn_actions": names(turn.into_iter().flat_map(actions)),
        "logical_ply_delta": u8::from(turn.is_some()),
    });
    if let Some(turn) = turn {
        let [from, to, capture] =
            [turn.from(), turn.to(), turn.captures().next()].map(|at| at.map(|at| at.to_string()));
        answer["logical_move_id"] = json!(turn.to_string());
        answer["model_action"] = json!({ "from": from, "to": to, "capture": capture });
        answer["resulting_fen"] = json!(sanmill_fen(&after.position()));
        answer["resulting_side_to_move"] = json!(side_to_move(after));
    }
    with_outcome(answer, after)
}

fn with_outcome(mut object: Value, stage: &Stage) -> Value {
    let ending = stage.ending();
    let winner = ending.and_then(Ending::winner);
    let (reason, code) = match (ending, stage.position().end()) {
        (None, _) => ("ongoing", "ongoing"),
        (Some(Ending::Won(_)), Some(End::TooFewStones(_))) => ("loseFewerThanThree", "lose_fewer_than_three"),
        (Some(Ending::Won(_)), Some(End::FullBoard)) => ("loseFullBoard", "lose_full_board"),
        (Some(Ending::Won(_)), _) => ("loseNoLegalMoves", "lose_no_legal_moves"),
        (Some(Ending::FullBoard), _) => ("drawFullBoard", "draw_full_board"),
        (Some(Ending::Blocked(_)), _) => ("drawStalemateCondition", "draw_stalemate_condition"),
        (Some(Ending::NoCapture(_)), _) => ("drawFiftyMove", "draw_fifty_move"),
        (Some(Ending::Repetition), _) => ("drawThreefoldRepetition", "draw_threefold_repetition"),
        (Some(_), _) => ("draw", "draw"),
    };
    object["terminal"] = json!(ending.is_some());
    object["winner"] = json!(winner.map(side_name));
    object["winner_code"] = json!(winner.map(|side| side as u8));
    object["outcome_reason"] = json!(reason);
    object["outcome_reason_code"] = json!(code);
    object
}

/// The turns that `side` has finished.
fn whole_turns(stage: &Stage, side: Side) -> usize {
    let turns = stage.game.record().positions().array_windows();
    turns.filter(|[before, after]| before.to_move() == side && after.pending() == 0).count()
}

fn side_to_move(stage: &Stage) -> Option<String> {
    stage.ending().is_none().then(|| side_name(stage.position().to_move()))
}

fn side_name(side: Side) -> String {
    side.to_string().to_lowercase()
}

fn names(actions: impl IntoIterator<Item = Move>) -> Vec<String> {
    actions.into_iter().map(|action| action.to_string()).collect()
}
