//! Opening files.

use std::fs;
use std::path::Path;

use narabe_arena::Book;
use narabe_rules::{Rule, Size, Variant, parse_points};

#[test]
fn an_opening_reads_the_same_however_it_is_written() {
    let wanted = [parse_points("h8 i9 e6").unwrap()];
    for text in [
        "0,0, 1,-1, -3,2",
        "0,0 +1,-1 -3,2,\r\n",
        "\u{feff}# title\r\r(0, 0) (1, −1) (–3, 2) // note\r",
        ";;;\n0;0;1;-1;-3;2;;",
        "\"0,0\"\t\"1,-1\"\t\"-3,2\"",
        "０，０， 1.0,-1.0, －３，２",
        "h8i9e6",
        "1. H8 I9 2. E6  # Black's favourite",
    ] {
        assert_eq!(Book::parse(text, Variant::GOMOKU).unwrap().openings(), wanted, "{text}");
    }
    assert_eq!(Book::offsets(&wanted[0], Variant::GOMOKU.size()), "0,0, 1,-1, -3,2");
}

#[test]
fn offsets_on_an_even_board_count_from_half_its_side() {
    let size = Size::new(20, 20).unwrap();
    let book = Book::parse("-10,-10, 9,9", Variant::new(Rule::Freestyle, size, 5).unwrap());
    assert_eq!(book.unwrap().openings(), [parse_points("a20 t1").unwrap()]);
}

#[test]
fn a_bad_line_is_named_with_its_fault() {
    for (line, wanted) in [
        ("0,0, 1", "here are 3 numbers"),
        ("7,7, 8,8", "8,8 is off the 15x15 board: offsets count from the centre"),
        ("0,0, 1.5,2", "\"1.5\" is not an offset"),
        ("0,0, 99999999999,2", "is not an offset"),
        ("0,0, (2),1", "\"(2)\" is unclear"),
        ("0,0,#REF!,1", "#REF! is a spreadsheet's error"),
        ("0,0, 0,0", "move 2: h8 is occupied"),
        ("h8 z9", "move 2: z9 is off"),
        ("My openings", "a comment starts with #"),
        ("f8 a1 g8 c1 h6 e1 h7 g1 h8", "move 9: h8 is forbidden"),
        ("a1 a2 b1 b2 c1 c2 d1 d2 e1", "the game is over"),
    ] {
        let book = Book::parse(&format!("h8\r\n\r{line}"), Variant::usual(Rule::Renju));
        let said = book.unwrap_err().to_string();
        assert!(said.starts_with("line 3: ") && said.contains(wanted), "{said}");
    }
    assert!(Book::parse("\n# nothing\n", Variant::GOMOKU).is_err());
}

/// Reads lines of offsets, and checks that each is written back as it stood.
fn assert_written_back(text: &str, rule: Rule, side: usize) {
    let size = Size::new(side, side).unwrap();
    let book = Book::parse(text, Variant::new(rule, size, 5).unwrap()).unwrap();
    let written = book.openings().iter().map(|opening| Book::offsets(opening, size));
    assert_eq!(Vec::from_iter(written), Vec::from_iter(text.lines().map(str::trim)));
}

#[test]
fn a_file_in_gomocups_layout_is_read_and_written_back() {
    let corners = "-10,-10, 9,9, -10,9, 9,-10\r\n0,0\r\n8,-3, 7,-3, 8,-1 \r\n";
    assert_written_back(corners, Rule::Freestyle, 20);
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro] {
        assert_written_back("0,0, 0,-1, 2,-2, 1,1, -3,0\n-7,7, 7,-7, 5,6", rule, 15);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn gomocups_openings_are_read_and_written_back() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/openings");
    for (name, rule, side) in [
        ("freestyle15.txt", Rule::Freestyle, 15),
        ("freestyle20.txt", Rule::Freestyle, 20),
        ("standard15.txt", Rule::Standard, 15),
        ("renju15.txt", Rule::Renju, 15),
        ("caro15.txt", Rule::Caro, 15),
    ] {
        assert_written_back(&fs::read_to_string(folder.join(name)).expect(name), rule, side);
    }
}
