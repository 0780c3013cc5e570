//! The terms, from the simplest. A diagram is Black's stones, White's, and the moves that show it.

use narabe_rules::{Rule, phrase};

use super::term::Term;

/// Every term that an explanation may use.
pub static TERMS: &[Term] = &[
    Term {
        name: "five",
        spellings: || phrase!("term.five", "five in a row|a five"),
        meaning: || {
            phrase!(
                "term.five.meaning",
                "Five stones of one colour, unbroken, on any line: the winning row."
            )
        },
        lesson: "five",
        rule: Rule::Freestyle,
        diagram: "c5d5e5f5/c4d6f4e7/g5",
    },
    Term {
        name: "four",
        spellings: || phrase!("term.four", "four|fours|blocked four"),
        meaning: || {
            phrase!(
                "term.four.meaning",
                "One more stone makes it five, so it must be blocked at once."
            )
        },
        lesson: "four",
        rule: Rule::Freestyle,
        diagram: "c5d5e5/b5d6e4/f5g5",
    },
    Term {
        name: "open-four",
        spellings: || phrase!("term.open-four", "open four|open fours|straight four"),
        meaning: || {
            phrase!(
                "term.open-four.meaning",
                "A four with two points for five, so that one block is not enough."
            )
        },
        lesson: "open-four",
        rule: Rule::Freestyle,
        diagram: "c5d5e5/d6e4c7/f5g5b5",
    },
    Term {
        name: "open-three",
        spellings: || phrase!("term.open-three", "open three|open threes|three|threes"),
        meaning: || {
            phrase!(
                "term.open-three.meaning",
                "One more stone makes it an open four, so it must be blocked, or answered with \
                 fours."
            )
        },
        lesson: "open-three",
        rule: Rule::Freestyle,
        diagram: "d5e5/d6e4/f5",
    },
    Term {
        name: "split-three",
        spellings: || phrase!("term.split-three", "split three|split threes"),
        meaning: || {
            phrase!(
                "term.split-three.meaning",
                "An open three with a gap, which one stone fills to make an open four."
            )
        },
        lesson: "split-three",
        rule: Rule::Freestyle,
        diagram: "c5d5/d6e4/f5",
    },
    Term {
        name: "closed-three",
        spellings: || phrase!("term.closed-three", "closed three|closed threes|blocked three"),
        meaning: || {
            phrase!(
                "term.closed-three.meaning",
                "One more stone makes it a four, but no open four, so it forces nothing yet."
            )
        },
        lesson: "closed-three",
        rule: Rule::Freestyle,
        diagram: "c5d5/b5e4/e5",
    },
    Term {
        name: "open-two",
        spellings: || phrase!("term.open-two", "open two|open twos|double two"),
        meaning: || phrase!("term.open-two.meaning", "One more stone makes it an open three."),
        lesson: "open-three",
        rule: Rule::Freestyle,
        diagram: "d5/e4/e5",
    },
    Term {
        name: "fork",
        spellings: || phrase!("term.fork", "fork|forks"),
        meaning: || {
            phrase!(
                "term.fork.meaning",
                "One stone that makes two threats, of which the other side can block only one."
            )
        },
        lesson: "double-three",
        rule: Rule::Freestyle,
        diagram: "c5d5e6e7/d6f7c4g4/e5f5e4e8e3",
    },
    Term {
        name: "double-three",
        spellings: || phrase!("term.double-three", "double three|double threes|three-three"),
        meaning: || phrase!("term.double-three.meaning", "One stone that makes two open threes."),
        lesson: "double-three",
        rule: Rule::Freestyle,
        diagram: "c5d5e6e7/d6f7c4g4/e5",
    },
    Term {
        name: "four-three",
        spellings: || phrase!("term.four-three", "four-three|four-threes"),
        meaning: || {
            phrase!("term.four-three.meaning", "One stone that makes a four and an open three.")
        },
        lesson: "four-three",
        rule: Rule::Freestyle,
        diagram: "b6c6d6e5e4/a6d5f7c4f3/e6f6",
    },
    Term {
        name: "double-four",
        spellings: || phrase!("term.double-four", "double four|double fours|four-four"),
        meaning: || phrase!("term.double-four.meaning", "One stone that makes two fours."),
        lesson: "double-four",
        rule: Rule::Freestyle,
        diagram: "b6c6d6e5e4e3/a6e2d5f7c4g4/e6",
    },
    Term {
        name: "threat",
        spellings: || phrase!("term.threat", "threat|threats"),
        meaning: || {
            phrase!(
                "term.threat.meaning",
                "A four, or a move after which its player would win by fours if the other side \
                 passed."
            )
        },
        lesson: "stop-fork",
        rule: Rule::Freestyle,
        diagram: "b6c6d6e5/a6d5f7c4/e4",
    },
    Term {
        name: "quiet-move",
        spellings: || phrase!("term.quiet-move", "quiet move|quiet moves"),
        meaning: || phrase!("term.quiet-move.meaning", "A move that makes no three and no four."),
        lesson: "open-three",
        rule: Rule::Freestyle,
        diagram: "d5e6/e5d6/f6",
    },
    Term {
        name: "counter-four",
        spellings: || phrase!("term.counter-four", "counter-four|counter-fours"),
        meaning: || {
            phrase!(
                "term.counter-four.meaning",
                "A four by the defender, which the attacker must block before going on."
            )
        },
        lesson: "counter-four",
        rule: Rule::Freestyle,
        diagram: "c3d3e3/b3d6e6f6/f3g3g6",
    },
    Term {
        name: "win-by-fours",
        spellings: || {
            phrase!("term.win-by-fours", "win by fours|wins by fours|by fours|continuous fours|VCF")
        },
        meaning: || {
            phrase!(
                "term.win-by-fours.meaning",
                "A win in which every move is a four, so that every reply is forced."
            )
        },
        lesson: "fours",
        rule: Rule::Freestyle,
        diagram: "f7e6f5e4d3e3/d5g4f3c2e2f2/e7e5h7g6g7d7i7",
    },
    Term {
        name: "win-by-threats",
        spellings: || {
            phrase!(
                "term.win-by-threats",
                "win by threats|wins by threats|by threats|continuous threats|VCT"
            )
        },
        meaning: || {
            phrase!(
                "term.win-by-threats.meaning",
                "A win in which every move is a threat, and which holds against every defence."
            )
        },
        lesson: "threats",
        rule: Rule::Freestyle,
        diagram: "d8d6c5e5/c8c7b5d5/e7f8e6e8f6c9c6b6g6",
    },
    Term {
        name: "foul",
        spellings: || phrase!("term.foul", "foul|fouls|forbidden|forbidden point|forbidden points"),
        meaning: || {
            phrase!(
                "term.foul.meaning",
                "In renju, Black's double three, double four or overline, and in omok, either \
                 side's double three."
            )
        },
        lesson: "forbidden-threes",
        rule: Rule::Renju,
        diagram: "d5f5e4e6/d6f4c3g7/e5",
    },
    Term {
        name: "overline",
        spellings: || phrase!("term.overline", "overline|overlines"),
        meaning: || {
            phrase!(
                "term.overline.meaning",
                "Six or more in a row, which by the rule in play wins, does nothing or is a foul."
            )
        },
        lesson: "forbidden-fours",
        rule: Rule::Renju,
        diagram: "b5c5d5f5g5/c6e4f6d3g3/e5",
    },
    Term {
        name: "false-three",
        spellings: || phrase!("term.false-three", "false three|false threes"),
        meaning: || {
            phrase!(
                "term.false-three.meaning",
                "It looks like an open three, but renju's rules keep it from becoming an open \
                 four, so it is no part of a double three."
            )
        },
        lesson: "false-three",
        rule: Rule::Renju,
        diagram: "a5d5f5i5e4e6/d6f4c3g7b7h2/e5",
    },
    Term {
        name: "swap",
        spellings: || phrase!("term.swap", "swap|swaps|swapped"),
        meaning: || {
            phrase!(
                "term.swap.meaning",
                "To exchange colours in an opening, while the stones keep theirs."
            )
        },
        lesson: "swap2",
        rule: Rule::Freestyle,
        diagram: "//e5c3f5",
    },
    Term {
        name: "swap2",
        spellings: || phrase!("term.swap2", "swap2"),
        meaning: || {
            phrase!(
                "term.swap2.meaning",
                "An opening in which one player lays three stones, and the other picks a colour \
                 or adds two stones and hands the choice back."
            )
        },
        lesson: "swap2",
        rule: Rule::Freestyle,
        diagram: "//e5c3f5f6b7",
    },
];
