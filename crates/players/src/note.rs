//! A thought as one line of text, which a saved game keeps with its move.
//!
//! ```text
//! score=31 line=i9,h9 depth=9 nodes=48211 ms=212
//! score=0 line=b2,c3 depth=8 nodes=412 branches=b2:0,c3:-3:6
//! score=52 line=h9 priority=answer-three replies=1 guesses=b40:h9:h10,l4:g7:g8 weights=open_three:9
//! score=144 line=g9 plan=defend
//! ```

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use narabe_classic::experience::{Guess, Outlook, Priority, Weights};
use narabe_classic::minimax::Branch;
use narabe_classic::wintable::Plan;
use narabe_engine::Score;
use narabe_rules::{Move, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Method, Player, PrincipalVariation, Reasoning, Thought};

/// A thought without its player and position. Fields that this release does not know are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThoughtNote(pub String);

impl Thought {
    /// All of it but the player, the position, and the engine's lines for moves that it did not choose.
    pub fn note(&self) -> ThoughtNote {
        let mut fields = vec![("score", self.score.to_string()), ("line", joined(&self.line, ","))];
        match &self.reasoning {
            Reasoning::Engine { depth, nodes, elapsed, .. } => fields.extend([
                ("depth", depth.to_string()),
                ("nodes", nodes.to_string()),
                ("ms", elapsed.as_millis().to_string()),
            ]),
            Reasoning::Minimax { branches, depth, cut_short, nodes } => fields.extend([
                ("depth", depth.to_string()),
                ("nodes", nodes.map(|nodes| nodes.to_string()).unwrap_or_default()),
                ("stopped", if *cut_short { "early" } else { "" }.to_owned()),
                ("branches", joined(branches.iter().map(write_branch), ",")),
            ]),
            Reasoning::Experience { priority, guesses, replies, weights } => {
                let unusual = weights.unusual(self.player.classic_level());
                fields.extend([
                    ("priority", priority.map_or("", Priority::name).to_owned()),
                    ("replies", replies.to_string()),
                    ("guesses", joined(guesses.iter().map(write_guess), ",")),
                    (
                        "weights",
                        joined(unusual.map(|(rule, it)| format!("{}:{it}", rule.key())), ","),
                    ),
                ]);
            }
            Reasoning::Wintable { plan } => fields.push(("plan", plan.to_string())),
        }
        fields.retain(|(_, value)| !value.is_empty());
        ThoughtNote(joined(fields.iter().map(|(name, value)| format!("{name}={value}")), " "))
    }
}

impl ThoughtNote {
    /// The thought that `player` had in `position`, unless the note is damaged.
    pub fn thought(&self, player: Player, position: &Position) -> Option<Thought> {
        let score = self.number("score")?;
        let line: Vec<Move> = self.list("line", |word| word.parse().ok())?;
        let reasoning = match player.method() {
            Method::Engine => Reasoning::Engine {
                variations: vec![PrincipalVariation {
                    score: Score::from_points(score),
                    moves: line.clone(),
                }],
                depth: self.number("depth")?,
                nodes: self.number("nodes")?,
                elapsed: Duration::from_millis(self.number("ms")?),
            },
            Method::Minimax => Reasoning::Minimax {
                branches: self.list("branches", read_branch)?,
                depth: self.number("depth")?,
                cut_short: self.field("stopped").is_some(),
                nodes: self.number("nodes"),
            },
            Method::Experience => Reasoning::Experience {
                priority: Priority::ALL
                    .into_iter()
                    .find(|it| Some(it.name()) == self.field("priority")),
                guesses: self.list("guesses", read_guess)?,
                replies: self.number("replies")?,
                weights: self.weights()?,
            },
            Method::Wintable => {
                let is_named = |plan: &Plan| Some(plan.to_string().as_str()) == self.field("plan");
                Reasoning::Wintable {
                    plan: [Plan::Attack, Plan::Defend].into_iter().find(is_named)?,
                }
            }
        };
        Some(Thought { player, position: position.clone(), score, line, reasoning })
    }

    /// Whether experience scored by other weights than its usual ones.
    pub fn has_changed_weights(&self) -> bool {
        self.field("weights").is_some()
    }

    /// The weights that experience scored by, unless the note is damaged.
    pub fn weights(&self) -> Option<Weights> {
        let mut weights = Weights::default();
        self.list("weights", |word| {
            let (key, weight) = word.split_once(':')?;
            weights.set(key.parse().ok()?, weight.parse().ok()?).ok()
        })?;
        Some(weights)
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.0.split_whitespace().find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.field(name)?.parse().ok()
    }

    /// A list that is left out is empty.
    fn list<T>(&self, name: &str, read: impl FnMut(&str) -> Option<T>) -> Option<Vec<T>> {
        self.field(name).into_iter().flat_map(|list| list.split(',')).map(read).collect()
    }
}

fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

fn write_branch(&Branch { point, value, ends_in }: &Branch) -> String {
    format!("{point}:{value}") + &ends_in.map(|plies| format!(":{plies}")).unwrap_or_default()
}

fn read_branch(word: &str) -> Option<Branch> {
    let mut parts = word.split(':');
    Some(Branch {
        point: parts.next()?.parse().ok()?,
        value: parts.next()?.parse().ok()?,
        ends_in: parts.next().map(str::parse).transpose().ok()?,
    })
}

fn write_guess(guess: &Guess) -> String {
    let line = joined(&guess.line, ":");
    match guess.outlook {
        Outlook::Wins(plies) => format!("w{plies}:{line}"),
        Outlook::Balance(balance) => format!("b{balance}:{line}"),
        Outlook::Loses(plies) => format!("l{plies}:{line}"),
    }
}

fn read_guess(word: &str) -> Option<Guess> {
    let (outlook, line) = word.split_once(':')?;
    let outlook = match outlook.split_at_checked(1)? {
        ("w", plies) => Outlook::Wins(plies.parse().ok()?),
        ("b", balance) => Outlook::Balance(balance.parse().ok()?),
        ("l", plies) => Outlook::Loses(plies.parse().ok()?),
        _ => return None,
    };
    let line: Vec<_> = line.split(':').map(|point| point.parse().ok()).collect::<Option<_>>()?;
    Some(Guess { point: *line.first()?, outlook, line })
}

impl Serialize for Thought {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.player, &self.position, self.note()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Thought {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Thought, D::Error> {
        let (player, position, note) = <(Player, Position, ThoughtNote)>::deserialize(input)?;
        note.thought(player, &position).ok_or_else(|| de::Error::custom("a thought is damaged"))
    }
}
