//! `setoption`. The names are Sanmill's, so that its match runners set both engines alike.

use morris_engine::game::CUSTOMARY_LIMIT;
use morris_engine::level::Level;
use morris_game::notation::{Setting, Settings};
use morris_game::{Blocked, FromMills, Outcome, Rules, Side};

use super::refusal::Refusal;

/// How the names begin of Sanmill's options that bear on neither the rules nor our play. They are taken in silence.
const IDLE: &str = "AiIsLazy Algorithm ClearHash ConsiderMobility CustodianCapture DepthExtension DeveloperMode \
    DrawOnHumanExperience EvalWeights FocusOnBlockingPaths Hash IDSEnabled InterventionCapture LeapCapture \
    MaxQuiescenceDepth MoveOverhead MoveTime MultiPV NodesTime Patch PerfectDatabase Ponder SlowMover Threads Trap \
    UseLazySmp UsePerfectDatabase";

const LIVE_REFEREE: &str = "sanmill-live-v1";
const MIF_REFEREE: &str = "mif-stable-moving-v1";

pub(super) struct Options {
    /// The rules of the command line, and the options that change them.
    base_rules: Rules,
    settings: Settings,
    /// Whether the caller has asked for passes in Sanmill's way, where nobody plays them and the turn just goes back.
    pub(super) has_silent_passes: bool,
    pub(super) threefold_repetition: bool,
    /// Whether the position that a game is set up in counts as an occurrence.
    pub(super) counts_origin: bool,
    /// Whether refusals are JSON, and come without a `bestmove`.
    pub(super) is_strict: bool,
    pub(super) level: Level,
    shuffling: bool,
    given_seed: Option<u64>,
    game_seed: u64,
}

impl Options {
    pub(super) fn new(base_rules: Rules, given_seed: Option<u64>) -> Self {
        Self {
            base_rules,
            settings: Settings::default(),
            has_silent_passes: false,
            threefold_repetition: true,
            counts_origin: false,
            is_strict: false,
            level: Level::PERFECT,
            shuffling: true,
            given_seed,
            game_seed: fastrand::u64(..),
        }
    }

    /// The rules as the caller has set them, with the limit of `NMoveRule`.
    pub(super) fn rules(&self) -> Result<Rules, Refusal> {
        let (rules, unmatched) = self.settings.apply(self.default_rules());
        if unmatched.is_empty() { Ok(rules) } else { Err(Refusal::of_rules(&unmatched)) }
    }

    fn default_rules(&self) -> Rules {
        let limit = self.base_rules.no_capture_limit().or(CUSTOMARY_LIMIT.try_into().ok());
        self.base_rules.with_no_capture_limit(limit)
    }

    /// Whether the command line has a limit in its rules, so that tables without one are not to be used.
    pub(super) fn wants_limited_tables(&self) -> bool {
        self.base_rules.no_capture_limit().is_some()
    }

    pub(super) fn seed(&self) -> u64 {
        self.given_seed.unwrap_or(if self.shuffling { self.game_seed } else { 0 })
    }

    pub(super) fn new_game(&mut self) {
        self.game_seed = fastrand::u64(..);
    }

    pub(super) fn set(&mut self, setting: &Setting) -> Result<(), String> {
        let name = setting.name.to_ascii_lowercase();
        match name.as_str() {
            _ if setting.is_rule() => {
                self.settings.set(setting)?;
                self.has_silent_passes |= name == "stalemateaction";
            }
            "threefoldrepetitionrule" => self.threefold_repetition = setting.switch()?,
            "strictrefereeprofile" => self.counts_origin = counts_origin(&setting.value)?,
            "strictfailurepolicy" => self.is_strict = setting.switch()?,
            "skilllevel" => self.level = level(setting.number()?),
            "shuffling" => self.shuffling = setting.switch()?,
            "searchshuffleseed" => self.given_seed = seed(&setting.value)?,
            _ if IDLE.to_ascii_lowercase().split_whitespace().any(|start| name.starts_with(start)) => {}
            _ => return Err(format!("there is no option {:?}", setting.name)),
        }
        Ok(())
    }

    /// The options as the answer to `uci` lists them. Those of the rules have the command line's as their defaults.
    pub(super) fn declarations(&self) -> String {
        let rules = self.default_rules();
        let check = |name: &str, default: bool| format!("{name} type check default {default}");
        let spin = |name: &str, default: u16, min: u32, max: u32| {
            format!("{name} type spin default {default} min {min} max {max}")
        };
        let can_fill_board = rules.stones(Side::White) + rules.stones(Side::Black) >= rules.board().all().len();
        let draws_full_board = can_fill_board && rules.full_board() == Outcome::Draw;
        let stalemate_action = match rules.blocked() {
            Blocked::Pass => 1,
            Blocked::Draw => 4,
            _ => 0,
        };
        let options = [
            spin("SkillLevel", Level::PERFECT.number().into(), 0, 30),
            check("Shuffling", true),
            "SearchShuffleSeed type string default auto".into(),
            check("StrictFailurePolicy", false),
            format!("StrictRefereeProfile type combo default {LIVE_REFEREE} var {LIVE_REFEREE} var {MIF_REFEREE}"),
            check("ThreefoldRepetitionRule", true),
            spin("NMoveRule", rules.no_capture_limit().unwrap_or(0), 0, 1_000_000),
            spin("PiecesCount", rules.stones(Side::White).into(), 3, 12),
            check("HasDiagonalLines", rules.diagonals()),
            check("MayFly", rules.flying()),
            check("MayMoveInPlacingPhase", rules.early_moves()),
            check("MayRemoveMultiple", rules.double_mill() > 1),
            check("MayRemoveFromMillsAlways", rules.from_mills() == FromMills::Always),
            spin("BoardFullAction", if draws_full_board { 4 } else { 0 }, 0, 4),
            spin("StalemateAction", stalemate_action, 0, 4),
        ];
        options.map(|option| format!("option name {option}")).join("\n")
    }
}

/// Sanmill's levels go from 0 to 30. Any beyond ours is the nearest of ours.
fn level(number: u16) -> Level {
    let number = u8::try_from(number.max(1)).ok();
    number.and_then(|number| Level::new(number).ok()).unwrap_or(Level::PERFECT)
}

fn counts_origin(profile: &str) -> Result<bool, String> {
    match profile {
        LIVE_REFEREE => Ok(false),
        MIF_REFEREE => Ok(true),
        _ => Err(format!("StrictRefereeProfile takes {LIVE_REFEREE} or {MIF_REFEREE}, not {profile:?}")),
    }
}

fn seed(value: &str) -> Result<Option<u64>, String> {
    let value = value.to_ascii_lowercase();
    let seed = match value.strip_prefix("0x") {
        None if value == "auto" => return Ok(None),
        None => value.parse(),
        Some(digits) => u64::from_str_radix(digits, 16),
    };
    seed.map(Some).map_err(|_| format!("SearchShuffleSeed takes a number or auto, not {value:?}"))
}
