//! The conditions on the stones alone, for one position. It is the plain twin of [`rows`](super::rows).

use morris_game::{Move, PointSet, Position, Side};

use super::condition::{Condition, Feature, Party, Test};

/// The first image of a position that meets all such `conditions`. It is the position itself if that does.
pub(crate) fn matching_image(position: &Position, conditions: &[Condition]) -> Option<Position> {
    let holds_in_any_image = |condition: &Condition| match condition.0 {
        Test::Stones(party, feature, wanted) => wanted.holds_for(count(position, side(position, party), feature)),
        Test::Possible(Some(wanted)) => position.is_possible() == wanted,
        Test::Held => position.is_possible(),
        Test::MillsForCaptures => position.has_mills_for_captures(),
        _ => true,
    };
    conditions.iter().all(holds_in_any_image).then(|| image_with_the_points(position, conditions))?
}

/// The same for the conditions on points alone.
pub(crate) fn image_with_the_points(position: &Position, conditions: &[Condition]) -> Option<Position> {
    position.images().find(|image| {
        conditions.iter().all(|condition| {
            let Test::Point(point, wanted) = condition.0 else { return true };
            let mut parties = [Party::Mover, Party::Waiter].into_iter();
            wanted.holds_for(parties.find(|&party| image.stones(side(image, party)).contains(point)))
        })
    })
}

pub(super) fn side(position: &Position, party: Party) -> Side {
    if party == Party::Mover { position.to_move() } else { !position.to_move() }
}

fn count(position: &Position, side: Side, feature: Feature) -> u16 {
    let (rules, board) = (position.rules(), position.rules().board());
    let (own, empty) = (position.stones(side), position.empty_points());
    let slides = board
        .points_in(own)
        .flat_map(|from| board.points_in(board.neighbours(from) & empty).map(move |to| Move::shift(from, to)));
    let closes_a_mill = |step: &Move| {
        let staying = step.from().map_or(own, |from| own - from);
        step.to().is_some_and(|to| board.mills_through(to, staying | to) > 0)
    };
    let leaves_a_mill = |step: &Move| step.from().is_some_and(|from| board.mills_through(from, own) > 0);
    let count = match feature {
        Feature::Mills => board.mills(own).count().into(),
        Feature::Slides => slides.count(),
        Feature::DoubleMills => slides.filter(leaves_a_mill).filter(closes_a_mill).count(),
        Feature::Threats => {
            let closing = rules.steps(own, position.hand(side), empty).filter(closes_a_mill);
            closing.filter_map(Move::to).collect::<PointSet>().len().into()
        }
    };
    count as u16
}
