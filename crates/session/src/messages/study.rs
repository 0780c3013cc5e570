//! The record that a page studies: one tree, and a current node in it.

use std::sync::Arc;

use narabe_records::{NodeId, ReadOptions, Record, read};
use narabe_rules::{Game, Move, Point, Rule, Variant, phrase};
use narabe_study::review::Transcript;
use serde::{Deserialize, Serialize};

use super::files::{self, Collection, Contents, Facts, Opened, RecordAt};
use super::hub::Hub;
use super::marks::{self, Mark, Shape};
use super::named::Named;
use super::phrase::PhraseView;
use super::place::{self, Board, Place};
use super::refusal::{Cause, Refusal};
use super::review::Reviewing;
use super::tree::{self, TreeNode};

pub(super) const LONGEST_COMMENT: usize = 20_000;
/// The largest record that the page gets a copy of at each change, in nodes and in bytes.
const LARGEST_BACKUP: (usize, usize) = (20_000, 900_000);
/// How many records are kept for undo.
const UNDO_DEPTH: usize = 4;

/// Where a record comes from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "kebab-case")]
pub(super) enum Source {
    File { name: String, base64: String },
    Collection { index: usize },
    Saved { name: String },
    Place { place: Place },
    Link { link: String },
    Backup { record: String, path: Vec<usize> },
}

/// Something done at the current node.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Change {
    Go { node: usize },
    Step { to: Toward },
    Play { moves: Vec<Named<Move>> },
    Comment { text: String },
    Mark { point: Named<Point>, shape: Shape },
    Rule { rule: Named<Rule> },
    Promote,
    Delete,
    Undo,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Toward {
    Start,
    Back,
    Forward,
    End,
    PreviousVariation,
    NextVariation,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudyView {
    board: Board,
    node: usize,
    /// Which child leads here at each node from the root.
    path: Vec<usize>,
    comment: String,
    marks: Vec<Mark>,
    tree: Vec<TreeNode>,
    facts: Facts,
    link: String,
    /// If not, the board's rule is a guess, and play may go on past a five or a foul.
    rule_is_named: bool,
    /// How many games the last collection has.
    collection: usize,
    can_undo: bool,
    /// The record as SGF, after a change. It is empty if the record is too large.
    backup: Option<String>,
    /// What the reader has to say of a record that has just been opened.
    warnings: Vec<PhraseView>,
}

/// What opening something leads to.
pub(super) enum Shown {
    Study(Box<StudyView>),
    Contents(Contents),
}

pub(super) struct Study {
    /// Shared with jobs, and with the undo list until it changes.
    record: Arc<Record>,
    node: NodeId,
    /// Until then the record is the empty board that every session starts with.
    has_opened: bool,
    /// As things were before each opening and deletion, the last one last.
    earlier: Vec<(Arc<Record>, NodeId)>,
    collection: Option<Collection>,
    pub(super) reviewing: Reviewing,
}

impl Default for Study {
    fn default() -> Study {
        let record = Arc::new(Record::new(Variant::GOMOKU));
        Study {
            record,
            node: NodeId::ROOT,
            has_opened: false,
            earlier: Vec::new(),
            collection: None,
            reviewing: Reviewing::default(),
        }
    }
}

impl Study {
    pub(super) fn open(&mut self, source: Source, hub: &Hub) -> Result<Shown, Refusal> {
        let mut path = None;
        let mut record = match source {
            Source::File { name, base64 } => match files::open(&name, files::decode(&base64)?)? {
                Opened::One(record) => record,
                Opened::Many(collection) => {
                    self.collection = Some(collection);
                    return self.search("", 0).map(Shown::Contents);
                }
            },
            Source::Collection { index } => self.collection()?.game(index)?,
            Source::Saved { name } => hub.read(&name)?.table.to_record(),
            Source::Place { place } => Record::from_game(&place.game()?),
            Source::Link { link } => Record::from_game(&place::follow(&link)?),
            Source::Backup { record, path: forks } => {
                path = Some(forks);
                read(record.as_bytes(), &ReadOptions::default())?.into_first()?
            }
        };
        record.relax_rule();
        let warnings = PhraseView::all(&record.warnings());
        self.replace(record, path)?;
        Ok(Shown::Study(Box::new(StudyView { warnings, ..self.view(true)? })))
    }

    /// Takes another record, as far along `path` as it goes, or else at the end of its main line.
    fn replace(&mut self, record: Record, path: Option<Vec<usize>>) -> Result<(), Refusal> {
        let node = path.map_or(record.end(), |forks| tree::follow_forks(&record, &forks));
        let node = if record.game_at(node).is_ok() { node } else { NodeId::ROOT };
        record.game_at(node)?;
        self.remember();
        self.record = Arc::new(record);
        self.node = node;
        self.has_opened = true;
        self.reviewing = Reviewing::default();
        self.unfold();
        Ok(())
    }

    /// Reads the record again as `--game` would. RenLib's files, among others, name no rule.
    fn name_rule(&mut self, rule: Rule) -> Result<(), Refusal> {
        let variant = self.record.variant();
        Variant::new(rule, variant.size(), variant.connect())?;
        let mut options = ReadOptions::default();
        options.rule = Some(rule);
        let record = read(self.record.unfolded()?.to_sgf().as_bytes(), &options)?.into_first()?;
        record.game().map_err(|error| Refusal::new(Cause::NotAllowed, error))?;
        self.replace(record, Some(tree::forks_to(&self.record, self.node)))
    }

    pub(super) fn search(&self, text: &str, skip: usize) -> Result<Contents, Refusal> {
        Ok(self.collection()?.search(text, skip))
    }

    fn collection(&self) -> Result<&Collection, Refusal> {
        self.collection.as_ref().ok_or_else(|| {
            Refusal::missing(phrase!("missing.collection", "there is no collection open"))
        })
    }

    pub(super) fn here(&self) -> RecordAt {
        RecordAt(Arc::clone(&self.record), self.node)
    }

    pub(super) fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn begin_review(&mut self) -> Result<(u64, Transcript), Refusal> {
        self.reviewing.begin(&self.record)
    }

    /// Writes the review into the record, as comments and variations.
    pub(super) fn annotate(&mut self) -> Result<StudyView, Refusal> {
        let review = self.reviewing.of(&self.record)?;
        self.remember();
        review.annotate(self.edited());
        self.view(true)
    }

    pub(super) fn change(&mut self, change: Change) -> Result<StudyView, Refusal> {
        let node = self.node;
        let is_edit = !matches!(change, Change::Go { .. } | Change::Step { .. });
        match change {
            Change::Go { node } => {
                self.go(self.record.node(node).ok_or_else(|| {
                    Refusal::missing(phrase!("missing.node", "there is no such node"))
                })?)?;
            }
            Change::Step { to } => self.go(self.toward(to).unwrap_or(node))?,
            Change::Play { moves } => self.play(&moves)?,
            Change::Comment { text } if text.chars().count() > LONGEST_COMMENT => {
                let limit = phrase!(
                    "study.long-comment",
                    "a comment may have {most} characters",
                    most = LONGEST_COMMENT
                );
                return Err(Refusal::too_large(limit));
            }
            Change::Comment { text } => self.edited().notes_mut(node).comment = text,
            Change::Mark { point, shape } => marks::toggle(self.edited(), node, point.0, shape)?,
            Change::Rule { rule } => self.name_rule(rule.0)?,
            Change::Promote => self.edited().promote(node),
            Change::Delete => {
                self.remember();
                // An edit can follow moves that were made after the end, and cannot be shown.
                let parent = self.record.parent(node).filter(|&it| self.record.game_at(it).is_ok());
                self.node = parent.unwrap_or(NodeId::ROOT);
                self.edited().remove(node);
            }
            Change::Undo => {
                let earlier = self.earlier.pop();
                (self.record, self.node) = earlier.ok_or_else(|| {
                    Refusal::missing(phrase!("missing.undo", "there is nothing to undo"))
                })?;
                self.reviewing = Reviewing::default();
            }
        }
        self.unfold();
        self.view(is_edit)
    }

    /// A position database is read as it is walked.
    fn unfold(&mut self) {
        let node = self.node;
        if self.record.is_folded(node) {
            self.edited().unfold(node);
        }
    }

    fn edited(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }

    fn remember(&mut self) {
        if self.has_opened || self.record.children(NodeId::ROOT).next().is_some() {
            self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_DEPTH - 1));
            self.earlier.push((Arc::clone(&self.record), self.node));
        }
    }

    fn go(&mut self, node: NodeId) -> Result<(), Refusal> {
        self.record.game_at(node)?;
        self.node = node;
        Ok(())
    }

    fn toward(&self, to: Toward) -> Option<NodeId> {
        let record = &self.record;
        let node = self.node;
        match to {
            Toward::Start => Some(NodeId::ROOT),
            Toward::Back => record.parent(node),
            Toward::Forward => record.children(node).next(),
            Toward::End => tree::line_after(record, node).last(),
            Toward::NextVariation => record.next_sibling(node),
            Toward::PreviousVariation => {
                record.children(record.parent(node)?).take_while(|&it| it != node).last()
            }
        }
    }

    /// Follows the tree as far as it has these moves, and adds the rest: all of them, or none.
    fn play(&mut self, moves: &[Named<Move>]) -> Result<(), Refusal> {
        let mut trial: Game = self.record.game_at(self.node)?;
        if moves.len() > 2 * trial.variant().size().area() {
            return Err(Refusal::too_large(phrase!(
                "study.long-line",
                "this line is longer than any game"
            )));
        }
        for &Named(turn) in moves {
            match turn {
                _ if !self.record.rule_is_named() => trial.play_on(turn)?,
                Move::Pass if trial.outcome().is_none() => trial.play_on(turn)?,
                _ => trial.play_as_recorded(turn)?,
            }
        }
        for &Named(turn) in moves {
            let node = self.node;
            self.node = self.edited().play(node, turn)?;
            self.unfold();
        }
        Ok(())
    }

    fn view(&self, with_backup: bool) -> Result<StudyView, Refusal> {
        let record = &self.record;
        let notes = self.record.notes(self.node);
        let game = record.game_at(self.node)?;
        let backup = || {
            let is_small = record.subtree(NodeId::ROOT).nth(LARGEST_BACKUP.0).is_none();
            let is_whole = || !record.subtree(NodeId::ROOT).any(|node| record.is_folded(node));
            (is_small && is_whole())
                .then(|| record.to_sgf())
                .filter(|sgf| sgf.len() <= LARGEST_BACKUP.1)
        };
        Ok(StudyView {
            board: Board::of(&game),
            node: self.node.index(),
            path: tree::forks_to(&self.record, self.node),
            comment: notes.comment.clone(),
            marks: notes.marks.iter().map(Mark::of).collect(),
            tree: tree::around(record, self.node),
            facts: Facts::of(record),
            link: place::link(&game),
            rule_is_named: record.rule_is_named(),
            collection: self.collection.as_ref().map_or(0, Collection::len),
            can_undo: !self.earlier.is_empty(),
            backup: with_backup.then(|| backup().unwrap_or_default()),
            warnings: Vec::new(),
        })
    }
}
