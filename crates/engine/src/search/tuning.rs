//! The numbers that shape the search, in one table.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr;)*) => {
        /// Depths are in 1/64 of a ply, margins in points, and surprise in 1/128 of a nat.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        #[cfg(feature = "training")]
        impl Tuning {
            /// Each number with its name, and a change that is just large enough to matter.
            pub(crate) fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tunables! {
    /// Half the width of the first window around the last iteration's score.
    aspiration = 35, 8;

    /// How far outside the window the tables' estimate of a leaf makes the network's needless.
    network_margin = 450, 60;

    /// How far above beta an estimate ends the search of a node: a base, and more for each ply.
    cutoff_margin = 51, 15;
    cutoff_margin_per_ply = 49, 12;
    /// Less if the mover's estimate is rising, and more if the other side has fours to play.
    cutoff_margin_rising = 59, 15;
    cutoff_margin_fours = 12, 15;
    /// How far below alpha an estimate leaves only continuous fours worth a look.
    hopeless_margin = 111, 25;
    hopeless_margin_per_ply = 106, 15;
    /// The depth that a node loses if the hash table has no move for it.
    unknown_reduction = 31, 16;

    /// How many moves are searched: a base, and more for each ply and its square, in sixteenths.
    moves_base = 7, 12;
    moves_per_ply = 29, 6;
    moves_per_square_ply = 3, 2;
    /// The greatest surprise of a move that is searched: a base, and more for each ply.
    surprise_base = 340, 50;
    surprise_per_ply = 82, 14;

    /// A later move's reduction: a base, and more by the logarithms of depth and of its place.
    reduction_base = -2, 14;
    reduction_by_place = 24, 6;
    /// More for each nat of surprise.
    reduction_by_surprise = 27, 5;
    /// More at a node that is expected to fail high, and less on a principal line.
    reduction_cut_node = 34, 18;
    reduction_principal = 47, 18;
    /// More if the mover's estimate is falling.
    reduction_falling = 35, 14;
    /// Less for a three, for a four, and for a move that parries a threat.
    reduction_three = 16, 16;
    reduction_four = -44, 18;
    reduction_parry = -2, 18;
    /// More for each hundred points that the estimate lies below alpha.
    reduction_behind = 0, 8;

    /// The depth given back to a four, to a three, and to a move that parries a winning four.
    four_extension = 38, 10;
    three_extension = 5, 8;
    parry_extension = 60, 10;
    /// The least depth at which a hash move is tested for being the only good one.
    singular_depth = 472, 48;
    singular_margin_per_ply = 10, 3;
    singular_extension = 57, 14;

    /// What a cutoff adds to a move's history, for each ply of depth.
    history_per_ply = 35, 8;
    /// What a move gains in the order for having refuted the last move before.
    counter_bonus = 199, 30;
}
