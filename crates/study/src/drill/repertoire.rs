//! Records as a graph of positions, in which move orders and mirror images meet.

use std::borrow::Cow;
use std::collections::HashMap;

use narabe_records::{Mark, NodeId, Record, WriteError};
use narabe_rules::{Game, Move, Point, Position, PositionHashes, PositionKey, Side};

/// The lines that a player wants to know.
#[derive(Default)]
pub struct Repertoire {
    nodes: Vec<Node>,
    by_key: HashMap<PositionKey, usize>,
    starts: Vec<Position>,
}

struct Node {
    key: PositionKey,
    to_move: Side,
    /// In the records' order: each point in the canonical orientation, and the node that it leads to.
    /// Each adds a stone, so there is no cycle.
    moves: Vec<(Point, usize)>,
    comment: String,
    /// Whether the move that leads here is marked as bad, or is a foul.
    is_refuted: bool,
    is_start: bool,
}

/// A position in some orientation.
#[derive(Clone)]
struct Cursor {
    position: Position,
    hashes: PositionHashes,
}

impl Cursor {
    fn at(position: Position) -> Cursor {
        Cursor { hashes: PositionHashes::of(&position), position }
    }

    fn play(&mut self, turn: Move) {
        self.hashes = self.hashes.after(turn);
        match turn {
            Move::Place(point) => self.position.place(point),
            Move::Pass => self.position.set_to_move(self.position.to_move().opponent()),
        }
    }
}

impl Repertoire {
    /// Adds all of a record's lines. A line is cut at a pass, and at the end of its game.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let record = record.unfolded()?;
        let is_database = matches!(record, Cow::Owned(_));
        let mut open = vec![(NodeId::ROOT, Cursor::at(Position::new(record.variant())))];
        while let Some((node, cursor)) = open.pop() {
            if let Some(cursor) = self.add_node(&record, node, cursor, is_database) {
                let first = open.len();
                open.extend(record.children(node).map(|child| (child, cursor.clone())));
                open[first..].reverse();
            }
        }
        Ok(())
    }

    /// Gives the position after the node, if play can go on from there.
    fn add_node(
        &mut self,
        record: &Record,
        node: NodeId,
        mut cursor: Cursor,
        is_database: bool,
    ) -> Option<Cursor> {
        let notes = record.notes(node);
        let turn = record.turn(node);
        let side = turn.map(|turn| turn.side).or(notes.to_move);
        let is_edit =
            !notes.setup.is_empty() || side.is_some_and(|it| it != cursor.position.to_move());
        if is_edit || node == NodeId::ROOT {
            let mut game: Game = record.game_at(node).ok()?;
            turn.and_then(|_| game.undo());
            game.outcome().is_none().then_some(())?;
            cursor = Cursor::at(game.position().clone());
            let start = self.node_at(&cursor);
            if !std::mem::replace(&mut self.nodes[start].is_start, true) {
                self.starts.push(cursor.position.clone());
            }
        }
        let mut goes_on = true;
        match turn.map(|turn| turn.play) {
            None => {}
            Some(Move::Pass) => cursor.play(Move::Pass),
            Some(Move::Place(point)) => {
                let Cursor { position, hashes } = &cursor;
                position.is_empty(point).then_some(())?;
                let is_foul = position.foul(point, position.to_move()).is_some();
                goes_on = !is_foul && !position.wins(point, position.to_move());
                let canonical = hashes.symmetry().apply(point);
                let from = self.node_at(&cursor);
                cursor.play(point.into());
                let to = self.node_at(&cursor);
                if self.nodes[from].moves.iter().all(|known| known.1 != to) {
                    self.nodes[from].moves.push((canonical, to));
                }
                self.nodes[to].is_refuted |= is_foul
                    || ["BM", "DO"].iter().any(|sign| notes.property(sign).is_some())
                    || is_database && is_labelled_lost(record, node, point);
            }
        }
        let here = self.node_at(&cursor);
        let comment = &mut self.nodes[here].comment;
        if !comment.contains(notes.comment.trim()) {
            *comment += if comment.is_empty() { "" } else { "\n" };
            *comment += notes.comment.trim();
        }
        goes_on.then_some(cursor)
    }

    fn node_at(&mut self, cursor: &Cursor) -> usize {
        let key = cursor.hashes.key();
        *self.by_key.entry(key).or_insert_with(|| {
            self.nodes.push(Node {
                key,
                to_move: cursor.position.to_move(),
                moves: Vec::new(),
                comment: String::new(),
                is_refuted: false,
                is_start: false,
            });
            self.nodes.len() - 1
        })
    }

    fn find(&self, key: PositionKey) -> Option<&Node> {
        self.by_key.get(&key).map(|&at| &self.nodes[at])
    }

    /// Where lines begin: at each record's root, and at each position that one sets up.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    /// What the records say of a position, by whichever moves they reach it.
    pub fn comment(&self, position: &Position) -> &str {
        self.find(position.key()).map_or("", |node| &node.comment)
    }

    /// The moves that a drill of `side` goes on with, as points of this position: for that side the
    /// right ones, and for the other all of them. Of mirror twins there is one.
    pub fn moves(&self, position: &Position, side: Side) -> Vec<Point> {
        let hashes = PositionHashes::of(position);
        let back = hashes.symmetry().inverse();
        let moves = self.find(hashes.key()).into_iter().flat_map(|node| self.followed(node, side));
        moves.map(|(point, _)| back.apply(point)).collect()
    }

    /// Whether a move on an empty point leads to a position of the repertoire that is not refuted.
    pub fn accepts(&self, position: &Position, point: Point) -> bool {
        self.find(PositionHashes::of(position).after(point).key()).is_some_and(|it| !it.is_refuted)
    }

    fn followed(&self, node: &Node, side: Side) -> impl DoubleEndedIterator<Item = (Point, usize)> {
        let is_played =
            move |&(_, to): &(Point, usize)| node.to_move != side || !self.nodes[to].is_refuted;
        node.moves.iter().copied().filter(is_played)
    }

    /// Each position after these in which `side` has a right move to find, once.
    pub fn questions(&self, from: &[Game], side: Side) -> Vec<PositionKey> {
        let mut keys = Vec::new();
        self.walk(from, side, |at| keys.push(self.nodes[at].key));
        keys
    }

    /// The way to the question of the least rank, and of equals the first: which of the games it
    /// starts from, and the moves. A question without a rank is not wanted.
    pub fn route<R: Ord>(
        &self,
        from: &[Game],
        side: Side,
        rank: impl Fn(PositionKey) -> Option<R>,
    ) -> Option<(usize, Vec<Point>)> {
        let mut best: Option<(R, usize)> = None;
        let came_by = self.walk(from, side, |at| {
            let rank = rank(self.nodes[at].key);
            if let Some(rank) = rank.filter(|rank| best.as_ref().is_none_or(|best| *rank < best.0))
            {
                best = Some((rank, at));
            }
        });
        let (_, mut at) = best?;
        let mut canonical = Vec::new();
        while let Some(Some((point, before))) = came_by[at] {
            canonical.push(point);
            at = before;
        }
        let start = from.iter().position(|game| game.position().key() == self.nodes[at].key)?;
        let mut hashes = PositionHashes::of(from[start].position());
        let turned = |canonical| {
            let point = hashes.symmetry().inverse().apply(canonical);
            hashes = hashes.after(point);
            point
        };
        Some((start, canonical.into_iter().rev().map(turned).collect()))
    }

    /// Visits the questions depth first. For each node reached, it gives the last move of the way
    /// there and the node before, which a start lacks.
    fn walk(
        &self,
        from: &[Game],
        side: Side,
        mut visit: impl FnMut(usize),
    ) -> Vec<Option<Option<(Point, usize)>>> {
        let mut came_by = vec![None; self.nodes.len()];
        let starts = from.iter().rev().filter_map(|game| self.by_key.get(&game.position().key()));
        let mut open = Vec::from_iter(starts.map(|&at| (at, None)));
        while let Some((at, way)) = open.pop() {
            if came_by[at].is_none() {
                came_by[at] = Some(way);
                let node = &self.nodes[at];
                if node.to_move == side && self.followed(node, side).next().is_some() {
                    visit(at);
                }
                open.extend(
                    self.followed(node, side).rev().map(|(point, to)| (to, Some((point, at)))),
                );
            }
        }
        came_by
    }
}

/// Whether a position database calls the move lost (`L`, `L7`) or barred (`X`).
fn is_labelled_lost(record: &Record, node: NodeId, point: Point) -> bool {
    let says_lost = |(at, mark): &(Point, Mark)| match mark {
        Mark::Label(text) if *at == point => {
            matches!(text.trim_end_matches(|c: char| c.is_ascii_digit()), "L" | "X")
        }
        _ => false,
    };
    record.parent(node).is_some_and(|parent| record.notes(parent).marks.iter().any(says_lost))
}
