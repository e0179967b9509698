//! How large a model a file is worth, and how much training.

use morris_predictor::{Scale, Spread};

use crate::format::header::{Coverage, Header};
use crate::format::rounding::Rounding;
use crate::format::summary::Summary;
use crate::metric::Metric;

/// For each scale, from the largest: the plain bytes from which it saves more than its weights take, and the fewest
/// samples from which it learns enough to do so.
const SCALES: [(Scale, u64, u64); 4] = [
    (Scale::Large, 30_000_000, 0),
    (Scale::Medium, 2_500_000, 10_000_000),
    (Scale::Small, 100_000, 2_000_000),
    (Scale::Lines, 4_000, 200_000),
];
/// Time goes where the bytes are. Twice the training takes about a twentieth off them.
const SAMPLES_FOR_A_BYTE: u64 = 2;
/// The same for a model that only orders a search. The largest tables are those that most searches pass through.
const BYTES_FOR_A_SAMPLE_OF_ORDER: u64 = 3;
/// Lengths learn from every sample, and results only from the surprises, so each of theirs takes longer.
const MOST_SAMPLES_OF_LENGTHS: u64 = 40_000_000;
/// Where most lengths are 0, few samples have anything to teach, so it takes so many times more.
const MORE_FOR_MOSTLY_ZERO: u64 = 4;
/// About what a length takes without a predictor.
const BITS_OF_A_LENGTH: u64 = 4;

/// The size of a model, and the length of its training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    pub(super) scale: Scale,
    pub(super) samples: u64,
}

impl Effort {
    /// For a file with this header, which is made from values with these `counts`. `None` if it is worth no model.
    pub(super) fn worth(header: &Header, counts: &Summary) -> Option<Self> {
        let (is_results, coverage) = (header.metric == Metric::Results, header.coverage);
        let bytes = plain_bytes(header, counts) / if coverage == Coverage::EvenRows { 2 } else { 1 };
        if coverage == Coverage::Nothing {
            // Such a model saves no bytes. It only orders the search, for which a rough one does.
            let (scale, least_bytes, fewest) = SCALES[2];
            let samples = (bytes / BYTES_FOR_A_SAMPLE_OF_ORDER).max(fewest);
            return (is_results && bytes >= least_bytes).then_some(Self { scale, samples });
        }
        let (scale, _, fewest) = SCALES.into_iter().find(|&(_, least_bytes, _)| bytes >= least_bytes)?;
        let samples = (SAMPLES_FOR_A_BYTE * bytes).max(fewest);
        let samples = match spread(header) {
            None => samples,
            Some(Spread::MostlyZero) => samples * MORE_FOR_MOSTLY_ZERO,
            Some(Spread::Wide) => samples.min(MOST_SAMPLES_OF_LENGTHS),
        };
        Some(Self { scale, samples })
    }
}

/// How the lengths of a file are spread. A file of results has none.
pub(super) fn spread(header: &Header) -> Option<Spread> {
    let is_coarse = header.rounding.is_some_and(|rounding| rounding != Rounding::FINEST);
    (header.metric != Metric::Results).then_some(if is_coarse { Spread::MostlyZero } else { Spread::Wide })
}

/// About what all the values would take if only their frequencies were known.
fn plain_bytes(header: &Header, summary: &Summary) -> u64 {
    let total = summary.wins + summary.draws + summary.losses;
    // Rare values take room each by its place, and with a share of the commonest value's bits.
    let bits_of_rare = |count: u64| if count == 0 { 0 } else { count * u64::from((total / count).ilog2() + 2) };
    let bits = if let Some(rounding) = header.rounding {
        let beyond_horizon = summary
            .lengths(Metric::Distances)
            .filter(|&(outcome, distance, _)| header.has_entry(outcome) && rounding.entry(outcome, distance) > 0);
        bits_of_rare(beyond_horizon.map(|(.., count)| count).sum())
    } else if header.metric == Metric::Results {
        let mut counts = [summary.wins, summary.draws, summary.losses];
        counts.sort_unstable();
        bits_of_rare(counts[0]) + bits_of_rare(counts[1])
    } else {
        (summary.wins + summary.losses) * BITS_OF_A_LENGTH
    };
    // The counts are of every symmetric image, and the file holds only its own numbers.
    (u128::from(bits) * u128::from(header.positions) / u128::from(8 * total.max(1))) as u64
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::*;

    #[test]
    fn effort_follows_the_surprise_in_a_table_and_not_its_size() {
        let scale = |table: &str, [wins, draws, losses]: [u64; 3], coverage: Coverage| {
            let mut header = Header::new(Rules::default(), table.parse().unwrap(), Metric::Results);
            (header.summary.wins, header.summary.draws, header.summary.losses) = (wins, draws, losses);
            header.coverage = coverage;
            Effort::worth(&header, &header.summary).map(|effort| effort.scale)
        };
        assert_eq!(scale("8-7", [800, 157, 43], Coverage::All), Some(Scale::Large));
        assert_eq!(scale("8-7", [800, 157, 43], Coverage::Nothing), Some(Scale::Small));
        assert_eq!(scale("8-7", [999, 1, 0], Coverage::All), Some(Scale::Small));
        assert_eq!(scale("8-7", [1000, 0, 0], Coverage::All), None);
        assert_eq!(scale("3-3", [829, 2, 169], Coverage::All), Some(Scale::Lines));
    }
}
