//! Cutting a record down to what a format holds.

use std::borrow::Cow;

use narabe_rules::{Move, Point, Position, Rule, Side};

use crate::arena::Note;
use crate::formats::{piskvork, renlib};
use crate::loss::{Loss, Losses};
use crate::memory::{self, OutOfMemory};
use crate::read::usual_connect;
use crate::{Format, Mark, NodeId, Notes, Record, Turn, library};

/// `record` as a format other than SGF needs it: moves in turn, Black's first, one in every node.
///
/// A record that is like that already is not copied. So the result may have variations and notes
/// that the format cannot hold: they are counted in `losses`, and its writer passes over them.
pub(crate) fn reduce<'a>(
    record: &'a Record,
    format: Format,
    losses: &mut Losses,
) -> Result<Cow<'a, Record>, OutOfMemory> {
    let variant = record.variant();
    let is_usual =
        variant.rule() == Rule::Freestyle && variant.connect() == usual_connect(variant.size());
    if !is_usual {
        losses.add(Loss::Rule);
    }
    let mut cut = Cut {
        record,
        format,
        losses,
        has_passes: matches!(format, Format::Lib | Format::Pos | Format::Moves),
        has_variations: format == Format::Lib,
    };
    if !cut.held_nodes().all(|node| cut.is_plain_move(node)) {
        return cut.copy_tree().map(Cow::Owned);
    }
    for node in cut.held_nodes() {
        cut.count_notes(&record.notes(node), record.turn(node));
        cut.count_variations(node);
    }
    Ok(Cow::Borrowed(record))
}

struct Cut<'a, 'l> {
    record: &'a Record,
    format: Format,
    losses: &'l mut Losses,
    has_passes: bool,
    has_variations: bool,
}

impl<'a> Cut<'a, '_> {
    /// The whole tree, or the main line.
    fn held_nodes(&self) -> Box<dyn Iterator<Item = NodeId> + 'a> {
        if self.has_variations {
            Box::new(self.record.subtree(NodeId::ROOT))
        } else {
            Box::new(self.record.line_from(NodeId::ROOT))
        }
    }

    fn is_plain_move(&self, node: NodeId) -> bool {
        let record = self.record;
        let is_in_turn = |parent| {
            record.turn(node).is_some_and(|turn| {
                turn.side == side_after(record, parent)
                    && (self.has_passes || turn.play != Move::Pass)
            })
        };
        record.parent(node).is_none_or(is_in_turn) && record.notes(node).setup.is_empty()
    }

    fn copy_tree(&mut self) -> Result<Record, OutOfMemory> {
        let record = self.record;
        let mut kept = Record::guessing(record.variant());
        kept.source.code_page = record.source.code_page;
        // Each node to be copied, with the copy that it follows.
        let mut open = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((node, above)) = open.pop() {
            if let Some(next) = record.next_sibling(node).filter(|_| self.has_variations) {
                memory::push(&mut open, (next, above))?;
            }
            let notes = record.notes(node);
            let Some(copy) = self.copy_stones(&mut kept, node, &notes, above)? else {
                self.count_rest(node);
                continue;
            };
            self.count_notes(&notes, kept.turn(copy));
            self.count_variations(node);
            self.copy_notes(&mut kept, &notes, copy)?;
            if let Some(child) = record.children(node).next() {
                memory::push(&mut open, (child, copy))?;
            }
        }
        kept.ensure_working_room()?;
        Ok(kept)
    }

    /// Adds a node's stones after `above`, unless the line has to end here.
    fn copy_stones(
        &mut self,
        kept: &mut Record,
        node: NodeId,
        notes: &Notes,
        mut above: NodeId,
    ) -> Result<Option<NodeId>, OutOfMemory> {
        if !notes.setup.is_empty() {
            if above != NodeId::ROOT {
                return Ok(None);
            }
            above = self.set_up(kept, node)?;
        }
        match self.record.turn(node) {
            None => Ok(Some(above)),
            Some(turn) if turn.play == Move::Pass && !self.has_passes => Ok(None),
            Some(turn) => self.play(kept, above, turn),
        }
    }

    /// Adds a move, after a pass if it is out of turn. A pass out of turn changes nothing.
    fn play(
        &self,
        kept: &mut Record,
        mut above: NodeId,
        turn: Turn,
    ) -> Result<Option<NodeId>, OutOfMemory> {
        let side = side_after(kept, above);
        if side != turn.side {
            if !self.has_passes {
                return Ok(None);
            } else if turn.play == Move::Pass {
                return Ok(Some(above));
            }
            above = kept.try_add(above, Some(Turn { side, play: Move::Pass }))?;
        }
        kept.try_add(above, Some(turn)).map(Some)
    }

    /// Writes the first set-up as moves in turn, where the format allows.
    fn set_up(&mut self, kept: &mut Record, node: NodeId) -> Result<NodeId, OutOfMemory> {
        let mut position = Position::new(self.record.variant());
        let fits = self.record.edit(&mut position, node).is_ok();
        let [black, white] = Side::BOTH.map(|side| {
            Vec::from_iter(position.stones().filter(|stone| stone.1 == side).map(|stone| stone.0))
        });
        let white_moves = usize::from(position.to_move() == Side::White);
        if !fits || (!self.has_passes && black.len() != white.len() + white_moves) {
            self.losses.add(Loss::Setup(position.stone_count()));
            return Ok(NodeId::ROOT);
        }
        self.losses.add(Loss::SetupAsMoves);
        let mut last = NodeId::ROOT;
        for at in 0..black.len().max(white.len()) {
            for (side, points) in [(Side::Black, &black), (Side::White, &white)] {
                if let Some(&point) = points.get(at) {
                    last =
                        self.play(kept, last, Turn { side, play: point.into() })?.unwrap_or(last);
                }
            }
        }
        if kept.turn(last).is_some_and(|turn| turn.side == position.to_move()) {
            let pass = Turn { side: position.to_move().opponent(), play: Move::Pass };
            last = kept.try_add(last, Some(pass))?;
        }
        Ok(last)
    }

    fn copy_notes(
        &self,
        kept: &mut Record,
        notes: &Notes,
        copy: NodeId,
    ) -> Result<(), OutOfMemory> {
        if self.format == Format::Lib {
            if !notes.comment.is_empty() {
                kept.add_note(copy, Note::Comment, &notes.comment)?;
            }
            for mark in &notes.marks {
                if self.holds_mark(mark, kept.turn(copy)) {
                    let (note, text) = Note::of_mark(mark.0, &mark.1);
                    kept.add_note(copy, note, text)?;
                }
            }
        }
        for (name, value) in notes.properties().filter(|(name, _)| self.holds_property(name)) {
            kept.add_note(copy, Note::Name, name)?;
            kept.add_note(copy, Note::Value, value)?;
        }
        Ok(())
    }

    /// RenLib has labels, and a mark for the move itself.
    fn holds_mark(&self, (point, mark): &(Point, Mark), turn: Option<Turn>) -> bool {
        let is_own = turn.is_some_and(|turn| turn.play == Move::Place(*point));
        self.format == Format::Lib
            && self.record.variant().size().contains(*point)
            && (is_own || matches!(mark, Mark::Label(_)))
    }

    fn holds_property(&self, name: &str) -> bool {
        matches!(
            (self.format, name),
            (Format::Psq, "PB" | "PW" | piskvork::TIME) | (Format::Lib, renlib::START)
        )
    }

    /// Counts what the format cannot hold of the notes that go with this move.
    fn count_notes(&mut self, notes: &Notes, turn: Option<Turn>) {
        let loses_comment = !notes.comment.is_empty() && self.format != Format::Lib;
        self.losses.add(Loss::Comments(loses_comment.into()));
        let marks = notes.marks.iter().filter(|mark| !self.holds_mark(mark, turn)).count();
        self.losses.add(Loss::Marks(marks));
        for (name, _) in notes.properties().filter(|(_, value)| !value.trim().is_empty()) {
            let loss = match name {
                _ if self.holds_property(name) => continue,
                // These tell of the program that wrote the file, and not of the game.
                "AP" | "ST" | library::MARK => continue,
                "PB" | "PW" => Loss::Players,
                "RE" => Loss::Result,
                "RU" => Loss::Rule,
                piskvork::TIME => Loss::Times,
                _ => Loss::Details,
            };
            self.losses.add(loss);
        }
    }

    /// Counts the variations that fork at this node, unless the format holds them.
    fn count_variations(&mut self, fork: NodeId) {
        if self.has_variations {
            return;
        }
        let record = self.record;
        for node in record.children(fork).skip(1).flat_map(|top| record.subtree(top)) {
            self.losses.add(Loss::Variations(record.children(node).next().is_none().into()));
            self.count_all_notes(node);
        }
    }

    fn count_rest(&mut self, top: NodeId) {
        for node in self.record.subtree(top) {
            let play = self.record.turn(node).map(|turn| turn.play);
            self.losses.add(Loss::Passes((play == Some(Move::Pass)).into()));
            self.losses.add(Loss::Moves(play.and_then(Move::point).is_some().into()));
            self.count_all_notes(node);
        }
    }

    fn count_all_notes(&mut self, node: NodeId) {
        let notes = self.record.notes(node);
        self.losses.add(Loss::Setup(notes.setup.len()));
        self.losses.add(Loss::Comments((!notes.comment.is_empty()).into()));
        self.losses.add(Loss::Marks(notes.marks.len()));
    }
}

fn side_after(record: &Record, node: NodeId) -> Side {
    record.turn(node).map_or(Side::Black, |last| last.side.opponent())
}
