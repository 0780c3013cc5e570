//! SGF as real programs and people write it.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use narabe_records::{Format, GameResult, Mark, NodeId, Record, limits, write};
use narabe_rules::{Rule, Side, Variant};

use crate::common::{at, line, lines, open, refusal};

#[test]
fn loose_syntax_gives_the_same_moves() {
    for file in [
        "(;GM[1]SZ[15];B[hh];W[ig];B[])",
        "My game (a good one)\r\n\r\n( ;gm[5] sz [ 15 ] ; b[HH] ;\u{a0}w[ig];B[tt];)\u{1a}",
        "(GM[4]B[hh]W[ig]B[])",
        "(;GaMe[4];Black[hh];White[i9];B[pass])",
        "(;GM[4](;B[hh]C[x\\]SZ[9];W[ig];B[]))",
        "(;FF[4]QPR[hh]QSLW[ig];B[])",
        "(;GM[4](;B[hh]5A[aa][bb](;W[ig]C[(;GM[4\\])];B[])(;W[aa]))(;B[aa]))",
    ] {
        assert_eq!(lines(file), ["h8 i9 pass"], "{file}");
    }
    assert_eq!(lines("(;SZ[20];B[tt])"), ["t1"]);
}

#[test]
fn notes_and_unknown_properties_are_kept() {
    let record = open(
        "(;XY[1][2]RU[Soosyrv-8];B[hh]C[a\\]\\\\b\\\r\nc\r\nd]LB[aa:x:y]LB[zz:off]TR[aa:ab]TE[1])",
    );
    let notes = record.notes(record.end());
    assert_eq!(notes.comment, "a]\\bc\nd");
    let label = Mark::Label("x:y".into());
    assert_eq!(
        notes.marks,
        [(at("a15"), label), (at("a14"), Mark::Triangle), (at("a15"), Mark::Triangle)]
    );
    assert_eq!(record.variant(), Variant::usual(Rule::Renju));
    let sgf = record.to_sgf();
    assert!(sgf.contains("XY[1][2]RU[Soosyrv-8]") && sgf.contains("TE[1]"), "{sgf}");
}

#[test]
fn only_a_clear_name_is_a_rule() {
    let rule = |name: &str| {
        let record = open(format!("(;RU[{name}])"));
        record.rule_is_named().then_some(record.variant().rule())
    };
    assert_eq!(["Gomoku", "Japanese", "Swap2"].map(rule), [None; 3]);
    assert_eq!(["RIF", "standard renju", "Taraguchi-10"].map(rule), [Some(Rule::Renju); 3]);
    assert_eq!(rule("Free gomoku"), Some(Rule::Freestyle));
}

#[test]
fn one_comment_in_another_encoding_does_not_garble_the_rest() {
    for (encoding, text) in [
        (GBK, "黑棋必胜，白棋没有办法防守，这一步是最好的方法"),
        (SHIFT_JIS, "白の手の評価はとても高いです。これは黒の勝ちです。"),
        (BIG5, "黑棋這一手非常成功，白棋無法防守，這是最好的方法"),
        (EUC_KR, "흑이 이기는 수순입니다. 백은 막을 방법이 없습니다"),
    ] {
        let comment = encoding.encode(text).0;
        let file =
            [b"(;C[", &comment[..], b"];B[hh]C[\xf6 x];W[ig]C[", &comment[..], b"])"].concat();
        assert_eq!(open(file).notes(NodeId::ROOT).comment, text);
    }
}

#[test]
fn text_comes_through_whatever_the_file_declares() {
    // 表, 十 and 能 end in a backslash in Shift-JIS and 評 in a bracket; 誠 and 乚 do in GBK.
    let texts = [
        (SHIFT_JIS, "Shift_JIS", "これは黒の勝ちを表す十分な可能"),
        (SHIFT_JIS, "sjis", "白の手の評価はとても高いです。好評"),
        (GBK, "gb2312", "黑棋必胜，白棋没有办法防守，忠誠"),
        (GBK, "GB2312", "这一步乚是最好的防守方法乚"),
        (GBK, "gbk", "花月"),
        (BIG5, "big5", "黑棋這一手非常成功，白棋無法防守成功"),
        (EUC_KR, "euc-kr", "흑이 이기는 수순입니다"),
        (WINDOWS_1251, "cp1251", "Чёрные выигрывают этим ходом"),
        (WINDOWS_1250, "windows-1250", "Černý vyhrává, bílý už nemůže nic dělat kvůli čtyřce"),
        (WINDOWS_1252, "ISO-8859-1", "Très bien joué"),
        (UTF_8, "gb2312", "黑棋必胜 ✓"),
    ];
    for (encoding, label, text) in texts {
        for declared in [label, "UTF-8", ""] {
            let file = format!("(;CA[{declared}]C[{text}]PB[Ann];B[hh]C[{text}];W[ig])");
            let record = open(encoding.encode(&file).0);
            let found = (
                line(&record),
                record.player(Side::Black),
                &record.notes(NodeId::ROOT).comment[..],
            );
            assert_eq!(found, ("h8 i9".into(), Some("Ann"), text), "declared as {declared}");
        }
    }
}

#[test]
fn a_damaged_byte_costs_one_character() {
    let file = ["(;C[黑棋必胜".as_bytes(), b"\xe6];B[hh];W[ig])"].concat();
    let record = open(file);
    assert_eq!(
        (line(&record), &record.notes(NodeId::ROOT).comment[..]),
        ("h8 i9".into(), "黑棋必胜\u{fffd}")
    );
}

#[test]
fn a_broken_game_names_its_line_and_spares_the_others() {
    for (broken, message) in [
        ("(;GM[4];B[zz])", "line 2: \"B[zz]\" is off the 15x15 board"),
        ("(;GM[4];B[hh]\n;W[hh])", "line 3: move 2: h8 is occupied"),
        ("(;GM[4];B[hh]", "line 3: a game starts inside another: a ) is missing"),
        ("(;GM[4];B[hh]);W[ig])", "line 2: a node is outside the game: there is a ) too many"),
        (";GM[4];B[hh])", "line 2: a game starts without its ("),
        ("(;GM[4];B[hh]!(;W[aa])(;W[bb]))", "line 2: \"!\" is outside any [value]"),
        ("(;GM[4];B;W[aa])", "line 2: \"B\" has no [value]"),
        ("(;SZ[99])", "line 2: a 99x99 board is out of range: each side takes 3 to 26 points"),
    ] {
        let file = format!("(;GM[4];B[aa])\n{broken}\n(;GM[4];B[bb])");
        assert_eq!(lines(file), ["a15", message, "b14"]);
    }
    assert_eq!(
        refusal("(;GM[4]\r;B[hh]\r;C[cut"),
        "line 3: a value is never closed: a ] is missing"
    );
    assert_eq!(refusal("(;GM[4]\n;B[hh]\n"), "line 2: the file ends inside a game: a ) is missing");
}

#[test]
fn a_value_left_open_does_not_swallow_the_next_game() {
    for open_value in ["C[cut off", "B[h", "C[cut off)"] {
        let games =
            lines(format!("(;GM[4];B[aa];{open_value}\n(;GM[4]SZ[15];B[bb])\n(;GM[4];B[cc])"));
        assert_eq!(games[1..], ["b14", "c13"], "{open_value}");
        assert!(games[0].starts_with("line "), "{games:?}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let deep = format!("(;{}", "(".repeat(limits::NESTING));
    assert_eq!(refusal(deep), "line 1: past the limit of 1000000 nested variations");
    let wide = format!("(;SZ[26]AE{})", "[aa:zz]".repeat(limits::AREA / 600));
    assert_eq!(refusal(wide), "line 1: past the limit of 2000000 points in rectangles");
    let long = format!("(;{})", "B[]W[]".repeat(limits::MOVES / 2 + 1));
    assert_eq!(refusal(long), "line 1: past the limit of 100000 moves in a line");
}

#[test]
fn an_empty_first_variation_is_the_main_line() {
    for variations in ["(;)(;W[ig])", "(\n;\n;)\n(;W[ig])", "(;(;))(;W[ig])", "(;(;)(;W[ig]))"] {
        let record = open(format!("(;GM[4];B[hh]{variations})"));
        assert_eq!(line(&record), "h8", "{variations}");
        assert_eq!(body(&record), ";B[hh](;)(;W[ig]))", "{variations}");
    }
    assert_eq!(body(&open("(;GM[4];B[hh](;W[ig])(;))")), ";B[hh];W[ig])");
    assert_eq!(body(&open("(;GM[4];B[hh](;))")), ";B[hh])");
}

#[test]
fn a_result_may_be_renlibs_draw_or_a_resignation_in_place_of_a_move() {
    for draw in ["B+Draw", "W+DRAW"] {
        assert_eq!(open(format!("(;RE[{draw}];B[hh])")).result(), Some(GameResult::Draw));
    }
    for (file, result) in [
        ("(;GM[4];B[hh];W[resign])", Some("B+R")),
        ("(;RE[B+];B[hh];W[ Resign ])", Some("B+R")),
        ("(;RE[0];B[hh];W[resign])", Some("0")),
        ("(;GM[4];B[hh](;W[resign])(;W[ig]))", Some("B+R")),
        ("(;GM[4](;B[hh])(;B[aa];W[resign]))", None),
    ] {
        let record = open(file);
        assert_eq!((line(&record), record.info("RE")), ("h8".into(), result), "{file}");
    }
}

/// The written SGF after the root's header, on one line.
fn body(record: &Record) -> String {
    past_header(&record.to_sgf())
}

fn past_header(sgf: &str) -> String {
    sgf.split_once("SZ[15]").unwrap().1.replace('\n', "")
}

#[test]
fn no_node_repeats_a_property_or_mixes_set_up_with_a_move() {
    for (file, written) in [
        ("(;AB[aa]AW[bb]AB[cc]AE[bb])", "AB[aa][cc]AE[bb])"),
        ("(;CR[aa]LB[aa:x]SQ[bb]CR[cc][aa]LB[bb:y])", "LB[aa:x][bb:y]SQ[bb]CR[cc][aa])"),
        ("(;XA[1]XB[2]XA[3])", "XA[1][3]XB[2])"),
        ("(;PB[a];B[hh]PB[b]PW[c])", "PB[a]PW[c];B[hh]PB[b])"),
        ("(;GM[4];C[x]AB[aa]PL[W]W[hh])", ";AB[aa]PL[W];W[hh]C[x])"),
    ] {
        assert_eq!(body(&open(file)), written);
    }
}

/// The moves that RenLib finds: it stops at the first node that does not start with one.
fn as_renlib_reads(sgf: &str) -> Vec<&str> {
    let moves = sgf.split(';').skip(2).map_while(|node| {
        let value = node.strip_prefix("B[").or(node.strip_prefix("W["))?;
        Some(value.split_once(']')?.0).filter(|point| !point.is_empty())
    });
    moves.collect()
}

#[test]
fn a_saved_game_opens_whole_in_renlib_and_comes_back_whole() {
    let saved = "(;GM[4];NS[swap-sides];B[hh];W[hg];B[jf]NT[1 2];NA[n=2]NT[3 4];NA[stay];W[];B[aa];\
                 NS[resign])";
    assert_eq!(as_renlib_reads(saved), [""; 0]);
    let record = open(saved);
    let sgf = record.to_sgf();
    assert_eq!(as_renlib_reads(&sgf), ["hh", "hg", "jf", "tt", "aa"]);
    assert!(
        past_header(&sgf).contains(r";B[jf]NT[1 2]NF[NA[n=2\]NT[3 4\]][NA[stay\]];W["),
        "{sgf}"
    );
    assert_eq!(open(sgf), record);
}

#[test]
fn an_export_gives_a_remark_between_two_moves_to_the_first() {
    let record = open("(;GM[4];B[hh]C[a];C[b]TR[hh]N[c];W[ig];C[d])");
    let sgf = String::from_utf8(write([&record], Format::Sgf).unwrap().bytes).unwrap();
    assert_eq!(past_header(&sgf), r";B[hh]TR[hh]C[ab]NF[N[c\]];W[ig];C[d])");
    assert_eq!(open(record.to_sgf()), record);
}

#[test]
fn another_programs_nf_stays_a_property() {
    for value in ["", "7", r"B[aa\]", r"XX[1\])(XX[2\]"] {
        let record = open(format!("(;GM[4];B[hh]NF[{value}];W[ig])"));
        assert_eq!(body(&record), format!(";B[hh]NF[{value}];W[ig])"));
    }
}

#[test]
fn zeros_in_a_comment_do_not_make_the_file_utf_16() {
    let record = open(format!("(;B[hh]C[{}])", "a\0".repeat(30)));
    assert_eq!(line(&open(record.to_sgf())), "h8");
}
