//! One game of the engine against itself.

use narabe_engine::{Engine, Level, Request, Score, Stopwatch};
use narabe_rules::{Game, Move, Point, Position, Side, Variant};

/// A game that has gone on for this many moves after its opening is called a draw.
const LONGEST_GAME: usize = 130;

/// How games are played. The same plan and seed give the same game on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SelfPlayPlan {
    /// The game: any five in a row.
    pub variant: Variant,
    /// The nodes to search for each move.
    pub nodes: u32,
    /// How many moves in a hundred are a weak level's. The search looks at far more bad moves than
    /// good ones, so the evaluation must see what follows them too.
    pub stray_percent: u8,
}

impl SelfPlayPlan {
    /// The share of stray moves in the games that networks are trained on.
    pub const USUAL_STRAY_PERCENT: u8 = 5;
}

/// One move, and what the search made of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The move that was made.
    pub played: Point,
    /// The search's choice.
    pub best: Point,
    /// The search's score, for the mover.
    pub score: Score,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    /// The stones that were laid first, in turn from Black.
    pub opening: Vec<Point>,
    /// The moves from there.
    pub turns: Vec<ScoredMove>,
    /// `None` for a draw.
    pub winner: Option<Side>,
}

impl SelfPlayGame {
    /// The position after the opening.
    pub fn start(&self, variant: Variant) -> Position {
        let mut position = Position::new(variant);
        self.opening.iter().for_each(|&point| position.place(point));
        position
    }
}

fn search(engine: &mut Engine, position: &Position, request: &Request) -> Option<(Point, Score)> {
    let report = engine.think(position, request, &Stopwatch::start(), &mut |_| {});
    Some((report.best().point()?, report.score()))
}

/// A few random stones near one another, after which a short search finds the game about even.
pub fn opening(variant: Variant, engine: &mut Engine, random: &mut fastrand::Rng) -> Vec<Point> {
    let size = variant.size();
    let mut request = Request::default();
    request.nodes = Some(400);
    for margin in (120..).step_by(4) {
        let mut position = Position::new(variant);
        let middle = size.point(random.usize(..size.width()), random.usize(..size.height()));
        let middle = middle.filter(|_| random.u8(..3) > 0).unwrap_or(size.centre());
        let spread = random.usize(2..=4);
        let mut near: Vec<Point> =
            size.points().filter(|it| it.distance(middle) <= spread).collect();
        random.shuffle(&mut near);
        near.truncate(random.usize(2..=8));
        near.iter().for_each(|&point| position.place(point));
        if search(engine, &position, &request)
            .is_some_and(|(_, score)| score.points().abs() <= margin)
        {
            return near;
        }
    }
    Vec::new()
}

/// Plays on from an opening. The first engine has Black and the last has White.
pub fn play(
    plan: &SelfPlayPlan,
    opening: Vec<Point>,
    engines: &mut [Engine],
    random: &mut fastrand::Rng,
) -> SelfPlayGame {
    let mut game = Game::new(plan.variant);
    for &point in &opening {
        game.play_on(Move::Place(point)).expect("an opening's stones are on empty points");
    }
    engines.iter_mut().for_each(Engine::clear);
    let mut request = Request::default();
    request.nodes = Some(plan.nodes.into());
    let mut turns = Vec::new();
    while game.outcome().is_none() && turns.len() < LONGEST_GAME {
        let position = game.position();
        let engine = &mut engines[position.to_move() as usize * (engines.len() - 1)];
        let Some((best, score)) = search(engine, position, &request) else { break };
        let stray =
            (random.u8(..100) < plan.stray_percent).then(|| stray(position, random.u64(..)));
        let played = stray.flatten().unwrap_or(best);
        turns.push(ScoredMove { played, best, score });
        game.play(Move::Place(played)).expect("the engine's moves are legal");
    }
    SelfPlayGame { opening, turns, winner: game.outcome().and_then(|outcome| outcome.winner()) }
}

fn stray(position: &Position, seed: u64) -> Option<Point> {
    let mut request = Request::default();
    request.level = Level::new(2).ok()?;
    request.seed = Some(seed);
    search(&mut Engine::new(1, 0), position, &request).map(|(point, _)| point)
}
