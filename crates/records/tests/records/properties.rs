//! Round trips through every writer, and damaged files through the readers.
//!
//! The cases are seeded, and a failing one is shrunk. `PROPTEST_CASES=100000` runs that many of each.

use narabe_records::{Format, Loss, Mark, NodeId, ReadOptions, Record, Turn, read, write};
use narabe_rules::{Move, Point, Rule, Side, Size, Variant};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::{config, line, open};

const WRITABLE: [Format; 6] =
    [Format::Sgf, Format::Lib, Format::Psq, Format::Pos, Format::Sav, Format::Moves];

/// What SGF has to escape, or could mistake for its own syntax.
const AWKWARD: &[&str] =
    &["a", "Z", " ", "]", "[", "\\", ":", ";", "(;GM[4]", "(;SZ[", ")", "\n", "é", "表", "😀"];
/// Text that one code page holds, and enough of it to be told from the others.
const CHINESE: &[&str] = &["a", " ", "]", "\\", "\n", "黑棋必胜，", "白棋没有办法防守"];

fn text(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    vec(select(pieces), 1..8).prop_map(|pieces| pieces.concat() + ".")
}

fn side() -> impl Strategy<Value = Side> {
    select(&Side::BOTH[..])
}

fn size() -> impl Strategy<Value = Size> {
    (5..=26usize, 5..=26usize).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

/// The points of a board, from which each is drawn once.
struct Bag(Vec<Point>);

impl Bag {
    fn of(size: Size) -> Bag {
        Bag(size.points().collect())
    }

    fn draw(&mut self, index: Index) -> Option<Point> {
        (!self.0.is_empty()).then(|| self.0.swap_remove(index.index(self.0.len())))
    }
}

#[derive(Clone, Debug)]
enum Step {
    Stone,
    Pass,
    /// A node of private properties only, as a saved game has for a swap.
    Action,
    Edit(Option<Side>, Option<Side>),
}

/// One node of a tree.
#[derive(Clone, Debug)]
struct Plan {
    /// How many nodes before the last one its parent was added.
    back: usize,
    step: Step,
    point: Index,
    comment: Option<String>,
    mark: Option<Mark>,
    property: Option<String>,
}

fn back() -> impl Strategy<Value = usize> {
    prop_oneof![4 => Just(0), 1 => 1..4usize]
}

fn sgf_plan() -> impl Strategy<Value = Plan> {
    let step = prop_oneof![
        5 => Just(Step::Stone),
        1 => Just(Step::Pass),
        2 => Just(Step::Action),
        1 => (weighted(0.7, side()), weighted(0.5, side())).prop_map(|it| Step::Edit(it.0, it.1)),
    ];
    let shape = select(vec![Mark::Circle, Mark::Square, Mark::Triangle, Mark::Cross]);
    let mark = prop_oneof![shape, text(AWKWARD).prop_map(Mark::Label)];
    let text = || weighted(0.3, text(AWKWARD));
    (back(), step, any::<Index>(), text(), weighted(0.3, mark), text()).prop_map(
        |(back, step, point, comment, mark, property)| Plan {
            back,
            step,
            point,
            comment,
            mark,
            property,
        },
    )
}

fn library_plan() -> impl Strategy<Value = Plan> {
    let step = prop_oneof![9 => Just(Step::Stone), 1 => Just(Step::Pass)];
    let mark = prop_oneof![Just(Mark::Triangle), "[A-Z]{1,3}".prop_map(Mark::Label)];
    (back(), step, any::<Index>(), weighted(0.4, text(CHINESE)), weighted(0.4, mark)).prop_map(
        |(back, step, point, comment, mark)| Plan {
            back,
            step,
            point,
            comment,
            mark,
            property: None,
        },
    )
}

/// Adds the nodes to a record. A shape goes on a node's own move, and a label on its parent.
fn grow(mut record: Record, plans: Vec<Plan>) -> Record {
    let mut bag = Bag::of(record.variant().size());
    let mut nodes = vec![NodeId::ROOT];
    for plan in plans {
        let Some(point) = bag.draw(plan.point) else { break };
        let parent = nodes[(nodes.len() - 1).saturating_sub(plan.back)];
        let side = record.turn(parent).map_or(Side::Black, |turn| turn.side.opponent());
        let play = match plan.step {
            Step::Stone => Some(point.into()),
            Step::Pass => Some(Move::Pass),
            Step::Action | Step::Edit(..) => None,
        };
        let node = record.add(parent, play.map(|play| Turn { side, play }));
        nodes.push(node);
        match plan.mark {
            Some(Mark::Label(label)) if record.notes(parent).marks.is_empty() => {
                record.notes_mut(parent).marks.push((point, Mark::Label(label)));
            }
            Some(Mark::Label(_)) | None => {}
            Some(_) if play == Some(Move::Pass) => {}
            Some(shape) => record.notes_mut(node).marks.push((point, shape)),
        }
        let notes = record.notes_mut(node);
        notes.comment = plan.comment.unwrap_or_default();
        if let Some(value) = plan.property {
            notes.set_property("XX", value);
        }
        match plan.step {
            Step::Action => notes.set_property("NA", "stay"),
            Step::Edit(stone, to_move) => {
                notes.setup.push((point, stone));
                notes.to_move = to_move;
            }
            Step::Stone | Step::Pass => {}
        }
    }
    record
}

fn sgf_tree() -> impl Strategy<Value = Record> {
    let variant = (select(Rule::ALL), size())
        .prop_filter_map("a rule for this board", |(rule, size)| Variant::new(rule, size, 5).ok());
    (variant, vec(sgf_plan(), 0..30)).prop_map(|(variant, plans)| grow(Record::new(variant), plans))
}

fn library() -> impl Strategy<Value = Record> {
    vec(library_plan(), 0..30).prop_map(|plans| grow(Record::guessing(Variant::GOMOKU), plans))
}

/// One line of stones, from a single one up to a full 15×15 board.
fn game(size: impl Strategy<Value = Size>) -> impl Strategy<Value = Record> {
    let picks = prop_oneof![vec(any::<Index>(), 1..5), vec(any::<Index>(), 1..=225)];
    (size, picks).prop_map(|(size, picks)| {
        let mut bag = Bag::of(size);
        let moves = Vec::from_iter(picks.into_iter().map_while(|at| Some(bag.draw(at)?.into())));
        let mut record = Record::guessing(Variant::new(Rule::Freestyle, size, 5).unwrap());
        record.add_line(NodeId::ROOT, Side::Black, &moves);
        record
    })
}

fn usual_game() -> impl Strategy<Value = Record> {
    game(Just(Variant::GOMOKU.size()))
}

/// Names that could be taken for a move, a header, a status or Piskvork's own words.
fn name() -> impl Strategy<Value = Option<&'static str>> {
    let names = ["Ann", "李 明", "1", "2", "-1", "?", "8,8", "homo-1", "Piskvorky 9x9", "0,Renju"];
    weighted(0.8, select(names.to_vec()))
}

fn through(record: &Record, format: Format) -> (Record, Vec<Loss>) {
    let written = write([record], format).unwrap();
    (open(written.bytes), written.dropped)
}

/// A file of each format that is only read, with these moves.
fn read_only_files(record: &Record) -> [String; 4] {
    let moves = line(record);
    let cells = record.moves_to(record.end()).into_iter().filter_map(Move::point);
    let cells: String = cells.map(|at| format!("{},{},7\n", at.column(), 19 - at.row())).collect();
    [
        format!("one\ntwo\n{cells}"),
        format!("[Black \"a\"]\n[GameType \"61,15\"]\n\n1. {moves} white -- 1-0\n"),
        format!("<games><game><rule>rif</rule><board>{moves}</board></game></games>"),
        format!(
            "<database><!-- x --><player id=\"1\" name=\"é&amp;\"/><games><game black=\"1\">\
             <move>{moves}</move><info><![CDATA[x]]></info></game></games></database>"
        ),
    ]
}

/// A sound file of any format, with up to three spans of it replaced.
fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let bytes = |record: &Record, format| write([record], format).unwrap().bytes;
    let file = prop_oneof![
        sgf_tree().prop_map(move |record| bytes(&record, Format::Sgf)),
        library().prop_map(move |record| bytes(&record, Format::Lib)),
        (usual_game(), select(&WRITABLE[..])).prop_map(move |(game, format)| bytes(&game, format)),
        (usual_game(), 0..4usize).prop_map(|(game, at)| read_only_files(&game)[at].clone().into()),
    ];
    let words =
        ["(", ")", ";", "[", "]", "\\", "\n", "<", "\"", "\0", "-1", "99999999999999999999"];
    let word = prop_oneof![select(words.to_vec()).prop_map(Vec::from), vec(any::<u8>(), 0..3)];
    (file, vec((any::<Index>(), 0..12usize, word), 1..4)).prop_map(|(mut file, damage)| {
        for (at, length, word) in damage {
            let start = at.index(file.len() + 1);
            file.splice(start..file.len().min(start + length), word);
        }
        file
    })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn sgf_gives_back_the_whole_tree(record in sgf_tree()) {
        prop_assert_eq!(open(record.to_sgf()), record);
    }

    #[test]
    fn an_exported_sgf_has_the_same_game_and_all_its_comments(record in sgf_tree()) {
        let comments = |record: &Record| {
            let all = record.subtree(NodeId::ROOT).map(|node| record.notes(node).comment.clone());
            Vec::from_iter(all.filter(|comment| !comment.is_empty())).join("\n")
        };
        let (back, dropped) = through(&record, Format::Sgf);
        prop_assert_eq!(dropped, []);
        prop_assert_eq!(line(&back), line(&record));
        prop_assert_eq!(comments(&back), comments(&record));
    }

    #[test]
    fn a_library_gives_back_the_whole_tree(record in library()) {
        prop_assert_eq!(through(&record, Format::Lib), (record, vec![]));
    }

    #[test]
    fn psq_gives_back_the_moves_their_times_and_the_players(
        mut record in game(size()),
        times in vec(1..=u32::MAX, 0..10),
        names in [name(), name()],
    ) {
        for (node, time) in record.main_line().into_iter().skip(1).zip(times) {
            record.notes_mut(node).set_property("MT", time.to_string());
        }
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            record.set_player(side, name.unwrap_or_default());
        }
        prop_assert_eq!(through(&record, Format::Psq), (record, vec![]));
    }

    #[test]
    fn sav_gives_back_a_game_on_any_board(record in game(size())) {
        prop_assert_eq!(through(&record, Format::Sav), (record, vec![]));
    }

    #[test]
    fn every_format_gives_back_a_game(record in usual_game()) {
        for format in WRITABLE {
            prop_assert_eq!(through(&record, format), (record.clone(), vec![]), "{}", format);
        }
        for file in read_only_files(&record) {
            prop_assert_eq!(crate::common::lines(file), [line(&record)]);
        }
    }

    #[test]
    fn a_collection_gives_back_its_games(games in vec(usual_game(), 1..4)) {
        for format in [Format::Sgf, Format::Moves] {
            let back = read(&write(&games, format).unwrap().bytes, &ReadOptions::default()).unwrap();
            prop_assert_eq!(&Vec::from_iter(back.games.into_iter().flatten()), &games, "{}", format);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_in_one_line_or_read_as_a_record_that_can_be_written(
        file in damaged_file(),
        format in select(&WRITABLE[..]),
    ) {
        let games = read(&file, &ReadOptions::default());
        for game in games.map_or_else(|error| vec![Err(error)], |file| file.games) {
            match game {
                Ok(record) => {
                    prop_assert_eq!(line(&open(record.to_sgf())), line(&record));
                    if let Ok(written) = write([&record], format) {
                        open(written.bytes);
                    }
                }
                Err(error) => {
                    let is_one_line = !error.to_string().contains(char::is_control);
                    prop_assert!(error.place().is_some() && is_one_line, "{:?}", error);
                }
            }
        }
    }
}
