//! Plays a whole game between two levels that need no tables: `cargo run -p morris-engine --example play`.

use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;
use morris_engine::{Database, Side};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Levels above 5 need `Database::open`.
    let db = Database::empty();
    let (mut game, _notes) = Game::read("nine".parse()?, "")?;
    while game.reason().is_none() {
        let level = Level::new(if game.to_move() == Side::White { 5 } else { 2 })?;
        let choice = Opponent::at_level(&db, &game.position(), 7, level)?.choose(&game)?.ok_or("no move")?;
        println!("{} of {} moves", choice.mv, game.legal_moves().len());
        game.play(choice.mv)?;
    }
    for (name, side) in [("white", Side::White), ("black", Side::Black)] {
        let stones: Vec<String> = game.stones(side).iter().map(ToString::to_string).collect();
        let verdict = if game.winner() == Some(side) { ", and wins" } else { "" };
        println!("{name} has {} and {} in hand{verdict}", stones.join(","), game.hand(side));
    }
    println!("the reason: {}", game.reason().ok_or("no reason")?);
    Ok(())
}
