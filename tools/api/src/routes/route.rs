//! The names of the routes.

/// A route of the API. `docs/server.md` has the parameters and the answer of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// The rules in their usual spelling, with every option.
    Rules,
    /// Moves, cut into turns.
    Game,
    /// A position as data, to be drawn.
    Board,
    /// The values of a position and its moves.
    Probe,
    /// What distances or plies would add to play.
    Advice,
    /// Best play from a position.
    Line,
    /// The opponent's move.
    Move,
    /// How hard each drawing move is to hold.
    Traps,
    /// A puzzle.
    Puzzle,
    /// A won position to practise from.
    Ending,
    /// The values of many positions.
    Batch,
    /// Reviews of games, all or none.
    Review,
    /// Reviews of games, each on its own, with their faults in words.
    Study,
}

/// How much work a request may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// At most the moves of one position are looked up.
    Slight,
    /// A search of bounded size, for which somebody is waiting at a board.
    Search,
    /// As much as the limits allow.
    Bulk,
}

impl Route {
    /// Every route.
    pub const ALL: &[Self] = &[
        Self::Rules,
        Self::Game,
        Self::Board,
        Self::Probe,
        Self::Advice,
        Self::Line,
        Self::Move,
        Self::Traps,
        Self::Puzzle,
        Self::Ending,
        Self::Batch,
        Self::Review,
        Self::Study,
    ];

    /// The route of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|route| route.name() == name)
    }

    /// The last part of its path, as `probe` is of `/api/probe`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Game => "game",
            Self::Board => "board",
            Self::Probe => "probe",
            Self::Advice => "advice",
            Self::Line => "line",
            Self::Move => "move",
            Self::Traps => "traps",
            Self::Puzzle => "puzzle",
            Self::Ending => "ending",
            Self::Batch => "batch",
            Self::Review => "review",
            Self::Study => "study",
        }
    }

    /// Whether its requests have a body.
    pub fn takes_body(self) -> bool {
        matches!(self, Self::Batch | Self::Review | Self::Study)
    }

    /// How much work one of its requests may be.
    pub fn effort(self) -> Effort {
        match self {
            Self::Rules | Self::Game | Self::Board | Self::Probe | Self::Advice => Effort::Slight,
            Self::Line | Self::Move | Self::Ending => Effort::Search,
            Self::Traps | Self::Puzzle | Self::Batch | Self::Review | Self::Study => Effort::Bulk,
        }
    }
}
