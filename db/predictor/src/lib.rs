//! A small learned predictor of the values of morris positions, and the entropy coder that it drives.
//!
//! A general compressor sees a table as bytes, and little of the game. A model sees the stones. It is trained on the
//! one table that it will code, and a value that it foresees then takes a small part of a bit. A value that it does
//! not foresee only takes more room, so what is decoded is always exact.
//!
//! Coding and decoding use integers only. Training is seeded, and gives the same model on every machine. The manual
//! specifies the models and the coded streams in `docs/tiny.md`.
//!
//! ```
//! use morris_game::{Outcome, PointSet, Rules};
//! use morris_predictor::{ResultModel, Sample, Scale, Stones};
//!
//! // In this made-up table, whoever holds a corner wins.
//! let sample = |point: u32| Sample {
//!     stones: Stones { mover: PointSet::from_bits(1 << point), waiter: PointSet::EMPTY },
//!     outcome: if point % 2 == 0 { Outcome::Win } else { Outcome::Draw },
//!     length: 0,
//! };
//! let table: Vec<Sample> = (0..24).cycle().take(2400).map(sample).collect();
//!
//! let draw = || Ok::<_, std::convert::Infallible>(table.clone());
//! let Ok(model) = ResultModel::train(Rules::default(), Scale::Lines, 50, draw);
//!
//! let positions: Vec<Stones> = table.iter().map(|sample| sample.stones).collect();
//! let outcomes: Vec<Outcome> = table.iter().map(|sample| sample.outcome).collect();
//! let stream = model.encode(&positions, &outcomes);
//! assert!(stream.len() < 10);
//! assert_eq!(model.decode(&positions, &stream), outcomes);
//! ```

mod chance;
mod coder;
mod features;
mod fields;
mod frequencies;
mod lanes;
mod lengths;
mod network;
mod random;
mod results;
mod row;
mod sample;
mod training;
mod windows;

pub use chance::CERTAIN;
pub use fields::MalformedModel;
pub use lengths::{LengthModel, Spread};
pub use results::{Forecast, ResultModel};
pub use sample::{Sample, Stones};
pub use windows::Scale;
