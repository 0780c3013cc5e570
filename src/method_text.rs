//! The methods in words, for the full screen and for plain text alike.

use narabe_classic::Level;
use narabe_classic::experience::{self, Term, Weights};
use narabe_classic::minimax::{Child, Frame, Ply, Progress, Pruning, Trace};
use narabe_classic::wintable::Row;
use narabe_players::{Computer, Method, Stopwatch, ThinkLimits, Thought};
use narabe_rules::{Game, Phrased, Point, Side};
use narabe_session::methods::{Scene, SearchSpec};

use crate::text::marked;

/// `MAX is black (O) · IQ 9 · alpha-beta`.
pub(crate) fn search_heading(search: &SearchSpec) -> String {
    let pruning = match search.pruning {
        Pruning::None => "no pruning",
        Pruning::AlphaBeta => "alpha-beta",
        Pruning::Full => "alpha-beta and short cuts",
    };
    let max = marked(search.game.variant(), search.game.to_move());
    format!("MAX is {max} · IQ {} · {pruning}", search.iq())
}

/// How far the search has got, and what pruning has saved by then.
pub(crate) fn progress(search: &SearchSpec, trace: &Trace, frame: &Frame) -> String {
    let visited = format!("Visited {} of {} positions.", frame.visited, trace.report().nodes);
    match frame.saved.zip(trace.plain_nodes()) {
        _ if search.pruning == Pruning::None => visited,
        Some((saved, plain)) => format!("{visited} Saved {saved} of the plain search's {plain}."),
        None => format!("{visited} The plain search would visit more than a million."),
    }
}

/// What happens at a step.
pub(crate) fn step_words(frame: &Frame) -> String {
    Vec::from_iter(frame.words.iter().map(|it| it.to_string())).join(" ")
}

/// `MIN  b2    α 0   β +∞  `: the head of a row of the stack.
pub(crate) fn ply_head(ply: &Ply, pruning: Pruning) -> String {
    let turn = ply.turn.map_or("root".to_owned(), |turn| turn.to_string());
    let mover = if ply.is_max { "MAX" } else { "MIN" };
    let bounds = bounds(ply, pruning, 4);
    format!("{turn:<4} {mover} {bounds}")
}

/// `α 0 β +∞`, each number in so many columns. It is empty with no pruning.
pub(crate) fn bounds(ply: &Ply, pruning: Pruning, width: usize) -> String {
    let [alpha, beta] = [(ply.alpha, "-∞"), (ply.beta, "+∞")]
        .map(|(bound, none)| bound.map_or(none.to_owned(), |it| it.to_string()));
    match pruning {
        Pruning::None => String::new(),
        _ => format!("α {alpha:<width$} β {beta:<width$} "),
    }
}

/// `c1=3` when done, `[c1]` when on the stack, `×c1` when cut, and bare until its turn.
pub(crate) fn child(child: &Child) -> String {
    let turn = child.turn;
    match child.progress {
        Progress::Waiting => turn.to_string(),
        Progress::Open => format!("[{turn}]"),
        Progress::Cut => format!("×{turn}"),
        Progress::Done { value, .. } => {
            let value = value.to_string();
            format!("{turn}{}{value}", if value.starts_with(['≥', '≤']) { "" } else { "=" })
        }
    }
}

/// What one of the two levels plays in a scene, and the rules that fire on `point`.
pub(crate) fn reading(scene: &Scene, which: usize, point: Point) -> Vec<String> {
    let level: Level = Scene::levels()[which];
    let mut lines = vec![format!("Level {level} plays {}.", scene.moves[which])];
    let Some(why) = experience::explain(scene.game.position(), point, level, &Weights::default())
    else {
        return lines;
    };
    lines.push(format!("It scores {point} at {}:", why.total()));
    let mut terms = Vec::from_iter(why.attack.iter().map(|it| (it, "")));
    terms.extend(why.defence.iter().map(|it| (it, "White: ")));
    // Rows and forks come last among the rules, and are what the levels differ in.
    terms.sort_by_key(|(term, _)| std::cmp::Reverse(term.rule));
    let row =
        |(term, whose): (&Term, &str)| format!("{:>+5}  {whose}{}", term.points, term.phrase());
    lines.extend(terms.into_iter().map(row));
    lines
}

/// The head of the win table's columns.
pub(crate) const TABLE_HEAD: &str = "line  cells     black       white";

/// A line of the win table. Each side has its count, and then the weight or `dead`.
pub(crate) fn table_row(number: usize, row: &Row) -> String {
    let [black, white] = Side::BOTH.map(|side| match row.weight[side] {
        _ if !row.is_live[side] => format!("{} dead", row.count[side]),
        0 => format!("{} won", row.count[side]),
        weight => format!("{} +{weight}", row.count[side]),
    });
    let cells = format!("{}-{}", row.points[0], row.points[row.points.len() - 1]);
    format!("{number:>4}  {cells:<8}  {black:<10}  {white}")
}

/// What wintable makes of a game that is not over.
pub(crate) fn wintable_thought(game: &Game) -> Option<Thought> {
    game.outcome().is_none().then(|| {
        let (player, limits) = (Method::Wintable.usual(), ThinkLimits::default());
        Computer::default().think(
            player,
            game.position(),
            &limits,
            &Stopwatch::start(),
            &mut |_| {},
        )
    })
}
