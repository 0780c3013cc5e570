//! The words and signs that stand between moves in the languages of those who play.

use narabe_rules::{Move, Point, Side};

use super::token::Kind;
use crate::GameResult;

const VOCABULARY: [(Kind, &str); 10] = [
    (
        Kind::Colour(Side::Black),
        "b,black,black's,黑,黑方,黑棋,黑子,黒,黒番,흑,ч,черные,чёрные,черный,чёрный,先手,\
         schwarz,svart,noirs,negras,czarne,černý,fekete,đen",
    ),
    (
        Kind::Colour(Side::White),
        "w,white,white's,白,白方,白棋,白子,白番,백,б,белые,белый,后手,後手,\
         weiß,weiss,vit,blancs,blancas,białe,bílý,fehér,trắng",
    ),
    (Kind::Wins, "wins,win,won,胜,获胜,勝,勝ち,승,выиграли,победили"),
    (Kind::Loses, "loses,lost,负,負け,패,проиграли"),
    (
        Kind::Resigns,
        "resign,resigns,resigned,resignation,res,认输,認輸,投了,기권,сдался,сдалась,сдались",
    ),
    (Kind::Score(Some(GameResult::Draw)), "draw,drawn,和,和棋,平局,満局,引き分け,무승부,ничья"),
    (Kind::Score(None), "time,timeout,on time,超时,時間切れ"),
    (Kind::ToMove, "to move,to play,先"),
    (Kind::Move(Move::Pass), "пас,パス"),
    (
        Kind::Filler,
        "move,moves,plays,stones,result,swap,swaps,swapped,swap2,noswap,no swap,第,手,手目,步,结果,\
         交换,不交换,交換,换,不换,수,ход,ходы,обмен",
    ),
];

fn entries() -> impl Iterator<Item = (Kind, &'static str)> {
    VOCABULARY.into_iter().flat_map(|(kind, words)| words.split(',').map(move |word| (kind, word)))
}

/// What a word means, in any letter case.
pub(super) fn meaning(word: &str) -> Option<Kind> {
    let word = String::from_iter(word.chars().take(20).map(narrow).flat_map(char::to_lowercase));
    entries().find(|entry| entry.1 == word).map(|entry| entry.0)
}

/// `swap` or `stay` for a word that tells of that choice, and `swap2` for the rule's name.
pub(super) fn swap_word(word: &str) -> Option<&'static str> {
    match word.to_lowercase().as_str() {
        "swap" | "swaps" | "swapped" | "交换" | "交換" | "换" | "обмен" => Some("swap"),
        "noswap" | "no swap" | "不交换" | "不换" => Some("stay"),
        "swap2" => Some("swap2"),
        _ => None,
    }
}

/// The longest known word that `text` starts with, and its length in bytes.
pub(super) fn longest_match(text: &str) -> Option<(Kind, usize)> {
    let matches = entries().filter(|entry| text.starts_with(entry.1));
    matches.map(|(kind, word)| (kind, word.len())).max_by_key(|entry| entry.1)
}

/// What ends a game, as in chess: the first player's score, and the second's.
pub(crate) fn result_word(word: &str) -> Option<Option<GameResult>> {
    let winner = match word {
        "1-0" | "1:0" => Some(Side::Black),
        "0-1" | "0:1" => Some(Side::White),
        "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" | "0.5:0.5" => None,
        "*" => return Some(None),
        _ => return None,
    };
    Some(Some(GameResult::of_winner(winner)))
}

/// The ASCII character for a full-width one, a dash or an apostrophe.
pub(super) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '’' => '\'',
        _ => c,
    }
}

/// The column that a letter names: a Latin one, or its Cyrillic or Greek look-alike.
fn column(letter: char) -> Option<usize> {
    const ALIKE: &str = "аАвВсСеЕнНіІјЈкКмМоОрРхХΑΒΕΗΙΚΜΝΟ";
    const LATIN: &[u8] = b"aabbcceehhiijjkkmmooppxxabehikmno";
    let latin = match narrow(letter) {
        letter if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase() as u8,
        letter => LATIN[ALIKE.chars().position(|alike| alike == letter)?],
    };
    Some(usize::from(latin - b'a'))
}

/// The move that `text` starts with, and its length in bytes. A hyphen or the break of a wrapped
/// line may stand inside it.
pub(super) fn leading_move(text: &str) -> Option<(Move, usize)> {
    if text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass")) {
        return Some((Move::Pass, 4));
    }
    let mut chars = text.char_indices().filter(|&(_, c)| c != '\n' && narrow(c) != '-');
    let column = column(chars.next()?.1)?;
    let mut row = 0_usize;
    let mut end = 0;
    for (at, c) in chars {
        let Some(digit) = narrow(c).to_digit(10) else { break };
        row = row.saturating_mul(10).saturating_add(digit as usize);
        end = at + c.len_utf8();
    }
    Some((Point::new(column, row.checked_sub(1)?)?.into(), end))
}

/// The number in a circle or in brackets: `①`, `❷`, `⑶`.
pub(super) fn enclosed_number(c: char) -> Option<usize> {
    const RANGES: [(char, char, usize); 10] = [
        ('①', '⑳', 1),
        ('㉑', '㉟', 21),
        ('㊱', '㊿', 36),
        ('⑴', '⒇', 1),
        ('⒈', '⒛', 1),
        ('❶', '❿', 1),
        ('⓫', '⓴', 11),
        ('➀', '➉', 1),
        ('➊', '➓', 1),
        ('⓵', '⓾', 1),
    ];
    let (first, _, number) = RANGES.into_iter().find(|range| (range.0..=range.1).contains(&c))?;
    Some(number + (c as usize - first as usize))
}

/// The length of the forum tag, HTML tag or HTML entity that `text` starts with.
pub(crate) fn markup_length(text: &str) -> Option<usize> {
    const TAGS: &str = "b i u s p br em tt td tr th li ol ul div pre url code font size span table \
                        color quote center strong spoiler noparse list blockquote tbody *";
    let close = match text.as_bytes().first()? {
        b'[' => ']',
        b'<' => '>',
        b'&' => {
            let entities = ["&nbsp;", "&gt;", "&quot;"];
            return entities.into_iter().find(|entity| text.starts_with(entity)).map(str::len);
        }
        _ => return None,
    };
    let (inside, _) = text[1..text.floor_char_boundary(300)].split_once(close)?;
    let name = inside.trim_start_matches('/').split([' ', '=', '/', ':']).next()?;
    // `[b h8]` is an aside, and `[url=...]` may hide a link to a game.
    let is_plain = name.len() > 2 || close == '>' || !inside.contains([' ', ':']);
    let is_tag = TAGS.split(' ').any(|tag| tag.eq_ignore_ascii_case(name));
    let length = if name.eq_ignore_ascii_case("url") && inside.contains('=') {
        "[url=".len()
    } else {
        inside.len() + 2
    };
    (is_tag && is_plain && !inside.contains('\n') && text.is_char_boundary(length))
        .then_some(length)
}

/// Whether a word is the code of a renju opening: `D1` to `D13`, or `I1` to `I13`.
pub(super) fn is_opening_code(word: &str) -> bool {
    let word = String::from_iter(word.chars().map(narrow));
    let number = word.strip_prefix(['D', 'I']).and_then(|digits| digits.parse::<u8>().ok());
    number.is_some_and(|number| (1..=13).contains(&number))
}
