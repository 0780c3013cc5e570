//! The lessons, in order. A position is written as Black's stones, a slash, and White's.

use narabe_engine::solve::ProofMethod;
use narabe_rules::Side::{Black, White};
use narabe_rules::{Foul, Rule, Side, phrase};

use super::goal::Goal::{self, *};
use super::goal::Shape::*;
use super::lesson::{Chapter, Lesson};

const FIVE: Goal = Make(Five);
const FOURS: Goal = Win(ProofMethod::Fours);
const THREATS: Goal = Win(ProofMethod::Threats);

const GOMOKU: (Rule, usize, Side) = (Rule::Freestyle, 11, Black);
const RENJU: (Rule, usize, Side) = (Rule::Renju, 11, Black);

/// Every lesson. A name and the order of a lesson's positions are stored with a learner's progress.
pub static LESSONS: &[Lesson] = &[
    Lesson {
        name: "five",
        chapter: Chapter::Rows,
        title: || phrase!("lesson.five.title", "Five in a row"),
        text: || {
            phrase!(
                "lesson.five.text",
                "Black and White take turns to put a stone on a crossing. The first to have five \
                 in a row wins: across, down or along a diagonal."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FIVE, "d6e6f6g6/d5e7g5f4"),
            (FIVE, "f4f5f6f7/f3e5g6g7"),
            (FIVE, "d4e5f6g7/h8e4f5e6"),
            (FIVE, "d8e7g5h4/e8f8g4h6"),
        ],
    },
    Lesson {
        name: "block",
        chapter: Chapter::Rows,
        title: || phrase!("lesson.block.title", "Stop the four"),
        text: || {
            phrase!(
                "lesson.block.text",
                "A four needs just one more stone to become five. When White has one, take that \
                 point at once, even if it lies in the middle of the row."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "c6e5e7g7/d6e6f6g6"),
            (Hold, "h9f6g6e5/d5e6f7g8"),
            (Hold, "e6g6e4h5/f3f4f6f7"),
        ],
    },
    Lesson {
        name: "win-first",
        chapter: Chapter::Rows,
        title: || phrase!("lesson.win-first.title", "Win before you block"),
        text: || {
            phrase!(
                "lesson.win-first.text",
                "Before you block, look at your own stones. If you can make five, the game is \
                 over and White's four never matters. But a row that is shut at both ends is \
                 worth nothing."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FIVE, "e4e5e6e7g3/e3g4g5g6g7"),
            (Hold, "d8e8f8g8c3/c8h8d3e3f3g3"),
            (FIVE, "d4e5g7h8/e4f4g4h4"),
        ],
    },
    Lesson {
        name: "four",
        chapter: Chapter::Rows,
        title: || phrase!("lesson.four.title", "Make a four"),
        text: || {
            phrase!(
                "lesson.four.text",
                "Your own four leaves White no choice but to block. The stones need not touch: \
                 any four of five neighbouring points in a line will do, if the fifth is empty."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(Four), "e6f6g6/d6e7f5"),
            (Make(Four), "f4f5f7/f3e5g6"),
            (Make(Four), "d8f6h4/e6g7f4"),
        ],
    },
    Lesson {
        name: "open-four",
        chapter: Chapter::Rows,
        title: || phrase!("lesson.open-four.title", "The open four"),
        text: || {
            phrase!(
                "lesson.open-four.text",
                "An open four has an empty point at each end. White can block only one of them, \
                 and you make five on the other."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(OpenFour), "e6f6g6/e5g7f4"),
            (Make(OpenFour), "e4f5h7/f4g5e6"),
            (Make(OpenFour), "f5f6f7/f9e6g5"),
            (Make(OpenFour), "d8e8f8g4g5g6/c8e7f5h6e4h3"),
        ],
    },
    Lesson {
        name: "open-three",
        chapter: Chapter::Threes,
        title: || phrase!("lesson.open-three.title", "The open three"),
        text: || {
            phrase!(
                "lesson.open-three.text",
                "An open three is one stone short of an open four, so White has to answer it. You \
                 make one from an open two, with room on both sides."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(OpenThree), "f6g6/f5e7"),
            (Make(OpenThree), "e6g6/f7e4"),
            (Make(OpenThree), "e5f6f7/d4e7g6"),
            (Make(OpenThree), "e7f7/c7f6"),
        ],
    },
    Lesson {
        name: "split-three",
        chapter: Chapter::Threes,
        title: || phrase!("lesson.split-three.title", "The split three"),
        text: || {
            phrase!(
                "lesson.split-three.text",
                "A split three has a gap in it. Fill the gap and it is an open four, so it is as \
                 strong as any open three, and easier to overlook."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(SplitThree), "e6f6/f7e5"),
            (Make(SplitThree), "e4g6/f4g7"),
            (Make(SplitThree), "f4f7/e5g6"),
        ],
    },
    Lesson {
        name: "stop-three",
        chapter: Chapter::Threes,
        title: || phrase!("lesson.stop-three.title", "Stop the three"),
        text: || {
            phrase!(
                "lesson.stop-three.text",
                "Once White has an open four it is too late, so stop an open three at once. \
                 Play right next to it, or in its gap."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "f7e5g4/e6f6g6"),
            (Hold, "f5g6e7/d4e5f6"),
            (Hold, "e5g7h5/f4f6f7"),
            (Hold, "e6g7g4/d8e7g5"),
        ],
    },
    Lesson {
        name: "closed-three",
        chapter: Chapter::Threes,
        title: || phrase!("lesson.closed-three.title", "Open or closed?"),
        text: || {
            phrase!(
                "lesson.closed-three.text",
                "A closed three is blocked or short of room, and can never become an open four. \
                 It can wait. White has an open three too: find it, and stop it."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "c8e7f6g6h7i5/d8e8f8e4f4g4"),
            (Hold, "c9e6f7g5i7f4/c8c7c6h3h4h6"),
            (Hold, "c8i8f6g6e7h5/e8f8g8e4f4h4"),
        ],
    },
    Lesson {
        name: "race",
        chapter: Chapter::Threes,
        title: || phrase!("lesson.race.title", "Who is faster?"),
        text: || {
            phrase!(
                "lesson.race.text",
                "A four is faster than a three. If you can make an open four, White's three comes \
                 too late. If White would get there first, defend."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FOURS, "e7f7g7/e5f5g5"),
            (Hold, "e8f8g8g5/d8e3f3g3"),
            (FOURS, "d8e7g5/f8g8h8"),
            (Hold, "e8f8g8f4/c8d7f5g4"),
        ],
    },
    Lesson {
        name: "double-three",
        chapter: Chapter::Forks,
        title: || phrase!("lesson.double-three.title", "The double three"),
        text: || {
            phrase!(
                "lesson.double-three.text",
                "One threat is easily blocked, so games are won with a fork: one stone, two \
                 threats. Look for the point where two of your open twos cross."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(DoubleThree), "d6e6f7f8/e7g8d5h5"),
            (Make(DoubleThree), "g7h6i6g5/h9f7i7i5"),
            (Make(DoubleThree), "f8e7e6g6d5/f9e8f7f5g4"),
            (Make(DoubleThree), "f8e7f7f5h5i5/e8f6e5g5f4g4"),
        ],
    },
    Lesson {
        name: "four-three",
        chapter: Chapter::Forks,
        title: || phrase!("lesson.four-three.title", "The four-three"),
        text: || {
            phrase!(
                "lesson.four-three.text",
                "White must block the four, and then your three becomes an open four. A \
                 four-three is so fast that it wins even when White has an open three."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(FourThree), "d7e7f7g6g5/c7e6f5h8h4"),
            (Make(FourThree), "f7f6e4f4d3/i7e6i6g5f3"),
            (Make(FourThree), "g8e7g7f6g6i4/f9g9h9f8h8h7"),
            (Make(FourThree), "c9d8c7d7g5e3/e6f5c4e4f4g3"),
        ],
    },
    Lesson {
        name: "double-four",
        chapter: Chapter::Forks,
        title: || phrase!("lesson.double-four.title", "The double four"),
        text: || {
            phrase!(
                "lesson.double-four.text",
                "A closed three is harmless alone. Where two of them cross, one stone makes a \
                 double four, and White can block only half of it."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Make(DoubleFour), "d7e7f7g6g5g4/c7g3e6f5h8d4"),
            (Make(DoubleFour), "e7f6e5h5i5h4/d6i6c5d5i4i3"),
            (Make(DoubleFour), "f9c7f7h7e6f5f3/g9g8i7g6i6i5g4"),
        ],
    },
    Lesson {
        name: "stop-fork",
        chapter: Chapter::Defence,
        title: || phrase!("lesson.stop-fork.title", "See the fork coming"),
        text: || {
            phrase!(
                "lesson.stop-fork.text",
                "White has no open three yet, but is one stone from a fork. Find the point where \
                 White's lines cross, and spoil it now."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "c7g3f6e4h8i5/d7e7f7g6g5g4"),
            (Hold, "e8g8f7/d9c8d8e6"),
            (Hold, "g7e6e5g5h3/f6f5e4g4i4"),
        ],
    },
    Lesson {
        name: "which-end",
        chapter: Chapter::Defence,
        title: || phrase!("lesson.which-end.title", "Which end?"),
        text: || {
            phrase!(
                "lesson.which-end.text",
                "After you block an open three, White can still make a four at its other end. \
                 Block on the side where that four would join White's other stones."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "c6e6f6e5h4/d7d6d5f5e4e3"),
            (Hold, "e6f6h6h3i3/i8g6g5i5g4h4"),
            (Hold, "c7e7f7c6d6/d8e8f8d7e6f6"),
            (Hold, "d9e9d8h8g7g6/e8f8g8f7h7f6c4"),
        ],
    },
    Lesson {
        name: "counter-four",
        chapter: Chapter::Defence,
        title: || phrase!("lesson.counter-four.title", "The counter-four"),
        text: || {
            phrase!(
                "lesson.counter-four.text",
                "Sometimes one block is not enough. Play a counter-four that also stands in \
                 White's way: White must answer it, and you get to defend twice."
            )
        },
        setting: GOMOKU,
        positions: &[
            (Hold, "d8e8g8i7e5g5/h8c7f7d6f6h6f5"),
            (Hold, "f6h6i5d4f4h4/f7i6g5h5i4f3i3"),
            (Hold, "e7f6h5d4g4h4/f7g7h7h6g5i5g3"),
        ],
    },
    Lesson {
        name: "fours",
        chapter: Chapter::Attack,
        title: || phrase!("lesson.fours.title", "Win by fours"),
        text: || {
            phrase!(
                "lesson.fours.text",
                "While you make fours, White can only block, and has no time for that open three. \
                 Play a four whose stone sets up a fork for the next one."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FOURS, "g8d5e5g5f4g4/h7h6i6f5c4e4"),
            (FOURS, "g8f7g6f5e4f4/e6h5g4d3f3g3"),
            (FOURS, "e7c6e6f6c5e5/e9e8f8f7g6h6"),
        ],
    },
    Lesson {
        name: "more-fours",
        chapter: Chapter::Attack,
        title: || phrase!("lesson.more-fours.title", "A chain of fours"),
        text: || {
            phrase!(
                "lesson.more-fours.text",
                "Every reply is forced, so you can see a win by fours to its end before you \
                 begin. Each new stone should give you the next four."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FOURS, "f8d6f6f5d4e4h4/h8f7g7i7g6h6i6"),
            (FOURS, "c7f7e6d5f5h5d4/d8e8g8i8e7h7g6"),
            (FOURS, "e9i9f8f7f6g5e3g3/g8g7g6f5h5g4i4h3"),
        ],
    },
    Lesson {
        name: "mind-the-block",
        chapter: Chapter::Attack,
        title: || phrase!("lesson.mind-the-block.title", "Mind the block"),
        text: || {
            phrase!(
                "lesson.mind-the-block.text",
                "White's block is a stone too. If it makes a four, you must answer, and your \
                 four-three has failed. See where the block will land before you play."
            )
        },
        setting: GOMOKU,
        positions: &[
            (FOURS, "e9f8g8e6f6g5g4c3/f7f5h5i5f4h4i4d3"),
            (FOURS, "h7e6h6f5e4f4g3h3/e8d7e7f7d6g6e5f3"),
            (FOURS, "e9f9f8d7e7h7d6e5/g9e8g8i8c6e6g6c5"),
        ],
    },
    Lesson {
        name: "threats",
        chapter: Chapter::Attack,
        title: || phrase!("lesson.threats.title", "Win by threats"),
        text: || {
            phrase!(
                "lesson.threats.text",
                "An open three forces White too, though it leaves a choice of blocks. In a win by \
                 threats you keep making threes and fours until a fork appears, whichever way \
                 White blocks."
            )
        },
        setting: GOMOKU,
        positions: &[
            (THREATS, "d8g8f6h6/c7g7i7g5"),
            (THREATS, "e7e6g6f5f4h3/e9e8f7c4e4g4"),
            (THREATS, "e9e7d6f6/d9d8c6e6"),
        ],
    },
    Lesson {
        name: "forbidden-threes",
        chapter: Chapter::Renju,
        title: || phrase!("lesson.forbidden-threes.title", "No double three"),
        text: || {
            phrase!(
                "lesson.forbidden-threes.text",
                "Moving first is a big advantage, so the stricter game of renju gives Black three \
                 fouls, and a foul loses. The first is the double three. White may play anything."
            )
        },
        setting: RENJU,
        positions: &[
            (Find(Foul::DoubleThree), "e6g6f5f7/e7g5d4h8"),
            (Find(Foul::DoubleThree), "e8h8g7g6/f7h7f6d5"),
            (Find(Foul::DoubleThree), "h8g7h7f6i6f5/c9d9d6g6e5h5"),
        ],
    },
    Lesson {
        name: "forbidden-fours",
        chapter: Chapter::Renju,
        title: || phrase!("lesson.forbidden-fours.title", "No double four, no overline"),
        text: || {
            phrase!(
                "lesson.forbidden-fours.text",
                "Black's other fouls are the double four, even along one line, and the overline: \
                 six or more in a row."
            )
        },
        setting: RENJU,
        positions: &[
            (Find(Foul::DoubleFour), "d7e7f7g6g5g4/c7g3e6f5h8d4"),
            (Find(Foul::Overline), "f3f4f5f7f8/e5g6e7g4h8"),
            (Find(Foul::DoubleFour), "c6e6g6i6/d7f7h5e4"),
            (Find(Foul::DoubleFour), "f7e6g6h6f4f3h3/e8f8d6g5g4h4g3"),
        ],
    },
    Lesson {
        name: "allowed",
        chapter: Chapter::Renju,
        title: || phrase!("lesson.allowed.title", "Foul or fair?"),
        text: || {
            phrase!(
                "lesson.allowed.text",
                "The four-three is the one fork that Black may play. A closed three does not \
                 count toward a foul, and a stone that makes five always wins."
            )
        },
        setting: RENJU,
        positions: &[
            (Name, "d7e7f7g6g5/c7e6f5h8h4/g7"),
            (Name, "d6e6f8f9/e7g8d5h5/f6"),
            (Name, "e6g6f5f7/d6e7g5h8/f6"),
            (Name, "d6e6g6h6f5f7e5g7/c6e7g5d8h4i8f3d5/f6"),
        ],
    },
    Lesson {
        name: "false-three",
        chapter: Chapter::Renju,
        title: || phrase!("lesson.false-three.title", "The false three"),
        text: || {
            phrase!(
                "lesson.false-three.text",
                "A three counts only if Black could really make it an open four. If a foul stands \
                 in the way, it is a false three, and no part of a double three."
            )
        },
        setting: RENJU,
        positions: &[
            (Name, "b6e6g6j6f5f7/e7g5d4h8c8i3/f6"),
            (Name, "b6e6g6f5f7/e7g5d4h8c8/f6"),
            (Name, "d6e6f8f9g7h7i7/j7d8g5h9h5c4e4/f6"),
        ],
    },
    Lesson {
        name: "trap",
        chapter: Chapter::Renju,
        title: || phrase!("lesson.trap.title", "Set a trap"),
        text: || {
            phrase!(
                "lesson.trap.text",
                "Now you are White, and Black's forbidden points are marked. Make a four that can \
                 only be blocked on one of them."
            )
        },
        setting: (Rule::Renju, 11, White),
        positions: &[
            (FOURS, "e6g6f5f7h4/d8e7g5h8"),
            (FOURS, "c6d6e6g6h6f3/f4f5f8e7g4"),
            (FOURS, "f9d7f7d6e6e4h3/f8f6e5f5i5g3"),
        ],
    },
    Lesson {
        name: "who-wins",
        chapter: Chapter::Openings,
        title: || phrase!("lesson.who-wins.title", "Who wins?"),
        text: || {
            phrase!(
                "lesson.who-wins.text",
                "To choose a colour, you must judge a position. Ask first what the side to move \
                 can force, and then whether it can stop all of the other side's threats."
            )
        },
        setting: (Rule::Freestyle, 11, White),
        positions: &[
            (Winner, "e7c5e5c4d4e3/f8g8e6f5f4"),
            (Winner, "g7h6h5i5g3/d7e6g6g5"),
            (Winner, "e7d6e5e4g4/e6f6d5f5"),
            (Winner, "f7f6h6f5h5c3/d7g5c4g4f3"),
        ],
    },
    Lesson {
        name: "swap2",
        chapter: Chapter::Openings,
        title: || phrase!("lesson.swap2.title", "Swap2"),
        text: || {
            phrase!(
                "lesson.swap2.text",
                "In swap2 one player lays three stones. The other picks a colour, or adds two \
                 stones and hands the choice back. So an unfair start is punished: take the side \
                 whose stones work together, away from the edge."
            )
        },
        setting: (Rule::Freestyle, 15, White),
        positions: &[
            (Ahead(Black), "h8i8/c3/j8h9i7g8l10h6h7g7f8g10k9m11g9f11j7e12"),
            (Ahead(White), "b2n14/h8/g9g11i9j10i8i7h9j9h10h7f8j8e7i11d6"),
            (Ahead(White), "c13m3n13/h8h9/h10h11g9i9g8f8g10g11f10e11i10j10e10"),
            (Ahead(Black), "h8i9j9/h9a1/j10i8i10g8j8g9k10h10f8i7f10h7l10m10i6g7f7g10g6g11"),
        ],
    },
];
