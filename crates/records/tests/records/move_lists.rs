//! The grammar of move lists: pastes as people make them, and seeded ones in every style.

use narabe_records::{Format, NodeId, ReadOptions, Record, read, read_moves, write};
use narabe_rules::{Game, Move, Side, Variant, parse_moves, spaced};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::{config, game_moves, line, lines, open, refusal};

const FIVE: &str = "h8 i9 h9 h10 g9";

/// What the text gives as more moves of a game that has had `played`.
fn after(played: &str, text: &str) -> String {
    let mut game = Game::new(Variant::GOMOKU);
    parse_moves(played).unwrap().into_iter().for_each(|play| game.play(play).unwrap());
    read_moves(text, &game).map_or_else(|error| error.to_string(), |list| spaced(list.moves))
}

fn warnings(text: &str) -> String {
    spaced(open(text).warnings())
}

/// Each text is one game of these moves, with no warning, as a file and as typed moves.
#[track_caller]
fn assert_all_read(moves: &str, texts: &[&str]) {
    let outcome = |text: &&str| {
        let file = read(text.as_bytes(), &ReadOptions::default());
        let games = file.map_or_else(|error| vec![Err(error)], |file| file.games);
        let shown = |game: &Record| line(game) + &spaced(game.warnings());
        let games = games.iter().map(|game| game.as_ref().map_or_else(|it| it.to_string(), shown));
        let found = [Vec::from_iter(games).join(" | "), after("", text)];
        (found != [moves; 2]).then(|| format!("{text:?}: {found:?}\n"))
    };
    let wrong = String::from_iter(texts.iter().filter_map(outcome));
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn move_numbers_are_obeyed_however_they_are_written() {
    assert_all_read(
        FIVE,
        &[
            "1. h8 2. i9 3. h9 4. h10 5. g9",
            "1. h8 i9 2. h9 h10 3. g9",
            "1.h8 i9 3.h9 h10 5.g9",
            "1) h8 2) i9 3) h9 4) h10 5) g9",
            "(1) h8 (2) i9 (3) h9 (4) h10 (5) g9",
            "[1] h8\n[2] i9\n[3] h9\n[4] h10\n[5] g9",
            "1-h8, 2-i9, 3-h9, 4-h10, 5-g9",
            "1: H8; 2: I9; 3: H9; 4: H10; 5: G9.",
            "#1 h8 #2 i9 #3 h9 #4 h10 #5 g9",
            "1h8 2i9 3h9 4h10 5g9",
            "Move 1: h8\nMove 2: i9\nMove 3: h9\nMove 4: h10\nMove 5: g9",
            "1st h8 2nd i9 3rd h9 4th h10 5th g9",
            "①h8②i9③h9④h10⑤g9",
            "❶H8 ②I9 ❸H9 ④H10 ❺G9",
            "１．Ｈ８　２．Ｉ９　３．Ｈ９　４．Ｈ１０　５．Ｇ９",
            "1、H8 2、I9 3、H9 4、H10 5、G9",
            "第1手 H8 第2手 I9 第3手 H9 第4手 H10 第5手 G9",
            "1. h8 1... i9 2. h9 2... h10 3. g9",
            "1. h8 ...\n1. ... i9\n2. h9 h10\n3. g9",
            "1. h8 2… i9 3. h9 4… h10 5. g9",
            "1-3: h8 i9 h9\n4-5: h10 g9",
            "1. h8 i9 h9\n4. h10 g9",
            "1. h8 2. i9 3. h9 4. h10 5. g9 6.",
            "1\nh8\n2\ni9\n3\nh9\n4\nh10\n5\ng9",
            "1. h8   4. h10\n2. i9   5. g9\n3. h9",
            "1 h8\t3 h9\t5 g9\n2 i9\t4 h10",
            "1. h8 i9    3. g9 1-0\n2. h9 h10",
            "5. g9\n4. h10\n3. h9\n2. i9\n1. h8",
            "| # | Black | White |\n|---|---|---|\n| 1 | h8 | i9 |\n| 2 | h9 | h10 |\n| 3 | g9 | |",
            "move,colour,point\n1,black,h8\n2,white,i9\n3,black,h9\n4,white,h10\n5,black,g9",
            "1. h8 0:05 2. i9 0:12 3. h9 3s 4. h10 1.5s 5. g9 (12s)",
            "B1 h8 W2 i9 B3 h9 W4 h10 B5 g9",
        ],
    );
}

#[test]
fn colour_words_are_obeyed() {
    assert_all_read(
        FIVE,
        &[
            "Black h8, White i9, Black h9, White h10, Black g9",
            "B: h8 W: i9 B: h9 W: h10 B: g9",
            "1. B h8\n1. W i9\n2. B h9\n2. W h10\n3. B g9",
            "黑1H8白2I9黑3H9白4H10黑5G9",
            "黒:H8 白:I9 黒:H9 白:H10 黒:G9",
            "흑 h8 백 i9 흑 h9 백 h10 흑 g9",
            "●h8 ○i9 ●h9 ○h10 ●g9",
            "h8 (black)\ni9 (white)\nh9 (black)\nh10 (white)\ng9 (black)",
            "1 h8 black\n2 i9 white\n3 h9 black\n4 h10 white\n5 g9 black",
            "Black White\nh8 i9\nh9 h10\ng9",
            "Black plays h8. White plays i9. Black plays h9. White plays h10. Black plays g9.",
            "Black: h8 h9 g9\nWhite: i9 h10",
            "White: i9, h10\n\nBlack: h8, h9, g9",
            "Black: h8 h9 g9; White: i9 h10",
            "Black:\nh8\nh9\ng9\n\nWhite:\ni9\nh10",
            "Black stones: h8 h9\ng9\nWhite stones: i9 h10\nWhite to move",
            "黑棋：H8、H9、G9\n白棋：I9、H10",
            "先手: h8 h9 g9\n后手: i9 h10",
            "Black (3): h8 h9 g9\nWhite (2): i9 h10",
            "Чёрные: h8 h9 g9\nБелые: i9 h10",
            "Alice (black): h8 h9 g9\nBob (white): i9 h10",
            "Black: 1. h8 3. h9 5. g9\nWhite: 2. i9 4. h10",
            "Black: 1. h8 2. h9 3. g9\nWhite: 1. i9 2. h10",
        ],
    );
}

#[test]
fn a_forums_dress_changes_nothing() {
    assert_all_read(
        FIVE,
        &[
            "> h8 i9 h9\n> h10 g9",
            "Alice wrote:\n>> 1. h8 i9\n>> 2. h9 h10\n>> 3. g9",
            "[quote=\"Alice\"][b]h8[/b] i9 [color=red]h9[/color] h10 g9[/quote]",
            "[CODE]\nh8 i9 h9 h10 g9\n[/CODE]",
            "[list][*]h8[*]i9[*]h9[*]h10[*]g9[/list]",
            "<p>h8&nbsp;i9 h9<br>h10 g9</p>",
            "```text\nh8 i9 h9 h10 g9\n```",
            "**h8** *i9* `h9` _h10_ g9",
            "- h8\n- i9\n- h9\n- h10\n- g9",
            "\"h8 i9 h9 h10 g9\"",
            "“h8”, “i9”, «h9», 「h10」, 'g9'",
            "h8 → i9 -> h9 => h10 – g9",
            "h8/i9/h9/h10/g9",
            "h8/i9 h9/h10 g9",
            "H-8 I-9 H-9 H-10 G-9",
            "Н8 і9 н9 Н10 g9",
            "h8! i9?! h9!! h10?? g9+ :)",
            "h8 i9 h9 swap h10 no swap g9",
            "h8 i9 h9 h10 g9 resign",
            "h8 i9 h9 h10 g9 swap",
            "h8 i9 h9 h10 g9, and black wins",
            "h8 i9 h9 h10 g9 timeout",
            "h8,i9,h9,\nh10,g9",
            "h8 i9 h9 h10 g9\nWhite resigned.\nThanks for looking!",
            "1. h8 the centre\n2. i9 diagonal\n3. h9\nnow it gets sharp\n4. h10 - forced\n5. g9",
            "h8 i9 h9 h10 g9 // or so",
            "h8 i9 h9 h10\n\ng9",
        ],
    );
}

#[test]
fn a_title_is_no_move() {
    assert_all_read(
        "h8 h9 i9 j10 g7",
        &[
            "D4\nh8 h9 i9 j10 g7",
            "D4\n\nH8 H9 I9 J10 G7",
            "D4\nh8\nh9\ni9\nj10\ng7",
            "I7\n1. H8 2. H9 3. I9 4. J10 5. G7",
            "D4 (Kagetsu)\nh8 h9 i9 j10 g7",
            "D4 - Kagetsu\nh8h9i9j10g7",
            "Opening: D4\nMoves: h8 h9 i9 j10 g7",
            "花月 D4\nH8 H9 I9 J10 G7",
            "[b]D4[/b]\nh8 h9 i9 j10 g7",
            "D4: H8 H9 I9 J10 G7",
            "D4 h8 h9 i9 j10 g7",
            "(D4) h8 h9 i9 j10 g7",
            "D4 Kagetsu: H8 H9 I9 J10 G7",
            "D4 1. H8 2. H9 3. I9 4. J10 5. G7",
            "Game 2 h8 h9 i9 j10 g7",
            "Alice - Bob, round 3: h8 h9 i9 j10 g7",
            "Renju 15x15, 2024-05-01 10:30\nh8 h9 i9 j10 g7",
            "Black: Alice\nWhite: Bob99\nResult: 1-0\n\nh8 h9 i9 j10 g7",
            "White to move and win\nh8 h9 i9 j10 g7",
            "from https://example.org/t/a1b2?p=c3\nh8 h9 i9 j10 g7",
        ],
    );
    assert_all_read("g7 g8 h8", &["D4\ng7 g8 h8", "I13\nG7 G8 H8"]);
    assert_all_read("d4 h8 h9", &["d4 h8 h9", "d4\nh8\nh9", "1. D4\n2. H8\n3. H9"]);
    assert!(warnings("d4\nh8 h9 i9").contains("\"d4\" is read as part of a title"));
    assert!(warnings("D4 H8 H9 I9").contains("\"D4\" is read as the first move"));
}

#[test]
fn brackets_are_variations_and_comments() {
    assert_all_read(
        FIVE,
        &[
            "h8 i9 h9 (i8) h10 g9",
            "h8 i9 h9 <i8> h10 g9",
            "[Event \"x\"]\n\n1. h8 i9 2. h9! (2. i8 j7) h10 {fine} 3. g9 1-0",
            "h8 i9 h9 [i8 j7] h10 {why not g8?} g9",
            "1. h8 i9 2. h9 (2. i8 j7 (2... g8) 3. k9) h10 3. g9",
            "1. h8 2. i9 3. h9（或 i8）4. h10 5. g9",
            "1. h8 i9 2. h9 {a comment\nover h7 and\nthree lines} h10 3. g9",
            "1. h8 i9 2. h9 h10\n(2... g8 3. k9)\n3. g9",
            "h8 i9 h9 h10 g9 (6. i7 7. i8)",
        ],
    );
    let tree = open("Cup\n1. h8 i9 2. h9 (2. i8 j7 (2... g8 {odd})) h10 (h8) 3. g9 (1... h9) 1-0");
    let sgf = "GN[Cup]RE[B+];B[hh](;W[ig](;B[hg];W[hf]C[h8];B[gg])(;B[ih](;W[ji])(;W[gh]C[odd])))(;W[hg])";
    assert_eq!(tree, open(format!("(;GM[4]{sgf})")));
    let typed = read_moves("h8 (i8) i9", &Game::new(Variant::GOMOKU)).unwrap();
    assert_eq!(spaced(typed.warnings), "\"(i8)\" is a variation or a comment, and is not played");
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for (text, message) in [
        ("1. h8 2. i9 4. h10 5. g9", "move 3 is missing before \"h10\""),
        ("1. h8 i9 2. h9 h10 4. g9", "move 3 is missing"),
        ("1. h8 2. i9 3. h9 4. h10 5. g9, g8, j7 (5th offers)", "\"g8\" has no number"),
        ("h8 i9 h9 h10 g9=g8", "offers a choice"),
        ("h8 i9 * j10 k11", "\"j10\" follows \"*\""),
        ("1. h8 i9 2. h9 3. g9 i7", "missing"),
        ("①h8 ②i9 ④h10", "move 3 is missing"),
        ("1. h8  4. h10\n2. i9  5. g9", "move 3 is missing"),
        ("3. h9 4. h10", "move 1 is missing"),
        ("1... i9 2. h9 h10", "Black's first move is missing"),
        ("1. -- i9 2. h9 h10", "Black's first move is missing"),
        ("[Event \"x\"]\n1. h8 2. i9 4. h10 5. g9", "line 2: move 3 is missing"),
        ("X: h8 h9 g9\nO: i9 h10", "\"X\""),
        ("... i9 h9 h10", "Black's first move is missing"),
        ("White i9\nBlack h9\nWhite h10", "Black's first move is missing"),
        ("1. h8 2. i9 2. i8 3. h9", "\"i8\" has the number 2, but move 3 is next"),
        ("1. h8 2. i9 3. h9 i8 4. h10", "\"h10\" has the number 4"),
        ("1.黑H8 2.黑I9", "\"I9\" is marked as black, but white has move 2"),
        ("black h8 white i9 white h9 black h10", "\"h9\" is marked as white"),
        ("Black: h8 i9 h9", "one side's stones"),
        ("h8 i9 ... g9 i7", "moves may be missing"),
        ("h8 i9 1-0 h9 h10", "\"h9\" follows \"1-0\""),
        ("h8 i9 h9/i8 h10 g9", "offers a choice"),
        ("h8 i9 h9 or i8 h10", "\"or\" at character 10"),
        ("h8 (i9) h9 (h10) g9", "the bracket \"(i9)\""),
        ("(h8 i9 h9) h10 g9", "the bracket \"(h8 i9 h9)\""),
        ("[h8, i9, h9]", "the bracket"),
        ("h8 i9 (h9 h10 g9", "the bracket \"(\" at character 7 has no partner"),
        ("h8 i9) h9", "has no partner"),
        ("h8 i9 hh9 h10", "\"hh9\""),
        ("hh8 i9 h9 h10", "\"hh8\""),
        ("h8 i9 h9 h1O", "\"h1O\""),
        ("h8 i9 h9 h", "\"h\""),
        ("h8 i9 h9 12", "\"12\""),
        ("h8 banana", "\"banana\""),
        ("h8\ni9\nд9\nh10", "\"д9\""),
        ("h8 i9 h9 h10\ng9 i77 i8 j8", "\"i77\" at character 4 is off the board"),
        ("h8 i9 h9 h10\ni8 j7 k6 is better", "\"is better\""),
        ("I played h8 and then he answered with i9", "cannot read"),
        ("1. e4 e5 2. Nf3 Nc6", "\"Nf3\""),
        ("{\"black\": [\"h8\"], \"white\": [\"i9\"]}", "this JSON is no game record"),
        ("my game\n{\n  \"moves\": \"h8 i9 h9\"\n}", "this JSON is no game record"),
        ("[\"h8\", \"i9\"]", "this JSON is no game record"),
        ("[\n  \"h8\",\n  \"i9\"\n]", "the bracket"),
        ("{'moves': 'h8 i9'}", "the bracket"),
        ("<moves><m>h8</m><m>i9</m></moves>", "holds no game"),
    ] {
        for found in [refusal(text), after("", text)] {
            assert!(found.contains(message), "{text}: {found}");
        }
    }
}

#[test]
fn text_that_names_a_point_is_kept_and_told_of() {
    let text = "h8 i9 h9 h10 g9\nShould I have played i7 here?";
    assert_eq!(lines(text), [FIVE]);
    assert!(warnings(text).starts_with("line 2: \"i7\" is read as part of a title or a comment"));
    assert_eq!(open(text).notes(NodeId::ROOT).comment, "Should I have played i7 here?");
    assert!(warnings("h8 i9 h9; h10 was bad").contains("\"h10\" is read as the last move"));
    assert!(warnings("[Event \"x\"]\n1. h8 i9 *\nh9 h10").contains("line 3 holds moves outside"));
    assert!(warnings("Group A1: h8 i9 h9").contains("\"A1\""));
    assert!(warnings("h8 i9 h9\nh10 g9 i7 i8 j8 k7 g10 k9 f10").contains("line 2 is read as more"));
}

#[test]
fn several_games_stay_apart() {
    let long = "h8 i9 h9 h10 g9 i7 i8 j8 k7 g10 k9 f10 e10 f9\nf8 e8 h11";
    let joined = long.replace('\n', " ");
    assert_eq!(lines(format!("{long}\n{long}")), [&*joined; 2]);
    assert_eq!(lines(format!("{long}\n\n{long}")), [&*joined; 2]);
    let slip = format!("{joined} f7 k8 k6 i10\nj9 h9 j11");
    assert_eq!(lines(slip), ["line 2: move 23: h9 is occupied"]);
    assert_eq!(lines("h8i9h9h10g9i7i8j8k7g1\n0k9"), ["h8 i9 h9 h10 g9 i7 i8 j8 k7 g10 k9"]);
    for two in [
        "b7b2h12\nb8m2h2",
        "1. h8 i9\n2. h9\n1. h8 h9",
        "1. h8 i9 h9\n2. h8 h9 h10",
        "Game 1\nh8 i9 h9\nGame 2\nh10 g9 i7",
        "h8 i9 h9 resign\nh10 g9 i7",
        "Black: h8 h9\nWhite: i9\n\nBlack: g8 g9\nWhite: i9",
    ] {
        assert_eq!(lines(two).len(), 2, "{two}");
    }
    assert!(after("", "h8 i9 1-0\nh8 h9 0-1").starts_with("these are 2 games"));
}

#[test]
fn results_players_and_lists_of_stones_are_kept() {
    for (ending, result) in [
        ("resign", "B+R"),
        ("black resigns", "W+R"),
        ("\n白方认输", "B+R"),
        ("黑胜", "B+"),
        ("W+R", "W+R"),
        ("\nResult: ½–½", "0"),
        ("(0-1)", "W+"),
    ] {
        assert_eq!(open(format!("{FIVE} {ending}")).info("RE"), Some(result), "{ending}");
    }
    let named = open("Black: Ann Aa, White: Bo\nh8 i9");
    assert_eq!(Side::BOTH.map(|side| named.player(side)), [Some("Ann Aa"), Some("Bo")]);
    let problem = "Black: h8 h9 h10\nWhite: i9\nBlack to play";
    assert_eq!(open(problem), open("(;GM[4]AB[hh][hg][hf]AW[ig]PL[B])"));
    assert!(after("", problem).contains("cannot be played in turn"));
}

#[test]
fn typed_moves_count_on_from_the_game_or_from_one() {
    for text in ["4. h10 5. g9", "2... h10 3. g9", "1. h10 2. g9", "1... h10 2. g9", "W h10 B g9"] {
        assert_eq!(after("h8 i9 h9", text), "h10 g9", "{text}");
    }
    assert!(after("h8 i9 h9", "5. g9").contains("move 4 is missing"));
    assert!(after("h8 i9 h9", "black g9").contains("white has move 4"));
    assert_eq!(after("", "https://www.gomocalc.com/#/h8i9"), "h8 i9");
    assert_eq!(after("", "1. o8 o7 2. l3 black 3. k6 1-0"), "o8 o7 l3 k6");
    assert_eq!(after("", " "), "");
}

#[test]
fn a_result_that_the_board_contradicts_is_told_of() {
    let five = "a1 a3 b1 b3 c1 c3 d1 d3 e1";
    assert!(warnings(&format!("{five} 0-1")).contains("white won, but on the board black wins"));
    assert!(warnings(&format!("{five} draw")).contains("is a draw, but on the board black wins"));
    assert_eq!(warnings(&format!("{five} 1-0")), "");
    assert_eq!(warnings("a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1 0-1"), "", "an overline loses in renju");
}

/// A way to write a game.
#[derive(Clone, Debug)]
struct Style {
    /// What follows a number, if there are numbers.
    mark: Option<&'static str>,
    counts_pairs: bool,
    colours: Option<[&'static str; 2]>,
    is_upper: bool,
    gap: &'static str,
    per_line: usize,
    margin: &'static str,
    title: &'static str,
    ending: &'static str,
    aside: Option<Index>,
}

fn style() -> impl Strategy<Value = Style> {
    use proptest::option::of;
    let pick = |choices: &'static [&'static str]| proptest::sample::select(choices);
    let numbers = (of(pick(&[". ", ".", ") ", "、", " ", ": "])), any::<bool>());
    let colours = of(proptest::sample::select(vec![["B ", "W "], ["黑", "白"], ["●", "○"]]));
    let layout = (pick(&[" ", ", ", "\t", "; "]), 1..8usize, pick(&["", "> ", "  "]));
    let title = pick(&["", "My game\n", "[code]\n", "2024-05-01 第3轮\n\n"]);
    let ending = pick(&["", " resign", "\n1-0", " swap\n", "[/code]"]);
    (numbers, colours, any::<bool>(), layout, title, ending, of(any::<Index>())).prop_map(
        |((mark, counts_pairs), colours, is_upper, (gap, pairs, margin), title, ending, aside)| {
            let per_line = 2 * pairs;
            Style {
                mark,
                counts_pairs,
                colours,
                is_upper,
                gap,
                per_line,
                margin,
                title,
                ending,
                aside,
            }
        },
    )
}

impl Style {
    fn words(&self, moves: &[Move]) -> Vec<String> {
        let word = |(at, play): (usize, &Move)| {
            let number = if self.counts_pairs { at / 2 + 1 } else { at + 1 };
            let mark = self.mark.filter(|_| !self.counts_pairs || at.is_multiple_of(2));
            let number = mark.map_or(String::new(), |mark| format!("{number}{mark}"));
            let colour = self.colours.map_or("", |colours| colours[at % 2]);
            let play =
                if self.is_upper { play.to_string().to_uppercase() } else { play.to_string() };
            let has_aside = self.aside.is_some_and(|index| index.index(moves.len()) == at);
            format!("{number}{colour}{play}{}", if has_aside { " (or a1 b2?)" } else { "" })
        };
        moves.iter().enumerate().map(word).collect()
    }

    fn text(&self, words: &[String]) -> String {
        let rows =
            words.chunks(self.per_line).map(|row| self.margin.to_owned() + &row.join(self.gap));
        format!("{}{}{}", self.title, Vec::from_iter(rows).join("\n"), self.ending)
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_game_in_any_style_reads_back(moves in game_moves(1..60), style in style()) {
        let text = style.text(&style.words(&moves));
        prop_assert_eq!(lines(&text), [spaced(&moves)], "{}", text);
        prop_assert_eq!(after("", &text), spaced(&moves), "{}", text);
    }

    #[test]
    fn a_numbered_move_that_is_left_out_is_missed(
        moves in game_moves(4..40),
        style in style(),
        gone: Index,
    ) {
        let style = Style { mark: style.mark.or(Some(". ")), counts_pairs: false, ..style };
        let mut words = style.words(&moves);
        let gone = gone.index(moves.len() - 1);
        words.remove(gone);
        let found = refusal(style.text(&words));
        prop_assert!(found.contains("missing"), "{}", found);
    }

    #[test]
    fn numbered_moves_may_stand_in_columns(moves in game_moves(1..60), rows in 2..20usize) {
        let row = |row: usize| {
            let column = (row..moves.len()).step_by(rows);
            String::from_iter(column.map(|at| format!("{:>3}. {:<6}", at + 1, moves[at].to_string())))
        };
        let text = Vec::from_iter((0..rows).map(row)).join("\n");
        prop_assert_eq!(lines(&text), [spaced(&moves)], "{}", text);
    }

    #[test]
    fn written_games_come_back_one_by_one(games in proptest::collection::vec(game_moves(1..12), 1..5)) {
        let records = Vec::from_iter(games.iter().map(|moves| open(spaced(moves))));
        let file = write(&records, Format::Moves).unwrap().bytes;
        prop_assert_eq!(lines(file), Vec::from_iter(games.iter().map(spaced)));
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(
        pieces in proptest::collection::vec(proptest::sample::select(&[
            "h8", "D4", "ｉ９", "Н1", "b1", "w2", "1", "2.", "0", "-", "－", "...", "…", "(", "）", "[", "]",
            "<", ">", "[url=", "[b]", " ", "　", "\n", ":", "/", "#", "*", "½", "+", "'", "’", "B", "黑", "胜",
            "①", "é", "to", "x", "resign", "pass", "gomocalc.com/#/", "h8i9j10k11l12m13n1", "[A \"b\"]",
        ][..]), 1..16),
    ) {
        let text = pieces.concat();
        let file = read(text.as_bytes(), &ReadOptions::for_path("a.txt".as_ref()));
        let games = file.map_or_else(|error| vec![Err(error)], |file| file.games);
        for error in games.iter().filter_map(|game| game.as_ref().err()) {
            prop_assert!(error.place().is_some() && !error.to_string().contains('\n'), "{:?}", error);
        }
        prop_assert!(!after("h8", &text).contains('\n'));
    }

    /// Whatever surrounds them, moves are played, kept in a comment or a title, or refused.
    #[test]
    fn no_move_is_dropped_in_silence(
        moves in game_moves(2..8),
        between in proptest::collection::vec(proptest::sample::select(&[
            " ", " ", "\n", "\n\n", " (", ") ", " 2. ", " black ", ": ", " - ", " and so on ", " 黑 ",
            " resign ", " # ", "...", " é", "\n> ", " [b]", "/", " Round 3 ",
        ][..]), 8),
    ) {
        let text = String::from_iter(moves.iter().zip(between).map(|(play, it)| format!("{play}{it}")));
        let games = read(text.as_bytes(), &ReadOptions::default()).map(|file| file.games);
        if let Ok(Ok(games)) = games.map(Result::<Vec<Record>, _>::from_iter) {
            let kept = String::from_iter(games.iter().map(|game| {
                let held = |node| {
                    let notes = game.notes(node);
                    let stones = spaced(notes.setup.iter().map(|stone| stone.0));
                    format!("{} {stones} {} ", spaced(game.moves_to(node)), notes.comment)
                };
                String::from_iter(game.subtree(NodeId::ROOT).map(held)) + game.info("GN").unwrap_or("")
            }));
            for play in &moves {
                prop_assert!(kept.contains(&play.to_string()), "{} of {:?}", play, text);
            }
        }
    }
}
