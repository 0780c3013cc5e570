//! The three defects of experience's bare method, each in a position that shows it.

use narabe_classic::Level;
use narabe_classic::experience::{self, Weights};
use narabe_rules::{Game, Phrase, Point, phrase};

use super::set_up;

/// A defect, and where to see it.
pub struct Defect {
    /// Its name.
    pub title: Phrase,
    /// What happens in the position, in sentences.
    pub story: Phrase,
    /// The cell whose scores show it.
    pub point: Point,
    /// The position. Black is to move.
    pub scene: Scene,
    /// For a defect that takes an edit of the board, the position before that.
    pub before: Option<Scene>,
}

/// A position, and what the two levels play there.
pub struct Scene {
    /// It is not over.
    pub game: Game,
    /// The moves of [`Scene::levels`].
    pub moves: [Point; 2],
}

impl Scene {
    /// The bare method, and the mended one.
    pub fn levels() -> [Level; 2] {
        [1, 2].map(|number| Level::new(number).expect("they are levels"))
    }

    fn new(black: &str, white: &str) -> Scene {
        let game = set_up(9, 5, black, white);
        let moves = Scene::levels().map(|level| {
            let report = experience::think(game.position(), level, &Weights::default(), &|| false);
            report.best.expect("the game is not over")
        });
        Scene { game, moves }
    }
}

impl Defect {
    /// In the order of the guide.
    pub fn all() -> [Defect; 3] {
        let point = |name: &str| name.parse().expect("it is a point");
        [
            Defect {
                title: phrase!("defect.room", "Empty ends are not room"),
                story: phrase!(
                    "defect.room-story",
                    "e8 makes three in a row with both ends empty, so level 1 calls it open. But between White's stones it can never become an open four. Level 2 counts the room, and makes its three at e2."
                ),
                point: point("e8"),
                scene: Scene::new("d8 f8 d2 f2", "b8 h8 a5 i5"),
                before: None,
            },
            Defect {
                title: phrase!("defect.stale", "Remembered blocks go stale"),
                story: phrase!(
                    "defect.stale-story",
                    "Black's stone on b8 blocked White's three, and has been taken off the board. A player that remembered the block would go on with its own attack, and lose. Both levels read the board afresh at each move, so both stop the three."
                ),
                point: point("f8"),
                scene: Scene::new("g5 g4 e3 f3", "c8 d8 e8"),
                before: Some(Scene::new("b8 g5 g4 e3 f3", "c8 d8 e8")),
            },
            Defect {
                title: phrase!("defect.shapes", "It overlooks what anyone can see"),
                story: phrase!(
                    "defect.shapes-story",
                    "g4 makes a split four and a split three at once, which wins. Level 1 knows only unbroken rows, and sees nothing there. Level 2 reads across the gaps, and counts the fork."
                ),
                point: point("g4"),
                scene: Scene::new("g7 g6 c4 d4 e4", "c8 d8 c6 b4 d2"),
                before: None,
            },
        ]
    }
}
