//! Writing a database: every position of every line, once.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lz4_flex::frame::{BlockMode, BlockSize, FrameEncoder, FrameInfo};
use narabe_rules::{Point, Position, Side, Size, Symmetry};

use super::entry::{END_OF_LABELS, LABELS, NUMBERS, PASS, UNDECIDED};
use super::positions::Positions;
use super::{CHARSET, RULES, probe};
use crate::loss::{Loss, Losses};
use crate::memory::{OutOfMemory, Output};
use crate::read::usual_connect;
use crate::{Mark, NodeId, Record, library};

/// Keys sort by rule and board, then by their number of stones.
type Key = ([u8; 3], usize, Vec<[u8; 2]>);

#[derive(Debug)]
struct Value {
    numbers: [u8; NUMBERS],
    labels: BTreeMap<[u8; 2], String>,
    comment: String,
}

/// A database in the making.
#[derive(Debug, Default)]
pub(crate) struct Builder {
    entries: BTreeMap<Key, Value>,
}

/// A position as the file has it.
struct Canonical {
    key: Key,
    size: Size,
    /// Those that turn the position into its key.
    symmetries: Vec<Symmetry>,
}

fn cell(size: Size, point: Point) -> [u8; 2] {
    let (x, y) = size.xy(point);
    [x as u8, y as u8]
}

impl Canonical {
    /// `None` if the two sides' stones differ by more than a pass makes up for.
    fn new(rule: u8, size: Size, stones: &[(Point, Side)], to_move: Side) -> Option<Canonical> {
        let black = stones.iter().filter(|stone| stone.1 == Side::Black).count();
        let slots = stones.len() + usize::from(Side::BOTH[stones.len() % 2] != to_move);
        let lengths = [slots.div_ceil(2), slots / 2];
        if black > lengths[0] || stones.len() - black > lengths[1] {
            return None;
        }
        let cells = |symmetry: Symmetry| {
            let list = |(side, length)| {
                let own = stones.iter().filter(|stone| stone.1 == side);
                let mut cells = Vec::from_iter(own.map(|it| cell(size, symmetry.apply(it.0))));
                cells.sort_unstable();
                cells.resize(length, PASS);
                cells
            };
            Vec::from_iter(Side::BOTH.into_iter().zip(lengths).flat_map(list))
        };
        let images = Vec::from_iter(Symmetry::all(size).map(|it| (cells(it), it)));
        let least = images.iter().map(|image| &image.0).min()?.clone();
        let symmetries = images.iter().filter(|it| it.0 == least).map(|it| it.1).collect();
        let header = [rule, size.width() as u8, size.height() as u8];
        Some(Canonical { key: (header, slots, least), size, symmetries })
    }

    /// The one cell that stands for a point and for all points equal to it.
    fn cell(&self, point: Point) -> [u8; 2] {
        self.symmetries.iter().map(|it| cell(self.size, it.apply(point))).min().unwrap_or(PASS)
    }
}

impl Builder {
    pub(crate) fn add(&mut self, record: &Record, losses: &mut Losses) -> Result<(), OutOfMemory> {
        let variant = record.variant();
        let rule = RULES.iter().position(|&rule| rule == variant.rule());
        if rule.is_none() || variant.connect() != usual_connect(variant.size()) {
            losses.add(Loss::Rule);
        }
        let rule = rule.unwrap_or(0) as u8;
        let database = record.source.database.as_deref();
        database.into_iter().try_for_each(|database| self.copy(rule, &database.positions))?;

        let mut open = vec![(NodeId::ROOT, Position::new(variant))];
        while let Some((node, parent)) = open.pop() {
            let Some(position) = record.position_after(&parent, node) else {
                losses.add(Loss::Moves(record.subtree(node).count()));
                continue;
            };
            let stones = Vec::from_iter(position.stones());
            let canonical = Canonical::new(rule, variant.size(), &stones, position.to_move());
            let notes = record.notes(node);
            count_details(notes.properties(), losses);
            if let Some(canonical) = canonical {
                // What unfolding put on the node is in the copy already.
                let source = database.filter(|database| database.unfolded.contains(&node));
                let copied =
                    source.map(|it| it.positions.labels(&position, &it.positions.moves(&position)));
                let value = self.value(&canonical)?;
                value.add_comment(&notes.comment);
                for (point, mark) in &notes.marks {
                    let is_copy =
                        |text| copied.iter().flatten().any(|it| (&it.0, &it.1) == (point, text));
                    match mark {
                        Mark::Label(text) if is_copy(text) => {}
                        Mark::Label(text) if variant.size().contains(*point) => {
                            value.labels.insert(canonical.cell(*point), text.clone());
                        }
                        _ => losses.add(Loss::Marks(1)),
                    }
                }
            } else {
                losses.add(Loss::Moves(record.turn(node).is_some().into()));
                losses.add(Loss::Setup(notes.setup.len()));
                losses.add(Loss::Comments((!notes.comment.is_empty()).into()));
                losses.add(Loss::Marks(notes.marks.len()));
            }
            open.extend(record.children(node).map(|child| (child, position.clone())));
        }
        Ok(())
    }

    fn value(&mut self, position: &Canonical) -> Result<&mut Value, OutOfMemory> {
        probe(self.entries.len())?;
        let new = || Value { numbers: UNDECIDED, labels: BTreeMap::new(), comment: String::new() };
        Ok(self.entries.entry(position.key.clone()).or_insert_with(new))
    }

    /// Takes over another database's entries, with their scores.
    fn copy(&mut self, rule: u8, positions: &Positions) -> Result<(), OutOfMemory> {
        for (_, entry) in positions.all() {
            let stones = Vec::from_iter(entry.stones(positions.size));
            let Some(canonical) =
                Canonical::new(rule, positions.size, &stones, entry.side_to_move())
            else {
                continue;
            };
            let value = self.value(&canonical)?;
            value.numbers = entry.numbers();
            value.add_comment(&entry.comment(positions.encoding));
            let labels = entry.labels(positions.size, positions.encoding).into_iter();
            value.labels.extend(labels.map(|(point, text)| (canonical.cell(point), text)));
        }
        Ok(())
    }

    /// Writes the file as one LZ4 frame, unless no record was added.
    pub(crate) fn finish(self, out: &mut Output, losses: &mut Losses) {
        if !self.entries.is_empty() && self.encode(Sink(out), losses).is_err() {
            out.fail(OutOfMemory);
        }
    }

    fn encode(self, out: impl Write, losses: &mut Losses) -> io::Result<()> {
        let frame = FrameInfo::new()
            .block_mode(BlockMode::Linked)
            .block_size(BlockSize::Max64KB)
            .content_checksum(true);
        let mut encoder = FrameEncoder::with_frame_info(frame, out);
        encoder.write_all(&(self.entries.len() as u32 + 1).to_le_bytes())?;
        let mut field = |parts: [&[u8]; 2]| {
            let length = (parts[0].len() + parts[1].len()) as u16;
            encoder.write_all(&[&length.to_le_bytes(), parts[0], parts[1]].concat())
        };
        field([&CHARSET.0, &[]])?;
        field([&[0; NUMBERS], CHARSET.1])?;
        for ((header, _, cells), value) in self.entries {
            let text = value.text();
            let fitting = text.floor_char_boundary(usize::from(u16::MAX) - NUMBERS);
            losses.add(Loss::Comments((fitting < text.len()).into()));
            field([&header, cells.as_flattened()])?;
            field([&value.numbers, &text.as_bytes()[..fitting]])?;
        }
        Ok(encoder.try_finish()?)
    }
}

/// An output as the encoder takes one. It remembers its own failure.
struct Sink<'a>(&'a mut Output);

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.put(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn count_details<'a>(properties: impl Iterator<Item = (&'a str, &'a str)>, losses: &mut Losses) {
    for (name, _) in properties.filter(|(_, value)| !value.trim().is_empty()) {
        match name {
            "PB" | "PW" => losses.add(Loss::Players),
            "RE" => losses.add(Loss::Result),
            // These tell of the program that wrote the file, and the key has the rule.
            "AP" | "ST" | "RU" | library::MARK => {}
            _ => losses.add(Loss::Details),
        }
    }
}

impl Value {
    /// Lines that transpose into one position share its comment.
    fn add_comment(&mut self, text: &str) {
        if text.starts_with(&self.comment) {
            text.clone_into(&mut self.comment);
        } else if !self.comment.contains(text) && self.comment.len() <= usize::from(u16::MAX) {
            self.comment = format!("{}\n{text}", self.comment);
        }
    }

    fn text(&self) -> String {
        if self.labels.is_empty() && !self.comment.starts_with(LABELS) {
            return self.comment.clone();
        }
        let digit =
            |number: u8| char::from_digit(number.into(), 36).unwrap_or('0').to_ascii_uppercase();
        let label = |(&[x, y], text): (&[u8; 2], &String)| {
            format!("{}{}{}", digit(x), digit(y), text.replace(char::is_control, " "))
        };
        let mut text =
            LABELS.to_owned() + &Vec::from_iter(self.labels.iter().map(label)).join("\n");
        if !self.comment.is_empty() {
            text.push(END_OF_LABELS.into());
        }
        text + &self.comment
    }
}
