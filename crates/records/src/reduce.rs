//! Cutting a record down to what a format holds.

use narabe_rules::{Move, Position, Rule, Side};

use crate::formats::{piskvork, renlib};
use crate::loss::{Loss, Losses};
use crate::read::usual_connect;
use crate::{Format, Mark, NodeId, Record, Turn};

/// The part of `record` that a format other than SGF holds: moves in turn, Black's first.
pub(crate) fn reduce(record: &Record, format: Format, losses: &mut Losses) -> Record {
    let mut cut = Cut {
        record,
        format,
        losses,
        kept: Record::guessing(record.variant()),
        has_passes: matches!(format, Format::Lib | Format::Pos | Format::Moves),
    };
    let variant = record.variant();
    let is_usual =
        variant.rule() == Rule::Freestyle && variant.connect() == usual_connect(variant.size());
    if !is_usual {
        cut.losses.add(Loss::Rule);
    }
    let mut open = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((node, above)) = open.pop() {
        let Some(copy) = cut.copy(node, above) else {
            cut.drop_rest(node);
            continue;
        };
        cut.annotate(node, copy);
        let mut children: Vec<NodeId> = record.children(node).collect();
        if format != Format::Lib && children.len() > 1 {
            children.drain(1..).for_each(|child| cut.drop_variation(child));
        }
        open.extend(children.into_iter().rev().map(|child| (child, copy)));
    }
    cut.kept
}

struct Cut<'a> {
    record: &'a Record,
    format: Format,
    losses: &'a mut Losses,
    kept: Record,
    has_passes: bool,
}

impl Cut<'_> {
    /// Adds a node's stones after `above`, unless the line has to end here.
    fn copy(&mut self, node: NodeId, mut above: NodeId) -> Option<NodeId> {
        let edits = self.record.notes(node).setup.len();
        if edits > 0 && above == NodeId::ROOT {
            above = self.set_up(node);
        } else if edits > 0 {
            return None;
        }
        let Some(turn) = self.record.turn(node) else { return Some(above) };
        if turn.play == Move::Pass && !self.has_passes {
            return None;
        }
        self.play(above, turn)
    }

    /// Adds a move, after a pass if it is out of turn.
    fn play(&mut self, mut above: NodeId, turn: Turn) -> Option<NodeId> {
        let side = self.kept.turn(above).map_or(Side::Black, |last| last.side.opponent());
        if side != turn.side {
            above = self
                .has_passes
                .then(|| self.kept.add(above, Some(Turn { side, play: Move::Pass })))?;
        }
        Some(self.kept.add(above, Some(turn)))
    }

    /// Writes the first set-up as moves in turn, where the format allows.
    fn set_up(&mut self, node: NodeId) -> NodeId {
        let mut position = Position::new(self.record.variant());
        let fits = self.record.edit(&mut position, node).is_ok();
        let [black, white] = Side::BOTH.map(|side| {
            position
                .stones()
                .filter(|stone| stone.1 == side)
                .map(|stone| stone.0)
                .collect::<Vec<_>>()
        });
        let white_moves = usize::from(position.to_move() == Side::White);
        if !fits || (!self.has_passes && black.len() != white.len() + white_moves) {
            self.losses.add(Loss::Setup(position.stone_count()));
            return NodeId::ROOT;
        }
        self.losses.add(Loss::SetupAsMoves);
        let mut last = NodeId::ROOT;
        for at in 0..black.len().max(white.len()) {
            for (side, points) in [(Side::Black, &black), (Side::White, &white)] {
                let turn = points.get(at).map(|&point| Turn { side, play: point.into() });
                last = turn.and_then(|turn| self.play(last, turn)).unwrap_or(last);
            }
        }
        if self.kept.turn(last).is_some_and(|turn| turn.side == position.to_move()) {
            let pass = Turn { side: position.to_move().opponent(), play: Move::Pass };
            last = self.kept.add(last, Some(pass));
        }
        last
    }

    fn annotate(&mut self, node: NodeId, copy: NodeId) {
        let (notes, is_lib) = (self.record.notes(node), self.format == Format::Lib);
        if !notes.comment.is_empty() && is_lib {
            self.kept.notes_mut(copy).add_comment(&notes.comment);
        } else {
            self.losses.add(Loss::Comments(usize::from(!notes.comment.is_empty())));
        }
        let own = self.kept.turn(copy).and_then(|turn| turn.play.point());
        for (point, mark) in &notes.marks {
            let fits = self.kept.variant().size().contains(*point);
            if is_lib && fits && (matches!(mark, Mark::Label(_)) || Some(*point) == own) {
                self.kept.notes_mut(copy).marks.push((*point, mark.clone()));
            } else {
                self.losses.add(Loss::Marks(1));
            }
        }
        for (name, value) in notes.properties().filter(|(_, value)| !value.trim().is_empty()) {
            let kept = match (self.format, name) {
                (Format::Psq, "PB") => Ok("PB"),
                (Format::Psq, "PW") => Ok("PW"),
                (Format::Psq, piskvork::TIME) => Ok(piskvork::TIME),
                (Format::Lib, renlib::START) => Ok(renlib::START),
                (_, "PB" | "PW") => Err(Loss::Players),
                (_, "RE") => Err(Loss::Result),
                (_, "RU") => Err(Loss::Rule),
                (_, piskvork::TIME) => Err(Loss::Times),
                // These tell of the program that wrote the file, and not of the game.
                (_, "AP" | "ST") => continue,
                _ => Err(Loss::Details),
            };
            match kept {
                Ok(name) => self.kept.notes_mut(copy).set_property(name, value),
                Err(loss) => self.losses.add(loss),
            }
        }
    }

    fn drop_variation(&mut self, top: NodeId) {
        for node in self.record.subtree(top) {
            self.losses.add(Loss::Variations(self.record.children(node).next().is_none().into()));
            self.drop_notes(node);
        }
    }

    fn drop_rest(&mut self, top: NodeId) {
        for node in self.record.subtree(top) {
            let play = self.record.turn(node).map(|turn| turn.play);
            self.losses.add(Loss::Passes((play == Some(Move::Pass)).into()));
            self.losses.add(Loss::Moves(play.and_then(Move::point).is_some().into()));
            self.drop_notes(node);
        }
    }

    fn drop_notes(&mut self, node: NodeId) {
        let notes = self.record.notes(node);
        self.losses.add(Loss::Setup(notes.setup.len()));
        self.losses.add(Loss::Comments((!notes.comment.is_empty()).into()));
        self.losses.add(Loss::Marks(notes.marks.len()));
    }
}
