//! A player in Rust: it wins if it can, stops a win if it must, and else stays near the last move.
//!
//! ```sh
//! cargo run --release --example player             # a match against the weakest engine
//! cargo run --release --example player -- engine   # the Gomocup protocol
//! ```

use narabe::{Error, Game, Limit, Match, Move, Opponent, Point, Variant, run_engine};

fn cautious(game: &Game) -> Move {
    let last = game.moves().last().and_then(|turn| turn.point());
    let target = last.unwrap_or(game.variant().size().centre());
    let mut points = game.legal_points();
    points.sort_by_key(|point| point.distance(target));
    let Some(&nearest) = points.first() else { return Move::Pass };

    let mut after_nearest = game.clone();
    after_nearest.play(nearest).expect("the point is legal");
    let block = || winning_point(&after_nearest).filter(|point| points.contains(point));
    winning_point(game).or_else(block).unwrap_or(nearest).into()
}

/// A point with which the side to move wins at once.
fn winning_point(game: &Game) -> Option<Point> {
    let mover = game.to_move();
    game.legal_points().into_iter().find(|&point| {
        let mut next = game.clone();
        next.play(point).is_ok() && next.outcome().is_some_and(|end| end.winner() == Some(mover))
    })
}

fn main() -> Result<(), Error> {
    if std::env::args().nth(1).as_deref() == Some("engine") {
        return run_engine(cautious);
    }
    let games = Match::new(Variant::GOMOKU).games(4).limit(Limit::Nodes(1_000));
    println!("{}", games.play(&mut cautious, &mut Opponent::engine(1)?)?);
    Ok(())
}
