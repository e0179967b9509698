//! Models learn, code exactly, and survive being stored.

use std::convert::Infallible;

use morris_game::{Outcome, PointSet, Rules};
use morris_predictor::{CERTAIN, LengthModel, ResultModel, Sample, Scale, Spread, Stones};

const SCALES: [Scale; 4] = [Scale::Lines, Scale::Small, Scale::Medium, Scale::Large];

/// Random stones with made-up values: mills decide the result, and the mover's corners the length, but for noise.
fn made_up(rules: Rules, count: usize, seed: u64) -> Vec<Sample> {
    let (board, mut rng) = (rules.board(), fastrand::Rng::with_seed(seed));
    let sample = |_| {
        let occupied = PointSet::from_bits(rng.u32(..) | rng.u32(..)) & board.all();
        let waiter = PointSet::from_bits(rng.u32(..)) & occupied;
        let mover = occupied - waiter;
        let outcome = match [mover, waiter].map(|stones| board.in_mills(stones).is_empty()) {
            _ if rng.u32(..500) == 0 => Outcome::Loss,
            [false, _] => Outcome::Win,
            [true, false] => Outcome::Loss,
            [true, true] => Outcome::Draw,
        };
        let corners = (mover & PointSet::from_bits(0x55_5555)).len();
        let length = if rng.u32(..500) == 0 { rng.u16(..) } else { 1 << corners.min(7) };
        Sample { stones: Stones { mover, waiter }, outcome, length }
    };
    (0..count).map(sample).collect()
}

fn draws(rules: Rules) -> impl FnMut() -> Result<Vec<Sample>, Infallible> {
    let mut seed = 0;
    move || {
        seed += 1;
        Ok(made_up(rules, 20_000, seed))
    }
}

fn draws_of_lengths(rules: Rules) -> impl FnMut() -> Result<Vec<Sample>, Infallible> {
    let mut draw = draws(rules);
    move || Ok(draw()?.into_iter().filter(|sample| sample.outcome != Outcome::Draw).collect())
}

fn columns(samples: &[Sample]) -> (Vec<Stones>, Vec<Outcome>) {
    samples.iter().map(|sample| (sample.stones, sample.outcome)).unzip()
}

fn columns_without_draws(samples: &[Sample]) -> (Vec<Stones>, Vec<Outcome>, Vec<u16>) {
    let decided = samples.iter().filter(|sample| sample.outcome != Outcome::Draw);
    decided.map(|sample| (sample.stones, sample.outcome, sample.length)).collect()
}

#[test]
fn results_read_back_and_take_little_room_on_every_board_and_scale() {
    for rules in ["nine", "six", "three"].map(|rules| rules.parse().unwrap()) {
        for scale in SCALES {
            let Ok(model) = ResultModel::train(rules, scale, 5, draws(rules));
            let (positions, outcomes) = columns(&made_up(rules, 4000, 0));
            let stream = model.encode(&positions, &outcomes);
            // Without a predictor they take about 1.4 bits each.
            assert!(8 * stream.len() < positions.len(), "{rules} {scale:?}: {} bytes", stream.len());

            let stored = ResultModel::from_bytes(rules, &model.to_bytes()).unwrap();
            assert_eq!(stored.decode(&positions, &stream), outcomes);
            assert_eq!(stored.decode(&positions[..77], &stream), outcomes[..77]);
        }
    }
}

#[test]
fn lengths_read_back_however_long_and_take_little_room() {
    let rules = Rules::default();
    let Ok(model) = LengthModel::train(rules, Scale::Lines, Spread::Wide, 5, draws_of_lengths(rules));
    let (positions, outcomes, mut lengths) = columns_without_draws(&made_up(rules, 4000, 0));
    lengths[..5].copy_from_slice(&[0, 254, 255, 256, u16::MAX]);
    let stream = model.encode(&positions, &outcomes, &lengths);
    // Without a predictor they take about 2.7 bits each.
    assert!(8 * stream.len() < lengths.len(), "{} bytes", stream.len());

    let stored = LengthModel::from_bytes(rules, &model.to_bytes()).unwrap();
    assert_eq!(stored.decode(&positions, &outcomes, &stream), lengths);
}

#[test]
fn a_forecast_favours_the_true_result() {
    let rules = Rules::default();
    let Ok(model) = ResultModel::train(rules, Scale::Lines, 5, draws(rules));
    let foreseen = |sample: &&Sample| {
        let forecast = model.forecast(sample.stones);
        let chances = [forecast.loss, CERTAIN - forecast.win - forecast.loss, forecast.win];
        chances[sample.outcome as usize] > CERTAIN / 2
    };
    assert!(made_up(rules, 1000, 0).iter().filter(foreseen).count() > 980);
}

#[test]
fn a_model_that_has_seen_nothing_still_codes_anything() {
    let rules = Rules::default();
    let nothing = || Ok::<_, Infallible>(Vec::new());
    let Ok(results) = ResultModel::train(rules, Scale::Lines, 1, nothing);
    let Ok(plies) = LengthModel::train(rules, Scale::Lines, Spread::Wide, 1, nothing);
    let (positions, outcomes, lengths) = columns_without_draws(&made_up(rules, 500, 0));
    assert_eq!(results.decode(&positions, &results.encode(&positions, &outcomes)), outcomes);
    assert_eq!(plies.decode(&positions, &outcomes, &plies.encode(&positions, &outcomes, &lengths)), lengths);
}

#[test]
fn any_bytes_decode_to_something() {
    let (rules, mut rng) = (Rules::default(), fastrand::Rng::with_seed(4));
    let Ok(results) = ResultModel::train(rules, Scale::Lines, 1, draws(rules));
    let Ok(plies) = LengthModel::train(rules, Scale::Lines, Spread::Wide, 1, draws_of_lengths(rules));
    let (positions, outcomes, lengths) = columns_without_draws(&made_up(rules, 500, 0));
    for size in 0..100 {
        let stream: Vec<u8> = (0..size).map(|_| if size % 2 == 0 { 255 } else { rng.u8(..) }).collect();
        assert_eq!(results.decode(&positions, &stream).len(), outcomes.len());
        assert_eq!(plies.decode(&positions, &outcomes, &stream).len(), lengths.len());
    }
}

#[test]
fn bytes_that_are_no_model_are_refused_with_the_reason() {
    let rules = Rules::default();
    let Ok(model) = ResultModel::train(rules, Scale::Lines, 1, draws(rules));
    let bytes = model.to_bytes();
    for (bytes, reason) in [
        (bytes[..bytes.len() - 1].to_vec(), "it is too short"),
        ([&bytes[..], &[0]].concat(), "it is too long"),
        ([&[3], &bytes[1..]].concat(), "its usual result is unknown"),
        ([&[0, 4], &bytes[2..]].concat(), "its scale is unknown"),
    ] {
        assert_eq!(ResultModel::from_bytes(rules, &bytes).err().unwrap().to_string(), reason);
    }
    for frequencies in [&[1, 0, 0][..], &[2, 0, 128, 0, 128]] {
        let error = LengthModel::from_bytes(rules, frequencies).err().unwrap();
        assert_eq!(error.to_string(), "it leaves a length no chance");
    }
}

/// Every machine must train the same weights and code the same streams, or files would differ from one to the next.
#[test]
fn training_and_coding_are_pinned_on_every_board_and_scale() {
    let checksum = |rules: &str, scale: Scale| {
        let rules: Rules = rules.parse().unwrap();
        let Ok(results) = ResultModel::train(rules, scale, 2, draws(rules));
        let Ok(plies) = LengthModel::train(rules, scale, Spread::Wide, 2, draws_of_lengths(rules));
        let samples = made_up(rules, 1000, 0);
        let (positions, outcomes) = columns(&samples);
        let (decided, their_outcomes, lengths) = columns_without_draws(&samples);
        let streams = [results.encode(&positions, &outcomes), plies.encode(&decided, &their_outcomes, &lengths)];
        crc32fast::hash(&[results.to_bytes(), plies.to_bytes(), streams.concat()].concat())
    };
    let checksums = ["nine", "six", "three"].map(|rules| SCALES.map(|scale| checksum(rules, scale)));
    let pinned = [
        [674816581, 2897061968, 1869233354, 1936803082],
        [3228329858, 2899519997, 1029176713, 4069700982],
        [2330203115, 1471154837, 1554080677, 225131341],
    ];
    assert_eq!(checksums, pinned);
}
